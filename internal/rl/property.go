package rl

import (
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

func (c *compiler) propertyAxiom(a owl.Axiom) {
	p, q := a.Args[0], a.Args[len(a.Args)-1]
	switch a.Kind {
	case owl.SubPropertyOf:
		if p.Op == owl.OpPropertyChain {
			c.chain(p.Args, q)
		} else {
			c.includeProperty("prp-spo1", p, q)
		}
	case owl.EquivalentProperties:
		for _, other := range a.Args[1:] {
			c.includeProperty("prp-eqp1", p, other)
			c.includeProperty("prp-eqp2", other, p)
		}
	case owl.DisjointProperties:
		c.disjointProperties(a.Args)
	case owl.InverseProperties:
		c.derive("prp-inv1", edge(q, y, x), edge(p, x, y))
		c.derive("prp-inv2", edge(p, y, x), edge(q, x, y))
	case owl.PropertyDomain:
		c.bound(&c.domains, p, q)
		c.imposeOnValues("prp-dom", owl.Inverse(p), q)
	case owl.PropertyRange:
		c.bound(&c.ranges, p, q)
		if p.Op != owl.OpAnnotationProperty || !q.IsDataRange() {
			c.imposeOnValues("prp-rng", p, q)
		}
	case owl.FunctionalProperty:
		c.unify("prp-fp", p)
	case owl.InverseFunctionalProperty:
		same := rules.Property(rdf.OWLSameAs, x, y)
		if p.Op == owl.OpInverseOf {
			c.unify("prp-ifp", p.Args[0])
		} else {
			c.derive("prp-ifp", same, c.valueEdge(p, x, z), c.valueEdge(p, y, z), c.test(distinctIndividuals, x, y))
		}
	case owl.ReflexiveProperty:
		c.derive("prp-rfl", edge(p, x, x), rules.Class(rdf.OWLThing, x))
	case owl.IrreflexiveProperty:
		c.forbid("prp-irp", edge(p, x, x))
	case owl.SymmetricProperty:
		c.derive("prp-symp", edge(p, y, x), edge(p, x, y))
	case owl.AsymmetricProperty:
		c.forbid("prp-asyp", edge(p, x, y), edge(p, y, x))
	case owl.TransitiveProperty:
		c.transitive("prp-trp", stepOf(p).property)
	}
}

func (c *compiler) transitive(name string, p rdf.ID) {
	c.derive(name, rules.Property(p, x, z), rules.Property(p, x, y), rules.Property(p, y, z))
}

func (c *compiler) includeProperty(name string, sub, super owl.Expr) {
	if s, t := stepOf(sub), stepOf(super); s.inverse == t.inverse {
		c.order(&c.propertyOrder, informative(s.property), informative(t.property))
	}
	c.derive(name, edge(super, x, y), edge(sub, x, y))
}

func (c *compiler) chain(steps []owl.Expr, super owl.Expr) {
	var body []rules.Atom
	end := x
	for i, p := range steps {
		if len(body) == maxWidth {
			prefix := rules.Property(c.fresh(), x, end)
			c.derive("prp-spo2", prefix, body...)
			body = append(body[:0], prefix)
		}
		body, end = append(body, edge(p, end, nthVariable(i))), nthVariable(i)
	}
	c.derive("prp-spo2", edge(super, x, end), body...)
}

func (c *compiler) disjointProperties(properties []owl.Expr) {
	name := "prp-adp"
	if len(properties) == 2 {
		name = "prp-pdw"
	}
	atoms := make([]rules.Atom, len(properties))
	for i, p := range properties {
		atoms[i] = c.valueEdge(p, x, y)
	}
	c.disjoint(name, atoms, func() rules.Atom { return rules.Property(c.fresh(), x, y) })
}
