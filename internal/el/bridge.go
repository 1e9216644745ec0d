package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Bridge tells a rule engine what follows for individuals from values that must
// exist but have no name. It gives each existential restriction a class of its
// own, restates the axioms with those, and says which implies which. The result
// is in OWL 2 RL as far as the axioms are in OWL 2 EL, and holds whatever the facts.
type Bridge struct {
	// Axioms are of the kinds SubClassOf, DisjointClasses and HasKey.
	Axioms []owl.Axiom
	// meanings holds the restriction that each of the bridge's classes stands for.
	meanings map[rdf.ID]owl.Expr
	// origins finds by its Args what an axiom restates, or nil if it only defines a class.
	origins map[*owl.Expr]*owl.Axiom
}

// Origin returns one of Axioms in the ontology's own terms: the axiom that it
// restates, or an inferred inclusion between restrictions. It reports false for one
// that only defines a class of the bridge. Any other axiom comes back as it is.
func (b Bridge) Origin(a owl.Axiom) (_ owl.Axiom, ok bool) {
	if len(a.Args) == 0 {
		return a, true
	}
	switch origin, known := b.origins[&a.Args[0]]; {
	case !known:
		a.Args = b.spell(a.Args)
	case origin == nil:
		return a, false
	default:
		a = *origin
	}
	return a, true
}

func (b Bridge) spell(exprs []owl.Expr) []owl.Expr {
	spelled := slices.Clone(exprs)
	for i, e := range exprs {
		if meaning, isOurs := b.meanings[e.ID]; isOurs {
			spelled[i] = meaning
		} else {
			spelled[i].Args = b.spell(e.Args)
		}
	}
	return spelled
}

// Bridge returns the bridge for the reasoner's axioms and some more, such as class
// assertions, which it does not add. It calls name once for each restriction that
// needs a class, and expects a blank node.
func (r *Reasoner) Bridge(more []owl.Axiom, name func(restriction owl.Expr) rdf.ID) Bridge {
	if !hasExistential(r.axioms) && !hasExistential(more) {
		return Bridge{}
	}
	b := &builder{Reasoner: r, name: name, Bridge: Bridge{meanings: map[rdf.ID]owl.Expr{}, origins: map[*owl.Expr]*owl.Axiom{}}}
	for _, axioms := range [][]owl.Axiom{r.axioms, more} {
		for i := range axioms {
			b.current = &axioms[i]
			b.restate(axioms[i])
		}
	}
	if len(b.promises) == 0 {
		return Bridge{}
	}
	b.followChains()
	b.order()
	return b.Bridge
}

type builder struct {
	*Reasoner
	Bridge
	name func(owl.Expr) rdf.ID
	// current is the axiom being restated.
	current *owl.Axiom
	// classes holds the class of each restriction that has one.
	classes table[Concept, owl.Expr]
	// sought holds those that are worth deriving.
	sought set[Concept]
	// promises are the restrictions on the right of axioms, at any depth.
	promises []owl.Expr
}

func (b *builder) state(sub, super owl.Expr) { b.Axioms = append(b.Axioms, subClassOf(sub, super)) }

func (b *builder) stateFor(origin *owl.Axiom, a owl.Axiom) {
	b.Axioms, b.origins[&a.Args[0]] = append(b.Axioms, a), origin
}

func subClassOf(sub, super owl.Expr) owl.Axiom {
	return owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{sub, super}}
}

// classOf returns the class for the concept of a restriction.
func (b *builder) classOf(c Concept, restriction owl.Expr) owl.Expr {
	class := b.classes.at(c)
	if class.ID == 0 {
		*class = owl.Class(b.name(restriction))
		b.meanings[class.ID] = restriction
	}
	return *class
}

// order says which restrictions imply which, leaving out what follows by transitivity.
func (b *builder) order() {
	concepts := b.classes.keys.members
	b.saturateAll(concepts, nil)
	for i, rank := range b.rank(concepts, b.sought.members) {
		switch class := b.classes.values[i]; rank.first {
		case Nothing:
			b.state(class, owl.Class(rdf.OWLNothing))
		case concepts[i]:
			for _, parent := range rank.parents {
				b.state(class, b.classes.get(parent))
			}
		default:
			b.state(class, b.classes.get(rank.first))
			b.state(b.classes.get(rank.first), class)
		}
	}
}
