package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// Concept is the number that a [Reasoner] gives to a class expression. Concepts
// are dense, so they can index slices.
type Concept uint32

// The concepts that have the same number in every Reasoner.
const (
	Thing Concept = iota
	Nothing
)

type form uint8

const (
	formClass   form = iota // the class n
	formValue               // {n}, an individual or a literal
	formAnd                 // left ⊓ right
	formOr                  // the union of the list n
	formNot                 // ¬right
	formSome                // ∃role.right
	formAll                 // ∀role.right
	formAtLeast             // ≥n role.right, for n > 1
	formAtMost              // ≤n role.right, for n > 0
	formSelf                // ∃role.Self
	formFacets              // the datatype right, with the list n of facets and values
)

// shape is the identity of a concept.
type shape struct {
	n           uint64
	left, right Concept
	role        roleID
	form        form
}

// concept is what the reasoner knows of a Concept, laid out for the inferences.
type concept struct {
	shape
	// watched is set once the concept occurs on the left of an axiom or in a
	// question. Only then is it worth deriving from its parts.
	watched bool
	// isData is set for a datatype, whether or not its values are known.
	isData bool
	union  *union

	told         []Concept               // superclasses
	disjointness []uint32                // the disjointness axioms that it is in
	conjunctions table[Concept, Concept] // the watched this ⊓ D, by D
	restrictions table[roleID, Concept]  // the watched ∃R.this, by R

	context *context    // that has the concept as its root
	holders []contextID // that have the concept as a subsumer: see [Reasoner.holders]
}

func (r *Reasoner) intern(s shape) (c Concept, isNew bool) {
	c, known := r.conceptIDs[s]
	if !known {
		c = Concept(len(r.concepts))
		r.conceptIDs[s] = c
		r.concepts = append(r.concepts, &concept{shape: s})
	}
	return c, !known
}

// extend returns the number of a list with one more member. The empty list is 0.
func (r *Reasoner) extend(list, member uint32) uint32 {
	key := [2]uint32{list, member}
	if r.lists[key] == 0 {
		r.lists[key] = uint32(len(r.lists) + 1)
	}
	return r.lists[key]
}

func (r *Reasoner) translate(e owl.Expr) Concept {
	switch e.Op {
	case owl.OpIndividual, owl.OpLiteral:
		return r.value(e.ID)
	case owl.OpIntersectionOf:
		return r.and(r.translateAll(e.Args)...)
	case owl.OpUnionOf, owl.OpOneOf:
		return r.or(r.translateAll(e.Args))
	case owl.OpComplementOf:
		return r.not(r.translate(e.Args[0]))
	case owl.OpSomeValuesFrom, owl.OpHasValue:
		return r.some(r.role(e.Args[0]), r.translate(e.Args[1]))
	case owl.OpAllValuesFrom:
		return r.all(r.role(e.Args[0]), r.translate(e.Args[1]))
	case owl.OpHasSelf:
		return r.self(r.role(e.Args[0]))
	case owl.OpMinCardinality:
		return r.atLeast(e.N, r.role(e.Args[0]), r.translate(e.Filler()))
	case owl.OpMaxCardinality:
		return r.atMost(e.N, r.role(e.Args[0]), r.translate(e.Filler()))
	case owl.OpExactCardinality:
		role, filler := r.role(e.Args[0]), r.translate(e.Filler())
		return r.and(r.atLeast(e.N, role, filler), r.atMost(e.N, role, filler))
	case owl.OpDatatypeRestriction:
		return r.addDataRange(r.facets(r.translate(e.Args[0]), e.Args[1:]), e)
	case owl.OpDatatype:
		return r.addDataRange(r.class(e.ID), e)
	default:
		return r.class(e.ID)
	}
}

func (r *Reasoner) translateAll(exprs []owl.Expr) []Concept {
	concepts := make([]Concept, len(exprs))
	for i, e := range exprs {
		concepts[i] = r.translate(e)
	}
	return concepts
}

// class treats a datatype like a class, and so rdfs:Literal like owl:Thing.
func (r *Reasoner) class(id rdf.ID) Concept {
	if id == rdf.RDFSLiteral {
		return Thing
	}
	c, _ := r.intern(shape{form: formClass, n: uint64(id)})
	return c
}

