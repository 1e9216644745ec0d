package condition

import (
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// callMode is the name of some rules, and a mark for each argument of a call.
type callMode struct {
	name  event.Name
	marks string
	reach Reach
}

const marked = '+'

func modeOf(call term.Term, reach Reach, mark func(arg term.Term) bool) callMode {
	marks := make([]byte, len(call.Args))
	for i, arg := range call.Args {
		if mark(arg) {
			marks[i] = marked
		}
	}
	return callMode{event.NameOf(call), string(marks), reach}
}

// split returns the marked arguments, and the others.
func (m callMode) split(t term.Term) (picked, others []term.Term) {
	for i, arg := range t.Args {
		if m.marks[i] == marked {
			picked = append(picked, arg)
		} else {
			others = append(others, arg)
		}
	}
	return picked, others
}

// procedure is the rules of one name, planned for calls that give the marked arguments.
type procedure struct {
	clauses []clause
	cycle   cycle
	err     error
}

// solve yields the arguments that were asked for, in each solution of each clause.
func (p *procedure) solve(s *Solver, values []term.Term, yield func(term.Term) bool) bool {
	for _, clause := range p.clauses {
		b, ok := term.MatchAll(clause.given, values, nil)
		if !s.spend() || ok && !clause.body(s, b, func(b term.Bindings) bool { return yield(b.Apply(clause.answer)) }) {
			return false
		}
	}
	return true
}

type clause struct {
	// given are the marked arguments of the head, and answer a term of the others.
	given  []term.Term
	answer term.Term
	body   goal
}

// Defines reports whether an atom calls a rule or a fact.
func (c *Compiler) Defines(n *syntax.Node) bool { return c.rules[event.NameOf(n.Pattern.Term)] != nil }

// CheckEvent refuses a pattern for events that bears the name of a rule.
func (c *Compiler) CheckEvent(n *syntax.Node) error {
	t := n.Pattern.Term
	if n.Pattern.IsAny() {
		return nil
	}
	if c.Defines(n) {
		return n.At.Errorf("expected an event, but a rule defines %s", t.Text)
	}
	if c.late && event.NameOf(t).IsReported() && !c.schema.Concerns(t.Text) {
		return n.At.Errorf("the history has no %s, since no constraint or rule mentions it", t.Text)
	}
	for _, arity := range []int{len(t.Args) - 1, len(t.Args) + 1} {
		if c.rules[event.Name{Functor: t.Text, Arity: arity}] != nil {
			return n.At.Errorf("the rule for %s takes %d arguments, not %d; an event needs another name", t.Text, arity, len(t.Args))
		}
	}
	return nil
}

func (c *Compiler) call(n *syntax.Node, bound event.Variables) (goal, error) {
	t := n.Pattern.Term
	if n.Tense == syntax.Now || n.Pattern.HasKind || n.Pattern.Stamp != "" {
		return nil, c.CheckEvent(n)
	}
	mode := modeOf(t, c.reach, func(arg term.Term) bool { return hasValue(n.At, arg, bound) == nil })
	p := c.procedure(mode)
	given, wanted := mode.split(t)
	return func(s *Solver, b term.Bindings, yield func(term.Bindings) bool) bool {
		values, seen := b.Apply(term.New("", given...)).Args, answers{}
		once := func(answer term.Term) bool {
			matched, ok := term.MatchAll(wanted, answer.Args, b)
			return !ok || !seen.add(s, answer) || yield(matched)
		}
		if p.cycle != 0 {
			return s.tabled(p, values, once)
		}
		return p.solve(s, values, once)
	}, p.err
}

func (c *Compiler) procedure(mode callMode) *procedure {
	if p := c.procedures[mode]; p != nil {
		return p
	}
	p := &procedure{cycle: c.cycles[mode.name]}
	c.procedures[mode], c.compiled[mode.name] = p, true
	c.planned = append(c.planned, mode)
	since := len(c.planned)
	for _, r := range c.rules[mode.name] {
		given, asked := mode.split(r.Head)
		attempts := c.attempts
		body, bound, err := c.scoped(r.Body, event.VariablesOf(term.New("", given...)), event.VariablesOf(r.Head))
		for i := 0; i < len(asked) && err == nil; i++ {
			err = hasValue(r.At, asked[i], bound)
		}
		if p.err = err; err != nil {
			break
		}
		if len(r.Body.Kids) == 0 { // Any number of facts is no search.
			c.attempts = attempts
		}
		p.clauses = append(p.clauses, clause{given, term.New("", asked...), body})
	}
	if p.err != nil && p.cycle != 0 { // Those planned meanwhile may count on p.
		for _, later := range c.planned[since:] {
			delete(c.procedures, later)
		}
		c.planned = c.planned[:since]
	}
	return p
}

// CheckRules compiles the rules that nothing has called. That finds their faults,
// and keeps up their aggregates for later questions.
func (c *Compiler) CheckRules(rules []*syntax.Rule) error {
	for _, r := range rules {
		name := event.NameOf(r.Head)
		if name.IsReported() {
			return r.At.Errorf("conversations report %s: a rule needs another name", name.Functor)
		}
		if c.compiled[name] {
			continue
		}
		call := &syntax.Node{At: r.At}
		call.Pattern.Term = term.New(name.Functor, slices.Repeat([]term.Term{term.Const("given")}, name.Arity)...)
		if _, err := c.Compile(call, nil, 0); err != nil {
			return err
		}
	}
	return nil
}

// atoms returns the events and calls in a formula, a condition or a regular expression.
func atoms(n *syntax.Node, isOperand bool) (found []*syntax.Node) {
	switch {
	case n == nil || isTruth(n):
		return nil
	case n.Op == syntax.Atom && !isOperand:
		return []*syntax.Node{n}
	}
	for i, kid := range n.Kids {
		found = append(found, atoms(kid, n.Op == syntax.Compare || n.Op == syntax.Arithmetic || n.Op == syntax.Aggregate && i > 0)...)
	}
	return found
}

// IsConfined reports whether the nodes, and the rules that they call, look only at the
// conversation that a variable stands for. With "" for it, they must look at no event.
func (c *Compiler) IsConfined(subject string, nodes ...*syntax.Node) bool {
	for _, n := range nodes {
		for _, atom := range atoms(n, false) {
			if c.Defines(atom) && !c.callIsConfined(subject, atom.Pattern.Term) ||
				!c.Defines(atom) && (subject == "" || atom.Pattern.Subject() != subject) {
				return false
			}
		}
	}
	return true
}

func (c *Compiler) callIsConfined(subject string, call term.Term) bool {
	mode := modeOf(call, 0, func(arg term.Term) bool { return arg.Kind == term.Variable && arg.Text == subject })
	if confined, known := c.confined[mode]; known {
		return confined
	}
	c.confined[mode] = true // for the rules that call themselves
	for _, r := range c.rules[mode.name] {
		inner := ""
		if passed, _ := mode.split(r.Head); len(passed) > 0 && passed[0].Kind == term.Variable {
			inner = passed[0].Text
		}
		if !c.IsConfined(inner, r.Body) {
			maps.DeleteFunc(c.confined, func(m callMode, confined bool) bool { return confined && c.cycles[m.name] != 0 })
			c.confined[mode] = false
			return false
		}
	}
	return true
}
