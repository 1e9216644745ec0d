// Package cluster shares the work of a monitor among processes, through NATS JetStream.
//
// The broker orders and partitions the messages, hands each partition to one worker at a time,
// and keeps the time. Nothing rests on its handing out, though. A conversation's events follow from
// its messages alone, and each write is on condition that nobody has made it yet. So workers
// that meet in one conversation, or wake from a pause, can only agree. See docs/cluster.md.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// The defaults of [Options].
const (
	DefaultName       = "parley"
	DefaultPartitions = 16
	DefaultTakeover   = 5 * time.Second
)

const mostPartitions = 1024

// Options describe what workers share. The zero value is ready to use.
type Options struct {
	// Name starts the names of the subjects, the streams and the bucket (--nats-name).
	Name string
	// Partitions, Replicas and Takeover are settled by the first worker. Zero takes what is
	// settled, or else the default. Takeover is how long the broker waits for a silent worker.
	Partitions, Replicas int
	Takeover             time.Duration
	// Records adjusts the reading of each message. Its File plays no part.
	Records message.Options
	// Warn, which may be nil, is told of trouble that the worker expects to outlast, and of what the broker has lost.
	Warn func(error)
}

// Worker is one of the processes that follow the conversations of a stream.
type Worker struct {
	monitor *monitor.Monitor
	options Options
	names   namespace

	conn     *nats.Conn
	js       jetstream.JetStream
	origin   string
	messages jetstream.Stream
	events   jetstream.Stream
	// keys is the stream behind the bucket.
	keys       jetstream.Stream
	bucket     jetstream.KeyValue
	partitions []partition

	// grace is both the longest that a step may take, and how long a key that is no longer needed stays.
	grace time.Duration
	// doubt is how long a fault must last, since a broker that is starting or stopping also says that it cannot find things.
	doubt time.Duration

	// slots bounds the conversations in hand.
	slots  chan struct{}
	recent recent

	warning   sync.Mutex
	lastRetry atomic.Int64
}

// Join connects to a broker, and makes the streams, the bucket and the consumers unless they are there.
// It refuses constraints that span conversations, and a monitor unlike that of the first worker.
// The URL may list several servers, with commas between them. No error shows its credentials.
func Join(ctx context.Context, url string, m *monitor.Monitor, options Options) (*Worker, error) {
	const conversationsAtOnce = 256
	options.Name = cmp.Or(options.Name, DefaultName)
	if err := options.check(); err != nil {
		return nil, err
	}
	if spanning := m.Spanning(); len(spanning) > 0 {
		return nil, fmt.Errorf("workers can check only constraints that are confined to one conversation, and these are not: %s", strings.Join(spanning, ", "))
	}
	w := &Worker{
		monitor: m, options: options, names: namespace(options.Name),
		grace: 5 * time.Minute, doubt: 10 * time.Second, slots: make(chan struct{}, conversationsAtOnce),
	}
	if err := w.connect(url); err != nil {
		return nil, err
	}
	if err := w.setUp(ctx); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (o *Options) check() error {
	switch {
	case !regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`).MatchString(o.Name):
		return fmt.Errorf("--nats-name must be at most 64 letters, digits, - and _, not %q", o.Name)
	case o.Partitions < 0 || o.Partitions > mostPartitions:
		return fmt.Errorf("--nats-partitions must be from 1 to %d", mostPartitions)
	case o.Replicas < 0:
		return errors.New("--nats-replicas cannot be negative")
	case o.Takeover != 0 && o.Takeover < 100*time.Millisecond:
		return errors.New("--nats-takeover must be at least 100ms")
	}
	return nil
}

// String says where the worker reads and writes.
func (w *Worker) String() string {
	return fmt.Sprintf("following %s in %d partitions, and publishing to %s", w.names.messages(">"), w.options.Partitions, w.names.events(">"))
}

// Run works until ctx is done, or the worker meets a fault that waiting will not mend. It outlasts an outage of the broker.
func (w *Worker) Run(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var all sync.WaitGroup
	for _, p := range w.partitions {
		all.Go(func() { stop(w.serve(ctx, p)) })
	}
	all.Go(func() { (&sweeper{Worker: w}).run(ctx) })
	all.Wait()
	return context.Cause(ctx)
}

// Close ends the connection.
func (w *Worker) Close() { w.conn.Close() }

func (w *Worker) warn(err error) {
	w.warning.Lock()
	defer w.warning.Unlock()
	if w.options.Warn != nil {
		w.options.Warn(err)
	}
}

// warnOfRetry passes on a few warnings a minute, since one cause troubles every partition.
func (w *Worker) warnOfRetry(err error) {
	if period := time.Now().Unix() / 10; w.lastRetry.Swap(period) != period {
		w.warn(fmt.Errorf("will try again: %w", err))
	}
}

// sleep reports whether the time has passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// each does a job for all the items side by side, as far as there are slots. It returns one of the failures.
func each[T any](slots chan struct{}, items []T, do func(T) error) error {
	var all errgroup.Group
	for _, item := range items {
		slots <- struct{}{}
		all.Go(func() error {
			defer func() { <-slots }()
			return do(item)
		})
	}
	return all.Wait()
}

// lastingError is a fault that another try would only meet again.
type lastingError struct{ error }

func lastingf(format string, args ...any) error { return lastingError{fmt.Errorf(format, args...)} }
