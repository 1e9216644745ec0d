package condition

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// aggregate is a count, sum, average, first, last, min or max.
type aggregate struct {
	node *syntax.Node
	// source is the pattern whose occurrences are taken, or nil if the solutions of body are.
	source *syntax.Node
	// body is the condition without its source.
	body  goal
	value expression
	// better is the test by which min or max replaces its value.
	better *relation
}

// tally is an aggregate that is kept up as events come, with a total for each
// topic of a view. So it costs nothing to ask, and outlives the events themselves.
type tally struct {
	aggregate
	view  *history.View
	reach Reach
}

type tallyKey struct {
	node  *syntax.Node
	group string
}

type totalKey struct {
	tally *tally
	key   string
}

// total is an aggregate of the values so far.
type total struct {
	count int64
	sum   xsd.Value
	best  term.Term
	stamp event.Stamp
}

func (c *Compiler) aggregate(n *syntax.Node, bound, scope event.Variables) (expression, error) {
	group := n.Variables().Among(scope)
	if err := needs(n.At, group, bound); err != nil {
		return nil, err
	}
	key := tallyKey{n, strings.Join(group, " ")}
	if t := c.tallies[key]; t != nil {
		if !c.late {
			t.reach |= c.reach
		}
		return t.read, nil
	}
	a, parts := aggregate{node: n}, n.Kids[0].Conjuncts()
	if n.Name == "count" && len(parts) == 1 && c.isCurrentEvent(parts[0]) {
		return countOf(c.view(history.Current, parts[0], group)), nil
	}
	if c.hasOccurrences(parts[0]) {
		if a.source, parts = parts[0], parts[1:]; a.source.Tense == syntax.Past && !c.late {
			c.schema.Keep(a.source.Pattern.Term)
		}
	}
	if err := c.finish(&a, parts, group); err != nil {
		return nil, err
	}
	if a.source == nil {
		return a.overSolutions, nil
	}
	if c.late || len(atoms(n, true)) > 1 || len(group.Without(a.source.Variables())) > 0 {
		return a.overHistory(c.view(history.Whole, a.source, group), c.reach), nil
	}
	t := &tally{a, c.view(history.Now, a.source, group), c.reach}
	name := event.NameOf(a.source.Pattern.Term)
	c.tallies[key], c.talliesOf[name] = t, append(c.talliesOf[name], t)
	return t.read, nil
}

// hasOccurrences reports whether a condition is an event, which an aggregate seeks in PNV too.
func (c *Compiler) hasOccurrences(n *syntax.Node) bool {
	return c.isEvent(n) && (n.Tense == syntax.Past || n.Tense == syntax.Plain && event.NameOf(n.Pattern.Term) != event.Reported(event.Holds))
}

// isCurrentEvent reports whether a condition is an event that an aggregate seeks in an index of P.
func (c *Compiler) isCurrentEvent(n *syntax.Node) bool {
	return !c.late && c.isEvent(n) && n.Tense != syntax.Now && !c.hasOccurrences(n)
}

func (c *Compiler) isEvent(n *syntax.Node) bool {
	return n.Op == syntax.Atom && syntax.IsNamed(n.Pattern.Term) && c.CheckEvent(n) == nil
}

// countOf counts the events in a topic without reading them.
func countOf(view *history.View) expression {
	return func(s *Solver, b term.Bindings) (term.Term, bool) {
		return event.FromValue(xsd.Integer(int64(s.history.Count(s.read(view, b))))), true
	}
}

// finish compiles the body and the value.
func (c *Compiler) finish(a *aggregate, parts []*syntax.Node, group event.Variables) (err error) {
	n := a.node
	bound, scope := group.With(a.source.Variables()), group.With(visible(n.Kids[0]))
	if a.body, bound, err = c.conjunction(parts, bound, scope); err != nil || n.Name == "count" {
		return err
	}
	if a.better = newRelation(n.At, "<"); n.Name == "max" {
		a.better = newRelation(n.At, ">")
	}
	a.value, err = c.expression(n.Kids[1], bound, scope)
	return err
}

