package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
)

// Mirrored returns what the axioms about properties say of their inverses, for an
// EL reasoner, to which an inverse is just another property. It returns nil if no axiom has an inverse.
func Mirrored(axioms []owl.Axiom) []owl.Axiom {
	if !slices.ContainsFunc(axioms, hasInverse) {
		return nil
	}
	var mirrored []owl.Axiom
	add := func(kind owl.AxiomKind, args ...owl.Expr) {
		mirrored = append(mirrored, owl.Axiom{Kind: kind, Args: args})
	}
	for _, a := range axioms {
		if len(a.Args) == 0 || a.Args[0].Op == owl.OpDataProperty || a.Args[0].Op == owl.OpAnnotationProperty {
			continue
		}
		switch a.Kind {
		case owl.SubPropertyOf, owl.EquivalentProperties, owl.TransitiveProperty, owl.ReflexiveProperty:
			add(a.Kind, inverses(a.Args)...)
		case owl.PropertyDomain:
			add(owl.PropertyRange, owl.Inverse(a.Args[0]), a.Args[1])
		case owl.PropertyRange:
			add(owl.PropertyDomain, owl.Inverse(a.Args[0]), a.Args[1])
		}
	}
	return mirrored
}

func hasInverse(a owl.Axiom) bool {
	found := a.Kind == owl.InverseProperties || a.Kind == owl.SymmetricProperty
	walk(a.Args, func(e owl.Expr) { found = found || e.Op == owl.OpInverseOf })
	return found
}

func inverses(properties []owl.Expr) []owl.Expr {
	inverted := make([]owl.Expr, len(properties))
	for i, p := range properties {
		if inverted[i] = owl.Inverse(p); p.Op == owl.OpPropertyChain {
			inverted[i] = owl.Expr{Op: p.Op, Args: inverses(p.Args)}
			slices.Reverse(inverted[i].Args)
		}
	}
	return inverted
}
