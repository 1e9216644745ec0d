package rdf

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Term spells a term out.
func (d *Dict) Term(id ID) (t Term) {
	d.spell(&t, id)
	return t
}

// AppendTerms spells out many terms, quicker than one at a time: the processor waits
// for all their memory at once. An ID that the dictionary lacks gives the zero Term.
func (d *Dict) AppendTerms(dst []Term, ids []ID) []Term {
	if len(ids) >= lookAhead/4 {
		d.fetch(ids)
	}
	dst = slices.Grow(dst, len(ids))
	for _, id := range ids {
		if dst = append(dst, Term{}); id != 0 && int(id) < len(d.entries) {
			d.spell(&dst[len(dst)-1], id)
		}
	}
	return dst
}

// fetch brings terms into the cache, in the manner of [Dict.absorbSome].
func (d *Dict) fetch(ids []ID) {
	var entries [lookAhead]entry
	var ends [lookAhead][2]byte
	for some := range slices.Chunk(ids, lookAhead) {
		for i, id := range some {
			entries[i] = d.entries[min(int(id), len(d.entries)-1)]
		}
		for i := range some {
			ends[i] = d.ends(&entries[i])
		}
	}
	runtime.KeepAlive(&ends)
}

// spell fills in a zero Term.
func (d *Dict) spell(t *Term, id ID) {
	switch t.Kind = d.Kind(id); t.Kind {
	case KindBlank:
		t.Value = ownLabel + strconv.FormatUint(uint64(id), 10)
	case KindLiteral:
		t.Datatype, t.Language = d.text(&d.entries[d.Datatype(id)]), d.Language(id)
		fallthrough
	default:
		t.Value = d.text(&d.entries[id])
	}
}

// ownLabel starts the labels that Term gives. A program's own, such as "b1", must not be taken for them.
const ownLabel = "parley"

func (d *Dict) blankByLabel(label string) ID {
	n, err := strconv.ParseUint(strings.TrimPrefix(label, ownLabel), 10, 32)
	if err != nil || int(n) >= len(d.entries) || !d.IsBlank(ID(n)) || d.Term(ID(n)).Value != label {
		return 0
	}
	return ID(n)
}
