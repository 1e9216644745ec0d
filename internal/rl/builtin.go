package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/rules"
)

const namespace = "urn:parley:rl#"

func (c *compiler) compute(name string, builtin rules.Builtin, args ...rules.Term) rules.Atom {
	return rules.Atom{Kind: rules.BuiltinAtom, Predicate: c.terms.IRI(namespace + name), Args: args, Builtin: builtin}
}

func (c *compiler) test(t test, args ...rules.Term) rules.Atom {
	return c.compute(string(t), t, args...)
}

// test is a built-in that checks its arguments, all of which must have values.
type test string

const (
	isIndividual        test = "isIndividual"
	hasKnownValue       test = "hasKnownValue"
	distinctIndividuals test = "distinctIndividuals"
	distinctNames       test = "distinctNames"
	differentValues     test = "differentValues"
	illFormed           test = "illFormed"
)

func (test) Ready(bound []bool) bool { return !slices.Contains(bound, false) }

func (t test) Solve(terms *rdf.Dict, args []rdf.ID, yield func()) error {
	if t.holds(terms, args[0], args[len(args)-1]) {
		yield()
	}
	return nil
}

func (t test) holds(terms *rdf.Dict, a, b rdf.ID) bool {
	switch t {
	case isIndividual:
		return !terms.IsLiteral(a)
	case hasKnownValue:
		return xsd.ValueOf(terms, a).Kind() != xsd.KindUnknown
	case distinctIndividuals:
		return a != b && !terms.IsLiteral(a) && !terms.IsLiteral(b)
	case distinctNames:
		return a != b && terms.IsIRI(a) && terms.IsIRI(b)
	case illFormed:
		return xsd.IllFormed(terms, a)
	default:
		return a != b && xsd.DifferentValue(terms, a, b)
	}
}

// canonical holds if its first argument is the canonical form of its second.
type canonical struct{}

func (canonical) Ready(bound []bool) bool { return bound[1] }

func (canonical) Solve(terms *rdf.Dict, args []rdf.ID, yield func()) error {
	if id := xsd.Canonical(terms, args[1]); args[0] == 0 || args[0] == id {
		args[0] = id
		yield()
	}
	return nil
}
