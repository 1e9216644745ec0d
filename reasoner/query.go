package reasoner

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/report"
	"github.com/parley-reasoner/parley/rules/swrl"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
)

// FluentNamespace begins the IRIs of the fluents that Parley makes. Each has an rdfs:label, such as C(shop,buyer,Delivery).
const FluentNamespace = commont.FluentNamespace

// Prepare parses a SPARQL query, which can then be run on any snapshot by any number
// of goroutines. After the prefixes of the options, those of the ontology, the
// standard ones and co: need no declaration. A fault is an [*rdf.SyntaxError].
// A text that is SQWRL is known by its content, and waits for a turn to have its names looked up.
func (s *Snapshot) Prepare(text string, options parse.Options) (*sparql.Query, error) {
	options.Prefixes = predeclared(options.Prefixes, s.queryPrefixes)
	if swrl.IsQueryText(text) {
		return s.prepareSQWRL(text, options)
	}
	tree, err := parse.Query(text, options)
	if err != nil {
		return nil, err
	}
	return sparql.New(tree), nil
}

// predeclared lists the prefixes of a query, each name with its first meaning.
func predeclared(given, own []rdf.Prefix) []rdf.Prefix {
	var all rdf.Graph
	ours := []rdf.Prefix{{Name: "fluent", Namespace: commont.FluentNamespace}, {Name: "report", Namespace: report.Namespace}}
	all.AddPrefixes(slices.Concat(given, own, rdf.StandardPrefixes(), ours))
	return all.Prefixes
}

// Select yields the solutions of a query as they are found. An error comes last.
func (s *Snapshot) Select(ctx context.Context, q *sparql.Query, options sparql.Options) iter.Seq2[sparql.Row, error] {
	return q.Select(ctx, s.dataset(q, options), options)
}

// Ask reports whether a query has a solution.
func (s *Snapshot) Ask(ctx context.Context, q *sparql.Query, options sparql.Options) (bool, error) {
	return q.Ask(ctx, s.dataset(q, options), options)
}

// Graph returns what a CONSTRUCT or a DESCRIBE makes.
func (s *Snapshot) Graph(ctx context.Context, q *sparql.Query, options sparql.Options) (*rdf.Graph, error) {
	g, err := q.Graph(ctx, s.dataset(q, options), options)
	if err != nil {
		return nil, err
	}
	g.Prefixes = predeclared(g.Prefixes, s.queryPrefixes)
	return g, nil
}

// Plan returns the steps that a query would take, one on each line.
func (s *Snapshot) Plan(ctx context.Context, q *sparql.Query, options sparql.Options) (string, error) {
	return q.Plan(ctx, s.dataset(q, options), options)
}

// HasGraph reports whether there is a named graph with an IRI.
func (s *Snapshot) HasGraph(iri string) bool {
	return s.named().Source(s.facts.Terms.Find(rdf.IRI(iri))) != nil
}

func (s *Snapshot) dataset(q *sparql.Query, options sparql.Options) *sparql.Dataset {
	stored := newSource(s.relations, q.Algebra().Pattern, options.Bindings)
	graph := s.protocols.Source(ruleSource{stored, s, stored.named}, q.Algebra().Pattern, options.Bindings, s.origin.turn)
	return querydata.Seal(querydata.Dataset{Terms: s.facts.Terms, Default: graph, Named: s.named(), Searches: &s.searches})
}

// Name returns what results call an IRI, in the style of [Options.Names], or "" if the
// ontology lacks it. A fluent of the latest snapshot goes by its label, as in traces.
func (r *Reasoner) Name(iri string) string {
	defer r.hold()()
	if s := cmp.Or(r.published.Load(), r.derived.partial); s != nil && r.options.Names != names.StyleIRI && strings.HasPrefix(iri, commont.FluentNamespace) {
		for f := range s.Match(rdf.Fact{Subject: rdf.IRI(iri), Predicate: rdf.IRI(rdf.NamespaceRDFS + "label")}) {
			return f.Object.Value
		}
	}
	r.ontology = r.ontology.Current()
	return r.ontology.NameOfIRI(iri)
}
