package reasoner_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
	"github.com/parley-reasoner/parley/reasoner/protocol"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// numbered repeats a text, in which %[1]d is the number and %[2]d the next.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func withMaxFacts(n int) reasoner.Options {
	return reasoner.Options{Limits: reasoner.Limits{MaxFacts: n}}
}

func wantTooManyFacts(t *testing.T, err error) {
	t.Helper()
	if limit, ok := errors.AsType[*rdf.LimitError](err); !ok || limit.Limit != "max-facts" {
		t.Errorf("got %v, want the limit on facts", err)
	}
}

// deepHierarchy has a closure of some 5,000 pairs.
func deepHierarchy() string {
	return ":x a :C0 ; :p :y . :p rdfs:range :C50 .\n" + numbered(100, ":C%d rdfs:subClassOf :C%d .")
}

func TestDeepHierarchyIsClosedOnlyToBeShown(t *testing.T) {
	r := read(t, deepHierarchy(), withMaxFacts(1000))
	if found, err := r.Check(t.Context()); len(found) > 0 || err != nil {
		t.Errorf("check: %v, %v", found, err)
	}
	if h, err := r.Classify(t.Context(), reasoner.ClassifyOptions{Individuals: true}); err != nil || len(h.Nodes) != 103 {
		t.Errorf("classify: %v", err)
	}
	if _, err := r.Explain(t.Context(), "y a C100"); err != nil {
		t.Error(err)
	}
	if !hasMatch(t, r, ":x a :C100") {
		t.Error("x is not in the highest class")
	}
	_, err := r.Count(t.Context())
	wantTooManyFacts(t, err)
	if !hasMatch(t, r, ":y a :C100") {
		t.Error("the refusal has spoiled the reasoner")
	}
}

func TestSparedClosureLosesNoFact(t *testing.T) {
	for _, c := range []struct{ more, pattern string }{
		{"", ":C0 rdfs:subClassOf :C100"},
		{"", ":p rdfs:range :C100"},
		{"", ":C0 ?p :C100"},
		{"", "FILTER EXISTS { :C0 rdfs:subClassOf :C100 }"},
		{"", ":C0 !:p :C100"},
		{":C9 rdfs:subClassOf :C0 .", ":C3 owl:equivalentClass :C7"},
		{"rdfs:subClassOf rdfs:subPropertyOf :below .", ":C0 :below :C100"},
		{"rdfs:subClassOf owl:sameAs :below .", ":C0 :below :C100"},
	} {
		// The limit is low enough to have the closure put off, and high enough for it.
		open := func() *reasoner.Reasoner { return read(t, deepHierarchy()+c.more, withMaxFacts(16_000)) }
		if !hasMatch(t, open(), c.pattern) {
			t.Errorf("with %q, %s has no match", c.more, c.pattern)
		}
		if got, want := inferred(t, open()), inferred(t, read(t, deepHierarchy()+c.more, reasoner.Options{})); !slices.Equal(got, want) {
			t.Errorf("with %q, %d facts are inferred, want %d", c.more, len(got), len(want))
		}
	}
	r := read(t, deepHierarchy(), withMaxFacts(16_000))
	if _, err := r.Explain(t.Context(), "C0 subClassOf C100"); err != nil {
		t.Error(err)
	}
	r = read(t, deepHierarchy(), withMaxFacts(16_000))
	commit(t, r, func(tx *reasoner.Transaction) { tx.RetractTurtle(":C70 rdfs:subClassOf :C71 .") })
	if !hasMatch(t, r, ":C0 rdfs:subClassOf :C70") || hasMatch(t, r, ":C0 rdfs:subClassOf :C71") {
		t.Error("the closure does not follow an edit")
	}
}

func TestManyNamesOfOneIndividual(t *testing.T) {
	r := read(t, ":mail a owl:InverseFunctionalProperty .\n"+numbered(300, `:x%d :mail "" ; :age %d .`), withMaxFacts(150_000))
	_, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{})
	if wantTooManyFacts(t, err); !strings.Contains(fmt.Sprint(err), "299 individuals are the same as <"+iri("x0").Value+">") {
		t.Errorf("%v does not name the cause", err)
	}
	_, err = r.Count(t.Context())
	wantTooManyFacts(t, err)
	if h, err := r.Classify(t.Context(), reasoner.ClassifyOptions{Individuals: true}); err != nil || len(h.Individuals) != 300 {
		t.Errorf("classify: %v", err)
	}
}

func TestLongListOfDifferentIndividuals(t *testing.T) {
	const people = 200
	text := "[] a owl:AllDifferent ; owl:members (" + numbered(people, ":x%[1]d") + ") . :stranger :likes :x0 .\n" +
		numbered(people, ":x%[1]d :likes :x%[1]d, :x%[2]d .")
	for _, c := range []struct {
		body           string
		maxFacts, want int
	}{
		{"likes(?a, ?b) ^ differentFrom(?a, ?b)", 10 * people, people - 1},
		{"differentFrom(?a, ?b)", 0, people * (people - 1)},
	} {
		r := read(t, text, withMaxFacts(c.maxFacts))
		commit(t, r, func(tx *reasoner.Transaction) { tx.AddRules(c.body + " -> other(?a, ?b)") })
		if got := snapshot(t, r).Count(rdf.Fact{Predicate: iri("other")}); got != c.want {
			t.Errorf("%s: %d matches, want %d", c.body, got, c.want)
		}
		if p, err := r.Explain(t.Context(), "x3 other x4"); err != nil || !strings.Contains(fmt.Sprint(p.Steps), "DifferentIndividuals") {
			t.Errorf("%s: the proof lacks the axiom: %v, %v", c.body, p, err)
		}
	}
}

