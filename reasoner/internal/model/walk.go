package model

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/automaton"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

const (
	// rememberedNodes bounds a walker's memory, since a protocol may have any number of nodes.
	rememberedNodes = 1 << 15
	// rehearsedNodes is how far a walker looks for mistakes before it is first used.
	rehearsedNodes = 500
)

// Walker takes a protocol's steps one at a time, by the same rules as
// [Protocol.Traces] but without unfolding the protocol first. It numbers states
// and transitions as [Protocol.Machine] does.
type Walker struct {
	// Actors are the names of those who take part. Everything else gives them by number.
	Actors []string
	// Start is where every conversation begins.
	Start *Node

	model   *Model
	machine *automaton.Machine
	actors  []rdf.ID
	fluents map[fluent.ID]*Fluent
	// nodes holds the node for each number in pool.
	pool  fluent.Pool
	nodes []*Node
}

// Node is a state, and the fluents that hold there after some path. It never changes.
type Node struct {
	State   int
	Fluents []*Fluent

	control branch.Control
	held    fluent.Set
	// next holds where each way on leads, as far as that is remembered.
	next []*Node
	// cancelled holds where a cancel leads, by its sender and receiver.
	cancelled map[[2]int]*Node
}

// Equal reports whether two nodes of one walker have the same fluents and the same future.
func (n *Node) Equal(other *Node) bool {
	return n.control == other.control && slices.Equal(n.held, other.held)
}

// Fluent is a fluent taken apart. One walker has one for each that it meets.
type Fluent struct {
	// Symbol is C, CC, accept and so on. For a content it is empty, and Content is how traces print it.
	Symbol, Content string
	Actors          []int
	Inner           []*Fluent
	// Commitment is true of C and CC, and Conditional of CC alone.
	Commitment, Conditional bool

	id fluent.ID
}

// Append prints the fluent as traces do, with a name for each actor.
func (f *Fluent) Append(dst []byte, actors []string) []byte {
	if f.Symbol == "" {
		return append(dst, f.Content...)
	}
	dst = append(append(dst, f.Symbol...), '(')
	for _, actor := range f.Actors {
		dst = append(append(dst, actors[actor]...), ',')
	}
	for _, inner := range f.Inner {
		dst = append(inner.Append(dst, actors), ',')
	}
	dst[len(dst)-1] = ')'
	return dst
}

