package rltest_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/internal/rltest"
	"github.com/parley-reasoner/parley/rules"
)

func sameRule(a, b rules.Rule) bool {
	sameAtom := func(a, b rules.Atom) bool {
		return a.Predicate == b.Predicate && slices.Equal(a.Args, b.Args) && a.Builtin == b.Builtin
	}
	return slices.EqualFunc(a.Body, b.Body, sameAtom) && slices.EqualFunc(a.Head, b.Head, sameAtom)
}

func TestAxiomsCompileAlikeInAnyOrder(t *testing.T) {
	facets := ":d rdfs:range [ owl:unionOf ([ owl:oneOf (1 'a') ] [ owl:onDatatype xsd:int ; owl:withRestrictions ([ xsd:minInclusive 5 ]) ]) ] ."
	for seed := range uint64(100) {
		g := rltest.Parse(t, randomOntology(seed)+facets)
		schema := owl.ReadSchema(g.Terms, rdf.NewIndex(g.Triples))
		first, _ := rl.Compile(g.Terms, schema, nil)
		terms := g.Terms.Len()
		again, _ := rl.Compile(g.Terms, schema, nil)
		if !slices.EqualFunc(first.Rules, again.Rules, sameRule) || !slices.Equal(first.Facts, again.Facts) || g.Terms.Len() != terms {
			t.Fatalf("seed %d: compiling again gave something else", seed)
		}
		slices.Reverse(schema.Axioms)
		reversed, _ := rl.Compile(g.Terms, schema, nil)
		for _, rule := range reversed.Rules {
			if !slices.ContainsFunc(first.Rules, func(r rules.Rule) bool { return sameRule(r, rule) }) {
				t.Fatalf("seed %d: another order gave the new rule %s", seed, rule.Name)
			}
		}
	}
}

func read(tb testing.TB, text string) *reasoner.Reasoner {
	tb.Helper()
	r, err := reasoner.Read(tb.Context(), strings.NewReader(rltest.Prefixes+text), "test.ttl", reasoner.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// aboutIndividuals spells the facts whose subjects are the grammar's individuals. Of
// classes, the classifier finds more than the tables do.
func aboutIndividuals(terms *rdf.Dict, triples []rdf.Triple) string {
	return rltest.Sentences(terms, slices.DeleteFunc(slices.Clone(triples), func(t rdf.Triple) bool {
		return !published(terms, t) || !slices.Contains(grammar["$i"], ":"+strings.TrimPrefix(terms.Value(t.S), "urn:t#"))
	}))
}

func TestEditsAgreeWithTheRuleTables(t *testing.T) {
	const ontologies, edits = 100, 12
	consistent := 0
	for seed := range uint64(ontologies) {
		random, base := rand.New(rand.NewPCG(seed, 1)), randomOntology(seed)
		r := read(t, base)
		var added []string
		for edit := range edits {
			change := &reasoner.Transaction{AllowInconsistency: true}
			// A statement is new to the base, so that taking it back leaves the base whole.
			statement := expand(random, []string{"$axiom .", "$axiom .", "$fact .", "$i owl:sameAs $i ."}[random.IntN(4)])
			if len(added) > 0 && random.IntN(5) < 2 {
				at := random.IntN(len(added))
				change.RetractTurtle(added[at])
				added = slices.Delete(added, at, at+1)
			} else if !strings.Contains(base, statement) && !slices.Contains(added, statement) {
				change.AssertTurtle(statement)
				added = append(added, statement)
			}
			if _, err := r.Commit(t.Context(), change); err != nil {
				t.Fatalf("seed %d, edit %d: %v", seed, edit, err)
			}
			text := base + strings.Join(added, "\n")
			reference := evaluate(rltest.Parse(t, text))
			got, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{})
			if (err != nil) != reference.inconsistent || r.Incomplete() != nil {
				t.Fatalf("seed %d, edit %d: got %v, and left out %v\n%s", seed, edit, err, r.Incomplete(), text)
			}
			if reference.inconsistent {
				continue
			}
			consistent++
			if got, want := aboutIndividuals(got.Terms, got.Triples), aboutIndividuals(reference.terms, reference.byPredicate[0]); got != want {
				t.Fatalf("seed %d, edit %d:\n got %s\nwant %s\n%s", seed, edit, got, want, text)
			}
		}
	}
	if consistent < ontologies*edits/3 {
		t.Errorf("only %d ontologies were consistent", consistent)
	}
}
