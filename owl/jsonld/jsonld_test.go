package jsonld_test

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/piprate/json-gold/ld"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/jsonld"
	"github.com/parley-reasoner/parley/owl/ntriples"
	"github.com/parley-reasoner/parley/owl/rdf"
)

var (
	read  = rdftest.Reader(jsonld.Read)
	write = rdftest.Writer(func(w io.Writer, g *rdf.Graph) error { return jsonld.Write(w, &rdf.Dataset{Graph: g}) })
)

func Example() {
	const text = `{"@context": {"ex": "http://example.org/"}, "@id": "ex:ask", "ex:takes": {"ex:minutes": 5}}`
	d := rdf.NewDataset()
	err := jsonld.Read(strings.NewReader(text), d, rdf.ReadOptions{})
	if err == nil {
		err = jsonld.Write(os.Stdout, d)
	}
	fmt.Println(err)
	// Output:
	// {
	//     "@context": {
	//         "ex": "http://example.org/",
	//         "owl": "http://www.w3.org/2002/07/owl#",
	//         "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
	//         "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
	//         "xsd": "http://www.w3.org/2001/XMLSchema#"
	//     },
	//     "@graph": [
	//         {
	//             "@id": "ex:ask",
	//             "ex:takes": {
	//                 "ex:minutes": {"@value": "5", "@type": "xsd:integer"}
	//             }
	//         }
	//     ]
	// }
	// <nil>
}

