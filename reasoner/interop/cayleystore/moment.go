package cayleystore

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cayleygraph/cayley/graph/refs"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
)

// Cayley expects a blank node to keep the label that it was written with. A reasoner
// labels nodes itself, b1, b2 and so on, as many a parser does too. So each side's
// labels have a prefix on the other.
const (
	labelByCayley = "cayley "
	labelByParley = "parley-"
)

// inward gives a term the label that the reasoner knows.
func inward(t rdf.Term) rdf.Term {
	if t.Kind != rdf.KindBlank {
		return t
	}
	own, isOwn := strings.CutPrefix(t.Value, labelByParley)
	if t.Value = labelByCayley + t.Value; isOwn {
		t.Value = own
	}
	return t
}

func relabel(f rdf.Fact, by func(rdf.Term) rdf.Term) rdf.Fact {
	return rdf.Fact{Subject: by(f.Subject), Predicate: by(f.Predicate), Object: by(f.Object)}
}

// moment is a snapshot, whose own methods here take and give Cayley's labels.
type moment struct {
	*reasoner.Snapshot
	// counts remembers how many facts match a pattern, if they are many.
	counts sync.Map
}

// outward is the inverse of inward, for a term of the snapshot.
func (m *moment) outward(t rdf.Term) rdf.Term {
	if t.Kind != rdf.KindBlank {
		return t
	}
	written, isWritten := strings.CutPrefix(m.Label(t), labelByCayley)
	if t.Value = labelByParley + t.Value; isWritten {
		t.Value = written
	}
	return t
}

func (m *moment) match(pattern rdf.Fact) iter.Seq[rdf.Fact] {
	return func(yield func(rdf.Fact) bool) {
		for f := range m.Match(relabel(pattern, inward)) {
			if !yield(relabel(f, m.outward)) {
				return
			}
		}
	}
}

// mentions reports whether a fact has a term, under just that label.
func (m *moment) mentions(t rdf.Term) bool {
	for f := range m.match(rdf.Fact{Subject: t}) {
		return t.Kind != rdf.KindBlank || f.Subject == t
	}
	for f := range m.match(rdf.Fact{Object: t}) {
		return t.Kind != rdf.KindBlank || f.Object == t
	}
	for range m.match(rdf.Fact{Predicate: t}) {
		return t.Kind == rdf.KindIRI
	}
	return false
}

const leastWorthKeeping = 64

// count is asked for again and again, as Cayley plans each query.
func (m *moment) count(pattern rdf.Fact) int64 {
	if n, known := m.counts.Load(pattern); known {
		return n.(int64)
	}
	n := int64(m.Count(relabel(pattern, inward)))
	if n >= leastWorthKeeping {
		m.counts.Store(pattern, n)
	}
	return n
}

// estimate is the count of an earlier moment.
type estimate struct {
	count int64
	uses  atomic.Int64
}

// estimate is [moment.count] for a plan. A count outlasts commits until its uses have paid for
// another, or else a query after each commit would go through the whole store.
func (s *Store) estimate(m *moment, pattern rdf.Fact) refs.Size {
	if n, known := m.counts.Load(pattern); known {
		return refs.Size{Value: n.(int64), Exact: true}
	}
	if kept, known := s.estimates.Load(pattern); known {
		if e := kept.(*estimate); e.uses.Add(1) <= e.count/leastWorthKeeping {
			return refs.Size{Value: e.count}
		}
		s.estimates.Delete(pattern)
	}
	n := m.count(pattern)
	if n >= leastWorthKeeping {
		s.estimates.Store(pattern, &estimate{count: n})
	}
	return refs.Size{Value: n, Exact: true}
}
