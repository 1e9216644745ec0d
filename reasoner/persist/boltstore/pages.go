package boltstore

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"io"
	"os"

	"github.com/parley-reasoner/parley/reasoner/persist"
)

// bbolt has checksums for its two meta pages alone, and follows all else without looking. On a damaged
// file it may fault, recurse for ever, hand out a live page as free, or quietly go back one
// transaction; its own Tx.Check trusts the pages too. So they are checked here first, by plain reads.
//
// The layout is that of go.etcd.io/bbolt/internal/common, version 2.
const (
	boltMagic = 0xED0CDAED

	pageHeaderSize   = 16 // id, flags, count, overflow
	elementSize      = 16
	bucketHeaderSize = 16 // root page, sequence

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10
	bucketElement                      = 0x01

	// Offsets in a meta page, after its header.
	metaRoot, metaFreelist, metaPages, metaTransaction, metaChecksum = 16, 32, 40, 48, 56

	noFreelist   = 1<<64 - 1
	longFreelist = 0xFFFF
	deepestTree  = 64
	// firstRead takes in the header, the elements and the first key of a leaf of large values.
	firstRead = 128
)

var native = binary.NativeEndian

// diagnose says why bbolt could not open a file, or returns nil if the fault is not in it.
func diagnose(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return nil // The caller has a better error.
	}
	defer file.Close()
	start := make([]byte, pageHeaderSize+4)
	if _, err := io.ReadFull(file, start); err != nil || native.Uint32(start[pageHeaderSize:]) != boltMagic {
		return persist.ErrNotStore
	}
	return checkPages(file, os.Getpagesize())
}

// pageChecker visits each page of the latest transaction once.
type pageChecker struct {
	file     *os.File
	pageSize uint64
	seen     []bool
}

func checkPages(file *os.File, pageSize int) error {
	c := pageChecker{file: file, pageSize: uint64(pageSize)}
	meta, err := c.latestMeta()
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	pages := native.Uint64(meta[metaPages:])
	if has := uint64(info.Size()) / c.pageSize; has < pages {
		return damaged("it is cut short, to %d of %d pages", has, pages)
	}
	c.seen = make([]bool, pages)
	if !c.claim(0, 2) || !c.tree(native.Uint64(meta[metaRoot:]), new(keyOrder), 0) || !c.freelist(native.Uint64(meta[metaFreelist:])) {
		return damaged("its pages do not fit together")
	}
	return nil
}

// latestMeta wants both pages sound: a spoiled one may have been the later.
func (c *pageChecker) latestMeta() (latest []byte, err error) {
	for page := range uint64(2) {
		meta, sum := make([]byte, metaChecksum+8), fnv.New64a()
		if !c.read(meta, page*c.pageSize+pageHeaderSize) {
			return nil, damaged("it is cut short")
		}
		if sum.Write(meta[:metaChecksum]); sum.Sum64() != native.Uint64(meta[metaChecksum:]) {
			return nil, damaged("page %d fails its checksum", page)
		}
		if latest == nil || native.Uint64(meta[metaTransaction:]) > native.Uint64(latest[metaTransaction:]) {
			latest = meta
		}
	}
	return latest, nil
}

func (c *pageChecker) read(into []byte, offset uint64) bool {
	_, err := c.file.ReadAt(into, int64(offset))
	return err == nil
}

// claim reports whether a run of pages is in the file, and has no other use.
func (c *pageChecker) claim(first, count uint64) bool {
	if size := uint64(len(c.seen)); first >= size || count > size-first {
		return false
	}
	for page := first; page < first+count; page++ {
		if c.seen[page] {
			return false
		}
		c.seen[page] = true
	}
	return true
}

// span is a page with its overflow, or the value that holds a small bucket. It is read only where it is looked at.
type span struct {
	start, size uint64
	// first is its beginning, if that has been read.
	first []byte
}

