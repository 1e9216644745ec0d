package parse

import (
	"maps"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

func (p *parser) prologue() {
	for {
		switch {
		case p.accept("BASE"):
			p.base = p.bracketedIRI()
		case p.accept("PREFIX"):
			name, local, _ := strings.Cut(p.next.value, ":")
			if p.next.kind != kindPrefixed || local != "" {
				p.expected("a prefix and its colon, such as ex:")
			}
			p.advance()
			p.namespaces[name] = p.bracketedIRI()
			p.declared = append(p.declared, rdf.Prefix{Name: name, Namespace: p.namespaces[name]})
		case p.next.kind == kindLanguage && (p.next.value == "prefix" || p.next.value == "base"):
			p.failAt(p.next.start, "@%s is Turtle's; write %s, with no '.' after the IRI", p.next.value, strings.ToUpper(p.next.value))
		default:
			return
		}
	}
}

// declaration is a line of a prologue: "BASE" or "PREFIX ex:", and an IRI.
type declaration struct{ head, iri string }

// relyOn notes a declaration that a SERVICE must be sent. The rest stay here,
// since a base may be a path on this machine.
func (p *parser) relyOn(head, iri string) {
	if p.services > 0 {
		p.relied = append(p.relied, declaration{head, iri})
	}
}

func (p *parser) atIRI() bool { return p.next.kind == kindIRI || p.next.kind == kindPrefixed }

func (p *parser) iri() string {
	if p.next.kind != kindPrefixed {
		return p.bracketedIRI()
	}
	prefix, local, _ := strings.Cut(p.next.value, ":")
	namespace, declared := p.namespaces[prefix]
	if !declared {
		p.undeclared(prefix)
	}
	p.relyOn("PREFIX "+prefix+":", namespace)
	p.advance()
	return namespace + strings.ReplaceAll(local, `\`, "")
}

func (p *parser) bracketedIRI() string {
	at := p.next.start
	iri := p.take(kindIRI, "an IRI")
	if rdf.IsAbsolute(iri) {
		return iri
	}
	if p.base == "" {
		p.failAt(at, "<%s> is a relative IRI, and there is no base to resolve it; write it in full", source.Brief(iri))
	}
	p.relyOn("BASE", p.base)
	return rdf.Resolve(p.base, iri)
}

func (p *parser) undeclared(prefix string) {
	at := p.next.start
	if strings.HasPrefix(p.text[p.next.end:], "//") {
		p.failAt(at, "a full IRI goes in angle brackets: <%s://…>", source.Brief(prefix))
	}
	if meanings := slices.DeleteFunc(slices.Clone(p.contested), func(c rdf.Prefix) bool { return c.Name != prefix }); len(meanings) > 1 {
		p.failAt(at, "the files give the prefix %s: several meanings; start with one, such as 'PREFIX %[1]s: <%s>' or 'PREFIX %[1]s: <%[3]s>'",
			source.Brief(prefix), meanings[0].Namespace, meanings[1].Namespace)
	}
	declared := slices.Sorted(maps.Keys(p.namespaces))
	for _, known := range declared {
		if strings.EqualFold(known, prefix) {
			p.failAt(at, "the prefix %s: is not declared; did you mean %s:?", source.Brief(prefix), source.Brief(known))
		}
	}
	namespace := "…"
	for _, standard := range rdf.StandardPrefixes() {
		if standard.Name == prefix {
			namespace = standard.Namespace
		}
	}
	const mostListed = 24
	var others string
	if namespace == "…" && len(declared) > 0 && len(declared) <= mostListed {
		others = ", or use one of " + strings.Join(declared, ": ") + ":"
	}
	p.failAt(at, "the prefix %s: is not declared; start with 'PREFIX %[1]s: <%s>'%s", source.Brief(prefix), namespace, others)
}

func (p *parser) variable() algebra.Var {
	at := p.next.start
	v := algebra.Var(p.take(kindVar, "a variable"))
	if _, used := p.firstUse[v]; !used {
		p.firstUse[v] = at
	}
	return v
}

func (p *parser) varOrIRI() algebra.Node {
	if p.next.kind == kindVar {
		return algebra.Node{Var: p.variable()}
	}
	if !p.atIRI() {
		p.expected("a variable or an IRI")
	}
	return iriNode(p.iri())
}

func iriNode(iri string) algebra.Node { return algebra.Node{Term: rdf.IRI(iri)} }

func (p *parser) atConstant() bool {
	return p.atIRI() || p.next.kind == kindString || p.next.kind == kindNumber || p.is("TRUE") || p.is("FALSE")
}

// constant reads an IRI or a literal, or else says what was wanted.
func (p *parser) constant(what string) rdf.Term {
	if !p.atConstant() {
		p.expected(what)
	}
	if p.atIRI() {
		return rdf.IRI(p.iri())
	}
	first := p.next
	p.advance()
	switch {
	case first.kind == kindSymbol:
		return rdf.Literal(strings.ToLower(first.value), xsd.KindBoolean.Datatype())
	case first.kind == kindNumber:
		return number(first.value)
	case p.next.kind == kindLanguage:
		return rdf.LangString(first.value, p.take(kindLanguage, "a language tag"))
	case p.accept("^^"):
		return rdf.Literal(first.value, p.iri())
	}
	return rdf.Literal(first.value, xsd.KindString.Datatype())
}

func number(spelling string) rdf.Term {
	kind := xsd.KindInteger
	switch xsd.BareDatatype(spelling) {
	case rdf.XSDDecimal:
		kind = xsd.KindDecimal
	case rdf.XSDDouble:
		kind = xsd.KindDouble
	}
	return rdf.Literal(spelling, kind.Datatype())
}
