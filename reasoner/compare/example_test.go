package compare_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
)

// A nurse asks a patient for the pulse. A doctor asks a client for any vital sign, or for a name.
const clinic = `
@prefix : <http://example.org/> . @prefix co: <urn:parley:commont#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Pulse rdfs:subClassOf :Vital .

:AskPulse co:hasInitialState [ co:hasTransition :pulse ] .
:pulse co:hasNextState :end1 ;
    co:hasCommAct [ a co:Request ; co:hasSender :nurse ; co:hasReceiver :patient ; co:hasContent [ a :Pulse ] ] .

:AskAny co:hasInitialState [ co:hasTransition :vital, :name ] .
:vital co:hasNextState :end2 ;
    co:hasCommAct [ a co:Request ; co:hasSender :doctor ; co:hasReceiver :client ; co:hasContent [ a :Vital ] ] .
:name co:hasNextState :end2 ;
    co:hasCommAct [ a co:Request ; co:hasSender :doctor ; co:hasReceiver :client ; co:hasContent [ a :Name ] ] .
`

func Example() {
	ctx := context.Background()
	r, err := reasoner.Read(ctx, strings.NewReader(clinic), "clinic.ttl", reasoner.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := r.Compare(ctx, "AskPulse", "AskAny", compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("branches:", result.Branches)
	fmt.Println("strongest:", result.Strongest)
	fmt.Println("roles:", result.Matching.Alignment)
	fmt.Println("valuation:", result.Matching.Pairs[0].Valuation)
	// Output:
	// branches: [1 2]
	// strongest: [ZR]
	// roles: [{nurse doctor} {patient client}]
	// valuation: [0 0 1 0]
}

func ExampleResult_Verdict() {
	ctx := context.Background()
	r, err := reasoner.Read(ctx, strings.NewReader(clinic), "clinic.ttl", reasoner.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := r.Compare(ctx, "AskPulse", "AskAny", compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	verdict := result.Verdict("ER")
	fmt.Println(verdict.Answer+":", verdict.Reason.Cause)
	for _, pair := range verdict.Reason.Shortage.Examples[0].Difference.Fluents {
		fmt.Printf("%s\nis %s than\n%s\n", pair.Left, pair.Order, pair.Right)
	}
	// Output:
	// no: too few partners
	// CC(patient,nurse,accept(patient,nurse,Pulse),Pulse)
	// is more specific than
	// CC(client,doctor,accept(client,doctor,Vital),Vital)
}

func ExampleParseRelation() {
	relation, err := compare.ParseRelation("ZRP")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(relation, relation.Implies("ZIR"), relation.Implies("EPR"))
	// Output: ZPR true false
}
