package relate

import (
	"errors"
	"math/big"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// verdicts decides and explains the twenty relations.
func (d *direction) verdicts() ([]compare.Verdict, error) {
	if err := d.decideAll(likeliestToFail()); err != nil {
		return nil, err
	}
	explained := map[compare.Relation]compare.Verdict{}
	var verdicts []compare.Verdict
	for _, r := range compare.Relations() {
		v := compare.Verdict{Relation: r, Answer: compare.No}
		if cause := d.sizes.against(r); cause != "" {
			v.Reason = &compare.Reason{Cause: cause}
		} else {
			source := compare.Relation(r.Level()) + compare.Relation(r.Part())
			if follows := d.decisions[source].follows; follows != "" {
				// What follows keeps the R, if there is one.
				source, v.Follows = follows, follows+r[len(source):]
			}
			base, done := explained[source]
			if !done {
				var err error
				if base, err = d.explain(source); err != nil {
					return nil, err
				}
				explained[source] = base
			}
			v.Answer, v.Witness, v.Reason, v.Limit = base.Answer, base.Witness, base.Reason, base.Limit
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

func (d *direction) explain(r compare.Relation) (v compare.Verdict, err error) {
	decided := d.decisions[r]
	switch v.Answer = decided.answer; v.Answer {
	case compare.Yes:
		v.Witness, err = d.witness(decided.trial)
	case compare.No:
		v.Reason = &compare.Reason{Cause: compare.TooFewPartners}
		v.Reason.Shortage, err = d.shortage(r, decided.trial)
	case compare.Undecided:
		v.Limit = decided.limit
		d.pass(v.Limit)
	}
	return v, err
}

func (d *direction) witness(t *trial) (*compare.Witness, error) {
	planned, omitted := d.planPairs(t.left, t.right, t.flow.Edges, t.flow.Amounts)
	for i := range planned {
		t.locate(planned[i].edge, &planned[i])
	}
	pairs, err := d.showPairs(t.alignment, planned)
	return &compare.Witness{Alignment: d.showAlignment(t.alignment, d.inverse), Pairs: pairs, Omitted: omitted}, err
}

// shortage explains a relation that fails under every alignment, given a trial of it or nil.
func (d *direction) shortage(r compare.Relation, t *trial) (*compare.Shortage, error) {
	shown := d.shown
	if t == nil || t.alignment.Key() != shown.Key() {
		var err error
		if t, err = d.try(budget.New(d.ctx, d.allowance().work), shown, r); errors.Is(err, budget.ErrSpent) {
			d.overruns.work++
			d.pass(d.workLimit())
			return nil, nil
		} else if err != nil {
			return nil, err
		}
	}
	planned := d.planExamples(t)
	pairs, err := d.showPairs(shown, planned)
	if err != nil {
		return nil, err
	}
	shortage := &compare.Shortage{
		Alignment: d.showAlignment(shown, d.inverse), Branches: sum(t.left, t.short), Partners: new(big.Int).Set(t.partners),
		Examples: make([]compare.Unmatched, len(pairs)), Omitted: len(t.short) - len(pairs),
	}
	for i, pair := range pairs {
		differing := planned[i].differing
		shortage.Examples[i] = compare.Unmatched{
			Branch: pair.Left, Count: pair.Count, Nearest: pair.Right, Difference: pair.Stretches[0],
			Namesakes: d.namesakes(differing[0], differing[1]),
		}
	}
	return shortage, d.ctx.Err()
}

// planExamples sets the first groups that a trial left short against the right branches most like them.
func (d *direction) planExamples(t *trial) (planned []plannedPair) {
	groups := t.short[:min(len(t.short), compare.MaxExamples, d.options.Limit)]
	examples, outcomes := make([]branch.Branch, len(groups)), []int{}
	for i, group := range groups {
		examples[i] = t.left.Example(int(group))
		if _, known := d.nearest[examples[i].Outcome]; !known {
			outcomes = append(outcomes, examples[i].Outcome)
		}
	}
	if len(outcomes) > 0 {
		if d.outcomeLinks == nil {
			d.outcomeLinks = d.link(d.unmetered(), d.shown, compare.Specialized, d.left.outcomes, d.right.outcomes)
		}
		for i, nearest := range d.outcomeLinks.Nearest(outcomes, d.right.isTrace) {
			d.nearest[outcomes[i]] = nearest
		}
	}
	for i, example := range examples {
		if nearest := d.nearest[example.Outcome]; len(nearest) > 0 {
			planned = append(planned, planWhole(example, d.likestInActs(example, nearest), t.left.Sizes[groups[i]]))
		}
	}
	return planned
}

// likestInActs returns, of an example for each of some right traces, the first that has the most of a left branch's acts.
func (d *direction) likestInActs(left branch.Branch, outcomes []int) (likest branch.Branch) {
	most := -1
	for _, outcome := range outcomes {
		right := d.right.count.ByTrace.Example(int(d.right.groupOf[outcome]))
		if len(outcomes) == 1 {
			return right
		}
		acts, shared := map[string]bool{}, 0
		for _, label := range right.Labels {
			acts[d.right.step(label).Act] = true
		}
		for _, label := range left.Labels {
			if acts[d.left.step(label).Act] {
				shared++
			}
		}
		if shared > most {
			likest, most = right, shared
		}
	}
	return likest
}

func (c *comparison) namesakes(left, right fluent.Set) [][2]string {
	if len(left) == 0 || len(right) == 0 {
		return [][2]string{}
	}
	return append([][2]string{}, c.words.Namesakes(left, right)...)
}
