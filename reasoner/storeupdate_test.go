package reasoner_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/boltstore"
)

var storeSeeds = flag.Int("store-seeds", 20, "random stores to update both ways")

// watchedStore counts the times that it is read whole.
type watchedStore struct {
	*boltstore.Store
	wholeReads int
}

func (w *watchedStore) Read(ctx context.Context, since persist.Revision, terms *persist.Terms) ([]*persist.Batch, persist.Revision, error) {
	if since == 0 {
		w.wholeReads++
	}
	return w.Store.Read(ctx, since, terms)
}

// twinStores are given the same changes, but only one shows its index.
type twinStores struct {
	*shelf
	indexed *watchedStore
	plain   persist.Store
}

func newTwinStores(t *testing.T) *twinStores {
	s := &twinStores{shelf: &shelf{T: t, folder: t.TempDir()}}
	open := func(name string) *boltstore.Store {
		store, err := boltstore.Open(filepath.Join(s.folder, name), boltstore.Options{})
		s.must(err)
		t.Cleanup(func() { s.must(store.Close()) })
		return store
	}
	s.indexed, s.plain = &watchedStore{Store: open("indexed.db")}, struct{ persist.Store }{open("plain.db")}
	return s
}

const vocabularies = `@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
	@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix swrl: <http://www.w3.org/2003/11/swrl#> . `

func (s *twinStores) loadBoth(name, text, rules string) {
	s.Helper()
	options := reasoner.LoadOptions{Replace: true}
	if options.Limits.MaxIndividuals = 100; rules != "" {
		options.Rules = []string{filepath.Join(s.folder, "rules.swrl")}
		s.must(os.WriteFile(options.Rules[0], []byte(rules), 0o600))
	}
	for _, options.Store = range []persist.Store{s.indexed, s.plain} {
		_, err := reasoner.Load(s.Context(), []string{s.file(name, vocabularies+text)}, options)
		s.must(err)
	}
}

// updateBoth requires the same outcome of both stores, and reports it.
func (s *twinStores) updateBoth(text string, reasoning reasoner.Reasoning) (isShort, isRefused bool) {
	s.Helper()
	var outcomes [2]string
	for i, store := range []persist.Store{s.plain, s.indexed} {
		s.indexed.wholeReads = 0
		updated, err := reasoner.UpdateStore(s.Context(), text, reasoner.StoreUpdateOptions{
			Options: reasoner.Options{Store: store, GraphsApart: true, Reasoning: reasoning, Limits: reasoner.Limits{MaxIndividuals: 100}},
			Running: reasoner.UpdateOptions{RequireConsistency: true},
		})
		outcomes[i] = fmt.Sprint(updated.Changes, err, len(updated.Remarks), len(updated.Incomplete))
		isShort, isRefused = s.indexed.wholeReads == 0, err != nil
	}
	if outcomes[0] != outcomes[1] {
		s.Fatalf("%s\nread whole: %s\nin outline: %s", text, outcomes[0], outcomes[1])
	}
	return isShort, isRefused
}

func (s *twinStores) expectSameContents() {
	s.Helper()
	var contents [2]strings.Builder
	for i, store := range []persist.Store{s.plain, s.indexed} {
		_, err := reasoner.ConvertStore(s.Context(), &contents[i], store, nil, syntax.NQuads, load.Options{})
		s.must(err)
	}
	if want, got := contents[0].String(), contents[1].String(); want != got {
		s.Fatalf("(-read whole +in outline):\n%s", cmp.Diff(want, got))
	}
}

// filler is facts enough to make a store index them.
func filler(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, ":f%d :fills '%x' . ", i, uint64(i)*0x9E3779B97F4A7C15)
	}
	return text.String()
}

type dice struct{ *rand.Rand }

func (d dice) pick(words ...string) string { return words[d.IntN(len(words))] }

// fill puts a random term for each of $C, $p, $x and $v.
func (d dice) fill(text string) string {
	for _, terms := range [][]string{
		{"$C", ":A", ":B", ":C"}, {"$p", ":p", ":q", ":r"}, {"$x", ":a", ":b", ":c"},
		{"$v", "1", "01", "7", "'x'", "'x'@en-GB", "'x'@en-gb", "'x'@fr", "'ten'^^xsd:integer"},
	} {
		for strings.Contains(text, terms[0]) {
			text = strings.Replace(text, terms[0], d.pick(terms[1:]...), 1)
		}
	}
	return text
}

func (d dice) axiom() string {
	return d.fill(d.pick(
		"$C rdfs:subClassOf $C", "$C rdfs:subClassOf $C", ":A owl:disjointWith :B", "$p rdfs:domain $C", "$p rdfs:range $C", "$p rdfs:subPropertyOf $p",
		"$p a owl:FunctionalProperty", "$p a owl:IrreflexiveProperty", "$p a owl:AsymmetricProperty", "$p a owl:TransitiveProperty", "$p owl:inverseOf $p",
		":n a owl:DatatypeProperty", ":n rdfs:range xsd:integer", ":n a owl:DatatypeProperty, owl:FunctionalProperty", "$C owl:hasKey ( :n )",
		"$C rdfs:subClassOf owl:Nothing", "$p a owl:ReflexiveProperty", "[] a owl:AllDifferent ; owl:members ( :a :b )", "$p owl:propertyChainAxiom ( $p $p )",
		"$C rdfs:subClassOf [ owl:onProperty $p ; owl:someValuesFrom $C ]", "[ owl:onProperty $p ; owl:someValuesFrom $C ] rdfs:subClassOf $C",
		"$C rdfs:subClassOf [ owl:onProperty $p ; owl:allValuesFrom $C ]", "$C rdfs:subClassOf [ owl:onProperty $p ; owl:maxCardinality 0 ]",
		"$C rdfs:subClassOf [ owl:oneOf ( $x ) ]", "$p rdfs:subPropertyOf owl:sameAs", "$p rdfs:subPropertyOf <http://www.w3.org/1999/02/22-rdf-syntax-ns#type>",
		"[] owl:sourceIndividual $x ; owl:assertionProperty $p ; owl:targetIndividual $x ; a owl:NegativePropertyAssertion",
		":a a swrl:Variable . [] a swrl:Imp ; swrl:head () ; swrl:body ( [ a swrl:ClassAtom ; swrl:classPredicate $C ; swrl:argument1 :a ] )",
	))
}

