package boltstore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/parley-reasoner/parley/reasoner/persist"
)

// Format is the version of the layout that this package writes. It reads that one and all before.
const Format = 1

const (
	headBucket   = "parley"
	formatKey    = "format"
	headKey      = "head"
	blocksBucket = "blocks"

	// blockSize leaves room for bbolt's headers, so that a leaf of two blocks fills its pages.
	blockSize = 64<<10 - 64
	keySize   = 8 + 4 + 4
	// entryCost is what a batch takes besides its bytes.
	entryCost = keySize + crc32.Size + 16
	// leastFold is the size of log that is not worth folding, however small the base.
	leastFold = 64 << 10
)

// head says what the blocks must be.
type head struct {
	// Base is the revision that the first batch leads to from nothing. Each after it, up to Revision, has a batch.
	Base, Revision      persist.Revision
	BaseBytes, LogBytes uint64
}

// needsFold lets the log grow with the base, so that folding adds a constant to the cost of each byte written.
func (h head) needsFold() bool { return h.LogBytes > leastFold+h.BaseBytes/2 }

func initialize(tx *bbolt.Tx) error {
	bucket, err := tx.CreateBucket([]byte(headBucket))
	if err != nil {
		return err
	}
	_, err = tx.CreateBucket([]byte(blocksBucket))
	return cmp.Or(err, put(bucket, []byte(formatKey), binary.BigEndian.AppendUint32(nil, Format)), writeHead(tx, head{}))
}

func readHead(tx *bbolt.Tx) (h head, err error) {
	bucket := tx.Bucket([]byte(headBucket))
	if bucket == nil && tx.Bucket([]byte(blocksBucket)) == nil {
		return h, fmt.Errorf("%w, but another program's bbolt database", persist.ErrNotStore)
	} else if bucket == nil {
		return h, damaged("its head is missing")
	}
	version, ok := checked([]byte(formatKey), bucket.Get([]byte(formatKey)))
	if !ok || len(version) != 4 {
		return h, damaged("its format version is unreadable")
	}
	if format := binary.BigEndian.Uint32(version); format > Format {
		return h, fmt.Errorf("%w, in format %d, and this one reads up to format %d; upgrade Parley", persist.ErrNewer, format, Format)
	}
	if !getRecord(bucket, headKey, &h) || tx.Bucket([]byte(blocksBucket)) == nil {
		return h, damaged("its head is unreadable")
	}
	return h, nil
}

func writeHead(tx *bbolt.Tx, h head) error {
	return putRecord(tx.Bucket([]byte(headBucket)), headKey, h)
}

// getRecord reports whether it could fill a struct of numbers.
func getRecord(bucket *bbolt.Bucket, key string, record any) bool {
	data, _ := checked([]byte(key), bucket.Get([]byte(key)))
	_, err := binary.Decode(data, binary.BigEndian, record)
	return err == nil
}

func putRecord(bucket *bbolt.Bucket, key string, record any) error {
	data, err := binary.Append(nil, binary.BigEndian, record)
	if err != nil {
		return err
	}
	return put(bucket, []byte(key), data)
}

// appendBatch adds the next revision. The first is the base.
func appendBatch(tx *bbolt.Tx, h *head, data []byte) error {
	if h.Revision++; h.Base == 0 {
		h.Base, h.BaseBytes = h.Revision, uint64(len(data))
	} else {
		h.LogBytes += uint64(len(data) + entryCost)
	}
	return cmp.Or(putBlocks(tx.Bucket([]byte(blocksBucket)), h.Revision, data), writeHead(tx, *h))
}

func replaceBase(tx *bbolt.Tx, at persist.Revision, data []byte) error {
	blocks, err := renew(tx, blocksBucket)
	if err != nil {
		return err
	}
	return cmp.Or(putBlocks(blocks, at, data), writeHead(tx, head{Base: at, Revision: at, BaseBytes: uint64(len(data))}))
}

// renew puts an empty bucket in the place of any with its name.
func renew(tx *bbolt.Tx, name string) (*bbolt.Bucket, error) {
	if err := tx.DeleteBucket([]byte(name)); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return nil, err
	}
	return tx.CreateBucket([]byte(name))
}

func blockKey(at persist.Revision, part, parts uint32) []byte {
	key := binary.BigEndian.AppendUint64(make([]byte, 0, keySize), uint64(at))
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(key, part), parts)
}

func putBlocks(bucket *bbolt.Bucket, at persist.Revision, data []byte) error {
	blocks := slices.Collect(slices.Chunk(data, blockSize))
	bucket.FillPercent = 1 // Keys only ever come last.
	for part, block := range blocks {
		if err := put(bucket, blockKey(at, uint32(part), uint32(len(blocks))), block); err != nil {
			return err
		}
	}
	return nil
}

func readBatches(ctx context.Context, tx *bbolt.Tx, h head, since persist.Revision, terms *persist.Terms) (batches []*persist.Batch, err error) {
	if since > h.Revision {
		return nil, fmt.Errorf("%w: it is at revision %d, and was at %d", persist.ErrConflict, h.Revision, since)
	}
	cursor := tx.Bucket([]byte(blocksBucket)).Cursor()
	for at := max(since+1, h.Base); at <= h.Revision; at++ {
		b, err := readBatch(cursor, at, terms)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		b.Whole, batches = at == h.Base, append(batches, b)
	}
	return batches, nil
}

func readBatch(cursor *bbolt.Cursor, at persist.Revision, terms *persist.Terms) (*persist.Batch, error) {
	var blocks [][]byte
	key, value := cursor.Seek(blockKey(at, 0, 0))
	for parts := uint32(1); uint32(len(blocks)) < parts; key, value = cursor.Next() {
		block, ok := checked(key, value)
		if ok = ok && len(key) == keySize; ok {
			parts = binary.BigEndian.Uint32(key[keySize-4:])
		}
		if !ok || !bytes.Equal(key, blockKey(at, uint32(len(blocks)), parts)) {
			return nil, damaged("block %d of revision %d is missing, or fails its checksum", len(blocks), at)
		}
		blocks = append(blocks, block)
	}
	return persist.Decode(bytes.Join(blocks, nil), terms)
}

// checksum covers the key too, so that a value cannot pass for another.
func checksum(key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, data)
}

func put(bucket *bbolt.Bucket, key, data []byte) error {
	value := binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(data)), checksum(key, data))
	return bucket.Put(key, append(value, data...))
}

func checked(key, value []byte) (data []byte, ok bool) {
	if len(value) < crc32.Size || binary.BigEndian.Uint32(value) != checksum(key, value[crc32.Size:]) {
		return nil, false
	}
	return value[crc32.Size:], true
}
