// Package rdfxml reads and writes RDF/XML, the syntax in which Protégé saves by default.
//
// See https://www.w3.org/TR/rdf-syntax-grammar/.
package rdfxml

import (
	"io"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/internal/markup"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Read streams an RDF/XML document into sink, each triple with the line on
// which its element starts. The encoding is the one that a byte order mark or
// the XML declaration names. Entities of the DOCTYPE are expanded, but external
// ones are never read. Characters that no IRI may hold, such as spaces, are
// percent-encoded. After an owl:Ontology element, an rdf:ID may repeat, and it
// and rdf:nodeID need not be XML names.
//
// A fault in the document is an [*rdf.SyntaxError]; errors of r and of sink
// come back as they are.
func Read(r io.Reader, sink rdf.Sink, opts rdf.ReadOptions) error {
	p := parser{
		Scanner: markup.NewScanner(r, opts),
		sink:    sink,
		dict:    sink.Dict(),
		names:   map[string]namedTerm{},
		ids:     map[rdf.ID]int{},
		labels:  sink.Dict().NewScope(),
	}
	return p.document(markup.Scope{Base: opts.Base})
}

// parser descends https://www.w3.org/TR/rdf-syntax-grammar/#section-Infoset-Grammar.
// A method that takes a tag reads on to the end of its element.
type parser struct {
	*markup.Scanner
	sink   rdf.Sink
	dict   *rdf.Dict
	names  map[string]namedTerm // the last with each local name
	tags   []*tag               // by depth
	ids    map[rdf.ID]int       // the line of each rdf:ID
	labels rdf.Scope
	// isOntology is set by an owl:Ontology element. Well-known ontologies repeat
	// an rdf:ID or give one that is no XML name, and their meaning is not in doubt.
	isOntology bool
}

type namedTerm struct {
	namespace string
	id        rdf.ID
}

// arc is a triple that awaits its object.
type arc struct {
	subject, predicate rdf.ID
	statement          rdf.ID // what reifies it, or zero
	line               int
}

func (p *parser) document(outer markup.Scope) error {
	root, err := p.child(outer)
	switch {
	case err != nil:
		return err
	case root == nil:
		return p.Errorf("the document has no element; it should have <rdf:RDF>")
	case is(root.Name, "RDF"):
		if err = p.allow(root, 0, "it only wraps the document"); err == nil {
			err = p.children(root, func(t *tag) error { return p.node(t, arc{}) })
		}
	case root.Local == "RDF":
		err = p.Errorf("<%s> is in the wrong namespace; that of RDF is %s", root.Name, rdf.NamespaceRDF)
	default:
		err = p.node(root, arc{})
	}
	if err != nil {
		return err
	}
	extra, err := p.child(outer)
	if extra != nil {
		return p.Errorf("<%s> comes after the end of the document; move it inside <rdf:RDF>", extra.Name)
	}
	return err
}

// child returns the next element within the open one, or nil at its end.
func (p *parser) child(outer markup.Scope) (*tag, error) {
	e, err := p.Child("text belongs inside a property, as in <rdfs:label>text</rdfs:label>")
	if e == nil {
		return nil, err
	}
	return p.interpret(e, outer)
}

func (p *parser) children(parent *tag, read func(*tag) error) error {
	for {
		t, err := p.child(parent.scope)
		if t == nil || err != nil {
			return err
		}
		if err := read(t); err != nil {
			return err
		}
	}
}

// node reads a node element, which is the object of the arc unless that is zero.
func (p *parser) node(t *tag, from arc) error {
	subject, err := p.subject(t)
	if err == nil && from.subject != 0 {
		err = p.add(from, subject)
	}
	if err == nil && !is(t.Name, "Description") {
		err = p.addClass(subject, t)
	}
	if err == nil {
		err = p.addAttributes(subject, t)
	}
	if err != nil {
		return err
	}
	return p.properties(subject, t)
}

func (p *parser) subject(t *tag) (rdf.ID, error) {
	if isSyntax(t.Name) && !is(t.Name, "Description") {
		return 0, p.Errorf("<%s> cannot stand for a resource; use <rdf:Description> or the name of a class", t.Name)
	}
	if err := p.allow(t, hasID|hasAbout|hasNodeID|hasProperties, "it stands for a resource here, not a property; name it with rdf:about"); err != nil {
		return 0, err
	}
	switch t.has &^ hasProperties {
	case 0:
		return p.dict.NewBlank(), nil
	case hasID:
		return p.newID(t)
	case hasAbout:
		return p.iri(t.scope, t.about)
	case hasNodeID:
		return p.blank(t.nodeID), nil
	}
	return 0, p.Errorf("<%s> has more than one of rdf:about, rdf:ID and rdf:nodeID; keep one", t.Name)
}

func (p *parser) addClass(subject rdf.ID, t *tag) error {
	class, err := p.nameIRI(t.scope, t.Name)
	if err != nil {
		return err
	}
	p.isOntology = p.isOntology || class == rdf.OWLOntology
	return p.sink.Add(rdf.Triple{S: subject, P: rdf.Type, O: class}, t.Line)
}

func (p *parser) addAttributes(subject rdf.ID, t *tag) error {
	for _, a := range t.properties {
		predicate, err := p.nameIRI(t.scope, a.Name)
		if err != nil {
			return err
		}
		var object rdf.ID
		if predicate != rdf.Type {
			object = p.plainLiteral(t.scope, []byte(a.Value))
		} else if object, err = p.iri(t.scope, a.Value); err != nil {
			return err
		}
		if err := p.sink.Add(rdf.Triple{S: subject, P: predicate, O: object}, t.Line); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) properties(subject rdf.ID, parent *tag) error {
	members := 0
	return p.children(parent, func(t *tag) (err error) {
		a := arc{subject: subject, line: t.Line}
		switch {
		case is(t.Name, "li"):
			members++
			a.predicate = p.dict.IRI(rdf.NamespaceRDF + "_" + strconv.Itoa(members))
		case isSyntax(t.Name):
			err = p.Errorf("<%s> cannot stand for a property; put it inside the property whose value it is", t.Name)
		default:
			a.predicate, err = p.nameIRI(t.scope, t.Name)
		}
		if err == nil && t.has&hasID != 0 {
			a.statement, err = p.newID(t)
		}
		if err != nil {
			return err
		}
		return p.property(t, a)
	})
}

func (p *parser) property(t *tag, a arc) error {
	if err := p.allow(t, ^hasAbout, "it stands for a property here; give its value with rdf:resource"); err != nil {
		return err
	}
	switch {
	case t.has&hasParseType != 0:
		return p.parseTypeProperty(t, a)
	case t.has&(hasResource|hasNodeID|hasProperties) != 0:
		return p.emptyProperty(t, a)
	}
	switch inner, err := p.Content(); {
	case err != nil:
		return err
	case inner != nil:
		return p.resourceProperty(t, a, inner)
	}
	return p.addLiteral(t, a)
}

func (p *parser) addLiteral(t *tag, a arc) error {
	if t.has&hasDatatype == 0 {
		return p.add(a, p.plainLiteral(t.scope, p.Text))
	}
	datatype, err := p.iri(t.scope, t.datatype)
	if err != nil {
		return err
	}
	return p.add(a, p.dict.LiteralBytes(p.Text, datatype))
}

func (p *parser) resourceProperty(t *tag, a arc, first *markup.Element) error {
	if !markup.IsSpace(p.Text) || t.has&hasDatatype != 0 {
		return p.Errorf(`the text of <%s> holds an element; write '<' as &lt;, or use rdf:parseType="Literal"`, t.Name)
	}
	value, err := p.interpret(first, t.scope)
	if err == nil {
		err = p.node(value, a)
	}
	if err != nil {
		return err
	}
	return p.children(t, func(*tag) error {
		return p.Errorf(`<%s> has a second value; repeat the property, or use rdf:parseType="Collection" for a list`, t.Name)
	})
}

func (p *parser) emptyProperty(t *tag, a arc) (err error) {
	var object rdf.ID
	switch t.has &^ (hasID | hasProperties) {
	case 0:
		object = p.dict.NewBlank()
	case hasResource:
		object, err = p.iri(t.scope, t.resource)
	case hasNodeID:
		object = p.blank(t.nodeID)
	default:
		err = p.Errorf("the attributes of <%s> give it two kinds of value; keep one of rdf:resource, rdf:nodeID and rdf:datatype", t.Name)
	}
	if err == nil {
		err = p.add(a, object)
	}
	if err == nil {
		err = p.addAttributes(object, t)
	}
	if err != nil {
		return err
	}
	if inner, err := p.Content(); err != nil || inner == nil && markup.IsSpace(p.Text) {
		return err
	}
	return p.Errorf("the attributes of <%s> on line %d give its value, so it must be empty; end its tag with '/>'", t.Name, t.Line)
}

func (p *parser) parseTypeProperty(t *tag, a arc) error {
	if err := p.allow(t, hasID|hasParseType, "rdf:parseType makes its content the value"); err != nil {
		return err
	}
	switch t.parseType {
	case "Resource":
		object := p.dict.NewBlank()
		if err := p.add(a, object); err != nil {
			return err
		}
		return p.properties(object, t)
	case "Collection":
		return p.collection(t, a)
	}
	if word := strings.ToLower(t.parseType); word == "resource" || word == "collection" {
		return p.Errorf(`rdf:parseType=%q would make the content mere text; write "Resource" or "Collection"`, t.parseType)
	}
	literal, err := p.Literal()
	if err != nil {
		return err
	}
	return p.add(a, p.dict.LiteralBytes(literal, rdf.XMLLiteral))
}

func (p *parser) collection(t *tag, a arc) error {
	err := p.children(t, func(member *tag) error {
		cell := p.dict.NewBlank()
		if err := p.add(a, cell); err != nil {
			return err
		}
		a = arc{subject: cell, predicate: rdf.Rest, line: member.Line}
		return p.node(member, arc{subject: cell, predicate: rdf.First, line: member.Line})
	})
	if err != nil {
		return err
	}
	return p.add(a, rdf.Nil)
}

func (p *parser) add(a arc, object rdf.ID) error {
	if err := p.sink.Add(rdf.Triple{S: a.subject, P: a.predicate, O: object}, a.line); err != nil || a.statement == 0 {
		return err
	}
	for _, said := range [][2]rdf.ID{{rdf.Type, rdf.Statement}, {rdf.Subject, a.subject}, {rdf.Predicate, a.predicate}, {rdf.Object, object}} {
		if err := p.sink.Add(rdf.Triple{S: a.statement, P: said[0], O: said[1]}, a.line); err != nil {
			return err
		}
	}
	return nil
}
