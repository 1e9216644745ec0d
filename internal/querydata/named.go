package querydata

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Named is some graphs by their names, with an index that all the runs on them share.
type Named struct {
	sources map[rdf.ID]Source
	names   func() []rdf.ID
	// size counts the graphs and their triples. Places pairs each subject and object with the graphs that have it.
	size     func() int
	places   func() pairs.Set
	searched atomic.Int64
}

// NewNamed keeps some sources. Each must list all its relations in its Vocabulary, make no terms and never fail.
func NewNamed(sources map[rdf.ID]Source) *Named {
	n := &Named{sources: sources}
	n.names = sync.OnceValue(func() []rdf.ID { return slices.Sorted(maps.Keys(sources)) })
	n.size = sync.OnceValue(func() int {
		size := len(sources)
		n.eachRelation(func(_, _ rdf.ID, set pairs.Set) { size += set.Len() })
		return size
	})
	n.places = sync.OnceValue(n.index)
	return n
}

// Source returns the graph that has a name, or nil.
func (n *Named) Source(name rdf.ID) Source { return n.sources[name] }

// Names returns those of all the graphs, ascending. They must not be changed.
func (n *Named) Names() []rdf.ID { return n.names() }

// AreSmall reports whether it costs more to plan a pattern for each graph than to index them all.
func (n *Named) AreSmall() bool {
	const triplesPerPlan = 64
	return n.size() < triplesPerPlan*len(n.sources)
}

// Repays counts some searches of a graph, and reports whether all so far have cost as much as it would to index the graphs.
func (n *Named) Repays(searches int) bool { return n.searched.Add(int64(searches)) > int64(n.size()) }

// With returns the graphs that have a term as a subject or an object, each as the second of a pair.
func (n *Named) With(term rdf.ID) []pairs.Pair { return n.places().Row(pairs.Subject, term) }

func (n *Named) index() pairs.Set {
	all := make([]pairs.Pair, 0, 2*n.size())
	n.eachRelation(func(graph, class rdf.ID, set pairs.Set) {
		for _, p := range set.Sorted() {
			all = append(all, pairs.Pack(pairs.First(p), graph), pairs.Pack(pairs.Second(p)|class, graph))
		}
	})
	return pairs.New(new(radix.Sorter).Unique(all), 0)
}

// eachRelation visits those of every graph. The class is zero for a property.
func (n *Named) eachRelation(visit func(graph, class rdf.ID, set pairs.Set)) {
	ctx := context.Background() // The result is for every run, so none may cut it short.
	for _, name := range n.names() {
		source := n.sources[name]
		properties, classes, _ := source.Vocabulary(ctx, nil)
		for _, property := range properties {
			set, _ := source.Property(ctx, nil, property)
			visit(name, 0, set)
		}
		for _, class := range classes {
			set, _ := source.Class(ctx, nil, class)
			visit(name, class, set)
		}
	}
}
