package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

// The variables of the rules. A class expression is always about x.
var w, x, y, z = rules.Var("w"), rules.Var("x"), rules.Var("y"), rules.Var("z")

// maxWidth bounds the atoms that one list in an axiom puts in a body, and the
// members of a disjointness that are checked pair by pair. An engine's work to
// plan a rule grows faster than the rule.
const maxWidth = 8

type compiler struct {
	*Program
	terms     *rdf.Dict
	datatypes owl.Datatypes
	// ends holds, for each axiom compiled, how many rules there were after it, and factEnds how many facts.
	ends, factEnds []int
	// current is the axiom in hand, latest its last auxiliary term, and skipped
	// the reason to leave part of it out.
	current owl.Axiom
	latest  rdf.ID
	skipped string
	label   []byte // scratch

	usage map[step]*usage
	// These are the auxiliary properties of the schema: see [hierarchy].
	classOrder, propertyOrder, domains, ranges hierarchy
	// withLiterals lists the properties whose literals must be well formed.
	withLiterals []rdf.ID
	// byValue lists the properties whose literals are compared by value.
	byValue []rdf.ID
	// differenceLists are left out of Differences until it is known who reads them.
	differenceLists []differenceList
	// individuals is the auxiliary class of every individual, if a rule needs it.
	individuals rdf.ID
}

// step is a property expression.
type step struct {
	property rdf.ID
	inverse  bool
}

func stepOf(p owl.Expr) step {
	if p.Op == owl.OpInverseOf {
		return step{p.Args[0].ID, true}
	}
	return step{property: p.ID}
}

// usage is what compiling one axiom must know of how the others use a property.
type usage struct {
	declaredObject, declaredData bool
	// functional, limited and promised tell whether the property has one value at
	// most everywhere, or in some class, and whether it is in a 'some' with a class.
	functional, limited, promised bool
	// checked is set once the property is in withLiterals.
	checked bool
	// canonical is the auxiliary property that holds the values in canonical form.
	canonical rdf.ID
	// literals is the auxiliary property from the values that are literals to their canonical forms.
	literals rdf.ID
}

func newCompiler(terms *rdf.Dict, axioms []owl.Axiom) *compiler {
	c := &compiler{
		Program:   &Program{Rules: make([]rules.Rule, 0, len(axioms)+maxWidth)},
		terms:     terms,
		datatypes: owl.DefinedDatatypes(axioms),
		ends:      make([]int, 0, len(axioms)),
		usage:     map[step]*usage{},

		classOrder: hierarchy{role: "classes"}, propertyOrder: hierarchy{role: "properties"},
		domains: hierarchy{role: "domains"}, ranges: hierarchy{role: "ranges"},
	}
	for _, a := range axioms {
		switch {
		case a.Kind == owl.Declaration && a.Args[0].Op == owl.OpObjectProperty:
			c.use(a.Args[0]).declaredObject = true
		case a.Kind == owl.Declaration && a.Args[0].Op == owl.OpDataProperty:
			c.use(a.Args[0]).declaredData = true
		case a.Kind == owl.FunctionalProperty:
			c.use(a.Args[0]).functional = true
		case a.Kind == owl.InverseFunctionalProperty:
			c.use(owl.Inverse(a.Args[0])).functional = true
		}
		walk(a.Args, c.noteUse)
	}
	return c
}

func (c *compiler) noteUse(e owl.Expr) {
	if e.Op == owl.OpDataProperty {
		c.checkLiterals(e)
	}
	if (e.Op == owl.OpMaxCardinality || e.Op == owl.OpExactCardinality) && e.N == 1 && e.Filler().IsTop() {
		c.use(e.Args[0]).limited = true
	}
	if e.IsExistential() && !e.Filler().IsTop() {
		c.use(e.Args[0]).promised = true
	}
}

func (c *compiler) checkLiterals(p owl.Expr) {
	if u := c.use(p); !u.checked && !p.ID.IsStandard() {
		u.checked, c.withLiterals = true, append(c.withLiterals, p.ID)
	}
}

func walk(exprs []owl.Expr, visit func(owl.Expr)) {
	for _, e := range exprs {
		visit(e)
		walk(e.Args, visit)
	}
}

func (c *compiler) use(p owl.Expr) *usage {
	s := stepOf(p)
	if c.usage[s] == nil {
		c.usage[s] = &usage{}
	}
	return c.usage[s]
}

// The values of an undeclared property may be of either kind.
func (u *usage) takesLiterals() bool    { return u.declaredData || !u.declaredObject }
func (u *usage) takesIndividuals() bool { return u.declaredObject || !u.declaredData }

// skip keeps the first reason, but any other before one that an EL reasoner may make good.
func (c *compiler) skip(reason string) {
	if c.skipped == "" || c.skipped == promisedValue {
		c.skipped = reason
	}
}

// edge returns the atom that a property expression holds from one term to another.
func edge(p owl.Expr, from, to rules.Term) rules.Atom {
	if p.Op == owl.OpInverseOf {
		return rules.Property(p.Args[0].ID, to, from)
	}
	return rules.Property(p.ID, from, to)
}

