package sparql_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

type solution map[algebra.Var]rdf.Term

// plain evaluates the algebra from the bottom up, as section 18 of the specification defines it.
type plain struct {
	active []rdf.Fact
	named  map[rdf.Term][]rdf.Fact
	// substituted are the variables that stand for terms, within EXISTS or as parameters.
	substituted, parameters solution
}

func merged(a, b solution) (solution, bool) {
	out := solution{}
	maps.Copy(out, a)
	for v, term := range b {
		if old, bound := a[v]; bound && old != term {
			return nil, false
		}
		out[v] = term
	}
	return out, true
}

func joined(left, right []solution) (out []solution) {
	for _, a := range left {
		for _, b := range right {
			if both, ok := merged(a, b); ok {
				out = append(out, both)
			}
		}
	}
	return out
}

func (s solution) only(vars []algebra.Var) solution {
	out := solution{}
	for _, v := range vars {
		if term, bound := s[v]; bound {
			out[v] = term
		}
	}
	return out
}

func withoutRepeats[T any](items []T) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := fmt.Sprint(item)
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}

func (e plain) substitute(n algebra.Node) algebra.Node {
	if term, ok := e.substituted[n.Var]; ok {
		return algebra.Node{Term: term}
	}
	return n
}

// match returns the solution, if there is one, that makes each node the term beside it. The zero term fits any node.
func (e plain) match(nodes []algebra.Node, terms ...rdf.Term) []solution {
	out := []solution{{}}
	for i, n := range nodes {
		switch n = e.substitute(n); {
		case terms[i] == rdf.Term{}:
		case n.IsVar():
			out = joined(out, []solution{{n.Var: terms[i]}})
		case n.Term != terms[i]:
			return nil
		}
	}
	return out
}

func (e plain) eval(p algebra.Pattern) (out []solution) {
	switch p := p.(type) {
	case *algebra.BGP:
		out = []solution{{}}
		for _, t := range p.Triples {
			var matches []solution
			for _, f := range e.active {
				matches = append(matches, e.match([]algebra.Node{t.S, t.P, t.O}, f.Subject, f.Predicate, f.Object)...)
			}
			out = joined(out, matches)
		}
	case *algebra.PathPattern:
		for _, ends := range e.path(e.substitute(p.Subject).Term, p.Path, e.substitute(p.Object).Term) {
			out = append(out, e.match([]algebra.Node{p.Subject, p.Object}, ends[:]...)...)
		}
	case *algebra.Values:
		var nodes []algebra.Node
		for _, v := range p.Vars {
			nodes = append(nodes, algebra.Node{Var: v})
		}
		for _, row := range p.Rows {
			out = append(out, e.match(nodes, row...)...)
		}
	case *algebra.Join:
		out = []solution{{}}
		for _, part := range p.Patterns {
			out = joined(out, e.eval(part))
		}
	case *algebra.Union:
		for _, part := range p.Patterns {
			out = append(out, e.eval(part)...)
		}
	case *algebra.Filter:
		out = e.filter(e.eval(p.Pattern), p.Condition)
	case *algebra.LeftJoin:
		right := e.eval(p.Right)
		for _, s := range e.eval(p.Left) {
			matches := e.filter(joined([]solution{s}, right), p.Condition)
			if out = append(out, matches...); len(matches) == 0 {
				out = append(out, s)
			}
		}
	case *algebra.Minus:
		right := e.eval(p.Right)
		out = slices.DeleteFunc(e.eval(p.Left), func(a solution) bool {
			return slices.ContainsFunc(right, func(b solution) bool {
				both, compatible := merged(a, b)
				return compatible && len(both) < len(a)+len(b)
			})
		})
	case *algebra.Graph:
		for name, facts := range e.named {
			e.active = facts
			out = append(out, joined(e.match([]algebra.Node{p.Name}, name), e.eval(p.Pattern))...)
		}
	case *algebra.Extend:
		out = e.eval(p.Pattern)
		for _, b := range p.Bindings {
			var extended []solution
			for _, s := range out {
				extended = append(extended, joined([]solution{s}, e.match([]algebra.Node{{Var: b.Var}}, e.value(b.Expr, s).Term()))...)
			}
			out = extended
		}
	default:
		out = e.modify(p)
	}
	return out
}

func (e plain) modify(p algebra.Pattern) (out []solution) {
	switch p := p.(type) {
	case *algebra.Project:
		e.substituted, _ = merged(e.substituted.only(p.Vars), e.parameters)
		for _, s := range e.eval(p.Pattern) {
			out = append(out, s.only(p.Vars))
		}
	case *algebra.Distinct:
		out = withoutRepeats(e.eval(p.Pattern))
	case *algebra.Slice:
		out = e.eval(p.Pattern)
		if out = out[min(int(p.Offset), len(out)):]; p.Limit != algebra.NoLimit {
			out = out[:min(int(p.Limit), len(out))]
		}
	case *algebra.OrderBy:
		out = e.eval(p.Pattern)
		for _, key := range slices.Backward(p.Keys) {
			slices.SortStableFunc(out, func(a, b solution) int {
				if key.Descending {
					a, b = b, a
				}
				return function.Order(e.value(key.Expr, a), e.value(key.Expr, b))
			})
		}
	case *algebra.Group:
		out = e.group(p)
	}
	return out
}

