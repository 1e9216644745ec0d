package rl

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// An existential restriction on the right promises a value that may have no name.
// Rules do not make it up, and an EL reasoner follows it only downward: from a
// thing to its values. This file finds the axioms for which that is not enough.

const (
	promisedValue = "rules do not make up a value that must exist"
	unfollowed    = "a value that must exist is not "
)

// survey is how the axioms use each property expression.
type survey struct {
	*compiler
	above    map[step][]step
	closures map[step][]step
	// descends holds the steps that may lead to a value with no name, or from one to a name.
	descends map[step]bool
	// obstacles says why a value with no name, at the end of a step, may go unheeded.
	obstacles map[step]string
	// limited holds the steps with one value at most, and listed
	// those of which an axiom picks out single literals.
	limited, listed map[step]bool
	// loops holds the steps that may lead from a thing to itself, and exclusive
	// those that rule out a loop or another step.
	loops, exclusive map[step]bool
	// probed holds the steps beyond which a condition or a chain looks, at facts that the EL reasoner lacks.
	probed map[step]bool
	// promises are the fillers that are promised or counted, ranges those of
	// range axioms, and tests the data ranges that conditions ask for.
	promises, ranges, tests map[step][]owl.Expr
	// nameless holds the classes that a value with no name may be in, and the properties that it may have.
	nameless map[rdf.ID]bool
}

// unusedAfterEL is [Program.UnusedAfterEL].
func (c *compiler) unusedAfterEL(axioms []owl.Axiom) []owl.Unused {
	if !slices.ContainsFunc(c.Unused, func(u owl.Unused) bool { return strings.HasPrefix(u.Reason, promisedValue) }) {
		return c.Unused
	}
	axioms = slices.DeleteFunc(slices.Clone(axioms), func(a owl.Axiom) bool { return len(a.Args) == 0 || a.Kind == owl.Declaration })
	s := c.newSurvey(axioms)
	var unused []owl.Unused
	for _, u := range c.Unused {
		if origin, isPromise := strings.CutPrefix(u.Reason, promisedValue); !isPromise {
			unused = append(unused, u)
		} else if reason := firstReason(u.Axiom, s.promiseShortfall); reason != "" {
			unused = append(unused, owl.Unused{Axiom: u.Axiom, Partial: true, Reason: reason + origin})
		}
	}
	reported := map[*owl.Expr]bool{}
	for _, u := range unused {
		reported[&u.Axiom.Args[0]] = true
	}
	for _, a := range axioms {
		if reason := firstReason(a, s.nameShortfall); reason != "" && !reported[&a.Args[0]] && s.appliesToNameless(a) {
			unused = append(unused, owl.Unused{Axiom: a, Partial: true, Reason: reason})
		}
	}
	return unused
}

// firstReason returns the first shortfall among the consequences in an axiom.
func firstReason(a owl.Axiom, shortfall func(owl.Expr) string) (reason string) {
	a.EachClass(func(e owl.Expr, side owl.Side) {
		if reason == "" && side&owl.Right != 0 {
			reason = shortfall(e)
		}
	})
	return reason
}

// promiseShortfall says what may be missed of an existential restriction, if anything.
func (s *survey) promiseShortfall(e owl.Expr) string {
	if !e.IsExistential() || isOneValue(e) {
		return ""
	}
	p, reason := stepOf(e.Args[0]), ""
	e.Filler().EachClass(owl.Right, func(part owl.Expr, side owl.Side) {
		if reason == "" && !part.IsDataRange() {
			reason = s.fillerShortfall(part, side)
		}
	})
	if reason != "" {
		return reason
	}
	for _, q := range s.closure(p) {
		switch {
		case s.obstacles[q] != "":
			return unfollowed + s.obstacles[q]
		case s.limited[q] && (q != p || e.N > 1 || len(s.promises[q]) > 1),
			s.limited[q.reversed()] && (s.descends[q.reversed()] || s.loops[q]):
			return unfollowed + "merged with the others where only one is allowed"
		}
	}
	if (e.Args[0].Op == owl.OpDataProperty || e.Filler().IsDataRange()) && !s.isPlainData(e) {
		return unfollowed + "compared with other data ranges and literals"
	}
	return ""
}

