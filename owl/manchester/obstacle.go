package manchester

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// UnwritableError lists the axioms that the syntax cannot hold, or that the OWL
// API, and so Protégé, cannot read in it.
type UnwritableError struct {
	Terms  *rdf.Dict
	Axioms []Unwritable
}

// Unwritable is an axiom that has no Manchester form.
type Unwritable struct {
	Axiom owl.Axiom
	// Reason says what kind of thing it is: "a declaration with annotations".
	Reason string
}

// Error shows the first axiom of each reason.
func (e *UnwritableError) Error() string {
	counts := map[string]int{}
	var firsts []Unwritable
	for _, u := range e.Axioms {
		if counts[u.Reason]++; counts[u.Reason] == 1 {
			firsts = append(firsts, u)
		}
	}
	var text strings.Builder
	text.WriteString("the Manchester syntax cannot hold ")
	for i, u := range firsts {
		if i > 0 {
			text.WriteString("; nor ")
		}
		fmt.Fprintf(&text, "%s (%q", u.Reason, source.Brief(u.Axiom.Format(e.name)))
		if more := counts[u.Reason] - 1; more > 0 {
			fmt.Fprintf(&text, " and %d more", more)
		}
		text.WriteString(")")
	}
	return text.String() + "; write another syntax, such as OWL/XML"
}

func (e *UnwritableError) name(id rdf.ID) string {
	if e.Terms.IsIRI(id) {
		return names.Local(e.Terms.Value(id))
	}
	return e.Terms.Value(id)
}

// obstacle says what in an axiom the syntax lacks, wherever it is placed, or returns "".
func (p *plan) obstacle(a *owl.Axiom) string {
	if len(a.Annotations) > 0 {
		switch a.Kind {
		case owl.Declaration:
			return "a declaration with annotations"
		case owl.DatatypeDefinition:
			return "a datatype definition with annotations"
		}
	}
	return p.obstacleIn(a.Args)
}

func (p *plan) obstacleIn(exprs []owl.Expr) string {
	for _, e := range exprs {
		if reason := p.obstacleAt(e); reason != "" {
			return reason
		}
		if reason := p.obstacleIn(e.Args); reason != "" {
			return reason
		}
	}
	return ""
}

func (p *plan) obstacleAt(e owl.Expr) string {
	switch e.Op {
	case owl.OpDatatype, owl.OpClass:
		if p.allKinds(e.ID)&ofSet == ofSet {
			return "a name that is both a class and a datatype"
		}
	case owl.OpDataProperty, owl.OpObjectProperty:
		if p.allKinds(e.ID)&ofProperty == ofProperty {
			return "a name that is both an object property and a data property"
		}
	case owl.OpFacet:
		if facetKeyword(p.dict.Value(e.ID)) == "" || p.kinds[e.ID] != 0 {
			return "a facet that is not standard, or that is also an entity"
		}
	case owl.OpBody, owl.OpHead:
		if len(e.Args) == 0 {
			return "a rule with an empty body or head"
		}
	case owl.OpPropertyAtom:
		if !e.Args[0].IsLeaf() {
			return "an inverse property in a rule"
		}
	case owl.OpClassAtom:
		if r := e.Args[0]; r.IsDataRange() && r.Op != owl.OpDatatype && r.Op != owl.OpDatatypeRestriction {
			return "a data range in a rule, other than a datatype with or without facets"
		}
		if e.Args[1].Op == owl.OpLiteral {
			return "a data range applied to a literal in a rule"
		}
	case owl.OpBuiltInAtom:
		if len(e.Args) == 0 || p.kinds[e.ID]&(ofSet|ofProperty) != 0 {
			return "a built-in that has no arguments, or that is also a class or a property"
		}
		if !hasExpectedArity(p.dict.Value(e.ID), len(e.Args)) {
			return "a built-in with another number of arguments than Protégé expects of it in this syntax"
		}
	}
	return ""
}

// allKinds returns the kinds that the document and OWL give a name. A name has many uses, so it remembers them.
func (p *plan) allKinds(id rdf.ID) ops {
	if p.all[id] == 0 {
		p.all[id] = p.kinds[id] | builtInKinds(p.dict, id)
	}
	return p.all[id]
}

// builtInsByArity lists the built-ins for which the OWL API's parser insists on a number of
// arguments. Its numbers are not always those of SWRL, nor are its names.
var builtInsByArity = [...]string{
	2: ` equal notEqual lessThan lessThanOrEqual greaterThan greaterThanOrEqual unaryMinus unaryPlus abs ceiling floor round` +
		` roundHalfToEven sin cos tan booleanNot stringEqualIgnoreCase stringLength normalizeSpace upperCase lowerCase` +
		` contains containsIgnoreCase startsWith endsWith matchesLax `,
	3: ` subtract divide integerDivide mod pow roundHalfToEven substring substringBefore substringAfter tokenize resolveURI` +
		` subtractDates subtractTimes subtractYearMonthDurations multiplyYearMonthDurations divideYearMonthDurations` +
		` subtractDayTimeDurations multiplyDayTimeDurations divideDayTimeDurations addDayTimeDurationToDateTime` +
		` subtractYearMonthDurationFromDateTime subtractDayTimeDurationFromDateTime addYearMonthDurationToDate addDayTimeDurationToDate` +
		` subtractYearMonthDurationFromDate subtractDayTimeDurationFromDate addDayTimeDurationToTime subtractDayTimeDurationFromTime` +
		` subtractDateTimesYieldingYearMonthDuration subtractDateTimesYieldingDayTimeDuration `,
	4: ` translate replace `,
	5: ` yearMonthDuration dayTimeDuration dateTime date time `,
	7: ` anyURI `,
}

func hasExpectedArity(builtIn string, arity int) bool {
	name, isStandard := strings.CutPrefix(builtIn, namespaceBuiltIns)
	lists := func(names string) bool { return strings.Contains(names, " "+name+" ") }
	return !isStandard || !slices.ContainsFunc(builtInsByArity[:], lists) || arity < len(builtInsByArity) && lists(builtInsByArity[arity])
}

func facetKeyword(iri string) string {
	if i := slices.IndexFunc(facets[:], func(f facet) bool { return f.iri == iri }); i >= 0 {
		return facets[i].keyword
	}
	return ""
}
