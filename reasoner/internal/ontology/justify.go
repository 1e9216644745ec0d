package ontology

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// justify returns stated axioms from which the classifier infers an axiom, and of
// which it can spare none. It asks the classifier of ever more of the nearest
// axioms, and then narrows them down with QuickXplain (Junker, 2004).
func (p *Prover) justify(inferred owl.Axiom) []owl.Axiom {
	follows := func(axioms []owl.Axiom) bool { return p.Failed(p.ctx.Err()) || p.entails(axioms, inferred) }
	axioms := byNearness(p.Schema.Axioms, inferred)
	n := 0
	for ; !follows(axioms[:n]); n = min(2*n+1, len(axioms)) {
		if n == len(axioms) {
			p.Failed(fmt.Errorf("no stated axioms were found from which %q follows", inferred.Format(p.Name)))
			return nil
		}
	}
	at := func(places []int) (chosen []owl.Axiom) {
		for _, i := range places {
			chosen = append(chosen, axioms[i])
		}
		return chosen
	}
	quick, all := newOnePoint(axioms[:n], inferred), make([]int, n)
	for i := range all {
		all[i] = i
	}
	return at(narrow(nil, all, func(places []int) bool { return !quick.refutes(places) && follows(at(places)) }))
}

func (p *Prover) entails(axioms []owl.Axiom, a owl.Axiom) bool {
	// Axioms are mirrored only if one of them has an inverse, and that may be the goal alone.
	mirrored := rl.Mirrored(append(slices.Clip(axioms), owl.Axiom{Kind: owl.Declaration, Args: a.Args}))
	classifier := el.New(p.Terms, slices.Concat(axioms, mirrored))
	if a.Kind == owl.SubClassOf {
		return classifier.Subsumes(classifier.Concept(a.Args[1]), classifier.Concept(a.Args[0]))
	}
	spell := func(a owl.Axiom) string { return a.Format(func(id rdf.ID) string { return fmt.Sprint(id) }) }
	wanted := spell(a)
	return slices.ContainsFunc(append(mirrored, classifier.Inferred()...), func(found owl.Axiom) bool { return spell(found) == wanted })
}

// narrow returns a least part of some candidates that is enough together with those kept. All of them are.
func narrow(kept, candidates []int, isEnough func([]int) bool) []int {
	if len(candidates) == 0 || isEnough(kept) {
		return nil
	}
	if len(candidates) == 1 {
		return candidates
	}
	near, far := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	far = narrow(slices.Concat(kept, near), far, isEnough)
	return slices.Concat(narrow(slices.Concat(kept, far), near, isEnough), far)
}

// byNearness orders the logical axioms as they are reached from the terms of one,
// going from the left of an inclusion to its right. So each prefix is part of a
// syntactic module. Those that are never reached come last.
func byNearness(axioms []owl.Axiom, from owl.Axiom) []owl.Axiom {
	triggered := map[rdf.ID][]int{}
	for i, a := range axioms {
		left := a.Args
		if a.Kind == owl.SubClassOf {
			left = left[:1]
		}
		for _, id := range appendTerms(nil, left) {
			triggered[id] = append(triggered[id], i)
		}
	}
	var ordered []owl.Axiom
	taken := make([]bool, len(axioms))
	queue := append(appendTerms(nil, from.Args), rdf.OWLThing)
	take := func(i int) {
		if !taken[i] && axioms[i].Kind != owl.Declaration {
			taken[i], ordered, queue = true, append(ordered, axioms[i]), appendTerms(queue, axioms[i].Args)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, i := range triggered[queue[0]] {
			take(i)
		}
		delete(triggered, queue[0])
	}
	for i := range axioms {
		take(i)
	}
	return ordered
}

func appendTerms(ids []rdf.ID, exprs []owl.Expr) []rdf.ID {
	for _, e := range exprs {
		if e.ID != 0 {
			ids = append(ids, e.ID)
		}
		ids = appendTerms(ids, e.Args)
	}
	return ids
}
