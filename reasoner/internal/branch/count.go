package branch

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
)

// Count is the number of a graph's branches. It must not be changed.
type Count struct {
	// Exact is false if counting passed Limits.MaxPaths. The number of branches
	// is then unknown, and Total and ByTrace cover only some of them.
	Exact bool
	Total *big.Int
	// ByTrace groups the branches by their traces.
	ByTrace *Groups
	// Unfolding is nil unless the count is exact.
	Unfolding *Unfolding
}

// Outcome returns the place in [Graph.Outcomes] of the trace of a group of ByTrace.
func (c *Count) Outcome(group int) int { return int(c.ByTrace.Key(group)[0]) }

// Count counts the branches, the first time that it is called.
func (g *Graph) Count(ctx context.Context) (*Count, error) {
	if g.count != nil {
		return g.count, nil
	}
	unfolding, err := g.unfold(budget.New(ctx, g.limits.MaxPaths))
	count := &Count{Exact: err == nil, Total: new(big.Int), Unfolding: unfolding}
	if meter := budget.Unlimited(ctx); count.Exact {
		count.ByTrace, err = unfolding.Group(meter, byTrace{unfolding})
	} else if errors.Is(err, budget.ErrSpent) {
		count.ByTrace, err = g.groupRising(meter)
	}
	if err != nil {
		return nil, err
	}
	for _, size := range count.ByTrace.Sizes {
		count.Total.Add(count.Total, size)
	}
	g.count = count
	return count, nil
}

// byTrace gives a branch the number of its outcome as a key.
type byTrace struct{ *Unfolding }

func (byTrace) Step(dst, _ []uint64, _ Vertex, _ int) []uint64 { return dst }

func (c byTrace) Key(dst, _ []uint64, v Vertex) []uint64 {
	return append(dst, uint64(c.Outcome(v)))
}

// groupRising groups, by trace, the paths along which the numbers of nodes and
// places only rise. These are surely branches and take one pass to count. As
// nodes are numbered breadth first, they reach every outcome of a graph without twins.
func (g *Graph) groupRising(meter *budget.Meter) (*Groups, error) {
	const enough = math.MaxUint64 / 2
	groups := &Groups{graph: g, trail: make([]trailStep, g.Len())}
	paths := make([]uint64, g.Len())
	paths[Root] = 1
	var ending big.Int
	for n := Root; int(n) < g.Len() && meter.Spend(1); n++ {
		if paths[n] == 0 {
			continue
		}
		if g.IsFinal(n) {
			group := groups.groupOf([]uint64{uint64(g.outcome[n] - 1)}, uint32(n))
			groups.Sizes[group].Add(groups.Sizes[group], ending.SetUint64(paths[n]))
		}
		for _, e := range g.Edges(n) {
			if e.To <= n || g.place(e.To) <= g.place(n) {
				continue
			}
			if paths[e.To] == 0 {
				groups.trail[e.To] = trailStep{e, uint32(n)}
			} else {
				groups.detours = noted(groups.detours, uint32(e.To), trailStep{e, uint32(n)})
			}
			paths[e.To] = min(paths[e.To]+paths[n], enough)
		}
	}
	return groups, meter.Err()
}

// Taken returns the labels of the steps on paths to a final node, and whether each is on some branch: it is
// not if every such path repeats a (state, fluents) pair. It returns nil unless there is a cycle, and
// [Graph.Count] has counted exactly.
func (g *Graph) Taken() map[Label]bool {
	if g.count == nil || !g.count.Exact || !g.HasCycle() {
		return nil
	}
	var onBranch, onPath dense.Map[Label, bool]
	u := g.count.Unfolding
	for v := range Vertex(u.Len()) {
		for i := range u.Degree(v) {
			onBranch.Set(u.Arc(v, i).Label, true)
		}
	}
	taken := map[Label]bool{}
	for _, e := range g.edges {
		if g.live[e.To] && !onPath.Get(e.Label) {
			onPath.Set(e.Label, true)
			taken[e.Label] = onBranch.Get(e.Label)
		}
	}
	return taken
}