func (e plain) group(p *algebra.Group) (out []solution) {
	all, keys := e.eval(p.Pattern), []solution{}
	if len(p.Keys) == 0 {
		keys = append(keys, solution{})
	}
	for _, s := range all {
		keys = append(keys, s.only(p.Keys))
	}
	for _, key := range withoutRepeats(keys) {
		result := maps.Clone(key)
		for _, a := range p.Aggregates {
			members := slices.DeleteFunc(slices.Clone(all), func(s solution) bool { return !maps.Equal(s.only(p.Keys), key) })
			var c function.Context
			total, seen := function.Aggregate(a.Name, a.Separator)(), map[rdf.Term]bool{}
			visible := slices.DeleteFunc(algebra.InScope(p.Pattern), algebra.Var.IsHidden)
			for _, s := range members {
				value := function.FromTerm(rdf.IRI(fmt.Sprint(s.only(visible))))
				if a.Expr != nil {
					value = e.value(a.Expr, s)
				}
				if !a.Distinct || !seen[value.Term()] {
					total.Add(&c, value)
				}
				seen[value.Term()] = true
			}
			if value := total.Result(&c); value.IsBound() {
				result[a.Var] = value.Term()
			}
		}
		out = append(out, result)
	}
	return out
}

func (e plain) filter(solutions []solution, condition algebra.Expr) []solution {
	if condition == nil {
		return solutions
	}
	return slices.DeleteFunc(solutions, func(s solution) bool {
		truth, ok := e.value(condition, s).Truth()
		return !truth || !ok
	})
}

func (e plain) value(x algebra.Expr, s solution) function.Value {
	s, _ = merged(s, e.substituted)
	switch x := x.(type) {
	case algebra.Var:
		return function.FromTerm(s[x])
	case *algebra.Exists:
		e.substituted = s
		return function.Boolean(len(e.eval(x.Pattern)) > 0)
	case *algebra.Call:
		var args []function.Value
		for _, arg := range x.Args {
			args = append(args, e.value(arg, s))
		}
		f, _ := function.Lookup(x.Name)
		return f.Call(new(function.Context), args)
	}
	return function.FromTerm(x.(algebra.Constant).Term)
}

// path returns the ends of each match of a path. The zero term is a variable.
func (e plain) path(from rdf.Term, p algebra.Path, to rdf.Term) (out [][2]rdf.Term) {
	var variable rdf.Term
	switch p.Op {
	case algebra.Link, algebra.NoneOf:
		for _, f := range e.active {
			if slices.Contains(p.IRIs, f.Predicate.Value) == (p.Op == algebra.Link) {
				out = append(out, [2]rdf.Term{f.Subject, f.Object})
			}
		}
		out = withoutRepeats(out)
	case algebra.Inverse:
		for _, ends := range e.path(to, p.Parts[0], from) {
			out = append(out, [2]rdf.Term{ends[1], ends[0]})
		}
	case algebra.Alternative:
		for _, part := range p.Parts {
			out = append(out, e.path(from, part, to)...)
		}
	case algebra.Sequence:
		rest := algebra.Path{Op: algebra.Sequence, Parts: p.Parts[1:]}
		if len(rest.Parts) == 1 {
			rest = rest.Parts[0]
		}
		tails := e.path(variable, rest, to)
		for _, head := range e.path(from, p.Parts[0], variable) {
			for _, tail := range tails {
				if head[1] == tail[0] {
					out = append(out, [2]rdf.Term{head[0], tail[1]})
				}
			}
		}
	default:
		out = e.closure(from, p, to)
	}
	return slices.DeleteFunc(out, func(ends [2]rdf.Term) bool {
		return from != variable && ends[0] != from || to != variable && ends[1] != to
	})
}

func (e plain) closure(from rdf.Term, p algebra.Path, to rdf.Term) (out [][2]rdf.Term) {
	var variable rdf.Term
	starts := []rdf.Term{from}
	if from == variable {
		starts[0] = to
		for _, f := range e.active {
			starts = append(starts, f.Subject, f.Object)
		}
	}
	for _, start := range withoutRepeats(starts) {
		if start == variable {
			continue
		}
		var reached []rdf.Term
		var visit func(rdf.Term)
		visit = func(node rdf.Term) {
			for _, ends := range e.path(node, p.Parts[0], variable) {
				if !slices.Contains(reached, ends[1]) {
					if reached = append(reached, ends[1]); p.Op != algebra.ZeroOrOne {
						visit(ends[1])
					}
				}
			}
		}
		if visit(start); p.Op != algebra.OneOrMore {
			reached = append(reached, start)
		}
		for _, end := range withoutRepeats(reached) {
			out = append(out, [2]rdf.Term{start, end})
		}
	}
	return out
}
