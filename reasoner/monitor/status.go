package monitor

import (
	"slices"
	"strings"
)

// mostShelvedShown is how many fluents of a role's earlier players an event lists while its thread
// goes on. Listing them all each time would make the output grow as the square of the players.
const mostShelvedShown = 32

// status says where a thread stands. Unless it is to be whole, it may leave out the shelved fluents.
func (t *thread) status(p *printer, whole bool) Status {
	state := t.state()
	s := Status{Conversation: t.conversation.id, Protocol: t.script.Name, State: state.Name, Final: state.Final, Bindings: t.bindings}
	if len(t.conversation.threads) > 1 {
		s.Thread = t.peers[len(t.peers)-1]
	}
	var earlier []shelved
	if whole || t.shelf.len() <= mostShelvedShown {
		earlier = t.shelf.all()
	}
	s.Fluents, s.Unlisted = p.list(len(t.node.Fluents)+len(earlier)), t.shelf.len()-len(earlier)
	cast := t.actors()
	for _, f := range t.node.Fluents {
		s.Fluents = append(s.Fluents, p.print(castFluent{f, cast}))
	}
	for _, f := range earlier {
		s.Fluents = append(s.Fluents, p.print(f.castFluent))
	}
	slices.Sort(s.Fluents)
	return s
}

// printer cuts the fluents of many events from a few allocations, which start small and double.
type printer struct {
	text  strings.Builder
	lists []string
}

// list returns an empty list with room for n texts.
func (p *printer) list(n int) []string {
	const largestBlock = 256
	if p.lists == nil || cap(p.lists)-len(p.lists) < n {
		p.lists = make([]string, 0, max(n, min(2*cap(p.lists), largestBlock)))
	}
	start := len(p.lists)
	p.lists = p.lists[:start+n]
	return p.lists[start : start : start+n]
}

func (p *printer) print(f castFluent) string {
	if f.Symbol == "" {
		return f.Content
	}
	const largestBlock = 8 << 10
	var room [256]byte
	text := f.Append(room[:0], f.cast)
	if size := p.text.Cap(); size-p.text.Len() < len(text) {
		p.text.Reset()
		p.text.Grow(max(len(text), min(2*size, largestBlock)))
	}
	p.text.Write(text)
	return p.text.String()[p.text.Len()-len(text):]
}
