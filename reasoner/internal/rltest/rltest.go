// Package rltest tests OWL 2 RL from triples to conclusions, on the engine. It
// lends its harness to the tests of SWRL.
package rltest

import (
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/kbtest"
	"github.com/parley-reasoner/parley/rules"
)

// Prefixes are those that [Parse] declares.
const Prefixes = `@prefix : <urn:t#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix swrl: <http://www.w3.org/2003/11/swrl#> . @prefix swrlb: <http://www.w3.org/2003/11/swrlb#> .
@prefix swrlx: <http://swrl.stanford.edu/ontologies/built-ins/3.3/swrlx.owl#> . @prefix var: <urn:swrl:var#> .
`

// Parse reads Turtle.
func Parse(tb testing.TB, text string) *rdf.Graph {
	tb.Helper()
	g := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(Prefixes+text), g, rdf.ReadOptions{}); err != nil {
		tb.Fatal(err)
	}
	return g
}

// Result is what follows from a graph.
type Result struct {
	Program *rl.Program
	// Inferred holds the facts that the graph does not state, less working notes.
	Inferred []rdf.Triple
	// Broken names the rules that find the graph inconsistent.
	Broken []string
}

// Reason runs a graph's axioms, and any more, together with some rules.
func Reason(tb testing.TB, g *rdf.Graph, written []rules.Rule, more ...owl.Axiom) Result {
	tb.Helper()
	must := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	index := rdf.NewIndex(g.Triples)
	program, adapted := rl.Compile(g.Terms, owl.ReadSchema(g.Terms, index), written, more...)
	compiled, err := kb.Compile(slices.Concat(program.Rules, adapted))
	must(err)
	k := kb.New(g.Terms, kb.Options{})
	k.AddRules(compiled)
	k.Assert(g.Triples...)
	k.Assert(program.Facts...)
	must(k.Update(tb.Context()))

	result := Result{Program: program}
	for t := range kbtest.Facts(k) {
		if !index.Has(t.S, t.P, t.O) && !rl.IsAuxiliary(g.Terms, t) {
			result.Inferred = append(result.Inferred, t)
		}
	}
	conflicts, err := k.Conflicts(tb.Context(), 100)
	must(err)
	for _, c := range conflicts {
		result.Broken = append(result.Broken, c.Rule.Name)
	}
	return result
}

// Sentences returns triples by their local names, sorted and parted by commas.
func Sentences(terms *rdf.Dict, triples []rdf.Triple) string {
	name := func(id rdf.ID) string {
		switch {
		case id == rdf.Type:
			return "a"
		case terms.IsBlank(id):
			return "_"
		case terms.IsLiteral(id):
			return terms.Value(id)
		}
		return names.Local(terms.Value(id))
	}
	sentences := make([]string, len(triples))
	for i, t := range triples {
		sentences[i] = name(t.S) + " " + name(t.P) + " " + name(t.O)
	}
	slices.Sort(sentences)
	return strings.Join(sentences, ", ")
}
