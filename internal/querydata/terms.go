package querydata

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// termOverhead is about what a new term takes besides its text, in bytes.
const termOverhead = 160

// Terms numbers the terms of one run of a query. It gives those of a dictionary, which it
// only reads, the IDs that they have there, and any others the IDs from the dictionary's Len on.
type Terms struct {
	shared *rdf.Dict
	first  rdf.ID
	own    []rdf.Term
	// ids has each own term under its hash, or else the next number that was free.
	ids   map[uint64]rdf.ID
	seed  maphash.Seed
	bytes int64
}

// NewTerms returns an empty layer over a dictionary.
func NewTerms(shared *rdf.Dict) *Terms {
	return &Terms{shared: shared, first: rdf.ID(shared.Len()), ids: map[uint64]rdf.ID{}, seed: maphash.MakeSeed()}
}

// Intern returns the ID of a term, adding it to the layer if it is new.
func (t *Terms) Intern(term rdf.Term) rdf.ID {
	id, free := t.find(term)
	if id != 0 {
		return id
	}
	id = t.first + rdf.ID(len(t.own))
	term.Value = strings.Clone(term.Value)
	if len(t.own) == cap(t.own) {
		t.own = slices.Grow(t.own, len(t.own)) // Doubling copies far less than append would.
	}
	t.own, t.ids[free] = append(t.own, term), id
	t.bytes += termOverhead + int64(len(term.Value))
	return id
}

// Find returns the ID of a term, or zero if it has none. A language tag may be in any letter case.
func (t *Terms) Find(term rdf.Term) rdf.ID {
	id, _ := t.find(term)
	return id
}

// find also returns, for a term that has no ID, the key that it would have in ids.
func (t *Terms) find(term rdf.Term) (id rdf.ID, free uint64) {
	key := maphash.String(t.seed, term.Value) + 3*maphash.String(t.seed, term.Datatype) + 5*maphash.String(t.seed, strings.ToLower(term.Language))
	for id := t.ids[key]; id != 0; id = t.ids[key] {
		if folded(t.own[id-t.first]) == folded(term) {
			return id, 0
		}
		key++
	}
	return t.findShared(term), key
}

func (t *Terms) findShared(term rdf.Term) rdf.ID {
	id := t.shared.Find(term)
	if id != 0 || term.Language == "" {
		return id
	}
	for _, language := range t.shared.Languages() {
		if id == 0 && strings.EqualFold(language, term.Language) {
			id = t.shared.Find(rdf.LangString(term.Value, language))
		}
	}
	return id
}

func folded(term rdf.Term) rdf.Term {
	term.Language = strings.ToLower(term.Language)
	return term
}

// NewBlank returns a blank node that differs from every other.
func (t *Terms) NewBlank() rdf.ID {
	for n := len(t.own); ; n++ {
		if blank := (rdf.Term{Kind: rdf.KindBlank, Value: "q" + strconv.Itoa(n)}); t.Find(blank) == 0 {
			return t.Intern(blank)
		}
	}
}

// Term spells a term out. The zero ID gives the zero Term.
func (t *Terms) Term(id rdf.ID) rdf.Term {
	switch {
	case id == 0:
		return rdf.Term{}
	case id >= t.first:
		return t.own[id-t.first]
	}
	return t.shared.Term(id)
}

// AppendTerms is [Terms.Term] for many IDs.
func (t *Terms) AppendTerms(dst []rdf.Term, ids []rdf.ID) []rdf.Term {
	start := len(dst)
	dst = t.shared.AppendTerms(dst, ids)
	for i, id := range ids {
		if id >= t.first {
			dst[start+i] = t.own[id-t.first]
		}
	}
	return dst
}

// Kind returns the kind of a term.
func (t *Terms) Kind(id rdf.ID) rdf.Kind {
	if id >= t.first {
		return t.own[id-t.first].Kind
	}
	return t.shared.Kind(id)
}

// Shared returns the dictionary under the layer, and whether the ID is one of its own.
func (t *Terms) Shared(id rdf.ID) (*rdf.Dict, bool) { return t.shared, id < t.first }

// Bytes estimates the memory that the layer takes.
func (t *Terms) Bytes() int64 { return t.bytes }
