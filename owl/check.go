package owl

import (
	"errors"
	"fmt"

	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Check returns an error if an axiom fails [Axiom.Check], or a term could not
// be written, as an IRI with a space could not.
func (d *Document) Check() error { return d.CheckText(nil) }

// CheckText is [Document.Check] for a syntax that cannot hold every character.
// Unless it is nil, check has a say on each IRI and literal, from any goroutine.
func (d *Document) CheckText(check func(string) error) error {
	used := termList{Graph: rdf.Graph{Terms: d.Terms}, seen: make([]bool, d.Terms.Len())}
	for _, id := range append([]rdf.ID{d.IRI, d.VersionIRI}, d.Imports...) {
		used.add(id)
	}
	used.addAnnotations(d.Annotations)
	for _, a := range d.Axioms {
		if err := a.Check(); err != nil {
			return err
		}
		used.addAnnotations(a.Annotations)
		used.addExprs(a.Args)
	}
	return layout.Check(&used.Graph, check)
}

// termList is a graph that has each of some terms as an object.
type termList struct {
	rdf.Graph
	seen []bool
}

func (l *termList) add(id rdf.ID) {
	if id != 0 && !l.seen[id] {
		l.seen[id], l.Triples = true, append(l.Triples, rdf.Triple{S: rdf.Nil, P: rdf.First, O: id})
	}
}

func (l *termList) addExprs(exprs []Expr) {
	for _, e := range exprs {
		l.add(e.ID)
		l.addExprs(e.Args)
	}
}

func (l *termList) addAnnotations(annotations []Annotation) {
	for _, a := range annotations {
		l.add(a.Property)
		l.add(a.Value)
		l.addAnnotations(a.Annotations)
	}
}

// Check returns an error if the axiom is not of a form that OWL 2 has. Those
// of a [Document] that was read all pass, and a writer needs them to.
func (a Axiom) Check() error { return checkArgs(a.Construct(), a.Args) }

func checkArgs(c *Construct, args []Expr) error {
	switch {
	case c == nil && len(args) == 0:
		return errors.New("OWL 2 has no such form without operands")
	case c == nil:
		return fmt.Errorf("OWL 2 has no such form for %s", describe(args[0]))
	case len(args) < c.Min:
		return fmt.Errorf("%s lacks %s", c.Name, c.Arg(len(args)))
	case len(args) > len(c.Args) && !c.Repeats:
		return fmt.Errorf("%s has more than %d arguments", c.Name, len(c.Args))
	}
	for i, e := range args {
		fits := c.Arg(i).AllowsLeaf(e.Op)
		if !e.IsLeaf() {
			inner := e.Construct()
			if err := checkArgs(inner, e.Args); err != nil {
				return err
			}
			fits = c.Arg(i).AllowsConstruct(inner)
		}
		if !fits {
			return fmt.Errorf("%s needs %s, not %s", c.Name, c.Arg(i), describe(e))
		}
	}
	return nil
}

// describe says what an expression is, for a message.
func describe(e Expr) string {
	switch e.Op {
	case OpClass:
		return "a class"
	case OpVariable:
		return "a variable"
	}
	for _, s := range [...]Sort{SortDatatype, SortObjectPropertyExpression, SortDataProperty, SortAnnotationProperty,
		SortIndividual, SortLiteral, SortIRI, SortClassExpression, SortDataRange} {
		if s.allows(e) {
			return s.String()
		}
	}
	return "this expression"
}
