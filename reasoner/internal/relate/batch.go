package relate

import (
	"context"
	"math/big"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
)

// Batch compares many protocols of one ontology. It gives the answers of [Compare] without
// their witnesses and reasons, and finds what it needs of each protocol only once.
type Batch struct {
	model   *model.Model
	options compare.Options
	// standings holds each that has been met, since there are few kinds and may be millions of pairs.
	standings map[standingKey]*compare.Standing
	passed    []compare.Limit
}

// NewBatch returns a batch for the protocols of a model. Of the options it uses the two limits on searches.
func NewBatch(model *model.Model, options compare.Options) (*Batch, error) {
	options, err := filled(options)
	return &Batch{model: model, options: options, standings: map[standingKey]*compare.Standing{}}, err
}

// Limits returns the limits that have left something undecided or unknown.
func (b *Batch) Limits() []compare.Limit { return append([]compare.Limit{}, b.passed...) }

// Relate says how left stands to right, given that no more than what is possible can hold.
func (b *Batch) Relate(ctx context.Context, left, right *Prepared, possible Possible) (*compare.Standing, error) {
	c := b.comparison(ctx, left, right)
	return b.standing(c.direction(false), possible)
}

// Likeness is how two protocols stand to each other, and how well their branches can be paired.
type Likeness struct {
	Standing, Inverse *compare.Standing
	// F and G are those of the [compare.Matching] over the larger number of branches. They are nil if a limit was passed.
	F, G *compare.Score
}

// Liken relates two protocols both ways, and measures their best matching. Possible is as for [Batch.Relate]: from left to right, then back.
func (b *Batch) Liken(ctx context.Context, left, right *Prepared, possible [2]Possible) (l Likeness, err error) {
	c := b.comparison(ctx, left, right)
	directions := [2]*direction{c.direction(false), c.direction(true)}
	for i, d := range directions {
		if !possible[i].has("E") {
			continue
		}
		if err := d.decide("E"); err != nil {
			return l, err
		}
	}
	best, err := c.bestMatching(directions)
	if err != nil {
		return l, err
	}
	larger := new(big.Rat)
	for _, s := range c.sides {
		if count := new(big.Rat).SetInt(s.count.Total); !s.count.Exact {
			c.pass(s.pathLimit())
		} else if count.Cmp(larger) > 0 {
			larger = count
		}
	}
	if best != nil {
		l.F, l.G = &compare.Score{Exact: new(big.Rat).Quo(best.f, larger)}, &compare.Score{Exact: new(big.Rat).Quo(best.g, larger)}
	}
	if l.Standing, err = b.standing(directions[0], possible[0]); err == nil {
		l.Inverse, err = b.standing(directions[1], possible[1])
	}
	return l, err
}

func (b *Batch) comparison(ctx context.Context, left, right *Prepared) *comparison {
	ours, theirs := left.mentions(b.model.Fluents()), right.mentions(b.model.Fluents())
	space := align.NewSpace(left.side.actors, right.side.actors, nil).Without(ours.isIdle, theirs.isIdle)
	c := comparisonOf(ctx, b.model, [2]side{left.side, right.side}, space, b.options)
	c.sides[0].neverBelow, c.sides[1].neverBelow = !ours.maySpecialize(theirs), !theirs.maySpecialize(ours)
	c.answersOnly, c.passed = true, b.passed
	return c
}

// standingKey is all that a [compare.Standing] follows from.
type standingKey struct {
	sizes              sizes
	holding, undecided Possible
	within             compare.Level
	withinUndecided    bool
}

func (b *Batch) standing(d *direction, possible Possible) (*compare.Standing, error) {
	ruledOut, order := &decision{answer: compare.No}, likeliestToFail()
	if possible != Anything { // What an index has not ruled out is likely to hold.
		order = strongestFirst()
	}
	for _, r := range strongestFirst() {
		if !possible.has(r) {
			d.decisions[r] = ruledOut
		}
	}
	if err := d.decideAll(order); err != nil {
		return nil, err
	}
	var outcomes compare.Outcomes
	levels := slices.DeleteFunc([]compare.Level{compare.Equivalent, compare.Specialized}, func(l compare.Level) bool { return !possible.has(compare.Relation(l)) })
	if err := d.reportOutcomes(&outcomes, 0, levels...); err != nil {
		return nil, err
	}
	key := standingKey{sizes: d.sizes, within: outcomes.Within[0], withinUndecided: outcomes.Undecided[0]}
	for _, r := range strongestFirst() {
		switch decided := d.decisions[r]; {
		case d.sizes == more:
		case decided.answer == compare.Yes:
			key.holding |= only(r)
		case decided.answer == compare.Undecided:
			key.undecided |= only(r)
			d.pass(decided.limit)
		}
	}
	if b.passed = d.passed; b.standings[key] == nil {
		b.standings[key] = key.standing()
	}
	return b.standings[key], nil
}

func (key standingKey) standing() *compare.Standing {
	var verdicts []compare.Verdict
	for _, r := range compare.Relations() {
		switch {
		case key.sizes.against(r) != "":
		case key.holding.has(r):
			verdicts = append(verdicts, compare.Verdict{Relation: r, Answer: compare.Yes})
		case key.undecided.has(r):
			verdicts = append(verdicts, compare.Verdict{Relation: r, Answer: compare.Undecided})
		}
	}
	s := &compare.Standing{Within: key.within, WithinUndecided: key.withinUndecided}
	s.Relations, s.Strongest, s.Undecided = summarize(verdicts)
	return s
}
