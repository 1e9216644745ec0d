package lex

import (
	"io"

	"github.com/parley-reasoner/parley/owl/rdf"
)

const relayBufferSize = 64 << 10

// Relay is a sink that writes each triple out as a line. A [Lexer] empties its
// dictionary between statements, so a document of any length passes through in
// constant memory. It trusts the reader to give it well-formed terms.
type Relay struct {
	speller
	w       io.Writer
	written int64
	// refuse, unless nil, gives the error for a named graph.
	refuse func(graph rdf.Term) error
}

// NewRelay returns a relay to w. Unless refuse is nil, a named graph stops it with that error.
func NewRelay(w io.Writer, refuse func(graph rdf.Term) error) *Relay {
	r := &Relay{w: w, refuse: refuse}
	r.restart(rdf.NewDict(), 0)
	return r
}

// Dict implements [rdf.Sink].
func (r *Relay) Dict() *rdf.Dict { return r.Speller.Dict }

// AddPrefix implements [rdf.Sink].
func (r *Relay) AddPrefix(rdf.Prefix) {}

// Add implements [rdf.Sink].
func (r *Relay) Add(t rdf.Triple, line int) error { return r.AddQuad(t, 0, line) }

// AddQuad implements [rdf.QuadSink].
func (r *Relay) AddQuad(t rdf.Triple, graph rdf.ID, _ int) error {
	if graph != 0 && r.refuse != nil {
		return r.refuse(r.Dict().Term(graph))
	}
	r.label()
	if r.add(t, graph); len(r.text) < relayBufferSize {
		return nil
	}
	return r.Flush()
}

// Flush writes out the lines that are waiting.
func (r *Relay) Flush() (err error) {
	err, r.text = r.write(r.text), r.text[:0]
	return err
}

// Size returns how many bytes of lines there have been so far.
func (r *Relay) Size() int64 { return r.written + int64(len(r.text)) }

func (r *Relay) write(lines []byte) (err error) {
	if r.written += int64(len(lines)); len(lines) > 0 {
		_, err = r.w.Write(lines)
	}
	return err
}

// Forget empties the dictionary.
func (r *Relay) Forget() {
	r.label()
	r.Dict().Reset()
	r.Numbers = r.Numbers[:0]
}

// pass writes out what a piece has spelled.
func (r *Relay) pass(piece *speller) error {
	if piece.graph != 0 && r.refuse != nil {
		return r.refuse(piece.Dict.Term(piece.graph))
	}
	if err := r.Flush(); err != nil {
		return err
	}
	r.numbered = piece.numbered
	return r.write(piece.text)
}

// speller gathers lines. It numbers the blank nodes that came without a label in
// order of reading, so that it makes no difference where a text is cut into pieces.
type speller struct {
	Speller
	text     []byte
	numbered uint64
	graph    rdf.ID // the first named one
}

func (s *speller) restart(dict *rdf.Dict, numbered uint64) {
	*s = speller{Speller: Speller{dict, s.Numbers[:0]}, text: s.text[:0], numbered: numbered}
}

// label extends Numbers to the terms that are new in the dictionary.
func (s *speller) label() {
	for id := rdf.ID(len(s.Numbers)); int(id) < s.Dict.Len(); id++ {
		var n uint64
		if s.Dict.IsBlank(id) {
			if label, _ := s.Dict.Label(id); !IsLabel(label) {
				s.numbered++
				n = s.numbered
			}
		}
		s.Numbers = append(s.Numbers, n)
	}
}

func (s *speller) add(t rdf.Triple, graph rdf.ID) {
	if s.text = s.AppendLine(s.text, t, graph); s.graph == 0 {
		s.graph = graph
	}
}
