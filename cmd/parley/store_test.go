package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

func TestEveryCommandAnswersTheSameFromAStore(t *testing.T) {
	t.Parallel()
	answer := func(t *testing.T, args ...string) (string, int) {
		cmd := exec.CommandContext(t.Context(), "parley", args...)
		cmd.Dir = filepath.Join(sharedtest.Root(), "fixtures")
		output, err := cmd.Output()
		return string(output), exitCode(err)
	}
	const everything = "SELECT * { ?s ?p ?o }"
	for input, commands := range map[string][][]string{
		"hospital.ttl": {
			{"compare", "--format", "json"}, {"traces", "--steps"}, {"draw", "--format", "dot"}, {"catalog"}, {"reason"}, {"convert", "--to", "manchester"},
			{"query", "--query", everything}, {"update", "--to", "turtle", "--update", "CLEAR NAMED"}, {"monitor", "--log", os.DevNull},
		},
		"mistakes.ttl":                      {{"check"}},
		"own-namespace.ttl":                 {{"check"}, {"reason"}, {"query", "--reasoning", "none", "--query", everything}},
		"family.ttl --rules family.swrl":    {{"reason"}, {"explain", "--fact", "ada a Adult"}},
		"zoo.ofn":                           {{"classify", "--individuals"}},
		"fipa-request fipa-query":           {{"compare"}, {"compare", "--left", "fipa-propose", "--right", "fipa-query"}},
		"conversations/price.acr":           {{"reason"}, {"compare", "--left", "fipa-propose", "--right", "fipa-query"}},
		"prepaid.ttl delivery.ttl loop.ttl": {{"catalog", "--format", "csv"}, {"check"}},
	} {
		t.Run(input, func(t *testing.T) {
			t.Parallel()
			files, store := strings.Fields(input), []string{"--store", filepath.Join(t.TempDir(), "kb.db")}
			for range 2 {
				if _, code := answer(t, slices.Concat([]string{"load"}, files, store)...); code != 0 {
					t.Fatalf("the load ended with %d", code)
				}
			}
			for _, command := range commands {
				want, wantCode := answer(t, slices.Concat(command, files)...)
				for _, beside := range [][]string{nil, files} {
					got, code := answer(t, slices.Concat(command, store, beside)...)
					if diff := cmp.Diff(want, got); diff != "" || code != wantCode || want == "" {
						t.Errorf("%q beside %q ended with %d, want %d (-files +store):\n%.2000s", command, beside, code, wantCode, diff)
					}
				}
			}
		})
	}
}
