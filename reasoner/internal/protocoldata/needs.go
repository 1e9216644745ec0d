package protocoldata

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// Needs returns the protocols whose fluents a pattern may see, given the graph without any. It finds the states
// that the pattern asks about by running the parts of it that fluents cannot change. The caller must have the turn.
func (d *Data) Needs(ctx context.Context, p algebra.Pattern, plain querydata.Dataset, influence *ontology.Influence) ([]*model.Protocol, error) {
	n := &needs{Influence: influence, data: d, ctx: ctx, plain: plain, reachers: map[rdf.Term][]int{}, found: scope{}}
	for i, protocol := range d.protocols {
		for _, state := range protocol.States() {
			n.reachers[state] = append(n.reachers[state], i)
		}
	}
	n.analysis = &analysis{Data: d, ctx: ctx, run: querydata.NewTerms(plain.Terms), base: plain.Default, names: namesIn(p, nil), demand: demand{}, needs: n}
	n.analysis.visit(p, scopes{})
	for name, all := range n.analysis.demand {
		for _, need := range all {
			if n.add(need.own); partOf(name) == comparisons {
				n.add(need.other)
			}
		}
	}
	var needed []*model.Protocol
	for i, protocol := range d.protocols {
		// An individual that is stated as a fluent plays it in every protocol.
		if n.found.has(i) || protocol.StatesFluents() {
			needed = append(needed, protocol)
		}
	}
	return needed, n.analysis.err
}

// needs extends an [analysis] to the facts that fluents bring.
type needs struct {
	*ontology.Influence
	data     *Data
	analysis *analysis
	ctx      context.Context
	plain    querydata.Dataset
	reachers map[rdf.Term][]int
	found    scope
}

func (n *needs) add(s scope) {
	if s == nil {
		n.found = nil
	}
	for i := range s {
		if n.found != nil {
			n.found[i] = true
		}
	}
}

func predicateOf(t algebra.Triple) rdf.Term {
	if t.P.Term == typeTerm() {
		return t.O.Term
	}
	return t.P.Term
}

// isPlain reports whether a triple has the same matches with and without fluents. Those beside it may show
// that its subject is a state or a protocol, which has no label but its own.
func (n *needs) isPlain(t algebra.Triple, beside []algebra.Triple) bool {
	if t.P.Term == rdf.IRI(rdf.NamespaceRDFS+"label") && n.IsIntrinsic(t.P.Term) {
		return slices.ContainsFunc(beside, func(other algebra.Triple) bool {
			return other.S == t.S && (n.IsHolding(other.P.Term) || keyword(other) != "")
		})
	}
	return !isOpen(t) && !n.Reaches(predicateOf(t))
}

// ask adds the protocols whose fluents may give matches to a pattern's own triples.
func (n *needs) ask(p algebra.Pattern, known scopes) {
	triples := triplesOf(p, nil)
	for _, t := range triples {
		_, isFluent := known[aspect{node: t.S, role: asFluent}]
		switch {
		case n.isPlain(t, triples):
		case n.IsHolding(t.P.Term) && t.S.IsVar():
			n.add(known[aspect{node: t.S, role: asState}])
		case n.IsHolding(t.P.Term) && !t.S.IsZero():
			n.add(n.reaching(t.S.Term))
		case !isFluent || t.P.IsVar() || !n.IsIntrinsic(predicateOf(t)):
			n.add(nil)
		}
	}
}

// reaching returns the protocols that reach some states, by any of their names.
func (n *needs) reaching(states ...rdf.Term) scope {
	found := scope{}
	for _, state := range states {
		for _, name := range n.analysis.aliases(state) {
			for _, i := range n.reachers[name] {
				found[i] = true
			}
		}
	}
	return found
}

// narrow adds what the required parts of a pattern say of its states and fluents.
func (n *needs) narrow(p algebra.Pattern, known scopes) {
	var triples []algebra.Triple
	required(p, func(p algebra.Pattern) { triples = append(triples, triplesOf(p, nil)...) })
	for grown := true; grown; {
		before := len(known)
		for _, t := range triples {
			_, isFluent := known[aspect{node: t.S, role: asFluent}]
			if t.O.IsVar() && (n.IsHolding(t.P.Term) || isFluent && n.IsPart(t.P.Term) || slices.Contains([]string{"includes", "trace", "holds"}, keyword(t))) {
				known[aspect{node: t.O, role: asFluent}] = scope{}
			}
		}
		grown = len(known) > before
	}
	parts := n.plainParts(p)
	algebra.Walk(p, func(p algebra.Pattern) {
		for _, t := range triplesOf(p, nil) {
			if x := (aspect{node: t.S, role: asState}); t.S.IsVar() && known[x] == nil && n.IsHolding(t.P.Term) {
				if states, isRestricted := n.values(t.S.Var, parts); isRestricted {
					known[x] = n.reaching(states...)
				}
			}
		}
	})
}

