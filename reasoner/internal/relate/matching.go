package relate

import (
	"cmp"
	"math/big"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/flow"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// matching is the best pairing of branches under one alignment.
type matching struct {
	alignment *align.Alignment
	// The Worth of an edge is its place in valuations.
	edges      []flow.Edge
	valuations []compare.Valuation
	amounts    []*big.Int
	size       *big.Int
	f, g       *big.Rat
}

func (m *matching) compare(other *matching) int {
	return cmp.Or(m.size.Cmp(other.size), m.f.Cmp(other.f), m.g.Cmp(other.g))
}

// reportMatching fills in the matching and the valuations, and sets the alignment to give reasons for.
func (c *comparison) reportMatching(result *compare.Result, directions [2]*direction) error {
	best, err := c.bestMatching(directions)
	if best == nil || err != nil {
		c.shown = c.space.First()
		return err
	}
	c.shown = best.alignment
	left, right := c.sides[0].count, c.sides[1].count
	planned, omitted := c.planPairs(left.ByTrace, right.ByTrace, best.edges, best.amounts)
	pairs, err := directions[0].showPairs(best.alignment, planned)
	if err != nil {
		return err
	}
	result.Matching = &compare.Matching{
		Complete: c.isComplete(best), Size: best.size, F: compare.Score{Exact: best.f}, G: compare.Score{Exact: best.g},
		Alignment: c.showAlignment(best.alignment, false), Pairs: make([]compare.MatchedPair, len(pairs)), Omitted: omitted,
	}
	for i, pair := range pairs {
		result.Matching.Pairs[i] = compare.MatchedPair{Pair: pair, Valuation: best.valuations[planned[i].edge.Worth]}
	}
	return c.reportValuations(result, best.alignment)
}

func (c *comparison) isComplete(m *matching) bool {
	return m.size.Cmp(c.sides[0].count.Total) == 0 || m.size.Cmp(c.sides[1].count.Total) == 0
}

// bestMatching returns nil if a limit was passed.
func (c *comparison) bestMatching(directions [2]*direction) (*matching, error) {
	if !c.sides[0].count.Exact || !c.sides[1].count.Exact {
		return nil, nil
	}
	for _, d := range directions {
		// Nothing beats giving every branch of the smaller side an equivalent one.
		if e := d.decisions["E"]; e != nil && e.answer == compare.Yes {
			meter, a := c.unmetered(), e.trial.alignment
			return matchAmong(meter, a, c.byTrace(), directions[0].equivalentPairs(meter, a)), meter.Err()
		}
	}
	var best *matching
	tying := false
	visit := func(meter *budget.Meter, a *align.Alignment) (align.Next, error) {
		m, order := c.match(meter, a, directions), 1
		if best != nil {
			order = m.compare(best)
		}
		switch {
		case meter.Err() != nil || order < 0 || order == 0 && !tying:
			return align.Prune, meter.Err()
		case a.IsWhole():
			if best = m; tying {
				return align.Stop, nil
			}
		}
		return align.Continue, nil
	}
	breakTies := func() bool {
		tying = true
		return true
	}
	symmetry := [2]align.Interchangeable{c.sides[0].symmetry(c.table), c.sides[1].symmetry(c.table)}
	passed, err := c.search(inquiry{c.allowance(), symmetry, visit, breakTies})
	if passed != nil {
		c.pass(passed)
		return nil, err
	}
	return best, err
}

func (c *comparison) match(meter *budget.Meter, a *align.Alignment, directions [2]*direction) *matching {
	links := pairing.Link(meter, c.view(a), c.sides[0].outcomes, c.sides[1].outcomes, true)
	// If the pairs with f = 1 make a complete matching no others can be in the best, and there may be far more of them.
	if m := matchAmong(meter, a, c.byTrace(), perfectPairs(meter, a, directions, links)); c.isComplete(m) {
		return m
	}
	if !c.answersOnly {
		return matchAmong(meter, a, c.byTrace(), links.Feasible)
	}
	lefts, left := c.sides[0].byKind(links)
	rights, right := c.sides[1].byKind(links.Flip())
	if lefts != c.sides[0].outcomes || rights != c.sides[1].outcomes {
		links = pairing.Link(meter, c.view(a), lefts, rights, true)
	}
	return matchAmong(meter, a, [2]grouping{left, right}, links.Feasible)
}

// grouping leads from each of some sets to its group, or to -1 if no branch has it, and says how many branches each group has.
type grouping struct {
	groupOf []int32
	sizes   []*big.Int
}

func (s *side) byTrace() grouping { return grouping{s.groupOf, s.count.ByTrace.Sizes} }

func (c *comparison) byTrace() [2]grouping {
	return [2]grouping{c.sides[0].byTrace(), c.sides[1].byTrace()}
}

// byKind lets one outcome stand for all those that the other side cannot tell from it, if there are many.
// The links are from this side.
func (s *side) byKind(links *pairing.Links) (*pairing.Family, grouping) {
	const fewOutcomes = 16
	if len(s.outcomes.Sets) <= fewOutcomes {
		return s.outcomes, s.byTrace()
	}
	var firsts []fluent.Set
	var g grouping
	for outcome, kind := range links.Kinds() {
		if int(kind) == len(firsts) {
			firsts, g.groupOf, g.sizes = append(firsts, s.outcomes.Sets[outcome]), append(g.groupOf, -1), append(g.sizes, new(big.Int))
		}
		if s.isTrace(outcome) {
			g.groupOf[kind] = kind
			g.sizes[kind].Add(g.sizes[kind], s.branchesWith(outcome))
		}
	}
	return pairing.NewFamily(firsts), g
}

// candidates shows pairs of outcomes to its argument, each once.
type candidates func(visit func(left, right int, v pairing.Valuation))

func (d *direction) equivalentPairs(meter *budget.Meter, a *align.Alignment) candidates {
	return func(visit func(left, right int, v pairing.Valuation)) {
		for _, found := range d.agreeingOutcomes(meter, a, compare.Equivalent) {
			visit(int(found.Left), int(found.Right), pairing.Valuation{pairing.Same: d.left.outcomes.Sets[found.Left].Len()})
		}
	}
}

// perfectPairs are those where either outcome specializes the other.
func perfectPairs(meter *budget.Meter, a *align.Alignment, directions [2]*direction, links *pairing.Links) candidates {
	return func(visit func(left, right int, v pairing.Valuation)) {
		for _, d := range directions {
			for _, found := range d.agreeingOutcomes(meter, a, compare.Specialized) {
				left, right := int(found.Left), int(found.Right)
				if d.inverse {
					left, right = right, left
				}
				v, _ := links.Value(left, right)
				if meter.Err() != nil {
					return
				}
				// A pair that agrees both ways is shown the first time only.
				if !d.inverse || v[pairing.LeftGeneral] > 0 && v[pairing.RightGeneral] == 0 {
					visit(left, right, v)
				}
			}
		}
	}
}

func matchAmong(meter *budget.Meter, a *align.Alignment, groups [2]grouping, pairs candidates) *matching {
	left, right := groups[0], groups[1]
	m := &matching{alignment: a, size: new(big.Int), f: new(big.Rat), g: new(big.Rat)}
	var worths []flow.Worth
	worthOf := map[compare.Valuation]int32{}
	pairs(func(l, r int, valuation pairing.Valuation) {
		if left.groupOf[l] < 0 || right.groupOf[r] < 0 {
			return
		}
		v := compare.Valuation(valuation)
		worth, known := worthOf[v]
		if !known {
			worth, worthOf[v] = int32(len(worths)), int32(len(worths))
			worths, m.valuations = append(worths, flow.Worth{v.F().Exact, v.G().Exact}), append(m.valuations, v)
		}
		m.edges = append(m.edges, flow.Edge{Left: left.groupOf[l], Right: right.groupOf[r], Worth: worth})
	})
	if len(m.edges) == 0 || meter.Err() != nil {
		return m
	}
	m.amounts = flow.Best(meter, flow.NewNetwork(left.sizes, right.sizes, m.edges), worths)
	totals := make([]big.Int, len(worths))
	for i, amount := range m.amounts {
		if total := &totals[m.edges[i].Worth]; amount != nil {
			total.Add(total, amount)
		}
	}
	for i, worth := range worths {
		m.size.Add(m.size, &totals[i])
		total := new(big.Rat).SetInt(&totals[i])
		m.f.Add(m.f, new(big.Rat).Mul(total, worth[0]))
		m.g.Add(m.g, new(big.Rat).Mul(total, worth[1]))
	}
	return m
}
