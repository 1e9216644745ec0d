// Package eval plans the algebra of a query for one dataset, and runs it.
//
// A plan is a tree of nodes, which opens into a pipeline of stages that share one row of IDs. Each stage extends
// the row that it is given, so that what is already bound narrows its search. Triple patterns are joined by
// package join, as rules are. What must not see the incoming row, such as a subquery, is joined by hashing.
package eval

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

// Options are those of package sparql, with its defaults applied.
type Options struct {
	Bindings  map[string]rdf.Term
	Graphs    *algebra.Dataset
	MaxTime   time.Duration
	MaxMemory int64
	Service   func(ctx context.Context, endpoint string, clause *algebra.Service) (*algebra.Values, error)
}

// Run is one run of a query, on one goroutine.
type Run struct {
	Terms *querydata.Terms

	ctx     context.Context
	options Options
	query   *algebra.Query
	root    node

	defaultGraph *querydata.Graph
	directory    directory
	slots        map[algebra.Var]slot
	parameters   map[slot]rdf.ID
	// named has the terms that the query offers as values of variables.
	named map[rdf.ID]bool
	// Parts of the algebra that are met once for each named graph are translated only once.
	inGraphs map[*algebra.Graph]node
	middles  map[*algebra.Path]algebra.Var
	// usages spares each EXISTS a walk through all those within it.
	usages map[*algebra.Exists]usage
	memos  memos

	functions function.Context
	blanks    dense.Map[rdf.ID, rdf.ID]
	bytes     int64
	stopped   atomic.Bool
	failure   error
}

// With plans a query, and lends the run to use.
func With(ctx context.Context, query *algebra.Query, data querydata.Dataset, options Options, use func(*Run) error) error {
	if options.MaxTime != 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, options.MaxTime, &rdf.LimitError{
			Limit: "max-time", Max: options.MaxTime.Milliseconds(), Detail: "the query took too many milliseconds",
		})
		defer cancel()
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	r := &Run{
		Terms: querydata.NewTerms(data.Terms), ctx: ctx, options: options, query: query,
		slots: map[algebra.Var]slot{}, parameters: map[slot]rdf.ID{}, named: map[rdf.ID]bool{},
		inGraphs: map[*algebra.Graph]node{}, middles: map[*algebra.Path]algebra.Var{}, usages: map[*algebra.Exists]usage{},
		functions: function.Context{Now: time.Now()},
	}
	defer context.AfterFunc(ctx, func() { r.stopped.Store(true) })()
	r.memos.memory = r.newAccount("remembering its searches")
	r.chooseGraphs(data)
	for _, name := range slices.Sorted(maps.Keys(options.Bindings)) {
		r.parameters[r.slot(algebra.Var(name))] = r.offer(options.Bindings[name])
	}
	if r.root = alone(r.translate(query.Pattern, r.defaultGraph)); !r.alive() {
		return r.err()
	}
	return use(r)
}

// chooseGraphs applies FROM and FROM NAMED. A name that the dataset lacks adds nothing.
func (r *Run) chooseGraphs(data querydata.Dataset) {
	var defaults []querydata.Source
	named := data.Named
	if named == nil {
		named = querydata.NewNamed(nil)
	}
	searches := data.Searches
	if from := cmp.Or(r.options.Graphs, r.query.Dataset); from != nil {
		for _, iri := range from.Default {
			if source := named.Source(r.iri(iri)); source != nil {
				defaults = append(defaults, source)
			}
		}
		chosen := map[rdf.ID]querydata.Source{}
		for _, iri := range from.Named {
			if source := named.Source(r.iri(iri)); source != nil {
				chosen[r.iri(iri)] = source
			}
		}
		named, searches = querydata.NewNamed(chosen), nil
	} else if data.Default != nil {
		defaults = append(defaults, data.Default)
	}
	r.defaultGraph = querydata.NewGraph(r.ctx, r.Terms, r.fail, searches, defaults...)
	r.directory = directory{Named: named, run: r, opened: map[rdf.ID]*querydata.Graph{}}
}

