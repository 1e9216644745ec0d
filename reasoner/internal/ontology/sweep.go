package ontology

import (
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/parallel"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

// each calls visit with each fact of some kinds, in CommOnt's terms, and whether the user stated it.
func (f *Facts) each(ctx context.Context, kinds []rdf.Triple, visit func(t rdf.Triple, stated bool)) error {
	return f.sweep(ctx, kinds, visit, func(kind rdf.Triple, facts, assertions pairs.Set) {
		stated := assertions.Sorted()
		for _, p := range facts.Sorted() {
			isStated := len(stated) > 0 && stated[0] == p
			if visit(withPair(kind, p), isStated); isStated {
				stated = stated[1:]
			}
		}
	})
}

// size returns about how many facts there are, erring upward. A few equalities can stand for
// more of them than memory holds, so it is an error if their other spellings pass the limit on facts.
func (f *Facts) size() (int, error) {
	var stored int
	var spelled float64 // a product of three counts may overflow an integer
	names := f.aliasCounts()
	for kind := range f.all.Kinds() {
		name, facts := keyword(kind), f.all.Relation(kind)
		if f.Terms.IsBlank(name) {
			facts = f.base.Assertions(kind)
		}
		if stored += facts.Len(); names == nil {
			continue
		}
		ofKind := float64(1+names[kind.P]) * float64(1+names[kind.O])
		for _, p := range facts.Sorted() {
			spelled += ofKind*float64(1+names[pairs.First(p)])*float64(1+names[pairs.Second(p)]) - 1
		}
	}
	if most := f.all.Options().MaxFacts; spelled > float64(most) {
		group := slices.MaxFunc(f.all.EqualGroups(), func(a, b []rdf.ID) int { return len(a) - len(b) })
		one := f.Terms.Term(f.outward(f.all.Representative(group[0])))
		return 0, &rdf.LimitError{Limit: "max-facts", Max: int64(most), Detail: fmt.Sprintf(
			"%d individuals are the same as %s, which makes too many facts under all their names", len(group)-1, turtle.Spell(one, nil))}
	}
	return stored + int(spelled), nil
}

// aliasCounts returns how many other names each representative has, or nil if none has any.
func (f *Facts) aliasCounts() []int32 {
	if !f.all.HasAliases() {
		return nil
	}
	counts := make([]int32, f.Terms.Len())
	for _, group := range f.all.EqualGroups() {
		counts[f.all.Representative(group[0])] = int32(len(group) - 1)
	}
	return counts
}

// Count returns how many facts the user stated, and how many more [Ontology.Graph] infers.
func (f *Facts) Count(ctx context.Context) (stated, inferred int, err error) {
	if _, err := f.size(); err != nil {
		return 0, 0, err
	}
	err = f.sweep(ctx, slices.Collect(f.all.Kinds()), func(_ rdf.Triple, isStated bool) {
		if isStated {
			stated++
		} else {
			inferred++
		}
	}, func(_ rdf.Triple, facts, assertions pairs.Set) {
		stated, inferred = stated+assertions.Len(), inferred+facts.Len()-assertions.Len()
	})
	return stated, inferred, err
}

// sweep goes through the facts of some kinds. Most relations are shown just as they are
// stored, and those it passes on whole. Of the others it visits each fact that users see.
func (f *Facts) sweep(ctx context.Context, kinds []rdf.Triple, one func(rdf.Triple, bool), whole func(kind rdf.Triple, facts, assertions pairs.Set)) error {
	const checkEvery = 1 << 16
	marks := f.marks()
	isPlain := make([]bool, len(kinds))
	parallel.For(parallel.Workers(f.all.AssertionCount()), len(kinds), func(_, i int) {
		name := keyword(kinds[i])
		isPlain[i] = marks[name]&asObject == 0 && !isReserved(f.Terms, name) && !f.steps[name] && marks.spare(f.all.Relation(kinds[i]))
	})
	seen := 0
	for i, kind := range kinds {
		if err := ctx.Err(); err != nil {
			return err
		}
		if isPlain[i] {
			whole(kind, f.all.Relation(kind), f.base.Assertions(kind))
			continue
		}
		isHidden := f.Terms.IsBlank(keyword(kind))
		if isHidden && f.base.Assertions(kind).Len() == 0 && marks[keyword(kind)]&merged == 0 {
			continue
		}
		for t, asserted := range f.all.FactsOf(kind) {
			if seen++; seen%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if stated := asserted && !f.supplied[t] && (f.all == f.base || f.base.IsAsserted(t)); stated || !f.isInternal(t) {
				one(t, stated)
			}
		}
	}
	return nil
}

// termMarks says, for each term, where it keeps a fact from being shown as it is stored.
type termMarks []uint8

const (
	asSubject = 1 << iota
	asObject
	merged
)

func (f *Facts) marks() termMarks {
	marks := make(termMarks, f.Terms.Len())
	for id := range rdf.ID(len(marks)) {
		if f.Terms.IsLiteral(id) {
			marks[id] = asSubject
		} else if rl.IsAuxiliaryTerm(f.Terms, id) {
			marks[id] = asSubject | asObject
		}
	}
	for t := range f.supplied {
		marks[t.S] |= asSubject
	}
	for id := range f.shipped {
		marks[id] |= asSubject
	}
	for _, group := range f.all.EqualGroups() {
		marks[f.all.Representative(group[0])] = asSubject | asObject | merged
	}
	return marks
}

// spare reports whether no pair of a relation is marked.
func (m termMarks) spare(relation pairs.Set) bool {
	for run := range relation.Runs() {
		for _, p := range relation.Span(run).Pairs {
			if m[pairs.First(p)]&asSubject|m[pairs.Second(p)]&asObject != 0 {
				return false
			}
		}
	}
	return true
}
