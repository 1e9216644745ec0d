package reasoner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/protocoldata"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
)

// ErrLoadOff is the error of a LOAD without [UpdateOptions.AllowLoad].
var ErrLoadOff = update.ErrLoadOff

// ErrTwoDatasets is the error of a request that has USING or WITH, when its options have Graphs.
var ErrTwoDatasets = update.ErrTwoDatasets

// UpdateOptions are the settings of one request. The zero value is ready to use.
type UpdateOptions struct {
	// Options apply to each WHERE clause, but MaxTime to the whole request. Bindings fill in templates too.
	// Graphs is the SPARQL Protocol's using-graph-uri and using-named-graph-uri.
	sparql.Options
	// AllowLoad lets LOAD fetch by HTTP and HTTPS, within [Options.FetchTimeout] and [Limits.MaxSize].
	AllowLoad bool
	// AllowInconsistency lets the request make the ontology inconsistent.
	AllowInconsistency bool
	// RequireConsistency also fails a request after which the ontology is still inconsistent, or is so through its fluents.
	RequireConsistency bool
}

// PrepareUpdate parses a SPARQL Update request. Prefixes are as for [Snapshot.Prepare], but it must declare one on which the files disagree.
func (r *Reasoner) PrepareUpdate(text string, options parse.Options) (*algebra.Update, error) {
	options.Contested = slices.Concat(options.Contested, r.contestedPrefixes(options.Prefixes))
	return parse.Update(text, r.withPrefixes(options))
}

// contestedPrefixes returns those at which an update must not guess, since it would write under the wrong names unnoticed.
func (r *Reasoner) contestedPrefixes(given []rdf.Prefix) []rdf.Prefix {
	defer r.hold()()
	return slices.DeleteFunc(r.ontology.ContestedPrefixes(), func(p rdf.Prefix) bool {
		return slices.ContainsFunc(given, func(g rdf.Prefix) bool { return g.Name == p.Name })
	})
}

func (r *Reasoner) withPrefixes(options parse.Options) parse.Options {
	defer r.hold()()
	options.Prefixes = predeclared(options.Prefixes, r.ontology.QueryPrefixes())
	return options
}

// Update carries out a request as one transaction, as [Reasoner.Commit] would. Each
// operation sees what those before it did, and its WHERE sees inferred facts and
// fluents. Only what was asserted can be deleted, moved or copied.
func (r *Reasoner) Update(ctx context.Context, request *algebra.Update, options UpdateOptions) (Changes, error) {
	if err := checkTerms(slices.Collect(maps.Values(options.Bindings))...); err != nil {
		return Changes{}, fmt.Errorf("a parameter: %w", err)
	}
	return r.update(ctx, options, func(ctx context.Context, store *update.Store) error { return store.Run(ctx, request) })
}

func checkTerms(terms ...rdf.Term) error {
	g := rdf.NewGraph()
	for _, term := range terms {
		g.Triples = append(g.Triples, rdf.Triple{S: rdf.Type, P: rdf.Type, O: g.Terms.Intern(term)})
	}
	return checkRDF(g)
}

// update makes one transaction of what change does to the store.
func (r *Reasoner) update(ctx context.Context, options UpdateOptions, change func(context.Context, *update.Store) error) (Changes, error) {
	if limit := options.MaxTime; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, &rdf.LimitError{Limit: "max-time", Max: limit.Milliseconds(), Detail: "the update took too many milliseconds"})
		defer cancel()
		options.MaxTime = 0
	}
	changes, err := r.transact(ctx, func(j *update.Journal) (Changes, error) { return r.revise(ctx, options, change, j) })
	if err != nil {
		return Changes{}, cmp.Or(context.Cause(ctx), err)
	}
	return changes, nil
}

