package el_test

import (
	"math/bits"
	"math/rand/v2"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// model is a finite interpretation, which gives each name a random meaning on
// first use. A subset of its domain is a bit mask.
// See https://www.w3.org/TR/owl2-direct-semantics/.
type model struct {
	random     *rand.Rand
	sets       map[rdf.ID]uint
	properties map[rdf.ID]relation
}

const (
	domainSize = 4
	everything = 1<<domainSize - 1
)

// relation holds the values of each element.
type relation [domainSize]uint

func newModel(random *rand.Rand) *model {
	return &model{random, map[rdf.ID]uint{rdf.OWLThing: everything, rdf.OWLNothing: 0}, map[rdf.ID]relation{}}
}

func (m *model) relation(p owl.Expr) (result relation) {
	switch p.Op {
	case owl.OpInverseOf:
		for x, values := range m.relation(p.Args[0]) {
			for y := range domainSize {
				result[y] |= values >> y & 1 << x
			}
		}
	case owl.OpPropertyChain:
		result = m.relation(p.Args[0])
		for _, step := range p.Args[1:] {
			next, before := m.relation(step), result
			result = relation{}
			for i := range domainSize * domainSize {
				x, y := i/domainSize, i%domainSize
				result[x] |= before[x] >> y & 1 * next[y]
			}
		}
	default:
		if known, ok := m.properties[p.ID]; ok {
			return known
		}
		draws := 1 + m.random.IntN(2)
		for i := range domainSize * draws {
			result[i%domainSize] |= 1 << m.random.IntN(domainSize+2) & everything
		}
		m.properties[p.ID] = result
	}
	return result
}

func (m *model) members(e owl.Expr) (set uint) {
	switch e.Op {
	case owl.OpClass, owl.OpIndividual:
		if _, known := m.sets[e.ID]; !known && e.Op == owl.OpClass {
			m.sets[e.ID] = m.random.UintN(everything + 1)
		} else if !known {
			m.sets[e.ID] = 1 << m.random.IntN(domainSize)
		}
		return m.sets[e.ID]
	case owl.OpComplementOf:
		return everything &^ m.members(e.Args[0])
	case owl.OpIntersectionOf:
		set = everything
		for _, arg := range e.Args {
			set &= m.members(arg)
		}
	case owl.OpUnionOf, owl.OpOneOf:
		for _, arg := range e.Args {
			set |= m.members(arg)
		}
	default:
		for x, values := range m.relation(e.Args[0]) {
			if m.meets(e, x, values) {
				set |= 1 << x
			}
		}
	}
	return set
}

func (m *model) meets(restriction owl.Expr, x int, values uint) bool {
	count := bits.OnesCount(values & m.members(restriction.Filler()))
	switch restriction.Op {
	case owl.OpHasSelf:
		return values>>x&1 == 1
	case owl.OpAllValuesFrom:
		return count == bits.OnesCount(values)
	case owl.OpMinCardinality:
		return count >= restriction.N
	case owl.OpMaxCardinality:
		return count <= restriction.N
	case owl.OpExactCardinality:
		return count == restriction.N
	default:
		return count > 0
	}
}

func (m *model) satisfies(a owl.Axiom) bool {
	p, q, thing := a.Args[0], a.Args[len(a.Args)-1], owl.Class(rdf.OWLThing)
	within := func(sub, super owl.Expr) bool { return m.members(sub)&^m.members(super) == 0 }
	implies := func(sub, super owl.Expr) bool {
		s, t := m.relation(sub), m.relation(super)
		return s[0]&^t[0]|s[1]&^t[1]|s[2]&^t[2]|s[3]&^t[3] == 0
	}
	switch a.Kind {
	case owl.SubClassOf:
		return within(p, q)
	case owl.EquivalentClasses:
		return m.members(p) == m.members(q)
	case owl.DisjointClasses:
		total := 0
		for _, e := range a.Args {
			total += bits.OnesCount(m.members(e))
		}
		return total == bits.OnesCount(m.members(owl.Or(a.Args...)))
	case owl.ClassAssertion:
		return within(q, p)
	case owl.PropertyDomain:
		return within(owl.Some(p, thing), q)
	case owl.PropertyRange:
		return within(thing, owl.All(p, q))
	case owl.FunctionalProperty:
		return within(thing, owl.Expr{Op: owl.OpMaxCardinality, N: 1, Args: a.Args})
	case owl.ReflexiveProperty:
		return within(thing, owl.Expr{Op: owl.OpHasSelf, Args: a.Args})
	case owl.TransitiveProperty:
		return implies(owl.Expr{Op: owl.OpPropertyChain, Args: []owl.Expr{p, p}}, p)
	case owl.SubPropertyOf:
		return implies(p, q)
	case owl.InverseProperties:
		return m.relation(p) == m.relation(owl.Inverse(q))
	default:
		return m.relation(p) == m.relation(q)
	}
}
