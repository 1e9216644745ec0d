package parse_test

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
)

var options = parse.Options{Prefixes: []rdf.Prefix{{Name: "", Namespace: "x:"}}}

// tidy shortens IRIs, and drops the serial numbers of hidden variables.
func tidy(printed string) string {
	printed = regexp.MustCompile(`<x(:[^>]*)>`).ReplaceAllString(printed, "$1")
	return regexp.MustCompile(`(\?\.[abk]|_:b)\d+`).ReplaceAllString(printed, "$1")
}

// Those of a group pattern start with the examples of https://www.w3.org/TR/sparql11-query/#sparqlAlgebraExamples.
var queries = [][2]string{
	{`ASK { {?s :p ?a} UNION {?s :q ?b} UNION {?s :r ?c} }`, `(ask (union (bgp (?s :p ?a)) (bgp (?s :q ?b)) (bgp (?s :r ?c))))`},
	{`ASK { ?s :p ?a OPTIONAL {?s :q ?b} OPTIONAL {?s :r ?c} }`, `(ask (optional (optional (bgp (?s :p ?a)) (bgp (?s :q ?b))) (bgp (?s :r ?c))))`},
	{`ASK { ?s :p ?a OPTIONAL {?s :q ?b FILTER(?a<3) } }`, `(ask (optional (< ?a 3) (bgp (?s :p ?a)) (bgp (?s :q ?b))))`},
	{`ASK { ?s :p ?a FILTER (?a < 3) OPTIONAL {?s :q ?b} }`, `(ask (filter (< ?a 3) (optional (bgp (?s :p ?a)) (bgp (?s :q ?b)))))`},
	{`ASK { ?s :p ?v . BIND (2*?v AS ?w) ?s :q ?w }`, `(ask (join (extend (?w (* 2 ?v)) (bgp (?s :p ?v))) (bgp (?s :q ?w))))`},
	{`ASK { ?s :p ?v . MINUS {?s :q ?w} BIND(1 AS ?w) BIND(?w AS ?x) }`, `(ask (extend (?w 1) (?x ?w) (minus (bgp (?s :p ?v)) (bgp (?s :q ?w)))))`},
	{`ASK { OPTIONAL { { ?s :q ?b FILTER(?a) } } }`, `(ask (optional (bgp) (filter ?a (bgp (?s :q ?b)))))`},
	{`ASK { _:n :p 1 FILTER(?a) _:n :q 2 FILTER(?b) }`, `(ask (filter (&& ?a ?b) (bgp (?._n :p 1) (?._n :q 2))))`},
	{`ASK { GRAPH ?g { (1) :p () } }`, `(ask (graph ?g (bgp (?.b rdf:first 1) (?.b rdf:rest rdf:nil) (?.b :p rdf:nil))))`},
	{`ASK { ?s ^(:p/:q*) ?o }`, `(ask (join (bgp (?o :p ?.b)) (path ?.b (zero-or-more :q) ?s)))`},
	{`ASK { ?s !(a|^:p)|^:q? ?o }`, `(ask (path ?s (alternative (alternative (none-of rdf:type) (inverse (none-of :p))) (inverse (zero-or-one :q))) ?o))`},
	{`ASK { FILTER(?a -1*2 - -3 > 0 || !?b && ?c NOT IN (1)) }`, `(ask (filter (|| (> (- (- ?a (* 1 2)) -3) 0) (&& (! ?b) (! (IN ?c 1)))) (bgp)))`},
	{`ask { : :p TRUE; :q false, 1.e1, 1. }`, `(ask (bgp (: :p true) (: :q false) (: :q 1.e1) (: :q 1)))`},
	{`ASK { ?\u0078y :a\u0062\.c '''\\u0041\u0027'''@en-GB }`, `(ask (bgp (?xy :ab.c "\\u0041'"@en-GB)))`},
	{`BASE <http://a/b/> ASK { FILTER isURI(URI(<../c>)) }`, `(ask (filter (ISIRI (IRI <http://a/c> <http://a/b/>)) (bgp)))`},
	{`SELECT * { ?s :p [ :q ?o ] } VALUES (?o ?n) { (1 UNDEF) }`, `(select (project ?s ?o ?n (join (bgp (?.b :q ?o) (?s :p ?.b)) (values (?o ?n) (1 UNDEF)))))`},
	{
		`SELECT DISTINCT ?s (COUNT(*) AS ?n) FROM :g { ?s :p ?o } GROUP BY ?s STR(?o) HAVING(?o) ORDER BY DESC(?n) OFFSET 1 LIMIT 0`,
		`(select (dataset (default :g) (named)) (slice (offset 1) (limit 0) (distinct (project ?s ?n (order (desc ?n) (extend (?n ?.a) ` +
			`(filter ?.a (group (?s ?.k) ((?.a (COUNT)) (?.a (SAMPLE ?o))) (extend (?.k (STR ?o)) (bgp (?s :p ?o)))))))))))`,
	},
	{`SELECT (GROUP_CONCAT(DISTINCT ?o) AS ?o) { ?s :p ?o }`, `(select (project ?o (extend (?o ?.a) (group () ((?.a (GROUP_CONCAT distinct ?o " "))) (bgp (?s :p ?o))))))`},
	{`CONSTRUCT WHERE { [] :p ?o }`, `(construct (_:b :p ?o) (bgp (?.b :p ?o)))`},
	{`DESCRIBE * { ?s :p [] }`, `(describe ?s (bgp (?s :p ?.b)))`},
}

