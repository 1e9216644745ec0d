package monitor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
)

// Strand follows one conversation apart from all others. It reads no clock, so the
// same arrivals give the same events and the same state in any process.
type Strand struct {
	// shared is the monitor whose protocols, and so whose turns, own has to use.
	shared, own *Monitor
	id          string
}

// Arrival is a message as a broker stored it or, without one, word of the broker's time.
type Arrival struct {
	// Record's N is that of its events. Its Message, if any, must have the strand's id.
	message.Record
	Stored time.Time
}

// Strand returns a strand in which nothing has been said. It sees nothing of the monitor's own
// conversations, so it is right only if [Monitor.Spanning] is empty.
func (m *Monitor) Strand(id string) *Strand {
	own := &Monitor{options: m.options, repertoire: m.repertoire, readsFluents: m.readsFluents, register: newRegister(1)}
	own.plan.Monitor = own
	if m.constraints != nil {
		own.checker = temporal.New(m.constraints, m.options.Constraints)
	}
	return &Strand{shared: m, own: own, id: id}
}

// Spanning names the statements among the constraints that are not confined to one conversation.
func (m *Monitor) Spanning() []string {
	if m.constraints == nil {
		return nil
	}
	return m.constraints.Spanning()
}

// MaxEnded returns how many finished conversations should be remembered.
func (m *Monitor) MaxEnded() int { return cmp.Or(m.options.MaxEnded, DefaultMaxEnded) }

// Take returns what follows from an arrival. After an error, the strand is of no more use.
func (s *Strand) Take(ctx context.Context, a Arrival) ([]Event, error) {
	s.shared.mutex.Lock()
	defer s.shared.mutex.Unlock()
	return s.own.gather(nil, func() error {
		s.own.records = a.N
		if err := s.expire(a.Stored); err != nil || a.Message == nil {
			return err
		}
		s.own.records-- // which observe counts
		err := s.own.observe(ctx, &a.Record, a.Stored)
		s.schedule(cmp.Or(a.Message.Time, a.Stored), a.Stored)
		return err
	})
}

func (s *Strand) expire(now time.Time) error {
	var passed queue
	for _, d := range s.own.deadlines.live {
		if d.due.Before(now) {
			passed = append(passed, d)
		}
	}
	slices.SortFunc(passed, (*deadline).compare)
	for _, d := range passed {
		if d.thread.over {
			continue // by its other deadline
		}
		if err := s.own.timeOut(d); err != nil {
			return err
		}
	}
	return nil
}

// schedule puts new deadlines on the broker's clock. One that has passed already,
// as in a recording, gets as long from its arrival as its message allowed.
func (s *Strand) schedule(sent, stored time.Time) {
	for _, d := range s.own.deadlines.live {
		if !d.due.IsZero() {
			continue
		}
		if d.due = d.at; d.at.Before(stored) {
			d.due = stored.Add(max(0, d.at.Sub(sent)))
		}
	}
}

// Due returns the broker's time after which an arrival brings a timeout, or zero.
func (s *Strand) Due() (due time.Time) {
	for _, d := range s.own.deadlines.live {
		if due.IsZero() || d.due.Before(due) {
			due = d.due
		}
	}
	return due
}

// IsOpen reports whether the conversation has started and not finished. Only then do past arrivals matter.
func (s *Strand) IsOpen() bool { return s.own.register.byID[s.id] != nil }

// Outcome returns how the conversation finished, as in "ended", or else "".
func (s *Strand) Outcome() string {
	if outcome, finished := s.own.register.outcomeOf(s.id); finished {
		return outcome.String()
	}
	return ""
}

// Conclude makes a new strand one that has finished as [Strand.Outcome] said. It reports whether that is an outcome.
func (s *Strand) Conclude(outcome string) bool {
	for _, kind := range []Kind{Ended, Failed, Timeout, Cancelled} {
		if kind.String() == outcome {
			s.own.register.remember(s.id, kind)
			return true
		}
	}
	return false
}
