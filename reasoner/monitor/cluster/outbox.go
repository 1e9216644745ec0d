package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// The headers give an event's place, as in 12.0, and when its message was stored, in Unix nanoseconds.
const (
	placeHeader  = "Parley-Event"
	storedHeader = "Parley-Stored"
)

// place is the sequence number of the message behind an event, and how many of that message's events come before it.
type place [2]uint64

// published is an event in the stream.
type published struct {
	Sequence uint64 `json:"sequence"`
	Place    place  `json:"place"`
}

// outbox publishes the events of one subject, each once. Each names the one that it must
// follow, which the broker checks for as long as it has that. Message ids would be checked only within its duplicate window.
type outbox struct {
	*Worker
	subject string
	// last is the subject's last event, as far as that is known.
	last published
}

func (o *outbox) publish(ctx context.Context, e entry, events []monitor.Event) error {
	for i, event := range events {
		data, err := o.encode(event)
		if err == nil {
			err = o.publishOne(ctx, place{e.sequence, uint64(i)}, e.stored, data)
		}
		if err != nil {
			return fmt.Errorf("publishing an event of message %d: %w", e.sequence, err)
		}
	}
	return nil
}

func (o *outbox) publishOne(ctx context.Context, at place, stored time.Time, data []byte) error {
	for slices.Compare(at[:], o.last.Place[:]) > 0 {
		msg := &nats.Msg{Subject: o.subject, Data: data, Header: nats.Header{
			placeHeader: {fmt.Sprintf("%d.%d", at[0], at[1])}, storedHeader: {strconv.FormatInt(stored.UnixNano(), 10)},
		}}
		ack, err := o.js.PublishMsg(ctx, msg, jetstream.WithExpectLastSequencePerSubject(o.last.Sequence))
		if err == nil {
			o.last = published{ack.Sequence, at}
			return nil
		} else if !isConflict(err) {
			return err
		}
		if err := o.look(ctx); err != nil {
			return err
		}
	}
	return nil
}

// look finds how far the subject has come.
func (o *outbox) look(ctx context.Context) error {
	msg, err := o.events.GetLastMsgForSubject(ctx, o.subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		o.last.Sequence = 0 // The stream's limits have dropped them all.
		return nil
	} else if err != nil {
		return err
	}
	o.last.Sequence = msg.Sequence
	var stored int64
	headers := msg.Header.Get(placeHeader) + " " + msg.Header.Get(storedHeader)
	if _, err := fmt.Sscanf(headers, "%d.%d %d", &o.last.Place[0], &o.last.Place[1], &stored); err != nil {
		return lastingf("message %d of the stream %s is no worker's event: delete it", msg.Sequence, o.names.eventStream())
	}
	// An event of a message that has been rolled back must not stand for those of another with its number.
	_, err = o.checkMessages(ctx, mark{o.last.Place[0], stored})
	return err
}

// encode returns an event's line of JSON. One that the broker would not take is cut down, and says so.
func (o *outbox) encode(event monitor.Event) ([]byte, error) {
	const headerRoom = 256
	line, err := jsonOf(event)
	if limit := o.conn.MaxPayload(); err == nil && int64(len(line)+headerRoom) > limit {
		return jsonOf(monitor.Event{
			N: event.N, Kind: event.Kind, Constraint: event.Constraint, Position: event.Position,
			Status: monitor.Status{Conversation: event.Conversation, Thread: source.Brief(event.Thread), State: event.State, Final: event.Final},
			Reason: fmt.Sprintf("the details are left out: they take %d bytes, and the broker's max_payload is %d", len(line), limit),
		})
	}
	return line, err
}

func jsonOf(event monitor.Event) ([]byte, error) {
	var line bytes.Buffer
	journal, err := report.NewJournal(&line, report.Options{Format: report.JSONLines})
	if err == nil {
		err = journal.Events([]monitor.Event{event})
	}
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), err
}

func malformed(n int, fault *rdf.SyntaxError) monitor.Event {
	return monitor.Event{N: n, Kind: monitor.Malformed, Position: fault.Position, Reason: fault.Error()}
}

// reportStray publishes the event of a message under a subject that names no conversation.
func (w *Worker) reportStray(ctx context.Context, e entry) error {
	fault := &rdf.SyntaxError{
		Position: rdf.Position{File: w.names.messages(source.Brief(e.token)), Line: 1, Column: 1},
		Message:  fmt.Sprintf("the subject must end in a conversation-id of at most %d bytes, with just those percent-encoded that a subject cannot hold", longestToken),
	}
	o := outbox{Worker: w, subject: w.names.events(strayToken(e.sequence))}
	return o.publish(ctx, e, []monitor.Event{malformed(int(e.sequence), fault)})
}
