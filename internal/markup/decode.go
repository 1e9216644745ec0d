package markup

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// The places in which a byte needs no care.
const (
	withinName = 1 << iota
	withinValue
	withinText
)

var places = func() (table [256]uint8) {
	for i := range table {
		switch c := byte(i); {
		case c >= utf8.RuneSelf:
			table[i] = withinName
		case 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', strings.IndexByte("_-.:", c) >= 0:
			table[i] = withinName | withinValue | withinText
		case c == '\n', c == '\t', c == '"', c == '\'':
			table[i] = withinText
		case c >= ' ' && c != '<' && c != '&' && c != ']':
			table[i] = withinValue | withinText
		}
	}
	return table
}()

// span returns how many bytes at the start of text may stand in a place.
func span[Text string | []byte](text Text, place uint8) int {
	rest := text
	for len(rest) >= 4 && place&places[rest[0]]&places[rest[1]]&places[rest[2]]&places[rest[3]] != 0 {
		rest = rest[4:]
	}
	for len(rest) > 0 && place&places[rest[0]] != 0 {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// appendDecoded appends what a text means, up to the byte that ends it, and returns the rest from that byte on.
// The rest is nil if the decoder must read the text.
func (s *Scanner) appendDecoded(dst, text []byte, place uint8, end byte) (decoded, rest []byte) {
	for {
		n := span(text, place)
		if dst, text = append(dst, text[:n]...), text[n:]; len(text) == 0 {
			return dst, nil
		}
		switch c := text[0]; {
		case c == end:
			return dst, text
		case c == '&':
			dst, n = s.appendReference(dst, text)
		case c == '\r' && place == withinText:
			if n = 1; !bytes.HasPrefix(text, []byte("\r\n")) {
				dst = append(dst, '\n')
			}
		case c < ' ', c == '<', bytes.HasPrefix(text, []byte("]]>")):
			return dst, nil
		default:
			n = characterLength(text)
			dst = append(dst, text[:n]...)
		}
		if n == 0 {
			return dst, nil
		}
		text = text[n:]
	}
}

// characterLength measures the character that starts a text, and any beyond ASCII that follow, as far as XML allows them.
func characterLength(text []byte) (n int) {
	for n == 0 || n < len(text) && text[n] >= utf8.RuneSelf {
		r, size := utf8.DecodeRune(text[n:])
		if !isCharacter(r) || r == utf8.RuneError && size == 1 {
			break
		}
		n += size
	}
	return n
}

// appendReference appends what the reference at the start of text stands for. Its length is zero if the
// decoder must read it, as it must the first use of an entity, and any that comes near the limit.
func (s *Scanner) appendReference(dst, text []byte) (decoded []byte, length int) {
	name, _, isClosed := bytes.Cut(text[1:], []byte(";"))
	if !isClosed || len(name) == 0 {
		return dst, 0
	}
	length = len(name) + len("&;")
	if name[0] == '#' {
		if r, isValid := codePoint(string(name)); isValid && isCharacter(r) {
			return utf8.AppendRune(dst, r), length
		}
		return dst, 0
	}
	if meaning := predefinedText(string(name)); meaning != "" {
		return append(dst, meaning...), length
	}
	meaning, isExpanded := s.entities.expanded[string(name)]
	s.owed += int64(len(meaning))
	if !isExpanded || !s.entities.declared[string(name)].isPlain || s.entities.overspends(s.owed, s.offset+int64(s.pos)) {
		return dst, 0
	}
	return append(dst, meaning...), length
}
