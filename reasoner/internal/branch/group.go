package branch

import (
	"math/big"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// Classifier reads a branch step by step, with a memory of words that starts
// empty, and gives it a key. The fewer memories it can have at a vertex, the
// less grouping costs.
type Classifier interface {
	// Step appends to dst the memory after the ith arc from v.
	Step(dst, memory []uint64, v Vertex, i int) []uint64
	// Key appends to dst the key of a branch that ends at v.
	Key(dst, memory []uint64, v Vertex) []uint64
}

// Groups are sets of branches, none of them empty.
type Groups struct {
	graph *Graph
	// Sizes holds the number of branches in each group. It must not be changed.
	Sizes []*big.Int
	keys  fluent.Pool
	// trail is a tree of steps whose root is entry zero. ends holds the entry
	// where each group's example ends.
	trail []trailStep
	ends  []uint32
	// detours are further steps into entries, and moreEnds further entries where groups end.
	detours, moreEnds []alternative
}

type trailStep struct {
	Edge
	from uint32
}

// Key returns the key that the branches of a group share.
func (gs *Groups) Key(group int) []uint64 {
	_, key := gs.keys.At(uint32(group))
	return key
}

// groupOf returns the group with a key. A new one's example ends at that entry of the trail.
func (gs *Groups) groupOf(key []uint64, end uint32) uint32 {
	group, added := gs.keys.Add(0, key)
	if added {
		gs.ends = append(gs.ends, end)
		gs.Sizes = append(gs.Sizes, new(big.Int))
	} else {
		gs.moreEnds = noted(gs.moreEnds, group, trailStep{from: end})
	}
	return group
}

// Group sorts the branches by their keys without listing them. Groups come in
// the order of their first branches.
func (u *Unfolding) Group(meter *budget.Meter, c Classifier) (*Groups, error) {
	s := grouper{Unfolding: u, classifier: c, meter: meter, groups: &Groups{graph: u.graph}}
	if u.Len() > 0 {
		s.search()
		s.count()
	}
	return s.groups, meter.Err()
}

// grouper searches the (vertex, memory) states depth first, so that it first
// comes to each by the least path. A state's number is its entry in the trail.
type grouper struct {
	*Unfolding
	classifier Classifier
	meter      *budget.Meter
	groups     *Groups
	states     fluent.Pool
	// The successors of state s, one for each arc, begin at next[firstNext[s]].
	firstNext, next []uint32
	// finished lists each state after all that it leads to.
	finished []uint32
	// ending holds, for each state, one more than the group of the branches that end there, or zero.
	ending []uint32
	key    []uint64
}

// stateCost is the work charged for a state's memory use.
const stateCost = 8

func (s *grouper) search() {
	type frame struct {
		state uint32
		arc   int
	}
	var after []uint64
	s.reach(s.Root(), nil, trailStep{})
	for stack := []frame{{}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		tag, memory := s.states.At(top.state)
		v := Vertex(tag)
		if top.arc == s.Degree(v) {
			s.finished = append(s.finished, top.state)
			stack = stack[:len(stack)-1]
			continue
		}
		arc := s.Arc(v, top.arc)
		after = s.classifier.Step(after[:0], memory, v, top.arc)
		if !s.meter.Spend(1 + len(memory) + len(after)) {
			return
		}
		state, added := s.reach(arc.To, after, trailStep{Edge{arc.Label, s.Node(arc.To)}, top.state})
		s.next[int(s.firstNext[top.state])+top.arc] = state
		top.arc++
		if added {
			stack = append(stack, frame{state: state})
		}
	}
}

func (s *grouper) reach(v Vertex, memory []uint64, by trailStep) (state uint32, added bool) {
	if state, added = s.states.Add(uint32(v), memory); !added {
		s.groups.detours = noted(s.groups.detours, state, by)
		return state, false
	}
	s.groups.trail = append(fluent.WithRoom(s.groups.trail, 1), by)
	s.firstNext = append(s.firstNext, uint32(len(s.next)))
	s.next = append(s.next, make([]uint32, s.Degree(v))...)
	s.key, s.ending = s.key[:0], append(s.ending, 0)
	if s.IsFinal(v) {
		s.key = s.classifier.Key(s.key, memory, v)
		s.ending[state] = 1 + s.groups.groupOf(s.key, state)
	}
	s.meter.Spend(stateCost + len(s.key))
	return state, true
}

// count adds up the paths to each state, and so the branches of each group.
func (s *grouper) count() {
	if s.meter.Err() != nil {
		return
	}
	// Sums of one word need room for a carry; giving it saves an allocation a state.
	const room = 2
	paths, words := make([]big.Int, s.states.Len()), make([]big.Word, room*s.states.Len())
	for i := range paths {
		paths[i].SetBits(words[room*i : room*i : room*(i+1)])
	}
	paths[0].SetInt64(1)
	s.firstNext = append(s.firstNext, uint32(len(s.next)))
	for _, state := range slices.Backward(s.finished) {
		next := s.next[s.firstNext[state]:s.firstNext[state+1]]
		if !s.meter.Spend((1 + len(next)) * len(paths[state].Bits())) {
			return
		}
		for _, to := range next {
			paths[to].Add(&paths[to], &paths[state])
		}
		if group := s.ending[state]; group != 0 {
			size := s.groups.Sizes[group-1]
			size.Add(size, &paths[state])
		}
		paths[state] = big.Int{} // a long row of choices makes long numbers
	}
}
