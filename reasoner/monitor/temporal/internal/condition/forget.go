package condition

import (
	"slices"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
)

// Forgetting finds the events of P that one past constraint retires.
type Forgetting []attempt

// attempt is one way to find them. If it has a seed, it fails in a state without such an event.
type attempt struct {
	*Condition
	seed *event.Pattern
}

// Forgetting compiles a past constraint. Each target is forgotten on its own.
func (c *Compiler) Forgetting(f *syntax.Forget, reach Reach) (all Forgetting, err error) {
	defer func() { c.captured = nil }()
	for _, target := range f.Targets {
		if err := c.CheckEvent(target); err != nil {
			return nil, err
		}
		c.schema.Keep(target.Pattern.Term)
		for _, parts := range c.seeded(premises(f, target)) {
			c.captured = parts[len(parts)-1]
			compiled, err := c.Compile(syntax.Join(syntax.And, parts...), nil, reach)
			if err != nil {
				return nil, err
			}
			a := attempt{Condition: compiled}
			if i := slices.IndexFunc(parts, isNow); i >= 0 {
				a.seed = &parts[i].Pattern
			}
			all = append(all, a)
		}
	}
	return all, nil
}

func isNow(n *syntax.Node) bool { return n.Op == syntax.Atom && n.Tense == syntax.Now }

// premises returns what must hold for one target to be forgotten, with that target
// last. Another target need not be in P unless a condition links the two.
func premises(f *syntax.Forget, target *syntax.Node) (parts []*syntax.Node) {
	conjuncts, own := f.Body.Conjuncts(), target.Variables()
	var known event.Variables
	for _, n := range conjuncts {
		if n.Op == syntax.Atom {
			known = known.With(n.Variables())
		}
	}
	for _, n := range conjuncts {
		variables := n.Variables().Without(known)
		others := slices.DeleteFunc(slices.Clone(f.Targets), func(other *syntax.Node) bool {
			return len(variables.Among(other.Variables().Without(own))) == 0
		})
		if len(others) == 0 || len(variables.Among(own)) > 0 {
			parts = append(append(parts, n), others...)
		}
	}
	return append(parts, target)
}

// seeded returns the conjunctions to try in each state. If only a new event can
// make the parts true, there is one for each event among them, which starts from it.
func (c *Compiler) seeded(parts []*syntax.Node) (tries [][]*syntax.Node) {
	for i, n := range parts {
		switch {
		case isNow(n):
			return [][]*syntax.Node{parts}
		case n.Op == syntax.Atom && n.Tense != syntax.Past && !c.Defines(n) && !isTruth(n):
			seed := *n
			seed.Tense = syntax.Now
			tries = append(tries, slices.Replace(slices.Clone(parts), i, i+1, &seed))
		case !c.IsConfined("", n):
			return [][]*syntax.Node{parts}
		}
	}
	return tries
}

// Forgotten appends the events that a past constraint retires in this state.
func (s *Solver) Forgotten(f Forgetting, entries []*history.Entry) []*history.Entry {
	for _, a := range f {
		if a.seed == nil || s.happens(a.seed) {
			entries = append(entries, s.captures(a.Condition)...)
		}
	}
	return entries
}

func (s *Solver) happens(p *event.Pattern) bool {
	return slices.ContainsFunc(s.history.Now, func(e *history.Entry) bool {
		_, ok := p.Match(&e.Event, nil)
		return ok
	})
}

func (s *Solver) captures(c *Condition) (entries []*history.Entry) {
	for range s.Solutions(c, nil) {
		entries = append(entries, s.captured)
	}
	return entries
}
