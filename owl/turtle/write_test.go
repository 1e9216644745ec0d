package turtle_test

import (
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

func TestRoundTrips(t *testing.T) { write.RoundTrips(t, read) }

func TestWriteRefuses(t *testing.T) { write.Refuses(t) }

func TestControlCharacters(t *testing.T) {
	g := rdftest.Turtle(t, `:a :p "\u0000\b\f\u001B", "\n\u0000" .`)
	rdftest.Same(t, read.Graph(t, write.Text(t, g)), g)
}

func TestFormsThatTheOWLAPIReads(t *testing.T) {
	text := write.Text(t, read.Graph(t, `@prefix : <x:/> . :a%20b :c:d :𐐀, :e, "\t\r\"" .`))
	for _, want := range []string{"<x:/a%20b>", "<x:/c:d>", "<x:/𐐀>", " :e", `"\u0009\u000D\""`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in:\n%s", want, text)
		}
	}
}

func TestSpell(t *testing.T) {
	prefixes := []rdf.Prefix{{Name: "x", Namespace: "x:"}}
	for want, term := range map[string]rdf.Term{
		"x:a":               rdf.IRI("x:a"),
		"<x:a.>":            rdf.IRI("x:a."),
		"<y:a%20b>":         rdf.IRI("y:a b"),
		"1.5":               rdf.Literal("1.5", rdf.NamespaceXSD+"decimal"),
		`"1"^^xsd:decimal`:  rdf.Literal("1", rdf.NamespaceXSD+"decimal"),
		`"two\nlines\""@en`: rdf.LangString("two\nlines\"", "en"),
	} {
		if got := turtle.Spell(term, prefixes); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := turtle.Speller(prefixes)(term); got != want {
			t.Errorf("a speller gave %s, want %s", got, want)
		}
	}
}

func BenchmarkTurtle(b *testing.B) { write.Benchmark(b, read) }

func TestTypedListIsNoStaircase(t *testing.T) {
	g := rdftest.Turtle(t, ":rule :body "+strings.Repeat("[ a :Atoms ; rdf:first [ a :Atom ; :of :x ] ; rdf:rest ", 7)+"()"+strings.Repeat("]", 7)+" .")
	text := write.Text(t, g)
	if rdftest.Same(t, read.Graph(t, text), g); strings.Count(text, "\n        a ") != 7 {
		t.Errorf("the members are not at one level:\n%s", text)
	}
}
