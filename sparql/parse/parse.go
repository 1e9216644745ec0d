// Package parse reads SPARQL 1.1 queries and updates into the algebra, and makes
// the checks that the grammar leaves to its notes. Each error is an [*rdf.SyntaxError].
//
// As in Turtle, a \u escape stands for a character of a string, an IRI or a
// name, and never for punctuation: it cannot close a string.
//
// See https://www.w3.org/TR/sparql11-query/#grammar.
package parse

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// DefaultMaxDepth is the default of [Options.MaxDepth].
const DefaultMaxDepth = 1000

// greatestDepth leaves room on the stack for any recursion over the algebra.
const greatestDepth = 50_000

// Options is what the parser needs to know besides the text.
type Options struct {
	// Base is the absolute IRI against which relative ones are resolved until the
	// text sets its own. With neither, a relative IRI is an error.
	Base string
	// Prefixes are declared in advance. The first meaning of a name counts, and the text may give it another.
	Prefixes []rdf.Prefix
	// Contested has each meaning of some names that the text must declare for itself, even if Prefixes has them.
	Contested []rdf.Prefix
	// File names the text in errors.
	File string
	// MaxDepth limits the nesting of brackets and the depth of the algebra, in which a chain
	// of OPTIONAL, MINUS or arithmetic nests too. Past it, the error's cause is an
	// [*rdf.LimitError]. Zero means [DefaultMaxDepth]. No value allows more than 50,000.
	MaxDepth int
}

// Query reads a query.
func Query(text string, options Options) (*algebra.Query, error) {
	return run(text, options, (*parser).query)
}

// Update reads an update request.
func Update(text string, options Options) (*algebra.Update, error) {
	return run(text, options, (*parser).update)
}

// parser descends through the grammar with one token in view. At a fault it
// panics with a [bailout], which run recovers.
type parser struct {
	scanner
	maxDepth, depth int
	// heights has the depth of each operator of the algebra made so far.
	heights map[any]int

	base       string
	namespaces map[string]string
	declared   []rdf.Prefix
	contested  []rdf.Prefix
	// relied lists the declarations on which the text of each open SERVICE relies.
	relied   []declaration
	services int

	// firstUse has where in the text each variable first appears.
	firstUse map[algebra.Var]int
	serial   int
	// starred counts the variables for which each SELECT * so far stands.
	starred int
	// block numbers the basic graph pattern being read, and labels has the one that owns each blank node's label.
	block  int
	labels map[string]int
	// aggregates receives those of the query being read. It is nil where none may appear.
	aggregates *[]algebra.Aggregate
}

func run[T any](text string, options Options, start func(*parser) *T) (result *T, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case bailout:
			err = thrown.err
		default:
			panic(thrown)
		}
	}()
	if decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), text); err == nil {
		text = decoded
	}
	p := &parser{
		scanner:   scanner{text: text, file: options.File},
		maxDepth:  min(cmp.Or(max(options.MaxDepth, 0), DefaultMaxDepth), greatestDepth),
		base:      options.Base,
		contested: options.Contested,
		heights:   map[any]int{}, namespaces: map[string]string{}, firstUse: map[algebra.Var]int{}, labels: map[string]int{},
	}
	for _, prefix := range options.Prefixes {
		if _, taken := p.namespaces[prefix.Name]; !taken {
			p.namespaces[prefix.Name] = prefix.Namespace
		}
	}
	for _, prefix := range options.Contested {
		delete(p.namespaces, prefix.Name)
	}
	if !utf8.ValidString(text) {
		p.failAt(strings.IndexRune(text, utf8.RuneError), "found text that is not UTF-8; save it as UTF-8")
	}
	p.advance()
	return start(p), nil
}

// is reports whether a keyword, in capitals, or a piece of punctuation comes next.
func (p *parser) is(symbol string) bool { return p.next.kind == kindSymbol && p.next.value == symbol }

func (p *parser) accept(symbol string) bool {
	found := p.is(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.expected("'" + symbol + "'")
	}
}

// take passes over a token of a kind, and returns its value.
func (p *parser) take(kind tokenKind, what string) string {
	if p.next.kind != kind {
		p.expected(what)
	}
	value := p.next.value
	p.advance()
	return value
}

// open passes over a bracket, within which the parser may recur.
func (p *parser) open(bracket string) {
	p.depth++
	p.checkDepth(p.depth)
	p.expect(bracket)
}

// shut passes over the closing bracket. The alternatives are what else could have come.
func (p *parser) shut(bracket, alternatives string) {
	if !p.accept(bracket) {
		p.expected(alternatives + "'" + bracket + "'")
	}
	p.depth--
}

func (p *parser) checkDepth(depth int) {
	if depth > p.maxDepth {
		p.failWith(p.next.start, &rdf.LimitError{Limit: "max-depth", Max: int64(p.maxDepth), Detail: "brackets or operators are nested too deeply"})
	}
}

// made notes the depth of a new operator, whose operands have been through here.
func (p *parser) made(pattern algebra.Pattern) algebra.Pattern {
	p.setHeight(pattern, max(tallest(p, algebra.Operands(pattern)), tallest(p, algebra.Expressions(pattern))))
	return pattern
}

func (p *parser) call(name string, args ...algebra.Expr) algebra.Expr {
	call := &algebra.Call{Name: name, Args: args}
	p.setHeight(call, tallest(p, args))
	return call
}

func (p *parser) setHeight(operator any, below int) {
	p.checkDepth(below + 1)
	p.heights[operator] = below + 1
}

func tallest[T any](p *parser, operands []T) (height int) {
	for _, operand := range operands {
		height = max(height, p.heights[operand])
	}
	return height
}

// hiddenVar returns a new variable, whose name hints at its purpose.
func (p *parser) hiddenVar(hint string) algebra.Var {
	p.serial++
	return algebra.Var(algebra.HiddenPrefix + hint + strconv.Itoa(p.serial))
}