var updates = [][2]string{
	{
		`WITH :g DELETE { ?s :p ?o } INSERT { GRAPH :h { ?s :p [] } ?s :q 1 } USING NAMED :h WHERE {}`,
		`(update (modify (with :g) (dataset (default) (named :h)) (delete (?s :p ?o :g)) (insert (?s :p _:b :h) (?s :q 1 :g)) (bgp)))`,
	},
	{
		`DELETE WHERE { ?s :p ?o GRAPH ?g { ?s :q ?o } }`,
		`(update (modify (delete (?s :p ?o) (?s :q ?o ?g)) (insert) (join (bgp (?s :p ?o)) (graph ?g (bgp (?s :q ?o))))))`,
	},
	{
		`LOAD :d INTO GRAPH :g; CREATE GRAPH :g; CLEAR NAMED; PREFIX : <x:2> MOVE SILENT DEFAULT TO :g; DELETE DATA { :a :b :c };`,
		`(update (load :d :g) (create :g) (clear named) (move default :2g silent) (delete-data (:2a :2b :2c)))`,
	},
}

func TestTranslation(t *testing.T) {
	for i, c := range append(queries, updates...) {
		if got, err := printed(c[0], i >= len(queries), options); tidy(got) != c[1] {
			t.Errorf("%s\n got %s, %v\nwant %s", c[0], tidy(got), err, c[1])
		}
	}
}

