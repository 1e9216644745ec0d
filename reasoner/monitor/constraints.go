package monitor

import (
	"slices"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// tell passes on to the checker what a message, or with none the clock, did to each conversation.
func (m *Monitor) tell(msg *message.Message, now time.Time, steps []step) (err error) {
	if m.checker == nil {
		return nil
	}
	var conversations []*conversation
	for i := range steps {
		if c := steps[i].conversation; c != nil {
			if c.steps = append(c.steps, &steps[i]); len(c.steps) == 1 {
				conversations = append(conversations, c)
			}
		}
	}
	if len(conversations) == 0 {
		return m.pronounce(m.checker.Update(temporal.Update{Message: msg, Time: now, Conversation: msg.ConversationID}))
	}
	for i, c := range conversations {
		update := temporal.Update{Message: msg, Time: now, Conversation: c.id, Protocol: c.threads[0].script.Name, Started: c.isNew}
		if len(conversations) > 1 {
			update.Message = shareOf(*msg, c.steps)
			if i == 0 {
				update.Message.Receivers = append(update.Message.Receivers, strays(msg, steps)...)
			}
		}
		if c.isNew = false; c.open == 0 {
			update.Outcome = c.outcome().String()
		}
		for _, s := range c.steps {
			if m.readsFluents && s.thread != nil {
				s.thread.confide(&update)
			}
		}
		if c.steps = nil; err == nil {
			err = m.pronounce(m.checker.Update(update))
		}
	}
	return err
}

// shareOf returns a message with just the receivers of some steps.
func shareOf(msg message.Message, steps []*step) *message.Message {
	msg.Receivers = nil
	for _, s := range steps {
		msg.Receivers = append(msg.Receivers, s.receiver)
	}
	msg.Receivers = slices.Compact(msg.Receivers)
	return &msg
}

// strays returns the receivers for whom a message belongs to no conversation.
func strays(msg *message.Message, steps []step) []string {
	placed := map[string]bool{}
	for i := range steps {
		if steps[i].conversation != nil {
			placed[steps[i].receiver] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(msg.Receivers), func(receiver string) bool { return placed[receiver] })
}

// toldFluent is a fluent as it is printed, and as the checker knows it.
type toldFluent struct {
	shelfKey
	term term.Term
}

// findTold searches fluents that are sorted by their text.
func findTold(sorted []toldFluent, text string) (int, bool) {
	return slices.BinarySearchFunc(sorted, text, func(f toldFluent, text string) int { return strings.Compare(f.text, text) })
}

// confide adds to an update how the thread's fluents have changed since the last.
func (t *thread) confide(update *temporal.Update) {
	holding := make([]toldFluent, 0, len(t.node.Fluents))
	hold := func(f castFluent) {
		key := keyOf(f)
		if i, isTold := findTold(t.told, key.text); isTold {
			holding = append(holding, t.told[i])
		} else {
			holding = append(holding, toldFluent{key, t.script.termOf(f)})
		}
	}
	for _, f := range t.node.Fluents {
		hold(castFluent{f, t.actors()})
	}
	if t.told == nil { // A fork starts with a shelf.
		for _, f := range t.shelf.all() {
			hold(f.castFluent)
		}
	}
	// The walker's own order depends on what other conversations have met before.
	slices.SortFunc(holding, func(a, b toldFluent) int { return strings.Compare(a.text, b.text) })
	for _, f := range holding {
		if _, isTold := findTold(t.told, f.text); !isTold {
			update.Initiated = append(update.Initiated, f.term)
		}
	}
	for _, f := range t.told {
		if _, holds := findTold(holding, f.text); !holds && !t.shelf.has(f.shelfKey) {
			update.Terminated = append(update.Terminated, f.term)
		}
	}
	t.told = holding
}

func (s *script) termOf(f castFluent) term.Term {
	if f.Symbol == "" {
		return s.contentOf(f.Content)
	}
	args := make([]term.Term, 0, len(f.Actors)+len(f.Inner))
	for _, actor := range f.Actors {
		args = append(args, term.Const(f.cast[actor]))
	}
	for _, inner := range f.Inner {
		args = append(args, s.termOf(castFluent{inner, f.cast}))
	}
	return term.New(f.Symbol, args...)
}

func (s *script) contentOf(text string) term.Term {
	content, known := s.contents[text]
	if !known {
		var err error
		if content, err = term.Parse(text); err != nil {
			content = term.Const(text)
		}
		s.contents[text] = content
	}
	return content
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
