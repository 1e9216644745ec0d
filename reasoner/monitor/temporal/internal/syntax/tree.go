// Package syntax reads the text of constraints into trees.
package syntax

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// File is the statements of one or more texts.
type File struct {
	Rules       []*Rule
	Latest      []*Node
	Forgets     []*Forget
	Constraints []*Constraint
}

// Rule is "Head :- Body.", or a fact, whose body is an empty conjunction.
type Rule struct {
	At   Place
	Head term.Term
	Body *Node
}

// Forget is a past constraint: "forget Targets when Body."
type Forget struct {
	Name    string
	Targets []*Node
	Body    *Node
}

// Constraint is "Name: after After unless Unless Formula during During repair Repairs.",
// or, if it has When, "Name: Repairs when When."
type Constraint struct {
	Name                   string
	After, Formula, During *Node
	Unless                 []*Node
	Repairs                []*Repair
	When                   *Node
	// Text is the formula, or When, as it was written.
	Text string
}

// Repair is "prevent(Action)" or, if it has a Condition, "allow(Action, Condition)".
type Repair struct {
	Action, Condition *Node
	Text              string
}

// Op is the form of a [Node].
type Op uint8

// The forms of a node. Those without a comment just have Kids.
const (
	Atom Op = iota // Pattern and Tense: an event or a fact, or in an expression a value
	And
	Or
	Not
	Implies
	Compare    // Name is the operator
	Builtin    // Name, and the arguments of Pattern.Term
	Arithmetic // Name is the operator
	Aggregate  // Name; Kids are the body and, except in count, the value

	Always
	Never
	Eventually
	Next
	Until

	Then
	Choice
	Shuffle
	Repeat // from Least to Most times
)

// Unbounded is the Most of * and +.
const Unbounded = -1

// Tense says in which part of the history an atom looks.
type Tense uint8

// The tenses.
const (
	Plain   Tense = iota
	Now           // the events of this state
	Current       // P
	Past          // PNV
)

// Node is a formula, a condition, an expression or a regular expression.
type Node struct {
	Op          Op
	At          Place
	Name        string
	Pattern     event.Pattern
	Tense       Tense
	Least, Most int
	Kids        []*Node
}

// Join returns a node at the place of the first of its kids.
func Join(op Op, kids ...*Node) *Node { return &Node{Op: op, At: kids[0].At, Kids: kids} }

// Negation returns the opposite of a condition, in the form that shows most variables.
func Negation(n *Node) *Node {
	switch n.Op {
	case Not:
		return n.Kids[0]
	case Implies:
		return Join(And, n.Kids[0], Join(Not, n.Kids[1]))
	}
	return Join(Not, n)
}

// Conjuncts returns the parts of a conjunction, however it was bracketed.
func (n *Node) Conjuncts() (parts []*Node) {
	if n.Op != And {
		return []*Node{n}
	}
	for _, kid := range n.Kids {
		parts = append(parts, kid.Conjuncts()...)
	}
	return parts
}

// Contains reports whether n, or any node in it, passes a test.
func (n *Node) Contains(test func(*Node) bool) bool {
	if n == nil {
		return false
	}
	for _, kid := range n.Kids {
		if kid.Contains(test) {
			return true
		}
	}
	return test(n)
}

// IsTemporal reports whether there is a temporal operator in n.
func (n *Node) IsTemporal() bool {
	return n.Contains(func(m *Node) bool { return Always <= m.Op && m.Op <= Until })
}

// Variables returns the variables in n, apart from those inside nodes of the given forms.
func (n *Node) Variables(except ...Op) event.Variables {
	if n == nil || slices.Contains(except, n.Op) {
		return nil
	}
	found := n.Pattern.Variables()
	for _, kid := range n.Kids {
		found = found.With(kid.Variables(except...))
	}
	return found
}

// Place is a point in a text.
type Place struct {
	text   *text
	offset int
}

type text struct {
	name  string
	bytes []byte
}

// Position returns the place as messages give it.
func (p Place) Position() rdf.Position {
	fault, _ := errors.AsType[*rdf.SyntaxError](p.Errorf(""))
	return fault.Position
}

// Errorf returns an *rdf.SyntaxError at the place.
func (p Place) Errorf(format string, args ...any) error { return p.Wrap(fmt.Errorf(format, args...)) }

// Wrap returns an *rdf.SyntaxError at the place, with a cause.
func (p Place) Wrap(cause error) error {
	return source.Fault(p.text.name, p.text.bytes, p.offset, cause)
}
