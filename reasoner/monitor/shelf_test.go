package monitor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/monitor"
)

func TestEventsDoNotGrowWithTheAgentsWhoHadARole(t *testing.T) {
	const bidders = 500
	m := open(t, acre(t, "p", "s0 cfp ?a ?b ? s1", "s1 propose ??bidder ?a ? s1", "s1 inform ?a ?b ? s2"))
	say(t, m, "cfp a b id=c")
	for i := range bidders {
		e := say(t, m, fmt.Sprintf("propose x%d a id=c", i))[0]
		if len(e.Fluents)+e.Unlisted != i+2 || len(e.Fluents) > 34 || !strings.Contains(fmt.Sprint(e.Fluents), fmt.Sprintf("CC(x%d,", i)) {
			t.Fatalf("bidder %d leaves %d unlisted, and %v", i, e.Unlisted, e.Fluents)
		}
	}
	same(t, []int{len(m.Conversations()[0].Fluents), m.Summary().OpenCommitments}, []int{bidders + 1, bidders + 1})
	last := say(t, m, "inform a b id=c")[0]
	same(t, []int{len(last.Fluents), last.Unlisted}, []int{bidders + 2, 0})
}

// The checker is told only of changes, so what it holds must keep up with the threads, through forks and cancels too.
func TestConstraintsSeeTheFluentsOfEveryAgentWhoHadARole(t *testing.T) {
	protocol := acre(t, "p", "s0 request ?a ??b job s1", "s1 request ?a ??b job s1", "s1 agree ??b ?a ? s1", "s1 inform ??b ?a done s1", "s1 confirm ?a ?b bye s2")
	constraints := file(t, "c.ltl", "held(F) :- holds(_, F).")
	for seed := range uint64(20) {
		random, m := rand.New(rand.NewPCG(seed, 0)), open(t, protocol, constraints)
		say(t, m, "request a x0 job id=c")
		for i := 0; i < 60 && m.Open() > 0; i++ {
			form := pick(random, "request a x%d job", "agree x%d a", "inform x%d a done")
			switch i {
			case 30:
				form = "request a x%d,x9 job"
			case 50:
				form = "cancel a x%d"
			}
			say(t, m, fmt.Sprintf(form, random.IntN(5))+" id=c")
			open := m.Conversations()
			if i >= 50 && len(open) < 2 {
				break // A finished thread's fluents stay until the conversation ends.
			}
			var got []string
			for _, solution := range must(m.Ask("held(F)")) {
				got = append(got, solution[0].Value.String())
			}
			slices.Sort(got)
			same(t, got, fluentsOf(open))
		}
	}
}

func fluentsOf(threads []monitor.Status) (all []string) {
	for _, thread := range threads {
		all = append(all, thread.Fluents...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestConstraintsSeeAMessageOnceForEachReceiver(t *testing.T) {
	m := open(t, "fipa-propose", file(t, "c.ltl", "sent(N) :- N = count(message(_, reject-proposal, _, _, _))."))
	say(t, m, "propose x a", "propose y a", "reject-proposal a x,stranger,y")
	same(t, values(must(m.Ask("sent(N)"))[0]), []string{"N=3"})
}
