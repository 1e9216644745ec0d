package temporal

import (
	"cmp"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/condition"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/history"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/index"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/sequence"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/syntax"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// The defaults of [Options].
const (
	DefaultHistory  = 10_000
	DefaultMaxState = 1_000_000
	DefaultMaxWork  = 10_000_000
)

// Options bound a checker. Zero means the default. Passing a limit is an [*rdf.LimitError].
type Options struct {
	// History is the size of PNV (--history).
	History int
	// MaxState limits current events, totals, instances and partial matches, in all (--max-state).
	MaxState int
	// MaxWork limits the steps spent on the conditions of one instance in one state (--max-work).
	MaxWork int
	// Values limits the numbers and strings that conditions compute.
	Values builtin.Limits
}

// Checker follows one log. It serves one goroutine at a time. After an error
// from [Checker.Observe] or [Checker.Update], every call returns that error.
type Checker struct {
	spec     *Spec
	maxState int
	history  *history.History
	solver   *condition.Solver
	// triggers has that of each constraint with an "after", by the constraint's number.
	triggers []*sequence.Trigger
	clock    event.Stamp
	err      error

	instances map[instanceKey]*instance
	// made counts instances, and held all that they and the triggers hold.
	made, held int
	// watchers has the instances that last read a topic.
	watchers index.Index[history.Topic, *instance]
	// restless has the instances that must see the next state, whatever it brings, by their conversation.
	restless       index.Index[string, *instance]
	byConversation index.Index[string, *instance]
	bans           index.Index[ban, *breach]
	// open has the fluents of each conversation that has started and not ended.
	open map[string]map[string]*fluent

	// unheard has the words that no record has had, and checked says of each constraint whether it has had an instance.
	unheard map[word]bool
	checked []bool

	// woken has the instances that this state concerns.
	woken    []*instance
	verdicts []Verdict
}

// New returns a checker that has seen nothing.
func New(spec *Spec, options Options) *Checker {
	orDefault := func(n, standard int) int { return cmp.Or(max(n, 0), standard) }
	c := &Checker{
		spec: spec, maxState: orDefault(options.MaxState, DefaultMaxState),
		history:   history.New(&spec.schema, orDefault(options.History, DefaultHistory)),
		triggers:  make([]*sequence.Trigger, len(spec.constraints)),
		instances: map[instanceKey]*instance{}, open: map[string]map[string]*fluent{},
		unheard: map[word]bool{}, checked: make([]bool, len(spec.constraints)),
	}
	for _, m := range spec.mentions {
		for _, w := range m.words() {
			c.unheard[w] = true
		}
	}
	c.solver = condition.NewSolver(spec.compiler, c.history, orDefault(options.MaxWork, DefaultMaxWork), options.Values)
	for i, con := range spec.constraints {
		if con.after != nil {
			c.triggers[i] = sequence.NewTrigger(con.after, con.resets)
		} else {
			c.rouse(c.oblige(con, nil, ""))
		}
	}
	return c
}

// Observe takes an agent's event. It returns the repairs that the event went against, and then the violations that it caused.
func (c *Checker) Observe(e message.Event) ([]Verdict, error) {
	events := []event.Event{{Term: event.Normal(e.Term), Kind: e.Kind}}
	return c.step(&Update{Time: e.Time}, events, events)
}

// step moves to the next state, in which some events happen and a conversation may change.
func (c *Checker) step(u *Update, actions, events []event.Event) ([]Verdict, error) {
	if c.err != nil {
		return nil, c.err
	}
	if !u.Time.IsZero() {
		c.clock.Time = u.Time
	}
	c.solver.Reset()
	c.verdicts = nil
	c.hear(u, events)
	for i := range actions {
		c.verdicts = slices.DeleteFunc(c.judge(&actions[i], c.verdicts), isAllowed)
	}
	c.wakeAll(c.restless.Drain(""))
	if u.Conversation != "" {
		c.wakeAll(c.restless.Drain(u.Conversation))
	}
	c.changeFluents(u)
	for i := range events {
		c.trigger(c.record(events[i]))
	}
	c.settle()
	c.check(u.Conversation)
	if _, open := c.open[u.Conversation]; u.Outcome != "" || !open && u.Message != nil {
		c.close(u.Conversation)
	}
	c.history.Now = c.history.Now[:0]
	if c.history.Kept()+c.solver.Totals()+c.held > c.maxState {
		c.fail(&rdf.LimitError{
			Limit: "max-state", Max: int64(c.maxState),
			Detail: "the constraints need too many current events, totals, instances and partial matches",
		})
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.verdicts, nil
}

func (c *Checker) fail(err error) { c.err = cmp.Or(c.err, err) }

// record adds an event to P and to the totals.
func (c *Checker) record(e event.Event) *history.Entry {
	c.clock.Serial++
	e.Stamp = c.clock
	entry := c.history.Add(e)
	c.solver.Count(entry, false)
	return entry
}

// trigger starts the obligations whose past events this one completes.
func (c *Checker) trigger(e *history.Entry) {
	named := c.spec.triggered[event.NameOf(e.Term)]
	for i, con := range append(slices.Clip(named), c.spec.anyTriggered...) {
		if i >= len(named) && slices.Contains(named, con) {
			continue
		}
		conversation := ""
		if con.reach == condition.Confined {
			conversation = e.Conversation
		}
		t := c.triggers[con.number]
		c.held -= t.Len()
		for _, b := range t.Feed(e, conversation) {
			c.wake(c.oblige(con, b, conversation))
		}
		c.held += t.Len()
	}
}

// settle applies the past constraints, all to the same P (Def. 2.3).
func (c *Checker) settle() {
	var forgotten []*history.Entry
	for _, f := range c.spec.forgettings {
		forgotten = c.solver.Forgotten(f, forgotten)
	}
	c.history.Settle(forgotten)
	c.notify(c.wake)
}

// notify counts the events that have left P, and visits each instance that read a topic which has changed.
func (c *Checker) notify(visit func(*instance)) {
	for _, e := range c.history.Retired {
		c.solver.Count(e, true)
	}
	c.fail(c.solver.Err())
	for _, topic := range c.history.Changed {
		for in := range c.watchers.Values(topic) {
			visit(in)
		}
	}
	c.history.Retired, c.history.Changed = c.history.Retired[:0], c.history.Changed[:0]
}

// check progresses the instances that this state concerns, oldest first.
func (c *Checker) check(conversation string) {
	slices.SortFunc(c.woken, func(a, b *instance) int { return a.number - b.number })
	for _, in := range c.woken {
		if in.woken = false; c.err == nil {
			c.progress(in, conversation)
		}
	}
	clear(c.woken)
	c.woken = c.woken[:0]
}

// Finish returns the violations that there are if the log ends here: what was
// owed and has not come, where the expected events have. It changes nothing.
func (c *Checker) Finish() (verdicts []Verdict) {
	if c.err != nil {
		return nil
	}
	var owing []*instance
	for _, in := range c.instances {
		if in.owes() {
			owing = append(owing, in)
		}
	}
	slices.SortFunc(owing, func(a, b *instance) int { return a.number - b.number })
	for _, in := range owing {
		verdicts = append(verdicts, in.violation(in.bindings, in.conversation, "is unmet at the end of the log"))
	}
	return verdicts
}

// Ask returns the solutions of a condition in the present state, such as
// "quantity(water, V)" or "N = count(past open)". It changes nothing.
//
// An aggregate in a rule is kept up as events come. One in the question itself
// reads the history, and is an [*rdf.LimitError] if an event that it needs has been dropped.
func (c *Checker) Ask(question string) (solutions []term.Bindings, err error) {
	if c.err != nil {
		return nil, c.err
	}
	n, err := syntax.ParseCondition("question", question)
	if err != nil {
		return nil, err
	}
	if err := checkSpelling(c.spec.appendMentions(nil, n)); err != nil {
		return nil, err
	}
	compiled, err := c.spec.compiler.Question(n)
	if err != nil {
		return nil, err
	}
	c.solver.Reset()
	seen := map[string]bool{}
	for b := range c.solver.Solutions(compiled, nil) {
		if key := compiled.Bound.Key(b); !seen[key] {
			seen[key], solutions = true, append(solutions, event.Shown(compiled.Bound.Project(b)))
		}
	}
	if err := c.solver.Err(); err != nil {
		return nil, err
	}
	return solutions, nil
}
