package boltstore

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// binSize is how many fingerprints a new bin has on average. A bin is read and written whole.
const binSize = 8000

// fingerprints are the quads of a store as a set of hashes. Part of each chooses a bin, which keeps 64 bits of the rest.
type fingerprints struct {
	bucket *bbolt.Bucket
	bins   uint32
	terms  *persist.Terms
	text   []byte // scratch
}

func (f *fingerprints) of(q persist.Quad) (bin uint32, mark uint64) {
	f.text = f.text[:0]
	for _, id := range [...]rdf.ID{q.S, q.P, q.O, q.Graph} {
		if id != 0 {
			f.spell(id)
		}
	}
	sum := sha256.Sum256(f.text)
	return binary.BigEndian.Uint32(sum[:]) % f.bins, binary.BigEndian.Uint64(sum[4:])
}

func (f *fingerprints) spell(id rdf.ID) {
	part := func(kind byte, text string) {
		f.text = append(binary.AppendUvarint(append(f.text, kind), uint64(len(text))), text...)
	}
	switch dict := f.terms.Dict; {
	case dict.IsIRI(id):
		part('I', dict.Value(id))
	case dict.IsBlank(id):
		part('B', f.terms.Term(id).Value)
	case dict.Language(id) != "":
		part('L', dict.Value(id))
		part('@', dict.Language(id))
	default:
		part('L', dict.Value(id))
		part('^', dict.Value(dict.Datatype(id)))
	}
}

func binKey(bin uint32) []byte { return binary.BigEndian.AppendUint32(nil, bin) }

func (f *fingerprints) read(bin uint32) ([]uint64, error) {
	data, ok := checked(binKey(bin), f.bucket.Get(binKey(bin)))
	if !ok {
		return nil, damaged("bin %d of its index is missing, or fails its checksum", bin)
	}
	marks := make([]uint64, len(data)/8)
	_, err := binary.Decode(data, binary.BigEndian, marks)
	return marks, err
}

func (f *fingerprints) write(bin uint32, marks []uint64) error {
	data, err := binary.Append(nil, binary.BigEndian, marks)
	if err != nil {
		return err
	}
	return put(f.bucket, binKey(bin), data)
}

// fill writes every bin.
func (f *fingerprints) fill(quads iter.Seq[persist.Quad]) error {
	bins := make([][]uint64, f.bins)
	for q := range quads {
		bin, mark := f.of(q)
		bins[bin] = append(bins[bin], mark)
	}
	var sorter radix.Sorter
	for bin := range f.bins {
		if err := f.write(bin, sorter.Unique(bins[bin])); err != nil {
			return err
		}
		bins[bin] = nil
	}
	return nil
}

// eachBin calls a function with each bin that some quads belong in, and with those quads by their marks.
func (f *fingerprints) eachBin(quads iter.Seq[persist.Quad], visit func(bin uint32, marks []uint64, sought map[uint64]persist.Quad) error) error {
	byBin := map[uint32]map[uint64]persist.Quad{}
	for q := range quads {
		bin, mark := f.of(q)
		if byBin[bin] == nil {
			byBin[bin] = map[uint64]persist.Quad{}
		}
		byBin[bin][mark] = q
	}
	for _, bin := range slices.Sorted(maps.Keys(byBin)) {
		marks, err := f.read(bin)
		if err == nil {
			err = visit(bin, marks, byBin[bin])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// find notes for each of some quads whether the set has it.
func (f *fingerprints) find(quads []persist.Quad, isHeld map[persist.Quad]bool) error {
	return f.eachBin(slices.Values(quads), func(_ uint32, marks []uint64, sought map[uint64]persist.Quad) error {
		for mark, q := range sought {
			_, isHeld[q] = slices.BinarySearch(marks, mark)
		}
		return nil
	})
}

// change puts some quads in, and takes others out.
func (f *fingerprints) change(isHeld map[persist.Quad]bool) error {
	var sorter radix.Sorter
	return f.eachBin(maps.Keys(isHeld), func(bin uint32, marks []uint64, changed map[uint64]persist.Quad) error {
		marks = slices.DeleteFunc(marks, func(mark uint64) bool { return changed[mark] != persist.Quad{} })
		for mark, q := range changed {
			if isHeld[q] {
				marks = append(marks, mark)
			}
		}
		return f.write(bin, sorter.Unique(marks))
	})
}
