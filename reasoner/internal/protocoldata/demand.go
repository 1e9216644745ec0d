package protocoldata

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// scope is some protocols, by number. The nil scope is all of them.
type scope map[int]bool

func (s scope) has(protocol int) bool { return s == nil || s[protocol] }

func (s scope) intersect(other scope) scope {
	if s == nil {
		return other
	}
	both := maps.Clone(s)
	maps.DeleteFunc(both, func(protocol int, _ bool) bool { return !other.has(protocol) })
	return both
}

// demand has, for each class and property that a query names, a need for each place where it does.
type demand map[string][]need

// need is the protocols that a pattern's subject may belong to, and those that it may compare them with.
type need struct{ own, other scope }

func (d demand) wants(name string, protocol int) bool {
	return slices.ContainsFunc(d[name], func(n need) bool { return n.own.has(protocol) })
}

func (d demand) wantsPair(name string, protocol, other int) bool {
	return slices.ContainsFunc(d[name], func(n need) bool { return n.own.has(protocol) && n.other.has(other) })
}

// aspect is some protocols that a node has to do with.
type aspect struct {
	node algebra.Node
	role role
}

type role uint8

const (
	// asOwn is the protocol that a node is or belongs to.
	asOwn role = iota
	// asOther is the other protocol of a comparison or a side.
	asOther
	// asState is those that reach a state.
	asState
	// asFluent is none: the node is a fluent that some other pattern has called for.
	asFluent
)

// scopes is what is known of some variables in every solution that matters.
type scopes map[aspect]scope

// analysis finds the demand of a pattern. It narrows a pattern's need only by what is joined with it,
// so that a fact which it leaves out could not have changed the result.
type analysis struct {
	*Data
	ctx      context.Context
	run      *querydata.Terms
	base     querydata.Source
	bindings map[string]rdf.Term
	names    []string
	demand   demand
	// needs is nil unless the graph has no fluents yet, and the question is which to derive.
	needs *needs
	err   error
}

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

