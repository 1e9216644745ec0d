package relate

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// This file is the definitions, run by brute force: all branches, all
// alignments, all stretches and all pairings.

type path = []branch.Label

// listing is a protocol with all its branches.
type listing struct {
	*branchtest.Machine
	paths []path
}

func (l listing) after(p path, from, to int) fluent.Set {
	var held fluent.Set
	if from == 0 {
		_, held = l.Start()
	}
	return l.Run(held, p[from:to]...)
}

func (l listing) trace(p path) fluent.Set { return l.after(p, 0, len(p)) }

func pathOf(b compare.Branch) path {
	p := path{}
	for _, name := range b.Transitions {
		n, _ := strconv.Atoi(name[1:])
		p = append(p, branch.Label(n))
	}
	return p
}

// alignments lists, in order, the ways to pair the roles.
func alignments(left, right []string, fixed []compare.RolePair) []compare.Alignment {
	for _, pair := range fixed {
		left = slices.DeleteFunc(slices.Clone(left), func(a string) bool { return a == pair.Left })
		right = slices.DeleteFunc(slices.Clone(right), func(b string) bool { return b == pair.Right })
	}
	leftRoles := slices.DeleteFunc(slices.Clone(left), func(a string) bool { return slices.Contains(right, a) })
	rightRoles := slices.DeleteFunc(slices.Clone(right), func(b string) bool { return slices.Contains(left, b) })
	partial := []compare.Alignment{append(compare.Alignment{}, fixed...)}
	for _, a := range leftRoles {
		for _, before := range partial {
			for _, b := range rightRoles {
				if !slices.ContainsFunc(before, func(p compare.RolePair) bool { return p.Right == b }) {
					partial = append(partial, append(slices.Clone(before), compare.RolePair{Left: a, Right: b}))
				}
			}
		}
	}
	all := slices.DeleteFunc(partial, func(a compare.Alignment) bool { return len(a) != len(fixed)+min(len(leftRoles), len(rightRoles)) })
	for _, a := range all {
		slices.SortFunc(a, comparePairs)
	}
	slices.SortFunc(all, func(a, b compare.Alignment) int { return slices.CompareFunc(a, b, comparePairs) })
	return all
}

func comparePairs(a, b compare.RolePair) int {
	return cmp.Or(cmp.Compare(a.Left, b.Left), cmp.Compare(a.Right, b.Right))
}

func flipped(a compare.Alignment) compare.Alignment {
	flipped := compare.Alignment{}
	for _, p := range a {
		flipped = append(flipped, compare.RolePair{Left: p.Right, Right: p.Left})
	}
	slices.SortFunc(flipped, comparePairs)
	return flipped
}

// judge compares two protocols under one alignment.
type judge struct {
	*branchtest.World
	left, right listing
	alignment   compare.Alignment
}

func (j judge) flip() judge { return judge{j.World, j.right, j.left, flipped(j.alignment)} }

func (j judge) sameActor(a, b string) bool {
	at := slices.IndexFunc(j.alignment, func(p compare.RolePair) bool { return p.Left == a || p.Right == b })
	return at < 0 && a == b || slices.Contains(j.alignment, compare.RolePair{Left: a, Right: b})
}

// orders reports whether a left fluent is below a right one, and whether it is above it.
func (j judge) orders(f, g fluent.ID) (below, above bool) {
	a, b := j.Fluents().At(f), j.Fluents().At(g)
	same := func(x, y rdf.ID) bool { return j.sameActor(j.Name(x), j.Name(y)) }
	if a.Kind != b.Kind || !slices.EqualFunc(a.Actors(), b.Actors(), same) {
		return false, false
	}
	if a.Kind == fluent.Content {
		return j.Below(a.Description, b.Description), j.Below(b.Description, a.Description)
	}
	below, above = true, true
	for i, inner := range a.Inner() {
		innerBelow, innerAbove := j.orders(inner, b.Inner()[i])
		below, above = below && innerBelow, above && innerAbove
	}
	return below, above
}

