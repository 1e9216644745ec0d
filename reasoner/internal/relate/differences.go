package relate

import (
	"cmp"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// step is what is known of a label.
type step struct {
	branch.Transition
	// effects holds what the step brings about from no fluents, once replayed is set.
	effects  fluent.Set
	replayed bool
}

func (s *side) step(label branch.Label) *step {
	known := s.steps.Get(label)
	if known == nil {
		known = &step{Transition: s.graph.Machine().Describe(label)}
		s.steps.Set(label, known)
	}
	return known
}

// origin is how a stretch brings a fluent about.
type origin struct {
	first, times int
	// senders are in the terms common to both sides.
	senders []rdf.ID
}

func (c *comparison) origins(s *side, labels []branch.Label, rename func(rdf.ID) rdf.ID) (map[fluent.ID]origin, error) {
	origins := make(map[fluent.ID]origin, len(labels))
	for at, label := range labels {
		step := s.step(label)
		if !step.replayed {
			var err error
			if step.effects, err = s.graph.Machine().Step(c.ctx, nil, nil, label); err != nil {
				return nil, err
			}
			step.replayed = true
		}
		for f := range step.effects.All() {
			o := origins[f]
			if o.times++; o.times == 1 {
				o.first = at
			}
			for _, sender := range step.Senders {
				actor := rename(s.actorIDs[sender])
				if i, known := slices.BinarySearch(o.senders, actor); !known {
					o.senders = slices.Insert(o.senders, i, actor)
				}
			}
			origins[f] = o
		}
	}
	return origins, nil
}

// findDifferences adds what two stretches with these equivalent fluents differ in.
// A fluent that no single step brings about, on either side, tells nothing.
func (d *direction) findDifferences(differs *compare.Differences, a *align.Alignment, p *plannedPair, at stretch.Located, pairs []pairing.Pair) error {
	view := d.view(a)
	lefts, errLeft := d.origins(d.left, p.left.Labels[at.Left.From:at.Left.To], view.Left)
	rights, errRight := d.origins(d.right, p.right.Labels[at.Right.From:at.Right.To], view.Right)
	var firsts [][2]int
	for _, pair := range pairs {
		left, right := lefts[pair.Left], rights[pair.Right]
		if left.times == 0 || right.times == 0 {
			continue
		}
		firsts = append(firsts, [2]int{left.first, right.first})
		isFact := d.table.At(pair.Left).From == 0
		differs.Repetition = differs.Repetition || left.times != right.times
		differs.Asserter = differs.Asserter || isFact && !slices.Equal(left.senders, right.senders)
	}
	slices.SortFunc(firsts, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	differs.Order = differs.Order || !slices.IsSortedFunc(firsts, func(a, b [2]int) int { return a[1] - b[1] })
	return cmp.Or(errLeft, errRight)
}
