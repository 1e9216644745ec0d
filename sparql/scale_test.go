package sparql_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
)

// links repeats a format, which takes a number and the next one.
func links(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestDeepQueries(t *testing.T) {
	const n = 2400
	data, options := ring(t, 3), parseOptions()
	options.MaxDepth = 10_000
	for _, c := range []struct {
		body string
		want int
	}{
		{links(n, "{ ?v0 :next ?v%[2]d } UNION ") + "{}", n + 1},
		{links(n, "OPTIONAL { ?v%d :next ?v%d } "), 1},
		{links(n, "MINUS { ?v0 :none ?v%[2]d } "), 1},
		{links(n, "FILTER(?v0 != %[2]d) "), 1},
		{"FILTER(" + links(n, "?v0 = :n%[2]d || ") + "?v0 = :n0)", 1},
		{"?v0 :next" + strings.Repeat("/:next", n) + " ?z", 1},
		{links(n, "{ ?v%d :next ?v%d ") + strings.Repeat("}", n), 1},
		{links(n, "OPTIONAL { ?v%d :next ?v%d ") + strings.Repeat("}", n), 1},
		{links(n, "FILTER EXISTS { ?v%d :next ?v%d ") + strings.Repeat("}", n), 1},
		{"?v0 " + strings.Repeat("(", n) + ":next" + strings.Repeat("/:next)*", n) + " ?z", 3},
	} {
		query, err := sparql.Prepare("SELECT ?v0 { ?v0 :n 0 . "+c.body+"}", options)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := lines(t.Context(), query, data, sparql.Options{}); len(got) != c.want || err != nil {
			t.Errorf("%.60s: got %d rows and %v, want %d", c.body, len(got), err, c.want)
		}
	}
}

func TestPlansAndAggregatesCountAsMemory(t *testing.T) {
	for _, text := range []string{
		"SELECT ?v0 {" + links(2000, "BIND(?v%d AS ?v%d) ") + "}",
		"SELECT ?v0 {" + links(2000, "{ SELECT * { ?v%d :next ?v%d } } UNION ") + "{} }",
		"SELECT ?s { ?s :n ?n } GROUP BY ?s HAVING(false && MAX(UCASE('" + strings.Repeat("a", 1<<15) + "')))",
	} {
		if _, err := lines(t.Context(), prepare(t, text), ring(t, 100), sparql.Options{MaxMemory: 1 << 20}); rdftest.Limit(err) != "max-memory" {
			t.Errorf("%.60s: got %v, want max-memory", text, err)
		}
	}
}

func TestNestedStarsAreRefused(t *testing.T) {
	const n = 2000
	text := "ASK {" + links(n, "SELECT * { ?v%d a ?v%d {") + strings.Repeat("}}", n) + "}"
	if _, err := sparql.Prepare(text, parse.Options{MaxDepth: 10_000}); err == nil || !strings.Contains(err.Error(), "SELECT * stand for") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestEqualityJoins(t *testing.T) {
	// As cross products, these would have 10^12 rows.
	data := ring(t, 1000)
	expect(t, data, sparql.Options{}, `SELECT (COUNT(*) AS ?n) { ?a :next ?b . ?c :next ?d . ?e :next ?f . ?g :next ?h
		FILTER(?b = ?e && ?f = ?g && sameTerm(?c, ?h)) }`, "1000")
	data = sparql.FromGraph(rdftest.Turtle(t, `:a :p 1 . :b :q 1.0 . :c :q 1 . :d :r "x"@en .`))
	expect(t, data, sparql.Options{}, "SELECT ?t { ?s :p ?x . ?t :q ?y FILTER(?x = ?y) } ORDER BY ?t", "b", "c")
	expect(t, data, sparql.Options{}, "SELECT ?t { ?s :p ?x . ?t :q ?y FILTER sameTerm(?x, ?y) }", "c")
	expect(t, data, sparql.Options{}, `SELECT ?s { ?s :r "x"@EN, ?x FILTER sameTerm(?x, "x"@EN) }`, "d")
}

func TestJoinsByValueAreHashed(t *testing.T) {
	data := ring(t, 100)
	for pattern, want := range map[string]string{
		"?a :n ?x . ?b :n ?y FILTER(?x = ?y)":                                                                                     "100",
		"?a :n ?x . ?b :n ?y FILTER(?x + 1.0 = ?y)":                                                                               "99",
		"?a :n ?x . ?b :n ?y FILTER(LCASE(STR(?a)) = LCASE(STR(?b)))":                                                             "100",
		"?a :n ?x { SELECT ?y { ?b :n ?y } } FILTER(?y = ?x)":                                                                     "100",
		"?a :n ?x OPTIONAL { ?b :n ?y FILTER(?y = ?x - 1 && ?a != ?b) }":                                                          "100",
		"?a :n ?x BIND(-?x AS ?k) ?b :n ?y FILTER(?k = ?y)":                                                                       "1",
		"?a :n ?x OPTIONAL { ?a :none ?k } ?b :n ?y FILTER(?k = ?y)":                                                              "0",
		"{ SELECT (MAX(?x) AS ?k) { ?a :n ?x } GROUP BY ?a } { SELECT (MIN(?y) AS ?l) { ?b :n ?y } GROUP BY ?b } FILTER(?k = ?l)": "100",
		"?a :n ?x . ?b :n ?y BIND(?x + 1 AS ?k) FILTER(?k = ?y)":                                                                  "99",
		"?a :n ?x . ?b :n ?y BIND(STR(?a) AS ?j) BIND(LCASE(?j) AS ?k) BIND(STR(?b) AS ?l) FILTER(?k = ?l)":                       "100",
		"?a :n ?x . ?b :n ?y BIND(-?x AS ?k) OPTIONAL { ?a :next ?c } MINUS { ?b :none ?c } FILTER(?k = ?y)":                      "1",
		"?a :n ?x FILTER NOT EXISTS { ?b :n ?y FILTER(?y = ?x + 1) }":                                                             "1",
	} {
		text := "SELECT (COUNT(*) AS ?n) {" + pattern + "}"
		expect(t, data, sparql.Options{}, text, want)
		if plan, err := prepare(t, text).Plan(t.Context(), data, sparql.Options{}); err != nil || !strings.Contains(plan, "hash join on") {
			t.Errorf("%s is a cross product (%v):\n%s", pattern, err, plan)
		}
	}
}

// values are equal, or nearly so, in many ways.
const values = `1, 1.0, 1e0, "01"^^xsd:int, "1"^^xsd:float, 0.1, 0.1e0, "0.1"^^xsd:float, 0, -0e0, "NaN"^^xsd:double, 16777217, "16777216"^^xsd:float,
		1.00000005960464477539062500001, "1.0000001"^^xsd:float, 9007199254740993, 9007199254740992e0, "1", "1"@en, "1"^^xsd:anyURI, "1"^^:odd, "x"^^xsd:int,
		true, "1"^^xsd:boolean, :a, [], "2020-01-01T01:00:00+01:00"^^xsd:dateTime, "2020-01-01T00:00:00.0Z"^^xsd:dateTime, "2020-01-01"^^xsd:date,
		"PT24H"^^xsd:duration, "P1D"^^xsd:dayTimeDuration, "P1Y"^^xsd:duration, "P12M"^^xsd:yearMonthDuration, "P0M"^^xsd:duration, "PT0S"^^xsd:duration,
		"2020-01-01T00:00:00"^^xsd:dateTime, "2019-12-31T24:00:00Z"^^xsd:dateTimeStamp, "2020-01-01Z"^^xsd:date, "2020-01-01+00:00"^^xsd:date, "2020"^^xsd:gYear, "2020Z"^^xsd:gYear,
		"00:00:00Z"^^xsd:time, "24:00:00Z"^^xsd:time, "01:00:00+01:00"^^xsd:time, "0a"^^xsd:hexBinary, "0A"^^xsd:hexBinary, "1"^^xsd:token, "1"@EN-gb, "1"@en-GB, "INF"^^xsd:float, "INF"^^xsd:double, 1e300`

func TestHashingFindsWhatEqualityDoes(t *testing.T) {
	data := sparql.FromGraph(rdftest.Turtle(t, ":a :p "+values+" . :b :q "+values+" ."))
	for _, test := range []string{"?x = ?y", "sameTerm(?x, ?y)", "?x + 0 = ?y"} {
		var rows [2][]string
		for i, form := range []string{"%s", "IF(%s, true, false)"} {
			var err error
			rows[i], err = lines(t.Context(), prepare(t, "SELECT ?x ?y { :a :p ?x . :b :q ?y FILTER("+fmt.Sprintf(form, test)+") }"), data, sparql.Options{})
			if slices.Sort(rows[i]); err != nil {
				t.Fatal(err)
			}
		}
		if len(rows[0]) < 30 || !slices.Equal(rows[0], rows[1]) {
			t.Errorf("%s: hashing gives %v, and pair by pair %v", test, rows[0], rows[1])
		}
	}
}

func TestHashingFindsWhatInDoes(t *testing.T) {
	list := strings.Split(strings.Replace(values, " [],", "", 1), ",")
	data := sparql.FromGraph(rdftest.Turtle(t, ":a :p "+values+" ."))
	for i := range len(list) - 1 {
		// A member that is no constant has them compared one by one.
		in := "?x IN (" + list[i] + "," + list[i+1]
		expect(t, data, sparql.Options{}, "PREFIX xsd: <"+rdf.NamespaceXSD+"> SELECT ?x { :a :p ?x FILTER(COALESCE("+in+"), 'error') != COALESCE("+in+", COALESCE(:none)), 'error')) }")
	}
	expect(t, data, sparql.Options{}, "SELECT ?s { ?s :p true FILTER(?s IN (:a, :b, :a)) }", "a")
}

func TestOpenPropertiesAndGraphsAreNotAllSearched(t *testing.T) {
	// With every property or graph searched for each row, each of these would take 10^9 steps.
	const n = 30_000
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "<x:n%d> <x:p%[1]d> <x:n%d> .\n<x:n%[1]d> <x:m> <x:o%[1]d> .\n<x:n%[1]d> <x:q> <x:o%[1]d> <x:g%[1]d> .\n", i, (i+1)%n)
	}
	d := &rdf.Dataset{Graph: rdf.NewGraph()}
	if err := syntax.NQuads.Read(strings.NewReader(text.String()), d, rdf.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	data := sparql.FromDataset(d)
	for pattern, rows := range map[string]int{
		"?a ?p ?b":              2 * n,
		"?b ?p ?a":              n,
		"?a ?p ?o":              n,
		"?a !<x:m> ?b":          n,
		"GRAPH ?g { ?a ?p ?b }": n,
		"GRAPH ?g { ?b ?p ?a }": 0,
		"FILTER EXISTS { GRAPH ?g { ?b ?p ?o } }":                                n,
		"OPTIONAL { GRAPH ?g { ?a <x:q> ?b FILTER(?a != ?b) } } FILTER(?b = ?o)": n,
	} {
		expect(t, data, sparql.Options{}, "SELECT (COUNT(*) AS ?n) { { SELECT * { ?a <x:m> ?o } } OPTIONAL { ?a <x:none> ?z } "+pattern+"}", fmt.Sprint(rows))
	}
	const lookup = "SELECT (COUNT(*) AS ?n) { GRAPH ?g { <x:n7> ?p ?o } }"
	expect(t, data, sparql.Options{}, lookup, "1")
	if plan, err := prepare(t, lookup).Plan(t.Context(), data, sparql.Options{}); !strings.Contains(plan, "graph ?g, among 1\n") {
		t.Errorf("a lookup is planned for more than the graph that has its term: %s%v", plan, err)
	}
}

func TestSearchesAreNotRepeatedOrProlonged(t *testing.T) {
	// Row by row, each of these would take 10^10 steps.
	data := ring(t, 100_000)
	for _, pattern := range []string{
		"{ ?a :n ?x BIND(?x + 1 AS ?k) } { ?b :n ?y BIND(1 + ?y AS ?k) }",
		"?a :n ?x FILTER NOT EXISTS { ?b :n ?y FILTER(?y < 0) }",
		"?a :n ?x FILTER EXISTS { ?a :next+ ?b }",
		"?a :next+ ?a", "?a :next* ?a FILTER isIRI(?a)", "?a :n ?x ; (:next/:next/:next)+ ?a", "?a :n ?x FILTER EXISTS { ?a ^:next+ ?a }",
		"?a :n ?x MINUS { ?b :n ?y OPTIONAL { ?b :none ?x } }",
		"?a :n ?x MINUS { { ?a :none ?y } UNION { ?b :next ?x } }",
		"?a :n ?x OPTIONAL { ?b :n ?y FILTER(?y < 0) }",
		"?a :next/:next ?b FILTER EXISTS { ?a :next+ ?b }",
		"?a :m ?k MINUS { ?b :m ?k ; :n ?y FILTER(?y < 0) }",
		"?a :m ?k FILTER NOT EXISTS { ?b :m ?k ; :n ?y FILTER(?y < 0) }",
		"?a :n ?x FILTER(?x NOT IN (" + links(50_000, "-%[2]d, ") + "-1))",
	} {
		expect(t, data, sparql.Options{}, "SELECT (COUNT(*) AS ?n) {"+pattern+"}", "100000")
	}
}

func TestSearchesAreForgottenRatherThanRefused(t *testing.T) {
	expect(t, ring(t, 20_000), sparql.Options{MaxMemory: 1 << 16},
		"SELECT (COUNT(*) AS ?n) { ?a :n ?x FILTER EXISTS { ?a :m 0 } MINUS { ?a :n 7 } }", "2857")
}
