package functional_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/owltest"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/functional"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/owl/turtle"
)

var write = rdftest.Writer(syntax.Functional.Write)

func TestRandomDocumentsSurvive(t *testing.T) {
	for seed := range uint64(40) {
		want := owltest.Random(seed, 120)
		text := format(t, want)
		var again strings.Builder
		if err := write(&again, read.Graph(t, text)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if diff := owltest.Diff(want, parse(t, text)) + owltest.Diff(want, parse(t, again.String())); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

// The OWL API refuses a whole file for one list that is too short.
func TestShortListsAreWrittenAsTheGrammarWants(t *testing.T) {
	for axiom, want := range map[string]string{
		"SubClassOf(:A ObjectUnionOf(:B))": "SubClassOf(:A :B)",
		"EquivalentClasses(:A)":            "EquivalentClasses(:A :A)",
		"DisjointClasses(:A)":              "DisjointClasses(:A owl:Nothing)",
		"DisjointUnion(:A :B)":             "DisjointUnion(:A :B owl:Nothing)",
		"DisjointDataProperties(:d)":       "DisjointDataProperties(:d owl:bottomDataProperty)",
		"DisjointObjectProperties(:p)":     "DisjointObjectProperties(:p owl:bottomObjectProperty)",
		"DifferentIndividuals(:a)":         "# DifferentIndividuals(:a)",
	} {
		if got := format(t, parse(t, start+axiom+")")); !strings.HasSuffix(got, "\n"+want+"\n)\n") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCarriageReturnsInTextSurvive(t *testing.T) {
	g := rdftest.Reader(turtle.Read).Graph(t, owltest.Prefixes+`[] a owl:Ontology ; rdfs:comment "a\r\nb\rc" .`)
	rdftest.Same(t, read.Graph(t, write.Text(t, g)), g)
}

func TestWhatCannotBeWrittenWritesNothing(t *testing.T) {
	terms := rdf.NewDict()
	for says, args := range map[string][]owl.Expr{
		"holds no space":           {owl.Class(terms.IRI("urn:a b")), owl.Class(rdf.OWLThing)},
		"lacks a class expression": {owl.Class(rdf.OWLThing)},
		"not a literal":            {owl.Class(rdf.OWLThing), owl.Literal(terms.Literal("", rdf.XSDString))},
	} {
		var text strings.Builder
		err := functional.Format(&text, &owl.Document{Terms: terms, Axioms: []owl.Axiom{{Kind: owl.SubClassOf, Args: args}}})
		if diff := cmp.Diff("", text.String()); err == nil || !strings.Contains(err.Error(), says) || diff != "" {
			t.Errorf("got %v, want …%s…\n%s", err, says, diff)
		}
	}
}

func Benchmark(b *testing.B) {
	for _, axioms := range []int{10_000, 100_000} {
		d := owltest.Random(1, axioms)
		text := format(b, d)
		g := read.Graph(b, text)
		for _, step := range []struct {
			name string
			run  func() error
		}{
			{"Read", func() error { return functional.Read(strings.NewReader(text), rdf.NewGraph(), rdf.ReadOptions{}) }},
			{"Parse", func() error {
				_, err := functional.Parse(strings.NewReader(text), rdf.NewDict(), rdf.ReadOptions{})
				return err
			}},
			{"Write", func() error { return write(io.Discard, g) }},
			{"Format", func() error { return functional.Format(io.Discard, d) }},
		} {
			b.Run(fmt.Sprintf("%s/%d", step.name, axioms), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if err := step.run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
