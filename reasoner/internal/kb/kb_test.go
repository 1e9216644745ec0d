package kb_test

import (
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/kbtest"
	"github.com/parley-reasoner/parley/rules"
)

func expect[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// These are large enough for radix sorts, several runs and parallel joins.
func TestWorkloadsAgreeWithTheNaiveEvaluator(t *testing.T) {
	for name, load := range map[string]*workload{
		"university": university(2), "closure": acyclic(90, 200), "joins": joins(1500), "equality": duplicates(300), "tiny": tiny(),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := &walk{world: newWorld(shape{individuals: 1}, 1), t: t}
			w.terms = load.terms
			s := &subject{KB: load.materialize(t), asserted: map[rdf.Triple]bool{}, programs: []program{{rules: load.rules}}}
			for _, fact := range load.facts {
				s.asserted[fact] = true
			}
			w.check(s)
			w.retract(s, len(load.facts)/20)
			w.update(s)
		})
	}
}

func TestResultsAndCallsDoNotDependOnTheSchedule(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	run := func(processors int) (facts []rdf.Triple, calls []rdf.ID) {
		runtime.GOMAXPROCS(processors)
		w := joins(8000)
		invent := function(func(terms *rdf.Dict, inputs []rdf.ID) []rdf.ID {
			calls = append(calls, inputs...)
			return []rdf.ID{terms.NewBlank()}
		})
		w.rule(w.has(x, "meeting", z), w.has(x, "mayMeet", y), w.has(x, "circle", y), call(invent, z, x, y))
		return slices.Collect(w.materialize(t).Match(0, 0, 0)), calls
	}
	facts, calls := run(1)
	if len(calls) == 0 {
		t.Fatal("the built-in was never called")
	}
	for _, processors := range []int{2, 7} {
		if f, c := run(processors); !slices.Equal(f, facts) || !slices.Equal(c, calls) {
			t.Errorf("%d processors give other facts or calls than one", processors)
		}
	}
}

func TestOverlaysAndReadersShareAParent(t *testing.T) {
	w := university(1)
	k := w.materialize(t)
	advisor, professor := w.terms.IRI("advisor"), w.terms.IRI("Professor")
	professors := k.Subjects(rdf.Type, professor)
	var group sync.WaitGroup
	for _, student := range k.Subjects(rdf.Type, w.terms.IRI("UndergraduateStudent"))[:8] {
		group.Go(func() {
			overlay := k.Overlay(nil)
			overlay.Assert(triple(student, advisor, student))
			if err := overlay.Update(t.Context()); err != nil {
				t.Error(err)
			}
			expect(t, "advisees in the overlay", overlay.Subjects(advisor, student), student)
			expect(t, "advisees in the parent", k.Subjects(advisor, student))
			expect(t, "professors in the parent", k.Subjects(rdf.Type, professor), professors...)
		})
	}
	group.Wait()
}

func TestEraseHasNoConsequences(t *testing.T) {
	w := newWorkload()
	a, b, c := w.individual("A"), w.individual("A"), w.terms.NewBlank()
	is := func(id rdf.ID, class string) rdf.Triple { return triple(id, rdf.Type, w.terms.IRI(class)) }
	w.facts = append(w.facts, triple(b, rdf.OWLSameAs, c), is(c, "A"))
	w.rule(w.is("B", x), w.is("A", x))
	w.rule(w.is("C", x), w.is("B", x))
	parent := w.materialize(t)
	k := parent.Overlay(nil)
	k.Assert(is(a, "D"))
	k.Erase(is(a, "B"), is(c, "A"), is(a, "D"))
	for range 2 {
		expect(t, "classes of a", k.Objects(a, rdf.Type), w.terms.IRI("A"), w.terms.IRI("C"))
		expect(t, "classes of b", k.Objects(b, rdf.Type), w.terms.IRI("B"), w.terms.IRI("C"))
		update(t, k)
	}
	if asserted, _ := counts(k); asserted != 2 || k.IsAsserted(is(b, "A")) || !parent.Has(is(a, "B")) {
		t.Errorf("%d assertions remain, or the parent lost a fact", asserted)
	}
	k.Assert(is(a, "B"))
	update(t, k)
	if !k.Has(is(a, "B")) {
		t.Error("an erased fact cannot be asserted")
	}
	expect(t, "changes", slices.Collect(k.Changes()))
}

