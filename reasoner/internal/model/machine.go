package model

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// Machine is a protocol as messages meet it. It is plain data that never
// changes, so many goroutines may read it.
type Machine struct {
	// Name is what output calls the protocol. Names are all that a message may call it, Name first.
	Name  string
	Names []string
	// States begins with the initial state.
	States      []MachineState
	Transitions []Transition
}

// MachineState is a state of a [Machine].
type MachineState struct {
	Name string
	// Final says that a conversation may end here. It has to only if Out is empty.
	Final bool
	// Out holds the numbers of the transitions that leave the state.
	Out []int
}

// Transition is a way from one state of a [Machine] to another, and the messages that take it.
type Transition struct {
	Name     string
	From, To int
	// Performatives are in lower case, with hyphens. The first is the one to show.
	Performatives []string
	// The patterns are a protocol file's own. An act from an ontology has a
	// variable for each actor, and any content that does not contradict it: see [Walker.Contradicts].
	Sender, Receiver, Content term.Term
	// Receivers has a pattern for each of the act's receivers. Receiver is the first.
	Receivers []term.Term
	// Topics are, for an act from an ontology, the names of the act, its contents and their
	// classes. A message whose content has one as its functor means this transition above others that it fits.
	Topics []string
}

// Takes reports whether a message with the performative, in lower case and with hyphens, can take the transition.
func (t *Transition) Takes(performative string) bool {
	return slices.Contains(t.Performatives, performative)
}

// Machine returns the protocol's states and transitions, without deriving its fluents.
// If mistakes keep the protocol from being run, the error is a [finding.List].
func (p *Protocol) Machine(ctx context.Context) (*Machine, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := p.model.Err(); err != nil {
		return nil, err
	}
	p.read()
	machine, mistakes := p.patterns()
	if err := append(mistakes, p.mistakes...).Err(); err != nil {
		return nil, err
	}
	return machine, nil
}

// Size counts the states and transitions of [Protocol.Machine].
func (p *Protocol) Size(ctx context.Context) (states, transitions int, err error) {
	machine, err := p.Machine(ctx)
	if err != nil {
		return 0, 0, err
	}
	return len(machine.States), len(machine.Transitions), nil
}

// patterns reads the machine of a diagram, which may have mistakes. States and transitions keep their numbers.
func (p *Protocol) patterns() (*Machine, finding.List) {
	m, d := p.model, p.diagram
	machine := &Machine{Name: p.name, Names: p.names()}
	for _, s := range d.States {
		state := MachineState{Name: m.Name(s.ID), Final: s.Final}
		for _, arc := range s.Out {
			state.Out = append(state.Out, arc.Number)
		}
		machine.States = append(machine.States, state)
	}
	reader := m.patternReader()
	for _, arc := range d.Arcs {
		var t Transition
		if arc.Act != nil {
			t = reader.read(arc.Act)
		}
		t.Name, t.From, t.To = m.Name(arc.Transition), arc.From, arc.To
		machine.Transitions = append(machine.Transitions, t)
	}
	return machine, reader.mistakes
}

func (p *Protocol) names() []string {
	m := p.model
	return withoutRepeats(slices.Concat(
		[]string{p.name, names.Local(p.IRI()), p.IRI()},
		m.texts(p.id, m.ontology.CommOnt.Find(commont.ProtocolName)), m.texts(p.id, rdf.RDFSLabel),
	))
}

// texts returns, sorted, the literals that x has for a property.
func (m *Model) texts(x, property rdf.ID) (texts []string) {
	for _, value := range m.acts.View.Objects(x, property) {
		if m.ontology.Terms.IsLiteral(value) {
			texts = append(texts, m.ontology.Terms.Value(value))
		}
	}
	slices.Sort(texts)
	return texts
}

func withoutRepeats(all []string) (distinct []string) {
	for _, text := range all {
		if text != "" && !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	return distinct
}