func TestDifferencesDependNeitherOnRulesNorOnTheLengthOfAList(t *testing.T) {
	for _, people := range []int{3, 64, 65} {
		text := "[] a owl:AllDifferent ; owl:members (" + numbered(people, ":x%[1]d") + ") . :x0 :likes :x1 . :x2 owl:sameAs :alias .\n" +
			":stranger owl:differentFrom :x0 . :Man owl:disjointWith :Woman . :bob a :Man . :ann a :Woman ."
		r := read(t, text, reasoner.Options{})
		for _, rule := range []string{"", "likes(?a, ?b) ^ differentFrom(?a, ?b) -> other(?a, ?b)"} {
			commit(t, r, func(tx *reasoner.Transaction) { tx.AddRules(rule) })
			for fact, holds := range map[string]bool{
				":x1 owl:differentFrom :x2": true, ":alias owl:differentFrom :x0": true, ":x0 owl:differentFrom :stranger": true,
				":x2 owl:differentFrom :alias": false, ":x1 owl:differentFrom :stranger": false,
			} {
				if _, err := r.Explain(t.Context(), fact); (err == nil) != holds || hasMatch(t, r, fact) != holds {
					t.Errorf("%d people, rule %q: a query or a proof (%v) denies that %s is %t", people, rule, err, fact, holds)
				}
			}
			if p, err := r.Explain(t.Context(), "ann owl:differentFrom bob"); err != nil || p.Incomplete != (rule != "") {
				t.Errorf("%d people, rule %q: got %v, %v from a disjointness", people, rule, p, err)
			}
		}
		// The rule asks about one pair, and one is stated.
		if n := snapshot(t, r).Count(rdf.Fact{Predicate: rdf.IRI(rdf.NamespaceOWL + "differentFrom")}); n != 4 {
			t.Errorf("%d people: %d differences are written out, want 4", people, n)
		}
	}
}

func TestMessageHasOnlyTheEndsOfALongAxiom(t *testing.T) {
	r := read(t, "[] a owl:AllDifferent ; owl:members ("+numbered(1000, ":x%[1]d")+") . :x500 owl:sameAs :x600 .", reasoner.Options{})
	found, err := r.Check(t.Context())
	if err != nil || len(found) == 0 {
		t.Fatal(found, err)
	}
	for _, want := range []string{`"DifferentIndividuals: x0, x1, x2, x3, …, x996, x997, x998, x999"`, "x500 and x600"} {
		if !strings.Contains(found[0].Problem, want) {
			t.Errorf("%.300s lacks %s", found[0].Problem, want)
		}
	}
}

func TestRulesWalkAlongAList(t *testing.T) {
	r := read(t, ":x :tail ("+numbered(300, ":m%[1]d")+") .", reasoner.Options{})
	commit(t, r, func(tx *reasoner.Transaction) {
		tx.AddRules("tail(?x, ?l) ^ swrlb:rest(?r, ?l) ^ swrlb:first(?m, ?l) ^ swrlb:length(?n, ?r) -> tail(?x, ?r) ^ before(?m, ?n)")
	})
	if n := snapshot(t, r).Count(rdf.Fact{Predicate: iri("before")}); n != 300 || !hasMatch(t, r, ":m100 :before 199") {
		t.Errorf("%d members were met, or one is out of place", n)
	}
}

// The classes above the range of hasContent describe no content, whether or not they are spelled out.
func TestTracesNeedNoClosure(t *testing.T) {
	path := write(t, "deep.ttl", "@prefix : <urn:deep#> . @prefix rdfs: <"+rdf.NamespaceRDFS+"> . <urn:parley:commont#hasContent> rdfs:range :C0 .\n"+
		numbered(200, ":C%d rdfs:subClassOf :C%d ."))
	traces := func(options reasoner.Options, more ...string) string {
		all, err := open(t, options, append(more, "../fixtures/ask-time.ttl")...).Traces(t.Context(), "", protocol.TraceOptions{})
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := report.Traces(&text, all, report.Options{}); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	if got, want := traces(withMaxFacts(10_000), path), traces(reasoner.Options{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMonitorKnowsContentsWithoutTheClosure(t *testing.T) {
	path := write(t, "deep.ttl", "@prefix : <urn:deep#> . @prefix rdfs: <"+rdf.NamespaceRDFS+"> . :C200 rdfs:subClassOf <urn:parley:commont#Command> .\n"+
		numbered(200, ":C%d rdfs:subClassOf :C%d ."))
	for _, options := range []reasoner.Options{{}, withMaxFacts(10_000)} {
		m, err := open(t, options, path, "../fixtures/loop.ttl").Monitor(t.Context(), nil, monitor.Options{Protocols: []string{"Once"}})
		if err != nil {
			t.Fatal(err)
		}
		events, err := m.Report(t.Context(), message.Message{Performative: "request", Sender: "a", Receivers: []string{"b"}, Content: term.Const("C0")})
		if err != nil || len(events) != 1 || events[0].Kind != monitor.Unmatched {
			t.Errorf("a request for another content gave %+v, %v", events, err)
		}
	}
}
