package monitor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

func how(outcome Kind) string {
	return map[Kind]string{Ended: "it ended", Failed: "it failed", Timeout: "it timed out", Cancelled: "it was cancelled"}[outcome]
}

const ownCancel = "; a cancel that takes a protocol's own transition gets no answer, unless that has a transition too"

// lateAnswer explains a message that may be meant to confirm the cancel that ended its conversation.
func (p *plan) lateAnswer(outcome Kind) string {
	if outcome == Ended && p.msg.Performative == confirmCancel &&
		slices.ContainsFunc(p.called(p.msg.Protocol), func(s *script) bool { return s.answerless }) {
		return ownCancel
	}
	return ""
}

func (p *plan) unmatched(receiver string) step {
	s, named := step{kind: Unmatched, receiver: receiver}, p.called(p.msg.Protocol)
	if s.expected = distinct(p.openings(p.msg.Protocol)); len(named) == 0 {
		s.reason = "no protocol is called " + p.msg.Protocol
	} else if p.msg.ConversationID == "" {
		s.reason = "it advances no open conversation, and starts no protocol"
	} else {
		s.reason = "no conversation has its id, and it starts no protocol"
	}
	for _, script := range named {
		for _, number := range script.States[0].Out {
			way := &script.transitions[number]
			if len(way.Topics) > 0 && way.Takes(p.msg.Performative) && way.isContradictedBy(p.msg) {
				s.reason += "; " + way.contradiction(p.msg)
				return s
			}
		}
	}
	return s
}

// misfit says why the message takes no transition of a thread.
func (p *plan) misfit(t *thread, receiver string) string {
	msg := p.msg
	reason := fmt.Sprintf("%s is not expected in state %s", msg.Performative, t.state().Name)
	if c := t.conversation; c.opening.isRepeatedBy(msg) && len(c.between(nil, receiver, receiver)) == 0 {
		reason += "; a copy of the first message starts another thread only if it has a reply-with of its own"
	} else if msg.Performative == confirmCancel && t.followsOwnCancel() {
		reason += ownCancel
	}
	for _, number := range t.state().Out {
		way := &t.script.transitions[number]
		fits := func(pattern term.Term, agent string) bool {
			_, fits := term.Match(pattern, term.Const(agent), t.bindings)
			return fits
		}
		switch want := way.expectation(t.bindings); {
		case !way.Takes(msg.Performative):
		case !fits(way.Sender, msg.Sender):
			reason = fmt.Sprintf("the sender is %s, not %s", called(msg.Sender), want.Sender.Plain())
		case way.isJoint():
			reason = fmt.Sprintf("it must go to just the %d receivers of %s", len(way.Receivers), way.Name)
		case !fits(way.Receiver, receiver):
			reason = fmt.Sprintf("the receiver is %s, not %s", called(receiver), want.Receivers[0].Plain())
		case len(way.Topics) > 0 && way.isContradictedBy(msg):
			return way.contradiction(msg)
		case msg.Content.Kind == term.Absent:
			return "it has no content to match " + want.Content.String()
		default:
			return fmt.Sprintf("the content %s does not match %s", brief(msg.Content), want.Content)
		}
	}
	return reason
}

func (t *thread) followsOwnCancel() bool {
	return slices.ContainsFunc(t.script.transitions, func(way transition) bool { return way.To == t.node.State && way.Takes(cancel) })
}

func called(agent string) string { return cmp.Or(agent, "nobody") }

func brief(content term.Term) string { return source.Brief(content.String()) }

// rivals lists the first of several steps, as in "a, b or c".
func rivals(steps []step, name func(step) string) string {
	var names []string
	for _, s := range steps[:min(len(steps), mostNamed+1)] {
		names = append(names, name(s))
	}
	if len(steps) > mostNamed+1 {
		names[mostNamed] = "others"
	}
	return english.WordSeries(names, "or")
}
