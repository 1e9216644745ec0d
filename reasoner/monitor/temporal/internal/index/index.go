// Package index is a map from each key to a list of values, in the order in
// which they came. Adding and removing take constant time, and an empty list takes no room.
package index

import "iter"

// Index is ready to use as its zero value.
type Index[K comparable, V any] struct {
	first map[K]*Entry[K, V]
}

// Entry is the place of one value. The entries of a key form a ring.
type Entry[K comparable, V any] struct {
	Key            K
	value          V
	previous, next *Entry[K, V]
	// size is that of the ring, in its first entry.
	size int
}

// Add puts a value last under a key.
func (x *Index[K, V]) Add(key K, value V) *Entry[K, V] {
	e := &Entry[K, V]{Key: key, value: value}
	first := x.first[key]
	if first == nil {
		if x.first == nil {
			x.first = map[K]*Entry[K, V]{}
		}
		e.previous, e.next, e.size, x.first[key] = e, e, 1, e
		return e
	}
	e.previous, e.next = first.previous, first
	e.previous.next, first.previous = e, e
	first.size++
	return e
}

// Remove takes out entries that Add returned. It passes over those that are nil or already out.
func (x *Index[K, V]) Remove(entries ...*Entry[K, V]) {
	for _, e := range entries {
		if e == nil || e.next == nil {
			continue
		}
		if e.next == e {
			delete(x.first, e.Key)
		} else if first := x.first[e.Key]; first == e {
			x.first[e.Key], e.next.size = e.next, e.size-1
		} else {
			first.size--
		}
		e.previous.next, e.next.previous = e.next, e.previous
		e.previous, e.next = nil, nil
	}
}

// Len returns the number of values under a key.
func (x *Index[K, V]) Len(key K) int {
	if first := x.first[key]; first != nil {
		return first.size
	}
	return 0
}

// Values yields the values of a key, oldest first. Its list must not change meanwhile.
func (x *Index[K, V]) Values(key K) iter.Seq[V] {
	return func(yield func(V) bool) {
		first := x.first[key]
		for e := first; e != nil && yield(e.value) && e.next != first; {
			e = e.next
		}
	}
}

// Shift removes the oldest value of a key, if it has one.
func (x *Index[K, V]) Shift(key K) (value V, ok bool) {
	e := x.first[key]
	if e == nil {
		return value, false
	}
	x.Remove(e)
	return e.value, true
}

// Drain removes and yields the values of a key, oldest first. The index may change meanwhile.
func (x *Index[K, V]) Drain(key K) iter.Seq[V] {
	return func(yield func(V) bool) {
		for value, ok := x.Shift(key); ok && yield(value); {
			value, ok = x.Shift(key)
		}
	}
}
