package rl

import (
	"sync"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// FunctionalIn returns the property expression, if any, that one of Rules takes to
// have one value at most. The rule rests on the axiom that says so, as well as on its own.
func (p *Program) FunctionalIn(rule rules.Rule) (property owl.Expr, ok bool) {
	if len(rule.Body) > 0 {
		property, ok = p.functionals[&rule.Body[0]]
	}
	return property, ok
}

// noteFunctional marks the last of the rules for a filler, which is the one that follows the property.
func (p *Program) noteFunctional(added []rules.Rule, property owl.Expr) {
	if len(added) == 0 {
		return
	}
	if p.functionals == nil {
		p.functionals = map[*rules.Atom]owl.Expr{}
	}
	p.functionals[&added[len(added)-1].Body[0]] = property
}

// AxiomOfFact returns the first axiom that gave one of Facts. It reports false for
// any other triple, and for a fact that serves the ontology as a whole.
func (p *Program) AxiomOfFact(fact rdf.Triple) (owl.Axiom, bool) {
	if p.origins == nil {
		return owl.Axiom{}, false
	}
	if axiom := p.origins()[fact]; axiom != nil {
		return *axiom, true
	}
	return owl.Axiom{}, false
}

// indexOrigins returns the function behind [Program.AxiomOfFact]. For each axiom,
// ends holds how many facts there were after it.
func indexOrigins(facts []rdf.Triple, axioms []owl.Axiom, ends []int) func() map[rdf.Triple]*owl.Axiom {
	return sync.OnceValue(func() map[rdf.Triple]*owl.Axiom {
		origins, start := map[rdf.Triple]*owl.Axiom{}, 0
		for i, end := range ends {
			for _, fact := range facts[start:end] {
				if origins[fact] == nil {
					origins[fact] = &axioms[i]
				}
			}
			start = end
		}
		return origins
	})
}
