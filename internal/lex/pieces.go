package lex

import (
	"bytes"
	"runtime"
	"sync"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

const (
	// pieceSize keeps a piece and its dictionary within a processor's own cache.
	pieceSize = 256 << 10
	// mostPieces in flight is more than the one goroutine that absorbs them can keep up with.
	mostPieces = 16
	// mostStatements are read in a row before a [Relay] forgets their terms.
	mostStatements = 1024
)

// Grammar reads statements into a sink until the text ends.
type Grammar func(*Lexer, rdf.Sink) error

// Hurry reads on through a long document on all processors, as far as that
// goes well. A parser calls it between statements, and then goes on as before.
//
// The text is cut into pieces after lines that end in '.', and each is read
// apart, on the guess that it starts a statement under the present prefixes.
// That is true of the first. If it reads to its end with no error and no
// change to them, it is true of the second, and so on. From the first piece that
// fails, the text goes back to the parser, so triples, IDs, lines and errors
// are all those of a plain reading.
//
// If the sink is a [Relay], the parser must hold no IDs across the call.
func (l *Lexer) Hurry(sink rdf.Sink, grammar Grammar) error {
	if l.statements++; l.pos < l.hurryAt && l.statements < mostStatements {
		return nil
	}
	return l.hurry(sink, grammar)
}

func (l *Lexer) hurry(sink rdf.Sink, grammar Grammar) error {
	relay, _ := sink.(*Relay)
	if l.statements >= mostStatements {
		if l.statements = 0; relay != nil {
			relay.Forget()
			l.memory = memory{}
		}
	}
	if l.pos < l.hurryAt || l.Peek() == End || l.ended || l.gapEnd != l.pos {
		return nil
	}
	gap := l.text[max(0, l.gapStart):l.pos]
	lineBreak := bytes.LastIndexAny(gap, "\r\n")
	if lineBreak < 0 {
		return nil
	}
	lineStart := l.pos - len(gap) + lineBreak + 1
	q := queue{lexer: l, grammar: grammar, rest: l.window.Data[lineStart:], relay: relay}
	if relay != nil {
		q.numbered = make(chan uint64, 1)
		q.numbered <- relay.numbered
	}
	inFlight := min(2*runtime.GOMAXPROCS(0), mostPieces)
	for range inFlight {
		q.start(&piece{dict: rdf.NewDict()})
	}
	taken, err := q.drain(sink)
	var unread []byte
	for _, p := range q.pieces {
		p.reading.Wait()
		unread = append(unread, p.text...)
	}
	l.window.Restart(append(unread, q.rest...), l.line)
	l.pos, l.gapStart, l.gapEnd, l.text, l.memory = 0, 0, 0, nil, memory{}
	l.extend(0)
	// Backing off bounds the work wasted on a document whose pieces often fail.
	if l.patience *= 2; taken >= inFlight {
		l.patience = pieceSize
	}
	l.hurryAt = l.patience
	return err
}

// queue holds the pieces being read, in the order of the text.
type queue struct {
	lexer   *Lexer
	grammar Grammar
	pieces  []*piece
	rest    []byte // what follows the last piece, as far as it has been fetched
	stalled bool   // rest holds no place to cut

	// With a relay, each piece spells its own triples. It learns from the one
	// before how many blank nodes have been numbered.
	relay    *Relay
	numbered chan uint64
}

// start fills a piece with the next of the text, and sets it going.
func (q *queue) start(p *piece) {
	if q.stalled {
		return
	}
	if p.text == nil {
		p.text = make([]byte, 0, pieceSize)
	}
	text := q.lexer.window.Fill(append(p.text[:0], q.rest...))
	end := lastStatementEnd(text)
	p.text, q.rest = text[:end], text[end:]
	if q.stalled = end == 0; q.stalled {
		return
	}
	q.pieces = append(q.pieces, p)
	p.triples, p.lines = p.triples[:0], p.lines[:0]
	p.lexer = &Lexer{
		base: q.lexer.base, namespaces: q.lexer.namespaces, scope: q.lexer.scope, dict: p.dict,
		window: source.Whole(p.text), text: p.text, line: 1, ended: true, isPiece: true,
	}
	before, after := q.numbered, make(chan uint64, 1)
	q.numbered = after
	p.reading.Go(func() {
		p.dict.Reset() // Here, so that its memory comes into this processor's cache.
		if p.failed = q.grammar(p.lexer, p) != nil; q.relay != nil {
			p.spell(before, after)
		}
	})
}

// drain passes pieces to the sink until one fails or none is left, and counts them.
func (q *queue) drain(sink rdf.Sink) (taken int, err error) {
	for l := q.lexer; len(q.pieces) > 0; taken++ {
		p := q.pieces[0]
		if p.reading.Wait(); p.failed {
			break
		}
		if q.relay != nil {
			err = q.relay.pass(&p.spelled)
		} else {
			l.dict.Absorb(p.dict, p.triples)
			err = p.each(func(t rdf.Triple, graph rdf.ID, line int) error { return rdf.AddQuad(sink, t, graph, l.line-1+line) })
		}
		if err != nil {
			return taken, err
		}
		l.line += p.lexer.line - 1
		q.pieces = q.pieces[1:]
		q.start(p)
	}
	return taken, nil
}

// lastStatementEnd returns the place after the last whole line that ends in '.', or zero.
func lastStatementEnd(text []byte) int {
	for {
		end := bytes.LastIndexByte(text, '\n') + 1
		if text = bytes.TrimRight(text[:end], " \t\r\n"); end == 0 || bytes.HasSuffix(text, []byte(".")) {
			return end
		}
	}
}

// piece is a part of the text, and the sink of what it says.
type piece struct {
	text    []byte
	lexer   *Lexer
	reading sync.WaitGroup
	dict    *rdf.Dict
	// triples has, ahead of each triple of a named graph, one with just that name, as its subject.
	triples []rdf.Triple
	lines   []int32
	failed  bool
	spelled speller
}

func (p *piece) Dict() *rdf.Dict { return p.dict }

func (p *piece) AddPrefix(rdf.Prefix) {}

func (p *piece) Add(t rdf.Triple, line int) error {
	p.triples, p.lines = append(p.triples, t), append(p.lines, int32(line))
	return nil
}

func (p *piece) AddQuad(t rdf.Triple, graph rdf.ID, line int) error {
	_ = p.Add(rdf.Triple{S: graph}, line) // It never fails.
	return p.Add(t, line)
}

func (p *piece) each(visit func(t rdf.Triple, graph rdf.ID, line int) error) error {
	var graph rdf.ID
	for i, t := range p.triples {
		if t.P == 0 {
			graph = t.S
			continue
		}
		if err := visit(t, graph, int(p.lines[i])); err != nil {
			return err
		}
		graph = 0
	}
	return nil
}

// spell writes the piece's triples as lines, numbering blank nodes on from the piece before.
func (p *piece) spell(before <-chan uint64, after chan<- uint64) {
	s := &p.spelled
	s.restart(p.dict, <-before)
	s.label()
	if after <- s.numbered; !p.failed {
		_ = p.each(func(t rdf.Triple, graph rdf.ID, _ int) error {
			s.add(t, graph)
			return nil
		})
	}
}
