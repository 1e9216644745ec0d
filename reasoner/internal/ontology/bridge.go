package ontology

import (
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// classified returns what the classifier can tell the rules: which classes are
// below which, and if there are individuals, what follows for them from values
// that have no name. None of it depends on the facts, so an edit to those leaves
// it as it is, and the engine's one fixpoint is that of RL, EL and SWRL together.
func (o *Ontology) classified(written []rules.Rule) []owl.Axiom {
	inferred := o.Classifier().Inferred()
	if o.bridge = (el.Bridge{}); o.isPopulated {
		o.bridge = o.Classifier().Bridge(o.otherExpressions(written), o.classFor)
	}
	return append(inferred, o.bridge.Axioms...)
}

// classFor gives a restriction the same class after every edit, so that its rules need not run again.
func (o *Ontology) classFor(restriction owl.Expr) rdf.ID {
	label := restriction.Format(func(id rdf.ID) string { return "#" + strconv.Itoa(int(id)) })
	return o.Terms.BlankBytes([]byte(label), o.bridgeScope)
}

// otherExpressions returns, as axioms, the uses of class expressions that the
// classifier does not know of: in assertions, and in the atoms of rules.
func (o *Ontology) otherExpressions(written []rules.Rule) []owl.Axiom {
	var axioms []owl.Axiom
	for _, a := range o.Schema.Axioms {
		if a.Kind == owl.ClassAssertion {
			axioms = append(axioms, a)
		}
	}
	for _, r := range written {
		for i, atom := range slices.Concat(r.Body, r.Head) {
			switch e, ok := o.Schema.ClassExpression(atom.Predicate); {
			case !ok || atom.Kind != rules.ClassAtom:
			case i < len(r.Body):
				axioms = append(axioms, subClassOf(e, owl.Class(atom.Predicate)))
			default:
				axioms = append(axioms, subClassOf(owl.Class(atom.Predicate), e))
			}
		}
	}
	return axioms
}

func subClassOf(sub, super owl.Expr) owl.Axiom {
	return owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{sub, super}}
}

// hasIndividuals reports whether the axioms, the rules or some triples speak of any individual.
func (o *Ontology) hasIndividuals(triples []rdf.Triple) bool {
	return len(o.textRules) > 0 || slices.ContainsFunc(triples, o.isAboutIndividual) ||
		slices.ContainsFunc(o.Schema.Axioms, func(a owl.Axiom) bool { return len(appendIndividuals(nil, a.Args)) > 0 })
}

// isAboutIndividual errs towards yes: the triples that spell a rule count.
func (o *Ontology) isAboutIndividual(t rdf.Triple) bool {
	switch t.P {
	case rdf.OWLSameAs, rdf.OWLDifferentFrom:
		return true
	case rdf.Type:
		return !t.O.IsStandard() || t.O == rdf.OWLThing || t.O == rdf.OWLNothing || t.O == rdf.OWLNamedIndividual
	case rdf.OWLTopObjectProperty, rdf.OWLTopDataProperty, rdf.OWLBottomObjectProperty, rdf.OWLBottomDataProperty:
		return true
	}
	return !t.P.IsStandard() && !o.Schema.IsAnnotationProperty(t.P)
}

func appendIndividuals(ids []rdf.ID, exprs []owl.Expr) []rdf.ID {
	for _, e := range exprs {
		if e.Op == owl.OpIndividual {
			ids = append(ids, e.ID)
		}
		ids = appendIndividuals(ids, e.Args)
	}
	return ids
}

// IsTerminology reports whether the ontology has only classes and properties.
// It can then be classified without [Ontology.Run].
func (o *Ontology) IsTerminology() bool { return o.regime == OWL && !o.isPopulated && o.CommOnt == nil }
