package monitor

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// script is a protocol, ready to be followed.
type script struct {
	*model.Machine
	walker      *model.Walker
	transitions []transition
	// hasCancelExchange says that a cancel needs no transition.
	hasCancelExchange bool
	// answerless says that the protocol has its own cancel, after which it takes no inform.
	answerless bool
	// fresh is a thread in which nothing has been said.
	fresh thread
	// contents has the term for the content of each fluent that a checker has been told of.
	contents map[string]term.Term
}

// transition is a way on, and the messages that take it.
type transition struct {
	*model.Transition
	script *script
	number int
	// senders and receivers are actors of the script's walker.
	senders, receivers []int
	// patterns are the sender, the first receiver and the content.
	patterns [3]term.Term
	// cue is a topic that tells the transition from others that the same message would fit, if it needs one.
	cue string
	// contradictions remembers, for names of the ontology's contents, whether each rules the transition out.
	contradictions map[string]bool
}

func newScript(ctx context.Context, p *model.Protocol) (*script, error) {
	machine, err := p.Machine(ctx)
	if err != nil {
		return nil, err
	}
	walker, err := p.Walk(ctx)
	if err != nil {
		return nil, err
	}
	s := &script{Machine: machine, walker: walker, contents: map[string]term.Term{}}
	s.fresh = thread{script: s, node: walker.Start}
	for i := range machine.Transitions {
		t := transition{Transition: &machine.Transitions[i], script: s, number: i, contradictions: map[string]bool{}}
		t.senders, t.receivers = walker.Parties(i)
		t.patterns = [3]term.Term{t.Sender, t.Receiver, t.Content}
		s.transitions = append(s.transitions, t)
		confirms := func(next int) bool { return machine.Transitions[next].Takes(confirmCancel) }
		s.answerless = s.answerless || t.Takes(cancel) && !slices.ContainsFunc(machine.States[t.To].Out, confirms)
	}
	s.chooseCues()
	return s, nil
}

func (s *script) chooseCues() {
	type way struct {
		from           int
		heading, topic string
	}
	ways, alike := make([]way, len(s.transitions)), map[way]int{}
	for i := range s.transitions {
		if t := &s.transitions[i]; len(t.Topics) > 0 {
			ways[i] = way{from: t.From, heading: t.expectation(nil).String()}
			alike[ways[i]]++
			for _, topic := range t.Topics {
				alike[way{t.From, ways[i].heading, topic}]++
			}
		}
	}
	for i, w := range ways {
		t := &s.transitions[i]
		own := slices.IndexFunc(t.Topics, func(topic string) bool { return alike[way{w.from, w.heading, topic}] == 1 })
		if alike[w] > 1 && own >= 0 {
			t.cue = t.Topics[own]
		}
	}
}

// isJoint reports whether the transition's one act has several receivers, who then share a thread.
func (t *transition) isJoint() bool { return len(t.Receivers) > 1 }

// excludes reports whether a content's functor alone rules the transition out, as it does most of a repository's.
func (t *transition) excludes(content *term.Term) bool {
	pattern := &t.patterns[2]
	return pattern.Text != content.Text && !pattern.IsVariable() && !content.IsVariable()
}

// match returns the bindings after a message to one of its receivers, if it fits.
func (t *transition) match(msg *message.Message, receiver string, b term.Bindings) (term.Bindings, bool) {
	if t.excludes(&msg.Content) || !t.Takes(msg.Performative) || len(t.Topics) > 0 && t.isContradictedBy(msg) {
		return nil, false
	}
	if t.isJoint() {
		return t.matchJoint(msg, b)
	}
	values := [3]term.Term{party(msg.Sender, t.Sender, b), party(receiver, t.Receiver, b), msg.Content}
	return term.MatchAll(t.patterns[:], values[:], b)
}

// party returns an agent as a value for a pattern. One that the message leaves out is a blank for a free role, and so binds none.
func party(agent string, pattern term.Term, b term.Bindings) term.Term {
	if agent == "" && b.Apply(pattern).IsVariable() {
		return term.Term{Kind: term.Any}
	}
	return term.Const(agent)
}

// matchJoint gives each receiver the part that is bound to it or has its name, and the rest in order.
func (t *transition) matchJoint(msg *message.Message, b term.Bindings) (term.Bindings, bool) {
	if len(msg.Receivers) != len(t.Receivers) {
		return nil, false
	}
	patterns, values := []term.Term{t.Sender, t.Content}, []term.Term{party(msg.Sender, t.Sender, b), msg.Content}
	var free []term.Term
	rest := slices.Clone(msg.Receivers)
	for _, pattern := range t.Receivers {
		if i := slices.Index(rest, b.Apply(pattern).Text); i >= 0 {
			patterns, values = append(patterns, pattern), append(values, term.Const(rest[i]))
			rest = slices.Delete(rest, i, i+1)
		} else {
			free = append(free, pattern)
		}
	}
	for _, receiver := range rest {
		values = append(values, term.Const(receiver))
	}
	return term.MatchAll(append(patterns, free...), values, b)
}

// rank says how well a message that fits the transition suits it. The highest wins.
func (t *transition) rank(msg *message.Message) (rank int) {
	if t.isNamedBy(msg) {
		rank += 2
	}
	if t.isJoint() {
		rank++
	}
	return rank
}

func (t *transition) expectation(b term.Bindings) Expectation {
	e := Expectation{Sender: b.Apply(t.Sender), Content: b.Apply(t.Content), Topics: t.Topics}
	if len(t.Performatives) > 0 {
		e.Performative = t.Performatives[0]
	}
	if t.cue != "" {
		e.Content = term.Const(t.cue)
	}
	for _, receiver := range t.Receivers {
		e.Receivers = append(e.Receivers, b.Apply(receiver))
	}
	return e
}
