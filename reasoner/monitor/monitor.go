// Package monitor follows conversations between agents as they happen. It matches
// each message to a protocol, keeps each conversation's commitments by the same
// rules as traces, and checks temporal constraints on all that is said and done.
//
// An agent gets a [Monitor] from reasoner.OpenMonitor, and reports to it. A log is read by [Monitor.Follow].
package monitor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// The defaults of [Options].
const (
	DefaultMaxOpen  = 1_000_000
	DefaultMaxEnded = 100_000
	DefaultListed   = 1000
)

// Options say what a monitor follows, and bound its memory. A zero field means its default.
type Options struct {
	// Protocols names those to follow (--protocol). By default all are.
	Protocols []string
	// NoCancelExchange makes a cancel fail its conversation unless it fits a transition (--no-cancel-exchange).
	NoCancelExchange bool
	// MaxOpen is the most threads that open conversations may have (--max-open).
	// A message that would pass it moves nothing, and gets an *rdf.LimitError.
	MaxOpen int
	// MaxEnded is how many ids of finished conversations are remembered (--max-ended).
	// The oldest are forgotten first, and then count as new.
	MaxEnded int
	// Listed is how many open commitments a [Summary] lists (--limit).
	Listed int
	// Constraints bound the checking of those.
	Constraints temporal.Options
}

// Monitor follows any number of conversations. It is safe for concurrent use: calls take turns.
type Monitor struct {
	mutex   sync.Mutex
	options Options
	repertoire
	// checker is nil if there are no constraints.
	checker      *temporal.Checker
	constraints  *temporal.Spec
	readsFluents bool
	vocabulary   *temporal.Vocabulary

	register  *register
	index     *index
	deadlines deadlines
	// clock is the latest time that the monitor has been told, and wall the latest that it has looked up.
	clock, wall time.Time

	records int
	// isOver says that no record has come since [Monitor.Finish].
	isOver bool
	tally  Summary
	plan   plan
	// events gathers what the current call returns.
	events  []Event
	printer printer
	// fetched keeps the reads of fetch from being optimised away.
	fetched int
}

// Protocols are those of a reasoner that has been given up to a monitor. Only package reasoner can fill them in.
type Protocols struct{ All, Chosen []*model.Protocol }

// New returns a monitor of constraints alone, if protocols is nil. One of protocols comes from package reasoner.
// A constraint that could never match anything is an *rdf.SyntaxError.
func New(ctx context.Context, protocols *Protocols, constraints *temporal.Spec, options Options) (*Monitor, error) {
	switch protocols = cmp.Or(protocols, &Protocols{}); {
	case len(protocols.All) == 0 && constraints == nil:
		return nil, errors.New("there is no protocol and no constraint to monitor")
	case len(protocols.All) == 0 && len(options.Protocols) > 0:
		return nil, fmt.Errorf("there is no protocol %s, since only constraints were given", options.Protocols[0])
	case min(options.MaxOpen, options.MaxEnded, options.Listed) < 0:
		return nil, errors.New("a monitor's limits cannot be negative")
	}
	options.MaxOpen, options.Listed = cmp.Or(options.MaxOpen, DefaultMaxOpen), cmp.Or(options.Listed, DefaultListed)
	m := &Monitor{options: options, constraints: constraints, register: newRegister(cmp.Or(options.MaxEnded, DefaultMaxEnded))}
	m.plan.Monitor, m.deadlines.began = m, time.Now()
	for _, p := range protocols.Chosen {
		s, err := newScript(ctx, p)
		if err != nil {
			return nil, err
		}
		s.hasCancelExchange = !options.NoCancelExchange
		m.learn(s)
	}
	if constraints == nil {
		return m, nil
	}
	m.vocabulary = vocabularyOf(m.scripts, protocols.unfollowed())
	if err := constraints.Check(m.vocabulary); err != nil {
		return nil, err
	}
	m.checker, m.readsFluents = temporal.New(constraints, options.Constraints), constraints.ReadsFluents()
	return m, nil
}

func (p *Protocols) unfollowed() (names []string) {
	for _, other := range p.All {
		if !slices.Contains(p.Chosen, other) {
			names = append(names, other.Name())
		}
	}
	return names
}

// Report tells the monitor of a message that was sent, and returns what follows from it.
// A relative deadline runs from the message's time, or else the last that the monitor was told, or else now.
// The monitor may keep the message's content, so do not change that afterwards.
func (m *Monitor) Report(ctx context.Context, msg message.Message) ([]Event, error) {
	tidy(&msg)
	return m.gather(nil, func() error {
		if msg.ReplyWithin != nil {
			m.wall = time.Now()
		}
		return m.observe(ctx, &message.Record{Message: &msg}, time.Time{})
	})
}

// tidy makes a program's message what a reader's would be.
func tidy(msg *message.Message) {
	msg.Performative = message.Normalize(msg.Performative)
	if len(msg.Receivers) > 1 {
		seen := map[string]bool{}
		msg.Receivers = slices.DeleteFunc(slices.Clone(msg.Receivers), func(receiver string) bool {
			repeated := seen[receiver]
			seen[receiver] = true
			return repeated
		})
	}
}

