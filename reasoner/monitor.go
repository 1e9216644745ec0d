package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
)

// monitored is what the fork of the last monitor had to report when that was made.
type monitored struct {
	remarks finding.List
	sizes   []Size
}

// OpenMonitor returns a monitor of protocol files, folders, FIPA's protocols by name, and files
// of constraints. To choose how protocols are read, use [monitor.ReadConstraints] and [Reasoner.Monitor].
func OpenMonitor(ctx context.Context, specs []string, options monitor.Options) (*monitor.Monitor, error) {
	constraints, paths, err := monitor.ReadConstraints(specs)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return monitor.New(ctx, nil, constraints, options)
	}
	r, err := Open(ctx, paths, Options{})
	if err != nil {
		return nil, err
	}
	return r.intoMonitor(ctx, constraints, options)
}

// Monitor returns a monitor of the protocols as they now are. The constraints may be nil.
// It has a [Reasoner.Fork] of its own, so the reasoner may be used and changed meanwhile.
func (r *Reasoner) Monitor(ctx context.Context, constraints *temporal.Spec, options monitor.Options) (*monitor.Monitor, error) {
	fork, err := r.Fork(ctx)
	if err != nil {
		return nil, err
	}
	m, err := fork.intoMonitor(ctx, constraints, options)
	if err != nil {
		return nil, err
	}
	defer r.hold()()
	r.monitored = monitored{fork.model.Remarks(), fork.protocolSizes()}
	for _, phase := range fork.phases {
		at := r.phaseNumber(phase.Name)
		r.phases[at].Time += phase.Time
	}
	return m, nil
}

// intoMonitor gives up a reasoner that nobody else has to a monitor, which runs its rules outside its turns.
func (r *Reasoner) intoMonitor(ctx context.Context, constraints *temporal.Spec, options monitor.Options) (*monitor.Monitor, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.someProtocols(ctx)
	if err != nil {
		return nil, err
	}
	protocols := &monitor.Protocols{All: all}
	for _, name := range options.Protocols {
		p, err := r.resolve(name, all)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(protocols.Chosen, p) {
			protocols.Chosen = append(protocols.Chosen, p)
		}
	}
	if protocols.Chosen == nil {
		protocols.Chosen = all
	}
	defer r.begin("deriving fluents")()
	return monitor.New(ctx, protocols, constraints, options)
}