func TestAQueryIsNoUpdate(t *testing.T) {
	if _, err := parse.Update("CLEAR ALL ; ask {}", parse.Options{}); err == nil || !strings.Contains(err.Error(), "ASK begins a query") {
		t.Errorf("got %v", err)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "1:1: expected SELECT, CONSTRUCT, ASK or DESCRIBE, found the end",
		"PREFIX b: <urn:b> ASK { ?s c:p 1 }":  "1:28: the prefix c: is not declared; start with 'PREFIX c: <…>', or use one of : b:",
		"delete data {}":                      "1:1: DELETE begins an update",
		"ASK {\r\n ?é :p 1\r\n ?s :p 2 }":     "3:2: expected '.', ';' or ',' after a triple, found '?s'",
		"ASK { ?s :p ?o  # open\n":            "1:15: expected a triple, FILTER",
		"ASK { ?s rdfs:label 1 }":             "1:10: the prefix rdfs: is not declared; start with 'PREFIX rdfs: <http",
		"ASK { ?s ?p http://a/b }":            "1:13: a full IRI goes in angle brackets",
		"ASK { ?s ?p <a> }":                   "1:13: <a> is a relative IRI",
		"ASK { ?s ?p <x:a b> }":               "1:13: expected an object, found '<'; an IRI ends",
		"ASK { ?s ?p “a” }":                   "1:13: expected an object, found the curly quote",
		"ASK { ?s ?p 'a\n' }":                 "1:13: this string is not closed on its line",
		"ASK { ?s ?p '\xe9' }":                "1:14: found text that is not UTF-8",
		"ASK {\u00a0}":                        "1:6: expected a triple",
		"@prefix a: <x:> . ASK {}":            "1:1: @prefix is Turtle's",
		`ASK { FILTER REGEX(?a, "\d") }`:      "1:25: this backslash starts no escape",
		"ASK { FILTER SUBSTR(?a) }":           "1:14: SUBSTR takes 2 or 3 arguments, not 1",
		"ASK { FILTER IRI(?a, ?b) }":          "1:14: IRI takes 1 argument, not 2",
		"ASK { FILTER :f }":                   "1:17: expected '(' and the function's arguments",
		"ASK { FILTER(SUM(?a)) }":             "1:14: SUM is an aggregate",
		"ASK { ?s :p ?o BIND(1 AS ?o) }":      "1:26: ?o is already in use",
		"ASK { _:a :p 1 { _:a :p 2 } }":       "1:18: _:a belongs to an earlier block",
		"ASK { VALUES (?a ?b) { (1) } }":      "1:24: expected a value or UNDEF for each of 2 variables, found 1",
		"SELECT (MEDIAN(?a) AS ?n) {}":        "1:9: expected an expression",
		"SELECT COUNT(*) {}":                  "1:8: an expression in SELECT needs brackets",
		"SELECT ?s (SUM(?o) AS ?n) {?s a ?o}": "1:8: ?s is not grouped",
		"SELECT (SUM(MAX(?o)) AS ?n) {}":      "1:13: MAX is an aggregate",
		"SELECT * {} LIMIT -1":                "1:19: expected a whole number",
		"SELECT * {} LIMIT 1 ORDER BY ?a":     "1:21: expected the end of the query",
	} {
		_, err := parse.Query(text, options)
		if _, ok := errors.AsType[*rdf.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const text = "ASK { ?é :p '日本' }"
	want, _ := printed(text, false, options)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{"\uFEFF" + text, wide} {
		if got, err := printed(saved, false, options); err != nil || got != want {
			t.Errorf("%q: got %s, %v", saved, got, err)
		}
	}
}

func TestServiceIsSentOnlyWhatItUses(t *testing.T) {
	q, err := parse.Query(`PREFIX a: <x:a> PREFIX b: <x:b> ASK { SERVICE b:e { ?s a:p a:o } }`, parse.Options{Base: "file:///home/me/"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := q.Pattern.(*algebra.Service).Query, "PREFIX a: <x:a>\nSELECT * WHERE { ?s a:p a:o }"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeepQueriesAreRefused(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 100_000) }
	// Neither its brackets nor any one chain passes the limit, but the tree does.
	ladder := strings.Repeat("(", 50) + "1" + strings.Repeat(strings.Repeat("+1", 50)+")", 50)
	for _, body := range []string{
		many("{"), many("{SELECT*"), many("FILTER EXISTS{"), "FILTER" + many("("), "FILTER " + many("STR("), "FILTER" + ladder,
		"?s ?p" + many("[?p"), "?s ?p" + many("("), "?s" + many("("), "FILTER(1" + many("+1"), "FILTER(1" + many("*1"),
		many("OPTIONAL{}"), many("MINUS{}"),
	} {
		_, err := parse.Query("ASK{"+body+"}", options)
		if _, ok := errors.AsType[*rdf.LimitError](err); !ok {
			t.Errorf("%.30s: got %v, want a limit", body, err)
		}
	}
}

func TestNoLimitOverflowsTheStack(t *testing.T) {
	_, err := parse.Query("ASK{FILTER "+strings.Repeat("IF(1,1,", 1_000_000), parse.Options{MaxDepth: math.MaxInt})
	if _, ok := errors.AsType[*rdf.LimitError](err); !ok {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestLongListsAreFlat(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 20_000) }
	for _, body := range []string{
		"{}" + many("UNION{}"), many("{}"), many("?s ?p ?o."), many("FILTER(1)"), "FILTER(1" + many("||1") + ")",
		"?s :p" + many("/:p") + "?o", "?s :p" + many("|:p") + "?o", "?s :p (" + many("1 ") + ")", "FILTER(1 IN(1" + many(",1") + "))",
		"VALUES ?x {" + many("true-1") + "}",
	} {
		if _, err := printed("ASK{"+body+"}", false, parse.Options{Prefixes: options.Prefixes, MaxDepth: 5}); err != nil {
			t.Errorf("%.30s: %v", body, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, c := range append(queries, updates...) {
		f.Add(c[0], i >= len(queries))
	}
	f.Fuzz(func(t *testing.T, text string, isUpdate bool) {
		_, err := printed(text, isUpdate, options)
		if fault, ok := errors.AsType[*rdf.SyntaxError](err); err != nil && (!ok || fault.Line < 1 || fault.Column < 1) {
			t.Errorf("got %v, want a syntax error with its place", err)
		}
	})
}
