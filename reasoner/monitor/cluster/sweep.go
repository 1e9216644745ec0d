package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// sweeper goes through the bucket, to forget finished conversations and to set again the alarms that the stream has dropped.
type sweeper struct {
	*Worker
	// written and first are the bucket's last revision and the stream's first message, at the last sweep that left nothing to do.
	written, first uint64
}

// run sweeps until ctx is done, for about a hundredth of the time.
func (s *sweeper) run(ctx context.Context) {
	for rest := time.Second; sleep(ctx, rest); {
		reading, err := s.sweep(ctx)
		if rest = max(time.Second, 100*reading); err != nil && ctx.Err() == nil {
			s.warnOfRetry(err)
		}
	}
}

// sweep returns how long it took to read the bucket, if there was a reason to.
func (s *sweeper) sweep(ctx context.Context) (reading time.Duration, err error) {
	keys, err := s.stateOf(ctx, s.keys)
	if err != nil {
		return 0, err
	}
	messages, err := s.messages.Info(ctx)
	if err != nil {
		return 0, err
	}
	first, most := messages.State.FirstSeq, s.monitor.MaxEnded()
	// A key may be written after its alarm has been dropped, so a change to either calls for a look.
	if keys.LastSeq == s.written && first == s.first || keys.NumSubjects <= uint64(most) && first <= 1 { //nolint:gosec // a limit is not negative
		return 0, nil
	}
	start := time.Now()
	finished, unarmed, err := s.survey(ctx, first)
	if err != nil {
		return 0, err
	}
	reading = time.Since(start)
	err = errors.Join(s.rearm(ctx, unarmed, messages.TimeStamp), s.forget(ctx, finished[:max(0, len(finished)-most)]))
	if errors.Is(err, errOvertaken) {
		return reading, nil
	} else if err == nil {
		s.written, s.first = keys.LastSeq, first
	}
	return reading, err
}

// survey returns the finished conversations, oldest first, and the open ones whose alarm was before the stream's first message.
func (s *sweeper) survey(ctx context.Context, first uint64) (finished, unarmed []*state, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.grace)
	defer cancel() // which stops the watcher
	watcher, err := s.bucket.Watch(ctx, conversationKeys, jetstream.IgnoreDeletes())
	if err != nil {
		return nil, nil, err
	}
	defer func() { go drain(watcher.Updates()) }()
	byKey := map[string]*state{} // A key that is written meanwhile comes twice.
	for entry := range watcher.Updates() {
		if entry == nil {
			return slices.SortedFunc(maps.Values(byKey), func(a, b *state) int { return cmp.Compare(a.Read, b.Read) }), unarmed, nil
		}
		c := &state{revision: entry.Revision()}
		switch {
		case json.Unmarshal(entry.Value(), c) != nil:
			s.warnOfRetry(s.damaged(entry.Key()))
		case c.Outcome != "":
			byKey[entry.Key()] = c
		case c.Alarm.Sequence != 0 && c.Alarm.Sequence < first:
			unarmed = append(unarmed, c)
		}
	}
	return nil, nil, cmp.Or(ctx.Err(), errors.New("the broker has stopped listing the bucket"))
}

// drain lets a watcher end, which would otherwise wait to hand over one more key.
func drain(updates <-chan jetstream.KeyValueEntry) {
	for range updates {
	}
}

func (s *sweeper) rearm(ctx context.Context, unarmed []*state, now time.Time) error {
	// An alarm that went off before every cursor had passed it would look like a dropped message.
	soonest := now.Add(2 * patience).UnixNano()
	return each(s.slots, unarmed, func(c *state) error {
		if err := s.setAlarm(ctx, c, time.Unix(0, max(soonest, c.Alarm.UnixNano))); err != nil {
			return err
		}
		return s.store(ctx, c)
	})
}

// forget has the broker expire the keys of conversations, once their cursors have passed them. So their messages are never read again.
func (s *sweeper) forget(ctx context.Context, finished []*state) error {
	passed := map[string]uint64{}
	for _, p := range s.partitions {
		c, err := s.cursor(ctx, p.name)
		if err != nil {
			return err
		}
		passed[p.name] = c.Messages.Sequence
	}
	return each(s.slots, finished, func(c *state) error {
		if max(c.Read, c.Held, c.Published.Place[0]) > passed[c.Partition] {
			return nil
		}
		c.Outcome, c.Spent = "", 0
		return s.store(ctx, c)
	})
}
