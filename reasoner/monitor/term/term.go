// Package term holds what messages and events say, and the patterns that match
// them: constants, strings, numbers, lists, variables and functor(arg, …).
package term

import (
	"slices"
	"strings"
)

// Kind is the form of a [Term].
type Kind uint8

// The forms of a term, and what its Text holds in each.
const (
	Absent    Kind = iota // no term at all, as in a message without content
	Constant              // apple
	String                // "an apple", without quotes or escapes
	Number                // 1.50, as it was written
	Opaque                // free text that is no term, as it was written
	Compound              // price(apple,10): Text is the functor
	List                  // [a,b]: no Text
	Any                   // ?, ?? or _: no Text
	Variable              // ?x, int X or X: Text is the bare name
	Rebinding             // ??x: Text is the bare name
)

// Term is a value or a pattern. Terms share their Args, so never change them.
type Term struct {
	Kind Kind
	Text string
	Args []Term
}

// Const returns the constant with the given name, such as an agent's.
func Const(name string) Term { return Term{Kind: Constant, Text: name} }

// Var returns the variable ?name.
func Var(name string) Term { return Term{Kind: Variable, Text: name} }

// New returns functor(args…).
func New(functor string, args ...Term) Term { return Term{Kind: Compound, Text: functor, Args: args} }

// IsVariable reports whether t is ?, ?x or ??x.
func (t Term) IsVariable() bool { return t.Kind >= Any }

// IsEmpty reports whether t is the empty text.
func (t Term) IsEmpty() bool { return t.isNamed() && t.Text == "" && len(t.Args) == 0 }

// IsGround reports whether t has no variable in it.
func (t Term) IsGround() bool {
	return !t.IsVariable() && (len(t.Args) == 0 || areGround(t.Args))
}

func areGround(terms []Term) bool {
	return !slices.ContainsFunc(terms, func(t Term) bool { return !t.IsGround() })
}

// Equal reports whether two terms say the same. Quotes and empty parentheses
// make no difference: apple, "apple" and apple() are equal. Letter case does,
// and numbers are compared as they were written.
func (t Term) Equal(u Term) bool {
	return t.sameHead(&u) && slices.EqualFunc(t.Args, u.Args, Term.Equal)
}

func (t *Term) sameHead(u *Term) bool {
	return t.Text == u.Text && len(t.Args) == len(u.Args) && (t.Kind == u.Kind || t.isNamed() && u.isNamed())
}

func (t *Term) isNamed() bool { return Constant <= t.Kind && t.Kind <= Compound }

// Plain is [Term.String], but a term that is only a name or a text has no quotes.
func (t Term) Plain() string {
	if t.Kind < Compound {
		return t.Text
	}
	return t.String()
}

// String returns text that [Parse] reads as an equal term, or "" for an absent one.
func (t Term) String() string { return string(t.Append(make([]byte, 0, 64))) }

// Append appends [Term.String] to b.
func (t Term) Append(b []byte) []byte { return t.append(b, false) }

// Key returns a text that is the same for two terms just if they are [Term.Equal].
func (t Term) Key() string { return string(t.AppendKey(make([]byte, 0, 64))) }

// AppendKey appends [Term.Key] to b.
func (t Term) AppendKey(b []byte) []byte { return t.append(b, true) }

func (t *Term) append(b []byte, canonical bool) []byte {
	switch t.Kind {
	case Absent:
		return b
	case Any, Variable:
		return append(append(b, '?'), t.Text...)
	case Rebinding:
		return append(append(b, "??"...), t.Text...)
	case List:
		return append(t.appendArgs(append(b, '['), canonical), ']')
	}
	if isWord(t.Text) && (canonical || t.Kind != String) {
		b = append(b, t.Text...)
	} else {
		b = appendQuoted(b, t.Text)
	}
	if len(t.Args) > 0 || t.Kind == Compound && !canonical {
		b = append(t.appendArgs(append(b, '('), canonical), ')')
	}
	return b
}

func (t *Term) appendArgs(b []byte, canonical bool) []byte {
	for i := range t.Args {
		if i > 0 {
			b = append(b, ',')
		}
		b = t.Args[i].append(b, canonical)
	}
	return b
}

// The characters that have an escape in a quoted string, and the letters that stand for them.
const escaped, escapeLetters = "\"\\\n\r\t", `"\nrt`

func appendQuoted(b []byte, text string) []byte {
	b = append(b, '"')
	for {
		i := strings.IndexAny(text, escaped)
		if i < 0 {
			return append(append(b, text...), '"')
		}
		b = append(append(b, text[:i]...), '\\', escapeLetters[strings.IndexByte(escaped, text[i])])
		text = text[i+1:]
	}
}
