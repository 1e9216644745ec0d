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
	// text is kept for a fluent that is shelved, since a thread may have many.
	text string
}

func (f castFluent) String() string {
	if f.text != "" {
		return f.text
	}
	var room [256]byte
	return string(f.Append(room[:0], f.cast))
}

// fluents yields all that hold in the thread.
func (t *thread) fluents(yield func(castFluent) bool) {
	cast := t.actors()
	for _, f := range t.node.Fluents {
		if !yield(castFluent{Fluent: f, cast: cast}) {
			return
		}
	}
	for _, f := range t.shelved {
		if !yield(f) {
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
	all := slices.Clone(t.shelved)
	for _, f := range t.node.Fluents {
		all = append(all, castFluent{f, before, string(f.Append(nil, before))})
	}
	var held []*model.Fluent
	t.shelved = slices.DeleteFunc(all, func(f castFluent) bool {
		isCurrent := sameAgents(f.Fluent, f.cast, t.cast)
		if isCurrent {
			held = append(held, f.Fluent)
		}
		return isCurrent
	})
	t.node = t.script.walker.Holding(t.node, held)
}

// sameAgents reports whether two casts agree on every actor in a fluent.
func sameAgents(f *model.Fluent, a, b []string) bool {
	return !slices.ContainsFunc(f.Actors, func(actor int) bool { return a[actor] != b[actor] }) &&
		!slices.ContainsFunc(f.Inner, func(inner *model.Fluent) bool { return !sameAgents(inner, a, b) })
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
	t.shelved = slices.DeleteFunc(slices.Clone(t.shelved), func(f castFluent) bool {
		return f.Commitment && *t.cancelling == exchange{f.cast[f.Actors[1]], f.cast[f.Actors[0]]}
	})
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
