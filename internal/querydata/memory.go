package querydata

import (
	"context"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// memory is a [Source] that holds all its relations.
type memory struct{ properties, classes map[rdf.ID]pairs.Set }

// NewSource returns the graph of these triples, in which repeats count once. It does not keep the slice.
func NewSource(triples []rdf.Triple) Source {
	properties, classes := map[rdf.ID][]pairs.Pair{}, map[rdf.ID][]pairs.Pair{}
	for _, t := range triples {
		if t.P == rdf.Type {
			classes[t.O] = append(classes[t.O], pairs.Pack(t.S, 0))
		} else {
			properties[t.P] = append(properties[t.P], pairs.Pack(t.S, t.O))
		}
	}
	return &memory{properties: sets(properties), classes: sets(classes)}
}

func sets(lists map[rdf.ID][]pairs.Pair) map[rdf.ID]pairs.Set {
	var sorter radix.Sorter
	out := make(map[rdf.ID]pairs.Set, len(lists))
	for name, list := range lists {
		out[name] = pairs.New(sorter.Unique(list), 0)
	}
	return out
}

func (m *memory) Property(_ context.Context, _ *Terms, property rdf.ID) (pairs.Set, error) {
	return m.properties[property], nil
}

func (m *memory) Class(_ context.Context, _ *Terms, class rdf.ID) (pairs.Set, error) {
	return m.classes[class], nil
}

func (m *memory) Vocabulary(context.Context, *Terms) (properties, classes []rdf.ID, err error) {
	return slices.Sorted(maps.Keys(m.properties)), slices.Sorted(maps.Keys(m.classes)), nil
}
