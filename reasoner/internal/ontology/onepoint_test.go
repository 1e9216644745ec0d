package ontology

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

func TestOnePointRefutesNothingThatFollows(t *testing.T) {
	terms, random := rdf.NewDict(), rand.New(rand.NewPCG(1, 2))
	class := func() owl.Expr { return owl.Class(terms.IRI(fmt.Sprint("urn:C", random.IntN(6)))) }
	property := func() owl.Expr { return owl.ObjectProperty(terms.IRI(fmt.Sprint("urn:p", random.IntN(2)))) }
	expression := func() owl.Expr {
		return []owl.Expr{
			class(), class(), class(), owl.And(class(), class()), owl.Some(property(), class()), owl.Some(property(), class()),
			owl.Class(rdf.OWLThing), owl.Class(rdf.OWLNothing), owl.Or(class(), class()),
		}[random.IntN(9)]
	}
	refuted := 0
	for range 3000 {
		axioms, places := []owl.Axiom{{Kind: owl.SubPropertyOf, Args: []owl.Expr{property(), property()}}}, []int{0}
		chosen := []owl.Axiom{axioms[0]}
		for i := 1; i < 6; i++ {
			kind := []owl.AxiomKind{owl.SubClassOf, owl.SubClassOf, owl.SubClassOf, owl.EquivalentClasses, owl.DisjointClasses}[random.IntN(5)]
			if axioms = append(axioms, owl.Axiom{Kind: kind, Args: []owl.Expr{expression(), expression()}}); random.IntN(4) > 0 {
				places, chosen = append(places, i), append(chosen, axioms[i])
			}
		}
		sub, super := expression(), expression()
		if newOnePoint(axioms, subClassOf(sub, super)).refutes(places) {
			refuted++
			if r := el.New(terms, chosen); r.Subsumes(r.Concept(super), r.Concept(sub)) {
				t.Fatalf("%v is below %v by %v", sub, super, chosen)
			}
		}
	}
	if refuted < 50 {
		t.Errorf("only %d inclusions were refuted", refuted)
	}
}
