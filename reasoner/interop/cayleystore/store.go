// Package cayleystore joins Parley to the graph database Cayley. A [Store] is a
// reasoner as a Cayley quad store, in which path queries see inferred facts and
// derived fluents. [Load] reads any other store, and [Quads] goes the other way.
package cayleystore

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/quad"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
)

// Store is a [graph.QuadStore] of all that a reasoner knows. It copies nothing, and
// many goroutines may use it. Each iterator reads one snapshot; for a whole query
// to do so, run it on a [View].
type Store struct {
	// ctx stands in where Cayley's methods take none.
	ctx context.Context
	// reasoner is nil in a view.
	reasoner *reasoner.Reasoner
	options  Options
	last     atomic.Pointer[moment]
	// estimates has an *estimate for each pattern that many facts have matched.
	estimates sync.Map
}

var _ graph.QuadStore = (*Store)(nil)

// New returns a store that reads a reasoner's latest facts and writes by its
// transactions. When the context ends, so do writes and the deriving of fluents.
func New(ctx context.Context, r *reasoner.Reasoner, options Options) *Store {
	return &Store{ctx: ctx, reasoner: r, options: options}
}

// View returns a store of one snapshot. A write to it is an [ErrReadOnly].
func View(snapshot *reasoner.Snapshot, options Options) *Store {
	s := &Store{options: options}
	s.last.Store(&moment{Snapshot: snapshot})
	return s
}

func (s *Store) now() (*moment, error) {
	m := s.last.Load()
	if s.reasoner == nil {
		return m, nil
	}
	snapshot, err := s.reasoner.Snapshot(s.ctx)
	if err != nil {
		return nil, err
	}
	if m == nil || m.Snapshot != snapshot {
		m = &moment{Snapshot: snapshot}
		s.last.Store(m)
	}
	return m, nil
}

// A node refers to a term and a link to a fact, spelled out and with Cayley's labels
// for blank nodes. They belong to no snapshot, so they outlast commits.
type (
	node rdf.Term
	link rdf.Fact
)

func (n node) Key() any { return n }
func (l link) Key() any { return l }

// termOf returns the term that a reference stands for, if there is one.
func (s *Store) termOf(ref graph.Ref) (rdf.Term, bool) {
	switch r := ref.(type) {
	case node:
		return rdf.Term(r), true
	case refs.PreFetchedValue:
		t, err := s.options.term(r.NameOf())
		return t, err == nil
	}
	return rdf.Term{}, false
}

// place returns a fact's term in a direction, or nil for the label.
func place(f *rdf.Fact, d quad.Direction) *rdf.Term {
	switch d {
	case quad.Subject:
		return &f.Subject
	case quad.Predicate:
		return &f.Predicate
	case quad.Object:
		return &f.Object
	default:
		return nil
	}
}

// ValueOf returns the reference to a value, or nil if no fact has it.
func (s *Store) ValueOf(v quad.Value) (graph.Ref, error) {
	m, err := s.now()
	if err != nil {
		return nil, err
	}
	if t, ok := s.termOf(refs.PreFetched(v)); ok && m.mentions(t) {
		return node(t), nil
	}
	return nil, nil
}

// NameOf returns the value that a reference stands for, or nil.
func (s *Store) NameOf(ref graph.Ref) (quad.Value, error) {
	switch r := ref.(type) {
	case node:
		return s.options.value(rdf.Term(r))
	case refs.PreFetchedValue:
		return r.NameOf(), nil
	}
	return nil, nil
}

// Quad returns the quad that a reference stands for.
func (s *Store) Quad(ref graph.Ref) (quad.Quad, error) {
	l, ok := ref.(link)
	if !ok {
		return quad.Quad{}, fmt.Errorf("%v refers to no quad of this store", ref)
	}
	return s.options.quad(rdf.Fact(l))
}

// QuadDirection returns the reference to a part of a quad. That to its label is nil.
func (s *Store) QuadDirection(ref graph.Ref, d quad.Direction) (graph.Ref, error) {
	l, ok := ref.(link)
	if t := place((*rdf.Fact)(&l), d); ok && t != nil {
		return node(*t), nil
	}
	return nil, nil
}

// pattern matches the facts that have a node in a direction, unless none can.
func (s *Store) pattern(d quad.Direction, ref graph.Ref) (pattern rdf.Fact, possible bool) {
	t, isTerm := s.termOf(ref)
	if at := place(&pattern, d); isTerm && at != nil {
		*at, possible = t, true
	}
	return pattern, possible
}

// QuadIterator returns the quads that have a node in a direction.
func (s *Store) QuadIterator(d quad.Direction, ref graph.Ref) iterator.Shape {
	if pattern, possible := s.pattern(d, ref); possible {
		return &set{store: s, members: matching(pattern)}
	}
	return iterator.NewNull()
}

// QuadIteratorSize counts the quads that have a node in a direction.
func (s *Store) QuadIteratorSize(_ context.Context, d quad.Direction, ref graph.Ref) (refs.Size, error) {
	m, err := s.now()
	if err != nil {
		return refs.Size{}, err
	}
	size := refs.Size{Exact: true}
	if pattern, possible := s.pattern(d, ref); possible {
		size.Value = m.count(pattern)
	}
	return size, nil
}

// QuadsAllIterator returns every quad.
func (s *Store) QuadsAllIterator() iterator.Shape { return &set{store: s, members: matching{}} }

// NodesAllIterator returns every subject, predicate and object.
func (s *Store) NodesAllIterator() iterator.Shape { return &set{store: s, members: allNodes{s}} }

// Stats counts the quads and the nodes if they must be exact, and else estimates them.
func (s *Store) Stats(ctx context.Context, exact bool) (graph.Stats, error) {
	m, err := s.now()
	if err != nil {
		return graph.Stats{}, err
	}
	quads := s.estimate(m, rdf.Fact{})
	stats := graph.Stats{Quads: quads, Nodes: refs.Size{Value: quads.Value}}
	if exact {
		stats.Quads, stats.Nodes = refs.Size{Value: m.count(rdf.Fact{}), Exact: true}, refs.Size{Exact: true}
		for range (allNodes{s}).all(m) {
			if err := ctx.Err(); err != nil {
				return graph.Stats{}, err
			}
			stats.Nodes.Value++
		}
	}
	return stats, nil
}

// Close does nothing: the reasoner stays usable.
func (*Store) Close() error { return nil }
