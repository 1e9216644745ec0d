package eval

import (
	"fmt"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// translate returns the node for a pattern in a graph.
func (r *Run) translate(p algebra.Pattern, g *querydata.Graph) node {
	if !r.alive() {
		return r.conjoin()
	}
	switch p := p.(type) {
	case *algebra.BGP:
		return r.triples(p.Triples, g)
	case *algebra.PathPattern:
		return r.path(p.Subject, p.Path, p.Object, g)
	case *algebra.Join:
		return r.conjoin(r.translateAll(p.Patterns, g)...)
	case *algebra.Union:
		return newUnion(r.translateAll(p.Patterns, g))
	case *algebra.LeftJoin:
		return r.optional(p, g)
	case *algebra.Minus:
		left, right := r.translate(p.Left, g), r.translate(p.Right, g)
		m := &minus{scope: *left.variables(), run: r, left: left, right: right, uses: r.usageIn(p.Right)}
		return r.hide(m, right.variables().possible.without(m.certain))
	case *algebra.Filter:
		return r.filter(r.translate(p.Pattern, g), p.Condition, g)
	case *algebra.Extend:
		return r.extend(r.translate(p.Pattern, g), p.Bindings, g)
	case *algebra.Graph:
		return r.namedGraphs(p)
	case *algebra.Values:
		return r.values(p)
	case *algebra.Service:
		return r.service(p)
	}
	return r.modifier(p, g, unlimited)
}

func (r *Run) translateAll(patterns []algebra.Pattern, g *querydata.Graph) (nodes []node) {
	for _, p := range patterns {
		nodes = append(nodes, r.translate(p, g))
	}
	return nodes
}

// modifier translates an operator that works on a whole sequence, of which no more than wanted solutions will be read.
func (r *Run) modifier(p algebra.Pattern, g *querydata.Graph, wanted int64) node {
	switch p := p.(type) {
	case *algebra.Slice:
		s := &slice{offset: p.Offset, end: unlimited}
		if p.Limit != algebra.NoLimit {
			s.end = p.Offset + min(p.Limit, unlimited-p.Offset)
		}
		input := r.sequence(p.Pattern, g, s.end)
		s.scope, s.input = *input.variables(), alone(input)
		return r.isolate(s, readsOf(input))
	case *algebra.Project:
		input, kept := r.sequence(p.Pattern, g, wanted), varsOf(r.slotsOf(p.Vars)...)
		s := scope{certain: input.variables().certain.intersect(kept), possible: kept}
		return r.isolate(&projection{scope: s, run: r, input: alone(input), names: p.Vars}, append(vars{}, kept...))
	case *algebra.Distinct, *algebra.Reduced:
		input := r.translate(algebra.Operands(p)[0], g)
		if kept, ok := alone(input).(*projection); ok {
			if c, ok := kept.input.(*conjunction); ok {
				c.settleFor(kept.possible)
			}
		}
		return r.isolate(&distinct{scope: *input.variables(), run: r, input: alone(input)}, readsOf(input))
	case *algebra.OrderBy:
		return r.isolate(r.sorting(p, g, wanted), nil)
	case *algebra.Group:
		return r.isolate(r.grouping(p, g), nil)
	case *algebra.Procedure:
		return r.isolate(r.procedure(p, g), nil)
	}
	r.fail(fmt.Errorf("%T is not an operator of the algebra", p))
	return r.conjoin()
}

// sequence is translate for a pattern of which only the first solutions are wanted.
func (r *Run) sequence(p algebra.Pattern, g *querydata.Graph, wanted int64) node {
	switch p.(type) {
	case *algebra.Project, *algebra.OrderBy:
		return r.modifier(p, g, wanted)
	}
	return r.translate(p, g)
}

// alone returns a node for use on a row that binds only what is fixed.
func alone(n node) node {
	if i, ok := n.(*isolated); ok {
		return i.input
	}
	return n
}

func readsOf(n node) vars {
	if i, ok := n.(*isolated); ok {
		return i.reads
	}
	return nil
}

func (r *Run) operand(n algebra.Node) operand {
	if !n.IsVar() {
		return operand{id: r.Terms.Intern(n.Term)}
	}
	if id := r.parameters[r.slot(n.Var)]; id != 0 {
		return operand{id: id}
	}
	return operand{slot: r.slot(n.Var)}
}

func binding(slots ...slot) scope {
	all := varsOf(slots...)
	return scope{certain: all, possible: all}
}

func (r *Run) triples(triples []algebra.Triple, g *querydata.Graph) node {
	c := r.conjoin()
	var slots []slot
	for _, t := range triples {
		s, p, o := r.operand(t.S), r.operand(t.P), r.operand(t.O)
		slots = append(slots, s.slot, p.slot, o.slot)
		switch {
		case p.id == rdf.Type && o.id != 0:
			c.atoms = append(c.atoms, &atom{set: g.Class(o.id), s: s, source: t})
		case p.id != rdf.Type && p.id != 0:
			c.atoms = append(c.atoms, &atom{set: g.Property(p.id), s: s, o: o, source: t})
		default:
			r.named[o.id] = true
			c.parts = append(c.parts, &wildcard{scope: binding(s.slot, p.slot, o.slot), run: r, graph: g, s: s, p: p, o: o, source: t})
		}
	}
	c.scope = binding(slots...)
	return c
}

// path turns what it can of a path into triples, joins and unions, which are planned with their neighbours.
func (r *Run) path(from algebra.Node, path algebra.Path, to algebra.Node, g *querydata.Graph) node {
	var parts []node
	switch path.Op {
	case algebra.Link:
		return r.triples([]algebra.Triple{{S: from, P: algebra.Node{Term: rdf.IRI(path.IRIs[0])}, O: to}}, g)
	case algebra.Inverse:
		return r.path(to, path.Parts[0], from, g)
	case algebra.Alternative:
		for _, part := range path.Parts {
			parts = append(parts, r.path(from, part, to, g))
		}
		return newUnion(parts)
	case algebra.Sequence:
		for i, part := range path.Parts {
			next := to
			if key := &path.Parts[i]; i+1 < len(path.Parts) {
				if r.middles[key] == "" {
					r.middles[key] = r.newVar()
				}
				next = algebra.Node{Var: r.middles[key]}
			}
			parts, from = append(parts, r.path(from, part, next, g)), next
		}
		return r.conjoin(parts...)
	}
	s, o := r.operand(from), r.operand(to)
	source := &algebra.PathPattern{Subject: from, Path: path, Object: to}
	return &reach{scope: binding(s.slot, o.slot), run: r, graph: g, s: s, o: o, source: source, edges: r.countEdges(path, g)}
}

func (r *Run) countEdges(path algebra.Path, g *querydata.Graph) (edges int) {
	switch path.Op {
	case algebra.Link:
		edges = g.Property(r.iri(path.IRIs[0])).Len()
	case algebra.NoneOf:
		edges, _ = g.Len()
	}
	for _, part := range path.Parts {
		edges += r.countEdges(part, g)
	}
	return edges
}

func (r *Run) optional(p *algebra.LeftJoin, g *querydata.Graph) node {
	o := &optional{left: r.translate(p.Left, g), right: r.translate(p.Right, g)}
	left, right := o.left.variables(), o.right.variables()
	o.scope = scope{certain: left.certain, possible: left.possible.union(right.possible)}
	seen := right.possible
	if p.Condition != nil {
		o.test = r.expression(p.Condition, o.possible, g)
		if seen = seen.union(o.test.reads); !o.test.volatile && o.test.reads.within(right.certain) {
			o.right, o.test = r.restrict(o.right, o.test), nil
		} else {
			o.right = r.connected(o.right, r.equalities(o.test, p.Condition), surroundings{settled: left.possible, isShared: left.possible.has})
		}
	}
	switch o.right.(type) {
	case *keyed, *isolated:
	default:
		if len(left.possible) > 0 && !left.possible.meets(right.possible) {
			// Every row on the left meets the same solutions, so they are found once.
			o.right = r.isolate(o.right, append(vars{}, r.usageIn(&algebra.LeftJoin{Left: &algebra.BGP{}, Right: p.Right, Condition: p.Condition}).mentioned...))
		}
	}
	return r.hide(o, seen.without(o.certain))
}

// filter applies each operand of && by itself, since each may be ready at a different time.
func (r *Run) filter(n node, condition algebra.Expr, g *querydata.Graph) node {
	if call, ok := condition.(*algebra.Call); ok && call.Name == "&&" {
		for i := 0; i < len(call.Args) && r.alive(); i++ {
			n = r.filter(n, call.Args[i], g)
		}
		return n
	}
	if table := pinned(condition); table != nil && n.variables().certain.has(r.slot(table.Vars[0])) {
		return r.conjoin(r.values(table), n)
	}
	return r.restrict(n, r.expression(condition, n.variables().possible, g))
}

// pinned recognises a condition that holds just where a variable is one of some IRIs, and returns the table of those.
func pinned(condition algebra.Expr) *algebra.Values {
	call, isEquality := asEquality(condition)
	if !isEquality && (call == nil || call.Name != "IN" || len(call.Args) < 2) {
		return nil
	}
	args := call.Args
	if _, isVar := args[0].(algebra.Var); !isVar && isEquality {
		args = []algebra.Expr{args[1], args[0]}
	}
	name, isVar := args[0].(algebra.Var)
	terms, areConstant := constants(args[1:])
	if !isVar || !areConstant {
		return nil
	}
	table, listed := &algebra.Values{Vars: []algebra.Var{name}}, map[rdf.Term]bool{}
	for _, term := range terms {
		if term.Kind != rdf.KindIRI {
			return nil
		}
		if !listed[term] {
			listed[term], table.Rows = true, append(table.Rows, []rdf.Term{term})
		}
	}
	return table
}

func (r *Run) extend(n node, bindings []algebra.Binding, g *querydata.Graph) node {
	var seen vars
	certain, volatile := n.variables().certain, false
	for i, b := range bindings {
		if !r.reserve(len(n.variables().certain) + len(n.variables().possible)) {
			break
		}
		e := &extension{scope: *n.variables(), input: n, name: b.Var, target: r.slot(b.Var)}
		e.value, e.possible = r.expression(b.Expr, e.possible, g), e.possible.union(vars{e.target})
		e.value.sameSolution = i > 0 && volatile
		if _, isConstant := b.Expr.(algebra.Constant); isConstant || e.certain.has(e.value.variable) {
			e.certain = e.certain.union(vars{e.target})
		}
		n, seen, volatile = e, seen.union(e.value.reads).union(vars{e.target}), volatile || e.value.volatile
	}
	if volatile {
		// Each solution draws its values once, however many rows it joins.
		return r.isolate(n, nil)
	}
	return r.hide(n, seen.without(certain))
}

func (r *Run) values(p *algebra.Values) *inline {
	rows := tuples{width: len(p.Vars), size: len(p.Rows)}
	for _, terms := range p.Rows {
		for _, term := range terms {
			rows.values = append(rows.values, r.offer(term))
		}
	}
	t := newTable(r.slotsOf(p.Vars), rows, r.newAccount("joining"))
	return &inline{scope: scope{certain: t.indexes.slots, possible: varsOf(t.columns...)}, table: t}
}