// ask adds the needs of a triple. An open one may match whatever the query names.
func (a *analysis) ask(t algebra.Triple, known scopes) {
	names := []string{keyword(t)}
	if isOpen(t) {
		names = a.names
	}
	for _, name := range names {
		other := aspect{t.S, asOther}
		if isRelation(name) {
			other = aspect{node: t.O}
		}
		if name != "" && (t.P.Term != typeTerm() || !isOpen(t) || isClass(name)) {
			a.demand[name] = append(a.demand[name], need{a.scope(known, aspect{node: t.S}), a.scope(known, other)})
		}
	}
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

func (a *analysis) visit(p algebra.Pattern, outer scopes) {
	switch p.(type) {
	case *algebra.Service:
		return
	case *algebra.Project, *algebra.Group, *algebra.Slice, *algebra.Procedure:
		outer = nil
	}
	known := a.narrow(p, outer)
	if a.needs != nil {
		a.needs.narrow(p, known)
		a.needs.ask(p, known)
	}
	for _, t := range triplesOf(p, a.bindings) {
		a.ask(t, known)
	}
	for i, operand := range algebra.Operands(p) {
		_, isOptional := p.(*algebra.LeftJoin)
		if _, isMinus := p.(*algebra.Minus); i == 1 && (isOptional || isMinus) {
			a.visit(operand, known.boundBy(algebra.Operands(p)[0]))
		} else {
			a.visit(operand, known)
		}
	}
	for _, e := range algebra.Expressions(p) {
		algebra.WalkExpr(e, func(e algebra.Expr) {
			if exists, ok := e.(*algebra.Exists); ok {
				a.visit(exists.Pattern, known.boundBy(algebra.Operands(p)[0]))
			}
		})
	}
}

// boundBy keeps what is known of the variables that every solution of a pattern binds.
func (s scopes) boundBy(p algebra.Pattern) scopes {
	kept, certain := maps.Clone(s), certainIn(p)
	maps.DeleteFunc(kept, func(x aspect, _ scope) bool { return !certain[x.node.Var] })
	return kept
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

// narrow adds what the required parts of a pattern say to what is known around it.
func (a *analysis) narrow(p algebra.Pattern, outer scopes) scopes {
	known := scopes{}
	maps.Copy(known, outer)
	among := func(v algebra.Var, terms []rdf.Term) {
		if x := (aspect{node: algebra.Node{Var: v}}); !slices.Contains(terms, rdf.Term{}) {
			known[x] = known[x].intersect(a.owners(terms...))
		}
	}
	var links [][2]aspect
	required(p, func(p algebra.Pattern) {
		switch p := p.(type) {
		case *algebra.BGP:
			for _, t := range triplesOf(p, a.bindings) {
				links = append(links, a.linksOf(t)...)
				a.lookUp(t, p.Triples, among)
			}
		case *algebra.Values:
			for i, v := range p.Vars {
				among(v, column(p, i))
			}
		case *algebra.Extend:
			for _, b := range p.Bindings {
				if constant, ok := b.Expr.(algebra.Constant); ok {
					among(b.Var, []rdf.Term{constant.Term})
				}
			}
		case *algebra.Filter:
			equalities(p.Condition, among)
		}
	})
	for changed := true; changed; {
		changed = false
		for _, link := range links {
			both := a.scope(known, link[0]).intersect(a.scope(known, link[1]))
			for _, x := range link {
				if x.node.IsVar() && both != nil && (known[x] == nil || len(both) < len(known[x])) {
					known[x], changed = both, true
				}
			}
		}
	}
	return known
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

// linksOf returns the pairs of aspects that are one protocol wherever a triple matches.
func (a *analysis) linksOf(t algebra.Triple) (links [][2]aspect) {
	s, o, otherOfS, otherOfO := aspect{node: t.S}, aspect{node: t.O}, aspect{t.S, asOther}, aspect{t.O, asOther}
	switch nameOf(t.P.Term) {
	case "branch", "step", "outcome", "reaches", "protocol":
		links = [][2]aspect{{s, o}}
	case "against":
		links = [][2]aspect{{otherOfS, o}}
	case "left":
		links = [][2]aspect{{s, o}, {otherOfS, otherOfO}}
	case "right":
		links = [][2]aspect{{s, otherOfO}, {otherOfS, o}}
	}
	// A report that was loaded as data may link anything.
	if len(links) == 0 || a.stored(querydata.Source.Property, t.P.Term).Len() > 0 {
		return nil
	}
	return links
}

// lookUp reports the values that the graph has for the one variable of a triple outside the vocabulary.
func (a *analysis) lookUp(t algebra.Triple, beside []algebra.Triple, among func(algebra.Var, []rdf.Term)) {
	if t.P.IsVar() || t.S.IsVar() == t.O.IsVar() || keyword(t) != "" || a.needs != nil && !a.needs.isPlain(t, beside) {
		return
	}
	var found []pairs.Pair
	switch {
	case t.P.Term == typeTerm() && t.O.IsVar():
		return
	case t.P.Term == typeTerm():
		for _, p := range a.stored(querydata.Source.Class, t.O.Term).Sorted() {
			found = append(found, pairs.Swap(p))
		}
	case t.S.IsVar():
		found = a.stored(querydata.Source.Property, t.P.Term).Row(pairs.Object, a.run.Intern(t.O.Term))
	default:
		found = a.stored(querydata.Source.Property, t.P.Term).Row(pairs.Subject, a.run.Intern(t.S.Term))
	}
	terms := make([]rdf.Term, len(found))
	for i, p := range found {
		terms[i] = a.run.Term(pairs.Second(p))
	}
	among(cmp.Or(t.S.Var, t.O.Var), terms)
}

func (a *analysis) stored(read reader, name rdf.Term) pairs.Set {
	relation, err := read(a.base, a.ctx, a.run, a.run.Intern(name))
	a.err = cmp.Or(a.err, err)
	return relation
}

func (a *analysis) scope(known scopes, x aspect) scope {
	if x.node.IsVar() || x.node.IsZero() || x.role != asOwn {
		return known[x]
	}
	return a.owners(x.node.Term)
}

// owners returns the protocols that some terms are, by any of their names, or are parts of.
func (a *analysis) owners(terms ...rdf.Term) scope {
	found := scope{}
	add := func(t rdf.Term) {
		if i, ok := a.numbers[t]; ok {
			found[i] = true
		}
	}
	for _, t := range terms {
		for _, name := range a.aliases(t) {
			add(name)
		}
		for stem := t.Value; strings.Contains(stem, "."); {
			stem = stem[:strings.LastIndexByte(stem, '.')]
			add(rdf.IRI(stem))
		}
	}
	return found
}

// aliases returns a term with its other names.
func (a *analysis) aliases(t rdf.Term) []rdf.Term {
	names := []rdf.Term{t}
	for _, p := range a.stored(querydata.Source.Property, a.run.Term(rdf.OWLSameAs)).Row(pairs.Subject, a.run.Find(t)) {
		names = append(names, a.run.Term(pairs.Second(p)))
	}
	return names
}
