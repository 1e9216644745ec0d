package relate

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/flow"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// trial is an attempt, under one alignment, to give each left branch a right
// branch of its own that it relates to.
type trial struct {
	alignment   *align.Alignment
	answer      compare.Answer
	left, right *branch.Groups
	// flow pairs the groups, if the answer is yes.
	flow *flow.Flow
	// match locates the stretches. It is nil for whole branches.
	match *stretch.Match
	// short lists, if the answer is no, left groups with more branches than they have partners.
	short    []int32
	partners *big.Int
}

func (d *direction) try(meter *budget.Meter, a *align.Alignment, r compare.Relation) (*trial, error) {
	t := &trial{alignment: a, left: d.left.count.ByTrace, right: d.right.count.ByTrace, partners: new(big.Int)}
	if r.Part() == compare.Whole {
		d.tryWhole(meter, t, r.Level())
		return t, meter.Err()
	}
	match := d.newMatch(meter, a, r)
	if r.Part() == compare.Complement {
		if failed, err := d.findUnsplittable(meter, t, r.Level(), match.Partnered()); failed || err != nil {
			return t, err
		}
		if err := cmp.Or(d.deepen(d.left, splits), d.deepen(d.right, splits)); err != nil {
			return nil, err
		}
		match = d.newMatch(meter, a, r)
		match.AddSplits(d.left.stretches)
	}
	if d.findOrphans(t, match.Partnered()) {
		return t, meter.Err()
	}
	if d.answersOnly && d.sizes != unknown && d.left.count.Total.BitLen() == 1 {
		t.answer = compare.Yes // One branch has no rival for its partner.
		return t, meter.Err()
	}
	var err error
	if t.left, t.right, err = match.Groups(t.left); err != nil {
		return nil, err
	}
	t.match = match
	d.pairOff(meter, t, edgesByKey(meter, t.left, t.right))
	return t, meter.Err()
}

func (d *direction) newMatch(meter *budget.Meter, a *align.Alignment, r compare.Relation) *stretch.Match {
	parts := []compare.Part{stretch.Prefix: compare.Prefix, stretch.Suffix: compare.Suffix, stretch.Infix: compare.Infix, stretch.Complement: compare.Complement}
	return stretch.NewMatch(meter, stretch.Question{
		Part: stretch.Part(slices.Index(parts, r.Part())), Outcomes: d.left.outcomes, Right: d.right.stretches,
		Agreements: func(left, right *pairing.Family) []pairing.Agreement {
			return d.agreements(meter, a, agreementQuestion{level: r.Level(), left: left, right: right})
		},
	})
}

func (d *direction) tryWhole(meter *budget.Meter, t *trial, level compare.Level) {
	if d.sizes == unknown && !d.right.count.Exact {
		// Nothing can be shown to hold, and only an outcome without a partner shows a failure.
		if !d.findOrphans(t, d.within(meter, t.alignment, level)) {
			t.answer = compare.Undecided
		}
		return
	}
	var edges []flow.Edge
	partnered := make([]bool, len(d.left.groupOf))
	for _, found := range d.agreeingOutcomes(meter, t.alignment, level) {
		left, right := int(found.Left), int(found.Right)
		if d.left.isTrace(left) && d.right.isTrace(right) {
			edges = append(edges, flow.Edge{Left: d.left.groupOf[left], Right: d.right.groupOf[right]})
		}
		partnered[left] = partnered[left] || d.right.isTrace(right) || !d.right.count.Exact
	}
	if !d.findOrphans(t, partnered) {
		d.pairOff(meter, t, edges)
	}
}

// findOrphans fails the trial if some trace of the left has no partner at all.
func (d *direction) findOrphans(t *trial, partnered []bool) bool {
	for group := range t.left.Sizes {
		if !partnered[d.left.count.Outcome(group)] {
			t.answer, t.short = compare.No, append(t.short, int32(group))
		}
	}
	return t.answer == compare.No
}

// pairOff settles a trial by a flow. Where a count is unknown its groups hold
// only some of the branches, so one of the two answers proves nothing.
func (d *direction) pairOff(meter *budget.Meter, t *trial, edges []flow.Edge) {
	paired := flow.Max(meter, flow.NewNetwork(t.left.Sizes, t.right.Sizes, edges))
	short, partners := paired.Shortage()
	switch {
	case len(short) == 0 && d.sizes != unknown:
		t.answer, t.flow = compare.Yes, paired
	case len(short) > 0 && d.right.count.Exact:
		t.answer, t.short, t.partners, t.match = compare.No, short, sum(t.right, partners), nil
	default:
		t.answer = compare.Undecided
	}
}

func sum(groups *branch.Groups, which []int32) *big.Int {
	total := new(big.Int)
	for _, group := range which {
		total.Add(total, groups.Sizes[group])
	}
	return total
}

// edgesByKey joins the groups whose keys have a word in common.
func edgesByKey(meter *budget.Meter, left, right *branch.Groups) []flow.Edge {
	const edgeCost = 4
	having := make(map[uint64][]int32, len(left.Sizes))
	for group := range left.Sizes {
		for _, word := range left.Key(group) {
			having[word] = append(having[word], int32(group))
		}
	}
	var edges []flow.Edge
	// joined holds one more than the last right group that a left one has an edge to.
	joined := make([]int32, len(left.Sizes))
	for group := range int32(len(right.Sizes)) {
		for _, word := range right.Key(int(group)) {
			if !meter.Spend(1 + edgeCost*len(having[word])) {
				return nil
			}
			for _, other := range having[word] {
				if joined[other] != group+1 {
					joined[other] = group + 1
					edges = append(edges, flow.Edge{Left: other, Right: group})
				}
			}
		}
	}
	return edges
}

// locate says where the examples of two joined groups agree.
func (t *trial) locate(e flow.Edge, p *plannedPair) {
	if t.match == nil {
		return
	}
	for _, word := range t.left.Key(int(e.Left)) {
		if _, shared := slices.BinarySearch(t.right.Key(int(e.Right)), word); shared {
			p.stretches = t.match.Locate(p.left, p.right, word)
			return
		}
	}
}