func (d dice) fact() string {
	if d.IntN(12) == 0 {
		return d.fill(d.pick("$x owl:sameAs $x", "$x owl:differentFrom $x", "$p owl:sameAs $p", "$x a owl:Nothing", ":f1 :fills '9e3779b97f4a7c15'"))
	}
	return d.fill(d.pick("$x a $C", "$x a $C", "$x $p $x", "$x $p $x", "$x :n $v", "$x rdfs:label $v", "$x a owl:NamedIndividual"))
}

func (d dice) request() string {
	if d.IntN(4) == 0 {
		return d.request() + " ; " + d.request()
	}
	if d.IntN(8) == 0 {
		return d.pick("INSERT DATA { "+d.axiom()+" }", "INSERT DATA { GRAPH :g { "+d.fact()+" } }", "DELETE DATA { GRAPH :g { "+d.fact()+" } }",
			d.fill("INSERT DATA { $x $p [ a $C ] }"), d.fill("DELETE WHERE { $x ?p ?o }"), "INSERT DATA { "+filler(d.IntN(2000))+" }", "INSERT")
	}
	return d.pick("INSERT", "DELETE") + " DATA { " + d.fact() + d.pick("", " . "+d.fact()) + " }"
}

func (d dice) some(most int, sentence func() string) (text string) {
	for range d.IntN(most + 1) {
		text += sentence() + " .\n"
	}
	return text
}

func TestAnUpdateInOutlineIsAsInTheWholeStore(t *testing.T) {
	t.Parallel()
	var short, refused, all int
	for seed := range uint64(*storeSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, d := newTwinStores(t), dice{rand.New(rand.NewPCG(seed, 9))}
			rules := d.fill(d.pick("", "", "", ":p(?x, ?y) ^ $C(?y) -> $C(?x)", ":C(?x) ^ :count(?x, ?n) ^ swrlb:add(?m, ?n, 1) -> :count(?x, ?m)"))
			s.loadBoth("names.ttl", ":A a owl:Class . :B a owl:Class . :C a owl:Class . :z :p :y . :z :count 1 .", rules)
			s.loadBoth("a.trig", d.some(4, d.axiom)+d.some(5, d.fact)+":g { "+d.some(2, d.fact)+"}"+filler(1500*(d.IntN(4)/3)), "")
			for range 40 {
				if d.IntN(20) == 0 {
					s.loadBoth(d.pick("b.ttl", "c.ttl"), d.some(1, d.axiom)+d.some(3, d.fact), "")
				}
				reasoning := reasoner.OWLReasoning
				if d.IntN(10) == 0 {
					reasoning = []reasoner.Reasoning{reasoner.RDFSReasoning, reasoner.NoReasoning}[d.IntN(2)]
				}
				isShort, isRefused := s.updateBoth("PREFIX swrl: <http://www.w3.org/2003/11/swrl#> "+d.request(), reasoning)
				if all++; isShort {
					short++
				} else if isRefused {
					refused++
				}
			}
			s.expectSameContents()
		})
	}
	if t.Logf("of %d requests, %d read only the outline and %d were refused", all, short, refused); !t.Failed() && min(short, refused) < all/10 {
		t.Error("that is too few to prove anything")
	}
}

func TestWhichUpdatesReadOnlyTheOutline(t *testing.T) {
	t.Parallel()
	s := newTwinStores(t)
	expect := func(text string, wantShort, wantRefused bool) {
		t.Helper()
		if isShort, isRefused := s.updateBoth(text, reasoner.OWLReasoning); isShort != wantShort || isRefused != wantRefused {
			t.Errorf("%s: in outline %t, and refused %t", text, isShort, isRefused)
		}
	}
	s.loadBoth("facts.ttl", filler(2000)+":Cat rdfs:subClassOf :Pet . :tom a :Cat ; :age 3 ; :name 'Tom'@en-GB .", "")
	expect("INSERT DATA { :tib a :Cat . :tom a :Cat . GRAPH :g { :tom :age 4 } }", true, false)
	expect("DELETE DATA { :tib a :Cat . :f0 :fills '0' . :f0 :fills '1' }", true, false)
	expect("INSERT DATA { :tib :name 'Tib'@en-gb }", false, false)

	s.loadBoth("axioms.ttl", ":age rdfs:range xsd:integer . :Pet owl:disjointWith :Person .", "")
	expect("INSERT DATA { :tib :age 1 }", false, false) // Nothing has checked the load yet.
	expect("INSERT DATA { :tab :age 2 }", true, false)
	expect("INSERT DATA { :tab :age 'two' }", false, true)
	expect("INSERT DATA { :tom a :Person }", false, true)
	expect("DELETE DATA { :tom a :Cat }", true, false)

	s.loadBoth("protocol.ttl", ":p a <urn:parley:commont#Protocol> .", "")
	expect("DELETE DATA { :tab :age 2 }", false, false)
	s.expectSameContents()
}
