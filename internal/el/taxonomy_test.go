package el_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// largeOntology has enough classes for a crew, and some of all that workers cannot do side by side.
func largeOntology(seed uint64) (*rdf.Dict, []owl.Axiom, []owl.Expr) {
	const size = 3000
	g := newGenerator(seed, opsOfEL, nil)
	var axioms []owl.Axiom
	add := func(kind owl.AxiomKind, args ...owl.Expr) { axioms = append(axioms, owl.Axiom{Kind: kind, Args: args}) }
	role := func(n int) owl.Expr { return owl.ObjectProperty(g.terms.IRI(fmt.Sprint("r", n))) }
	classes := []owl.Expr{owl.Class(g.terms.IRI("C0"))}
	earlier := func() owl.Expr { return classes[g.IntN(len(classes))] }
	for len(classes) < size {
		class, some := owl.Class(g.terms.IRI(fmt.Sprint("C", len(classes)))), owl.Some(role(g.IntN(5)), earlier())
		switch g.IntN(12) {
		case 0, 1, 2:
			add(owl.EquivalentClasses, class, owl.And(classes[g.IntN(min(len(classes), 5))], some))
		case 3:
			add(owl.EquivalentClasses, class, owl.Or(earlier(), earlier()))
		case 4:
			add(owl.SubClassOf, class, owl.And(earlier(), owl.All(role(3), earlier())))
		case 5:
			add(owl.EquivalentClasses, class, earlier())
		default:
			add(owl.SubClassOf, class, owl.And(earlier(), some))
		}
		classes = append(classes, class)
	}
	add(owl.TransitiveProperty, role(0))
	add(owl.SubPropertyOf, owl.Expr{Op: owl.OpPropertyChain, Args: []owl.Expr{role(1), role(2)}}, role(0))
	add(owl.PropertyRange, role(3), classes[1])
	add(owl.FunctionalProperty, role(4))
	add(owl.DisjointClasses, classes[size/20], classes[size/21])
	return g.terms, axioms, classes
}

func classify(t *testing.T, r *el.Reasoner) el.Taxonomy {
	t.Helper()
	taxonomy, err := r.Classify(t.Context())
	if err != nil || taxonomy == nil {
		t.Fatalf("no taxonomy: %v", err)
	}
	return taxonomy
}

// above returns the groups strictly above one.
func above(taxonomy el.Taxonomy, group int) []int {
	found := slices.Clone(taxonomy[group].Parents)
	for i := 0; i < len(found); i++ {
		for _, parent := range taxonomy[found[i]].Parents {
			if !slices.Contains(found, parent) {
				found = append(found, parent)
			}
		}
	}
	return found
}

func TestTaxonomyAgreesWithQuestions(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for seed := range uint64(3) {
		terms, axioms, _ := largeOntology(seed)
		checkTaxonomy(t, seed, terms, axioms)
	}
}

// Most of these classes have one superclass and nothing else, and are placed without saturation.
func TestTaxonomyOfTwigsAgreesWithQuestions(t *testing.T) {
	for seed := range uint64(1500) {
		g := newGenerator(seed, append([]owl.Op{owl.OpHasSelf, owl.OpUnionOf, owl.OpAllValuesFrom}, opsOfEL...), kindsOfEL)
		var axioms []owl.Axiom
		for range g.IntN(4) {
			axioms = append(axioms, g.axiom())
		}
		for range 12 {
			axioms = append(axioms, owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{g.name(owl.OpClass, "C", 20), g.name(owl.OpClass, "C", 14)}})
		}
		if el.New(g.terms, axioms).Satisfiable(el.Thing) {
			checkTaxonomy(t, seed, g.terms, axioms)
		}
	}
}

func checkTaxonomy(t *testing.T, seed uint64, terms *rdf.Dict, axioms []owl.Axiom) {
	t.Helper()
	taxonomy, asked := classify(t, el.New(terms, axioms)), el.New(terms, axioms)
	for i, group := range taxonomy {
		got := slices.Clone(group.Classes)
		for _, higher := range above(taxonomy, i) {
			got = append(got, taxonomy[higher].Classes...)
		}
		got = slices.DeleteFunc(got, func(class rdf.ID) bool { return class == rdf.OWLThing })
		slices.Sort(got)
		for _, class := range group.Classes {
			c := asked.Concept(owl.Class(class))
			if asked.Satisfiable(c) == (i == el.Bottom) || i != el.Bottom && !slices.Equal(got, asked.Classes(c)) {
				t.Fatalf("seed %d: %s is below %v, want %v", seed, terms.Value(class), got, asked.Classes(c))
			}
		}
		for _, parent := range group.Parents {
			if slices.ContainsFunc(above(taxonomy, parent), func(higher int) bool { return slices.Contains(group.Parents, higher) }) {
				t.Fatalf("seed %d: a parent of %s is not direct", seed, terms.Value(group.Classes[0]))
			}
		}
	}
}

func TestScheduleChangesNothing(t *testing.T) {
	terms, axioms, classes := largeOntology(7)
	subsumersOn := func(processors int) (all [][]el.Concept) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		r := el.New(terms, axioms)
		classify(t, r)
		for _, class := range classes {
			all = append(all, r.Subsumers(r.Concept(class)))
		}
		return all
	}
	if !slices.EqualFunc(subsumersOn(1), subsumersOn(8), slices.Equal) {
		t.Error("the subsumers, or their order, depend on the number of processors")
	}
}

func TestCancelledClassificationCanGoOn(t *testing.T) {
	terms, axioms, _ := largeOntology(8)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := el.New(terms, axioms)
	if _, err := r.Classify(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if diff := cmp.Diff(classify(t, el.New(terms, axioms)), classify(t, r)); diff != "" {
		t.Error(diff)
	}
}

func TestAxiomsAfterAClassificationReachItsContexts(t *testing.T) {
	terms, axioms, classes := largeOntology(9)
	late := owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{owl.Some(owl.ObjectProperty(terms.IRI("r0")), owl.And(classes[1], classes[2])), classes[40]}}
	r := el.New(terms, axioms)
	before := classify(t, r)
	r.Add(late)
	want := classify(t, el.New(terms, append(axioms, late)))
	if diff := cmp.Diff(want, classify(t, r)); diff != "" || cmp.Equal(before, want) {
		t.Errorf("the axiom made no difference, or another one:\n%s", diff)
	}
}
