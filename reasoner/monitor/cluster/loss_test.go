package cluster_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

const (
	messages = "parley-messages"
	events   = "parley-events"
	bucket   = "KV_parley-state"
)

// backUp takes a snapshot of a stream and its consumers, as the nats tool does, and returns what restores it.
func (b *broker) backUp(name string) (restore func()) {
	conn, inbox := b.js.Conn(), nats.NewInbox()
	ask := func(subject string, request, response any) {
		same(b, json.Unmarshal(must(conn.Request(subject, must(json.Marshal(request)), patience)).Data, response), nil)
	}
	sub := must(conn.SubscribeSync(inbox))
	var snapshot server.JSApiStreamSnapshotResponse
	ask("$JS.API.STREAM.SNAPSHOT."+name, server.JSApiStreamSnapshotRequest{DeliverSubject: inbox}, &snapshot)
	same(b, snapshot.ToError(), nil)
	var chunks [][]byte
	for len(chunks) == 0 || len(chunks[len(chunks)-1]) > 0 {
		msg := must(sub.NextMsg(patience))
		if chunks = append(chunks, msg.Data); msg.Reply != "" {
			same(b, msg.Respond(nil), nil)
		}
	}
	return func() {
		same(b, b.js.DeleteStream(b.Context(), name), nil)
		var ready server.JSApiStreamRestoreResponse
		ask("$JS.API.STREAM.RESTORE."+name, server.JSApiStreamRestoreRequest{Config: *snapshot.Config, State: *snapshot.State}, &ready)
		same(b, ready.ToError(), nil)
		for _, chunk := range chunks {
			if answer := string(must(conn.Request(ready.DeliverSubject, chunk, patience)).Data); strings.Contains(answer, `"error"`) {
				b.Fatal(answer)
			}
		}
	}
}

func (b *broker) purge(name string, options ...jetstream.StreamPurgeOpt) {
	same(b, b.stream(name).Purge(b.Context(), options...), nil)
}

func (b *broker) remake(name string) {
	config := b.stream(name).CachedInfo().Config
	same(b, b.js.DeleteStream(b.Context(), name), nil)
	must(b.js.CreateStream(b.Context(), config))
}

func (b *broker) configure(name string, change func(*jetstream.StreamConfig)) {
	config := b.stream(name).CachedInfo().Config
	change(&config)
	must(b.js.UpdateStream(b.Context(), config))
}

// age has the broker drop all that a stream has for its age, and then lifts the limit.
func (b *broker) age(name string) {
	b.configure(name, func(c *jetstream.StreamConfig) { c.MaxAge, c.Duplicates = 100*time.Millisecond, 100*time.Millisecond })
	await(b, "the stream is empty", func() bool { return b.stream(name).CachedInfo().State.Msgs == 0 })
	b.configure(name, func(c *jetstream.StreamConfig) { c.MaxAge = 0 })
}

// settle waits until every cursor is at the end of both streams.
func (b *broker) settle() {
	kv := must(b.js.KeyValue(b.Context(), "parley-state"))
	await(b, "every cursor is at the end", func() bool {
		return !slices.ContainsFunc([]string{"unmapped", "partition-0", "partition-1", "partition-2", "partition-3"}, func(name string) bool {
			var c struct{ Messages, Events struct{ Sequence uint64 } }
			entry, err := kv.Get(b.Context(), "cursor."+name)
			return err != nil || json.Unmarshal(entry.Value(), &c) != nil ||
				c.Messages.Sequence != b.stream(messages).CachedInfo().State.LastSeq || c.Events.Sequence != b.stream(events).CachedInfo().State.LastSeq
		})
	})
}

// notices returns the kinds of loss that have been announced.
func (b *broker) notices() string {
	var kinds []string
	for token, lines := range b.events() {
		if parts := strings.Split(token, "."); len(parts) == 3 && parts[0] == "%" && kindsOf(lines) == "malformed" {
			kinds = append(kinds, parts[2])
		}
	}
	slices.Sort(kinds)
	return strings.Join(slices.Compact(kinds), " ")
}