func TestValuesSurvive(t *testing.T) {
	for value, want := range map[string]string{
		`[1, -0, 2.0, 1e3, 9007199254740993, 1000000000000000000001]`: "1, 0, 2, 1000, 9007199254740993, 1000000000000000000001",
		`[2.5, 0.30000000000000004, 1e21, true]`:                      "2.5E0, 3.0000000000000004E-1, 1.0E21, true",
		`{"@value": 0.10, "@type": "xsd:decimal"}`:                    "0.10",
		`{"@value": 5, "@type": "xsd:double"}`:                        "5.0E0",
		`{"@value": "many", "@type": "xsd:integer"}`:                  `"many"^^xsd:integer`,
		`{"@value": "x", "@language": "en-GB"}`:                       `"x"@en-GB`,
		`{"@value": "x", "@language": "ar", "@direction": "rtl"}`:     `"x"^^<https://www.w3.org/ns/i18n#ar_rtl>`,
		`{"@value": [{"b": "<", "a": null}], "@type": "@json"}`:       `'[{"a":null,"b":"<"}]'^^rdf:JSON`,
		`[{"@id": "#né"}, {"@id": "%C3%BC"}, {"@id": "http://_/"}]`:   "<#né>, <%C3%BC>, <http://_/>",
		`{"@list": [[], [1], {"@id": "_:"}]}`:                         "(() (1) [])",
		`"\ud83d\ude00\ufffd \\ud800"`:                                `"😀\uFFFD \\ud800"`,
	} {
		text := `{"@context": {"@version": 1.1, "xsd": "` + rdf.NamespaceXSD + `"}, "@id": "a", "x:p": ` + value + "}"
		rdftest.Same(t, read.Graph(t, text), rdftest.Turtle(t, ":a <x:p> "+want+" ."))
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	read.Refuses(t, map[string]rdftest.Mistake{
		"unmapped key":     {Text: "{\"@graph\": [{\"x:p\": 1},\n{\"x:p\": {\"x:q\": 2, ‸\"name\": 3}}, {}]}", Says: `no IRI to the key "name"`},
		"misspelt keyword": {Text: `{"x:p": 1, "x:q": {‸"@Id": "x:a"}}`, Says: `"@Id"`},
		"in a list":        {Text: `[‸{"x:p": {"@list": [{"name": 1}]}}]`, Says: "a member of a @list"},
		"in a set":         {Text: `{"x:p": ‸{"@set": [{"name": 1}]}}`, Says: "a member of this @set"},
		"repeated key":     {Text: `{"x:p": 1, ‸"x:p": 2}`, Says: "comes twice"},
		"relative IRI":     {Text: `[{}, ‸{"@id": "a", "x:p": 1}]`, Says: "not an absolute IRI"},
		"space in an IRI":  {Text: `‸{"@id": "x:a b", "x:p": 1}`, Says: "not an absolute IRI"},
		"opaque base":      {Text: `‸{"@context": {"@base": "urn:a"}, "@id": "b", "x:p": 1}`, Says: `"b", in this object`},
		"scoped nest":      {Text: `{"@context": {"n": ‸{"@id": "@nest", "@context": {}}}}`, Says: "cannot be read"},
		"blank property":   {Text: `‸{"_:p": 1}`, Says: "not an absolute IRI"},
		"language":         {Text: `‸{"x:p": {"@value": "", "@language": "en us"}}`, Says: "not a language tag"},
		"huge number":      {Text: `‸{"x:p": 1e999}`, Says: "a double can hold"},
		"surrogate":        {Text: `{"x:p": ‸"\ud800"}`, Says: "surrogate"},
		"Latin-1":          {Text: "{\"x:p\": ‸\"\xe9\"}", Says: "not UTF-8"},
		"remote context":   {Text: `‸{"@context": "x:context", "name": 1}`, Says: "cannot read the context <x:context>"},
		"bad keyword":      {Text: `{"x:p": [1, ‸{"@id": 5}]}`, Says: "@id"},
		"wrong type":       {Text: `‸{"@context": {"@protected": 1}}`, Says: "wrong type"},
		"trailing comma":   {Text: `{"x:p": [1, ‸]}`, Says: "not JSON"},
		"cut short":        {Text: `{"x:p": [1‸`, Says: "ends too soon"},
		"two documents":    {Text: `{} ‸{}`, Says: "the end of the file"},
	})
}

func TestLines(t *testing.T) {
	got, err := read.Record(strings.NewReader("[\n{\"x:p\": 1},\r\n\n{\"x:a/b\": [\n{\"x:p\": 2}]}]"), rdf.ReadOptions{})
	if err != nil || !slices.Equal(got.Lines, []int{2, 5, 4}) {
		t.Errorf("got the lines %v (%v)", got.Lines, err)
	}
}

// Each shape is many batches long. With an @index, which gives no triple, its object is read whole.
func TestBatchesMeanWhatTheWholeDoes(t *testing.T) {
	const context = `"@context": {"@vocab": "x:"}`
	var nodes strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&nodes, "{\"@id\": \"_:b%d\", \"x:p\": [{\"@id\": \"_:b%d\"}, {\"x:q\": %[1]d}]},\n", i, i/2)
	}
	list := "[" + nodes.String() + "{}]"
	whole := `{"@index": "", "@included": ` + list + "}"
	for _, c := range [][2]string{
		{list, whole},
		{`{` + context + `, "@graph": ` + list + `}`, whole},
		{`{"@graph": ` + list + `, ` + context + `}`, whole},
		{`[{` + context + `, "@set": ` + list + `}]`, whole},
		{`[{"@graph": ` + list + `, "@id": "_:g"}]`, `{"@index": "", "@id": "_:g", "@graph": ` + list + "}"},
		{`[{"@graph": ` + list + `}]`, `{"@index": "", "@graph": ` + list + "}"},
	} {
		var written [2]strings.Builder
		for i, text := range c {
			d := rdf.NewDataset()
			if err := cmp.Or(jsonld.Read(strings.NewReader(text), d, rdf.ReadOptions{}), ntriples.WriteQuads(&written[i], d)); err != nil {
				t.Fatal(err)
			}
		}
		if got := written[0].String(); got != written[1].String() || strings.Count(got, "\n") != 6000 {
			t.Errorf("%.40s… gives other quads than when it is read whole", c[0])
		}
		got, _ := read.Record(strings.NewReader(c[0]), rdf.ReadOptions{})
		if last := got.Lines[len(got.Lines)-1]; last != 2000 {
			t.Errorf("%.40s…: the last triple is on line %d", c[0], last)
		}
	}
	read.Refuses(t, map[string]rdftest.Mistake{
		"late key":     {Text: `{"@graph": [` + nodes.String() + `{‸"name": 1}], "@context": {}}`, Says: `"name"`},
		"late comma":   {Text: `{"@graph": [` + nodes.String() + `‸]}`, Says: "not JSON"},
		"after a list": {Text: list + "‸]", Says: "the end of the file"},
	})
}

