package monitor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// plan is what one message would do. Making it moves nothing, so every receiver
// is matched against the conversations as they were before the message.
type plan struct {
	*Monitor
	msg   *message.Message
	steps []step
	// number tells this plan from earlier ones.
	number int
	// starting is the protocol that an earlier receiver's thread is to start.
	starting *script

	own   []*thread
	tried []step
}

// mostNamed is how many rivals a reason lists before "others", who are at least two.
const mostNamed = 3

func (p *plan) make(ctx context.Context, msg *message.Message) error {
	p.msg, p.steps, p.starting = msg, p.steps[:0], nil
	p.number++
	if len(p.scripts) == 0 {
		return nil
	}
	known := p.register.byID[msg.ConversationID]
	if known == nil && msg.ConversationID != "" {
		if outcome, finished := p.register.outcomeOf(msg.ConversationID); finished {
			p.refuse(step{kind: Unmatched, reason: "the conversation has finished: " + how(outcome) + p.lateAnswer(outcome)})
			return nil
		}
	}
	receivers := msg.Receivers
	if len(receivers) == 0 {
		receivers = []string{""}
	}
	for _, receiver := range receivers {
		start := len(p.steps)
		if err := p.deliver(ctx, known, receiver); err != nil {
			return err
		}
		if start < len(p.steps) && p.steps[start].transition != nil && p.steps[start].transition.isJoint() {
			p.steps = slices.Delete(p.steps, 0, start)
			break
		}
	}
	p.reconcile(known)
	return nil
}

// reconcile settles what depends on all of a message's receivers.
func (p *plan) reconcile(known *conversation) {
	isAmbiguous, isKnown := false, false
	for i := range p.steps {
		isAmbiguous, isKnown = isAmbiguous || p.steps[i].kind == Ambiguous, isKnown || !p.steps[i].isStranger
	}
	if isAmbiguous {
		p.steps = slices.DeleteFunc(p.steps, func(s step) bool { return s.kind != Ambiguous && s.kind != Unmatched })
	} else if known != nil && !isKnown {
		receiver := p.steps[0].receiver
		p.steps = p.steps[:0]
		p.fail(known.threads, receiver)
	}
}

// deliver plans what the message does for one of its receivers.
func (p *plan) deliver(ctx context.Context, c *conversation, receiver string) error {
	if p.msg.ConversationID == "" {
		switch candidates := p.candidates(p.msg, receiver); {
		case len(candidates) == 1 && candidates[0].isOnly && len(candidates[0].conversation.threads) == 1:
			p.steps = append(p.steps, candidates[0])
			return nil
		case len(candidates) == 1:
			c = candidates[0].conversation
		case len(candidates) > 1:
			p.refuse(step{kind: Ambiguous, receiver: receiver, reason: "it has no conversation id, and could advance " +
				rivals(candidates, func(s step) string { return s.conversation.id })})
			return nil
		}
	}
	if c != nil {
		return p.advance(ctx, c, receiver)
	}
	return p.start(ctx, receiver)
}

func (p *plan) start(ctx context.Context, receiver string) error {
	p.tried = p.tried[:0]
	var room [4]step
	for _, s := range p.called(p.msg.Protocol) {
		if p.starting == nil || p.starting == s {
			for _, way := range s.fresh.try(room[:0], p.msg, receiver) {
				p.tried = keepBest(p.tried, 0, way)
			}
		}
	}
	if len(p.tried) == 0 {
		p.refuse(p.unmatched(receiver))
		return nil
	}
	if first := p.tried[0].thread; first != p.tried[len(p.tried)-1].thread {
		starts := slices.CompactFunc(p.tried, func(a, b step) bool { return a.thread == b.thread })
		p.refuse(step{kind: Ambiguous, receiver: receiver, reason: "it could start " + rivals(starts, func(s step) string { return s.thread.script.Name }) +
			"; name one in the message's protocol slot, or follow just one with --protocol"})
		return nil
	}
	s, err := p.choose(ctx, p.tried)
	if s.kind == Ambiguous {
		p.refuse(step{kind: Ambiguous, receiver: receiver, reason: s.reason, expected: s.expected})
	} else {
		s.kind, p.starting = Started, s.thread.script
		p.steps = append(p.steps, s)
	}
	return err
}

// openings returns the messages that would start a protocol of some name, or any.
func (m *Monitor) openings(protocol string) (all []Expectation) {
	for _, s := range m.called(protocol) {
		for _, e := range s.fresh.expected() {
			e.Protocol = s.Name
			all = append(all, e)
		}
	}
	return all
}

// markRivals marks the openings that read the same as one of another protocol.
func markRivals(openings []Expectation) {
	first, contested := map[string]string{}, map[string]bool{}
	for _, e := range openings {
		text := e.String()
		first[text] = cmp.Or(first[text], e.Protocol)
		contested[text] = contested[text] || first[text] != e.Protocol
	}
	for i := range openings {
		openings[i].NeedsProtocol = contested[openings[i].String()]
	}
}

