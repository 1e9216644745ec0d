package owl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// Datatypes maps the datatypes that an ontology defines to their definitions.
type Datatypes map[rdf.ID]Expr

// DefinedDatatypes returns the datatypes that the axioms define.
func DefinedDatatypes(axioms []Axiom) Datatypes {
	defined := Datatypes{}
	for _, a := range axioms {
		if a.Kind == DatatypeDefinition && a.Args[0].Op == OpDatatype {
			defined[a.Args[0].ID] = a.Args[1]
		}
	}
	return defined
}

// DataRange is a set of values. Two that are made from the same expression are
// equal by ==, unless it has a pattern facet or a long list of literals.
//
// A term whose value is unknown may be neither in a range nor in its complement.
type DataRange struct {
	set     valueSet
	partial bool
}

// IsPartial reports whether even a known value may be neither. That is so where a
// pattern restricts a datatype such as xsd:decimal, whose values have many spellings.
func (r DataRange) IsPartial() bool { return r.partial }

// Contains reports whether a term is a literal known to be in the range.
func (r DataRange) Contains(terms *rdf.Dict, id rdf.ID) bool {
	return r.set.decides(candidate{terms, id, xsd.ValueOf(terms, id)}, true)
}

// Complement returns the range of all other values.
func (r DataRange) Complement() DataRange { return DataRange{complement{r.set}, r.partial} }

// Ready and [DataRange.Solve] make a range a built-in of one argument, for a rule's body.
func (DataRange) Ready(bound []bool) bool { return bound[0] }

// Solve calls yield if the range contains the argument.
func (r DataRange) Solve(terms *rdf.Dict, args []rdf.ID, yield func()) error {
	if r.Contains(terms, args[0]) {
		yield()
	}
	return nil
}

// Range returns the values of a data range, or an error that says why they are unknown.
//
// See https://www.w3.org/TR/owl2-syntax/#Data_Ranges.
func (d Datatypes) Range(terms *rdf.Dict, dataRange Expr) (DataRange, error) {
	b := &rangeBuilder{terms: terms, defined: d}
	set, err := b.build(dataRange)
	return DataRange{set, b.partial}, err
}

// maxRangeParts stops a definition that contains itself, or doubles at each level.
const maxRangeParts = 10_000

type rangeBuilder struct {
	terms   *rdf.Dict
	defined Datatypes
	parts   int
	partial bool
}

func (b *rangeBuilder) build(e Expr) (valueSet, error) {
	if e.Op == OpLiteral {
		return oneValue(e.ID), nil
	}
	if b.parts++; b.parts > maxRangeParts {
		return nil, fmt.Errorf("a data range contains itself, or has more than %d parts", maxRangeParts)
	}
	switch e.Op {
	case OpDatatype, OpClass:
		if definition, ok := b.defined[e.ID]; ok {
			return b.build(definition)
		}
		return valueSpace(e.ID), nil
	case OpFacet:
		f := facet{b.terms.Value(e.ID), xsd.ValueOf(b.terms, e.Args[0].ID)}
		holds, err := xsd.Facet(f.name, f.limit)
		if b.isPattern(e) {
			return &pattern{holds}, err
		}
		return f, err
	case OpComplementOf:
		operand, err := b.build(e.Args[0])
		return complement{operand}, err
	case OpOneOf, OpUnionOf:
		if len(e.Args) > shortList && !slices.ContainsFunc(e.Args, func(e Expr) bool { return e.Op != OpLiteral }) {
			return newEnumeration(b.terms, e.Args), nil
		}
		return b.combine(e.Args, true)
	case OpDatatypeRestriction:
		if slices.ContainsFunc(e.Args, b.isPattern) && !xsd.IsTextual(b.terms.Value(e.Args[0].ID)) {
			b.partial = true
		}
		set, err := b.combine(e.Args, false)
		return set, cmp.Or(err, b.checkFacets(e))
	case OpIntersectionOf:
		return b.combine(e.Args, false)
	default:
		return nil, errors.New("a data range can only be a datatype, a list of literals, facets, or a union, intersection or complement of those")
	}
}

func (b *rangeBuilder) checkFacets(restriction Expr) (err error) {
	for _, f := range restriction.Args {
		if base := restriction.Args[0]; err == nil && f.Op == OpFacet && base.Op == OpDatatype {
			err = xsd.CheckFacet(b.terms.Value(base.ID), b.terms.Value(f.ID), xsd.ValueOf(b.terms, f.Args[0].ID))
		}
	}
	return err
}

func (b *rangeBuilder) isPattern(e Expr) bool {
	return e.Op == OpFacet && b.terms.Value(e.ID) == rdf.NamespaceXSD+"pattern"
}

func (b *rangeBuilder) combine(operands []Expr, isUnion bool) (valueSet, error) {
	switch {
	case len(operands) == 0 && isUnion:
		return complement{valueSpace(rdf.RDFSLiteral)}, nil
	case len(operands) == 0:
		return valueSpace(rdf.RDFSLiteral), nil
	case len(operands) == 1:
		return b.build(operands[0])
	}
	left, err := b.combine(operands[:len(operands)/2], isUnion)
	if err != nil {
		return nil, err
	}
	right, err := b.combine(operands[len(operands)/2:], isUnion)
	return combination{left, right, isUnion}, err
}
