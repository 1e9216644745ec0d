package functional_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/functional"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

func ExampleParse() {
	const text = `Prefix(:=<http://example.org/>)
		Ontology(
			SubClassOf(:Request ObjectSomeValuesFrom(:hasContent :Command))
			DLSafeRule(Body(ClassAtom(:Request Variable(:x))) Head(ClassAtom(:Act Variable(:x))))
		)`
	d, err := functional.Parse(strings.NewReader(text), rdf.NewDict(), rdf.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, axiom := range d.Axioms {
		fmt.Println(axiom.Line, axiom.Format(func(id rdf.ID) string { return names.Local(d.Terms.Value(id)) }))
	}
	// Output:
	// 3 Request SubClassOf hasContent some Command
	// 4 Request(?x) -> Act(?x)
}

func ExampleFormat() {
	const text = `
		@prefix : <http://example.org/> .
		@prefix owl: <http://www.w3.org/2002/07/owl#> .
		<http://example.org/wards> a owl:Ontology .
		:Nurse a owl:Class ; owl:disjointWith :Ward .
		:kim a :Nurse ; :age 41 ; :worksOn :east .`
	graph := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(text), graph, rdf.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	if err := owl.WriteGraph(os.Stdout, graph, functional.Format); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Prefix(:=<http://example.org/>)
	// Prefix(owl:=<http://www.w3.org/2002/07/owl#>)
	// Prefix(rdf:=<http://www.w3.org/1999/02/22-rdf-syntax-ns#>)
	// Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)
	// Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)
	//
	// Ontology(<http://example.org/wards>
	//
	// Declaration(Class(:Nurse))
	//
	// DisjointClasses(:Nurse :Ward)
	//
	// ClassAssertion(:Nurse :kim)
	// DataPropertyAssertion(:age :kim "41"^^xsd:integer)
	// ObjectPropertyAssertion(:worksOn :kim :east)
	// )
}
