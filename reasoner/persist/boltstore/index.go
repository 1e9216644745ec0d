package boltstore

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// The index is an outline and the bins of all quads, as of some revision. It says nothing that the
// batches do not, so writes leave it behind, and one that is damaged or older than the base is made again.
const (
	outlineBucket, binsBucket = "outline", "bins"
	indexKey                  = "index"

	// The outline is kept as two batches, under these numbers in place of revisions.
	schemaPart, samplesPart = 1, 2
	// mostLag is how many bytes of batches the index may be behind, and still be used.
	mostLag = 32 << 10
)

var _ persist.Indexed = (*Store)(nil)

// indexHead describes the index. The zero one is that of an empty store.
type indexHead struct {
	// Of is the store's head when the index caught up.
	Of head
	// Quads is no less than the number in the bins. Without Bins, the store had no outline, and nothing is kept.
	Quads uint64
	Bins  uint32
}

// index is the index within one transaction.
type index struct {
	indexHead
	tx    *bbolt.Tx
	now   head
	terms *persist.Terms
}

func (s *Store) indexIn(tx *bbolt.Tx, h head, terms *persist.Terms) *index {
	x := &index{tx: tx, now: h, terms: terms}
	if s.distrustsIndex || !getRecord(tx.Bucket([]byte(headBucket)), indexKey, &x.indexHead) || x.Of.Base != h.Base ||
		tx.Bucket([]byte(outlineBucket)) == nil || tx.Bucket([]byte(binsBucket)) == nil {
		x.indexHead = indexHead{}
	}
	return x
}

func (x *index) lag() uint64 {
	return x.now.BaseBytes + x.now.LogBytes - x.Of.BaseBytes - x.Of.LogBytes
}

// lacksOutline reports whether the store had none when it was indexed.
func (x *index) lacksOutline() bool { return x.Of.Revision > 0 && x.Bins == 0 }

func (x *index) later(ctx context.Context) ([]*persist.Batch, error) {
	return readBatches(ctx, x.tx, x.now, x.Of.Revision, x.terms)
}

func (x *index) bins() *bins {
	return &bins{bucket: x.tx.Bucket([]byte(binsBucket)), count: x.Bins, terms: x.terms}
}

// follow returns the outline as it was kept, and the batches since. It returns
// no outline if one of those replaces a document, whose quads others may have too.
func (x *index) follow(ctx context.Context) (kept *persist.Outline, later []*persist.Batch, err error) {
	kept = &persist.Outline{}
	if x.Bins > 0 {
		cursor := x.tx.Bucket([]byte(outlineBucket)).Cursor()
		if kept.Schema, err = readBatch(cursor, schemaPart, x.terms); err != nil {
			return nil, nil, err
		}
		samples, err := readBatch(cursor, samplesPart, x.terms)
		if err != nil {
			return nil, nil, err
		}
		kept.Samples = samples.Add
	}
	if later, err = x.later(ctx); err != nil || x.Bins == 0 {
		return kept, later, err
	}
	numbers := map[int]bool{}
	for _, b := range append([]*persist.Batch{kept.Schema}, later...) {
		for _, d := range b.Documents {
			if numbers[d.Number] {
				return nil, nil, nil
			}
			numbers[d.Number] = true
		}
	}
	return kept, later, nil
}

// changesIn tells for each quad that some batches decide whether it is there after them.
func changesIn(batches []*persist.Batch) map[persist.Quad]bool {
	isHeld := map[persist.Quad]bool{}
	for _, b := range batches {
		for _, q := range b.Delete {
			isHeld[q] = false
		}
	}
	for q := range persist.Fold(batches).Quads() {
		isHeld[q] = true
	}
	return isHeld
}

// consult reads the index, if it is recent enough.
func (s *Store) consult(terms *persist.Terms, read func(*index) error) error {
	return s.view(func(tx *bbolt.Tx, h head) (err error) {
		if x := s.indexIn(tx, h, terms); x.lag() <= mostLag && !x.lacksOutline() {
			err = read(x)
		}
		s.distrustsIndex = s.distrustsIndex || errors.Is(err, persist.ErrDamaged)
		return err
	})
}

