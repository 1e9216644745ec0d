package owl_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

func ExampleReadSchema() {
	const text = `
		@prefix : <http://example.org/> .
		@prefix owl: <http://www.w3.org/2002/07/owl#> .
		:PulseReq owl:equivalentClass [ owl:intersectionOf (
			:Query [ owl:onProperty :hasSubject ; owl:someValuesFrom :Pulse ] ) ] .
		:Pulse owl:subClassOf :VitalSign .`
	graph := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(text), graph, rdf.ReadOptions{}); err != nil {
		log.Fatal(err)
	}

	schema := owl.ReadSchema(graph.Terms, rdf.NewIndex(graph.Triples))
	for _, axiom := range schema.Axioms {
		fmt.Println(axiom.Format(func(id rdf.ID) string { return names.Local(graph.Terms.Value(id)) }))
	}
	for _, fault := range schema.Malformed {
		fmt.Println(fault.Message)
	}
	// Output:
	// PulseReq EquivalentTo Query and (hasSubject some Pulse)
	// there is no owl:subClassOf; did you mean rdfs:subClassOf?
}

func ExampleDatatypes_Range() {
	terms := rdf.NewDict()
	number := func(spelling string) rdf.ID { return terms.Literal(spelling, rdf.XSDDecimal) }
	dice, err := owl.Datatypes{}.Range(terms, owl.OneOf(owl.Literal(number("1")), owl.Literal(number("6"))))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dice.Contains(terms, number("06.0")), dice.Contains(terms, number("7")))
	// Output: true false
}

func ExampleReadDocument() {
	const text = `
		@prefix : <http://example.org/> .
		@prefix owl: <http://www.w3.org/2002/07/owl#> .
		:age a owl:DatatypeProperty, owl:TransitiveProperty .`
	graph := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(text), graph, rdf.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	_, err := owl.ReadDocument(graph, nil)
	fmt.Println(err)
	// Output:
	// the OWL syntaxes cannot hold all of this graph, though Turtle and RDF/XML can:
	//   :age rdf:type owl:TransitiveProperty: TransitiveObjectProperty needs an object property, not a data property
}

func ExampleDocument_WriteTriples() {
	graph := rdf.NewGraph()
	name := func(local string) rdf.ID { return graph.Terms.IRI("http://example.org/" + local) }
	d := owl.Document{Terms: graph.Terms, IRI: name("acts"), Axioms: []owl.Axiom{
		{Kind: owl.DisjointClasses, Args: []owl.Expr{owl.Class(name("Accept")), owl.Class(name("Reject"))}},
	}}
	if err := d.WriteTriples(graph); err != nil {
		log.Fatal(err)
	}
	local := func(id rdf.ID) string { return names.Local(graph.Terms.Value(id)) }
	for _, t := range graph.Triples {
		fmt.Println(local(t.S), local(t.P), local(t.O))
	}
	// Output:
	// acts type Ontology
	// Accept disjointWith Reject
	// Accept type Class
	// Reject type Class
}
