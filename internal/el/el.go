// Package el decides subsumption between class expressions by drawing the
// consequences of an ontology, in the manner of ELK: Kazakov, Krötzsch and
// Simančík, "The Incredible ELK".
//
// It is complete for intersections, existential restrictions, owl:Thing and
// owl:Nothing, with disjointness, property hierarchies, chains, reflexivity,
// domains and ranges. It draws some consequences of universal restrictions,
// cardinalities, unions, complements, individuals and literals. Every subsumption
// it finds is entailed.
//
// Work is done on demand: a question costs only the part of the ontology that
// it touches, and what it finds is kept up to date as concepts and axioms arrive.
// [Reasoner.Classify] works on the whole ontology at once, on all processors.
package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Reasoner answers questions about concepts. Even a question changes it, and it
// adds literals to its dictionary, so it is for one goroutine at a time.
type Reasoner struct {
	terms  *rdf.Dict
	axioms []owl.Axiom

	concepts   []*concept
	conceptIDs map[shape]Concept
	// lists numbers sequences, each as a shorter one and a last member, so that a
	// shape of fixed size can stand for any expression.
	lists map[[2]uint32]uint32
	// bounds are the watched concepts that property axioms can entail. Those
	// before boundsLinked have been given to linkBound.
	bounds       []Concept
	boundsLinked int
	disjointness uint32 // how many disjointness axioms there are
	literals     literals

	roles   []*role
	roleIDs map[property]roleID
	chains  []chain
	// top is the role of owl:topObjectProperty, once an axiom or question needs it.
	top *roleID

	contexts []*context
	// main draws the conclusions, unless a crew is at work.
	main worker
	// combined counts the contexts that were made for several fillers at once.
	combined  int
	truncated bool
}

// New returns a reasoner for the axioms, whose terms are in the dictionary.
func New(terms *rdf.Dict, axioms []owl.Axiom) *Reasoner {
	r := &Reasoner{
		terms:      terms,
		conceptIDs: make(map[shape]Concept, len(axioms)),
		lists:      map[[2]uint32]uint32{},
		roleIDs:    map[property]roleID{},
	}
	r.main.Reasoner = r
	r.class(rdf.OWLThing)
	r.class(rdf.OWLNothing)
	r.Add(axioms...)
	return r
}

// Concept returns the concept for a class expression or data range. The order
// and repeats of operands make no difference.
func (r *Reasoner) Concept(e owl.Expr) Concept { return r.watch(r.translate(e)) }

// And returns the intersection of the concepts. That of none is [Thing].
func (r *Reasoner) And(operands ...Concept) Concept { return r.watch(r.and(slices.Clone(operands)...)) }

// Some returns the concept of things with a value of the property in the filler.
func (r *Reasoner) Some(property rdf.ID, filler Concept) Concept {
	return r.watch(r.some(r.role(owl.ObjectProperty(property)), filler))
}

// Subsumes reports whether everything in specific is found to be in general.
func (r *Reasoner) Subsumes(general, specific Concept) bool {
	r.watch(general)
	x := r.saturated(specific)
	return x.has(general) || x.has(Nothing)
}

// Satisfiable reports false if the concept is found to be empty.
func (r *Reasoner) Satisfiable(c Concept) bool { return !r.saturated(c).has(Nothing) }

// Subsumers returns, in no set order, each concept handed out so far that
// subsumes c, c included. Among them are some that the reasoner made for its own
// use. Every concept subsumes an unsatisfiable one.
func (r *Reasoner) Subsumers(c Concept) []Concept {
	x := r.saturated(c)
	if !x.has(Nothing) {
		return slices.Clone(x.subsumers.members)
	}
	all := make([]Concept, len(r.concepts))
	for i := range all {
		all[i] = Concept(i)
	}
	return all
}

// Classes returns the named classes that subsume c, other than owl:Thing, in
// order of ID.
func (r *Reasoner) Classes(c Concept) []rdf.ID {
	var classes []rdf.ID
	for _, d := range r.Subsumers(c) {
		if d != Thing && r.isNamedClass(d) {
			classes = append(classes, rdf.ID(r.concepts[d].n))
		}
	}
	slices.Sort(classes)
	return classes
}

// Truncated reports whether the reasoner has stopped combining universal and
// cardinality restrictions with existential ones, because the ontology made the
// combinations grow exponentially. Subsumptions may then be missed.
func (r *Reasoner) Truncated() bool { return r.truncated }
