package load

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// origin is where a document comes from.
type origin struct {
	name string
	// path is that of [Document].
	path string
	// base is the address of one that was fetched or is built in.
	base string
	// folder is where to look for its imports. If it is empty, no file is looked for.
	folder string
	// root is the folder of the file given that led to it.
	root              string
	imported, builtin bool
	// probed says that nobody asked for the document, so that it may cause no other to be read.
	probed bool
}

// read adds one document, and notes what it imports.
func (o *Ontology) read(ctx context.Context, r io.Reader, from origin) error {
	s, err := o.open(ctx, r, from.name)
	if err != nil {
		return err
	}
	return o.add(ctx, s, from)
}

func (o *Ontology) add(ctx context.Context, s stream, from origin) error {
	sink := newCollector(o.Terms, o.Triples, o.Names)
	sink.file = s.file
	if err := o.parse(ctx, s, sink, from); err != nil {
		return err
	}
	d := Document{
		Name: from.name, Path: from.path, Builtin: from.builtin, Imported: from.imported, Translated: o.translates(s.head),
		Prefixes: sink.prefixes, Start: len(o.Triples), End: len(sink.triples), lines: sink.lines,
	}
	o.Triples, o.Names = sink.triples, sink.names
	o.identify(&d, o.Triples[d.Start:])
	o.Documents = append(o.Documents, d)
	o.addPrefixes(d.Prefixes)
	for i := d.Start; i < d.End; i++ {
		if t := o.Triples[i]; t.P == rdf.OWLImports && !o.Terms.IsBlank(t.O) {
			o.wanted = append(o.wanted, request{iri: o.Terms.Value(t.O), at: o.Position(i), folder: from.folder, root: from.root})
		}
	}
	if d.Start == d.End && !d.Translated { // A translator says why it gives nothing.
		o.noteEmpty(d.Name)
	}
	if earlier := o.earlierVersion(&d); earlier >= 0 {
		return o.reread(earlier)
	}
	return o.settleNamesakes()
}

func (o *Ontology) baseOf(from origin) (string, error) {
	switch {
	case from.base != "":
		return from.base, nil
	case from.imported || o.opts.Base == "":
		return FileIRI(from.name)
	case !rdf.IsAbsolute(o.opts.Base):
		return "", fmt.Errorf("the base %q is not an absolute IRI; write one such as http://example.org/ontology", o.opts.Base)
	}
	return lex.EscapeIRI(o.opts.Base), nil
}

// addPrefixes is [rdf.Graph.AddPrefix] in time that does not grow with the prefixes there are.
func (o *Ontology) addPrefixes(prefixes []rdf.Prefix) {
	// Callers may have added some to the graph themselves.
	for _, p := range o.Prefixes[min(len(o.prefixed), len(o.Prefixes)):] {
		o.prefixed[p.Name] = true
	}
	for _, p := range prefixes {
		if !o.prefixed[p.Name] {
			o.Prefixes, o.prefixed[p.Name] = append(o.Prefixes, p), true
		}
	}
}

// identify fills in the names of a new document, and counts its ontologies as present.
func (o *Ontology) identify(d *Document, triples []rdf.Triple) {
	headers := findHeaders(o.Terms, triples)
	for _, h := range headers {
		o.present[iriKey(h.iri)], o.present[iriKey(h.version)] = true, true
	}
	delete(o.present, "")
	if len(headers) == 0 {
		return
	}
	d.IRI, d.VersionIRI = headers[0].iri, headers[0].version
	if _, found := o.builtin(d.IRI); found && !d.Builtin {
		d.Builtin, d.Copy = true, true
	}
}

func (o *Ontology) notef(format string, args ...any) {
	o.Notices = append(o.Notices, fmt.Sprintf(format, args...))
}

func (o *Ontology) noteEmpty(name string) { o.notef("%s is empty: it holds no triples", name) }

// header is an ontology's declaration.
type header struct{ iri, version string }

// findHeaders returns the named ontologies that some triples declare, with any
// that another refers to last. OWL 1 tools give a type to an ontology that they
// merely refer to; one of which nothing else is said is not declared.
func findHeaders(dict *rdf.Dict, triples []rdf.Triple) []header {
	type facts struct {
		version               rdf.ID
		referredTo, described bool
	}
	var order []rdf.ID
	typed := map[rdf.ID]*facts{}
	for _, t := range triples {
		if t.O == rdf.OWLOntology && t.P == rdf.Type && dict.IsIRI(t.S) && typed[t.S] == nil {
			order, typed[t.S] = append(order, t.S), new(facts)
		}
	}
	if len(order) == 0 {
		return nil
	}
	first, last := slices.Min(order), slices.Max(order)
	for _, t := range triples {
		switch t.P {
		case rdf.OWLImports, rdf.OWLPriorVersion, rdf.OWLBackwardCompatibleWith, rdf.OWLIncompatibleWith:
			if f := typed[t.O]; f != nil && t.O != t.S {
				f.referredTo = true
			}
		}
		if t.S < first || t.S > last || t.P == rdf.Type || typed[t.S] == nil {
			continue
		}
		if typed[t.S].described = true; t.P == rdf.OWLVersionIRI {
			typed[t.S].version = t.O
		}
	}
	var own, merged []header
	for _, id := range order {
		f, h := typed[id], header{iri: dict.Value(id)}
		if f.version != 0 {
			h.version = dict.Value(f.version)
		}
		if !f.referredTo {
			own = append(own, h)
		} else if f.described {
			merged = append(merged, h)
		}
	}
	return append(own, merged...)
}

// iriKey drops an empty fragment, with which tools are careless in an ontology's name.
func iriKey(iri string) string { return strings.TrimSuffix(iri, "#") }

// collector is the sink of one document. It appends to triples that the
// ontology adopts only once the document is read whole.
type collector struct {
	dict     *rdf.Dict
	triples  []rdf.Triple
	names    []rdf.ID
	lines    lineTable
	prefixes []rdf.Prefix
	named    map[string]bool
	file     *meter
}

func newCollector(dict *rdf.Dict, triples []rdf.Triple, names []rdf.ID) *collector {
	return &collector{dict: dict, triples: triples, names: names, named: map[string]bool{}}
}

func (c *collector) Dict() *rdf.Dict { return c.dict }

func (c *collector) Add(t rdf.Triple, line int) error {
	if len(c.triples) == cap(c.triples) {
		c.triples = append(make([]rdf.Triple, 0, len(c.triples)+c.room()), c.triples...)
	}
	c.triples = append(c.triples, t)
	c.lines.add(line)
	return nil
}

// room returns how many more triples to make room for. A large document is taken to
// go on as it began, so that it is seldom copied, with a margin for what the reader has read ahead.
func (c *collector) room() int {
	const large, margin, mostGrowth = 1 << 17, 1.3, 32
	if c.file == nil || c.lines.count < large {
		return max(len(c.triples), 256)
	}
	return max(len(c.triples)/2, int(float64(c.lines.count)*(margin*min(c.file.growth(), mostGrowth)-1)))
}

func (c *collector) AddQuad(t rdf.Triple, graph rdf.ID, line int) error {
	c.names = append(append(c.names, make([]rdf.ID, len(c.triples)-len(c.names))...), graph)
	return c.Add(t, line)
}

func (c *collector) AddPrefix(p rdf.Prefix) {
	if !c.named[p.Name] {
		c.prefixes, c.named[p.Name] = append(c.prefixes, p), true
	}
}
