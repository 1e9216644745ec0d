package reasoner

import (
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/repository"
)

// Catalog relates every pair of the ontology's protocols.
func (r *Reasoner) Catalog(ctx context.Context, options catalog.Options) (*catalog.Catalog, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	all, err := r.namedProtocols(ctx, options.Protocols)
	if err != nil {
		return nil, r.withUnreadable(err)
	}
	defer r.begin("relating protocols")()
	result, err := repository.Build(ctx, all, options)
	if err == nil {
		r.addCaveats(&result.Caveats)
	}
	return result, err
}

// Rank lists the ontology's other protocols by their likeness to the named one, best first.
func (r *Reasoner) Rank(ctx context.Context, like string, options catalog.Options) (*catalog.Ranking, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	names := options.Protocols
	if len(names) > 0 {
		names = append(slices.Clip(names), like)
	}
	all, err := r.namedProtocols(ctx, names)
	if err != nil {
		return nil, r.withUnreadable(err)
	}
	chosen, err := r.resolve(like, all)
	if err != nil {
		return nil, r.withUnreadable(err)
	}
	defer r.begin("ranking protocols")()
	result, err := repository.Rank(ctx, chosen, all, options)
	if err == nil {
		r.addCaveats(&result.Caveats)
	}
	return result, err
}

// namedProtocols returns the named protocols, each once, or all if none is named.
func (r *Reasoner) namedProtocols(ctx context.Context, names []string) ([]*model.Protocol, error) {
	all, err := r.someProtocols(ctx)
	if err != nil || len(names) == 0 {
		return all, err
	}
	named := map[*model.Protocol]bool{}
	for _, name := range names {
		p, err := r.resolve(name, all)
		if err != nil {
			return nil, err
		}
		named[p] = true
	}
	return slices.DeleteFunc(all, func(p *model.Protocol) bool { return !named[p] }), nil
}

func (r *Reasoner) addCaveats(c *catalog.Caveats) {
	c.Incomplete = !r.ontology.IsComplete()
	for _, file := range r.unreadable {
		c.Skipped = append(c.Skipped, catalog.Skipped{File: file.Name, Reasons: []string{file.Err.Error()}})
	}
}

// withUnreadable explains why a protocol is missing, if it may be in a file that was left out.
func (r *Reasoner) withUnreadable(missing error) error {
	if len(r.unreadable) == 0 {
		return missing
	}
	return fmt.Errorf("%s; a file was left out: %w", missing.Error(), r.unreadable[0].Err)
}
