package server

import (
	"context"
	_ "embed"

	"go.yaml.in/yaml/v3"

	"github.com/parley-reasoner/parley/internal/version"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
)

//go:embed openapi.yaml
var openAPI []byte

func describeAPI(c *call) error {
	var description map[string]any
	if err := yaml.Unmarshal(openAPI, &description); err != nil {
		return err
	}
	description["info"].(map[string]any)["version"] = version.Running()
	return c.json(description)
}

// describeService follows https://www.w3.org/TR/sparql11-service-description/.
func (s *Server) describeService(ctx context.Context, c *call) (*rdf.Graph, error) {
	const sd, regimes = "http://www.w3.org/ns/sparql-service-description#", "http://www.w3.org/ns/entailment/"
	g := rdf.NewGraph()
	g.Prefixes = []rdf.Prefix{{Name: "sd", Namespace: sd}, {Name: "formats", Namespace: formats}}
	add := func(subject rdf.ID, property, iri string) {
		g.Triples = append(g.Triples, rdf.Triple{S: subject, P: g.Terms.IRI(sd + property), O: g.Terms.IRI(iri)})
	}
	node := func(class string) rdf.ID {
		x := g.Terms.NewBlank()
		g.Triples = append(g.Triples, rdf.Triple{S: x, P: rdf.Type, O: g.Terms.IRI(sd + class)})
		return x
	}
	link := func(subject rdf.ID, property, class string) rdf.ID {
		x := node(class)
		g.Triples = append(g.Triples, rdf.Triple{S: subject, P: g.Terms.IRI(sd + property), O: x})
		return x
	}

	service, endpoint, reasoning := node("Service"), c.origin()+"/sparql", s.Reasoner.Reasoning
	if c.scratchID != "" {
		endpoint, reasoning = endpoint+"?workspace="+c.scratchID, reasoner.OWLReasoning
	}
	add(service, "endpoint", endpoint)
	add(service, "supportedLanguage", sd+"SPARQL11Query")
	if s.AllowUpdate && c.scratchID == "" {
		add(service, "supportedLanguage", sd+"SPARQL11Update")
	}
	add(service, "feature", sd+"EmptyGraphs")
	for _, o := range resultOffers() {
		add(service, "resultFormat", o.iri)
	}
	for _, o := range graphOffers() {
		add(service, "resultFormat", o.iri)
	}
	// Nothing is inferred in a named graph, so the regime is the default graph's alone.
	dataset := link(service, "defaultDataset", "Dataset")
	graph := link(dataset, "defaultGraph", "Graph")
	switch reasoning {
	case reasoner.OWLReasoning:
		add(graph, "entailmentRegime", regimes+"OWL-RDF-Based")
		add(graph, "supportedEntailmentProfile", "http://www.w3.org/ns/owl-profile/RL")
	case reasoner.RDFSReasoning:
		add(graph, "entailmentRegime", regimes+"RDFS")
	case reasoner.NoReasoning:
	}
	if snapshot, err := c.workspace.State().Snapshot(ctx); err == nil {
		for _, iri := range snapshot.GraphNames() {
			add(link(dataset, "namedGraph", "NamedGraph"), "name", iri)
		}
	}
	return g, ctx.Err()
}
