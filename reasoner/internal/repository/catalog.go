// Package repository makes the catalogs and rankings of package catalog. Each protocol is
// explored once, and an index of its stretches rules out most pairs before they are compared.
package repository

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
)

// Build relates some protocols of one ontology, of which there must be at least one.
// Like their own methods, it must not run while another call uses that ontology.
func Build(ctx context.Context, protocols []*model.Protocol, options catalog.Options) (*catalog.Catalog, error) {
	r, err := open(ctx, protocols, options)
	if err != nil {
		return nil, err
	}
	links, err := r.relate(ctx, cmp.Or(options.MaxRows, catalog.DefaultMaxRows))
	if err != nil {
		return nil, err
	}
	c := &catalog.Catalog{Protocols: []string{}, Entries: []catalog.Entry{}, Caveats: r.caveats(), Relations: make([]catalog.Row, 0, links.rows)}
	for left, m := range r.members {
		c.Protocols, c.Entries = append(c.Protocols, m.Name()), append(c.Entries, m.entry())
		for right, standing := range links.from(left) {
			c.Relations = append(c.Relations, catalog.Row{Left: m.Name(), Right: r.members[right].Name(), Standing: standing})
		}
	}
	c.Classes, c.Order = links.order(c.Protocols)
	return c, ctx.Err()
}

// repository is protocols that are ready to be compared, in order of name.
type repository struct {
	model   *model.Model
	batch   *relate.Batch
	members []*member
	skipped []catalog.Skipped
}

func open(ctx context.Context, protocols []*model.Protocol, options catalog.Options) (*repository, error) {
	switch {
	case len(protocols) == 0:
		return nil, errors.New("a catalog needs at least one protocol")
	case options.MaxRows < 0:
		return nil, errors.New("a limit cannot be negative; zero means its default")
	}
	m := protocols[0].Model()
	batch, err := relate.NewBatch(m, compare.Options{MaxAlignments: options.MaxAlignments, MaxWork: options.MaxWork})
	if err := cmp.Or(err, m.Err()); err != nil {
		return nil, err
	}
	r := &repository{model: m, batch: batch, skipped: []catalog.Skipped{}}
	var mistakes finding.List
	for _, p := range slices.SortedStableFunc(slices.Values(protocols), func(a, b *model.Protocol) int { return strings.Compare(a.Name(), b.Name()) }) {
		prepared, err := batch.Prepare(ctx, p)
		found, isMistaken := errors.AsType[finding.List](err)
		limit, isTooLarge := errors.AsType[*rdf.LimitError](err)
		switch {
		case err == nil:
			r.members = append(r.members, newMember(p, prepared))
		case isMistaken:
			r.skipped, mistakes = append(r.skipped, catalog.Skipped{Protocol: p.Name(), File: p.File(), Reasons: reasons(found)}), append(mistakes, found...)
		case isTooLarge && options.SkipBroken:
			r.skipped = append(r.skipped, catalog.Skipped{Protocol: p.Name(), File: p.File(), Reasons: []string{limit.Error()}})
		case isTooLarge:
			return nil, fmt.Errorf("%w; --skip-broken goes on without it", err)
		default:
			return nil, err
		}
	}
	if len(mistakes) > 0 && !options.SkipBroken {
		return nil, append(mistakes.Sorted(), r.refusal())
	}
	return r, nil
}

func reasons(mistakes finding.List) []string {
	texts := make([]string, len(mistakes))
	for i, mistake := range mistakes {
		texts[i] = mistake.Error()
	}
	return texts
}

// refusal names the protocols that have mistakes, which the mistakes themselves may not.
func (r *repository) refusal() *finding.Finding {
	names := make([]string, len(r.skipped))
	for i, s := range r.skipped {
		names[i] = s.Protocol
	}
	return &finding.Finding{
		Severity: finding.Error, Code: finding.NotExplored, Problem: strings.Join(names, ", ") + " cannot be run",
		Cure: "mend the mistakes, or catalog the rest with --skip-broken",
	}
}

func (r *repository) caveats() catalog.Caveats {
	return catalog.Caveats{Skipped: r.skipped, Limits: r.batch.Limits()}
}
