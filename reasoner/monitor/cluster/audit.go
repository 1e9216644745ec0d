package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// mark is a place in a stream. A stream that has been rolled back uses its numbers again, but not at the same times.
type mark struct {
	Sequence uint64 `json:"sequence"`
	UnixNano int64  `json:"time"`
}

func markOf(msg *jetstream.RawStreamMsg) mark { return mark{msg.Sequence, msg.Time.UnixNano()} }

func lastOf(stream jetstream.StreamState) mark {
	if stream.Msgs == 0 {
		return mark{Sequence: stream.LastSeq}
	}
	return mark{stream.LastSeq, stream.LastTime.UnixNano()}
}

// hasPassed reports whether a stream is still one that has come by a mark.
func hasPassed(ctx context.Context, stream jetstream.Stream, state jetstream.StreamState, m mark) (bool, error) {
	if m.Sequence > state.LastSeq {
		return false, nil
	} else if m.Sequence < state.FirstSeq || m.UnixNano == 0 || m == lastOf(state) {
		return true, nil
	}
	msg, err := stream.GetMsg(ctx, m.Sequence)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return true, nil // as after an alarm has gone off
	}
	return err == nil && markOf(msg) == m, err
}

// stateOf returns a stream's present state, if workers can go by it.
func (w *Worker) stateOf(ctx context.Context, stream jetstream.Stream) (jetstream.StreamState, error) {
	info, err := stream.Info(ctx)
	if err != nil {
		return jetstream.StreamState{}, fmt.Errorf("stream %s: %w", stream.CachedInfo().Config.Name, err)
	} else if info.Cluster != nil && info.Cluster.Leader == "" {
		return info.State, fmt.Errorf("the stream %s has no leader", info.Config.Name)
	}
	return info.State, w.checkConfig(&info.Config)
}

// checkConfig refuses a stream that is not the workers' own, or could lose what they would not miss.
func (w *Worker) checkConfig(c *jetstream.StreamConfig) error {
	switch isBucket := c.Name == w.names.bucketStream(); {
	case c.Metadata[originKey] != w.origin:
		return lastingf("the streams %s and %s and the bucket %s were not made together: delete all three, or give another --nats-name",
			w.names.messageStream(), w.names.eventStream(), w.names.bucket())
	case isBucket && (c.MaxAge > 0 || c.Discard != jetstream.DiscardNew):
		return lastingf("the bucket %s is set to drop old keys, and would drop open conversations: lift that limit, and use --max-ended", w.names.bucket())
	case !isBucket && (c.Retention != jetstream.LimitsPolicy || c.MaxMsgsPerSubject > 0):
		return lastingf("the stream %s is set to drop messages by subject or by interest: limit only its age or its size", c.Name)
	}
	return nil
}

// checkMessages returns the state of the stream of messages, unless it has been rolled back to before a mark.
func (w *Worker) checkMessages(ctx context.Context, m mark) (jetstream.StreamState, error) {
	state, err := w.stateOf(ctx, w.messages)
	if err != nil {
		return state, err
	}
	passed, err := hasPassed(ctx, w.messages, state, m)
	if err == nil && !passed {
		err = lastingf("the stream %s has been rolled back or made again since its message %d was read: restore %s and %s from the same backup, "+
			"or delete those two to have all its messages read afresh", w.names.messageStream(), m.Sequence, w.names.eventStream(), w.names.bucket())
	}
	return state, err
}

// checkBucket refuses a bucket that has lost some keys and kept others. Its first key is
// never written again, so it is the first to go. An empty bucket gets it, and is filled again.
func (w *Worker) checkBucket(ctx context.Context) error {
	const first = "origin"
	_, err := w.bucket.Get(ctx, first)
	if !errors.Is(err, jetstream.ErrKeyNotFound) {
		return err
	}
	if _, err := w.stateOf(ctx, w.keys); err != nil {
		return err
	}
	_, err = w.js.Publish(ctx, w.names.key(first), []byte(w.origin), jetstream.WithExpectLastSequenceForSubject(0, w.names.key(">")))
	if !isConflict(err) {
		return err
	}
	if _, err = w.bucket.Get(ctx, first); errors.Is(err, jetstream.ErrKeyNotFound) {
		return lastingf("the bucket %s has lost its oldest keys: restore it, or delete it to have it made again from %s", w.names.bucket(), w.names.messageStream())
	}
	return err
}

// inspect returns the states of both streams, if the step can go on from its cursor.
func (s *step) inspect(ctx context.Context) (messages, events jetstream.StreamState, err error) {
	if err = s.checkBucket(ctx); err == nil {
		messages, err = s.checkMessages(ctx, s.from.Messages)
	}
	if err == nil {
		events, err = s.stateOf(ctx, s.events)
	}
	return messages, events, err
}

// reportLosses announces what the streams no longer have, and the step needs.
func (s *step) reportLosses(ctx context.Context, events jetstream.StreamState, batch []delivery) error {
	// The stream is looked at again, since it may have dropped messages while they were read.
	messages, err := s.checkMessages(ctx, s.from.Messages)
	if err != nil {
		return err
	}
	if messages.FirstSeq > s.from.Messages.Sequence+1 {
		last := messages.FirstSeq - 1
		err = s.announce(ctx, "dropped", last, fmt.Sprintf("the stream %s has dropped its messages up to %d, and the bucket %s does not show them all as read: "+
			"conversations from before then may lack messages", s.names.messageStream(), last, s.names.bucket()))
	}
	intact, errEvents := hasPassed(ctx, s.events, events, s.from.Events)
	if err := errors.Join(err, errEvents); err != nil {
		return err
	}
	if last := s.from.Events.Sequence; !intact {
		return s.announce(ctx, "rolled-back", last, fmt.Sprintf("the stream %s has been rolled back or made again: "+
			"it lacks events up to its former number %d, and those of messages in hand may come again", s.names.eventStream(), last))
	}
	if len(s.entries) == 0 || slices.ContainsFunc(batch, func(d delivery) bool { return d.isFirst && d.sequence == s.entries[0].sequence }) {
		return nil
	}
	return s.reportRepeats(ctx, events)
}

// reportRepeats is for a step whose messages may have been taken before. Only events that the stream still has are sure not to come again.
func (s *step) reportRepeats(ctx context.Context, events jetstream.StreamState) error {
	if last := events.FirstSeq - 1; events.FirstSeq > s.from.Events.Sequence+1 {
		return s.announce(ctx, "repeated", last, fmt.Sprintf("messages are being read again, and the stream %s has dropped its events up to %d: "+
			"some of those may come again, with the same %s header", s.names.eventStream(), last, placeHeader))
	}
	return nil
}

// announce tells those who follow the events, and the worker's keeper, of a loss that many partitions may notice.
func (w *Worker) announce(ctx context.Context, kind string, number uint64, reason string) error {
	data, err := jsonOf(monitor.Event{Kind: monitor.Malformed, Reason: reason})
	if err != nil {
		return err
	}
	_, err = w.js.Publish(ctx, w.names.events(strayToken(number)+"."+kind), data, jetstream.WithExpectLastSequencePerSubject(0))
	if err == nil {
		w.warn(errors.New(reason))
	} else if !isConflict(err) {
		return err
	}
	return nil
}
