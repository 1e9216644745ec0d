package monitor

import (
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// The performatives of FIPA's cancel exchange.
const cancel, confirmCancel, refuseCancel = "cancel", "inform", "failure"

// thread is a conversation with one of its receivers.
type thread struct {
	conversation *conversation
	script       *script
	// peers are the receivers for whom the thread was made: one at its start, and one at each fork.
	peers    []string
	node     *model.Node
	bindings term.Bindings
	// cast has the agent who last played each of the walker's actors, or else the actor's own name.
	cast     []string
	castRoom [2]string
	// played says of each actor whether anyone has played it yet.
	played     []bool
	playedRoom [2]bool
	shelf      *shelf
	// over says that the thread is finished, and outcome how.
	over    bool
	outcome Kind
	// cancelling is the cancel that awaits an answer, if any.
	cancelling *exchange
	// deadlines holds that of a reply, and that of the answer to a cancel.
	deadlines [2]*deadline

	// filings are the thread's places in the index.
	filings []filing
	// told are the fluents that the checker knows, but for those on the shelf. It is nil until the checker is first told.
	told []toldFluent
	// claimed is the number of the last plan in which a message was to move the thread.
	claimed int
	// owing is the thread's share of the summary's open commitments.
	owing int
}

type exchange struct{ sender, receiver string }

// step is what a message to one receiver does to one thread, or why it does nothing.
type step struct {
	kind     Kind
	receiver string
	thread   *thread
	// conversation is nil for a message that belongs to none yet.
	conversation *conversation

	// transition is nil for the cancel exchange, and for a fault.
	transition *transition
	bindings   term.Bindings
	rank       int
	// forks says that an earlier receiver moves the same thread.
	forks bool
	// isStranger says that no thread of the conversation is with the sender or this receiver.
	isStranger bool
	// isOnly says that the index found no other step for the thread.
	isOnly bool

	reason   string
	expected []Expectation
}

func (t *thread) state() *model.MachineState { return &t.script.States[t.node.State] }

func (t *thread) involves(agent string) bool {
	return agent == t.conversation.opening.sender || slices.Contains(t.peers, agent) || slices.Contains(t.cast, agent)
}

// try appends the best of the steps that a message could make in the thread. It changes nothing.
func (t *thread) try(steps []step, msg *message.Message, receiver string) []step {
	if t.cancelling != nil && *t.cancelling == (exchange{receiver, msg.Sender}) && !t.isAdvancedByName(msg, receiver) {
		switch msg.Performative {
		case confirmCancel:
			return append(steps, step{kind: Cancelled, receiver: receiver, thread: t, conversation: t.conversation})
		case refuseCancel:
			return append(steps, step{kind: CancelFailed, receiver: receiver, thread: t, conversation: t.conversation})
		}
	}
	start := len(steps)
	for _, number := range t.state().Out {
		way := &t.script.transitions[number]
		if bindings, fits := way.match(msg, receiver, t.bindings); fits {
			steps = keepBest(steps, start, step{
				kind: Advanced, receiver: receiver, thread: t, conversation: t.conversation, transition: way, bindings: bindings, rank: way.rank(msg),
			})
		}
	}
	if len(steps) == start && msg.Performative == cancel && t.conversation != nil && t.script.hasCancelExchange &&
		msg.Sender != receiver && t.involves(msg.Sender) && t.involves(receiver) {
		return append(steps, step{kind: CancelRequested, receiver: receiver, thread: t, conversation: t.conversation})
	}
	return steps
}

// isAdvancedByName reports whether a message fits a transition that its content names, and so is no answer to a cancel.
func (t *thread) isAdvancedByName(msg *message.Message, receiver string) bool {
	return slices.ContainsFunc(t.state().Out, func(number int) bool {
		way := &t.script.transitions[number]
		_, fits := way.match(msg, receiver, t.bindings)
		return fits && way.isNamedBy(msg)
	})
}

// keepBest adds a step to those from start on, and keeps just the ones of the highest rank.
func keepBest(steps []step, start int, s step) []step {
	switch {
	case len(steps) == start || s.rank > steps[start].rank:
		return append(steps[:start], s)
	case s.rank == steps[start].rank:
		return append(steps, s)
	}
	return steps
}

// expected returns what may come next, apart from a new cancel exchange.
func (t *thread) expected() (all []Expectation) {
	if c := t.cancelling; c != nil {
		for _, performative := range []string{confirmCancel, refuseCancel} {
			all = append(all, Expectation{
				Performative: performative, Sender: term.Const(c.receiver), Receivers: []term.Term{term.Const(c.sender)}, Content: term.Term{Kind: term.Any},
				By: t.deadlines[forCancel].of(c.receiver),
			})
		}
	}
	answers := len(all)
	for _, number := range t.state().Out {
		e := t.script.transitions[number].expectation(t.bindings)
		e.By = t.deadlines[forReply].of(e.Sender.Plain())
		if !slices.ContainsFunc(all[:answers], e.hasHeading) {
			all = append(all, e)
		}
	}
	return distinct(all)
}

// hasHeading reports whether two expectations differ in nothing but content.
func (e Expectation) hasHeading(other Expectation) bool {
	return e.Performative == other.Performative && e.Sender.Equal(other.Sender) && slices.EqualFunc(e.Receivers, other.Receivers, term.Term.Equal)
}

// isOpen reports whether one of the thread's fluents is a commitment that still binds.
// Once the thread is over, nobody can meet a condition.
func (t *thread) isOpen(f *model.Fluent) bool { return f.Commitment && (!f.Conditional || !t.over) }

// isAtRest reports whether the thread may end here, with nothing owed or awaited.
func (t *thread) isAtRest() bool {
	firm, _ := t.commitments()
	return firm == 0 && t.state().Final && t.cancelling == nil && t.deadlines[forReply] == nil
}

// recount returns how many more open commitments the thread has than when it was last asked.
func (t *thread) recount() int {
	before := t.owing
	firm, conditional := t.commitments()
	if t.owing = firm; !t.over {
		t.owing += conditional
	}
	return t.owing - before
}

func (t *thread) commitments() (firm, conditional int) {
	firm, conditional = t.shelf.commitments()
	for _, f := range t.node.Fluents {
		if f.Conditional {
			conditional++
		} else if f.Commitment {
			firm++
		}
	}
	return firm, conditional
}

// list appends the thread's open commitments while the list is shorter than limit.
func (t *thread) list(list []Commitment, limit int) []Commitment {
	for f := range t.fluents {
		if t.isOpen(f.Fluent) && len(list) < limit {
			list = append(list, Commitment{
				Conversation: t.conversation.id, Debtor: f.cast[f.Actors[0]], Creditor: f.cast[f.Actors[1]],
				Fluent: f.String(), Abandoned: t.over,
			})
		}
	}
	return list
}
