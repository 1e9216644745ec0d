// Package persist is what lasting stores have in common. A store holds what was asserted,
// and never what follows from it, as a succession of revisions: each [Batch] makes the next.
//
// Give a [Store] to the reasoner in its options. Package boltstore has the embedded one,
// and package persisttest the contract that any must meet.
package persist

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Revision counts the batches that have been written to a store.
type Revision uint64

// Store keeps batches. Any number of goroutines may use it.
type Store interface {
	// Read returns the latest revision, and in order the batches that lead to it from an earlier
	// one, numbered in terms. From revision zero, that is everything. A store may merge batches,
	// and one that no longer knows the way starts from nothing, with a batch that is Whole.
	Read(ctx context.Context, since Revision, terms *Terms) ([]*Batch, Revision, error)
	// Write makes revision at+1, wholly or not at all, and durably before it returns.
	// It fails with [ErrConflict] unless at is the latest revision.
	Write(ctx context.Context, at Revision, b *Batch, terms *Terms) error
	Close() error
}

// Shared is a store that several processes may write to at once.
type Shared interface {
	Store
	// Mark returns a number that changes with each write. It is far cheaper than a read.
	Mark(ctx context.Context) (int64, error)
	// Reserve keeps other processes from writing until release is called. A writer that has met
	// [ErrConflict] does so before it reads again, or a slow one might never get in among quick ones.
	Reserve(ctx context.Context) (release func(), err error)
}

// The errors of a store, for [errors.Is].
var (
	ErrConflict = errors.New("the store has changed since it was read")
	ErrBusy     = errors.New("the store is in use")
	ErrReadOnly = errors.New("the store was opened only to be read")
	ErrNoStore  = errors.New("there is no such store")
	ErrNotStore = errors.New("this is not a Parley store")
	ErrNewer    = errors.New("the store was written by a newer Parley")
	ErrDamaged  = errors.New("the store is damaged")
)

// Error is a failure of a store, and not of what was asked of it.
type Error struct {
	// Store names it, without any password.
	Store string
	Err   error
}

func (e *Error) Error() string { return e.Store + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Quad is a triple in a graph, which is zero for the default one.
type Quad struct {
	rdf.Triple
	Graph rdf.ID
}

// Batch is one change to a store. Its parts take effect in the order of its fields.
type Batch struct {
	// Whole says that the batch holds all that the store does. Only [Store.Read] gives such a batch.
	Whole bool
	// Documents each take the place of any with the same number.
	Documents []Document
	// Delete takes quads out of every document, and out of those added. Add puts in quads of no
	// document. No quad is in both. It is no error to delete what is absent, or to add what is there.
	Delete, Add []Quad
	// Create names graphs that exist even while they have no quad, until Drop names them.
	// The quads of a dropped graph are in Delete.
	Drop, Create []rdf.ID
	// Prefixes join those of the store. The first meaning of a name is the one kept.
	Prefixes []rdf.Prefix
	// Rules, if SetsRules, take the place of all that the store has.
	SetsRules bool
	Rules     []RuleText
	// CommOnt joins the namespaces that the store's data is read with as CommOnt.
	CommOnt []string
	// Checked says that the store, as this batch leaves it, is known to be consistent and to make no two terms equal.
	Checked bool
}

// IsEmpty reports whether writing a batch would change nothing but the revision.
func (b *Batch) IsEmpty() bool {
	return !b.Whole && !b.SetsRules && len(b.Documents)+len(b.Delete)+len(b.Add)+len(b.Drop)+len(b.Create)+len(b.Prefixes)+len(b.CommOnt) == 0
}

// Quads yields those that a batch puts in, with repeats: of its documents, and then of Add.
func (b *Batch) Quads() iter.Seq[Quad] {
	return func(yield func(Quad) bool) {
		for _, d := range b.Documents {
			for i := range d.Triples {
				if !yield(d.Quad(i)) {
					return
				}
			}
		}
		slices.Values(b.Add)(yield)
	}
}

// Document is a source: a file or an import, with its triples in the order written and their lines.
type Document struct {
	// Number is its place among the documents of the store.
	Number int
	load.Saved
}

// Quad returns the i'th triple of a document, with its graph.
func (d *Document) Quad(i int) Quad {
	if i < len(d.Names) {
		return Quad{d.Triples[i], d.Names[i]}
	}
	return Quad{Triple: d.Triples[i]}
}

// RuleText is SWRL that was given as text.
type RuleText struct {
	// File is for messages. Path is as in [load.Document].
	File, Path, Text string
	// Meanings has the IRI that each name stood for when the text was added, or "" if it was new.
	// New names go in Namespace. The rules thus mean the same, however the data changes.
	Meanings  map[string]string
	Namespace string
	// Removed names those of its rules that no longer count.
	Removed []string
}
