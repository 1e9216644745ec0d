package monitor_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

const confined = `
latest message(C, agree, _, _, _).
forget message(C, request, _, _, _) when message(C, cancel, _, _, _).
said(C, N) :- N = count(message(C, _, _, _, _)).
chatty: prevent(message(C, _, _, _, _)) when said(C, N), N > 2.
stale: prevent(message(C, _, _, _, _)) when N = count(past message(C, _, _, _, _)), N > 1.
echo: prevent(message(C, P, _, _, _)) when N = max(1 : message(C, Q, _, _, _), Q != P), N > 0.
over: prevent(message(C, _, _, _, _)) when N = count(ended(C, _)), N > 0.
owing: prevent(message(C, cancel, _, _, _)) when holds(C, C(_, _, _)).
prompt: after started(C, _) next now message(C, agree, _, _, _).
slow: after message(C, request, _, _, _):T1 never (now message(C, _, _, _, _):T2, T2 - T1 > 20).
twice: after message(C, agree, _, _, _){2} unless message(C, cancel, _, _, _) eventually now ended(C, ended).
hush: after message(C, cancel, A, _, _) never now message(C, _, A, _, _) repair prevent(message(C, _, A, _, _)).
`

// A strand that is not open is made anew for each message, as a worker's is.
func TestStrandsGiveWhatOneMonitorDoes(t *testing.T) {
	specs := []string{"fipa-request", discharged, file(t, "confined.ltl", confined)}
	whole, apart, random := open(t, specs...), open(t, specs...), rand.New(rand.NewPCG(1, 2))
	same(t, apart.Spanning(), nil)
	lines := []string{"request a b", "request a b,c", "agree b a", "agree b a", "agree c a", "inform b a", "failure b a", "refuse c a", "cancel a b"}
	strands := map[string]*monitor.Strand{}
	for n := 1; n <= 5000 && !t.Failed(); n++ {
		id := fmt.Sprint("c", n/8+random.IntN(5))
		msg := parse(fmt.Sprint(lines[random.IntN(len(lines))], " id=", id, " at=", n))
		if old := strands[id]; old == nil || !old.IsOpen() {
			if strands[id] = apart.Strand(id); old != nil {
				strands[id].Conclude(old.Outcome())
			}
		}
		got := must(strands[id].Take(t.Context(), monitor.Arrival{Record: message.Record{N: n, Message: &msg}, Stored: second(n)}))
		same(t, got, must(whole.Report(t.Context(), msg)))
	}
}

func TestDigestShowsAChangeOfRules(t *testing.T) {
	digest := func(rules ...string) string {
		r := must(reasoner.Open(t.Context(), []string{"fipa-request"}, reasoner.Options{Rules: rules}))
		return must(must(r.Monitor(t.Context(), nil, monitor.Options{})).Digest(t.Context()))
	}
	plain := digest()
	same(t, digest(), plain)
	if digest(file(t, "more.swrl", "co:Request(?a) ^ co:hasContent(?a, ?p) -> co:initiates(?a, ?p)")) == plain {
		t.Error("a rule that adds a fluent leaves the digest as it was")
	}
}
