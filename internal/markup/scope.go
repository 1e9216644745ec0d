package markup

import (
	"encoding/xml"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Scope is what an element inherits: xml:base and xml:lang.
type Scope struct{ Base, Language string }

// Within returns the scope inside the element just read.
func (s *Scanner) Within(e *Element, outer Scope) (inner Scope, err error) {
	inner = outer
	for _, a := range e.Attributes {
		switch {
		case a.Namespace != NamespaceXML:
		case a.Local == "base":
			if inner.Base, err = s.Absolute(outer, a.Value); err != nil {
				return inner, err
			}
		case a.Local == "lang":
			if inner.Language = a.Value; a.Value != "" && !lex.IsLanguage(a.Value) {
				return inner, s.Errorf("xml:lang=%q is not a language tag; write one such as \"en\" or \"en-GB\"", source.Brief(a.Value))
			}
		}
	}
	return inner, nil
}

// Absolute resolves a reference, and percent-encodes what no IRI may hold.
func (s *Scanner) Absolute(in Scope, reference string) (string, error) {
	if in.Base == "" && !rdf.IsAbsolute(reference) {
		return "", s.Errorf("%q is a relative IRI, and there is no base to resolve it; write it in full, or add xml:base", source.Brief(reference))
	}
	return lex.EscapeIRI(rdf.Resolve(in.Base, reference)), nil
}

// Child returns the next element within the open one, or nil at its end. Text
// in the way is a fault, for which the hint says where text does belong.
// The element's memory is used again for the next one at its depth.
func (s *Scanner) Child(hint string) (*Element, error) {
	for {
		s.passSpace()
		if e, isPlain, err := s.plainTag(); isPlain {
			return e, err
		}
		token, err := s.Next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case *Element:
			return token, nil
		case xml.CharData:
			if !IsSpace(token) {
				return nil, s.Errorf("expected an element, found text; %s", hint)
			}
		case xml.EndElement, nil:
			return nil, nil
		}
	}
}

// Content gathers [Scanner.Text] up to the next element, which it returns as [Scanner.Child] does, or
// up to the end of the open one.
func (s *Scanner) Content() (*Element, error) {
	for s.Text = s.Text[:0]; ; {
		s.plainText()
		if e, isPlain, err := s.plainTag(); isPlain {
			return e, err
		}
		token, err := s.Next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.CharData:
			s.Text = append(s.Text, token...)
		case *Element:
			return token, nil
		case xml.EndElement:
			return nil, nil
		}
	}
}
