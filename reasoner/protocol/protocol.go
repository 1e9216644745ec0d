// Package protocol describes communication protocols as data: their states, the commitments
// and other fluents that hold there, and the trace at the end of each branch. Package
// reasoner works these out, from an ontology that uses CommOnt.
package protocol

import (
	"context"

	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// Protocol identifies one protocol of an ontology. Only package reasoner makes them.
type Protocol interface {
	// Name returns what output calls the protocol.
	Name() string
	// IRI returns the protocol's IRI, which is empty if it is anonymous.
	IRI() string
	// File returns the name of the document that describes the protocol.
	File() string
	// Size counts the states that the protocol can reach, and their transitions. If mistakes keep it from being
	// run, the error is a finding.List. It must not be called while another goroutine uses the reasoner.
	Size(ctx context.Context) (states, transitions int, err error)
}

// CommOnt returns the ontology of acts, protocols and fluents, in Turtle.
func CommOnt() string { return commont.Ontology }

// Rules returns the SWRL rules that say what acts do to fluents.
func Rules() string { return commont.Rules }
