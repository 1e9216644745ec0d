package rl

import (
	"encoding/binary"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// An auxiliary term is a blank node that is labelled with what it is for. So
// compiling the same axiom again gives the same rules, which need not run again.

// auxiliaryScope is the last scope that a dictionary can tell apart, which no document reaches.
const auxiliaryScope rdf.Scope = 1<<30 - 1

// IsAuxiliary reports whether a derived triple is a program's working note, or
// is otherwise not fit to be written as RDF.
func IsAuxiliary(terms *rdf.Dict, t rdf.Triple) bool {
	return terms.IsBlank(t.P) || t.P == rdf.Type && terms.IsBlank(t.O) || terms.IsLiteral(t.S) ||
		IsAuxiliaryTerm(terms, t.S) || IsAuxiliaryTerm(terms, t.O)
}

// IsAuxiliaryTerm reports whether a program made a term up.
func IsAuxiliaryTerm(terms *rdf.Dict, id rdf.ID) bool {
	if !terms.IsBlank(id) {
		return false
	}
	_, scope := terms.Label(id)
	return scope == auxiliaryScope
}

// auxiliary returns the term that has a role for some expressions, or for the whole ontology.
func (c *compiler) auxiliary(role string, of ...owl.Expr) rdf.ID {
	c.label = appendShapes(append(append(c.label[:0], role...), 0), of)
	return c.terms.BlankBytes(c.label, auxiliaryScope)
}

func appendShapes(label []byte, exprs []owl.Expr) []byte {
	label = binary.AppendUvarint(label, uint64(len(exprs)))
	for _, e := range exprs {
		label = binary.AppendUvarint(append(label, byte(e.Op)), uint64(e.ID))
		label = appendShapes(binary.AppendUvarint(label, uint64(e.N)), e.Args)
	}
	return label
}

// fresh returns the next term of the axiom in hand. No other axiom has it, so a
// proof that passes through it needs no other.
func (c *compiler) fresh() rdf.ID {
	if c.latest == 0 {
		c.latest = c.auxiliary("axiom", owl.Expr{N: int(c.current.Kind), Args: c.current.Args})
	} else {
		c.latest = c.auxiliary("after", owl.Class(c.latest))
	}
	return c.latest
}