// Outline implements [persist.Indexed].
func (s *Store) Outline(ctx context.Context, sieve persist.Sieve, terms *persist.Terms) (outline *persist.Outline, err error) {
	err = s.consult(terms, func(x *index) error {
		kept, later, err := x.follow(ctx)
		if err != nil || kept == nil {
			return err
		}
		if outline = kept.Then(later, sieve, terms.Dict); outline != nil {
			outline.Revision = x.now.Revision
		}
		return nil
	})
	return outline, err
}

// Holding implements [persist.Indexed].
func (s *Store) Holding(ctx context.Context, at persist.Revision, quads []persist.Quad, terms *persist.Terms) ([]persist.Quad, error) {
	var isHeld map[persist.Quad]bool
	err := s.consult(terms, func(x *index) error {
		later, err := x.later(ctx)
		if err != nil || x.now.Revision != at {
			return err
		}
		if isHeld = changesIn(later); x.Bins == 0 {
			return nil
		}
		isDecided := func(q persist.Quad) bool { _, found := isHeld[q]; return found }
		return x.bins().find(slices.DeleteFunc(slices.Clone(quads), isDecided), isHeld)
	})
	if err != nil || isHeld == nil {
		return nil, cmp.Or[error](err, &persist.Error{Store: s.path, Err: persist.ErrConflict})
	}
	return slices.DeleteFunc(slices.Clone(quads), func(q persist.Quad) bool { return !isHeld[q] }), nil
}

// errCurrent rolls back a transaction that has nothing to write.
var errCurrent = errors.New("the index is recent enough")

// Index implements [persist.Indexed].
func (s *Store) Index(ctx context.Context, sieve persist.Sieve) error {
	return s.do(func() error {
		if err := s.attach(false); err != nil || s.db == nil || s.options.ReadOnly {
			return err
		}
		err := s.db.Update(func(tx *bbolt.Tx) error {
			h, err := readHead(tx)
			if err != nil {
				return err
			}
			return s.indexIn(tx, h, persist.NewTerms(rdf.NewDict())).catchUp(ctx, sieve)
		})
		if err != nil && !errors.Is(err, errCurrent) {
			return err
		}
		s.distrustsIndex = s.distrustsIndex && err != nil
		return nil
	})
}

func (x *index) catchUp(ctx context.Context, sieve persist.Sieve) error {
	// To change the index for a quad costs several times what it does to index one afresh.
	const share = 8
	if x.Bins == 0 || x.lag() > mostLag+x.Of.BaseBytes/share {
		if x.lag() <= mostLag {
			return errCurrent
		}
		return x.rebuild(ctx, sieve)
	}
	kept, later, err := x.follow(ctx)
	switch {
	case err != nil || kept == nil:
		return x.rebuild(ctx, sieve)
	case x.lag() <= mostLag:
		return errCurrent
	}
	changes, outline := changesIn(later), kept.Then(later, sieve, x.terms.Dict)
	if x.Quads += uint64(len(changes)); outline == nil || x.Quads > 2*binSize*uint64(x.Bins) || x.bins().change(changes) != nil {
		return x.rebuild(ctx, sieve)
	}
	return x.keep(outline)
}

func (x *index) rebuild(ctx context.Context, sieve persist.Sieve) error {
	x.indexHead = indexHead{}
	batches, err := x.later(ctx)
	if err != nil {
		return err
	}
	if _, err := renew(x.tx, binsBucket); err != nil {
		return err
	}
	outline := new(persist.Outline).Then(batches, sieve, x.terms.Dict)
	if outline != nil {
		quads := persist.Fold(batches).Quads()
		for range quads {
			x.Quads++
		}
		x.Bins = uint32(x.Quads/binSize) + 1
		if err := cmp.Or(x.bins().fill(quads), ctx.Err()); err != nil {
			return err
		}
	}
	return x.keep(outline)
}

// keep completes the index with its outline, if there is one.
func (x *index) keep(outline *persist.Outline) error {
	bucket, err := renew(x.tx, outlineBucket)
	if err == nil && outline != nil {
		err = cmp.Or(
			putBlocks(bucket, schemaPart, persist.Encode(outline.Schema, x.terms)),
			putBlocks(bucket, samplesPart, persist.Encode(&persist.Batch{Add: outline.Samples}, x.terms)))
	}
	x.Of = x.now
	return cmp.Or(err, putRecord(x.tx.Bucket([]byte(headBucket)), indexKey, x.indexHead))
}
