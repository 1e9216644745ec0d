// Package pairing compares sets of fluents from two protocols: it pairs the
// fluents of two sets, and finds the sets of two families that can be paired,
// without looking at each pair of sets.
//
// If the meter given to [Link] refuses, results mean nothing.
package pairing

import (
	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// View brings the actors of two protocols into common terms. It may give several
// actors of a side one name; more sets then agree, never fewer.
type View struct {
	Table       *fluent.Table
	Left, Right func(actor rdf.ID) rdf.ID
}

// Flip returns the view with left and right exchanged.
func (v View) Flip() View { return View{v.Table, v.Right, v.Left} }

// Links holds how the fluents of two families compare under a view.
type Links struct {
	meter       *budget.Meter
	table       *fluent.Table
	subsumption bool
	left, right *end
	scratch     pairer
}

// adjacency leads from each fluent of one family to some of the other's.
type adjacency = scc.Graph

// end is one side of a [Links]. Its slices go by place.
type end struct {
	*Family
	// image is the fluent in common terms.
	image []fluent.ID
	// above is filled in by Links.upward.
	above adjacency
	// position is one more than its position in the set now being paired, or zero.
	position []int32
}

// fluentCost is the work charged for renaming a fluent, and again for looking up those above it.
const fluentCost = 3

// Link compares the fluents of two families. Unless subsumption is set, it
// links only those that are equivalent.
func Link(meter *budget.Meter, view View, left, right *Family, subsumption bool) *Links {
	l := &Links{meter: meter, table: view.Table, subsumption: subsumption}
	// Both sides are renamed first, as the table finds above a fluent only what it holds.
	l.left, l.right = l.newEnd(left, view.Left), l.newEnd(right, view.Right)
	return l
}

// Flip returns the links with left and right exchanged.
func (l *Links) Flip() *Links {
	return &Links{meter: l.meter, table: l.table, subsumption: l.subsumption, left: l.right, right: l.left}
}

func (l *Links) newEnd(family *Family, rename func(rdf.ID) rdf.ID) *end {
	e := &end{Family: family, image: make([]fluent.ID, len(family.fluents)), position: make([]int32, len(family.fluents))}
	for i := 0; i < len(e.image) && l.meter.Spend(fluentCost); i++ {
		e.image[i] = l.table.Rename(family.fluents[i], rename)
	}
	return e
}

// upward leads from each fluent of one end to those of the other that are at or above it.
func (l *Links) upward(from, to *end) adjacency {
	if from.above.Starts != nil {
		return from.above
	}
	images, withImage := to.byImage()
	above := adjacency{Starts: make([]int32, len(from.image)+1), Targets: make([]int32, 0, len(from.image))}
	var generals []fluent.ID
	for f, image := range from.image {
		if generals = generals[:0]; l.subsumption && l.meter.Err() == nil {
			generals = l.table.AppendAbove(generals, image)
		} else if l.meter.Err() == nil {
			generals = append(generals, image)
		}
		for _, general := range generals {
			if n, found := images.Place(general); found {
				above.Targets = append(above.Targets, withImage.From(n)...)
			}
		}
		above.Starts[f+1] = int32(len(above.Targets))
		l.meter.Spend(fluentCost*len(generals) + len(above.From(int32(f))))
	}
	from.above = above
	return above
}

// byImage numbers the end's images, and leads from each to the fluents that have it.
func (e *end) byImage() (fluent.Index, adjacency) {
	var all fluent.Mask
	for _, image := range e.image {
		all.Add(image)
	}
	images, edges := fluent.NewIndex(all), make([]scc.Edge, len(e.image))
	for f, image := range e.image {
		n, _ := images.Place(image)
		edges[f] = scc.Edge{From: n, To: int32(f)}
	}
	return images, scc.NewGraph(len(edges), edges)
}

// comparables leads from each left fluent to the right ones at, above or below it.
func (l *Links) comparables() adjacency {
	up, down := l.upward(l.left, l.right), l.upward(l.right, l.left)
	edges := make([]scc.Edge, 0, len(up.Targets)+len(down.Targets))
	for f := range int32(up.Len()) {
		for _, g := range up.From(f) {
			edges = append(edges, scc.Edge{From: f, To: g})
		}
	}
	for g := range int32(down.Len()) {
		for _, f := range down.From(g) {
			if !l.same(f, g) {
				edges = append(edges, scc.Edge{From: f, To: g})
			}
		}
	}
	return scc.NewGraph(up.Len(), edges)
}

func (l *Links) same(f, g int32) bool { return l.left.image[f] == l.right.image[g] }

// Nearest returns, for each of some left sets, the right sets of those
// allowed that are most like it: the first few, if many are as near.
func (l *Links) Nearest(lefts []int, allowed func(right int) bool) [][]int {
	const mostTies = 32
	// A fluent without a partner is two apart, and a pair that is not equivalent one each.
	const unpaired = 2
	type target struct {
		comparable, same fluent.Mask
		size, least      int
	}
	partners, targets := l.comparables(), make([]target, len(lefts))
	for i, left := range lefts {
		t := &targets[i]
		for _, f := range l.left.places(nil, left) {
			t.size++
			for _, g := range partners.From(f) {
				if t.comparable.Add(l.right.fluents[g]); l.same(f, g) {
					t.same.Add(l.right.fluents[g])
				}
			}
		}
	}
	nearest := make([][]int, len(lefts))
	for right, set := range l.right.Sets {
		if !l.meter.Spend(1+len(set)) || !allowed(right) {
			continue
		}
		size := set.Len()
		for i := range targets {
			t := &targets[i]
			shared := min(t.comparable.Count(set)+t.same.Count(set), unpaired*t.size)
			if distance := unpaired*(t.size+size) - 2*shared; nearest[i] == nil || distance < t.least {
				nearest[i], t.least = append(nearest[i][:0], right), distance
			} else if distance == t.least && len(nearest[i]) < mostTies {
				nearest[i] = append(nearest[i], right)
			}
		}
	}
	return nearest
}