func (j judge) order(f, g fluent.ID) compare.Order {
	below, above := j.orders(f, g)
	return map[[2]bool]compare.Order{{true, true}: compare.Same, {true, false}: compare.MoreSpecific, {false, true}: compare.MoreGeneral}[[2]bool{below, above}]
}

// injects reports whether each of n things can have one of m to itself.
func injects(n, m int, may func(i, k int) bool) bool {
	used := map[uint64]bool{0: true}
	for i := 0; i < n && len(used) > 0; i++ {
		next := map[uint64]bool{}
		for k := range m {
			if !may(i, k) {
				continue
			}
			for set := range used {
				if set>>k&1 == 0 {
					next[set|1<<k] = true
				}
			}
		}
		used = next
	}
	return len(used) > 0
}

func (j judge) agree(level compare.Level, a, b fluent.Set) bool {
	if a.Len() != b.Len() {
		return false
	}
	fs, gs := slices.Collect(a.All()), slices.Collect(b.All())
	return injects(len(fs), len(gs), func(i, k int) bool {
		below, above := j.orders(fs[i], gs[k])
		return below && (above || level == compare.Specialized)
	})
}

// allowed reports whether these stretches of branches of m and n steps have the shape that a part asks for.
func allowed(part compare.Part, m, n int, spans ...[2]compare.Span) bool {
	first, last := spans[0], spans[len(spans)-1]
	for _, s := range spans {
		// Only a branch of no steps has an empty part, and it cannot be split.
		if split := len(spans) > 1; s[1].From >= s[1].To && (n > 0 || split) || s[0].From >= s[0].To && split {
			return false
		}
	}
	starts, ends := first[1].From == 0, last[1].To == n
	if first[0].From != 0 || last[0].To != m {
		return false
	}
	if len(spans) == 2 {
		return part == compare.Complement && starts && ends && first[0].To == last[0].From && first[1].To <= last[1].From
	}
	return map[compare.Part]bool{compare.Whole: starts && ends, compare.Prefix: starts, compare.Suffix: ends, compare.Infix: true, compare.Complement: starts || ends}[part]
}

func (j judge) stretchesAgree(level compare.Level, a, b path, s [2]compare.Span) bool {
	return j.agree(level, j.left.after(a, s[0].From, s[0].To), j.right.after(b, s[1].From, s[1].To))
}

func (j judge) related(r compare.Relation, a, b path) bool {
	m, n := len(a), len(b)
	for from := 0; from <= n; from++ {
		for to := from; to <= n; to++ {
			if s := [2]compare.Span{{From: 0, To: m}, {From: from, To: to}}; allowed(r.Part(), m, n, s) && j.stretchesAgree(r.Level(), a, b, s) {
				return true
			}
			for cut := 0; cut <= m && r.Part() == compare.Complement; cut++ {
				head, tail := [2]compare.Span{{From: 0, To: cut}, {From: 0, To: from}}, [2]compare.Span{{From: cut, To: m}, {From: to, To: n}}
				if allowed(compare.Complement, m, n, head, tail) && j.stretchesAgree(r.Level(), a, b, head) && j.stretchesAgree(r.Level(), a, b, tail) {
					return true
				}
			}
		}
	}
	return false
}

func (j judge) holds(r compare.Relation) bool {
	m, n := len(j.left.paths), len(j.right.paths)
	if m > n || r.Restricted() != (m < n) {
		return false
	}
	return injects(m, n, func(i, k int) bool { return j.related(r, j.left.paths[i], j.right.paths[k]) })
}

// implies follows the rules one step at a time: E implies Z, a whole implies P and S, and each of those I and C.
func implies(r, other compare.Relation) bool {
	next := map[compare.Part][]compare.Part{compare.Whole: {compare.Prefix, compare.Suffix}, compare.Prefix: {compare.Infix, compare.Complement}, compare.Suffix: {compare.Infix, compare.Complement}}
	return r == other || r[0] == 'E' && implies("Z"+r[1:], other) || slices.ContainsFunc(next[r.Part()], func(part compare.Part) bool {
		return implies(r[:1]+compare.Relation(part)+r[1+len(r.Part()):], other)
	})
}

