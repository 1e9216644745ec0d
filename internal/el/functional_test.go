package el_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// parser reads as much of the functional syntax as the tests and ELK's use.
// Prefixed names are not expanded. The constructors have short names too.
type parser struct {
	tb     testing.TB
	terms  *rdf.Dict
	tokens []string
}

type tree struct {
	head string
	args []tree
}

var token = regexp.MustCompile(`(?m)"(?:[^"\\]|\\.)*"[^\s()]*|<[^>]*>|[()]|#.*$|//.*$|/\*(?s:.*?)\*/|[^\s()]+`)

func newParser(tb testing.TB) *parser { return &parser{tb: tb, terms: rdf.NewDict()} }

func (p *parser) trees(text string) []tree {
	p.tokens = nil
	for _, t := range token.FindAllString(text, -1) {
		if t[0] != '#' && t[0] != '/' {
			p.tokens = append(p.tokens, t)
		}
	}
	return p.sequence()
}

func (p *parser) sequence() (trees []tree) {
	for len(p.tokens) > 0 {
		t := p.tokens[0]
		p.tokens = p.tokens[1:]
		switch t {
		case ")":
			return trees
		case "(":
			trees[len(trees)-1].args = p.sequence()
		default:
			trees = append(trees, tree{head: t})
		}
	}
	return trees
}

var ops = map[string]owl.Op{
	"ObjectIntersectionOf": owl.OpIntersectionOf, "and": owl.OpIntersectionOf,
	"ObjectUnionOf": owl.OpUnionOf, "or": owl.OpUnionOf,
	"ObjectComplementOf": owl.OpComplementOf, "not": owl.OpComplementOf,
	"ObjectSomeValuesFrom": owl.OpSomeValuesFrom, "some": owl.OpSomeValuesFrom,
	"ObjectHasValue": owl.OpHasValue, "DataHasValue": owl.OpHasValue, "value": owl.OpHasValue,
	"ObjectOneOf": owl.OpOneOf, "ObjectHasSelf": owl.OpHasSelf,
	"ObjectInverseOf": owl.OpInverseOf, "ObjectPropertyChain": owl.OpPropertyChain,
	"facets": owl.OpDatatypeRestriction, "only": owl.OpAllValuesFrom, "min": owl.OpMinCardinality, "max": owl.OpMaxCardinality, "exactly": owl.OpExactCardinality,
}

var kinds = map[string]owl.AxiomKind{
	"SubClassOf": owl.SubClassOf, "EquivalentClasses": owl.EquivalentClasses, "DisjointClasses": owl.DisjointClasses,
	"DisjointUnion": owl.DisjointUnion, "SubObjectPropertyOf": owl.SubPropertyOf, "EquivalentObjectProperties": owl.EquivalentProperties,
	"ObjectPropertyDomain": owl.PropertyDomain, "ObjectPropertyRange": owl.PropertyRange, "InverseObjectProperties": owl.InverseProperties,
	"FunctionalObjectProperty": owl.FunctionalProperty, "ReflexiveObjectProperty": owl.ReflexiveProperty,
	"SubDataPropertyOf": owl.SubPropertyOf, "IrreflexiveObjectProperty": owl.IrreflexiveProperty,
	"TransitiveObjectProperty": owl.TransitiveProperty, "SameIndividual": owl.SameIndividual,
	"DifferentIndividuals": owl.DifferentIndividuals, "ClassAssertion": owl.ClassAssertion, "ObjectPropertyAssertion": owl.PropertyAssertion,
}

func (p *parser) name(name string) rdf.ID {
	name = strings.Trim(name, "<>")
	name = strings.Replace(name, "owl:", rdf.NamespaceOWL, 1)
	return p.terms.IRI(strings.Replace(name, "xsd:", rdf.NamespaceXSD, 1))
}

// expr reads an expression. A name is of the kind leaf; the reasoner tells
// properties from classes by their place.
func (p *parser) expr(t tree, leaf owl.Op) owl.Expr {
	if strings.HasPrefix(t.head, `"`) {
		spelling, datatype, typed := strings.Cut(t.head, "^^")
		if !typed {
			datatype = "xsd:string"
		}
		return owl.Literal(p.terms.Literal(strings.Trim(spelling, `"`), p.name(datatype)))
	}
	if strings.HasPrefix(t.head, "xsd:") {
		if t.args != nil {
			return owl.Expr{Op: owl.OpFacet, ID: p.name(t.head), Args: []owl.Expr{p.expr(t.args[0], leaf)}}
		}
		leaf = owl.OpDatatype
	}
	if t.args == nil {
		return owl.Expr{Op: leaf, ID: p.name(t.head)}
	}
	e := owl.Expr{Op: ops[t.head]}
	if e.Op == 0 {
		p.tb.Fatalf("unknown constructor %s", t.head)
	}
	for i, arg := range t.args {
		if n, err := strconv.Atoi(arg.head); err == nil {
			e.N = n
		} else if e.Op == owl.OpOneOf || e.Op == owl.OpHasValue && i == 1 {
			e.Args = append(e.Args, p.expr(arg, owl.OpIndividual))
		} else {
			e.Args = append(e.Args, p.expr(arg, owl.OpClass))
		}
	}
	return e
}

func (p *parser) class(text string) owl.Expr { return p.expr(p.trees(text)[0], owl.OpClass) }

func (p *parser) axioms(text string) []owl.Axiom { return p.axiomsOf(p.trees(text)) }

func (p *parser) axiomsOf(trees []tree) (axioms []owl.Axiom) {
	for _, t := range trees {
		switch {
		case t.head == "Ontology":
			axioms = append(axioms, p.axiomsOf(t.args)...)
		case t.head == "Declaration" && t.args[0].head == "Class":
			axioms = append(axioms, owl.Axiom{Kind: owl.Declaration, Args: []owl.Expr{p.expr(t.args[0].args[0], owl.OpClass)}})
		case kinds[t.head] != 0:
			axioms = append(axioms, p.axiom(t))
		case t.args != nil && t.head != "Prefix" && t.head != "Annotation" && t.head != "Declaration":
			p.tb.Fatalf("unknown axiom %s", t.head)
		}
	}
	return axioms
}

func (p *parser) axiom(t tree) owl.Axiom {
	a := owl.Axiom{Kind: kinds[t.head]}
	for i, arg := range t.args {
		leaf := owl.OpClass
		if a.Kind >= owl.ClassAssertion && i > 0 || a.Kind == owl.SameIndividual || a.Kind == owl.DifferentIndividuals {
			leaf = owl.OpIndividual
		}
		if arg.head != "Annotation" {
			a.Args = append(a.Args, p.expr(arg, leaf))
		}
	}
	return a
}