func (s span) part(offset, size uint64) (part span, ok bool) {
	return span{start: s.start + offset, size: size}, offset <= s.size && size <= s.size-offset
}

// bytes returns nil unless a span has that part.
func (c *pageChecker) bytes(s span, offset, size uint64) []byte {
	part, ok := s.part(offset, size)
	if !ok {
		return nil
	}
	if offset+size <= uint64(len(s.first)) && s.first != nil {
		return s.first[offset : offset+size]
	}
	if data := make([]byte, size); c.read(data, part.start) {
		return data
	}
	return nil
}

func (c *pageChecker) page(id uint64) (s span, ok bool) {
	first := make([]byte, firstRead)
	if id >= uint64(len(c.seen)) || !c.read(first, id*c.pageSize) || native.Uint64(first) != id {
		return span{}, false
	}
	count := 1 + uint64(native.Uint32(first[12:]))
	if count == 1 { // It may have many keys.
		first = c.bytes(span{start: id * c.pageSize, size: c.pageSize}, 0, c.pageSize)
	}
	return span{id * c.pageSize, count * c.pageSize, first}, c.claim(id, count)
}

func (c *pageChecker) header(s span) (flags uint16, count uint64) {
	header := c.bytes(s, 0, pageHeaderSize)
	if header == nil {
		return 0, 0
	}
	return native.Uint16(header[8:]), uint64(native.Uint16(header[10:]))
}

// keyOrder checks that the keys of a bucket ascend. A branch's key is the first of its child.
type keyOrder struct {
	last     []byte
	isBranch bool
}

func (k *keyOrder) next(key []byte, isBranch bool) bool {
	order := bytes.Compare(key, k.last)
	ok := len(key) > 0 && (order > 0 && !k.isBranch || order == 0 && k.isBranch)
	k.last, k.isBranch = key, isBranch
	return ok
}

func (c *pageChecker) tree(id uint64, keys *keyOrder, depth int) bool {
	s, ok := c.page(id)
	return ok && c.node(s, keys, depth)
}

func (c *pageChecker) node(s span, keys *keyOrder, depth int) bool {
	flags, count := c.header(s)
	elements := c.bytes(s, pageHeaderSize, count*elementSize)
	if elements == nil || depth > deepestTree || flags != leafPage && (flags != branchPage || count == 0) {
		return false
	}
	for i := range count {
		at, element := pageHeaderSize+i*elementSize, elements[i*elementSize:]
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		var ok bool
		if flags == branchPage {
			ok = keys.next(c.bytes(s, at+field(0), field(1)), true) && c.tree(native.Uint64(element[8:]), keys, depth+1)
		} else if value, fits := s.part(at+field(1)+field(2), field(3)); fits {
			ok = keys.next(c.bytes(s, at+field(1), field(2)), false) && (field(0) == 0 || field(0) == bucketElement && c.bucket(value, depth+1))
		}
		if !ok {
			return false
		}
	}
	return true
}

func (c *pageChecker) bucket(value span, depth int) bool {
	header := c.bytes(value, 0, bucketHeaderSize)
	if header == nil {
		return false
	}
	if root := native.Uint64(header); root != 0 {
		return c.tree(root, new(keyOrder), depth)
	}
	inline, _ := value.part(bucketHeaderSize, value.size-bucketHeaderSize)
	return c.node(inline, new(keyOrder), depth)
}

func (c *pageChecker) freelist(id uint64) bool {
	if id == noFreelist {
		return true
	}
	s, ok := c.page(id)
	flags, count := c.header(s)
	if !ok || flags != freelistPage {
		return false
	}
	first := uint64(pageHeaderSize)
	if count == longFreelist {
		first, count = first+8, native.Uint64(append(c.bytes(s, first, 8), make([]byte, 8)...))
	}
	free := c.bytes(s, first, 8*min(count, s.size))
	for at := 0; at < len(free) && ok; at += 8 {
		ok = c.claim(native.Uint64(free[at:]), 1)
	}
	return ok && free != nil
}
