package relate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

// This file makes large protocols, and pairs of them whose relation is known.

func inform(content string) branchtest.Act {
	return branchtest.Act{Force: branchtest.Inform, Sender: "A", Receiver: "B", Content: content}
}

// question is asked, accepted and answered.
func question(asker, teller, content string) []branchtest.Act {
	return []branchtest.Act{
		{Force: branchtest.Request, Sender: asker, Receiver: teller, Content: content},
		{Force: branchtest.Accept, Sender: teller, Receiver: asker, Content: content},
		{Force: branchtest.Answer, Sender: teller, Receiver: asker, Content: content},
	}
}

func topics(prefix string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}

func anyQuestion(prefix string, n int) (choice branchtest.Choice) {
	for _, topic := range topics(prefix, n) {
		choice = append(choice, question("A", "B", topic))
	}
	return choice
}

// fan is one choice among n questions.
func fan(n int) branchtest.Plan { return branchtest.Series(anyQuestion("X", n)) }

// product is a row of choices among ten questions, with n branches.
func product(n int) branchtest.Plan {
	var choices []branchtest.Choice
	for ; n > 1; n /= 10 {
		choices = append(choices, anyQuestion(fmt.Sprint("X", len(choices), "_"), 10))
	}
	return branchtest.Series(choices...)
}

// tree is a binary tree of questions, all different, with n leaves.
func tree(n int) (p branchtest.Plan) {
	var grow func(from branch.Control, leaves int)
	grow = func(from branch.Control, leaves int) {
		if leaves == 1 {
			p.Final = append(p.Final, from)
			return
		}
		for _, share := range []int{leaves / 2, leaves - leaves/2} {
			to := p.NewControl()
			p.Join(from, to, question("A", "B", fmt.Sprint("X", to))...)
			grow(to, share)
		}
	}
	grow(0, n)
	return p
}

// converging is n two-way choices in a row, with three traces between them.
func converging(n int) branchtest.Plan {
	return branchtest.Series(slices.Repeat([]branchtest.Choice{anyQuestion("X", 2)}, n)...)
}

// diamonds is n two-way choices in a row, each about a topic of its own, whose two ways have one effect.
func diamonds(n int) branchtest.Plan {
	var choices []branchtest.Choice
	for _, topic := range topics("X", n) {
		acts := question("A", "B", topic)
		choices = append(choices, branchtest.Choice{acts, acts[1:]})
	}
	return branchtest.Series(choices...)
}

// diverging is n two-way choices in a row, all with different effects.
func diverging(n int) branchtest.Plan {
	var choices []branchtest.Choice
	for _, topic := range topics("X", n) {
		choices = append(choices, branchtest.Choice{{inform(topic)}, {inform("Not" + topic)}})
	}
	return branchtest.Series(choices...)
}

// chain is one branch of n steps, each of which adds a fluent.
func chain(n int) branchtest.Plan {
	var acts []branchtest.Act
	for _, topic := range topics("X", n) {
		acts = append(acts, inform(topic))
	}
	return branchtest.Series(branchtest.Choice{acts})
}

func menu(n int) branchtest.Plan { return branchtest.Menu(topics("X", n)...) }

// relay passes a question along n actors, on the topic given for each hop.
func relay(n int, topic func(hop int) string) branchtest.Plan {
	var acts []branchtest.Act
	for hop := range n - 1 {
		acts = append(acts, question(fmt.Sprint("A", hop), fmt.Sprint("A", hop+1), topic(hop))...)
	}
	return branchtest.Series(branchtest.Choice{acts})
}

func signedRelay(n int) branchtest.Plan {
	return relay(n, func(hop int) string { return fmt.Sprint("X", hop) })
}

func plainRelay(n int) branchtest.Plan { return relay(n, func(int) string { return "X0" }) }

// rings is n actors who each ask the next the same question, in rings of three and
// then one larger. Nothing tells the roles apart until a ring closes.
func rings(n int) branchtest.Plan {
	var acts []branchtest.Act
	for first, size := 0, 3; first < n; first += size {
		if first >= n/2 {
			size = n - first
		}
		for i := range size {
			acts = append(acts, question(fmt.Sprint("A", (first+i)*7%n), fmt.Sprint("A", (first+(i+1)%size)*7%n), "X0")...)
		}
	}
	return branchtest.Series(branchtest.Choice{acts})
}

// poll asks each of n actors the same question in turn.
func poll(n int) branchtest.Plan {
	var acts []branchtest.Act
	for _, voter := range topics("B", n) {
		acts = append(acts, question("A", voter, "X0")...)
	}
	return branchtest.Series(branchtest.Choice{acts})
}

