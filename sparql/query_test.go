package sparql_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
)

func parseOptions() parse.Options {
	return parse.Options{Prefixes: []rdf.Prefix{{Namespace: rdftest.Base}}}
}

func name(local string) rdf.Term { return rdf.IRI(rdftest.Base + local) }

func prepare(tb testing.TB, text string) *sparql.Query {
	tb.Helper()
	query, err := sparql.Prepare(text, parseOptions())
	if err != nil {
		tb.Fatal(err)
	}
	return query
}

// line spells terms briefly, with "-" for none.
func line(terms []rdf.Term) string {
	words := make([]string, len(terms))
	for i, term := range terms {
		if words[i] = names.Local(term.Value); term == (rdf.Term{}) {
			words[i] = "-"
		}
	}
	return strings.Join(words, " ")
}

func lines(ctx context.Context, query *sparql.Query, data *sparql.Dataset, opts sparql.Options) (out []string, err error) {
	for row, err := range query.Select(ctx, data, opts) {
		if err != nil {
			return out, err
		}
		out = append(out, line(row.AppendTerms(nil)))
	}
	return out, nil
}

func expect(t *testing.T, data *sparql.Dataset, opts sparql.Options, text string, want ...string) {
	t.Helper()
	got, err := lines(t.Context(), prepare(t, text), data, opts)
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%s: %v\n%s", text, err, diff)
	}
}

// ring has n nodes in a cycle of :next, each with its number as :n and that modulo 7 as :m.
func ring(t *testing.T, n int) *sparql.Dataset {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, ":n%d :next :n%d ; :n %d ; :m %d .\n", i, (i+1)%n, i, i%7)
	}
	return sparql.FromGraph(rdftest.Turtle(t, text.String()))
}

// endless has far too many solutions to list.
const endless = "?a :n ?b . ?c :n ?d . ?e :n ?f . ?g :n ?h . ?i :n ?j ."

func TestStopsEarly(t *testing.T) {
	data := ring(t, 1000)
	expect(t, data, sparql.Options{}, "SELECT ?b {"+endless+"} OFFSET 2 LIMIT 1", "0")
	expect(t, data, sparql.Options{}, "SELECT ?x { :n1 :n ?x FILTER EXISTS {"+endless+"} }", "1")
	expect(t, data, sparql.Options{}, "SELECT DISTINCT ?x { :n1 :n ?x . "+endless+"}", "1")
	if found, err := prepare(t, "ASK {"+endless+"}").Ask(t.Context(), data, sparql.Options{}); !found || err != nil {
		t.Errorf("ASK gave %v, %v", found, err)
	}
	for _, err := range prepare(t, "SELECT * {"+endless+"}").Select(t.Context(), data, sparql.Options{}) {
		if err != nil {
			t.Error(err)
		}
		break
	}
}