func (a *aggregate) overSolutions(s *Solver, b term.Bindings) (term.Term, bool) {
	var t total
	a.take(s, &t, b, event.Stamp{})
	return a.result(s, &t)
}

func (a *aggregate) overHistory(view *history.View, reach Reach) expression {
	return func(s *Solver, b term.Bindings) (term.Term, bool) {
		var t total
		s.read(view, b)
		for e := range s.scan(a.source, a.source.Tense) {
			if reach == Confined && s.history.IsClosed(e) {
				continue // as its totals are dropped
			}
			if matched, ok := a.source.Pattern.Match(&e.Event, b); s.spend() && ok {
				a.take(s, &t, matched, e.Stamp)
			}
		}
		return a.result(s, &t)
	}
}

func (t *tally) read(s *Solver, b term.Bindings) (term.Term, bool) {
	if kept := s.totals[totalKey{t, s.read(t.view, b).Key}]; kept != nil {
		return t.result(s, kept)
	}
	return t.result(s, &total{})
}

// take adds to a total the value in each solution of the body.
func (a *aggregate) take(s *Solver, t *total, b term.Bindings, stamp event.Stamp) {
	a.body(s, b, func(b term.Bindings) bool {
		if a.value == nil {
			t.count++
		} else if v, ok := a.value(s, b); ok {
			a.add(s, t, v, stamp)
		}
		return s.err == nil
	})
}

func (a *aggregate) add(s *Solver, t *total, v term.Term, stamp event.Stamp) {
	replace := t.count == 0
	switch a.node.Name {
	case "first":
		replace = replace || stamp.Before(t.stamp)
	case "last":
		replace = replace || !stamp.Before(t.stamp)
	case "min", "max":
		if x := event.Typed(v); !x.IsNumber() && !x.IsMoment() && !x.IsDuration() && !event.IsStamp(v) {
			return
		}
		replace = replace || s.related(a.better, v, t.best)
	default:
		x := s.number(a.node.At, v)
		if !x.IsNumber() {
			return
		}
		if !replace {
			var err error
			if x, err = s.arithmetic.Add(t.sum, x); err != nil {
				s.fail(a.node.At.Wrap(err))
			}
		}
		t.sum, replace = x, false
	}
	if t.count++; replace {
		t.best, t.stamp = v, stamp
	}
}

// result is 0 for the count or sum of nothing. The other aggregates then have no value.
func (a *aggregate) result(s *Solver, t *total) (term.Term, bool) {
	v, name := t.sum, a.node.Name
	switch {
	case name == "count" || name == "sum" && t.count == 0:
		v = xsd.Integer(t.count)
	case name == "average" && t.count > 0:
		var err error
		if v, err = s.arithmetic.Divide(t.sum, xsd.Integer(t.count)); err != nil {
			s.fail(a.node.At.Wrap(err))
		}
	case name != "sum":
		return t.best, t.count > 0 && s.err == nil
	}
	return event.FromValue(v), s.err == nil
}

// Count adds an event to the tallies, when it has just entered P or, if past, PNV.
func (s *Solver) Count(e *history.Entry, past bool) {
	for _, t := range s.compiler.talliesOf[event.NameOf(e.Term)] {
		if past != (t.source.Tense == syntax.Past) {
			continue
		}
		b, ok := t.source.Pattern.Match(&e.Event, nil)
		if !ok {
			continue
		}
		topic := t.view.Topic(b)
		key := totalKey{t, topic.Key}
		if s.totals[key] == nil {
			s.totals[key] = &total{}
			if t.reach == Confined && e.Conversation != "" && slices.Contains(t.view.Keys, t.source.Pattern.Subject()) {
				s.byConversation.Add(e.Conversation, key)
			}
		}
		if t.take(s, s.totals[key], b, e.Stamp); past {
			s.history.Changed = append(s.history.Changed, topic)
		}
	}
}

// Close drops the totals that only a conversation's own instances could ask for.
func (s *Solver) Close(conversation string) {
	for key := range s.byConversation.Drain(conversation) {
		delete(s.totals, key)
	}
}

// Totals returns the number of totals that are kept.
func (s *Solver) Totals() int { return len(s.totals) }
