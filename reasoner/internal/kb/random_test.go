package kb_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/kbtest"
	"github.com/parley-reasoner/parley/rules"
)

var effort = flag.Int("effort", 1, "multiplies the number of random cases")

// subject is a knowledge base, and what it has been told.
type subject struct {
	*kb.KB
	asserted map[rdf.Triple]bool
	programs []program
}

type program struct {
	compiled *kb.Program
	rules    []rules.Rule
}

func compile(t testing.TB, rs ...rules.Rule) *kb.Program {
	t.Helper()
	p, err := kb.Compile(rs)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func update(t testing.TB, k *kb.KB) {
	t.Helper()
	if err := k.Update(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func compareTriples(a, b rdf.Triple) int {
	return cmp.Or(cmp.Compare(a.P, b.P), cmp.Compare(a.S, b.S), cmp.Compare(a.O, b.O))
}

func sorted(set map[rdf.Triple]bool) []rdf.Triple {
	return slices.SortedFunc(maps.Keys(set), compareTriples)
}

// walk changes knowledge bases at random, and compares them with the naive evaluator.
type walk struct {
	*world
	t   *testing.T
	log []string
	// proves says that each fact is also proved, which takes far longer.
	proves bool
}

func (w *walk) note(format string, args ...any) { w.log = append(w.log, fmt.Sprintf(format, args...)) }

func (w *walk) fail(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(w.log, "\n"))
}

func (w *walk) nameOf(id rdf.ID) string {
	_, name, _ := strings.Cut(w.terms.Value(id), "#")
	return cmp.Or(name, w.terms.Value(id))
}

func (w *walk) show(ts ...rdf.Triple) (text string) {
	for _, t := range ts {
		text += fmt.Sprintf("(%s %s %s) ", w.nameOf(t.S), w.nameOf(t.P), w.nameOf(t.O))
	}
	return text
}

func (w *walk) assert(s *subject, facts []rdf.Triple) {
	w.note("assert %s", w.show(facts...))
	s.Assert(facts...)
	for _, t := range facts {
		s.asserted[t] = true
	}
}

func (w *walk) retract(s *subject, n int) {
	facts := sorted(s.asserted)
	w.Shuffle(len(facts), func(i, j int) { facts[i], facts[j] = facts[j], facts[i] })
	facts = append(facts[:min(n, len(facts))], w.fact())
	w.note("retract %s", w.show(facts...))
	s.Retract(facts...)
	for _, t := range facts {
		delete(s.asserted, t)
	}
}

func (w *walk) newProgram(s *subject, size int, more ...rules.Rule) *kb.Program {
	rs := append(w.someRules(size), more...)
	for _, r := range rs {
		w.note("rule %s: %s", r.Name, r.Format(w.nameOf))
	}
	s.programs = append(s.programs, program{compile(w.t, rs...), rs})
	return s.programs[len(s.programs)-1].compiled
}

func (w *walk) change(s *subject) {
	switch n := w.IntN(12); {
	case n < 4:
		w.assert(s, w.someFacts(1+w.IntN(1+w.facts/5)))
	case n < 10:
		w.retract(s, 1+w.IntN(1+w.facts/10))
	case n == 10:
		s.AddRules(w.newProgram(s, 1+w.IntN(2)))
	case len(s.programs) > 0:
		i := w.IntN(len(s.programs))
		w.note("remove the program of %s", s.programs[i].rules[0].Name)
		s.RemoveRules(s.programs[i].compiled)
		kept := slices.DeleteFunc(slices.Clone(s.programs[i].rules), func(rules.Rule) bool { return w.IntN(3) == 0 })
		if s.programs = slices.Delete(s.programs, i, i+1); w.IntN(3) > 0 {
			w.note("add a program that keeps %d of its rules", len(kept))
			s.AddRules(w.newProgram(s, 1, kept...))
		}
	}
}

// impatient is a context that is cancelled once it has been asked a few times.
type impatient struct {
	context.Context
	patience chan struct{}
}

func (c impatient) Err() error {
	select {
	case c.patience <- struct{}{}:
		return nil
	default:
		return context.Canceled
	}
}

func (w *walk) update(s *subject) {
	if w.oneIn(4) {
		before := slices.Collect(s.Match(0, 0, 0))
		err := s.Update(impatient{w.t.Context(), make(chan struct{}, w.IntN(12))})
		if err != nil && !slices.Equal(before, slices.Collect(s.Match(0, 0, 0))) {
			w.fail("a cancelled update changed the facts")
		}
	}
	w.note("update")
	update(w.t, s.KB)
	w.check(s)
}

func (w *walk) steps(s *subject, n, depth int) {
	for range n {
		for w.change(s); w.oneIn(3); {
			w.change(s)
		}
		if depth > 0 && w.oneIn(6) {
			w.overlay(s, depth-1)
		}
		w.update(s)
	}
}

func (w *walk) overlay(parent *subject, depth int) {
	w.note("begin an overlay")
	inherited := slices.Collect(parent.Match(0, 0, 0))
	s := &subject{asserted: maps.Clone(parent.asserted), programs: slices.Clone(parent.programs)}
	var extra *kb.Program
	if w.oneIn(2) {
		extra = w.newProgram(s, 2)
	}
	s.KB = parent.Overlay(extra)
	w.steps(s, 3, depth)
	added := slices.DeleteFunc(slices.Collect(s.Match(0, 0, 0)), func(t rdf.Triple) bool { return slices.Contains(inherited, t) })
	if got := slices.Collect(s.Changes()); !slices.Equal(got, added) {
		w.fail("the changes are %s, not %s", w.show(got...), w.show(added...))
	}
	if !slices.Equal(inherited, slices.Collect(parent.Match(0, 0, 0))) {
		w.fail("the overlay changed its parent")
	}
	w.note("end the overlay")
	if w.oneIn(3) {
		w.steps(parent, 1, 0)
		w.check(s)
	}
}

func (w *walk) check(s *subject) {
	var rs []rules.Rule
	for _, p := range s.programs {
		rs = append(rs, p.rules...)
	}
	model, err := kbtest.Evaluate(w.terms, rs, sorted(s.asserted))
	if err != nil {
		w.t.Fatal(err)
	}
	w.checkFacts(s, model)
	w.checkMatch(s, model)
	w.checkConflicts(s, model)
	if w.proves {
		w.checkProofs(s, rs, model)
	}
}

func (w *walk) checkFacts(s *subject, model *kbtest.Model) {
	got := map[rdf.Triple]bool{}
	for t, asserted := range kbtest.Facts(s.KB) {
		if got[t] || !model.Has(t) || asserted != s.asserted[t] {
			w.fail("%s is repeated (%t), wrong (%t) or wrongly marked", w.show(t), got[t], !model.Has(t))
		}
		got[t] = true
	}
	for _, t := range model.Facts() {
		hidden := w.terms.IsLiteral(t.S) || t.P == rdf.OWLSameAs && t.S == t.O && !s.asserted[t]
		if got[t] == hidden || !s.Has(t) {
			w.fail("%s is missing, or should be hidden", w.show(t))
		}
	}
	if asserted, inferred := counts(s.KB); asserted != len(s.asserted) || asserted+inferred != len(got) {
		w.fail("counted %d asserted and %d inferred, not %d of %d", asserted, inferred, len(s.asserted), len(got))
	}
}

func (w *walk) checkMatch(s *subject, model *kbtest.Model) {
	pattern := w.fact()
	for _, id := range []*rdf.ID{&pattern.S, &pattern.P, &pattern.O} {
		if w.oneIn(2) {
			*id = 0
		}
	}
	// Whether a lone term is the same as itself depends on the aliases that a built-in saw.
	trivial := func(t rdf.Triple) bool { return t.P == rdf.OWLSameAs && t.S == t.O && len(s.Aliases(t.S)) == 1 }
	want := map[rdf.Triple]bool{}
	for _, t := range model.Facts() {
		if t == triple(cmp.Or(pattern.S, t.S), cmp.Or(pattern.P, t.P), cmp.Or(pattern.O, t.O)) && !trivial(t) {
			want[triple(s.Representative(t.S), s.Representative(t.P), s.Representative(t.O))] = true
		}
	}
	got := slices.DeleteFunc(slices.SortedFunc(s.Match(pattern.S, pattern.P, pattern.O), compareTriples), trivial)
	if !slices.Equal(got, sorted(want)) {
		w.fail("%v matches %s, not %s", pattern, w.show(got...), w.show(sorted(want)...))
	}
}

func (w *walk) checkConflicts(s *subject, model *kbtest.Model) {
	violated, err := model.Violated()
	if err != nil {
		w.t.Fatal(err)
	}
	conflicts, err := s.Conflicts(w.t.Context(), 0)
	if err != nil {
		w.t.Fatal(err)
	}
	got, want := map[string]bool{}, map[string]bool{}
	for _, r := range violated {
		want[r.Name] = true
	}
	for _, c := range conflicts {
		if got[c.Rule.Name] = true; slices.ContainsFunc(c.Facts, func(t rdf.Triple) bool { return !model.Has(t) }) {
			w.fail("%s conflicts with %s, which are not all facts", c.Rule.Name, w.show(c.Facts...))
		}
	}
	if !maps.Equal(got, want) {
		w.fail("the violated rules are %v, not %v", got, want)
	}
}

func TestRandomWalksAgreeWithTheNaiveEvaluator(t *testing.T) {
	for s, cases := range map[shape]int{
		{name: "plain", individuals: 5, facts: 15, rules: 6}:                                    150,
		{name: "equality", individuals: 6, facts: 12, rules: 5, equality: true}:                 150,
		{name: "paths", individuals: 7, facts: 15, rules: 5, paths: true}:                       100,
		{name: "equal paths", individuals: 7, facts: 15, rules: 5, paths: true, equality: true}: 100,
		{name: "open classes", individuals: 3, facts: 10, rules: 5, punning: true}:              60,
		{name: "punning", individuals: 3, facts: 10, rules: 4, equality: true, punning: true}:   100,
		{name: "large", individuals: 20, facts: 150, rules: 3}:                                  10,
	} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(cases * *effort) {
				w := &walk{world: newWorld(s, seed), t: t, proves: seed%25 == 12}
				w.note("seed %d", seed)
				root := &subject{KB: kb.New(w.terms, kb.Options{}), asserted: map[rdf.Triple]bool{}}
				root.AddRules(w.newProgram(root, s.rules))
				w.assert(root, w.someFacts(s.facts))
				w.update(root)
				w.steps(root, 8, 2)
				w.note("start again whenever that repays")
				root.RestartFrom(1 + w.IntN(4))
				w.steps(root, 3, 1)
			}
		})
	}
}
