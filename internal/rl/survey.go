package rl

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

const followedBack = "followed back along an inverse property"

func (c *compiler) newSurvey(axioms []owl.Axiom) *survey {
	s := &survey{
		compiler: c, above: map[step][]step{}, closures: map[step][]step{}, descends: map[step]bool{}, obstacles: map[step]string{},
		limited: map[step]bool{}, listed: map[step]bool{}, nameless: map[rdf.ID]bool{},
		loops: map[step]bool{}, probed: map[step]bool{}, exclusive: map[step]bool{},
		promises: map[step][]owl.Expr{}, ranges: map[step][]owl.Expr{}, tests: map[step][]owl.Expr{},
	}
	for _, a := range axioms {
		s.noteProperties(a)
	}
	for _, a := range axioms {
		a.EachClass(s.noteRestriction)
		if a.Kind == owl.ReflexiveProperty {
			s.loop(stepOf(a.Args[0]))
		}
	}
	s.findNameless(axioms)
	for _, a := range axioms {
		s.noteMeetings(a)
	}
	return s
}

func (s step) reversed() step { return step{s.property, !s.inverse} }

func (s *survey) lead(sub, super step) {
	s.above[sub] = append(s.above[sub], super)
	s.above[sub.reversed()] = append(s.above[sub.reversed()], super.reversed())
}

// closure returns a step, and those that it implies alone or as part of a chain.
func (s *survey) closure(p step) []step {
	if s.closures[p] == nil {
		found, seen := []step{p}, map[step]bool{p: true}
		for i := 0; i < len(found); i++ {
			for _, q := range s.above[found[i]] {
				if !seen[q] {
					found, seen[q] = append(found, q), true
				}
			}
		}
		s.closures[p] = found
	}
	return s.closures[p]
}

func (s *survey) descend(p owl.Expr) {
	if !s.descends[stepOf(p)] {
		for _, q := range s.closure(stepOf(p)) {
			s.descends[q] = true
		}
	}
}

func (s *survey) loop(p step) {
	for _, q := range s.closure(p) {
		s.loops[q], s.loops[q.reversed()] = true, true
	}
}

// chainOf returns the steps of an axiom's chain, if it has one.
func chainOf(a owl.Axiom) []owl.Expr {
	switch {
	case a.Kind == owl.TransitiveProperty:
		return []owl.Expr{a.Args[0], a.Args[0]}
	case a.Kind == owl.SubPropertyOf && a.Args[0].Op == owl.OpPropertyChain:
		return a.Args[0].Args
	}
	return nil
}

func (s *survey) noteProperties(a owl.Axiom) {
	p, last := stepOf(a.Args[0]), a.Args[len(a.Args)-1]
	q := stepOf(last)
	for _, link := range chainOf(a) {
		s.lead(stepOf(link), q)
	}
	switch a.Kind {
	case owl.SubPropertyOf:
		if chainOf(a) == nil {
			s.lead(p, q)
		}
	case owl.EquivalentProperties:
		for _, other := range a.Args[1:] {
			s.lead(p, stepOf(other))
			s.lead(stepOf(other), p)
		}
	case owl.InverseProperties, owl.SymmetricProperty:
		s.lead(p, q.reversed())
		s.lead(q, p.reversed())
	case owl.FunctionalProperty:
		s.limited[p] = true
	case owl.InverseFunctionalProperty:
		s.limited[p.reversed()] = true
	case owl.PropertyDomain, owl.PropertyRange:
		if a.Kind == owl.PropertyDomain {
			p = p.reversed()
		}
		if !last.IsTop() {
			s.ranges[p] = append(s.ranges[p], last)
		}
	case owl.NegativePropertyAssertion:
		s.listed[p] = true
	case owl.HasKey:
		for _, property := range a.Args[1:] {
			s.listed[stepOf(property)] = true
		}
	case owl.DisjointProperties, owl.AsymmetricProperty, owl.IrreflexiveProperty:
		for _, property := range a.Args {
			q := stepOf(property)
			s.listed[q], s.exclusive[q], s.exclusive[q.reversed()] = true, true, true
		}
	}
}

func (s *survey) noteRestriction(e owl.Expr, side owl.Side) {
	if e.Op < owl.OpSomeValuesFrom || e.Op > owl.OpExactCardinality {
		return
	}
	p, filler := stepOf(e.Args[0]), e.Filler()
	if side&owl.Left != 0 {
		switch {
		case e.Op == owl.OpHasSelf:
		case filler.Op == owl.OpLiteral:
			s.listed[p] = true
		case filler.IsDataRange():
			s.tests[p] = addFiller(s.tests[p], filler)
		default:
			s.obstacles[p.reversed()], s.probed[p] = followedBack, s.probed[p] || !filler.IsTop()
		}
	}
	if side&owl.Right == 0 {
		return
	}
	counts := e.Op == owl.OpMaxCardinality || e.Op == owl.OpExactCardinality
	switch {
	case e.Op == owl.OpHasSelf:
		s.loop(p)
	case e.Op == owl.OpAllValuesFrom && filler.IsDataRange():
		s.obstacles[p] = "always checked against 'only'"
	case e.Op == owl.OpAllValuesFrom && !filler.IsTop():
		s.obstacles[p], s.obstacles[p.reversed()] = "always checked against 'only'", followedBack
	case counts && e.N != 1:
		s.obstacles[p], s.obstacles[p.reversed()] = "counted", followedBack
	case counts:
		s.limited[p], s.promises[p] = true, addFiller(s.promises[p], filler)
	}
	if e.IsExistential() && !isOneValue(e) {
		s.promises[p] = addFiller(s.promises[p], filler)
		s.descend(e.Args[0])
	}
}

