package temporal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// word is a name in a constraint that only a log can bear out.
type word struct {
	part part
	event.Name
}

// part is where in a record a word belongs.
type part uint8

const (
	asEvent part = iota
	asPerformative
	asAgent
	asContent
)

// words returns the names for which a pattern waits.
func (m *mention) words() (words []word) {
	add := func(p part, terms ...term.Term) {
		for _, t := range terms {
			if !t.IsVariable() && t.Text != "" {
				words = append(words, word{p, event.NameOf(t)})
			}
		}
	}
	var addAgents func(fluent term.Term)
	addAgents = func(fluent term.Term) {
		if form, isForm := formOf(fluent); isForm && len(fluent.Args) == len(form.Actors)+len(form.Inner) {
			add(asAgent, fluent.Args[:len(form.Actors)]...)
			for _, inner := range fluent.Args[len(form.Actors):] {
				addAgents(inner)
			}
		}
	}
	switch args := m.Term.Args; {
	case !m.isBuiltIn():
		add(asEvent, m.Term)
	case m.Term.Text == event.Message:
		add(asPerformative, args[1])
		add(asAgent, args[2], args[3])
		add(asContent, args[4])
	default:
		addAgents(args[1])
	}
	return words
}

// hear strikes off the words that a state's message or events have.
func (c *Checker) hear(u *Update, events []event.Event) {
	if len(c.unheard) == 0 {
		return
	}
	for i := range events {
		delete(c.unheard, word{asEvent, event.NameOf(events[i].Term)})
	}
	if m := u.Message; m != nil {
		delete(c.unheard, word{asPerformative, event.Name{Functor: m.Performative}})
		delete(c.unheard, word{asContent, event.NameOf(event.Normal(m.Content))})
		delete(c.unheard, word{asAgent, event.Name{Functor: m.Sender}})
		for _, receiver := range m.Receivers {
			delete(c.unheard, word{asAgent, event.Name{Functor: receiver}})
		}
	}
}

// Notes says, in sentences, why the constraints may so far have had nothing to judge:
// they name what neither the log nor the protocols have, or their past events never came.
func (c *Checker) Notes(v *Vocabulary) (notes []string) {
	said := map[string]bool{}
	for _, m := range c.spec.mentions {
		problems := m.unfollowed(v)
		for _, w := range m.words() {
			if c.unheard[w] && (w.part != asPerformative || !slices.Contains(v.Performatives, w.Functor)) {
				problems = append(problems, w.absence(v))
			}
		}
		for _, problem := range problems {
			if !said[problem] {
				said[problem], notes = true, append(notes, fmt.Sprintf("%s: %s", m.at.Position(), problem))
			}
		}
	}
	for i, con := range c.spec.constraints {
		if con.anchor == nil && !c.checked[i] {
			notes = append(notes, con.name+` was never checked, since its "after" never matched`)
		}
	}
	return notes
}

// unfollowed lists what a pattern has that only other protocols than those followed could match.
func (m *mention) unfollowed(v *Vocabulary) (problems []string) {
	if !m.isBuiltIn() || m.Term.Text == event.Message || m.Term.Text == event.Ended {
		return nil
	}
	arg := m.Term.Args[1]
	if m.Term.Text == event.Started {
		if !arg.IsVariable() && !slices.Contains(v.Protocols, arg.Text) {
			return []string{arg.Text + " is not among the protocols that are followed"}
		}
		return nil
	}
	for _, content := range v.contentsIn(arg) {
		if !content.IsVariable() && !v.has(content) {
			problems = append(problems, "no fluent with the content "+written(content)+" was found in the protocols that are followed")
		}
	}
	return problems
}

func (w word) absence(v *Vocabulary) string {
	name := w.Functor
	if w.Arity > 0 {
		name += "(_" + strings.Repeat(", _", w.Arity-1) + ")"
	}
	switch {
	case w.part == asEvent:
		return "the log has no event " + name
	case w.part == asPerformative:
		return "no message has the performative " + name
	case w.part == asContent:
		return "no message has the content " + name
	case slices.Contains(v.Roles, name):
		return name + " is a role, and no agent of the log: write the agent's name, or a variable"
	}
	return "the log has no agent " + name
}

// Pending is a constraint that is neither met nor violated, since it waits for something.
type Pending struct {
	Constraint string
	// Instances counts the bindings under which it waits.
	Instances int
}

// Pending lists the constraints that wait. If the log is over, it leaves out what [Checker.Finish] reports.
func (c *Checker) Pending(isOver bool) (pending []Pending) {
	counts := make([]int, len(c.spec.constraints))
	for _, in := range c.instances {
		program := in.constraint.program
		waits := func(o obligation) bool { return !program.CanEnd(o.debt) }
		if program != nil && slices.ContainsFunc(in.obligations, waits) && (!isOver || !in.owes()) {
			counts[in.constraint.number]++
		}
	}
	for i, count := range counts {
		if count > 0 {
			pending = append(pending, Pending{c.spec.constraints[i].name, count})
		}
	}
	return pending
}
