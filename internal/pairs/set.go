package pairs

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// growth is how many times larger than the next a run must be to stay apart from it.
// So a set has few runs, a small one on top takes small changes, and a pair is copied O(log n) times.
const growth = 4

// Set is a relation: runs of falling size, none of whose live pairs is in another. The zero Set is empty.
type Set struct {
	layers []layer
	size   uint32
	// inherited counts the layers, from the first, that came by [Set.Fork].
	inherited uint32
}

// New returns the set of these ascending pairs, all of one round. It keeps the slice.
func New(sorted []Pair, round Round) Set { return newSet(sorted, round, nil) }

// NewWithRounds is [New] with a round for each pair.
func NewWithRounds(sorted []Pair, rounds []Round) Set { return newSet(sorted, 0, rounds) }

func newSet(sorted []Pair, round Round, rounds []Round) Set {
	if len(sorted) == 0 {
		return Set{}
	}
	// One allocation holds the run and the list that names it.
	block := &struct {
		run    run
		layers [1]layer
	}{run: run{pairs: sorted, round: round, rounds: rounds}}
	block.layers[0].run = &block.run
	return Set{layers: block.layers[:], size: uint32(len(sorted))}
}

// Len returns the number of pairs.
func (s Set) Len() int { return int(s.size) }

// Is reports whether one set is a copy of another. Sets that were made apart are not, whatever their pairs.
func (s Set) Is(other Set) bool {
	return len(s.layers) == len(other.layers) && (len(s.layers) == 0 || &s.layers[0] == &other.layers[0])
}

// Fork returns the same set, for changes that never cost in proportion to its present size.
func (s Set) Fork() Set {
	s.inherited = uint32(len(s.layers))
	return s
}

// SinceFork returns the pairs that were added after the last [Set.Fork].
func (s Set) SinceFork() Set {
	own := Set{layers: s.layers[s.inherited:]}
	for _, l := range own.layers {
		own.size += uint32(l.len())
	}
	return own
}

// With returns the union of two sets that have no pair in common.
func (s Set) With(more Set) Set {
	if len(s.layers) == 0 {
		more.inherited = 0
		return more
	}
	for _, top := range more.layers {
		n := len(s.layers)
		for ; n > int(s.inherited) && s.layers[n-1].len() <= max(growth*top.len(), shortRun/2); n-- {
			top = layer{run: merge(s.layers[n-1].purged(), top.purged())}
		}
		s.layers = append(append(make([]layer, 0, n+1), s.layers[:n]...), top)
	}
	s.size += more.size
	return s
}

// Without returns the set less these ascending pairs.
func (s Set) Without(sorted []Pair) Set {
	out := Set{layers: make([]layer, 0, len(s.layers))}
	for i, l := range s.layers {
		if l = l.without(sorted); l.len() == 0 {
			continue
		}
		if i < int(s.inherited) {
			out.inherited++
		} else if 2*l.len() < len(l.pairs) {
			l = layer{run: l.purged()}
		}
		out.layers = append(out.layers, l)
		out.size += uint32(l.len())
	}
	return out
}

// Find returns the round of a pair, and whether the set has it.
func (s Set) Find(p Pair) (Round, bool) {
	for _, l := range s.layers {
		if i := l.find(p); i >= 0 && !l.dead.has(i) {
			return l.roundAt(i), true
		}
	}
	return 0, false
}

// Has reports whether the set has a pair.
func (s Set) Has(p Pair) bool {
	_, found := s.Find(p)
	return found
}

// Missing returns those of the ascending pairs that the set lacks. It overwrites them.
func (s Set) Missing(sorted []Pair) []Pair {
	for _, l := range s.layers {
		sorted = l.subtract(sorted[:0], sorted)
	}
	return sorted
}

// Intersect returns those of the ascending pairs that the set has, each with its round.
func (s Set) Intersect(sorted []Pair) Set {
	var found []Pair
	var rounds []Round
	for _, p := range sorted {
		if round, ok := s.Find(p); ok {
			found, rounds = append(found, p), append(rounds, round)
		}
	}
	return NewWithRounds(found, rounds)
}

// Distinct estimates how many different IDs a column has.
func (s Set) Distinct(c Column) int {
	most := 1
	for _, l := range s.layers {
		most = max(most, min(l.len(), l.distinct(c)))
	}
	return most
}

// Index returns the quickest way to read the set by a column, or nil unless it is a single run with nothing removed.
func (s Set) Index(c Column) *Index {
	if len(s.layers) != 1 || s.layers[0].dead != nil {
		return nil
	}
	return s.layers[0].index(c)
}

// Runs returns how many runs the set has.
func (s Set) Runs() int { return len(s.layers) }

// Span returns the whole of one run.
func (s Set) Span(run int) Span {
	l := &s.layers[run]
	return Span{Pairs: l.pairs, layer: l}
}

// RowSpan returns the pairs of one run that have id in column c, with that column first.
func (s Set) RowSpan(run int, c Column, id rdf.ID) Span {
	l := &s.layers[run]
	if c == Subject && len(l.pairs) <= shortRun {
		start, end := narrow(l.pairs, 0, len(l.pairs), id)
		return Span{Pairs: l.pairs[start:end], layer: l, offset: start}
	}
	x := l.index(c)
	start, end := x.row(id)
	return Span{Pairs: x.pairs[start:end], layer: l, index: x, offset: start}
}

// RowSize returns how many pairs, removed or not, the runs have with id in column c.
func (s Set) RowSize(c Column, id rdf.ID) int {
	size := 0
	for run := range s.layers {
		size += len(s.RowSpan(run, c, id).Pairs)
	}
	return size
}

// Row returns the pairs that have id in column c, with that column first, ascending. They must not be changed.
func (s Set) Row(c Column, id rdf.ID) []Pair {
	var row []Pair
	for run := range slices.Backward(s.layers) {
		span := s.RowSpan(run, c, id)
		row = Union(row, span.live())
	}
	return row
}

// Sorted returns every pair, ascending. They must not be changed.
func (s Set) Sorted() []Pair {
	var all []Pair
	for run := range slices.Backward(s.layers) {
		span := s.Span(run)
		all = Union(all, span.live())
	}
	return all
}
