package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/machine"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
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

// Remarks returns the warnings and notes about the protocols that have been run. They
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
	for _, p := range m.protocols {
		found = append(found, p.offBranch()...)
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
			ofPaths, err := p.checkPaths(ctx)
			if err != nil {
				return nil, err
			}
			found = append(found, ofPaths...)
		} else if p.graph == nil {
			found = append(found, p.checkActsAlone()...)
		}
	}
	return m.withMisspellings(slices.Concat(found, m.unreachable(), m.sharedStates(), m.stepper.Doubts(), m.ontology.Lookalikes(m.base))), nil
}

// checkPaths finds what shows only in the graph of a protocol that has been run.
func (p *Protocol) checkPaths(ctx context.Context) (finding.List, error) {
	if p.graph.HasCycle() {
		if _, err := p.graph.Count(ctx); err != nil {
			return nil, err
		}
	}
	strays, err := p.strayAcceptances(ctx)
	return slices.Concat(strays, p.openCommitments(), p.repliesToAcceptances(), p.offBranch()), err
}

// offBranch notes the transitions that a conversation can take, but that no trace or relation shows.
// It spares FIPA's protocols, which the user cannot change.
func (p *Protocol) offBranch() finding.List {
	if p.graph == nil || slices.Contains(machine.Library(), p.File()) {
		return nil
	}
	taken := map[rdf.ID]bool{}
	for label, onBranch := range p.graph.Taken() {
		transition := p.machine.Arc(label).Transition
		taken[transition] = taken[transition] || onBranch
	}
	maps.DeleteFunc(taken, func(_ rdf.ID, onBranch bool) bool { return onBranch })
	if len(taken) == 0 {
		return nil
	}
	o := p.model.ontology
	return finding.List{o.Finding(finding.Note, finding.OffBranch, p.id,
		"has "+o.List(slices.Collect(maps.Keys(taken))...)+" on no branch, and so in no trace or relation: the loop comes back to a state with the same fluents",
		"if going round should count, let an act in the loop leave a fluent behind, as an Inform does")}
}

// repliesToAcceptances warns of an assertion that replies to its sender's acceptance of a request,
// where the commitment that it would end by replying to the request stays open.
func (p *Protocol) repliesToAcceptances() (found finding.List) {
	m, open := p.model, map[fluent.Fluent]fluent.ID{}
	h := p.holdings()
	for _, s := range p.diagram.States {
		if s.Final {
			for f := range h[s.ID].some.All() {
				open[m.Fluents().At(f)] = f
			}
		}
	}
	for move := range p.machine.Moves() {
		for _, yes := range move.Answers {
			owed := open[fluent.Fluent{Kind: fluent.Commitment, From: move.Sender, To: move.Receiver, Object: yes.Content}]
			if owed != 0 && len(move.Answers) == 1 && len(yes.Answers) == 0 && yes.Sender == move.Sender && yes.Act != 0 &&
				slices.Contains(move.Classes, step.Assertive) && slices.Contains(yes.Classes, step.Accept) {
				problem := fmt.Sprintf("replies to %s, which accepts a request, so it does not end %s", m.Name(yes.Act), m.FormatFluent(owed))
				found = append(found, m.ontology.Finding(finding.Warning, finding.ReplyOutOfPlace, move.Act, problem, "make its inReplyTo the request itself"))
			}
		}
	}
	return found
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
