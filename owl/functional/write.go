package functional

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Format writes a document, an axiom to a line. If the document fails
// [owl.Document.Check], it says why and writes nothing.
func Format(w io.Writer, d *owl.Document) error {
	if err := d.Check(); err != nil {
		return fmt.Errorf("cannot write the functional syntax: %w", err)
	}
	out := writer{Output: layout.NewOutput(w, d.Terms), terms: d.Terms, names: make([]string, d.Terms.Len())}
	out.header(d)
	for i, a := range d.Axioms {
		if i == 0 || startsParagraph(d.Axioms[i-1], a) {
			out.NewLine(0)
		}
		out.axiom(a)
		out.NewLine(0)
	}
	out.Add(")\n")
	out.Flush()
	return out.Err()
}

func startsParagraph(previous, a owl.Axiom) bool {
	if previous.Kind == owl.Declaration {
		return a.Kind != owl.Declaration || a.Args[0].Op != previous.Args[0].Op
	}
	return previous.Source.S != a.Source.S
}

type writer struct {
	*layout.Output
	terms       *rdf.Dict
	abbreviator layout.Abbreviator
	names       []string // of IRIs, by ID, once they have been spelled
}

// isUsable keeps to the prefixes that the standard allows to be declared.
func isUsable(p rdf.Prefix) bool {
	return lex.IsPrefix(p.Name) && !slices.ContainsFunc(rdf.StandardPrefixes(), func(standard rdf.Prefix) bool {
		return standard.Name == p.Name && standard != p
	})
}

func (w *writer) header(d *owl.Document) {
	var prefixes []rdf.Prefix
	for namespace, name := range layout.PrefixNames(d.Prefixes, isUsable) {
		prefixes = append(prefixes, rdf.Prefix{Name: name, Namespace: namespace})
	}
	slices.SortFunc(prefixes, func(a, b rdf.Prefix) int { return cmp.Compare(a.Name, b.Name) })
	w.abbreviator = layout.NewAbbreviator(prefixes)
	for _, p := range prefixes {
		w.Add("Prefix(" + p.Name + ":=<" + p.Namespace + ">)\n")
	}
	w.Add("\nOntology(")
	for _, id := range []rdf.ID{d.IRI, d.VersionIRI} {
		if id != 0 {
			w.word("<" + w.terms.Value(id) + ">")
		}
	}
	for _, imported := range d.Imports {
		w.Add("\nImport(<" + w.terms.Value(imported) + ">)")
	}
	for i := range d.Annotations {
		w.NewLine(0)
		w.annotations(d.Annotations[i : i+1])
	}
	w.Add("\n")
}

// word appends text, after a space unless it starts a line or a list.
func (w *writer) word(text string) {
	if n := len(w.Text); n > 0 && w.Text[n-1] != '(' && w.Text[n-1] != '\n' {
		w.Add(" ")
	}
	w.Add(text)
}

func (w *writer) open(keyword string) {
	w.word(keyword)
	w.Add("(")
}

func (w *writer) annotations(annotations []owl.Annotation) {
	for _, a := range annotations {
		w.open("Annotation")
		w.annotations(a.Annotations)
		w.term(a.Property)
		w.term(a.Value)
		w.Add(")")
	}
}

func (w *writer) axiom(a owl.Axiom) {
	if a.Kind == owl.DifferentIndividuals && len(a.Args) == 1 && a.Annotations == nil {
		w.Add("#") // It says nothing, and the OWL API would refuse the file.
	}
	w.open(a.Construct().Name)
	w.annotations(a.Annotations)
	switch a.Kind {
	case owl.Declaration:
		w.wrapped(a.Args[0])
	case owl.HasKey:
		w.expr(a.Args[0])
		w.keys(a.Args[1:], false)
		w.keys(a.Args[1:], true)
	default:
		w.exprs(a.Args)
		w.pad(a)
	}
	w.Add(")")
}

// pad gives an axiom the second operand that the grammar wants, where one can
// be added that says nothing.
func (w *writer) pad(a owl.Axiom) {
	if a.Kind == owl.DisjointUnion && len(a.Args) == 2 {
		w.term(rdf.OWLNothing)
	}
	if len(a.Args) > 1 {
		return
	}
	switch first := a.Args[0]; {
	case a.Kind == owl.EquivalentClasses, a.Kind == owl.EquivalentProperties, a.Kind == owl.SameIndividual:
		w.expr(first)
	case a.Kind == owl.DisjointClasses:
		w.term(rdf.OWLNothing)
	case a.Kind == owl.DisjointProperties && first.Op == owl.OpDataProperty:
		w.term(rdf.OWLBottomDataProperty)
	case a.Kind == owl.DisjointProperties:
		w.term(rdf.OWLBottomObjectProperty)
	}
}

func (w *writer) keys(properties []owl.Expr, data bool) {
	w.word("(")
	for _, p := range properties {
		if data == (p.Op == owl.OpDataProperty) {
			w.expr(p)
		}
	}
	w.Add(")")
}

func (w *writer) wrapped(leaf owl.Expr) {
	w.open(owl.LeafName(leaf.Op))
	w.term(leaf.ID)
	w.Add(")")
}

func (w *writer) exprs(exprs []owl.Expr) {
	for _, e := range exprs {
		w.expr(e)
	}
}

func (w *writer) expr(e owl.Expr) {
	switch {
	case e.Op == owl.OpVariable:
		w.wrapped(e)
	case e.IsLeaf():
		w.term(e.ID)
	case e.Op == owl.OpFacet:
		w.term(e.ID)
		w.exprs(e.Args)
	case len(e.Args) == 1 && (e.Op == owl.OpIntersectionOf || e.Op == owl.OpUnionOf):
		w.exprs(e.Args)
	default:
		c := e.Construct()
		w.open(c.Name)
		if c.IsCardinality() {
			w.word(strconv.Itoa(e.N))
		} else if e.Op == owl.OpBuiltInAtom {
			w.term(e.ID)
		}
		w.exprs(e.Args)
		w.Add(")")
	}
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (w *writer) term(id rdf.ID) {
	switch w.terms.Kind(id) {
	case rdf.KindIRI:
		w.word(w.name(id))
	case rdf.KindBlank:
		w.word("_:")
		w.AddLabel(id)
	default:
		w.word(`"`)
		w.Add(escaper.Replace(w.terms.Value(id)))
		w.Add(`"`)
		if language := w.terms.Language(id); language != "" {
			w.Add("@" + language)
		} else if datatype := w.terms.Datatype(id); datatype != rdf.XSDString {
			w.Add("^^" + w.name(datatype))
		}
	}
}

func (w *writer) name(id rdf.ID) string {
	if w.names[id] == "" {
		iri := w.terms.Value(id)
		if p := w.abbreviator.Choose(iri); p != nil && iri != p.Namespace {
			w.names[id] = p.Name + ":" + iri[len(p.Namespace):]
		} else {
			w.names[id] = "<" + iri + ">"
		}
	}
	return w.names[id]
}
