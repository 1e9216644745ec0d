package lex

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// The classes of ASCII characters. Other bytes belong to none.
const (
	classLetter = 1 << iota
	classDigit
	className     // PN_CHARS
	classPrefixed // PN_CHARS or ':'
	classIRI      // stands for itself between < and >
	classString   // stands for itself between quotes of any kind
	classWritten  // is written as itself between double quotes
)

var classes = func() (table [256]uint8) {
	for c := range byte(utf8.RuneSelf) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			table[c] = classLetter | className
		case '0' <= c && c <= '9':
			table[c] = classDigit | className
		case c == '_' || c == '-':
			table[c] = className
		}
		if c == ':' || table[c]&className != 0 {
			table[c] |= classPrefixed
		}
		if c > ' ' && strings.IndexByte("<>\"{}|^`\\", c) < 0 {
			table[c] |= classIRI
		}
		if strings.IndexByte("\"'\\\r\n", c) < 0 {
			table[c] |= classString
		}
		if ' ' <= c && c <= '~' && c != '"' && c != '\\' {
			table[c] |= classWritten
		}
	}
	return table
}()

// span returns the length of the run of characters of one class that starts text.
func span[Text string | []byte](text Text, class uint8) int {
	for i := range len(text) {
		if classes[text[i]]&class == 0 {
			return i
		}
	}
	return len(text)
}

// longSpan is span for runs that tend to be long: it takes one branch for eight bytes.
func longSpan[Text string | []byte](text Text, class uint8) int {
	rest := text
	for len(rest) >= 8 && class&classes[rest[0]]&classes[rest[1]]&classes[rest[2]]&classes[rest[3]]&
		classes[rest[4]]&classes[rest[5]]&classes[rest[6]]&classes[rest[7]] != 0 {
		rest = rest[8:]
	}
	return len(text) - len(rest) + span(rest, class)
}

// InIRI reports whether a character may appear in an IRI.
func InIRI(r rune) bool { return r >= utf8.RuneSelf || classes[r]&classIRI != 0 }

// IsNameStart reports whether r is in PN_CHARS_U, which is also how an XML name may start.
func IsNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || classes[r]&classLetter != 0
	}
	return 0xC0 <= r && r <= 0x2FF && r != 0xD7 && r != 0xF7 ||
		0x370 <= r && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D ||
		0x2070 <= r && r <= 0x218F ||
		0x2C00 <= r && r <= 0x2FEF ||
		0x3001 <= r && r <= 0xD7FF ||
		0xF900 <= r && r <= 0xFDCF ||
		0xFDF0 <= r && r <= 0xFFFD ||
		0x10000 <= r && r <= 0xEFFFF
}

// IsNameChar reports whether r is in PN_CHARS. With '.', these make up an XML name.
func IsNameChar(r rune) bool {
	if r < utf8.RuneSelf {
		return classes[r]&className != 0
	}
	return IsNameStart(r) || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// decode returns the first character of text, or zeros if there is none or it is not UTF-8.
func decode[Text string | []byte](text Text) (r rune, size int) {
	if len(text) > 0 && text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	if r, size = utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)])); r == utf8.RuneError && size <= 1 {
		return 0, 0
	}
	return r, size
}

func startsLabel[Text string | []byte](text Text) bool {
	r, _ := decode(text)
	return IsNameStart(r) || '0' <= r && r <= '9'
}

// nameLength measures a run of PN_CHARS and dots that does not end in a dot.
func nameLength[Text string | []byte](text Text) int {
	length := 0
	for i := 0; ; {
		if n := span(text[i:], className); n > 0 {
			i += n
			length = i
		}
		switch r, size := decode(text[i:]); {
		case r == '.':
			i++
		case r >= utf8.RuneSelf && IsNameChar(r):
			i += size
			length = i
		default:
			return length
		}
	}
}

// LabelLength measures the blank node's label that starts text, after its "_:".
func LabelLength(text string) int {
	if !startsLabel(text) {
		return 0
	}
	return nameLength(text)
}

// PrefixLength measures the PN_PREFIX or keyword that starts text.
func PrefixLength[Text string | []byte](text Text) int {
	if r, _ := decode(text); r == '_' || !IsNameStart(r) {
		return 0
	}
	return nameLength(text)
}

// LocalLength measures the PN_LOCAL that starts text, and reports whether it holds a backslash.
func LocalLength[Text string | []byte](text Text) (length int, escaped bool) {
	if len(text) == 0 || !startsLabel(text) && text[0] != ':' && text[0] != '%' && text[0] != '\\' {
		return 0, false
	}
	for {
		length += nameLength(text[length:])
		i := length
		for i < len(text) && text[i] == '.' {
			i++
		}
		switch rest := text[i:]; {
		case len(rest) > 0 && rest[0] == ':':
			length = i + 1
		case len(rest) > 2 && rest[0] == '%' && hexValue(rest[1]) >= 0 && hexValue(rest[2]) >= 0:
			length = i + 3
		case len(rest) > 1 && rest[0] == '\\' && strings.IndexByte("_~.-!$&'()*+,;=/?#@%", rest[1]) >= 0:
			length, escaped = i+2, true
		default:
			return length, escaped
		}
	}
}

func hexValue(c byte) rune {
	switch {
	case '0' <= c && c <= '9':
		return rune(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return rune(c|0x20-'a') + 10
	}
	return -1
}

// LanguageLength measures the language tag that starts text.
func LanguageLength[Text string | []byte](text Text) int {
	length := span(text, classLetter)
	for length > 0 && length < len(text) && text[length] == '-' {
		n := span(text[length+1:], classLetter|classDigit)
		if n == 0 {
			break
		}
		length += 1 + n
	}
	return length
}

// IsLanguage reports whether tag is a well-formed language tag.
func IsLanguage(tag string) bool { return tag != "" && LanguageLength(tag) == len(tag) }

// IsPrefix reports whether name can stand before the colon of a prefixed name.
func IsPrefix(name string) bool { return PrefixLength(name) == len(name) }

// PrefixFrom keeps of a name the ASCII that a prefix may have, other than dots. That may be nothing.
func PrefixFrom(name string) string {
	kept := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' {
			return -1
		}
		return r
	}, name)
	return strings.TrimLeftFunc(kept, func(r rune) bool { return !unicode.IsLetter(r) })
}

// IsLocal reports whether name can stand, as it is, after the colon of a prefixed name.
func IsLocal(name string) bool {
	length, escaped := LocalLength(name)
	return length == len(name) && !escaped
}

// IsLabel reports whether text can stand after the "_:" of a blank node.
func IsLabel(text string) bool { return text != "" && LabelLength(text) == len(text) }

// IsIRI reports whether text can stand between angle brackets, whatever the base.
func IsIRI(text string) bool {
	rest := text[longSpan(text, classIRI):]
	return rdf.IsAbsolute(text) && (rest == "" || utf8.ValidString(rest) && EscapeIRI(rest) == rest)
}

// EscapeIRI percent-encodes the characters that an IRI may not hold, as XML
// Base does for those it tolerates: https://www.w3.org/TR/xmlbase/#escaping.
func EscapeIRI(iri string) string {
	first := longSpan(iri, classIRI)
	if first == len(iri) {
		return iri
	}
	escaped := []byte(iri[:first])
	for _, c := range []byte(iri[first:]) {
		if InIRI(rune(c)) {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		}
	}
	return string(escaped)
}