func (s *survey) fillerShortfall(e owl.Expr, side owl.Side) string {
	counts := e.Op == owl.OpMaxCardinality || e.Op == owl.OpExactCardinality
	isChoice := (e.Op == owl.OpUnionOf || e.Op == owl.OpOneOf) && len(e.Args) > 1 || counts && e.N > 1
	switch {
	case side&owl.Right != 0 && isChoice:
		return alternatives
	case side&owl.Left != 0 && (counts || e.N > 1 || e.Op == owl.OpAllValuesFrom || e.Op == owl.OpComplementOf):
		return unfollowed + "shown to be outside a class"
	case side&owl.Right != 0:
		return s.nameShortfall(e)
	}
	return ""
}

// nameShortfall says what may be missed when a value with no name is in an
// expression that relates it to something known: a name, or itself.
func (s *survey) nameShortfall(e owl.Expr) string {
	meets := func(also func(step) bool) bool {
		return slices.ContainsFunc(s.closure(stepOf(e.Args[0])), func(q step) bool {
			return s.obstacles[q] != "" || s.limited[q] || s.limited[q.reversed()] || s.exclusive[q] || also(q)
		})
	}
	switch {
	case e.Op == owl.OpOneOf && !e.IsDataRange(), e.Op == owl.OpHasValue && meets(func(q step) bool { return len(s.ranges[q]) > 0 || s.probed[q] }):
		return unfollowed + "followed on to a named individual or a literal"
	case e.Op == owl.OpHasSelf && meets(func(q step) bool { return q.inverse }):
		return unfollowed + "followed round to itself"
	}
	return ""
}

// isPlainData reports whether a promised literal surely exists, and meets no
// data range but its own and the datatype that this restricts.
func (s *survey) isPlainData(e owl.Expr) bool {
	var met []owl.Expr
	listed := false
	for _, q := range s.closure(stepOf(e.Args[0])) {
		for _, r := range slices.Concat([]owl.Expr{e.Filler()}, s.ranges[q], s.tests[q]) {
			met = addFiller(met, r)
		}
		listed = listed || s.listed[q]
	}
	if at := slices.IndexFunc(met, func(r owl.Expr) bool { return r.Op == owl.OpDatatypeRestriction }); at >= 0 {
		base := met[at].Args[0]
		met = slices.DeleteFunc(met, base.Equal)
	}
	if len(met) != 1 {
		return len(met) == 0
	}
	r := met[0]
	if _, isDefined := s.datatypes[r.ID]; r.IsLeaf() && !isDefined && r.ID != rdf.XSDBoolean {
		return e.N <= fewestValues
	}
	return !listed && e.N <= 1 && s.hasKnownValue(r)
}

// fewestValues is the size of xsd:byte, the smallest datatype after xsd:boolean.
const fewestValues = 256

// hasKnownValue reports whether a data range holds one of the literals that spell it.
func (s *survey) hasKnownValue(r owl.Expr) bool {
	if definition, ok := s.datatypes[r.ID]; ok && r.IsLeaf() {
		r = definition
	}
	values, err := s.datatypes.Range(s.terms, r)
	found := r.ID == rdf.XSDBoolean
	walk([]owl.Expr{r}, func(e owl.Expr) {
		found = found || err == nil && e.Op == owl.OpLiteral && values.Contains(s.terms, e.ID)
	})
	return found
}

// addFiller adds to a set of fillers, which is full at three: no caller tells more from that.
func addFiller(fillers []owl.Expr, e owl.Expr) []owl.Expr {
	if e.IsTop() || len(fillers) > 2 || slices.ContainsFunc(fillers, e.Equal) {
		return fillers
	}
	return append(fillers, e)
}
