package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
)

// loadGraphs takes in the named graphs of some loaded files and a store, and reads those of [Options.Named].
func (r *Reasoner) loadGraphs(ctx context.Context, source *load.Ontology, held *stored, reading load.Options) error {
	r.graphs = update.Graphs{}
	r.graphs.Add(&rdf.Dataset{Graph: source.Graph, Names: source.Names}, 0)
	if r.options.GraphsApart {
		source.RemoveGraphs()
	} else {
		r.graphs.MarkMerged()
	}
	r.graphs.Restore(held.apart, held.Create)
	return load.Each(ctx, r.options.Named, source.Terms, reading, func(iri string, d *rdf.Dataset) {
		r.graphs.Add(d, source.Terms.IRI(iri))
		source.AddPrefixes(d.Prefixes)
	})
}

// Asserted returns what the files and the changes since have asserted, named graphs
// included. It keeps the imports of the files, and so leaves out what comes by them;
// if some of that has been retracted, and not from a store, it fails.
func (r *Reasoner) Asserted(ctx context.Context) (*rdf.Dataset, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	triples, err := r.ontology.Own()
	if err != nil {
		return nil, err
	}
	d := &rdf.Dataset{Graph: &rdf.Graph{Terms: r.ontology.Terms.Snapshot(), Triples: triples, Prefixes: slices.Clone(r.ontology.Prefixes)}}
	r.graphs.AppendTo(d)
	return d, nil
}
