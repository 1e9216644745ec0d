package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Inferred classifies the ontology. It returns SubClassOf axioms between named
// classes that, with those it was given, lead from each class to all that subsume
// it. An unsatisfiable class is put below owl:Nothing alone.
//
// They tell a rule engine what follows from definitions, which it cannot work out.
func (r *Reasoner) Inferred() []owl.Axiom {
	classes := r.namedClasses()
	if r.isPlainHierarchy(classes) {
		return nil
	}
	stated, ranks := r.statedParents(), r.rankClasses(classes, nil)
	var inferred []owl.Axiom
	infer := func(sub Concept, supers ...Concept) {
		for _, super := range supers {
			if super != sub && super != Thing && !slices.Contains(stated[sub], super) {
				inferred = append(inferred, subClassOf(owl.Class(rdf.ID(r.concepts[sub].n)), owl.Class(rdf.ID(r.concepts[super].n))))
			}
		}
	}
	// Rules keep no hierarchy through owl:Thing, so its equivalents are named wherever it is.
	var universal []Concept
	if top := r.saturated(Thing); !top.has(Nothing) {
		universal = slices.DeleteFunc(slices.Clone(top.subsumers.members), func(c Concept) bool { return !r.isNamedClass(c) })
	}
	for i, rank := range ranks {
		switch c := classes[i]; {
		case rank.first == Nothing:
			infer(c, Nothing)
		case rank.first == Thing, rank.first == c && slices.Contains(rank.parents, Thing):
			infer(c, universal...)
		case rank.first == c:
			infer(c, rank.parents...)
		default:
			infer(c, rank.first)
			infer(rank.first, c)
		}
	}
	return inferred
}

// isPlainHierarchy reports whether all that the axioms say of some classes is which
// is right below which. Saturating a deep one would take quadratic time, to find nothing.
func (r *Reasoner) isPlainHierarchy(classes []Concept) bool {
	isSpecial := func(c Concept) bool { return c == Nothing || !r.isNamedClass(c) }
	return len(r.concepts[Thing].told)+len(r.bounds) == 0 && r.top == nil && !slices.ContainsFunc(classes, func(id Concept) bool {
		c := r.concepts[id]
		return len(c.disjointness)+len(c.conjunctions.values) > 0 || slices.ContainsFunc(c.told, isSpecial)
	})
}

func (r *Reasoner) isNamedClass(id Concept) bool {
	c := r.concepts[id]
	return c.form == formClass && r.terms.IsIRI(rdf.ID(c.n)) && !c.isData
}

// statedParents returns the named classes that an axiom puts right above each.
func (r *Reasoner) statedParents() map[Concept][]Concept {
	parents := map[Concept][]Concept{}
	for _, a := range r.axioms {
		isClassAxiom := a.Kind == owl.SubClassOf || a.Kind == owl.EquivalentClasses
		if !isClassAxiom || len(a.Args) != 2 || a.Args[0].Op != owl.OpClass || a.Args[1].Op != owl.OpClass {
			continue
		}
		sub, super := r.translate(a.Args[0]), r.translate(a.Args[1])
		if r.isNamedClass(sub) && r.isNamedClass(super) {
			if parents[sub] = append(parents[sub], super); a.Kind == owl.EquivalentClasses {
				parents[super] = append(parents[super], sub)
			}
		}
	}
	return parents
}
