package persist

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Decode is the inverse of [Encode]. It adds the batch's terms to terms, and keeps none of the bytes.
// It fails with [ErrDamaged] on any that are no batch.
func Decode(data []byte, terms *Terms) (*Batch, error) {
	d, b := &decoder{data: data, terms: terms}, &Batch{}
	var namesCommOnt bool
	d.flags(&b.Whole, &b.SetsRules, &b.Checked, &namesCommOnt)
	d.readTerms()
	b.Documents = readList(d, d.document)
	b.Delete, b.Add = d.quads(), d.quads()
	b.Drop, b.Create = readList(d, d.term), readList(d, d.term)
	b.Prefixes, b.Rules = readList(d, d.prefix), readList(d, d.ruleText)
	if namesCommOnt {
		b.CommOnt = readList(d, d.text)
	}
	if d.at < len(data) {
		d.fail()
	}
	if d.err != nil {
		return nil, d.err
	}
	return b, nil
}

// decoder reads only zeros after its first fault.
type decoder struct {
	data  []byte
	at    int
	err   error
	terms *Terms
	// ids has each term by its place in the batch.
	ids []rdf.ID
}

func (d *decoder) fail() {
	if d.err == nil {
		d.err = fmt.Errorf("%w: a batch makes no sense at byte %d of %d", ErrDamaged, d.at, len(d.data))
	}
	d.at = len(d.data)
}

func (d *decoder) readTerms() {
	const leastBytes = 3
	count, dict := d.below((len(d.data)-d.at)/leastBytes+1), d.terms.Dict
	dict.Grow(count)
	d.ids = make([]rdf.ID, 1, count+1)
	var previous [termKinds][]byte
	var name nodeName
	text := func(kind int) []byte {
		shared := int(d.byte())
		if shared > len(previous[kind]) {
			d.fail()
			return nil
		}
		previous[kind] = append(previous[kind][:shared], d.bytes()...)
		return previous[kind]
	}
	for len(d.ids) <= count && d.err == nil {
		head := d.below(math.MaxInt32)
		var id rdf.ID
		switch kind, detail := head%termKinds, head/termKinds; {
		case kind == termIRI && detail == 0:
			id = dict.IRIBytes(text(kind))
		case kind == termTyped && 0 < detail && detail < len(d.ids) && dict.IsIRI(d.ids[detail]):
			id = dict.LiteralBytes(text(kind), d.ids[detail])
		case kind == termTagged && detail == 0:
			if language := d.bytes(); len(language) > 0 {
				id = dict.LangStringBytes(text(kind), language)
			}
		case kind == termBlank && detail < scopeLimit:
			if name += nodeName(d.difference()); name != 0 {
				id = d.terms.node(name, text(kind), rdf.Scope(detail))
			}
		}
		if d.ids = append(d.ids, id); id == 0 {
			d.fail()
		}
	}
}

func (d *decoder) document() (doc Document) {
	doc.Number = d.below(math.MaxInt32)
	d.flags(&doc.Builtin, &doc.Copy, &doc.Imported, &doc.Translated)
	doc.Name, doc.Path, doc.IRI, doc.VersionIRI, doc.SameAs = d.text(), d.text(), d.text(), d.text(), d.text()
	doc.Prefixes = readList(d, d.prefix)
	count := d.count()
	doc.Triples, doc.Lines = make([]rdf.Triple, 0, count), make([]int32, 0, count)
	for last := (row{}); len(doc.Triples) < count && d.err == nil; {
		q := d.row(&last)
		doc.Append(q, int32(last[4]))
	}
	return doc
}

func (d *decoder) quads() []Quad {
	var last row
	return readList(d, func() Quad { return d.row(&last) })
}

func (d *decoder) row(last *row) Quad {
	head := d.byte()
	for column := range last {
		if head&(1<<column) != 0 {
			last[column] += d.difference()
		}
	}
	if head&nextLine != 0 {
		last[4]++
	}
	s, p, o, graph := uint64(last[0]), uint64(last[1]), uint64(last[2]), uint64(last[3])
	if head >= 2*nextLine || min(s, p, o) == 0 || max(s, p, o, graph) >= uint64(len(d.ids)) || uint64(last[4]) > math.MaxInt32 {
		d.fail()
		return Quad{}
	}
	return Quad{rdf.Triple{S: d.ids[s], P: d.ids[p], O: d.ids[o]}, d.ids[graph]}
}

func (d *decoder) ruleText() RuleText {
	r := RuleText{File: d.text(), Path: d.text(), Text: d.text(), Namespace: d.text(), Meanings: map[string]string{}}
	for _, meaning := range readList(d, d.prefix) {
		r.Meanings[meaning.Name] = meaning.Namespace
	}
	r.Removed = readList(d, d.text)
	return r
}

func (d *decoder) prefix() rdf.Prefix { return rdf.Prefix{Name: d.text(), Namespace: d.text()} }

func (d *decoder) term() rdf.ID {
	id := d.ids[d.below(len(d.ids))]
	if id == 0 {
		d.fail()
	}
	return id
}

func (d *decoder) flags(flags ...*bool) {
	bits := d.below(1 << len(flags))
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}

func (d *decoder) byte() byte {
	if d.at == len(d.data) {
		d.fail()
		return 0
	}
	d.at++
	return d.data[d.at-1]
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 {
		d.fail()
		return 0
	}
	d.at += size
	return n
}

func (d *decoder) difference() int64 {
	n := d.number()
	return int64(n>>1) ^ -int64(n&1)
}

func (d *decoder) below(limit int) int {
	n := d.number()
	if n >= uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// count reads a number of things that follow, each of which takes at least a byte.
func (d *decoder) count() int {
	n := d.number()
	if n > uint64(len(d.data)-d.at) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) bytes() []byte {
	n := d.count()
	d.at += n
	return d.data[d.at-n : d.at]
}

func (d *decoder) text() string { return string(d.bytes()) }

func readList[T any](d *decoder, read func() T) (items []T) {
	for count := d.count(); len(items) < count && d.err == nil; {
		items = append(items, read())
	}
	return items
}
