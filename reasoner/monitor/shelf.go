package monitor

import (
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
)

// shelf holds a thread's fluents that are about agents who no longer play their parts. A role may pass
// through any number of agents, so only [shelf.all] looks at them all. A nil shelf is empty.
type shelf struct {
	items map[shelfKey]shelved
	// forms are the walker's fluents that have been shelved, for whichever agents.
	forms []*model.Fluent
	// firm and conditional count the commitments, and added all that was ever shelved.
	firm, conditional, added int
}

type shelfKey struct {
	form *model.Fluent
	text string
}

type shelved struct {
	castFluent
	serial int
}

func keyOf(f castFluent) shelfKey { return shelfKey{f.Fluent, f.String()} }

func (s *shelf) clone() *shelf {
	if s == nil {
		return nil
	}
	twin := *s
	twin.items, twin.forms = maps.Clone(s.items), slices.Clone(s.forms)
	return &twin
}

func (s *shelf) len() int {
	if s == nil {
		return 0
	}
	return len(s.items)
}

func (s *shelf) has(key shelfKey) bool { return s != nil && s.items[key].Fluent != nil }

func (s *shelf) commitments() (firm, conditional int) {
	if s == nil {
		return 0, 0
	}
	return s.firm, s.conditional
}

func (s *shelf) count(f *model.Fluent, change int) {
	if f.Conditional {
		s.conditional += change
	} else if f.Commitment {
		s.firm += change
	}
}

func (s *shelf) add(f castFluent) {
	key := keyOf(f)
	if s.has(key) {
		return
	}
	if !slices.Contains(s.forms, f.Fluent) {
		s.forms = append(s.forms, f.Fluent)
	}
	s.added++
	s.items[key] = shelved{f, s.added}
	s.count(f.Fluent, 1)
}

// remove reports whether the fluent was there.
func (s *shelf) remove(f castFluent) bool {
	key := keyOf(f)
	if !s.has(key) {
		return false
	}
	delete(s.items, key)
	s.count(f.Fluent, -1)
	return true
}

// all returns the fluents in the order in which they were shelved.
func (s *shelf) all() []shelved {
	if s == nil {
		return nil
	}
	return slices.SortedFunc(maps.Values(s.items), func(a, b shelved) int { return a.serial - b.serial })
}
