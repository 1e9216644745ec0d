package repository

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
)

// Rank compares one protocol with each of the others. It cannot be skipped, and need not be among them.
func Rank(ctx context.Context, like *model.Protocol, protocols []*model.Protocol, options catalog.Options) (*catalog.Ranking, error) {
	if _, err := like.Graph(ctx); err != nil {
		return nil, err
	}
	if !slices.Contains(protocols, like) {
		protocols = append([]*model.Protocol{like}, protocols...)
	}
	r, err := open(ctx, protocols, options)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(r.members, func(m *member) bool { return m.Protocol == like })
	if at < 0 {
		return nil, r.refusal()
	}
	x, err := newIndex(ctx, newOutlines(r.model.Fluents(), r.members), r.members)
	if err != nil {
		return nil, err
	}
	left := r.members[at]
	ranking := &catalog.Ranking{Like: left.entry(), Ranking: []catalog.Candidate{}}
	for i, m := range r.members {
		if i == at {
			continue
		}
		l, err := r.batch.Liken(ctx, left.prepared, m.prepared, [2]relate.Possible{x.possible(at, int32(i)), x.possible(i, int32(at))})
		if err != nil {
			return nil, err
		}
		ranking.Ranking = append(ranking.Ranking, catalog.Candidate{
			Protocol: m.Name(), IRI: m.IRI(), Standing: l.Standing, Reverse: l.Inverse,
			Inverse: l.Inverse.Strongest, InverseUndecided: l.Inverse.Undecided, Similarity: l.F, Equivalence: l.G,
		})
	}
	slices.SortStableFunc(ranking.Ranking, func(a, b catalog.Candidate) int {
		return cmp.Or(compareScores(b.Similarity, a.Similarity), compareScores(b.Equivalence, a.Equivalence), directions(b)-directions(a))
	})
	ranking.Caveats = r.caveats()
	return ranking, nil
}

// directions counts the directions in which some relation holds.
func directions(c catalog.Candidate) int { return min(len(c.Strongest), 1) + min(len(c.Inverse), 1) }

// compareScores puts a score that is unknown below all others.
func compareScores(a, b *compare.Score) int {
	switch {
	case a == b:
		return 0
	case a == nil:
		return -1
	case b == nil:
		return 1
	}
	return a.Exact.Cmp(b.Exact)
}
