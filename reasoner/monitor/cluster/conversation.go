package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// conversation is one that a worker has in hand.
type conversation struct {
	*Worker
	state   *state
	entries []entry
	strand  *monitor.Strand
	outbox  outbox
}

// catchUp takes the entries that the state has not, and then stores it.
func (c *conversation) catchUp(ctx context.Context) error {
	s := c.state
	entries := slices.DeleteFunc(c.entries, func(e entry) bool { return e.sequence <= s.Read })
	if err := c.removeSpent(ctx, s); err != nil || len(entries) == 0 {
		return err
	}
	// Were the outcome forgotten between an event and the state, the same message would then begin a conversation.
	if last := entries[len(entries)-1].sequence; s.Outcome != "" && s.Held < last {
		s.Held = last
		if err := c.store(ctx, s); err != nil {
			return err
		}
	}
	c.outbox = outbox{Worker: c.Worker, subject: c.names.events(Token(s.Conversation)), last: s.Published}
	if err := c.restore(ctx); err != nil {
		return err
	}
	// armed is the deadline for which an alarm is on its way.
	armed := c.strand.Due()
	for _, e := range entries {
		if e.isAlarm {
			armed = time.Time{}
		}
		if err := c.take(ctx, e); err != nil {
			return err
		}
	}
	if due := c.strand.Due(); due.IsZero() {
		s.Alarm = mark{}
	} else if !due.Equal(armed) {
		// The broker counts nanoseconds in 64 bits, so a far deadline is reached in stages.
		if furthest := entries[len(entries)-1].stored.AddDate(1, 0, 0); due.After(furthest) {
			due = furthest
		}
		if err := c.setAlarm(ctx, s, due); err != nil {
			return err
		}
	}
	s.Published = c.outbox.last
	err := c.store(ctx, s)
	if err == nil && s.Pages > 0 {
		c.recent.keep(s.Conversation, replayed{c.strand, s.length(), s.Began})
	}
	return err
}

// restore makes the strand that the state stands for.
func (c *conversation) restore(ctx context.Context) error {
	id := c.state.Conversation
	known := c.recent.take(id)
	if known.Strand == nil || known.began != c.state.Began || known.length > c.state.length() {
		known = replayed{Strand: c.monitor.Strand(id)}
	}
	if c.strand = known.Strand; c.state.Outcome != "" && !c.strand.Conclude(c.state.Outcome) {
		return c.damaged(c.state.key())
	}
	rest, err := c.transcript(ctx, c.state, known.length)
	for err == nil && len(rest) > 0 {
		e, after, ok := cutEntry(rest)
		if !ok {
			return c.damaged(c.state.key())
		}
		_, err = c.strand.Take(ctx, c.arrival(id, e))
		rest = after
	}
	return err
}

// take publishes what follows from an entry, and adds it to the state.
func (c *conversation) take(ctx context.Context, e entry) error {
	s, a := c.state, c.arrival(c.state.Conversation, e)
	events, err := c.strand.Take(ctx, a)
	if err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		// A limit has been passed, as it would be on any worker. That must not stop them all.
		events = append(events, monitor.Event{N: a.N, Kind: monitor.Failed, Status: monitor.Status{Conversation: s.Conversation}, Reason: err.Error()})
		c.strand = c.monitor.Strand(s.Conversation)
		c.strand.Conclude(cmp.Or(s.Outcome, monitor.Failed.String()))
	}
	if a.Err != nil {
		if e.data = nil; !e.isAlarm {
			events = append(events, malformed(a.N, a.Err))
		}
	}
	if s.Read, s.Outcome = e.sequence, c.strand.Outcome(); c.strand.IsOpen() {
		if s.length() == 0 {
			s.Began = e.sequence
		}
		s.Tail = e.append(s.Tail)
	}
	return c.outbox.publish(ctx, e, events)
}

// setAlarm has the broker put an empty message among the conversation's own, once a deadline has
// passed. Whether a reply came first is then a fact of the stream. Too many alarms do no harm.
func (w *Worker) setAlarm(ctx context.Context, s *state, due time.Time) error {
	at := due.Truncate(time.Second).Add(time.Second)
	ack, err := w.js.Publish(ctx, w.names.alarms(fmt.Sprint(s.hash(), ".", at.Unix())), nil,
		jetstream.WithScheduleAt(at), jetstream.WithScheduleTarget(w.names.messages(Token(s.Conversation))))
	if err == nil {
		s.Alarm = mark{ack.Sequence, due.UnixNano()}
	}
	return err
}
