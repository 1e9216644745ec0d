// Package jsonld reads and writes JSON-LD 1.1.
//
// The library json-gold applies a document's contexts. The steps to and from
// triples are taken here, since its own drop what they cannot express, without a word.
//
// See https://www.w3.org/TR/json-ld11/.
package jsonld

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/piprate/json-gold/ld"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// mostContextReads stops contexts that include one another, which json-gold would follow for ever.
const mostContextReads = 10_000

// mostPathBytes, for each byte of a document, are spent to give triples their lines.
const mostPathBytes = 200

// Read holds the text of a JSON-LD document in memory, and gives sink each triple with the
// line on which its subject's object starts. Unless sink is an [rdf.QuadSink],
// the graphs are merged. Where the standard would drop something, such as a key
// that the context does not define, that is an [*rdf.SyntaxError] here.
// Other documents are read only through opts.OpenContext.
func Read(r io.Reader, sink rdf.Sink, opts rdf.ReadOptions) error {
	d, err := newDocument(r, opts)
	if err != nil {
		return err
	}
	e := &expander{document: d, contexts: map[string]any{}, origins: map[unsafe.Pointer]place{}}
	m, isFirst := newEmitter(e, sink), true
	return e.batches(func(start, end int) error {
		nodes, err := e.expandBatch(start, end)
		if err != nil {
			return err
		}
		if isFirst {
			addPrefixes(e.root, sink)
		}
		isFirst = false
		return m.nodes(nodes, 0, place{line: 1})
	})
}

// expandBatch expands e.root, whose nodes are in a stretch of the text.
func (e *expander) expandBatch(start, end int) (array, error) {
	clear(e.origins)
	visit := e.noteOrigin
	// json-gold spells out the path to each value for visit, which is quadratic in an extreme shape.
	if pathBytes(e.root, 0) > mostPathBytes*(end-start+e.contextBytes) {
		if at := bytes.LastIndex(e.text[start:end], []byte(`"@set":`)); at >= 0 {
			return nil, e.faultf(start+at, "a @set cannot be checked in a document that nests this deeply; write a plain array")
		}
		visit = nil
	}
	nodes, err := e.expand(e.root, visit)
	switch {
	case err != nil:
		return nil, e.locate(err)
	case e.swallowed != nil:
		return nil, e.faultf(e.places[identity(e.swallowed)].offset, "a member of this @set is not valid JSON-LD, or has a key that the context does not define")
	}
	return nodes, nil
}

// expander rewrites a document so that it needs no context.
type expander struct {
	*document
	root     any            // the part being read
	contexts map[string]any // by IRI
	// contextBytes is the length of those, and of the document's own.
	contextBytes int
	reads        int
	// origins has the place of each expanded node.
	origins map[unsafe.Pointer]place
	// swallowed is a @set that came out empty: json-gold ignores an error within one.
	swallowed object
}

func (e *expander) expand(root any, visit ld.ElementHandler) (nodes array, err error) {
	defer func() {
		// json-gold takes the types of some values on trust.
		if recover() != nil {
			err = errors.New("a keyword has a value of the wrong type")
		}
	}()
	if _, isText := root.(string); isText {
		return nil, errors.New("a document is an object or an array") // It would be taken for an address.
	}
	e.reads = 0
	options := ld.NewJsonLdOptions(e.opts.Base)
	options.DocumentLoader, options.SafeMode, options.ExpandedElementHandler = e, true, visit
	return ld.NewJsonLdProcessor().Expand(root, options)
}

func (e *expander) noteOrigin(pointer string, expanded any) {
	node, _ := expanded.(object)
	written := objectAt(e.root, pointer)
	if written == nil {
		return
	}
	e.origins[identity(node)] = e.places[identity(written)]
	if _, isSet := written["@set"]; isSet && written["@set"] != nil && e.swallowed == nil {
		e.swallowed = written
	}
}

// LoadDocument implements [ld.DocumentLoader].
func (e *expander) LoadDocument(iri string) (*ld.RemoteDocument, error) {
	if e.reads++; e.reads > mostContextReads+len(e.places) {
		return nil, contextError{fmt.Errorf("the context <%s> includes itself", source.Brief(iri))}
	}
	if _, tried := e.contexts[iri]; !tried {
		context, err := e.readContext(iri)
		if e.contexts[iri] = context; err != nil {
			e.contexts[iri] = contextError{fmt.Errorf("cannot read the context <%s>: %w", source.Brief(iri), err)}
		}
	}
	if err, failed := e.contexts[iri].(error); failed {
		return nil, err
	}
	return &ld.RemoteDocument{DocumentURL: iri, Document: ld.CloneDocument(e.contexts[iri])}, nil
}

// contextError needs none of the words that json-gold puts around it.
type contextError struct{ error }

func (e contextError) Unwrap() error { return e.error }

func (e *expander) readContext(iri string) (any, error) {
	if e.opts.OpenContext == nil {
		return nil, errors.New("no other document may be read; put the context in this one")
	}
	r, err := e.opts.OpenContext(iri)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	d, err := newDocument(r, rdf.ReadOptions{File: iri, MaxDepth: e.opts.MaxDepth})
	if err != nil {
		return nil, err
	}
	context, err := d.whole()
	e.contextBytes, e.hasPropagate = e.contextBytes+len(d.text), e.hasPropagate || d.hasPropagate
	return context, err
}

// addPrefixes tells sink of the terms in the document's own context that can serve as prefixes.
func addPrefixes(root any, sink rdf.Sink) {
	top, _ := root.(object)
	for _, context := range ld.Arrayify(top["@context"]) {
		terms, _ := context.(object)
		for _, name := range slices.Sorted(maps.Keys(terms)) {
			namespace, _ := terms[name].(string)
			if name == "@vocab" {
				name = ""
			}
			if !strings.HasPrefix(name, "@") && rdf.IsAbsolute(namespace) && endsNamespace(namespace) {
				sink.AddPrefix(rdf.Prefix{Name: name, Namespace: namespace})
			}
		}
	}
}

// endsNamespace reports whether JSON-LD takes a plain term for an IRI as a prefix.
func endsNamespace(iri string) bool {
	return iri != "" && strings.ContainsAny(iri[len(iri)-1:], ":/?#[]@")
}

// locate gives a place to an error of json-gold, which has none.
func (e *expander) locate(cause error) error {
	s := search{root: e.root, fails: func(root any) bool {
		_, err := e.expand(root, nil)
		return err != nil && err.Error() == cause.Error()
	}}
	within, key := s.run()
	at := e.places[identity(within)].offset
	if i := strings.Index(string(e.text[at:]), `"`+key+`"`); key != "" && i >= 0 {
		at += i
	}
	if failure, found := errors.AsType[contextError](cause); found {
		return source.Fault(e.opts.File, e.text, at, failure.error)
	}
	if failure, found := errors.AsType[*ld.JsonLdError](cause); found && failure.Code == ld.InvalidProperty && key != "" {
		return e.faultf(at, "the context gives no IRI to the key %q, so its values would be lost; define it, add a @vocab, or delete it", source.Brief(key))
	}
	return e.faultf(at, "this is not valid JSON-LD: %s", source.Brief(cause.Error()))
}
