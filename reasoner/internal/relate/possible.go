package relate

import "github.com/parley-reasoner/parley/reasoner/compare"

// Possible is a set of relations that have not been ruled out, with or without R alike.
// Without E or Z, the left's outcomes are not within the right's at that level either.
type Possible uint16

// The sets of one relation.
const (
	E Possible = 1 << iota
	Z
	EP
	ZP
	ES
	ZS
	EI
	ZI
	EC
	ZC
	// Anything rules nothing out.
	Anything Possible = 1<<iota - 1
)

func (p Possible) has(r compare.Relation) bool { return p&only(r) != 0 }

func only(r compare.Relation) Possible {
	equivalent := E
	switch r.Part() {
	case compare.Whole:
	case compare.Prefix:
		equivalent = EP
	case compare.Suffix:
		equivalent = ES
	case compare.Infix:
		equivalent = EI
	case compare.Complement:
		equivalent = EC
	}
	if r.Level() == compare.Specialized {
		return equivalent << 1
	}
	return equivalent
}
