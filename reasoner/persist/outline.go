package persist

import (
	"context"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Indexed is a store that can be changed without being read whole.
type Indexed interface {
	Store
	// Outline returns that of the latest revision, or nil if it has none or would have to read much for it.
	Outline(ctx context.Context, sieve Sieve, terms *Terms) (*Outline, error)
	// Holding returns those of some quads that the store has. It fails with [ErrConflict] unless at
	// is the revision of the latest outline.
	Holding(ctx context.Context, at Revision, quads []Quad, terms *Terms) ([]Quad, error)
	// Index catches up with what has been written, if that is enough to slow those two down.
	Index(ctx context.Context, sieve Sieve) error
}

// Outline is a store without its plain facts.
type Outline struct {
	// Schema has all else that the store holds.
	Schema   *Batch
	Revision Revision
	// Samples have a plain fact of each class, property and language tag. The store may no longer hold them.
	Samples []Quad
}

// Role is what a triple is to an outline.
type Role uint8

// The roles.
const (
	PlainFact Role = iota
	InSchema
	// NeedsAll is a triple that makes an outline useless.
	NeedsAll
)

// Sieve returns the function that tells the roles of a dictionary's triples. A store must always be given the same.
type Sieve func(*rdf.Dict) func(rdf.Triple) Role

// Then returns the outline after some more batches, or nil if there is none. The zero Outline is that of an empty store.
func (o *Outline) Then(batches []*Batch, sieve Sieve, terms *rdf.Dict) *Outline {
	s := &sifter{terms: terms, roleOf: sieve(terms), sampled: map[sort]bool{}}
	for _, q := range o.Samples {
		s.sample(q)
	}
	var sifted []*Batch
	if o.Schema != nil {
		sifted = append(sifted, o.Schema)
	}
	for _, b := range batches {
		sifted = append(sifted, s.sift(b))
	}
	// An outline that is much of a large store would cost more than it saves.
	const few, share = 10_000, 4
	if s.isUseless || s.kept > few && s.kept > s.seen/share {
		return nil
	}
	return &Outline{Schema: Fold(sifted), Samples: s.samples}
}

type sifter struct {
	terms      *rdf.Dict
	roleOf     func(rdf.Triple) Role
	samples    []Quad
	sampled    map[sort]bool
	seen, kept int
	isUseless  bool
}

// sort is what one sample stands for.
type sort struct {
	property, class rdf.ID
	language        string
}

func (s *sifter) sift(b *Batch) *Batch {
	sifted := *b
	sifted.Documents, sifted.Add = nil, nil
	for _, d := range b.Documents {
		kept := d
		kept.Triples, kept.Lines, kept.Names = nil, nil, nil
		for i := range d.Triples {
			if q := d.Quad(i); s.keeps(q) {
				kept.Append(q, d.Lines[i])
			}
		}
		sifted.Documents = append(sifted.Documents, kept)
	}
	for _, q := range b.Add {
		if s.keeps(q) {
			sifted.Add = append(sifted.Add, q)
		}
	}
	return &sifted
}

func (s *sifter) keeps(q Quad) bool {
	s.seen++
	switch s.roleOf(q.Triple) {
	case InSchema:
		s.kept++
		return true
	case NeedsAll:
		s.isUseless = true
	default:
		s.sample(q)
	}
	return false
}

func (s *sifter) sample(q Quad) {
	key := sort{property: q.P, language: s.terms.Language(q.O)}
	if q.P == rdf.Type {
		key.class = q.O
	}
	if !s.sampled[key] {
		s.sampled[key], s.samples = true, append(s.samples, q)
	}
}
