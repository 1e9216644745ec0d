package boltstore

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// binSize is how many quads a new bin has on average. A bin is read and written whole.
const binSize = 2000

// bins are the quads of a store once more, shared out by subject. A hash only chooses the bin, which has the quads themselves.
type bins struct {
	bucket *bbolt.Bucket
	count  uint32
	terms  *persist.Terms
}

// shareOut returns some quads by their bins.
func (b *bins) shareOut(quads iter.Seq[persist.Quad]) map[uint32][]persist.Quad {
	shares := map[uint32][]persist.Quad{}
	var subject rdf.ID
	var bin uint32
	var spelling []byte
	for q := range quads {
		if q.S != subject {
			spelling = append(spelling[:0], b.terms.Term(q.S).Value...)
			subject, bin = q.S, crc32.ChecksumIEEE(spelling)%b.count
		}
		shares[bin] = append(shares[bin], q)
	}
	return shares
}

func binKey(bin uint32) []byte { return binary.BigEndian.AppendUint32(nil, bin) }

func (b *bins) read(bin uint32, terms *persist.Terms) ([]persist.Quad, error) {
	data, ok := checked(binKey(bin), b.bucket.Get(binKey(bin)))
	if !ok {
		return nil, damaged("bin %d of its index is missing, or fails its checksum", bin)
	}
	batch, err := persist.Decode(data, terms)
	if err != nil {
		return nil, err
	}
	return batch.Add, nil
}

func (b *bins) write(bin uint32, quads []persist.Quad) error {
	return put(b.bucket, binKey(bin), persist.Encode(&persist.Batch{Add: quads}, b.terms))
}

// fill writes every bin.
func (b *bins) fill(quads iter.Seq[persist.Quad]) error {
	shares := b.shareOut(quads)
	for bin := range b.count {
		if err := b.write(bin, shares[bin]); err != nil {
			return err
		}
		delete(shares, bin)
	}
	return nil
}

// find marks those of some quads that are there. It leaves the terms of all others out of the dictionary.
func (b *bins) find(quads []persist.Quad, isHeld map[persist.Quad]bool) error {
	for bin, share := range b.shareOut(slices.Values(quads)) {
		sought, own := map[[4]rdf.Term]persist.Quad{}, persist.NewTerms(rdf.NewDict())
		for _, q := range share {
			sought[spell(q, b.terms)] = q
		}
		held, err := b.read(bin, own)
		if err != nil {
			return err
		}
		for _, q := range held {
			if match, found := sought[spell(q, own)]; found {
				isHeld[match] = true
			}
		}
	}
	return nil
}

// spell returns what is the same of a quad in every dictionary.
func spell(q persist.Quad, terms *persist.Terms) (spelled [4]rdf.Term) {
	for i, id := range [...]rdf.ID{q.S, q.P, q.O, q.Graph} {
		if id != 0 {
			spelled[i] = terms.Term(id)
		}
	}
	return spelled
}

// change puts some quads in, and takes others out.
func (b *bins) change(isHeld map[persist.Quad]bool) error {
	shares := b.shareOut(slices.Values(slices.SortedFunc(maps.Keys(isHeld), compareQuads)))
	for _, bin := range slices.Sorted(maps.Keys(shares)) {
		held, err := b.read(bin, b.terms)
		if err != nil {
			return err
		}
		held = slices.DeleteFunc(held, func(q persist.Quad) bool { _, isChanged := isHeld[q]; return isChanged })
		added := slices.DeleteFunc(shares[bin], func(q persist.Quad) bool { return !isHeld[q] })
		if err := b.write(bin, append(held, added...)); err != nil {
			return err
		}
	}
	return nil
}

func compareQuads(a, b persist.Quad) int {
	return slices.Compare([]rdf.ID{a.S, a.P, a.O, a.Graph}, []rdf.ID{b.S, b.P, b.O, b.Graph})
}
