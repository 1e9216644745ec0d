package repository

import (
	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// sieve tells at a glance most of the sets that can agree with none of those added to it, under any
// alignment. Comparable fluents have one weight, so sets that agree have the same total.
type sieve struct {
	table   *fluent.Table
	weights dense.Map[fluent.ID, uint64]
	totals  map[uint64]bool
}

// newSieve returns an empty sieve for sets whose contents are all in the table by now.
func newSieve(table *fluent.Table) *sieve {
	s := &sieve{table: table, totals: map[uint64]bool{}}
	var links []scc.Edge
	for f := fluent.ID(1); int(f) < table.Len(); f++ {
		if table.At(f).Kind != fluent.Content {
			continue
		}
		for _, general := range table.AppendAbove(nil, f) {
			links = append(links, scc.Edge{From: int32(f), To: int32(general)}, scc.Edge{From: int32(general), To: int32(f)})
		}
	}
	// Contents that a chain of subsumptions joins get the weight of the first.
	linked := scc.NewGraph(table.Len(), links)
	for _, link := range links {
		for queue := []int32{link.From}; len(queue) > 0; queue = queue[1:] {
			if f := fluent.ID(queue[0]); s.weights.Get(f) == 0 {
				s.weights.Set(f, scatter(uint64(link.From)))
				queue = append(queue, linked.From(queue[0])...)
			}
		}
	}
	return s
}

// scatter returns a number that looks random, and is not zero.
func scatter(n uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	n *= goldenRatio
	return (n^n>>32)*goldenRatio | 1
}

func (s *sieve) weight(id fluent.ID) uint64 {
	weight := s.weights.Get(id)
	if weight == 0 && id != 0 {
		f := s.table.At(id)
		weight = scatter(scatter(uint64(f.Kind)+s.weight(f.Trigger)) + s.weight(f.Object))
		s.weights.Set(id, weight)
	}
	return weight
}

func (s *sieve) total(set fluent.Set) (total uint64) {
	for f := range set.All() {
		total += s.weight(f)
	}
	return total
}

func (s *sieve) add(set fluent.Set) { s.totals[s.total(set)] = true }

func (s *sieve) passes(set fluent.Set) bool { return s.totals[s.total(set)] }
