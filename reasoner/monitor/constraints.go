package monitor

import (
	"slices"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// tell passes on to the checker what a message, or with none the clock, did to each conversation.
func (m *Monitor) tell(msg *message.Message, now time.Time, steps []step) error {
	if m.checker == nil {
		return nil
	}
	var conversations []*conversation
	for i := range steps {
		if c := steps[i].conversation; c != nil && !slices.Contains(conversations, c) {
			conversations = append(conversations, c)
		}
	}
	if len(conversations) == 0 {
		return m.pronounce(m.checker.Update(temporal.Update{Message: msg, Time: now, Conversation: msg.ConversationID}))
	}
	for _, c := range conversations {
		update := temporal.Update{Message: msg, Time: now, Conversation: c.id, Protocol: c.threads[0].script.Name, Started: c.isNew}
		if len(conversations) > 1 {
			update.Message = shareOf(*msg, steps, c)
		}
		if c.isNew = false; c.open == 0 {
			update.Outcome = c.outcome().String()
		}
		for i := range steps {
			if s := &steps[i]; m.readsFluents && s.conversation == c && s.thread != nil {
				s.thread.confide(&update)
			}
		}
		if err := m.pronounce(m.checker.Update(update)); err != nil {
			return err
		}
	}
	return nil
}

// shareOf returns a message without the receivers for whom it belongs to other conversations.
func shareOf(msg message.Message, steps []step, c *conversation) *message.Message {
	msg.Receivers = slices.DeleteFunc(slices.Clone(msg.Receivers), func(receiver string) bool {
		return slices.ContainsFunc(steps, func(s step) bool { return s.receiver == receiver && s.conversation != nil && s.conversation != c })
	})
	return &msg
}

// toldFluent is a fluent as it is printed, and as the checker knows it.
type toldFluent struct {
	text string
	term term.Term
}

// confide adds to an update how the thread's fluents have changed since the last.
func (t *thread) confide(update *temporal.Update) {
	byText := func(f toldFluent, text string) int { return strings.Compare(f.text, text) }
	holding := make([]toldFluent, 0, len(t.node.Fluents)+len(t.shelved))
	for f := range t.fluents {
		text := f.String()
		if i, isTold := slices.BinarySearchFunc(t.told, text, byText); isTold {
			holding = append(holding, t.told[i])
		} else {
			holding = append(holding, toldFluent{text, termOf(f.Fluent, f.cast)})
		}
	}
	// The walker's own order depends on what other conversations have met before.
	slices.SortFunc(holding, func(a, b toldFluent) int { return byText(a, b.text) })
	for _, f := range holding {
		if _, isTold := slices.BinarySearchFunc(t.told, f.text, byText); !isTold {
			update.Initiated = append(update.Initiated, f.term)
		}
	}
	for _, f := range t.told {
		if _, holds := slices.BinarySearchFunc(holding, f.text, byText); !holds {
			update.Terminated = append(update.Terminated, f.term)
		}
	}
	t.told = holding
}

func termOf(f *model.Fluent, cast []string) term.Term {
	if f.Symbol == "" {
		if content, err := term.Parse(f.Content); err == nil {
			return content
		}
		return term.Const(f.Content)
	}
	var args []term.Term
	for _, actor := range f.Actors {
		args = append(args, term.Const(cast[actor]))
	}
	for _, inner := range f.Inner {
		args = append(args, termOf(inner, cast))
	}
	return term.New(f.Symbol, args...)
}

// pronounce makes events of the checker's verdicts, and returns its error.
func (m *Monitor) pronounce(verdicts []temporal.Verdict, err error) error {
	for _, v := range verdicts {
		kind := Violation
		if v.Kind == temporal.Prevented {
			kind = Prevented
		}
		e := m.emit(kind, nil)
		e.Conversation, e.Bindings, e.Constraint, e.Reason = v.Conversation, v.Bindings, v.Constraint, v.Reason
	}
	return err
}
