package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// survey is what a protocol adds to the ontology's facts. It does not tell which
// fluents hold together, so it may be had without the protocol's graph.
type survey struct {
	states holdings
	// effects has what each transition initiates and terminates on any path. It is nil unless that was wanted.
	effects map[rdf.ID][2]fluent.Set
	// remarks are those of the machine.
	remarks finding.List
}

// Survey finds what holds at each state. Its errors are those of [Protocol.Graph], but it may need far fewer nodes.
func (p *Protocol) Survey(ctx context.Context) error {
	return p.surveyWith(ctx, p.model.stepper.ReadsEffects())
}

func (p *Protocol) surveyWith(ctx context.Context, effects bool) error {
	p.read()
	if err := cmp.Or(p.model.Err(), p.mistakes.Err()); err != nil || p.survey != nil && (!effects || p.survey.effects != nil) {
		return err
	}
	if p.graph == nil && !p.model.stepper.HasOwnEffects() {
		err := p.surveyByTopic(ctx, effects)
		if _, isMistake := errors.AsType[finding.List](err); err != nil && !isMistake {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if p.graph == nil && p.survey != nil && (!effects || p.survey.effects != nil) {
			return p.mistakes.Err()
		}
	}
	graph, err := p.Graph(ctx)
	if err != nil {
		return err
	}
	s := newSurvey(effects)
	if err := s.add(ctx, p, graph); err != nil {
		return err
	}
	_, s.remarks = p.machine.Findings()
	p.survey = s
	return nil
}

func newSurvey(effects bool) *survey {
	s := &survey{states: holdings{}}
	if effects {
		s.effects = map[rdf.ID][2]fluent.Set{}
	}
	return s
}

// surveyByTopic explores each topic alone, unless the whole graph is as cheap, or the topics cannot be kept apart.
func (p *Protocol) surveyByTopic(ctx context.Context, effects bool) (err error) {
	const smallGraph, arcsPerTopic = 256, 4
	limits := p.model.limits
	if p.machine, err = p.newMachine(ctx); err != nil {
		return err
	}
	// Each topic walks every arc, so where states have many arcs, a larger graph is still the cheaper.
	states, arcs := len(p.diagram.States), len(p.diagram.Arcs)
	cheapGraph := smallGraph + max(states*arcs/arcsPerTopic, min(states, arcs/states)*arcs)
	if p.graph, err = branch.Try(ctx, p.machine, limits, cheapGraph); err != nil {
		return err
	}
	if p.graph != nil {
		p.noteRun(p.machine.Findings())
		return nil
	}
	topics, err := p.machine.Topics(ctx, limits)
	if len(topics) < 2 {
		return err
	}
	s, left := newSurvey(effects), cmp.Or(limits.MaxNodes, branch.DefaultMaxNodes)
	for _, topic := range topics {
		graph, err := branch.Try(ctx, topic, limits, left)
		if graph == nil {
			return err
		}
		if err := s.add(ctx, p, graph); err != nil {
			return err
		}
		left -= graph.Len()
	}
	var mistakes finding.List
	mistakes, s.remarks = p.machine.Findings()
	p.survey = s
	p.noteRun(mistakes, s.remarks)
	return nil
}

// noteRun takes in the findings of the first run, be it the graph's or the survey's.
func (p *Protocol) noteRun(mistakes, remarks finding.List) {
	if !p.hasRun {
		p.hasRun, p.mistakes, p.remarks = true, mistakes, slices.Concat(p.remarks, remarks, p.ignoredFluents())
	}
}

// holdings returns what holds at each state of a protocol that has been run.
func (p *Protocol) holdings() holdings {
	if p.survey != nil {
		return p.survey.states
	}
	return p.holdingsIn(p.graph)
}

// add takes in a protocol's graph, or that of one of its topics.
func (s *survey) add(ctx context.Context, p *Protocol, graph *branch.Graph) error {
	for state, at := range p.holdingsIn(graph) {
		known := s.states[state]
		s.states[state] = holding{fluent.AppendUnion(nil, known.some, at.some), fluent.AppendUnion(nil, known.always, at.always)}
	}
	for n := branch.Root; s.effects != nil && int(n) < graph.Len(); n++ {
		for _, e := range graph.Edges(n) {
			initiated, terminated, err := p.machine.Effect(ctx, graph.Fluents(n), e.Label)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			transition := p.machine.Arc(e.Label).Transition
			known := s.effects[transition]
			s.effects[transition] = [2]fluent.Set{fluent.AppendUnion(nil, known[0], initiated), fluent.AppendUnion(nil, known[1], terminated)}
		}
	}
	return nil
}

// holdings is what holds at each state: on some path, and on every path.
type holdings map[rdf.ID]holding

type holding struct{ some, always fluent.Set }

func (p *Protocol) holdingsIn(graph *branch.Graph) holdings {
	byNumber := make([]*holding, len(p.diagram.States))
	var missing, union fluent.Set
	for n := range branch.Node(graph.Len()) {
		control, held := graph.At(n)
		state := p.machine.State(control)
		if byNumber[state] == nil {
			byNumber[state] = &holding{always: slices.Clone(held)}
		}
		at := byNumber[state]
		missing = fluent.AppendDifference(missing[:0], at.always, held)
		at.always = fluent.AppendDifference(at.always[:0], at.always, missing)
		union = fluent.AppendUnion(union[:0], at.some, held)
		at.some = append(at.some[:0], union...)
	}
	h := make(holdings, len(byNumber))
	for state, at := range byNumber {
		h[p.diagram.States[state].ID] = *at
	}
	return h
}

// merge takes in the paths of another protocol.
func (h holdings) merge(other holdings) {
	for state, at := range other {
		if known, isShared := h[state]; isShared {
			missing := fluent.AppendDifference(nil, known.always, at.always)
			at = holding{fluent.AppendUnion(nil, known.some, at.some), fluent.AppendDifference(nil, known.always, missing)}
		}
		h[state] = at
	}
}
