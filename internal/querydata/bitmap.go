package querydata

import (
	"iter"
	"math/bits"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Bitmap is a set of IDs. The zero Bitmap is empty.
type Bitmap struct{ words []uint64 }

// Has reports whether the set has an ID.
func (b *Bitmap) Has(id rdf.ID) bool {
	return int(id/64) < len(b.words) && b.words[id/64]>>(id%64)&1 != 0
}

// Add puts an ID in the set, and reports whether it is new.
func (b *Bitmap) Add(id rdf.ID) bool {
	if short := int(id/64) + 1 - len(b.words); short > 0 {
		b.words = append(b.words, make([]uint64, short)...)
	}
	before := b.words[id/64]
	b.words[id/64] |= 1 << (id % 64)
	return before != b.words[id/64]
}

// AddColumn adds every ID in one column of a relation.
func (b *Bitmap) AddColumn(set pairs.Set, c pairs.Column) {
	for _, p := range set.Sorted() {
		if c == pairs.Object {
			p = pairs.Swap(p)
		}
		b.Add(pairs.First(p))
	}
}

// Remove takes out IDs that the set has.
func (b *Bitmap) Remove(ids []rdf.ID) {
	for _, id := range ids {
		b.words[id/64] &^= 1 << (id % 64)
	}
}

// All yields the IDs in ascending order.
func (b *Bitmap) All() iter.Seq[rdf.ID] {
	return func(yield func(rdf.ID) bool) {
		for i, word := range b.words {
			for ; word != 0; word &= word - 1 {
				if !yield(rdf.ID(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
