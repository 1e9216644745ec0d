package jsonld

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

type (
	object = map[string]any
	array  = []any
)

const space = " \t\r\n"

// identity tells an object from every other.
func identity(o object) unsafe.Pointer { return reflect.ValueOf(o).UnsafePointer() }

// place is where an object starts.
type place struct{ offset, line int }

// document makes trees of a JSON text. Unlike [json.Unmarshal] it keeps places and
// the digits of numbers, and refuses a repeated key or a broken character.
type document struct {
	text   []byte
	places map[unsafe.Pointer]place
	// languages gives the spelling of each tag by its lower case.
	languages map[string]string
	// hasPropagate is set once a context may have said that it does not hold in the nodes below it.
	hasPropagate bool

	opts    rdf.ReadOptions
	decoder *jsontext.Decoder
	start   int // of the decoder, in the text
	last    place
	keys    map[string]string // by their spelling, quotes included
}

func newDocument(r io.Reader, opts rdf.ReadOptions) (*document, error) {
	text, err := io.ReadAll(source.Text(r))
	if err != nil {
		return nil, err
	}
	return &document{text: text, places: map[unsafe.Pointer]place{}, languages: map[string]string{}, opts: opts, keys: map[string]string{}}, nil
}

// seek starts reading at a value of the text.
func (d *document) seek(at int) {
	// A buffer is read in place. A repeated key shows in its object, at no cost.
	d.decoder = jsontext.NewDecoder(bytes.NewBuffer(d.text[at:]), jsontext.AllowDuplicateNames(true))
	d.start, d.last = at, place{line: 1}
}

// whole returns the tree of all the text.
func (d *document) whole() (any, error) {
	d.seek(0)
	root, err := d.value(0)
	if err != nil {
		return nil, err
	}
	return root, d.end()
}

func (d *document) end() error {
	if rest := bytes.TrimLeft(d.text[d.offset():], space); len(rest) > 0 {
		return d.faultf(len(d.text)-len(rest), "expected the end of the file; put several objects in one array, between [ and ]")
	}
	return nil
}

func (d *document) faultf(at int, format string, args ...any) error {
	return source.Fault(d.opts.File, d.text, at, fmt.Errorf(format, args...))
}

// offset returns where the last token ends.
func (d *document) offset() int { return d.start + int(d.decoder.InputOffset()) }

// next returns where the next token starts.
func (d *document) next() int {
	rest := bytes.TrimLeft(d.text[d.offset():], space)
	if len(rest) > 0 && (rest[0] == ',' || rest[0] == ':') {
		rest = bytes.TrimLeft(rest[1:], space)
	}
	return len(d.text) - len(rest)
}

// explain turns an error of the decoder into a fault at the token that it could not read.
func (d *document) explain(err error) error {
	at := d.next()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return d.faultf(at, "the JSON ends too soon; close its strings and brackets")
	}
	if syntactic, found := errors.AsType[*jsontext.SyntacticError](err); found {
		if r, size := utf8.DecodeRune(d.text[d.start+int(syntactic.ByteOffset):]); r == utf8.RuneError && size == 1 {
			return d.faultf(at, "found text that is not UTF-8; save the file as UTF-8")
		}
		err = syntactic.Err
	}
	return d.faultf(at, "this is not JSON: %w", err)
}

// key also returns where the key starts.
func (d *document) key() (key string, at int, err error) {
	quoted, err := d.decoder.ReadValue()
	if err != nil {
		return "", 0, d.explain(err)
	}
	key, isKnown := d.keys[string(quoted)]
	if !isKnown {
		unquoted, _ := jsontext.AppendUnquote(nil, quoted) // The decoder has checked it.
		key = string(unquoted)
		d.keys[string(quoted)], d.hasPropagate = key, d.hasPropagate || key == "@propagate"
	}
	return key, d.offset() - len(quoted), nil
}

func (d *document) value(depth int) (any, error) {
	if kind := d.decoder.PeekKind(); kind == '{' || kind == '[' {
		return d.container(kind, depth+1)
	}
	token, err := d.decoder.ReadToken()
	if err != nil {
		return nil, d.explain(err)
	}
	switch token.Kind() {
	case '"':
		return token.String(), nil
	case '0':
		return json.Number(token.String()), nil
	case 't', 'f':
		return token.Bool(), nil
	default:
		return nil, nil
	}
}

