package markup

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

const (
	// freeExpansion is how many bytes entities may add for each byte read. Real
	// ones stand for namespaces, so they grow with the document and no faster.
	freeExpansion = 10
	space         = " \t\r\n"
)

var predefined = [...][2]string{{"lt", "<"}, {"gt", ">"}, {"amp", "&"}, {"apos", "'"}, {"quot", `"`}}

// entities holds a DOCTYPE's general entities, and expands each on first use.
//
// See https://www.w3.org/TR/xml/#sec-entity-decl.
type entities struct {
	opts     *rdf.ReadOptions
	declared map[string]*entity
	// expanded is the decoder's table. To refuse a reference is to leave it out
	// of here: the decoder then fails, unless it is in a comment or CDATA section.
	expanded map[string]string
	refusal  error // why the last reference was refused
	spent    int64
	offset   int64 // in the document, of the reference being expanded
}

type entity struct {
	value    string
	external bool
	open     bool  // it is being expanded
	err      error // why it cannot be
	isPlain  bool  // its name and its expanded text need no care anywhere
}

// use prepares for a reference that ends at the given offset of the document.
func (e *entities) use(name []byte, offset int64) {
	if e.refusal = nil; e.declared[string(name)] == nil {
		return
	}
	e.offset = offset
	if _, e.refusal = e.expand(string(name), 1); e.refusal != nil {
		delete(e.expanded, string(name))
	}
}

// expand returns an entity's text, and charges for it.
func (e *entities) expand(name string, depth int) (string, error) {
	text, done := e.expanded[name]
	if !done {
		declared := e.declared[name]
		switch {
		case declared == nil:
			return "", undeclaredEntity("&" + name + ";")
		case declared.err != nil:
			return "", declared.err
		case declared.external:
			return "", fmt.Errorf("&%s; is an external entity, and those are never read; put its text in the document", source.Brief(name))
		case declared.open:
			return "", fmt.Errorf("the entity &%s; is defined by itself; write its text out", source.Brief(name))
		}
		declared.open = true
		if text, declared.err = e.replace(name, declared.value, depth); declared.err != nil {
			return "", declared.err
		}
		_, isName := ParseName(name)
		e.expanded[name], declared.isPlain = text, isName && span(text, withinValue) == len(text)
	}
	if e.spent += int64(len(text)); e.overspends(0, e.offset) {
		return "", &rdf.LimitError{Limit: "max-entity-expansion", Max: e.opts.MaxEntityExpansion, Detail: "XML entities expand to too many bytes"}
	}
	return text, nil
}

// overspends reports whether some more bytes, at an offset of the document, would pass the limit.
func (e *entities) overspends(more, offset int64) bool {
	return e.spent+more-offset*freeExpansion > e.opts.MaxEntityExpansion
}

// replace expands the references in an entity's value. Character references
// go first, since XML replaces them as the entity is declared.
func (e *entities) replace(name, value string, depth int) (string, error) {
	if err := e.opts.CheckDepth(depth); err != nil {
		return "", err
	}
	value, err := replaceReferences(value, func(inner string) (string, error) { return "&" + inner + ";", nil })
	if err != nil {
		return "", err
	}
	if strings.Contains(value, "<") {
		return "", fmt.Errorf("the entity &%s; holds markup, which is not supported; put its text in the document", source.Brief(name))
	}
	return replaceReferences(value, func(inner string) (string, error) {
		if text := predefinedText(inner); text != "" {
			return text, nil
		}
		return e.expand(inner, depth+1)
	})
}

func predefinedText(name string) string {
	for _, entity := range predefined {
		if entity[0] == name {
			return entity[1]
		}
	}
	return ""
}

func replaceReferences(value string, named func(name string) (string, error)) (string, error) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(value, "&")
		if out.WriteString(before); !found {
			return out.String(), nil
		}
		name, rest, closed := strings.Cut(after, ";")
		if !closed {
			return "", undeclaredEntity("&" + name)
		}
		replace := named
		if strings.HasPrefix(name, "#") {
			replace = character
		}
		text, err := replace(name)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		value = rest
	}
}

func character(name string) (string, error) {
	r, isValid := codePoint(name)
	if !isValid {
		return "", fmt.Errorf("&%s; is not a character", source.Brief(name))
	}
	return string(r), nil
}

// codePoint reads a name such as #233 or #xE9.
func codePoint(name string) (r rune, isValid bool) {
	digits, base := name[1:], 10
	if hex, found := strings.CutPrefix(digits, "x"); found {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	return rune(code), err == nil && utf8.ValidRune(rune(code))
}

func undeclaredEntity(reference string) error {
	return fmt.Errorf("%s is not a declared entity; declare it in the DOCTYPE, or write an ampersand as &amp;", source.Brief(reference))
}

// declare takes in a DOCTYPE, from which the decoder has removed the comments.
func (e *entities) declare(doctype string) error {
	var words []string // of the declaration so far, quotes included
	for rest := doctype; rest != ""; {
		length := 1
		switch c := rest[0]; c {
		case ' ', '\t', '\r', '\n':
		case '<':
			words = nil
		case '>':
			if err := e.declaration(words); err != nil {
				return err
			}
		default:
			if length = strings.IndexAny(rest, space+`<>"'`); length == 0 {
				length = strings.IndexByte(rest[1:], c) + 2
			} else if length < 0 {
				length = len(rest)
			}
			words = append(words, rest[:length])
		}
		rest = rest[length:]
	}
	return nil
}

func (e *entities) declaration(words []string) error {
	quoted := func(word string) bool { return len(word) >= 2 && (word[0] == '"' || word[0] == '\'') }
	switch {
	case len(words) == 0:
	case words[0] == "!ATTLIST" && slices.ContainsFunc(words, quoted):
		return errors.New("the DOCTYPE gives an attribute a default value, which is not supported; write the attribute on its elements")
	case words[0] != "!ENTITY" || len(words) > 1 && words[1] == "%":
	case len(words) < 3 || !quoted(words[2]) && words[2] != "SYSTEM" && words[2] != "PUBLIC":
		return errors.New(`an entity of the DOCTYPE is malformed; declare it as <!ENTITY name "text">`)
	case e.declared[words[1]] != nil || predefinedText(words[1]) != "": // The first declaration binds.
	case quoted(words[2]):
		e.declared[words[1]] = &entity{value: unixLines(words[2][1 : len(words[2])-1])}
	default:
		e.declared[words[1]] = &entity{external: true}
	}
	return nil
}
