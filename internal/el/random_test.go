package el_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// generator makes random expressions and axioms over a small signature.
type generator struct {
	*rand.Rand
	terms *rdf.Dict
	ops   []owl.Op
	kinds []owl.AxiomKind
}

func newGenerator(seed uint64, ops []owl.Op, kinds []owl.AxiomKind) generator {
	return generator{rand.New(rand.NewPCG(seed, 0)), rdf.NewDict(), ops, kinds}
}

var (
	opsOfEL   = []owl.Op{owl.OpClass, owl.OpIntersectionOf, owl.OpSomeValuesFrom}
	kindsOfEL = []owl.AxiomKind{
		owl.SubClassOf, owl.SubClassOf, owl.SubClassOf, owl.SubClassOf, owl.EquivalentClasses, owl.EquivalentClasses, owl.DisjointClasses,
		owl.SubPropertyOf, owl.SubPropertyOf, owl.EquivalentProperties, owl.TransitiveProperty, owl.PropertyDomain, owl.PropertyRange,
		owl.ReflexiveProperty,
	}
)

func (g generator) name(op owl.Op, letter string, count int) owl.Expr {
	return owl.Expr{Op: op, ID: g.terms.IRI(fmt.Sprint(letter, g.IntN(count)))}
}

func (g generator) individual() owl.Expr { return g.name(owl.OpIndividual, "i", 2) }

func (g generator) property() owl.Expr {
	p := g.name(owl.OpObjectProperty, "r", 3)
	if slices.Contains(g.ops, owl.OpInverseOf) && g.IntN(8) == 0 {
		return owl.Inverse(p)
	}
	return p
}

func (g generator) class(depth int) owl.Expr {
	op := g.ops[g.IntN(len(g.ops))]
	switch {
	case g.IntN(20) == 0:
		return owl.Class(rdf.OWLThing)
	case g.IntN(100) == 0:
		return owl.Class(rdf.OWLNothing)
	case depth == 0, op == owl.OpClass, op == owl.OpInverseOf:
		return g.name(owl.OpClass, "C", 6)
	}
	e := owl.Expr{Op: op}
	switch op {
	case owl.OpIntersectionOf, owl.OpUnionOf:
		for range 2 + g.IntN(2) {
			e.Args = append(e.Args, g.class(depth-1))
		}
	case owl.OpComplementOf:
		e.Args = []owl.Expr{g.class(depth - 1)}
	case owl.OpOneOf:
		e.Args = []owl.Expr{g.individual(), g.individual()}
	case owl.OpHasValue:
		e.Args = []owl.Expr{g.property(), g.individual()}
	case owl.OpHasSelf:
		e.Args = []owl.Expr{g.property()}
	case owl.OpSomeValuesFrom, owl.OpAllValuesFrom:
		e.Args = []owl.Expr{g.property(), g.class(depth - 1)}
	default:
		e.N, e.Args = []int{0, 1, 1, 1, 1, 2}[g.IntN(6)], []owl.Expr{g.property(), g.class(depth - 1)}[:1+g.IntN(2)]
	}
	return e
}

func (g generator) axiom() owl.Axiom {
	a := owl.Axiom{Kind: g.kinds[g.IntN(len(g.kinds))]}
	switch a.Kind {
	case owl.SubClassOf, owl.EquivalentClasses:
		a.Args = []owl.Expr{g.class(g.IntN(3)), g.class(2)}
	case owl.DisjointClasses:
		a.Args = []owl.Expr{g.class(1), g.class(2), g.class(1)}[:2+g.IntN(2)]
	case owl.PropertyDomain, owl.PropertyRange:
		a.Args = []owl.Expr{g.property(), g.class(1)}
	case owl.ClassAssertion:
		a.Args = []owl.Expr{g.class(2), g.individual()}
	case owl.TransitiveProperty, owl.FunctionalProperty, owl.ReflexiveProperty:
		a.Args = []owl.Expr{g.property()}
	default:
		a.Args = []owl.Expr{g.property(), g.property()}
		if a.Kind == owl.SubPropertyOf && slices.Contains(g.kinds, owl.TransitiveProperty) && g.IntN(2) == 0 {
			a.Args[0] = owl.Expr{Op: owl.OpPropertyChain, Args: []owl.Expr{g.property(), g.property(), g.property()}[:2+g.IntN(2)]}
		}
	}
	return a
}

// interleave gives a reasoner the axioms and concepts in a random order, with
// questions in between. It returns whether each concept is then below each.
func (g generator) interleave(axioms []owl.Axiom, exprs []owl.Expr) (*el.Reasoner, func(sub, super int) bool) {
	first := g.IntN(len(axioms) + 1)
	r, axioms := el.New(g.terms, axioms[:first]), axioms[first:]
	var concepts []el.Concept
	for len(axioms) > 0 || len(concepts) < len(exprs) {
		if left := len(exprs) - len(concepts); g.IntN(left+len(axioms)) < left {
			concepts = append(concepts, r.Concept(exprs[len(concepts)]))
		} else {
			r.Add(axioms[0])
			axioms = axioms[1:]
		}
		if len(concepts) > 0 && g.IntN(4) > 0 {
			r.Subsumers(concepts[len(concepts)-1-g.IntN(len(concepts))*g.IntN(2)])
		}
	}
	return r, func(sub, super int) bool { return slices.Contains(r.Subsumers(concepts[sub]), concepts[super]) }
}

