package cluster_test

import (
	"fmt"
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
	w := must(cluster.Join(t.Context(), b.server.ClientURL(),
		must(reasoner.OpenMonitor(t.Context(), []string{"fipa-request"}, monitor.Options{MaxEnded: 1})), cluster.Options{}))
	defer w.Close()
	restore := b.backUp(bucket)
	b.purge(bucket, jetstream.WithPurgeSubject("$KV.parley-state.cursor.>"))
	same(t, w.Sweep(t.Context()), nil)
	same(t, remembered(), 3)
	restore()
	same(t, w.Sweep(t.Context()), nil)
	same(t, remembered(), 1)
}
