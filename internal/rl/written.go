package rl

import (
	"fmt"
	"slices"
	"sync"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// Compile turns a schema's axioms, and any more, into rules, in time linear in their size.
// It adds terms to the dictionary, and the program keeps the axioms. It returns the ontology's
// written rules, such as SWRL, in order and as they must run beside the program's:
//
//	program, adapted := rl.Compile(terms, schema, written)
//	all := slices.Concat(program.Rules, adapted)
//
// The further axioms must follow from the schema's, and so are never in Unused.
//
// The written rules then mean what they do in OWL:
//   - A class atom over the blank node of a class expression matches the members
//     of the expression in a body, and makes members of it in a head. What rules
//     cannot do of that is in Unused.
//   - In a body, a class atom over a defined datatype matches the literals in it.
//   - owl:Thing matches every individual.
//   - Literals match by value: those written in a body, and those that join two
//     atoms. For that a rule may come back as several, all with its name.
//   - If a body reads owl:differentFrom, Rules includes Differences, and finds the
//     pairs that the body's other atoms give and that one axiom keeps apart, as a
//     disjointness does. If others may follow, that is in Unused. Where those
//     atoms give all the pairs, the rest of a DifferentIndividuals stays in Differences.
func Compile(terms *rdf.Dict, schema *owl.Schema, written []rules.Rule, more ...owl.Axiom) (program *Program, adapted []rules.Rule) {
	definitions, origins := defineAtoms(schema, written)
	axioms := slices.Clip(schema.Axioms)
	axioms = append(append(axioms, more...), definitions...)
	c := newCompiler(terms, axioms)
	c.compile(schema.Axioms)
	stated := len(c.Unused)
	c.compile(more)
	c.Unused = c.Unused[:stated]
	c.afterEL = sync.OnceValue(func() []owl.Unused { return c.unusedAfterEL(slices.Concat(schema.Axioms, definitions)) })
	for i, origin := range origins {
		before := len(c.Unused)
		if c.compile(definitions[i : i+1]); len(c.Unused) > before {
			c.Unused[before].Reason += fmt.Sprintf(" (the axiom stands for an atom of rule %q)", origin)
		}
	}

	readsDifferences := false
	hidesDifferences := slices.ContainsFunc(c.Rules, tellsApart) || slices.ContainsFunc(written, tellsApart)
	for _, r := range written {
		for _, variant := range c.matchByValue(c.testDatatypes(r)) {
			variant.Body = c.body(variant.Body)
			adapted = append(adapted, variant)
		}
		c.reportAtom(r, r.Body, isTopProperty, "it holds only where it is stated")
		c.reportAtom(r, r.Head, statesAxiomButNoList, concludedAxioms)
		if hidesDifferences {
			c.reportAtom(r, r.Body, isDifference, "it may miss individuals that differ only because their being one would be inconsistent")
		}
		readsDifferences = readsDifferences || slices.ContainsFunc(r.Body, isDifference)
	}
	c.finish(axioms, written)
	if readsDifferences {
		c.addDifferences(adapted)
	} else {
		c.Differences = append(c.Differences, c.everyListedPair()...)
	}
	return c.Program, adapted
}

// testDatatypes gives a rule a test in place of each class atom over a defined
// datatype, which the text of a rule cannot tell from a class.
func (c *compiler) testDatatypes(r rules.Rule) rules.Rule {
	for i, a := range r.Body {
		if _, isDefined := c.datatypes[a.Predicate]; !isDefined || a.Kind != rules.ClassAtom {
			continue
		}
		// A definition that cannot be used is in Unused already.
		if values, known := c.dataRange(owl.Expr{Op: owl.OpDatatype, ID: a.Predicate}); known {
			r.Body = slices.Clone(r.Body)
			r.Body[i].Kind, r.Body[i].Builtin = rules.BuiltinAtom, values
		}
	}
	return r
}

func isDifference(a rules.Atom) bool { return a.Predicate == rdf.OWLDifferentFrom }

// tellsApart reports whether a rule may imply a difference that is not in Differences,
// as a disjointness does between the members of its classes.
func tellsApart(r rules.Rule) bool {
	if len(r.Head) > 0 {
		return slices.ContainsFunc(r.Head, func(a rules.Atom) bool { return a.Predicate == rdf.OWLSameAs })
	}
	checksRange := r.Name == "dt-not-type" && len(r.Body) <= 2
	return !checksRange && r.Name != "eq-diff2"
}

// statesAxiomButNoList lets a rule conclude a list, which is data unless another atom makes an axiom of it.
func statesAxiomButNoList(a rules.Atom) bool {
	return statesAxiom(a) && a.Predicate != rdf.First && a.Predicate != rdf.Rest
}

// reportAtom adds to Unused the class or property of the first of a rule's atoms
// that falls short, if one does.
func (c *compiler) reportAtom(r rules.Rule, atoms []rules.Atom, fallsShort func(rules.Atom) bool, reason string) {
	at := slices.IndexFunc(atoms, fallsShort)
	if at < 0 {
		return
	}
	entity := owl.ObjectProperty(atoms[at].Predicate)
	if atoms[at].Kind == rules.ClassAtom {
		entity.Op = owl.OpClass
	}
	declaration := owl.Axiom{Kind: owl.Declaration, Args: []owl.Expr{entity}}
	c.Unused = append(c.Unused, owl.Unused{Axiom: declaration, Partial: true, Reason: fmt.Sprintf("in rule %q, %s", r.Name, reason)})
}

// defineAtoms returns the axioms that tie the blank nodes in class atoms to their
// expressions, and for each the name of its rule.
func defineAtoms(schema *owl.Schema, written []rules.Rule) (definitions []owl.Axiom, origins []string) {
	for _, r := range written {
		for i, a := range slices.Concat(r.Body, r.Head) {
			e, ok := schema.ClassExpression(a.Predicate)
			if !ok || a.Kind != rules.ClassAtom {
				continue
			}
			args := []owl.Expr{e, owl.Class(a.Predicate)}
			if i >= len(r.Body) {
				slices.Reverse(args)
			}
			definitions, origins = append(definitions, owl.Axiom{Kind: owl.SubClassOf, Args: args}), append(origins, r.Name)
		}
	}
	return definitions, origins
}