func (g generator) ontology(keep func(owl.Axiom) bool) (axioms []owl.Axiom, exprs []owl.Expr) {
	for size := 2 + g.IntN(12); len(axioms) < size; {
		if a := g.axiom(); keep(a) {
			axioms = append(axioms, a)
		}
	}
	for range 20 {
		exprs = append(exprs, g.class(g.IntN(4)))
	}
	return axioms, exprs
}

func anyAxiom(owl.Axiom) bool { return true }

// check compares the answers for each pair of the expressions.
func (g generator) check(t *testing.T, axioms []owl.Axiom, exprs []owl.Expr, got, want func(sub, super int) bool) {
	t.Helper()
	for i, sub := range exprs {
		for j, super := range exprs {
			if got(i, j) != want(i, j) {
				for _, a := range axioms {
					t.Log(a.Format(g.terms.Value))
				}
				t.Fatalf("%s ⊑ %s: got %v", sub.Format(g.terms.Value), super.Format(g.terms.Value), got(i, j))
			}
		}
	}
}

func TestAgreesWithNaiveCompletion(t *testing.T) {
	compared := 0
	for seed := range uint64(400) {
		g := newGenerator(seed, opsOfEL, kindsOfEL)
		axioms, exprs := g.ontology(anyAxiom)
		r, got := g.interleave(axioms, exprs)
		if len(r.Unused()) == 0 {
			compared++
			g.check(t, axioms, exprs, got, complete(axioms, exprs))
		}
	}
	if compared < 300 {
		t.Errorf("only %d ontologies were within OWL 2 EL", compared)
	}
}

func TestInferredLeadsToEverySubsumer(t *testing.T) {
	for seed := range uint64(300) {
		g := newGenerator(seed, opsOfEL, kindsOfEL)
		axioms, _ := g.ontology(anyAxiom)
		r := el.New(g.terms, axioms)
		plain := r.Inferred()
		var classes []owl.Expr
		for _, a := range axioms {
			if a.Kind == owl.SubClassOf || a.Kind == owl.EquivalentClasses {
				classes = append(classes, slices.DeleteFunc(slices.Clone(a.Args), func(e owl.Expr) bool { return e.Op != owl.OpClass })...)
				if a.Args[0].Op == owl.OpClass && a.Args[1].Op == owl.OpClass {
					plain = append(plain, a)
				}
			}
		}
		g.check(t, axioms, classes, complete(plain, classes), func(sub, super int) bool {
			return r.Subsumes(r.Concept(classes[super]), r.Concept(classes[sub]))
		})
	}
}

var opsOfIdiom = append(slices.Clone(opsOfEL), owl.OpIntersectionOf, owl.OpAllValuesFrom, owl.OpAllValuesFrom,
	owl.OpMaxCardinality, owl.OpExactCardinality, owl.OpMinCardinality, owl.OpHasValue)

func TestAnswersDoNotDependOnOrder(t *testing.T) {
	kinds := []owl.AxiomKind{
		owl.SubClassOf, owl.SubClassOf, owl.EquivalentClasses, owl.EquivalentClasses, owl.DisjointClasses,
		owl.SubPropertyOf, owl.PropertyDomain, owl.PropertyRange, owl.FunctionalProperty, owl.ClassAssertion,
	}
	for seed := range uint64(1000) {
		g := newGenerator(seed, opsOfIdiom, kinds)
		axioms, exprs := g.ontology(anyAxiom)
		_, got := g.interleave(axioms, exprs)
		r := el.New(g.terms, axioms)
		var concepts []el.Concept
		for _, e := range exprs {
			concepts = append(concepts, r.Concept(e))
		}
		g.check(t, axioms, exprs, got, func(sub, super int) bool { return r.Subsumes(concepts[super], concepts[sub]) })
	}
}

// Each ontology is made of axioms that are true in a random model, so whatever
// is found to follow must be true there too.
func TestIsSoundInFiniteModels(t *testing.T) {
	ops := append(slices.Clone(opsOfIdiom), owl.OpUnionOf, owl.OpComplementOf, owl.OpOneOf, owl.OpHasSelf, owl.OpInverseOf)
	kinds := append(slices.Clone(kindsOfEL), owl.FunctionalProperty, owl.ClassAssertion, owl.InverseProperties)
	found := 0
	for seed := range uint64(2000) {
		g := newGenerator(seed, [][]owl.Op{ops, opsOfIdiom}[seed%2], kinds)
		m := newModel(g.Rand)
		axioms, exprs := g.ontology(m.satisfies)
		_, got := g.interleave(axioms, exprs)
		g.check(t, axioms, exprs, got, func(sub, super int) bool {
			if !got(sub, super) {
				return false
			}
			if sub != super && m.members(exprs[sub]) != 0 && m.members(exprs[super]) != everything {
				found++
			}
			return m.members(exprs[sub])&^m.members(exprs[super]) == 0
		})
	}
	if found < 5000 {
		t.Errorf("only %d subsumptions could have been false", found)
	}
}
