package bruteforce

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// Each branch is sent as messages: once as it is, and once with one of them spoiled.
func TestMonitorAgrees(t *testing.T) {
	var followed, ambiguous atomic.Int64
	t.Cleanup(func() {
		if t.Logf("%d branches followed, %d ambiguous", followed.Load(), ambiguous.Load()); followed.Load() < 4*ambiguous.Load() {
			t.Error("too few branches could be told apart")
		}
	})
	tryPairs(t, 2, func(ctx context.Context, doc document, e evaluation) error {
		r, err := reasoner.Read(ctx, strings.NewReader(doc.turtle), "pair.ttl", reasoner.Options{})
		if err != nil {
			return err
		}
		for _, run := range e.runs {
			w, err := newWatcher(ctx, r, run)
			if err != nil {
				return err
			}
			for i, b := range run.branches {
				last, err := w.send(ctx, b, fmt.Sprint("whole", i), len(b.steps))
				if err == nil && last.Kind == monitor.Ambiguous {
					ambiguous.Add(1)
					continue
				}
				if followed.Add(1); err == nil {
					err = w.judge(ctx, b, last, fmt.Sprint("spoiled", i))
				}
				if err != nil {
					return fmt.Errorf("branch %v: %w", b.transitions(), err)
				}
			}
		}
		return nil
	})
}

type watcher struct {
	run
	*monitor.Monitor
	patterns []model.Transition
}

func newWatcher(ctx context.Context, r *reasoner.Reasoner, run run) (*watcher, error) {
	p, err := r.Protocol(ctx, run.name)
	if err != nil {
		return nil, err
	}
	machine, err := p.(*model.Protocol).Machine(ctx)
	if err != nil {
		return nil, err
	}
	m, err := r.Monitor(ctx, nil, monitor.Options{Protocols: []string{run.name}})
	return &watcher{run, m, machine.Transitions}, err
}

func (w *watcher) judge(ctx context.Context, b branch, last monitor.Event, id string) error {
	if !last.Final || last.Kind.IsFault() {
		return fmt.Errorf("it ends with %+v", last)
	}
	if err := mismatch(strings.Join(texts(b.trace()), " "), strings.Join(last.Fluents, " ")); err != nil {
		return err
	}
	spoiled, want := newDice(uint64(len(b.steps)), id).IntN(len(b.steps)), monitor.Failed
	if spoiled == 0 {
		want = monitor.Unmatched
	}
	caught, err := w.send(ctx, b, id, spoiled)
	if err == nil && (caught.Kind != want || caught.N != last.N+1+spoiled) {
		return fmt.Errorf("spoiling message %d after record %d gives %+v", spoiled, last.N, caught)
	}
	return err
}

// send returns the last event of a branch's messages, or else the first fault.
func (w *watcher) send(ctx context.Context, b branch, id string, spoiled int) (last monitor.Event, err error) {
	for i, name := range b.transitions() {
		pattern := filter(w.patterns, func(t model.Transition) bool { return t.Name == name })[0]
		a := w.named(filter(w.transitions, func(t transition) bool { return t.name == name })[0].act)[0]
		msg := message.Message{Performative: pattern.Performatives[0], Sender: a.sender, Receivers: a.receivers, ConversationID: id}
		for _, topic := range pattern.Topics {
			if msg.Content = term.Const(topic); !slices.ContainsFunc(w.patterns, func(t model.Transition) bool {
				return t.From == pattern.From && t.Name != name && slices.Contains(t.Topics, topic)
			}) {
				break
			}
		}
		if i == spoiled {
			msg.Performative = "shout"
		}
		events, err := w.Report(ctx, msg)
		if err != nil {
			return last, err
		}
		if last = events[0]; last.Kind.IsFault() {
			break
		}
	}
	return last, nil
}
