package workspace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// ErrNothingToMonitor says that a workspace has neither a protocol nor a constraint.
var ErrNothingToMonitor = errors.New("there is no protocol and no constraint to monitor")

// Conversations is a workspace's monitor. That goes by the protocols as they were when it
// began. It gives way to a new one only when no conversation and no constraint's history would be lost.
type Conversations struct {
	workspace *Workspace
	// turn holds a token during a call, so that the feed has events in their order.
	turn chan struct{}
	// monitor is nil until it is needed.
	monitor *monitor.Monitor
	// version and loaded are those of the state that it began in.
	version int
	loaded  time.Time
	// told says that it has taken a record, and hasHistory that it checks constraints.
	told, hasHistory bool
	ticking          bool
}

// Vet returns what is wrong with the protocols that were chosen by name, or with the constraints.
// Mistakes in the data are left to requests, since a server is of use in finding them.
func (c *Conversations) Vet(ctx context.Context) error {
	s := c.workspace.State()
	if isDue := s.DataError == nil && (s.constraints != nil || len(c.workspace.options.Monitor.Protocols) > 0); !isDue {
		return nil
	}
	err := c.Ask(ctx, func(*monitor.Monitor) error { return nil })
	if _, inData := errors.AsType[finding.List](err); inData {
		return nil
	}
	return err
}

// Ask calls a function with the monitor, of which it may only ask questions.
func (c *Conversations) Ask(ctx context.Context, ask func(*monitor.Monitor) error) error {
	if err := take(ctx, c.turn); err != nil {
		return err
	}
	defer func() { <-c.turn }()
	if err := c.renew(ctx); err != nil {
		return err
	}
	return ask(c.monitor)
}

// renew begins a monitor if there is none, or the old one is out of date and has nothing to lose.
func (c *Conversations) renew(ctx context.Context) error {
	s := c.workspace.State()
	switch {
	case c.monitor == nil:
	case c.version == s.Version:
		return nil
	case c.told && (c.hasHistory || c.loaded.Equal(s.Loaded) || c.monitor.Open() > 0):
		return nil
	}
	next, err := c.open(ctx, s)
	if err != nil && c.told && ctx.Err() == nil {
		c.loaded = s.Loaded // It is better to go on as before than to turn messages away.
		c.workspace.options.Log.Warn("the monitor keeps its protocols, since the new ones cannot be followed", "error", err)
		return nil
	} else if err != nil {
		return err
	}
	c.retire()
	c.monitor, c.version, c.loaded, c.hasHistory = next, s.Version, s.Loaded, s.constraints != nil
	return nil
}

func (c *Conversations) open(ctx context.Context, s *State) (*monitor.Monitor, error) {
	if s.SpeaksOfProtocols() {
		if protocols, err := s.Reasoner.Protocols(ctx); err != nil {
			return nil, err
		} else if len(protocols) > 0 {
			return s.Reasoner.Monitor(ctx, s.constraints, c.workspace.options.Monitor)
		}
	}
	if s.constraints == nil {
		return nil, ErrNothingToMonitor
	}
	return monitor.New(ctx, nil, s.constraints, c.workspace.options.Monitor)
}

// retire gives up the monitor, and makes its last account known.
func (c *Conversations) retire() json.RawMessage {
	summary := c.summary()
	if c.told {
		c.workspace.Feed.add("restart", summary)
		c.workspace.options.Log.Info("the monitor begins anew", "summary", summary)
	}
	c.monitor, c.told = nil, false
	return summary
}

// Restart forgets all conversations, and returns the last summary.
func (c *Conversations) Restart(ctx context.Context) (json.RawMessage, error) {
	if err := take(ctx, c.turn); err != nil {
		return nil, err
	}
	defer func() { <-c.turn }()
	return c.retire(), nil
}

// Summary returns the account so far, with whether the monitor is stale.
func (c *Conversations) Summary(ctx context.Context) (json.RawMessage, error) {
	if err := take(ctx, c.turn); err != nil {
		return nil, err
	}
	defer func() { <-c.turn }()
	return c.summary(), nil
}

func (c *Conversations) summary() json.RawMessage {
	summary, stale := &monitor.Summary{}, false
	if c.told {
		summary, stale = c.monitor.Summary(), c.version != c.workspace.State().Version
	}
	line := jsonLines(func(j *report.Journal) error { return j.Summary(summary) })[0]
	return fmt.Appendf(bytes.TrimSuffix(line, []byte("}")), `,"stale":%t}`, stale)
}

// Open returns how many conversations are open.
func (c *Conversations) Open() int {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if !c.told {
		return 0
	}
	return c.monitor.Open()
}

// Tell hands the monitor some records, up to the first that it refuses, and returns their events.
// A record that states no time was made now.
func (c *Conversations) Tell(ctx context.Context, records []message.Record) (all []json.RawMessage, err error) {
	err = c.Ask(ctx, func(m *monitor.Monitor) error {
		if c.told = true; !c.ticking {
			c.ticking = true
			go c.keepTime()
		}
		for _, r := range records {
			events, err := tell(ctx, m, r)
			if all = append(all, c.announce(events)...); err != nil {
				return fmt.Errorf("record %d of the request: %w", r.N, err)
			}
		}
		return nil
	})
	return all, err
}

func tell(ctx context.Context, m *monitor.Monitor, r message.Record) ([]monitor.Event, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	// A record is taken whole, whatever becomes of the request.
	ctx = context.WithoutCancel(ctx)
	if r.Message != nil {
		r.Message.Time = cmp.Or(r.Message.Time, time.Now().UTC())
		return m.Report(ctx, *r.Message)
	}
	r.Event.Time = cmp.Or(r.Event.Time, time.Now().UTC())
	return m.ReportEvent(ctx, *r.Event)
}

// keepTime lets deadlines pass while nothing is said.
func (c *Conversations) keepTime() {
	ticks := time.Tick(100 * time.Millisecond)
	for {
		select {
		case <-c.workspace.Feed.Closed():
			return
		case now := <-ticks:
			c.advance(now.UTC())
		}
	}
}

func (c *Conversations) advance(now time.Time) {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if !c.told {
		return
	}
	events, err := c.monitor.AdvanceClock(now)
	if c.announce(events); err != nil {
		c.workspace.options.Log.Error("a timeout could not be checked against the constraints", "error", err)
	}
}

func (c *Conversations) announce(events []monitor.Event) []json.RawMessage {
	lines := jsonLines(func(j *report.Journal) error { return j.Events(events) })
	for _, line := range lines {
		c.workspace.Feed.add("monitor", line)
	}
	return lines
}

func jsonLines(write func(*report.Journal) error) (lines []json.RawMessage) {
	var text bytes.Buffer
	// Neither the format nor the buffer can fail.
	journal, _ := report.NewJournal(&text, report.Options{Format: report.JSONLines})
	_ = write(journal)
	for line := range bytes.Lines(text.Bytes()) {
		lines = append(lines, bytes.Clone(bytes.TrimSpace(line)))
	}
	return lines
}