func TestANameRepresentsItsGroup(t *testing.T) {
	w := newWorkload()
	blank, first, second, literal := w.terms.NewBlank(), w.terms.IRI("first"), w.terms.IRI("second"), number(w.terms, 1)
	link := triple(second, rdf.OWLSameAs, first)
	w.facts = []rdf.Triple{triple(blank, rdf.OWLSameAs, second), link, triple(blank, rdf.OWLSameAs, literal)}
	k := w.materialize(t)
	expect(t, "representatives", []rdf.ID{k.Representative(blank), k.Representative(literal)}, first, literal)
	expect(t, "aliases", k.Aliases(second), blank, first, second)
	k.Retract(link)
	update(t, k)
	expect(t, "representatives", []rdf.ID{k.Representative(blank), k.Representative(first)}, second, first)
	expect(t, "groups", slices.Concat(k.EqualGroups()...), blank, second)
}

// The individual made for an alias is gone once the alias's fact is, though by then the rule would make another.
func TestRetractionFindsWhatWasMadeBeforeAMerge(t *testing.T) {
	w := newWorkload()
	first, second := w.terms.IRI("first"), w.terms.IRI("second")
	child := function(func(terms *rdf.Dict, inputs []rdf.ID) []rdf.ID {
		return []rdf.ID{terms.IRI("child of " + terms.Value(inputs[0]))}
	})
	w.facts = []rdf.Triple{triple(second, rdf.Type, w.terms.IRI("Parent"))}
	w.rule(w.is("Child", y), w.is("Parent", x), call(child, y, x))
	k := w.materialize(t)
	k.Assert(triple(first, rdf.OWLSameAs, second))
	update(t, k)
	k.Retract(w.facts...)
	update(t, k)
	expect(t, "children", k.Subjects(rdf.Type, w.terms.IRI("Child")))
}

func TestTypeCannotBeSameAs(t *testing.T) {
	k := kb.New(rdf.NewDict(), kb.Options{})
	k.Assert(triple(rdf.Type, rdf.OWLSameAs, rdf.OWLSameAs))
	if err := k.Update(t.Context()); err == nil || len(k.EqualGroups()) > 0 {
		t.Errorf("got error %v and groups %v", err, k.EqualGroups())
	}
}

func TestConflictsStopAtTheLimit(t *testing.T) {
	w := newWorkload()
	first := w.individual("A")
	w.individual("A")
	w.rules = []rules.Rule{{Name: "one", Body: []rules.Atom{w.is("A", x)}}, {Name: "two", Body: []rules.Atom{w.is("A", x)}}}
	k := w.materialize(t)
	for limit, want := range []int{4, 1, 2, 3, 4, 4} {
		found, err := k.Conflicts(t.Context(), limit)
		if err != nil || len(found) != want || found[0].Rule.Name != "one" {
			t.Fatalf("limit %d: got %v, %v", limit, found, err)
		}
		expect(t, "facts", found[0].Facts, triple(first, rdf.Type, w.terms.IRI("A")))
	}
}

func TestRuleWithoutStoredAtomsHolds(t *testing.T) {
	w := newWorkload()
	a := w.terms.IRI("a")
	w.rule(w.is("A", rules.Const(a)))
	w.rule(w.is("B", x), call(function(func(*rdf.Dict, []rdf.ID) []rdf.ID { return []rdf.ID{a} }), x))
	expect(t, "classes", w.materialize(t).Objects(a, rdf.Type), w.terms.IRI("A"), w.terms.IRI("B"))
}

func TestCompileRefusesAnUnsafeRule(t *testing.T) {
	unsafe := implies(rules.Class(rdf.OWLThing, y), rules.Class(rdf.OWLNothing, x))
	if _, err := kb.Compile([]rules.Rule{unsafe}); err == nil || !strings.Contains(err.Error(), "?y") {
		t.Errorf("got %v", err)
	}
}

