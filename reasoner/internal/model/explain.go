package model

import (
	"context"
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
	"github.com/parley-reasoner/parley/reasoner/proof"
)

// Layers returns what package reasoner proves the model's facts with: the layer of
// [Model.Conclude], which has what acts initiate and terminate if effects are
// wanted, and that of the completed acts. After an error there is only the latter.
func (m *Model) Layers(ctx context.Context, p *ontology.Prover, effects bool) ([]*ontology.Layer, error) {
	acts := p.Completed(m.acts.View, m.acts.Added)
	e := &explainer{Prover: m.stepper.NewProver(p, acts, m.acts.View), model: m, ctx: ctx, places: map[*Protocol][]*place{}}
	// A proof follows a path, so a survey is not enough.
	for _, p := range m.protocols {
		if _, err := p.Graph(ctx); err != nil && !errors.As(err, new(finding.List)) {
			return []*ontology.Layer{acts}, err
		}
	}
	own, links, err := m.links(ctx, m.protocols, effects || m.stepper.ReadsEffects())
	if err != nil {
		return []*ontology.Layer{acts}, err
	}
	concluded, err := e.Conclude(ctx, m.base, own, links, e.link)
	if err != nil {
		return []*ontology.Layer{acts}, err
	}
	return []*ontology.Layer{concluded, acts}, nil
}

// explainer proves facts about fluents along the shortest paths of a model's protocols.
type explainer struct {
	*step.Prover
	model *Model
	ctx   context.Context
	// places holds the nodes of each protocol, the nearest to its start first.
	places map[*Protocol][]*place
}

// place is a node of a protocol, or what a step leads to, and a shortest way there.
type place struct {
	protocol *Protocol
	node     branch.Node
	// from is nil at the start.
	from  *place
	label branch.Label

	replay *step.Replay
	proved map[fluent.ID][]int
}

func (at *place) held() fluent.Set { return at.protocol.graph.Fluents(at.node) }

func (at *place) state() rdf.ID {
	control, _ := at.protocol.graph.At(at.node)
	return at.protocol.diagram.States[at.protocol.machine.State(control)].ID
}

// since returns the names of the transitions from an earlier place, or from the start if that is nil.
func (at *place) since(earlier *place) []string {
	var names []string
	for ; at != earlier && at.from != nil; at = at.from {
		names = append(names, at.protocol.machine.Describe(at.label).Name)
	}
	slices.Reverse(names)
	return names
}

func (e *explainer) placesOf(p *Protocol) []*place {
	if e.places[p] == nil && p.graph != nil && len(p.mistakes) == 0 {
		places, seen := []*place{{protocol: p}}, make([]bool, p.graph.Len())
		seen[0] = true
		for i := 0; i < len(places); i++ {
			for _, edge := range p.graph.Edges(places[i].node) {
				if !seen[edge.To] {
					seen[edge.To], places = true, append(places, &place{protocol: p, node: edge.To, from: places[i], label: edge.Label})
				}
			}
		}
		e.places[p] = places
	}
	return e.places[p]
}

// link proves a link in the first protocol that has it.
func (e *explainer) link(l step.Link) []int {
	co := e.CommOnt
	t := rdf.Triple{S: l.Subject, P: l.Property, O: e.Individual(l.Fluent)}
	for _, p := range e.model.protocols {
		for _, at := range e.placesOf(p) {
			if l.Property == co.Initiates || l.Property == co.Terminates {
				if next := e.stepWith(at, l); next != nil {
					return e.onPath(next, e.effect(next, l.Property, l.Fluent))
				}
			} else if at.state() == l.Subject && at.held().Has(l.Fluent) {
				return e.qualify(t, e.onPath(at, e.holds(at, l.Fluent)))
			}
		}
	}
	e.Failed(kb.ErrNoProof)
	return nil
}

// qualify goes from a fluent that a state has on one path to the property that was asked.
func (e *explainer) qualify(t rdf.Triple, holds []int) []int {
	switch t.P {
	case e.CommOnt.AlwaysHasFluent:
		return e.Read(t, "every path to the state was followed, and has the fluent; this is a shortest", holds...)
	case e.CommOnt.ArrivesWithFluent:
		return e.Read(t, "it holds at an initial state, where it is not stated", holds...)
	}
	return holds
}

// onPath notes on a step the path by which it was reached.
func (e *explainer) onPath(at *place, steps []int) []int {
	if len(steps) == 0 {
		return nil
	}
	s := e.Step(steps[0])
	if s.Reason == proof.Carried {
		for range s.Transitions {
			at = at.from
		}
		s = e.Step(s.Premises[0])
	}
	s.Transitions = at.since(nil)
	return steps
}

// stepWith returns where a step leads whose act has an effect, or nil if none from a place does.
func (e *explainer) stepWith(at *place, l step.Link) *place {
	p := at.protocol
	for _, edge := range p.graph.Edges(at.node) {
		if p.machine.Arc(edge.Label).Act.Act != l.Subject {
			continue
		}
		effects, terminated, err := p.machine.Effect(e.ctx, at.held(), edge.Label)
		if l.Property == e.CommOnt.Terminates {
			effects = terminated
		}
		if !e.Failed(err) && effects.Has(l.Fluent) {
			return &place{protocol: p, node: edge.To, from: at, label: edge.Label}
		}
	}
	return nil
}

// holds proves that a fluent holds at a place: by the step that last brought it about, and those that carried it on.
func (e *explainer) holds(at *place, f fluent.ID) []int {
	if steps, known := at.proved[f]; known || e.Failed(e.ctx.Err()) {
		return steps
	}
	origin := at
	for origin.from != nil && origin.from.held().Has(f) {
		origin = origin.from
	}
	var steps []int
	if origin == at {
		steps = e.effect(at, e.CommOnt.HasFluent, f)
	} else if began := e.holds(origin, f); len(began) > 0 {
		carried := e.Claim(rdf.Triple{S: at.state(), P: e.CommOnt.HasFluent, O: e.Individual(f)})
		carried.Reason, carried.Transitions = proof.Carried, at.since(origin)
		steps = e.Add(carried, began...)
	}
	if at.proved == nil {
		at.proved = map[fluent.ID][]int{}
	}
	at.proved[f] = steps
	return steps
}

// effect proves what the step to a place does, or what the start has.
func (e *explainer) effect(at *place, property rdf.ID, f fluent.ID) []int {
	if at.replay == nil {
		event := &step.Event{To: at.state()}
		held, _ := e.model.statedFluents(event.To)
		before := func(f fluent.ID) []int { return e.Stated(event.To, e.CommOnt.HasFluent, f) }
		if at.from != nil {
			event, held = at.protocol.machine.Event(at.label), at.from.held()
			before = func(f fluent.ID) []int { return e.holds(at.from, f) }
		}
		replay, err := e.Replay(e.ctx, event, held, before)
		if e.Failed(err) {
			return nil
		}
		at.replay = replay
	}
	return at.replay.Prove(property, f)
}
