package reasoner_test

import (
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
)

func TestRuleOnAnUnknownPrefixedNameIsPointedOut(t *testing.T) {
	first := write(t, "first.swrl", ":Person(?p) ^ :Known(?p) -> :Adult(?p)\n:Persen(?p) ^ :Adult(?p) -> :Voter(?p)\n")
	second := write(t, "second.swrl", ":Person(?p) ^ owl:Thing(?p) -> :Known(?p)\n")
	remarks := read(t, ":ann a :Person .", reasoner.Options{Rules: []string{first, second}}).Remarks()
	if len(remarks) != 1 || remarks[0].Position.Line != 2 || !strings.Contains(remarks[0].Problem, "Persen> is not in the ontology") {
		t.Errorf("got %v, want one warning, of line 2", remarks)
	}
}
