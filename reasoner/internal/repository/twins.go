package repository

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// kind is protocols that no relation can tell apart: they have the same stretches, but for the
// names of roles that no other protocol mentions. The first stands for all.
type kind struct {
	members []int
	// form is shared by the kinds that have the same actors, and as many branches with each outcome.
	// They stand alike to other protocols as wholes.
	form int
}

// sorter sorts a repository into kinds. It may miss a likeness, which only costs time.
type sorter struct {
	*outlines
	members []*member
	// mentions counts the protocols that have each actor in an act or a fluent.
	mentions    map[rdf.ID]int
	sets, forms fluent.Pool
	shapes      stretch.Shapes
	scratch     fluent.Set
}

func findKinds(ctx context.Context, o *outlines, members []*member) ([]kind, error) {
	s := &sorter{outlines: o, members: members, mentions: map[rdf.ID]int{}}
	for _, m := range members {
		s.countMentions(m)
	}
	forms, casts, sizes := make([]int, len(members)), make([]*cast, len(members)), map[int]int{}
	for i := 0; i < len(members) && ctx.Err() == nil; i++ {
		forms[i] = -1 - i
		if m := members[i]; m.stretches != nil {
			casts[i] = s.castOf(m)
			forms[i] = s.formOf(m, casts[i])
		}
		sizes[forms[i]]++
	}
	var kinds []kind
	places := map[[2]int]int{}
	for i := 0; i < len(members) && ctx.Err() == nil; i++ {
		key := [2]int{forms[i]}
		if sizes[forms[i]] > 1 {
			key[1] = int(s.shapes.Number(members[i].stretches, casts[i].number))
		}
		place, known := places[key]
		if !known {
			place, places[key], kinds = len(kinds), len(kinds), append(kinds, kind{form: forms[i]})
		}
		kinds[place].members = append(kinds[place].members, i)
	}
	return kinds, ctx.Err()
}

// countMentions looks in fluents too, since a user's rule can put any actor in one.
func (s *sorter) countMentions(m *member) {
	mentioned := map[rdf.ID]bool{}
	for _, actor := range m.actors {
		mentioned[actor] = true
	}
	for f := range m.graph.AllFluents().All() {
		s.table.Rename(f, func(actor rdf.ID) rdf.ID {
			mentioned[actor] = true
			return actor
		})
	}
	if m.stretches != nil {
		m.stretches.Replayed.Actors(s.table, mentioned)
	}
	for actor := range mentioned {
		s.mentions[actor]++
	}
}

// cast renames the roles that only one protocol mentions.
type cast struct {
	*sorter
	// roles is in the order of their stand-ins.
	roles   []rdf.ID
	renamed map[fluent.ID]fluent.ID
}

// castOf orders roles by the fluents that they have a part in, so that twins give them the same stand-ins.
func (s *sorter) castOf(m *member) *cast {
	roles := slices.DeleteFunc(slices.Clone(m.actors), func(actor rdf.ID) bool { return s.mentions[actor] > 1 })
	if len(roles) > 1 {
		parts := map[rdf.ID][]fluent.ID{}
		for id := range m.graph.AllFluents().All() {
			f, blank := s.table.At(id), s.blanked(id)
			parts[f.From], parts[f.To] = append(parts[f.From], 2*blank), append(parts[f.To], 2*blank+1)
		}
		for _, role := range roles {
			slices.Sort(parts[role])
		}
		slices.SortFunc(roles, func(a, b rdf.ID) int { return cmp.Or(slices.Compare(parts[a], parts[b]), cmp.Compare(a, b)) })
	}
	return &cast{s, roles, map[fluent.ID]fluent.ID{}}
}

func (c *cast) name(actor rdf.ID) rdf.ID {
	if at := slices.Index(c.roles, actor); at >= 0 {
		return standIn(at)
	}
	return actor
}

// number gives a set, renamed, a number that is the same for all protocols.
func (c *cast) number(set fluent.Set) uint32 {
	if len(c.roles) > 0 {
		c.scratch = c.scratch[:0]
		for f := range set.All() {
			renamed, known := c.renamed[f]
			if !known {
				renamed = c.table.Rename(f, c.name)
				c.renamed[f] = renamed
			}
			c.scratch = c.scratch.Insert(renamed)
		}
		set = c.scratch
	}
	n, _ := c.sets.Add(0, set)
	return n
}

func (s *sorter) formOf(m *member, c *cast) int {
	branches := make([][]uint64, len(m.graph.Outcomes()))
	for group, size := range m.count.ByTrace.Sizes {
		for _, word := range size.Bits() {
			branches[m.count.Outcome(group)] = append(branches[m.count.Outcome(group)], uint64(word))
		}
	}
	// The form is a sorted list of actors, and of outcomes with their numbers of branches.
	var form []uint64
	for _, actor := range m.actors {
		form = append(form, uint64(c.name(actor)))
	}
	for outcome, set := range m.graph.Outcomes() {
		counted, _ := s.forms.Add(1+c.number(set), branches[outcome])
		form = append(form, uint64(1+counted)<<32)
	}
	slices.Sort(form)
	n, _ := s.forms.Add(0, form)
	return int(n)
}
