package protocoldata

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// part is a share of the data that is computed as a whole, for one protocol or pair of them.
type part uint8

const (
	unknown part = iota
	states
	outcomes
	counts
	branches
	steps
	comparisons
)

// partOf returns the part that has the facts of a class or property, by its local name.
func partOf(name string) part {
	switch name {
	case "state":
		return states
	case "Outcome", "outcome", "outcomeCount", "includes":
		return outcomes
	case "branchCount", "branchesAtLeast":
		return counts
	case "Branch", "branch", "number", "length", "transitions", "finalState", "reaches", "trace", "fluent":
		return branches
	case "Step", "step", "position", "transition", "act", "from", "to", "initiates", "terminates", "holds":
		return steps
	case "Comparison", "Side", "left", "right", "protocol", "against", "relation", "strongest", "undecided", "within":
		return comparisons
	}
	if isRelation(name) {
		return comparisons
	}
	return unknown
}

func isClass(name string) bool {
	return slices.Contains([]string{"Outcome", "Branch", "Step", "Comparison", "Side"}, name)
}

func isRelation(name string) bool {
	return name != "" && slices.ContainsFunc(compare.Relations(), func(r compare.Relation) bool {
		return string(r) == name || string(r) == string(compare.Equivalent)+name
	})
}

// spellings returns the names of a relation's property: its own and, as in the paper, that without the E.
func spellings(relation compare.Relation) []string {
	name := string(relation)
	if short, ok := strings.CutPrefix(name, string(compare.Equivalent)); ok && short != "" {
		return []string{name, short}
	}
	return []string{name}
}

// Respelled returns the property of a relation, if a term that is none has its letters in another order or case.
func Respelled(t rdf.Term) (string, bool) {
	name, isOurs := strings.CutPrefix(t.Value, report.Namespace)
	relation, err := compare.ParseRelation(name)
	return "report:" + string(relation), isOurs && err == nil
}

// Has reports whether a term is a class or property of the vocabulary.
func Has(t rdf.Term) bool { return nameOf(t) != "" }

// nameOf returns the local name of a term of the vocabulary, and else "".
func nameOf(t rdf.Term) string {
	if name, ok := strings.CutPrefix(t.Value, report.Namespace); ok && t.Kind == rdf.KindIRI && partOf(name) != unknown {
		return name
	}
	return ""
}

func term(name string) rdf.Term { return rdf.IRI(report.Namespace + name) }

func typeTerm() rdf.Term { return rdf.IRI(rdf.NamespaceRDF + "type") }
