package owlxml

import (
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl"
)

// annotationForm is the grammar of an Annotation element, after its own annotations.
var annotationForm = owl.Construct{Args: []owl.Sort{owl.SortAnnotationProperty, owl.SortAnnotationValue}, Min: 2}

func (p *parser) annotation(t tag) (a owl.Annotation, err error) {
	if err := p.allow(t); err != nil {
		return a, err
	}
	args, err := p.arguments(t, &annotationForm, &a.Annotations)
	if err != nil {
		return a, err
	}
	a.Property, a.Value = args[0].ID, args[1].ID
	return a, nil
}

// arguments reads the children of a construct, which may have annotations unless there is no place for them.
func (p *parser) arguments(t tag, c *owl.Construct, annotations *[]owl.Annotation) ([]owl.Expr, error) {
	args := make([]owl.Expr, 0, len(c.Args))
	err := p.children(t, func(inner tag) error {
		if inner.Local == "Annotation" && annotations != nil {
			annotation, err := p.annotation(inner)
			*annotations = append(*annotations, annotation)
			return err
		}
		sort := c.Arg(len(args))
		if sort == 0 {
			return p.Errorf("<%s> of line %d is complete without <%s>; close it before this", t.Name, t.Line, inner.Name)
		}
		e, err := p.expression(inner, sort)
		args = append(args, e)
		return err
	})
	if err == nil && len(args) < c.Min {
		err = p.Errorf("<%s> of line %d lacks %s; add one before it closes", t.Name, t.Line, c.Arg(len(args)))
	}
	return args, err
}

func (p *parser) expression(t tag, sort owl.Sort) (e owl.Expr, err error) {
	if op := leafOf(t, sort); op != 0 {
		e.Op = op
		e.ID, err = p.leaf(t, op)
		return e, err
	}
	c := owl.ConstructNamed(t.Local)
	if !sort.AllowsConstruct(c) {
		return e, p.misplaced(t, sort)
	}
	switch e.Op = c.Op; {
	case c.IsCardinality():
		e.N, err = p.cardinality(t)
	case c.Op == owl.OpFacet:
		e.ID, err = p.facet(t)
	case c.Op == owl.OpBuiltInAtom:
		e.ID, err = p.entity(t)
	default:
		err = p.allow(t)
	}
	if err == nil {
		e.Args, err = p.arguments(t, c, nil)
	}
	return e, err
}

// leafOf returns the leaf that an element is, if the sort allows it.
func leafOf(t tag, sort owl.Sort) owl.Op {
	op := owl.LeafNamed(t.Local)
	switch {
	case t.Local == anonymousIndividual && sort != owl.SortEntity:
		op = owl.OpIndividual
	case t.Local == abbreviatedIRI:
		op = owl.OpIRI
	case op == owl.OpIndividual && sort.AllowsLeaf(owl.OpIRI): // Annotations know a named individual by its IRI.
		return 0
	}
	if !sort.AllowsLeaf(op) {
		return 0
	}
	return op
}

func (p *parser) cardinality(t tag) (int, error) {
	text, err := p.only(t, "cardinality")
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(trim(text))
	if err != nil || n < 0 {
		return 0, p.Errorf("cardinality=%q is not a count; write a whole number, from 0", source.Brief(text))
	}
	return n, nil
}

// misplaced reports an element that is not of the sort wanted, and names one that is, if any is spelled much like it.
func (p *parser) misplaced(t tag, sort owl.Sort) error {
	var names []string
	for c := range owl.Constructs() {
		if sort.AllowsConstruct(c) {
			names = append(names, c.Name)
		}
	}
	for op := owl.OpClass; op <= owl.OpVariable; op++ {
		if sort.AllowsLeaf(op) {
			names = append(names, owl.LeafName(op))
		}
	}
	hint := "; write an element such as <" + names[len(names)-1] + ">"
	others := slices.DeleteFunc(names, func(name string) bool { return name == t.Local })
	if meant := typo.Nearest(source.Brief(t.Local), others, 2); meant != "" {
		hint = "; did you mean <" + meant + ">?"
	} else if sort == owl.SortAxiom {
		hint = "; write an element such as <Declaration> or <SubClassOf>"
	}
	return p.Errorf("expected %s, found <%s>%s", sort, t.Name, hint)
}
