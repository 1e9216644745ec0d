package load_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

func ExampleConvert() {
	opts := load.Options{Stdin: strings.NewReader(`<x:ask> <x:says> [ <x:text> "When?" ] .`)}
	if _, err := load.Convert(context.Background(), os.Stdout, []string{"-"}, syntax.NTriples, opts); err != nil {
		fmt.Println(err)
	}
	// Output:
	// <x:ask> <x:says> _:b1 .
	// _:b1 <x:text> "When?" .
}

func convert(t *testing.T, text string, to syntax.Syntax, opts load.Options) string {
	t.Helper()
	var out strings.Builder
	opts.Stdin = strings.NewReader(text)
	_, err := load.Convert(t.Context(), &out, []string{"-"}, to, opts)
	check(t, err)
	return out.String()
}

// someOWL is as every syntax leaves it: with all its terms declared.
const someOWL = `<x:o> a owl:Ontology ; rdfs:label "Né"@fr-CA .
	:Ask a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :says ; owl:someValuesFrom [ a owl:Class ; owl:unionOf (:Ask :Tell) ] ] .
	:Tell a owl:Class . :says a owl:ObjectProperty . :takes a owl:DatatypeProperty .
	:ask a owl:NamedIndividual, :Ask ; :says [ a :Tell ; :takes 5, "a \"while\"" ] .`

func TestConvertSaysWhatItMoves(t *testing.T) {
	const text = `PREFIX s: <http://www.w3.org/2003/11/swrl#>
		<x:r> s:body (_:atom) ; s:head (_:atom) . _:atom s:classPredicate <x:A> ; s:argument1 <x:a> . [] a s:AtomList .`
	notices, err := load.Convert(t.Context(), io.Discard, []string{"-"}, syntax.Manchester, load.Options{Stdin: strings.NewReader(text)})
	check(t, err)
	for _, want := range []string{"belong to no rule", "the rule's rdfs:label", "in comments"} {
		if !strings.Contains(strings.Join(notices, ""), want) {
			t.Errorf("none of %q says %q", notices, want)
		}
	}
}

func TestNamesakeThatDeclaresMoreIsKept(t *testing.T) {
	const class = " a <http://www.w3.org/2002/07/owl#Class> ."
	files{"a.ttl": ontology("x:o") + "<x:A>" + class, "b.ttl": ontology("x:o") + "<x:B>" + class}.enter(t)
	var out strings.Builder
	_, err := load.Convert(t.Context(), &out, []string{"a.ttl", "b.ttl"}, syntax.NTriples, load.Options{})
	check(t, err)
	if !strings.Contains(out.String(), "<x:A>") || !strings.Contains(out.String(), "<x:B>") {
		t.Errorf("a class is lost:\n%s", &out)
	}
}

func TestAxiomsKeepTheirShapeBetweenOWLSyntaxes(t *testing.T) {
	axioms := []string{
		"EquivalentClasses(:A :B :C)", "SameIndividual(:a :b :c)", `AnnotationAssertion(:d :a "a remark")`, `DataPropertyAssertion(:d :a "a value")`,
		"SubClassOf(:A :D)", `SubClassOf(Annotation(rdfs:label "again") :A :D)`,
	}
	for _, via := range []syntax.Syntax{syntax.OWLXML, syntax.Manchester} {
		text := convert(t, "Prefix(:=<x:/>) Ontology("+strings.Join(axioms, " ")+")", via, load.Options{})
		text = convert(t, text, syntax.Functional, load.Options{})
		for _, want := range axioms {
			if !strings.Contains(text, want) {
				t.Errorf("by way of %s, %s is not in:\n%s", via, want, text)
			}
		}
	}
}

func TestEveryPairOfSyntaxes(t *testing.T) {
	want := rdftest.Turtle(t, someOWL)
	for _, from := range syntax.All() {
		for _, to := range syntax.All() {
			t.Run(fmt.Sprint(from, "/", to), func(t *testing.T) {
				rdftest.Same(t, rdftest.Reader(to.Read).Graph(t, convert(t, rdftest.Writer(from.Write).Text(t, want), to, load.Options{})), want)
			})
		}
	}
}

