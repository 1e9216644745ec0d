package markup

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
)

// Nearly all of an ontology is tags, text and comments, which encoding/xml takes a byte at a
// time. This file reads those straight from the window. It leaves to the decoder any token that is
// cut short, malformed or unusual, so that the decoder alone says what is XML.

// mostNames bounds the names that a scanner remembers.
const mostNames = 4096

// skipSpace returns what follows any white space, and how many line breaks that has.
func skipSpace(text []byte) (rest []byte, breaks int) {
	const indent = 0x20202020
	for len(text) > 0 {
		switch c := text[0]; {
		case len(text) >= 4 && binary.LittleEndian.Uint32(text) == indent:
			text = text[3:]
		case c == '\n', c == '\r' && (len(text) == 1 || text[1] != '\n'):
			breaks++
		case c != ' ' && c != '\t' && c != '\r':
			return text, breaks
		}
		text = text[1:]
	}
	return text, breaks
}

// ahead returns the text in the window that is still to be read, or nothing if a token is begun or owed.
func (s *Scanner) ahead() []byte {
	if s.isEmptyTag || s.decoderOwesEnd || s.end() != s.pos {
		return nil
	}
	s.owed = 0
	return s.window.Data[s.pos:]
}

// pass makes a token of all that is ahead but the rest, and returns the line on which it starts.
func (s *Scanner) pass(rest []byte, breaks int) (line int) {
	end := len(s.window.Data) - len(rest)
	s.start, s.pos, s.passed = s.pos, end, s.passed+int64(end-s.pos)
	s.entities.spent += s.owed
	line, s.line = s.line, s.line+breaks
	return line
}

// passSpace reads the white space and the comments before a tag.
func (s *Scanner) passSpace() {
	for {
		rest, breaks := skipSpace(s.ahead())
		if len(rest) < 2 || rest[0] != '<' {
			return
		}
		if s.pass(rest, breaks); rest[1] != '!' {
			return
		}
		rest, isComment := bytes.CutPrefix(rest, []byte("<!--"))
		comment, rest, _ := bytes.Cut(rest, []byte("--"))
		// Entities are charged for wherever they seem to be used.
		if !isComment || len(rest) == 0 || rest[0] != '>' || bytes.IndexByte(comment, '&') >= 0 {
			return
		}
		s.pass(rest[1:], source.LineBreaks(comment))
	}
}

// plainText reads the text before a tag into s.Text, if it is plain.
func (s *Scanner) plainText() {
	text := s.ahead()
	if rest, breaks := skipSpace(text); len(rest) > 0 && rest[0] == '<' && bytes.IndexByte(text[:len(text)-len(rest)], '\r') < 0 {
		s.Text = append(s.Text, text[:len(text)-len(rest)]...)
		s.pass(rest, breaks)
	} else if decoded, rest := s.appendDecoded(s.Text, text, withinText, '<'); rest != nil {
		s.Text = decoded
		s.pass(rest, source.LineBreaks(text[:len(text)-len(rest)]))
	}
}

// plainTag reads a tag if it is plain, and returns its element if it is a start tag.
func (s *Scanner) plainTag() (e *Element, isPlain bool, err error) {
	if s.isEmptyTag {
		s.endEmptyTag()
		return nil, true, nil
	}
	text := s.ahead()
	if len(text) < len("<a>") || text[0] != '<' {
		return nil, false, nil
	}
	if text[1] == '/' {
		return nil, s.plainEndTag(text[2:]), nil
	}
	name, rest := s.plainName(text[1:])
	rest, breaks := s.plainAttributes(rest)
	isEmpty := len(rest) > 0 && rest[0] == '/'
	if isEmpty {
		rest = rest[1:]
	}
	if len(rest) == 0 || rest[0] != '>' {
		return nil, false, nil
	}
	s.isEmptyTag = isEmpty
	e, err = s.enter(s.spareElement(), name, s.attributes, s.pass(rest[1:], breaks))
	return e, true, err
}

// spareElement returns the memory of the last plain element that was as deep as the next one.
func (s *Scanner) spareElement() *Element {
	for len(s.spare) <= len(s.open) {
		s.spare = append(s.spare, new(Element))
	}
	return s.spare[len(s.open)]
}

// plainEndTag reads on from "</", if that closes the open element.
func (s *Scanner) plainEndTag(text []byte) bool {
	if len(s.open) == 0 {
		return false
	}
	e := s.open[len(s.open)-1]
	if n := len(e.Prefix); n > 0 {
		if len(text) <= n || string(text[:n]) != e.Prefix || text[n] != ':' {
			return false
		}
		text = text[n+1:]
	}
	n := len(e.Local)
	if len(text) <= n || string(text[:n]) != e.Local || text[n] != '>' {
		return false
	}
	s.pass(text[n+1:], 0)
	s.close()
	return true
}

// endEmptyTag ends an element that plainTag found to have no content.
func (s *Scanner) endEmptyTag() *Element {
	s.isEmptyTag, s.start = false, s.pos
	return s.close()
}

// plainAttributes fills s.attributes and returns what follows them, or nothing if one is not plain.
func (s *Scanner) plainAttributes(text []byte) (rest []byte, breaks int) {
	for s.attributes = s.attributes[:0]; ; {
		rest, more := skipSpace(text)
		if breaks += more; len(rest) == 0 || places[rest[0]]&withinName == 0 {
			return rest, breaks
		}
		name, rest := s.plainName(rest)
		if len(rest) < len(`=""`) || rest[0] != '=' || rest[1] != '"' && rest[1] != '\'' {
			return nil, 0
		}
		if s.value, rest = s.appendDecoded(s.value[:0], rest[2:], withinValue, rest[1]); rest == nil {
			return nil, 0
		}
		s.attributes, text = append(s.attributes, xml.Attr{Name: name, Value: string(s.value)}), rest[1:]
	}
}

// plainName returns the name that starts a text and what follows it, or nothing.
func (s *Scanner) plainName(text []byte) (name xml.Name, rest []byte) {
	n := span(text, withinName)
	name, isKnown := s.names[string(text[:n])]
	if isKnown {
		return name, text[n:]
	}
	written := string(text[:n])
	if name, isKnown = ParseName(written); !isKnown {
		return name, nil
	}
	if len(s.names) == mostNames {
		clear(s.names)
	}
	s.names[written] = name
	return name, text[n:]
}

// ParseName splits a name at its colon, if every parser takes it for one. That leaves out
// the letters that XML gained in its fifth edition, which encoding/xml lacks.
func ParseName(written string) (name xml.Name, isName bool) {
	if written == "" || span(written, withinName) < len(written) {
		return name, false
	}
	token, _ := xml.NewDecoder(strings.NewReader("<" + written + ">")).RawToken()
	tag, isName := token.(xml.StartElement)
	return tag.Name, isName
}