// mishap befalls a broker between the second and the third message of each conversation.
type mishap struct {
	name string
	// do may restore a stream as it was after the first message of conversation a.
	do func(b *broker, restore map[string]func())
	// Either the worker stops with this error, or the stream ends up with these events of each conversation, and these notices.
	refusal, kinds, notices string
	// isQuiet is set if a worker that ran meanwhile could do otherwise, and as rightly.
	isQuiet bool
}

func mishaps() []mishap {
	type backups = map[string]func()
	const whole, rolledBack = "started advanced ended", "parley-messages has been rolled back"
	remove := func(b *broker, name string) { same(b, b.js.DeleteStream(b.Context(), name), nil) }
	regrow := func(b *broker) {
		for i := range 8 {
			b.say(fmt.Sprint("other", i), "request", "ann", "shop", "")
		}
	}
	return []mishap{
		{name: "messages restored", do: func(_ *broker, r backups) { r[messages]() }, refusal: rolledBack},
		{name: "messages restored and outgrown", do: func(b *broker, r backups) { r[messages](); regrow(b) }, refusal: rolledBack},
		{name: "messages remade", do: func(b *broker, _ backups) { b.remake(messages); regrow(b) }, refusal: rolledBack, isQuiet: true},
		{name: "messages restored and bucket purged", do: func(b *broker, r backups) { r[messages](); b.purge(bucket) }, refusal: rolledBack, isQuiet: true},
		{name: "messages restored and the rest deleted", do: func(b *broker, r backups) {
			r[messages]()
			remove(b, events)
			remove(b, bucket)
			b.say("a", "agree", "shop", "ann", "")
			b.say("b", "request", "ann", "shop", "")
			b.say("b", "agree", "shop", "ann", "")
		}, kinds: whole, isQuiet: true},
		{name: "messages purged", do: func(b *broker, _ backups) { b.purge(messages) }, kinds: whole},
		{name: "messages aged", do: func(b *broker, _ backups) { b.age(messages) }, kinds: whole},
		{name: "unread messages purged", do: func(b *broker, _ backups) { regrow(b); b.purge(messages) }, kinds: whole, notices: "dropped", isQuiet: true},
		{name: "unread messages aged", do: func(b *broker, _ backups) { regrow(b); b.age(messages) }, kinds: whole, notices: "dropped", isQuiet: true},

		{name: "events purged", do: func(b *broker, _ backups) { b.purge(events) }, kinds: "ended"},
		{name: "events aged", do: func(b *broker, _ backups) { b.age(events) }, kinds: "ended"},
		{name: "events remade", do: func(b *broker, _ backups) { b.remake(events) }, kinds: "ended", notices: "rolled-back"},
		{name: "events deleted", do: func(b *broker, _ backups) { remove(b, events) }, kinds: "ended", notices: "rolled-back", isQuiet: true},
		{name: "events restored", do: func(_ *broker, r backups) { r[events]() }, kinds: "started ended, ended", notices: "rolled-back"},

		{name: "bucket restored", do: func(_ *broker, r backups) { r[bucket]() }, kinds: whole},
		{name: "bucket purged", do: func(b *broker, _ backups) { b.purge(bucket) }, kinds: whole},
		{name: "bucket remade", do: func(b *broker, _ backups) { b.remake(bucket) }, kinds: whole},
		{name: "bucket deleted", do: func(b *broker, _ backups) { remove(b, bucket) }, kinds: whole, isQuiet: true},
		{name: "bucket aged", do: func(b *broker, _ backups) { b.age(bucket) }, kinds: whole, isQuiet: true},
		{name: "bucket partly purged", do: func(b *broker, _ backups) { b.purge(bucket, jetstream.WithPurgeKeep(5)) }, refusal: "has lost its oldest keys"},
		{name: "bucket restored after messages were purged", do: func(b *broker, r backups) { b.purge(messages); r[bucket]() },
			kinds: whole + ", started advanced unmatched", notices: "dropped"},
		{name: "bucket purged after events were", do: func(b *broker, _ backups) { b.purge(events); b.purge(bucket) }, kinds: whole, notices: "repeated", isQuiet: true},
	}
}