func strongestOf(holding []compare.Relation) []compare.Relation {
	return slices.DeleteFunc(slices.Clone(holding), func(r compare.Relation) bool {
		return slices.ContainsFunc(holding, func(other compare.Relation) bool { return other != r && implies(other, r) })
	})
}

func (j judge) within(level compare.Level) bool {
	rights := j.right.Outcomes()
	return !slices.ContainsFunc(j.left.Outcomes(), func(a fluent.Set) bool {
		return !slices.ContainsFunc(rights, func(b fluent.Set) bool { return j.agree(level, a, b) })
	})
}

func (j judge) valuation(a, b fluent.Set) *compare.Valuation {
	fs, gs := slices.Collect(a.All()), slices.Collect(b.All())
	leftComparable, rightComparable := map[fluent.ID]bool{}, map[fluent.ID]bool{}
	type pairing struct {
		used uint64
		compare.Valuation
	}
	all := map[pairing]bool{{Valuation: compare.Valuation{3: max(len(fs), len(gs))}}: true}
	for _, f := range fs {
		before := maps.Clone(all)
		for k, g := range gs {
			x := slices.Index([]compare.Order{compare.Same, compare.MoreGeneral, compare.MoreSpecific}, j.order(f, g))
			if x < 0 {
				continue
			}
			leftComparable[f], rightComparable[g] = true, true
			for p := range before {
				if p.used>>k&1 == 0 {
					p.used, p.Valuation[x], p.Valuation[3] = p.used|1<<k, p.Valuation[x]+1, p.Valuation[3]-1
					all[p] = true
				}
			}
		}
	}
	if len(leftComparable) < len(fs) && len(rightComparable) < len(gs) {
		return nil
	}
	rank := func(v compare.Valuation) []int { return []int{v[0] + max(v[1], v[2]), v[0], v[0] + v[1] + v[2], v[1]} }
	best := slices.MaxFunc(slices.Collect(maps.Keys(all)), func(p, q pairing) int { return slices.Compare(rank(p.Valuation), rank(q.Valuation)) })
	return &best.Valuation
}

func (j judge) valuations() (table [][]*compare.Valuation) {
	for _, a := range j.left.paths {
		var row []*compare.Valuation
		for _, b := range j.right.paths {
			row = append(row, j.valuation(j.left.trace(a), j.right.trace(b)))
		}
		table = append(table, row)
	}
	return table
}

// total is the pairs, Σf and Σg of a matching, the sums in units of 1/denominator.
type total [3]int64

// denominator is a multiple of the size of any trace in the tests.
const denominator = 232792560

func (t total) plus(v compare.Valuation, times int64) total {
	size, f, g := int64(v[0]+v[1]+v[2]+v[3]), int64(v[0]+max(v[1], v[2])), int64(v[0])
	if size == 0 {
		size, f, g = 1, 1, 1
	}
	return total{t[0] + times, t[1] + times*f*denominator/size, t[2] + times*g*denominator/size}
}

func (t total) String() string {
	return fmt.Sprint(t[0], big.NewRat(t[1], denominator), big.NewRat(t[2], denominator))
}

func compareTotals(a, b total) int { return slices.Compare(a[:], b[:]) }

func (j judge) bestMatching() total {
	best := map[uint64]total{0: {}}
	for _, row := range j.valuations() {
		for used, before := range maps.Clone(best) {
			for k, v := range row {
				if v != nil && used>>k&1 == 0 && compareTotals(before.plus(*v, 1), best[used|1<<k]) > 0 {
					best[used|1<<k] = before.plus(*v, 1)
				}
			}
		}
	}
	return slices.MaxFunc(slices.Collect(maps.Values(best)), compareTotals)
}
