package kb

import (
	"math/bits"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/parallel"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Assert states facts. No term of them may be zero.
func (k *KB) Assert(triples ...rdf.Triple) {
	for _, b := range batches(triples) {
		fresh := pairs.New(k.relations.asserted(b.key).Missing(b.pairs), 0)
		if fresh.Len() > 0 {
			r := k.edit(b.key)
			r.asserted, r.added = r.asserted.With(fresh), r.added.With(fresh)
			k.assertions += fresh.Len()
		}
	}
}

// Retract takes assertions back. A fact stays if it also follows from others.
func (k *KB) Retract(triples ...rdf.Triple) {
	for _, b := range batches(triples) {
		unstated := pairs.New(lacking(k.relations.asserted(b.key), b.pairs), 0)
		if stated := lacking(unstated, b.pairs); len(stated) > 0 {
			r := k.edit(b.key)
			// Nothing follows yet from what was asserted since the last update.
			r.removed = r.removed.With(pairs.New(lacking(r.removed, lacking(r.added, stated)), 0))
			k.unassert(r, stated)
		}
	}
}

// Erase removes facts at once, whether asserted or derived. What followed
// from them stays, and they come back only if later changes lead to them.
func (k *KB) Erase(triples ...rdf.Triple) {
	k.leastRestart = neverRestart
	var facts, assertions []rdf.Triple
	for _, t := range triples {
		t = k.equality.rewrite(t)
		facts, assertions = append(facts, t), k.appendAssertions(assertions, t)
	}
	for _, b := range batches(assertions) {
		k.unassert(k.change(b.key), b.pairs)
	}
	for _, b := range batches(facts) {
		k.removeFacts(b.key, b.pairs)
	}
}

func (k *KB) edit(name key) *relation {
	r := k.change(name)
	if !r.isEdited {
		r.isEdited, k.edited = true, append(k.edited, name)
	}
	return r
}

func (k *KB) unassert(r *relation, stated []pairs.Pair) {
	r.asserted, r.added = r.asserted.Without(stated), r.added.Without(stated)
	k.assertions -= len(stated)
}

// lacking returns those of the ascending pairs that a set lacks, and leaves them as they are.
func lacking(set pairs.Set, sorted []pairs.Pair) []pairs.Pair {
	if set.Len() == 0 {
		return sorted
	}
	return set.Missing(slices.Clone(sorted))
}

// batch is some ascending pairs of one relation.
type batch struct {
	key   key
	pairs []pairs.Pair
}

// batches sorts triples into their relations.
func batches(triples []rdf.Triple) []batch {
	var out []batch
	var sizes []int
	numbers := numbering{recent: make([]numbered, 1<<bits.Len(uint(min(len(triples)/16, 1<<17))))}
	for _, t := range triples {
		name, _ := locate(t)
		n := numbers.of(name)
		if n == len(out) {
			out, sizes = append(out, batch{key: name}), append(sizes, 0)
		}
		sizes[n]++
	}
	room := make([]pairs.Pair, len(triples))
	for n, size := range sizes {
		out[n].pairs, room = room[:0:size], room[size:]
	}
	for _, t := range triples {
		name, p := locate(t)
		b := &out[numbers.of(name)]
		b.pairs = append(b.pairs, p)
	}
	sorters := make([]radix.Sorter, parallel.Workers(len(triples)))
	parallel.For(len(sorters), len(out), func(worker, n int) {
		out[n].pairs = sorters[worker].Unique(out[n].pairs)
	})
	return out
}

// numbering numbers keys from zero, in the order in which they are first seen.
type numbering struct {
	numbers map[key]int32
	// recent saves most lookups in numbers. It starts out wrong only for the zero key, which names nothing.
	recent []numbered
}

type numbered struct {
	key    key
	number int32
}

func (n *numbering) of(name key) int {
	if recent := &n.recent[int(name)&(len(n.recent)-1)]; recent.key == name {
		return int(recent.number)
	}
	return n.find(name)
}

func (n *numbering) find(name key) int {
	number, known := n.numbers[name]
	if !known {
		if n.numbers == nil {
			n.numbers = map[key]int32{}
		}
		number = int32(len(n.numbers))
		n.numbers[name] = number
	}
	recent := &n.recent[int(name)&(len(n.recent)-1)]
	recent.key, recent.number = name, number
	return int(number)
}
