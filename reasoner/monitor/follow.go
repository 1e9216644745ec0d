package monitor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// Clock says what deadlines are measured by. The times that records state count under each.
type Clock uint8

const (
	// LogClock is for a replay: nothing but the log's own times count.
	LogClock Clock = iota
	// WallClock is for a live log. Deadlines that passed before the monitor
	// began are judged once it has caught up with the log.
	WallClock
	// EitherClock is for a pipe, which may carry either. The wall clock
	// counts just for deadlines that had not passed when the monitor began.
	EitherClock
)

// Log is a stream of records for [Monitor.Follow].
type Log struct {
	io.Reader
	message.Options
	Clock Clock
	// Endless says that the end of the text is only that of one file, and reading on gives the next.
	Endless bool
}

// Follow reads a log until it ends or ctx is done, and hands the events to a function as soon
// as they happen, several at a time. That must not keep the slice. Reading, following and
// handling overlap, so the monitor may be ahead of the events being handled.
// If Follow returns early, a read of the log may still be waiting.
func (m *Monitor) Follow(ctx context.Context, log Log, handle func([]Event) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	out := newRelay[[]Event]()
	var ending, failure error
	go func() {
		defer close(out.full)
		ending = m.consume(ctx, startFeed(ctx.Done(), log), out)
	}()
	for events := range out.full {
		if failure == nil && len(*events) > 0 {
			if failure = handle(*events); failure != nil {
				stop()
			}
		}
		out.empty <- events
	}
	return cmp.Or(failure, ending)
}

// relay passes a few buffers back and forth between two goroutines. Sending never waits.
type relay[T any] struct{ full, empty chan *T }

func newRelay[T any]() relay[T] {
	const buffers = 4
	r := relay[T]{make(chan *T, buffers), make(chan *T, buffers)}
	for range buffers {
		r.empty <- new(T)
	}
	return r
}

// consume turns records and the passing of time into events.
func (m *Monitor) consume(ctx context.Context, f *feed, out relay[[]Event]) error {
	for {
		// A live log has been caught up with once it brings nothing for so long.
		const lull = 100 * time.Millisecond
		var idle <-chan time.Time
		if f.log.Clock != LogClock {
			idle = time.After(lull)
		}
		var b *batch
		select {
		case <-ctx.Done():
			return ctx.Err()
		case b = <-f.full:
		case now := <-idle:
			if len(f.full) > 0 {
				continue
			}
			b = &batch{read: now}
		}
		var err error
		events := <-out.empty
		*events, err = m.gather((*events)[:0], func() error { return m.takeBatch(ctx, b, f.log.Clock) })
		switch out.full <- events; {
		case err != nil:
			return err
		case errors.Is(b.err, io.EOF):
			return nil
		case b.err != nil:
			return b.err
		case len(b.entries) > 0:
			f.empty <- b
		}
	}
}

// takeBatch observes a batch's records, and the time at which they came. An empty batch says that the log is idle.
func (m *Monitor) takeBatch(ctx context.Context, b *batch, clock Clock) error {
	var stamp time.Time
	if clock == WallClock {
		stamp = b.read
	}
	if clock != LogClock {
		// Records that have been waiting their turn were not late for that.
		m.wall = b.read
		if err := m.expire(&m.deadlines.live, b.read); err != nil {
			return err
		}
	}
	for entries := range slices.Chunk(b.entries, fetchedAtOnce) {
		m.fetch(entries)
		for i := range entries {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := m.observe(ctx, entries[i].record(), stamp); err != nil {
				return err
			}
		}
	}
	if caughtUp := len(b.entries) == 0 || errors.Is(b.err, io.EOF); caughtUp {
		return m.advance(stamp)
	}
	return nil
}
