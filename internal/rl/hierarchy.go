package rl

import (
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// hierarchy is the auxiliary property that leads from a class or property to
// those that include it, or to its domains or ranges. The engine closes it, since the
// closure can be quadratic, and only its pairs of two different names are published.
type hierarchy struct {
	role string
	// id is zero while the hierarchy is empty.
	id rdf.ID
}

// order states that each of subs is included in each of supers.
func (c *compiler) order(h *hierarchy, subs, supers []rdf.ID) {
	if len(subs) > 1 && len(supers) > 1 {
		between := []rdf.ID{c.fresh()}
		c.order(h, subs, between)
		subs = between
	}
	for _, sub := range subs {
		for _, super := range supers {
			if h.id == 0 {
				h.id = c.auxiliary(h.role)
			}
			c.Facts = append(c.Facts, rdf.Triple{S: sub, P: h.id, O: super})
		}
	}
}

// namedParts returns the classes that are operands of a union or an intersection,
// at any depth: scm-uni and scm-int.
func namedParts(e owl.Expr, op owl.Op) []rdf.ID {
	if e.Op == owl.OpClass {
		return informative(e.ID)
	}
	var parts []rdf.ID
	if e.Op == op {
		for _, operand := range e.Args {
			parts = append(parts, namedParts(operand, op)...)
		}
	}
	return parts
}

// informative returns the class or property, unless everything is below it.
func informative(id rdf.ID) []rdf.ID {
	if id == rdf.OWLThing || id == rdf.OWLTopObjectProperty || id == rdf.OWLTopDataProperty {
		return nil
	}
	return []rdf.ID{id}
}

// bound states that a named property has a domain or a range.
func (c *compiler) bound(h *hierarchy, p, e owl.Expr) {
	if p.Op == owl.OpInverseOf {
		return
	}
	classes := namedParts(e, owl.OpIntersectionOf)
	if e.Op == owl.OpDatatype && !e.IsTop() {
		classes = []rdf.ID{e.ID}
	}
	c.order(h, informative(p.ID), classes)
}

// closeBounds passes domains or ranges up to superclasses, and down to subproperties.
func (c *compiler) closeBounds(h hierarchy, name string, published rdf.ID) {
	if h.id == 0 {
		return
	}
	if c.classOrder.id != 0 {
		c.derive(name+"1", rules.Property(h.id, x, z), rules.Property(h.id, x, y), rules.Property(c.classOrder.id, y, z))
	}
	if c.propertyOrder.id != 0 {
		c.derive(name+"2", rules.Property(h.id, x, z), rules.Property(c.propertyOrder.id, x, y), rules.Property(h.id, y, z))
	}
	c.derive(name+"1", rules.Property(published, x, y), rules.Property(h.id, x, y), c.test(distinctNames, x, y))
}

func (c *compiler) closeHierarchy(h hierarchy, subName string, sub rdf.ID, equivalentName string, equivalent rdf.ID) {
	if h.id == 0 {
		return
	}
	below, names := rules.Property(h.id, x, y), c.test(distinctNames, x, y)
	c.transitive(subName, h.id)
	c.derive(subName, rules.Property(sub, x, y), below, names)
	c.derive(equivalentName, rules.Property(equivalent, x, y), below, rules.Property(h.id, y, x), names)
}
