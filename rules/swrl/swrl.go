// Package swrl reads SWRL rules, from the triples that Protégé saves and from
// the text that its SWRLTab shows. It does not check that they are safe.
//
// See https://www.w3.org/submissions/SWRL/.
package swrl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// Namespace is that of SWRL's RDF vocabulary.
const Namespace = "http://www.w3.org/2003/11/swrl#"

const (
	namespaceSWRLA = "http://swrl.stanford.edu/ontologies/3.3/swrla.owl#"
	namespaceSQWRL = "http://sqwrl.stanford.edu/ontologies/built-ins/3.4/sqwrl.owl#"
	// libraries is where SWRLTab keeps its own built-ins: swrlx, swrlm, temporal, tbox and others.
	libraries = "http://swrl.stanford.edu/ontologies/built-ins/"
)

// Options configures [Read] and [Parse].
type Options struct {
	// Builtins are those that rules may use, normally [builtin.Standard].
	Builtins rules.Builtins
	// Prefixes are the ontology's; the first meaning of a name is the one kept.
	Prefixes []rdf.Prefix

	// Locate tells Read where a triple was written. It is called once for each rule.
	Locate func(rdf.Triple) rdf.Position

	// Resolve tells Parse what the ontology means by a local name, a label or an
	// <IRI>, as [names.Namer.Resolve] does. Any error but a [*names.AmbiguousError]
	// means that it has no such name. If Resolve is nil, every name is taken on trust.
	Resolve func(name string) (rdf.ID, error)
	// Datatypes tells Parse which names are those of defined datatypes, not of classes.
	Datatypes owl.Datatypes
	// DefaultNamespace is where Parse puts the names that rules introduce. If it is
	// empty, the empty prefix serves. The text's own "@prefix :" overrides both.
	DefaultNamespace string
	// Closed lists namespaces to which rules cannot add: there, Parse refuses a
	// name that Resolve does not know, even in a head.
	Closed []string
}

func predeclared() []rdf.Prefix {
	return append(rdf.StandardPrefixes(),
		rdf.Prefix{Name: "swrl", Namespace: Namespace},
		rdf.Prefix{Name: "swrlb", Namespace: builtin.NamespaceSWRLB},
		rdf.Prefix{Name: "swrlx", Namespace: builtin.NamespaceSWRLX},
		rdf.Prefix{Name: "swrlm", Namespace: builtin.NamespaceSWRLM},
		rdf.Prefix{Name: "temporal", Namespace: builtin.NamespaceTemporal},
		rdf.Prefix{Name: "sqwrl", Namespace: namespaceSQWRL})
}

// isPredeclared reports whether an IRI belongs to the languages themselves, not to an ontology.
func isPredeclared(iri string) bool {
	return inLibrary(iri) || strings.HasPrefix(iri, Namespace) ||
		slices.ContainsFunc(rdf.StandardPrefixes(), func(p rdf.Prefix) bool { return strings.HasPrefix(iri, p.Namespace) })
}

// inLibrary reports whether an IRI can only be meant as a built-in.
func inLibrary(iri string) bool {
	return strings.HasPrefix(iri, builtin.NamespaceSWRLB) || strings.HasPrefix(iri, libraries) && !builtin.IsTemporalEntity(iri)
}

func isQueryTerm(iri string) bool { return QueryOperator(iri) != "" }

// builtinAtom applies a built-in, which messages call name, to its arguments.
func builtinAtom(terms *rdf.Dict, table rules.Builtins, iri, name string, args []rules.Term) (rules.Atom, error) {
	maker := table[iri]
	if maker == nil {
		return rules.Atom{}, fmt.Errorf("the built-in %s is not supported%s", name, suggestBuiltin(table, iri))
	}
	computed, err := maker(terms, args)
	if err != nil {
		return rules.Atom{}, fmt.Errorf("%s: %w", name, err)
	}
	return rules.Atom{Kind: rules.BuiltinAtom, Predicate: terms.IRI(iri), Args: args, Builtin: computed}, nil
}

// suggestBuiltin asks after the built-in of the same namespace that a slip of the hand could explain.
func suggestBuiltin(table rules.Builtins, iri string) string {
	local := names.Local(iri)
	var siblings []string
	for _, known := range slices.Sorted(maps.Keys(table)) {
		if other, ok := strings.CutPrefix(known, strings.TrimSuffix(iri, local)); ok {
			siblings = append(siblings, other)
		}
	}
	if meant := typo.Nearest(local, siblings, min(2, len(local)/3)); meant != "" {
		return ": did you mean " + meant + "?"
	}
	return ""
}

func errTestInHead(name string) error {
	return fmt.Errorf("%s is computed, so it cannot be concluded: move it to the body, before the arrow", name)
}
