package relate

import (
	"errors"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// direction relates one side of a comparison, its left, to the other.
type direction struct {
	*comparison
	left, right *side
	// inverse is set if left is the comparison's right.
	inverse bool
	sizes   sizes
	// decisions holds, for each relation without R, whether each left branch can
	// have a right one of its own, whatever the counts.
	decisions map[compare.Relation]*decision
	// nearest holds, for some outcomes of the left, the traces of the right that are most like each.
	nearest map[int][]int
	// outcomeLinks compares the outcomes under the alignment that reasons are given for.
	outcomeLinks *pairing.Links
}

// sizes says how the left's number of branches stands to the right's.
type sizes int

const (
	unknown sizes = iota
	fewer
	asMany
	more
)

// against returns why the sizes rule a relation out, or "" if they do not.
func (s sizes) against(r compare.Relation) compare.Cause {
	switch {
	case s == more, s == asMany && r.Restricted():
		return compare.TooManyBranches
	case s == fewer && !r.Restricted():
		return compare.TooFewBranches
	}
	return ""
}

type decision struct {
	answer compare.Answer
	// follows is the relation that settled this one, if another did.
	follows compare.Relation
	// trial is the one that succeeded, or else one that failed under a whole alignment, if any.
	trial *trial
	limit *compare.Limit
}

// strongestFirst has each relation before those that it implies.
func strongestFirst() []compare.Relation {
	return []compare.Relation{"E", "Z", "EP", "ES", "ZP", "ZS", "EI", "EC", "ZI", "ZC"}
}

func (c *comparison) direction(inverse bool) *direction {
	d := &direction{
		comparison: c, left: c.sides[0], right: c.sides[1], inverse: inverse,
		decisions: map[compare.Relation]*decision{}, nearest: map[int][]int{},
	}
	if inverse {
		d.left, d.right = d.right, d.left
	}
	left, right := d.left.count, d.right.count
	switch order := left.Total.Cmp(right.Total); {
	case order < 0 && left.Exact:
		d.sizes = fewer
	case order > 0 && right.Exact:
		d.sizes = more
	case left.Exact && right.Exact:
		d.sizes = asMany
	}
	return d
}

func (d *direction) view(a *align.Alignment) pairing.View {
	if d.inverse {
		return d.comparison.view(a).Flip()
	}
	return d.comparison.view(a)
}

// oriented puts what belongs to the direction's left and right in the comparison's order.
func (d *direction) oriented(left, right align.Interchangeable) [2]align.Interchangeable {
	if d.inverse {
		left, right = right, left
	}
	return [2]align.Interchangeable{left, right}
}

// likeliestToFail has the weaker level of each part first, which saves work where most relations fail.
func likeliestToFail() []compare.Relation {
	return []compare.Relation{"E", "Z", "ZP", "EP", "ZS", "ES", "ZI", "EI", "ZC", "EC"}
}

// decideAll settles the relations in some order.
func (d *direction) decideAll(order []compare.Relation) error {
	if d.sizes == more {
		return nil
	}
	for _, r := range order {
		if err := d.decide(r); err != nil {
			return err
		}
	}
	// What was found later may settle a relation, or give it a stronger witness.
	for _, r := range strongestFirst() {
		if d.decisions[r].answer != compare.No {
			d.inherit(r)
		}
	}
	return nil
}

// decide settles a relation by counts first, then by implication, and only then by search.
func (d *direction) decide(r compare.Relation) (err error) {
	switch {
	case d.sizes == more || d.decisions[r] != nil || d.inherit(r):
	case d.left.neverBelow && r.Level() == compare.Specialized:
		equivalent := compare.Relation(compare.Equivalent) + r[1:]
		err = d.decide(equivalent)
		d.decisions[r] = d.decisions[equivalent]
	default:
		d.decisions[r], err = d.decideBySearch(r)
	}
	return err
}

// inherit settles a relation by a stronger one that holds, or a weaker one that fails.
func (d *direction) inherit(r compare.Relation) bool {
	for _, other := range strongestFirst() {
		known := d.decisions[other]
		if other == r || known == nil || known.follows != "" {
			continue
		}
		if known.answer == compare.Yes && other.Implies(r) || known.answer == compare.No && r.Implies(other) {
			d.decisions[r] = &decision{answer: known.answer, follows: other}
			return true
		}
	}
	return false
}

func (d *direction) decideBySearch(r compare.Relation) (*decision, error) {
	interchangeable, limit, err := d.prepare(r.Part())
	if limit != nil || err != nil {
		return &decision{answer: compare.Undecided, limit: limit}, err
	}
	result := &decision{answer: compare.No}
	holds := func() bool { return result.answer == compare.Yes }
	visit := func(meter *budget.Meter, a *align.Alignment) (align.Next, error) {
		t, err := d.try(meter, a, r)
		switch {
		case err != nil:
			return align.Stop, err
		case !a.IsWhole() && t.answer == compare.No:
			return align.Prune, nil
		case !a.IsWhole():
			return align.Continue, nil
		case t.answer == compare.Yes:
			result = &decision{answer: compare.Yes, trial: t}
			return align.Stop, nil
		case holds():
			return align.Continue, nil
		case t.answer == compare.No:
			if result.trial == nil || d.shown != nil && a.Key() == d.shown.Key() {
				result.trial = t
			}
			return align.Continue, nil
		}
		result.answer, result.limit = compare.Undecided, d.countLimit()
		if d.sizes == unknown { // no other alignment can show that the relation holds
			return align.Stop, nil
		}
		return align.Continue, nil
	}
	if limit, err = d.search(inquiry{d.allowance(), interchangeable, visit, holds}); limit != nil {
		result.answer, result.limit = compare.Undecided, limit
	}
	return result, err
}

// countLimit returns the limit that left a count unknown.
func (d *direction) countLimit() *compare.Limit {
	if !d.left.count.Exact {
		return d.left.pathLimit()
	}
	return d.right.pathLimit()
}

// prepare finds the stretches that a part needs, or the limit that prevents it,
// and says which roles are interchangeable for it.
func (d *direction) prepare(part compare.Part) (_ [2]align.Interchangeable, passed *compare.Limit, err error) {
	left, right := d.left.symmetry(d.table), d.right.symmetry(d.table)
	if part != compare.Whole {
		if !d.right.count.Exact || part == compare.Complement && !d.left.count.Exact {
			return d.oriented(left, right), d.countLimit(), nil
		}
		wanted := replays
		if part == compare.Prefix {
			wanted = prefixes
		}
		right, err = d.idleness(d.right, wanted), d.deepen(d.right, wanted)
	}
	if part == compare.Complement {
		left, right = d.idleness(d.left, splits), d.idleness(d.right, splits)
	}
	if errors.Is(err, budget.ErrSpent) {
		passed, err = d.workLimit(), nil
	}
	return d.oriented(left, right), passed, err
}

// reportOutcomes finds the first of some levels at which the left's outcomes lie within the right's.
func (d *direction) reportOutcomes(outcomes *compare.Outcomes, i int, levels ...compare.Level) error {
	// Outcomes are owed for protocols of any size, so reading them a few times is free.
	const freeReadings = 64
	allowed := allowance{d.options.MaxAlignments, d.options.MaxWork + freeReadings*(len(d.left.outcomes.Sets)+len(d.right.outcomes.Sets))}
	symmetry := d.oriented(d.left.symmetry(d.table), d.right.symmetry(d.table))
	holds := func() bool { return outcomes.Within[i] != "" }
	outcomes.Alignments[i] = compare.Alignment{}
	for _, level := range levels {
		visit := func(meter *budget.Meter, a *align.Alignment) (align.Next, error) {
			within := d.within(meter, a, level)
			switch {
			case meter.Err() != nil || slices.Contains(within, false):
				return align.Prune, meter.Err()
			case !a.IsWhole():
				return align.Continue, nil
			}
			outcomes.Within[i], outcomes.Alignments[i] = level, d.showAlignment(a, false)
			return align.Stop, nil
		}
		passed, err := d.search(inquiry{allowed, symmetry, visit, holds})
		if passed != nil {
			outcomes.Undecided[i] = true
			d.pass(passed)
		}
		if err != nil || holds() {
			return err
		}
	}
	return nil
}

// release frees what a direction that is reported no longer needs. The right's
// stretches take the most memory, and the other direction needs them only to
// split branches, which it is unlikely to do if this one did not.
func (d *direction) release() {
	d.decisions, d.outcomeLinks = nil, nil
	maps.DeleteFunc(d.agreed, func(q agreementQuestion, _ []pairing.Agreement) bool { return q.left != d.right.outcomes })
	if d.left.depth == nothing {
		d.right.stretches, d.right.depth = nil, nothing
	}
}
