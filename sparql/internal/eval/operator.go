package eval

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// hidden keeps some variables of the incoming row from a node, and compares them afterwards. A filter, OPTIONAL or
// MINUS must not see a value that comes from outside its group, unless the group is certain to bind the same.
type hidden struct {
	scope
	run   *Run
	input node
	slots vars
}

func (r *Run) hide(n node, slots vars) node {
	if len(slots) == 0 {
		return n
	}
	return &hidden{scope: *n.variables(), run: r, input: n, slots: slots}
}

func (h *hidden) estimate(bound vars) float64 { return h.input.estimate(bound.without(h.slots)) }

func (h *hidden) open(in setting, next sink) sink {
	if (in.bound.meets(h.slots) || in.computed.meets(h.slots)) && !in.bound.without(h.slots).meets(h.certain) {
		// Nothing that the node may see would narrow its search.
		return h.run.isolate(h.input, nil).open(in, next)
	}
	in.bound, in.computed = in.bound.without(h.slots), in.computed.without(h.slots)
	m := merger{slots: h.slots, next: next}
	saved, hiding := make([]rdf.ID, len(h.slots)), false
	input := h.input.open(in, func(r row) bool {
		if hiding {
			return m.merge(r, saved...)
		}
		return next(r)
	})
	return func(r row) bool {
		hiding = false
		for i, s := range h.slots {
			hiding = hiding || r[s] != in.fixed[s]
			saved[i], r[s] = r[s], in.fixed[s]
		}
		more := input(r)
		for i, s := range h.slots {
			r[s] = saved[i]
		}
		return more
	}
}

type filter struct {
	scope
	input node
	test  *expression
}

func (f *filter) estimate(bound vars) float64 { return f.input.estimate(bound) }

func (f *filter) open(in setting, next sink) sink {
	return f.input.open(in, openFilter(in.after(f.input), f.test, next))
}

func openFilter(in setting, test *expression, next sink) sink {
	holds := test.openTest(in.step("filter %v", test.source))
	return func(r row) bool { return !holds(r) || next(r) }
}

// extension binds a variable to the value of an expression.
type extension struct {
	scope
	input  node
	name   algebra.Var
	target slot
	value  *expression
}

func (e *extension) estimate(bound vars) float64 { return e.input.estimate(bound) }

func (e *extension) open(in setting, next sink) sink {
	value := e.value.openID(in.after(e.input).step("bind %v to %v", e.name, e.value.source))
	m := merger{slots: []slot{e.target}, next: next}
	return e.input.open(in, func(r row) bool { return m.merge(r, value(r)) })
}

type union struct {
	scope
	branches []node
}

func newUnion(branches []node) *union {
	u := &union{scope: unite(branches), branches: branches}
	for _, b := range branches {
		u.certain = u.certain.intersect(b.variables().certain)
	}
	return u
}

func (u *union) estimate(bound vars) (rows float64) {
	for _, b := range u.branches {
		rows += b.estimate(bound)
	}
	return rows
}

func (u *union) open(in setting, next sink) sink {
	in = in.step("union")
	stages := make([]sink, len(u.branches))
	for i, b := range slices.Backward(u.branches) {
		stages[i] = b.open(in.step("branch"), next)
	}
	return func(r row) bool {
		return !slices.ContainsFunc(stages, func(stage sink) bool { return !stage(r) })
	}
}

type optional struct {
	scope
	left, right node
	// test may be nil.
	test *expression
}

func (o *optional) estimate(bound vars) float64 { return o.left.estimate(bound) }

func (o *optional) open(in setting, next sink) sink {
	var matched bool
	inner, found := in.after(o.left).step("optional"), func(r row) bool {
		matched = true
		return next(r)
	}
	if o.test != nil {
		found = openFilter(inner.after(o.right), o.test, found)
	}
	right := o.right.open(inner, found)
	return o.left.open(in, func(r row) bool {
		matched = false
		return right(r) && (matched || next(r))
	})
}

type minus struct {
	scope
	run         *Run
	left, right node
	// uses are those of the right.
	uses usage
}

func (m *minus) estimate(bound vars) float64 { return m.left.estimate(bound) }

// open looks for a match on the right if the sides are certain to share a variable, and else in a table of all its solutions.
func (m *minus) open(in setting, next sink) sink {
	inner, right := in.after(m.left).step("minus"), m.right.variables()
	shared, columns := m.certain.intersect(right.certain), m.possible.intersect(right.possible)
	var search func(row) bool
	if len(shared) > 0 {
		search = m.run.openSearch(m.right, m.uses, inner)
		inner.outline = nil
	}
	var solutions func() *table
	openTable := func() { solutions = m.run.isolate(m.right, nil).openTable(inner.step("hash table"), columns) }
	if search == nil {
		openTable()
	}
	isVariable := func(s slot) bool { return in.fixed[s] == 0 }
	return m.left.open(in, func(r row) bool {
		if slices.ContainsFunc(shared, isVariable) {
			return search(r) || next(r)
		}
		if !slices.ContainsFunc(columns, func(s slot) bool { return r[s] != 0 && isVariable(s) }) {
			return next(r)
		}
		if solutions == nil {
			openTable()
		}
		kept := solutions().overlapping(r, func(values []rdf.ID) bool {
			overlaps := false
			for i, s := range columns {
				if r[s] != 0 && values[i] != 0 {
					if r[s] != values[i] {
						return true
					}
					overlaps = overlaps || isVariable(s)
				}
			}
			return !overlaps
		})
		return m.run.alive() && (!kept || next(r))
	})
}
