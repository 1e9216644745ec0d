package manchester

import (
	"fmt"
	"io"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Format writes a frame for every entity used, which declares it, in
// order of kind and then of IRI. It keeps to the forms that the OWL API reads:
// if some axioms have none it writes nothing, and returns an [*UnwritableError].
func Format(w io.Writer, d *owl.Document) error {
	if err := d.Check(); err != nil {
		return fmt.Errorf("cannot write the Manchester syntax: %w", err)
	}
	p, err := newPlan(d)
	if err != nil {
		return err
	}
	out := writer{layout.NewOutput(w, d.Terms), newSpeller(d, p.kinds)}
	out.header(d)
	var items []item
	for _, kind := range frames {
		// The OWL API takes DifferentIndividuals: after an individual's frame for a part of it.
		if kind.op == owl.OpIndividual {
			for _, a := range p.lists {
				out.list(a)
			}
		}
		for _, id := range p.framesOf(kind.op) {
			items = p.itemsOf(items[:0], entity{kind.op, id})
			out.frame(kind.heading, id, items)
		}
	}
	for _, a := range p.rules {
		out.rule(a)
	}
	out.NewLine(0)
	out.Flush()
	return out.Err()
}

type writer struct {
	*layout.Output
	*speller
}

func (w *writer) header(d *owl.Document) {
	for _, p := range w.abbreviator.Prefixes() {
		w.Add("Prefix: " + p.Name + ": <" + p.Namespace + ">")
		w.NewLine(0)
	}
	w.NewLine(0)
	w.Add("Ontology:")
	for _, id := range []rdf.ID{d.IRI, d.VersionIRI} {
		if id != 0 {
			w.Add(" " + w.full(id))
		}
	}
	for _, imported := range d.Imports {
		w.NewLine(0)
		w.Add("Import: " + w.full(imported))
	}
	if len(d.Annotations) > 0 {
		w.NewLine(0)
		w.NewLine(0)
		w.annotations(d.Annotations, 0)
	}
}

// start begins something at the margin, after a blank line.
func (w *writer) start(heading string) {
	w.NewLine(0)
	w.NewLine(0)
	w.Add(heading)
	w.Add(":")
}

func (w *writer) frame(heading string, id rdf.ID, items []item) {
	w.start(heading)
	w.Add(" ")
	w.Add(w.name(id))
	for i, it := range items {
		// An axiom that is itself a list needs a section of its own.
		if i == 0 || it.section != items[i-1].section || it.Kind == owl.HasKey || it.Kind == owl.DisjointUnion {
			w.NewLine(1)
			w.Add(sections[it.section].heading)
			w.Add(":")
		} else {
			w.Add(",")
		}
		w.annotated(it.Annotations, 2)
		w.item(it)
	}
}

func (w *writer) item(it item) {
	switch sections[it.section].heading {
	case annotations:
		w.annotation(it.Args[0].ID, it.Args[2].ID)
	case characteristics:
		w.Add(characteristicNames[it.Kind])
	case facts:
		if it.Kind == owl.NegativePropertyAssertion {
			w.Add("not ")
		}
		w.Add(w.expression(it.Args[0]))
		w.Add(" ")
		w.Add(w.expression(it.Args[2]))
	default:
		if it.subject == 0 {
			w.separated(it.Args[1:], w.expression)
		} else {
			w.Add(w.expression(it.Args[0]))
		}
	}
}

func (w *writer) separated(exprs []owl.Expr, spell func(owl.Expr) string) {
	for i, e := range exprs {
		if i > 0 {
			w.Add(", ")
		}
		w.Add(spell(e))
	}
}

func (w *writer) list(a *owl.Axiom) {
	w.start(lists[a.Kind])
	w.annotated(a.Annotations, 1)
	w.separated(a.Args, w.expression)
}

func (w *writer) rule(a *owl.Axiom) {
	w.start("Rule")
	if len(a.Annotations) > 0 {
		w.aside(a.Annotations)
	}
	w.NewLine(1)
	w.separated(a.Args[0].Args, w.atom)
	w.NewLine(1)
	w.Add("-> ")
	w.separated(a.Args[1].Args, w.atom)
}

// aside writes the annotations of a rule as comments, since the OWL API refuses a file that has them in the open.
func (w *writer) aside(list []owl.Annotation) {
	var text strings.Builder
	inner := writer{layout.NewOutput(&text, nil), w.speller}
	inner.NewLine(1)
	inner.annotations(list, 1)
	inner.Flush()
	w.Add(strings.ReplaceAll(text.String(), "\n", asideBreak))
}

// annotated starts the line of something, after its annotations if it has any.
func (w *writer) annotated(list []owl.Annotation, level int) {
	w.NewLine(level)
	if len(list) > 0 {
		w.annotations(list, level)
		w.NewLine(level)
	}
}

func (w *writer) annotations(list []owl.Annotation, level int) {
	w.Add(annotations + ":")
	for i, a := range list {
		if i > 0 {
			w.Add(",")
		}
		w.annotated(a.Annotations, min(level+1, deepestIndent))
		w.annotation(a.Property, a.Value)
	}
}

// deepestIndent keeps the size of deeply nested text linear.
const deepestIndent = 32

func (w *writer) annotation(property, value rdf.ID) {
	w.Add(w.name(property))
	w.Add(" ")
	w.Add(w.expression(owl.AnnotationValue(w.dict, value)))
}
