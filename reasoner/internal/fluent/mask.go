package fluent

import (
	"math/bits"
	"slices"
)

// pageBlocks is how many blocks make a page. A protocol has few of the fluents
// of a large repository, and pays only for the pages that they lie in.
const pageBlocks = 32

// pages locates blocks in a slice. The first page of that is empty, and stands for all that are missing.
type pages []uint32

func (p pages) locate(w uint64) uint32 {
	if page := block(w) / pageBlocks; page < uint64(len(p)) {
		return p[page] + uint32(block(w)%pageBlocks)
	}
	return 0
}

// Mask is a bit set of fluents with constant-time access, to hold many a [Set] against. The zero Mask is empty.
type Mask struct {
	pages
	blocks []uint32
}

// Add adds a fluent.
func (m *Mask) Add(f ID) { m.AddAll(Set{word(f)}) }

// AddAll adds the fluents of a set.
func (m *Mask) AddAll(s Set) {
	for _, w := range s {
		at := m.locate(w)
		if at < pageBlocks {
			m.addPage(int(block(w) / pageBlocks))
			at = m.locate(w)
		}
		m.blocks[at] |= uint32(w)
	}
}

func (m *Mask) addPage(page int) {
	m.pages = append(m.pages, make(pages, max(0, page+1-len(m.pages)))...)
	start := max(len(m.blocks), pageBlocks)
	m.pages[page] = uint32(start)
	m.blocks = append(m.blocks, make([]uint32, start+pageBlocks-len(m.blocks))...)
}

// common returns the bits of a word of a set that are in the mask.
func (m *Mask) common(w uint64) uint32 {
	if at := m.locate(w); at >= pageBlocks {
		return m.blocks[at] & uint32(w)
	}
	return 0
}

// Count returns how many fluents of a set are in the mask.
func (m *Mask) Count(s Set) int {
	n := 0
	for _, w := range s {
		n += bits.OnesCount32(m.common(w))
	}
	return n
}

// AppendCommon appends to dst the fluents of a set that are in the mask.
func (m *Mask) AppendCommon(dst, s Set) Set {
	for _, w := range s {
		if common := m.common(w); common != 0 {
			dst = append(dst, block(w)<<blockBits|uint64(common))
		}
	}
	return dst
}

// Covers reports whether all the fluents of a set are in the mask.
func (m *Mask) Covers(s Set) bool {
	return !slices.ContainsFunc(s, func(w uint64) bool { return m.common(w) != uint32(w) })
}

// Set returns the fluents of the mask.
func (m *Mask) Set() Set {
	var s Set
	for page, start := range m.pages {
		for i := 0; start != 0 && i < pageBlocks; i++ {
			if mask := m.blocks[int(start)+i]; mask != 0 {
				s = append(s, uint64(page*pageBlocks+i)<<blockBits|uint64(mask))
			}
		}
	}
	return s
}

// Index gives some fluents places from zero, in order of ID, so that what is
// kept for each takes no room for the rest of the table.
type Index struct {
	pages
	blocks []indexBlock
}

type indexBlock struct {
	mask   uint32
	before int32
}

// NewIndex returns the index of the fluents of a mask, which must not change afterwards.
func NewIndex(m Mask) Index {
	blocks, n := make([]indexBlock, max(1, len(m.blocks))), 0
	for _, start := range m.pages {
		for at := start; start != 0 && at < start+pageBlocks; at++ {
			blocks[at] = indexBlock{m.blocks[at], int32(n)}
			n += bits.OnesCount32(m.blocks[at])
		}
	}
	return Index{m.pages, blocks}
}

func (b indexBlock) place(bit uint32) int32 {
	return b.before + int32(bits.OnesCount32(b.mask&(bit-1)))
}

// Place returns the place of a fluent, if it has one.
func (x *Index) Place(f ID) (place int32, found bool) {
	b, bit := x.blocks[x.locate(word(f))], uint32(word(f))
	return b.place(bit), b.mask&bit != 0
}

// AppendPlaces appends to dst the places of a set's fluents, all of which must have one.
func (x *Index) AppendPlaces(dst []int32, s Set) []int32 {
	for _, w := range s {
		b := x.blocks[x.locate(w)]
		for rest := uint32(w); rest != 0; rest &= rest - 1 {
			dst = append(dst, b.place(rest&-rest))
		}
	}
	return dst
}
