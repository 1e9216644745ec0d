package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Semantics is one of the two meanings that OWL 2 gives a graph.
type Semantics uint8

const (
	// Direct is that of OWL 2 DL and of Protégé, in which declarations and annotations say nothing.
	Direct Semantics = iota
	// RDFBased is that of OWL 2 Full, in which every triple is a fact. Parley's rules are sound
	// for it but far from complete, so it can show an entailment or an inconsistency, and never their absence.
	RDFBased
)

// IsConsistent reports whether the ontology has a model, fluents apart. The answer
// is undecided if no contradiction is found, but reasoning may have missed one.
func (r *Reasoner) IsConsistent(ctx context.Context, semantics Semantics) (compare.Answer, error) {
	if err := r.enter(ctx); err != nil {
		return compare.Undecided, err
	}
	defer r.leave()
	switch o := r.ontology; {
	case !o.IsConsistent(o.KB):
		return compare.No, nil
	case semantics == Direct && o.IsComplete():
		return compare.Yes, nil
	}
	return compare.Undecided, nil
}

// Entails reports whether all that a graph says follows from the ontology, fluents apart.
//
// Under the direct semantics, each axiom is denied in a copy of the ontology, which must then be
// inconsistent. The answer is undecided where reasoning cannot fully use the ontology or a denial,
// and for a rule, a datatype definition or an anonymous individual. If the graph
// is not OWL 2, the error is an [*owl.UnmappedError].
//
// Under the RDF-based semantics, the answer is yes if each triple is stated or derived, and else undecided.
func (r *Reasoner) Entails(ctx context.Context, g *rdf.Graph, semantics Semantics) (compare.Answer, error) {
	if err := r.enterClosed(ctx); err != nil {
		return compare.Undecided, err
	}
	defer r.leave()
	o := r.ontology
	if !o.IsConsistent(o.KB) {
		return compare.Yes, nil
	}
	d := &draft{ctx: ctx, ontology: o}
	if err := d.addGraph(g); err != nil {
		return compare.Undecided, err
	}
	claims := &rdf.Graph{Terms: o.Terms, Prefixes: g.Prefixes}
	for _, c := range d.Changes {
		claims.Triples = append(claims.Triples, c.Triple)
	}
	if semantics == RDFBased {
		return hasEach(o, claims.Triples), nil
	}
	document, err := readClaims(o, claims)
	if err != nil {
		return compare.Undecided, err
	}
	answer := compare.Yes
	for _, claim := range document.Axioms {
		denials, areAll := denialsOf(o, claim)
		if !areAll {
			answer = compare.Undecided
		}
		for _, denial := range denials {
			switch refuted, err := refutes(ctx, o, denial); {
			case err != nil, refuted == compare.No:
				return refuted, err
			case refuted == compare.Undecided:
				answer = refuted
			}
		}
	}
	return answer, nil
}

// hasEach is yes if the knowledge base has each triple. A blank node that is
// mentioned just once, as the header of an ontology is, may stand for any subject.
func hasEach(o *ontology.Ontology, triples []rdf.Triple) compare.Answer {
	mentions := map[rdf.ID]int{}
	for _, t := range triples {
		mentions[t.S]++
		mentions[t.O]++
	}
	for _, t := range triples {
		isAnything := o.Terms.IsBlank(t.S) && mentions[t.S] == 1
		if !o.KB.Has(t) && (!isAnything || len(o.KB.Subjects(t.P, t.O)) == 0) {
			return compare.Undecided
		}
	}
	return compare.Yes
}

// denialsOf returns ways in which a claim can be false, and reports whether there is no other.
// A datatype is denied as a range by values that are outside it, but within the known ranges.
func denialsOf(o *ontology.Ontology, claim owl.Axiom) (denials [][]owl.Axiom, areAll bool) {
	if claim.Kind != owl.PropertyRange || claim.Args[0].Op != owl.OpDataProperty || claim.Args[1].Op != owl.OpDatatype {
		return claim.Denials(o.Terms)
	}
	property, outside := claim.Args[0], o.Terms.Value(claim.Args[1].ID)
	var within []string
	for _, id := range o.KB.Objects(property.ID, rdf.RDFSRange) {
		within = append(within, o.Terms.Value(id))
	}
	values, exhaustive := xsd.Counterexamples(within, outside)
	if len(values) == 0 && exhaustive {
		return nil, true
	}
	// Other axioms may rule out these values and allow their neighbours, so the general denial stays.
	for _, v := range values {
		args := []owl.Expr{property, owl.Individual(o.Terms.NewBlank()), {Op: owl.OpLiteral, ID: v.Intern(o.Terms)}}
		denials = append(denials, []owl.Axiom{{Kind: owl.PropertyAssertion, Args: args}})
	}
	general, areAll := claim.Denials(o.Terms)
	return append(denials, general...), areAll
}

// readClaims reads a graph in the ontology's terms, whose names keep their kinds.
func readClaims(o *ontology.Ontology, claims *rdf.Graph) (*owl.Document, error) {
	used := map[rdf.ID]bool{}
	for _, t := range claims.Triples {
		used[t.O] = true
	}
	// A class expression that stands alone claims only what is true of any class.
	for _, t := range claims.Triples {
		if t.P == rdf.Type && (t.O == rdf.OWLClass || t.O == rdf.OWLRestriction) && o.Terms.IsBlank(t.S) && !used[t.S] {
			claims.Triples = append(claims.Triples, rdf.Triple{S: t.S, P: rdf.RDFSSubClassOf, O: rdf.OWLThing})
		}
	}
	var declarations []owl.Axiom
	for _, entity := range (&owl.Document{Terms: o.Terms, Axioms: o.Schema.Axioms}).Entities() {
		declarations = append(declarations, owl.Axiom{Kind: owl.Declaration, Args: []owl.Expr{entity}})
	}
	declared, err := triplesOf(o.Terms, declarations)
	if err != nil {
		return nil, err
	}
	return owl.ReadDocument(claims, declared)
}

func triplesOf(terms *rdf.Dict, axioms []owl.Axiom) ([]rdf.Triple, error) {
	g := &rdf.Graph{Terms: terms}
	err := (&owl.Document{Terms: terms, Axioms: axioms}).WriteTriples(g)
	return slices.DeleteFunc(g.Triples, func(t rdf.Triple) bool { return t.O == rdf.OWLOntology }), err
}

// refutes reports whether some axioms contradict an ontology.
func refutes(ctx context.Context, o *ontology.Ontology, axioms []owl.Axiom) (compare.Answer, error) {
	triples, err := triplesOf(o.Terms, axioms)
	if err != nil {
		return compare.Undecided, err
	}
	var edit ontology.Edit
	for _, t := range triples {
		edit.Changes = append(edit.Changes, ontology.Change{Triple: t})
	}
	switch denied, _, err := o.Apply(ctx, edit); {
	case err != nil:
		return compare.Undecided, err
	case !denied.IsConsistent(denied.KB):
		return compare.Yes, nil
	case denied.IsComplete():
		return compare.No, nil
	}
	return compare.Undecided, nil
}
