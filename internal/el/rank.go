package el

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/parallel"
)

// rank is the place of a concept among some landmarks.
type rank struct {
	// first is the earliest equivalent landmark if the concept is a landmark, and
	// else the concept. For any concept that is empty, it is Nothing.
	first Concept
	// parents are the nearest landmarks above, one of each set of equivalents.
	parents []Concept
}

// rank places saturated concepts, among which are the landmarks. Those must be watched, or have no parts.
func (r *Reasoner) rank(concepts, landmarks []Concept) []rank {
	// A landmark's depth is how many landmarks subsume it, itself included.
	isLandmark, depths := make([]bool, len(r.concepts)), make([]int32, len(r.concepts))
	for _, c := range landmarks {
		isLandmark[c] = true
	}
	for _, c := range landmarks {
		for _, d := range r.concepts[c].context.subsumers.members {
			if isLandmark[d] {
				depths[c]++
			}
		}
	}
	const batch = 256
	ranks, rankers := make([]rank, len(concepts)), make([]ranker, parallel.Workers(len(concepts)*conclusionCost))
	for i := range rankers {
		rankers[i] = ranker{Reasoner: r, depths: depths, covered: make([]uint32, len(r.concepts))}
	}
	parallel.For(len(rankers), (len(concepts)+batch-1)/batch, func(worker, task int) {
		k := rankers[worker]
		for i := task * batch; i < min((task+1)*batch, len(concepts)); i++ {
			ranks[i] = k.rankOf(concepts[i])
		}
	})
	return ranks
}

// ranker ranks concepts on one goroutine.
type ranker struct {
	*Reasoner
	depths []int32
	// covered marks what is above a parent of the concept in hand, with one more than that concept.
	covered []uint32
}

func (r ranker) rankOf(c Concept) rank {
	x, found := r.concepts[c].context, rank{first: c}
	if x.has(Nothing) {
		return rank{first: Nothing}
	}
	// Each word has a depth, negated so that the deepest come first, and a landmark.
	above := make([]uint64, 0, 64)
	for _, d := range x.subsumers.members {
		switch {
		case r.depths[d] == 0:
		case r.depths[c] == 0 || r.depths[d] < r.depths[c]:
			above = append(above, uint64(^uint32(r.depths[d]))<<32|uint64(d))
		case r.concepts[d].context.has(c):
			found.first = min(found.first, d)
		}
	}
	// The deepest is a parent, and no other that subsumes it is.
	slices.Sort(above)
	for _, word := range above {
		if d := Concept(word); r.covered[d] != uint32(c)+1 {
			found.parents = append(found.parents, d)
			for _, super := range r.concepts[d].context.subsumers.members {
				r.covered[super] = uint32(c) + 1
			}
		}
	}
	return found
}
