package el

import "slices"

// A twig is a class of which nothing is known but one superclass, and that subsumes only other
// twigs. Its subsumers are that superclass's and itself, so it is placed without a context.
// Large taxonomies are mostly twigs, and a deep one would otherwise take quadratic time.

// rankClasses ranks the named classes among themselves. If stop is closed first, it returns nil.
func (r *Reasoner) rankClasses(classes []Concept, stop <-chan struct{}) []rank {
	r.linkBounds()
	stems := r.stems(classes)
	isTwig := func(c Concept) bool { return stems[c] != c }
	r.saturateAll(slices.DeleteFunc(slices.Clone(classes), isTwig), stop)
	for _, c := range classes {
		if x := r.concepts[c].context; !isTwig(c) && x != nil {
			for _, d := range x.subsumers.members {
				if int(d) < len(stems) {
					stems[d] = d
				}
			}
		}
	}
	trunk := slices.DeleteFunc(slices.Clone(classes), isTwig)
	if !r.saturateAll(trunk, stop) {
		return nil
	}

	places := make([]*rank, len(stems))
	trunkRanks, ranks := r.rank(trunk, trunk), make([]rank, len(classes))
	for i, c := range trunk {
		places[c] = &trunkRanks[i]
	}
	var path []Concept
	for i, c := range classes {
		for twig := c; places[twig] == nil; twig = stems[twig] {
			path = append(path, twig)
		}
		for _, twig := range slices.Backward(path) {
			if places[twig] = places[stems[twig]]; places[twig].first != Nothing {
				places[twig] = &rank{first: twig, parents: []Concept{places[twig].first}}
			}
		}
		ranks[i], path = *places[c], path[:0]
	}
	return ranks
}

// stems returns, by concept, the one superclass of each class that may be a twig. Any other class is its own stem.
func (r *Reasoner) stems(classes []Concept) []Concept {
	stems := make([]Concept, len(r.concepts))
	for _, id := range classes {
		switch c := r.concepts[id]; {
		case id == Nothing || len(c.told) > 1 || len(c.disjointness)+len(c.conjunctions.values)+len(c.restrictions.values) > 0:
			stems[id] = id
		case len(c.told) == 0:
			stems[id] = Thing
		case id != Thing && r.isNamedClass(c.told[0]):
			stems[id] = c.told[0]
		default:
			stems[id] = id
		}
	}
	// The classes of a cycle are equivalent. A walk that meets its own trail has found one.
	walks := make([]int, len(stems))
	for i, c := range classes {
		for ; walks[c] == 0; c = stems[c] {
			walks[c] = i + 1
		}
		if walks[c] == i+1 {
			stems[c] = c
		}
	}
	return stems
}
