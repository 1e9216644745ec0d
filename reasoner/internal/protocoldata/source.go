// Package protocoldata shows queries the branches, steps and outcomes of protocols, and the
// relations between them, as facts. It computes those of the predicates that a query names,
// for the protocols that the query is about.
package protocoldata

import (
	"context"
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// DefaultMaxBranches is the default of [Options.MaxBranches].
const DefaultMaxBranches = 100_000

// Options configure [New].
type Options struct {
	// MaxBranches limits the branches that one query lists. Zero means the default.
	MaxBranches int
	// Compare has the limits on comparing two protocols.
	Compare compare.Options
}

// Turn waits until nothing else uses a model or its dictionary, unless the context ends first.
type Turn func(context.Context) (leave func(), err error)

// HaveTurn is the [Turn] of what runs within one already.
func HaveTurn(context.Context) (leave func(), err error) { return func() {}, nil }

// Data is the protocols of one snapshot. Many goroutines may use it, since it touches
// the model only within a turn, and keeps what it finds in the terms of each query's run.
type Data struct {
	model      *model.Model
	conclusion *model.Conclusion
	options    Options
	protocols  []*model.Protocol
	// stems begin the IRIs of each protocol's branches and other parts. Numbers finds a protocol by its term or its stem.
	stems   []string
	numbers map[rdf.Term]int
	// effects are the properties for what an act initiates and terminates.
	effects [2]rdf.Term
	// compared and catalogs are guarded by the turn. The lower number of each compared pair is first.
	compared  map[[2]int]related
	catalogs  []cataloged
	unrelated compare.Standing
}

// New returns the data of a model. Without its conclusion, it is only good for [Data.Needs]. The caller must have the turn.
func New(model *model.Model, conclusion *model.Conclusion, options Options) *Data {
	if options.MaxBranches == 0 {
		options.MaxBranches = DefaultMaxBranches
	}
	options.Compare.Limit = 1 // Nothing that a comparison lists is shown.
	d := &Data{model: model, conclusion: conclusion, options: options, protocols: model.Protocols(), numbers: map[rdf.Term]int{}, compared: map[[2]int]related{}}
	if conclusion != nil {
		d.effects = model.EffectProperties()
	}
	for i, p := range d.protocols {
		t := p.Term()
		stem := t.Value
		if t.Kind != rdf.KindIRI {
			stem = "urn:parley:protocol:" + strconv.Itoa(i+1)
		}
		d.stems, d.numbers[t], d.numbers[rdf.IRI(stem)] = append(d.stems, stem), i, i
	}
	return d
}

// Source returns a graph with the data added, for one run of a pattern. If the pattern
// names none of the vocabulary and no effect of acts, or d is nil, that is the graph itself.
func (d *Data) Source(base querydata.Source, p algebra.Pattern, bindings map[string]rdf.Term, turn Turn) querydata.Source {
	if d == nil {
		return base
	}
	s := &source{data: d, base: base, pattern: p, bindings: bindings, turn: turn, names: namesIn(p, bindings), effects: d.effectsIn(p, bindings)}
	if len(s.names) == 0 && s.effects == [2]rdf.Term{} {
		return base
	}
	algebra.Walk(p, func(p algebra.Pattern) {
		s.open = s.open || slices.ContainsFunc(triplesOf(p, bindings), isOpen)
	})
	return s
}

type source struct {
	data     *Data
	base     querydata.Source
	pattern  algebra.Pattern
	bindings map[string]rdf.Term
	turn     Turn
	// names is the vocabulary that the pattern names, and open says that a variable may range over it.
	names []string
	open  bool
	// effects are those that the pattern names.
	effects [2]rdf.Term
	// added is made when the run first reads anything.
	added querydata.Source
}

// Property implements [querydata.Source].
func (s *source) Property(ctx context.Context, terms *querydata.Terms, property rdf.ID) (pairs.Set, error) {
	return s.union(ctx, terms, property, querydata.Source.Property)
}

// Class implements [querydata.Source].
func (s *source) Class(ctx context.Context, terms *querydata.Terms, class rdf.ID) (pairs.Set, error) {
	return s.union(ctx, terms, class, querydata.Source.Class)
}

// Vocabulary implements [querydata.Source].
func (s *source) Vocabulary(ctx context.Context, terms *querydata.Terms) (properties, classes []rdf.ID, err error) {
	if properties, classes, err = s.base.Vocabulary(ctx, terms); err != nil || !s.open {
		return properties, classes, err
	}
	if s.added == nil {
		if err := s.compute(ctx, terms); err != nil {
			return nil, nil, err
		}
	}
	moreProperties, moreClasses, err := s.added.Vocabulary(ctx, terms)
	return merged(properties, moreProperties), merged(classes, moreClasses), err
}

func merged(a, b []rdf.ID) []rdf.ID {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

type reader = func(querydata.Source, context.Context, *querydata.Terms, rdf.ID) (pairs.Set, error)

func (s *source) union(ctx context.Context, terms *querydata.Terms, id rdf.ID, read reader) (pairs.Set, error) {
	if s.added == nil {
		if err := s.compute(ctx, terms); err != nil {
			return pairs.Set{}, err
		}
	}
	stored, err := read(s.base, ctx, terms, id)
	if err != nil {
		return stored, err
	}
	added, err := read(s.added, ctx, terms, id)
	if stored.Len() == 0 {
		return added, err
	}
	if missing := stored.Missing(slices.Clone(added.Sorted())); len(missing) > 0 {
		stored = stored.With(pairs.New(missing, 0))
	}
	return stored, err
}

func (s *source) compute(ctx context.Context, terms *querydata.Terms) error {
	a := &analysis{Data: s.data, ctx: ctx, run: terms, base: s.base, bindings: s.bindings, names: s.names, demand: demand{}}
	if a.visit(s.pattern, scopes{}); a.err != nil {
		return a.err
	}
	aliases, err := s.base.Property(ctx, terms, rdf.OWLSameAs)
	if err != nil {
		return err
	}
	leave, err := s.turn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	w := &writer{Data: s.data, ctx: ctx, demand: a.demand, run: terms, aliases: aliases, keywords: map[string]rdf.ID{}, fluents: map[fluent.ID]rdf.ID{}}
	if err := w.write(); err != nil {
		return err
	}
	if err := w.writeEffects(s.effects); err != nil {
		return err
	}
	s.added = querydata.NewSource(w.facts)
	return nil
}
