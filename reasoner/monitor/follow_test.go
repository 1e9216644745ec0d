package monitor_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

func follow(t *testing.T, m *monitor.Monitor, log io.Reader) (all []monitor.Event, err error) {
	t.Helper()
	err = m.Follow(t.Context(), monitor.Log{Reader: log, Options: message.Options{File: "log"}}, func(events []monitor.Event) error {
		all = append(all, events...)
		return nil
	})
	return all, err
}

func record(performative, sender, receiver, more string) string {
	return fmt.Sprintf(`{"performative": %q, "sender": %q, "receiver": %q%s}`+"\n", performative, sender, receiver, more)
}

func TestAMalformedRecordIsPassedOver(t *testing.T) {
	log := record("request", "a", "b", "") + "{\"performative\": }\n" + record("refuse", "b", "a", "")
	for _, r := range []io.Reader{strings.NewReader(log), iotest.OneByteReader(strings.NewReader(log))} {
		events := must(follow(t, open(t, "fipa-request"), r))
		same(t, outline(events), "started #1 requested; malformed; ended #1 refused")
		same(t, []int{events[1].N, events[1].Position.Line, events[2].N}, []int{2, 2, 3})
	}
}

func TestRecordsBeforeAReadErrorCount(t *testing.T) {
	const pairs = 2000
	broken := errors.New("broken")
	log := strings.Repeat(record("request", "a", "b", "")+record("refuse", "b", "a", ""), pairs)
	events, err := follow(t, open(t, "fipa-request"), io.MultiReader(strings.NewReader(log), iotest.ErrReader(broken)))
	if !errors.Is(err, broken) || len(events) != 2*pairs || events[len(events)-1].Kind != monitor.Ended {
		t.Errorf("got %d events and %v", len(events), err)
	}
}

func TestClocks(t *testing.T) {
	for clock, want := range map[monitor.Clock][2]string{
		monitor.LogClock:    {"", ""},
		monitor.EitherClock: {"", "timeout new requested"},
		monitor.WallClock:   {"timeout old requested", "timeout new requested"},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, events := open(t, "fipa-request"), make(chan monitor.Event, 10)
			log, agent := io.Pipe()
			defer agent.Close()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				err := m.Follow(ctx, monitor.Log{Reader: log, Clock: clock}, func(some []monitor.Event) error {
					for _, e := range some {
						events <- e
					}
					return nil
				})
				if !errors.Is(err, context.Canceled) && err != nil {
					t.Error(err)
				}
			}()
			after := func(d time.Duration) string {
				time.Sleep(d)
				synctest.Wait()
				var all []monitor.Event
				for len(events) > 0 {
					all = append(all, <-events)
				}
				return outline(all)
			}
			for id, due := range map[string]time.Duration{"old": -time.Hour, "new": time.Minute} {
				fmt.Fprint(agent, record("request", "a", "b", fmt.Sprintf(`, "conversation-id": %q, "reply-by": %q`, id, time.Now().Add(due).Format(time.RFC3339))))
				same(t, after(0), "started "+id+" requested")
			}
			same(t, [2]string{after(59 * time.Second), after(2 * time.Second)}, want)
		})
	}
}
