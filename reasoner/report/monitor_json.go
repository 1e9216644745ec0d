package report

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// A log has millions of events, so their lines are put together without reflection.

func appendEvent(b []byte, e *monitor.Event) []byte {
	b = strconv.AppendInt(append(b, `{"n":`...), int64(e.N), 10)
	b = append(append(append(b, `,"event":"`...), e.Kind.String()...), '"')
	b = appendField(b, `,"conversation":`, e.Conversation)
	b = appendField(b, `,"thread":`, e.Thread)
	b = appendField(b, `,"protocol":`, e.Protocol)
	b = appendField(b, `,"state":`, e.State)
	if e.Final {
		b = append(b, `,"final":true`...)
	}
	b = appendField(b, `,"performative":`, e.Performative)
	b = appendField(b, `,"sender":`, e.Sender)
	b = appendField(b, `,"receiver":`, e.Receiver)
	b = appendField(b, `,"constraint":`, e.Constraint)
	if e.State != "" || e.Constraint != "" {
		b = append(b, `,"bindings":{`...)
		for i := range e.Bindings {
			b = append(appendString(b, e.Bindings[i].Name), ':')
			b = append(appendString(b, e.Bindings[i].Value.Plain()), ',')
		}
		b = closeWith(b, '}')
	}
	if e.State != "" {
		b = append(b, `,"fluents":[`...)
		for _, fluent := range e.Fluents {
			b = append(appendString(b, fluent), ',')
		}
		if b = closeWith(b, ']'); e.Unlisted > 0 {
			b = appendCount(b, `,"unlisted-fluents":`, e.Unlisted)
		}
	}
	if len(e.Expected) > 0 {
		b = append(b, `,"expected":[`...)
		for _, expected := range e.Expected {
			b = append(appendString(b, expected.String()), ',')
		}
		b = closeWith(b, ']')
	}
	if b = appendField(b, `,"reason":`, e.Reason); e.Position.Line > 0 {
		b = appendField(b, `,"file":`, e.Position.File)
		b = appendCount(b, `,"line":`, e.Position.Line)
		b = appendCount(b, `,"column":`, e.Position.Column)
	}
	return append(b, "}\n"...)
}

func appendSummary(b []byte, s *monitor.Summary) []byte {
	b = append(appendCount(b, `{"n":`, s.Records), `,"event":"summary","conversations":{`...)
	for _, outcome := range outcomesOf(s) {
		b = append(appendCount(appendString(b, outcome.name), ":", outcome.count), ',')
	}
	b = append(closeWith(b, '}'), `,"events":{`...)
	for kind, count := range s.Events {
		if count > 0 {
			b = append(appendCount(appendString(b, monitor.Kind(kind).String()), ":", count), ',')
		}
	}
	b = append(appendCount(closeWith(b, '}'), `,"open-commitments":`, s.OpenCommitments), `,"commitments":[`...)
	for _, c := range s.Commitments {
		b = appendString(append(b, `{"conversation":`...), c.Conversation)
		b = appendField(b, `,"debtor":`, c.Debtor)
		b = appendField(b, `,"creditor":`, c.Creditor)
		b = appendField(b, `,"fluent":`, c.Fluent)
		b = append(strconv.AppendBool(append(b, `,"abandoned":`...), c.Abandoned), "},"...)
	}
	if b = closeWith(b, ']'); len(s.Pending) > 0 {
		b = append(b, `,"pending":[`...)
		for _, pending := range s.Pending {
			b = appendString(append(b, `{"constraint":`...), pending.Constraint)
			b = append(appendCount(b, `,"instances":`, pending.Instances), "},"...)
		}
		b = closeWith(b, ']')
	}
	if len(s.Notes) > 0 {
		b = append(b, `,"notes":[`...)
		for _, note := range s.Notes {
			b = append(appendString(b, note), ',')
		}
		b = closeWith(b, ']')
	}
	return append(b, "}\n"...)
}

// closeWith ends a list whose every item has a comma after it.
func closeWith(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// appendField leaves out one that is empty.
func appendField(b []byte, key, value string) []byte {
	if value == "" {
		return b
	}
	return appendString(append(b, key...), value)
}

func appendCount(b []byte, key string, n int) []byte {
	return strconv.AppendInt(append(b, key...), int64(n), 10)
}

// appendString escapes what JSON needs, and what a terminal would obey.
func appendString(b []byte, text string) []byte {
	b = append(b, '"')
	if isPlain(text) {
		return append(append(b, text...), '"')
	}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ' || source.IsActive(r):
			for _, unit := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, `\u%04x`, unit)
			}
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// isPlain reports whether a text is all printable ASCII that JSON need not escape.
func isPlain(text string) bool {
	// Eight bytes are tried at once. Each that is out of range, a quote or a backslash sets its top bit.
	const each = 0x0101010101010101
	odd := func(w uint64) uint64 {
		return (w | (w + each) | (w - ' '*each) | ((w ^ '"'*each) - each) | ((w ^ '\\'*each) - each)) & (0x80 * each)
	}
	if len(text) < 8 {
		w := uint64('a' * each)
		for i := range len(text) {
			w = w<<8 | uint64(text[i])
		}
		return odd(w) == 0
	}
	found := odd(binary.LittleEndian.Uint64([]byte(text[len(text)-8:])))
	for ; len(text) > 8; text = text[8:] {
		found |= odd(binary.LittleEndian.Uint64([]byte(text[:8])))
	}
	return found == 0
}
