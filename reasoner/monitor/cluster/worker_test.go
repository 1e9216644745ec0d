package cluster_test

import (
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

func TestAnyIDHasASubject(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	ids := []string{"a", "a.b", "a..b", ".", "a.", "*", "a.>", "a b\t\n", "100%", "a%20b", "%.1", "é/@:", strings.Repeat("x", 1024)}
	for _, id := range ids {
		b.say(id, "request", "ann", "shop", "")
	}
	for _, id := range ids {
		b.say(id, "refuse", "shop", "ann", "")
		b.say(id, "request", "ann", "shop", "")
		same(t, b.kinds(id), "started ended unmatched")
	}
	same(t, cluster.Token("C1_ann@10.0.0.1:1099/JADE 5%."), "C1_ann@10.0.0.1:1099/JADE%205%25%2E")
}

func TestWhatCannotBePlacedIsMalformedAndMovesNothing(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", "")
	const refusal = `{"performative":"refuse","sender":"shop","receiver":"ann","conversation-id":"a"}`
	for i, c := range []struct{ token, record, subject, reason string }{
		{"a", `{"performative":"refuse","sender":"shop","receiver":"ann"}`, "a", "has no conversation-id"},
		{"b", refusal, "b", "calls for parley.messages.a"},
		{"a", `{"performative":`, "a", "parley.messages.a:1:17: the line ends"},
		{"a", "", "a", "is empty"},
		{"a", "\x1f\x8bnot gzip", "a", "gzip"},
		{"a", refusal + "\n" + refusal, "a", "more after the first record"},
		{"a", `{"event":"open"}`, "a", "belongs to no conversation"},
		{"%61", refusal, "%.9", "must end in a conversation-id"},
		{"*", refusal, "%.10", "must end in a conversation-id"},
		{strings.Repeat("a", 2000), refusal, "%.11", "at most 1024 bytes"},
	} {
		b.publish(c.token, c.record)
		b.drain()
		events := b.events()[c.subject]
		if len(events) == 0 {
			t.Fatalf("%.40s: no event", c.token)
		}
		if last := events[len(events)-1]; !strings.HasPrefix(last, fmt.Sprintf(`{"n":%d,"event":"malformed"`, i+2)) || !strings.Contains(last, c.reason) {
			t.Errorf("%q under %.40s gives %s", c.record, c.token, last)
		}
	}
	b.publish("a", "(refuse :sender shop :receiver ann :conversation-id a)")
	same(t, b.kinds("a"), "started"+strings.Repeat(" malformed", 6)+" ended")
}

func TestAPayloadMayBeAsAnEditorSavesIt(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	for id, save := range map[string]func(string) string{
		"bom":    func(text string) string { return "\uFEFF" + text },
		"crlf":   func(text string) string { return "\r\n" + text + "\r\n\r\n" },
		"utf-16": func(text string) string { return "\xFF\xFE" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
	} {
		b.publish(id, save(`{"performative":"request","sender":"ann","receiver":"shop","conversation-id":"`+id+`"}`))
		b.drain()
		b.publish(id, save("(REFUSE :sender shop :receiver ann :conversation-id "+id+")"))
		same(t, id+": "+b.kinds(id), id+": started ended")
	}
}

func TestDeadlinesGoByTheBrokersClock(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, _ := b.work(open(t, "fipa-request"))
	due := time.Now().Add(3 * time.Second)
	by := func(at time.Time) string { return fmt.Sprintf(`,"reply-by":%q`, at.Format(time.RFC3339Nano)) }
	for _, id := range []string{"silent", "late"} {
		b.say(id, "request", "ann", "shop", by(due))
	}
	b.say("far", "request", "ann", "shop", `,"reply-by":"9999-01-01T00:00:00Z"`)
	b.say("past", "request", "ann", "shop", `,"reply-by":"2020-01-01T00:00:00Z"`)
	b.drain()
	same(t, stop(), nil)

	// What comes while no worker runs is judged by when it came.
	soon := time.Now().Add(5 * time.Second)
	b.say("prompt", "request", "ann", "shop", by(soon))
	b.say("prompt", "refuse", "shop", "ann", "")
	for id, at := range map[string]string{"recorded": "00:30", "recorded-late": "01:30"} {
		b.say(id, "request", "ann", "shop", `,"time":"2020-01-01T00:00:00Z","reply-by":"2020-01-01T01:00:00Z"`)
		b.say(id, "refuse", "shop", "ann", `,"time":"2020-01-01T`+at+`:00Z"`)
	}
	time.Sleep(time.Until(soon))
	b.say("late", "refuse", "shop", "ann", "")
	b.work(open(t, "fipa-request"))
	await(t, "the deadlines fire", func() bool { return b.kinds("silent") != "started" && b.kinds("past") != "started" })
	for id, want := range map[string]string{
		"silent": "started timeout", "past": "started timeout", "late": "started timeout unmatched", "far": "started",
		"prompt": "started ended", "recorded": "started ended", "recorded-late": "started timeout unmatched",
	} {
		same(t, id+": "+b.kinds(id), id+": "+want)
	}
}

// A worker that dies between its events and its state leaves the state as this test does.
func TestEventsAreNotRepeatedAfterTheDuplicateWindow(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	config := must(b.js.Stream(t.Context(), "parley-events")).CachedInfo().Config
	config.Duplicates = 100 * time.Millisecond
	must(b.js.UpdateStream(t.Context(), config))
	b.say("a", "request", "ann", "shop", "")
	b.drain()
	restore := b.backUp(bucket)
	b.say("a", "agree", "shop", "ann", "")
	b.drain()
	restore()
	time.Sleep(3 * config.Duplicates)
	b.say("a", "inform", "shop", "ann", "")
	same(t, b.kinds("a"), "started advanced ended")
}

func TestEventsOfAWorkerThatGotFurtherAreNotRepeated(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	same(t, b.join(cluster.Options{Partitions: 4, Takeover: time.Second}, "fipa-request"), nil)
	b.say("a", "request", "ann", "shop", "")
	b.say("a", "agree", "shop", "ann", "")
	for i, kind := range []string{"started", "advanced"} {
		stored := must(b.stream(messages).GetMsg(t.Context(), uint64(i+1))).Time.UnixNano()
		must(b.js.PublishMsg(t.Context(), &nats.Msg{
			Subject: "parley.events.a", Data: fmt.Appendf(nil, `{"event":%q}`, kind),
			Header: nats.Header{"Parley-Event": {fmt.Sprint(i+1, ".0")}, "Parley-Stored": {fmt.Sprint(stored)}},
		}))
	}
	b.work(open(t, "fipa-request"))
	b.say("a", "inform", "shop", "ann", "")
	same(t, b.kinds("a"), "started advanced ended")
}

func TestStateIsReadFromTheBucketAlone(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, _ := b.work(open(t, "fipa-subscribe"))
	b.say("a", "subscribe", "ann", "shop", "")
	for i := range 300 {
		b.say("a", "inform", "shop", "ann", fmt.Sprintf(`,"content":"news(%d)"`, i))
	}
	b.say("a", "inform", "shop", "ann", `,"content":"`+strings.Repeat("x", 1<<20-200)+`"`)
	b.drain()
	same(t, stop(), nil)
	same(t, must(b.js.Stream(t.Context(), "parley-messages")).Purge(t.Context()), nil)
	same(t, must(b.js.Stream(t.Context(), "parley-events")).Purge(t.Context()), nil)

	stop, done := b.work(open(t, "fipa-subscribe"))
	b.say("a", "failure", "shop", "ann", "")
	same(t, b.kinds("a"), "ended")
	kv := must(b.js.KeyValue(t.Context(), "parley-state"))
	keys := slices.DeleteFunc(must(kv.Keys(t.Context())), func(key string) bool { return key == "origin" || strings.HasPrefix(key, "cursor.") })
	same(t, len(keys), 1)
	same(t, strings.Contains(string(must(kv.Get(t.Context(), keys[0])).Value()), `"tail"`), false)

	must(kv.Put(t.Context(), keys[0], []byte(`{"conversation":"b"}`)))
	b.say("a", "inform", "shop", "ann", "")
	<-done
	refused(t, stop(), "is not as a worker left it")
}

func TestOneConversationCannotStopTheWorkers(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(must(reasoner.OpenMonitor(t.Context(), []string{fixtures + "price.acr"}, monitor.Options{MaxOpen: 2})))
	b.publish("crowd", `{"conversation-id":"crowd","performative":"query-ref","sender":"a","receiver":["b","c","d"],"content":"price(x,P)"}`)
	b.say("crowd", "refuse", "b", "a", "")
	long := strings.Repeat("x", 600_000)
	b.say("long", "query-ref", "a", "b", `,"content":"price(`+long+`,P)"`)
	b.say("long", "agree", "b", "a", "")
	same(t, b.kinds("crowd")+", "+b.kinds("long"), "failed unmatched, started failed")
	for token, want := range map[string]string{"crowd": "--max-open", "long": "max_payload"} {
		if events := strings.Join(b.events()[token], "\n"); !strings.Contains(events, want) {
			t.Errorf("want %s in %.500s", want, events)
		}
	}
}

func TestAWorkerUnlikeTheFirstIsRefused(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	price, commitments := string(must(os.ReadFile(fixtures+"price.acr"))), string(must(os.ReadFile(fixtures+"commitments.ltl")))
	specs := []string{fixtures + "price.acr", fixtures + "commitments.ltl"}
	same(t, b.join(cluster.Options{Partitions: 2}, specs...), nil)
	same(t, b.join(cluster.Options{}, file(t, "copy.acr", price), file(t, "copy.ltl", strings.ReplaceAll(commitments, "\n", "\r\n"))), nil)
	for _, other := range [][]string{
		{specs[0]},
		{specs[0], specs[1], "fipa-request"},
		{file(t, "price.acr", strings.ReplaceAll(price, "?price", "?cost")), specs[1]},
		{specs[0], file(t, "c.ltl", strings.Replace(commitments, "eventually", "never", 1))},
	} {
		refused(t, b.join(cluster.Options{}, other...), "was made with other protocols, constraints")
	}
	refused(t, b.join(cluster.Options{Partitions: 3}, specs...), "with --nats-partitions 2")
	refused(t, b.join(cluster.Options{Name: "a.b"}, specs...), "--nats-name must be")
	same(t, b.join(cluster.Options{Name: "other", Partitions: 1}, "fipa-request"), nil)

	same(t, b.js.DeleteStream(t.Context(), "parley-messages"), nil)
	refused(t, b.join(cluster.Options{}, specs...), "were not made together")
	must(b.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "theirs-messages"}))
	refused(t, b.join(cluster.Options{Name: "theirs"}, specs...), "something other than a worker")
}

