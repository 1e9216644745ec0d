package machine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// said is a request or an offer: the decider may accept it, and the debtor then owes its content.
type said struct{ performative, asker, decider, debtor, creditor, content string }

func (s said) isOffer() bool { return s.performative == "propose" }

func (s said) owed() string { return fmt.Sprintf("C(%s,%s,%s)", s.debtor, s.creditor, s.content) }

func (s said) pending() string {
	return fmt.Sprintf("CC(%s,%s,accept(%s,%s,%s),%[5]s)", s.debtor, s.creditor, s.decider, s.asker, s.content)
}

// walker follows the manual's rules for one path, keeping all that was ever said.
type walker struct {
	history []said
	held    map[string]bool
	// outOfOrder counts the answers to something other than the last request or offer.
	outOfOrder int
}

func (w *walker) latest(fits func(said) bool) (said, bool) {
	for i, s := range slices.Backward(w.history) {
		if (w.held[s.owed()] || w.held[s.pending()]) && fits(s) {
			w.outOfOrder += min(1, len(w.history)-1-i)
			return s, true
		}
	}
	return said{}, false
}

// end leaves an offer open that was made anew after it was accepted.
func (w *walker) end(s said) {
	if delete(w.held, s.owed()); !s.isOffer() {
		delete(w.held, s.pending())
	}
}

func (w *walker) say(performative, from, to, content string) {
	otherWay := func(s said) bool { return s.asker == to && s.decider == from }
	switch performative {
	case "request", "cfp", "subscribe":
		if content == "?" {
			content = performative
		}
		w.open(said{performative, from, to, to, from, content})
	case "propose":
		if s, found := w.latest(func(s said) bool { return otherWay(s) && !s.isOffer() }); found && s.performative != "subscribe" {
			w.end(s)
		}
		w.open(said{performative, from, to, from, to, strings.Replace(content, "?", "proposal", 1)})
	case "agree":
		if s, found := w.latest(otherWay); found {
			w.accept(s)
		}
	case "refuse":
		if s, found := w.latest(otherWay); found {
			w.held[fmt.Sprintf("reject(%s,%s,%s)", from, to, s.content)] = true
		}
	case "cancel":
		if s, found := w.latest(func(s said) bool { return !s.isOffer() && s.asker == from && s.decider == to }); found {
			w.end(s)
		}
	default:
		w.assert(performative, from, to)
	}
}

func (w *walker) open(s said) { w.history, w.held[s.pending()] = append(w.history, s), true }

// accept also accepts a plain request, which is above the others that state no content.
func (w *walker) accept(s said) {
	w.held[fmt.Sprintf("accept(%s,%s,%s)", s.decider, s.asker, s.content)] = true
	general := s
	if s.content == "cfp" || s.content == "subscribe" {
		general.content = "request"
	}
	for _, s := range []said{s, general} {
		if w.held[s.pending()] {
			delete(w.held, s.pending())
			w.held[s.owed()] = true
		}
	}
}

func (w *walker) assert(performative, from, to string) {
	awaited := func(s said) bool { return s.debtor == from && (!s.isOffer() || w.held[s.owed()]) }
	s, found := w.latest(func(s said) bool { return awaited(s) && s.creditor == to })
	if !found {
		s, found = w.latest(awaited)
	}
	switch {
	case !found && performative == "inform":
		w.held["inform"] = true
	case !found:
		w.held["failure(failure)"] = true
	case performative == "inform":
		w.held["result("+s.content+")"] = true
	default:
		w.held["failure("+s.content+")"] = true
	}
	if found && s.creditor == to && (s.performative != "subscribe" || performative == "failure") {
		w.end(s)
	}
}

// randomMachine has joins and loops. Its lines are as [acre] takes them.
func randomMachine(random *rand.Rand) (lines []string) {
	states, roles := 4+random.IntN(4), []string{"?a", "?b", "?c"}[:2+random.IntN(4)/3]
	connect := func(from, to int) {
		kinds := strings.Fields("request:? request:x request:y cfp:? subscribe:? propose:? propose:z agree:? agree:? refuse:? cancel:? inform:? inform:? failure:?")
		if from < 2 {
			kinds = kinds[:7]
		}
		performative, content, _ := strings.Cut(kinds[random.IntN(len(kinds))], ":")
		order := random.Perm(len(roles))
		if asks := content != "?" || slices.Contains(strings.Fields("request cfp subscribe cancel"), performative); random.IntN(3) > 0 {
			order = map[bool][]int{true: {0, 1}, false: {1, 0}}[asks]
		}
		lines = append(lines, fmt.Sprintf("s%d s%d %s %s %s %s", from, to, performative, roles[order[0]], roles[order[1]], content))
	}
	for s := range states {
		connect(s, s+1)
		if random.IntN(2) == 0 {
			connect(s, s+1)
		}
	}
	for range 2 {
		connect(1+random.IntN(states-1), 1+random.IntN(states))
	}
	return lines
}

func TestRepliesAgreeWithANaiveWalk(t *testing.T) {
	outOfOrder := 0
	for seed := range uint64(200) {
		lines := randomMachine(rand.New(rand.NewPCG(seed, 7)))
		r := read(t, acre("random", lines...))
		byName := map[string]model.Transition{}
		for _, transition := range machineOf(t, r).Transitions {
			byName[transition.Name] = transition
		}
		for _, b := range must(r.Traces(t.Context(), "", protocol.TraceOptions{Limit: 150, Steps: true}))(t)[0].Branches {
			w := walker{held: map[string]bool{}}
			for i, step := range b.Steps {
				m := byName[step.Transition]
				w.say(m.Performatives[0], m.Sender.Text, m.Receiver.Text, m.Content.String())
				if want := slices.Sorted(maps.Keys(w.held)); !slices.Equal(step.Holds, want) {
					t.Fatalf("seed %d: after %v\n got %v\nwant %v\nin\n%s", seed, b.Transitions[:i+1], step.Holds, want, strings.Join(lines, "\n"))
				}
			}
			outOfOrder += w.outOfOrder
		}
	}
	if outOfOrder < 1000 {
		t.Errorf("only %d answers were to an earlier request than the last, so the walks show little", outOfOrder)
	}
}

func TestPathsThatJoinWithTheSameFluentsKeepTheirOrder(t *testing.T) {
	r := read(t, acre("p",
		"s x request ?a ?b x", "x both request ?a ?b y",
		"s y request ?a ?b y", "y both request ?a ?b x",
		"both end inform ?b ?a"))
	expect(t, traces(t, r), "CC(b,a,accept(b,a,x),x) result(y)", "CC(b,a,accept(b,a,y),y) result(x)")
}
