package ontology

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Scans remembers the pairs that need a closer look in each relation's runs. Snapshots
// share most of their runs, so after a small change there is little to look through.
type Scans struct{ latest atomic.Pointer[marking] }

// marking is the unusual terms of some snapshots, and what was found in their relations.
type marking struct {
	terms []rdf.ID
	marks []bool
	// scans maps the kind of a relation to a scan for each of its runs.
	scans sync.Map
}

// scan is what was found in a run, which is known by its place in memory.
type scan struct {
	start  weak.Pointer[pairs.Pair]
	length int
	found  []pairs.Pair
}

// marking returns that of some ascending terms, which is the latest one if they have not changed.
func (s *Scans) marking(terms []rdf.ID) *marking {
	if m := s.latest.Load(); m != nil && slices.Equal(m.terms, terms) {
		return m
	}
	m := &marking{terms: terms}
	if len(terms) > 0 {
		m.marks = make([]bool, terms[len(terms)-1]+1)
	}
	for _, id := range terms {
		m.marks[id] = true
	}
	s.latest.Store(m)
	return m
}

func (m *marking) has(id rdf.ID) bool { return int(id) < len(m.marks) && m.marks[id] }

// scan returns the pairs of a relation that pass a test, which must be the same each time.
func (m *marking) scan(kind rdf.Triple, stored pairs.Set, test func(pairs.Pair) bool) (found []pairs.Pair) {
	latest, _ := m.scans.Load(kind)
	earlier, _ := latest.([]scan)
	scans := make([]scan, stored.Runs())
	for n := range scans {
		run := stored.Span(n).Pairs
		next := scan{start: weak.Make(&run[0]), length: len(run)}
		if at := slices.IndexFunc(earlier, func(old scan) bool { return old.start == next.start && old.length == next.length }); at >= 0 {
			next = earlier[at]
		} else {
			for _, p := range run {
				if test(p) {
					next.found = append(next.found, p)
				}
			}
		}
		scans[n], found = next, append(found, next.found...)
	}
	if len(scans) > 0 {
		m.scans.Store(kind, scans)
	}
	return found
}
