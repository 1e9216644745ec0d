package persist

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// The kinds of term, as they are encoded.
const (
	termIRI = iota
	termBlank
	termTyped
	termTagged
	termKinds
)

// maxShared bounds the bytes that a text takes over from the one before, and so how far a batch can expand.
const maxShared = 255

// scopeLimit is above the scope of any document. Scopes past it are the reasoner's own.
const scopeLimit = 1 << 28

// Encode returns a batch as bytes that stand alone: docs/store-format.md describes them.
// The cost depends on the batch, and not on the dictionary.
func Encode(b *Batch, terms *Terms) []byte {
	e := &encoder{terms: terms}
	e.numberTerms(b)
	e.flags(b.Whole, b.SetsRules, b.Checked, len(b.CommOnt) > 0)
	e.writeTerms()
	writeList(e, b.Documents, e.document)
	e.quads(b.Delete)
	e.quads(b.Add)
	writeList(e, b.Drop, e.term)
	writeList(e, b.Create, e.term)
	writeList(e, b.Prefixes, e.prefix)
	writeList(e, b.Rules, e.ruleText)
	if len(b.CommOnt) > 0 {
		writeList(e, b.CommOnt, e.text)
	}
	return e.out
}

type encoder struct {
	out   []byte
	terms *Terms
	// used are the batch's terms in order, after zero. For a large batch, places is its inverse.
	used   []rdf.ID
	places []uint32
	// guesses are the places that were last searched for, by the low bits of their terms.
	guesses [256]int
}

// eachTerm visits the terms of a batch, with repeats, and zero for the default graph.
func (b *Batch) eachTerm(visit func(...rdf.ID)) {
	var four [4]rdf.ID
	for _, d := range b.Documents {
		visit(d.Names...)
		for _, t := range d.Triples {
			four = [...]rdf.ID{t.S, t.P, t.O, 0}
			visit(four[:3]...)
		}
	}
	for _, quads := range [][]Quad{b.Delete, b.Add} {
		for _, q := range quads {
			four = [...]rdf.ID{q.S, q.P, q.O, q.Graph}
			visit(four[:]...)
		}
	}
	visit(b.Drop...)
	visit(b.Create...)
}

// numberTerms keeps the order of the dictionary, on which the order of unsorted results depends.
func (e *encoder) numberTerms(b *Batch) {
	dict, size := e.terms.Dict, len(b.Delete)+len(b.Add)
	for _, d := range b.Documents {
		size += len(d.Triples)
	}
	const sparse = 64
	if size < dict.Len()/sparse {
		e.numberFewTerms(b)
		return
	}
	e.used, e.places = []rdf.ID{0}, make([]uint32, dict.Len())
	b.eachTerm(func(ids ...rdf.ID) {
		for _, id := range ids {
			e.places[id] = 1
		}
	})
	for id, isUsed := range e.places {
		e.places[e.datatype(rdf.ID(id))] |= isUsed
	}
	e.places[0] = 0
	for id, isUsed := range e.places {
		if isUsed != 0 {
			e.places[id], e.used = uint32(len(e.used)), append(e.used, rdf.ID(id))
		}
	}
}

// numberFewTerms makes no table the size of the dictionary.
func (e *encoder) numberFewTerms(b *Batch) {
	var sorter radix.Sorter
	keys := []uint64{0}
	b.eachTerm(func(ids ...rdf.ID) {
		for _, id := range ids {
			keys = append(keys, uint64(id))
		}
	})
	keys = sorter.Unique(keys)
	for _, key := range keys {
		if datatype := e.datatype(rdf.ID(key)); datatype != 0 {
			keys = append(keys, uint64(datatype))
		}
	}
	for _, key := range sorter.Unique(keys) {
		e.used = append(e.used, rdf.ID(key))
	}
}

func (e *encoder) datatype(id rdf.ID) rdf.ID {
	if e.terms.Dict.Language(id) != "" {
		return 0
	}
	return e.terms.Dict.Datatype(id)
}

