package rdf

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

const (
	firstChunkSize = 16 << 10
	lastChunkSize  = 1 << 20
)

// table numbers pairs of a text and a tag. Text lives in a byte arena and the
// rest holds no pointers, so the garbage collector has nothing to scan.
type table struct {
	entries []entry
	// slots is open-addressed. Each slot holds 32 bits of hash above an ID, so
	// that most misses never touch the arena.
	slots []uint64
	// chunks never move, as strings handed out point into them. The last is filled up to used.
	chunks [][]byte
	used   int
	// A table that has lent its slots to a snapshot goes on filling them, atomically.
	// The snapshot, which has borrowed them, passes over the IDs that it lacks.
	lent, borrowed bool
}

type entry struct {
	// place holds the text's chunk and offset. A text that fits, as most numbers do, is there itself, which saves a cache miss.
	place  [8]byte
	length uint32
	tag    tag
}

func newTable() table {
	return table{
		entries: make([]entry, 1, 512),
		slots:   make([]uint64, 1024),
		chunks:  [][]byte{make([]byte, firstChunkSize)},
	}
}

func (t *table) intern(text string, key tag) ID { return t.internHashed(text, key, hashOf(text, key)) }

func (t *table) internHashed(text string, key tag, hash uint32) ID {
	id, at := t.probe(text, key, hash)
	if id != 0 {
		return id
	}
	if t.borrowed {
		t.rehash(len(t.slots))
		_, at = t.probe(text, key, hash)
	}
	id = t.add(t.store(text, key))
	if slot := uint64(hash)<<32 | uint64(id); t.lent {
		atomic.StoreUint64(&t.slots[at], slot)
	} else {
		t.slots[at] = slot
	}
	if 2*len(t.entries) > len(t.slots) {
		t.rehash(2 * len(t.slots))
	}
	return id
}

func (t *table) add(e entry) ID {
	if len(t.entries) == cap(t.entries) {
		if t.borrowed {
			t.rehash(len(t.slots))
		}
		// Doubling copies far less than append would.
		t.entries = append(make([]entry, 0, 2*len(t.entries)), t.entries...)
	}
	t.entries = append(t.entries, e)
	return ID(len(t.entries) - 1)
}

// seed is the same for all tables, so that one can take over the hashes of another.
var seed = maphash.MakeSeed()

func hashOf(text string, key tag) uint32 { return uint32(maphash.String(seed, text)) + key.hash() }

func (t tag) hash() uint32 {
	const goldenRatio = 0x9e3779b9
	return uint32(t) * goldenRatio
}

// probe returns the ID of a term, or else zero and the empty slot where it belongs.
func (t *table) probe(text string, key tag, hash uint32) (ID, int) {
	for at := t.home(hash); ; at = (at + 1) & (len(t.slots) - 1) {
		slot := atomic.LoadUint64(&t.slots[at])
		if slot == 0 {
			return 0, at
		}
		if id := ID(slot); uint32(slot>>32) == hash && int(id) < len(t.entries) {
			if e := &t.entries[id]; e.tag == key && t.text(e) == text {
				return id, at
			}
		}
	}
}

// home uses the top bits of the hash, so that growing walks both tables in order.
func (t *table) home(hash uint32) int {
	return int(hash >> bits.LeadingZeros32(uint32(len(t.slots)-1)))
}

// rehash gives the table new slots, all its own.
func (t *table) rehash(size int) {
	old := t.slots
	t.slots, t.lent, t.borrowed = make([]uint64, size), false, false
	// A fresh page that is read before it is written faults twice.
	clear(t.slots)
	for i := range old {
		slot := atomic.LoadUint64(&old[i])
		if slot == 0 || int(ID(slot)) >= len(t.entries) {
			continue
		}
		at := t.home(uint32(slot >> 32))
		for t.slots[at] != 0 {
			at = (at + 1) & (len(t.slots) - 1)
		}
		t.slots[at] = slot
	}
}

func (t *table) store(text string, key tag) entry {
	e := entry{length: uint32(len(text)), tag: key}
	if len(text) <= len(e.place) {
		copy(e.place[:], text)
		return e
	}
	last := len(t.chunks) - 1
	if size := len(t.chunks[last]); size-t.used < len(text) {
		t.chunks, t.used = append(t.chunks, make([]byte, max(len(text), min(2*size, lastChunkSize)))), 0
		last++
	}
	binary.LittleEndian.PutUint64(e.place[:], uint64(last)<<32|uint64(t.used))
	t.used += copy(t.chunks[last][t.used:], text)
	return e
}

// snapshot returns a table that shares t's memory, and has no room in it for more.
func (t *table) snapshot() table {
	t.lent = true
	return table{
		entries: slices.Clip(t.entries), slots: t.slots,
		chunks: slices.Clip(t.chunks), used: len(t.chunks[len(t.chunks)-1]), borrowed: true,
	}
}

// text points into the entry if it is short. An entry never changes once it is in the table.
func (t *table) text(e *entry) string {
	if int(e.length) <= len(e.place) {
		return borrow(e.place[:e.length])
	}
	place := binary.LittleEndian.Uint64(e.place[:])
	return borrow(t.chunks[place>>32][uint32(place):][:e.length])
}

// ends returns the first and last bytes of a text, and so brings a short one into the cache.
func (t *table) ends(e *entry) (ends [2]byte) {
	if text := t.text(e); text != "" {
		ends = [2]byte{text[0], text[len(text)-1]}
	}
	return ends
}

// reset empties the table but keeps its memory, which spoils the strings handed out.
func (t *table) reset() {
	clear(t.slots)
	t.entries, t.chunks, t.used = t.entries[:1], append(t.chunks[:0], t.chunks[len(t.chunks)-1]), 0
}

// borrow views bytes as a string. They must not change while it is in use.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
