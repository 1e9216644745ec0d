package owl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// valueSet is a part of a data range.
type valueSet interface {
	// decides reports whether a term is known to be inside the set, or else known to be outside it.
	decides(c candidate, inside bool) bool
}

// candidate is a term with its value, which is read once for all the parts of a range.
type candidate struct {
	terms *rdf.Dict
	id    rdf.ID
	value xsd.Value
}

func (c candidate) isKnown() bool { return c.value.Kind() != xsd.KindUnknown }

type oneValue rdf.ID

func (v oneValue) decides(c candidate, inside bool) bool {
	if inside {
		return xsd.SameValue(c.terms, c.id, rdf.ID(v))
	}
	return xsd.DifferentValue(c.terms, c.id, rdf.ID(v))
}

// shortList is how many literals are tried one by one.
const shortList = 8

// enumeration is a longer list of literals.
type enumeration struct {
	members    map[xsd.Key][]rdf.ID
	hasUnknown bool
}

func newEnumeration(terms *rdf.Dict, literals []Expr) *enumeration {
	e := &enumeration{members: make(map[xsd.Key][]rdf.ID, len(literals))}
	for _, literal := range literals {
		v := xsd.ValueOf(terms, literal.ID)
		key := v.Key(false)
		e.members[key], e.hasUnknown = append(e.members[key], literal.ID), e.hasUnknown || v.Kind() == xsd.KindUnknown
	}
	return e
}

func (e *enumeration) decides(c candidate, inside bool) bool {
	isListed := slices.ContainsFunc(e.members[c.value.Key(false)], func(member rdf.ID) bool { return xsd.SameValue(c.terms, c.id, member) })
	return isListed == inside && (inside || c.isKnown() && !e.hasUnknown)
}

type valueSpace rdf.ID

func (datatype valueSpace) decides(c candidate, inside bool) bool {
	if inside {
		return xsd.InDatatype(c.terms, c.id, rdf.ID(datatype))
	}
	return xsd.OutsideDatatype(c.terms, c.id, rdf.ID(datatype))
}

type facet struct {
	name  string
	limit xsd.Value
}

func (f facet) decides(c candidate, inside bool) bool {
	holds, err := xsd.Facet(f.name, f.limit)
	return err == nil && c.isKnown() && holds(c.value) == inside
}

// pattern keeps its test, which is too dear to compile for each literal.
type pattern struct{ matches func(xsd.Value) bool }

// decides rules out only texts. Any other value may have a spelling that matches, as 1.5 has in 1.50.
func (p pattern) decides(c candidate, inside bool) bool {
	if c.value.IsText() {
		return p.matches(c.value) == inside
	}
	return inside && c.isKnown() && (p.matches(c.value) || p.matches(xsd.String(c.terms.Value(c.id))))
}

type complement struct{ operand valueSet }

func (s complement) decides(c candidate, inside bool) bool { return s.operand.decides(c, !inside) }

type combination struct {
	left, right valueSet
	isUnion     bool
}

func (s combination) decides(c candidate, inside bool) bool {
	if inside == s.isUnion {
		return s.left.decides(c, inside) || s.right.decides(c, inside)
	}
	return s.left.decides(c, inside) && s.right.decides(c, inside)
}