func (e *encoder) place(id rdf.ID) int64 {
	if e.places != nil {
		return int64(e.places[id])
	}
	guess := &e.guesses[id%rdf.ID(len(e.guesses))]
	if e.used[*guess] != id {
		*guess, _ = slices.BinarySearch(e.used, id)
	}
	return int64(*guess)
}

func (e *encoder) writeTerms() {
	dict := e.terms.Dict
	var previous [termKinds]string
	var lastName nodeName
	writeList(e, e.used[1:], func(id rdf.ID) {
		var kind int
		var text string
		switch {
		case dict.IsBlank(id):
			label, scope := dict.Label(id)
			if scope >= scopeLimit {
				label, scope = "", 0
			}
			name := e.terms.name(id)
			kind, text = termBlank, label
			e.number(int(scope)*termKinds + kind)
			e.out, lastName = binary.AppendVarint(e.out, int64(name-lastName)), name
		case dict.IsIRI(id):
			kind, text = termIRI, dict.Value(id)
			e.number(kind)
		case dict.Language(id) != "":
			kind, text = termTagged, dict.Value(id)
			e.number(kind)
			e.text(dict.Language(id))
		default:
			kind, text = termTyped, dict.Value(id)
			e.number(int(e.place(dict.Datatype(id)))*termKinds + kind)
		}
		shared, most := 0, min(len(text), len(previous[kind]), maxShared)
		for shared < most && text[shared] == previous[kind][shared] {
			shared++
		}
		e.out, previous[kind] = append(e.out, byte(shared)), text
		e.text(text[shared:])
	})
}

func (e *encoder) document(d Document) {
	e.number(d.Number)
	e.flags(d.Builtin, d.Copy, d.Imported, d.Translated)
	for _, text := range []string{d.Name, d.Path, d.IRI, d.VersionIRI, d.SameAs} {
		e.text(text)
	}
	writeList(e, d.Prefixes, e.prefix)
	e.number(len(d.Triples))
	var last row
	for i := range d.Triples {
		e.row(&last, d.Quad(i), d.Lines[i])
	}
}

func (e *encoder) quads(quads []Quad) {
	var last row
	writeList(e, quads, func(q Quad) { e.row(&last, q, 0) })
}

// row is the places of a quad's subject, predicate, object and graph, and then its line.
type row [5]int64

// nextLine, in the first byte of a row, says that the line is one more than the last.
const nextLine = 1 << len(row{})

// row writes which columns differ from the last row's, and then by how much.
func (e *encoder) row(last *row, q Quad, line int32) {
	next, head := row{e.place(q.S), e.place(q.P), e.place(q.O), e.place(q.Graph), int64(line)}, len(e.out)
	if e.out = append(e.out, 0); next[4] == last[4]+1 {
		e.out[head], last[4] = nextLine, next[4]
	}
	for column, value := range next {
		if value != last[column] {
			e.out[head] |= 1 << column
			e.out = binary.AppendVarint(e.out, value-last[column])
		}
	}
	*last = next
}

func (e *encoder) ruleText(r RuleText) {
	for _, text := range []string{r.File, r.Path, r.Text, r.Namespace} {
		e.text(text)
	}
	writeList(e, slices.Sorted(maps.Keys(r.Meanings)), func(name string) {
		e.text(name)
		e.text(r.Meanings[name])
	})
	writeList(e, r.Removed, e.text)
}

func (e *encoder) prefix(p rdf.Prefix) {
	e.text(p.Name)
	e.text(p.Namespace)
}

func (e *encoder) flags(flags ...bool) {
	bits := 0
	for i, isSet := range flags {
		if isSet {
			bits |= 1 << i
		}
	}
	e.number(bits)
}

func (e *encoder) term(id rdf.ID) { e.number(int(e.place(id))) }
func (e *encoder) number(n int)   { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.out = append(e.out, s...)
}

func writeList[T any](e *encoder, items []T, write func(T)) {
	e.number(len(items))
	for _, item := range items {
		write(item)
	}
}
