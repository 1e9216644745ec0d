package cayleystore

import (
	"context"
	"iter"

	"github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// members says what a set holds at any moment.
type members interface {
	all(*moment) iter.Seq[graph.Ref]
	has(*moment, graph.Ref) bool
	// bound matches about as many facts as the set has members.
	bound() rdf.Fact
}

// matching is the facts that agree with a pattern.
type matching rdf.Fact

func (p matching) all(m *moment) iter.Seq[graph.Ref] {
	return func(yield func(graph.Ref) bool) {
		for f := range m.match(rdf.Fact(p)) {
			if !yield(link(f)) {
				return
			}
		}
	}
}

func (p matching) has(m *moment, ref graph.Ref) bool {
	agrees := func(wanted, found rdf.Term) bool { return wanted == found || wanted == rdf.Term{} }
	l, ok := ref.(link)
	return ok && agrees(p.Subject, l.Subject) && agrees(p.Predicate, l.Predicate) && agrees(p.Object, l.Object) &&
		m.Has(relabel(rdf.Fact(l), inward))
}

func (p matching) bound() rdf.Fact { return rdf.Fact(p) }

// allNodes is the terms of all facts.
type allNodes struct{ store *Store }

func (allNodes) all(m *moment) iter.Seq[graph.Ref] {
	return func(yield func(graph.Ref) bool) {
		seen := map[rdf.Term]bool{}
		for f := range m.match(rdf.Fact{}) {
			for _, t := range [...]rdf.Term{f.Subject, f.Predicate, f.Object} {
				if seen[t] {
					continue
				}
				if seen[t] = true; !yield(node(t)) {
					return
				}
			}
		}
	}
}

func (a allNodes) has(m *moment, ref graph.Ref) bool {
	t, ok := a.store.termOf(ref)
	return ok && m.mentions(t)
}

func (allNodes) bound() rdf.Fact { return rdf.Fact{} }

// set is an [iterator.Shape]. Each cursor on it reads the snapshot of the time it was opened.
type set struct {
	store   *Store
	members members
}

func (s *set) Iterate() iterator.Scanner { return s.open() }
func (s *set) Lookup() iterator.Index    { return s.open() }

func (s *set) open() *cursor {
	m, err := s.store.now()
	return &cursor{members: s.members, moment: m, err: err}
}

// Stats never calls a size exact, since a commit may come before the scan.
func (s *set) Stats(context.Context) (iterator.Costs, error) {
	m, err := s.store.now()
	if err != nil {
		return iterator.Costs{}, err
	}
	return iterator.Costs{NextCost: 1, ContainsCost: 1, Size: refs.Size{Value: s.store.estimate(m, s.members.bound()).Value}}, nil
}

func (s *set) Optimize(context.Context) (iterator.Shape, bool) { return s, false }
func (*set) SubIterators() []iterator.Shape                    { return nil }
func (*set) String() string                                    { return "Parley" }

// cursor is both an [iterator.Scanner] and an [iterator.Index].
type cursor struct {
	members members
	moment  *moment
	next    func() (graph.Ref, bool)
	stop    func()
	result  graph.Ref
	err     error
}

// ready reports whether the cursor may go on.
func (c *cursor) ready(ctx context.Context) bool {
	if c.result = nil; c.err == nil {
		c.err = ctx.Err()
	}
	return c.err == nil && c.moment != nil
}

func (c *cursor) Next(ctx context.Context) (found bool) {
	if c.ready(ctx) {
		if c.next == nil {
			c.next, c.stop = iter.Pull(c.members.all(c.moment))
		}
		c.result, found = c.next()
	}
	return found
}

func (c *cursor) Contains(ctx context.Context, ref graph.Ref) bool {
	if c.ready(ctx) && c.members.has(c.moment, ref) {
		c.result = ref
	}
	return c.result != nil
}

func (c *cursor) Close() error {
	if c.moment = nil; c.stop != nil {
		c.stop()
	}
	return nil
}

func (c *cursor) Result() graph.Ref             { return c.result }
func (c *cursor) Err() error                    { return c.err }
func (*cursor) NextPath(context.Context) bool   { return false }
func (*cursor) TagResults(map[string]graph.Ref) {}
func (*cursor) String() string                  { return "ParleyCursor" }