// tender asks any one of n actors, who may refuse.
func tender(n int) branchtest.Plan {
	var choice branchtest.Choice
	for _, bidder := range topics("B", n) {
		acts := question("A", bidder, "X0")
		choice = append(choice, acts, []branchtest.Act{acts[0], {Force: branchtest.Reject, Sender: bidder, Receiver: "A", Content: "X0"}})
	}
	return branchtest.Series(choice)
}

func rewrite(p branchtest.Plan, change func(*branchtest.Act)) branchtest.Plan {
	p.Transitions = slices.Clone(p.Transitions)
	for i := range p.Transitions {
		change(&p.Transitions[i].Act)
	}
	return p
}

// withRoles renames the actors, so that their order is reversed.
func withRoles(p branchtest.Plan) branchtest.Plan {
	mirror := func(name string) string {
		return "r" + strings.Map(func(r rune) rune {
			if r >= 'A' {
				return 'A' + 'Z' - r
			}
			return '0' + '9' - r
		}, name)
	}
	return rewrite(p, func(a *branchtest.Act) { a.Sender, a.Receiver = mirror(a.Sender), mirror(a.Receiver) })
}

// A variation makes a right protocol out of a left one. It is given a world that does not yet hold the left's contents.
type variation struct {
	name string
	of   func(w *branchtest.World, left branchtest.Plan) branchtest.Plan
}

func variations() []variation {
	return []variation{
		{"equal", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan { return p }},
		{"general", func(w *branchtest.World, p branchtest.Plan) branchtest.Plan {
			return rewrite(p, func(a *branchtest.Act) {
				w.Content(a.Content, "Any"+a.Content)
				a.Content = "Any" + a.Content
			})
		}},
		{"unrelated", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan {
			return rewrite(p, func(a *branchtest.Act) { a.Content = "Other" + a.Content })
		}},
		{"edited", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan { return edit(p) }},
		{"classified", func(w *branchtest.World, p branchtest.Plan) branchtest.Plan {
			// The contents form a binary tree of classes, so that each is comparable with many.
			classes, seen := []string{"Other"}, map[string]bool{}
			for _, t := range p.Transitions {
				if !seen[t.Content] {
					w.Content(t.Content, classes[(len(classes)-1)/2])
					classes, seen[t.Content] = append(classes, t.Content), true
				}
			}
			return edit(p)
		}},
		{"rewired", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan {
			// The first and the last acceptance go to each other's askers.
			first, last := p.Transitions[0].Act, p.Transitions[len(p.Transitions)-1].Act
			return rewrite(p, func(a *branchtest.Act) {
				if a.Force == branchtest.Accept && a.Receiver == first.Sender && a.Sender == first.Receiver {
					a.Receiver = last.Receiver
				} else if a.Force == branchtest.Accept && a.Receiver == last.Receiver && a.Sender == last.Sender {
					a.Receiver = first.Sender
				}
			})
		}},
		{"longer", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan { return appendAct(p, "Thanks") }},
		{"wrapped", func(_ *branchtest.World, p branchtest.Plan) branchtest.Plan {
			return prependAct(appendAct(p, "Thanks"), "Hello")
		}},
	}
}

// edit replaces one content throughout.
func edit(p branchtest.Plan) branchtest.Plan {
	edited := p.Transitions[len(p.Transitions)/2].Content
	return rewrite(p, func(a *branchtest.Act) {
		if a.Content == edited {
			a.Content = "Other"
		}
	})
}

func informLike(p branchtest.Plan, content string) branchtest.Act {
	act := p.Transitions[0].Act
	act.Force, act.Content = branchtest.Inform, content
	return act
}

// appendAct ends every branch with one more step.
func appendAct(p branchtest.Plan, content string) branchtest.Plan {
	p.Transitions = slices.Clone(p.Transitions)
	end := p.NewControl()
	for _, final := range slices.Compact(slices.Sorted(slices.Values(p.Final))) {
		p.Join(final, end, informLike(p, content))
	}
	p.Final = []branch.Control{end}
	return p
}

// prependAct begins every branch with one more step.
func prependAct(p branchtest.Plan, content string) branchtest.Plan {
	p.Transitions = slices.Clone(p.Transitions)
	start := p.NewControl()
	for i := range p.Transitions {
		for _, end := range []*branch.Control{&p.Transitions[i].From, &p.Transitions[i].To} {
			if *end == 0 {
				*end = start
			}
		}
	}
	p.Join(0, start, informLike(p, content))
	return p
}
