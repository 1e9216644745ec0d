package kb

import (
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/trie"
)

// equality holds the groups of two or more terms that owl:sameAs makes one.
// Facts mention only a group's representative r, and among them is (r sameAs r).
type equality struct {
	// representatives has an entry for each member of a group.
	representatives trie.Map[rdf.ID, rdf.ID]
	// members has an ascending list for each representative.
	members trie.Map[rdf.ID, []rdf.ID]
	groups  int
}

// Representative returns the term that stands for all that are the same as id:
// the IRI with the least ID, or else the blank node.
func (k *KB) Representative(id rdf.ID) rdf.ID { return k.equality.representative(id) }

// Aliases returns the terms that are the same as id, itself included, ascending. They must not be changed.
func (k *KB) Aliases(id rdf.ID) []rdf.ID { return k.equality.aliases(id) }

// HasAliases reports whether any two terms are equal.
func (k *KB) HasAliases() bool { return k.equality.groups > 0 }

// EqualGroups returns the aliases of each representative that has more than one.
func (k *KB) EqualGroups() [][]rdf.ID {
	var groups [][]rdf.ID
	for _, members := range k.equality.members.All() {
		if members != nil {
			groups = append(groups, members)
		}
	}
	return groups
}

func (e *equality) isMerged(id rdf.ID) bool { return e.groups > 0 && e.representatives.Get(id) != 0 }

func (e *equality) touches(t rdf.Triple) bool {
	return e.groups > 0 && (e.isMerged(t.S) || e.isMerged(t.P) || e.isMerged(t.O))
}

func (e *equality) representative(id rdf.ID) rdf.ID {
	if e.groups > 0 {
		if r := e.representatives.Get(id); r != 0 {
			return r
		}
	}
	return id
}

func (e *equality) aliases(id rdf.ID) []rdf.ID {
	if members := e.members.Get(e.representative(id)); members != nil {
		return members
	}
	return []rdf.ID{id}
}

func (e *equality) rewrite(t rdf.Triple) rdf.Triple {
	return rdf.Triple{S: e.representative(t.S), P: e.representative(t.P), O: e.representative(t.O)}
}

func (e *equality) rewritePair(p pairs.Pair) pairs.Pair {
	return pairs.Pack(e.representative(pairs.First(p)), e.representative(pairs.Second(p)))
}

// expand yields a triple under every alias of its terms.
func (e *equality) expand(t rdf.Triple) iter.Seq[rdf.Triple] {
	return func(yield func(rdf.Triple) bool) {
		subjects, objects := e.aliases(t.S), e.aliases(t.O)
		for _, p := range e.aliases(t.P) {
			for _, s := range subjects {
				for _, o := range objects {
					if !yield(rdf.Triple{S: s, P: p, O: o}) {
						return
					}
				}
			}
		}
	}
}

// unite makes one group of a representative's and those of some others.
func (e *equality) unite(owner *trie.Owner, winner rdf.ID, losers []rdf.ID) (moved []rdf.ID) {
	for _, loser := range losers {
		moved = append(moved, e.aliases(loser)...)
		if e.members.Get(loser) != nil {
			e.members.Set(owner, loser, nil)
			e.groups--
		}
	}
	if e.members.Get(winner) == nil {
		e.representatives.Set(owner, winner, winner)
		e.groups++
	}
	for _, id := range moved {
		e.representatives.Set(owner, id, winner)
	}
	members := slices.Concat(e.aliases(winner), moved)
	slices.Sort(members)
	e.members.Set(owner, winner, members)
	return moved
}

// dissolve ends a group, and returns its members.
func (e *equality) dissolve(owner *trie.Owner, representative rdf.ID) []rdf.ID {
	members := e.members.Get(representative)
	for _, id := range members {
		e.representatives.Set(owner, id, 0)
	}
	e.members.Set(owner, representative, nil)
	e.groups--
	return members
}

// appendAssertions appends the assertions that rewrite to a fact.
func (k *KB) appendAssertions(found []rdf.Triple, fact rdf.Triple) []rdf.Triple {
	subjects, objects := k.Aliases(fact.S), k.Aliases(fact.O)
	for _, p := range k.Aliases(fact.P) {
		for _, s := range subjects {
			if len(objects) == 1 || p == rdf.Type {
				for _, o := range objects {
					if t := (rdf.Triple{S: s, P: p, O: o}); k.IsAsserted(t) {
						found = append(found, t)
					}
				}
				continue
			}
			// Reading a row spares trying each pair of members of two large groups.
			for _, stated := range k.relations.asserted(propertyKey(p)).Row(pairs.Subject, s) {
				if k.Representative(pairs.Second(stated)) == fact.O {
					found = append(found, propertyKey(p).triple(stated))
				}
			}
		}
	}
	return found
}
