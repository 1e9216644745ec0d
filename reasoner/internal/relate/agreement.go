package relate

import (
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// agreementQuestion asks which sets of one side agree with which of the other.
// Several relations, their reasons and the outcomes ask the same ones.
type agreementQuestion struct {
	alignment   string
	level       compare.Level
	left, right *pairing.Family
	// onePartner is set if one right set for each left one is enough.
	onePartner bool
}

// The room for remembered answers, and what each takes beside its agreements, in words.
const (
	agreementRoom = 1 << 23
	questionSize  = 32
)

func (d *direction) link(meter *budget.Meter, a *align.Alignment, level compare.Level, left, right *pairing.Family) *pairing.Links {
	return pairing.Link(meter, d.view(a), left, right, level == compare.Specialized)
}

// agreements answers a question under an alignment. The result must not be changed.
func (d *direction) agreements(meter *budget.Meter, a *align.Alignment, q agreementQuestion) []pairing.Agreement {
	if d.answersOnly && !d.inverse && a.IsWhole() && (q.level == compare.Equivalent || d.left.neverBelow) && len(q.left.Sets) <= len(q.right.Sets) {
		return q.left.Equals(meter, d.table, a.Left, q.right)
	}
	q.alignment = a.Key()
	complete := q
	complete.onePartner = false
	for _, asked := range [2]agreementQuestion{q, complete} {
		if found, known := d.agreed[asked]; known {
			meter.Spend(len(found))
			return found
		}
	}
	found := d.link(meter, a, q.level, q.left, q.right).Agreements(q.onePartner)
	if size := d.agreedSize + questionSize + len(q.alignment)/8 + len(found); size <= agreementRoom && meter.Err() == nil {
		d.agreed[q], d.agreedSize = found, size
	}
	return found
}

func (d *direction) agreeingOutcomes(meter *budget.Meter, a *align.Alignment, level compare.Level) []pairing.Agreement {
	return d.agreements(meter, a, agreementQuestion{level: level, left: d.left.outcomes, right: d.right.outcomes})
}

// within reports, for each outcome of the left, whether it agrees with some outcome of the right.
func (d *direction) within(meter *budget.Meter, a *align.Alignment, level compare.Level) []bool {
	within := make([]bool, len(d.left.outcomes.Sets))
	for _, found := range d.agreements(meter, a, agreementQuestion{level: level, left: d.left.outcomes, right: d.right.outcomes, onePartner: true}) {
		within[found.Left] = true
	}
	return within
}