// distinct keeps the first of the expectations that read the same.
func distinct(all []Expectation) []Expectation {
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(e Expectation) bool {
		text := e.String()
		isRepeat := seen[text]
		seen[text] = true
		return isRepeat
	})
}

func (p *plan) advance(ctx context.Context, c *conversation, receiver string) error {
	threads := c.threads
	if len(threads) > 1 {
		if p.own = c.between(p.own[:0], p.msg.Sender, receiver); len(p.own) > 0 {
			threads = p.own
		} else if p.join(c, receiver) {
			return nil
		}
	}
	if fitted, err := p.advanceEach(ctx, threads, receiver); fitted || err != nil {
		return err
	}
	switch isStranger := len(c.between(nil, p.msg.Sender, receiver)) == 0; {
	case isStranger && p.join(c, receiver):
	case isStranger && len(threads) > 1 || p.msg.ConversationID == "":
		p.refuse(step{kind: Unmatched, receiver: receiver, conversation: c, isStranger: true,
			reason: fmt.Sprintf("no thread of the conversation is between %s and %s", called(p.msg.Sender), called(receiver))})
	case !slices.ContainsFunc(threads, func(t *thread) bool { return !t.over }):
		p.refuse(step{kind: Unmatched, receiver: receiver, conversation: c, thread: threads[0], reason: "its thread has finished: " + how(threads[0].outcome)})
	default:
		p.fail(threads, receiver)
	}
	return nil
}

func (p *plan) fail(threads []*thread, receiver string) {
	for _, t := range threads {
		if !t.over {
			p.steps = append(p.steps, step{kind: Failed, receiver: receiver, conversation: t.conversation, thread: t, reason: p.misfit(t, receiver), expected: t.expected()})
		}
	}
}

func (p *plan) advanceEach(ctx context.Context, threads []*thread, receiver string) (fitted bool, err error) {
	for _, t := range threads {
		if t.over {
			continue
		}
		if p.tried = t.try(p.tried[:0], p.msg, receiver); len(p.tried) > 0 {
			s, err := p.choose(ctx, p.tried)
			if err != nil {
				return false, err
			}
			p.steps, fitted = append(p.steps, s), true
		}
	}
	return fitted, nil
}

// join plans another thread of a conversation, if the message is a copy of its first with
// a reply-with of its own. That is how JADE sends one message to several receivers.
func (p *plan) join(c *conversation, receiver string) bool {
	if p.msg.ReplyWith == "" || p.msg.ReplyWith == c.opening.replyWith || !c.opening.isRepeatedBy(p.msg) {
		return false
	}
	if p.tried = c.threads[0].script.fresh.try(p.tried[:0], p.msg, receiver); len(p.tried) == 0 {
		return false
	}
	p.tried[0].kind, p.tried[0].conversation = Started, c
	p.steps = append(p.steps, p.tried[0])
	return true
}

// choose returns the one of a thread's steps to take. Several are ambiguous unless all come to the same.
func (p *plan) choose(ctx context.Context, steps []step) (step, error) {
	first, t := steps[0], steps[0].thread
	for _, other := range steps[1:] {
		same, err := comeToTheSame(ctx, first, other)
		if err != nil {
			return step{}, err
		}
		if !same {
			s := step{kind: Ambiguous, receiver: first.receiver, thread: t, conversation: t.conversation}
			s.reason = fmt.Sprintf("from %s of %s it could take %s", t.state().Name, t.script.Name, rivals(steps, func(s step) string { return s.transition.Name }))
			for _, rival := range steps {
				s.expected = append(s.expected, rival.transition.expectation(t.bindings))
			}
			if len(first.transition.Topics) > 0 {
				s.reason += "; a content that names the act, or its content's class, would choose"
			}
			return s, nil
		}
	}
	return first, nil
}

func comeToTheSame(ctx context.Context, a, b step) (bool, error) {
	walker, from := a.thread.script.walker, a.thread.node
	afterA, errA := walker.Step(ctx, from, a.transition.number)
	afterB, errB := walker.Step(ctx, from, b.transition.number)
	if err := cmp.Or(errA, errB); err != nil {
		return false, err
	}
	return afterA.Equal(afterB) && slices.EqualFunc(a.bindings, b.bindings, func(x, y term.Binding) bool {
		return x.Name == y.Name && x.Value.Equal(y.Value)
	}), nil
}

// refuse adds a fault, unless the last receiver met the same.
func (p *plan) refuse(s step) {
	if last := len(p.steps) - 1; last >= 0 && p.steps[last].reason == s.reason && p.steps[last].thread == s.thread {
		return
	}
	if s.receiver == "" && len(p.msg.Receivers) > 0 {
		s.receiver = p.msg.Receivers[0]
	}
	p.steps = append(p.steps, s)
}
