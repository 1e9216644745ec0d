package manchester

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// parser descends https://www.w3.org/TR/owl2-manchester-syntax/#The_Grammar.
type parser struct {
	lexer
	kinds
	token token  // the next one
	data  []byte // the text again, for errors
	opts  rdf.ReadOptions
	depth int
	// line is that of the offset counted.
	line, counted int

	dict   *rdf.Dict
	doc    *owl.Document
	labels rdf.Scope
	names  map[string]spelling
	// pairs finds the symmetric axioms about two names, which the OWL API writes in the frames of both.
	pairs map[pair]int
	// repeated counts the bytes of the frames' expressions, once for each axiom.
	repeated int

	variables map[rdf.ID]domain // of the rule being read
	doubts    []doubt
}

// spelling is what is known of a name as it is written.
type spelling struct {
	id          rdf.ID
	startsFrame bool
}

func (p *parser) advance() { p.token = p.next() }

// peek returns the token after the next.
func (p *parser) peek() token {
	ahead := p.lexer
	return ahead.next()
}

func (p *parser) accept(symbol string) bool {
	found := p.token.is(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(symbol, what string) error {
	if p.accept(symbol) {
		return nil
	}
	return p.expected(what)
}

// atWord reports whether one of the keywords comes next. As in the OWL API, letter case does not matter.
func (p *parser) atWord(keywords ...string) bool {
	return p.token.kind == tokenWord && find(keywords, p.token.text) >= 0
}

func (p *parser) acceptWord(keywords ...string) bool {
	found := p.atWord(keywords...)
	if found {
		p.advance()
	}
	return found
}

// each reads items with commas between them.
func (p *parser) each(read func() error) error {
	for {
		if err := read(); err != nil || !p.accept(",") {
			return err
		}
	}
}

func (p *parser) list(read func() (owl.Expr, error)) (items []owl.Expr, err error) {
	err = p.each(func() error {
		item, err := read()
		items = append(items, item)
		return err
	})
	return items, err
}

func (p *parser) descend() error {
	p.depth++
	if err := p.opts.CheckDepth(p.depth); err != nil {
		return source.Fault(p.opts.File, p.data, p.token.at, err)
	}
	return nil
}

func (p *parser) ascend() { p.depth-- }

// here returns the line of the next token.
func (p *parser) here() int {
	p.line += source.LineBreaks(p.data[p.counted:p.token.at])
	p.counted = p.token.at
	return p.line
}

// errorf reports a fault at the next token.
func (p *parser) errorf(format string, args ...any) error {
	return p.errorAt(p.token.at, format, args...)
}

func (p *parser) errorAt(at int, format string, args ...any) error {
	return source.Fault(p.opts.File, p.data, at, fmt.Errorf(format, args...))
}

func (p *parser) expected(what string) error {
	return p.errorf("expected %s, found %s", what, p.token)
}

// suggestHeading ends a message about a word that may be a misspelled heading.
func suggestHeading(word string) string {
	if matches("ValuePartition", word) {
		return "; OWL 2 says it with a 'DisjointUnionOf:' of the values, and a functional property whose 'Range:' is their class"
	}
	candidates := slices.Concat(otherHeadings[:], lists[:])
	for _, f := range frames {
		candidates = append(candidates, f.heading)
	}
	for _, s := range sections {
		candidates = append(candidates, s.heading)
	}
	if meant := typo.Nearest(source.Brief(word), candidates, min(3, len(word)/3)); meant != "" {
		return "; did you mean '" + meant + ":'?"
	}
	return "; a frame starts with one such as 'Class:', and items have commas between them"
}