// ReportEvent tells the monitor of something that an agent did, perceived or concluded.
func (m *Monitor) ReportEvent(ctx context.Context, event message.Event) ([]Event, error) {
	return m.gather(nil, func() error { return m.observe(ctx, &message.Record{Event: &event}, time.Time{}) })
}

// AdvanceClock tells the monitor the time, and returns the timeouts that it brings.
// The time of a message or an event does the same. A live agent calls this now and then.
func (m *Monitor) AdvanceClock(now time.Time) ([]Event, error) {
	return m.gather(nil, func() error { return m.advance(now) })
}

// gather takes the monitor's turn for some work, and appends its events to dst.
func (m *Monitor) gather(dst []Event, work func() error) ([]Event, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.events = dst
	err := work()
	dst, m.events, m.printer = m.events, nil, printer{}
	return dst, err
}

// observe takes one record. If that states no time, it was made at the given one, which may be zero.
func (m *Monitor) observe(ctx context.Context, r *message.Record, otherwise time.Time) error {
	m.records, m.isOver = m.records+1, false
	var stated time.Time
	switch {
	case r.Err != nil:
		e := m.emit(Malformed, nil)
		e.Position, e.Reason = r.Err.Position, r.Err.Error()
		return nil //nolint:nilerr // the event reports it, and the log goes on
	case r.Message != nil:
		stated = r.Message.Time
	default:
		stated = r.Event.Time
	}
	if err := m.advance(cmp.Or(stated, m.clock)); err != nil {
		return err
	}
	switch now := cmp.Or(stated, otherwise); {
	case r.Message != nil:
		return m.follow(ctx, r.Message, r.Position, now)
	case m.checker != nil:
		r.Event.Time = now
		return m.pronounce(m.checker.Observe(*r.Event))
	}
	return nil
}

// Expected returns what may come next in each open thread of a conversation, apart from a new
// cancel exchange. With an id that is new or empty, that is what may start a conversation.
func (m *Monitor) Expected(conversation string) (expected []Expectation) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if c := m.register.byID[conversation]; c != nil {
		for _, t := range c.threads {
			if !t.over {
				expected = append(expected, t.expected()...)
			}
		}
	} else if !m.register.knows(conversation) {
		expected = m.openings("")
		markRivals(expected)
	}
	return distinct(expected)
}

// Permitted answers "may I do this?", with the constraints behind the answer. It changes nothing.
func (m *Monitor) Permitted(action term.Term) (temporal.Answer, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.checker == nil {
		return temporal.Answer{Permitted: true}, nil
	}
	return m.checker.Permitted(action)
}

// Ask returns the solutions of a condition on the history, as [temporal.Checker.Ask] does.
func (m *Monitor) Ask(condition string) ([]term.Bindings, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.checker == nil {
		return nil, errors.New("a monitor keeps a history only if it has constraints")
	}
	return m.checker.Ask(condition)
}

// PermittedMessage answers "may I send this?". It may be sent if it fits its protocol
// for every receiver, and no constraint forbids it. Asking changes nothing.
func (m *Monitor) PermittedMessage(ctx context.Context, msg message.Message) (temporal.Answer, error) {
	tidy(&msg)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if err := m.plan.make(ctx, &msg); err != nil {
		return temporal.Answer{}, err
	}
	id := msg.ConversationID
	for _, s := range m.plan.steps {
		if s.conversation != nil {
			id = s.conversation.id
		}
		if s.kind.IsFault() {
			return temporal.Answer{Because: []temporal.Verdict{{Kind: temporal.Prevented, Conversation: id, Reason: s.reason}}}, nil
		}
	}
	if m.checker == nil {
		return temporal.Answer{Permitted: true}, nil
	}
	return m.checker.PermittedMessage(&msg, id)
}

// Conversations returns the threads that are open, those of the oldest conversation first.
func (m *Monitor) Conversations() []Status {
	open, _ := m.OldestConversations(-1)
	return open
}

// Open returns how many conversations are open, at no cost.
func (m *Monitor) Open() int {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return len(m.register.byID)
}

// Finish says that the log is over. Each thread that is in a final state, and owes and awaits nothing, ends there.
// The events are the violations of constraints that were still waiting for something.
func (m *Monitor) Finish() ([]Event, error) {
	return m.gather(nil, func() error {
		for t := range m.register.openThreads() {
			if !t.isAtRest() {
				continue
			}
			m.finish(t, Ended)
			if err := m.tell(nil, time.Time{}, []step{{kind: Ended, thread: t, conversation: t.conversation}}); err != nil {
				return err
			}
		}
		if m.isOver = true; m.checker == nil {
			return nil
		}
		return m.pronounce(m.checker.Finish(), nil)
	})
}

// Summary returns the account so far.
func (m *Monitor) Summary() *Summary {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	s := m.tally
	s.Records, s.Conversations.Open, s.Commitments = m.records, len(m.register.byID), slices.Clone(s.Commitments)
	for t := range m.register.openThreads() {
		if len(s.Commitments) == min(m.options.Listed, s.OpenCommitments) {
			break
		}
		s.Commitments = t.list(s.Commitments, m.options.Listed)
	}
	if m.checker != nil {
		s.Pending, s.Notes = m.checker.Pending(m.isOver), m.checker.Notes(m.vocabulary)
	}
	return &s
}
