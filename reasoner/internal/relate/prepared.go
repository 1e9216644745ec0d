package relate

import (
	"context"
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// Prepared is a protocol that is ready for a [Batch].
type Prepared struct {
	side side
	// mentioned is found when it is first needed, since the protocols prepared later bring more contents.
	mentioned *mentions
}

// Prepare explores a protocol, counts its branches and replays their stretches.
func (b *Batch) Prepare(ctx context.Context, p *model.Protocol) (*Prepared, error) {
	s, err := newSide(ctx, b.model, p)
	if err == nil && s.count.Exact {
		err = s.replayAll(ctx, b.options.MaxWork)
	}
	return &Prepared{side: s}, err
}

// replayAll finds the stretches for every comparison to come, if the work allows.
func (s *side) replayAll(ctx context.Context, work int) (err error) {
	if s.stretches, err = stretch.NewSide(ctx, s.count.Unfolding); err != nil {
		return err
	}
	s.depth = prefixes
	replayed, err := s.stretches.ReplayAll(budget.New(ctx, work))
	if err == nil {
		s.stretches, s.depth = replayed, splits
	}
	if !errors.Is(err, budget.ErrSpent) {
		return err
	}
	// A comparison keeps fewer sets, and so may succeed. If keeping none is too much, none need try.
	if _, s.replayErr = s.stretches.Replay(budget.New(ctx, work), pairing.NewFamily(nil), false); errors.Is(s.replayErr, budget.ErrSpent) {
		return nil
	}
	return s.replayErr
}

// Graph returns the protocol's graph, and Count the count of its branches.
func (p *Prepared) Graph() (*branch.Graph, *branch.Count) { return p.side.graph, p.side.count }

// Stretches returns all the stretches of the protocol, or nil if there are too many.
func (p *Prepared) Stretches() *stretch.Side {
	if p.side.depth < splits {
		return nil
	}
	return p.side.stretches
}

// mentions is what the traces and stretches of a protocol have in them.
type mentions struct {
	actors map[rdf.ID]bool
	// above holds the contents that are strictly above one of its own.
	contents, above fluent.Set
}

// mentions returns nil if the protocol's stretches are not known.
func (p *Prepared) mentions(table *fluent.Table) *mentions {
	if p.mentioned != nil || p.Stretches() == nil {
		return p.mentioned
	}
	m, s := &mentions{actors: map[rdf.ID]bool{}}, &p.side
	for queue := slices.Concat(s.outcomes.Fluents(), s.stretches.Prefixes.Fluents(), s.stretches.Replayed.Fluents()); len(queue) > 0; queue = queue[1:] {
		f := table.At(queue[0])
		if m.actors[f.From], m.actors[f.To] = true, true; f.Kind == fluent.Content {
			m.contents = m.contents.Insert(queue[0])
		}
		queue = append(queue, f.Inner()...)
	}
	for content := range m.contents.All() {
		for _, general := range table.AppendAbove(nil, content) {
			if general != content {
				m.above = m.above.Insert(general)
			}
		}
	}
	p.mentioned = m
	return m
}

// isIdle reports whether a role is known to be in no fluent, so that no answer depends on its partner.
func (m *mentions) isIdle(role rdf.ID) bool { return m != nil && !m.actors[role] }

// maySpecialize reports whether some content may be strictly below one of another protocol's.
func (m *mentions) maySpecialize(other *mentions) bool {
	return m == nil || other == nil || slices.ContainsFunc(slices.Collect(m.above.All()), other.contents.Has)
}
