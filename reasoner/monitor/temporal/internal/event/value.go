package event

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// Normal returns an event's term with one spelling for each number and performative, so that
// 5.0 matches 5, and with text for each variable, so that it matches only itself.
func Normal(t term.Term) term.Term {
	if t.IsVariable() || t.Kind == term.Absent {
		return term.Term{Kind: term.Opaque, Text: t.String()}
	}
	return respell(t, Normal)
}

// NormalPattern is [Normal] for a term whose variables stay.
func NormalPattern(t term.Term) term.Term { return respell(t, NormalPattern) }

func respell(t term.Term, each func(term.Term) term.Term) term.Term {
	if t.Kind == term.Number && !isPlainInteger(t.Text) {
		if v := Number(t); v.IsNumber() {
			return FromValue(v)
		}
	}
	isMessage := NameOf(t) == Reported(Message)
	if !isMessage && !slices.ContainsFunc(t.Args, mayBeRespelled) {
		return t
	}
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		t.Args[i] = each(arg)
	}
	if isMessage && !t.Args[1].IsVariable() {
		t.Args[1].Text = message.Normalize(t.Args[1].Text)
	}
	return t
}

// mayBeRespelled is false of most terms, which then need no copy.
func mayBeRespelled(t term.Term) bool {
	switch t.Kind {
	case term.Number:
		return !isPlainInteger(t.Text)
	case term.Constant, term.String, term.Compound, term.List:
		return len(t.Args) > 0
	}
	return true
}

// isPlainInteger reports whether a number has only digits, and no zero that could go.
func isPlainInteger(text string) bool {
	return text != "" && text[0] != '0' && strings.TrimLeft(text, "0123456789") == ""
}

// Number returns the number that a term spells, in quotes or not, or else an unknown value.
func Number(t term.Term) xsd.Value {
	if len(t.Args) > 0 || t.Text == "" {
		return xsd.Value{}
	}
	switch xsd.BareDatatype(t.Text) {
	case rdf.XSDInteger:
		if n, err := strconv.ParseInt(t.Text, 10, 64); err == nil {
			return xsd.Integer(n)
		}
		return xsd.Parse(t.Text, xsd.KindInteger.Datatype())
	case rdf.XSDDecimal:
		return xsd.Parse(t.Text, xsd.KindDecimal.Datatype())
	case rdf.XSDDouble:
	default:
		if t.Kind != term.Number { // INF and NaN are numbers only if they were computed.
			return xsd.Value{}
		}
	}
	return xsd.Parse(t.Text, xsd.KindDouble.Datatype())
}

// Value returns what a term is to a built-in. A compound or a list has an unknown value.
func Value(t term.Term) xsd.Value {
	switch {
	case IsStamp(t):
		return xsd.Parse(t.Args[0].Text, xsd.KindDateTime.Datatype())
	case len(t.Args) > 0 || t.Kind == term.List:
		return xsd.Value{}
	case t.Kind == term.Number:
		return Number(t)
	case t.Kind == term.Constant && (t.Text == "true" || t.Text == "false"):
		return xsd.Boolean(t.Text == "true")
	case t.Kind == term.Opaque:
		return Typed(t)
	}
	return xsd.String(t.Text)
}

// Typed is [Value], but a text that spells a number, a moment or a duration is one.
func Typed(t term.Term) xsd.Value {
	if len(t.Args) > 0 || t.Kind == term.List {
		return Value(t)
	}
	if v := Number(t); v.IsNumber() {
		return v
	}
	if strings.IndexAny(t.Text, "0123456789-P") == 0 {
		for _, kind := range [...]xsd.Kind{xsd.KindDateTime, xsd.KindDate, xsd.KindTime, xsd.KindDuration} {
			if v := xsd.Parse(t.Text, kind.Datatype()); v.Kind() != xsd.KindUnknown {
				return v
			}
		}
	}
	return xsd.String(t.Text)
}

// FromValue returns the term for a known value. A moment or a duration is opaque text.
func FromValue(v xsd.Value) term.Term {
	switch {
	case v.IsNumber():
		return term.Term{Kind: term.Number, Text: v.Text()}
	case v.Kind() == xsd.KindBoolean:
		return term.Const(v.Text())
	case v.IsMoment() || v.IsDuration():
		return term.Term{Kind: term.Opaque, Text: v.Text()}
	}
	return term.Term{Kind: term.String, Text: v.Text()}
}

// Stamp says when an event happened. No two events have the same.
type Stamp struct {
	// Time is zero until the log gives one.
	Time time.Time
	// Serial counts events as they arrive, from 1.
	Serial uint64
}

// Before orders stamps by time, and then by arrival.
func (s Stamp) Before(t Stamp) bool {
	return cmp.Or(s.Time.Compare(t.Time), cmp.Compare(s.Serial, t.Serial)) < 0
}

// Term returns the stamp as the value of a variable: opaque, but with
// arguments, as nothing that is read is. Their texts sort as stamps do.
func (s Stamp) Term() term.Term {
	var clock string
	if !s.Time.IsZero() {
		clock = s.Time.UTC().Format("2006-01-02T15:04:05.000000000Z")
	}
	const zeros = "00000000000000000000"
	serial := strconv.FormatUint(s.Serial, 10)
	return term.Term{Kind: term.Opaque, Args: []term.Term{term.Const(clock), term.Const(zeros[len(serial):] + serial)}}
}

// IsStamp reports whether a term came from [Stamp.Term].
func IsStamp(t term.Term) bool { return t.Kind == term.Opaque && len(t.Args) == 2 }

// CompareStamps orders two terms that are stamps.
func CompareStamps(s, t term.Term) int {
	return cmp.Or(cmp.Compare(s.Args[0].Text, t.Args[0].Text), cmp.Compare(s.Args[1].Text, t.Args[1].Text))
}

// Seconds returns a stamp's time as seconds since 1970, or an unknown value if it has none.
func Seconds(stamp term.Term) xsd.Value {
	at, err := time.Parse(time.RFC3339, stamp.Args[0].Text)
	if err != nil {
		return xsd.Value{}
	}
	fraction := xsd.Parse("0."+strconv.Itoa(1e9 + at.Nanosecond())[1:], xsd.KindDecimal.Datatype())
	seconds, _ := xsd.Arithmetic{}.Add(xsd.Integer(at.Unix()), fraction) // So few digits pass no limit.
	return seconds
}

// Shown returns bindings for people: a stamp is its time or, without one, its serial number.
func Shown(b term.Bindings) term.Bindings {
	b = slices.Clone(b)
	for i := range b {
		b[i].Value = ShownTerm(b[i].Value)
	}
	return b
}

// ShownTerm is [Shown] for one value. It also gives back the blanks that [Normal] made text.
func ShownTerm(t term.Term) term.Term {
	switch {
	case t.Kind == term.Opaque && strings.HasPrefix(t.Text, "?"):
		if blank, err := term.Parse(t.Text); err == nil && blank.IsVariable() {
			return blank
		}
		return t
	case !IsStamp(t):
		return respell(t, ShownTerm)
	case t.Args[0].Text == "":
		return term.Const("#" + strings.TrimLeft(t.Args[1].Text, "0"))
	}
	return FromValue(Value(t))
}
