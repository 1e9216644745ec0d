package describe

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// usage knows the classes that only reflect where a content is used. They stay
// out of descriptions, or a request's content would differ from its acceptance's.
type usage struct {
	vocabulary *commont.Vocabulary
	// classes are the user's classes that follow from use: the range of
	// hasContent, or a class defined through its inverse.
	classes map[rdf.ID]bool
	// above holds the superclasses of those and of CommOnt's.
	above map[rdf.ID]bool
	// properties are the user's properties that follow from use: an inverse of hasContent, or a chain through one.
	properties map[rdf.ID]bool
	// inverses maps each property to those declared its inverse.
	inverses map[rdf.ID][]rdf.ID
}

func (c *Catalog) newUsage() usage {
	u := usage{
		vocabulary: c.vocabulary,
		classes:    map[rdf.ID]bool{},
		above:      map[rdf.ID]bool{},
		properties: map[rdf.ID]bool{},
		inverses:   map[rdf.ID][]rdf.ID{},
	}
	axioms := c.ontology.Schema.Axioms
	for _, a := range axioms {
		if a.Kind == owl.InverseProperties || a.Kind == owl.SymmetricProperty {
			p, q := a.Args[0].ID, a.Args[len(a.Args)-1].ID
			u.inverses[p], u.inverses[q] = append(u.inverses[p], q), append(u.inverses[q], p)
			u.properties[p], u.properties[q] = u.properties[p] || u.isUse(q), u.properties[q] || u.isUse(p)
		}
	}
	for grown := true; grown; {
		grown = false
		for _, a := range axioms {
			if a.Kind == owl.SubPropertyOf && a.Args[0].Op != owl.OpObjectProperty && !u.properties[a.Args[1].ID] && u.looksBack(a.Args[0]) {
				u.properties[a.Args[1].ID], grown = true, true
			}
		}
	}
	for _, a := range axioms {
		for _, e := range Conjuncts(u.impliedByUse(a)...) {
			if e.Op == owl.OpClass && !c.vocabulary.Has(e.ID) {
				u.classes[e.ID] = true
			}
		}
	}
	markAbove := func(class rdf.ID) {
		for _, super := range c.ontology.Superclasses(class) {
			u.above[super] = true
		}
	}
	for class := range u.classes {
		markAbove(class)
	}
	for _, term := range c.vocabulary.Terms {
		markAbove(term)
	}
	return u
}

// impliedByUse returns the classes that an axiom gives to whatever an act or a fluent points at.
func (u usage) impliedByUse(a owl.Axiom) []owl.Expr {
	switch a.Kind {
	case owl.PropertyRange:
		if u.isUse(a.Args[0].ID) {
			return a.Args[1:]
		}
	case owl.PropertyDomain, owl.SubClassOf:
		if u.looksBack(a.Args[0]) {
			return a.Args[1:]
		}
		if u.vocabulary.IsActClass(a.Args[0].ID) {
			return u.demandedOfAll(a.Args[1])
		}
	case owl.EquivalentClasses:
		if slices.ContainsFunc(a.Args, u.looksBack) {
			return slices.DeleteFunc(slices.Clone(a.Args), u.looksBack)
		}
	}
	return nil
}

// demandedOfAll returns the classes that an expression about an act gives to all its contents.
func (u usage) demandedOfAll(class owl.Expr) (classes []owl.Expr) {
	for _, e := range Conjuncts(class) {
		if e.Op == owl.OpAllValuesFrom && u.isUse(e.Args[0].ID) {
			classes = append(classes, e.Args[1])
		}
	}
	return classes
}

func (u usage) isUse(property rdf.ID) bool {
	v := u.vocabulary
	return property == v.HasContent || property == v.IsConditionedTo || property == v.HasCondition || v.IsDynamic(property)
}

// looksBack reports whether an expression follows a link from a content to its user.
func (u usage) looksBack(e owl.Expr) bool {
	switch e.Op {
	case owl.OpObjectProperty:
		return u.properties[e.ID]
	case owl.OpInverseOf:
		return u.isUse(e.Args[0].ID)
	}
	return slices.ContainsFunc(e.Args, u.looksBack)
}

// hides reports whether a class is never part of a description.
func (u usage) hides(class rdf.ID) bool {
	return class.IsStandard() || u.vocabulary.Has(class) || u.classes[class]
}
