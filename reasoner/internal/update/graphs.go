package update

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
)

// Graphs are the named graphs of a store. A change costs a copy of the map, and not of the graphs.
type Graphs map[rdf.ID]Graph

// Graph is a set of triples that never changes. The zero Graph is empty.
type Graph struct {
	// triples has them as its assertions, and is never asked to infer anything.
	triples *kb.KB
	// merged says that the default graph has the triples too.
	merged bool
}

// Add puts the triples of a dataset into the graphs that it names. Those of
// its default graph go into the graph called otherwise, unless that is zero.
func (gs Graphs) Add(d *rdf.Dataset, otherwise rdf.ID) {
	if otherwise != 0 {
		gs[otherwise] = gs[otherwise].with(nil)
	} else {
		d = &rdf.Dataset{Graph: &rdf.Graph{Triples: d.Triples[:len(d.Names)]}, Names: d.Names}
	}
	for name, triples := range quadsOf(d, otherwise) {
		if name != 0 {
			gs[name] = gs[name].with(triples)
		}
	}
}

// MarkMerged records that the default graph has the triples of all the graphs so far, which no update may then change.
func (gs Graphs) MarkMerged() {
	for name, g := range gs {
		g.merged = true
		gs[name] = g
	}
}

// AppendTo adds the triples of the graphs to a dataset.
func (gs Graphs) AppendTo(d *rdf.Dataset) {
	for _, name := range gs.names() {
		d.Names = append(d.Names, make([]rdf.ID, len(d.Triples)-len(d.Names))...)
		for _, t := range gs[name].all() {
			d.Triples, d.Names = append(d.Triples, t), append(d.Names, name)
		}
	}
}

// Triples returns those of the graph that has an IRI.
func (gs Graphs) Triples(terms *rdf.Dict, iri string) ([]rdf.Triple, error) {
	g, exists := gs[terms.Find(rdf.IRI(iri))]
	if !exists {
		return nil, fmt.Errorf("%w <%s>", ErrNoGraph, iri)
	}
	return g.all(), nil
}

// Sources returns the graphs as a query reads them.
func (gs Graphs) Sources() *querydata.Named {
	sources := make(map[rdf.ID]querydata.Source, len(gs))
	for name, g := range gs {
		sources[name] = g
	}
	return querydata.NewNamed(sources)
}

func (gs Graphs) names() []rdf.ID { return slices.Sorted(maps.Keys(gs)) }

// quads holds triples by the name of their graph, which is zero for the default one.
type quads map[rdf.ID][]rdf.Triple

func quadsOf(d *rdf.Dataset, otherwise rdf.ID) quads {
	q := quads{}
	for i, t := range d.Triples {
		name := cmp.Or(d.NameOf(i), otherwise)
		q[name] = append(q[name], t)
	}
	return q
}

func (g Graph) read() *kb.KB {
	if g.triples == nil {
		return kb.New(nil, kb.Options{})
	}
	return g.triples
}

func (g Graph) with(triples []rdf.Triple) Graph {
	g.triples = g.read().Copy()
	g.triples.Assert(triples...)
	return g
}

func (g Graph) without(triples []rdf.Triple) Graph {
	g.triples = g.read().Copy()
	g.triples.Retract(triples...)
	return g
}

func (g Graph) size() int { return g.read().AssertionCount() }

// all returns the triples, with those of each subject together.
func (g Graph) all() []rdf.Triple {
	triples := g.read().AllAssertions()
	slices.SortStableFunc(triples, func(a, b rdf.Triple) int { return cmp.Compare(a.S, b.S) })
	return triples
}

// Property implements [querydata.Source].
func (g Graph) Property(_ context.Context, _ *querydata.Terms, property rdf.ID) (pairs.Set, error) {
	return g.read().Assertions(rdf.Triple{P: property}), nil
}

// Class implements [querydata.Source].
func (g Graph) Class(_ context.Context, _ *querydata.Terms, class rdf.ID) (pairs.Set, error) {
	return g.read().Assertions(rdf.Triple{P: rdf.Type, O: class}), nil
}

// Vocabulary implements [querydata.Source].
func (g Graph) Vocabulary(context.Context, *querydata.Terms) (properties, classes []rdf.ID, err error) {
	properties, classes = g.read().Vocabulary()
	return properties, classes, nil
}