// plainPart is a pattern or a condition that every solution meets, and that fluents cannot change.
type plainPart struct {
	pattern   algebra.Pattern
	condition algebra.Expr
	vars      []algebra.Var
}

func (n *needs) plainParts(p algebra.Pattern) (parts []plainPart) {
	add := func(p algebra.Pattern) { parts = append(parts, plainPart{pattern: p, vars: algebra.InScope(p)}) }
	isPlain := func(t algebra.Triple, beside []algebra.Triple) bool {
		return n.isPlain(t, beside) && (keyword(t) == "" || keyword(t) == "state")
	}
	required(p, func(p algebra.Pattern) {
		switch p := p.(type) {
		case *algebra.BGP:
			for _, t := range p.Triples {
				if isPlain(t, p.Triples) {
					add(&algebra.BGP{Triples: []algebra.Triple{t}})
				}
			}
		case *algebra.PathPattern:
			if !slices.ContainsFunc(triplesOf(p, nil), func(t algebra.Triple) bool { return !isPlain(t, nil) }) {
				add(p)
			}
		case *algebra.Values:
			// Whole rows could tie a state to a term that only fluents bring into the graph, where a path would not find it.
			for i, v := range p.Vars {
				if terms := column(p, i); !slices.Contains(terms, rdf.Term{}) {
					add(&algebra.Values{Vars: []algebra.Var{v}, Rows: slices.Collect(slices.Chunk(terms, 1))})
				}
			}
		case *algebra.Extend:
			for _, b := range p.Bindings {
				if constant, ok := b.Expr.(algebra.Constant); ok {
					add(&algebra.Values{Vars: []algebra.Var{b.Var}, Rows: [][]rdf.Term{{constant.Term}}})
				}
			}
		case *algebra.Filter:
			parts = append(parts, n.plainConditions(p.Condition, certainIn(p.Pattern))...)
		}
	})
	return parts
}

// plainConditions returns the operands of && that depend only on variables which are certain to be bound.
func (n *needs) plainConditions(condition algebra.Expr, certain map[algebra.Var]bool) (parts []plainPart) {
	if call, ok := condition.(*algebra.Call); ok && call.Name == "&&" {
		for _, arg := range call.Args {
			parts = append(parts, n.plainConditions(arg, certain)...)
		}
		return parts
	}
	part, isPlain := plainPart{condition: condition}, true
	algebra.WalkExpr(condition, func(e algebra.Expr) {
		switch e := e.(type) {
		case algebra.Var:
			part.vars, isPlain = append(part.vars, e), isPlain && certain[e]
		case *algebra.Call:
			isPlain = isPlain && !slices.Contains([]string{"RAND", "NOW", "UUID", "STRUUID", "BNODE", "IRI", "URI"}, e.Name)
		case *algebra.Exists:
			isPlain = false
		}
	})
	if !isPlain {
		return nil
	}
	return []plainPart{part}
}

// values returns a variable's values in the parts that are connected with it, and among the states.
func (n *needs) values(v algebra.Var, parts []plainPart) (terms []rdf.Term, isRestricted bool) {
	join, bound, left := &algebra.Join{}, map[algebra.Var]bool{v: true}, slices.Clone(parts)
	for before := -1; before != len(left); {
		before = len(left)
		left = slices.DeleteFunc(left, func(part plainPart) bool {
			isJoined := part.pattern != nil && slices.ContainsFunc(part.vars, func(v algebra.Var) bool { return bound[v] })
			if isJoined {
				join.Patterns = append(join.Patterns, part.pattern)
				for _, v := range part.vars {
					bound[v] = true
				}
			}
			return isJoined
		})
	}
	var p algebra.Pattern = join
	if isRestricted = len(join.Patterns) > 0; !isRestricted {
		join.Patterns = append(join.Patterns, n.everyState(v))
	}
	for _, part := range left {
		if part.condition != nil && !slices.ContainsFunc(part.vars, func(v algebra.Var) bool { return !bound[v] }) {
			p, isRestricted = &algebra.Filter{Pattern: p, Condition: part.condition}, true
		}
	}
	if !isRestricted {
		return nil, false
	}
	vars := []algebra.Var{v}
	query := sparql.New(&algebra.Query{Vars: vars, Pattern: &algebra.Distinct{Pattern: &algebra.Project{Pattern: p, Vars: vars}}})
	for row, err := range query.Select(n.ctx, querydata.Seal(querydata.Dataset{Terms: n.plain.Terms, Default: n.data.Source(n.plain.Default, p, nil, HaveTurn)}), sparql.Options{}) {
		if n.analysis.err = cmp.Or(n.analysis.err, err); err == nil {
			terms = append(terms, row.Term(0))
		}
	}
	return terms, true
}

func (n *needs) everyState(v algebra.Var) *algebra.Values {
	table := &algebra.Values{Vars: []algebra.Var{v}}
	for state := range n.reachers {
		for _, name := range n.analysis.aliases(state) {
			table.Rows = append(table.Rows, []rdf.Term{name})
		}
	}
	return table
}
