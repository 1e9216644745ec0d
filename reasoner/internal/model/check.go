package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// Explore runs some protocols. If mistakes keep any from being run, the error is
// a [finding.List] of all those mistakes.
func (m *Model) Explore(ctx context.Context, protocols ...*Protocol) error {
	all := slices.Clone(m.mistakes)
	for _, p := range protocols {
		_, err := p.Graph(ctx)
		if mistakes, ok := errors.AsType[finding.List](err); ok {
			all = append(all, mistakes...)
		} else if err != nil {
			return err
		}
	}
	return all.Err()
}

// Remarks returns the warnings about the protocols that have been run. They
// include what [Model.Check] counts as errors, though it has a meaning.
func (m *Model) Remarks() finding.List {
	found := slices.Clone(m.leftOut)
	for _, p := range m.protocols {
		if p.hasRun {
			found = append(found, p.remarks...)
		}
	}
	if slices.ContainsFunc(m.protocols, func(p *Protocol) bool { return p.hasRun }) {
		found = slices.Concat(found, m.unreachable(), m.sharedStates(), m.stepper.Doubts(), m.ontology.Lookalikes(m.base))
	}
	for i, f := range found {
		warning := *f
		warning.Severity, found[i] = finding.Warning, &warning
	}
	return found
}

// Check returns all that there is to say about the protocols.
func (m *Model) Check(ctx context.Context) (finding.List, error) {
	found := slices.Concat(m.mistakes, m.allMerges())
	if found.Has(finding.Inconsistent) {
		return found, nil // anything follows from a contradiction
	}
	for _, p := range m.protocols {
		_, err := p.Graph(ctx)
		if _, isMistake := errors.AsType[finding.List](err); err != nil && !isMistake {
			return nil, err
		}
		d := p.read()
		found = append(found, slices.Concat(p.mistakes, p.remarks, d.CheckReplies(), p.overlaps())...)
		if err == nil {
			strays, err := p.strayAcceptances(ctx)
			if err != nil {
				return nil, err
			}
			found = append(append(found, p.openCommitments()...), strays...)
		} else if p.graph == nil {
			found = append(found, p.checkActsAlone()...)
		}
	}
	return slices.Concat(found, m.unreachable(), m.sharedStates(), m.stepper.Doubts(), m.ontology.Lookalikes(m.base)), nil
}

// checkActsAlone finds what it can in the acts of a protocol that cannot be run,
// so that one check shows as many mistakes as possible.
func (p *Protocol) checkActsAlone() finding.List {
	var found finding.List
	for _, arc := range p.diagram.Arcs {
		if arc.Act != nil && len(arc.Act.Mistakes) == 0 {
			found = append(found, p.model.acts.Faults(arc.Act)...)
		}
	}
	return found
}

func (p *Protocol) openCommitments() finding.List {
	m, h := p.model, p.holdings()
	var found finding.List
	for _, s := range p.diagram.States {
		if !s.Final {
			continue
		}
		for f := range h[s.ID].some.All() {
			if m.Fluents().At(f).Kind != fluent.Commitment {
				continue
			}
			problem := "is a final state where " + m.FormatFluent(f) + " is still open"
			if !h[s.ID].always.Has(f) {
				problem += " on some path"
			}
			found = append(found, m.ontology.Finding(finding.Note, finding.OpenCommitment, s.ID, problem,
				"if it should be met by then, add an act that brings it about or replies to the request"))
		}
	}
	return found
}

// strayAcceptances warns of acts that accept something while a request or an offer
// is open, but not that one. Each way of taking a transition is tried on its first path.
func (p *Protocol) strayAcceptances(ctx context.Context) (finding.List, error) {
	m, table := p.model, p.model.Fluents()
	var found finding.List
	var tried dense.Map[branch.Label, bool]
	for n := range branch.Node(p.graph.Len()) {
		for _, e := range p.graph.Edges(n) {
			if tried.Get(e.Label) {
				continue
			}
			tried.Set(e.Label, true)
			held := p.graph.Fluents(n)
			initiated, _, err := p.machine.Effect(ctx, held, e.Label)
			if err != nil {
				return nil, err
			}
			accepted := firstOf(fluent.AppendDifference(nil, initiated, held), func(f fluent.ID) bool { return table.At(f).Kind == fluent.Acceptance })
			if accepted == 0 || len(fluent.AppendDifference(nil, held, p.graph.Fluents(e.To))) > 0 {
				continue
			}
			if open := firstOf(held, func(f fluent.ID) bool { return table.At(table.At(f).Trigger).Kind == fluent.Acceptance }); open != 0 {
				problem := fmt.Sprintf("brings about %s, which meets no open request or offer, such as %s", m.FormatFluent(accepted), m.FormatFluent(open))
				found = append(found, m.ontology.Finding(finding.Warning, finding.StrayAcceptance, p.machine.Arc(e.Label).Act.Act, problem,
					"give it the actors and the content of what it accepts"))
			}
		}
	}
	return found, nil
}

func firstOf(set fluent.Set, wanted func(fluent.ID) bool) fluent.ID {
	for f := range set.All() {
		if wanted(f) {
			return f
		}
	}
	return 0
}
