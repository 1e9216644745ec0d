package monitor_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
)

func TestTheSummaryListsOpenCommitments(t *testing.T) {
	m := openWith(t, monitor.Options{Listed: 2}, "fipa-request")
	say(t, m, "request a b id=refused", "refuse b a id=refused", "request a c id=open", "request a c id=unlisted",
		"request a d id=broken", "agree d a id=broken", "agree d a id=broken")
	s := m.Summary()
	same(t, s.Commitments, []monitor.Commitment{
		{Conversation: "broken", Debtor: "d", Creditor: "a", Fluent: "C(d,a,request)", Abandoned: true},
		{Conversation: "open", Debtor: "c", Creditor: "a", Fluent: "CC(c,a,accept(c,a,request),request)"},
	})
	same(t, []int{s.Records, s.OpenCommitments, s.Faults(), s.Events[monitor.Started]}, []int{7, 3, 1, 4})
	same(t, m.Summary(), s)
}

func TestTheOldestFinishedIDsAreForgotten(t *testing.T) {
	m := openWith(t, monitor.Options{MaxEnded: 2}, acre(t, "p", "s0 inform ?a ?b ? s1"))
	say(t, m, "inform a b id=1", "inform a b id=2", "inform a b id=3", "inform a b id=4")
	play(t, m, `
		inform a b id=3 => unmatched 3
		inform a b id=4 => unmatched 4
		inform a b id=2 => ended 2 s1`)
}

func TestTooManyOpenThreadsAreRefused(t *testing.T) {
	m := openWith(t, monitor.Options{MaxOpen: 2}, "fipa-request")
	say(t, m, "request a b id=1")
	_, err := m.Report(t.Context(), parse("request a b,c id=2"))
	if limit, ok := errors.AsType[*rdf.LimitError](err); !ok || limit.Limit != "max-open" {
		t.Fatalf("got %v", err)
	}
	say(t, m, "refuse b a id=1")
	play(t, m, `request a b,c id=2 => started 2/b requested; started 2/c requested`)
}

func TestMemoryFollowsTheOpenConversations(t *testing.T) {
	m := openWith(t, monitor.Options{MaxEnded: 100}, ordering(t))
	heapAfter := func(from, to int) int64 {
		for i := from; i < to; i++ {
			say(t, m, fmt.Sprintf("request a%d b order(%[1]d) by=9", i), fmt.Sprintf("agree b a%d order(%[1]d)", i), fmt.Sprintf("inform b a%d sent(%[1]d)", i))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if early, late := heapAfter(0, 1000), heapAfter(1000, 21_000); late-early > 200_000 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	same(t, m.Summary().Conversations.Ended, 21_000)
}

// These walks meet more nodes than a walker remembers, out of more than anything could list.
func TestAProtocolNeedNotBeUnfolded(t *testing.T) {
	const choices = 40
	var transitions []string
	for i := range choices {
		transitions = append(transitions, fmt.Sprintf("s%d inform ?a ?b no%[1]d s%d", i, i+1), fmt.Sprintf("s%d inform ?a ?b yes%[1]d s%d", i, i+1))
	}
	m, random := open(t, acre(t, "p", transitions...)), newRandom(1)
	for id := range 1500 {
		var said []string
		var events []monitor.Event
		for i := range choices {
			said = append(said, fmt.Sprint(pick(random, "no", "yes"), i))
			events = say(t, m, fmt.Sprintf("inform a b %s id=%d", said[i], id))
		}
		slices.Sort(said)
		if !slices.Equal(events[0].Fluents, said) {
			t.Fatalf("got %v, want %v", events[0].Fluents, said)
		}
	}
}

func TestAUsersRulesApply(t *testing.T) {
	rule := file(t, "r.swrl", "co:initiates(?a, ?f) ^ co:acceptance(?f, ?s, ?r, ?p) ^ co:commitment(?c, ?r, ?s, ?p) -> co:initiates(?a, ?c)\n")
	r := must(reasoner.Open(t.Context(), []string{"fipa-request", "fipa-query"}, reasoner.Options{Rules: []string{rule}}))
	m := must(r.Monitor(t.Context(), nil, monitor.Options{Protocols: []string{"fipa-request"}}))
	play(t, m, `query-if a b => unmatched`)
	same(t, say(t, m, "request a b", "agree b a")[0].Fluents, []string{"C(a,b,request)", "C(b,a,request)", "accept(b,a,request)"})
	same(t, say(t, m, "cancel a b", "inform b a")[0].Fluents, []string{"C(a,b,request)", "accept(b,a,request)"})
}

func TestAskingChangesNothing(t *testing.T) {
	m := open(t, ordering(t))
	same(t, texts(m.Expected("c")), []string{"request order(?x) from ?a to ?b"})
	say(t, m, "request a b order(1) id=c")
	for line, want := range map[string]bool{"agree b a order(1)": true, "agree b a order(2) id=c": false, "request a z order(1)": true} {
		same(t, must(m.PermittedMessage(t.Context(), parse(line))).Permitted, want)
	}
	same(t, texts(m.Expected("c")), []string{"agree order(1) from b to a"})
	say(t, m, "refuse b a id=c")
	same(t, len(m.Expected("c"))+len(m.Conversations()), 0)
}

func TestManyGoroutines(t *testing.T) {
	const agents, rounds = 8, 100
	m := open(t, ordering(t))
	var running sync.WaitGroup
	for agent := range agents {
		running.Go(func() {
			for round := range rounds {
				for line := range strings.SplitSeq("request a b order(X);agree b a order(X);inform b a sent(X)", ";") {
					msg := parse(strings.Replace(line, "X", strconv.Itoa(agent), 1))
					must(m.PermittedMessage(t.Context(), msg))
					must(m.Report(t.Context(), msg))
					must(m.AdvanceClock(second(round)))
					_, _, _ = m.Conversations(), m.Summary(), m.Expected("#1")
				}
			}
		})
	}
	running.Wait()
	same(t, []int{m.Summary().Conversations.Ended, m.Summary().Faults()}, []int{agents * rounds, 0})
}