// Solve yields the values of some variables in each solution. It reuses the slice.
func (r *Run) Solve(names []algebra.Var, yield func([]rdf.ID) bool) error {
	slots := r.slotsOf(names)
	var values []rdf.ID
	r.root.open(setting{fixed: r.firstRow()}, func(solution row) bool {
		values = gather(values[:0], solution, slots)
		return r.alive() && yield(values)
	})(r.firstRow())
	return r.err()
}

// Plan describes the stages of the run.
func (r *Run) Plan() (string, error) {
	var plan outline
	r.root.open(setting{fixed: r.firstRow(), outline: &plan}, nil)
	var text strings.Builder
	plan.write(&text, 0)
	return text.String(), r.err()
}

func (r *Run) slot(name algebra.Var) slot {
	if r.slots[name] == 0 {
		r.slots[name] = slot(len(r.slots) + 1)
	}
	return r.slots[name]
}

func (r *Run) slotsOf(names []algebra.Var) (slots []slot) {
	for _, name := range names {
		slots = append(slots, r.slot(name))
	}
	return slots
}

// newVar returns a variable that the query does not have.
func (r *Run) newVar() algebra.Var {
	name := algebra.Var(fmt.Sprint(algebra.HiddenPrefix, "temporary", len(r.slots)))
	r.slot(name)
	return name
}

// newRow must wait until every variable has its slot.
func (r *Run) newRow() row { return make(row, len(r.slots)+1) }

// reserve counts some IDs or slots that the plan keeps, of which a long query may need
// quadratically many. It reports whether the run may go on.
func (r *Run) reserve(ids int) bool { return r.newAccount("its plan").charge(idBytes * ids) }

// reserveRows is reserve for the rows that a stage keeps.
func (r *Run) reserveRows(rows int) bool { return r.reserve(rows * len(r.slots)) }

// firstRow returns a row that binds just the parameters.
func (r *Run) firstRow() row {
	first := r.newRow()
	for s, id := range r.parameters {
		first[s] = id
	}
	return first
}

func (r *Run) iri(iri string) rdf.ID { return r.Terms.Intern(rdf.IRI(iri)) }

// intern returns the ID of a term, which is zero for the zero term.
func (r *Run) intern(term rdf.Term) rdf.ID {
	if term == (rdf.Term{}) {
		return 0
	}
	id := r.Terms.Intern(term)
	r.checkMemory("making terms")
	return id
}

// offer is intern for a term that the query gives to a variable.
func (r *Run) offer(term rdf.Term) rdf.ID {
	id := r.intern(term)
	r.named[id] = true
	return id
}

// alive reports whether the run may go on. Every loop asks.
func (r *Run) alive() bool { return !r.stopped.Load() }

// fail ends the run, unless something already has.
func (r *Run) fail(err error) {
	if r.failure == nil && r.ctx.Err() == nil {
		r.failure = err
	}
	r.stopped.Store(true)
}

func (r *Run) err() error {
	if r.failure == nil && !r.alive() {
		return context.Cause(r.ctx)
	}
	return r.failure
}

func (r *Run) checkMemory(purpose string) {
	if r.bytes+r.Terms.Bytes() > r.options.MaxMemory {
		r.fail(&rdf.LimitError{Limit: "max-memory", Max: r.options.MaxMemory, Detail: "the query needs too many bytes for " + purpose})
	}
}

// account counts the memory that one stage holds.
type account struct {
	run     *Run
	purpose string
	bytes   int64
}

func (r *Run) newAccount(purpose string) *account { return &account{run: r, purpose: purpose} }

// charge adds some bytes, and reports whether the run may go on.
func (a *account) charge(bytes int) bool {
	a.bytes += int64(bytes)
	a.run.bytes += int64(bytes)
	a.run.checkMemory(a.purpose)
	return a.run.alive()
}

func (a *account) release() { a.run.bytes, a.bytes = a.run.bytes-a.bytes, 0 }
