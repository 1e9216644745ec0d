package querydata

import (
	"context"
	"sync/atomic"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// A Graph is the merge of some sources, as one run of a query sees it. It remembers what they gave.
type Graph struct {
	ctx     context.Context
	terms   *Terms
	sources []Source
	fail    func(error)

	properties, classes catalog
	listed              bool
	nodes               *Bitmap
	// types is rdf:type as one relation, once that has been asked for.
	types pairs.Set
}

// catalog holds the relations of one sort that have been asked for.
type catalog struct {
	get    func(Source, context.Context, *Terms, rdf.ID) (pairs.Set, error)
	byName map[rdf.ID]pairs.Set
	// listed are those that a variable ranges over, which have size pairs together.
	listed   []relation
	isListed map[rdf.ID]bool
	size     int
	// uses is found in shared, or put there, when it is first needed.
	uses   *uses
	shared *atomic.Pointer[uses]
}

type relation struct {
	name rdf.ID
	pairs.Set
}

// NewGraph returns the merge of some sources. If one has an error, fail receives it and the relation is empty.
// It shares its indexes through searches, unless that is nil.
func NewGraph(ctx context.Context, terms *Terms, fail func(error), searches *Searches, sources ...Source) *Graph {
	if searches == nil {
		searches = new(Searches)
	}
	return &Graph{
		ctx: ctx, terms: terms, sources: sources, fail: fail,
		properties: catalog{get: Source.Property, shared: &searches.properties, byName: map[rdf.ID]pairs.Set{}},
		classes:    catalog{get: Source.Class, shared: &searches.classes, byName: map[rdf.ID]pairs.Set{}},
	}
}

// Class returns the pair (member, 0) for each member of a class.
func (g *Graph) Class(class rdf.ID) pairs.Set { return g.fetch(&g.classes, class) }

// Property returns the pairs of any property. Those of rdf:type have to be gathered from every class.
func (g *Graph) Property(property rdf.ID) pairs.Set {
	if property != rdf.Type {
		return g.fetch(&g.properties, property)
	}
	if g.list(); g.types.Len() < g.classes.size {
		all := make([]pairs.Pair, 0, g.classes.size)
		for _, class := range g.classes.listed {
			for _, member := range class.Sorted() {
				all = append(all, member|pairs.Pack(0, class.name))
			}
		}
		g.types = pairs.New(new(radix.Sorter).Unique(all), 0)
	}
	return g.types
}

func (g *Graph) fetch(c *catalog, name rdf.ID) pairs.Set {
	merged, known := c.byName[name]
	if known {
		return merged
	}
	var others []pairs.Pair
	for _, source := range g.sources {
		switch set, err := c.get(source, g.ctx, g.terms, name); {
		case err != nil:
			g.fail(err)
		case merged.Len() == 0:
			merged = set
		default:
			others = append(others, set.Sorted()...)
		}
	}
	if len(others) > 0 {
		merged = pairs.New(pairs.Union(merged.Sorted(), new(radix.Sorter).Unique(others)), 0)
	}
	c.byName[name], g.nodes = merged, nil
	return merged
}

// list fetches every relation that a variable ranges over.
func (g *Graph) list() {
	if g.listed {
		return
	}
	g.listed = true
	var properties, classes []rdf.ID
	for _, source := range g.sources {
		p, c, err := source.Vocabulary(g.ctx, g.terms)
		if err != nil {
			g.fail(err)
			return
		}
		properties, classes = append(properties, p...), append(classes, c...)
	}
	g.listIn(&g.properties, properties)
	g.listIn(&g.classes, classes)
}

func (g *Graph) listIn(c *catalog, names []rdf.ID) {
	c.isListed = make(map[rdf.ID]bool, len(names))
	for _, name := range names {
		if set := g.fetch(c, name); set.Len() > 0 && !c.isListed[name] {
			c.listed, c.isListed[name] = append(c.listed, relation{name, set}), true
			c.size += set.Len()
		}
	}
}

// ListsProperty reports whether a variable predicate ranges over a term.
func (g *Graph) ListsProperty(id rdf.ID) bool {
	g.list()
	return id == rdf.Type || g.properties.isListed[id]
}

// ListsClass reports whether a variable class ranges over a term.
func (g *Graph) ListsClass(id rdf.ID) bool {
	g.list()
	return g.classes.isListed[id]
}

// Len returns the number of triples that variables range over, and how many of them give a type.
func (g *Graph) Len() (triples, types int) {
	g.list()
	return g.properties.size + g.classes.size, g.classes.size
}

// Nodes returns the subjects and objects of the triples that are listed or have been asked for.
func (g *Graph) Nodes() *Bitmap {
	if g.list(); g.nodes != nil {
		return g.nodes
	}
	g.nodes = new(Bitmap)
	for _, set := range g.properties.byName {
		g.nodes.AddColumn(set, pairs.Subject)
		g.nodes.AddColumn(set, pairs.Object)
	}
	for class, set := range g.classes.byName {
		if g.nodes.AddColumn(set, pairs.Subject); set.Len() > 0 {
			g.nodes.Add(class)
		}
	}
	return g.nodes
}

// Match yields the triples that agree with a pattern, in which zero is any term. It reports whether it yielded them all.
func (g *Graph) Match(pattern rdf.Triple, yield func(rdf.Triple) bool) bool {
	switch pattern.P {
	case rdf.Type:
		return g.matchTypes(pattern, yield)
	case 0:
		return g.matchProperties(pattern, yield) && (pattern.O != 0 && !g.ListsClass(pattern.O) || g.matchTypes(pattern, yield))
	}
	return match(g.Property(pattern.P), pattern.S, pattern.O, rdf.Triple{P: pattern.P}, yield)
}

func (g *Graph) matchProperties(pattern rdf.Triple, yield func(rdf.Triple) bool) bool {
	g.list()
	column, term := pairs.Subject, pattern.S
	if term == 0 {
		column, term = pairs.Object, pattern.O
	}
	return g.properties.each(column, term, func(property relation) bool {
		return match(property.Set, pattern.S, pattern.O, rdf.Triple{P: property.name}, yield)
	})
}

func (g *Graph) matchTypes(pattern rdf.Triple, yield func(rdf.Triple) bool) bool {
	if pattern.O != 0 {
		return match(g.Class(pattern.O), pattern.S, 0, rdf.Triple{P: rdf.Type, O: pattern.O}, yield)
	}
	g.list()
	return g.classes.each(pairs.Subject, pattern.S, func(class relation) bool {
		return match(class.Set, pattern.S, 0, rdf.Triple{P: rdf.Type, O: class.name}, yield)
	})
}

// match yields a triple for each pair with subject s and object o, either of which may be zero.
// The triple has the predicate, and for a class the object, of like.
func match(set pairs.Set, s, o rdf.ID, like rdf.Triple, yield func(rdf.Triple) bool) bool {
	if s != 0 && o != 0 {
		return !set.Has(pairs.Pack(s, o)) || yield(rdf.Triple{S: s, P: like.P, O: o})
	}
	for run := range set.Runs() {
		span := set.Span(run)
		if s != 0 {
			span = set.RowSpan(run, pairs.Subject, s)
		} else if o != 0 {
			span = set.RowSpan(run, pairs.Object, o)
		}
		for i, p := range span.Pairs {
			if o != 0 {
				p = pairs.Swap(p)
			}
			if span.Live(i) && !yield(rdf.Triple{S: pairs.First(p), P: like.P, O: pairs.Second(p) | like.O}) {
				return false
			}
		}
	}
	return true
}
