// Package boltstore is the embedded [persist.Store]: one bbolt file, with a base that holds
// everything as of some revision, and a log of the batches since. docs/store-format.md has the layout.
//
// A file has one writer or any number of readers, from [Open] until [Store.Close].
package boltstore

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// DefaultWait is how long [Open] waits for a file that is in use, unless [Options] says otherwise.
const DefaultWait = time.Second

// Options say how to open a store. The zero value opens it for writing, and creates it if the file is absent or empty.
type Options struct {
	// ReadOnly shares the file with other readers, and never creates or changes it.
	ReadOnly bool
	// CreateOnWrite leaves an absent or empty file so until the first write.
	CreateOnWrite bool
	Wait          time.Duration
}

// Store is an open file. Its errors are [*persist.Error].
type Store struct {
	path, absolute string
	options        Options

	mutex sync.Mutex
	// db is nil while the file awaits its first write, and after Close.
	db   *bbolt.DB
	file *os.File
	// broken is why the store can no longer be used.
	broken error
	// foldsAt is the size that the log must reach before a fold that failed is tried again.
	foldsAt uint64
	// distrustsIndex says that a block of the index was found damaged.
	distrustsIndex bool
}

// Open opens the store in a file. It never changes one that is not a sound store of this format.
func Open(path string, options Options) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, &persist.Error{Store: path, Err: err}
	}
	s := &Store{path: path, absolute: absolute, options: options}
	if err := s.do(func() error { return s.attach(!options.CreateOnWrite) }); err != nil {
		return nil, err
	}
	return s, nil
}

// Read implements [persist.Store].
func (s *Store) Read(ctx context.Context, since persist.Revision, terms *persist.Terms) (batches []*persist.Batch, latest persist.Revision, err error) {
	err = s.view(func(tx *bbolt.Tx, h head) (err error) {
		latest = h.Revision
		batches, err = readBatches(ctx, tx, h, since, terms)
		return err
	})
	return batches, latest, err
}

// view does nothing while the file awaits its first write.
func (s *Store) view(read func(*bbolt.Tx, head) error) error {
	return s.do(func() error {
		if err := s.attach(false); err != nil || s.db == nil {
			return err
		}
		return s.db.View(func(tx *bbolt.Tx) error {
			h, err := readHead(tx)
			if err != nil {
				return err
			}
			return read(tx, h)
		})
	})
}

// Write implements [persist.Store].
func (s *Store) Write(ctx context.Context, at persist.Revision, b *persist.Batch, terms *persist.Terms) error {
	return s.do(func() error {
		if s.options.ReadOnly {
			return persist.ErrReadOnly
		}
		data := persist.Encode(b, terms)
		if err := s.attach(true); err != nil {
			return err
		}
		var h head
		err := s.db.Update(func(tx *bbolt.Tx) (err error) {
			if h, err = readHead(tx); err != nil {
				return err
			}
			if h.Revision != at {
				return persist.ErrConflict
			}
			if err := appendBatch(tx, &h, data); err != nil {
				return err
			}
			return cmp.Or(s.checkInPlace(), ctx.Err())
		})
		// The batch is safe by now, so a fold that fails, as on a full disk, only has to wait.
		if err == nil && h.needsFold() && h.LogBytes >= s.foldsAt {
			if s.foldsAt = 0; s.guard(func() error { return s.fold(ctx) }) != nil {
				s.foldsAt = 2 * h.LogBytes
			}
		}
		return err
	})
}

// fold makes one base of the base and the log.
func (s *Store) fold(ctx context.Context) error {
	return s.db.Update(func(tx *bbolt.Tx) error {
		h, err := readHead(tx)
		if err != nil {
			return err
		}
		terms := persist.NewTerms(rdf.NewDict())
		batches, err := readBatches(ctx, tx, h, 0, terms)
		if err != nil {
			return err
		}
		return replaceBase(tx, h.Revision, persist.Encode(persist.Fold(batches), terms))
	})
}

// WriteTo writes a copy of the file as of its latest revision. Other calls wait until it is done.
func (s *Store) WriteTo(w io.Writer) (n int64, err error) {
	err = s.do(func() error {
		if err := s.attach(true); err != nil {
			return err
		}
		return s.db.View(func(tx *bbolt.Tx) (err error) {
			n, err = tx.WriteTo(w)
			return err
		})
	})
	return n, err
}

// Close lets others use the file. Every write is durable without it.
func (s *Store) Close() error {
	return s.do(func() error {
		db, wasBroken := s.db, s.broken != nil
		switch s.db, s.broken = nil, fs.ErrClosed; {
		case db == nil:
			return nil
		case wasBroken:
			return s.file.Close()
		}
		return db.Close()
	})
}

func (s *Store) do(work func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	err := s.guard(work)
	if failure, ok := err.(*fs.PathError); ok { //nolint:errorlint // Only a bare one just repeats the path.
		err = failure.Err
	}
	if err != nil {
		return &persist.Error{Store: s.path, Err: err}
	}
	return nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s); restore it from a backup, or load its files into a new store", persist.ErrDamaged, fmt.Sprintf(format, args...))
}
