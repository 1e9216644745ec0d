package rdf

import "slices"

// lookAhead is how many searches of a large dictionary wait for memory at once.
const lookAhead = 64

// Absorb adds the terms of a draft to d, and renumbers the draft's triples
// to match. Goroutines can thus read the parts of a document into a draft each:
// absorbed in order, they leave d just as reading the whole into it would.
func (d *Dict) Absorb(draft *Dict, triples []Triple) {
	if d.borrowed {
		d.rehash(len(d.slots))
	}
	draft.hashes = slices.Grow(draft.hashes[:0], draft.Len())[:draft.Len()]
	for _, slot := range draft.slots {
		draft.hashes[ID(slot)] = uint32(slot >> 32)
	}
	ids := draft.renumbered[:0]
	for id := range ID(len(vocabulary)) {
		ids = append(ids, id)
	}
	for len(ids) < draft.Len() {
		ids = d.absorbSome(draft, ids)
	}
	for i, t := range triples {
		triples[i] = Triple{ids[t.S], ids[t.P], ids[t.O]}
	}
	draft.renumbered = ids
}

// Reset makes a draft as new, but keeps its memory. Strings that came from it must not be used again.
func (d *Dict) Reset() {
	d.reset()
	d.addVocabulary()
}

// absorbSome extends ids by the next few terms of the draft. A search is a chain
// of cache misses, from slot to entry to text. Taking each link for all the
// terms in a tight loop lets the processor overlap them.
func (d *Dict) absorbSome(draft *Dict, ids []ID) []ID {
	var searches [lookAhead]struct {
		key       tag
		hash      uint32
		slot      uint64
		candidate entry
		// ends is read only to bring the text into the cache.
		ends [2]byte
	}
	terms := draft.entries[len(ids):min(len(ids)+lookAhead, draft.Len())]
	for i, e := range terms {
		key, known := d.translate(draft, e.tag, ids)
		if !known {
			terms = terms[:i]
			break
		}
		searches[i].key, searches[i].hash = key, draft.hashes[len(ids)+i]-e.tag.hash()+key.hash()
	}
	for i := range terms {
		searches[i].slot = d.slots[d.home(searches[i].hash)]
	}
	for i := range terms {
		s := &searches[i]
		for at := d.home(s.hash); s.slot != 0 && uint32(s.slot>>32) != s.hash; s.slot = d.slots[at] {
			at = (at + 1) & (len(d.slots) - 1)
		}
	}
	for i := range terms {
		searches[i].candidate = d.entries[ID(searches[i].slot)]
	}
	for i := range terms {
		searches[i].ends = d.ends(&searches[i].candidate)
	}
	for i, e := range terms {
		switch s, text := &searches[i], draft.text(&terms[i]); {
		case e == entry{tag: tagBlank}:
			ids = append(ids, d.NewBlank())
		case s.candidate.length > 0 && s.candidate.tag == s.key && d.text(&s.candidate) == text:
			ids = append(ids, ID(s.slot))
		default:
			ids = append(ids, d.internHashed(text, s.key, s.hash))
		}
	}
	return ids
}

// translate returns d's form of a draft's tag, unless it names a datatype that ids still lacks.
func (d *Dict) translate(draft *Dict, t tag, ids []ID) (key tag, known bool) {
	switch n := int(t >> tagBits); t & tagMask {
	case tagTyped:
		if n >= len(ids) {
			return 0, false
		}
		return tag(ids[n])<<tagBits | tagTyped, true
	case tagLanguage:
		return d.languageTag(draft.languages[n]), true
	default:
		return t, true
	}
}