// Walk returns a walker of the protocol. If mistakes in the model keep it from
// being run, the error is a finding.List.
func (p *Protocol) Walk(ctx context.Context) (*Walker, error) {
	m := p.model
	if err := m.Err(); err != nil {
		return nil, err
	}
	if p.read(); len(p.mistakes) > 0 {
		return nil, p.mistakes
	}
	machine, err := p.newMachine(ctx)
	if err != nil {
		return nil, err
	}
	w := &Walker{model: m, machine: machine, fluents: map[fluent.ID]*Fluent{}}
	for _, actor := range p.Actors() {
		w.actor(actor)
	}
	w.Start = w.node(machine.Start())
	for i := 0; i < len(w.nodes) && len(w.nodes) < rehearsedNodes; i++ {
		for _, arc := range machine.States[w.nodes[i].State].Out {
			if _, err := w.Step(ctx, w.nodes[i], arc.Number); err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

// Parties returns the actors who send and receive the act of a transition.
func (w *Walker) Parties(transition int) (senders, receivers []int) {
	act := w.machine.Arcs[transition].Act
	return w.numbered(act.Senders), w.numbered(act.Receivers)
}

// Step returns where one of the transitions from a node's state leads.
func (w *Walker) Step(ctx context.Context, from *Node, transition int) (*Node, error) {
	out := w.machine.States[from.State].Out
	way := slices.Index(out, w.machine.Arcs[transition])
	if from.next != nil && from.next[way] != nil {
		return from.next[way], nil
	}
	ways, err := w.machine.Ways(from.control, from.held)
	if err != nil {
		return nil, err
	}
	if err := w.machine.MistakesOf(ways[way].Label).Err(); err != nil {
		return nil, err
	}
	held, err := w.machine.Step(ctx, nil, from.held, ways[way].Label)
	if err != nil {
		return nil, err
	}
	to := w.node(ways[way].To, held)
	if from.next == nil {
		from.next = make([]*Node, len(out))
	}
	from.next[way] = to
	return to, nil
}

// Cancel returns the node after one actor has sent another a Cancel of all that
// it is owed by that other. The state stays the same.
func (w *Walker) Cancel(ctx context.Context, from *Node, sender, receiver int) (*Node, error) {
	if to := from.cancelled[[2]int{sender, receiver}]; to != nil {
		return to, nil
	}
	act := w.model.ontology.Terms.NewBlank()
	event := &step.Event{Act: act, Senders: []rdf.ID{w.actors[sender]}}
	for id := range from.held.All() {
		if f := w.model.Fluents().At(id); w.fluent(id).Commitment && f.From == w.actors[receiver] && f.To == w.actors[sender] {
			event.Moves = append(event.Moves, step.Move{Act: act, Classes: []step.Class{step.Cancel}, Sender: f.To, Receiver: f.From, Content: f.Object})
		}
	}
	held, err := w.model.stepper.Step(ctx, nil, from.held, event)
	if err != nil {
		return nil, err
	}
	to := w.node(from.control, held)
	if from.cancelled == nil {
		from.cancelled = map[[2]int]*Node{}
	}
	from.cancelled[[2]int{sender, receiver}] = to
	return to, nil
}

// Holding returns the node that is like another, but has just these of the walker's fluents.
func (w *Walker) Holding(like *Node, fluents []*Fluent) *Node {
	var held fluent.Set
	for _, f := range fluents {
		held = held.Insert(f.id)
	}
	return w.node(like.control, held)
}

func (w *Walker) node(control branch.Control, held fluent.Set) *Node {
	if len(w.nodes) == rememberedNodes {
		w.forget()
	}
	number, isNew := w.pool.Add(uint32(control), held)
	if isNew {
		n := &Node{State: w.machine.State(control), control: control, held: held}
		for f := range held.All() {
			n.Fluents = append(n.Fluents, w.fluent(f))
		}
		w.nodes = append(w.nodes, n)
	}
	return w.nodes[number]
}

// forget lets go of every node that nobody is at.
func (w *Walker) forget() {
	for _, n := range append(w.nodes, w.Start) {
		n.next, n.cancelled = nil, nil
	}
	w.nodes = nil
	w.pool.Clear()
}

func (w *Walker) fluent(id fluent.ID) *Fluent {
	if known := w.fluents[id]; known != nil {
		return known
	}
	parts := w.model.Fluents().At(id)
	f := &Fluent{id: id, Actors: w.numbered(parts.Actors()), Conditional: parts.Kind == fluent.ConditionalCommitment}
	f.Commitment = f.Conditional || parts.Kind == fluent.Commitment
	for _, inner := range parts.Inner() {
		f.Inner = append(f.Inner, w.fluent(inner))
	}
	for _, form := range commont.Forms() {
		if form.Kind == parts.Kind {
			f.Symbol = form.Symbol
		}
	}
	if f.Symbol == "" {
		f.Content = w.model.FormatFluent(id)
	}
	w.fluents[id] = f
	return f
}

// actor returns an actor's number. A user's rule may bring in a new one at any step.
func (w *Walker) actor(id rdf.ID) int {
	if n := slices.Index(w.actors, id); n >= 0 {
		return n
	}
	w.actors, w.Actors = append(w.actors, id), append(w.Actors, w.model.Name(id))
	return len(w.actors) - 1
}

func (w *Walker) numbered(actors []rdf.ID) []int {
	numbers := make([]int, len(actors))
	for i, id := range actors {
		numbers[i] = w.actor(id)
	}
	return numbers
}
