package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
)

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
	return r.Monitor(ctx, nil, constraints, options)
}

// Monitor returns a monitor of the named protocols, or of all if none is named. The constraints may be nil.
// It runs the reasoner's rules outside its turns: do not edit the reasoner, or use it at the same time.
func (r *Reasoner) Monitor(ctx context.Context, names []string, constraints *temporal.Spec, options monitor.Options) (*monitor.Monitor, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.someProtocols(ctx)
	if err != nil {
		return nil, err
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
	if chosen == nil {
		chosen = all
	}
	defer r.begin("deriving fluents")()
	return monitor.New(ctx, handles(chosen), constraints, options)
}
