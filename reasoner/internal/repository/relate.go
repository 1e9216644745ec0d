package repository

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
)

// links holds how the members of a repository stand to one another.
type links struct {
	kindOf []int
	// byKind holds, for each kind, the members that it has a row for, in order. Its own are among them.
	byKind [][]link
	rows   int
}

type link struct {
	right int
	*compare.Standing
}

// from yields the members that a left one has a row for, in order.
func (l *links) from(left int) iter.Seq2[int, *compare.Standing] {
	return func(yield func(int, *compare.Standing) bool) {
		for _, to := range l.byKind[l.kindOf[left]] {
			if to.right != left && !yield(to.right, to.Standing) {
				return
			}
		}
	}
}

// relater compares one protocol of each kind with one of each other that the index leaves.
type relater struct {
	batch *relate.Batch
	kinds []kind
	// firsts holds the first member of each kind, and sharing how many kinds have each form.
	firsts  []*member
	sharing map[int]int
	// settled holds, for pairs of forms, a standing in which all follows from the wholes.
	settled map[[2]int]settled
}

// settled serves any pair for which no more is possible than is covered.
type settled struct {
	*compare.Standing
	covered relate.Possible
}

func (r *repository) relate(ctx context.Context, maxRows int) (*links, error) {
	o := newOutlines(r.model.Fluents(), r.members)
	kinds, err := findKinds(ctx, o, r.members)
	if err != nil {
		return nil, err
	}
	rel := &relater{batch: r.batch, kinds: kinds, sharing: map[int]int{}, settled: map[[2]int]settled{}}
	l := &links{kindOf: make([]int, len(r.members)), byKind: make([][]link, len(kinds))}
	for i, k := range kinds {
		rel.firsts = append(rel.firsts, r.members[k.members[0]])
		rel.sharing[k.form]++
		for _, m := range k.members {
			l.kindOf[m] = i
		}
	}
	x, err := newIndex(ctx, o, rel.firsts)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	for left, k := range kinds {
		candidates = x.candidates(candidates[:0], left)
		if l.byKind[left], err = rel.linksOf(ctx, left, candidates); err != nil {
			return nil, err
		}
		others := len(l.byKind[left])
		if len(k.members) > 1 {
			others--
		}
		if l.rows += len(k.members) * others; l.rows > maxRows {
			return nil, &rdf.LimitError{Limit: "max-rows", Max: int64(maxRows), Detail: fmt.Sprintf("too many pairs of the %d protocols are related to list them", len(r.members))}
		}
	}
	return l, nil
}

func (r *relater) linksOf(ctx context.Context, left int, candidates []candidate) (found []link, err error) {
	for _, c := range candidates {
		if c.right == left && len(r.kinds[left].members) == 1 {
			continue
		}
		standing, err := r.standing(ctx, left, c.right, c.possible)
		if err != nil {
			return nil, err
		}
		if standing.IsEmpty() {
			continue
		}
		for _, m := range r.kinds[c.right].members {
			found = append(found, link{m, standing})
		}
	}
	slices.SortFunc(found, func(a, b link) int { return cmp.Compare(a.right, b.right) })
	return found, ctx.Err()
}

func (r *relater) standing(ctx context.Context, left, right int, possible relate.Possible) (*compare.Standing, error) {
	forms := [2]int{r.kinds[left].form, r.kinds[right].form}
	recurs := r.sharing[forms[0]] > 1 || r.sharing[forms[1]] > 1
	if known, found := r.settled[forms]; found && possible&^known.covered == 0 {
		return known.Standing, nil
	}
	standing, err := r.batch.Relate(ctx, r.firsts[left].prepared, r.firsts[right].prepared, possible)
	if err != nil || !recurs || len(standing.Undecided) > 0 || standing.WithinUndecided {
		return standing, err
	}
	// E and Z are settled either way, and so is all that the one which holds implies.
	switch whole := standing.Whole(); {
	case len(standing.Strongest) == 0:
		r.settled[forms] = settled{standing, relate.E | relate.Z}
	case whole.Level() == compare.Equivalent:
		r.settled[forms] = settled{standing, relate.Anything}
	case whole != "" && len(standing.Strongest) == 1:
		r.settled[forms] = settled{standing, relate.E | specialized}
	}
	return standing, nil
}