func TestEverySyntaxHoweverSaved(t *testing.T) {
	want := rdftest.Turtle(t, someOWL)
	for _, s := range syntax.All() {
		text := rdftest.Writer(s.Write).Text(t, want)
		saved := savings(t, text)
		if strings.HasPrefix(text, "<?xml") {
			_, body, _ := strings.Cut(text, "?>")
			saved["Latin-1"] = `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(body, "é", "\xe9")
		}
		for i, saving := range slices.Sorted(maps.Keys(saved)) {
			t.Run(string(s)+"/"+saving, func(t *testing.T) {
				files{"my #1 100%/a b#c%20" + []string{".OWL", "", ".ttl"}[i%3]: saved[saving]}.enter(t)
				rdftest.Same(t, mustLoad(t, load.Options{}, "my #1 100%").Graph, want)
			})
		}
	}
}

func TestConvertKeepsNamedGraphsOrRefuses(t *testing.T) {
	want := rdftest.RandomDataset(3)
	if !slices.ContainsFunc(want.Names, func(name rdf.ID) bool { return name != 0 }) {
		t.Fatal("the dataset has no named graph")
	}
	for _, from := range []syntax.Syntax{syntax.NQuads, syntax.TriG, syntax.JSONLD} {
		var text strings.Builder
		check(t, from.WriteDataset(&text, want))
		for _, to := range syntax.All() {
			if to.HasGraphs() {
				rdftest.Same(t, rdftest.Reified(to.Read).Graph(t, convert(t, text.String(), to, load.Options{})), rdftest.Reify(rdftest.RandomDataset(3)))
				continue
			}
			_, err := load.Convert(t.Context(), io.Discard, []string{"-"}, to, load.Options{Stdin: strings.NewReader(text.String())})
			if _, refused := errors.AsType[*syntax.NamedGraphError](err); !refused {
				t.Errorf("%s to %s: got %v", from, to, err)
			}
		}
	}
	late := strings.Repeat(triple, 100_000) + "<x:a> <x:p> <x:b> <x:late> .\n" + strings.Repeat(triple, 100_000)
	_, err := load.Convert(t.Context(), io.Discard, []string{"-"}, syntax.NTriples, load.Options{Stdin: strings.NewReader(late)})
	wantError(t, err, "named graphs", "<x:late>")
}

func TestStreamKeepsBlankNodesApart(t *testing.T) {
	const labels = "_:b1 <x:p> _:x, _:b2_x, [] . _:x <x:p> _:b1 ."
	dotted := "<rdf:RDF " + namespaces + `><rdf:Description rdf:nodeID="x."><x:p rdf:nodeID="x"/></rdf:Description></rdf:RDF>`
	files{"a.ttl": labels, "b.ttl": labels, "c.owl": dotted, "d.jsonld": `{"@id": "_:x", "x:p": {"@id": "_:a b"}}`}.enter(t)
	var out strings.Builder
	_, err := load.Convert(t.Context(), &out, []string{"."}, syntax.NTriples, load.Options{})
	check(t, err)
	rdftest.Same(t, rdftest.Reader(syntax.NTriples.Read).Graph(t, out.String()), mustLoad(t, load.Options{}, ".").Graph)
}

// statements is Turtle that never repeats a name, with a directive now and then to spoil a piece.
type statements struct {
	next, count int
	waiting     []byte
}

func (s *statements) Read(p []byte) (int, error) {
	for len(s.waiting) < len(p) && s.next < s.count {
		if s.next%30_000 == 0 {
			s.waiting = fmt.Appendf(s.waiting, "@prefix : <x:%d/> .\n", s.next)
		}
		s.waiting = fmt.Appendf(s.waiting, ":s%d :p [ :q %[1]d ], _:n%d .\n", s.next, s.next/3)
		s.next++
	}
	n := copy(p, s.waiting)
	if s.waiting = s.waiting[n:]; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func TestStreamKeepsBlankNodesOfOtherSyntaxesApart(t *testing.T) {
	const text = `_:n <x:p> [ <x:q> _:n ] .`
	xml := `<r:Description xmlns:r="` + rdf.NamespaceRDF + `" xmlns="x:" r:nodeID="n"><p r:parseType="Resource"><q r:nodeID="n"/></p></r:Description>`
	files{"a.ttl": text, "b.owl": xml, "c.owl": xml, "d.ttl": text}.enter(t)
	var out strings.Builder
	_, err := load.Convert(t.Context(), &out, []string{"."}, syntax.NTriples, load.Options{})
	check(t, err)
	var want string
	for _, label := range []string{"_:a", "_:b", "_:c", "_:d"} {
		want += strings.ReplaceAll(text, "_:n", label) + "\n"
	}
	rdftest.Same(t, rdftest.Turtle(t, out.String()), rdftest.Turtle(t, want))
}

func TestStreamIsAlikeOnAnyProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	text, err := io.ReadAll(&statements{count: 70_000})
	check(t, err)
	// With CR alone there are no pieces.
	want := convert(t, strings.ReplaceAll(string(text), "\n", "\r"), syntax.NTriples, load.Options{})
	if !rdftest.Isomorphic(rdftest.Reader(syntax.NTriples.Read).Graph(t, want), rdftest.Turtle(t, string(text))) {
		t.Error("the stream differs from the graph")
	}
	for _, processors := range []int{1, 2, 5} {
		if runtime.GOMAXPROCS(processors); convert(t, string(text), syntax.NTriples, load.Options{}) != want {
			t.Errorf("the output differs on %d processors", processors)
		}
	}
}

// heapWatcher notes the most memory that is live, at every so many bytes written.
type heapWatcher struct {
	written int
	peak    uint64
}

func (h *heapWatcher) Write(p []byte) (int, error) {
	if h.written += len(p); h.written > 4<<20 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.written, h.peak = 0, max(h.peak, stats.HeapAlloc)
	}
	return len(p), nil
}

// BenchmarkStream shows that a tenfold text takes no more memory.
func BenchmarkStream(b *testing.B) {
	for _, count := range []int{300_000, 3_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var heap heapWatcher
			for b.Loop() {
				_, err := load.Convert(b.Context(), &heap, []string{"-"}, syntax.NTriples, load.Options{Stdin: &statements{count: count}})
				check(b, err)
			}
			b.ReportMetric(float64(heap.peak)/1e6, "MB-live")
		})
	}
}

func TestBuiltinDeclarationsAreKnown(t *testing.T) {
	opts := load.Options{Builtin: map[string]string{"x:builtin": "PREFIX owl: <" + rdf.NamespaceOWL + "> <x:p> a owl:ObjectProperty . <x:unused> a owl:Class ."}}
	got := convert(t, "<x:a> <x:p> <x:b> .", syntax.Functional, opts)
	if !strings.Contains(got, "Declaration(ObjectProperty(<x:p>))") || !strings.Contains(got, "ObjectPropertyAssertion(") || strings.Contains(got, "unused") {
		t.Errorf("got %s", got)
	}
}

func TestSavingsOfOneOntologyCountOnce(t *testing.T) {
	want, saved := rdftest.Turtle(t, someOWL), files{}
	for _, s := range syntax.All() {
		saved["d/"+string(s)+".owl"] = rdftest.Writer(s.Write).Text(t, want)
	}
	saved.enter(t)
	o := mustLoad(t, load.Options{}, "d")
	if rdftest.Same(t, o.Graph, want); len(o.Notices) != len(saved)-1 || !strings.Contains(o.Notices[0], "the same ontology as") {
		t.Errorf("got the notices %q", o.Notices)
	}
	var out strings.Builder
	_, err := load.Convert(t.Context(), &out, []string{"d"}, syntax.NTriples, load.Options{})
	check(t, err)
	rdftest.Same(t, rdftest.Turtle(t, out.String()), want)
}

func TestNamesakes(t *testing.T) {
	const content = "<x:ask> <x:says> [ a <x:Time> ] ."
	for name, c := range map[string]struct {
		files   files
		triples int
		says    string
	}{
		"no header, one stem": {files{"a.ttl": content, "a.nt": "<x:ask> <x:says> _:c . _:c a <x:Time> ."}, 2, "the same ontology"},
		"line ends differ":    {files{"a.ttl": content + "<x:ask> <x:note> '''a\r\nb''' .", "a.n3": content + `<x:ask> <x:note> "a\nb" .`}, 3, "the same ontology"},
		"no header":           {files{"a.ttl": content, "b.ttl": content}, 4, ""},
		"the later says more": {files{"a.ttl": content, "a.x.ttl": triple, "a.xml": content + "[] a <x:Rule> ."}, 4, "a.ttl holds the same ontology as a.xml"},
		"modules":             {files{"a.ttl": ontology("x:a") + content, "b.ttl": ontology("x:a") + "<x:tell> <x:says> [] ."}, 5, "they are merged"},
		"named part differs":  {files{"a.ttl": ontology("x:a") + content, "b.ttl": ontology("x:a") + content + triple}, 0, "two versions of <x:a>"},
		"blank part differs":  {files{"a.ttl": ontology("x:a") + content, "b.ttl": ontology("x:a") + "<x:ask> <x:says> [ a <x:Date> ] ."}, 0, "<x:ask> an anonymous <x:says>"},
		"order differs":       {files{"a.ttl": ontology("x:a") + "<x:p> owl:propertyChainAxiom (1 2) .", "b.ttl": ontology("x:a") + "<x:p> owl:propertyChainAxiom (2 1) ."}, 12, "merged"},
	} {
		t.Run(name, func(t *testing.T) {
			c.files.enter(t)
			o, err := load.Load(t.Context(), []string{"."}, load.Options{})
			if c.triples == 0 {
				wantError(t, err, "a.ttl and b.ttl", c.says)
				return
			}
			if check(t, err); len(o.Triples) != c.triples || !strings.Contains(strings.Join(o.Notices, ""), c.says) {
				t.Errorf("got %d triples and the notices %q", len(o.Triples), o.Notices)
			}
		})
	}
}

func TestBombsInEverySyntax(t *testing.T) {
	const deep = 3_000_000
	laughs := `<!DOCTYPE r [<!ENTITY e0 "ha">`
	for i := range 30 {
		laughs += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;&e%[2]d;">`, i+1, i)
	}
	laughs += "]>"
	const owlXML = `<Ontology xmlns="` + rdf.NamespaceOWL + `">`
	bombs := []struct{ text, limit string }{
		{"<x:a> <x:p> " + strings.Repeat("(", deep), "max-depth"},
		{"<x:g> { <x:a> " + strings.Repeat("<x:p> [", deep), "max-depth"},
		{strings.Repeat("[", deep), "max-depth"},
		{strings.Repeat(`{"x:p":`, deep), "max-depth"},
		{"<rdf:RDF " + namespaces + ">" + strings.Repeat("<x:C><x:p>", deep), "max-depth"},
		{owlXML + "<SubClassOf>" + strings.Repeat("<ObjectComplementOf>", deep), "max-depth"},
		{"Ontology(SubClassOf(" + strings.Repeat("ObjectComplementOf(", deep), "max-depth"},
		{"Class: <x:a> SubClassOf: " + strings.Repeat("(", deep), "max-depth"},
		{laughs + strings.Replace(tripleXML, "é", "&e30;", 1), "max-entity-expansion"},
		{laughs + owlXML + `<Declaration><Class IRI="x:&e30;"/></Declaration></Ontology>`, "max-entity-expansion"},
	}
	spaces := strings.Repeat(zipped(t, strings.Repeat(" ", 1<<20)), 2000)
	for _, s := range syntax.All() {
		text := rdftest.Writer(s.Write).Text(t, rdftest.Turtle(t, someOWL))
		bombs = append(bombs, struct{ text, limit string }{zipped(t, text) + spaces, "max-size"})
	}
	for i, bomb := range bombs {
		_, err := load.Read(t.Context(), strings.NewReader(bomb.text), "bomb.owl", load.Options{MaxSize: 64 << 20})
		if rdftest.Limit(err) != bomb.limit || !strings.Contains(err.Error(), "bomb.owl") {
			t.Errorf("bomb %d: got %v, want the limit %s", i, err, bomb.limit)
		}
	}
}

func TestEmptyPrefixSurvives(t *testing.T) {
	for _, via := range []syntax.Syntax{syntax.RDFXML, syntax.JSONLD, syntax.OWLXML, syntax.Functional, syntax.Manchester} {
		text := convert(t, "PREFIX : <y:/>\n"+ontology("x:o")+":A a owl:Class .", via, load.Options{})
		if text = convert(t, text, syntax.Turtle, load.Options{}); !strings.Contains(text, "\n:A a owl:Class") {
			t.Errorf("by way of %s:\n%s", via, text)
		}
	}
}

func TestJSONLDOfAnOntologyIsAnArray(t *testing.T) {
	text := convert(t, ontology("x:o")+triple, syntax.JSONLD, load.Options{})
	if !strings.HasPrefix(text, "[") {
		t.Errorf("the OWL API would not open:\n%s", text)
	}
	_, err := load.Read(t.Context(), strings.NewReader(strings.Replace(text, "x:p", "slip", 1)), "a", load.Options{})
	wantError(t, err, `the key "slip"`)
}

func TestMisspelledRDFXML(t *testing.T) {
	for attribute, says := range map[string]string{
		`rdf:resurce="x:b"`: "rdf:resource?", `rdf:nodeId="b"`: "rdf:nodeID?", `rdf:dataType="x:T"`: "rdf:datatype?", `rdf:parseType="collection"`: `"Collection"`,
	} {
		_, err := load.Read(t.Context(), strings.NewReader("<rdf:RDF "+namespaces+"><x:A><x:p "+attribute+"/></x:A></rdf:RDF>"), "a", load.Options{})
		wantError(t, err, "a:1:", says)
	}
}
