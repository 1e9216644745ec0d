// Package sparqltest helps to test SPARQL: it reads the W3C's tests of evaluation, and compares answers.
package sparqltest

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/rdfxml"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
)

const namespaceQuery = "http://www.w3.org/2001/sw/DataAccess/tests/test-query#"

// Case is a test of a query's evaluation. Its files are named by their IRIs, which [rdftest.File] reads.
type Case struct {
	// Name is the suite's folder and the test's own name, such as "basic/list-1".
	Name          string
	Query, Result string
	// Data are the files of the default graph, and Named those of a graph each.
	Data, Named []string
	// Lax says that repeats of a row do not count.
	Lax bool

	// Manifest says what else there is to know of the test's Action.
	Manifest *rdftest.Manifest
	Action   rdf.ID
}

// Cases returns the tests of evaluation in a folder such as "sparql/sparql10/basic".
func Cases(tb testing.TB, folder string) (cases []Case) {
	tb.Helper()
	m := rdftest.ReadManifest(tb, folder)
	for _, entry := range m.Entries {
		if m.Object(entry, rdf.Type) != m.Term("QueryEvaluationTest") {
			continue
		}
		action, iri := m.Object(entry, m.Term("action")), m.Terms.Value(entry)
		files := func(property string) (iris []string) {
			for _, id := range m.Objects(action, m.Terms.IRI(namespaceQuery+property)) {
				iris = append(iris, m.Terms.Value(id))
			}
			return iris
		}
		cases = append(cases, Case{
			Name:  path.Base(folder) + "/" + iri[strings.LastIndexAny(iri, "#/")+1:],
			Query: files("query")[0], Result: m.Value(entry, m.Term("result")),
			Data: files("data"), Named: files("graphData"),
			Lax:      m.Has(entry, m.Term("resultCardinality"), m.Term("LaxCardinality")),
			Manifest: m, Action: action,
		})
	}
	return cases
}

// Prepare parses the test's query.
func (c Case) Prepare(tb testing.TB) *sparql.Query {
	tb.Helper()
	query, err := sparql.Prepare(string(rdftest.File(tb, c.Query)), parse.Options{Base: c.Query, File: c.Query})
	if err != nil {
		tb.Fatal(err)
	}
	return query
}

// Dataset reads the test's graphs, and as named graphs any that its query names with FROM or FROM NAMED.
func (c Case) Dataset(tb testing.TB) *sparql.Dataset {
	tb.Helper()
	data, sources := querydata.Dataset{Terms: rdf.NewDict()}, map[rdf.ID]querydata.Source{}
	read := func(iris ...string) querydata.Source {
		g := &rdf.Graph{Terms: data.Terms}
		for _, iri := range iris {
			Read(tb, iri, g)
		}
		return querydata.NewSource(g.Triples)
	}
	named := c.Named
	if from := c.Prepare(tb).Algebra().Dataset; from != nil {
		named = slices.Concat(named, from.Default, from.Named)
	}
	data.Default = read(c.Data...)
	for _, iri := range named {
		sources[data.Terms.IRI(iri)] = read(iri)
	}
	data.Named = querydata.NewNamed(sources)
	return querydata.Seal(data)
}

// Read reads a file of a suite, which is in Turtle or RDF/XML.
func Read(tb testing.TB, iri string, into rdf.Sink) {
	tb.Helper()
	read := turtle.Read
	if path.Ext(iri) == ".rdf" {
		read = rdfxml.Read
	}
	if err := read(bytes.NewReader(rdftest.File(tb, iri)), into, rdf.ReadOptions{File: iri, Base: iri}); err != nil {
		tb.Fatal(err)
	}
}

// Run runs a subtest for each case, in which check says what is wrong. That must be
// something just for the exceptions, which map the name of a case to the reason for it.
func Run(t *testing.T, cases []Case, exceptions map[string]string, check func(*testing.T, Case) error) {
	for name := range exceptions {
		if !slices.ContainsFunc(cases, func(c Case) bool { return c.Name == name }) {
			t.Errorf("the exception %s names no test", name)
		}
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			reason, excepted := exceptions[c.Name]
			if err := check(t, c); err != nil && !excepted {
				t.Error(err)
			} else if err == nil && excepted {
				t.Errorf("it passes, but is listed as an exception: %s", reason)
			}
		})
	}
}
