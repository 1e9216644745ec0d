package monitor

import (
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// index finds the threads that a message without an id could advance. A thread is filed
// by its state, and the values that it has for the variables of each transition from
// there. A message says what those values would have to be.
//
// Keys are hashes, so a thread that is found must still be tried. A nil index
// does nothing: one is made when the first such message comes.
type index struct {
	drawers        map[*model.MachineState][]*drawer
	byPerformative map[string][]lead
	scripts        map[*script]uint64
	// blanks and cancels say that such messages have come, so that threads are filed for them too.
	blanks, cancels bool
	// rings holds the oldest filing under each key.
	rings map[uint64]*filing
	seed  maphash.Seed
	key   []byte
	found []step
}

// drawer serves the transitions from one state that have the same variables.
type drawer struct {
	serial uint64
	// variables are those that must match once bound. A mask has a bit for each.
	variables []string
	// agents is the mask of those that are the sender or the receiver.
	agents uint64
	// masks are the sets of them that threads have had bound.
	masks []uint64
}

// lead is a transition, and where the threads are that could take it.
type lead struct {
	*transition
	*drawer
}

// filing is a thread's place in a ring of those with one key.
type filing struct {
	key            uint64
	thread         *thread
	previous, next *filing
}

// What a key stands for.
const (
	byValues byte = iota
	byAgents      // for a message with a blank where the thread has a value
	byCancel
	byAnswerToCancel
)

func newIndex(scripts []*script) *index {
	x := &index{
		drawers: map[*model.MachineState][]*drawer{}, byPerformative: map[string][]lead{}, scripts: map[*script]uint64{},
		rings: map[uint64]*filing{}, seed: maphash.MakeSeed(),
	}
	made := map[string]*drawer{}
	for number, s := range scripts {
		x.scripts[s] = uint64(number)
		for i := range s.transitions {
			t := &s.transitions[i]
			d := newDrawer(t, uint64(len(made)))
			kind := fmt.Sprint(number, t.From, d.agents, d.variables)
			if state := &s.States[t.From]; made[kind] == nil {
				made[kind], x.drawers[state] = d, append(x.drawers[state], d)
			}
			for _, performative := range t.Performatives {
				x.byPerformative[performative] = append(x.byPerformative[performative], lead{t, made[kind]})
			}
		}
	}
	return x
}

func newDrawer(t *transition, serial uint64) *drawer {
	d := &drawer{serial: serial}
	d.gather(t.patterns[:2])
	slices.Sort(d.variables) // so that a message and its reply are alike
	d.agents = 1<<len(d.variables) - 1
	d.gather(t.patterns[2:])
	return d
}

func (d *drawer) gather(patterns []term.Term) {
	const maskBits = 64
	for _, pattern := range patterns {
		if pattern.Kind == term.Variable && len(d.variables) < maskBits && !slices.Contains(d.variables, pattern.Text) {
			d.variables = append(d.variables, pattern.Text)
		}
		d.gather(pattern.Args)
	}
}

// bound returns the mask of the variables that have a value without blanks.
func (d *drawer) bound(b term.Bindings) (mask uint64) {
	for i, name := range d.variables {
		if value, ok := b.Lookup(name); ok && value.IsGround() {
			mask |= 1 << i
		}
	}
	return mask
}

func (x *index) keyOfValues(purpose byte, d *drawer, mask uint64, b term.Bindings) uint64 {
	x.key = binary.AppendUvarint(binary.AppendUvarint(append(x.key[:0], purpose), d.serial), mask)
	if purpose == byAgents {
		mask &= d.agents
	}
	for i, name := range d.variables {
		if mask&(1<<i) != 0 {
			value, _ := b.Lookup(name)
			x.key = appendValue(x.key, &value)
		}
	}
	return maphash.Bytes(x.seed, x.key)
}

// appendValue appends bytes that are the same for equal terms. Others may share them.
func appendValue(key []byte, value *term.Term) []byte {
	key = append(append(key, value.Text...), byte(len(value.Args)))
	for i := range value.Args {
		key = appendValue(key, &value.Args[i])
	}
	return key
}

func (x *index) keyOfPair(purpose byte, s *script, a, b string) uint64 {
	x.key = binary.AppendUvarint(append(x.key[:0], purpose), x.scripts[s])
	x.key = append(append(append(x.key, min(a, b)...), 0), max(a, b)...)
	return maphash.Bytes(x.seed, x.key)
}

// refile files a thread as it now stands.
func (x *index) refile(t *thread) {
	if x == nil {
		return
	}
	x.remove(t)
	for _, d := range x.drawers[t.state()] {
		mask := d.bound(t.bindings)
		if !slices.Contains(d.masks, mask) {
			d.masks = append(d.masks, mask)
		}
		if t.filings = append(t.filings, filing{key: x.keyOfValues(byValues, d, mask, t.bindings)}); x.blanks && mask&^d.agents != 0 {
			t.filings = append(t.filings, filing{key: x.keyOfValues(byAgents, d, mask, t.bindings)})
		}
	}
	if c := t.cancelling; c != nil {
		t.filings = append(t.filings, filing{key: x.keyOfPair(byAnswerToCancel, t.script, c.sender, c.receiver)})
	}
	if x.cancels {
		var room [8]string
		agents := append(append(append(room[:0], t.conversation.opening.sender), t.peers...), t.cast...)
		slices.Sort(agents)
		agents = slices.Compact(agents)
		for i, a := range agents {
			for _, b := range agents[:i] {
				t.filings = append(t.filings, filing{key: x.keyOfPair(byCancel, t.script, a, b)})
			}
		}
	}
	for i := range t.filings {
		x.link(&t.filings[i], t)
	}
}

func (x *index) link(f *filing, t *thread) {
	oldest := x.rings[f.key]
	if f.thread = t; oldest == nil {
		x.rings[f.key], f.previous, f.next = f, f, f
		return
	}
	f.previous, f.next = oldest.previous, oldest
	f.previous.next, f.next.previous = f, f
}

func (x *index) remove(t *thread) {
	for i := range t.filings {
		f := &t.filings[i]
		if f.next == f {
			delete(x.rings, f.key)
		} else if x.rings[f.key] == f {
			x.rings[f.key] = f.next
		}
		f.previous.next, f.next.previous = f.next, f.previous
	}
	clear(t.filings)
	t.filings = t.filings[:0]
}

// indexFor returns an index that serves a message. Threads are filed afresh at most three times.
func (m *Monitor) indexFor(msg *message.Message) *index {
	x, blanks, cancels := m.index, !msg.Content.IsGround(), msg.Performative == cancel
	if x == nil {
		x = newIndex(m.scripts)
	} else if (x.blanks || !blanks) && (x.cancels || !cancels) {
		return x
	}
	m.index, x.blanks, x.cancels = x, x.blanks || blanks, x.cancels || cancels
	for t := range m.register.openThreads() {
		x.refile(t)
	}
	return x
}

// candidates returns a step for each conversation that a message could best advance,
// or for enough of them to name a few and say that there are more.
func (m *Monitor) candidates(msg *message.Message, receiver string) []step {
	x := m.indexFor(msg)
	x.found = x.found[:0]
	var room [4]uint64
	for _, key := range x.appendKeys(room[:0], m.called(msg.Protocol), msg, receiver) {
		x.searchRing(key, msg, receiver)
	}
	purpose := byAnswerToCancel
	if msg.Performative == cancel {
		purpose = byCancel
	} else if msg.Performative != confirmCancel && msg.Performative != refuseCancel {
		return x.found
	}
	for _, s := range m.called(msg.Protocol) {
		x.searchRing(x.keyOfPair(purpose, s, msg.Sender, receiver), msg, receiver)
	}
	return x.found
}

// appendKeys appends the keys of the threads that a message could take along a transition of the protocols that it names.
func (x *index) appendKeys(keys []uint64, named []*script, msg *message.Message, receiver string) []uint64 {
	said := [...]term.Term{term.Const(msg.Sender), term.Const(receiver), msg.Content}
	for _, l := range x.byPerformative[msg.Performative] {
		if l.excludes(&msg.Content) || len(l.masks) == 0 || msg.Protocol != "" && !slices.Contains(named, l.script) {
			continue
		}
		var room [8]term.Binding
		values, fits := term.AppendMatch(room[:0], l.patterns[:], said[:])
		if !fits {
			continue
		}
		given := l.bound(values)
		for _, mask := range l.masks {
			purpose := byValues
			if mask&^given != 0 {
				purpose = byAgents
			}
			keys = append(keys, x.keyOfValues(purpose, l.drawer, mask, values))
		}
	}
	return keys
}

func (x *index) searchRing(key uint64, msg *message.Message, receiver string) {
	var room [4]step
	oldest := x.rings[key]
	for f, met := oldest, 0; f != nil && met <= mostNamed+1; {
		c := f.thread.conversation
		if !slices.ContainsFunc(x.found, func(s step) bool { return s.conversation == c }) {
			if steps := f.thread.try(room[:0], msg, receiver); len(steps) > 0 {
				steps[0].isOnly = len(steps) == 1
				x.found, met = keepBest(x.found, 0, steps[0]), met+1
			}
		}
		if f = f.next; f == oldest {
			return
		}
	}
}
