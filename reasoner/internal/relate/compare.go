// Package relate decides the relations of package compare, and finds their witnesses and reasons.
package relate

import (
	"cmp"
	"context"
	"errors"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// Compare says how two protocols of one ontology relate, both ways. Passing a
// limit of the options is no error: the result says what is left open. Like the
// protocols' own methods, it must not run while another call uses their ontology.
func Compare(ctx context.Context, left, right *model.Protocol, options compare.Options) (*compare.Result, error) {
	c, err := newComparison(ctx, left.Model(), left, right, options)
	if err != nil {
		return nil, err
	}
	result, err := c.run()
	if err != nil {
		return nil, err
	}
	result.Clones = left.Model().Clones(fluent.AppendUnion(nil, c.sides[0].graph.AllFluents(), c.sides[1].graph.AllFluents()))
	return result, nil
}

// filled returns the options with their defaults in place of zeros.
func filled(o compare.Options) (compare.Options, error) {
	if min(o.Limit, o.MaxAlignments, o.MaxWork) < 0 {
		return o, errors.New("a limit on a comparison cannot be negative; zero means its default")
	}
	o.Limit = cmp.Or(o.Limit, compare.DefaultLimit)
	o.MaxAlignments = cmp.Or(o.MaxAlignments, compare.DefaultMaxAlignments)
	o.MaxWork = min(cmp.Or(o.MaxWork, compare.DefaultMaxWork), stretch.MaxWork)
	return o, nil
}
