package el

import (
	"math/bits"
	"slices"
)

// set holds numbers in the order added. Most are small, and are just searched.
// The zero set is empty.
type set[T ~uint32] struct {
	// members is not to be appended to. In a large set they may fill a third of its
	// capacity, and the rest is their index: so the collector has one pointer to follow.
	members []T
}

const (
	smallestSet      = 2
	largestUnindexed = 16
)

// slots returns an open-addressed table of places in members, counted from 1.
func (s *set[T]) slots() []T { return s.members[cap(s.members)/3 : cap(s.members)] }

// find returns the place of a member, or -1.
func (s *set[T]) find(v T) int {
	if cap(s.members) <= largestUnindexed {
		return slices.Index(s.members, v)
	}
	return int(*s.probe(v)) - 1
}

func (s *set[T]) has(v T) bool { return s.find(v) >= 0 }

// add reports whether the member is new.
func (s *set[T]) add(v T) bool {
	if s.has(v) {
		return false
	}
	if n := len(s.members); n == cap(s.members) || n > largestUnindexed && 3*n == cap(s.members) {
		s.grow()
	}
	if s.members = append(s.members, v); cap(s.members) > largestUnindexed {
		*s.probe(v) = T(len(s.members))
	}
	return true
}

func (s *set[T]) grow() {
	room := max(smallestSet, 2*len(s.members))
	if room <= largestUnindexed {
		s.members = append(make([]T, 0, room), s.members...)
		return
	}
	s.members = append(make([]T, 0, 3*room), s.members...)
	for i, member := range s.members {
		*s.probe(member) = T(i + 1)
	}
}

// probe returns the slot of a member, or the empty one where it belongs.
func (s *set[T]) probe(v T) *T {
	const goldenRatio = 0x9e3779b9
	slots := s.slots()
	mask := uint32(len(slots) - 1)
	at := uint32(v) * goldenRatio >> bits.LeadingZeros32(mask)
	for slots[at] != 0 && s.members[slots[at]-1] != v {
		at = (at + 1) & mask
	}
	return &slots[at]
}

// table is a map that keeps its keys in the order added, so that the reasoner
// works in the same order on every run.
type table[K ~uint32, V any] struct {
	keys   set[K]
	values []V
}

// get returns the value of a key, or the zero value.
func (t *table[K, V]) get(key K) (value V) {
	if i := t.keys.find(key); i >= 0 {
		return t.values[i]
	}
	return value
}

// at returns a key's value, adding the key if it is new. The pointer is good
// until another key is added.
func (t *table[K, V]) at(key K) *V {
	i := t.keys.find(key)
	if i < 0 {
		var zero V
		t.keys.add(key)
		i, t.values = len(t.values), append(t.values, zero)
	}
	return &t.values[i]
}

// join visits the values whose keys are in the set. It walks the smaller of the
// two, which keeps a concept or role that occurs everywhere from costing more
// than the others.
func (t *table[K, V]) join(keys *set[K], visit func(V)) {
	if len(t.values) <= len(keys.members) {
		for i, key := range t.keys.members {
			if keys.has(key) {
				visit(t.values[i])
			}
		}
		return
	}
	for _, key := range keys.members {
		if i := t.keys.find(key); i >= 0 {
			visit(t.values[i])
		}
	}
}