// valueEdge is edge with literals in their canonical form, so that a join on
// them compares values.
func (c *compiler) valueEdge(p owl.Expr, from, to rules.Term) rules.Atom {
	if p.Op == owl.OpInverseOf {
		return c.valueEdge(p.Args[0], to, from)
	}
	u := c.use(p)
	if !u.takesLiterals() {
		return edge(p, from, to)
	}
	if u.canonical == 0 {
		u.canonical, c.byValue = c.auxiliary("canonical", owl.DataProperty(p.ID)), append(c.byValue, p.ID)
	}
	return rules.Property(u.canonical, from, to)
}

func (c *compiler) hasValue(p owl.Expr, from rules.Term, value owl.Expr) rules.Atom {
	if value.Op == owl.OpLiteral && c.use(p).takesLiterals() {
		return c.valueEdge(p, from, rules.Const(xsd.Canonical(c.terms, value.ID)))
	}
	return edge(p, from, rules.Const(value.ID))
}

// derive adds a rule, unless its head always holds.
func (c *compiler) derive(name string, head rules.Atom, body ...rules.Atom) {
	switch {
	case isThing(head), isTopProperty(head):
	case head.Kind == rules.ClassAtom && head.Predicate == rdf.OWLNothing:
		c.forbid("cls-nothing2", body...)
	default:
		if statesAxiom(head) {
			c.skip(concludedAxioms)
		}
		c.Rules = append(c.Rules, rules.Rule{Name: name, Body: c.body(body), Head: []rules.Atom{head}})
	}
}

func isThing(a rules.Atom) bool { return a.Kind == rules.ClassAtom && a.Predicate == rdf.OWLThing }

func isTopProperty(a rules.Atom) bool {
	return a.Predicate == rdf.OWLTopObjectProperty || a.Predicate == rdf.OWLTopDataProperty
}

const concludedAxioms = "what it concludes about classes and properties is not used as an axiom"

// statesAxiom reports whether an atom is in the vocabulary of OWL itself.
func statesAxiom(a rules.Atom) bool {
	if a.Kind == rules.ClassAtom {
		return rdf.OWLFunctionalProperty <= a.Predicate && a.Predicate <= rdf.OWLTransitiveProperty
	}
	return owl.IsSchemaPredicate(a.Predicate)
}

// forbid adds a rule that finds an inconsistency.
func (c *compiler) forbid(name string, body ...rules.Atom) {
	c.Rules = append(c.Rules, rules.Rule{Name: name, Body: c.body(body)})
}

// body copies atoms without those of owl:Thing, which is not stored. Where
// nothing else would bind the variable, it ranges over every individual.
func (c *compiler) body(atoms []rules.Atom) []rules.Atom {
	body := make([]rules.Atom, 0, len(atoms))
	for _, a := range atoms {
		if isTopProperty(a) {
			c.skip("the top property holds only where it is stated")
		}
		if !isThing(a) {
			body = append(body, a)
		}
	}
	for _, a := range atoms {
		binds := func(b rules.Atom) bool { return b.Kind != rules.BuiltinAtom && slices.Contains(b.Args, a.Args[0]) }
		if isThing(a) && !slices.ContainsFunc(body, binds) {
			body = append(body, rules.Class(c.everyIndividual(), a.Args[0]))
		}
	}
	return body
}

// finish adds the rules that belong to no one axiom.
func (c *compiler) finish(axioms []owl.Axiom, written []rules.Rule) {
	c.forbid("cls-nothing2", rules.Class(rdf.OWLNothing, x))
	c.forbid("prp-bottom", rules.Property(rdf.OWLBottomObjectProperty, x, y))
	c.forbid("prp-bottom", rules.Property(rdf.OWLBottomDataProperty, x, y))
	c.forbid("eq-diff1", rules.Property(rdf.OWLDifferentFrom, x, x))
	c.Differences = append(c.Differences, rules.Rule{
		Name: "eq-diff-sym",
		Body: []rules.Atom{rules.Property(rdf.OWLDifferentFrom, x, y)},
		Head: []rules.Atom{rules.Property(rdf.OWLDifferentFrom, y, x)},
	})
	for _, p := range c.byValue {
		head := rules.Property(c.usage[step{property: p}].canonical, x, z)
		c.derive("dt-eq", head, rules.Property(p, x, y), c.compute("canonical", canonical{}, z, y))
	}
	for _, p := range c.withLiterals {
		c.forbid("dt-not-type", rules.Property(p, x, y), c.test(illFormed, y))
	}
	c.Below = c.classOrder.id
	c.closeBounds(c.domains, "scm-dom", rdf.RDFSDomain)
	c.closeBounds(c.ranges, "scm-rng", rdf.RDFSRange)
	c.closeHierarchy(c.classOrder, "scm-sco", rdf.RDFSSubClassOf, "scm-eqc2", rdf.OWLEquivalentClass)
	c.closeHierarchy(c.propertyOrder, "scm-spo", rdf.RDFSSubPropertyOf, "scm-eqp2", rdf.OWLEquivalentProperty)
	if c.individuals != 0 {
		c.findIndividuals(axioms, written)
	}
	c.sources = indexSources(c.Rules, axioms, c.ends)
	c.origins = indexOrigins(c.Facts, axioms, c.factEnds)
}
