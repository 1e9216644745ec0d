// Package catalog describes a repository of protocols: how every pair relates, or how
// like one protocol each of the others is. Package reasoner works that out, and the
// answers are those of package compare.
package catalog

import (
	"cmp"
	"math/big"

	"github.com/parley-reasoner/parley/reasoner/compare"
)

// DefaultMaxRows is the default of [Options.MaxRows].
const DefaultMaxRows = 10_000_000

// Options adjust a catalog or a ranking. A zero field means its default.
type Options struct {
	// Protocols (--protocols) names those to relate or rank. None means all.
	Protocols []string
	// SkipBroken (--skip-broken) goes on without the protocols that have mistakes
	// or are too large to explore, and names them in the result. Otherwise they are an error.
	SkipBroken bool
	// MaxRows (--max-rows) is the most rows that a catalog may have.
	MaxRows int
	// MaxAlignments and MaxWork are those of [compare.Options], for each pair.
	MaxAlignments, MaxWork int
}

// Catalog is every relation in a repository. It marshals to the JSON of the catalog command.
type Catalog struct {
	// Protocols holds the names in order, and Entries says more of each.
	Protocols []string `json:"protocols"`
	Entries   []Entry  `json:"entries"`
	// Classes groups the protocols that are equivalent, and stand alike to all others as wholes.
	Classes [][]string `json:"classes"`
	// Order is the relations between those classes as wholes, without any that follow from others.
	Order []Edge `json:"order"`
	Caveats
	// Relations has a row for each ordered pair of different protocols that is related,
	// is undecided, or has its outcomes within. It is in order of the left, then of the right.
	Relations []Row `json:"relations"`
}

// Entry describes a protocol.
type Entry struct {
	Name string `json:"name"`
	// IRI is empty for an anonymous protocol.
	IRI  string `json:"iri"`
	File string `json:"file"`
	// Branches is nil if there are too many to count.
	Branches *big.Int `json:"branches"`
	Outcomes int      `json:"outcomes"`
}

// Row says how one protocol stands to another.
type Row struct {
	Left  string `json:"left"`
	Right string `json:"right"`
	*compare.Standing
}

// Edge says that each protocol of one class is E, Z, ER or ZR to each of another. It is E only
// between classes that a third protocol tells apart, by the names of their actors.
type Edge struct {
	// From and To are places in Catalog.Classes.
	From     int              `json:"from"`
	To       int              `json:"to"`
	Relation compare.Relation `json:"relation"`
}

// Caveats say what a result leaves open.
type Caveats struct {
	// Skipped is empty unless skipping was asked for.
	Skipped []Skipped `json:"skipped"`
	// Limits are the limits that left something undecided or unknown.
	Limits []compare.Limit `json:"limits"`
	// Incomplete says that reasoning could not fully use some axiom.
	Incomplete bool `json:"incomplete,omitzero"`
}

// Skipped is a protocol that could not be explored, or a file that could not be read.
type Skipped struct {
	// Protocol is empty for a file.
	Protocol string `json:"protocol"`
	File     string `json:"file"`
	// Reasons holds its mistakes, or the limit that it passed.
	Reasons []string `json:"reasons"`
}

// String says what is left out, and the first reason, which for a file begins with its name.
func (s Skipped) String() string {
	return cmp.Or(s.Protocol, "A file") + " is left out: " + s.Reasons[0]
}