func (r *Reasoner) value(id rdf.ID) Concept {
	id = xsd.Canonical(r.terms, id)
	c, isNew := r.intern(shape{form: formValue, n: uint64(id)})
	if isNew && r.terms.IsLiteral(id) {
		r.addLiteral(c)
	}
	return c
}

// and nests the operands to the left, oldest first, so that conjunctions which
// differ in a late operand share the rest. It reorders its argument.
func (r *Reasoner) and(operands ...Concept) Concept {
	slices.Sort(operands)
	c := Thing
	for _, operand := range slices.Compact(operands) {
		if c == Thing {
			c = operand
		} else if c != operand {
			c, _ = r.intern(shape{form: formAnd, left: min(c, operand), right: max(c, operand)})
		}
	}
	return c
}

// or keeps its argument.
func (r *Reasoner) or(operands []Concept) Concept {
	slices.Sort(operands)
	switch operands = slices.Compact(operands); len(operands) {
	case 0:
		return Nothing
	case 1:
		return operands[0]
	}
	var list uint32
	for _, operand := range operands {
		list = r.extend(list, uint32(operand))
	}
	c, isNew := r.intern(shape{form: formOr, n: uint64(list)})
	if isNew {
		r.concepts[c].union = &union{concept: c, operands: operands}
	}
	return c
}

// not knows that C ⊓ ¬C ⊑ ⊥.
func (r *Reasoner) not(operand Concept) Concept {
	c, isNew := r.intern(shape{form: formNot, right: operand})
	if isNew {
		r.include(r.and(operand, c), Nothing)
	}
	return c
}

func (r *Reasoner) some(role roleID, filler Concept) Concept {
	c, _ := r.intern(shape{form: formSome, role: role, right: filler})
	return c
}

func (r *Reasoner) all(role roleID, filler Concept) Concept {
	if filler == Thing {
		return Thing
	}
	c, _ := r.intern(shape{form: formAll, role: role, right: filler})
	return c
}

// self knows that ∃R.Self ⊑ ∃R.⊤.
func (r *Reasoner) self(role roleID) Concept {
	c, isNew := r.intern(shape{form: formSelf, role: role})
	if isNew {
		r.tell(c, r.some(role, Thing))
	}
	return c
}

// atLeast knows that ≥n R.C ⊑ ∃R.C.
func (r *Reasoner) atLeast(n int, role roleID, filler Concept) Concept {
	switch n {
	case 0:
		return Thing
	case 1:
		return r.some(role, filler)
	}
	c, isNew := r.intern(shape{form: formAtLeast, n: uint64(n), role: role, right: filler})
	if isNew {
		r.tell(c, r.some(role, filler))
	}
	return c
}

// atMost knows that ≤1 R.C ⊓ ∀R.C ⊑ ≤1 R.
func (r *Reasoner) atMost(n int, role roleID, filler Concept) Concept {
	if n == 0 {
		return r.not(r.some(role, filler))
	}
	c, isNew := r.intern(shape{form: formAtMost, n: uint64(n), role: role, right: filler})
	if isNew && n == 1 && filler != Thing {
		// This has no need to recognise c, and so does not watch it.
		all := r.watch(r.all(role, filler))
		both := r.and(c, all)
		r.watchConjunction(both, c, all)
		r.tell(both, r.atMost(1, role, Thing))
	}
	return c
}

// facets knows that a restricted datatype is within the datatype.
func (r *Reasoner) facets(datatype Concept, facets []owl.Expr) Concept {
	pairs := make([]uint32, len(facets))
	for i, facet := range facets {
		pairs[i] = r.extend(r.extend(0, uint32(facet.ID)), uint32(xsd.Canonical(r.terms, facet.Args[0].ID)))
	}
	slices.Sort(pairs)
	var list uint32
	for _, pair := range slices.Compact(pairs) {
		list = r.extend(list, pair)
	}
	c, isNew := r.intern(shape{form: formFacets, n: uint64(list), right: datatype})
	if isNew {
		r.tell(c, datatype)
	}
	return c
}
