package syntax

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal/internal/event"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// The limits of a text. They are far above what people write, and keep the work of compiling small.
const (
	maxDepth     = 200
	maxStatement = 16 << 10
)

// scanner moves through a text. It stops at its first fault, after which it accepts nothing.
type scanner struct {
	original *text
	// text is the original with plain spaces for its comments and other blanks.
	text string
	// start is the offset of the statement, and end that just past the last token.
	at, start, end int
	depth          int
	fault          error
}

func newScanner(name string, data []byte) *scanner {
	data, _ = io.ReadAll(source.Text(bytes.NewReader(data))) // Memory does not fail.
	s := &scanner{original: &text{name, data}}
	s.text = s.blanked(data)
	s.moveTo(0)
	return s
}

func (s *scanner) blanked(data []byte) string {
	clean := slices.Clone(data)
	var quote rune
	var escaped, comment bool
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		comment = comment && r != '\n' && r != '\r' || quote == 0 && (r == '%' || r == '#')
		switch {
		case comment || quote == 0 && (unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B'):
			copy(clean[i:i+size], "    ")
		case r == utf8.RuneError && size == 1:
			s.failAt(Place{s.original, i}, "this is not UTF-8: save the file in that encoding")
		case escaped:
			escaped = false
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case r == quote:
			quote = 0
		default:
			escaped = quote != 0 && r == '\\'
		}
		i += size
	}
	return string(clean)
}

func (s *scanner) place() Place { return Place{s.original, s.at} }

func (s *scanner) rest() string {
	if s.fault != nil {
		return ""
	}
	return s.text[s.at:]
}

// moveTo goes to the first token at or after an offset.
func (s *scanner) moveTo(offset int) {
	s.end, s.at = offset, len(s.text)-len(strings.TrimLeft(s.text[offset:], " "))
	if s.depth > 0 && s.end-s.start > maxStatement {
		s.failAt(Place{s.original, s.start}, "a statement may have %d bytes at most: split it into rules", maxStatement)
	}
}

// since returns what has been read from a place on, with its spaces tidied.
func (s *scanner) since(from Place) string {
	return strings.Join(strings.Fields(s.text[from.offset:max(from.offset, s.end)]), " ")
}

func (s *scanner) failAt(at Place, format string, args ...any) {
	if s.fault == nil {
		s.fault = at.Errorf(format, args...)
	}
}

// expected reports what should have come next.
func (s *scanner) expected(what string) {
	found := s.word()
	if r, size := utf8.DecodeRuneInString(s.rest()); size == 0 {
		s.failAt(Place{s.original, s.end}, "expected %s, but the text ends", what)
	} else if found == "" {
		found = string(r)
	}
	s.failAt(s.place(), "expected %s, but found %q", what, source.Brief(found))
}

// word returns the name or keyword that comes next, if one does.
func (s *scanner) word() string {
	after := strings.TrimLeftFunc(s.rest(), func(r rune) bool {
		return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	})
	return s.rest()[:len(s.rest())-len(after)]
}

// accept passes over the first of the symbols or keywords that comes next, and returns it.
func (s *scanner) accept(tokens ...string) string {
	for _, token := range tokens {
		if strings.HasPrefix(s.rest(), token) && (!unicode.IsLetter(rune(token[0])) || s.word() == token) {
			s.moveTo(s.at + len(token))
			return token
		}
	}
	return ""
}

func (s *scanner) got(tokens ...string) bool { return s.accept(tokens...) != "" }

func (s *scanner) expect(token, what string) {
	if !s.got(token) {
		s.expected(what)
	}
}

// descend counts a level of nesting. The caller puts depth back.
func (s *scanner) descend() {
	if s.depth++; s.depth > maxDepth {
		s.failAt(s.place(), "this is nested more than %d deep", maxDepth)
	}
}

func isKeyword(word string) bool {
	switch word {
	case "after", "unless", "during", "repair", "when", "then", "any", "and", "or", "not", "implies",
		"never", "always", "eventually", "next", "until", "now", "current", "past":
		return true
	}
	return false
}

// term reads a term that is no keyword.
func (s *scanner) term(what string) term.Term {
	if word := s.word(); isKeyword(word) {
		s.failAt(s.place(), "expected %s, but found the keyword %s: as a name it needs quotes", what, word)
	}
	t, end, err := term.Syntax{Prolog: true, MaxDepth: maxDepth}.ParseAt(s.text, s.at)
	fault, failed := errors.AsType[*term.Error](err)
	switch {
	case s.fault != nil:
	case failed && fault.Cause != nil:
		s.failAt(Place{s.original, fault.Offset}, "this is nested more than %d deep", maxDepth)
	case failed && fault.Offset == s.at:
		s.expected(what)
	case failed:
		s.failAt(Place{s.original, fault.Offset}, "%s", fault.Message)
	case rebinds(t):
		s.failAt(s.place(), "a variable of a constraint has one value: write X, not ??x")
	default:
		s.moveTo(end)
		return event.NormalPattern(t)
	}
	return term.Term{}
}

func rebinds(t term.Term) bool {
	return t.Kind == term.Rebinding || slices.ContainsFunc(t.Args, rebinds)
}
