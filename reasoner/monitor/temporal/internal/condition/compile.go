// Package condition evaluates conditions on one state of a history: events,
// rules, comparisons, SWRL's built-ins and aggregates. It works from the question
// down, and notes the topics that it reads, so that the caller knows when to ask again.
package condition

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// goal yields each way to extend the bindings so that it holds. It returns false if it was stopped.
type goal func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool

// Condition is a compiled condition.
type Condition struct {
	goal goal
	// Bound has the variables that have values in each solution.
	Bound event.Variables
}

// Reach says how far the statement that is being compiled looks.
type Reach uint8

// The reaches.
const (
	Spanning Reach = 1 << iota // beyond one conversation
	Confined                   // at one conversation, while it is open
)

// Compiler holds the rules of a set of constraints, and what their conditions share.
type Compiler struct {
	schema *history.Schema
	rules  map[event.Name][]*syntax.Rule
	cycles map[event.Name]cycle
	// tallies are the aggregates that are kept up as events come.
	tallies   map[tallyKey]*tally
	talliesOf map[event.Name][]*tally
	// late says that events have come already, so that no index or tally can be added.
	late bool

	reach      Reach
	procedures map[callMode]*procedure
	compiled   map[event.Name]bool
	planned    []callMode
	confined   map[callMode]bool
	captured   *syntax.Node
	library    *library
	attempts   int
}

// NewCompiler returns a compiler that adds to a schema the views that it needs.
func NewCompiler(schema *history.Schema, rules []*syntax.Rule) (c *Compiler, err error) {
	c = blank()
	c.schema, c.rules = schema, map[event.Name][]*syntax.Rule{}
	c.tallies, c.talliesOf = map[tallyKey]*tally{}, map[event.Name][]*tally{}
	for _, r := range rules {
		c.rules[event.NameOf(r.Head)] = append(c.rules[event.NameOf(r.Head)], r)
	}
	c.cycles, err = findCycles(rules)
	return c, err
}

func blank() *Compiler {
	return &Compiler{
		procedures: map[callMode]*procedure{}, compiled: map[event.Name]bool{},
		confined: map[callMode]bool{}, library: &library{},
	}
}

// Question compiles a condition for a history that is under way. It only reads c.
func (c *Compiler) Question(n *syntax.Node) (*Condition, error) {
	late := blank()
	late.schema, late.rules, late.cycles, late.tallies, late.late = c.schema, c.rules, c.cycles, c.tallies, true
	return late.Compile(n, nil, 0)
}

// Compile compiles a condition that is asked with values for some variables.
func (c *Compiler) Compile(n *syntax.Node, bound event.Variables, reach Reach) (*Condition, error) {
	c.reach, c.attempts = reach, 0
	g, bound, err := c.scoped(n, bound, nil)
	if unsafe, ok := errors.AsType[*unsafeError](err); ok {
		err = unsafe.at.Wrap(unsafe)
	}
	return &Condition{g, bound}, err
}

// unsafeError is a variable that has no value where it needs one. Another order may yet give it one.
type unsafeError struct {
	at       syntax.Place
	variable string
}

func (e *unsafeError) Error() string {
	if e.variable == "_" {
		return "_ has no value: it can only match part of an event or a fact"
	}
	return "the variable " + e.variable + " has no value here: give it one with an event, a fact, \"after\" or \"=\""
}

func needs(at syntax.Place, variables, bound event.Variables) error {
	if missing := variables.Without(bound); len(missing) > 0 {
		return &unsafeError{at, missing[0]}
	}
	return nil
}

// scoped plans a condition that has variables of its own: those that are not outer ones.
func (c *Compiler) scoped(n *syntax.Node, bound, outer event.Variables) (goal, event.Variables, error) {
	return c.plan(n, bound, outer.With(bound).With(visible(n)))
}

// visible returns the variables that a condition shares with what surrounds it.
func visible(n *syntax.Node) event.Variables {
	return n.Variables(syntax.Not, syntax.Implies, syntax.Aggregate)
}

// plan returns a goal, and the variables that have values after it.
func (c *Compiler) plan(n *syntax.Node, bound, scope event.Variables) (goal, event.Variables, error) {
	const maxAttempts = 200_000
	if c.attempts++; c.attempts > maxAttempts {
		return nil, nil, n.At.Errorf("no order of evaluation was found in %d steps: put what gives variables their values first", maxAttempts)
	}
	switch n.Op {
	case syntax.Atom:
		return c.atom(n, bound)
	case syntax.And:
		return c.conjunction(n.Conjuncts(), bound, scope)
	case syntax.Or:
		return c.disjunction(n, bound, scope)
	case syntax.Not, syntax.Implies:
		return c.negation(n, bound, scope)
	case syntax.Compare:
		return c.comparison(n, bound, scope)
	case syntax.Builtin:
		return c.builtin(n, bound)
	case syntax.Arithmetic, syntax.Aggregate:
		return nil, nil, n.At.Errorf("expected a condition, but this is a value: compare it with something")
	}
	return nil, nil, n.At.Errorf("a temporal operator belongs in the formula of a constraint, not in a condition")
}

