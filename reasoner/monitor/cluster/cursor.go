package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// cursor is how far a partition has come. It is in the bucket, and written after the conversations
// that it speaks for, so the two agree in any backup.
type cursor struct {
	// Messages is the place up to which every message of the partition has been taken.
	Messages mark `json:"messages"`
	// Events is a place before every event of a later message.
	Events mark `json:"events"`

	revision uint64
}

func cursorKey(partition string) string { return "cursor." + partition }

func (w *Worker) cursor(ctx context.Context, partition string) (c cursor, err error) {
	c.revision, err = w.get(ctx, cursorKey(partition), &c)
	return c, err
}

// stepBytes is about the most that the messages of a step take.
const stepBytes = 4 << 20

// step is one move of a partition's cursor.
type step struct {
	*Worker
	partition partition
	from, to  cursor
	entries   []entry
}

// advance takes the messages of a partition up to those of a batch or, without one, all that it has.
// It reads them from the stream itself, where none is out of order or with another worker.
func (w *Worker) advance(ctx context.Context, p partition, batch []delivery) error {
	for {
		s := step{Worker: w, partition: p}
		arrived, err := s.take(ctx, batch)
		switch overtaken := errors.Is(err, errOvertaken); {
		case overtaken && len(batch) == 0:
			return nil
		case !overtaken && (err != nil || arrived):
			return err
		}
	}
}

// take does the step, and reports whether it was the last.
func (s *step) take(whole context.Context, batch []delivery) (arrived bool, err error) {
	ctx, cancel := context.WithTimeout(whole, s.grace)
	defer cancel()
	if s.from, err = s.cursor(ctx, s.partition.name); err != nil {
		return false, err
	}
	messages, events, err := s.inspect(ctx)
	if err != nil {
		return false, err
	}
	goal := messages.LastSeq
	if len(batch) > 0 {
		goal = min(goal, slices.MaxFunc(batch, delivery.compare).sequence)
	}
	s.to = cursor{s.from.Messages, lastOf(events), s.from.revision}
	if err := s.read(ctx, goal, messages, s.readAhead(ctx, batch)); err != nil || s.to == s.from {
		return true, err
	}
	conversations, strays, err := s.gather(ctx)
	if err != nil {
		return false, err
	}
	// The bucket may have been purged or restored since the cursor was read.
	if now, err := s.cursor(ctx, s.partition.name); err != nil {
		return false, err
	} else if now != s.from {
		return false, errOvertaken
	}
	if err := s.reportLosses(ctx, events, batch); err != nil {
		return false, err
	}
	if err = s.write(ctx, conversations, strays); err == nil {
		return s.to.Messages.Sequence >= goal, nil
	}
	// Another worker may have published the same events meanwhile, and the stream have dropped them.
	if events, failure := s.stateOf(whole, s.events); failure == nil && len(s.entries) > 0 {
		err = cmp.Or(s.reportRepeats(whole, events), err)
	}
	return false, err
}

// write moves the cursor last, so that whoever comes after a failure does the same again.
func (s *step) write(ctx context.Context, conversations []*conversation, strays []entry) error {
	if err := each(s.slots, strays, func(e entry) error { return s.reportStray(ctx, e) }); err != nil {
		return err
	}
	if err := each(s.slots, conversations, func(c *conversation) error { return c.catchUp(ctx) }); err != nil {
		return err
	}
	value, err := json.Marshal(s.to)
	if err != nil {
		return err
	}
	return s.put(ctx, cursorKey(s.partition.name), value, &s.to.revision)
}

// next returns the partition's first message after a sequence number.
func (s *step) next(ctx context.Context, after uint64) (*jetstream.RawStreamMsg, error) {
	return s.messages.GetMsg(ctx, after+1, jetstream.WithGetMsgSubject(s.partition.filter))
}

// readAhead asks all at once what follows the cursor and each delivery but the last, which spares a round trip for each.
func (s *step) readAhead(ctx context.Context, batch []delivery) map[uint64]*jetstream.RawStreamMsg {
	var starts []uint64
	after, size := s.from.Messages.Sequence, 0
	for _, d := range slices.SortedFunc(slices.Values(batch), delivery.compare) {
		if d.sequence > after && size < stepBytes {
			length, _ := strconv.Atoi(d.Headers().Get(nats.MsgSize))
			starts, after, size = append(starts, after), d.sequence, size+length
		}
	}
	var mutex sync.Mutex
	found := map[uint64]*jetstream.RawStreamMsg{}
	// What fails is asked again in its turn.
	_ = each(s.slots, starts, func(after uint64) error {
		msg, err := s.next(ctx, after)
		mutex.Lock()
		defer mutex.Unlock()
		found[after] = msg
		return err
	})
	return found
}

// read finds the step's entries, on the way to a goal, and where they bring the cursor.
func (s *step) read(ctx context.Context, goal uint64, stream jetstream.StreamState, ahead map[uint64]*jetstream.RawStreamMsg) (err error) {
	for size := 0; s.to.Messages.Sequence < goal && len(s.entries) < batchSize && size < stepBytes; {
		msg := ahead[s.to.Messages.Sequence]
		if msg == nil {
			msg, err = s.next(ctx, s.to.Messages.Sequence)
		}
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return s.skipTo(ctx, stream)
		} else if err != nil {
			return fmt.Errorf("reading the stream %s: %w", s.names.messageStream(), err)
		}
		s.entries = append(s.entries, entry{
			sequence: msg.Sequence, stored: msg.Time.UTC(), data: msg.Data,
			token: s.names.tokenIn(msg.Subject), isAlarm: msg.Header.Get("Nats-Scheduler") != "" && len(msg.Data) == 0,
		})
		s.to.Messages, size = markOf(msg), size+len(msg.Data)
	}
	return nil
}

// skipTo moves the cursor past the messages of other partitions, so that they may be dropped without a doubt.
func (s *step) skipTo(ctx context.Context, stream jetstream.StreamState) error {
	// A broker that is stopping finds nothing, so it must show that it still can.
	_, err := s.messages.GetLastMsgForSubject(ctx, ">")
	if errors.Is(err, jetstream.ErrMsgNotFound) && stream.Msgs == 0 {
		err = nil
	}
	s.to.Messages = lastOf(stream)
	return err
}

// gather loads the conversations of the entries. Strays are under a subject that names none.
func (s *step) gather(ctx context.Context) (conversations []*conversation, strays []entry, err error) {
	byID := map[string]*conversation{}
	for _, e := range s.entries {
		id, ok := idOf(e.token)
		if !ok {
			strays = append(strays, e)
			continue
		}
		if byID[id] == nil {
			byID[id] = &conversation{Worker: s.Worker, state: &state{Conversation: id, Partition: s.partition.name}}
		}
		byID[id].entries = append(byID[id].entries, e)
	}
	conversations = slices.Collect(maps.Values(byID))
	return conversations, strays, each(s.slots, conversations, func(c *conversation) error { return s.load(ctx, c.state) })
}
