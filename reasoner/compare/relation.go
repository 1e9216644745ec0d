package compare

import (
	"fmt"
	"slices"
	"strings"
)

// Relation is one of the twenty ways in which a left protocol can relate to a
// right one. Its name is E (equivalent) or Z (specialized); then at most one of
// P, S, I and C (prefix, suffix, infix, complement to infix); then R if the left
// has fewer branches than the right, and nothing if it has as many.
//
// A relation holds when each left branch can be given a right branch of its own
// that it relates to in that way.
type Relation string

// Level is how closely two traces must agree.
type Level string

// The levels, and the first letters of relations.
const (
	// Equivalent traces have the same fluents.
	Equivalent Level = "E"
	// Specialized traces pair off, each left fluent at or below its partner.
	Specialized Level = "Z"
)

// MarshalJSON writes the empty level as null.
func (l Level) MarshalJSON() ([]byte, error) {
	if l == "" {
		return []byte("null"), nil
	}
	return []byte(`"` + l + `"`), nil
}

// Part is the part of a right branch that a left branch must agree with.
type Part string

// The parts, and the middle letters of relations.
const (
	Whole  Part = ""
	Prefix Part = "P"
	Suffix Part = "S"
	Infix  Part = "I"
	// Complement is a prefix, a suffix, or one of each that do not overlap.
	Complement Part = "C"
)

const restriction = "R"

func relationOf(level Level, part Part, restricted bool) Relation {
	if restricted {
		part += restriction
	}
	return Relation(string(level) + string(part))
}

// Relations returns the twenty relations, sorted.
func Relations() []Relation {
	var all []Relation
	for _, level := range []Level{Equivalent, Specialized} {
		for _, part := range []Part{Whole, Prefix, Suffix, Infix, Complement} {
			all = append(all, relationOf(level, part, false), relationOf(level, part, true))
		}
	}
	slices.Sort(all)
	return all
}

// ParseRelation reads the name of a relation, with its letters in any order and
// either case. As in the paper, E may be left out: "R" is ER and "ZRP" is ZPR.
func ParseRelation(name string) (Relation, error) {
	letters := strings.ToUpper(strings.TrimSpace(name))
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	if letters != "" && !strings.ContainsAny(letters, "EZ") {
		letters += string(Equivalent)
	}
	for _, r := range Relations() {
		if slices.Equal(sorted(string(r)), sorted(letters)) {
			return r, nil
		}
	}
	return "", fmt.Errorf("%q is not a relation: write E (equivalent) or Z (specialized), "+
		"then at most one of P, S, I and C (prefix, suffix, infix, complement to infix), "+
		"then R if the left has fewer branches, as in ZPR", name)
}

// Level returns the relation's first letter.
func (r Relation) Level() Level { return Level(r[:min(1, len(r))]) }

// Part returns the relation's middle letter, or [Whole] if it has none.
func (r Relation) Part() Part {
	return Part(strings.TrimSuffix(string(r[len(r.Level()):]), restriction))
}

// Restricted reports whether the relation asks for fewer left branches than right ones.
func (r Relation) Restricted() bool { return strings.HasSuffix(string(r), restriction) }

// Implies reports whether other must hold wherever r does. E implies Z; a whole
// implies a prefix and a suffix; and each of those implies I and C.
func (r Relation) Implies(other Relation) bool {
	if r.Restricted() != other.Restricted() || r.Level() == Specialized && other.Level() == Equivalent {
		return false
	}
	switch part := other.Part(); r.Part() {
	case Whole, part:
		return true
	case Prefix, Suffix:
		return part == Infix || part == Complement
	}
	return false
}

// Answer says whether a relation holds.
type Answer string

// The answers.
const (
	Yes Answer = "yes"
	No  Answer = "no"
	// Undecided means that a limit was passed before the answer was known.
	Undecided Answer = "undecided"
	// NoSuchRelation answers a name that [ParseRelation] refuses.
	NoSuchRelation Answer = "no such relation"
)
