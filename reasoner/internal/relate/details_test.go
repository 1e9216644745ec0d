package relate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

// saying is one branch that asserts each word in turn. A says it, unless it begins with "B:".
func saying(words string) branchtest.Plan {
	var acts []branchtest.Act
	for word := range strings.FieldsSeq(words) {
		act := inform(word)
		if content, byB := strings.CutPrefix(word, "B:"); byB {
			act.Sender, act.Receiver, act.Content = "B", "A", content
		}
		acts = append(acts, act)
	}
	return branchtest.Series(branchtest.Choice{acts})
}

func compareSayings(t *testing.T, left, right string) *compare.Result {
	t.Helper()
	w := branchtest.NewWorld()
	return compareMachines(t, w, w.Machine(saying(left)), w.Machine(saying(right)), branch.Limits{}, compare.Options{})
}

func TestPrefixesAreNotTransitive(t *testing.T) {
	got := []compare.Answer{compareSayings(t, "X", "X Y").Holds("EP"), compareSayings(t, "X Y", "Y X W").Holds("EP"), compareSayings(t, "X", "Y X W").Holds("EP")}
	equal(t, "EP", []compare.Answer{compare.Yes, compare.Yes, compare.No}, got)
}

func TestWhatEquivalentTracesHide(t *testing.T) {
	for right, want := range map[string]compare.Differences{
		"X Y": {}, "Y X": {Order: true}, "X Y X": {Repetition: true}, "X B:Y": {Asserter: true},
	} {
		r := compareSayings(t, "X Y", right)
		equal(t, "the matching with "+right, want, r.Matching.Pairs[0].Differs)
		equal(t, "the witness with "+right, want, r.Verdict("E").Witness.Pairs[0].Differs)
	}
}

func TestAReasonPointsOutNamesakes(t *testing.T) {
	example := compareSayings(t, "X ours#Time", "X theirs#Time").Verdict("E").Reason.Shortage.Examples[0]
	equal(t, "the reason", "[ours#Time] [theirs#Time] [[ours#Time theirs#Time]]",
		fmt.Sprint(example.Difference.OnlyLeft, example.Difference.OnlyRight, example.Namesakes))
}

func TestBadOptionsAreRefused(t *testing.T) {
	left, right := varied(saying("X"), "equal")
	for want, options := range map[string]compare.Options{
		"cannot be negative":             {MaxWork: -1},
		"role A=C: P2 has no actor C":    {Roles: []compare.RolePair{{Left: "A", Right: "C"}}},
		"roles A=rZ and B=rZ give one a": {Roles: []compare.RolePair{{Left: "A", Right: "rZ"}, {Left: "B", Right: "rZ"}}},
		"roles A=rZ and A=rY give one a": {Roles: []compare.RolePair{{Left: "A", Right: "rZ"}, {Left: "A", Right: "rY"}}},
	} {
		if _, err := compareFakes(t.Context(), left, right, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseRelation(t *testing.T) {
	for name, want := range map[string]compare.Relation{"R": "ER", "ZRP": "ZPR", "c": "EC", "ez": "", "PS": "", "RR": "", "": "", "X": ""} {
		if got, err := compare.ParseRelation(name); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseRelation(%q) = %q, %v", name, got, err)
		}
	}
	for _, r := range compare.Relations() {
		if got, err := compare.ParseRelation(string(r)); got != r || err != nil {
			t.Errorf("ParseRelation(%q) = %q, %v", r, got, err)
		}
	}
}
