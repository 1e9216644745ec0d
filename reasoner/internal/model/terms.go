package model

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/automaton"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// Term returns the protocol as it is in the ontology's facts.
func (p *Protocol) Term() rdf.Term { return p.model.ontology.Terms.Term(p.id) }

// States returns the states that the protocol can reach.
func (p *Protocol) States() []rdf.Term {
	var states []rdf.Term
	for _, s := range p.read().States {
		states = append(states, p.model.ontology.Terms.Term(s.ID))
	}
	return states
}

// StatesFluents reports whether the ontology gives a fluent to one of the protocol's states.
func (p *Protocol) StatesFluents() bool {
	m := p.model
	return slices.ContainsFunc(p.read().States, func(s automaton.State) bool { return len(m.base.Objects(s.ID, m.ontology.CommOnt.HasFluent)) > 0 })
}

// Arc is a transition, as it is in the ontology's facts.
type Arc struct{ Transition, Act, From, To rdf.Term }

// Arc returns the transition behind a label of [Protocol.Graph].
func (p *Protocol) Arc(l branch.Label) Arc {
	arc, term := p.machine.Arc(l), p.model.ontology.Terms.Term
	return Arc{term(arc.Transition), term(arc.Act.Act), term(p.diagram.States[arc.From].ID), term(p.diagram.States[arc.To].ID)}
}

// Effect returns what a step of a branch of [Protocol.Graph] initiates and terminates, as a [protocol.Step] has them.
func (p *Protocol) Effect(ctx context.Context, b branch.Branch, step int) (initiated, ended fluent.Set, err error) {
	initiated, _, err = p.machine.Effect(ctx, b.Held(step), b.Labels[step])
	return initiated, fluent.AppendDifference(nil, fluent.AppendUnion(nil, b.Held(step), initiated), b.Held(step+1)), err
}

// ActEffect is what the act of a transition initiates and terminates on any path.
type ActEffect struct {
	Act    rdf.Term
	Effect [2]fluent.Set
}

// EffectProperties returns CommOnt's initiates and terminates, in the user's IRIs.
func (m *Model) EffectProperties() [2]rdf.Term {
	o := m.ontology
	t := commont.Rewrite(rdf.Triple{S: o.CommOnt.Initiates, O: o.CommOnt.Terminates}, o.Mapping.Outward)
	return [2]rdf.Term{o.Terms.Term(t.S), o.Terms.Term(t.O)}
}

// Effects returns those of each transition, without listing branches. Its errors are those of [Protocol.Survey].
func (p *Protocol) Effects(ctx context.Context) (effects []ActEffect, err error) {
	if err := p.surveyWith(ctx, true); err != nil {
		return nil, err
	}
	for _, arc := range p.diagram.Arcs {
		effects = append(effects, ActEffect{p.model.ontology.Terms.Term(arc.Act.Act), p.survey.effects[arc.Transition]})
	}
	return effects, nil
}
