package monitor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomMachine returns transitions for [acre]. No two from one state have the same performative.
func randomMachine(random *rand.Rand) (transitions []string) {
	performatives := strings.Fields("request query-ref subscribe cfp propose accept-proposal reject-proposal agree refuse inform disconfirm failure cancel")
	last := 2 + random.IntN(5)
	for from := range last {
		random.Shuffle(len(performatives), func(i, j int) { performatives[i], performatives[j] = performatives[j], performatives[i] })
		for i, performative := range performatives[:1+random.IntN(2)] {
			to, parties := from+1, pick(random, "?left ?right", "?right ?left")
			if i > 0 {
				to = 1 + random.IntN(last)
			}
			transitions = append(transitions, fmt.Sprintf("s%d %s %s %s s%d", from, performative, parties, pick(random, "?", "f(?x)", "f(1)", "g(?x,??y)"), to))
		}
	}
	return transitions
}

// walkOf returns the messages that take a branch, as [parse] reads them.
func walkOf(machine *model.Machine, b protocol.Branch) (lines []string) {
	for i, name := range b.Transitions {
		way := machine.Transitions[slices.IndexFunc(machine.Transitions, func(t model.Transition) bool { return t.Name == name })]
		fill := strings.NewReplacer("?left", "ann", "?right", "bob", "??y", strconv.Itoa(i), "?x", "1", "?", "anything")
		lines = append(lines, fill.Replace(fmt.Sprint(way.Performatives[0], " ", way.Sender, " ", way.Receiver, " ", way.Content)))
	}
	return lines
}

// mutate returns a message that cannot follow the first of any walk.
func mutate(random *rand.Rand, line string) string {
	f := strings.Fields(line)
	switch part := random.IntN(4); {
	case part == 1:
		f[1] = "eve"
	case part == 2:
		f[2] = "eve"
	case part == 3 && f[3] != "anything" && f[0] != "cancel":
		f[3] = "h(1)"
	default:
		f[0] = "proxy"
	}
	return strings.Join(f, " ")
}

func TestRandomWalksEndInTheirTraces(t *testing.T) {
	walks := 0
	for seed := range uint64(60) {
		random := newRandom(seed)
		transitions := randomMachine(random)
		path := acre(t, "p", transitions...)
		r := must(reasoner.Open(t.Context(), []string{path}, reasoner.Options{}))
		machine := must(must(r.Protocols(t.Context()))[0].(*model.Protocol).Machine(t.Context()))
		m := open(t, path)
		for i, b := range must(r.Traces(t.Context(), "", protocol.TraceOptions{Limit: 20}))[0].Branches {
			lines := walkOf(machine, b)
			end := say(t, m, lines...)
			want := strings.Fields(strings.NewReplacer("left", "ann", "right", "bob").Replace(strings.Join(b.Trace, " ")))
			if len(end) != 1 || end[0].Kind != monitor.Ended || !slices.Equal(end[0].Fluents, slices.Sorted(slices.Values(want))) {
				t.Fatalf("seed %d: %q\nwalk %q\ngot %+v\nwant %v", seed, transitions, lines, end, want)
			}
			if walks++; len(lines) > 1 {
				at := 1 + random.IntN(len(lines)-1)
				lines[at] = mutate(random, lines[at])
				caughtAt(t, m, lines, fmt.Sprint(seed, ".", i), at)
			}
		}
	}
	if walks < 200 {
		t.Errorf("only %d walks", walks)
	}
}

func caughtAt(t *testing.T, m *monitor.Monitor, lines []string, id string, at int) {
	t.Helper()
	for n, line := range lines {
		kind := say(t, m, line+" id="+id)[0].Kind
		if n < at && kind.IsFault() || n == at && kind != monitor.Failed || n > at && kind != monitor.Unmatched {
			t.Fatalf("walk %s, %q, goes wrong at %d, but message %d is %v", id, lines, at, n, kind)
		}
	}
}

// A message without an id must go where trying it with every open id says that it could.
func TestTheIndexFindsWhatAScanDoes(t *testing.T) {
	path := acre(t, "p", "s0 request ?a ?b f(?x) s1", "s0 cfp ?a ?b ? s1", "s1 agree ?b ?a f(?x) s2", "s1 propose ?b ?c g(?x,??y) s2",
		"s2 confirm ?a ? g(?x,?y) s1", "s2 inform ?b ?a f(?x) s3")
	m, random, seen := open(t, path), newRandom(1), map[monitor.Kind]int{}
	for n := range 6000 {
		value := func() string { return pick(random, "1", "2", `"2"`, "3", "h(1)", "h(?)", "?") }
		line := fmt.Sprint(pick(random, "agree", "propose", "confirm", "inform", "inform", "cancel", "failure"), " ",
			pick(random, "a", "b", "c"), " ", pick(random, "a", "b", "c"), " ", pick(random, "f("+value()+")", "g("+value()+","+value()+")"))
		threads := m.Conversations()
		if len(threads) < 8 {
			say(t, m, fmt.Sprint(pick(random, "request", "cfp"), pick(random, " a b", " b a", " a c"), " f(", value(), ") id=", n))
			continue
		}
		threads = slices.DeleteFunc(threads, func(s monitor.Status) bool {
			return !must(m.PermittedMessage(t.Context(), parse(line+" id="+s.Conversation))).Permitted
		})
		e := say(t, m, line)[0]
		if seen[e.Kind]++; len(threads) == 0 != (e.Kind == monitor.Unmatched) || len(threads) > 1 != (e.Kind == monitor.Ambiguous) ||
			len(threads) == 1 && e.Conversation != threads[0].Conversation {
			t.Fatalf("%s could advance %+v, but got %+v", line, threads, e)
		}
		if len(threads) > 1 {
			say(t, m, line+" id="+pick(random, threads...).Conversation)
		}
	}
	for _, kind := range []monitor.Kind{monitor.Advanced, monitor.Ended, monitor.Ambiguous, monitor.Cancelled, monitor.CancelFailed} {
		if seen[kind] == 0 {
			t.Errorf("no message was %v", kind)
		}
	}
}
