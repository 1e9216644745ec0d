package main

import (
	"io"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

func TestStoreRowsMeasureBothSides(t *testing.T) {
	t.Parallel()
	l := &lab{settings: settings{root: sharedtest.Root(), runs: 1}, dir: t.TempDir(), progress: io.Discard}
	if err := l.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	var results []result
	for _, r := range storeRows(1000) {
		measured, err := l.measure(t.Context(), r)
		if err != nil || len(measured.ours) == 0 || len(measured.theirs) == 0 {
			t.Fatalf("%s: %d and %d samples, and the error %v", r.subject.name, len(measured.ours), len(measured.theirs), err)
		}
		results = append(results, measured)
	}
	var table strings.Builder
	if err := writeTable(&table, results); err != nil || !strings.Contains(table.String(), "x smaller") {
		t.Errorf("%v; no sizes in:\n%s", err, &table)
	}
}
