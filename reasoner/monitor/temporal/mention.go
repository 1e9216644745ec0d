package temporal

import (
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
)

// mention is a place where a statement names an event.
type mention struct {
	event.Pattern
	at syntax.Place
}

// isBuiltIn reports whether it means what conversations report. With a kind, it may mean an agent's own event.
func (m *mention) isBuiltIn() bool {
	return event.NameOf(m.Term).IsReported() && (!m.HasKind || m.Term.Text == event.Message)
}

// mentionsIn returns the events that a file names, in any statement.
func (s *Spec) mentionsIn(file *syntax.File) (all []mention) {
	all = s.appendMentions(all, file.Latest...)
	for _, r := range file.Rules {
		all = s.appendMentions(all, r.Body)
	}
	for _, f := range file.Forgets {
		all = s.appendMentions(s.appendMentions(all, f.Targets...), f.Body)
	}
	for _, c := range file.Constraints {
		all = s.appendMentions(s.appendMentions(all, c.After, c.Formula, c.During, c.When), c.Unless...)
		for _, r := range c.Repairs {
			all = s.appendMentions(all, r.Action, r.Condition)
		}
	}
	return all
}

func (s *Spec) appendMentions(all []mention, nodes ...*syntax.Node) []mention {
	for _, n := range nodes {
		switch {
		case n == nil:
		case n.Op == syntax.Compare:
			all = s.appendAggregated(all, n)
		case n.Op != syntax.Atom:
			all = s.appendMentions(all, n.Kids...)
		case syntax.IsNamed(n.Pattern.Term) && !s.compiler.Defines(n) && !isTruthValue(n):
			all = append(all, mention{n.Pattern, n.At})
		}
	}
	return all
}

// appendAggregated appends the events of an expression, whose own atoms are values.
func (s *Spec) appendAggregated(all []mention, n *syntax.Node) []mention {
	if n.Op == syntax.Aggregate {
		return s.appendMentions(all, n.Kids[0])
	}
	for _, kid := range n.Kids {
		all = s.appendAggregated(all, kid)
	}
	return all
}

func isTruthValue(n *syntax.Node) bool {
	name := event.NameOf(n.Pattern.Term)
	return name == event.Name{Functor: "true"} || name == event.Name{Functor: "false"}
}