func (d *document) container(bracket jsontext.Kind, depth int) (value any, err error) {
	if err := d.opts.CheckDepth(depth); err != nil {
		return nil, source.Fault(d.opts.File, d.text, d.next(), err)
	}
	// The bracket is there, so only the decoder's own limit can be in the way.
	if _, err := d.decoder.ReadToken(); err != nil {
		return nil, d.faultf(d.next(), "JSON-LD cannot nest more than %d deep; name some of the inner nodes, and list them apart", d.decoder.StackDepth())
	}
	if bracket == '{' {
		value, err = d.object(d.offset()-1, depth)
	} else {
		value, err = d.members(depth, len(d.text))
	}
	if err == nil {
		_, err = d.decoder.ReadToken()
	}
	return value, err
}

// accept reads a bracket, if it comes next.
func (d *document) accept(bracket jsontext.Kind) bool {
	if d.decoder.PeekKind() != bracket {
		return false
	}
	_, err := d.decoder.ReadToken()
	return err == nil
}

// members reads on in an array, until its end or past an offset.
func (d *document) members(depth, until int) (array, error) {
	members := array{}
	for d.offset() <= until && d.decoder.PeekKind() != ']' {
		member, err := d.value(depth)
		if err != nil {
			return nil, err
		}
		members = append(members, member)
	}
	return members, nil
}

func (d *document) newObject(at int) object {
	o := object{}
	d.last = place{at, d.last.line + source.LineBreaks(d.text[d.last.offset:at])}
	d.places[identity(o)] = d.last
	return o
}

func (d *document) object(at, depth int) (object, error) {
	o := d.newObject(at)
	for d.decoder.PeekKind() != '}' {
		key, at, err := d.key()
		if err != nil {
			return nil, err
		}
		if _, repeats := o[key]; repeats {
			return nil, d.faultf(at, "the key %q comes twice in one object; give it once, with its values in an array", source.Brief(key))
		}
		value, err := d.value(depth)
		if err != nil {
			return nil, err
		}
		if tag, isText := value.(string); isText && key == "@language" && d.languages[strings.ToLower(tag)] == "" {
			d.languages[strings.ToLower(tag)] = tag
		}
		if members, isArray := value.(array); isArray && key == "@list" {
			nestLists(members)
		}
		if key == "@version" && value == json.Number("1.1") {
			value = 1.1 // The only form in which json-gold knows it.
		}
		o[key] = value
	}
	if isMisread(o) {
		return nil, d.faultf(at, "a term for @nest with a context of its own, or a container whose context is null, cannot be read; expand the document first")
	}
	return o, nil
}

// isMisread reports whether an object defines a term in a way that json-gold would silently get wrong.
func isMisread(term object) bool {
	context, isScoped := term["@context"]
	if !isScoped {
		return false
	}
	contexts, _ := context.(array)
	return term["@id"] == "@nest" || term["@container"] != nil && (context == nil || slices.Contains(contexts, nil))
}

// nestLists spells out that an array within a list is a list. json-gold would flatten it.
func nestLists(members array) {
	for i, member := range members {
		if inner, isArray := member.(array); isArray {
			nestLists(inner)
			members[i] = object{"@list": inner}
		}
	}
}

// objectAt returns what a JSON Pointer names within a value, if that is an object.
func objectAt(value any, pointer string) object {
	for step := range strings.SplitSeq(pointer, "/") {
		switch container := value.(type) {
		case object:
			if inner, found := container[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]; found {
				value = inner
			}
		case array:
			if i, err := strconv.Atoi(step); err == nil && i < len(container) {
				value = container[i]
			}
		}
	}
	o, _ := value.(object)
	return o
}

// pathBytes estimates the total length of the JSON Pointers to a value and all within it.
func pathBytes(value any, own int) int {
	total := own
	switch container := value.(type) {
	case object:
		for key, inner := range container {
			total += pathBytes(inner, own+len("/")+len(key))
		}
	case array:
		for _, inner := range container {
			total += pathBytes(inner, own+len("/0"))
		}
	}
	return total
}
