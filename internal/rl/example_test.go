package rl_test

import (
	"fmt"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
)

func ExampleCompile() {
	terms := rdf.NewDict()
	name := func(id rdf.ID) string { return names.Local(terms.Value(id)) }
	parent, person := owl.Class(terms.IRI("urn:family#Parent")), owl.Class(terms.IRI("urn:family#Person"))
	hasChild := owl.ObjectProperty(terms.IRI("urn:family#hasChild"))

	definition := owl.Axiom{Kind: owl.EquivalentClasses, Args: []owl.Expr{parent, owl.Some(hasChild, person)}}
	program, _ := rl.Compile(terms, &owl.Schema{Axioms: []owl.Axiom{definition}}, nil)
	for _, rule := range program.Rules {
		if _, ok := program.AxiomOf(rule); ok {
			fmt.Printf("%s: %s\n", rule.Name, rule.Format(name))
		}
	}
	for _, unused := range program.Unused {
		fmt.Printf("%s: %s\n", unused.Axiom.Format(name), unused.Reason)
	}
	// Output:
	// cls-svf1: hasChild(?x, ?y) ^ Person(?y) -> Parent(?x)
	// Parent EquivalentTo hasChild some Person: rules do not make up a value that must exist
}
