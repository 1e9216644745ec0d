package ontology

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// onePoint shows that some axioms do not entail an inclusion, far sooner than a classifier could be made.
// It seeks a model with one individual, which is its own value for every property. There "p some C"
// is just C, so an inclusion is a Horn clause over named classes, and one between properties is true.
type onePoint struct {
	// classes numbers the named classes, and readers lists by that number the clauses that have one as a condition.
	classes map[rdf.ID]int
	readers [][]int
	clauses []clause
	// isOpaque marks the axioms that are no such clauses.
	isOpaque []bool
	// The individual must be in the given classes, and not in all those that are sought.
	given, sought []int
}

type clause struct {
	axiom, conditions int
	conclusions       []int
}

func newOnePoint(axioms []owl.Axiom, goal owl.Axiom) *onePoint {
	m := &onePoint{classes: map[rdf.ID]int{}, isOpaque: make([]bool, len(axioms))}
	m.given = m.named(nil, owl.Class(rdf.OWLThing))
	if goal.Kind == owl.SubClassOf && arePositive(goal.Args) {
		m.given, m.sought = m.named(m.given, goal.Args[0]), m.named(nil, goal.Args[1])
	}
	for i, a := range axioms {
		switch {
		case !arePositive(a.Args):
			m.isOpaque[i] = true
		case a.Kind == owl.SubClassOf:
			m.include(i, a.Args[0], a.Args[1])
		case a.Kind == owl.EquivalentClasses:
			for n, e := range a.Args {
				m.include(i, e, a.Args[(n+1)%len(a.Args)])
			}
		default:
			m.isOpaque[i] = a.Kind != owl.SubPropertyOf && a.Kind != owl.TransitiveProperty
		}
	}
	return m
}

// arePositive reports whether expressions hold of the one individual as soon as their named classes do.
func arePositive(exprs []owl.Expr) bool {
	return !slices.ContainsFunc(exprs, func(e owl.Expr) bool {
		isKnown := e.Op == owl.OpClass || e.Op == owl.OpObjectProperty || e.Op == owl.OpIntersectionOf || e.Op == owl.OpSomeValuesFrom
		return !isKnown || e.ID == rdf.OWLNothing || e.ID == rdf.OWLBottomObjectProperty || !arePositive(e.Args)
	})
}

// named appends the numbers of the classes in an expression.
func (m *onePoint) named(numbers []int, e owl.Expr) []int {
	if e.Op == owl.OpClass {
		if _, known := m.classes[e.ID]; !known {
			m.classes[e.ID], m.readers = len(m.readers), append(m.readers, nil)
		}
		numbers = append(numbers, m.classes[e.ID])
	}
	for _, part := range e.Args {
		numbers = m.named(numbers, part)
	}
	return numbers
}

func (m *onePoint) include(axiom int, sub, super owl.Expr) {
	conditions := m.named(nil, sub)
	for _, class := range conditions {
		m.readers[class] = append(m.readers[class], len(m.clauses))
	}
	m.clauses = append(m.clauses, clause{axiom, len(conditions), m.named(nil, super)})
}

// refutes reports whether the axioms at some places have such a model in which the goal is false.
func (m *onePoint) refutes(places []int) bool {
	isChosen := make([]bool, len(m.isOpaque))
	for _, i := range places {
		if isChosen[i] = true; m.isOpaque[i] {
			return false
		}
	}
	holds, met := make([]bool, len(m.readers)), make([]int, len(m.clauses))
	for stack := slices.Clone(m.given); len(stack) > 0; {
		class := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; holds[class] {
			continue
		}
		holds[class] = true
		for _, n := range m.readers[class] {
			if met[n]++; met[n] == m.clauses[n].conditions && isChosen[m.clauses[n].axiom] {
				stack = append(stack, m.clauses[n].conclusions...)
			}
		}
	}
	return slices.ContainsFunc(m.sought, func(class int) bool { return !holds[class] })
}
