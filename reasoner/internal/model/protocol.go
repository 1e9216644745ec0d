package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/automaton"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Protocol is one protocol of a [Model]. It is read and explored when first needed.
type Protocol struct {
	model     *Model
	id        rdf.ID
	name, iri string
	document  int

	diagram *automaton.Diagram
	machine *automaton.Machine
	graph   *branch.Graph
	survey  *survey
	hasRun  bool
	// mistakes keep the protocol from being run. Remarks do not.
	mistakes, remarks finding.List
}

// Name returns what output calls the protocol.
func (p *Protocol) Name() string { return p.name }

// IRI returns the protocol's IRI, which is empty if it is anonymous.
func (p *Protocol) IRI() string { return p.iri }

// File returns the name of the document that describes the protocol.
func (p *Protocol) File() string { return p.model.ontology.Documents[p.document].Name }

// IsRightVersion reports whether the protocol is from the second of two versions of a file.
func (p *Protocol) IsRightVersion() bool {
	return p.model.ontology.Documents[p.document].Side == ontology.Right
}

// Model returns the model that the protocol belongs to.
func (p *Protocol) Model() *Model { return p.model }

// read reads the diagram, once.
func (p *Protocol) read() *automaton.Diagram {
	if p.diagram != nil {
		return p.diagram
	}
	m := p.model
	p.diagram = automaton.Read(m.acts, p.id)
	p.mistakes, p.remarks = p.diagram.Mistakes, p.diagram.Remarks
	if len(m.merges) == 0 {
		return p.diagram
	}
	for _, x := range p.individuals() {
		for _, f := range m.merges[x] {
			if f.Severity == finding.Error {
				p.mistakes = append(p.mistakes, f)
			} else {
				p.remarks = append(p.remarks, f)
			}
		}
	}
	return p.diagram
}

// individuals returns the states, transitions, acts, contents and actors, some more than once.
func (p *Protocol) individuals() []rdf.ID {
	view, co := p.model.acts.View, p.model.ontology.CommOnt
	all := p.Actors()
	for _, s := range p.diagram.States {
		all = append(all, s.ID)
	}
	for _, arc := range p.diagram.Arcs {
		// Classes that label a transition are merged before an act is made of one.
		if all = append(append(all, arc.Transition), p.model.base.Objects(arc.Transition, co.HasCommAct)...); arc.Act == nil {
			continue
		}
		for _, x := range append([]rdf.ID{arc.Act.Act}, arc.Act.Parts...) {
			all = append(append(append(all, x), view.Objects(x, co.HasContent)...), view.Objects(x, co.InReplyTo)...)
		}
	}
	return all
}

// Actors returns the senders and receivers of the protocol's acts, and the actors
// in the fluents that it names.
func (p *Protocol) Actors() []rdf.ID {
	d, table := p.read(), p.model.Fluents()
	var actors []rdf.ID
	var named []fluent.ID
	if len(d.States) > 0 {
		stated, _ := p.model.statedFluents(d.States[0].ID)
		named = slices.Collect(stated.All())
	}
	for _, arc := range d.Arcs {
		if arc.Act != nil {
			actors, named = append(append(actors, arc.Act.Senders...), arc.Act.Receivers...), append(named, arc.Act.Fluents()...)
		}
	}
	for ; len(named) > 0; named = named[1:] {
		f := table.At(named[0])
		actors, named = append(actors, f.Actors()...), append(named, f.Inner()...)
	}
	slices.Sort(actors)
	return slices.Compact(actors)
}

// ResolveActor returns the actor of this protocol that a name stands for.
func (p *Protocol) ResolveActor(name string) (rdf.ID, error) {
	actors := p.Actors()
	id, err := p.model.ontology.Resolve(name, actors)
	if err != nil {
		return 0, fmt.Errorf("the actors of %s are %s: %w", p.name, p.model.ontology.List(actors...), err)
	}
	return id, nil
}

// Graph returns every (state, fluents) pair that the protocol can reach. If
// mistakes in the model keep it from being run, the error is a [finding.List].
func (p *Protocol) Graph(ctx context.Context) (*branch.Graph, error) {
	if err := p.model.Err(); err != nil {
		return nil, err
	}
	if p.read(); p.graph == nil && len(p.mistakes) == 0 {
		err := p.explore(ctx)
		if mistake, ok := errors.AsType[*finding.Finding](err); ok {
			p.mistakes = append(p.mistakes, mistake)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
	}
	if err := p.mistakes.Err(); err != nil {
		return nil, err
	}
	return p.graph, nil
}

// newMachine returns what runs the diagram, which must have no mistakes. If the
// initial fluents have any, the error is a [finding.List].
func (p *Protocol) newMachine(ctx context.Context) (*automaton.Machine, error) {
	m, start := p.model, p.diagram.States[0].ID
	stated, mistakes := m.statedFluents(start)
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	initial, err := m.stepper.Begin(ctx, start, stated)
	if err != nil {
		return nil, err
	}
	return automaton.NewMachine(ctx, p.diagram, m.Fluents(), m.stepper, initial)
}

func (p *Protocol) explore(ctx context.Context) (err error) {
	p.machine, err = p.newMachine(ctx)
	if mistakes, ok := errors.AsType[finding.List](err); ok {
		p.mistakes = mistakes
		return nil
	} else if err != nil {
		return err
	}
	if p.graph, err = branch.Explore(ctx, p.machine, p.model.limits); err != nil {
		return err
	}
	p.noteRun(p.machine.Findings())
	return nil
}

// Nodes returns the number of (state, fluents) pairs, or zero until the protocol has been explored.
func (p *Protocol) Nodes() int {
	if p.graph == nil {
		return 0
	}
	return p.graph.Len()
}