func (r *Reasoner) revise(ctx context.Context, options UpdateOptions, change func(context.Context, *update.Store) error, j *update.Journal) (Changes, error) {
	rev := &revision{reasoner: r, ontology: r.ontology, bindings: options.Bindings, snapshot: r.published.Load(), journal: j}
	store := update.Store{Terms: r.ontology.Terms, Default: rev, Named: r.graphs, Options: options.Options, Journal: j}
	if options.AllowLoad {
		store.Fetch = func(ctx context.Context, iri string) (*rdf.Dataset, error) {
			return load.Fetch(ctx, iri, store.Terms, r.options.loading())
		}
	}
	err := change(ctx, &store)
	if err == nil {
		err = rev.apply(ctx)
	}
	if err == nil {
		err = r.mayAdopt(ctx, rev.ontology, options.AllowInconsistency)
	}
	if err == nil && options.RequireConsistency {
		_, err = rev.derive(ctx, &algebra.BGP{})
	}
	if err == nil {
		err = r.keep(ctx, j, ontology.Edit{}, rev.ontology, store.Named)
	}
	if err != nil {
		return Changes{}, err
	}
	r.adoptWith(rev.ontology, store.Named)
	return Changes{Asserted: rev.made.Asserted + store.Asserted, Retracted: rev.made.Retracted + store.Retracted}, nil
}

// revision is the default graph while a request is under way. Its changes wait until an operation reads it.
type revision struct {
	reasoner *Reasoner
	bindings map[string]rdf.Term
	ontology *ontology.Ontology
	// snapshot, unless nil, is of ontology.
	snapshot *Snapshot
	pending  ontology.Edit
	journal  *update.Journal
	made     Changes
}

// Change implements [update.Default].
func (v *revision) Change(triples []rdf.Triple, retract bool) {
	v.pending.Changes = slices.Grow(v.pending.Changes, len(triples))
	for _, t := range triples {
		v.pending.Changes = append(v.pending.Changes, ontology.Change{Triple: t, Retract: retract})
	}
}

func (v *revision) apply(ctx context.Context) error {
	next, made, err := v.ontology.Apply(ctx, v.pending)
	if err != nil {
		return err
	}
	v.reasoner.note(v.journal, v.ontology, next, v.pending.Changes, made)
	if next != v.ontology {
		v.ontology, v.snapshot = next, nil
	}
	v.pending = ontology.Edit{}
	v.made.count(made)
	return nil
}

// Stated implements [update.Default].
func (v *revision) Stated(ctx context.Context) ([]rdf.Triple, error) {
	if err := v.apply(ctx); err != nil {
		return nil, err
	}
	return v.ontology.Stated(), nil
}

// View implements [update.Default].
func (v *revision) View(ctx context.Context, where algebra.Pattern) (*querydata.Dataset, error) {
	err := v.apply(ctx)
	s := v.snapshot
	if err == nil && s == nil {
		s, err = v.preview(ctx, where)
	}
	if err != nil {
		return nil, err
	}
	graph := s.protocols.Source(newSource(s.relations, where, v.bindings), where, v.bindings, protocoldata.HaveTurn)
	return &querydata.Dataset{Terms: v.ontology.Terms.Snapshot(), Default: graph}, nil
}

// preview returns what a pattern sees of an ontology that the reasoner may not have adopted.
// An inconsistent one has no fluents, but can be read, so that a request can mend it.
func (v *revision) preview(ctx context.Context, where algebra.Pattern) (*Snapshot, error) {
	r, o := v.reasoner, v.ontology
	if o.CommOnt == nil || !o.IsConsistent(o.KB) {
		return r.snapshotOf(o, o.KB), nil
	}
	s, err := v.derive(ctx, where)
	if isInconsistency(err) {
		return r.snapshotOf(o, o.KB), nil
	}
	return s, err
}

// derive returns the facts and fluents that a pattern sees, unless they contradict one another.
func (v *revision) derive(ctx context.Context, where algebra.Pattern) (*Snapshot, error) {
	r, o := v.reasoner, v.ontology
	if o.KB != r.ontology.KB {
		defer func(adopted *ontology.Ontology, was *model.Model) { r.ontology, r.model = adopted, was }(r.ontology, r.model)
		r.ontology, r.model = o, nil
	}
	s, err := r.partial(ctx, where)
	if s == nil && err == nil {
		s, err = r.whole(ctx)
		v.snapshot = s
	}
	return s, err
}

func isInconsistency(err error) bool {
	mistakes, _ := errors.AsType[finding.List](err)
	return mistakes.Has(finding.Inconsistent)
}
