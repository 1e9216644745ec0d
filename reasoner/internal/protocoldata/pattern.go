package protocoldata

import (
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// triplesOf returns a pattern's own triples, with parameters filled in. A path has
// one for each of its links, with no subject or object, since it may go anywhere.
func triplesOf(p algebra.Pattern, bindings map[string]rdf.Term) (triples []algebra.Triple) {
	switch p := p.(type) {
	case *algebra.BGP:
		fill := func(n algebra.Node) algebra.Node {
			if t := bindings[string(n.Var)]; n.IsVar() && t != (rdf.Term{}) {
				return algebra.Node{Term: t}
			}
			return n
		}
		for _, t := range p.Triples {
			triples = append(triples, algebra.Triple{S: fill(t.S), P: fill(t.P), O: fill(t.O)})
		}
	case *algebra.PathPattern:
		for paths := []algebra.Path{p.Path}; len(paths) > 0; paths = append(paths[1:], paths[0].Parts...) {
			switch paths[0].Op {
			case algebra.Link:
				triples = append(triples, algebra.Triple{P: algebra.Node{Term: rdf.IRI(paths[0].IRIs[0])}})
			case algebra.NoneOf:
				triples = append(triples, algebra.Triple{})
			default:
			}
		}
	}
	return triples
}

// keyword returns the name of the class or property of the vocabulary that a triple asks for, if any.
func keyword(t algebra.Triple) string {
	if t.P.Term == typeTerm() {
		return nameOf(t.O.Term)
	}
	return nameOf(t.P.Term)
}

// isOpen reports whether a triple leaves its property, or its class, to be found.
func isOpen(t algebra.Triple) bool {
	return t.P.Term == rdf.Term{} || t.P.Term == typeTerm() && t.O.Term == rdf.Term{}
}

// namesIn returns the vocabulary that a pattern has anywhere.
func namesIn(p algebra.Pattern, bindings map[string]rdf.Term) (names []string) {
	eachTerm(p, bindings, func(t rdf.Term) {
		if name := nameOf(t); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	})
	return names
}

// eachTerm visits the terms of a pattern: those in a triple, a table, an expression or a parameter.
func eachTerm(p algebra.Pattern, bindings map[string]rdf.Term, visit func(rdf.Term)) {
	add := func(terms ...rdf.Term) {
		for _, t := range terms {
			visit(t)
		}
	}
	add(slices.Collect(maps.Values(bindings))...)
	algebra.Walk(p, func(p algebra.Pattern) {
		for _, t := range triplesOf(p, nil) {
			add(t.S.Term, t.P.Term, t.O.Term)
		}
		if table, ok := p.(*algebra.Values); ok {
			add(slices.Concat(table.Rows...)...)
		}
		for _, e := range algebra.Expressions(p) {
			algebra.WalkExpr(e, func(e algebra.Expr) {
				constant, _ := e.(algebra.Constant)
				add(constant.Term)
			})
		}
	})
}

// required calls visit with a pattern and each part of it that all its solutions match.
func required(p algebra.Pattern, visit func(algebra.Pattern)) {
	visit(p)
	switch p.(type) {
	case *algebra.Join, *algebra.Filter, *algebra.Extend:
		for _, operand := range algebra.Operands(p) {
			required(operand, visit)
		}
	case *algebra.LeftJoin, *algebra.Minus:
		required(algebra.Operands(p)[0], visit)
	}
}

// certainIn returns some variables that every solution of a pattern binds.
func certainIn(p algebra.Pattern) map[algebra.Var]bool {
	certain := map[algebra.Var]bool{}
	required(p, func(p algebra.Pattern) {
		switch p := p.(type) {
		case *algebra.BGP, *algebra.PathPattern:
			for _, v := range algebra.InScope(p) {
				certain[v] = true
			}
		case *algebra.Values:
			for i, v := range p.Vars {
				certain[v] = certain[v] || !slices.Contains(column(p, i), rdf.Term{})
			}
		}
	})
	return certain
}

func column(table *algebra.Values, i int) (terms []rdf.Term) {
	for _, row := range table.Rows {
		terms = append(terms, row[i])
	}
	return terms
}

// equalities reports each variable that a condition holds to some constants.
func equalities(e algebra.Expr, among func(algebra.Var, []rdf.Term)) {
	call, ok := e.(*algebra.Call)
	switch {
	case !ok:
	case call.Name == "&&":
		for _, arg := range call.Args {
			equalities(arg, among)
		}
	case call.Name == "=" || call.Name == "SAMETERM" || call.Name == "IN":
		args := call.Args
		if _, isVar := args[0].(algebra.Var); !isVar && call.Name != "IN" {
			args = []algebra.Expr{args[1], args[0]}
		}
		terms := make([]rdf.Term, len(args)-1)
		for i, arg := range args[1:] {
			constant, _ := arg.(algebra.Constant)
			terms[i] = constant.Term
		}
		if v, isVar := args[0].(algebra.Var); isVar {
			among(v, terms)
		}
	}
}
