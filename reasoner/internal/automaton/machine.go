package automaton

import (
	"context"
	"encoding/binary"
	"iter"

	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/act"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

// Machine runs a diagram that has no mistakes. It makes its controls and labels
// as they are first reached.
type Machine struct {
	*Diagram
	table   *fluent.Table
	stepper *step.Stepper
	plan    memoryPlan
	initial fluent.Set

	controls []*control
	labels   []label
	// The controls of each state go by their memory, and the labels of each arc by their settlement.
	controlsOf []variants[branch.Control]
	labelsOf   []variants[branch.Label]
	// concerns is kept for each act that reads the held fluents.
	concerns map[*act.Act]*concern
	// readsHeld says that one of those has had to.
	readsHeld bool

	// described holds, by number, the arcs that have been put in words.
	described []*branch.Transition

	key      []byte
	relevant fluent.Set
}

// control is a state, and what it remembers for each of its live queries.
type control struct {
	state  int
	memory []*act.Said
	// ways is nil until the control is first left.
	ways []branch.Way
	// varying holds the ways that depend on the fluents held.
	varying []*varyingWay
}

type varyingWay struct {
	at      int
	concern *concern
	// cases numbers the sets of relevant fluents met so far, and ways has the way for each.
	cases fluent.Pool
	ways  []branch.Way
}

// concern holds those of the first seen fluents that cannot bear on how an act is settled.
type concern struct {
	irrelevant fluent.Set
	seen       fluent.ID
	// credit counts the fluents asked about one by one since seen last moved.
	credit int
}

type label struct {
	arc     *Arc
	settled *act.Settled
	event   *step.Event
}

// variants numbers the forms of one state or arc by their keys. Most have just one.
type variants[T any] struct {
	used     bool
	firstKey string
	first    T
	others   map[string]T
}

// number returns the number of a key, which is next if the key is new.
func (v *variants[T]) number(key []byte, next T) (n T, isNew bool) {
	if !v.used {
		v.used, v.firstKey, v.first = true, string(key), next
		return next, true
	}
	if v.firstKey == string(key) {
		return v.first, false
	}
	if n, known := v.others[string(key)]; known {
		return n, false
	}
	if v.others == nil {
		v.others = map[string]T{}
	}
	v.others[string(key)] = next
	return next, true
}

// NewMachine returns the machine of a diagram that begins with the given fluents.
func NewMachine(ctx context.Context, d *Diagram, table *fluent.Table, stepper *step.Stepper, initial fluent.Set) (*Machine, error) {
	plan, err := planMemory(ctx, d)
	if err != nil {
		return nil, err
	}
	m := &Machine{
		Diagram: d, table: table, stepper: stepper, plan: plan, initial: initial,
		controlsOf: make([]variants[branch.Control], len(d.States)), labelsOf: make([]variants[branch.Label], len(d.Arcs)),
		concerns: map[*act.Act]*concern{},
	}
	m.control(0, d.acts.Unanswered)
	return m, nil
}

// control returns the control of a state that remembers these answers.
func (m *Machine) control(state int, answer func(*act.Query) *act.Said) branch.Control {
	memory := make([]*act.Said, len(m.plan.live[state]))
	for i, q := range m.plan.live[state] {
		memory[i] = answer(q)
	}
	m.key = m.key[:0]
	for _, said := range memory {
		number := 0
		if said != nil {
			number = said.Number
		}
		m.key = binary.AppendUvarint(m.key, uint64(number))
	}
	c, isNew := m.controlsOf[state].number(m.key, branch.Control(len(m.controls)))
	if isNew {
		m.controls = append(m.controls, &control{state: state, memory: memory})
	}
	return c
}

// Start implements [branch.Machine].
func (m *Machine) Start() (branch.Control, fluent.Set) { return 0, m.initial }

// State implements [branch.Machine].
func (m *Machine) State(c branch.Control) int { return m.controls[c].state }

// IsFinal implements [branch.Machine].
func (m *Machine) IsFinal(c branch.Control) bool { return m.States[m.State(c)].Final }

// StateName implements [branch.Machine].
func (m *Machine) StateName(state int) string { return m.acts.Name(m.States[state].ID) }

// Ways implements [branch.Machine].
func (m *Machine) Ways(number branch.Control, held fluent.Set) ([]branch.Way, error) {
	c := m.controls[number]
	arcs := m.States[c.state].Out
	if c.ways == nil {
		c.ways = make([]branch.Way, len(arcs))
		for i, arc := range arcs {
			if !arc.Act.ReadsHeld(m.plan.watched[arc.Number]) {
				c.ways[i] = m.way(c, arc, nil)
				continue
			}
			if m.concerns[arc.Act] == nil {
				m.concerns[arc.Act] = &concern{seen: 1}
			}
			c.varying = append(c.varying, &varyingWay{at: i, concern: m.concerns[arc.Act]})
		}
	}
	for _, v := range c.varying {
		m.relevant = fluent.AppendDifference(m.relevant[:0], held, m.irrelevant(arcs[v.at].Act, v.concern, held))
		n, isNew := v.cases.Add(0, m.relevant)
		if isNew {
			v.ways = append(v.ways, m.way(c, arcs[v.at], m.relevant))
		}
		c.ways[v.at] = v.ways[n]
	}
	return c.ways, nil
}

// irrelevant returns a set that has each held fluent that cannot bear on how an act is settled.
func (m *Machine) irrelevant(a *act.Act, c *concern, held fluent.Set) fluent.Set {
	// Asking of every fluent once pays only for an act that is met again and again.
	if c.credit += held.Len(); c.credit >= m.table.Len()-int(c.seen) {
		for c.credit = 0; int(c.seen) < m.table.Len(); c.seen++ {
			if !m.acts.Concerns(a, c.seen) {
				c.irrelevant = c.irrelevant.Insert(c.seen)
			}
		}
		return c.irrelevant
	}
	var irrelevant fluent.Set
	for f := range held.All() {
		if !m.acts.Concerns(a, f) {
			irrelevant = irrelevant.Insert(f)
		}
	}
	return irrelevant
}

// way settles the act of an arc, and works out what is remembered after it.
func (m *Machine) way(c *control, arc *Arc, held fluent.Set) branch.Way {
	latest := func(q *act.Query) *act.Said { return m.plan.recall(c, q) }
	settled := m.acts.Settle(arc.Act, act.Path{
		Latest: latest, Held: held, Earlier: func() []*act.Act { return m.actsBefore(arc) },
		OnHeld: func() { m.readsHeld = m.readsHeld || m.concerns[arc.Act] != nil },
	})
	m.key = settled.AppendKey(m.key[:0])
	l, isNew := m.labelsOf[arc.Number].number(m.key, branch.Label(len(m.labels)))
	if isNew {
		m.labels = append(m.labels, label{arc, settled, settled.Event(m.States[arc.From].ID, m.States[arc.To].ID)})
	}
	return branch.Way{Label: l, To: m.control(arc.To, func(q *act.Query) *act.Said {
		if q.IsAgenda() {
			return m.acts.AgendaAfter(q, latest(q), settled, held)
		}
		if replied := m.plan.answers[arcQuery{arc, q}]; replied != nil {
			return m.acts.Said(settled, replied)
		}
		return latest(q)
	})}
}

// Step implements [branch.Machine].
func (m *Machine) Step(ctx context.Context, dst, held fluent.Set, l branch.Label) (fluent.Set, error) {
	return m.stepper.Step(ctx, dst, held, m.labels[l].event)
}

// Effort implements [branch.Machine].
func (m *Machine) Effort() int { return m.stepper.Effort() }

// Effect returns what a labelled step initiates and terminates where the fluents hold.
func (m *Machine) Effect(ctx context.Context, held fluent.Set, l branch.Label) (initiated, terminated fluent.Set, err error) {
	return m.stepper.Effect(ctx, held, m.labels[l].event)
}

// Arc returns the arc of a label.
func (m *Machine) Arc(l branch.Label) *Arc { return m.labels[l].arc }

// Event returns the event of a label.
func (m *Machine) Event(l branch.Label) *step.Event { return m.labels[l].event }

// Moves yields the moves of every label so far.
func (m *Machine) Moves() iter.Seq[step.Move] {
	return func(yield func(step.Move) bool) {
		for _, l := range m.labels {
			for _, move := range l.event.Moves {
				if !yield(move) {
					return
				}
			}
		}
	}
}

// MistakesOf returns those that settling a label's act has shown.
func (m *Machine) MistakesOf(l branch.Label) finding.List { return m.labels[l].settled.Mistakes }

// Describe implements [branch.Machine].
func (m *Machine) Describe(l branch.Label) branch.Transition {
	arc := m.labels[l].arc
	if m.described == nil {
		m.described = make([]*branch.Transition, len(m.Arcs))
	}
	if m.described[arc.Number] == nil {
		m.described[arc.Number] = &branch.Transition{
			Name: m.acts.Name(arc.Transition), Act: m.acts.Name(arc.Act.Act), From: m.StateName(arc.From), To: m.StateName(arc.To),
			Senders: m.acts.Names(arc.Act.Senders), Receivers: m.acts.Names(arc.Act.Receivers),
		}
	}
	return *m.described[arc.Number]
}

// Findings returns what running the machine has shown of its acts so far.
func (m *Machine) Findings() (mistakes, remarks finding.List) {
	effective := make([]bool, len(m.Arcs))
	for _, l := range m.labels {
		effective[l.arc.Number] = effective[l.arc.Number] || l.event.HasEffect()
	}
	for _, l := range m.labels {
		mistakes, remarks = append(mistakes, l.settled.Mistakes...), append(remarks, l.settled.Remarks...)
		if !effective[l.arc.Number] && len(l.settled.Idle)+len(l.settled.Mistakes) == 0 {
			remarks = append(remarks, m.acts.Fruitless(l.arc.Act))
		}
		// A rule of the user's, or a stated effect, may be all that an act is there for.
		if !effective[l.arc.Number] || len(m.acts.StepRules) == 0 && len(l.event.Initiates)+len(l.event.Terminates) == 0 {
			remarks = append(remarks, l.settled.Idle...)
		}
	}
	return mistakes, remarks
}
