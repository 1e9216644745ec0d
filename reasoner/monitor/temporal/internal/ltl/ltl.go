// Package ltl checks linear temporal logic on a finite trace by progression: each
// state rewrites what is owed into what the rest of the trace owes.
package ltl

import (
	"errors"
	"math/bits"
	"slices"
)

// maxOperators is the number of temporal operators that a formula may have.
const maxOperators = 63

// maxClauses bounds the ways in which a formula may yet come true.
const maxClauses = 1024

// The errors of a formula that is too large.
var (
	errTooLong  = errors.New("a formula may have 63 temporal operators at most: split it into several constraints")
	errTooBroad = errors.New("the formula has more than 1024 ways left to come true: split it into several constraints")
)

type op uint8

const (
	constant op = iota
	leaf
	and
	or
	next
	until
	release
)

// Formula is in negation normal form.
type Formula struct {
	op op
	// positive tells true from false, a leaf from its negation, and a next that needs a state from one that does not.
	positive bool
	// number is that of a leaf or, once compiled, of an operator's bit.
	number      int
	left, right *Formula
}

// Leaf returns the condition on one state that has the given number.
func Leaf(number int) *Formula { return &Formula{op: leaf, positive: true, number: number} }

// And returns f ∧ g.
func And(f, g *Formula) *Formula { return &Formula{op: and, left: f, right: g} }

// Or returns f ∨ g.
func Or(f, g *Formula) *Formula { return &Formula{op: or, left: f, right: g} }

// Next holds if there is a next state, and f holds there.
func Next(f *Formula) *Formula { return &Formula{op: next, positive: true, left: f} }

// Until holds if g holds now or later, and f in each state before that.
func Until(f, g *Formula) *Formula { return &Formula{op: until, left: f, right: g} }

// Eventually holds if f holds now or later.
func Eventually(f *Formula) *Formula { return Until(&Formula{positive: true}, f) }

// Never holds if f holds neither now nor later.
func Never(f *Formula) *Formula { return Not(Eventually(f)) }

// Not returns ¬f.
func Not(f *Formula) *Formula {
	if f == nil {
		return nil
	}
	duals := [...]op{constant: constant, leaf: leaf, and: or, or: and, next: next, until: release, release: until}
	return &Formula{op: duals[f.op], positive: !f.positive, number: f.number, left: Not(f.left), right: Not(f.right)}
}

// needsState reports whether f is false of a trace with no states.
func (f *Formula) needsState() bool {
	switch f.op {
	case and:
		return f.left.needsState() || f.right.needsState()
	case or:
		return f.left.needsState() && f.right.needsState()
	case next:
		return f.positive
	}
	return f.op == until
}

// Program is a formula that is ready for progression.
type Program struct {
	// owed has, for each bit, the formula that it asks of the next state.
	owed []*Formula
	// strong has the bits that are unmet if there is no next state.
	strong uint64
}

// Compile takes over a formula, no part of which may be shared.
func Compile(f *Formula) (*Program, error) {
	p := &Program{owed: []*Formula{f}}
	if f.needsState() {
		p.strong = 1
	}
	if p.number(f); len(p.owed) > 1+maxOperators {
		return nil, errTooLong
	}
	return p, nil
}

func (p *Program) number(f *Formula) {
	if f == nil {
		return
	}
	if f.op >= next {
		f.number = len(p.owed)
		if p.owed = append(p.owed, f); f.op == next {
			p.owed[f.number] = f.left
		}
		if f.needsState() {
			p.strong |= 1 << f.number
		}
	}
	p.number(f.left)
	p.number(f.right)
}

// Debt is what the rest of a trace owes: all the bits of any one clause. The
// clauses are sorted and none includes another, so equal debts are equal slices.
type Debt []uint64

// Start returns what a whole trace owes.
func Start() Debt { return Debt{1} }

// Failed reports whether the trace has broken the formula, whatever follows.
func (d Debt) Failed() bool { return len(d) == 0 }

// Paid reports whether the trace has met the formula, whatever follows.
func (d Debt) Paid() bool { return len(d) == 1 && d[0] == 0 }

// CanEnd reports whether the formula holds if the trace ends here.
func (p *Program) CanEnd(d Debt) bool {
	return slices.ContainsFunc(d, func(clause uint64) bool { return clause&p.strong == 0 })
}

// Step returns what is owed after one more state. It asks only for the leaves that it needs.
func (p *Program) Step(d Debt, holds func(leaf int) bool) (Debt, error) {
	s := step{holds: holds}
	var after Debt
	for _, clause := range d {
		all := Debt{0}
		for ; clause != 0 && !all.Failed(); clause &= clause - 1 {
			all = s.both(all, s.expand(p.owed[bits.TrailingZeros64(clause)]))
		}
		after = s.either(after, all)
	}
	return after, s.err
}

type step struct {
	holds func(leaf int) bool
	err   error
}

func (s *step) expand(f *Formula) Debt {
	switch f.op {
	case constant, leaf:
		if f.positive == (f.op == constant || s.holds(f.number)) {
			return Debt{0}
		}
		return nil
	case and:
		return s.both(s.expand(f.left), s.expand(f.right))
	case or:
		return s.either(s.expand(f.left), s.expand(f.right))
	case until:
		return s.either(s.expand(f.right), s.both(s.expand(f.left), Debt{1 << f.number}))
	case release:
		return s.both(s.expand(f.right), s.either(s.expand(f.left), Debt{1 << f.number}))
	}
	return Debt{1 << f.number}
}

func (s *step) both(d, e Debt) Debt {
	switch {
	case d.Paid():
		return e
	case e.Paid():
		return d
	}
	var product Debt
	for i := 0; i < len(d) && s.err == nil; i++ {
		row := make(Debt, len(e))
		for j := range e {
			row[j] = d[i] | e[j]
		}
		product = s.minimal(append(product, row...))
	}
	return product
}

func (s *step) either(d, e Debt) Debt {
	switch {
	case d.Failed():
		return e
	case e.Failed():
		return d
	}
	return s.minimal(slices.Concat(d, e))
}

// minimal drops, in place, each clause that includes another. That other sorts first.
func (s *step) minimal(d Debt) Debt {
	slices.Sort(d)
	kept := d[:0]
	for _, clause := range d {
		if !slices.ContainsFunc(kept, func(other uint64) bool { return other&^clause == 0 }) {
			kept = append(kept, clause)
		}
	}
	if len(kept) > maxClauses {
		s.err = errTooBroad
		return nil
	}
	return kept
}
