package load

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// summary is what a document says, whatever its syntax.
type summary struct {
	document int
	// named is a digest of the triples without blank nodes, and anonymous has a hash of each of the others.
	named     uint64
	anonymous map[uint64]bool
	slots     []slot
	// declared has the user's entities that it declares, and mentioned every term that it has.
	declared  []rdf.ID
	mentioned map[rdf.ID]bool
}

// covers reports whether a document has all the anonymous parts and the entities of another.
func (s summary) covers(other summary) bool {
	for part := range other.anonymous {
		if !s.anonymous[part] {
			return false
		}
	}
	return !slices.ContainsFunc(other.declared, func(entity rdf.ID) bool { return !s.mentioned[entity] })
}

// summarize leaves out what saving in another syntax changes: implied triples,
// repeats, line ends, the direction of a symmetric axiom, and the order of a set's operands.
func (o *Ontology) summarize(document int, seed maphash.Seed) summary {
	all, d := rdf.Dataset{Graph: o.Graph, Names: o.Names}, o.Documents[document]
	s, triples := summary{document: document, anonymous: map[uint64]bool{}, mentioned: map[rdf.ID]bool{}}, all.Triples[d.Start:d.End]
	h := hasher{dict: all.Terms, seed: seed, about: map[rdf.ID][]rdf.Triple{}, known: map[rdf.ID]uint64{}}
	referredTo := map[rdf.ID]bool{}
	for _, t := range triples {
		if h.dict.IsBlank(t.O) {
			referredTo[t.O] = true
		}
		s.mentioned[t.S], s.mentioned[t.P], s.mentioned[t.O], s.mentioned[h.dict.Datatype(t.O)] = true, true, true, true
		if isDeclaration(t) && h.dict.IsIRI(t.S) && !t.S.IsStandard() && !owl.IsBuiltInDatatype(h.dict.Value(t.S)) {
			s.declared = append(s.declared, t.S)
		}
	}
	for _, t := range triples {
		// A rule is the same rule without its label.
		if h.dict.IsBlank(t.S) && (referredTo[t.S] || !h.dict.IsLiteral(t.O)) {
			h.about[t.S] = append(h.about[t.S], t)
		}
	}
	seen := map[uint64]bool{}
	for i, t := range triples {
		if isImplied(t) || referredTo[t.S] {
			continue
		}
		if isSlot(h.dict, t) {
			s.slots = append(s.slots, slot{t.S, t.P})
		}
		subject, object := h.term(t.S, 0), h.term(t.O, 0)
		if isSymmetric(t.P) && subject > object {
			subject, object = object, subject
		}
		sum := h.mix(subject, uint64(owl.PlainForm(t.P)), object, h.term(all.NameOf(d.Start+i), 0))
		if h.dict.IsBlank(t.S) || h.dict.IsBlank(t.O) {
			s.anonymous[sum] = true
		} else if !seen[sum] {
			seen[sum], s.named = true, s.named+sum
		}
	}
	// What remains hangs from cycles of blank nodes.
	for _, t := range triples {
		if referredTo[t.S] && h.known[t.S] == 0 {
			s.anonymous[h.mix(uint64(t.P), h.term(t.O, deepestHash))] = true
		}
	}
	return s
}

// isImplied reports whether one tool may write a triple where another leaves it out.
func isImplied(t rdf.Triple) bool {
	return isDeclaration(t) || t.P == rdf.Type && (t.O == rdf.List || t.O == rdf.OWLOntology) ||
		t.P == rdf.OWLOnClass && t.O == rdf.OWLThing || t.P == rdf.OWLOnDataRange && t.O == rdf.RDFSLiteral
}

func isSymmetric(property rdf.ID) bool {
	switch property {
	case rdf.OWLEquivalentClass, rdf.OWLDisjointWith, rdf.OWLEquivalentProperty, rdf.OWLPropertyDisjointWith,
		rdf.OWLInverseOf, rdf.OWLSameAs, rdf.OWLDifferentFrom:
		return true
	}
	return false
}

// deepestHash bounds the recursion through blank nodes.
const deepestHash = 10_000

// hasher hashes a named term by its ID, and a blank node by all that is said of it.
type hasher struct {
	dict  *rdf.Dict
	seed  maphash.Seed
	about map[rdf.ID][]rdf.Triple
	known map[rdf.ID]uint64
}

func (h *hasher) mix(parts ...uint64) uint64 {
	var padded [4]uint64
	copy(padded[:], parts)
	return maphash.Comparable(h.seed, padded)
}

func (h *hasher) term(id rdf.ID, depth int) uint64 {
	switch {
	case h.dict.IsLiteral(id) && strings.Contains(h.dict.Value(id), "\n"):
		// Only Turtle lets the line ends of a file into its strings.
		literal := h.dict.Term(id)
		literal.Value = strings.ReplaceAll(literal.Value, "\r\n", "\n")
		return maphash.Comparable(h.seed, literal)
	case !h.dict.IsBlank(id):
		return uint64(id)
	case depth == deepestHash:
		return 0
	case h.known[id] != 0:
		return h.known[id]
	}
	h.known[id] = 1 // In a cycle, this stands for the node.
	sum, seen := uint64(1), map[uint64]bool{}
	for _, t := range h.about[id] {
		var value uint64
		property := owl.PlainForm(t.P)
		switch property {
		case rdf.OWLIntersectionOf, rdf.OWLUnionOf, rdf.OWLOneOf, rdf.OWLMembers:
			value = h.set(t.O, depth+1)
		default:
			value = h.term(t.O, depth+1)
		}
		if part := h.mix(uint64(property), value); !seen[part] && !isImplied(t) {
			seen[part], sum = true, sum+part
		}
	}
	h.known[id] = sum
	return sum
}

// set hashes the members of a list, in any order.
func (h *hasher) set(cell rdf.ID, depth int) (sum uint64) {
	for h.dict.IsBlank(cell) && h.known[cell] == 0 {
		about := h.about[cell]
		h.known[cell], cell = 1, rdf.Nil
		for _, t := range about {
			if t.P == rdf.Rest {
				cell = t.O
			} else if t.P != rdf.Type {
				sum += h.mix(h.term(t.O, depth))
			}
		}
	}
	return sum
}
