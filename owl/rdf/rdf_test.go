package rdf_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// randomTerm draws from few enough texts that terms of different kinds share them.
func randomTerm(random *rand.Rand) rdf.Term {
	text := strings.Repeat(fmt.Sprint(random.IntN(3000)), random.IntN(4))
	other := fmt.Sprint("x", random.IntN(20))
	return []rdf.Term{rdf.IRI(text), rdf.IRI(other), rdf.Literal(text, other), rdf.LangString(text, other)}[random.IntN(4)]
}

func TestDictAgreesWithAMap(t *testing.T) {
	random, dict, ids := rand.New(rand.NewPCG(1, 1)), rdf.NewDict(), map[rdf.Term]rdf.ID{}
	for range 50_000 {
		term := randomTerm(random)
		if found := dict.Find(term); found != ids[term] {
			t.Fatalf("Find(%v) = %d, want %d", term, found, ids[term])
		}
		ids[term] = dict.Intern(term)
		if term.Kind == rdf.KindLiteral && term.Language == "" {
			ids[rdf.IRI(term.Datatype)] = dict.Datatype(ids[term])
		}
	}
	for term, id := range ids {
		if got := dict.Term(id); got != term {
			t.Fatalf("Term(%d) = %v, want %v", id, got, term)
		}
	}
}

func TestAddPrefixesKeepsTheFirstMeaning(t *testing.T) {
	a, b := rdf.Prefix{Name: "a", Namespace: "x:1"}, rdf.Prefix{Name: "b", Namespace: "x:1"}
	g := rdf.Graph{Prefixes: []rdf.Prefix{a}}
	g.AddPrefixes([]rdf.Prefix{{Name: "a", Namespace: "x:2"}, b, {Name: "b", Namespace: "x:3"}})
	if !slices.Equal(g.Prefixes, []rdf.Prefix{a, b}) {
		t.Errorf("got %v", g.Prefixes)
	}
}

func TestVocabulary(t *testing.T) {
	dict := rdf.NewDict()
	for id, want := range map[rdf.ID]string{
		rdf.Type: rdf.NamespaceRDF + "type", rdf.RDFSLabel: rdf.NamespaceRDFS + "label",
		rdf.OWLImports: rdf.NamespaceOWL + "imports", rdf.XSDDouble: rdf.NamespaceXSD + "double",
	} {
		if got := dict.Value(id); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBlankNodes(t *testing.T) {
	dict := rdf.NewDict()
	label, scope := []byte("a"), dict.NewScope()
	blanks := []rdf.ID{
		dict.BlankBytes(label, scope), dict.BlankBytes(label, dict.NewScope()), dict.NewBlank(), dict.NewBlank(),
		dict.Intern(rdf.Term{Kind: rdf.KindBlank, Value: "a"}),
	}
	for i, id := range blanks {
		if !dict.IsBlank(id) || slices.Index(blanks, id) != i || dict.Intern(dict.Term(id)) != id {
			t.Errorf("%v is not a blank node of its own", dict.Term(id))
		}
	}
	if written := (rdf.Term{Kind: rdf.KindBlank, Value: dict.Value(blanks[2])}); dict.Intern(written) == blanks[2] {
		t.Errorf("a program's label %s is taken for a node that is there already", written.Value)
	}
	if dict.BlankBytes(label, scope) != blanks[0] {
		t.Error("a label names two nodes in one scope")
	}
}

func TestAbsorbingDraftsIsLikeInterning(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	direct, whole, draft := rdf.NewDict(), rdf.NewDict(), rdf.NewDict()
	scope := whole.NewScope()
	for range 30 {
		draft.Reset()
		var got, want []rdf.Triple
		for range random.IntN(2000) {
			label, term := fmt.Append(nil, random.IntN(500)), randomTerm(random)
			got = append(got, rdf.Triple{S: draft.BlankBytes(label, scope), P: draft.NewBlank(), O: draft.Intern(term)})
			want = append(want, rdf.Triple{S: direct.BlankBytes(label, scope), P: direct.NewBlank(), O: direct.Intern(term)})
		}
		if whole.Absorb(draft, got); !slices.Equal(got, want) || whole.Len() != direct.Len() {
			t.Fatal("the IDs differ")
		}
	}
	for id := range rdf.ID(whole.Len()) {
		if whole.Term(id) != direct.Term(id) {
			t.Fatalf("got %v, want %v", whole.Term(id), direct.Term(id))
		}
	}
}

func TestResolveAgreesWithNetURL(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	path := func() string {
		segments := make([]string, 1+random.IntN(4))
		for i := range segments {
			segments[i] = []string{"a", "b;c", ".", "..", "..d"}[random.IntN(5)]
		}
		return strings.Join(segments, "/") + []string{"", "/", "?q/../r", "#f/../g"}[random.IntN(4)]
	}
	for range 5000 {
		base, reference := "http://h/"+path(), []string{"", "/", "//k/"}[random.IntN(3)]+path()
		parsed, err := url.Parse(base)
		if err == nil {
			parsed, err = parsed.Parse(reference)
		}
		if got := rdf.Resolve(base, reference); err != nil || got != parsed.String() {
			t.Fatalf("Resolve(%q, %q) = %q, want %q (%v)", base, reference, got, parsed, err)
		}
	}
}

func TestIndexAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	const ids = 7
	triples := make([]rdf.Triple, 200)
	draw := func() rdf.ID { return rdf.ID(1 + random.IntN(ids-1)) }
	for i := range triples {
		triples[i] = rdf.Triple{S: draw(), P: draw(), O: draw()}
	}
	index := rdf.NewIndex(triples)
	for pair := range rdf.ID((ids + 2) * ids) {
		s, p := pair/ids, pair%ids
		var want []rdf.ID
		for o := range rdf.ID(ids) {
			has := slices.Contains(triples, rdf.Triple{S: s, P: p, O: o})
			if has {
				want = append(want, o)
			}
			if index.Has(s, p, o) != has {
				t.Errorf("Has(%d, %d, %d) should be %v", s, p, o, has)
			}
		}
		if got := index.Objects(s, p); !slices.Equal(got, want) {
			t.Errorf("Objects(%d, %d) = %v, want %v", s, p, got, want)
		}
	}
}

func TestList(t *testing.T) {
	const a, b, c = 100, 101, 102
	for name, rests := range map[string][]rdf.ID{"good": {rdf.Nil}, "ring": {a}, "lasso": {b}, "fork": {rdf.Nil, b}, "open": {}} {
		triples := []rdf.Triple{{a, rdf.First, 1}, {a, rdf.Rest, b}, {b, rdf.First, 2}, {b, rdf.Rest, c}, {c, rdf.First, 3}}
		for _, rest := range rests {
			triples = append(triples, rdf.Triple{S: c, P: rdf.Rest, O: rest})
		}
		if got, ok := rdf.NewIndex(triples).List(a); ok != (name == "good") || ok && !slices.Equal(got, []rdf.ID{1, 2, 3}) {
			t.Errorf("%s: got %v, %v", name, got, ok)
		}
	}
}
