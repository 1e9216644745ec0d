package model_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

const prefixes = `@prefix : <http://example.org/> . @prefix co: <urn:parley:commont#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
`

// say describes an act as an individual: say("ask", "co:Request", "A>B", ":Time").
// Each content is a class, or Turtle if it begins with a bracket.
func say(name, class, actors, content string, more ...string) string {
	sender, receivers, _ := strings.Cut(actors, ">")
	parts := []string{"a " + class}
	if sender != "" {
		parts = append(parts, "co:hasSender :"+sender)
	}
	for receiver := range strings.FieldsSeq(receivers) {
		parts = append(parts, "co:hasReceiver :"+receiver)
	}
	switch {
	case strings.HasPrefix(content, "["):
		parts = append(parts, "co:hasContent "+content)
	case content != "":
		parts = append(parts, "co:hasContent [ a "+content+" ]")
	}
	return ":" + name + " " + strings.Join(append(parts, more...), " ; ") + " .\n"
}

// arcs describes the protocol P from triples "from act to". The first state is the initial one.
func arcs(list ...string) string {
	text := ":P co:hasInitialState :" + strings.Fields(list[0])[0] + " .\n"
	for i, arc := range list {
		f := strings.Fields(arc)
		text += fmt.Sprintf(":%s co:hasTransition :t%d . :t%[2]d co:hasCommAct :%s ; co:hasNextState :%s .\n", f[0], i, f[1], f[2])
	}
	return text
}

// chain describes the protocol P as one branch through the states s0, s1, ….
func chain(acts ...string) string {
	list := make([]string, len(acts))
	for i, act := range acts {
		list[i] = fmt.Sprintf("s%d %s s%d", i, act, i+1)
	}
	return arcs(list...)
}

// only is the paper's idiom, "=1 property and only class", as two operands.
func only(property, class string) string {
	return fmt.Sprintf("[ a owl:Restriction ; owl:onProperty %s ; owl:cardinality 1 ] [ a owl:Restriction ; owl:onProperty %[1]s ; owl:allValuesFrom %s ]", property, class)
}

func some(property, class string) string {
	return fmt.Sprintf("[ a owl:Restriction ; owl:onProperty %s ; owl:someValuesFrom %s ]", property, class)
}

func value(property, individual string) string {
	return fmt.Sprintf("[ a owl:Restriction ; owl:onProperty %s ; owl:hasValue %s ]", property, individual)
}

func and(operands ...string) string {
	return "[ a owl:Class ; owl:intersectionOf ( " + strings.Join(operands, " ") + " ) ]"
}

func define(class string, operands ...string) string {
	return class + " a owl:Class ; owl:equivalentClass " + and(operands...) + " .\n"
}

func openWith(t *testing.T, text, swrl string, options reasoner.Options) *reasoner.Reasoner {
	t.Helper()
	if swrl != "" {
		path := filepath.Join(t.TempDir(), "own.swrl")
		if err := os.WriteFile(path, []byte(swrl), 0o600); err != nil {
			t.Fatal(err)
		}
		options.Rules = []string{path}
	}
	r, err := reasoner.Read(t.Context(), strings.NewReader(prefixes+text), "test.ttl", options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func open(t *testing.T, text string) *reasoner.Reasoner {
	t.Helper()
	return openWith(t, text, "", reasoner.Options{})
}

// tracesOf returns each branch's trace as one string.
func tracesOf(t *testing.T, r *reasoner.Reasoner) []string {
	t.Helper()
	all, err := r.Traces(t.Context(), "", protocol.TraceOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var traces []string
	for _, p := range all {
		for _, b := range p.Branches {
			traces = append(traces, strings.Join(b.Trace, " "))
		}
	}
	return traces
}

// traceCase is a model, perhaps with rules, and the trace of each of its branches, parted by " | ".
type traceCase struct{ name, turtle, rules, want string }

// idleRule reads the ontology and never fires, so it makes the engine run for every step.
const idleRule = "\nco:Expressive(?a) ^ co:Directive(?a) ^ co:hasContent(?a, ?p) -> co:initiates(?a, ?p)\n"

// checkTraces also requires the same traces without remembered shapes, and from what Materialize gives.
func checkTraces(t *testing.T, cases []traceCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := strings.Split(c.want, " | ")
			r := openWith(t, c.turtle, c.rules, reasoner.Options{})
			if diff := cmp.Diff(want, tracesOf(t, r)); diff != "" {
				t.Fatalf("traces (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(want, tracesOf(t, openWith(t, c.turtle, c.rules+idleRule, reasoner.Options{}))); diff != "" {
				t.Errorf("traces with a rule that never fires (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(want, tracesOf(t, openWith(t, materialized(t, r), c.rules, reasoner.Options{}))); diff != "" {
				t.Errorf("traces of the materialized ontology (-want +got):\n%s", diff)
			}
		})
	}
}

func materialized(t *testing.T, r *reasoner.Reasoner) string {
	t.Helper()
	graph, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := turtle.Write(&text, graph); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var (
	ask    = say("ask", "co:Request", "A>B", ":Time")
	agree  = say("agree", "co:Accept", "B>A", ":Time")
	refuse = say("refuse", "co:Reject", "B>A", ":Time")
	answer = say("answer", "co:Responsive", "B>A", ":Noon", "co:inReplyTo :ask")
)

const (
	asked    = "CC(B,A,accept(B,A,Time),Time)"
	owed     = "C(B,A,Time)"
	accepted = "accept(B,A,Time)"
)
