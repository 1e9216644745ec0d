package monitor

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// follow moves the conversations as a message says.
func (m *Monitor) follow(ctx context.Context, msg *message.Message, at rdf.Position, now time.Time) error {
	if err := m.plan.make(ctx, msg); err != nil {
		return err
	}
	steps := m.plan.steps
	if err := m.assignThreads(steps, msg); err != nil {
		return err
	}
	for i := range steps {
		s := &steps[i]
		if s.kind == Failed && s.thread.over {
			continue // for an earlier receiver
		}
		if err := m.take(ctx, s, msg, now); err != nil {
			return err
		}
		e := m.emit(s.kind, s.thread)
		e.Performative, e.Sender, e.Receiver, e.Reason, e.Expected = msg.Performative, msg.Sender, s.receiver, s.reason, s.expected
		if s.thread == nil {
			e.Conversation, e.Protocol = msg.ConversationID, msg.Protocol
		}
		if s.kind.IsFault() {
			e.Position = at
		}
	}
	return m.tell(msg, now, steps)
}

// assignThreads gives each step that moves a thread one of its own: a new one at
// a start, and a fork where an earlier receiver has claimed it.
func (m *Monitor) assignThreads(steps []step, msg *message.Message) error {
	if wanted := m.register.threads + m.newThreads(steps); wanted > m.options.MaxOpen {
		return &rdf.LimitError{Limit: "max-open", Max: int64(m.options.MaxOpen), Detail: fmt.Sprintf("record %d leaves too many threads open", m.records)}
	}
	var begun *conversation
	for i := range steps {
		switch s := &steps[i]; {
		case s.kind == Started:
			if s.conversation == nil && begun == nil {
				begun = m.register.begin(m.idFor(msg), opening{msg.Performative, msg.Sender, msg.ReplyWith, msg.Content})
			}
			if s.conversation == nil {
				s.conversation = begun
			}
			s.thread = m.spawn(s.conversation, s.thread, s.receiver)
		case s.forks:
			s.thread = m.spawn(s.conversation, s.thread, s.receiver)
		case s.kind == Failed && s.thread.claimed == m.plan.number:
			s.kind = Unmatched // the thread goes on with another receiver
		}
	}
	for i := range steps {
		if s := &steps[i]; s.kind == Advanced && len(msg.Receivers) > 1 && !s.transition.isJoint() && s.receiver != s.conversation.opening.sender {
			s.conversation.dedicate(s.thread, s.receiver)
		}
	}
	return nil
}

// newThreads marks the steps that fork a thread, and counts those and the starts.
func (m *Monitor) newThreads(steps []step) (count int) {
	for i := range steps {
		s := &steps[i]
		if s.kind != Started && !s.kind.IsFault() {
			s.forks, s.thread.claimed = s.thread.claimed == m.plan.number, m.plan.number
		}
		if s.kind == Started || s.forks {
			count++
		}
	}
	return count
}

// idFor returns the id of the conversation that a message starts.
func (m *Monitor) idFor(msg *message.Message) string {
	if msg.ConversationID != "" {
		return msg.ConversationID
	}
	id := "#" + strconv.Itoa(m.records)
	for m.register.knows(id) {
		id = "#" + id
	}
	return id
}

// spawn adds to a conversation a copy of a thread, for a receiver.
func (m *Monitor) spawn(c *conversation, model *thread, receiver string) *thread {
	t := c.add(model, receiver)
	for purpose, d := range model.deadlines {
		if d != nil {
			m.deadlines.set(t, purpose, d.at, d.exchange)
		}
	}
	m.register.threads++
	return t
}

// take makes one step, and settles its kind.
func (m *Monitor) take(ctx context.Context, s *step, msg *message.Message, now time.Time) (err error) {
	t := s.thread
	switch s.kind {
	case Started, Advanced:
		t.recast(s, msg.Sender)
		node, err := t.script.walker.Step(ctx, t.node, s.transition.number)
		if err != nil {
			return err
		}
		t.node, t.bindings = node, s.bindings
		if t.state().Final && len(t.state().Out) == 0 {
			s.kind = Ended
		}
	case CancelRequested:
		t.cancelling = &exchange{msg.Sender, s.receiver}
	case CancelFailed:
		t.cancelling = nil
		m.deadlines.clear(t, forCancel)
	case Cancelled:
		err = t.release(ctx)
	case Failed:
	default:
		return nil
	}
	if s.kind.endsThread() {
		m.finish(t, s.kind)
		return err
	}
	m.deadlines.note(s, msg.Sender, msg.Deadline(m.timeOr(now)))
	m.index.refile(t)
	m.tally.OpenCommitments += t.recount()
	return nil
}

// finish ends a thread, and with the last one its conversation.
func (m *Monitor) finish(t *thread, outcome Kind) {
	t.over, t.outcome = true, outcome
	m.deadlines.clear(t, forReply)
	m.deadlines.clear(t, forCancel)
	m.index.remove(t)
	m.tally.OpenCommitments += t.recount()
	m.tally.Commitments = t.list(m.tally.Commitments, m.options.Listed)
	c := t.conversation
	if c.open--; c.open > 0 {
		return
	}
	outcome = c.outcome()
	m.register.finish(c, outcome)
	counts := &m.tally.Conversations
	*[kindCount]*int{Ended: &counts.Ended, Failed: &counts.Failed, Timeout: &counts.Timeout, Cancelled: &counts.Cancelled}[outcome]++
}

// emit adds an event about a thread, or about none, and returns it to be filled in.
func (m *Monitor) emit(kind Kind, t *thread) *Event {
	m.tally.Events[kind]++
	m.events = append(m.events, Event{N: m.records, Kind: kind})
	e := &m.events[len(m.events)-1]
	if t != nil {
		e.Status = t.status(&m.printer, kind.endsThread())
	}
	return e
}
