package model

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Traces counts the protocol's branches and lists the first of them.
func (p *Protocol) Traces(ctx context.Context, options protocol.TraceOptions) (*protocol.Traces, error) {
	if options.Limit < 0 {
		return nil, errors.New("the number of branches to list cannot be negative")
	}
	graph, err := p.Graph(ctx)
	if err != nil {
		return nil, err
	}
	count, err := graph.Count(ctx)
	if err != nil {
		return nil, err
	}
	traces := &protocol.Traces{
		Protocol: p.name, IRI: p.IRI(), AtLeast: new(big.Int).Set(count.Total),
		Outcomes: len(graph.Outcomes()), Initial: p.model.formatSet(graph.Fluents(branch.Root)),
	}
	if count.Exact {
		traces.Count = new(big.Int).Set(count.Total)
	}
	steps := 0
	for b, err := range graph.Branches(ctx) {
		if err != nil {
			return nil, err
		}
		listed, err := p.describe(ctx, b, options.Steps)
		if err != nil {
			return nil, err
		}
		traces.Branches, steps = append(traces.Branches, listed), steps+len(b.Labels)
		if branch.IsFull(len(traces.Branches), steps, cmp.Or(options.Limit, protocol.DefaultTraceLimit)) {
			break
		}
	}
	return traces, nil
}

func (p *Protocol) describe(ctx context.Context, b branch.Branch, withSteps bool) (protocol.Branch, error) {
	m := p.model
	described := protocol.Branch{Transitions: make([]string, len(b.Labels)), Acts: make([]string, len(b.Labels)), Trace: m.formatSet(b.Trace())}
	for i, l := range b.Labels {
		t := p.machine.Describe(l)
		if described.Transitions[i], described.Acts[i] = t.Name, t.Act; !withSteps {
			continue
		}
		initiated, ended, err := p.Effect(ctx, b, i)
		if err != nil {
			return protocol.Branch{}, err
		}
		described.Steps = append(described.Steps, protocol.Step{
			Transition: t.Name, Act: t.Act, From: t.From, To: t.To, Senders: t.Senders, Receivers: t.Receivers,
			Initiates: m.formatSet(initiated), Terminates: m.formatSet(ended), Holds: m.formatSet(b.Held(i + 1)),
		})
	}
	return described, nil
}
