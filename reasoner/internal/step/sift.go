package step

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// sieve spares a step from trying each of thousands of open commitments.
//
// A step's shape does not show which content a held fluent has, unless that is above or
// below one of the step's, nor which actor, unless that is one of the step's. Fluents that
// differ in no more give it one shape, so under self-contained rules one can be tried for all.
type sieve struct {
	profiles dense.Map[fluent.ID, *profile]
	builds   map[string]int32
	// contents is how many the catalog had when the profiles were made.
	contents int
	// A content is one of the step's, or above one, if it is marked with the present stamp.
	own, above dense.Map[fluent.ID, uint64]
	stamp      uint64
	// individuals are those of the step.
	individuals []rdf.ID
}

// profile is what the shape of a step can show of a fluent.
type profile struct {
	// build numbers its kinds, and how its actors and its contents compare with one
	// another. filled numbers those together with the contents themselves.
	build, filled   int32
	actors          []rdf.ID
	contents, above []fluent.ID
}

// look is all that the step in hand can see of a fluent.
type look struct {
	build int32
	// actors holds those that are the step's, and zero for the others.
	actors [3]rdf.ID
}

// fewFluents can be tried one by one for less than it takes to sift them.
const fewFluents = 8

// sift settles the fluents that are found to make no difference, and returns the others.
func (s *Stepper) sift(ctx context.Context, e *Event, d *decision, fluents fluent.Set) (fluent.Set, error) {
	if _, _, err := s.stage(e, d.given); err != nil {
		return nil, err
	}
	s.shapes.measure(s.scene)
	s.sieve.begin(s.catalog.Table, s.catalog.Contents(), s.shapes.bindings)
	var others fluent.Set
	matters := map[look]bool{}
	for f := range fluents.All() {
		seen, isSimple := s.sieve.look(s.sieve.profile(s.catalog.Table, f))
		if !isSimple {
			others = others.Insert(f)
			continue
		}
		does, tried := matters[seen]
		if !tried {
			trial, err := s.try(ctx, e, d, fluent.SetOf(f))
			if err != nil {
				return nil, err
			}
			does, matters[seen] = trial != nil, trial != nil
		}
		if does {
			others = others.Insert(f)
		}
	}
	d.settled = fluent.AppendUnion(nil, d.settled, fluent.AppendDifference(nil, fluents, others))
	return others, nil
}

func (v *sieve) begin(table *fluent.Table, known int, step bindings) {
	if v.contents != known {
		*v = sieve{contents: known, builds: map[string]int32{}}
	}
	v.stamp++
	v.individuals = append(v.individuals[:0], step.individuals...)
	for _, c := range step.contents {
		v.own.Set(c, v.stamp)
		for _, general := range v.profile(table, c).above {
			v.above.Set(general, v.stamp)
		}
	}
}

// look returns false for a fluent with more actors than a look has room for.
func (v *sieve) look(p *profile) (seen look, isSimple bool) {
	if len(p.actors) > len(seen.actors) {
		return seen, false
	}
	if seen.build = p.build; v.touches(p) {
		seen.build = p.filled
	}
	for i, actor := range p.actors {
		if slices.Contains(v.individuals, actor) {
			seen.actors[i] = actor
		}
	}
	return seen, true
}

func (v *sieve) touches(p *profile) bool {
	return slices.ContainsFunc(p.contents, func(c fluent.ID) bool { return v.above.Get(c) == v.stamp }) ||
		slices.ContainsFunc(p.above, func(c fluent.ID) bool { return v.own.Get(c) == v.stamp })
}

func (v *sieve) profile(table *fluent.Table, f fluent.ID) *profile {
	if p := v.profiles.Get(f); p != nil {
		return p
	}
	var alone shapes
	alone.reset()
	alone.fluent(table, f)
	alone.order(table)
	p := &profile{build: v.number(alone.key), actors: alone.bindings.individuals, contents: alone.bindings.contents}
	for _, c := range p.contents {
		alone.number(int(c))
		p.above = table.AppendAbove(p.above, c)
	}
	p.filled = v.number(alone.key)
	v.profiles.Set(f, p)
	return p
}

func (v *sieve) number(key []byte) int32 {
	n, known := v.builds[string(key)]
	if !known {
		n, v.builds[string(key)] = int32(len(v.builds)), int32(len(v.builds))
	}
	return n
}
