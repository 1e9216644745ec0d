package querytest

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/sparql/parse"
)

func TestCoIsTheUsersCopy(t *testing.T) {
	for _, reasoning := range []reasoner.Reasoning{reasoner.OWLReasoning, reasoner.RDFSReasoning, reasoner.NoReasoning} {
		r := openFixture(t, "own-namespace", reasoner.Options{Reasoning: reasoning})
		expect(t, r, `SELECT ?s { ?s a co:Request FILTER (co:Request = :Request) }`, "askForCoffee")
		if changes := update(t, r, `DELETE DATA { :waiting a co:FinalState }`); changes.Retracted != 1 {
			t.Errorf("reasoning %v: %d retracted, want 1", reasoning, changes.Retracted)
		}
	}
}

func TestVariablesRangeOverNamedReportTerms(t *testing.T) {
	r := openFixture(t, "hospital", reasoner.Options{})
	expect(t, r, `SELECT ?r { :P1 report:ECR ?x . :P1 ?r ?x }`, "ECR")
	expect(t, r, `SELECT ?r { VALUES ?r { report:ECR report:E } :P1 ?r :P2 }`, "ECR")
	expect(t, r, `SELECT ?r { :P1 ?r :P2 FILTER (?r = report:ECR) }`, "ECR")
	expect(t, r, `SELECT ?c { VALUES ?c { report:Branch report:Step } :P2.branch1 a ?c }`, "Branch")
	expect(t, r, `SELECT ?p ?o { :P2 report:branch ?b . ?b report:number 1 ; ?p ?o }`, "number 1")
	expect(t, r, `SELECT ?r { :P1 ?r :P2 }`)
}

func TestAssertedKeepsSpellings(t *testing.T) {
	const co = "urn:parley:commont#"
	r := read(t, `:p :hasInitialState :s . :s :hasTransition :t . :t :hasCommAct :m ; :hasNextState :e .
		:Request owl:equivalentClass <`+co+`Request> . :e a :FinalState , <`+co+`FinalState> . :gone a <`+co+`Actor> .`, reasoner.Options{})
	update(t, r, `INSERT DATA { :x a <`+co+`Actor> } ; DELETE DATA { :gone a :Actor }`)
	update(t, r, `INSERT DATA { :gone a :Actor }`)
	var got []string
	for f := range must(r.Asserted(t.Context()))(t).Facts() {
		got = append(got, strings.ReplaceAll(f.Subject.Value+" "+f.Object.Value, "http://example.org/", ""))
	}
	slices.Sort(got)
	sameRows(t, "asserted", []string{
		"p s", "s t", "t m", "t e", "Request " + co + "Request", "e FinalState", "e " + co + "FinalState", "x " + co + "Actor", "gone Actor",
	}, got)
}

// tooLarge opens a protocol whose fluents cannot be derived within the limit.
func tooLarge(t *testing.T, more string) *reasoner.Reasoner {
	t.Helper()
	text := "@prefix co: <urn:parley:commont#> . :P co:hasInitialState :s0 . :s8 a co:FinalState . " + more
	for i := range 16 {
		text += fmt.Sprintf(` :s%d co:hasTransition [ co:hasNextState :s%d ;
			co:hasCommAct [ a co:Inform ; co:hasSender :u ; co:hasReceiver :v ; co:hasContent [ a :C%d ] ] ] .`, i/2, i/2+1, i)
	}
	return read(t, text, reasoner.Options{Limits: reasoner.Limits{MaxNodes: 20}})
}

func TestFluentsAreDerivedOnlyIfTheyMatter(t *testing.T) {
	const final = "?s a co:FinalState"
	for _, c := range []struct {
		more, pattern string
		derives       bool
	}{
		{"", final, false},
		{"", ":P co:hasInitialState/(co:hasTransition/co:hasNextState)* ?s . ?s a co:State", false},
		{":a :b :c .", "?s :b ?o . ?m co:hasSender ?x", false},
		{"", "?s co:hasFluent ?f", true},
		{"", "?s a :C1", true},
		{"", "?s a ?c", true},
		{"", "?s ?p ?o", true},
		{"", "?s :b* ?o", true},
		{"", "?s rdfs:label ?o", true},
		{"", "?s report:state ?o", true},
		{":C1 rdfs:subClassOf :D .", "?s a :D", true},
		{":C1 rdfs:subClassOf [ owl:onProperty :b ; owl:someValuesFrom :D ] .", "?s :b ?o", true},
		{":b owl:inverseOf co:hasFluent .", "?s :b ?o", true},
		{"[ owl:onProperty co:hasFluent ; owl:someValuesFrom :C1 ] rdfs:subClassOf co:FinalState .", final, true},
		{"co:Fluent owl:disjointWith :C1 .", final, true},
	} {
		_, _, err := tooLarge(t, c.more).SnapshotFor(t.Context(), "ASK {"+c.pattern+"}", parse.Options{})
		if _, derived := errors.AsType[*rdf.LimitError](err); derived != c.derives || !derived && err != nil {
			t.Errorf("%s with %q: error %v, want fluents derived: %t", c.pattern, c.more, err, c.derives)
		}
	}
	r := tooLarge(t, "")
	if changes := update(t, r, "INSERT { ?s :b :c } WHERE {"+final+"}"); changes.Asserted != 1 {
		t.Errorf("%d asserted, want 1", changes.Asserted)
	}
	if _, _, err := r.SnapshotFor(t.Context(), "ASK {}", parse.Options{}); err != nil {
		t.Error(err)
	}
}

