package rdfxml

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/internal/markup"
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// syntax is a set of the attributes that steer the grammar.
type syntax uint8

const (
	hasID syntax = 1 << iota
	hasAbout
	hasNodeID
	hasResource
	hasDatatype
	hasParseType
	hasProperties
)

// syntaxAttributes is in the order of the bits of a syntax.
var syntaxAttributes = [...]string{"ID", "about", "nodeID", "resource", "datatype", "parseType"}

// misspelled returns the attribute of the grammar that a name nearly is, or "".
// The standard would take the name for a property, and its value for text.
func misspelled(n markup.Name) string {
	if n.Namespace != rdf.NamespaceRDF {
		return ""
	}
	for _, meant := range syntaxAttributes {
		if typo.Distance(source.Brief(n.Local), meant) <= (len(meant)+1)/3 {
			return meant
		}
	}
	return ""
}

// tag is an element with its attributes sorted by what they mean in RDF. Only those that it has are set.
type tag struct {
	*markup.Element
	scope                                            markup.Scope
	has                                              syntax
	id, about, nodeID, resource, datatype, parseType string
	properties                                       []markup.Attribute
}

// isSyntaxName reports whether a name of the RDF namespace belongs to the
// grammar, or once did, and so names no class or property.
func isSyntaxName(local string) bool {
	switch local {
	case "RDF", "ID", "about", "nodeID", "resource", "datatype", "parseType", "aboutEach", "aboutEachPrefix", "bagID", "Description", "li":
		return true
	}
	return false
}

func is(n markup.Name, local string) bool { return n.Local == local && n.Namespace == rdf.NamespaceRDF }

func isSyntax(n markup.Name) bool { return n.Namespace == rdf.NamespaceRDF && isSyntaxName(n.Local) }

// isReserved reports whether XML keeps a prefix, or a name that has none, for itself.
func isReserved(name string) bool { return len(name) >= 3 && strings.EqualFold(name[:3], "xml") }

func isNCName(s string) bool {
	for i, r := range s {
		if !lex.IsNameStart(r) && (i == 0 || r != '.' && !lex.IsNameChar(r)) {
			return false
		}
	}
	return s != ""
}

// interpret follows https://www.w3.org/TR/rdf-syntax-grammar/#section-element-node.
func (p *parser) interpret(e *markup.Element, outer markup.Scope) (*tag, error) {
	scope, err := p.Within(e, outer)
	if err != nil {
		return nil, err
	}
	for len(p.tags) <= e.Depth {
		p.tags = append(p.tags, new(tag))
	}
	t := p.tags[e.Depth]
	t.Element, t.scope, t.has, t.properties = e, scope, 0, t.properties[:0]
	for _, prefix := range e.Declared {
		if prefix.Namespace != markup.NamespaceXML && rdf.IsAbsolute(prefix.Namespace) {
			p.sink.AddPrefix(rdf.Prefix{Name: prefix.Name, Namespace: lex.EscapeIRI(prefix.Namespace)})
		}
	}
	for _, a := range e.Attributes {
		if isReserved(cmp.Or(a.Prefix, a.Local)) {
			continue
		}
		if err := p.classify(t, a); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (p *parser) classify(t *tag, a markup.Attribute) error {
	if a.Prefix == "" {
		switch a.Local {
		case "ID", "about", "resource", "parseType", "type": // The first RDF let these go without a prefix.
			a.Namespace = rdf.NamespaceRDF
		default:
			return p.Errorf("the attribute %s of <%s> has no namespace; give it a prefix, such as rdf:", a.Name, t.Name)
		}
	}
	if !isSyntax(a.Name) {
		if meant := misspelled(a.Name); meant != "" {
			return p.Errorf("%s is not an attribute of RDF/XML; did you mean rdf:%s?", a.Name, meant)
		}
		t.has, t.properties = t.has|hasProperties, append(t.properties, a)
		return nil
	}
	switch a.Local {
	case "ID":
		t.has, t.id = t.has|hasID, a.Value
	case "nodeID":
		t.has, t.nodeID = t.has|hasNodeID, a.Value
	case "about":
		t.has, t.about = t.has|hasAbout, a.Value
	case "resource":
		t.has, t.resource = t.has|hasResource, a.Value
	case "datatype":
		t.has, t.datatype = t.has|hasDatatype, a.Value
	case "parseType":
		t.has, t.parseType = t.has|hasParseType, a.Value
	default:
		return p.Errorf("%s is not an attribute of RDF/XML; delete it", a.Name)
	}
	if (a.Local == "ID" || a.Local == "nodeID") && !isNCName(a.Value) && !p.isOntology {
		return p.Errorf("%s=%q is not an XML name; start it with a letter, and use only letters, digits, '_', '-' and '.'", a.Name, source.Brief(a.Value))
	}
	return nil
}

// allow refuses a tag that has attributes other than those given.
func (p *parser) allow(t *tag, allowed syntax, because string) error {
	extra := t.has &^ allowed
	if extra == 0 {
		return nil
	}
	if extra == hasProperties {
		return p.Errorf("<%s> cannot have the attribute %s, because %s", t.Name, t.properties[0].Name, because)
	}
	return p.Errorf("<%s> cannot have the attribute rdf:%s, because %s", t.Name, syntaxAttributes[bits.TrailingZeros8(uint8(extra))], because)
}

func (p *parser) iri(in markup.Scope, reference string) (rdf.ID, error) {
	iri, err := p.Absolute(in, reference)
	if err != nil {
		return 0, err
	}
	return p.dict.IRI(iri), nil
}

// nameIRI returns the class or property that an element or attribute stands for.
func (p *parser) nameIRI(in markup.Scope, n markup.Name) (rdf.ID, error) {
	if n.Namespace == "" {
		return 0, p.Errorf(`<%s> has no namespace; give it a prefix, or add xmlns="…" to the first element`, n)
	}
	if known := p.names[n.Local]; known.namespace == n.Namespace {
		return known.id, nil
	}
	id, err := p.iri(in, n.Namespace+n.Local)
	if rdf.IsAbsolute(n.Namespace) {
		p.names[n.Local] = namedTerm{n.Namespace, id}
	}
	return id, err
}

// newID returns the IRI that rdf:ID makes, which a document may do only once.
func (p *parser) newID(t *tag) (rdf.ID, error) {
	id, err := p.iri(t.scope, "#"+t.id)
	if err != nil {
		return 0, err
	}
	if line, used := p.ids[id]; used && !p.isOntology {
		return 0, p.Errorf(`rdf:ID=%q is already on line %d; refer to it with rdf:about="#%[1]s"`, source.Brief(t.id), line)
	}
	p.ids[id] = t.Line
	return id, nil
}

func (p *parser) blank(label string) rdf.ID { return p.dict.BlankBytes([]byte(label), p.labels) }

func (p *parser) plainLiteral(in markup.Scope, text []byte) rdf.ID {
	if in.Language != "" {
		return p.dict.LangStringBytes(text, []byte(in.Language))
	}
	return p.dict.LiteralBytes(text, rdf.XSDString)
}
