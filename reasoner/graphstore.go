package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// The errors of an operation on a whole graph, for [errors.Is].
var (
	ErrNoGraph     = update.ErrNoGraph
	ErrGraphExists = update.ErrGraphExists
)

// GraphNames returns the IRIs of the named graphs, sorted.
func (s *Snapshot) GraphNames() (iris []string) {
	for _, name := range s.named().Names() {
		if s.facts.Terms.IsIRI(name) {
			iris = append(iris, s.facts.Terms.Value(name))
		}
	}
	slices.Sort(iris)
	return iris
}

// ReadGraph returns what is asserted in the graph that has an IRI, or in
// the default graph if that is empty. It fails with [ErrNoGraph] if there is none.
func (r *Reasoner) ReadGraph(ctx context.Context, iri string) (*rdf.Graph, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	g := &rdf.Graph{Terms: r.ontology.Terms.Snapshot(), Prefixes: slices.Clone(r.ontology.Prefixes)}
	if iri == "" {
		g.Triples = r.ontology.Stated()
		return g, nil
	}
	var err error
	if g.Triples, err = r.graphs.Triples(g.Terms, iri); err != nil {
		return nil, err
	}
	return g, nil
}

// MergeGraph adds some triples, whose blank nodes are new, to a graph that is named as for
// [Reasoner.ReadGraph]. It reports whether it had to create that. It is one transaction, like [Reasoner.Update].
func (r *Reasoner) MergeGraph(ctx context.Context, iri string, g *rdf.Graph, options UpdateOptions) (created bool, err error) {
	return r.putGraph(ctx, iri, g, false, options)
}

// ReplaceGraph is [Reasoner.MergeGraph], but first empties the graph.
func (r *Reasoner) ReplaceGraph(ctx context.Context, iri string, g *rdf.Graph, options UpdateOptions) (created bool, err error) {
	return r.putGraph(ctx, iri, g, true, options)
}

func (r *Reasoner) putGraph(ctx context.Context, iri string, g *rdf.Graph, replace bool, options UpdateOptions) (created bool, err error) {
	if err := checkRDF(g); err != nil {
		return false, err
	}
	if iri != "" {
		if err := checkTerms(rdf.IRI(iri)); err != nil {
			return false, err
		}
	}
	_, err = r.update(ctx, options, func(ctx context.Context, store *update.Store) (err error) {
		created, err = store.Put(ctx, iri, copyTriples(store.Terms, g), replace)
		return err
	})
	return created && err == nil, err
}

// DropGraph removes a named graph, or empties the default one if the IRI is empty. It fails with [ErrNoGraph] if there is none.
func (r *Reasoner) DropGraph(ctx context.Context, iri string, options UpdateOptions) error {
	drop := &algebra.Clear{Graph: iri, Drop: true}
	if iri == "" {
		drop.Target = algebra.DefaultGraph
	}
	_, err := r.Update(ctx, &algebra.Update{Operations: []algebra.Operation{drop}}, options)
	return err
}
