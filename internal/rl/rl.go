// Package rl compiles OWL 2 axioms into Horn rules. The rules are those of
// OWL 2 RL, specialised to the ontology so that none joins against its schema.
// Of an axiom outside that profile they use what part they soundly can.
//
// They conclude the types, values and equalities of individuals, and which named
// classes and properties are below or equivalent to which others, with their domains
// and ranges. They do not conclude what holds of everything: owl:Thing, or a term's
// relation to itself. For the subclasses that follow from comparing restrictions
// (scm-hv, scm-svf, scm-avf), add the axioms that package el infers.
//
// See https://www.w3.org/TR/owl2-profiles/#Reasoning_in_OWL_2_RL_and_RDF_Graphs_using_Rules.
package rl

import (
	"cmp"
	"sync"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// Program is an ontology as rules. The engine that runs it must treat
// owl:sameAs as equality.
//
// The program keeps working notes in classes and properties of its own, which
// are blank nodes: see [IsAuxiliary]. In one dictionary, the same axioms give
// equal rules and facts each time.
type Program struct {
	// Rules are named for the W3C rules that they stand for, or else in that
	// style. One without a head finds an inconsistency.
	Rules []rules.Rule
	// Facts must hold for the rules to work. They are auxiliary, except for
	// assertions that were given as axioms and not read from a triple.
	Facts []rdf.Triple
	// Below is the property of those Facts that put a class right below another. Without them, the
	// rules miss only facts of rdfs:subClassOf, owl:equivalentClass, rdfs:domain and rdfs:range.
	Below rdf.ID
	// Differences derive owl:differentFrom for every pair that the ontology says
	// are different. Consistency is checked without them, and their result is
	// quadratic, so add them only for something that reads owl:differentFrom.
	Differences []rules.Rule
	// Unused holds the axioms of which the rules may miss consequences.
	Unused []owl.Unused

	// sources finds an axiom by the body of its rule, which copies of the rule share.
	sources func() map[*rules.Atom]owl.Axiom
	origins func() map[rdf.Triple]*owl.Axiom
	afterEL func() []owl.Unused
	// functionals finds, as sources does, the property that a rule takes to be functional.
	functionals map[*rules.Atom]owl.Expr
	// contrasts finds, as sources does, the constraint from which a rule draws a difference.
	contrasts map[*rules.Atom]contrast
	// If a rule needs every individual, notice has those of an entity found, and seen holds the entities that it was given.
	notice func(owl.Expr)
	seen   map[entity]bool
}

// UnusedAfterEL is Unused for a program that was also given what an EL reasoner
// concludes from existential restrictions and from [Mirrored] axioms.
// It has such a restriction only where the value that it promises meets an axiom
// beyond OWL 2 EL. It reads the dictionary.
func (p *Program) UnusedAfterEL() []owl.Unused { return p.afterEL() }

// AxiomOf returns the axiom that one of Rules, or a copy of it, was compiled
// from. It reports false for a rule that serves the ontology as a whole.
func (p *Program) AxiomOf(rule rules.Rule) (owl.Axiom, bool) {
	if len(rule.Body) == 0 || p.sources == nil {
		return owl.Axiom{}, false
	}
	axiom, ok := p.sources()[cmp.Or(p.contrasts[&rule.Body[0]].constraint, &rule.Body[0])]
	return axiom, ok
}

func (c *compiler) compile(axioms []owl.Axiom) {
	for _, a := range axioms {
		before := len(c.Rules)
		c.current, c.latest, c.skipped = a, 0, ""
		c.axiom(a)
		c.factEnds = append(c.factEnds, len(c.Facts))
		if c.ends = append(c.ends, len(c.Rules)); c.skipped != "" {
			c.Unused = append(c.Unused, owl.Unused{Axiom: a, Partial: len(c.Rules) > before, Reason: c.skipped})
		}
	}
}

// indexSources returns the function behind [Program.AxiomOf].
func indexSources(compiled []rules.Rule, axioms []owl.Axiom, ends []int) func() map[*rules.Atom]owl.Axiom {
	return sync.OnceValue(func() map[*rules.Atom]owl.Axiom {
		sources, next := map[*rules.Atom]owl.Axiom{}, 0
		for i, end := range ends {
			for ; next < end; next++ {
				sources[&compiled[next].Body[0]] = axioms[i]
			}
		}
		return sources
	})
}

func (c *compiler) axiom(a owl.Axiom) {
	if len(a.Args) == 0 {
		return
	}
	switch a.Kind {
	case owl.Declaration:
	case owl.SubClassOf:
		c.include("cax-sco", a.Args[0], a.Args[1])
	case owl.EquivalentClasses:
		c.equate(a.Args)
	case owl.DisjointClasses:
		c.disjointClasses(a.Args)
	case owl.DisjointUnion:
		c.equate([]owl.Expr{a.Args[0], owl.Or(a.Args[1:]...)})
		c.disjointClasses(a.Args[1:])
	case owl.DatatypeDefinition:
		c.dataRange(a.Args[0])
	case owl.HasKey:
		c.key(a.Args[0], a.Args[1:])
	case owl.SameIndividual, owl.DifferentIndividuals, owl.ClassAssertion, owl.PropertyAssertion, owl.NegativePropertyAssertion:
		c.assertion(a)
	default:
		c.propertyAxiom(a)
	}
}

func (c *compiler) assertion(a owl.Axiom) {
	// A triple that the axiom was read from is left to its owner, who may retract it.
	state := func(s, p, o rdf.ID) {
		if t := (rdf.Triple{S: s, P: p, O: o}); t != a.Source {
			c.Facts = append(c.Facts, t)
		}
	}
	switch args := a.Args; a.Kind {
	case owl.SameIndividual:
		for _, other := range args[1:] {
			state(args[0].ID, rdf.OWLSameAs, other.ID)
		}
	case owl.DifferentIndividuals:
		if len(args) == 2 && a.Source.P != rdf.Type {
			state(args[0].ID, rdf.OWLDifferentFrom, args[1].ID)
		} else {
			c.allDifferent(args)
		}
	case owl.ClassAssertion:
		if args[0].Op == owl.OpClass && c.terms.IsIRI(args[0].ID) {
			state(args[1].ID, rdf.Type, args[0].ID)
		} else {
			c.include("cax-sco", owl.OneOf(args[1]), args[0])
		}
	case owl.PropertyAssertion:
		atom := edge(args[0], rules.Const(args[1].ID), rules.Const(args[2].ID))
		state(atom.Args[0].ID, atom.Predicate, atom.Args[1].ID)
	case owl.NegativePropertyAssertion:
		name := "prp-npa1"
		if args[2].Op == owl.OpLiteral {
			name = "prp-npa2"
		}
		c.forbid(name, c.hasValue(args[0], rules.Const(args[1].ID), args[2]))
	}
}

// allDifferent gives each individual a seat of its own. One that turns up in
// two seats has been found equal to another.
func (c *compiler) allDifferent(individuals []owl.Expr) {
	seat := c.fresh()
	for _, individual := range individuals {
		c.Facts = append(c.Facts, rdf.Triple{S: individual.ID, P: seat, O: c.fresh()})
	}
	otherSeat := c.test(distinctIndividuals, y, z)
	c.forbid("eq-diff2", rules.Property(seat, x, y), rules.Property(seat, x, z), otherSeat)
	everyPair := rules.Rule{
		Name: "eq-diff-all",
		Body: []rules.Atom{rules.Property(seat, x, y), rules.Property(seat, w, z), otherSeat},
		Head: []rules.Atom{rules.Property(rdf.OWLDifferentFrom, x, w)},
	}
	c.differenceLists = append(c.differenceLists, differenceList{constraint: c.Rules[len(c.Rules)-1], everyPair: everyPair})
}