func TestLimits(t *testing.T) {
	data := ring(t, 1000)
	for _, text := range []string{
		"SELECT (COUNT(*) AS ?n) {" + endless + "}",
		"SELECT * { ?a :next+ ?b . ?b :next+ ?c . ?c :next+ ?d FILTER(STR(?a) > STR(?d) && STR(?a) < STR(?d)) }",
		"SELECT * { FILTER NOT EXISTS { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(?c + ?f + ?i < 0) } }",
	} {
		got, err := lines(t.Context(), prepare(t, text), data, sparql.Options{MaxTime: 10 * time.Millisecond})
		if rdftest.Limit(err) != "max-time" || len(got) > 0 {
			t.Errorf("%s: got %v and %v, want max-time", text, got, err)
		}
	}
	for _, text := range []string{
		"SELECT * {" + endless + "} ORDER BY ?b",
		"SELECT DISTINCT * {" + endless + "} OFFSET 1000000000",
		"SELECT (COUNT(DISTINCT *) AS ?n) {" + endless + "}",
		"SELECT (GROUP_CONCAT(?a) AS ?n) {" + endless + "}",
		"SELECT (SUM(?b) AS ?n) {" + endless + "} GROUP BY ?d ?f ?h ?j",
		"SELECT (COUNT(?u) AS ?n) {" + endless + " BIND(UUID() AS ?u) }",
		"SELECT * { ?a :m 1 { SELECT * {" + endless + "} } }",
	} {
		got, err := lines(t.Context(), prepare(t, text), data, sparql.Options{MaxMemory: 1 << 20})
		if rdftest.Limit(err) != "max-memory" || len(got) > 0 {
			t.Errorf("%s: got %v and %v, want max-memory", text, got, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range prepare(t, "SELECT * {"+endless+"}").Select(ctx, ring(t, 1000), sparql.Options{}) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the run ended with %v", last)
	}
}

func TestTopRowsAreThoseOfTheWholeOrder(t *testing.T) {
	data := ring(t, 3000)
	for _, keys := range []string{"?m", "DESC(?n)", "DESC(?m) ?s", "?m DESC(?n * 2)"} {
		text := "SELECT ?s { ?s :n ?n ; :m ?m } ORDER BY " + keys
		all, err := lines(t.Context(), prepare(t, text), data, sparql.Options{})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, data, sparql.Options{}, text+" LIMIT 3", all[:3]...)
		expect(t, data, sparql.Options{}, text+" OFFSET 400 LIMIT 50", all[400:450]...)
	}
	// A quarter of a million rows would not fit.
	expect(t, ring(t, 500), sparql.Options{MaxMemory: 1 << 17}, "SELECT ?b ?d { ?a :n ?b . ?c :n ?d } ORDER BY DESC(?b) ?d LIMIT 2", "499 0", "499 1")
}

func TestRunsShareAQueryAndLeaveTheDictionaryAlone(t *testing.T) {
	data := ring(t, 100)
	query, before := prepare(t, "SELECT (SUM(?n + ?k) AS ?sum) { ?s :next/:n ?n }"), querydata.Unseal(data).Terms.Len()
	var runs sync.WaitGroup
	for k := range 8 {
		runs.Go(func() {
			opts := sparql.Options{Bindings: map[string]rdf.Term{"k": rdf.Literal(fmt.Sprint(k), rdf.NamespaceXSD+"integer")}}
			if got, err := lines(t.Context(), query, data, opts); err != nil || !slices.Equal(got, []string{fmt.Sprint(4950 + 100*k)}) {
				t.Errorf("with %d: got %v, %v", k, got, err)
			}
		})
	}
	if runs.Wait(); querydata.Unseal(data).Terms.Len() != before {
		t.Errorf("the dictionary grew from %d to %d", before, querydata.Unseal(data).Terms.Len())
	}
}

func TestNewBlankNodes(t *testing.T) {
	data := sparql.FromGraph(rdftest.Turtle(t, strings.Repeat("[] :p 1 . ", 50)))
	expect(t, data, sparql.Options{}, "SELECT (COUNT(DISTINCT ?b) AS ?n) { { ?b :p 1 } UNION { [] :p 1 BIND(BNODE() AS ?b) } }", "100")
	expect(t, data, sparql.Options{}, "SELECT (COUNT(DISTINCT ?b) AS ?n) { VALUES ?x { 1 2 } { [] :p 1 BIND(BNODE() AS ?b) } }", "50")
}

// secretive computes one more property, which it does not list, and refuses another.
type secretive struct{ querydata.Source }

var errRefused = errors.New("refused")

func (s secretive) Property(ctx context.Context, terms *querydata.Terms, p rdf.ID) (pairs.Set, error) {
	switch terms.Term(p) {
	case name("refused"):
		return pairs.Set{}, errRefused
	case name("computed"):
		return querydata.NewSource([]rdf.Triple{{S: terms.Intern(name("x")), P: p, O: terms.Intern(name("new"))}}).Property(ctx, terms, p)
	}
	return s.Source.Property(ctx, terms, p)
}

func TestComputedRelations(t *testing.T) {
	g := rdftest.Turtle(t, ":x :mentions :refused .")
	data := querydata.Seal(querydata.Dataset{Terms: g.Terms, Default: secretive{querydata.NewSource(g.Triples)}})
	expect(t, data, sparql.Options{}, "SELECT * { ?s ?p ?o }", "x mentions refused")
	expect(t, data, sparql.Options{}, "SELECT * { :x :mentions ?p . ?s ?p ?o }")
	expect(t, data, sparql.Options{}, "SELECT ?o { ?s :mentions [] ; :computed ?o }", "new")
	expect(t, data, sparql.Options{}, "SELECT ?o { VALUES ?p { :computed } ?s ?p ?o }", "new")
	if _, err := lines(t.Context(), prepare(t, "SELECT * { ?s :refused ?o }"), data, sparql.Options{}); !errors.Is(err, errRefused) {
		t.Errorf("got %v, want the source's error", err)
	}
}

func TestService(t *testing.T) {
	data := sparql.FromGraph(rdftest.Turtle(t, ":x :at :up . :y :at :up . :z :at :down ."))
	calls := 0
	opts := sparql.Options{Service: func(_ context.Context, endpoint string, _ *algebra.Service) (*algebra.Values, error) {
		if calls++; endpoint != name("up").Value {
			return nil, errRefused
		}
		return &algebra.Values{Vars: []algebra.Var{"o", "s", "e"}, Rows: [][]rdf.Term{{name("far"), name("x"), name("ignored")}}}, nil
	}}
	expect(t, data, opts, "SELECT ?s ?o { SERVICE SILENT ?e { ?s :p ?o } ?s :at ?e }", "x far", "z -")
	if calls != 2 {
		t.Errorf("two endpoints had %d calls", calls)
	}
	query := prepare(t, "SELECT * { SERVICE :down { ?s :p ?o } }")
	if _, err := lines(t.Context(), query, data, opts); !errors.Is(err, errRefused) {
		t.Errorf("got %v, want the endpoint's error", err)
	}
	if _, err := lines(t.Context(), query, data, sparql.Options{}); !errors.Is(err, sparql.ErrServiceOff) {
		t.Errorf("got %v, want a refusal by default", err)
	}
}

func TestDescribe(t *testing.T) {
	const about = ":x a :C ; :p :y , [ :q _:loop ] . _:loop :q _:loop . :z :p 1 ."
	data := sparql.FromGraph(rdftest.Turtle(t, about+":y :p :x ."))
	got, err := prepare(t, "DESCRIBE :x ?s { ?s :p 1 }").Graph(t.Context(), data, sparql.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rdftest.Same(t, got, rdftest.Turtle(t, about))
}

func TestLongQueries(t *testing.T) {
	data := ring(t, 3)
	chain := func(format string) string { return links(300, format) }
	for _, body := range []string{
		chain("?v%d :next ?v%d . "),
		chain("OPTIONAL { ?v%d :next ?v%d } "),
		chain("OPTIONAL { ?v%d :next [] } ?v%[1]d :next ?v%d . "),
		chain("BIND(?v%d AS ?v%d) "),
		chain("{ SELECT * { ?v%d :next ?v%d } } "),
		chain("{ ?v%d :next ?v%d } UNION { FILTER(false) } "),
	} {
		expect(t, data, sparql.Options{}, "SELECT ?v300 { ?v0 :n 0 . "+body+"}", "n0")
	}
}

func TestOrderOfManyTerms(t *testing.T) {
	for _, formats := range [][]string{
		{`<urn:a/long/prefix/%d>`},
		{`"%d"`, `"%d\u0000"`, `"é%d"`, `""#%d`},
		{`%d`, `-%d`, `%d.0`, `0%d`, `-%de-1`, `-0e%d`, `9007199254740%d`, `90071992547409930%d`},
		{`%d`, `"%d"`, `"%d"@en`, `<urn:%d>`, `"NaN"^^xsd:double#%d`},
	} {
		random := newAuthor(1)
		var text strings.Builder
		for i := range 500 {
			fmt.Fprintf(&text, ":s%d :n %[1]d .\n", i)
			if i%10 != 0 {
				fmt.Fprintf(&text, ":s%d :v "+formats[random.IntN(len(formats))]+"\n.", i, random.IntN(300))
			}
		}
		graph := rdftest.Turtle(t, text.String())
		query := "SELECT ?n { ?s :n ?n OPTIONAL { ?s :v ?v } } ORDER BY DESC(?v) DESC(?n)"
		var want []string
		for _, s := range (plain{active: slices.Collect(graph.Facts())}).eval(prepare(t, query).Algebra().Pattern) {
			want = append(want, s["n"].Value)
		}
		expect(t, sparql.FromGraph(graph), sparql.Options{}, query, want...)
	}
}

func TestJoinsOfLongRows(t *testing.T) {
	var text strings.Builder
	var want []string
	for i := range 600 {
		for _, divisor := range []int{2, 3, 5} {
			fmt.Fprintf(&text, ":n%d :mod%d %d .\n", i, divisor, i%divisor)
		}
		if i%30 == 7 {
			want = append(want, fmt.Sprint("n", i))
		}
	}
	expect(t, sparql.FromGraph(rdftest.Turtle(t, text.String())), sparql.Options{}, "SELECT ?n { ?n :mod2 1 ; :mod3 1 ; :mod5 2 }", want...)
}

func TestUnknownFunctionIsAnError(t *testing.T) {
	_, err := lines(t.Context(), prepare(t, "SELECT * { ?s :none ?o FILTER(:misspelt(?o)) }"), ring(t, 3), sparql.Options{})
	if err == nil || !strings.Contains(err.Error(), "misspelt") {
		t.Errorf("got %v, want the function's name", err)
	}
}
