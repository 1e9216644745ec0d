// Package markup is the XML that RDF/XML, OWL/XML and protocol files share: encodings, the
// entities of a DOCTYPE, namespaces, limits, the places of faults, and escaping.
//
// See https://www.w3.org/TR/xml/.
package markup

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Scanner adds to encoding/xml's raw tokens what it lacks: prefixes
// kept beside their namespaces, DOCTYPE entities, limits, and errors with a column.
type Scanner struct {
	// Text is what [Scanner.Content] last gathered.
	Text []byte

	*input
	decoder    *xml.Decoder
	opts       rdf.ReadOptions
	line       int // on which the next token starts
	open       []*Element
	namespaces map[string]string

	// passed counts the bytes that were read as plain tokens, which the decoder never saw.
	passed int64
	// One of these is set after a tag such as <a/>, by who read it.
	isEmptyTag, decoderOwesEnd bool
	names                      map[string]xml.Name // as written
	attributes                 []xml.Attr          // of the last plain tag
	value                      []byte              // of its last attribute
	spare                      []*Element          // by depth
	// owed is what entities have added to the plain token being read.
	owed int64
}

// NewScanner returns a scanner at the start of r.
func NewScanner(r io.Reader, opts rdf.ReadOptions) *Scanner {
	opts.MaxEntityExpansion = cmp.Or(opts.MaxEntityExpansion, rdf.DefaultMaxEntityExpansion)
	s := &Scanner{opts: opts, line: 1, namespaces: map[string]string{"xml": NamespaceXML}, names: map[string]xml.Name{}}
	s.input = &input{
		window:   source.NewWindow(r, opts.File),
		entities: &entities{opts: &s.opts, declared: map[string]*entity{}, expanded: map[string]string{}},
	}
	s.decoder = xml.NewDecoder(s.input)
	s.decoder.Entity, s.decoder.CharsetReader = s.entities.expanded, s.declareEncoding
	return s
}

// Next returns an *Element, an [xml.EndElement], [xml.CharData], an [xml.Comment]
// or an [xml.ProcInst]; or nil once the document is over and every element closed.
func (s *Scanner) Next() (any, error) {
	if s.isEmptyTag {
		e := s.endEmptyTag()
		return xml.EndElement{Name: xml.Name{Space: e.Prefix, Local: e.Local}}, nil
	}
	for {
		s.start, s.decoderOwesEnd = s.end(), false
		token, err := s.decoder.RawToken()
		if err != nil {
			return nil, s.explain(err)
		}
		if err := s.halfCharacter(token); err != nil {
			return nil, err
		}
		line := s.line
		s.line += source.LineBreaks(s.raw())
		switch token := token.(type) {
		case xml.StartElement:
			s.decoderOwesEnd = bytes.HasSuffix(s.raw(), []byte("/>"))
			return s.enter(new(Element), token.Name, s.normalize(token.Attr), line)
		case xml.EndElement:
			return token, s.leave(token)
		case xml.Directive:
			if len(s.open) > 0 || !bytes.HasPrefix(token, []byte("DOCTYPE")) {
				return nil, s.Errorf("only a DOCTYPE, before the first element, may start with '<!'; a comment starts with '<!--'")
			}
			if err := s.entities.declare(string(token)); err != nil {
				return nil, s.window.Wrap(s.start, err)
			}
		default:
			return token, nil
		}
	}
}

// raw returns the last token as it was written.
func (s *Scanner) raw() []byte { return s.window.Data[s.start:s.end()] }

// end returns where in the window the last token ends.
func (s *Scanner) end() int { return int(s.decoder.InputOffset() + s.passed - s.offset) }

// Errorf reports a fault at the last token.
func (s *Scanner) Errorf(format string, args ...any) error {
	return s.window.Errorf(s.pastSpace(), format, args...)
}

func (s *Scanner) pastSpace() int {
	return s.start + len(s.raw()) - len(bytes.TrimLeft(s.raw(), space))
}

// explain turns an error of the decoder into ours.
func (s *Scanner) explain(err error) error {
	if errors.Is(err, io.EOF) {
		if len(s.open) == 0 {
			return nil
		}
		last := s.open[len(s.open)-1]
		return s.Errorf("the file ends before </%s> closes the element of line %d; check that it was saved whole", last.Name, last.Line)
	}
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	if !isSyntax {
		return s.Errorf("%s", strings.TrimPrefix(cmp.Or(errors.Unwrap(err), err).Error(), "xml: "))
	}
	raw := s.raw()
	if reference, found := strings.CutPrefix(syntax.Msg, "invalid character entity "); found {
		at := s.start + max(0, bytes.LastIndexByte(raw, '&'))
		return s.window.Wrap(at, cmp.Or(s.entities.refusal, undeclaredEntity(reference)))
	}
	if err := s.badCharacter(strings.Contains(syntax.Msg, "name")); err != nil {
		return err
	}
	if strings.HasPrefix(syntax.Msg, "unexpected EOF") {
		return s.Errorf("the file ends before what starts here is closed; check that it was saved whole")
	}
	return s.window.Errorf(max(s.start, s.pos-1), "the XML is not well formed: %s", source.Brief(syntax.Msg))
}

