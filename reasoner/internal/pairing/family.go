package pairing

import (
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// Family is a list of sets from one protocol.
type Family struct {
	Sets []fluent.Set
	// fluents lists those in any set. Within this package a fluent goes by its
	// place there, which index gives.
	fluents []fluent.ID
	index   fluent.Index
	// counts is filled in by occurrences.
	counts []int32
	// numbered is filled in by Equals.
	numbered *fluent.Pool
}

// NewFamily returns the family of these sets, which must not change afterwards.
func NewFamily(sets []fluent.Set) *Family {
	var all fluent.Mask
	for _, set := range sets {
		all.AddAll(set)
	}
	family := &Family{Sets: sets, index: fluent.NewIndex(all), fluents: make([]fluent.ID, 0, all.Set().Len())}
	for f := range all.Set().All() {
		family.fluents = append(family.fluents, f)
	}
	return family
}

// places returns the fluents of a set, in the memory of room.
func (family *Family) places(room []int32, set int) []int32 {
	return family.index.AppendPlaces(room[:0], family.Sets[set])
}

// occurrences counts, for each fluent, the sets that have it.
func (family *Family) occurrences() []int32 {
	if family.counts == nil {
		family.counts = make([]int32, len(family.fluents))
		var places []int32
		for set := range family.Sets {
			places = family.places(places, set)
			for _, f := range places {
				family.counts[f]++
			}
		}
	}
	return family.counts
}

// Actors adds to a set the actors that the family's fluents name.
func (family *Family) Actors(table *fluent.Table, actors map[rdf.ID]bool) {
	for _, f := range family.fluents {
		table.Rename(f, func(actor rdf.ID) rdf.ID {
			actors[actor] = true
			return actor
		})
	}
}

// Fluents returns those that are in any of the sets. The result must not be changed.
func (family *Family) Fluents() []fluent.ID { return family.fluents }

// Equals returns the [Links.Agreements] without subsumption, where only the left's actors are renamed, no
// two to one name that the right has. It keeps an index of the right's sets, which must be distinct, and
// so suits a family that is met again and again.
func (family *Family) Equals(meter *budget.Meter, table *fluent.Table, rename func(rdf.ID) rdf.ID, right *Family) (found []Agreement) {
	if right.numbered == nil {
		right.numbered = &fluent.Pool{}
		for _, set := range right.Sets {
			right.numbered.Add(0, set)
		}
	}
	image := make([]fluent.ID, len(family.fluents))
	for place, f := range family.fluents {
		image[place] = table.Rename(f, rename)
	}
	meter.Spend(fluentCost * len(image))
	var places []int32
	var renamed fluent.Set
	for set := 0; set < len(family.Sets) && meter.Spend(2+len(places)/2); set++ {
		places, renamed = family.places(places, set), renamed[:0]
		for _, f := range places {
			renamed = renamed.Insert(image[f])
		}
		if other, isThere := right.numbered.Find(0, renamed); isThere {
			found = append(found, Agreement{int32(set), int32(other)})
		}
	}
	return found
}

// Symmetric reports whether exchanging two actors turns each set of the family
// into a set of the family that is alike. The sets must be distinct. If the meter
// refuses, the answer is no.
func (family *Family) Symmetric(meter *budget.Meter, table *fluent.Table, a, b rdf.ID, alike func(set, other int) bool) bool {
	exchange := func(actor rdf.ID) rdf.ID {
		switch actor {
		case a:
			return b
		case b:
			return a
		}
		return actor
	}
	occurs := family.occurrences()
	image, moved := make([]fluent.ID, len(family.fluents)), false
	for place, f := range family.fluents {
		g := table.Rename(f, exchange)
		if other, found := family.index.Place(g); !found || occurs[other] != occurs[place] || !meter.Spend(1) {
			return false
		}
		image[place], moved = g, moved || g != f
	}
	if !moved {
		return true
	}
	var sets fluent.Pool
	for _, set := range family.Sets {
		if sets.Add(0, set); !meter.Spend(2 + len(set)) {
			return false
		}
	}
	var places []int32
	var exchanged fluent.Set
	for set := range family.Sets {
		places, exchanged = family.places(places, set), exchanged[:0]
		for _, f := range places {
			exchanged = exchanged.Insert(image[f])
		}
		if other, found := sets.Find(0, exchanged); !found || !alike(set, int(other)) || !meter.Spend(2+len(places)/2) {
			return false
		}
	}
	return true
}
