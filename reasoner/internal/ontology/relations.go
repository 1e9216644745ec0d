package ontology

import (
	"maps"
	"slices"
	"sync"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// Relations is [Facts] as a relation for each class and property, which is how
// queries read. Many goroutines may use it.
type Relations struct {
	facts *Facts
	// unusual marks the terms whose facts may not be shown as they are stored.
	unusual    func() *marking
	vocabulary func() (properties, classes []rdf.ID)
	// shown and completed map the kind of a relation to the function that makes it once.
	shown, completed sync.Map
}

// A kind is a triple that has only the terms which name its relation.
func propertyKind(property rdf.ID) rdf.Triple { return rdf.Triple{P: property} }
func classKind(class rdf.ID) rdf.Triple       { return rdf.Triple{P: rdf.Type, O: class} }

func withPair(kind rdf.Triple, p pairs.Pair) rdf.Triple {
	if kind.S = pairs.First(p); kind.P != rdf.Type {
		kind.O = pairs.Second(p)
	}
	return kind
}

func pairOf(t rdf.Triple) pairs.Pair {
	if t.P == rdf.Type {
		return pairs.Pack(t.S, 0)
	}
	return pairs.Pack(t.S, t.O)
}

// Relations returns the facts as relations, each of which is made when first asked for.
func (f *Facts) Relations(scans *Scans) *Relations {
	unusual := sync.OnceValue(func() *marking { return scans.marking(f.unusualTerms()) })
	return &Relations{facts: f, unusual: unusual, vocabulary: sync.OnceValues(f.vocabulary)}
}

// Of returns the facts that [Facts.Match] finds of a kind: a triple that has just a
// property, or rdf:type and a class. Unless some of them have aliases or are hidden,
// that is the knowledge base's own relation.
func (r *Relations) Of(kind rdf.Triple) pairs.Set {
	if int(max(kind.P, kind.O)) >= r.facts.Terms.Len() {
		return pairs.Set{}
	}
	return once(&r.shown, kind, r.show)
}

// Vocabulary lists, ascending, the properties and classes that may have facts. The lists must not be changed.
func (r *Relations) Vocabulary() (properties, classes []rdf.ID) { return r.vocabulary() }

func once(made *sync.Map, kind rdf.Triple, build func(rdf.Triple) pairs.Set) pairs.Set {
	get, known := made.Load(kind)
	if !known {
		get, _ = made.LoadOrStore(kind, sync.OnceValue(func() pairs.Set { return build(kind) }))
	}
	return get.(func() pairs.Set)()
}

func (r *Relations) show(kind rdf.Triple) pairs.Set {
	f := r.facts
	kind = commont.Rewrite(kind, f.mapping.Inward)
	var shown []pairs.Pair
	collect := func(t rdf.Triple) bool {
		shown = append(shown, pairOf(t))
		return true
	}
	if name := keyword(kind); f.Terms.IsBlank(name) || f.steps[name] {
		for _, p := range f.base.Assertions(kind).Sorted() {
			if t := withPair(kind, p); f.isStated(t) {
				collect(commont.Rewrite(t, f.mapping.Outward))
			}
		}
		return extended(pairs.Set{}, shown)
	}
	stored := f.all.Relation(kind)
	unusual := stored.Intersect(r.unusualPairs(kind, stored)).Sorted()
	if len(unusual) == 0 {
		return stored
	}
	for _, p := range unusual {
		f.spell(kind, withPair(kind, p), collect)
	}
	return extended(stored.Without(unusual), shown)
}

// unusualPairs returns, ascending, the pairs of a relation that need a closer look. Some may have been removed.
func (r *Relations) unusualPairs(kind rdf.Triple, stored pairs.Set) []pairs.Pair {
	if kind.P == rdf.OWLSameAs {
		return stored.Sorted()
	}
	f, unusual := r.facts, r.unusual()
	var sorter radix.Sorter
	return sorter.Unique(unusual.scan(kind, stored, func(p pairs.Pair) bool {
		return unusual.has(pairs.First(p)) || unusual.has(pairs.Second(p)) || f.regime != Simple && rl.IsAuxiliary(f.Terms, withPair(kind, p))
	}))
}

// extended returns a set with some more pairs, which it may reorder and keep.
func extended(set pairs.Set, more []pairs.Pair) pairs.Set {
	var sorter radix.Sorter
	if more = set.Missing(sorter.Unique(more)); len(more) == 0 {
		return set
	}
	return set.With(pairs.New(more, 0))
}

// unusualTerms returns, ascending, the terms that have aliases, are CommOnt's own or have another IRI for the user.
func (f *Facts) unusualTerms() []rdf.ID {
	terms := slices.AppendSeq(slices.Collect(maps.Keys(f.shipped)), maps.Keys(f.mapping.Outward))
	for _, group := range f.all.EqualGroups() {
		terms = append(terms, f.all.Representative(group[0]))
	}
	slices.Sort(terms)
	return terms
}

func (f *Facts) vocabulary() (properties, classes []rdf.ID) {
	outward := func(ids []rdf.ID, kind func(rdf.ID) rdf.Triple) (shown []rdf.ID) {
		for _, id := range ids {
			if !f.Terms.IsBlank(id) || f.base.Assertions(kind(id)).Len() > 0 {
				shown = append(shown, f.outward(id))
			}
		}
		slices.Sort(shown)
		return slices.Compact(shown)
	}
	properties, classes = f.all.Vocabulary()
	return outward(properties, propertyKind), outward(classes, classKind)
}

func (f *Facts) outward(id rdf.ID) rdf.ID {
	if theirs := f.mapping.Outward[id]; theirs != 0 {
		return theirs
	}
	return id
}
