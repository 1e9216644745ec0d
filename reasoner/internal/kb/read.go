package kb

import (
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Has reports whether a fact holds. Every term is the same as itself.
func (k *KB) Has(t rdf.Triple) bool {
	t = k.equality.rewrite(t)
	name, p := locate(t)
	return isReflexive(t) || k.relations.facts(name).Has(p)
}

func isReflexive(t rdf.Triple) bool { return t.P == rdf.OWLSameAs && t.S == t.O }

// IsAsserted reports whether a fact was asserted in just these terms.
func (k *KB) IsAsserted(t rdf.Triple) bool {
	name, p := locate(t)
	return k.relations.asserted(name).Has(p)
}

// Match yields the facts that agree with a pattern, in which zero matches any
// term. They are in terms of representatives, and in order of their class or
// property, then subject, then object.
func (k *KB) Match(s, p, o rdf.ID) iter.Seq[rdf.Triple] {
	return func(yield func(rdf.Triple) bool) {
		pattern := k.equality.rewrite(rdf.Triple{S: s, P: p, O: o})
		if pattern.P != 0 && (pattern.P != rdf.Type || pattern.O != 0) {
			name, _ := locate(pattern)
			matchIn(name, k.relations.facts(name), pattern, yield)
			return
		}
		for name, r := range k.relations.all() {
			if (pattern.P == 0 || name.isClass()) && !matchIn(name, r.facts, pattern, yield) {
				return
			}
		}
	}
}

// matchIn yields the facts of one relation that have the pattern's subject and object.
func matchIn(name key, facts pairs.Set, pattern rdf.Triple, yield func(rdf.Triple) bool) bool {
	s, o := pattern.S, pattern.O
	if name.isClass() {
		if o != 0 && o != name.name() {
			return true
		}
		o = 0
	}
	var found []pairs.Pair
	switch {
	case s != 0 && (o != 0 || name.isClass()):
		p := pairs.Pack(s, o)
		return !facts.Has(p) || yield(name.triple(p))
	case s != 0:
		found = facts.Row(pairs.Subject, s)
	case o != 0:
		found = facts.Row(pairs.Object, o)
	default:
		found = facts.Sorted()
	}
	for _, p := range found {
		if o != 0 {
			p = pairs.Swap(p)
		}
		if !yield(name.triple(p)) {
			return false
		}
	}
	return true
}

// Objects returns the objects of the facts that match (s, p, any).
func (k *KB) Objects(s, p rdf.ID) []rdf.ID {
	var objects []rdf.ID
	for t := range k.Match(s, p, 0) {
		objects = append(objects, t.O)
	}
	return objects
}

// Subjects returns the subjects of the facts that match (any, p, o).
func (k *KB) Subjects(p, o rdf.ID) []rdf.ID {
	var subjects []rdf.ID
	for t := range k.Match(0, p, o) {
		subjects = append(subjects, t.S)
	}
	return subjects
}

// Changes yields the facts that an overlay has and its parent lacked, as
// [KB.Match] would. A knowledge base that is no overlay has none.
func (k *KB) Changes() iter.Seq[rdf.Triple] {
	return func(yield func(rdf.Triple) bool) {
		for _, name := range slices.Sorted(slices.Values(k.forked)) {
			inherited := k.base.facts(name)
			for _, p := range k.relations.facts(name).SinceFork().Sorted() {
				if !inherited.Has(p) && !yield(name.triple(p)) {
					return
				}
			}
		}
	}
}

// Kinds yields a triple for each relation that has facts. It has just the property, or rdf:type and the class.
func (k *KB) Kinds() iter.Seq[rdf.Triple] {
	return func(yield func(rdf.Triple) bool) {
		for name, r := range k.relations.all() {
			if r.facts.Len() > 0 && !yield(name.triple(0)) {
				return
			}
		}
	}
}

// FactsOf yields every fact of one of [KB.Kinds], under every alias of its terms, and whether it was
// asserted. It leaves out those with a literal as subject, and that a term is the same as itself unless that was asserted.
func (k *KB) FactsOf(kind rdf.Triple) iter.Seq2[rdf.Triple, bool] {
	name, _ := locate(kind)
	return func(yield func(rdf.Triple, bool) bool) { k.factsOf(name, yield) }
}

func (k *KB) factsOf(name key, yield func(rdf.Triple, bool) bool) {
	r := k.relations.Get(name)
	report := func(t rdf.Triple, asserted bool) bool { return !asserted && isReflexive(t) || yield(t, asserted) }
	stated := r.asserted.Sorted()
	for _, p := range r.facts.Sorted() {
		switch t := name.triple(p); {
		case k.terms.IsLiteral(t.S):
		case k.equality.touches(t):
			for alias := range k.equality.expand(t) {
				if !report(alias, k.IsAsserted(alias)) {
					return
				}
			}
		default:
			for len(stated) > 0 && stated[0] < p {
				stated = stated[1:]
			}
			if !report(t, len(stated) > 0 && stated[0] == p) {
				return
			}
		}
	}
}
