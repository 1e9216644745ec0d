// Package manchester reads and writes the Manchester syntax, with the rules and
// the other extensions of the OWL API.
//
// See https://www.w3.org/TR/owl2-manchester-syntax/.
package manchester

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Read gives a document to sink as triples, each with the line of its axiom.
// It holds the whole text in memory, since a name may be used before its frame.
//
// A name without a frame, such as one from an import, has the kind that its
// uses imply. If they imply none, it is left undeclared where its triples are
// the same for either kind, and is an error elsewhere.
//
// A fault in the document is an [*rdf.SyntaxError]; errors of r and of sink
// come back as they are.
func Read(r io.Reader, sink rdf.Sink, opts rdf.ReadOptions) error {
	open := map[rdf.ID]bool{}
	doc, err := parse(r, sink.Dict(), opts, open)
	if err != nil {
		return err
	}
	out := undeclaring{Sink: sink, open: open}
	err = doc.WriteTriples(&out)
	if _, isClash := errors.AsType[*owl.ClashError](err); isClash {
		return &rdf.SyntaxError{Position: rdf.Position{File: opts.File, Line: out.line, Column: 1}, Message: err.Error(), Cause: err}
	}
	return err
}

// undeclaring passes on all but the declarations of the names whose kind is open.
type undeclaring struct {
	rdf.Sink
	open map[rdf.ID]bool
	line int // of the latest triple
}

func (s *undeclaring) Add(t rdf.Triple, line int) error {
	s.line = line
	if t.P == rdf.Type && (t.O == rdf.OWLClass || t.O == rdf.OWLObjectProperty) && s.open[t.S] {
		return nil
	}
	return s.Sink.Add(t, line)
}

// Parse is [Read] for axioms rather than triples, so the kind of every
// name must follow from the text. It adds their terms to terms.
func Parse(r io.Reader, terms *rdf.Dict, opts rdf.ReadOptions) (*owl.Document, error) {
	return parse(r, terms, opts, nil)
}

func parse(r io.Reader, terms *rdf.Dict, opts rdf.ReadOptions, open map[rdf.ID]bool) (*owl.Document, error) {
	text, err := io.ReadAll(source.Text(r))
	if err != nil {
		return nil, err
	}
	text = unixLines(text)
	p := &parser{
		lexer: lexer{text: string(text)}, kinds: newKinds(), data: text, opts: opts, line: 1,
		dict: terms, doc: &owl.Document{Terms: terms}, labels: terms.NewScope(),
		pairs: map[pair]int{}, variables: map[rdf.ID]domain{},
	}
	if err := p.survey(); err != nil {
		return nil, err
	}
	if err := p.document(); err != nil {
		return nil, err
	}
	if err := p.settleAtoms(); err != nil {
		return nil, err
	}
	for _, a := range p.doc.Axioms {
		if err := p.settle(a.Args, open, true); err != nil {
			return nil, err
		}
	}
	return p.doc, nil
}

func (p *parser) restart() {
	p.pos, p.inAside = 0, false
	p.advance()
}

// survey reads the prefixes and then notes the frames, both of which hold throughout the document.
func (p *parser) survey() error {
	p.namespaces = map[string]string{"swrlb": namespaceBuiltIns} // The OWL API uses it undeclared.
	for _, standard := range rdf.StandardPrefixes() {
		p.namespaces[standard.Name] = standard.Namespace
	}
	type start struct {
		op   owl.Op
		name token
	}
	var starts []start
	declared, headings := map[string]bool{}, 0
	for p.restart(); p.token.kind != tokenEnd; {
		t := p.token
		if p.advance(); t.kind != tokenHeading {
			continue
		}
		switch headings++; {
		case t.text == "Prefix":
			if err := p.declare(declared); err != nil {
				return err
			}
		case frameOf(t) != 0 && p.atSubjectName(frameOf(t)):
			starts = append(starts, start{frameOf(t), p.token})
		}
	}
	p.names, p.framed = make(map[string]spelling, len(starts)), make(map[rdf.ID]ops, len(starts))
	p.doc.Axioms = slices.Grow(p.doc.Axioms, headings)
	for _, s := range starts {
		if strings.HasPrefix(s.name.text, "_:") {
			continue
		}
		id, err := p.intern(s.name)
		if err != nil {
			return err
		}
		p.framed[id] = p.declared(id) | 1<<s.op
		p.names[s.name.text] = spelling{id, true}
	}
	return nil
}

