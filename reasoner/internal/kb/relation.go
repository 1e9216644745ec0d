package kb

import (
	"iter"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/trie"
)

// key names a relation: a class, whose pairs have zero as their object, or a property.
type key uint32

const (
	sameAs = key(rdf.OWLSameAs) << 1
	// anyClass stands for rdf:type with a variable class. No fact is stored under it.
	anyClass = key(rdf.Type) << 1
)

func propertyKey(id rdf.ID) key { return key(id) << 1 }
func classKey(id rdf.ID) key    { return key(id)<<1 | 1 }

func (k key) name() rdf.ID  { return rdf.ID(k >> 1) }
func (k key) isClass() bool { return k&1 != 0 }

// locate returns where a triple is stored.
func locate(t rdf.Triple) (key, pairs.Pair) {
	if t.P == rdf.Type {
		return classKey(t.O), pairs.Pack(t.S, 0)
	}
	return propertyKey(t.P), pairs.Pack(t.S, t.O)
}

// triple is the inverse of locate.
func (k key) triple(p pairs.Pair) rdf.Triple {
	if k.isClass() {
		return rdf.Triple{S: pairs.First(p), P: rdf.Type, O: k.name()}
	}
	return rdf.Triple{S: pairs.First(p), P: k.name(), O: pairs.Second(p)}
}

type relation struct {
	// facts holds all that is true, in terms of representatives.
	facts pairs.Set
	// closed says that facts is the transitive closure of edges, which is otherwise empty.
	closed bool
	edges  pairs.Set
	// asserted holds the assertions in the terms in which they were made.
	asserted pairs.Set
	// added and removed are how asserted has changed since the last update.
	added, removed pairs.Set
	isEdited       bool

	owner *trie.Owner
	// depth is that of the overlay that last forked the sets.
	depth int
}

// table holds the relations, in the order of their keys.
type table struct{ trie.Map[key, *relation] }

func (t table) facts(name key) pairs.Set {
	if r := t.Get(name); r != nil {
		return r.facts
	}
	return pairs.Set{}
}

func (t table) asserted(name key) pairs.Set {
	if r := t.Get(name); r != nil {
		return r.asserted
	}
	return pairs.Set{}
}

func (t table) all() iter.Seq2[key, *relation] {
	return func(yield func(key, *relation) bool) {
		for name, r := range t.All() {
			if r != nil && !yield(name, r) {
				return
			}
		}
	}
}

// change returns a relation that no other knowledge base shares.
func (k *KB) change(name key) *relation {
	owner, shared := k.writer(), k.relations.Get(name)
	if shared != nil && shared.owner == owner {
		return shared
	}
	r := new(relation)
	if shared != nil {
		*r = *shared
	}
	if r.depth != k.depth {
		r.facts, r.edges, r.asserted = r.facts.Fork(), r.edges.Fork(), r.asserted.Fork()
		k.forked = append(k.forked, name)
	}
	r.owner, r.depth = owner, k.depth
	k.relations.Set(owner, name, r)
	return r
}

func (k *KB) setFacts(name key, facts pairs.Set) {
	r := k.change(name)
	k.size += facts.Len() - r.facts.Len()
	r.facts = facts
}

func (k *KB) removeFacts(name key, sorted []pairs.Pair) {
	r := k.change(name)
	r.edges = r.edges.Without(sorted)
	k.setFacts(name, r.facts.Without(sorted))
	r.closed = r.closed && r.facts.Len() > 0
}
