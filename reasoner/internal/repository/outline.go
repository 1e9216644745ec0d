package repository

import (
	"math"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// standIn returns the nth of some names that no actor of a dictionary has.
func standIn(n int) rdf.ID { return math.MaxUint32/2 + rdf.ID(n) }

// outlines numbers sets of fluents without regard to who plays which role. Sets that
// agree under some alignment have outlines that agree, at the same level.
type outlines struct {
	table *fluent.Table
	// common holds the actors that every protocol names, and that so keep their names.
	common map[rdf.ID]bool
	sets   fluent.Pool
	blank  dense.Map[fluent.ID, fluent.ID]

	blanks []fluent.ID
	set    fluent.Set
}

func newOutlines(table *fluent.Table, members []*member) *outlines {
	o, naming := &outlines{table: table, common: map[rdf.ID]bool{}}, map[rdf.ID]int{}
	for _, m := range members {
		for _, actor := range m.actors {
			if naming[actor]++; naming[actor] == len(members) {
				o.common[actor] = true
			}
		}
	}
	return o
}

// cast gives every role the nth stand-in.
func (o *outlines) cast(n int) func(rdf.ID) rdf.ID {
	return func(actor rdf.ID) rdf.ID {
		if o.common[actor] {
			return actor
		}
		return standIn(n)
	}
}

// blanked returns a fluent with one name for all its roles.
func (o *outlines) blanked(f fluent.ID) fluent.ID {
	blank := o.blank.Get(f)
	if blank == 0 {
		blank = o.table.Rename(f, o.cast(0))
		o.blank.Set(f, blank)
	}
	return blank
}

// number returns the place of a set's outline in o.sets. Fluents that differ only
// by their roles get a stand-in each, so that the outline is as large as the set.
func (o *outlines) number(set fluent.Set) uint32 {
	o.blanks, o.set = o.blanks[:0], o.set[:0]
	for f := range set.All() {
		o.blanks = append(o.blanks, o.blanked(f))
	}
	slices.Sort(o.blanks)
	repeats := 0
	for i, f := range o.blanks {
		if repeats++; i == 0 || f != o.blanks[i-1] {
			repeats = 0
		} else {
			f = o.table.Rename(f, o.cast(repeats))
		}
		o.set = o.set.Insert(f)
	}
	n, _ := o.sets.Add(0, o.set)
	return n
}
