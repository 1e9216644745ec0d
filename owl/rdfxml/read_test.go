package rdfxml_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/ntriples"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/rdfxml"
)

var (
	read  = rdftest.Reader(rdfxml.Read)
	write = rdftest.Writer(rdfxml.Write)
)

const start = `<rdf:RDF xmlns:rdf="` + rdf.NamespaceRDF + `" xmlns="` + rdftest.Base + `">` + "\n"

func wrap(body string) string { return start + body + "\n</rdf:RDF>" }

// about returns a document that gives properties to :a, an instance of :C.
func about(properties string) string {
	return wrap(`<C rdf:about="` + rdftest.Base + `a">` + properties + "</C>")
}

func doctype(declarations string) string { return "<!DOCTYPE rdf:RDF [" + declarations + "]>\n" }

func TestW3C(t *testing.T) { read.RunSuite(t, "rdf/rdf11/rdf-xml", 166) }

func TestMeanings(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"nested entities": {doctype(`<!ENTITY b "&a;b"> <!-- it's <here> --> <!ENTITY a 'x:>'> <!ENTITY a "late">`) + about("<p>&b;</p>"), `:p "x:>b"`},
		"entity in IRI":   {doctype(`<!ENTITY x "x:a&amp;">`) + about(`<p rdf:resource="&x;b"/>`), ":p <x:a&b>"},
		"CDATA":           {about("<p>a<![CDATA[<&x;>]]><!-- note -->b</p>"), `:p "a<&x;>b"`},
		"line breaks":     {about("<p>a\r\nb\rc&#13;</p>"), `:p "a\nb\nc\r"`},
		"attribute value": {about("<p xmlns:x='x:' x:q='a\r\n\tb&#10;'/>"), `:p [ <x:q> "a  b\n" ]`},
		"Latin-1":         {`<?xml version="1.0" encoding="ISO-8859-1"?>` + about("<p>caf\xe9</p>"), `:p "café"`},
		"mark over label": {"\ufeff" + `<?xml version="1.0" encoding="ISO-8859-1"?>` + about("<p>café</p>"), `:p "café"`},
		"false UTF-16":    {`<?xml version="1.0" encoding="UTF-16"?>` + about("<p>café</p>"), `:p "café"`},
		"space in IRI":    {about(`<p rdf:resource="b c"/>`), ":p <b%20c>"},
		"language":        {about(`<p xml:lang="en" rdf:parseType="Resource"><q>a</q><q xml:lang="">b</q></p>`), `:p [ :q "a"@en, "b" ]`},
		"XML literal":     {about(`<p rdf:parseType="Literal"><b z='"' a="1"/>&gt;</p>`), `:p '<b xmlns="http://example.org/" a="1" z="&quot;"></b>&gt;'^^rdf:XMLLiteral`},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := read.Steadily(t, []byte(c.text), rdf.ReadOptions{Base: rdftest.Base})
			if err != nil {
				t.Fatal(err)
			}
			rdftest.Same(t, got, rdftest.Turtle(t, ":a a :C ; "+c.want+" ."))
		})
	}
}

func TestMistakes(t *testing.T) {
	read.Refuses(t, map[string]rdftest.Mistake{
		"wrong end tag":      {Text: about("\n<p>é‸</q>"), Says: "expected </p> to close the element of line 3"},
		"cut short":          {Text: start + "<C>‸", Says: "saved whole"},
		"cut in a tag":       {Text: start + `‸<C rdf:about="x`, Says: "saved whole"},
		"ampersand":          {Text: about("<p>this ‸& that</p>"), Says: "&amp;"},
		"undeclared entity":  {Text: about(`<p rdf:resource="‸&owl;Thing"/>`), Says: "&owl; is not a declared entity"},
		"circular entity":    {Text: doctype(`<!ENTITY a "&b;"><!ENTITY b "&a;">`) + about("<p>‸&a;</p>"), Says: "defined by itself"},
		"undeclared prefix":  {Text: wrap("‸<owl:Class/>"), Says: "add xmlns:owl="},
		"wrong namespace":    {Text: `‸<rdf:RDF xmlns:rdf="https://www.w3.org/1999/02/22-rdf-syntax-ns#"/>`, Says: rdf.NamespaceRDF},
		"stray text":         {Text: wrap("<C>\n  ‸text</C>"), Says: "text belongs inside a property"},
		"about on property":  {Text: about(`‸<p rdf:about="x:b"/>`), Says: "rdf:resource"},
		"resource on node":   {Text: wrap(`‸<C rdf:resource="x:b"/>`), Says: "rdf:about"},
		"two values":         {Text: about("<p><C/>‸<C/></p>"), Says: `rdf:parseType="Collection"`},
		"markup in text":     {Text: about("<p>some ‸<b>bold</b></p>"), Says: "&lt;"},
		"repeated attribute": {Text: wrap(`‸<C rdf:about="x:a" rdf:about="x:b"/>`), Says: "twice"},
		"unquoted value":     {Text: wrap(`<C rdf:about=‸x/>`), Says: "unquoted"},
		"relative IRI":       {Text: wrap(`‸<C rdf:about="#a"/>`), Says: "xml:base"},
		"language":           {Text: about(`‸<p xml:lang="en_GB"/>`), Says: "en-GB"},
		"after the end":      {Text: wrap("") + "\n‸<C/>", Says: "move it inside"},
		"Latin-1":            {Text: about("<p>caf‸\xe9</p>"), Says: "UTF-8"},
		"control character":  {Text: about("<p>a‸\x1bb</p>"), Says: "U+001B; delete it"},
		"surrogates":         {Text: about("<p>&#233;‸&#55357;&#56832;</p>"), Says: "surrogate pair"},
		"no-break space":     {Text: wrap("<C‸\u00a0rdf:about='x:a'/>"), Says: "U+00A0"},
		"far down":           {Text: wrap(strings.Repeat("<C/>\r\n", 9000) + "‸<x:C/>"), Says: "not declared"},
	})
}