// noteMeetings finds the axioms about several properties at once that a value with no name may meet.
func (s *survey) noteMeetings(a owl.Axiom) {
	links, super := slices.Clone(chainOf(a)), stepOf(a.Args[len(a.Args)-1])
	exclusive := a.Args
	switch a.Kind {
	case owl.AsymmetricProperty:
		exclusive = []owl.Expr{a.Args[0], owl.Inverse(a.Args[0])}
	case owl.DisjointProperties:
	default:
		exclusive = nil
	}
	// Each axiom is read forward, and then backward.
	for _, direction := range []func(step) step{func(p step) step { return p }, step.reversed} {
		var met []step
		for _, p := range exclusive {
			if q := direction(stepOf(p)); s.descends[q] {
				met = append(met, q)
			}
		}
		for i := 0; len(met) > 1 && i < len(met); i++ {
			s.obstacles[met[i]] = "checked against disjoint or asymmetric properties"
		}
		for i, link := range links {
			p := direction(stepOf(link))
			s.probed[p] = true
			if i+1 < len(links) && s.descends[p] && s.descends[direction(stepOf(links[i+1])).reversed()] {
				s.obstacles[p] = followedBack
			} else if i+1 == len(links) && !s.hasRangesOf(p, direction(super), a) {
				s.obstacles[p] = "given the range of a chain that ends in it"
			}
		}
		slices.Reverse(links)
	}
}

// hasRangesOf reports whether the last step of a chain is said to have the ranges of its result.
func (s *survey) hasRangesOf(last, result step, chain owl.Axiom) bool {
	if chain.Kind == owl.TransitiveProperty || last == result {
		return true
	}
	for _, q := range s.closure(result) {
		for _, wanted := range s.ranges[q] {
			if !slices.ContainsFunc(s.ranges[last], wanted.Equal) {
				return false
			}
		}
	}
	return true
}

// findNameless spreads from the promised fillers through every axiom that asks for something reached.
func (s *survey) findNameless(axioms []owl.Axiom) {
	var reached []rdf.ID
	mark := func(id rdf.ID) {
		if !s.nameless[id] {
			s.nameless[id], reached = true, append(reached, id)
		}
	}
	reach := func(e owl.Expr, side owl.Side) {
		if side&owl.Right == 0 {
			return
		}
		if e.Op == owl.OpHasValue || isOneValue(e) {
			s.descend(e.Args[0])
		}
		if id := keyOf(e); id != 0 && e.Op != owl.OpClass {
			for _, q := range s.closure(stepOf(e.Args[0])) {
				mark(q.property)
			}
		} else if id != 0 {
			mark(id)
		}
	}
	mark(rdf.OWLThing)
	askers := map[rdf.ID][]owl.Axiom{}
	for _, a := range axioms {
		a.EachClass(func(e owl.Expr, side owl.Side) {
			if side&owl.Right != 0 && e.IsExistential() && !isOneValue(e) {
				e.EachClass(owl.Right, reach)
			}
		})
		eachCondition(a, func(id rdf.ID) { askers[id] = append(askers[id], a) })
	}
	for len(reached) > 0 {
		id := reached[0]
		reached = reached[1:]
		for _, a := range askers[id] {
			a.EachClass(reach)
		}
	}
}

func (s *survey) appliesToNameless(a owl.Axiom) (applies bool) {
	eachCondition(a, func(id rdf.ID) { applies = applies || s.nameless[id] })
	return applies
}

// eachCondition visits the classes and properties that may bring a thing under an axiom.
func eachCondition(a owl.Axiom, visit func(rdf.ID)) {
	if a.Kind == owl.PropertyDomain || a.Kind == owl.PropertyRange {
		visit(stepOf(a.Args[0]).property)
	}
	a.EachClass(func(e owl.Expr, side owl.Side) {
		if id := keyOf(e); id != 0 && side&owl.Left != 0 {
			visit(id)
		}
	})
}

// keyOf returns a named class, or the property of a restriction, or else zero.
func keyOf(e owl.Expr) rdf.ID {
	switch {
	case e.Op == owl.OpClass:
		return e.ID
	case owl.OpSomeValuesFrom <= e.Op && e.Op <= owl.OpExactCardinality:
		return stepOf(e.Args[0]).property
	}
	return 0
}
