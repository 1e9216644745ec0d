package swrl

import (
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// rangeAtom returns the built-in that tests an argument against a data range, which id names.
func rangeAtom(terms *rdf.Dict, defined owl.Datatypes, id rdf.ID, dataRange owl.Expr, arg rules.Term) (rules.Atom, error) {
	values, err := defined.Range(terms, dataRange)
	return rules.Atom{Kind: rules.BuiltinAtom, Predicate: id, Args: []rules.Term{arg}, Builtin: values}, err
}

func datatype(id rdf.ID) owl.Expr { return owl.Expr{Op: owl.OpDatatype, ID: id} }

// readSchema reads the axioms on first need, since few rules have an expression of their own.
func (r *reader) readSchema() {
	if r.schema == nil {
		r.schema = owl.ReadSchema(r.terms, r.index)
		r.datatypes = owl.DefinedDatatypes(r.schema.Axioms)
	}
}

func (r *reader) dataRangeAtom(node rdf.ID) (rules.Atom, error) {
	id, err := r.predicate(node, r.dataRange, "swrl:dataRange")
	if err != nil {
		return rules.Atom{}, err
	}
	x, err := r.argument(node, r.argument1, "swrl:argument1")
	if err != nil {
		return rules.Atom{}, err
	}
	if owl.IsBuiltInDatatype(r.terms.Value(id)) {
		return rangeAtom(r.terms, nil, id, datatype(id), x)
	}
	r.readSchema()
	if r.terms.IsIRI(id) {
		return rangeAtom(r.terms, r.datatypes, id, datatype(id), x)
	}
	if e, ok := r.schema.ClassExpression(id); ok {
		return rangeAtom(r.terms, r.datatypes, id, e, x)
	}
	message := "its swrl:dataRange is not a well-formed data range"
	if at := slices.IndexFunc(r.schema.Malformed, func(m owl.Malformed) bool { return m.Triple.S == id }); at >= 0 {
		message += ": " + r.schema.Malformed[at].Message
	}
	return rules.Atom{}, errors.New(message)
}