func TestLines(t *testing.T) {
	got, err := read.Record(strings.NewReader(about("<!--\n-->\r\n<p>two\nlines</p><q\n/>")), rdf.ReadOptions{})
	if want := []int{2, 4, 5}; err != nil || !slices.Equal(got.Lines, want) {
		t.Errorf("got %v and %v, want %v", got.Lines, err, want)
	}
}

func TestLimits(t *testing.T) {
	laughs := `<!ENTITY e0 "ha">`
	for i := range 40 {
		laughs += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;&e%[2]d;">`, i+1, i)
	}
	large := doctype(`<!ENTITY e "` + strings.Repeat("x", 1<<16) + `">`)
	for name, c := range map[string]struct{ text, want string }{
		"entities of entities": {doctype(laughs) + about("<p>&e40;</p>"), "max-entity-expansion"},
		"one entity often":     {large + about("<p>"+strings.Repeat("&e;", 1<<16)+"</p>"), "max-entity-expansion"},
		"in an attribute":      {large + about(`<p rdf:resource="`+strings.Repeat("&e;", 1<<16)+`"/>`), "max-entity-expansion"},
		"elements":             {wrap(strings.Repeat("<C><p>", 1<<16)), "max-depth"},
		"elements of literal":  {about(`<p rdf:parseType="Literal">` + strings.Repeat("<b>", 1<<16)), "max-depth"},
	} {
		if _, err := read.Record(strings.NewReader(c.text), rdf.ReadOptions{}); rdftest.Limit(err) != c.want {
			t.Errorf("%s: got %v, want the limit %s", name, err, c.want)
		}
	}
	namespaces := doctype(`<!ENTITY owl "`+rdf.NamespaceOWL+`">`) + about(strings.Repeat(`<p rdf:resource="&owl;Thing"/>`, 1000))
	if _, err := read.Record(strings.NewReader(namespaces), rdf.ReadOptions{MaxEntityExpansion: 1}); err != nil {
		t.Errorf("entities that grow with the document should cost nothing: %v", err)
	}
}

func TestNothingOutsideIsRead(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "outside.dtd")
	if err := os.WriteFile(file, []byte(`<!ENTITY e "outside">`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, place := range []string{server.URL, "file://" + filepath.ToSlash(file)} {
		for prolog, want := range map[string]string{
			doctype(`<!ENTITY e SYSTEM "` + place + `">`):       "external entity",
			doctype(`<!ENTITY % d SYSTEM "` + place + `"> %d;`): "not a declared entity",
			`<!DOCTYPE rdf:RDF SYSTEM "` + place + `">`:         "not a declared entity",
		} {
			if _, err := read.Record(strings.NewReader(prolog+about("<p>&e;</p>")), rdf.ReadOptions{}); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: got %v, want %q", prolog, err, want)
			}
		}
	}
}

func TestStopsOnFailure(t *testing.T) {
	read.StopsOnFailure(t, write.Text(t, rdftest.Students(t, 300)))
}

func FuzzRead(f *testing.F) {
	// Some of what can be read has no spelling in RDF/XML, so it goes round by N-Triples.
	read.Fuzz(f, ntriples.Write, ntriples.Read,
		`<?xml version="1.0" encoding="latin1"?>`+doctype(`<!ENTITY a "x:&#97;"><!ENTITY b '&a;&lt;'>`)+about(`<p rdf:resource="&a;"/><p xml:lang="en">&b;</p>`),
		about(`<p rdf:parseType="Collection" rdf:ID="s"><C rdf:nodeID="n"/></p><rdf:li rdf:datatype="t" xml:base="../b">1</rdf:li>`),
		about("<p rdf:parseType='Literal'><x:b xmlns:x='x:' x:c='\t'><![CDATA[<]]><!--c--><?p i?></x:b></p>\r\n<q rdf:parseType='Resource'/>"))
}

// Plain tokens have a quick reader of their own. Given a byte at a time it never sees
// a whole one, and so must agree with encoding/xml on every slip in this text.
func TestPlainTokensAreReadLikeAnyOther(t *testing.T) {
	const text = `<!DOCTYPE a [<!ENTITY e "x:e">]><r:RDF xmlns:r="` + rdf.NamespaceRDF + "\"\r\n     xmlns='x:'>\r\n<!-- a\n-b -->" +
		`<Ü r:about="&e;"><p r:resource="&e;&#xE9;]"/><ü>&e;&lt;&#10;` + "\r\n></ü></Ü>" +
		`<A r:about="x:é" xml:lang="en"><p r:resource="b" /><q>a "é"]]</q>` + "\n\t" +
		`<p r:parseType="Literal"/><p><B-1.c/></p><p r:parseType="Literal"><b/>c</p></A></r:RDF>`
	for i := range len(text) {
		for _, slip := range []string{"", " ", "\t", "\r", "\x00", "\x7F", "\xFF", "\uFFFE", "é", "1", ":", "/", "<", ">", "=", "'", `"`, "&", "&lt;", "&e;", "&#1;", "&#xD83D;", "]]>", "-", "<!---->"} {
			for _, rest := range []string{text[i:], text[i+1:]} {
				if _, _ = read.Steadily(t, []byte(text[:i]+slip+rest), rdf.ReadOptions{Base: "x:/"}); t.Failed() {
					t.Fatalf("in %q", text[:i]+slip+rest)
				}
			}
		}
	}
}
