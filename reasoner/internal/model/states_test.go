package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// objectsOf lists the values that a subject has in the materialized ontology.
// Each is shown by its label, if it has one.
func objectsOf(t *testing.T, r *reasoner.Reasoner, subject, property string) string {
	t.Helper()
	graph, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	terms, index := graph.Terms, rdf.NewIndex(graph.Triples)
	var shown []string
	for _, x := range index.Objects(terms.IRI("http://example.org/"+subject), terms.IRI(property)) {
		if label := index.Object(x, rdf.RDFSLabel); label != 0 {
			shown = append(shown, terms.Value(label))
		} else {
			shown = append(shown, names.Local(terms.Value(x)))
		}
	}
	slices.Sort(shown)
	return strings.Join(shown, " ")
}

func TestFluentsOfStates(t *testing.T) {
	r := open(t, ask+agree+refuse+say("bye", "co:Inform", "A>B", ":Bye")+arcs("a ask b", "b agree c", "b refuse c", "c bye d"))
	for _, c := range []struct{ state, property, want string }{
		{"a", "hasFluent", ""},
		{"b", "alwaysHasFluent", asked},
		{"c", "hasFluent", owed + " " + asked + " " + accepted + " reject(B,A,Time)"},
		{"c", "alwaysHasFluent", ""},
		{"d", "alwaysHasFluent", "Bye"},
	} {
		if got := objectsOf(t, r, c.state, "urn:parley:commont#"+c.property); got != c.want {
			t.Errorf("%s %s %q, want %q", c.state, c.property, got, c.want)
		}
	}
}

func TestMaterializingTwiceAddsNothing(t *testing.T) {
	model := ask + agree + answer + arcs("a ask b", "b agree c", "c answer a") + ":a a co:FinalState ; co:hasFluent :open . :open a :Open ."
	counts, err := open(t, materialized(t, open(t, model))).Count(t.Context())
	if err != nil || counts.Inferred != 0 {
		t.Errorf("the output has %d more consequences (%v), want none", counts.Inferred, err)
	}
}

func TestUnfinishedProtocolIsLeftWithoutFluents(t *testing.T) {
	r := open(t, ask+chain("ask")+":s1 co:hasTransition :loose .")
	if got := objectsOf(t, r, "s1", "urn:parley:commont#hasFluent"); got != "" {
		t.Errorf("s1 has the fluents %q, want none", got)
	}
	if remarks := r.Remarks().Error(); !strings.Contains(remarks, "P cannot be run") || !strings.Contains(remarks, "loose") {
		t.Errorf("remarks are %q, want them to say that P was left out, and why", remarks)
	}
}

// Topic by topic, each of the many topics would walk all the arcs.
func TestWideProtocolIsRunWhole(t *testing.T) {
	const width = 1000
	var acts strings.Builder
	list := make([]string, width, width+1)
	for i := range list {
		acts.WriteString(say(fmt.Sprint("tell", i), "co:Inform", "A>B", fmt.Sprint(":News", i)))
		list[i] = fmt.Sprintf("a tell%d b", i)
	}
	r := open(t, acts.String()+say("bye", "co:Inform", "B>A", ":Bye")+arcs(append(list, "b bye c")...))
	if _, err := r.Outlines(t.Context(), nil, protocol.OutlineOptions{}); err != nil {
		t.Fatal(err)
	}
	if sizes := r.Stats().Sizes; !slices.Contains(sizes, reasoner.Size{Name: "nodes", Count: 1 + 2*width}) {
		t.Errorf("the sizes are %v, want the %d nodes of the whole graph", sizes, 1+2*width)
	}
}