func TestConstraintsThatSpanConversationsAreRefusedByName(t *testing.T) {
	t.Parallel()
	constraints := file(t, "c.ltl", `latest message(C, _, _, _, _).
latest initiated(_, F).
own: after started(C, _) eventually now ended(C, _).
busy: after started(C, _) never (started(D, _), D != C).
closed: prevent(message(C, request, _, _, _)) when holiday.
never now ended(_, failed).
`)
	_, err := cluster.Join(t.Context(), "", open(t, "fipa-request", constraints), cluster.Options{})
	refused(t, err, "these are not: latest initiated, busy, closed, line 6")
}

func TestErrorsShowNoCredentials(t *testing.T) {
	t.Parallel()
	s := startServer(t, server.Options{Username: "ann", Password: "se/cret"})
	at, m := s.Addr().String(), open(t, "fipa-request")
	for url, want := range map[string]string{
		"nats://ann:se%2Fcret@" + at: "must run JetStream",
		"ann:se%2Fcret@" + at:        "must run JetStream",
		"nats://ann:secret@" + at:    "Authorization Violation",
		"nats://secret@" + at:        "Authorization Violation",
		"nats://ann:se/cret@" + at:   "percent-encoded",
		"nats://ann:12/cret@" + at:   "percent-encoded",
		"nats://ann:12#cret@" + at:   "percent-encoded",
		"nats://ann:12,cret@" + at:   "percent-encoded",
		"nats://ann:se%cret@" + at:   "percent-encoded",
		"http://ann:secret@" + at:    "must be like nats://",
	} {
		_, err := cluster.Join(t.Context(), url, m, cluster.Options{})
		if refused(t, err, want); err != nil && strings.Contains(err.Error(), "cret") {
			t.Errorf("%s gives %v", url, err)
		}
	}
}

