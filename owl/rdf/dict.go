package rdf

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Dict numbers terms. The standard vocabularies have the same IDs in every
// Dict: see [Type] and the constants beside it.
//
// A Dict may be read by many goroutines, or changed by one.
type Dict struct {
	table
	languages   []string
	languageIDs map[string]uint32
	scopes      Scope
	// Scratch, for when this is a draft.
	renumbered []ID
	hashes     []uint32
}

// tag is what tells terms of equal text apart. Its low bits are one of the
// constants below; the rest is a datatype's ID, a language's number or a [Scope].
type tag uint32

const (
	tagIRI tag = iota
	tagBlank
	tagTyped
	tagLanguage

	tagBits = 2
	tagMask = 1<<tagBits - 1
)

// NewDict returns a dictionary that holds only the standard vocabularies.
func NewDict() *Dict {
	d := &Dict{table: newTable(), languageIDs: map[string]uint32{}}
	d.addVocabulary()
	return d
}

func (d *Dict) addVocabulary() {
	for _, iri := range vocabulary[1:] {
		d.IRI(iri)
	}
}

// Snapshot returns a dictionary with the terms that d has now, at a cost that does
// not depend on their number. It may be read while d is changed. It may be
// changed too, but the IDs that the two give from then on are unrelated.
// Taking a snapshot counts as changing d.
func (d *Dict) Snapshot() *Dict {
	return &Dict{table: d.snapshot(), languages: slices.Clip(d.languages), languageIDs: maps.Clone(d.languageIDs), scopes: d.scopes}
}

// Len returns one more than the largest ID.
func (d *Dict) Len() int { return len(d.entries) }

// Bytes returns about how much memory the terms take.
func (d *Dict) Bytes() int {
	const perTerm = 32 // an entry, and two slots
	n := perTerm * len(d.entries)
	for _, chunk := range d.chunks {
		n += len(chunk)
	}
	return n
}

// Grow makes room for n more terms.
func (d *Dict) Grow(n int) {
	size := len(d.slots)
	for 2*(len(d.entries)+n) > size {
		size *= 2
	}
	if size > len(d.slots) {
		d.rehash(size)
		d.entries = slices.Grow(d.entries, size/2-len(d.entries))
	}
}

// IRI returns the ID of an IRI, adding it if it is new.
func (d *Dict) IRI(iri string) ID { return d.intern(iri, tagIRI) }

// IRIBytes is [Dict.IRI] for a reader's scratch buffer, which it does not keep.
func (d *Dict) IRIBytes(iri []byte) ID { return d.intern(borrow(iri), tagIRI) }

// Literal returns the ID of a typed literal, adding it if it is new.
func (d *Dict) Literal(spelling string, datatype ID) ID {
	return d.intern(spelling, tag(datatype)<<tagBits|tagTyped)
}

// LiteralBytes is [Dict.Literal] for a scratch buffer.
func (d *Dict) LiteralBytes(spelling []byte, datatype ID) ID {
	return d.Literal(borrow(spelling), datatype)
}

// LangString returns the ID of a literal with a language tag, adding it if it is new.
func (d *Dict) LangString(text, language string) ID { return d.intern(text, d.languageTag(language)) }

func (d *Dict) languageTag(language string) tag {
	n, known := d.languageIDs[language]
	if !known {
		n, language = uint32(len(d.languages)), strings.Clone(language)
		d.languages = append(d.languages, language)
		d.languageIDs[language] = n
	}
	return tag(n)<<tagBits | tagLanguage
}

// LangStringBytes is [Dict.LangString] for scratch buffers.
func (d *Dict) LangStringBytes(text, language []byte) ID {
	return d.LangString(borrow(text), borrow(language))
}

// NewBlank returns a blank node that differs from every other.
func (d *Dict) NewBlank() ID { return d.add(entry{tag: tagBlank}) }

// Scope is a document, within which each label names one blank node.
type Scope uint32

// NewScope returns a scope that differs from every other.
func (d *Dict) NewScope() Scope {
	d.scopes++
	return d.scopes
}

// ReserveScope keeps [Dict.NewScope] from returning a scope that came from another dictionary.
func (d *Dict) ReserveScope(s Scope) { d.scopes = max(d.scopes, s) }

// BlankBytes returns the blank node that a label, in a scratch buffer, names within a scope.
func (d *Dict) BlankBytes(label []byte, in Scope) ID {
	return d.intern(borrow(label), tag(in)<<tagBits|tagBlank)
}

// Intern returns the ID of a term, adding it if it is new. A blank node whose
// label came from [Dict.Term] is that node again; any other label names one
// node for the life of the dictionary.
func (d *Dict) Intern(t Term) ID {
	if id := d.Find(t); id != 0 {
		return id
	}
	switch {
	case t.Kind == KindIRI:
		return d.IRI(t.Value)
	case t.Kind == KindBlank:
		return d.intern(t.Value, tagBlank)
	case t.Language != "":
		return d.LangString(t.Value, t.Language)
	}
	return d.Literal(t.Value, d.IRI(t.Datatype))
}

// Find returns the ID of a term, or zero if the dictionary does not hold it.
func (d *Dict) Find(t Term) ID {
	key := tagIRI
	switch {
	case t.Kind == KindBlank:
		if id := d.blankByLabel(t.Value); id != 0 {
			return id
		}
		key = tagBlank
	case t.Kind == KindLiteral && t.Language != "":
		n, known := d.languageIDs[t.Language]
		if !known {
			return 0
		}
		key = tag(n)<<tagBits | tagLanguage
	case t.Kind == KindLiteral:
		key = tag(d.Find(IRI(t.Datatype)))<<tagBits | tagTyped
	}
	id, _ := d.probe(t.Value, key, hashOf(t.Value, key))
	return id
}

// Kind returns the kind of a term.
func (d *Dict) Kind(id ID) Kind {
	return Kind(min(d.entries[id].tag&tagMask, tagTyped))
}

// IsIRI reports whether a term is an IRI.
func (d *Dict) IsIRI(id ID) bool { return d.Kind(id) == KindIRI }

// IsBlank reports whether a term is a blank node.
func (d *Dict) IsBlank(id ID) bool { return d.Kind(id) == KindBlank }

// IsLiteral reports whether a term is a literal.
func (d *Dict) IsLiteral(id ID) bool { return d.Kind(id) == KindLiteral }

// Value returns an IRI, a literal's spelling or a blank node's label.
func (d *Dict) Value(id ID) string {
	e := &d.entries[id]
	if e.tag&tagMask == tagBlank {
		return "b" + strconv.FormatUint(uint64(id), 10)
	}
	return d.text(e)
}

// Datatype returns the datatype of a literal, or zero for any other term.
func (d *Dict) Datatype(id ID) ID {
	switch t := d.entries[id].tag; t & tagMask {
	case tagTyped:
		return ID(t >> tagBits)
	case tagLanguage:
		return LangStringType
	default:
		return 0
	}
}

// Language returns the language tag of a literal, if it has one.
func (d *Dict) Language(id ID) string {
	if t := d.entries[id].tag; t&tagMask == tagLanguage {
		return d.languages[t>>tagBits]
	}
	return ""
}

// Languages returns each language tag that a literal has, as it was spelled. They must not be changed.
func (d *Dict) Languages() []string { return slices.Clip(d.languages) }
