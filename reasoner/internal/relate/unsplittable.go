package relate

import (
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// cut is a place to split the example of a left group.
type cut struct {
	group  int32
	branch branch.Branch
	at     int
}

// findUnsplittable fails a trial of the complement to infix, if it can, without
// finding the splits of the whole left. It tries a few branches that are alone
// with their traces, and are not partnered as a prefix or a suffix: one that has
// no cut into a prefix and a suffix of any right branches has no partner at all.
func (d *direction) findUnsplittable(meter *budget.Meter, t *trial, level compare.Level, partnered []bool) (bool, error) {
	var suspects []int32
	var cuts []cut
	for group := 0; group < len(t.left.Sizes) && len(suspects) < compare.MaxExamples; group++ {
		if size := t.left.Sizes[group]; partnered[d.left.count.Outcome(group)] || size.BitLen() > 1 {
			continue
		}
		b := t.left.Example(group)
		for at := 1; at < len(b.Labels); at++ {
			cuts = append(cuts, cut{int32(group), b, at})
		}
		suspects = append(suspects, int32(group))
	}
	// keep drops the cuts whose part agrees with no set of the right.
	keep := func(right *pairing.Family, part func(cut) stretch.Span) (err error) {
		sets := make([]fluent.Set, len(cuts))
		for i := 0; i < len(cuts) && err == nil; i++ {
			sets[i], err = replay(meter, d.left, cuts[i].branch, part(cuts[i]))
		}
		if len(cuts) == 0 || err != nil {
			return err
		}
		var kept []cut
		for _, found := range d.link(meter, t.alignment, level, pairing.NewFamily(sets), right).Agreements(true) {
			kept = append(kept, cuts[found.Left])
		}
		cuts = kept
		return meter.Err()
	}
	err := keep(d.right.stretches.Prefixes, func(c cut) stretch.Span { return stretch.Span{To: c.at} })
	if err == nil && len(cuts) > 0 {
		err = d.deepen(d.right, splits)
	}
	if err == nil {
		err = keep(d.right.stretches.Replayed, func(c cut) stretch.Span { return stretch.Span{From: c.at, To: len(c.branch.Labels)} })
	}
	if err != nil {
		return false, err
	}
	splittable := map[int32]bool{}
	for _, c := range cuts {
		splittable[c.group] = true
	}
	for _, group := range suspects {
		if !splittable[group] {
			t.answer, t.short = compare.No, append(t.short, group)
		}
	}
	return t.answer == compare.No, meter.Err()
}
