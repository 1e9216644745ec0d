package sparql

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/eval"
	"github.com/parley-reasoner/parley/sparql/parse"
	"github.com/parley-reasoner/parley/sparql/results"
)

// DefaultMaxMemory is the default of [Options.MaxMemory], in bytes.
const DefaultMaxMemory = 2 << 30

// Options are the settings of one run of a query. The zero Options are ready to use.
type Options struct {
	// Bindings gives variables, by their names without "?", a value wherever the query mentions them.
	Bindings map[string]rdf.Term
	// Graphs, unless nil, takes the place of FROM and FROM NAMED, as the
	// SPARQL Protocol's default-graph-uri and named-graph-uri do.
	Graphs *algebra.Dataset
	// MaxTime, unless zero, limits the run, with the time that its rows take to be read.
	// Passing it is an [*rdf.LimitError] that names max-time.
	MaxTime time.Duration
	// MaxMemory limits the bytes that the run holds in order to sort, group, join and make
	// terms. Passing it is an [*rdf.LimitError] that names max-memory. Zero means [DefaultMaxMemory].
	MaxMemory int64
	// Service returns the solutions that the endpoint with an IRI has for a SERVICE clause.
	// If it is nil, the clause fails with [ErrServiceOff], or if SILENT matches without binding anything.
	Service func(ctx context.Context, endpoint string, clause *algebra.Service) (*algebra.Values, error)
}

// ErrServiceOff is the error of a SERVICE clause when [Options.Service] is nil.
var ErrServiceOff = eval.ErrServiceOff

// ErrUnknownFunction is the error, for [errors.Is], of a query that calls a function which is not built in.
var ErrUnknownFunction = eval.ErrUnknownFunction

// IsTimeout reports whether an error comes from [Options.MaxTime], or from a context's deadline.
// Any other [*rdf.LimitError] says that the query is too large, and not that it was too slow.
func IsTimeout(err error) bool {
	limit, isLimit := errors.AsType[*rdf.LimitError](err)
	return isLimit && limit.Limit == "max-time" || errors.Is(err, context.DeadlineExceeded)
}

// Query is a prepared query.
type Query struct{ tree *algebra.Query }

// Prepare parses a query. A mistake in it is an [*rdf.SyntaxError].
func Prepare(text string, opts parse.Options) (*Query, error) {
	tree, err := parse.Query(text, opts)
	if err != nil {
		return nil, err
	}
	return New(tree), nil
}

// New prepares a query from its algebra, which must not change afterwards.
func New(tree *algebra.Query) *Query { return &Query{tree: tree} }

// Algebra returns the query's form, prefixes and operators. They must not be changed.
func (q *Query) Algebra() *algebra.Query { return q.tree }

// Vars returns the names of the columns of a SELECT, without "?".
func (q *Query) Vars() []string {
	names := make([]string, len(q.tree.Vars))
	for i, v := range q.tree.Vars {
		names[i] = string(v)
	}
	return names
}

// Select yields the solutions as they are found, with a column for each of [Query.Vars].
// An error comes last. Leaving the loop ends the run.
func (q *Query) Select(ctx context.Context, data *Dataset, opts Options) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		reading := true
		err := q.run(ctx, data, opts, func(run *eval.Run) error {
			return run.Solve(q.tree.Vars, func(ids []rdf.ID) bool {
				reading = yield(Row{ids: ids, terms: run.Terms}, nil)
				return reading
			})
		})
		if err != nil && reading {
			yield(Row{}, err)
		}
	}
}

// WriteRows writes the solutions that [Query.Select] yields. After an error it leaves
// the document unfinished, so that it cannot pass for whole.
func (q *Query) WriteRows(out results.Writer, rows iter.Seq2[Row, error]) error {
	if err := out.Header(q.Vars()); err != nil {
		return err
	}
	batch := rowBatch{out: out}
	for row, err := range rows {
		if err != nil {
			return cmp.Or(batch.flush(), err)
		}
		if err := batch.add(row); err != nil {
			return err
		}
	}
	if err := batch.flush(); err != nil {
		return err
	}
	return out.Close()
}

// Ask reports whether the query, of whatever form, has a solution.
func (q *Query) Ask(ctx context.Context, data *Dataset, opts Options) (found bool, err error) {
	err = q.run(ctx, data, opts, func(run *eval.Run) error {
		return run.Solve(nil, func([]rdf.ID) bool {
			found = true
			return false
		})
	})
	return found && err == nil, err
}

// Graph returns what a CONSTRUCT or DESCRIBE makes: triples without repeats, with the query's prefixes and
// a dictionary of their own. A term is described by its triples in the default graph, and those of
// the blank nodes that they lead to.
func (q *Query) Graph(ctx context.Context, data *Dataset, opts Options) (*rdf.Graph, error) {
	if q.tree.Form != algebra.Construct && q.tree.Form != algebra.Describe {
		return nil, errors.New("only CONSTRUCT and DESCRIBE make a graph")
	}
	var graph *rdf.Graph
	err := q.run(ctx, data, opts, func(run *eval.Run) (err error) {
		graph, err = run.Graph()
		return err
	})
	return graph, err
}

// Plan returns the steps that a run would take, one on each line, indented under the step that uses them.
func (q *Query) Plan(ctx context.Context, data *Dataset, opts Options) (plan string, err error) {
	err = q.run(ctx, data, opts, func(run *eval.Run) (err error) {
		plan, err = run.Plan()
		return err
	})
	return plan, err
}

func (q *Query) run(ctx context.Context, data *Dataset, opts Options, use func(*eval.Run) error) error {
	if opts.MaxMemory == 0 {
		opts.MaxMemory = DefaultMaxMemory
	}
	return eval.With(ctx, q.tree, querydata.Unseal(data), eval.Options(opts), use)
}
