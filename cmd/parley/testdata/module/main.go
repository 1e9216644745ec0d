package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
)

func main() {
	ctx := context.Background()
	r, err := reasoner.Open(ctx, os.Args[1:], reasoner.Options{})
	check(err)

	// Compare two protocols.
	result, err := r.Compare(ctx, "Firm", "Flexible", compare.Options{})
	check(err)
	fmt.Println(result.Left, result.Strongest, result.Right, "| equivalent:", result.Holds("E"))

	// Query all that follows.
	snapshot, err := r.Snapshot(ctx)
	check(err)
	query, err := snapshot.Prepare(`SELECT ?state ?owed {
		?state co:hasFluent [ a co:Commitment ; co:hasCondition [ a :Refund ] ; rdfs:label ?owed ] }`, parse.Options{})
	check(err)
	for row, err := range snapshot.Select(ctx, query, sparql.Options{}) {
		check(err)
		fmt.Println(r.Name(row.Term(0).Value), "has", row.Term(1).Value)
	}

	// Follow a conversation, under one protocol and with no constraints.
	m, err := r.Monitor(ctx, nil, monitor.Options{Protocols: []string{"Flexible"}})
	check(err)
	for _, said := range []message.Message{
		{ConversationID: "s1", Performative: "propose", Sender: "acme", Receivers: []string{"ann"}},
		{ConversationID: "s1", Performative: "accept-proposal", Sender: "ann", Receivers: []string{"acme"}},
	} {
		events, err := m.Report(ctx, said)
		check(err)
		for _, event := range events {
			fmt.Println(event.Kind, event.State, event.Fluents)
		}
	}
	for _, next := range m.Expected("s1") {
		fmt.Println("next:", next)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
