package pgstore

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/quad"
	"github.com/jackc/pgx/v5"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/pgstore/internal/cayleysql"
)

// writeQuads makes Cayley's tables hold each quad that the store has after a batch, once.
func writeQuads(ctx context.Context, tx pgx.Tx, h *head, b *persist.Batch, entry []byte, terms *persist.Terms) error {
	var gone, kept iter.Seq[persist.Quad]
	if slices.ContainsFunc(b.Documents, func(d persist.Document) bool { return d.Number < h.documents }) {
		// A quad of a document that is replaced may be in another too, which only the whole log can tell.
		batches, apart, err := readApart(ctx, tx, *h, entry)
		if err != nil {
			return err
		}
		gone, kept = difference(persist.Fold(batches[:len(batches)-1]), persist.Fold(batches))
		terms = apart
	} else {
		gone, kept = slices.Values(b.Delete), persist.Fold([]*persist.Batch{b}).Quads()
	}
	for _, d := range b.Documents {
		h.documents = max(h.documents, d.Number+1)
	}
	err := cayleysql.Apply(ctx, tx, deltas(gone, graph.Delete, terms))
	if err == nil {
		err = cayleysql.Apply(ctx, tx, deltas(kept, graph.Add, terms))
	}
	if _, isInexact := errors.AsType[*graph.DeltaError](err); isInexact {
		return damaged("another program is changing the table of quads")
	}
	return err
}

func difference(before, after *persist.Batch) (gone, added iter.Seq[persist.Quad]) {
	only := func(these, others *persist.Batch) iter.Seq[persist.Quad] {
		return func(yield func(persist.Quad) bool) {
			excluded := map[persist.Quad]bool{}
			for q := range others.Quads() {
				excluded[q] = true
			}
			these.Quads()(func(q persist.Quad) bool { return excluded[q] || yield(q) })
		}
	}
	return only(before, after), only(after, before)
}

// deltas spells quads for Cayley, each once.
func deltas(quads iter.Seq[persist.Quad], action graph.Procedure, terms *persist.Terms) iter.Seq[graph.Delta] {
	return func(yield func(graph.Delta) bool) {
		seen := map[persist.Quad]bool{}
		for q := range quads {
			if seen[q] {
				continue
			}
			seen[q] = true
			spelled := quad.Quad{Subject: value(q.S, terms), Predicate: value(q.P, terms), Object: value(q.O, terms), Label: value(q.Graph, terms)}
			if !yield(graph.Delta{Quad: spelled, Action: action}) {
				return
			}
		}
	}
}

// value is never one of Cayley's numbers or times, which would lose the spelling.
func value(id rdf.ID, terms *persist.Terms) quad.Value {
	if id == 0 {
		return nil
	}
	switch t := terms.Term(id); {
	case t.Kind == rdf.KindIRI:
		return quad.IRI(t.Value)
	case t.Kind == rdf.KindBlank:
		return quad.BNode(t.Value)
	case t.Language != "":
		return quad.LangString{Value: quad.String(t.Value), Lang: t.Language}
	case t.Datatype == rdf.NamespaceXSD+"string":
		return quad.String(t.Value)
	default:
		return quad.TypedString{Value: quad.String(t.Value), Type: quad.IRI(t.Datatype)}
	}
}
