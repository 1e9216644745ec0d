package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

const (
	inversesAreOpaque = "an inverse is not followed back along its property"
	countingIsPartial = "values are counted only to merge those of a property that has one at most"
	casesArePartial   = "the cases of a union or complement are not tried one by one"
)

// Unused returns the axioms of which the reasoner may miss consequences.
func (r *Reasoner) Unused() []owl.Unused {
	var unused []owl.Unused
	for _, a := range r.axioms {
		if u := r.shortfall(a); u.Reason != "" {
			u.Axiom = a
			unused = append(unused, u)
		}
	}
	return unused
}

func (r *Reasoner) shortfall(a owl.Axiom) owl.Unused {
	if a.Kind == owl.SubPropertyOf && a.Args[1].ID == rdf.OWLTopObjectProperty {
		return owl.Unused{}
	}
	var reason string
	switch a.Kind {
	case owl.HasKey:
		return owl.Unused{Reason: "keys are not used"}
	case owl.DisjointProperties, owl.InverseFunctionalProperty, owl.IrreflexiveProperty, owl.AsymmetricProperty:
		return owl.Unused{Reason: "this characteristic of properties is not used"}
	case owl.InverseProperties, owl.SymmetricProperty:
		reason = inversesAreOpaque
	case owl.FunctionalProperty:
		reason = countingIsPartial
	case owl.DisjointUnion:
		reason = casesArePartial
	default:
		reason = beyondEL(a.Args)
	}
	if reason == "" && a.Kind == owl.SubPropertyOf && !r.rangesSuit(a.Args[0], a.Args[1]) {
		reason = "a range is not applied to the end of a chain"
	}
	return owl.Unused{Partial: true, Reason: reason}
}

// rangesSuit reports whether the last step of a chain has the ranges of the
// property that it implies, as OWL 2 EL requires.
// See https://www.w3.org/TR/owl2-profiles/#Global_Restrictions.
func (r *Reasoner) rangesSuit(sub, super owl.Expr) bool {
	if sub.Op != owl.OpPropertyChain {
		return true
	}
	r.saturated(Thing)
	last := r.and(slices.Clone(r.closure(r.role(sub.Args[len(sub.Args)-1])).ranges)...)
	return !slices.ContainsFunc(r.closure(r.role(super)).ranges, func(c Concept) bool { return !r.Subsumes(c, last) })
}

// beyondEL gives the reason for the first expression that is not fully understood, if any.
func beyondEL(exprs []owl.Expr) string {
	for _, e := range exprs {
		switch {
		case e.Op == owl.OpInverseOf:
			return inversesAreOpaque
		case e.Op == owl.OpUnionOf, e.Op == owl.OpComplementOf:
			return casesArePartial
		case e.Op == owl.OpAllValuesFrom:
			return "'only' is applied just to the values that 'some' calls for"
		case e.Op == owl.OpMaxCardinality, e.Op == owl.OpExactCardinality, e.Op == owl.OpMinCardinality && e.N > 1:
			return countingIsPartial
		case e.Op == owl.OpIndividual:
			return "an individual is treated as a class, which might have other members or none"
		case e.IsDataRange() && !e.IsTop():
			return "data ranges are compared with literals, and with one another only by their form"
		case e.ID == rdf.OWLTopObjectProperty, e.ID == rdf.OWLTopDataProperty:
			return "the top property is not known to relate things that nothing else does"
		}
		if reason := beyondEL(e.Args); reason != "" {
			return reason
		}
	}
	return ""
}