func TestSparingFluentsLosesNoFact(t *testing.T) {
	spared := 0
	for _, path := range must(filepath.Glob(filepath.Join(sharedtest.Root(), "fixtures", "*.ttl")))(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".ttl")
		whole, err := openFixture(t, name, reasoner.Options{}).Snapshot(t.Context())
		if err != nil {
			continue
		}
		patterns := map[rdf.Fact]string{}
		for f := range whole.All() {
			if f.Predicate.Value != rdf.NamespaceRDF+"type" {
				patterns[rdf.Fact{Predicate: f.Predicate}] = "?s <" + f.Predicate.Value + "> ?o"
			} else if f.Object.Kind == rdf.KindIRI {
				patterns[rdf.Fact{Predicate: f.Predicate, Object: f.Object}] = "?s a <" + f.Object.Value + ">"
			}
		}
		r := openFixture(t, name, reasoner.Options{})
		for kind, pattern := range patterns {
			s, _, err := r.SnapshotFor(t.Context(), "ASK {"+pattern+"}", parse.Options{})
			if got, want := must(s, err)(t).Count(kind), whole.Count(kind); got != want {
				t.Errorf("%s: %s has %d facts, want %d", name, pattern, got, want)
			}
			if s.Count(rdf.Fact{}) < whole.Count(rdf.Fact{}) {
				spared++
			} else {
				r = openFixture(t, name, reasoner.Options{})
			}
		}
	}
	if spared == 0 {
		t.Error("fluents were derived for every query")
	}
}

func TestNotesOnTermsOfAnotherNamespace(t *testing.T) {
	s := snapshot(t, read(t, `<urn:a> a <urn:inn#Room> , <urn:inn#BedRoom> ; <urn:b> "urn:text#Room" , <urn:hotel#Room> .`, reasoner.Options{Reasoning: reasoner.NoReasoning}))
	want := []string{"the ontology has no term <urn:auction#Room>, so it matches nothing; it has <urn:hotel#Room> and <urn:inn#Room>"}
	sameRows(t, "notes", want, s.Notes(must(s.Prepare("ASK { ?s a <urn:auction#Room> }", parse.Options{}))(t)))
}

func TestNotesOnTermsThatCannotMatch(t *testing.T) {
	const text = `SELECT DISTINCT ?s ?stat (1 AS ?n) { ?s a co:FinalStat , co:FinalState ; report:brnch ?b ; report:branch ?b ; :other ?o ; rdfs:member ?o ; ?p ?o ; a ?c
		SERVICE :elsewhere { ?s :theirs ?o } } ORDER BY ?s LIMIT 1`
	want := []string{
		"nothing in the query binds ?stat, so its column is empty",
		"the ontology has no term <http://example.org/hospital#other>, so it matches nothing",
		"the ontology has no term <urn:parley:commont#FinalStat>, so it matches nothing",
		"the ontology has no term <urn:parley:report#brnch>, so it matches nothing",
	}
	for _, reasoning := range []reasoner.Reasoning{reasoner.OWLReasoning, reasoner.NoReasoning} {
		s := snapshot(t, openFixture(t, "hospital", reasoner.Options{Reasoning: reasoning}))
		sameRows(t, "notes", want, s.Notes(must(s.Prepare(text, parse.Options{}))(t)))
		if notes := s.Notes(must(s.Prepare("differentFrom(?a, ?b) -> sqwrl:select(?a)", parse.Options{}))(t)); len(notes) > 0 {
			t.Errorf("differentFrom has the notes %q", notes)
		}
		want = append(want, "the terms of report: are computed only under OWL reasoning, so they match nothing")
	}
}
