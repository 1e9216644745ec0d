package querytest

import (
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/sparql/parse"
)

func TestEffectsOfActsAgreeWithStepsAndProofs(t *testing.T) {
	for _, name := range []string{"hospital", "delivery", "prepaid", "own-namespace"} {
		r, steps := openFixture(t, name, reasoner.Options{}), 0
		for _, effect := range []string{"initiates", "terminates"} {
			query := "SELECT ?act ?name { ?act co:" + effect + " ?f . ?f rdfs:label ?name }"
			alone := must(answerFor(t, openFixture(t, name, reasoner.Options{}), query))(t)
			s := snapshot(t, r)
			got := rows(t, s, query)
			for _, row := range rows(t, s, "SELECT ?act ?name { [] report:act ?act ; report:"+effect+" ?f . ?f rdfs:label ?name }") {
				if steps++; !slices.Contains(got, row) {
					t.Errorf("%s: a step %s %s, and its act does not", name, effect, row)
				}
			}
			if len(alone) != len(got) {
				t.Errorf("%s: a snapshot for %q has %q, and the whole has %q", name, query, alone, got)
			}
			for _, row := range got {
				if _, err := r.Explain(t.Context(), strings.Replace(row, " ", " "+effect+" ", 1)); err != nil {
					t.Errorf("%s %s: %v", effect, row, err)
				}
			}
		}
		if steps == 0 {
			t.Errorf("%s has no step with an effect", name)
		}
	}
}

func TestRelationsHaveThePapersNamesToo(t *testing.T) {
	s := snapshot(t, openFixture(t, "loop", reasoner.Options{}))
	const every = "SELECT ?a ?b { VALUES ?p { report:%R report:%P report:%SR report:%C } ?a ?p ?b }"
	sameRows(t, "without E", rows(t, s, strings.ReplaceAll(every, "%", "E")), rows(t, s, strings.ReplaceAll(every, "%", "")))
	sameRows(t, "notes", []string{"the ontology has no term <urn:parley:report#ZRP>, so it matches nothing; that relation is report:ZPR"},
		s.Notes(must(s.Prepare("ASK { ?a report:R|report:ZRP ?b }", parse.Options{}))(t)))
}
