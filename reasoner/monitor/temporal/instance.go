package temporal

import (
	"fmt"
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/index"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/ltl"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/sequence"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

type instanceKey struct {
	constraint *constraint
	values     string
}

// instance is a constraint under one binding. It sleeps while no topic that it read
// changes, provided that one more such state would leave it as it is.
type instance struct {
	instanceKey
	number   int
	bindings term.Bindings
	// conversation is the one that it is confined to, or empty.
	conversation string
	obligations  []obligation
	// breaches are the violations that stand, by the values of the constraint's identity.
	breaches map[string]*breach
	// failing and fleeting say that the last state that it saw broke the formula, and matched a "now".
	failing, fleeting bool

	woken                      bool
	size                       int
	watches                    []*index.Entry[history.Topic, *instance]
	inRestless, inConversation *index.Entry[string, *instance]
}

// obligation is what is left of one match of the past events (Proposition 1).
type obligation struct {
	debt   ltl.Debt
	window sequence.Window
	// since is the serial number of the last of the past events.
	since uint64
}

// oblige adds an obligation that starts in this state, and returns its instance.
func (c *Checker) oblige(con *constraint, b term.Bindings, conversation string) *instance {
	b = con.variables.Project(b)
	key := instanceKey{con, con.variables.Key(b)}
	in := c.instances[key]
	if in == nil {
		c.made++
		c.checked[con.number] = true
		in = &instance{instanceKey: key, number: c.made, bindings: b, conversation: conversation}
		if c.instances[key] = in; conversation != "" {
			in.inConversation = c.byConversation.Add(conversation, in)
		}
	}
	in.obligations = append(in.obligations, obligation{ltl.Start(), con.during.Open(b), c.clock.Serial})
	return in
}

// wake has an instance see this state.
func (c *Checker) wake(in *instance) {
	if !in.woken {
		in.woken, c.woken = true, append(c.woken, in)
	}
}

func (c *Checker) wakeAll(instances iter.Seq[*instance]) {
	for in := range instances {
		c.wake(in)
	}
}

// rouse has an instance see its next state.
func (c *Checker) rouse(in *instance) {
	c.restless.Remove(in.inRestless)
	in.inRestless = c.restless.Add(in.conversation, in)
}

// progress takes an instance through this state, which may be that of a conversation.
func (c *Checker) progress(in *instance, conversation string) {
	c.solver.Reset()
	changed := false
	if in.constraint.forbidden != nil {
		c.checkForbidden(in, conversation)
	} else {
		changed = c.checkFormula(in, conversation)
	}
	c.fail(c.solver.Err())
	c.moveWindows(in, conversation)

	topics, size := c.solver.Reads, 0
	if len(in.obligations) == 0 {
		topics = nil
		c.lift(in, func(b *breach) bool { return !b.lasting })
	} else if changed || c.solver.Fleeting {
		c.rouse(in)
	}
	for i := range in.obligations {
		topics = in.obligations[i].window.AppendTopics(topics)
		size += 1 + in.obligations[i].window.Len()
	}
	size += len(in.breaches)
	c.held, in.size = c.held+size-in.size, size
	if size == 0 {
		c.remove(in)
	} else {
		c.watch(in, topics)
	}
}

// checkForbidden reports each new solution of the condition that must never hold.
func (c *Checker) checkForbidden(in *instance, conversation string) {
	if len(in.obligations) == 0 {
		return
	}
	for _, b := range in.breaches {
		b.seen = false
	}
	con := in.constraint
	var reported map[string]bool
	for b, fleeting := range c.solver.Solutions(con.forbidden, in.bindings) {
		key := con.identity.Key(b)
		b = con.forbidden.Bound.Project(b)
		if !reported[key] && (fleeting || in.breaches[key] == nil) {
			if reported == nil {
				reported = map[string]bool{}
			}
			reported[key] = true
			c.verdicts = append(c.verdicts, in.violation(b, conversation, "is violated"))
		}
		if !fleeting || len(con.repairs) > 0 {
			c.stand(in, key, b, fleeting)
		}
	}
	c.lift(in, func(b *breach) bool { return !b.seen && !b.lasting })
	if con.anchor != nil {
		if _, present := c.solver.Holds(con.anchor, in.bindings); !present {
			in.obligations = nil
		}
	}
}

// checkFormula progresses each obligation, and reports whether any has changed.
func (c *Checker) checkFormula(in *instance, conversation string) (changed bool) {
	con := in.constraint
	known, values := make([]bool, len(con.leaves)), make([]bool, len(con.leaves))
	step := func(d ltl.Debt) ltl.Debt {
		d, err := con.program.Step(d, func(leaf int) bool {
			if !known[leaf] {
				known[leaf] = true
				_, values[leaf] = c.solver.Holds(con.leaves[leaf], in.bindings)
			}
			return values[leaf]
		})
		if err != nil {
			c.fail(con.at.Wrap(err))
		}
		return d
	}
	failed, isNews := false, !in.failing || !con.recurs
	for i := range in.obligations {
		o := &in.obligations[i]
		debt := step(o.debt)
		if failed = failed || debt.Failed(); debt.Failed() && con.recurs {
			// What earlier states were owed is written off, and checking starts anew.
			if debt = step(ltl.Start()); debt.Failed() {
				debt = ltl.Start()
			} else {
				isNews = isNews || in.fleeting
			}
		}
		changed, o.debt = changed || !slices.Equal(debt, o.debt), debt
	}
	if failed && (isNews || c.solver.Fleeting) {
		c.violate(in, conversation, "is violated")
	}
	in.failing, in.fleeting = failed, c.solver.Fleeting
	return changed
}

// moveWindows shows this state's events to each obligation, and drops those that are over or say the same as another.
func (c *Checker) moveWindows(in *instance, conversation string) {
	kept, unmet := in.obligations[:0], false
	for _, o := range in.obligations {
		for _, e := range c.history.Now {
			if e.Stamp.Serial > o.since && event.NameOf(e.Term) != event.Reported(event.Holds) {
				o.window.Feed(&e.Event)
			}
		}
		switch {
		case o.debt.Failed() || o.debt.Paid():
		case o.window.Closed:
			unmet = unmet || in.isUnmet(o)
		default:
			kept = append(kept, o)
		}
	}
	if in.obligations = distinct(kept); unmet {
		c.violate(in, conversation, "is unmet when the expected events are over")
	}
}

// distinct keeps the first of the obligations that say the same. A few are compared, and many go by their keys.
func distinct(all []obligation) []obligation {
	const few = 8
	kept, seen := all[:0], map[string]bool{}
	for _, o := range all {
		var repeated bool
		if len(all) <= few {
			repeated = slices.ContainsFunc(kept, func(k obligation) bool { return slices.Equal(k.debt, o.debt) && k.window.Equal(&o.window) })
		} else {
			key := fmt.Sprint(o.debt, o.window.Key())
			repeated, seen[key] = seen[key], true
		}
		if !repeated {
			kept = append(kept, o)
		}
	}
	return kept
}

func (in *instance) isUnmet(o obligation) bool {
	return o.window.Met && in.constraint.program != nil && !in.constraint.program.CanEnd(o.debt)
}

// owes reports whether the instance is violated if it sees no more states.
func (in *instance) owes() bool { return slices.ContainsFunc(in.obligations, in.isUnmet) }

// watch has an instance wait for some topics, which mostly begin as they did before.
func (c *Checker) watch(in *instance, topics []history.Topic) {
	same := 0
	for same < min(len(topics), len(in.watches)) && in.watches[same].Key == topics[same] {
		same++
	}
	c.watchers.Remove(in.watches[same:]...)
	in.watches = slices.Delete(in.watches, same, len(in.watches))
	for _, topic := range topics[same:] {
		in.watches = append(in.watches, c.watchers.Add(topic, in))
	}
}

func (c *Checker) remove(in *instance) {
	c.held -= in.size
	c.lift(in, func(*breach) bool { return true })
	c.watchers.Remove(in.watches...)
	c.restless.Remove(in.inRestless)
	c.byConversation.Remove(in.inConversation)
	delete(c.instances, in.instanceKey)
}
