package querydata

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// fewRelations are searched one by one, however often.
const fewRelations = 8

// Searches remembers how runs have looked for a term in all the properties, and all the classes,
// of a graph. Many goroutines may use it. The zero Searches is ready to use.
type Searches struct{ properties, classes atomic.Pointer[uses] }

// uses finds the relations of a list that have a term. It indexes a column once searching them one by one has cost as much.
type uses struct {
	listed  []relation
	size    int
	columns [2]struct {
		searched atomic.Int64
		once     sync.Once
		// index pairs each term with the places of its relations in the list.
		index *pairs.Index
	}
}

// usesOf returns the uses of a catalog's relations, which are the latest ones if those are of the same.
func usesOf(c *catalog, latest *atomic.Pointer[uses]) *uses {
	isSame := func(a, b relation) bool { return a.Is(b.Set) }
	if u := latest.Load(); u != nil && slices.EqualFunc(u.listed, c.listed, isSame) {
		return u
	}
	u := &uses{listed: c.listed, size: c.size}
	latest.Store(u)
	return u
}

// each visits, in order, the listed relations that may have a term in a column, and all if the term is zero.
// It reports whether visit accepted them all.
func (c *catalog) each(column pairs.Column, term rdf.ID, visit func(relation) bool) bool {
	if term != 0 && len(c.listed) > fewRelations {
		if c.uses == nil {
			c.uses = usesOf(c, c.shared)
		}
		if index := c.uses.index(column); index != nil {
			return !slices.ContainsFunc(index.Row(term), func(use pairs.Pair) bool { return !visit(c.listed[pairs.Second(use)]) })
		}
	}
	return !slices.ContainsFunc(c.listed, func(r relation) bool { return !visit(r) })
}

// index counts a search, and returns nil while there have been too few.
func (u *uses) index(column pairs.Column) *pairs.Index {
	c := &u.columns[column]
	if c.searched.Load() <= int64(u.size) {
		c.searched.Add(int64(len(u.listed)))
		return nil
	}
	c.once.Do(func() {
		all := make([]pairs.Pair, 0, u.size)
		for place, r := range u.listed {
			for _, p := range r.Sorted() {
				if column == pairs.Object {
					p = pairs.Swap(p)
				}
				all = append(all, pairs.Pack(pairs.First(p), rdf.ID(place)))
			}
		}
		c.index = pairs.New(new(radix.Sorter).Unique(all), 0).Index(pairs.Subject)
	})
	return c.index
}
