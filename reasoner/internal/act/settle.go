package act

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

// Settled is an act on one kind of path: its replies are known, and so are its moves.
type Settled struct {
	// Mistakes keep the act from being run. Remarks do not.
	Mistakes, Remarks finding.List
	// Idle says why the act, or a part, makes no move. A user's rule may still give it an effect.
	Idle finding.List

	act   *Act
	moves []step.Move
	units []*unit // the unit that makes each move
	// answered holds the moves that units without a force reply to.
	answered []step.Move
	replied  []*Said
	links    []rdf.Triple
}

// Path is what an act needs to know of the way to it.
type Path struct {
	// Latest answers its queries.
	Latest func(*Query) *Said
	// Held is what holds before it. If that is anything, Earlier lists the acts that may have come before.
	Held    fluent.Set
	Earlier func() []*Act
	// OnHeld, unless nil, is called whenever Held is read.
	OnHeld func()
}

func (p Path) held() iter.Seq[fluent.ID] {
	if p.OnHeld != nil {
		p.OnHeld()
	}
	return p.Held.All()
}

// Settle works out the moves of an act.
func (r *Reader) Settle(a *Act, path Path) *Settled {
	s := &Settled{act: a}
	for _, u := range a.units {
		answers := r.answers(s, u, path.Latest)
		if u.forces == 0 {
			s.Idle, s.answered = append(s.Idle, r.forceless(u)), append(s.answered, answers...)
			continue
		}
		made := len(s.moves)
		for _, receiver := range orNobody(u.receivers) {
			t := turn{Reader: r, unit: u, sender: orNobody(u.senders)[0], receiver: receiver, answers: answers, Path: path}
			var shares []share
			var mistake *finding.Finding
			if u.followsAgenda {
				t, shares = t.answerAgenda(s)
			} else if shares, mistake = t.share(); mistake != nil {
				s.Mistakes = append(s.Mistakes, mistake)
				break
			}
			s.moves = t.appendShares(s.moves, shares)
		}
		for range s.moves[made:] {
			s.units = append(s.units, u)
		}
		if len(s.moves) == made && len(s.Mistakes) == 0 {
			s.Idle = append(s.Idle, r.contentless(u))
		}
	}
	return s
}

func orNobody(actors []rdf.ID) []rdf.ID {
	if len(actors) == 0 {
		return []rdf.ID{0}
	}
	return actors
}

// answers returns the moves that a unit replies to.
func (r *Reader) answers(s *Settled, u *unit, latest func(*Query) *Said) []step.Move {
	var replied []*Said
	for _, target := range u.stated {
		replied = append(replied, r.saidOffPath(target))
	}
	for _, q := range u.queries {
		said := latest(q)
		if said == nil && q.individual == 0 {
			problem := fmt.Sprintf("replies to the latest %s, but on some path none comes before it", q.class.Format(r.Name))
			s.Remarks = append(s.Remarks, r.Finding(finding.Error, finding.ReplyToNothing, u.id(), problem,
				"put such an act earlier on every path, or correct the class in its inReplyTo restriction"))
		}
		if said != nil && q.individual == 0 && said.passesBy(u.senders) {
			problem := fmt.Sprintf("replies to the latest %s, which on some path is %s, an act between others", q.class.Format(r.Name), r.Name(said.Act))
			s.Remarks = append(s.Remarks, r.Finding(finding.Warning, finding.ReplyOutOfPlace, u.id(), problem,
				"state its inReplyTo, or give each receiver's act a class of its own"))
		}
		replied = append(replied, said)
	}
	if len(replied) == 0 && u.isA(r.classes.responsive) {
		s.Remarks = append(s.Remarks, r.Finding(finding.Error, finding.ReplyToNothing, u.id(),
			"is a Responsive that replies to nothing, so it ends no commitment", "state its inReplyTo, or make it an Inform"))
	}
	var moves []step.Move
	for _, said := range replied {
		if said == nil {
			continue
		}
		s.replied = append(s.replied, said)
		s.links = appendFacts(s.links, u.id(), r.CommOnt.InReplyTo, said.replied)
		for _, move := range said.moves {
			if move.Act == s.act.Act {
				move.Act = 0 // an earlier occurrence of this very act must not act again
			}
			moves = append(moves, move)
		}
	}
	return moves
}

// Faults returns what is wrong with an act on any path. It is for a protocol that cannot be run.
func (r *Reader) Faults(a *Act) finding.List {
	var faults finding.List
	for _, u := range a.units {
		switch {
		case len(r.StepRules) > 0 || len(a.initiates)+len(a.terminates) > 0: // those may give it an effect
		case u.forces == 0:
			faults = append(faults, r.forceless(u))
		case len(u.contents)+len(u.unasked)+len(u.replies)+len(u.replyClasses) == 0 && u.forces&responses == 0:
			faults = append(faults, r.contentless(u))
		}
	}
	return faults
}

