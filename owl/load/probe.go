package load

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/parley-reasoner/parley/owl/jsonld"
	"github.com/parley-reasoner/parley/owl/manchester"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

const (
	// headerReach is how far into a file its header is looked for.
	headerReach = 1 << 20
	// jsonReach is that for JSON-LD, whose header and context may come last.
	jsonReach = 32 << 20
	// headerSlack is how many triples about other things end a header.
	headerSlack = 64
)

// glimpse is what the start of a file shows.
type glimpse struct {
	header
	// isOntology may be true of a file that has faults, and of one that cannot be opened: loading it reports them.
	isOntology bool
	// fault is what came in the way of a header, and opening is the text that such a file starts with.
	fault   *rdf.SyntaxError
	opening []byte
}

// probe reads a regular file no further than its header.
func (o *Ontology) probe(ctx context.Context, path string) glimpse {
	found := glimpse{isOntology: extension(path) != ""}
	_ = o.withFile(path, func(r io.Reader, from origin) error {
		s, err := o.open(ctx, r, path)
		if err != nil {
			return err
		}
		if o.translates(s.head) {
			found.isOntology = true
			return nil
		}
		in, reach := formatOf(s.head).syntax, int64(headerReach)
		if in == syntax.JSONLD {
			reach = jsonReach
		}
		if found.isOntology = in != "" && (in != syntax.JSONLD || s.head.hasJSONLDKeyword()); !found.isOntology {
			return nil
		}
		s.Reader, from.imported, from.probed = io.LimitReader(s.Reader, reach), true, true
		// The readers of these two take only a whole document.
		switch in {
		case syntax.Manchester:
			s.Reader = manchesterHeader(s.Reader)
		case syntax.JSONLD:
			s.Reader = bytes.NewReader(jsonld.Header(s.Reader))
		}
		sink := headerSink{collector: newCollector(rdf.NewDict(), nil, nil)}
		err = o.parse(ctx, s, &sink, from) // Whatever stops it, the header is what came before.
		if headers := findHeaders(sink.dict, sink.triples); len(headers) > 0 {
			// The names must not keep the dictionary alive.
			found.header = header{strings.Clone(headers[0].iri), strings.Clone(headers[0].version)}
		} else {
			found.fault, _ = errors.AsType[*rdf.SyntaxError](err)
			found.opening = s.head.text
		}
		// Any text is taken for Turtle, and a note may start as Manchester Syntax does.
		if in == syntax.Turtle || in == syntax.Manchester {
			found.isOntology = len(sink.triples)+len(sink.prefixes) > 0 || s.head.startsWith("Prefix:")
		}
		return nil
	})
	return found
}

func manchesterHeader(r io.Reader) io.Reader {
	var text strings.Builder
	r = Text(r)
	for size := int64(firstHeadSize); ; size *= 2 {
		_, err := io.CopyN(&text, r, size) // What came before a failure may hold the header.
		if length := manchester.HeaderLength(text.String()); length > 0 {
			return strings.NewReader(text.String()[:length])
		} else if err != nil {
			return strings.NewReader(text.String())
		}
	}
}

// headerSink stops a reader once it is well past the ontology's declaration.
type headerSink struct {
	*collector
	ontology rdf.ID
	since    int // triples since the last one about the ontology
}

func (s *headerSink) AddQuad(t rdf.Triple, _ rdf.ID, line int) error { return s.Add(t, line) }

func (s *headerSink) Add(t rdf.Triple, line int) error {
	if t.P == rdf.Type && t.O == rdf.OWLOntology && s.ontology == 0 {
		s.ontology = t.S
	}
	if s.since++; s.ontology == 0 || t.S == s.ontology {
		s.since = 0
	}
	if s.since > headerSlack {
		return errors.New("the header is over")
	}
	return s.collector.Add(t, line)
}