func TestNoMishapSkipsAMessageOrRepeatsAnEventInSilence(t *testing.T) {
	t.Parallel()
	// The trials spend their time waiting, so they do not queue for a processor.
	var all sync.WaitGroup
	for _, m := range mishaps() {
		all.Go(func() { t.Run(m.name, func(t *testing.T) { m.try(t, false) }) })
		if !m.isQuiet {
			all.Go(func() { t.Run(m.name+" under a worker", func(t *testing.T) { m.try(t, true) }) })
		}
	}
	all.Wait()
}

func (m mishap) try(t *testing.T, isLive bool) {
	b := newBroker(t)
	stop, done := b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", "")
	b.settle()
	restore := map[string]func(){messages: b.backUp(messages), events: b.backUp(events), bucket: b.backUp(bucket)}
	b.say("a", "agree", "shop", "ann", "")
	b.say("b", "request", "ann", "shop", "")
	b.say("b", "agree", "shop", "ann", "")
	b.settle()
	if !isLive {
		same(t, stop(), nil)
	}
	m.do(b, restore)
	b.say("a", "inform", "shop", "ann", "")
	b.say("b", "inform", "shop", "ann", "")
	if !isLive {
		stop, done = b.work(open(t, "fipa-request"))
	}
	if m.refusal != "" {
		select {
		case <-done:
		case <-time.After(patience):
		}
		refused(t, stop(), m.refusal)
		return
	}
	b.settle()
	ofA, ofB, differ := strings.Cut(m.kinds, ", ")
	if !differ {
		ofB = ofA
	}
	same(t, []string{kindsOf(b.events()["a"]), kindsOf(b.events()["b"]), b.notices()}, []string{ofA, ofB, m.notices})
	same(t, stop(), nil)
	same(t, slices.ContainsFunc(b.warnings, func(text string) bool { return !strings.HasPrefix(text, "will try again") }), m.notices != "")
}

// A worker that dies before it has stored anything leaves its deliveries to come again, as a full bucket does.
func TestEventsPurgedBeforeTheirStateIsStoredAreAnnounced(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	b.say("before", "request", "ann", "shop", "")
	b.settle()
	b.configure(bucket, func(c *jetstream.StreamConfig) { c.MaxMsgSize = 1 })
	b.say("a", "request", "ann", "shop", "")
	await(t, "the event is out", func() bool { return len(b.events()["a"]) > 0 })
	b.purge(events)
	b.configure(bucket, func(c *jetstream.StreamConfig) { c.MaxMsgSize = -1 })
	b.settle()
	same(t, b.notices(), "repeated")
}

func TestAWorkerStopsWhenAPartIsDeleted(t *testing.T) {
	t.Parallel()
	for _, name := range []string{messages, events, bucket} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBroker(t)
			stop, done := b.work(open(t, "fipa-request"))
			same(t, b.js.DeleteStream(t.Context(), name), nil)
			<-done
			refused(t, stop(), name+" has been deleted")
		})
	}
}

func TestLimitsThatWouldDropUnnoticedAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		stream, want string
		change       func(*jetstream.StreamConfig)
	}{
		{bucket, "set to drop old keys", func(c *jetstream.StreamConfig) { c.MaxAge = time.Hour }},
		{messages, "by subject or by interest", func(c *jetstream.StreamConfig) { c.MaxMsgsPerSubject = 5 }},
		{events, "by subject or by interest", func(c *jetstream.StreamConfig) { c.Retention = jetstream.InterestPolicy }},
	} {
		b := newBroker(t)
		same(t, b.join(cluster.Options{Partitions: 1}, "fipa-request"), nil)
		b.configure(c.stream, c.change)
		refused(t, b.join(cluster.Options{}, "fipa-request"), c.want)
	}
}

func TestADeadlineOutlastsItsAlarm(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, _ := b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", `,"reply-by":"`+time.Now().Add(8*time.Second).Format(time.RFC3339)+`"`)
	b.settle()
	same(t, stop(), nil)
	b.purge(messages)
	b.work(open(t, "fipa-request"))
	await(t, "the deadline fires", func() bool { return b.kinds("a") == "started timeout" })
	b.settle()
	same(t, b.notices(), "")
}
