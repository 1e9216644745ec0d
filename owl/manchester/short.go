package manchester

import (
	"strings"
	"unicode"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// shortDatatypes are those of XML Schema, which people write without a prefix.
// The standard allows that for integer, decimal, float and string.
const shortDatatypes = " anyType anySimpleType string integer long int short byte decimal float boolean double" +
	" nonPositiveInteger negativeInteger nonNegativeInteger unsignedLong unsignedInt positiveInteger base64Binary" +
	" normalizedString hexBinary anyURI QName NOTATION token language Name NCName NMTOKEN NMTOKENS ID IDREF IDREFS ENTITY" +
	" ENTITIES duration dateTime dateTimeStamp time date gYearMonth gYear gMonthDay gDay gMonth unsignedShort unsignedByte "

// shortIRI returns the class or datatype of OWL that a word without a prefix may stand for, or "".
func shortIRI(word string) string {
	switch {
	case word == "Thing" || word == "Nothing":
		return rdf.NamespaceOWL + word
	case len(word) <= len("nonPositiveInteger") && !strings.Contains(word, ":") && strings.Contains(shortDatatypes, " "+word+" "):
		return rdf.NamespaceXSD + word
	}
	return ""
}

// short returns the class or datatype of OWL that a token stands for in a domain,
// or zero. A frame of that name makes it the user's own.
func (p *parser) short(t token, d domain) rdf.ID {
	if t.kind != tokenWord {
		return 0
	}
	iri := shortIRI(t.text)
	if iri == "" || p.framed[p.dict.Find(rdf.IRI(p.namespaces[""]+t.text))]&ofSet != 0 {
		return 0
	}
	// A word such as Name is likelier to be the class of an import, unless a datatype is called for.
	mayBeClass := p.root(d) == individuals || p.root(d) != literals && unicode.IsUpper(rune(t.text[0]))
	if mayBeClass && strings.HasPrefix(iri, rdf.NamespaceXSD) {
		return 0
	}
	return p.dict.IRI(iri)
}

// setName reads the name of a class or a datatype.
func (p *parser) setName(what string, d domain) (rdf.ID, error) {
	if id := p.short(p.token, d); id != 0 {
		p.advance()
		return id, nil
	}
	return p.name(what)
}
