package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// This file restates axioms with the bridge's classes in place of existential restrictions.

func (b *builder) restate(a owl.Axiom) {
	switch a.Kind {
	case owl.SubClassOf:
		b.restateInclusion(a.Args[0], a.Args[1])
	case owl.EquivalentClasses:
		for _, e := range a.Args[1:] {
			b.restateInclusion(a.Args[0], e)
			b.restateInclusion(e, a.Args[0])
		}
	case owl.DisjointClasses:
		b.restateDisjointness(a.Args)
	case owl.DisjointUnion:
		b.restateDisjointness(a.Args[1:])
		b.restateInclusion(owl.Or(a.Args[1:]...), a.Args[0])
	case owl.HasKey:
		if restated, changed := restateAll(a.Args, b.condition); changed {
			b.stateFor(b.current, owl.Axiom{Kind: owl.HasKey, Args: restated})
		}
	case owl.PropertyDomain:
		if a.Args[0].Op != owl.OpAnnotationProperty {
			b.restateInclusion(owl.Some(a.Args[0], anything(a.Args[0])), a.Args[1])
		}
	case owl.PropertyRange:
		b.restateInclusion(owl.Class(rdf.OWLThing), owl.All(a.Args[0], a.Args[1]))
	case owl.ClassAssertion:
		b.restateInclusion(owl.OneOf(a.Args[1]), a.Args[0])
	}
}

// anything returns the filler that restricts a property's values in no way.
func anything(property owl.Expr) owl.Expr {
	if property.Op == owl.OpDataProperty {
		return owl.Expr{Op: owl.OpDatatype, ID: rdf.RDFSLiteral}
	}
	return owl.Class(rdf.OWLThing)
}

func (b *builder) restateInclusion(sub, super owl.Expr) {
	left, leftChanged := b.condition(sub)
	if right, rightChanged := b.consequence(super); leftChanged || rightChanged {
		b.stateFor(b.current, subClassOf(left, right))
	}
}

func (b *builder) restateDisjointness(members []owl.Expr) {
	if restated, changed := restateAll(members, b.condition); changed {
		b.stateFor(b.current, owl.Axiom{Kind: owl.DisjointClasses, Args: restated})
	}
}

func restateAll(exprs []owl.Expr, restate func(owl.Expr) (owl.Expr, bool)) (restated []owl.Expr, changed bool) {
	restated = make([]owl.Expr, len(exprs))
	for i, e := range exprs {
		var isNew bool
		restated[i], isNew = restate(e)
		changed = changed || isNew
	}
	return restated, changed
}

// existential returns the ∃R.C that an expression implies, if it is a restriction that implies one.
func existential(e owl.Expr) (some owl.Expr, ok bool) {
	switch e.Op {
	case owl.OpSomeValuesFrom, owl.OpHasValue:
		return e, true
	case owl.OpMinCardinality, owl.OpExactCardinality:
		if len(e.Args) == 1 {
			return owl.Some(e.Args[0], anything(e.Args[0])), e.N > 0
		}
		return owl.Some(e.Args[0], e.Args[1]), e.N > 0
	default:
		return e, false
	}
}

// hasExistential reports whether any part of some axioms implies an ∃R.C.
func hasExistential(axioms []owl.Axiom) bool {
	var within func(e owl.Expr) bool
	within = func(e owl.Expr) bool {
		_, ok := existential(e)
		return ok || slices.ContainsFunc(e.Args, within)
	}
	return slices.ContainsFunc(axioms, func(a owl.Axiom) bool { return slices.ContainsFunc(a.Args, within) })
}

// condition restates the left of an inclusion, and reports whether that changed it.
func (b *builder) condition(e owl.Expr) (_ owl.Expr, changed bool) {
	if e.Op == owl.OpIntersectionOf || e.Op == owl.OpUnionOf {
		e.Args, changed = restateAll(e.Args, b.condition)
		return e, changed
	}
	some, ok := existential(e)
	if !ok || e.Op == owl.OpExactCardinality || e.N > 1 {
		return e, false
	}
	c := b.Concept(some)
	class := b.classOf(c, some)
	if b.sought.add(c) {
		filler, _ := b.condition(some.Args[1])
		b.stateFor(nil, subClassOf(owl.Expr{Op: some.Op, Args: []owl.Expr{some.Args[0], filler}}, class))
	}
	return class, true
}

// consequence restates the right of an inclusion, and reports whether that changed it.
func (b *builder) consequence(e owl.Expr) (_ owl.Expr, changed bool) {
	switch e.Op {
	case owl.OpIntersectionOf, owl.OpAllValuesFrom:
		e.Args, changed = restateAll(e.Args, b.consequence)
		return e, changed
	case owl.OpComplementOf, owl.OpMaxCardinality:
		e.Args, changed = restateAll(e.Args, b.condition)
		return e, changed
	case owl.OpExactCardinality:
		if most, isNew := b.consequence(owl.Expr{Op: owl.OpMaxCardinality, N: e.N, Args: e.Args}); isNew {
			least, _ := b.consequence(owl.Expr{Op: owl.OpMinCardinality, N: e.N, Args: e.Args})
			return owl.And(least, most), true
		}
	}
	some, ok := existential(e)
	if !ok {
		return e, false
	}
	b.promise(some)
	class := b.classOf(b.translate(some), some)
	if e.Op == owl.OpSomeValuesFrom && some.Args[1].Op != owl.OpOneOf {
		return class, true
	}
	return owl.And(class, e), true // Rules have a use of their own for the rest.
}

func (b *builder) promise(e owl.Expr) {
	if some, ok := existential(e); ok {
		b.promises = append(b.promises, some)
	}
	for _, part := range e.Args {
		b.promise(part)
	}
}
