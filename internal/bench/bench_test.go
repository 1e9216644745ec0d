package main

import (
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/bench/workload"
	"github.com/parley-reasoner/parley/internal/sharedtest"
)

func TestRun(t *testing.T) {
	t.Parallel()
	small := generated("small", func(o workload.Options) workload.Comparison { return workload.Distinct(3, o) })
	rows := []row{protocolRows()[0], {subject: small, baseline: small}, {subject: &task{name: "left out"}}}
	var out strings.Builder
	if err := run(t.Context(), settings{root: sharedtest.Root(), runs: 1, only: "hospital|small"}, rows, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`\| hospital \| [\d.]+ m?s .* Pellet: not installed`, `\| small .* small: .*\dx `} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("no row matches %s in\n%s", want, &out)
		}
	}
}

func TestWrongAnswerStopsTheRun(t *testing.T) {
	t.Parallel()
	wrong := generated("wrong", func(o workload.Options) workload.Comparison {
		return workload.Comparison{Turtle: workload.Distinct(3, o).Turtle, Want: workload.Distinct(4, o).Want}
	})
	var out strings.Builder
	err := run(t.Context(), settings{root: sharedtest.Root(), runs: 1}, []row{{subject: wrong}}, &out, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "wrong answer") || out.Len() > 0 {
		t.Errorf("got error %v and table %q, want a wrong answer and no table", err, &out)
	}
}

// Every shape gives the facts that gringo gives, whatever the number of cores.
func TestReasoningAgreesWithGringo(t *testing.T) {
	if _, err := exec.LookPath("gringo"); err != nil {
		sharedtest.Missing(t, err)
	}
	l := &lab{settings: settings{root: sharedtest.Root(), seed: 7}, dir: t.TempDir()}
	if err := l.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	for i, shape := range append(workload.OtherShapes(), workload.University, workload.Closure, workload.Joins) {
		t.Setenv("GOMAXPROCS", []string{"1", "3", "16"}[i%3])
		m := &materialization{shape: shape, scale: 0.05}
		if _, err := m.survey(t.Context(), l); err != nil {
			t.Fatalf("%s: %v", shape.Name, err)
		}
		count, _ := m.count(l)
		if _, err := l.time(t.Context(), count); err != nil {
			t.Errorf("%s: %v", shape.Name, err)
		}
		other := m.facts
		if other.AddAtom([]byte("extra(x).")); m.facts.Facts < 1000 || m.agrees(other) == nil {
			t.Errorf("%s: the check of %d facts is too weak", shape.Name, m.facts.Facts)
		}
	}
}

func TestEdits(t *testing.T) {
	t.Parallel()
	for _, r := range editRows(0.01) {
		if taken, err := r.measure(t.Context(), &lab{settings: settings{runs: 1}}); err != nil || len(taken[0]) != editsPerRun {
			t.Errorf("%s: %d samples, error %v", r.subject.name, len(taken[0]), err)
		}
	}
}

func TestQueries(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	if err := run(t.Context(), settings{root: sharedtest.Root(), runs: 1}, queryRows(2, ""), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Count(out.String(), "Oxigraph: not installed"), len(workload.CampusQueries())+1; got != want {
		t.Errorf("got %d rows, want %d, in\n%s", got, want, &out)
	}
}

func TestConversionAtTwoSizes(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	if err := run(t.Context(), settings{root: sharedtest.Root(), runs: 1, only: "turtle at"}, convertRows(10), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	if want := `\| convert from turtle at 10x .* 1x: .* 12x the time: `; !regexp.MustCompile(want).MatchString(out.String()) {
		t.Errorf("no row matches %s in\n%s", want, &out)
	}
}

func TestRenamedCopies(t *testing.T) {
	got := renamedCopies([]byte("Ontology(<x/galen> Declaration(Class(<x/galen#A>)) )\n"), 2)
	if want := "Ontology(<x/galen> Declaration(Class(<x/galen#A>)) Declaration(Class(<x/galen1#A>)) )\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTaxonomiesAreComparedLinkByLink(t *testing.T) {
	const ours = "<a> <#subClassOf> <b> .\n<a> <#subClassOf> <c> .\n<c> <#equivalentClass> <b> .\n<b> <#subClassOf> <d> .\n<c> <#subClassOf> <d> .\n"
	axiom := func(kind, first, second string) string {
		return "<" + kind + `><Class IRI="` + first + `"/><Class IRI="` + second + `"/></` + kind + ">"
	}
	for parent, isSame := range map[string]bool{"b": true, "c": true, "d": false} {
		theirs := "<Ontology>" + axiom("EquivalentClasses", "b", "c") + axiom("SubClassOf", "c", "d") + axiom("SubClassOf", "a", parent) + "</Ontology>"
		if err := sameTaxonomy([]byte(ours), []byte(theirs)); (err == nil) != isSame {
			t.Errorf("with a below %s: got %v", parent, err)
		}
	}
}

func TestTable(t *testing.T) {
	const ms = time.Millisecond
	ours, peer := &task{name: "ours"}, &task{name: "peer"}
	var out strings.Builder
	err := writeTable(&out, []result{
		{row{subject: ours}, samples{{wall: 9 * ms, memory: 1e6}, {wall: 1 * ms, memory: 3e6}, {wall: 2 * ms, memory: 2e6}}, nil, 1000},
		{row{subject: ours, baseline: peer, goal: 1.0 / 50}, samples{{wall: 10 * ms, memory: 0}, {wall: 30 * ms, memory: 0}}, samples{{wall: 1500 * ms, memory: 90e6}}, 0},
		{row{subject: ours, baseline: peer, goal: 12, memoryGoal: 12}, samples{{wall: 125 * ms, memory: 9e6}}, samples{{wall: 10 * ms, memory: 1e6}}, 0},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := `| Work | Time | Peak memory | Against | Ratio | Goal |
|---|--:|--:|---|---|---|
| ours | 2.0 ms | 3 MB, 3000 B a triple |  |  |  |
| ours | 20.0 ms |  | peer: 1.50 s, 90 MB | 75x faster | 50x faster: met |
| ours | 125.0 ms | 9 MB | peer: 10.0 ms, 1 MB | 12.5x the time, 9.0x the memory | 12x the time: **missed**; 12x the memory: met |
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
