package ontology

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules/swrl"
)

// The frame of an ontology is the triples that spell its axioms and rules. It is
// mostly a tiny part, and all that need be read again when one of them changes.

// frameOf indexes the frame among some triples.
func frameOf(terms *rdf.Dict, triples []rdf.Triple) *rdf.Index {
	var frame []rdf.Triple
	var ordinary dense.Map[rdf.ID, bool]
	for _, t := range triples {
		switch {
		case ordinary.Get(keyword(t)):
		case isInFrame(terms, t):
			frame = append(frame, t)
		case !keyword(t).IsStandard():
			ordinary.Set(keyword(t), true)
		}
	}
	index, rule := rdf.NewIndex(frame), swrlClass(terms, "Imp")
	if !slices.ContainsFunc(frame, func(t rdf.Triple) bool { return t.O == rule }) {
		return index
	}
	for _, t := range triples {
		if bearsOnRule(terms, index, t) {
			frame = append(frame, t)
		}
	}
	return rdf.NewIndex(frame)
}

func swrlClass(terms *rdf.Dict, name string) rdf.ID {
	return terms.Find(rdf.IRI(swrl.Namespace + name))
}

// bearsOnRule reports whether a triple labels one of a frame's rules, or says that what looks like a variable is an individual.
func bearsOnRule(terms *rdf.Dict, frame *rdf.Index, t rdf.Triple) bool {
	if t.P != rdf.RDFSLabel && (t.P != rdf.Type || t.O != rdf.OWLNamedIndividual) || len(frame.About(t.S)) == 0 {
		return false
	}
	if t.P == rdf.RDFSLabel {
		return frame.Has(t.S, rdf.Type, swrlClass(terms, "Imp"))
	}
	return frame.Has(t.S, rdf.Type, swrlClass(terms, "Variable"))
}

// isInFrame reports whether a triple is in the frame, whatever else is. See also [bearsOnRule].
func isInFrame(terms *rdf.Dict, t rdf.Triple) bool {
	switch t.P {
	case rdf.RDFSLabel, rdf.RDFSComment, rdf.RDFSSeeAlso, rdf.RDFSIsDefinedBy, rdf.OWLDeprecated, rdf.OWLVersionInfo:
		return false
	case rdf.OWLSameAs, rdf.OWLDifferentFrom:
		return terms.IsLiteral(t.O) // rules read them as they are, unless they are malformed
	case rdf.Type:
		return t.O != rdf.OWLNamedIndividual && t.O != rdf.OWLThing && isReserved(terms, t.O)
	}
	return isReserved(terms, t.P)
}

// keyword returns a triple's class, or else its property.
func keyword(t rdf.Triple) rdf.ID {
	if t.P == rdf.Type {
		return t.O
	}
	return t.P
}

// isReserved reports whether a class or property has a meaning to OWL or SWRL.
func isReserved(terms *rdf.Dict, id rdf.ID) bool {
	if !terms.IsIRI(id) {
		return true
	}
	iri := terms.Value(id)
	hasIt := func(namespace string) bool { return strings.HasPrefix(iri, namespace) }
	return slices.ContainsFunc([]string{rdf.NamespaceRDF, rdf.NamespaceRDFS, rdf.NamespaceOWL, rdf.NamespaceXSD, swrl.Namespace}, hasIt) ||
		strings.HasSuffix(iri, "swrla.owl#isRuleEnabled")
}
