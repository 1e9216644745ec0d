package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
)

type parser struct {
	*scanner
	file *File
	// line is the number of the line that holds the offset counted.
	line, counted int
}

// Parse adds the statements of a text to f. A fault is an *rdf.SyntaxError.
func (f *File) Parse(name string, text []byte) error {
	p := &parser{scanner: newScanner(name, text), file: f, line: 1}
	for first := true; first || p.rest() != ""; first = false {
		p.start, p.depth = p.at, 1
		p.statement()
	}
	return p.fault
}

// ParseCondition reads a text that is one condition.
func ParseCondition(name, text string) (*Node, error) {
	p := &parser{scanner: newScanner(name, []byte(text))}
	n := p.formula()
	if p.got("."); p.rest() != "" {
		p.expected("a comma or the end of the condition")
	}
	return n, p.fault
}

var opening = sync.OnceValue(func() *regexp.Regexp {
	const keyword, name = `(forget|latest|after|never|always|eventually|next|prevent|allow)[ (]`, `[\pL\pN_-]+`
	return regexp.MustCompile(`^(` + keyword + `|` + name + ` *:(-|[ (]*(not[ (]+)?` + keyword + `|[^<{]* (until|implies) )|` +
		name + `(\([^{}?]*\))? *(:-|\.( |$)))`)
})

// Detect reports whether a text starts as a statement does.
func Detect(text []byte) bool {
	s := newScanner("", text[:min(len(text), 64<<10)])
	return opening().MatchString(s.text[s.at:])
}

func (p *parser) statement() {
	name, named := p.label()
	switch word := p.word(); {
	case word == "forget":
		p.forget(name)
	case word == "prevent" || word == "allow":
		p.guard(name)
	case word == "latest" && !named:
		p.got(word)
		p.file.Latest = append(p.file.Latest, p.patterns()...)
		p.expect(".", "a comma or a full stop")
	case named || isKeyword(word):
		p.constraint(name)
	default:
		p.rule()
	}
}

// label reads "name:", or else names the statement by its line.
func (p *parser) label() (name string, named bool) {
	name = p.word()
	after := strings.TrimLeft(p.rest()[len(name):], " ")
	if name != "" && strings.HasPrefix(after, ":") && !strings.HasPrefix(after, ":-") {
		p.moveTo(len(p.text) - len(after) + 1)
		return name, true
	}
	p.line += source.LineBreaks(p.original.bytes[p.counted:p.at])
	p.counted = p.at
	return fmt.Sprintf("line %d", p.line), false
}

func (p *parser) rule() {
	r := &Rule{At: p.place(), Body: &Node{Op: And, At: p.place()}}
	r.Head = p.named("a constraint, a rule, forget or latest")
	if p.got(":-") {
		r.Body = p.formula()
		p.expect(".", "a comma or a full stop")
	} else {
		p.expect(".", `":-" or a full stop (a constraint starts with its name and a colon)`)
	}
	p.file.Rules = append(p.file.Rules, r)
}

func (p *parser) forget(name string) {
	p.got("forget")
	f := &Forget{Name: name, Targets: p.patterns()}
	p.expect("when", `a comma or "when"`)
	f.Body = p.formula()
	p.expect(".", "a comma or a full stop")
	p.file.Forgets = append(p.file.Forgets, f)
}

func (p *parser) guard(name string) {
	c := &Constraint{Name: name, Repairs: p.repairs()}
	p.expect("when", `a comma or "when"`)
	from := p.place()
	c.When = p.formula()
	c.Text = p.since(from)
	p.expect(".", "a comma or a full stop")
	p.file.Constraints = append(p.file.Constraints, c)
}

func (p *parser) constraint(name string) {
	c := &Constraint{Name: name}
	if p.got("after") {
		if c.After = p.choice(); p.got("unless") {
			c.Unless = p.patterns()
		}
		if strings.HasPrefix(p.rest(), ",") {
			p.expected(`"then" between events, or a formula`)
		}
	}
	from := p.place()
	c.Formula = p.formula()
	c.Text = p.since(from)
	p.refuseMisspeltOperator(from, c.Text)
	next := `"during", "repair" or a full stop`
	if p.got("during") {
		c.During, next = p.choice(), `"then", "repair" or a full stop`
	}
	if p.got("repair") {
		c.Repairs, next = p.repairs(), "a comma or a full stop"
	}
	p.expect(".", next)
	p.file.Constraints = append(p.file.Constraints, c)
}

// refuseMisspeltOperator blames a formula that is nearly an operator, if its statement cannot go on as it does.
func (p *parser) refuseMisspeltOperator(at Place, formula string) {
	if word := p.word(); word == "during" || word == "repair" || p.rest() == "" || strings.HasPrefix(p.rest(), ".") {
		return
	}
	operator := typo.Nearest(formula, []string{"always", "never", "eventually"}, 2)
	if operator != "" && !strings.ContainsAny(formula, " (") {
		p.failAt(at, "%s is no operator: write %s, if that is what you mean", formula, operator)
	}
}

func (p *parser) repairs() (repairs []*Repair) {
	for more := true; more; more = p.got(",") {
		from := p.place()
		verb := p.accept("prevent", "allow")
		if verb == "" {
			p.expected("prevent(action) or allow(action, condition)")
		}
		p.expect("(", "(")
		r := &Repair{Action: p.pattern()}
		if r.Action.Pattern.Stamp != "" {
			p.failAt(r.Action.At, "an action that is yet to be taken has no stamp")
		}
		if verb == "allow" {
			p.expect(",", "a comma and the condition that allows the action")
			r.Condition = p.formula()
		}
		p.expect(")", ")")
		r.Text = p.since(from)
		repairs = append(repairs, r)
	}
	return repairs
}

func (p *parser) patterns() []*Node { return p.list(p.pattern, ",") }

// list reads one or more items.
func (p *parser) list(item func() *Node, separators ...string) []*Node {
	items := []*Node{item()}
	for p.got(separators...) {
		items = append(items, item())
	}
	return items
}

// joined is [parser.list] for the operands of an operator.
func (p *parser) joined(op Op, item func() *Node, separators ...string) *Node {
	items := p.list(item, separators...)
	if len(items) == 1 {
		return items[0]
	}
	return Join(op, items...)
}

// nested reads something one level deeper.
func (p *parser) nested(read func() *Node) *Node {
	defer func(depth int) { p.depth = depth }(p.depth)
	if p.descend(); p.fault != nil {
		return &Node{}
	}
	return read()
}
