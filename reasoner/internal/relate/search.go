package relate

import (
	"errors"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
)

// allowance is what one question may use, over all the alignments together.
type allowance struct{ alignments, work int }

// allowance returns what the next question may use. The questions of a comparison
// are much alike, so each one that passes a limit halves it for those that
// follow, down to a floor: twenty hopeless searches then cost as much as three.
func (c *comparison) allowance() allowance {
	const mostHalvings = 4
	return allowance{
		alignments: max(1, c.options.MaxAlignments>>min(c.overruns.alignments, mostHalvings)),
		work:       c.options.MaxWork >> min(c.overruns.work, mostHalvings),
	}
}

// inquiry is a question to be put under each alignment that may matter.
type inquiry struct {
	allowance
	interchangeable [2]align.Interchangeable
	// visit must not trust its results once the meter has refused.
	visit func(*budget.Meter, *align.Alignment) (align.Next, error)
	// breakTies reports whether an answer was found. If so, visit must from then on
	// stop at the first whole alignment that is as good.
	breakTies func() bool
}

// search returns the limit that left the question open, if one did. It finds the
// answer with the roles in the order that prunes best, and only then looks for the
// first alignment by name that gives it.
func (c *comparison) search(q inquiry) (*compare.Limit, error) {
	if isAnswered, err := c.tryFirst(&q); isAnswered || err != nil {
		return nil, err
	}
	passed, err := c.searchSpace(c.connected, &q)
	if passed != nil || err != nil || c.connected == c.space || c.answersOnly || !q.breakTies() {
		return passed, err
	}
	if passed, err = c.searchSpace(c.space, &q); passed != nil {
		c.pass(passed)
	}
	return nil, err
}

// tryFirst reports whether the first alignment by name answers the question. Many roles are
// often numbered alike on both sides, and placing them one at a time takes cubic time.
func (c *comparison) tryFirst(q *inquiry) (bool, error) {
	const manyRoles = 32
	if c.space.Roles() < manyRoles {
		return false, nil
	}
	meter := budget.New(c.ctx, q.work/shares)
	next, err := q.visit(meter, c.space.First())
	if q.work -= meter.Spent(); errors.Is(err, budget.ErrSpent) {
		return false, nil
	}
	return next == align.Stop, err
}

// A partial alignment or a guess only saves work, so it gets no more than a share of what is left.
const shares = 8

// searchSpace uses up the inquiry's allowance, and returns the limit that stopped it, if one did.
func (c *comparison) searchSpace(space *align.Space, q *inquiry) (passed *compare.Limit, err error) {
	space.Search(q.interchangeable[0], q.interchangeable[1], func(a *align.Alignment) (next align.Next) {
		if q.alignments--; q.alignments < 0 {
			c.overruns.alignments++
			passed = &compare.Limit{Name: "max-alignments", Max: c.options.MaxAlignments}
			return align.Stop
		}
		allowed := q.work
		if !a.IsWhole() {
			allowed /= shares
		}
		meter := budget.New(c.ctx, allowed)
		meter.Spend(space.Roles())
		next, err = q.visit(meter, a)
		q.work -= meter.Spent()
		switch {
		case err == nil:
			return next
		case !errors.Is(err, budget.ErrSpent):
			return align.Stop
		}
		if err = nil; a.IsWhole() || q.work <= 0 {
			c.overruns.work++
			passed = c.workLimit()
			return align.Stop
		}
		return align.Continue
	})
	return passed, err
}
