package functional

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl"
)

// slabSize is how many expressions are allocated at once.
const slabSize = 256

// construct returns what the token is the keyword of, or nil.
func (p *parser) construct() *owl.Construct {
	if p.kind != tokenWord {
		return nil
	}
	return p.constructs[string(p.text())]
}

func (p *parser) axiom() (a owl.Axiom, err error) {
	c := p.construct()
	if !owl.SortAxiom.AllowsConstruct(c) {
		if p.at("Import") || p.at("Annotation") {
			return a, p.errorf("an %s of the ontology goes before its first axiom; move it there", p.text())
		}
		return a, p.misfit(owl.SortAxiom, nil)
	}
	a = owl.Axiom{Kind: c.Kind, Line: p.line}
	if err := p.open(c.Name); err != nil {
		return a, err
	}
	if a.Annotations, err = p.appendAnnotations(nil); err != nil {
		return a, err
	}
	a.Args, err = p.args(c)
	return a, err
}

func (p *parser) appendAnnotations(annotations []owl.Annotation) (_ []owl.Annotation, err error) {
	for p.at("Annotation") {
		var a owl.Annotation
		if err := p.open("Annotation"); err != nil {
			return nil, err
		}
		if a.Annotations, err = p.appendAnnotations(nil); err != nil {
			return nil, err
		}
		if a.Property, err = p.iri("an annotation property"); err != nil {
			return nil, err
		}
		value, err := p.expr(owl.SortAnnotationValue, nil)
		if err != nil {
			return nil, err
		}
		if err := p.close("Annotation"); err != nil {
			return nil, err
		}
		a.Value = value.ID
		annotations = append(annotations, a)
	}
	return annotations, nil
}

// args reads the arguments of a construct, and its closing parenthesis.
func (p *parser) args(c *owl.Construct) ([]owl.Expr, error) {
	base := len(p.stack)
	for n := 0; n < c.Min || p.kind != ')' && p.kind != tokenEnd && c.Arg(n) != 0; n++ {
		if c.Arg(n) == owl.SortKey {
			if err := p.keys(c); err != nil {
				return nil, err
			}
			break
		}
		if err := p.push(c.Arg(n), c); err != nil {
			return nil, err
		}
	}
	return p.pop(base), p.close(c.Name)
}

func (p *parser) push(sort owl.Sort, within *owl.Construct) error {
	e, err := p.expr(sort, within)
	p.stack = append(p.stack, e)
	return err
}

func (p *parser) pop(base int) []owl.Expr {
	args := p.stack[base:]
	if p.stack = p.stack[:base]; len(args) > cap(p.slab)-len(p.slab) {
		p.slab = make([]owl.Expr, 0, max(slabSize, len(args)))
	}
	start := len(p.slab)
	p.slab = append(p.slab, args...)
	return p.slab[start:len(p.slab):len(p.slab)]
}

// keys reads the two lists of HasKey.
func (p *parser) keys(c *owl.Construct) error {
	base := len(p.stack)
	for _, sort := range []owl.Sort{owl.SortObjectPropertyExpression, owl.SortDataProperty} {
		if p.kind != '(' {
			return p.expected("'(', as in HasKey(:Class (:objectProperty) (:dataProperty))")
		}
		for p.next(); p.kind != ')'; {
			if err := p.push(sort, c); err != nil {
				return err
			}
		}
		p.next()
	}
	if len(p.stack) == base {
		return p.errorf("the key is empty; name at least one property")
	}
	return nil
}

// expr reads an argument. Messages name the construct that it is within, unless that is nil.
func (p *parser) expr(sort owl.Sort, within *owl.Construct) (e owl.Expr, err error) {
	switch isName := p.atName(); {
	case isName && p.atBlank():
		if sort.AllowsLeaf(owl.OpIndividual) && sort != owl.SortEntity {
			return owl.Individual(p.blank()), nil
		}
	case isName && sort.Named() != 0:
		e.ID, err = p.iri("")
		e.Op = sort.Named()
		return e, err
	case isName && sort == owl.SortFacet:
		return p.facet(within)
	case p.kind == tokenString && sort.AllowsLeaf(owl.OpLiteral):
		id, err := p.literal()
		return owl.Literal(id), err
	case sort.AllowsConstruct(p.construct()):
		return p.compound(p.construct())
	case p.kind == tokenWord:
		if e.Op = owl.LeafNamed(string(p.text())); sort.AllowsLeaf(e.Op) && (sort == owl.SortEntity || e.Op == owl.OpVariable) {
			e.ID, err = p.wrapped(owl.LeafName(e.Op))
			return e, err
		}
	}
	return e, p.misfit(sort, within)
}

func (p *parser) facet(within *owl.Construct) (owl.Expr, error) {
	id, err := p.iri("a facet")
	if err != nil {
		return owl.Expr{}, err
	}
	value, err := p.expr(owl.SortLiteral, within)
	return owl.Expr{Op: owl.OpFacet, ID: id, Args: []owl.Expr{value}}, err
}

func (p *parser) compound(c *owl.Construct) (e owl.Expr, err error) {
	e.Op = c.Op
	switch err = p.open(c.Name); {
	case err != nil:
	case c.IsCardinality():
		e.N, err = p.number()
	case c.Op == owl.OpBuiltInAtom:
		e.ID, err = p.iri("the IRI of a built-in")
	}
	if err == nil {
		e.Args, err = p.args(c)
	}
	return e, err
}

func (p *parser) number() (int, error) {
	n, err := strconv.Atoi(string(p.text()))
	if err != nil || n < 0 {
		return 0, p.expected("a whole number, 0 or more")
	}
	p.next()
	return n, nil
}

// misfit reports that the token does not start something of a sort, with the likely cure.
func (p *parser) misfit(sort owl.Sort, within *owl.Construct) error {
	wanted := sort.String()
	if within != nil {
		wanted += " in " + within.Name
	}
	return p.errorf("expected %s, found %s%s", wanted, p.describe(), p.cure(sort))
}

func (p *parser) cure(sort owl.Sort) string {
	word := source.Brief(p.text())
	switch c := p.construct(); {
	case c != nil && c.Sort == owl.SortAxiom:
		return "; look for a missing ')' before here"
	case sort == owl.SortEntity:
		return "; write it as Class(:A), ObjectProperty(:p), DataProperty(:p), AnnotationProperty(:p), Datatype(:d) or NamedIndividual(:a)"
	case p.kind != tokenWord || p.atName() || !strings.HasPrefix(p.describe(), "'"):
		return ""
	}
	nearest, least := "", len(word)/4+1
	for c := range owl.Constructs() {
		// Such as SomeValuesFrom for ObjectSomeValuesFrom, or DataUnionOf for ObjectUnionOf.
		d := typo.Distance(stem(word), stem(c.Name))
		if sort.AllowsConstruct(c) && d < least {
			nearest, least = c.Name, d
		}
	}
	switch {
	case nearest != "":
		return "; did you mean " + nearest + "?"
	case p.construct() != nil:
		return ""
	case sort.AllowsLeaf(owl.OpLiteral):
		return fmt.Sprintf(`; a literal goes in quotes, as in "%s" or "5"^^xsd:integer`, word)
	case sort.Named() != 0:
		return "; a name needs a prefix, as in :" + word
	}
	return ""
}

func stem(keyword string) string {
	return strings.NewReplacer("object", "", "data", "").Replace(strings.ToLower(keyword))
}