func TestAFullBucketOnlyHoldsWorkersUp(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	limit := func(bytes int64) { b.configure(bucket, func(c *jetstream.StreamConfig) { c.MaxBytes = bytes }) }
	limit(1)
	b.say("a", "request", "ann", "shop", "")
	b.say("a", "refuse", "shop", "ann", "")
	await(t, "a delivery has failed", func() bool {
		var again int
		for info := range b.stream("parley-messages").ListConsumers(t.Context()).Info() {
			again += info.NumRedelivered
		}
		return again > 0
	})
	limit(-1)
	same(t, b.kinds("a"), "started ended")
	same(t, b.keys("conversation"), 1)
}

func TestAWorkerOutlastsConsumersThatAreBrieflyMissing(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, done := b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", "")
	b.drain()
	stream := b.stream("parley-messages")
	for info := range stream.ListConsumers(t.Context()).Info() {
		same(t, stream.DeleteConsumer(t.Context(), info.Name), nil)
	}
	select {
	case <-done:
		t.Fatal(stop())
	case <-time.After(time.Second):
	}
	same(t, b.join(cluster.Options{}, "fipa-request"), nil)
	b.say("a", "refuse", "shop", "ann", "")
	same(t, b.kinds("a"), "started ended")
}

func TestAWorkerOutlastsTheBroker(t *testing.T) {
	t.Parallel()
	options := server.Options{JetStream: true, StoreDir: t.TempDir()}
	b := clientOf(t, startServer(t, options))
	stop, _ := b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", `,"reply-by":"`+time.Now().Add(2*time.Second).Format(time.RFC3339)+`"`)
	b.say("b", "request", "ann", "shop", "")
	b.drain()
	options.Port = b.server.Addr().(*net.TCPAddr).Port //nolint:forcetypeassert // it listens on TCP
	b.server.Shutdown()
	b.server.WaitForShutdown()
	b = clientOf(t, startServer(t, options))
	b.say("b", "refuse", "shop", "ann", "")
	same(t, b.kinds("b"), "started ended")
	await(t, "the deadline fires", func() bool { return b.kinds("a") == "started timeout" })
	same(t, stop(), nil)
	same(t, b.notices(), "")
}
