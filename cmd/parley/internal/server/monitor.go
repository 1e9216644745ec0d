package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workspace"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

const (
	// mostRecords is how many records one request may bring.
	mostRecords = 100_000
	// scratchRecordBytes bounds what each conversation in a scratch workspace can keep.
	scratchRecordBytes = 4 << 10
)

// records reads a body as a log, all of which must be well-formed.
func (c *call) records(body []byte) (records []message.Record, err error) {
	options := message.Options{File: "body", MaxDepth: c.server.Reasoner.Limits.MaxDepth}
	if c.scratchID != "" {
		options.MaxRecordBytes = scratchRecordBytes
	}
	reader := message.NewReader(bytes.NewReader(asLines(body)), options)
	for len(records) <= mostRecords {
		r, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(records) == 0:
			return nil, badRequest("the body has no message and no event")
		case errors.Is(err, io.EOF):
			return records, nil
		case err != nil:
			return nil, err
		case r.Err != nil:
			return nil, r.Err
		case r.Message != nil:
			r.Message = new(*r.Message)
		default:
			r.Event = new(*r.Event)
		}
		records = append(records, r)
	}
	return nil, badRequest("a request may have up to %d records", mostRecords)
}

// asLines puts a JSON object, or each in an array, on a line as a log has them. Any other text stays as it is.
func asLines(body []byte) []byte {
	var objects []json.RawMessage
	if json.Unmarshal(body, &objects) != nil {
		objects = []json.RawMessage{body}
	}
	var lines bytes.Buffer
	for _, object := range objects {
		if json.Compact(&lines, object) != nil {
			return body
		}
		lines.WriteByte('\n')
	}
	return lines.Bytes()
}

func (s *Server) postMessages(c *call) error {
	if err := c.mayTalk(); err != nil {
		return err
	}
	body, err := c.text()
	if err != nil {
		return err
	}
	var events []json.RawMessage
	err = c.work(s.talks, func(ctx context.Context) error {
		records, err := c.records(body)
		if err == nil {
			events, err = c.workspace.Conversations.Tell(ctx, records)
		}
		return err
	})
	if err != nil {
		p := *problemOf(err)
		p.Events = events
		return &p
	}
	return c.json(map[string]any{"events": list(events)})
}

func (s *Server) summary(c *call) error { return s.account(c, c.workspace.Conversations.Summary) }

func (s *Server) restartMonitor(c *call) error {
	if err := c.mayTalk(); err != nil {
		return err
	}
	return s.account(c, c.workspace.Conversations.Restart)
}

func (s *Server) account(c *call, get func(context.Context) (json.RawMessage, error)) error {
	return c.work(s.talks, func(ctx context.Context) error {
		summary, err := get(ctx)
		if err != nil {
			return err
		}
		return c.json(summary)
	})
}

// ask puts a question to the monitor. The answer is to be written afterwards, so that a slow client holds up no other.
func (s *Server) ask(c *call, question func(context.Context, *monitor.Monitor) error) error {
	return c.work(s.talks, func(ctx context.Context) error {
		return c.workspace.Conversations.Ask(ctx, func(m *monitor.Monitor) error { return question(ctx, m) })
	})
}

// look is ask for a list, which is empty if there is nothing to monitor.
func (s *Server) look(c *call, question func(*monitor.Monitor)) error {
	err := s.ask(c, func(_ context.Context, m *monitor.Monitor) error {
		question(m)
		return nil
	})
	if errors.Is(err, workspace.ErrNothingToMonitor) {
		return nil
	}
	return err
}

func (s *Server) permittedAction(c *call) error {
	if c.params.Get("action") == "" {
		return badRequest("give the action, as in action=consume(water,5)")
	}
	action, err := term.Parse(c.params.Get("action"))
	if err != nil {
		return fmt.Errorf("the action: %w", err)
	}
	return s.permitted(c, func(_ context.Context, m *monitor.Monitor) (temporal.Answer, error) { return m.Permitted(action) })
}

func (s *Server) permittedRecord(c *call) error {
	body, err := c.text()
	if err != nil {
		return err
	}
	records, err := c.records(body)
	if err != nil {
		return err
	}
	if len(records) > 1 {
		return badRequest("ask about one record at a time")
	}
	return s.permitted(c, func(ctx context.Context, m *monitor.Monitor) (temporal.Answer, error) {
		if r := records[0]; r.Event != nil {
			return m.Permitted(r.Event.Term)
		}
		return m.PermittedMessage(ctx, *records[0].Message)
	})
}

func (s *Server) permitted(c *call, question func(context.Context, *monitor.Monitor) (temporal.Answer, error)) error {
	var answer temporal.Answer
	err := s.ask(c, func(ctx context.Context, m *monitor.Monitor) (err error) {
		answer, err = question(ctx, m)
		return err
	})
	if err != nil {
		return err
	}
	type verdict struct {
		Constraint string `json:"constraint,omitempty"`
		Reason     string `json:"reason"`
	}
	because := make([]verdict, len(answer.Because))
	for i, v := range answer.Because {
		because[i] = verdict{v.Constraint, v.Reason}
	}
	return c.json(map[string]any{"permitted": answer.Permitted, "because": because})
}

func (s *Server) expected(c *call) error {
	var expected []monitor.Expectation
	if err := s.look(c, func(m *monitor.Monitor) { expected = m.Expected(c.params.Get("conversation")) }); err != nil {
		return err
	}
	type expectation struct {
		Text         string    `json:"text"`
		Performative string    `json:"performative"`
		Sender       string    `json:"sender"`
		Receivers    []string  `json:"receivers"`
		Content      string    `json:"content"`
		Topics       []string  `json:"topics,omitempty"`
		Protocol     string    `json:"protocol,omitempty"`
		By           time.Time `json:"by,omitzero"`
	}
	all := make([]expectation, len(expected))
	for i, e := range expected {
		all[i] = expectation{e.String(), e.Performative, e.Sender.Plain(), []string{}, e.Content.String(), e.Topics, e.Protocol, e.By}
		for _, receiver := range e.Receivers {
			all[i].Receivers = append(all[i].Receivers, receiver.Plain())
		}
	}
	return c.json(map[string]any{"expected": all})
}

func (s *Server) conversations(c *call) error {
	limit, err := c.limit(monitor.DefaultListed)
	if err != nil {
		return err
	}
	var open []monitor.Status
	var total int
	if err := s.look(c, func(m *monitor.Monitor) { open, total = m.OldestConversations(limit) }); err != nil {
		return err
	}
	type thread struct {
		Conversation string            `json:"conversation"`
		Thread       string            `json:"thread,omitempty"`
		Protocol     string            `json:"protocol"`
		State        string            `json:"state"`
		Final        bool              `json:"final"`
		Bindings     map[string]string `json:"bindings"`
		Fluents      []string          `json:"fluents"`
	}
	threads := make([]thread, len(open))
	for i, t := range open {
		threads[i] = thread{t.Conversation, t.Thread, t.Protocol, t.State, t.Final, map[string]string{}, list(t.Fluents)}
		for _, b := range t.Bindings {
			threads[i].Bindings[b.Name] = b.Value.Plain()
		}
	}
	return c.json(map[string]any{"conversations": threads, "total": total})
}
