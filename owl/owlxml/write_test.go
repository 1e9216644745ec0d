package owlxml_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/owltest/syntaxtest"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/owlxml"
	"github.com/parley-reasoner/parley/owl/rdf"
)

var (
	syntax = syntaxtest.Syntax{Extension: ".owx", Read: owlxml.Read, Parse: owlxml.Parse, Format: owlxml.Format}
	write  = rdftest.Writer(func(w io.Writer, g *rdf.Graph) error { return owl.WriteGraph(w, g, owlxml.Format) })
)

func TestRandomRoundTrips(t *testing.T) { syntax.RandomRoundTrips(t) }

func TestSampleRoundTrips(t *testing.T) { syntax.SampleRoundTrips(t) }

func TestSiblings(t *testing.T) {
	if read, compared := syntax.AgreesWithSiblings(t); read < 23 || compared < 60 {
		t.Errorf("read only %d files, and made %d comparisons", read, compared)
	}
}

func TestTextStaysText(t *testing.T) {
	g := rdftest.Turtle(t, `@prefix x: <x:a&b='> . <x:a&b='o> a owl:Ontology ; rdfs:label " </Literal>]]>&amp;\r\n\t\"" ; rdfs:seeAlso x:c, <x:d&e> .`)
	rdftest.Same(t, read.Graph(t, write.Text(t, g)), g)
}

func TestPlainLiteral(t *testing.T) {
	g := rdftest.Turtle(t, `:o a owl:Ontology ; rdfs:label "a@en"^^rdf:PlainLiteral, "b@"^^rdf:PlainLiteral .`)
	rdftest.Same(t, read.Graph(t, write.Text(t, g)), rdftest.Turtle(t, `:o a owl:Ontology ; rdfs:label "a"@en, "b" .`))
}

func TestRefusals(t *testing.T) {
	for turtle, want := range map[string]string{
		`:a rdfs:label "bell\u0007" .`:     "U+0007",
		`:a rdfs:label "\uFFFF" .`:         "U+FFFF",
		`[] owl:someValuesFrom owl:Thing.`: "someValuesFrom",
	} {
		var text strings.Builder
		if err := write(&text, rdftest.Turtle(t, turtle)); !strings.Contains(fmt.Sprint(err), want) || text.Len() > 0 {
			t.Errorf("%s: got %v and %q, want only an error about %s", turtle, err, &text, want)
		}
	}
}

func FuzzRoundTrip(f *testing.F) { syntax.FuzzRoundTrip(f) }

func Benchmark(b *testing.B) { syntax.Benchmark(b) }
