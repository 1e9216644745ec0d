package el_test

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// canonical is the canonical model of an EL ontology, built the slow way: an
// element for each expression, mended until it breaks no axiom.
type canonical struct {
	elements map[string]int
	classes  []map[rdf.ID]bool
	values   []map[rdf.ID][]int
	changed  bool
}

// complete returns whether each of the expressions is below each.
func complete(axioms []owl.Axiom, exprs []owl.Expr) func(sub, super int) bool {
	m := &canonical{elements: map[string]int{}}
	roots := make([]int, len(exprs))
	for i, e := range exprs {
		roots[i] = m.element(0, e)
	}
	for m.changed {
		m.changed = false
		for x := range m.classes {
			for _, a := range axioms {
				m.mend(x, a)
			}
			for _, values := range m.values[x] {
				if slices.ContainsFunc(values, func(y int) bool { return m.classes[y][rdf.OWLNothing] }) {
					m.put(x, owl.Class(rdf.OWLNothing))
				}
			}
		}
	}
	return func(sub, super int) bool {
		return m.classes[roots[sub]][rdf.OWLNothing] || m.is(roots[sub], exprs[super])
	}
}

// element keeps apart the values of different properties, whose ranges differ.
func (m *canonical) element(property rdf.ID, e owl.Expr) int {
	key := fmt.Sprint(property, e)
	x, known := m.elements[key]
	if !known {
		x = len(m.classes)
		m.elements[key], m.changed = x, true
		m.classes, m.values = append(m.classes, map[rdf.ID]bool{rdf.OWLThing: true}), append(m.values, map[rdf.ID][]int{})
		m.put(x, e)
	}
	return x
}

func (m *canonical) is(x int, e owl.Expr) bool {
	switch e.Op {
	case owl.OpIntersectionOf:
		return !slices.ContainsFunc(e.Args, func(arg owl.Expr) bool { return !m.is(x, arg) })
	case owl.OpSomeValuesFrom:
		return slices.ContainsFunc(m.values[x][e.Args[0].ID], func(y int) bool { return m.is(y, e.Args[1]) })
	default:
		return m.classes[x][e.ID]
	}
}

func (m *canonical) put(x int, e owl.Expr) {
	switch {
	case m.is(x, e):
	case e.Op == owl.OpIntersectionOf:
		for _, arg := range e.Args {
			m.put(x, arg)
		}
	case e.Op == owl.OpSomeValuesFrom:
		m.relate(x, e.Args[0], m.element(e.Args[0].ID, e.Args[1]))
	default:
		m.classes[x][e.ID], m.changed = true, true
	}
}

func (m *canonical) relate(x int, p owl.Expr, values ...int) {
	for _, y := range values {
		if !slices.Contains(m.values[x][p.ID], y) {
			m.values[x][p.ID], m.changed = append(m.values[x][p.ID], y), true
		}
	}
}

func (m *canonical) follow(x int, steps ...owl.Expr) []int {
	reached := []int{x}
	for _, p := range steps {
		var next []int
		for _, y := range reached {
			next = append(next, m.values[y][p.ID]...)
		}
		slices.Sort(next)
		reached = slices.Compact(next)
	}
	return reached
}

func (m *canonical) mend(x int, a owl.Axiom) {
	p, q := a.Args[0], a.Args[len(a.Args)-1]
	include := func(sub, super owl.Expr) {
		if m.is(x, sub) {
			m.put(x, super)
		}
	}
	switch a.Kind {
	case owl.SubClassOf:
		include(p, q)
	case owl.EquivalentClasses:
		include(p, q)
		include(q, p)
	case owl.DisjointClasses:
		for i, e := range a.Args {
			for _, other := range a.Args[:i] {
				include(owl.And(e, other), owl.Class(rdf.OWLNothing))
			}
		}
	case owl.PropertyDomain:
		include(owl.Some(p, owl.Class(rdf.OWLThing)), q)
	case owl.PropertyRange:
		for _, y := range m.follow(x, p) {
			m.put(y, q)
		}
	case owl.ReflexiveProperty:
		m.relate(x, p, x)
	case owl.TransitiveProperty:
		m.relate(x, p, m.follow(x, p, p)...)
	case owl.EquivalentProperties:
		m.relate(x, p, m.follow(x, q)...)
		m.relate(x, q, m.follow(x, p)...)
	case owl.SubPropertyOf:
		if p.Op == owl.OpPropertyChain {
			m.relate(x, q, m.follow(x, p.Args...)...)
		} else {
			m.relate(x, q, m.follow(x, p)...)
		}
	}
}