// conjunction takes at each point the cheapest part that has the values it needs.
func (c *Compiler) conjunction(parts []*syntax.Node, bound, scope event.Variables) (goal, event.Variables, error) {
	if len(parts) == 0 {
		return func(_ *Solver, b term.Bindings, yield func(term.Bindings) bool) bool { return yield(b) }, bound, nil
	}
	ranked := slices.Clone(parts)
	slices.SortStableFunc(ranked, func(m, n *syntax.Node) int { return c.cost(m, bound) - c.cost(n, bound) })
	var stuck error
	for _, n := range ranked {
		first, after, err := c.plan(n, bound, scope)
		if _, unsafe := errors.AsType[*unsafeError](err); unsafe {
			stuck = cmp.Or(stuck, err)
			continue
		} else if err != nil || len(parts) == 1 {
			return first, after, err
		}
		i := slices.Index(parts, n)
		rest, after, err := c.conjunction(slices.Concat(parts[:i], parts[i+1:]), after, scope)
		return func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool {
			return first(s, b, func(b term.Bindings) bool { return rest(s, b, yield) })
		}, after, err
	}
	// A rule that wants a value is the cause, and a test of its result only the symptom.
	for _, n := range parts {
		if _, _, err := c.plan(n, bound, scope); n.Op == syntax.Atom {
			return nil, nil, err
		}
	}
	return nil, nil, stuck
}

func (c *Compiler) cost(n *syntax.Node, bound event.Variables) int {
	variables := n.Pattern.Variables()
	switch {
	case n.Op == syntax.Compare || n.Op == syntax.Builtin || n.Tense == syntax.Now:
		return 0
	case n.Op == syntax.Not || n.Op == syntax.Atom && (len(variables) == 0 || len(variables.Among(bound)) > 0):
		return 1
	}
	return 2
}

func (c *Compiler) disjunction(n *syntax.Node, bound, scope event.Variables) (goal, event.Variables, error) {
	branches, fresh := make([]goal, len(n.Kids)), visible(n).Without(bound)
	always := fresh
	for i, kid := range n.Kids {
		g, after, err := c.plan(kid, bound, scope)
		if err != nil {
			return nil, nil, err
		}
		branches[i], always = g, always.Among(after)
	}
	return func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool {
		seen := answers{}
		once := func(b term.Bindings) bool { return !seen.add(s, term.Const(fresh.Key(b))) || yield(b) }
		return !slices.ContainsFunc(branches, func(g goal) bool { return !g(s, b, once) })
	}, bound.With(always), nil
}

func (c *Compiler) negation(n *syntax.Node, bound, scope event.Variables) (goal, event.Variables, error) {
	if err := needs(n.At, n.Variables().Among(scope), bound); err != nil {
		return nil, nil, err
	}
	inner, _, err := c.scoped(syntax.Negation(n), bound, scope)
	return func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool {
		if inner(s, b, func(term.Bindings) bool { return false }) {
			return yield(b)
		}
		return s.err == nil
	}, bound, err
}

func (c *Compiler) atom(n *syntax.Node, bound event.Variables) (goal, event.Variables, error) {
	after := bound.With(n.Pattern.Variables())
	switch {
	case !syntax.IsNamed(n.Pattern.Term):
		return nil, nil, n.At.Errorf("expected a condition, but this is a value: compare it with something")
	case n.Tense == syntax.Past:
		return nil, nil, n.At.Errorf("\"past\" must come first in an aggregate, as in count(past open) > 0")
	case isTruth(n):
		holds := n.Pattern.Term.Text == "true"
		return func(_ *Solver, b term.Bindings, yield func(term.Bindings) bool) bool { return !holds || yield(b) }, bound, nil
	case c.Defines(n):
		g, err := c.call(n, bound)
		return g, after, err
	}
	if err := c.CheckEvent(n); err != nil {
		return nil, nil, err
	}
	return c.lookup(n, bound), after, nil
}

func isTruth(n *syntax.Node) bool {
	return isValue(n) && n.Pattern.Term.Kind == term.Constant && event.Value(n.Pattern.Term).Kind() == xsd.KindBoolean
}

// view returns the view for an atom. A question adds none to the schema, and waits for none.
func (c *Compiler) view(mode history.Mode, atom *syntax.Node, bound event.Variables) *history.View {
	if c.late {
		return &history.View{}
	}
	return c.schema.View(mode, atom.Pattern, bound)
}

// lookup matches an atom against P, or the events of this state.
func (c *Compiler) lookup(n *syntax.Node, bound event.Variables) goal {
	mode, captures := history.Current, n == c.captured
	if n.Tense == syntax.Now {
		mode = history.Now
	}
	view, late := c.view(mode, n, bound), c.late
	return func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool {
		stopped := false
		try := func(e *history.Entry) bool {
			matched, ok := n.Pattern.Match(&e.Event, b)
			if ok && captures {
				s.captured = e
			}
			stopped = !s.spend() || ok && !s.found(mode, matched, yield)
			return !stopped
		}
		// Each sequence is called where it is made, so that none has to be allocated.
		switch topic := s.read(view, b); {
		case mode == history.Now:
			slices.Values(s.history.Now)(try)
		case late:
			s.scan(n, syntax.Current)(try)
		default:
			s.history.Current(topic)(try)
		}
		return !stopped && s.err == nil
	}
}
