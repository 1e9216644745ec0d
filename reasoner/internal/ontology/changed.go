package ontology

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// AddedDocument is what messages call the place of a triple that a program asserted.
const AddedDocument = "(added)"

// net returns the triples that have changed, and in order those of them that are now asserted.
func (b *backlog) net(terms *rdf.Dict) (touched *tripleSet, added []rdf.Triple) {
	touched = newTripleSet(terms, b.size)
	for ; b != nil; b = b.earlier {
		for _, c := range slices.Backward(b.changes) {
			if touched.add(c.Triple) && !c.Retract {
				added = append(added, c.Triple)
			}
		}
	}
	slices.Reverse(added)
	return touched, added
}

// changed returns a copy of the input with a backlog of changes made. Every triple
// that changed leaves its document, and those now asserted come back at the end.
func (in *Input) changed(latest *backlog) *Input {
	touched, added := latest.net(in.Terms)
	out := *in
	out.Triples, out.Documents, out.Prefixes = make([]rdf.Triple, 0, len(in.Triples)+len(added)), nil, slices.Clip(in.Prefixes)
	for _, d := range in.Documents {
		isGone := func(t rdf.Triple) bool { return !d.IsEmbedded() && touched.has(t) }
		out.appendDocument(d.without(in.Triples[d.Start:d.End], isGone))
	}
	if last := len(out.Documents) - 1; last >= 0 && out.Documents[last].source == nil {
		out.Triples = append(out.Triples, added...)
		out.Documents[last].End = len(out.Triples)
	} else {
		out.appendDocument(Document{Document: load.Document{Name: AddedDocument}}, added)
	}
	return &out
}

// without returns the document and its triples, less some. The rest keep their lines.
func (d Document) without(triples []rdf.Triple, isGone func(rdf.Triple) bool) (Document, []rdf.Triple) {
	if !slices.ContainsFunc(triples, isGone) {
		return d, triples
	}
	kept, places := make([]rdf.Triple, 0, len(triples)), make([]int32, 0, len(triples))
	for i, t := range triples {
		if !isGone(t) {
			kept, places = append(kept, t), append(places, int32(d.place(i)))
		}
	}
	d.places, d.shrunk = slices.Clone(places), true
	return d, kept
}

// findCommOntAgain puts the triples back into the user's IRIs, and surveys them afresh.
func (in *Input) findCommOntAgain(ctx context.Context) error {
	for _, stretch := range in.userTriples() {
		for i, t := range stretch {
			stretch[i] = commont.Rewrite(t, in.Mapping.Outward)
		}
	}
	return in.findCommOnt(ctx)
}
