package el_test

import (
	"fmt"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

func Example() {
	terms := rdf.NewDict()
	pulse, vitalSign := owl.Class(terms.IRI("urn:Pulse")), owl.Class(terms.IRI("urn:VitalSign"))
	hasSubject := terms.IRI("urn:hasSubject")

	r := el.New(terms, []owl.Axiom{{Kind: owl.SubClassOf, Args: []owl.Expr{pulse, vitalSign}}})
	aboutPulse := r.Some(hasSubject, r.Concept(pulse))
	aboutVitalSign := r.Some(hasSubject, r.Concept(vitalSign))
	fmt.Println(r.Subsumes(aboutVitalSign, aboutPulse), r.Subsumes(aboutPulse, aboutVitalSign))
	// Output: true false
}