// badCharacter reports the character, if there is one, that spoils the last token.
func (s *Scanner) badCharacter(inName bool) error {
	raw, inValue := s.raw(), false
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRune(raw[i:])
		switch {
		case r == 0 || r == utf8.RuneError && size == 1:
			return s.window.Errorf(s.start+i, "found a NUL or text that is not UTF-8; save the file as UTF-8, or name its encoding in <?xml … encoding=\"…\"?>")
		case !isCharacter(r):
			return s.window.Errorf(s.start+i, "XML cannot hold the control character %U; delete it", r)
		case r == '"':
			inValue = !inValue
		case inName && !inValue && r >= utf8.RuneSelf && !unicode.IsPrint(r):
			return s.window.Errorf(s.start+i, "found the invisible character %U in a tag; delete it, or type a plain space", r)
		}
		i += size
	}
	return nil
}

// halfCharacter reports a reference to a surrogate, which the decoder turns into U+FFFD.
func (s *Scanner) halfCharacter(token xml.Token) error {
	_, isText := token.(xml.CharData)
	_, isTag := token.(xml.StartElement)
	raw := s.raw()
	for rest := raw; isTag || isText && !bytes.HasPrefix(raw, []byte("<![CDATA[")); {
		at := bytes.Index(rest, []byte("&#"))
		if at < 0 {
			break
		}
		name, after, _ := bytes.Cut(rest[at+1:], []byte(";"))
		if _, isValid := codePoint(string(name)); !isValid {
			return s.window.Errorf(s.end()-len(rest)+at, "&%s; is half of a surrogate pair; write the character itself, or one reference to it", source.Brief(name))
		}
		rest = after
	}
	return nil
}

// enter opens an element, in the memory of e.
func (s *Scanner) enter(e *Element, name xml.Name, attributes []xml.Attr, line int) (*Element, error) {
	if err := s.opts.CheckDepth(len(s.open) + 1); err != nil {
		return nil, s.window.Wrap(s.start, err)
	}
	e.Line, e.Depth, e.Attributes, e.Declared, e.shadowed = line, len(s.open), e.Attributes[:0], e.Declared[:0], e.shadowed[:0]
	s.open = append(s.open, e)
	for _, a := range attributes {
		switch {
		case a.Name.Space == "xmlns":
			s.bind(e, rdf.Prefix{Name: a.Name.Local, Namespace: a.Value})
		case a.Name == xml.Name{Local: "xmlns"}:
			s.bind(e, rdf.Prefix{Namespace: a.Value})
		default:
			e.Attributes = append(e.Attributes, Attribute{Name{Prefix: a.Name.Space, Local: a.Name.Local}, a.Value})
		}
	}
	e.Name = Name{Prefix: name.Space, Local: name.Local}
	if err := s.resolve(&e.Name); err != nil {
		return nil, err
	}
	for i := range e.Attributes {
		if a := &e.Attributes[i]; a.Prefix != "" {
			if err := s.resolve(&a.Name); err != nil {
				return nil, err
			}
		}
	}
	slices.SortFunc(e.Attributes, compareAttributes)
	for i := 1; i < len(e.Attributes); i++ {
		if compareAttributes(e.Attributes[i-1], e.Attributes[i]) == 0 {
			return nil, s.Errorf("<%s> has the attribute %s twice; keep one", e.Name, e.Attributes[i].Name)
		}
	}
	return e, nil
}

func compareAttributes(a, b Attribute) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Local, b.Local))
}

// normalize makes spaces of the tabs and line breaks typed in attribute values,
// but not of those written as references. The decoder loses that difference,
// so the tag is read again: https://www.w3.org/TR/xml/#AVNormalize.
func (s *Scanner) normalize(attributes []xml.Attr) []xml.Attr {
	if !slices.ContainsFunc(attributes, func(a xml.Attr) bool { return strings.ContainsAny(a.Value, "\t\n") }) {
		return attributes
	}
	spaced := strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ").Replace(string(s.raw()))
	decoder := xml.NewDecoder(strings.NewReader(spaced))
	decoder.Entity = s.decoder.Entity
	token, _ := decoder.RawToken() // It was a good tag, and only white space has changed.
	tag, _ := token.(xml.StartElement)
	return tag.Attr
}

func (s *Scanner) bind(e *Element, p rdf.Prefix) {
	e.Declared = append(e.Declared, p)
	e.shadowed = append(e.shadowed, rdf.Prefix{Name: p.Name, Namespace: s.namespaces[p.Name]})
	s.namespaces[p.Name] = p.Namespace
}

func (s *Scanner) resolve(n *Name) error {
	if n.Namespace = s.namespaces[n.Prefix]; n.Namespace == "" && n.Prefix != "" {
		return s.Errorf(`the prefix of %s is not declared; add xmlns:%s="…" to the first element`, n, source.Brief(n.Prefix))
	}
	return nil
}

func (s *Scanner) leave(tag xml.EndElement) error {
	closing := Name{Prefix: tag.Name.Space, Local: tag.Name.Local}
	if len(s.open) == 0 {
		return s.Errorf("</%s> closes nothing; delete it", closing)
	}
	e := s.open[len(s.open)-1]
	if e.Prefix != closing.Prefix || e.Local != closing.Local {
		return s.Errorf("expected </%s> to close the element of line %d, found </%s>", e.Name, e.Line, closing)
	}
	s.close()
	return nil
}

// close ends the open element, and returns it.
func (s *Scanner) close() *Element {
	e := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	for _, p := range slices.Backward(e.shadowed) {
		s.namespaces[p.Name] = p.Namespace
	}
	return e
}
