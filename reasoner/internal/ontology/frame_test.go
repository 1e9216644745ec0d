package ontology

import (
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// An edit to the frame has every axiom read again.
func TestAnnotationsAreOutsideTheFrame(t *testing.T) {
	terms := rdf.NewDict()
	for property, want := range map[rdf.ID]bool{rdf.RDFSLabel: false, rdf.OWLDeprecated: false, rdf.OWLVersionInfo: false, rdf.RDFSSubClassOf: true} {
		if got := isInFrame(terms, rdf.Triple{S: terms.IRI("urn:a"), P: property, O: terms.IRI("urn:b")}); got != want {
			t.Errorf("%s: in the frame: %t, want %t", terms.Value(property), got, want)
		}
	}
}
