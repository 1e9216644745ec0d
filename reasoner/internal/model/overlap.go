package model

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/act"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// overlaps reports each transition that a message could take as well as an earlier one from its state.
func (p *Protocol) overlaps() finding.List {
	machine, found := p.patterns()
	if len(machine.States) == 0 {
		return found
	}
	bound := machine.boundVariables()
	for i, s := range machine.States {
		filed := map[shelf][]*Transition{}
		for _, n := range s.Out {
			t, arc := &machine.Transitions[n], p.diagram.Arcs[n]
			if arc.Act == nil || len(s.Out) == 1 {
				continue
			}
			own, rivals := shelves(t, arc.Act)
			if rival, performative := firstRival(t, filed, rivals, bound[i]); rival != nil {
				problem := fmt.Sprintf("and %s both leave %s, and one %s message could take either", rival.Name, s.Name, performative)
				found = append(found, p.model.ontology.Finding(finding.Warning, finding.Overlap, arc.Transition, problem,
					"give them different performatives, actors or contents, or a conversation cannot tell where it is"))
			}
			for _, performative := range t.Performatives {
				for _, content := range own {
					filed[shelf{performative, content}] = append(filed[shelf{performative, content}], t)
				}
			}
		}
	}
	return found
}

// shelf files transitions, so that a state with many does not try all pairs.
type shelf struct{ performative, content string }

// shelves returns the contents under which a transition is filed, and those under which its rivals are.
// Acts from an ontology go by their fluents, of which their patterns know nothing.
func shelves(t *Transition, a *act.Act) (own, rivals []string) {
	const all, withVariables = "*", "?"
	switch {
	case !a.IsMessage():
		said := []string{fmt.Sprint(t.Performatives, a.Senders, a.Receivers, a.Fluents())}
		return said, said
	case t.Content.IsGround():
		key := "=" + t.Content.Key()
		return []string{key, all}, []string{key, withVariables}
	}
	return []string{withVariables, all}, []string{all}
}

// firstRival returns a transition that shares a message with t, and that message's performative.
func firstRival(t *Transition, filed map[shelf][]*Transition, contents []string, bound variables) (*Transition, string) {
	for _, performative := range t.Performatives {
		for _, content := range contents {
			for _, u := range filed[shelf{performative, content}] {
				if !clash(&t.Content, &u.Content) && shareMessage(u, t, bound) {
					return u, performative
				}
			}
		}
	}
	return nil, ""
}

// clash reports whether two patterns differ at a place where neither has a variable.
func clash(a, b *term.Term) bool {
	if a.IsVariable() || b.IsVariable() {
		return false
	}
	differ := !sameHead(a, b)
	for i := 0; i < len(a.Args) && !differ; i++ {
		differ = clash(&a.Args[i], &b.Args[i])
	}
	return differ
}

func sameHead(a, b *term.Term) bool {
	return a.Text == b.Text && len(a.Args) == len(b.Args) && (a.Kind == term.List) == (b.Kind == term.List)
}

// variables is a set, with a bit for each variable of a machine.
type variables struct {
	numbers map[string]int
	bits    *big.Int
}

func (v variables) has(name string) bool {
	n, known := v.numbers[name]
	return known && v.bits.Bit(n) == 1
}

func (v variables) add(patterns ...term.Term) {
	for _, t := range patterns {
		if t.IsVariable() && t.Kind != term.Any {
			if _, known := v.numbers[t.Text]; !known {
				v.numbers[t.Text] = len(v.numbers)
			}
			v.bits.SetBit(v.bits, v.numbers[t.Text], 1)
		}
		v.add(t.Args...)
	}
}

// boundVariables returns, for each state, the variables that every path to it has bound.
func (m *Machine) boundVariables() []variables {
	bound, numbers := make([]variables, len(m.States)), map[string]int{}
	bound[0] = variables{numbers, new(big.Int)}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for _, n := range m.States[queue[0]].Out {
			t := &m.Transitions[n]
			after := variables{numbers, new(big.Int).Set(bound[t.From].bits)}
			after.add(t.Sender, t.Receiver, t.Content)
			if known := bound[t.To].bits; known == nil || after.bits.And(after.bits, known).Cmp(known) != 0 {
				bound[t.To], queue = after, append(queue, t.To)
			}
		}
	}
	return bound
}

// shareMessage reports whether one message can fit two transitions, given that different roles are different agents.
func shareMessage(t, u *Transition, bound variables) bool {
	s := unifier{bound: bound, values: map[string]term.Term{}}
	var sides [2]term.Term
	for i, x := range []*Transition{t, u} {
		sides[i] = s.rename(term.New("", x.Sender, x.Receiver, x.Content), fmt.Sprint(i))
	}
	if !s.unify(sides[0], sides[1]) {
		return false
	}
	roles := map[string]string{}
	for _, party := range slices.Concat(sides[0].Args[:2], sides[1].Args[:2]) {
		if party.Kind != term.Variable || !bound.has(party.Text) {
			continue
		}
		agent := s.resolve(party).Key()
		if other, taken := roles[agent]; taken && other != party.Text {
			return false
		}
		roles[agent] = party.Text
	}
	return true
}

// maxUnifying bounds the work on patterns whose variables unfold exponentially. Past it, they are taken to overlap.
const maxUnifying = 1 << 20

type unifier struct {
	bound  variables
	values map[string]term.Term
	// steps counts the pairs of terms met.
	steps int
}

// rename gives a side variables of its own, apart from those whose values the conversation holds.
func (s *unifier) rename(t term.Term, side string) term.Term {
	if t.Kind == term.Rebinding || t.Kind == term.Variable && !s.bound.has(t.Text) {
		return term.Var(side + " " + t.Text)
	}
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		t.Args[i] = s.rename(arg, side)
	}
	return t
}

func (s *unifier) resolve(t term.Term) term.Term {
	for t.Kind == term.Variable && s.values[t.Text].Kind != term.Absent {
		t = s.values[t.Text]
	}
	return t
}

func (s *unifier) unify(a, b term.Term) bool {
	s.steps++
	if a, b = s.resolve(a), s.resolve(b); b.Kind == term.Variable {
		a, b = b, a
	}
	switch {
	case s.steps > maxUnifying, a.Kind == term.Any || b.Kind == term.Any || a.Kind == term.Variable && a.Equal(b):
		return true
	case a.Kind == term.Variable:
		if s.occurs(a.Text, b, map[string]bool{}) {
			return false
		}
		s.values[a.Text] = b
		return true
	}
	return sameHead(&a, &b) && slices.EqualFunc(a.Args, b.Args, s.unify)
}

func (s *unifier) occurs(name string, t term.Term, seen map[string]bool) bool {
	if t.Kind == term.Variable && !seen[t.Text] {
		seen[t.Text] = true
		return t.Text == name || s.occurs(name, s.values[t.Text], seen)
	}
	return slices.ContainsFunc(t.Args, func(arg term.Term) bool { return s.occurs(name, arg, seen) })
}
