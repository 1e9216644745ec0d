package eval

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

// accumulatorBytes is about what an aggregate takes for each group.
const accumulatorBytes = 112

// grouping is GROUP BY. Groups come in the order of their first rows.
type grouping struct {
	scope
	run        *Run
	input      node
	source     *algebra.Group
	keys       []slot
	aggregates []aggregate
}

type aggregate struct {
	algebra.Aggregate
	// argument is nil for COUNT(*), which if DISTINCT tells rows apart by whole.
	argument *expression
	whole    vars
	start    func() function.Accumulator
}

func (r *Run) grouping(p *algebra.Group, graph *querydata.Graph) node {
	g := &grouping{run: r, input: alone(r.translate(p.Pattern, graph)), source: p, keys: r.slotsOf(p.Keys)}
	inner := g.input.variables()
	g.certain, g.possible = varsOf(g.keys...).intersect(inner.certain), varsOf(r.slotsOf(algebra.InScope(p))...)
	for _, source := range p.Aggregates {
		// Repeats are dropped here, by their IDs.
		a := aggregate{Aggregate: source, start: function.Aggregate(source.Name, source.Separator)}
		if a.start == nil {
			r.fail(fmt.Errorf("the aggregate <%s> is not known", a.Name))
		}
		if a.Expr != nil {
			a.argument = r.expression(a.Expr, inner.possible, graph)
		} else if a.Distinct {
			a.whole = varsOf(r.slotsOf(slices.DeleteFunc(algebra.InScope(p.Pattern), algebra.Var.IsHidden))...)
		}
		g.aggregates = append(g.aggregates, a)
	}
	return g
}

func (g *grouping) estimate(bound vars) float64 {
	if len(g.keys) == 0 {
		return 1
	}
	return g.input.estimate(bound) / 2
}

func (g *grouping) open(in setting, next sink) sink {
	inner := in.after(g.input).step("group by %v, for %d aggregates", g.source.Keys, len(g.aggregates))
	memory, out := g.run.newAccount("grouping"), merger{slots: slices.Clone(g.keys), next: next}
	tallies := make([]*tally, len(g.aggregates))
	for i := range g.aggregates {
		tallies[i] = g.aggregates[i].open(inner, memory)
		out.slots = append(out.slots, g.run.slot(g.aggregates[i].Var))
	}
	var groups *keySet
	find := func(r row) int {
		group, isNew := groups.insert(r)
		for i := 0; isNew && i < len(tallies); i++ {
			tallies[i].addGroup()
		}
		return group
	}
	input := g.input.open(in, func(r row) bool {
		group := 0
		if len(g.keys) > 0 {
			group = find(r)
		}
		for i := 0; i < len(tallies) && group >= 0; i++ {
			tallies[i].add(group, r)
		}
		return g.run.alive()
	})
	return func(r row) bool {
		defer memory.release()
		groups = newKeySet(g.keys, memory)
		for _, t := range tallies {
			t.reset()
		}
		if len(g.keys) == 0 {
			find(r)
		}
		more := input(r)
		var values []rdf.ID
		for group := 0; group < groups.size && more; group++ {
			values = append(values[:0], groups.at(group)...)
			for _, t := range tallies {
				values = append(values, t.result(group))
			}
			more = g.run.alive() && out.merge(r, values...)
		}
		return more
	}
}

// tally computes one aggregate for every group.
type tally struct {
	*aggregate
	run    *Run
	memory *account
	// Either id or value evaluates the argument, if there is one.
	id    func(row) rdf.ID
	value evaluator

	// COUNT needs no values, and has counts in place of accumulators.
	isCount      bool
	counts       []int64
	accumulators []function.Accumulator
	// longest has, by group, the size of the longest computed text that MIN, MAX or SAMPLE may be holding.
	longest map[int]int
	// For DISTINCT, seen has each key so far: the group's number, and then the argument or the whole row.
	seen *keySet
	key  row
	// integers remembers the IDs of counts.
	integers map[int64]rdf.ID
}

func (a *aggregate) open(in setting, memory *account) *tally {
	t := &tally{aggregate: a, run: memory.run, memory: memory, isCount: a.Name == "COUNT", integers: map[int64]rdf.ID{}}
	switch {
	case a.argument == nil:
	case a.Distinct || a.argument.variable != 0:
		t.id = a.argument.openID(in)
	default:
		t.value = a.argument.open(in)
	}
	return t
}

func (t *tally) reset() {
	t.counts, t.accumulators, t.longest = nil, nil, map[int]int{}
	if t.Distinct {
		t.seen = newKeySet(firstSlots(2+len(t.whole)), t.memory)
	}
}

func (t *tally) addGroup() {
	if t.isCount {
		t.counts = append(t.counts, 0)
		t.memory.charge(2 * idBytes)
	} else {
		t.accumulators = append(t.accumulators, t.start())
		t.memory.charge(accumulatorBytes)
	}
}

func (t *tally) add(group int, r row) {
	var id rdf.ID
	if t.id != nil {
		id = t.id(r)
	}
	if t.Distinct {
		t.key = gather(append(t.key[:0], rdf.ID(group), id), r, t.whole)
		if _, isNew := t.seen.insert(t.key); !isNew {
			return
		}
	}
	switch {
	case t.isCount:
		if t.argument == nil || id != 0 || t.value != nil && t.value(r).IsBound() {
			t.counts[group]++
		}
	case t.value != nil:
		t.accumulate(group, t.value(r))
	default:
		t.accumulate(group, t.run.value(id))
	}
}

func (t *tally) accumulate(group int, value function.Value) {
	if t.Name == "GROUP_CONCAT" {
		t.memory.charge(len(value.Term().Value) + len(t.Separator))
	} else if size := value.TextBytes(); t.value != nil && size > accumulatorBytes && size > t.longest[group] {
		t.memory.charge(size - t.longest[group])
		t.longest[group] = size
	}
	t.accumulators[group].Add(&t.run.functions, value)
}

func (t *tally) result(group int) rdf.ID {
	if !t.isCount {
		value := t.accumulators[group].Result(&t.run.functions)
		t.run.checkFunctions()
		return t.run.intern(value.Term())
	}
	count := t.counts[group]
	if t.integers[count] == 0 {
		t.integers[count] = t.run.intern(function.Integer(count).Term())
	}
	return t.integers[count]
}
