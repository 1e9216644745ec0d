package message

import (
	"encoding/binary"
	"math/bits"
)

// Nearly every line of a log is an object of strings that need no escapes. Splitting
// those here takes a fraction of the decoder's time, and leaves every fault to it.

// member is where a name and its value stand, without their quotes.
type member struct{ name, nameEnd, value, valueEnd int }

// splitPlain appends the members of a record, if it is such an object, with at most one space between tokens.
func splitPlain(members []member, record []byte) (_ []member, ok bool) {
	for at := 0; ; {
		var m member
		if m.name, m.nameEnd, at = plainString(record, at+1); at == len(record) || record[at] != ':' {
			return nil, false
		}
		if m.value, m.valueEnd, at = plainString(record, at+1); at == len(record) {
			return nil, false
		}
		if members = append(members, m); record[at] != ',' {
			return members, record[at] == '}' && at+1 == len(record)
		}
	}
}

// plainString finds the ASCII string at record[at], and what follows it. If there is none, that is the end of the record.
func plainString(record []byte, at int) (start, end, next int) {
	if at = pastSpace(record, at); at < len(record) && record[at] == '"' {
		if end = plainEnd(record, at+1); end < len(record) && record[end] == '"' {
			return at + 1, end, pastSpace(record, end+1)
		}
	}
	return 0, 0, len(record)
}

func pastSpace(record []byte, at int) int {
	if at < len(record) && record[at] == ' ' {
		return at + 1
	}
	return at
}

// plainEnd returns the offset of the next quote, backslash, control character or byte that is not ASCII.
func plainEnd(record []byte, at int) int {
	// Eight bytes are tried at once. The first such byte is the first to have its top bit set.
	const each = 0x0101010101010101
	for ; at+8 <= len(record); at += 8 {
		w := binary.LittleEndian.Uint64(record[at:])
		if found := (w | (w - ' '*each) | ((w ^ '"'*each) - each) | ((w ^ '\\'*each) - each)) & (0x80 * each); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(record) && ' ' <= record[at] && record[at] < 0x80 && record[at] != '"' && record[at] != '\\' {
		at++
	}
	return at
}

func (p *jsonParser) parsePlain(members []member) *fault {
	for _, m := range members {
		slot, name := p.slotOf(p.text(m.name, m.nameEnd))
		f := p.claim(slot, name, m.name-1)
		if f == nil {
			f = p.assign(slot, name, p.text(m.value, m.valueEnd), m.value-1)
		}
		if f != nil {
			return f
		}
	}
	return p.finish()
}
