package cluster_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

const (
	fixtures = "../../../fixtures/conversations/"
	patience = 2 * time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func file(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatal("still waiting until", what)
		}
	}
}

// insist asks until it is answered. A broker that has gone, or has just lost its lead, answers nothing.
func insist[T any](t testing.TB, ask func(context.Context) (T, error)) T {
	t.Helper()
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		answer, err := ask(ctx)
		if cancel(); err == nil {
			return answer
		} else if time.Since(start) > patience {
			t.Fatal(err)
		}
	}
}

// broker is a real server on loopback, and a client of it.
type broker struct {
	testing.TB
	server *server.Server
	js     jetstream.JetStream
	// grace is that of its workers, and warnings are theirs.
	grace    time.Duration
	warning  sync.Mutex
	warnings []string
}

func startServer(t testing.TB, options server.Options) *server.Server {
	t.Helper()
	options.Host, options.NoSigs, options.NoLog = "127.0.0.1", true, true
	if options.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	s := must(server.NewServer(&options))
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(patience) {
		t.Fatal("the server did not start")
	}
	return s
}

func newBroker(t testing.TB) *broker {
	t.Helper()
	return clientOf(t, startServer(t, server.Options{JetStream: true, StoreDir: t.TempDir()}))
}

func clientOf(t testing.TB, s *server.Server) *broker {
	conn := must(nats.Connect(s.ClientURL(), nats.Timeout(patience)))
	t.Cleanup(conn.Close)
	return &broker{TB: t, server: s, grace: patience, js: must(jetstream.New(conn, jetstream.WithDefaultTimeout(patience)))}
}

func open(t testing.TB, specs ...string) *monitor.Monitor {
	return must(reasoner.OpenMonitor(t.Context(), specs, monitor.Options{}))
}

func (b *broker) join(options cluster.Options, specs ...string) error {
	w, err := cluster.Join(b.Context(), b.server.ClientURL(), open(b, specs...), options)
	if err == nil {
		w.Close()
	}
	return err
}

// work runs a worker in this process. Calling stop ends it, and returns what else did, if anything.
func (b *broker) work(m *monitor.Monitor) (stop func() error, done <-chan struct{}) {
	warn := func(err error) {
		b.warning.Lock()
		defer b.warning.Unlock()
		b.warnings = append(b.warnings, err.Error())
	}
	w := must(cluster.Join(b.Context(), b.server.ClientURL(), m, cluster.Options{Partitions: 4, Takeover: time.Second, Warn: warn}))
	w.Hurry(b.grace, 5*time.Second)
	ctx, cancel := context.WithCancel(b.Context())
	var err error
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer w.Close()
		if err = w.Run(ctx); errors.Is(err, context.Canceled) {
			err = nil
		}
	}()
	b.Cleanup(func() { <-ended })
	return func() error { cancel(); <-ended; return err }, ended
}

func (b *broker) publish(token, record string) {
	once := jetstream.WithMsgID(rand.Text())
	insist(b, func(ctx context.Context) (*jetstream.PubAck, error) {
		return b.js.Publish(ctx, "parley.messages."+token, []byte(record), once)
	})
}

func (b *broker) stream(name string) jetstream.Stream {
	return insist(b, func(ctx context.Context) (jetstream.Stream, error) { return b.js.Stream(ctx, name) })
}

// say publishes a message of a conversation, with any more members.
func (b *broker) say(id, performative, sender, receiver, more string) {
	b.publish(cluster.Token(id), fmt.Sprintf(`{"conversation-id":%s,"performative":%q,"sender":%q,"receiver":%q%s}`,
		must(json.Marshal(id)), performative, sender, receiver, more))
}

// drain waits until the workers have acknowledged every message. It is for a single broker:
// a cluster leaves a consumer without a leader out of its list, and may answer from a replica that lags.
func (b *broker) drain() {
	ctx, stream := b.Context(), b.stream("parley-messages")
	await(b, "every message is acknowledged", func() bool {
		list, left := stream.ListConsumers(ctx), 0
		for info := range list.Info() {
			// NumPending would lag behind a publisher's acknowledgement.
			last, err := stream.GetLastMsgForSubject(ctx, info.Config.FilterSubject)
			if info.NumAckPending > 0 || !errors.Is(err, jetstream.ErrMsgNotFound) && (err != nil || last.Sequence > info.Delivered.Stream) {
				left++
			}
		}
		return list.Err() == nil && left == 0
	})
}

// events returns all that have been published, in order, by the token of their subject.
func (b *broker) events() map[string][]string {
	stream, all := b.stream("parley-events"), map[string][]string{}
	for state, n := stream.CachedInfo().State, uint64(0); n < state.Msgs; n++ {
		msg := insist(b, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
			return stream.GetMsg(ctx, state.FirstSeq+n)
		})
		token := strings.TrimPrefix(msg.Subject, "parley.events.")
		all[token] = append(all[token], string(msg.Data))
	}
	return all
}

type event struct{ Event string }

func parse(line string) (e event) {
	if err := json.Unmarshal([]byte(line), &e); err != nil {
		panic(err)
	}
	return e
}

// kinds drains the broker, and returns the kinds of a conversation's events.
func (b *broker) kinds(id string) string {
	b.drain()
	return kindsOf(b.events()[cluster.Token(id)])
}

func kindsOf(events []string) string {
	var kinds []string
	for _, line := range events {
		kinds = append(kinds, parse(line).Event)
	}
	return strings.Join(kinds, " ")
}
