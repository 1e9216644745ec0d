package relate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
)

func read(t testing.TB, text string) *reasoner.Reasoner {
	t.Helper()
	r, err := reasoner.Read(t.Context(), strings.NewReader(text), "test.ttl", reasoner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func compareText(t testing.TB, text string) *compare.Result {
	t.Helper()
	result, err := read(t, text).Compare(t.Context(), "P1", "P2", compare.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const twoSayings = `@prefix : <http://example.org/> . @prefix co: <urn:parley:commont#> .
:P1 co:hasInitialState [ co:hasTransition [ co:hasNextState :end1 ; co:hasCommAct
    [ a co:Inform ; co:hasSender :zoe ; co:hasReceiver :amy ; co:hasContent :noon ] ] ] .
:P2 co:hasInitialState [ co:hasTransition [ co:hasNextState :end2 ; co:hasCommAct
    [ a co:Inform ; co:hasSender :yan ; co:hasReceiver :bob ; co:hasContent :midday ] ] ] .
:noon a :Time . :midday a :Time .
`

func TestMergedContentsAreListed(t *testing.T) {
	if got, want := fmt.Sprint(compareText(t, twoSayings).Clones), "[{Time [midday noon]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTiesAreBrokenByNameNotByPlaceInTheFile(t *testing.T) {
	text := strings.NewReplacer(":yan", ":bob", ":bob", ":yan").Replace(twoSayings)
	if got, want := fmt.Sprint(compareText(t, text).Matching.Alignment), "[{amy bob} {zoe yan}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkLoaded times all that lies between Turtle and a result.
func BenchmarkLoaded(b *testing.B) {
	relate.ForShapes(b, func(b *testing.B, w *branchtest.World, left, right branchtest.Plan) {
		text := w.Turtle(left, right)
		var result *compare.Result
		for b.Loop() {
			result = compareText(b, text)
		}
		relate.ReportOpen(b, result)
	})
}