// Fruitless reports an act that makes moves, none of which has anything to end.
func (r *Reader) Fruitless(a *Act) *finding.Finding {
	cure := "give it the content and the actors of what it is to end"
	if slices.ContainsFunc(a.units, func(u *unit) bool { return u.forces == cancel }) {
		cure = whoCancels
	}
	return r.Finding(finding.Warning, finding.NoEffect, a.Act, "has no effect, because nothing that it would end holds before it", cure)
}

const whoCancels = "a Cancel ends only what its receiver owes its sender: check its actors, and its hasContent or inReplyTo.\n" +
	"To withdraw its sender's own offer or promise, state that the act terminates that commitment"

func (r *Reader) contentless(u *unit) *finding.Finding {
	if u.followsAgenda && u.forces&responses != 0 {
		return r.unanswering(u)
	}
	cure := "state its hasContent, or describe it in its class with 'hasContent some …'"
	if u.forces == cancel {
		cure = whoCancels
	}
	return r.Finding(finding.Warning, finding.NoEffect, u.id(), "has no effect, because it has no content", cure)
}

func (r *Reader) forceless(u *unit) *finding.Finding {
	const cure = "make it a Request, Accept, Reject, Assertive, Commissive, Offer or Cancel, or an act of FIPA or KQML"
	if u.isA(r.classes.silent...) {
		return r.Finding(finding.Warning, finding.NoEffect, u.id(), "has no effect: no rule gives one to its class", "if it should have one, "+cure)
	}
	return r.Finding(finding.Error, finding.NoForce, u.id(), "has no force, and so no effect", cure)
}

func (t turn) appendShares(moves []step.Move, shares []share) []step.Move {
	for _, share := range shares {
		for _, content := range share.contents {
			moves = t.appendMoves(moves, share.force, content)
		}
	}
	return moves
}

// appendMoves appends the moves of one force and one content.
func (t turn) appendMoves(moves []step.Move, force forces, content fluent.ID) []step.Move {
	move := step.Move{Act: t.unit.lineage[0], Lineage: t.unit.lineage, Sender: t.sender, Receiver: t.receiver, Content: content, Answers: t.answers}
	move.Classes = t.moveClasses(force)
	if force == accept && len(t.answers) == 0 {
		move.Answers = t.openOffers()
	}
	if move.Classes[0] != step.ConditionalPromise {
		return append(moves, move)
	}
	for _, move.Trigger = range t.unit.triggers {
		moves = append(moves, move)
	}
	return moves
}

// moveClasses picks the most specific kind of move for a force. SWRL has no
// negation, so the rules cannot say "a Commissive that is no Offer" themselves.
func (t turn) moveClasses(force forces) []step.Class {
	u, c := t.unit, t.classes
	switch {
	case force == request && u.isA(c.standing...):
		return []step.Class{step.Request}
	case force == request:
		return []step.Class{step.Request, step.SingleRequest}
	case force == accept:
		return []step.Class{step.Accept}
	case force == reject:
		return []step.Class{step.Reject}
	case force == cancel:
		return []step.Class{step.Cancel}
	case force == commissive && u.isA(c.offer):
		return []step.Class{step.Offer}
	case force == commissive && len(u.triggers) > 0:
		return []step.Class{step.ConditionalPromise}
	case force == commissive:
		return []step.Class{step.Promise}
	case u.isA(c.failure):
		return []step.Class{step.Assertive, step.Failure}
	case u.isA(c.notUnderstood):
		return []step.Class{step.Assertive, step.NotUnderstood}
	case u.isA(c.disconfirm):
		return []step.Class{step.Assertive, step.Denial}
	}
	return []step.Class{step.Assertive, step.Assertion}
}

// Event returns the step that the settled act takes between two states.
func (s *Settled) Event(from, to rdf.ID) *step.Event {
	a := s.act
	e := &step.Event{
		Transition: a.transition, From: from, To: to, Act: a.Act, Senders: a.Senders, Moves: s.moves, Answered: s.answered,
		Initiates: a.initiates, Terminates: a.terminates,
		Cast: []step.Member{a.Member}, Links: slices.Concat(a.links, s.links),
	}
	for _, said := range s.replied {
		e.Cast = append(e.Cast, said.Member)
	}
	return e
}

// AppendKey appends bytes that are equal for two settlements of one act just if their events are.
func (s *Settled) AppendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(len(s.Mistakes)))
	for _, said := range s.replied {
		key = binary.AppendUvarint(key, uint64(said.Number))
	}
	return appendMoves(append(key, 0), s.moves)
}

func appendMoves(key []byte, moves []step.Move) []byte {
	key = binary.AppendUvarint(key, uint64(len(moves)))
	for _, m := range moves {
		key = appendIDs(key, m.Classes...)
		key = appendIDs(key, m.Act, m.Sender, m.Receiver)
		key = appendMoves(appendIDs(key, m.Content, m.Trigger), m.Answers)
	}
	return key
}

func appendIDs[T ~uint32 | ~uint8](key []byte, ids ...T) []byte {
	key = binary.AppendUvarint(key, uint64(len(ids)))
	for _, id := range ids {
		key = binary.AppendUvarint(key, uint64(id))
	}
	return key
}
