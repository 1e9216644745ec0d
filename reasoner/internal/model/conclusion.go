package model

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

// Conclusion is an ontology's knowledge base with the fluents of states added, and what follows from them.
type Conclusion struct {
	Facts *kb.KB
	// Model may be of an earlier ontology, if [Conclusion.Follow] has found that to make no difference.
	Model *Model

	ontology *ontology.Ontology
	// completed is the ontology's knowledge base with its acts completed.
	completed *kb.KB
	cast      step.Cast
}

// Conclude derives the fluents at the states of some protocols. A model that is still
// being written has facts too, so a protocol that cannot be run is only left without
// fluents: [Model.Remarks] then says so.
func (m *Model) Conclude(ctx context.Context, protocols []*Protocol) (*Conclusion, error) {
	own, links, err := m.links(ctx, protocols, m.stepper.ReadsEffects())
	if err != nil {
		return nil, err
	}
	c := &Conclusion{Model: m, ontology: m.ontology, completed: m.acts.View.KB}
	if c.Facts, c.cast, err = m.stepper.Conclude(ctx, m.base, own, links); err != nil {
		return nil, err
	}
	// Stated on an act, an effect would hold on every path when the output is read back.
	co := m.ontology.CommOnt
	for _, l := range links {
		if l.Property == co.Initiates || l.Property == co.Terminates {
			c.Facts.Erase(slices.DeleteFunc(slices.Collect(c.Facts.Match(l.Subject, l.Property, 0)), m.ontology.KB.Has)...)
		}
	}
	return c, nil
}

// Individual returns what stands for a fluent in the facts. One that holds
// at no state is not in those, so it comes with its description.
func (c *Conclusion) Individual(f fluent.ID) (x rdf.Term, description []rdf.Fact) {
	o := c.ontology
	id, facts := c.cast.Individual(nil, f)
	for _, t := range facts {
		description = append(description, o.Terms.Fact(commont.Rewrite(t, o.Mapping.Outward)))
	}
	return o.Terms.Term(id), description
}

// links returns the fluents of each state, and of each act if effects are wanted,
// and the ontology's own individuals that play some of them.
func (m *Model) links(ctx context.Context, protocols []*Protocol, effects bool) (own []rdf.ID, links []step.Link, err error) {
	runnable, err := m.runnable(ctx, protocols, effects)
	if err != nil {
		return nil, nil, err
	}
	co, h, initial := m.ontology.CommOnt, holdings{}, map[rdf.ID]bool{}
	link := func(subject, property rdf.ID, set fluent.Set) {
		for f := range set.All() {
			links = append(links, step.Link{Subject: subject, Property: property, Fluent: f})
		}
	}
	for _, p := range runnable {
		h.merge(p.survey.states)
		initial[p.diagram.States[0].ID] = true
	}
	for _, state := range slices.Sorted(maps.Keys(h)) {
		link(state, co.HasFluent, h[state].some)
		link(state, co.AlwaysHasFluent, h[state].always)
		stated, mistakes := m.statedFluents(state)
		if initial[state] {
			link(state, co.ArrivesWithFluent, fluent.AppendDifference(nil, h[state].some, stated))
		}
		if len(mistakes) == 0 {
			own = append(own, m.base.Objects(state, co.HasFluent)...)
		}
	}
	for i := 0; effects && i < len(runnable); i++ {
		for _, arc := range runnable[i].diagram.Arcs {
			effect := runnable[i].survey.effects[arc.Transition]
			link(arc.Act.Act, co.Initiates, effect[0])
			link(arc.Act.Act, co.Terminates, effect[1])
		}
	}
	return own, links, nil
}

func (m *Model) runnable(ctx context.Context, protocols []*Protocol, effects bool) ([]*Protocol, error) {
	if m.mistakes.Has(finding.Inconsistent) {
		return nil, m.Err()
	}
	var runnable []*Protocol
	m.leftOut = nil
	for _, p := range protocols {
		err := p.surveyWith(ctx, effects)
		mistakes, isMistake := errors.AsType[finding.List](err)
		switch {
		case err == nil:
			runnable = append(runnable, p)
		case !isMistake || mistakes.Has(finding.Inconsistent):
			return nil, err
		default:
			m.leftOut = append(append(m.leftOut, mistakes...), m.ontology.Finding(finding.Warning, finding.NotExplored, p.id,
				"cannot be run, so its states have no fluents in the result", "correct the mistakes in it"))
		}
	}
	return runnable, nil
}
