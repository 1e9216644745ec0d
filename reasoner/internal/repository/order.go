package repository

import (
	"cmp"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// order groups the protocols into classes, and returns the fewest edges that order them.
//
// Actors that two protocols both name are not aligned, so among three protocols even E need
// not be transitive. A class therefore holds only protocols that stand alike to every other,
// and whatever an edge says is true of all of them.
func (l *links) order(names []string) (classes [][]string, edges []catalog.Edge) {
	classOf, firsts := l.classify()
	classes, edges = make([][]string, len(firsts)), []catalog.Edge{}
	for m, class := range classOf {
		classes[class] = append(classes[class], names[m])
	}
	above := make([][]catalog.Edge, len(firsts))
	for from, first := range firsts {
		for right, standing := range l.from(first) {
			switch e := (catalog.Edge{From: from, To: classOf[right], Relation: standing.Whole()}); {
			case e.Relation == "" || firsts[e.To] != right:
			case e.Relation != "E":
				above[from] = append(above[from], e)
			case from < e.To:
				edges = append(edges, e)
			}
		}
	}
	edges = append(edges, reduced(above)...)
	slices.SortFunc(edges, func(a, b catalog.Edge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return classes, edges
}

// classify returns the class of each member, and the first member of each class.
func (l *links) classify() (classOf, firsts []int) {
	// A kind's profile lists the kinds that it relates to as a whole, either way, and how.
	profiles, wholes := make([][]uint64, len(l.byKind)), []compare.Relation{"E", "Z", "ER", "ZR"}
	for kind, row := range l.byKind {
		profiles[kind] = append(profiles[kind], uint64(kind)<<3, uint64(kind)<<3|1)
		for _, to := range row {
			if how, other := slices.Index(wholes, to.Whole()), l.kindOf[to.right]; how >= 0 {
				profiles[kind] = append(profiles[kind], uint64(other<<3|how<<1))
				profiles[other] = append(profiles[other], uint64(kind<<3|how<<1|1))
			}
		}
	}
	var numbers fluent.Pool
	classOfKind := make([]int, len(profiles))
	for kind, profile := range profiles { // Kinds are in order of their first members, and so classes are.
		slices.Sort(profile)
		class, _ := numbers.Add(0, slices.Compact(profile))
		classOfKind[kind] = int(class)
	}
	classOf = make([]int, len(l.kindOf))
	for m, kind := range l.kindOf {
		if classOf[m] = classOfKind[kind]; classOf[m] == len(firsts) {
			firsts = append(firsts, m)
		}
	}
	return classOf, firsts
}

// reduced returns the edges of a graph without cycles that no longer path stands for.
func reduced(above [][]catalog.Edge) (kept []catalog.Edge) {
	// reached holds, for each class, one more than the last class that reached it by two edges or more.
	reached := make([]int, len(above))
	var stack []int
	for from, edges := range above {
		for _, e := range edges {
			if reached[e.To] != from+1 {
				stack = append(stack, e.To)
			}
			for len(stack) > 0 {
				at := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				for _, next := range above[at] {
					if reached[next.To] != from+1 {
						reached[next.To], stack = from+1, append(stack, next.To)
					}
				}
			}
		}
		for _, e := range edges {
			if reached[e.To] != from+1 {
				kept = append(kept, e)
			}
		}
	}
	return kept
}
