package manchester_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/functional"
	"github.com/parley-reasoner/parley/owl/manchester"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

func ExampleParse() {
	const text = `
		Prefix: : <http://example.org/acts#>
		Ontology: <http://example.org/acts>
		Class: UrgentRequest
			EquivalentTo: Request that deadline some xsd:integer[< 60]
		Rule: UrgentRequest(?r), hasReceiver(?r, ?a), Agent(?a) -> Busy(?a)`
	terms := rdf.NewDict()
	doc, err := manchester.Parse(strings.NewReader(text), terms, rdf.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range doc.Axioms {
		fmt.Println(a.Format(func(id rdf.ID) string { return names.Local(terms.Value(id)) }))
	}
	// Output:
	// Class: UrgentRequest
	// UrgentRequest EquivalentTo Request and (deadline some integer[maxExclusive 60])
	// UrgentRequest(?r) ^ hasReceiver(?r, ?a) ^ Agent(?a) -> Busy(?a)
}

func ExampleFormat() {
	const text = `
		@prefix : <http://example.org/acts#> .
		@prefix owl: <http://www.w3.org/2002/07/owl#> .
		@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
		<http://example.org/acts> a owl:Ontology .
		:hasContent a owl:ObjectProperty .
		:Request a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :hasContent ; owl:someValuesFrom :Command ] .`
	g := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(text), g, rdf.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	if err := owl.WriteGraph(os.Stdout, g, manchester.Format); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Prefix: : <http://example.org/acts#>
	// Prefix: owl: <http://www.w3.org/2002/07/owl#>
	// Prefix: rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
	// Prefix: rdfs: <http://www.w3.org/2000/01/rdf-schema#>
	// Prefix: xsd: <http://www.w3.org/2001/XMLSchema#>
	//
	// Ontology: <http://example.org/acts>
	//
	// ObjectProperty: hasContent
	//
	// Class: Command
	//
	// Class: Request
	//     SubClassOf:
	//         hasContent some Command
}

func ExampleUnwritableError() {
	const text = `Prefix(:=<http://example.org/>) Ontology(SubClassOf(ObjectHasSelf(:knows) ObjectComplementOf(:Rock)))`
	doc, err := functional.Parse(strings.NewReader(text), rdf.NewDict(), rdf.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(manchester.Format(os.Stdout, doc))
	// Output: the Manchester syntax cannot hold an axiom about a class expression, with no named class for a frame ("knows Self SubClassOf not Rock"); write another syntax, such as OWL/XML
}
