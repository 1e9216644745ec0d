package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

const thingRule = "cls-thing"

type entity struct {
	op owl.Op
	id rdf.ID
}

// NeedsIndividuals reports whether a rule is about every individual, as that of a reflexive property is.
func (p *Program) NeedsIndividuals() bool { return p.notice != nil }

// Overlooks reports whether the rules need every individual, but miss those of
// a class or property, since no axiom or rule mentions it.
func (p *Program) Overlooks(e owl.Expr) bool {
	return p.NeedsIndividuals() && !p.seen[entity{e.Op, e.ID}] && (e.Op == owl.OpClass || !p.seen[entity{owl.OpDataProperty, e.ID}])
}

// Notice adds to Rules those that find the individuals of a class or property that the program overlooks.
func (p *Program) Notice(e owl.Expr) {
	if p.Overlooks(e) {
		p.notice(e)
	}
}

// everyIndividual returns the class that stands in for owl:Thing, and has it filled.
func (c *compiler) everyIndividual() rdf.ID {
	c.individuals = c.auxiliary("individuals")
	return c.individuals
}

// findIndividuals takes as an individual whatever is declared as one, is in a
// class that the axioms or rules mention, or is related by a property that they mention.
func (c *compiler) findIndividuals(axioms []owl.Axiom, written []rules.Rule) {
	head := rules.Class(c.individuals, x)
	for _, class := range []rdf.ID{rdf.OWLThing, rdf.OWLNamedIndividual} {
		c.Rules = append(c.Rules, rules.Rule{Name: thingRule, Body: []rules.Atom{rules.Class(class, x)}, Head: []rules.Atom{head}})
	}
	c.derive(thingRule, head, rules.Property(rdf.OWLSameAs, x, y))
	c.derive(thingRule, head, rules.Property(rdf.OWLDifferentFrom, x, y))
	c.derive(thingRule, head, rules.Property(rdf.OWLDifferentFrom, y, x), c.test(isIndividual, x))
	// There is always something, even if nothing is named. A built-in must not meet it, and make more of it.
	hasBuiltin := func(r rules.Rule) bool {
		return slices.ContainsFunc(r.Body, func(a rules.Atom) bool { return a.Kind == rules.BuiltinAtom })
	}
	if !slices.ContainsFunc(written, hasBuiltin) {
		c.Facts = append(c.Facts, rdf.Triple{S: c.auxiliary("something"), P: rdf.Type, O: c.individuals})
	}
	c.seen, c.notice = map[entity]bool{}, c.findIndividualsOf
	for _, a := range axioms {
		// These are triples that may be retracted while the program runs.
		if a.Source == (rdf.Triple{}) || owl.IsSchemaTriple(c.terms, a.Source) {
			walk(a.Args, c.notice)
		}
	}
	for _, r := range written {
		for _, a := range slices.Concat(r.Body, r.Head) {
			switch a.Kind {
			case rules.ClassAtom:
				c.notice(owl.Class(a.Predicate))
			case rules.PropertyAtom:
				c.notice(owl.ObjectProperty(a.Predicate))
			}
		}
	}
}

func (c *compiler) findIndividualsOf(e owl.Expr) {
	if e.ID.IsStandard() || c.seen[entity{e.Op, e.ID}] {
		return
	}
	c.seen[entity{e.Op, e.ID}] = true
	switch head := rules.Class(c.individuals, x); e.Op {
	case owl.OpClass:
		c.derive(thingRule, head, rules.Class(e.ID, x))
	case owl.OpObjectProperty:
		c.derive(thingRule, head, edge(e, x, y))
		c.derive(thingRule, head, edge(e, y, x), c.test(isIndividual, x))
	case owl.OpDataProperty:
		c.derive(thingRule, head, edge(e, x, y))
	case owl.OpIndividual:
		c.Facts = append(c.Facts, rdf.Triple{S: e.ID, P: rdf.Type, O: c.individuals})
	}
}
