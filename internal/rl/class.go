package rl

import (
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// include compiles sub ⊑ super.
func (c *compiler) include(name string, sub, super owl.Expr) {
	c.order(&c.classOrder, namedParts(sub, owl.OpUnionOf), namedParts(super, owl.OpIntersectionOf))
	switch {
	case super.IsTop() || !c.recognisable(sub):
	case sub.Op == owl.OpClass:
		c.impose(name, sub.ID, super)
	default:
		if class, ok := c.classWithin(super); ok {
			c.define(name, class, sub)
		}
	}
}

// equate relates each class to one of them, by choice a named one, which is as
// good on the left of an inclusion as on the right.
func (c *compiler) equate(classes []owl.Expr) {
	at := slices.IndexFunc(classes, func(e owl.Expr) bool { return e.Op == owl.OpClass })
	if at < 0 {
		at, classes = 0, append([]owl.Expr{owl.Class(c.fresh())}, classes...)
	}
	for i, e := range classes {
		if i != at {
			c.include("cax-eqc1", classes[at], e)
			c.include("cax-eqc2", e, classes[at])
		}
	}
}

func (c *compiler) disjointClasses(classes []owl.Expr) {
	name := "cax-adc"
	if len(classes) == 2 {
		name = "cax-dw"
	}
	var members []rules.Atom
	for _, e := range classes {
		if c.recognisable(e) {
			members = append(members, rules.Class(c.classOf(e), x))
		}
	}
	c.disjoint(name, members, func() rules.Atom { return rules.Class(c.fresh(), x) })
}

// disjoint forbids any two of the atoms to hold together. Too many to pair off
// are split into groups, each with a fresh atom for its union, and those are
// disjoint in turn: the rules stay linear in number.
func (c *compiler) disjoint(name string, atoms []rules.Atom, fresh func() rules.Atom) {
	if len(atoms) <= maxWidth {
		for i, a := range atoms {
			for _, b := range atoms[i+1:] {
				c.forbid(name, a, b)
			}
		}
		return
	}
	var unions []rules.Atom
	for group := range slices.Chunk(atoms, maxWidth) {
		c.disjoint(name, group, fresh)
		union := fresh()
		for _, a := range group {
			c.derive(name, union, a)
		}
		unions = append(unions, union)
	}
	c.disjoint(name, unions, fresh)
}

func (c *compiler) key(class owl.Expr, properties []owl.Expr) {
	if !c.recognisable(class) {
		return
	}
	id := c.classOf(class)
	body := []rules.Atom{rules.Class(id, x), rules.Class(id, y)}
	for i, p := range properties {
		body = append(body, c.valueEdge(p, x, nthVariable(i)), c.valueEdge(p, y, nthVariable(i)))
	}
	c.derive("prp-key", rules.Property(rdf.OWLSameAs, x, y), append(body, c.test(distinctIndividuals, x, y))...)
}

func nthVariable(i int) rules.Term { return rules.Var("v" + strconv.Itoa(i+1)) }
