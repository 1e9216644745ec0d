// Package kb is the knowledge base: facts, rules, and all that follows from them.
//
// Each class and property is a relation in sorted runs. Derived pairs wait on an
// agenda, which admits them a stratum at a time and joins only what is new
// (update.go). Transitive properties are closed on their condensed graph
// (transitive.go), owl:sameAs rewrites terms to a representative (equality.go),
// and retraction deletes and rederives (retract.go), unless so much goes that it
// costs less to start again (restart.go).
//
// Every fact carries the round in which it was admitted, and follows from
// assertions and facts of no later round. That prunes retraction, and lets a proof be found by
// searching backward.
//
// All the state is persistent. So an overlay is a copy of a few words, and an
// update that fails is undone by going back to such a copy.
package kb

import (
	"cmp"
	"math"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb/trie"
)

// The defaults of [Options].
const (
	DefaultMaxFacts       = 50_000_000
	DefaultMaxIndividuals = 1_000_000
)

// Options stop a runaway rule with an [*rdf.LimitError]. Zero means the default.
type Options struct {
	// MaxFacts limits the inferred facts.
	MaxFacts int
	// MaxIndividuals limits the individuals and values that built-ins make in one
	// update, in rules that have made some already and are run again. Computing
	// a known value in such a rule counts for a fraction of a new one.
	MaxIndividuals int
}

// KB is a knowledge base. Changes to its facts and rules take effect at [KB.Update].
//
// Many goroutines may read a KB and make overlays on it, or one may change it.
// Updates and [KB.Conflicts] call built-ins, which may change the dictionary.
type KB struct {
	terms   *rdf.Dict
	options Options
	// owner may change in place the parts of the state that no copy shares.
	owner *trie.Owner

	relations table
	equality  equality
	// looseEqualities says that an equality may have outlived its premises, so a retraction must doubt them all.
	looseEqualities bool
	// leastRestart is the fewest lost facts for which an update starts again.
	leastRestart int
	// size and assertions are the total sizes of the relations' facts and asserted sets.
	size, assertions int
	round            pairs.Round

	// wanted are the programs to run from the next update on, and running those that the facts reflect.
	// Both lists are replaced, never changed.
	wanted  []*Program
	running []instance
	// edited lists the relations that have had assertions or retractions since the last update.
	edited []key

	// An overlay is one deeper than its parent, whose relations were base. It has changed those in forked.
	depth  int
	base   table
	forked []key
}

// New returns an empty knowledge base.
func New(terms *rdf.Dict, options Options) *KB {
	options.MaxFacts = min(cmp.Or(options.MaxFacts, DefaultMaxFacts), math.MaxInt32) // A relation counts in 32 bits.
	options.MaxIndividuals = cmp.Or(options.MaxIndividuals, DefaultMaxIndividuals)
	return &KB{terms: terms, options: options, owner: new(trie.Owner), leastRestart: leastWorthRestarting}
}

// Overlay returns a knowledge base that begins as a copy of k, with some extra
// rules unless they are nil. Neither sees later changes to the other. The cost
// does not depend on the size of k.
func (k *KB) Overlay(extra *Program) *KB {
	overlay := k.snapshot()
	overlay.depth, overlay.base, overlay.forked = k.depth+1, k.relations, nil
	overlay.edited = slices.Clone(k.edited)
	if extra != nil {
		overlay.AddRules(extra)
	}
	return &overlay
}

// Copy returns a knowledge base that begins as k is now. Neither sees later
// changes to the other. Unlike an overlay, it is as cheap to change for ever after as k.
func (k *KB) Copy() *KB {
	copied := k.snapshot()
	copied.edited, copied.forked = slices.Clone(k.edited), slices.Clone(k.forked)
	return &copied
}

// Reading returns a copy that looks terms up in a snapshot of k's dictionary. It must only be read.
func (k *KB) Reading(terms *rdf.Dict) *KB {
	copied := k.Copy()
	copied.terms = terms
	return copied
}

// Options returns the limits, defaults filled in.
func (k *KB) Options() Options { return k.options }

// LimitIndividuals replaces [Options.MaxIndividuals].
func (k *KB) LimitIndividuals(n int) { k.options.MaxIndividuals = n }

// snapshot returns the present state, which later changes to k will leave alone.
func (k *KB) snapshot() KB {
	k.owner.Freeze()
	return *k
}

// writer returns the owner with which to change the state.
func (k *KB) writer() *trie.Owner {
	k.owner = k.owner.Thawed()
	return k.owner
}

// AddRules adds a program, unless the knowledge base has it.
func (k *KB) AddRules(p *Program) {
	if !slices.Contains(k.wanted, p) {
		k.wanted = append(slices.Clip(k.wanted), p)
	}
}

// RemoveRules removes a program, and with it whatever follows only by its rules.
// Those that a program added before the next update has too are not run again.
func (k *KB) RemoveRules(p *Program) {
	k.wanted = slices.DeleteFunc(slices.Clone(k.wanted), func(other *Program) bool { return other == p })
}