func TestManyIndividualsWithOneKeyAreMergedInFewMatches(t *testing.T) {
	w, matches := newWorkload(), 0
	for i := range 20_000 {
		w.state(w.terms.NewBlank(), "key", number(w.terms, i%2))
	}
	counted := predicate(func(a, b rdf.ID) bool {
		matches++
		return a != b
	})
	w.rule(rules.Property(rdf.OWLSameAs, x, y), w.has(x, "key", z), w.has(y, "key", z), call(counted, x, y))
	groups := w.materialize(t).EqualGroups()
	if len(groups) != 2 || len(groups[0]) != 10_000 || len(groups[1]) != 10_000 || matches > 1_000_000 {
		t.Errorf("got %d groups in %d matches", len(groups), matches)
	}
}

func TestReadingStopsWhenAsked(t *testing.T) {
	w := duplicates(8)
	w.individual("A")
	k := kb.New(w.terms, kb.Options{}).Overlay(compile(t, w.rules...))
	k.Assert(w.facts...)
	update(t, k)
	facts := func(yield func(rdf.Triple) bool) {
		kbtest.Facts(k)(func(t rdf.Triple, _ bool) bool { return yield(t) })
	}
	for _, all := range []iter.Seq[rdf.Triple]{k.Match(0, 0, 0), k.Changes(), facts} {
		for want := range len(slices.Collect(all)) {
			got := 0
			all(func(rdf.Triple) bool {
				got++
				return got <= want
			})
			if got != want+1 {
				t.Fatalf("got %d facts after asking for %d", got, want+1)
			}
		}
	}
}

func TestBuiltinGivesARepeatedVariableOneValue(t *testing.T) {
	w := newWorkload()
	ids := iris(w.terms, "i", 3)
	w.rule(w.is("Loop", x), call(table{{ids[0], ids[1]}, {ids[2], ids[2]}}, x, x))
	expect(t, "loops", w.materialize(t).Subjects(rdf.Type, w.terms.IRI("Loop")), ids[2])
}

// table is a built-in that lists its rows.
type table [][]rdf.ID

func (table) Ready([]bool) bool { return true }

func (t table) Solve(_ *rdf.Dict, args []rdf.ID, yield func()) error {
	for _, row := range t {
		copy(args, row)
		yield()
	}
	return nil
}

// counter is a built-in that holds of everything, and counts how often it is asked.
type counter struct{ calls int }

func (*counter) Ready(bound []bool) bool { return bound[0] }

func (c *counter) Solve(_ *rdf.Dict, _ []rdf.ID, yield func()) error {
	c.calls++
	yield()
	return nil
}

func TestReplacedProgramDoesNotRunItsOldRulesAgain(t *testing.T) {
	terms, x, count := rdf.NewDict(), rules.Var("x"), &counter{}
	a, b, c, d, thing := terms.IRI("urn:A"), terms.IRI("urn:B"), terms.IRI("urn:C"), terms.IRI("urn:D"), terms.IRI("urn:thing")
	implies := func(from, to rdf.ID, tests ...rules.Atom) rules.Rule {
		return rules.Rule{Body: append(tests, rules.Class(from, x)), Head: []rules.Atom{rules.Class(to, x)}}
	}
	counted := rules.Atom{Kind: rules.BuiltinAtom, Builtin: count, Args: []rules.Term{x}}
	k, old := kb.New(terms, kb.Options{}), compile(t, implies(a, b, counted), implies(b, c))
	k.AddRules(old)
	k.Assert(rdf.Triple{S: thing, P: rdf.Type, O: a})
	update(t, k)

	count.calls = 0
	k.RemoveRules(old)
	k.AddRules(compile(t, implies(b, d), implies(a, b, counted)))
	update(t, k)
	if got, want := k.Objects(thing, rdf.Type), []rdf.ID{a, b, d}; !slices.Equal(got, want) || count.calls > 0 {
		t.Errorf("the classes are %v after %d more calls, want %v after none", got, count.calls, want)
	}
}

func counts(k *kb.KB) (asserted, inferred int) {
	for kind := range k.Kinds() {
		for _, isAsserted := range k.FactsOf(kind) {
			if isAsserted {
				asserted++
			} else {
				inferred++
			}
		}
	}
	return asserted, inferred
}
