// Package history holds ⟨P, PNV⟩: the past events that are still valid, and the
// latest of those that are not. It tells which topics each change touches.
package history

import (
	"iter"

	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/index"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// Entry is an event in the history.
type Entry struct {
	event.Event
	// Past says that it has left P.
	Past bool

	relation *relation
	topics   []Topic
	version  Topic

	inViews        []*index.Entry[Topic, *Entry]
	inName         *index.Entry[event.Name, *Entry]
	inConversation *index.Entry[string, *Entry]
	inQueue        *index.Entry[queue, *Entry]
}

// Topics returns the topics that the event belongs to, while it is in P.
func (e *Entry) Topics() []Topic { return e.topics }

// queue is a list of entries whose oldest is dropped when it is full.
type queue uint8

const (
	spare queue = iota // the events of P on which nothing depends
	past               // PNV
)

// History is ⟨P, PNV⟩.
type History struct {
	schema *Schema
	size   int

	// Now has the events of this state.
	Now []*Entry
	// Changed has the topics that have gained or lost an event. The caller empties it.
	Changed []Topic
	// Retired has the events that have left P. The caller empties it.
	Retired []*Entry

	current        int
	versions       map[Topic]*Entry
	overridden     []*Entry
	byTopic        index.Index[Topic, *Entry]
	byName         index.Index[event.Name, *Entry]
	byConversation index.Index[string, *Entry]
	queues         index.Index[queue, *Entry]
	lengths        [2]int
	lost           [2]losses
	// began has the serial number of the first event of each conversation since it was last closed.
	began map[string]uint64
}

// New returns an empty history, whose PNV has the given size.
func New(schema *Schema, size int) *History {
	return &History{schema: schema, size: size, versions: map[Topic]*Entry{}, began: map[string]uint64{}}
}

// Size returns the size of PNV.
func (h *History) Size() int { return h.size }

// Kept returns the number of events in P that cannot be dropped.
func (h *History) Kept() int { return h.current - h.lengths[spare] }

// Add puts an event into P. The version that it overrides stays until [History.Settle].
func (h *History) Add(e event.Event) *Entry {
	name := event.NameOf(e.Term)
	entry := &Entry{Event: e, relation: h.schema.relations[name]}
	if entry.relation == nil {
		entry.relation = &relation{}
	}
	entry.topics = make([]Topic, 0, len(entry.relation.views)+len(h.schema.any))
	h.current++
	h.Now = append(h.Now, entry)
	h.file(entry, entry.relation.views)
	h.file(entry, h.schema.any)
	h.Changed = append(h.Changed, entry.topics...)
	entry.inName = h.byName.Add(name, entry)
	if e.Conversation != "" {
		entry.inConversation = h.byConversation.Add(e.Conversation, entry)
		if _, begun := h.began[e.Conversation]; !begun {
			h.began[e.Conversation] = e.Stamp.Serial
		}
	}

	entry.version = entry.findVersion()
	older, newer := h.versions[entry.version], entry
	if older != nil {
		if newer.Stamp.Before(older.Stamp) {
			older, newer = newer, older
		}
		h.overridden = append(h.overridden, older)
	}
	h.versions[entry.version] = newer
	return entry
}

func (h *History) file(e *Entry, views []*View) {
	for _, v := range views {
		if b, ok := v.Pattern.Match(&e.Event, nil); ok {
			topic := v.Topic(b)
			if e.topics = append(e.topics, topic); v.Mode == Current {
				e.inViews = append(e.inViews, h.byTopic.Add(topic, e))
			}
		}
	}
}

// findVersion returns what the event has in common with its other versions.
func (e *Entry) findVersion() Topic {
	for _, v := range e.relation.versions {
		if b, ok := v.Pattern.Match(&e.Event, nil); ok {
			return v.Topic(b)
		}
	}
	return Topic{Key: e.Kind.String() + e.Term.Key()}
}

// Settle moves to PNV the given events, and those that this state's have overridden.
func (h *History) Settle(forgotten []*Entry) {
	for _, e := range append(h.overridden, forgotten...) {
		h.Retire(e)
	}
	h.overridden = h.overridden[:0]
	for _, e := range h.Now {
		if !e.Past && !e.relation.kept {
			h.enqueue(spare, e)
		}
	}
}

// Retire moves an event to PNV, if it is in P.
func (h *History) Retire(e *Entry) {
	if e.Past {
		return
	}
	for _, topic := range e.topics {
		if topic.View.Mode != Now {
			h.Changed = append(h.Changed, topic)
		}
	}
	h.leave(e)
	h.Retired = append(h.Retired, e)
	h.enqueue(past, e)
}

// Close moves to PNV all that a conversation has reported.
func (h *History) Close(conversation string) {
	for e := range h.byConversation.Drain(conversation) {
		h.Retire(e)
	}
	delete(h.began, conversation)
}

// IsClosed reports whether an event's conversation has been closed since it came.
func (h *History) IsClosed(e *Entry) bool {
	first, begun := h.began[e.Conversation]
	return e.Conversation != "" && (!begun || e.Stamp.Serial < first)
}

// leave takes an event out of P.
func (h *History) leave(e *Entry) {
	h.current--
	h.byTopic.Remove(e.inViews...)
	h.byConversation.Remove(e.inConversation)
	if e.inQueue != nil {
		h.queues.Remove(e.inQueue)
		h.lengths[spare]--
	}
	if h.versions[e.version] == e {
		delete(h.versions, e.version)
	}
	e.Past, e.topics, e.version, e.inViews, e.inConversation = true, nil, Topic{}, nil, nil
}

func (h *History) enqueue(q queue, e *Entry) {
	e.inQueue = h.queues.Add(q, e)
	if h.lengths[q]++; h.lengths[q] <= h.size {
		return
	}
	oldest, _ := h.queues.Shift(q)
	if q == spare {
		h.leave(oldest)
	} else {
		h.lengths[past]--
	}
	h.byName.Remove(oldest.inName)
	h.lost[q].add(event.NameOf(oldest.Term), h.schema)
}

// Current yields the events of P in a topic, oldest first.
func (h *History) Current(topic Topic) iter.Seq[*Entry] { return h.byTopic.Values(topic) }

// Count returns the number of events of P in a topic.
func (h *History) Count(topic Topic) int { return h.byTopic.Len(topic) }

// Named yields the events of P and PNV that have the name of t, oldest first.
func (h *History) Named(t term.Term) iter.Seq[*Entry] { return h.byName.Values(event.NameOf(t)) }

// Lost reports whether any event with the name of t has been dropped from P, and from PNV.
func (h *History) Lost(t term.Term) (fromP, fromPNV bool) {
	name := event.NameOf(t)
	return h.lost[spare].has(name, h.schema), h.lost[past].has(name, h.schema)
}

// losses is a set of names. Of those that the schema lacks it lists only so many, and then has them all.
type losses struct {
	names    map[event.Name]bool
	overflow bool
}

func (l *losses) add(name event.Name, s *Schema) {
	const room = 1024
	switch {
	case l.names == nil:
		l.names = map[event.Name]bool{name: true}
	case s.relations[name] != nil || len(l.names) < room+len(s.relations):
		l.names[name] = true
	case !l.names[name]:
		l.overflow = true
	}
}

func (l *losses) has(name event.Name, s *Schema) bool {
	return l.names[name] || l.overflow && s.relations[name] == nil
}
