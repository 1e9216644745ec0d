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
