package parse

import (
	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

func (p *parser) expression() algebra.Expr {
	return p.chain("||", func() algebra.Expr { return p.chain("&&", p.comparison) })
}

func (p *parser) chain(operator string, operand func() algebra.Expr) algebra.Expr {
	operands := []algebra.Expr{operand()}
	for p.accept(operator) {
		operands = append(operands, operand())
	}
	return p.connect(operator, operands)
}

// connect joins any number of operands by || or &&. Of none it makes nil.
func (p *parser) connect(operator string, operands []algebra.Expr) algebra.Expr {
	switch len(operands) {
	case 0:
		return nil
	case 1:
		return operands[0]
	}
	return p.call(operator, operands...)
}

// acceptAny passes over one of some symbols and returns it, or else "".
func (p *parser) acceptAny(symbols ...string) string {
	for _, symbol := range symbols {
		if p.accept(symbol) {
			return symbol
		}
	}
	return ""
}

func (p *parser) comparison() algebra.Expr {
	left := p.sum()
	switch operator := p.acceptAny("=", "!=", "<", "<=", ">", ">=", "IN", "NOT"); operator {
	case "":
		if p.next.kind == kindIRI {
			p.failAt(p.next.start, "expected an operator, found the IRI %s; to compare, put a space after '<'", source.Brief(p.spelling()))
		}
		return left
	case "IN":
		return p.membership(left)
	case "NOT":
		p.expect("IN")
		return p.call("!", p.membership(left))
	default:
		return p.call(operator, left, p.sum())
	}
}

func (p *parser) membership(sought algebra.Expr) algebra.Expr {
	p.open("(")
	return p.call("IN", append([]algebra.Expr{sought}, p.arguments()...)...)
}

func (p *parser) sum() algebra.Expr {
	for left := p.product(); ; {
		operator := p.acceptAny("+", "-")
		if operator == "" && p.next.kind == kindNumber && (p.next.value[0] == '+' || p.next.value[0] == '-') {
			// In "?x -1" the number's sign is the operator.
			operator, p.next.value = p.next.value[:1], p.next.value[1:]
		}
		if operator == "" {
			return left
		}
		left = p.call(operator, left, p.product())
	}
}

func (p *parser) product() algebra.Expr {
	for left := p.unary(); ; {
		operator := p.acceptAny("*", "/")
		if operator == "" {
			return left
		}
		left = p.call(operator, left, p.unary())
	}
}

func (p *parser) unary() algebra.Expr {
	if operator := p.acceptAny("!", "+", "-"); operator != "" {
		return p.call(operator, p.primary())
	}
	return p.primary()
}

func (p *parser) primary() algebra.Expr {
	switch {
	case p.next.kind == kindVar:
		return p.variable()
	case p.is("("):
		return p.bracketed()
	case p.atBuiltIn():
		return p.builtIn()
	}
	at := p.next.start
	term := p.constant("an expression")
	if term.Kind != rdf.KindIRI || !p.is("(") {
		return algebra.Constant{Term: term}
	}
	if p.open("("); p.is("DISTINCT") {
		return p.aggregate(term.Value, at)
	}
	return p.call(term.Value, p.arguments()...)
}

func (p *parser) bracketed() algebra.Expr {
	p.open("(")
	e := p.expression()
	p.shut(")", "an operator or ")
	return e
}

// arguments reads the rest of a list whose bracket is open.
func (p *parser) arguments() (args []algebra.Expr) {
	for more := !p.is(")"); more; more = p.accept(",") {
		args = append(args, p.expression())
	}
	p.shut(")", "an operator, ',' or ")
	return args
}

func (p *parser) atConstraint() bool { return p.is("(") || p.atIRI() || p.atBuiltIn() }

// constraint reads an expression in brackets, or a call.
func (p *parser) constraint() algebra.Expr {
	if !p.atConstraint() {
		p.expected("'(' or a function")
	}
	named, e := p.atIRI(), p.primary()
	if _, isConstant := e.(algebra.Constant); named && isConstant {
		p.expected("'(' and the function's arguments")
	}
	return e
}

// builtInName returns the name in the algebra of a keyword.
func builtInName(keyword string) string {
	switch keyword {
	case "URI":
		return "IRI"
	case "ISURI":
		return "ISIRI"
	}
	return keyword
}

func isAggregate(name string) bool { return name != "MEDIAN" && function.Aggregate(name, "") != nil }

func (p *parser) atBuiltIn() bool {
	if p.next.kind != kindSymbol || lex.PrefixLength(p.next.value) == 0 || p.is("IN") {
		return false
	}
	_, isFunction := function.Lookup(builtInName(p.next.value))
	return isFunction || isAggregate(p.next.value) || p.is("EXISTS") || p.is("NOT")
}

func (p *parser) builtIn() algebra.Expr {
	at, keyword := p.next.start, p.next.value
	switch p.advance(); keyword {
	case "EXISTS":
		return p.exists()
	case "NOT":
		p.expect("EXISTS")
		return p.call("!", p.exists())
	}
	name := builtInName(keyword)
	p.open("(")
	switch {
	case isAggregate(name):
		return p.aggregate(name, at)
	case name == "BOUND":
		v := p.variable()
		p.shut(")", "")
		return p.call(name, v)
	}
	args := p.arguments()
	f, _ := function.Lookup(name)
	if name == "IRI" {
		f.MaxArgs = 1 // The second is the parser's to give.
	}
	if err := f.CheckArgs(keyword, len(args)); err != nil {
		p.failWith(at, err)
	}
	if name == "IRI" && p.base != "" {
		args = append(args, algebra.Constant{Term: rdf.IRI(p.base)})
	}
	return p.call(name, args...)
}

func (p *parser) exists() algebra.Expr {
	exists := &algebra.Exists{Pattern: p.groupPattern()}
	p.setHeight(exists, p.heights[exists.Pattern])
	return exists
}

// aggregate reads the rest of a call whose bracket is open, and returns the variable for its result.
func (p *parser) aggregate(name string, at int) algebra.Expr {
	list := p.aggregates
	if list == nil {
		p.failAt(at, "%s is an aggregate, which belongs in SELECT, HAVING or ORDER BY, and not within another", source.Brief(name))
	}
	p.aggregates = nil
	a := algebra.Aggregate{Var: p.hiddenVar("a"), Name: name, Distinct: p.accept("DISTINCT")}
	if name != "COUNT" || !p.accept("*") {
		a.Expr = p.expression()
	}
	if name == "GROUP_CONCAT" {
		if a.Separator = " "; p.accept(";") {
			p.expect("SEPARATOR")
			p.expect("=")
			a.Separator = p.take(kindString, "a string")
		}
	}
	p.shut(")", "")
	*list, p.aggregates = append(*list, a), list
	return a.Var
}
