package message

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// jsonParser reads a record that is a JSON object.
type jsonParser struct {
	*builder
	buffer    bytes.Buffer // which the decoder reads in place
	decoder   jsontext.Decoder
	unescaped []byte
	members   [16]member

	// Where the values of these keys start, for the sake of faults.
	eventAt, kindAt int
	// statement is a member whose value, from statementAt, looks like ASTRA's send(…).
	statement   Slot
	statementAt int
}

func (p *jsonParser) parse(b *builder) *fault {
	p.builder, p.statement = b, Slot{}
	if members, ok := splitPlain(p.members[:0], b.record); ok {
		return p.parsePlain(members)
	}
	p.buffer = *bytes.NewBuffer(b.record)
	// The builder finds the repeats that matter, in any spelling, and faster.
	p.decoder.Reset(&p.buffer, jsontext.AllowDuplicateNames(true))
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.invalid(err)
	}
	for p.decoder.PeekKind() != '}' {
		if f := p.member(); f != nil {
			return f
		}
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.invalid(err)
	}
	if rest := bytes.TrimLeft(b.record[p.decoder.InputOffset():], " \t"); len(rest) > 0 {
		return faultf(len(b.record)-len(rest), "expected the end of the line after the object; each record has a line of its own")
	}
	return p.finish()
}

func (p *jsonParser) invalid(err error) *fault {
	at := len(p.record)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return faultf(at, "the line ends before its JSON object does")
	}
	if f := checkUTF8(p.record, 0, at); f != nil {
		return f
	}
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = int(syntactic.ByteOffset), syntactic.Err
	}
	return faultf(at, "this is not JSON: %w", err)
}

// value reads a value, and returns its first byte's offset and its text: a string unescaped, or anything else as it was written.
func (p *jsonParser) value() (at int, text string, f *fault) {
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return 0, "", p.invalid(err)
	}
	end := int(p.decoder.InputOffset())
	at = end - len(raw)
	switch {
	case raw[0] != '"':
		return at, p.text(at, end), nil
	case bytes.IndexByte(raw, '\\') < 0:
		return at, p.text(at+1, end-1), nil
	}
	if p.unescaped, err = jsontext.AppendUnquote(p.unescaped[:0], raw); err != nil {
		return 0, "", p.invalid(err)
	}
	return at, string(p.unescaped), nil
}

func (p *jsonParser) member() *fault {
	at, name, f := p.value()
	if f != nil {
		return f
	}
	slot, name := p.slotOf(name)
	if f := p.claim(slot, name, at); f != nil {
		return f
	}
	if slot == receiverSlot && p.decoder.PeekKind() == '[' {
		return p.receivers()
	}
	at, value, f := p.value()
	if f != nil {
		return f
	}
	return p.assign(slot, name, value, at)
}

// assign takes a member's value, which was written at an offset.
func (p *jsonParser) assign(slot slot, name, value string, at int) *fault {
	switch first := p.record[at]; {
	case first == 'n':
		return nil
	case slot == otherSlot || slot == contentSlot:
		if f := p.note(name, value, at); f != nil {
			return f
		}
	case first != '"' && (slot == performativeSlot || !isNumber(first)):
		return faultf(at, "%s must be a string", name)
	}
	return p.set(slot, name, value, at)
}

func isNumber(first byte) bool { return first == '-' || isDigit(int(first)) }

// note remembers a value whose meaning depends on whether the record has a performative.
func (p *jsonParser) note(name, value string, at int) *fault {
	switch {
	case (name == "event" || name == "kind") && p.slotIndex(name) >= 0:
		return faultf(at, "%s is given twice", name)
	case name == "event":
		p.eventAt = at
	case name == "kind":
		p.kindAt = at
	case strings.HasPrefix(value, "send") && strings.HasPrefix(strings.TrimSpace(value[len("send"):]), "("):
		p.statement, p.statementAt = Slot{name, value}, at
	}
	return nil
}

func (p *jsonParser) receivers() *fault {
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.invalid(err)
	}
	for p.decoder.PeekKind() != ']' {
		at, name, f := p.value()
		switch {
		case f != nil:
		case p.record[at] != '"' && !isNumber(p.record[at]):
			f = faultf(at, "each receiver must be a string")
		default:
			f = p.set(receiverSlot, "", name, at)
		}
		if f != nil {
			return f
		}
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.invalid(err)
	}
	return nil
}

func (p *jsonParser) finish() *fault {
	m := &p.message
	switch {
	case m.Performative != "":
	case p.slotIndex("event") >= 0:
		return p.finishEvent()
	case p.statement.Value == "":
		return faultf(0, `a record needs a "performative", or an "event"`)
	default:
		p.takeSlot(p.statement.Name)
		if f := p.readSend(p.statement.Value); f != nil {
			return &fault{p.statementAt, f.cause}
		}
	}
	p.finishMessage()
	switch {
	case m.Sender == "":
		return faultf(0, `the message has no "sender"`)
	case len(m.Receivers) == 0:
		return faultf(0, `the message has no "receiver"`)
	}
	return nil
}

func (p *jsonParser) finishEvent() *fault {
	p.isEvent, p.event = true, Event{Time: p.message.Time}
	switch kind := p.takeSlot("kind"); p.normalize(kind) {
	case "", External.String():
	case Internal.String():
		p.event.Kind = Internal
	case Action.String():
		p.event.Kind = Action
	default:
		return faultf(p.kindAt, "the kind is %q, but must be external, internal or action", source.Brief(kind))
	}
	var err error
	switch p.event.Term, err = p.syntax.Parse(p.takeSlot("event")); {
	case err != nil:
		return faultf(p.eventAt, "the event is no term like consume(water,5): %w", err)
	case !p.event.Term.IsGround() || p.event.Term.Kind == term.List:
		return faultf(p.eventAt, "an event is a name with values, like consume(water,5), and has no variables")
	}
	return nil
}
