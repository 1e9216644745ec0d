package function

import (
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// Accumulator computes an aggregate of one group. COUNT and SAMPLE pass over
// the zero Value; for the others it makes the result an error.
//
// See https://www.w3.org/TR/sparql11-query/#setFunctions.
type Accumulator interface {
	// Add takes the value of the expression in one solution. For COUNT(*), any bound value will do.
	Add(c *Context, v Value)
	// Result returns the aggregate, after the last Add.
	Result(c *Context) Value
}

// Aggregate returns what makes an accumulator for each group, or nil if no
// aggregate has the name. The separator is GROUP_CONCAT's.
func Aggregate(name, separator string) func() Accumulator {
	switch name {
	case "COUNT":
		return func() Accumulator { return new(count) }
	case "SUM", "AVG":
		return func() Accumulator { return &sum{total: xsd.Integer(0), average: name == "AVG"} }
	case "MEDIAN": // SQWRL's, which SPARQL cannot spell
		return func() Accumulator { return new(median) }
	case "MIN":
		return func() Accumulator { return &extreme{sign: -1} }
	case "MAX":
		return func() Accumulator { return &extreme{sign: 1} }
	case "SAMPLE":
		return func() Accumulator { return new(sample) }
	case "GROUP_CONCAT":
		return func() Accumulator { return &joined{separator: separator} }
	}
	return nil
}

type count int64

func (n *count) Add(_ *Context, v Value) {
	if v.IsBound() {
		*n++
	}
}

func (n *count) Result(*Context) Value { return Integer(int64(*n)) }

type sum struct {
	total   xsd.Value
	count   int64
	average bool
}

func (s *sum) Add(c *Context, v Value) {
	s.total = c.result(c.Arithmetic.Add(s.total, v.data)).data
	s.count++
}

func (s *sum) Result(c *Context) Value {
	if s.average && s.count > 0 {
		return c.result(c.Arithmetic.Divide(s.total, xsd.Integer(s.count)))
	}
	return FromData(s.total)
}

type extreme struct {
	best   Value
	sign   int
	failed bool
}

func (e *extreme) Add(_ *Context, v Value) {
	switch {
	case e.failed || !v.IsBound():
		e.best, e.failed = Value{}, true
	case !e.best.IsBound() || Order(v, e.best) == e.sign:
		e.best = v
	}
}

func (e *extreme) Result(*Context) Value { return e.best }

type sample struct{ first Value }

func (s *sample) Add(_ *Context, v Value) {
	if !s.first.IsBound() {
		s.first = v
	}
}

func (s *sample) Result(*Context) Value { return s.first }

// joined takes the STR of each value, so that IRIs and numbers can be listed too.
type joined struct {
	text            []byte
	separator       string
	started, failed bool
}

func (j *joined) Add(c *Context, v Value) {
	if v = str(v); j.failed || !v.IsBound() {
		j.failed = true
		return
	}
	if j.started {
		j.text = append(j.text, j.separator...)
	}
	j.text, j.started = append(j.text, v.data.String()...), true
	if limit := c.maxStringBytes(); len(j.text) > limit {
		c.note(&rdf.LimitError{Limit: "max-string-bytes", Max: int64(limit), Detail: "the result of GROUP_CONCAT has too many bytes"})
		j.failed = true
	}
}

func (j *joined) Result(*Context) Value {
	if j.failed {
		return Value{}
	}
	return text(string(j.text))
}
