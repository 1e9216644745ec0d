package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

// keys counts what the bucket stores under a prefix, markers of deletion too.
func (b *broker) keys(prefix string) int {
	return len(must(b.stream(bucket).Info(b.Context(), jetstream.WithSubjectFilter("$KV.parley-state."+prefix+".>"))).State.Subjects)
}

// sweeper is that of a worker which does nothing else, and keeps so many finished conversations.
func (b *broker) sweeper(maxEnded int) func() error {
	m := must(reasoner.OpenMonitor(b.Context(), []string{"fipa-request"}, monitor.Options{MaxEnded: maxEnded}))
	w := must(cluster.Join(b.Context(), b.server.ClientURL(), m, cluster.Options{}))
	b.Cleanup(w.Close)
	return w.Sweeper(b.Context())
}

func TestTheOldestFinishedConversationsAreForgotten(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.grace = 3 * time.Second
	m := must(reasoner.OpenMonitor(t.Context(), []string{"fipa-request"}, monitor.Options{MaxEnded: 3}))
	b.work(m)
	b.work(m)
	long := `,"content":"` + strings.Repeat("x", 20_000) + `"`
	b.say("open", "request", "ann", "shop", "")
	b.say("never begun", "agree", "shop", "ann", "")
	for i := range 10 {
		b.say(fmt.Sprint(i), "request", "ann", "shop", long)
		b.drain()
		b.say(fmt.Sprint(i), "refuse", "shop", "ann", "")
	}
	b.settle()
	await(t, "the keys expire", func() bool { return b.keys("conversation") == 4 && b.keys("page") == 0 })

	// Though the stream has every message and no event, and delivers them all again, none is read again.
	b.purge(events)
	stream := b.stream(messages)
	for info := range stream.ListConsumers(t.Context()).Info() {
		same(t, stream.DeleteConsumer(t.Context(), info.Name), nil)
		must(stream.CreateConsumer(t.Context(), info.Config))
	}
	b.drain()
	same(t, len(b.events()), 0)

	for _, id := range []string{"0", "6", "7", "9"} {
		b.say(id, "request", "ann", "shop", long)
	}
	b.say("0", "refuse", "shop", "ann", "")
	b.say("open", "refuse", "shop", "ann", "")
	for id, want := range map[string]string{"0": "started ended", "6": "started", "7": "unmatched", "9": "unmatched", "open": "ended"} {
		same(t, id+": "+b.kinds(id), id+": "+want)
	}
}

// A worker that dies between a conversation and its cursor leaves them as this test does.
func TestAConversationIsKeptUntilItsCursorHasPassedIt(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, _ := b.work(open(t, "fipa-request"))
	for _, id := range []string{"a", "b", "c"} {
		b.say(id, "request", "ann", "shop", "")
		b.say(id, "refuse", "shop", "ann", "")
	}
	b.settle()
	same(t, stop(), nil)
	remembered := func() (n int) {
		kv := must(b.js.KeyValue(t.Context(), "parley-state"))
		for _, key := range must(kv.Keys(t.Context())) {
			n += strings.Count(string(must(kv.Get(t.Context(), key)).Value()), `"outcome"`)
		}
		return n
	}
	restore := b.backUp(bucket)
	b.purge(bucket, jetstream.WithPurgeSubject("$KV.parley-state.cursor.>"))
	same(t, b.sweeper(1)(), nil)
	same(t, remembered(), 3)
	restore()
	same(t, b.sweeper(1)(), nil)
	same(t, remembered(), 1)
}

func TestAConversationIsKeptWhileAMessageUnderItIsInHand(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	b.work(open(t, "fipa-request"))
	for _, id := range []string{"a", "b"} {
		b.say(id, "request", "ann", "shop", "")
		b.say(id, "refuse", "shop", "ann", "")
	}
	b.settle()
	b.configure(events, func(c *jetstream.StreamConfig) { c.MaxMsgs, c.Discard = 4, jetstream.DiscardNew })
	b.say("a", "request", "ann", "shop", "")
	await(t, "the worker is held up", func() bool {
		b.warning.Lock()
		defer b.warning.Unlock()
		return slices.ContainsFunc(b.warnings, func(w string) bool { return strings.Contains(w, "publishing an event") })
	})
	same(t, b.sweeper(1)(), nil)
	b.configure(events, func(c *jetstream.StreamConfig) { c.MaxMsgs = -1 })
	same(t, b.kinds("a"), "started ended unmatched")
}

// A slow worker stores a conversation after its alarm has been purged, and the bucket swept.
func TestAnAlarmThatIsDroppedBeforeItsKeyIsWrittenIsSetAgain(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	stop, _ := b.work(open(t, "fipa-request"))
	b.say("a", "request", "ann", "shop", fmt.Sprintf(`,"reply-by":%q`, time.Now().Add(time.Hour).Format(time.RFC3339)))
	b.settle()
	same(t, stop(), nil)
	kv, sweep := must(b.js.KeyValue(t.Context(), "parley-state")), b.sweeper(100)
	key := must(b.stream(bucket).GetLastMsgForSubject(t.Context(), "$KV.parley-state.conversation.*"))
	same(t, kv.Delete(t.Context(), strings.TrimPrefix(key.Subject, "$KV.parley-state.")), nil)
	b.purge(messages)
	same(t, sweep(), nil)
	must(b.js.Publish(t.Context(), key.Subject, key.Data))
	same(t, sweep(), nil)
	same(t, b.stream(messages).CachedInfo().State.Msgs, 1)
}
