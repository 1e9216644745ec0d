package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// This file compiles the left of an inclusion: it recognises the members of an
// expression from what is known of them.

// recognisable reports whether rules can find any members of an expression, and
// notes why they cannot find all.
func (c *compiler) recognisable(e owl.Expr) bool {
	if e.IsDataRange() {
		_, known := c.dataRange(e)
		return known
	}
	switch e.Op {
	case owl.OpUnionOf:
		found := false
		for _, operand := range e.Args {
			found = c.recognisable(operand) || found
		}
		return found
	case owl.OpIntersectionOf:
		return !slices.ContainsFunc(e.Args, func(operand owl.Expr) bool { return !c.recognisable(operand) })
	case owl.OpSomeValuesFrom:
		return c.recognisable(e.Filler())
	case owl.OpMinCardinality:
		if e.N <= 1 {
			return e.N == 0 || c.recognisable(e.Filler())
		}
		c.skip("rules cannot show that several values are different")
	case owl.OpAllValuesFrom, owl.OpMaxCardinality, owl.OpExactCardinality:
		c.skip("rules cannot show that a thing has no other values")
	case owl.OpComplementOf:
		c.skip("rules cannot show that a thing is outside a class")
	default:
		return true
	}
	return false
}

// dataRange returns the values of a data range, or notes why they are unknown.
func (c *compiler) dataRange(e owl.Expr) (values owl.DataRange, known bool) {
	values, err := c.datatypes.Range(c.terms, e)
	if err != nil {
		c.skip(err.Error())
	} else if values.IsPartial() {
		c.skip("a pattern is not tried on every spelling of a value that is no text")
	}
	return values, err == nil
}

// define makes the members of a recognisable expression members of a class.
// The name is for a rule whose body is just a named class.
func (c *compiler) define(name string, class rdf.ID, e owl.Expr) {
	head := rules.Class(class, x)
	switch e.Op {
	case owl.OpUnionOf:
		for _, operand := range e.Args {
			if c.recognisable(operand) {
				c.define("cls-uni", class, operand)
			}
		}
	case owl.OpIntersectionOf:
		c.derive("cls-int1", head, c.conjunction(e.Args)...)
	case owl.OpOneOf:
		listed := c.fresh()
		for _, member := range e.Args {
			c.Facts = append(c.Facts, rdf.Triple{S: member.ID, P: rdf.Type, O: listed})
		}
		c.derive("cls-oo", head, rules.Class(listed, x))
	case owl.OpHasValue:
		c.derive("cls-hv2", head, c.hasValue(e.Args[0], x, e.Args[1]))
	case owl.OpHasSelf:
		c.derive("cls-self2", head, edge(e.Args[0], x, x))
	case owl.OpSomeValuesFrom, owl.OpMinCardinality:
		name = "cls-svf1"
		if e.Filler().IsTop() {
			name = "cls-svf2"
		}
		c.derive(name, head, c.existential(e)...)
	default:
		c.derive(name, head, rules.Class(e.ID, x))
	}
}

// classOf returns a class that holds the members of a recognisable expression.
func (c *compiler) classOf(e owl.Expr) rdf.ID {
	if e.IsTop() {
		return rdf.OWLThing
	}
	if len(e.Args) == 0 && e.ID != 0 {
		return e.ID
	}
	class := c.fresh()
	c.define("", class, e)
	return class
}

// member returns the atom that a term is in a recognisable class or data range.
func (c *compiler) member(e owl.Expr, t rules.Term) rules.Atom {
	if e.IsDataRange() && !e.IsTop() {
		values, _ := c.dataRange(e)
		return c.compute("inRange", values, t)
	}
	return rules.Class(c.classOf(e), t)
}

func (c *compiler) existential(e owl.Expr) []rules.Atom {
	if !e.IsExistential() {
		return []rules.Atom{rules.Class(rdf.OWLThing, x)}
	}
	value, member := edge(e.Args[0], x, y), c.member(e.Filler(), y)
	if c.isOpaque(e.Filler()) {
		class := rules.Class(e.Filler().ID, y)
		c.derive("dt-type2", class, value, member)
		member = class
	}
	return []rules.Atom{value, member}
}

// isOpaque reports whether an expression is a datatype whose values are unknown. It
// is then kept as a class, of the literals that name it and those that axioms put in it.
func (c *compiler) isOpaque(e owl.Expr) bool {
	_, isDefined := c.datatypes[e.ID]
	return e.Op == owl.OpDatatype && !isDefined && !xsd.IsKnown(c.terms.Value(e.ID))
}

// conjunction spells out one existential at most. With two, a match would be a
// pair of values, and there can be quadratically many.
func (c *compiler) conjunction(operands []owl.Expr) []rules.Atom {
	body := []rules.Atom{rules.Class(rdf.OWLThing, x)}
	spelledOut := false
	for _, e := range operands {
		if len(body) > maxWidth {
			prefix := rules.Class(c.fresh(), x)
			c.derive("cls-int1", prefix, body...)
			body, spelledOut = append(body[:0], prefix), false
		}
		switch {
		case e.Op == owl.OpHasValue:
			body = append(body, c.hasValue(e.Args[0], x, e.Args[1]))
		case e.IsExistential() && !spelledOut:
			body, spelledOut = append(body, c.existential(e)...), true
		default:
			body = append(body, c.member(e, x))
		}
	}
	return body
}
