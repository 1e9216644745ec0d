package manchester

import (
	"strings"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// resolve returns the IRI that a token names.
func (p *parser) resolve(t token) (string, error) {
	if t.kind == tokenIRI {
		iri := t.text[1 : len(t.text)-1]
		if err := p.checkEncoding(t); err != nil {
			return "", err
		}
		if p.opts.Base == "" && !rdf.IsAbsolute(iri) {
			return "", p.errorAt(t.at, "%s is a relative IRI, and there is no base to resolve it; write it in full", source.Brief(t.text))
		}
		return lex.EscapeIRI(rdf.Resolve(p.opts.Base, iri)), nil
	}
	prefix, local := split(t.text)
	namespace, declared := p.namespaces[prefix]
	switch {
	case declared:
		return namespace + strings.ReplaceAll(local, `\`, ""), nil
	case strings.HasPrefix(local, "//"):
		return "", p.errorAt(t.at, "a full IRI goes in angle brackets: <%s://…>", source.Brief(prefix))
	case prefix == "":
		return "", p.errorAt(t.at, "%s has no prefix, and there is no default one; add 'Prefix: : <…>' at the start of the file", t)
	case prefix == "_":
		return "", p.errorAt(t.at, "only an individual can be anonymous; give %s a name", source.Brief(t.text))
	case local == "":
		return "", p.errorAt(t.at, "%s is not a keyword%s", t, suggestHeading(prefix))
	}
	return "", p.errorAt(t.at, "the prefix of %s is not declared; add 'Prefix: %s: <…>' at the start of the file", t, source.Brief(prefix))
}

// split parts a name at its colon. One without a colon has the empty prefix.
func split(name string) (prefix, local string) {
	if prefix, local, found := strings.Cut(name, ":"); found {
		return prefix, local
	}
	return "", name
}

func (p *parser) checkEncoding(t token) error {
	if utf8.ValidString(t.text) {
		return nil
	}
	good := 0
	for r, size := rune(0), 0; r != utf8.RuneError || size != 1; {
		good += size
		r, size = utf8.DecodeRuneInString(t.text[good:])
	}
	return p.errorAt(t.at+good, "found text that is not UTF-8; save the file as UTF-8")
}

// intern is [parser.resolve] with a memory, since most names come many times.
func (p *parser) intern(t token) (rdf.ID, error) {
	name, known := p.names[t.text]
	if !known {
		iri, err := p.resolve(t)
		if err != nil {
			return 0, err
		}
		name.id = p.dict.IRI(iri)
		p.names[t.text] = name
	}
	return name.id, nil
}

// name reads an IRI in any of its forms.
func (p *parser) name(what string) (rdf.ID, error) {
	t := p.token
	if !t.isName() {
		return 0, p.expected(what)
	}
	if strings.HasSuffix(t.text, ".") && !p.hasFrame(t) {
		return 0, p.errorAt(t.at+len(t.text)-1, "nothing ends with a full stop in this syntax; delete it")
	}
	p.advance()
	return p.intern(t)
}

// hasFrame reports whether a word, spelled just so, starts a frame somewhere.
func (p *parser) hasFrame(t token) bool { return p.names[t.text].startsFrame }

// individual reads a name or a blank node's label.
func (p *parser) individual() (owl.Expr, error) {
	if label, isBlank := strings.CutPrefix(p.token.text, "_:"); isBlank {
		p.advance()
		return owl.Individual(p.dict.BlankBytes([]byte(label), p.labels)), nil
	}
	if p.atLiteral() {
		return owl.Expr{}, p.expected("an individual")
	}
	id, err := p.name("an individual")
	return owl.Individual(id), err
}

// value reads an individual or a literal, which must be of the domain.
func (p *parser) value(d domain) (owl.Expr, error) {
	isData := p.root(d) == literals
	if isData || p.atLiteral() && p.unify(d, literals) {
		return p.literal()
	}
	p.unify(d, individuals)
	return p.individual()
}

func (p *parser) atLiteral() bool {
	if p.token.kind != tokenWord {
		return p.token.kind == tokenString
	}
	_, datatype := bareLiteral(p.token.text)
	return datatype != 0 && !p.hasFrame(p.token)
}

// bareLiteral returns the literal that a word is, or zeros.
func bareLiteral(word string) (text string, datatype rdf.ID) {
	if matches("true", word) || matches("false", word) {
		return strings.ToLower(word), rdf.XSDBoolean
	}
	if last := len(word) - 1; last > 0 && word[last]|0x20 == 'f' {
		number := word[:last]
		if length, _ := lex.MeasureNumber(number); length == last || number == "INF" || number == "-INF" || number == "NaN" {
			return number, rdf.XSDFloat
		}
	}
	return word, xsd.BareDatatype(word)
}

func (p *parser) literal() (owl.Expr, error) {
	t := p.token
	if t.kind != tokenString {
		text, datatype := bareLiteral(t.text)
		if datatype == 0 || t.kind != tokenWord {
			return owl.Expr{}, p.expected(`a literal, such as 1 or "text"`)
		}
		p.advance()
		return owl.Literal(p.dict.Literal(text, datatype)), nil
	}
	if err := p.checkEncoding(t); err != nil {
		return owl.Expr{}, err
	}
	p.advance()
	text, datatype := unquote(t.text), rdf.XSDString
	var err error
	switch {
	case p.accept("@"):
		language := p.token.text
		if p.token.kind != tokenWord || !lex.IsLanguage(language) {
			return owl.Expr{}, p.expected("a language tag, such as en or en-GB")
		}
		p.advance()
		return owl.Literal(p.dict.LangString(text, language)), nil
	case p.accept("^^"):
		datatype, err = p.setName("a datatype after '^^'", literals)
	}
	if err != nil {
		return owl.Expr{}, err
	}
	return owl.Literal(lex.Typed(p.dict, []byte(text), datatype)), nil
}
