package turtle

import (
	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Spell returns a term as Turtle on one line, shortened by the prefixes or the standard ones.
func Spell(t rdf.Term, prefixes []rdf.Prefix) string {
	return spell(t, func() layout.Abbreviator { return layout.NewAbbreviator(prefixes) })
}

// Speller is [Spell] for many terms: it goes through the prefixes only once.
func Speller(prefixes []rdf.Prefix) func(rdf.Term) string {
	a := layout.NewAbbreviator(prefixes)
	return func(t rdf.Term) string { return spell(t, func() layout.Abbreviator { return a }) }
}

func spell(t rdf.Term, abbreviator func() layout.Abbreviator) string {
	switch {
	case t.Kind == rdf.KindIRI:
		iri := lex.EscapeIRI(t.Value)
		return string(appendIRI(nil, iri, abbreviator().Choose(iri)))
	case t.Kind == rdf.KindBlank:
		return "_:" + t.Value
	case isBare(t.Value, t.Datatype):
		return t.Value
	}
	quoted := string(lex.AppendString(nil, t.Value))
	switch {
	case t.Language != "":
		return quoted + "@" + t.Language
	case t.Datatype == rdf.NamespaceXSD+"string":
		return quoted
	}
	return quoted + "^^" + spell(rdf.IRI(t.Datatype), abbreviator)
}

// isBare reports whether a literal, written without quotes, reads back as itself.
func isBare(spelling, datatype string) bool {
	var want rdf.ID
	switch datatype {
	case rdf.NamespaceXSD + "boolean":
		return spelling == "true" || spelling == "false"
	case rdf.NamespaceXSD + "integer":
		want = rdf.XSDInteger
	case rdf.NamespaceXSD + "decimal":
		want = rdf.XSDDecimal
	case rdf.NamespaceXSD + "double":
		want = rdf.XSDDouble
	default:
		return false
	}
	length, got := lex.MeasureNumber(spelling)
	return length == len(spelling) && got == want
}

func appendIRI(dst []byte, iri string, p *rdf.Prefix) []byte {
	if p == nil {
		return lex.AppendIRI(dst, iri)
	}
	return append(append(append(dst, p.Name...), ':'), iri[len(p.Namespace):]...)
}
