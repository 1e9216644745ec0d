package rdfxml

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/markup"
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// namer gives element names to properties and classes.
type namer struct {
	dict     *rdf.Dict
	known    map[string]string // the graph's prefix for a namespace
	taken    map[string]bool
	invented int
	// used is the namespace of each prefix to declare.
	used    map[string]string
	names   map[rdf.ID]string
	letters map[rune]letter
}

func newNamer(g *rdf.Graph) *namer {
	own := []rdf.Prefix{{Name: "rdf", Namespace: rdf.NamespaceRDF}}
	n := &namer{dict: g.Terms, taken: map[string]bool{}, used: map[string]string{"rdf": rdf.NamespaceRDF}, names: map[rdf.ID]string{}, letters: map[rune]letter{}}
	// A default namespace would reach into the elements of an XML literal.
	hasMarkup := slices.ContainsFunc(g.Triples, func(t rdf.Triple) bool { return g.Terms.Datatype(t.O) == rdf.XMLLiteral })
	n.known = layout.PrefixNames(append(own, g.Prefixes...), func(p rdf.Prefix) bool {
		return n.localStart(p.Name) == 0 && !isReserved(p.Name) && (p.Name != "" || !hasMarkup)
	})
	for _, prefix := range n.known {
		n.taken[prefix] = true
	}
	// Attributes cannot use a prefix, but the next syntax that the file is saved in may.
	for _, p := range g.Prefixes {
		if name, found := n.known[p.Namespace]; found && isDeclarable(p.Namespace) {
			n.used[name] = p.Namespace
		}
	}
	return n
}

const namespaceXMLNS = "http://www.w3.org/2000/xmlns/"

func isDeclarable(namespace string) bool {
	return namespace != namespaceXMLNS && namespace != markup.NamespaceXML && markup.CheckCharacters(namespace) == nil
}

// name returns the element name for an IRI, or "" if it can have none.
func (n *namer) name(id rdf.ID) string {
	qualified, done := n.names[id]
	if done {
		return qualified
	}
	iri := n.dict.Value(id)
	start := n.localStart(iri)
	spelled := markup.Name{Namespace: iri[:start], Local: iri[start:]}
	if spelled.Local != "" && !isSyntax(spelled) && spelled.Namespace != namespaceXMLNS {
		spelled.Prefix = n.prefix(spelled.Namespace)
		n.used[spelled.Prefix] = spelled.Namespace
		qualified = spelled.Qualified()
	}
	n.names[id] = qualified
	return qualified
}

func (n *namer) prefix(namespace string) string {
	prefix, found := n.known[namespace]
	for ; !found; found = !n.taken[prefix] {
		n.invented++
		prefix = "ns" + strconv.Itoa(n.invented)
	}
	n.known[namespace] = prefix
	return prefix
}

func (n *namer) checkProperty(id rdf.ID) error {
	if n.name(id) != "" {
		return nil
	}
	return fmt.Errorf("cannot write the property <%s> in RDF/XML, where its IRI must end in an XML name that is not part of the syntax; write Turtle instead",
		source.Brief(n.dict.Value(id)))
}

// localStart returns where the longest XML name at the end of text starts.
func (n *namer) localStart(text string) int {
	start := len(text)
	for i := len(text); i > 0; {
		r, size := utf8.DecodeLastRuneInString(text[:i])
		l, known := n.letters[r]
		if !known {
			l = letter{starts: isPortableName(string(r)), continues: isPortableName("a" + string(r))}
			n.letters[r] = l
		}
		if i -= size; l.starts {
			start = i
		} else if !l.continues {
			break
		}
	}
	return start
}

// letter says where in a name a character may stand.
type letter struct{ starts, continues bool }

func isPortableName(s string) bool {
	_, isName := markup.ParseName(s)
	return isName && isNCName(s)
}