// prefix reads what follows "Prefix:".
func (p *parser) prefix() (prefix rdf.Prefix, err error) {
	name, isName := strings.CutSuffix(p.token.text, ":")
	if p.token.kind == tokenHeading {
		name, isName = p.text[p.token.at:p.token.at+len(p.token.text)], true
	}
	if !isName || strings.Contains(name, ":") || name == "_" {
		return prefix, p.expected("a prefix and its colon, such as ex:")
	}
	p.advance()
	if p.accept("="); p.token.kind != tokenIRI {
		return prefix, p.expected("the prefix's IRI in angle brackets")
	}
	namespace, err := p.resolve(p.token)
	p.advance()
	return rdf.Prefix{Name: name, Namespace: namespace}, err
}

func (p *parser) declare(declared map[string]bool) error {
	at := p.token.at
	prefix, err := p.prefix()
	switch {
	case err != nil:
		return err
	case !declared[prefix.Name]:
		declared[prefix.Name], p.namespaces[prefix.Name] = true, prefix.Namespace
		p.doc.Prefixes = append(p.doc.Prefixes, prefix)
	case p.namespaces[prefix.Name] != prefix.Namespace:
		return p.errorAt(at, "the prefix %s: already stands for another IRI; keep one", source.Brief(prefix.Name))
	}
	return nil
}

func (p *parser) document() error {
	p.restart()
	if p.token.kind == tokenEnd {
		return p.expected("'Prefix:' or 'Ontology:'")
	}
	p.doc.Line = p.here()
	for hasHeader := false; p.token.kind != tokenEnd; {
		t := p.token
		if t.kind != tokenHeading {
			return p.stray()
		}
		var err error
		switch list := find(lists[:], t.text); {
		case t.text == "Prefix":
			p.advance()
			_, err = p.prefix()
		case t.text == "Ontology" && hasHeader:
			err = p.errorf("a file holds one ontology, and this is a second; move it to a file of its own")
		case t.text == "Ontology":
			hasHeader, err = true, p.identify()
		case t.text == "Import":
			p.advance()
			var imported rdf.ID
			imported, err = p.name("the IRI of an ontology")
			p.doc.Imports = append(p.doc.Imports, imported)
		case t.text == annotations && len(p.doc.Axioms) == 0:
			p.doc.Annotations, err = p.annotations(p.doc.Annotations)
		case t.text == "Rule":
			err = p.rule()
		case frameOf(t) != 0:
			err = p.frame(frameOf(t))
		case list >= 0:
			err = p.listAxiom(owl.AxiomKind(list))
		default:
			err = p.misplacedSection()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) identify() (err error) {
	p.doc.Line = p.here()
	p.advance()
	for _, id := range []*rdf.ID{&p.doc.IRI, &p.doc.VersionIRI} {
		if err == nil && (p.token.kind == tokenIRI || p.token.kind == tokenWord && strings.Contains(p.token.text, ":")) {
			*id, err = p.name("an IRI")
		}
	}
	return err
}

// stray reports a token that neither goes on with a section nor starts anything.
func (p *parser) stray() error {
	hint := ""
	if p.token.isName() {
		hint = suggestHeading(strings.TrimSuffix(p.token.text, ":"))
	}
	return p.errorf("expected ',' or a keyword, found %s%s", p.token, hint)
}

func (p *parser) misplacedSection() error {
	var owners []string
	for _, f := range frames {
		if sectionOf(p.token, f.op) != nil {
			owners = append(owners, "'"+f.heading+":'")
		}
	}
	return p.errorf("%s cannot stand here; move it to a frame that starts with %s", p.token, strings.Join(owners, " or "))
}
