package eval

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/join"
	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// maxBatch is the most matches that a join gathers before it passes them on.
const maxBatch = 256

// atom is a triple pattern whose relation is known. That of a class has the zero operand as its object.
type atom struct {
	set    pairs.Set
	s, o   operand
	source algebra.Triple
}

// basic is a connected set of atoms, which are joined as the body of a rule is.
type basic struct {
	scope
	run   *Run
	atoms []*atom
	// unread are left unbound, and matches that differ only in them may be skipped.
	unread vars
}

// query returns the join for rows that bind the given variables. Its slots are
// those that [basic.own] gives, and then the constants, so that its size is not that of a row.
func (b *basic) query(given vars, tests []*expression) *join.Query {
	q := &join.Query{
		Values: make([]rdf.ID, 1+len(b.certain)), Given: b.ownAll(given), Wanted: b.ownAll(b.wanted(given)), Start: join.Cheapest,
	}
	place := func(o operand) slot {
		if o.id == 0 {
			return b.own(o.slot)
		}
		q.Values = append(q.Values, o.id)
		return slot(len(q.Values) - 1)
	}
	for _, a := range b.atoms {
		q.Atoms = append(q.Atoms, join.Atom{Set: a.set, S: place(a.s), O: place(a.o)})
	}
	for _, test := range tests {
		q.Calls = append(q.Calls, join.Call{In: b.ownAll(test.reads.intersect(b.certain))})
	}
	return q
}

func (b *basic) wanted(given vars) vars { return b.certain.without(given).without(b.unread) }

// own returns the slot that a variable has in the join.
func (b *basic) own(s slot) slot {
	if at, found := slices.BinarySearch(b.certain, s); found {
		return slot(at + 1)
	}
	return join.None
}

func (b *basic) ownAll(slots vars) (own []slot) {
	for _, s := range slots {
		own = append(own, b.own(s))
	}
	return own
}

func (b *basic) estimate(bound vars) float64 {
	return join.Estimate(b.query(bound.intersect(b.certain), nil))
}

func (b *basic) open(in setting, next sink) sink { return b.openWith(in, nil, next) }

// openWith is open with conditions, each of which is tested as soon as its variables have values.
func (b *basic) openWith(in setting, tests []*expression, next sink) sink {
	if in.outline != nil {
		b.describe(in, tests)
	}
	in.outline = nil
	m := &matcher{run: b.run, next: next}
	for _, test := range tests {
		m.tests = append(m.tests, test.openTest(in))
	}
	plans := variants[*planned]{slots: b.certain, prepare: func(given vars) *planned {
		p := &planned{query: b.query(given, tests)}
		p.wanted = transfer{from: p.query.Wanted, to: b.wanted(given)}
		for _, test := range tests {
			fresh := test.reads.intersect(b.certain).without(given)
			p.tested = append(p.tested, transfer{from: b.ownAll(fresh), to: fresh})
		}
		p.Build(p.query)
		return p
	}}
	var runner join.Runner
	var latest *planned
	return func(r row) bool {
		p := plans.of(r)
		gather(p.query.Values[:1], r, b.certain)
		if m.row, m.room = r, 1; p != latest {
			latest, m.wanted, m.tested = p, p.wanted, p.tested
		}
		return runner.Run(&p.Plan, 0, 1, m) && m.flush()
	}
}

// planned is a join that is ready for rows that bind some variables.
type planned struct {
	join.Plan
	query  *join.Query
	wanted transfer
	// tested has, for each test, what it reads that the row lacks.
	tested []transfer
}

// transfer pairs slots of a join with those of a row.
type transfer struct{ from, to []slot }

func (b *basic) describe(in setting, tests []*expression) {
	var plan join.Plan
	plan.Build(b.query(in.bound.intersect(b.certain), tests))
	in = in.step("index join, estimated rows: %.3g", plan.Matches())
	var steps []func()
	for i, isTest := range plan.Order() {
		if isTest {
			steps = append(steps, func() { in.step("filter %v", tests[i].source) })
		} else {
			steps = append(steps, func() { in.step("match %v, among %d", b.atoms[i].source, b.atoms[i].set.Len()) })
		}
	}
	for _, step := range slices.Backward(steps) {
		step()
	}
}

// matcher receives the matches of a join, and passes them on in batches. Those double
// in size, so that a reader who wants one row waits for only one.
type matcher struct {
	run    *Run
	next   sink
	tests  []func(row) bool
	row    row
	wanted transfer
	tested []transfer
	// batch has the wanted values of size matches, and is full at room.
	batch      []rdf.ID
	size, room int
}

func (m *matcher) Match(values []rdf.ID) bool {
	m.batch = gather(m.batch, values, m.wanted.from)
	if m.size++; m.size < m.room {
		return true
	}
	m.room = min(2*m.room, maxBatch)
	return m.flush()
}

func (m *matcher) Solve(test int, values, answers []rdf.ID) (_ []rdf.ID, ways int, ok bool) {
	t := &m.tested[test]
	for i, s := range t.to {
		m.row[s] = values[t.from[i]]
	}
	if m.tests[test](m.row) {
		ways = 1
	}
	for _, s := range t.to {
		m.row[s] = 0
	}
	return answers, ways, m.run.alive()
}

func (m *matcher) Proceed() bool { return m.flush() && m.run.alive() }

func (m *matcher) flush() bool {
	batch, size, more := m.batch, m.size, true
	m.batch, m.size = batch[:0], 0
	for ; size > 0 && more; size-- {
		scatter(m.row, m.wanted.to, batch)
		batch, more = batch[len(m.wanted.to):], m.run.alive() && m.next(m.row)
	}
	for _, s := range m.wanted.to {
		m.row[s] = 0
	}
	return more
}

// typicalDegree is a guess at how many triples mention a term.
const typicalDegree = 8

// wildcard is a triple pattern whose predicate or class is a variable.
type wildcard struct {
	scope
	run     *Run
	graph   *querydata.Graph
	s, p, o operand
	source  algebra.Triple
}

func (w *wildcard) estimate(bound vars) float64 {
	triples, types := w.graph.Len()
	switch s, o := w.s.isKnown(bound), w.o.isKnown(bound); {
	case s && o:
		return 1
	case s || o:
		return typicalDegree
	case w.p.id == rdf.Type:
		return float64(types)
	case w.p.isKnown(bound):
		return float64(triples) / typicalDegree
	}
	return float64(triples)
}

func (w *wildcard) open(in setting, next sink) sink {
	in.step("match %v, in each relation", w.source)
	m := merger{slots: []slot{w.s.slot, w.p.slot, w.o.slot}, next: next}
	return func(r row) bool {
		pattern := rdf.Triple{S: w.s.in(r), P: w.p.in(r), O: w.o.in(r)}
		return !w.admits(pattern) ||
			w.graph.Match(pattern, func(t rdf.Triple) bool { return w.run.alive() && m.merge(r, t.S, t.P, t.O) })
	}
}

// admits keeps a value that came from the data from naming a relation that is not listed,
// since the answer would then depend on the order of the join.
func (w *wildcard) admits(t rdf.Triple) bool {
	switch t.P {
	case rdf.Type:
		return t.O == 0 || w.run.named[t.O] || w.graph.ListsClass(t.O)
	case 0:
		return true
	}
	return w.run.named[t.P] || w.graph.ListsProperty(t.P)
}
