package jsonld

import (
	"maps"
	"reflect"
	"slices"
)

// A large document is nearly always one array of nodes, each of which means the same without the others.
// As trees they take ten times the memory of their text, so they are expanded a batch at a time.

// A batch has at least batchSize bytes, and batchToContext for each byte of the contexts, which are applied anew to each.
const (
	batchSize      = 32 << 10
	batchToContext = 16
)

// batches calls read with each part of the document as e.root, and with where its nodes are in the text.
func (e *expander) batches(read func(start, end int) error) (err error) {
	w, isWrapped := e.wrapper()
	if !isWrapped {
		clear(e.places)
		if e.seek(0); e.decoder.PeekKind() != '[' {
			if e.root, err = e.whole(); err != nil {
				return err
			}
			return read(0, len(e.text))
		}
		w = wrapper{depth: 1}
	}
	e.contextBytes += w.ownBytes
	outer := maps.Clone(e.places)
	e.seek(w.nodesAt)
	_, _ = e.decoder.ReadToken() // It has been seen to be a bracket.
	for more := true; more; more = e.decoder.PeekKind() != ']' {
		clear(e.places)
		maps.Copy(e.places, outer)
		start := e.offset()
		nodes, err := e.members(w.depth, start+max(batchSize, batchToContext*e.contextBytes))
		if err != nil {
			return err
		}
		if isWrapped {
			w.object["@graph"], e.root = nodes, w.object
		} else {
			e.root = e.shareContext(nodes)
		}
		if err := read(start, e.offset()); err != nil {
			return err
		}
	}
	if _, _ = e.decoder.ReadToken(); isWrapped {
		return nil
	}
	return e.end()
}

// shareContext moves a context that each of some nodes repeats to an object around
// them, if that means the same. json-gold would apply it once for each.
func (e *expander) shareContext(nodes array) (root any) {
	if len(nodes) < 2 {
		return nodes
	}
	first, _ := nodes[0].(object)
	shared := object{"@context": first["@context"]}
	if first["@context"] == nil || slices.ContainsFunc(nodes, func(node any) bool {
		o, _ := node.(object)
		return !reflect.DeepEqual(o["@context"], first["@context"])
	}) {
		return nodes
	}
	// This reads any other documents that it names.
	if _, err := e.expand(shared, nil); err != nil || e.hasPropagate {
		return nodes
	}
	for _, node := range nodes {
		o, _ := node.(object)
		delete(o, "@context")
	}
	shared["@graph"], e.places[identity(shared)] = nodes, e.places[identity(first)]
	return shared
}

// wrapper is an object that gives a document's nodes their context or the name of their graph, and says nothing itself.
type wrapper struct {
	object object // without the nodes
	key    string // of their array
	// nodesAt is where that array starts, and ownBytes the length of the rest.
	nodesAt, ownBytes, depth int
}

// wrapper finds {"@graph": […]}, or what [Write] gives an ontology: [{"@context": …, "@set": […]}].
// That means the same as a @graph outside an array, within which json-gold reports faults.
// It finds none in a document with a fault, which is then read in order.
func (d *document) wrapper() (w wrapper, found bool) {
	d.seek(0)
	inArray := d.accept('[')
	if w.depth = 2; inArray {
		w.depth++
	}
	if d.opts.CheckDepth(w.depth) != nil || !d.accept('{') {
		return w, false
	}
	w.object, w.ownBytes = d.newObject(d.offset()-1), len(d.text)
	for !d.accept('}') {
		if !d.wrapperEntry(&w) {
			return w, false
		}
	}
	if inArray && !d.accept(']') || d.end() != nil {
		return w, false
	}
	id, hasID := w.object["@id"]
	_, isNamed := id.(string)
	if w.key == "@set" {
		return w, inArray && !hasID && w.object["@context"] != nil
	}
	return w, w.key != "" && (isNamed || !hasID && !inArray)
}

func (d *document) wrapperEntry(w *wrapper) bool {
	key, _, err := d.key()
	_, repeats := w.object[key]
	switch {
	case err != nil || repeats:
	case key == "@context" || key == "@id":
		w.object[key], err = d.value(w.depth - 1)
		return err == nil
	case (key == "@graph" || key == "@set") && w.key == "" && d.decoder.PeekKind() == '[':
		nodes, err := d.decoder.ReadValue()
		w.key, w.nodesAt, w.ownBytes = key, d.offset()-len(nodes), w.ownBytes-len(nodes)
		return err == nil
	}
	return false
}
