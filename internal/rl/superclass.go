package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// This file compiles the right of an inclusion: it draws the consequences of
// being in an expression.

// impose makes the members of a class members of an expression. The name is for
// a rule whose head is just a named class.
func (c *compiler) impose(name string, class rdf.ID, e owl.Expr) {
	subject := rules.Class(class, x)
	if e.IsDataRange() {
		c.confine(e, x, subject)
		return
	}
	switch e.Op {
	case owl.OpIntersectionOf:
		for _, operand := range e.Args {
			c.impose("cls-int2", class, operand)
		}
	case owl.OpUnionOf, owl.OpOneOf:
		c.imposeChoice(name, class, e.Args)
	case owl.OpIndividual:
		same := rules.Property(rdf.OWLSameAs, x, rules.Const(e.ID))
		c.derive("cls-oo2", same, subject, c.test(isIndividual, x))
	case owl.OpComplementOf:
		if c.recognisable(e.Args[0]) {
			c.forbid("cls-com", subject, c.member(e.Args[0], x))
		}
	case owl.OpAllValuesFrom:
		c.imposeOnValues("cls-avf", e.Args[0], e.Args[1], subject)
	case owl.OpHasValue:
		c.derive("cls-hv1", edge(e.Args[0], x, rules.Const(e.Args[1].ID)), subject)
	case owl.OpHasSelf:
		c.derive("cls-self1", edge(e.Args[0], x, x), subject)
	case owl.OpSomeValuesFrom, owl.OpMinCardinality, owl.OpMaxCardinality, owl.OpExactCardinality:
		if e.IsExistential() {
			c.imposeExistence(class, e)
		}
		if e.Op == owl.OpMaxCardinality || e.Op == owl.OpExactCardinality {
			c.imposeMaximum(class, e)
		}
	default:
		c.derive(name, rules.Class(e.ID, x), subject)
	}
}

// confine forbids a literal to be outside a data range, given the conditions.
func (c *compiler) confine(e owl.Expr, literal rules.Term, conditions ...rules.Atom) {
	if values, known := c.dataRange(e); known && !e.IsTop() {
		c.forbid("dt-not-type", append(conditions, c.compute("outsideRange", values.Complement(), literal))...)
	}
}

const alternatives = "rules cannot choose between alternatives"

func (c *compiler) imposeChoice(name string, class rdf.ID, choices []owl.Expr) {
	switch len(choices) {
	case 0:
		c.impose(name, class, owl.Class(rdf.OWLNothing))
	case 1:
		c.impose(name, class, choices[0])
	default:
		c.skip(alternatives)
	}
}

// classWithin returns a class whose members are made members of an expression.
// It reports false if nothing would follow from that.
func (c *compiler) classWithin(e owl.Expr) (class rdf.ID, ok bool) {
	if e.IsTop() || e.Op == owl.OpClass {
		return e.ID, !e.IsTop()
	}
	class, before := c.fresh(), len(c.Rules)
	c.impose("cax-sco", class, e)
	return class, len(c.Rules) > before
}

// imposeOnValues puts x's values of a property in the filler, given the conditions.
func (c *compiler) imposeOnValues(name string, p, filler owl.Expr, conditions ...rules.Atom) {
	if c.isOpaque(filler) {
		c.derive(name, rules.Class(filler.ID, y), append(conditions, edge(p, x, y))...)
	} else if filler.IsDataRange() {
		c.confine(filler, y, append(conditions, edge(p, x, y))...)
	} else if class, ok := c.classWithin(filler); ok {
		c.derive(name, rules.Class(class, y), append(conditions, edge(p, x, y))...)
	}
}

// imposeExistence cannot make the value that is promised, but knows it if there
// is just one that it could be.
func (c *compiler) imposeExistence(class rdf.ID, e owl.Expr) {
	p, filler, subject := e.Args[0], e.Filler(), rules.Class(class, x)
	if isOneValue(e) {
		c.impose("", class, owl.HasValue(p, filler.Args[0]))
		return
	}
	c.skip(promisedValue)
	switch u := c.use(p); {
	case u.functional:
		before := len(c.Rules)
		c.imposeOnValues("cls-svf-maxc", p, filler, subject)
		c.noteFunctional(c.Rules[before:], p)
	case u.limited:
		c.imposeOnValues("cls-svf-maxc", p, filler, subject, rules.Class(c.single(p), x))
	}
}

// isOneValue reports whether an existential restriction names its value.
func isOneValue(e owl.Expr) bool {
	return e.IsExistential() && e.N <= 1 && e.Filler().Op == owl.OpOneOf && len(e.Filler().Args) == 1
}

// single returns the class of things that have one value of a property at most.
func (c *compiler) single(p owl.Expr) rdf.ID { return c.auxiliary("single", p) }

func (c *compiler) imposeMaximum(class rdf.ID, e owl.Expr) {
	if e.N > 1 {
		c.skip("rules cannot choose which of several values are the same")
		return
	}
	p, filler, subject := e.Args[0], e.Filler(), rules.Class(class, x)
	if !c.recognisable(filler) {
		return
	}
	names := [...]string{"cls-maxqc1", "cls-maxqc3"}
	if len(e.Args) == 1 {
		names = [...]string{"cls-maxc1", "cls-maxc2"}
	} else if filler.IsTop() {
		names = [...]string{"cls-maxqc2", "cls-maxqc4"}
	}
	first := c.member(filler, y)
	if e.N == 0 {
		c.forbid(names[0], subject, edge(p, x, y), first)
		return
	}
	second := first
	second.Args = []rules.Term{z}
	c.unify(names[1], p, subject, first, second)
	if u := c.use(p); filler.IsTop() && u.promised && !u.functional {
		c.derive("cls-svf-maxc", rules.Class(c.single(p), x), subject)
	}
}

// unify makes any two values y and z of x the same, given the conditions.
// Literals cannot be made the same: they are, or the ontology is inconsistent.
func (c *compiler) unify(name string, p owl.Expr, conditions ...rules.Atom) {
	both := slices.Concat(conditions, []rules.Atom{edge(p, x, y), edge(p, x, z)})
	if c.use(p).takesIndividuals() {
		c.derive(name, rules.Property(rdf.OWLSameAs, y, z), append(both, c.testPair(distinctIndividuals, isIndividual)...)...)
	}
	if p.Op != owl.OpInverseOf && c.use(p).takesLiterals() {
		c.checkLiterals(p)
		c.forbid(name, append(both, c.testPair(differentValues, hasKnownValue)...)...)
	}
}

// testPair tests y with z, and each alone for what that needs of it. A value of
// the wrong kind is then dropped before it is paired with all the others.
func (c *compiler) testPair(both, each test) []rules.Atom {
	return []rules.Atom{c.test(each, y), c.test(both, y, z), c.test(each, z)}
}