func TestNodesThatRepeatAContext(t *testing.T) {
	opts := rdf.ReadOptions{OpenContext: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(`{"@context": {"@propagate": false, "p": "x:p"}}`)), nil
	}}
	const p, q, near = `{"p": "x:p"}`, `{"p": "x:q"}`, `{"@propagate": false, "p": "x:p"}`
	for contexts, want := range map[[2]string]string{
		{p, p}: "<x:p>", {p, q}: "<x:q>", {near, near}: "<x:p>", {`"x:near"`, `"x:near"`}: "<x:p>",
	} {
		text := fmt.Sprintf(`[{"@context": %s, "@id": "x:a", "p": 1}, {"@context": %s, "@id": "x:b", "p": 2}]`, contexts[0], contexts[1])
		got, err := read.Record(strings.NewReader(text), opts)
		if err != nil {
			t.Fatal(err)
		}
		rdftest.Same(t, got.Graph, rdftest.Turtle(t, "<x:a> <x:p> 1 . <x:b> "+want+" 2 ."))
	}
	read.Refuses(t, map[string]rdftest.Mistake{
		"key": {Text: `[{"@context": ` + p + `, "p": 1}, {"@context": ` + p + `, ‸"q": 1}]`, Says: `"q"`},
	})
}

func TestDepth(t *testing.T) {
	deep := strings.Repeat("[", 10_001) + strings.Repeat("]", 10_001)
	if _, err := read.Record(strings.NewReader(deep), rdf.ReadOptions{}); rdftest.Limit(err) != "max-depth" {
		t.Errorf("got %v, want the limit on depth", err)
	}
	if _, err := read.Record(strings.NewReader(deep), rdf.ReadOptions{MaxDepth: 20_000}); !strings.Contains(fmt.Sprint(err), "more than 10000 deep") {
		t.Errorf("got %v, want the limit of JSON-LD", err)
	}
}

func TestContextsOfOtherDocuments(t *testing.T) {
	contexts := map[string]string{"x:good": `{"@context": {"p": "x:p"}}`, "x:loop": `{"@context": "x:loop"}`}
	opts := rdf.ReadOptions{OpenContext: func(iri string) (io.ReadCloser, error) {
		if contexts[iri] == "" {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(contexts[iri])), nil
	}}
	for iri, want := range map[string]string{"x:good": "<nil>", "x:loop": "includes itself", "x:absent": "does not exist"} {
		got, err := read.Record(strings.NewReader(`{"@context": "`+iri+`", "p": 1}`), opts)
		if !strings.Contains(fmt.Sprint(err), want) || err == nil && len(got.Triples) != 1 {
			t.Errorf("%s: got %v, want %s", iri, err, want)
		}
	}
}

func TestFailures(t *testing.T) { read.StopsOnFailure(t, write.Text(t, rdftest.Students(t, 20))) }

// json-gold's own way to triples is sound for ordinary data, and so is a second opinion.
func TestAgreesWithJSONGold(t *testing.T) {
	g := rdftest.Turtle(t, `:a a :C, :D ; :p ( 1 [ :q "é"@fr ] ( :b ) ), _:x . :b :p _:x, 2.50, true . _:x a [ :p () ] .`)
	document, err := ld.DocumentFromReader(strings.NewReader(write.Text(t, g)))
	if err != nil {
		t.Fatal(err)
	}
	options := ld.NewJsonLdOptions("")
	options.Format = "application/n-quads"
	quads, err := ld.NewJsonLdProcessor().ToRDF(document, options)
	if err != nil {
		t.Fatal(err)
	}
	rdftest.Same(t, rdftest.Reader(ntriples.Read).Graph(t, fmt.Sprint(quads)), g)
}
