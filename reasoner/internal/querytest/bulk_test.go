package querytest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
)

// Enough goes here for the engine to start again, at once or after it has begun to delete.
func TestLargeRetractionsAgreeWithReasoningAfresh(t *testing.T) {
	const axioms = ":likes a owl:SymmetricProperty ; rdfs:range :Liked . :parent a owl:TransitiveProperty . :id a owl:InverseFunctionalProperty .\n"
	data := func(keep func(i int) bool) string {
		var text strings.Builder
		for i := 1; i < 3000; i++ {
			if keep(i) {
				fmt.Fprintf(&text, ":i%d :parent :i%d ; :likes :i%d ; :n %[1]d ; :id :k%[4]d .\n", i, i/3, i*7%3000, i%2990)
			}
		}
		return text.String()
	}
	for lost, keep := range map[string]func(int) bool{
		"the roots":  func(i int) bool { return i >= 40 },
		"two thirds": func(i int) bool { return i <= 1000 },
	} {
		r := read(t, axioms+data(func(int) bool { return true }), reasoner.Options{})
		var subjects []string
		for i := 1; i < 3000; i++ {
			if !keep(i) {
				subjects = append(subjects, fmt.Sprint(":i", i))
			}
		}
		changes := update(t, r, "DELETE { ?s ?p ?o } WHERE { VALUES ?s { "+strings.Join(subjects, " ")+" } ?s ?p ?o }")
		if changes != (reasoner.Changes{Retracted: 4 * len(subjects)}) {
			t.Errorf("%s: got %+v for %d subjects", lost, changes, len(subjects))
		}
		const all = "SELECT * { ?s ?p ?o }"
		sameRows(t, lost, rows(t, snapshot(t, read(t, axioms+data(keep), reasoner.Options{})), all), rows(t, snapshot(t, r), all))
	}
}
