package xsd

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// The functions of this file follow https://www.w3.org/TR/xpath-functions-31/#string-functions.
// Each gives an unknown value for an operand of the wrong type, and keeps the
// language of its first operand.

// edit returns a text changed by a function, if it and some others are all texts.
func (v Value) edit(change func(string) string, others ...Value) Value {
	for _, other := range others {
		if !other.IsText() {
			return Value{}
		}
	}
	if !v.IsText() {
		return Value{}
	}
	return LangString(change(v.text), v.language)
}

// UpperCase returns a text in capitals, by Unicode's full mapping: ß gives SS.
func UpperCase(s Value) Value { return s.recase(strings.ToUpper, cases.Upper) }

// LowerCase returns a text in small letters.
func LowerCase(s Value) Value { return s.recase(strings.ToLower, cases.Lower) }

// recase spares ASCII the cost of setting up the full mapping.
func (v Value) recase(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) Value {
	if strings.ContainsFunc(v.text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return v.edit(full(language.Und).String)
	}
	return v.edit(ascii)
}

// FoldCase returns one form for all texts that differ only in case.
func FoldCase(s Value) Value { return s.edit(cases.Fold().String) }

// NormalizeSpace trims white space from a text, and makes each run of it one space.
func NormalizeSpace(s Value) Value { return s.edit(collapseSpace) }

// Substring returns some characters of a text, which count from 1. An infinite
// length takes all the rest, and NaN none.
func Substring(s, start, length Value) Value {
	if !start.IsNumber() || !length.IsNumber() {
		return Value{}
	}
	rounded := func(v Value) float64 {
		whole, _ := Arithmetic{}.Round(Double(v.Float64())) // A double meets no limit.
		return whole.Float64()
	}
	from := rounded(start)
	to, position := from+rounded(length), 0.0
	return s.edit(func(text string) string {
		start := len(text)
		for at := range text {
			if position++; position >= to || math.IsNaN(to) {
				return text[min(start, at):at]
			}
			if from <= position {
				start = min(start, at)
			}
		}
		return text[start:]
	})
}

// SubstringFrom is [Substring] to the end of the text.
func SubstringFrom(s, start Value) Value {
	if start == Double(math.Inf(-1)) {
		start = Integer(1)
	}
	return Substring(s, start, Double(math.Inf(1)))
}

// SubstringBefore returns a text up to where a part first occurs, or none of it if the part never does.
func SubstringBefore(s, part Value) Value {
	return s.edit(func(text string) string { return text[:max(0, strings.Index(text, part.text))] }, part)
}

// SubstringAfter returns what follows a part's first occurrence in a text, or none of it.
func SubstringAfter(s, part Value) Value {
	return s.edit(func(text string) string {
		_, after, _ := strings.Cut(text, part.text)
		return after
	}, part)
}

// Translate replaces each character of from by the one at its place in to, or else drops it.
func Translate(s, from, to Value) Value {
	replacements, targets := map[rune]rune{}, []rune(to.text)
	for i, r := range []rune(from.text) {
		if _, repeated := replacements[r]; repeated {
			continue
		}
		if replacements[r] = -1; i < len(targets) {
			replacements[r] = targets[i]
		}
	}
	return s.edit(func(text string) string {
		return strings.Map(func(r rune) rune {
			if replacement, ok := replacements[r]; ok {
				return replacement
			}
			return r
		}, text)
	}, from, to)
}

// Concat joins the [Value.Text] of any known values into a string. The only error
// is an [*rdf.LimitError], for a result of more than maxBytes.
func Concat(values []Value, maxBytes int) (Value, error) {
	joined := boundedText{maxBytes: maxBytes}
	for _, v := range values {
		if v.kind == KindUnknown {
			return Value{}, nil
		}
		joined.add(v.Text())
	}
	return joined.result("")
}

// boundedText is a string under construction, which stops growing at a limit.
type boundedText struct {
	text     strings.Builder
	maxBytes int
	full     bool
}

func (b *boundedText) add(s string) {
	if b.full = b.full || b.text.Len()+len(s) > b.maxBytes; !b.full {
		b.text.WriteString(s)
	}
}

func (b *boundedText) result(tag string) (Value, error) {
	if b.full {
		return Value{}, &rdf.LimitError{Limit: "max-string-bytes", Max: int64(b.maxBytes), Detail: "a computed string has too many bytes"}
	}
	return LangString(b.text.String(), tag), nil
}
