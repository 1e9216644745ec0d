package markup

import (
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// NamespaceXML is that of xml:base and xml:lang.
const NamespaceXML = "http://www.w3.org/XML/1998/namespace"

// Name is an XML name, both as written and as meant.
type Name struct{ Prefix, Namespace, Local string }

// Qualified returns the name as written.
func (n Name) Qualified() string {
	if n.Prefix == "" {
		return n.Local
	}
	return n.Prefix + ":" + n.Local
}

// String is the name for a message.
func (n Name) String() string { return source.Brief(n.Qualified()) }

// Attribute is an attribute other than xmlns.
type Attribute struct {
	Name
	Value string
}

// Element is a start tag with its namespaces resolved.
type Element struct {
	Name
	Line       int
	Depth      int          // how many elements it is within
	Attributes []Attribute  // sorted by namespace, then name
	Declared   []rdf.Prefix // its xmlns attributes
	shadowed   []rdf.Prefix // what those prefixes meant outside it
}

// IsSpace reports whether text is all white space.
func IsSpace(text []byte) bool {
	rest, _ := skipSpace(text)
	return len(rest) == 0
}

// unixLines turns each line break into LF, as XML does on reading.
func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
