package pairing

import (
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// pairCost is the work charged for a pair of sets that the caller will keep.
const pairCost = 4

// Feasible calls visit once for each feasible pair of sets, in no set order.
func (l *Links) Feasible(visit func(left, right int, v Valuation)) {
	l.findCovered(func(left, right int) {
		if covered, _ := l.load(left, right).covered(); covered && l.meter.Spend(pairCost) {
			visit(left, right, l.value())
		}
	})
	l.Flip().findCovered(func(right, left int) {
		if seen, covered := l.load(left, right).covered(); covered && !seen && l.meter.Spend(pairCost) {
			visit(left, right, l.value())
		}
	})
}

// findCovered shows try each left set with the right sets that may have a comparable fluent for each of its own.
func (l *Links) findCovered(try func(left, right int)) {
	partners := l.comparables()
	linked, _ := l.linked(partners)
	var rows []int32
	for set, fluents := range l.left.Sets {
		if linked.Covers(fluents) {
			rows = append(rows, int32(set))
		}
	}
	j := join{Links: l, partners: partners, try: func(left, right int) bool {
		try(left, right)
		return true
	}}
	j.run(rows, numbers(len(l.right.Sets)))
}

// Kinds numbers the left sets, in order of their first, so that those with one number
// have the same valuation against each right set: they differ only in fluents that have no partner.
func (l *Links) Kinds() []int32 {
	linked, _ := l.linked(l.comparables())
	kinds := make([]int32, len(l.left.Sets))
	var numbers fluent.Pool
	var common fluent.Set
	for i, set := range l.left.Sets {
		if !l.meter.Spend(1 + len(set)/fluentsPerUnit) {
			break
		}
		common = linked.AppendCommon(common[:0], set)
		kind, _ := numbers.Add(uint32(set.Len()), common)
		kinds[i] = int32(kind)
	}
	return kinds
}

// linked returns the fluents of each side that have a partner.
func (l *Links) linked(partners adjacency) (left, right fluent.Mask) {
	for f := range int32(partners.Len()) {
		for _, g := range partners.From(f) {
			left.Add(l.left.fluents[f])
			right.Add(l.right.fluents[g])
		}
	}
	return left, right
}

// Agreement is a left set and a right one that pair off with every left fluent at or below its partner.
type Agreement struct{ Left, Right int32 }

// Agreements returns them in no set order: all, or just one for each left set that has any.
func (l *Links) Agreements(onePartner bool) (found []Agreement) {
	above := l.upward(l.left, l.right)
	j := join{Links: l, partners: above, try: func(left, right int) bool {
		if !l.specializes(left, right) {
			return true
		}
		found = append(found, Agreement{int32(left), int32(right)})
		return l.meter.Spend(pairCost) && !onePartner
	}}
	leftLinked, rightLinked := l.linked(above)
	leftKeys, rightKeys := l.clusterKeys(above)
	if lefts := l.bySignature(l.left, leftLinked, leftKeys); len(lefts) > 0 {
		j.runAlike(lefts, l.bySignature(l.right, rightLinked, rightKeys))
	}
	return found
}

// runAlike joins the sets that have the same signature.
func (j *join) runAlike(lefts, rights []uint64) {
	var rows, columns []int32
	for len(lefts) > 0 && len(rights) > 0 && j.meter.Spend(1) {
		signature := min(lefts[0], rights[0]) >> 32
		for rows = rows[:0]; len(lefts) > 0 && lefts[0]>>32 == signature; lefts = lefts[1:] {
			rows = append(rows, int32(lefts[0]))
		}
		for columns = columns[:0]; len(rights) > 0 && rights[0]>>32 == signature; rights = rights[1:] {
			columns = append(columns, int32(rights[0]))
		}
		j.run(rows, columns)
	}
}

// clusterKeys gives each fluent a random-looking key that it shares with all
// that it is linked to. Sets that agree then have equal sums of keys.
func (l *Links) clusterKeys(above adjacency) (left, right []uint32) {
	offset := int32(above.Len())
	parent := numbers(above.Len() + len(l.right.fluents))
	root := func(n int32) int32 {
		for ; parent[n] != n; n = parent[n] {
			parent[n] = parent[parent[n]]
		}
		return n
	}
	for f := range offset {
		for _, g := range above.From(f) {
			parent[root(f)] = root(offset + g)
		}
	}
	keys := make([]uint32, len(parent))
	for n := range keys {
		const goldenRatio = 0x9e3779b97f4a7c15
		key := uint64(root(int32(n))+1) * goldenRatio
		key = (key ^ key>>32) * goldenRatio
		keys[n] = uint32((key ^ key>>32) * goldenRatio >> 32)
	}
	return keys[:offset], keys[offset:]
}

// bySignature returns, sorted, a word for each set whose fluents are all linked:
// its sum of keys, above its number.
func (l *Links) bySignature(e *end, linked fluent.Mask, keys []uint32) (words []uint64) {
	var places []int32
	for set, fluents := range e.Sets {
		if places = places[:0]; linked.Covers(fluents) {
			if words == nil {
				words = make([]uint64, 0, len(e.Sets)-set)
			}
			var sum uint32
			places = e.places(places, set)
			for _, f := range places {
				sum += keys[f]
			}
			words = append(words, uint64(sum)<<32|uint64(set))
		}
		if !l.meter.Spend(1 + len(places)/fluentsPerUnit) {
			return nil
		}
	}
	new(radix.Sorter).ByHighHalf(words)
	return words
}

func numbers(n int) []int32 {
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}
