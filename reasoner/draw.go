package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Outlines returns the states, fluents and transitions of the named protocols,
// each once, or of all if none is named. Package statechart makes diagrams of them.
func (r *Reasoner) Outlines(ctx context.Context, names []string, options protocol.OutlineOptions) ([]*protocol.Outline, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.someProtocols(ctx)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return r.outlines(ctx, all, options)
	}
	var chosen []*model.Protocol
	for _, name := range names {
		p, err := r.resolve(name, all)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, p) {
			chosen = append(chosen, p)
		}
	}
	return r.outlines(ctx, chosen, options)
}

// PairOutlines returns the outlines of the two protocols that [Reasoner.Compare] takes the same names for.
func (r *Reasoner) PairOutlines(ctx context.Context, left, right string, options protocol.OutlineOptions) (both [2]*protocol.Outline, err error) {
	if err := r.enter(ctx); err != nil {
		return both, err
	}
	defer r.leave()
	pair, err := r.pair(ctx, left, right)
	if err != nil {
		return both, err
	}
	outlines, err := r.outlines(ctx, pair[:], options)
	copy(both[:], outlines)
	return both, err
}

func (r *Reasoner) outlines(ctx context.Context, protocols []*model.Protocol, options protocol.OutlineOptions) (outlines []*protocol.Outline, err error) {
	defer r.begin("outlining")()
	outlines = make([]*protocol.Outline, len(protocols))
	for i, p := range protocols {
		if outlines[i], err = p.Outline(ctx, options); err != nil {
			return nil, err
		}
	}
	return outlines, nil
}
