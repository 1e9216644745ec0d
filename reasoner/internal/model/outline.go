package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Outline returns what a state diagram shows. It lists no branches, so their number does not matter.
func (p *Protocol) Outline(ctx context.Context, options protocol.OutlineOptions) (*protocol.Outline, error) {
	m, d := p.model, p.read()
	if err := cmp.Or(checkOutline(options), m.Err(), p.mistakes.Err()); err != nil {
		return nil, err
	}
	o := &protocol.Outline{Protocol: p.name, IRI: p.IRI()}
	for _, s := range d.States {
		o.States = append(o.States, protocol.State{Name: m.acts.Name(s.ID), Final: s.Final})
	}
	for _, arc := range d.Arcs {
		o.Transitions = append(o.Transitions, protocol.Edge{
			Name: m.acts.Name(arc.Transition), Act: m.acts.Name(arc.Act.Act), From: arc.From, To: arc.To,
			Senders: m.acts.Names(arc.Act.Senders), Receivers: m.acts.Names(arc.Act.Receivers),
		})
	}
	if options.Fluents == protocol.NoFluents {
		return o, nil
	}
	if err := p.Survey(ctx); err != nil {
		return nil, err
	}
	all, l := p.holdings(), heldLister{model: m, options: options}
	for i, s := range d.States {
		var before fluent.Set
		if i > 0 {
			// The first way in is the one by which the state was found, so it closes no loop.
			before = all[d.States[s.In[0].From].ID].some
		}
		if o.States[i].Fluents, o.States[i].Omitted = l.list(all[s.ID], before); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return o, nil
}

func checkOutline(o protocol.OutlineOptions) error {
	if o.Limit < 0 {
		return errors.New("the number of fluents to list cannot be negative")
	}
	if !slices.Contains([]protocol.Selection{"", protocol.AllFluents, protocol.OnlyCommitments, protocol.NoFluents}, o.Fluents) {
		return fmt.Errorf("the fluents to list are %s, %s or %s, not %q", protocol.AllFluents, protocol.OnlyCommitments, protocol.NoFluents, o.Fluents)
	}
	return nil
}

// heldLister lists the fluents of states, and words each fluent once.
type heldLister struct {
	model   *Model
	options protocol.OutlineOptions
	known   dense.Map[fluent.ID, *protocol.Held]
}

func (l *heldLister) list(at holding, before fluent.Set) (listed []protocol.Held, omitted int) {
	limit := cmp.Or(l.options.Limit, protocol.DefaultOutlineLimit)
	// A state may hold thousands, so only the best so far are kept, in order.
	type ranked struct {
		protocol.Held
		isNew bool
	}
	order := func(a, b ranked) int { return cmp.Or(trueFirst(a.isNew, b.isNew), compareHeld(a.Held, b.Held)) }
	var best []ranked
	for f := range at.some.All() {
		h := ranked{l.word(f), !before.Has(f)}
		if h.Always = at.always.Has(f); l.options.Fluents == protocol.OnlyCommitments && !h.Commitment {
			continue
		}
		if len(best) == limit {
			if omitted++; order(h, best[limit-1]) > 0 {
				continue
			}
			best = best[:limit-1]
		}
		place, _ := slices.BinarySearchFunc(best, h, order)
		best = slices.Insert(best, place, h)
	}
	for _, h := range best {
		listed = append(listed, h.Held)
	}
	slices.SortFunc(listed, compareHeld)
	return listed, omitted
}

func (l *heldLister) word(f fluent.ID) protocol.Held {
	if l.known.Get(f) == nil {
		kind := l.model.Fluents().At(f).Kind
		l.known.Set(f, &protocol.Held{Fluent: l.model.FormatFluent(f), Commitment: kind == fluent.Commitment || kind == fluent.ConditionalCommitment})
	}
	return *l.known.Get(f)
}

func compareHeld(a, b protocol.Held) int {
	return cmp.Or(trueFirst(a.Commitment, b.Commitment), trueFirst(a.Always, b.Always), cmp.Compare(a.Fluent, b.Fluent))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
