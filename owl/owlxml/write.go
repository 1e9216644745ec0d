package owlxml

import (
	"io"
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/internal/markup"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// deepestIndent keeps the size of deeply nested text linear.
const deepestIndent = 32

// Format writes the axioms in their order, with the document's prefixes.
// XML cannot hold a control character: if the document has one, Format
// says where and writes nothing.
func Format(w io.Writer, d *owl.Document) error {
	if err := d.CheckText(markup.CheckCharacters); err != nil {
		return err
	}
	out := writer{Output: layout.NewOutput(w, d.Terms), dict: d.Terms}
	out.abbreviator = layout.NewAbbreviator(slices.DeleteFunc(slices.Clone(d.Prefixes), func(p rdf.Prefix) bool {
		return markup.CheckCharacters(p.Namespace) != nil
	}))
	out.header(d)
	for _, a := range d.Axioms {
		name := a.Construct().Name
		out.start(name, 1)
		if out.content(name, a.Annotations, a.Args, 1); out.Err() != nil {
			break
		}
	}
	out.Add("\n</Ontology>\n")
	out.Flush()
	return out.Err()
}

type writer struct {
	*layout.Output
	dict        *rdf.Dict
	abbreviator layout.Abbreviator
}

func (w *writer) header(d *owl.Document) {
	w.Add(markup.Declaration)
	w.start("Ontology", 0)
	w.attribute("xmlns", rdf.NamespaceOWL)
	if d.IRI != 0 {
		w.NewLine(2)
		w.attribute("ontologyIRI", w.dict.Value(d.IRI))
	}
	if d.VersionIRI != 0 {
		w.NewLine(2)
		w.attribute("versionIRI", w.dict.Value(d.VersionIRI))
	}
	w.Add(">")
	for _, p := range w.abbreviator.Prefixes() {
		w.start("Prefix", 1)
		w.attribute("name", p.Name)
		w.attribute("IRI", p.Namespace)
		w.Add("/>")
	}
	for _, imported := range d.Imports {
		w.start("Import", 1)
		w.text("Import", w.dict.Value(imported))
	}
	w.annotations(d.Annotations, 1)
}

// content ends the start tag of a construct, and writes the rest of its element.
func (w *writer) content(name string, annotations []owl.Annotation, args []owl.Expr, level int) {
	if len(args) == 0 {
		w.Add("/>")
		return
	}
	w.Add(">")
	w.annotations(annotations, level+1)
	for _, e := range args {
		w.expression(e, level+1)
	}
	w.NewLine(min(level, deepestIndent))
	w.end(name)
}

func (w *writer) annotations(annotations []owl.Annotation, level int) {
	for _, a := range annotations {
		w.start("Annotation", level)
		w.content("Annotation", a.Annotations, []owl.Expr{{Op: owl.OpAnnotationProperty, ID: a.Property}, owl.AnnotationValue(w.dict, a.Value)}, level)
	}
}

func (w *writer) expression(e owl.Expr, level int) {
	if e.IsLeaf() {
		w.leaf(e, level)
		return
	}
	c := e.Construct()
	w.start(c.Name, level)
	switch {
	case c.IsCardinality():
		w.attribute("cardinality", strconv.Itoa(e.N))
	case e.Op == owl.OpFacet:
		w.attribute("facet", w.dict.Value(e.ID))
	case e.Op == owl.OpBuiltInAtom:
		w.attribute("IRI", w.dict.Value(e.ID))
	}
	w.content(c.Name, nil, e.Args, level)
}

func (w *writer) leaf(e owl.Expr, level int) {
	name := owl.LeafName(e.Op)
	switch {
	case w.dict.IsBlank(e.ID):
		w.start(anonymousIndividual, level)
		w.Add(` nodeID="`)
		w.AddLabel(e.ID)
		w.Add(`"/>`)
	case e.Op == owl.OpLiteral:
		w.start(name, level)
		w.literal(e.ID)
	case e.Op == owl.OpIRI:
		iri, isShort := w.abbreviate(e.ID)
		if isShort {
			name = abbreviatedIRI
		}
		w.start(name, level)
		w.text(name, iri)
	default:
		w.start(name, level)
		if iri, isShort := w.abbreviate(e.ID); isShort {
			w.attribute("abbreviatedIRI", iri)
		} else {
			w.attribute("IRI", iri)
		}
		w.Add("/>")
	}
}

func (w *writer) literal(id rdf.ID) {
	text, language, datatype := w.dict.Value(id), w.dict.Language(id), w.dict.Datatype(id)
	if datatype == rdf.PlainLiteral { // Here its language tag is never a part of its text.
		text, language, _ = lex.SplitPlain(text)
	}
	if language != "" {
		w.attribute("xml:lang", language)
	} else if datatype != rdf.XSDString {
		w.attribute("datatypeIRI", w.dict.Value(datatype))
	}
	w.text("Literal", text)
}

func (w *writer) abbreviate(id rdf.ID) (text string, isShort bool) {
	iri := w.dict.Value(id)
	if p := w.abbreviator.Choose(iri); p != nil && len(p.Namespace) < len(iri) {
		return p.Name + ":" + iri[len(p.Namespace):], true
	}
	return iri, false
}

func (w *writer) start(name string, level int) {
	w.NewLine(min(level, deepestIndent))
	w.Add("<")
	w.Add(name)
}

func (w *writer) attribute(name, value string) { w.Text = markup.AppendAttribute(w.Text, name, value) }

// text ends a start tag, and writes the rest of an element that holds only text.
func (w *writer) text(name, text string) {
	w.Add(">")
	w.Text = markup.AppendText(w.Text, text)
	w.end(name)
}

func (w *writer) end(name string) {
	w.Add("</")
	w.Add(name)
	w.Add(">")
}
