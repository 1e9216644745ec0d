package persist

import (
	"cmp"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Fold returns all that a store holds after some batches, from its first or from one that is Whole.
// The result is Whole, with nothing to delete or drop. It may share memory with the batches, which stay as they are.
func Fold(batches []*Batch) *Batch {
	for i, b := range slices.Backward(batches) {
		if b.Whole {
			batches = batches[i:]
			break
		}
	}
	whole := &Batch{Whole: true, SetsRules: true}
	whole.Documents, whole.Add = foldQuads(batches)
	var prefixes []rdf.Prefix
	exists := map[rdf.ID]bool{}
	for _, b := range batches {
		for _, graph := range b.Drop {
			delete(exists, graph)
		}
		for _, graph := range b.Create {
			exists[graph] = true
		}
		prefixes = append(prefixes, b.Prefixes...)
		if b.SetsRules {
			whole.Rules = b.Rules
		}
		whole.CommOnt, whole.Checked = append(whole.CommOnt, b.CommOnt...), b.Checked
	}
	for graph := range exists {
		whole.Create = append(whole.Create, graph)
	}
	slices.Sort(whole.Create)
	var known rdf.Graph
	known.AddPrefixes(prefixes)
	whole.Prefixes = known.Prefixes
	return whole
}

// foldQuads goes from the last batch to the first, so that it meets each quad once.
func foldQuads(batches []*Batch) (documents []Document, added []Quad) {
	var deleted, decided quadSet
	replaced, additions := map[int]bool{}, make([][]Quad, len(batches))
	for i, b := range slices.Backward(batches) {
		if additions[i] = b.Add; slices.ContainsFunc(b.Add, decided.has) {
			additions[i] = slices.DeleteFunc(slices.Clone(b.Add), decided.has)
		}
		if deleted.add(b.Delete); i > 0 {
			decided.add(b.Delete)
			decided.add(b.Add)
		}
		for _, d := range slices.Backward(b.Documents) {
			if !replaced[d.Number] {
				replaced[d.Number], documents = true, append(documents, d.without(&deleted))
			}
		}
	}
	slices.SortFunc(documents, func(a, b Document) int { return cmp.Compare(a.Number, b.Number) })
	return documents, slices.Concat(additions...)
}

// without returns the document less some quads. The rest keep their lines.
func (d Document) without(deleted *quadSet) Document {
	if len(deleted.quads) == 0 {
		return d
	}
	first := 0
	for first < len(d.Triples) && !deleted.has(d.Quad(first)) {
		first++
	}
	if first == len(d.Triples) {
		return d
	}
	kept := d
	kept.Triples, kept.Lines, kept.Names = make([]rdf.Triple, 0, len(d.Triples)), make([]int32, 0, len(d.Triples)), nil
	for i := range d.Triples {
		if q := d.Quad(i); !deleted.has(q) {
			kept.Append(q, d.Lines[i])
		}
	}
	return kept
}

// Append adds a quad and its line.
func (d *Document) Append(q Quad, line int32) {
	if q.Graph != 0 {
		d.Names = append(append(d.Names, make([]rdf.ID, len(d.Triples)-len(d.Names))...), q.Graph)
	}
	d.Triples, d.Lines = append(d.Triples, q.Triple), append(d.Lines, line)
}

// quadSet is quick to rule out a quad whose subject it lacks.
type quadSet struct {
	quads    map[Quad]bool
	subjects []bool
}

func (s *quadSet) add(quads []Quad) {
	if s.quads == nil {
		s.quads = map[Quad]bool{}
	}
	for _, q := range quads {
		s.subjects = reaching(s.subjects, q.S)
		s.quads[q], s.subjects[q.S] = true, true
	}
}

func (s *quadSet) has(q Quad) bool {
	return int(q.S) < len(s.subjects) && s.subjects[q.S] && s.quads[q]
}

// reaching lengthens a table until it has a place for a term.
func reaching[T any](table []T, id rdf.ID) []T {
	return append(table, make([]T, max(0, int(id)+1-len(table)))...)
}
