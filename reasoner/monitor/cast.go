package monitor

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
)

// A walker's fluents speak of actors, and a commitment is an agent's. So when another agent takes
// over an actor, the fluents that name it leave the thread's node until their own agents are back.

// castFluent is a fluent with the cast that it is about.
type castFluent struct {
	*model.Fluent
	cast []string
}

func (f castFluent) String() string {
	var room [256]byte
	return string(f.Append(room[:0], f.cast))
}

// fluents yields all that hold in the thread.
func (t *thread) fluents(yield func(castFluent) bool) {
	cast := t.actors()
	for _, f := range t.node.Fluents {
		if !yield(castFluent{f, cast}) {
			return
		}
	}
	for _, f := range t.shelf.all() {
		if !yield(f.castFluent) {
			return
		}
	}
}

// actors returns the cast, which is made and extended on demand.
func (t *thread) actors() []string {
	for all := t.script.walker.Actors; len(t.cast) < len(all); {
		t.cast, t.played = append(t.cast, all[len(t.cast)]), append(t.played, false)
	}
	return t.cast
}

// recast notes who plays the actors of a step's transition.
func (t *thread) recast(s *step, sender string) {
	if sender != s.receiver && slices.Equal(s.transition.senders, s.transition.receivers) {
		return // one actor stands for anyone at all
	}
	for _, actor := range s.transition.senders {
		t.play(actor, sender)
	}
	for _, actor := range s.transition.receivers {
		if !s.transition.isJoint() {
			t.play(actor, s.receiver)
		} else if agent, bound := s.bindings.Lookup(t.script.walker.Actors[actor]); bound {
			t.play(actor, agent.Text)
		}
	}
}

func (t *thread) play(actor int, agent string) {
	switch cast := t.actors(); {
	case agent == "":
		return
	case cast[actor] == agent: // storing it again would keep one more record in memory
	case t.played[actor]:
		t.handOver(actor, agent)
	default:
		cast[actor] = agent
	}
	t.played[actor] = true
}

// handOver gives an actor to another agent. It shelves the last one's fluents, and brings back this one's.
func (t *thread) handOver(actor int, agent string) {
	before := slices.Clone(t.cast)
	t.cast[actor] = agent
	if t.shelf == nil {
		t.shelf = &shelf{items: map[shelfKey]shelved{}}
	}
	var held []*model.Fluent
	for _, f := range t.node.Fluents {
		if mentions(f, actor) {
			t.shelf.add(castFluent{f, before})
		} else {
			held = append(held, f)
		}
	}
	for _, f := range t.shelf.forms {
		if t.unshelve(castFluent{f, t.cast}) {
			held = append(held, f)
		}
	}
	t.node = t.script.walker.Holding(t.node, held)
}

func mentions(f *model.Fluent, actor int) bool {
	return slices.Contains(f.Actors, actor) || slices.ContainsFunc(f.Inner, func(inner *model.Fluent) bool { return mentions(inner, actor) })
}

// unshelve takes a fluent off the shelf, and reports whether it was there.
func (t *thread) unshelve(f castFluent) bool {
	if !t.shelf.remove(f) {
		return false
	}
	if t.told != nil {
		key := keyOf(f)
		if i, isTold := findTold(t.told, key.text); !isTold {
			t.told = slices.Insert(t.told, i, toldFluent{key, t.script.termOf(f)})
		}
	}
	return true
}

// parts returns the actors that an agent plays or, if none, those that nobody does.
func (t *thread) parts(agent string) (actors []int) {
	cast := t.actors()
	isCast := slices.Contains(cast, agent)
	for actor, player := range cast {
		if player == agent || !isCast && !t.played[actor] {
			actors = append(actors, actor)
		}
	}
	return actors
}

// release ends what is owed to the agent whose cancel was confirmed, by the agent who confirmed it.
func (t *thread) release(ctx context.Context) error {
	for _, f := range t.shelf.all() {
		if f.Commitment && *t.cancelling == (exchange{f.cast[f.Actors[1]], f.cast[f.Actors[0]]}) {
			t.unshelve(f.castFluent)
		}
	}
	for _, sender := range t.parts(t.cancelling.sender) {
		for _, receiver := range t.parts(t.cancelling.receiver) {
			node, err := t.script.walker.Cancel(ctx, t.node, sender, receiver)
			if err != nil {
				return err
			}
			t.node = node
		}
	}
	return nil
}
