package eval

import (
	"errors"
	"fmt"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

// ErrUnknownFunction refuses a call of a function that is not built in.
var ErrUnknownFunction = errors.New("is not known")

// recentVerdicts is the size of a filter's cache.
const recentVerdicts = 251

// expression is an expression of the algebra, placed where some variables are in scope.
type expression struct {
	run    *Run
	source algebra.Expr
	// reads are the variables that it takes from the row. Any other has only its fixed value.
	reads vars
	// variable is the slot, if the whole expression is one of reads.
	variable slot
	patterns map[*algebra.Exists]node
	// searches says that it has an EXISTS, and volatile that its value is not determined by the row.
	searches, volatile bool
	// unary says that its value follows from that of one variable, which it reads.
	unary bool
	// sameSolution says that BNODE is to give the nodes that it gave in the expression before.
	sameSolution bool
	// inlined are the variables in whose place it has their definitions.
	inlined vars
}

type evaluator = func(row) function.Value

func (r *Run) expression(source algebra.Expr, inScope vars, g *querydata.Graph) *expression {
	e := &expression{run: r, source: source, patterns: map[*algebra.Exists]node{}}
	algebra.WalkExpr(source, func(part algebra.Expr) {
		switch part := part.(type) {
		case *algebra.Call:
			r.lookUp(part)
		case *algebra.Exists:
			e.patterns[part], e.searches = r.translate(part.Pattern, g), true
		}
	})
	uses := r.usageOf(source)
	e.reads, e.volatile = uses.mentioned.intersect(inScope), uses.volatile
	e.unary = len(uses.mentioned) == 1 && len(e.reads) == 1 && !e.volatile
	if _, ok := source.(algebra.Var); ok && len(e.reads) == 1 {
		e.variable = e.reads[0]
	}
	return e
}

// usage tells which variables an expression or a pattern mentions, at any depth, and whether it calls a volatile function.
type usage struct {
	mentioned vars
	volatile  bool
}

func (u *usage) add(other usage) {
	u.mentioned, u.volatile = u.mentioned.union(other.mentioned), u.volatile || other.volatile
}

func (r *Run) usageOf(source algebra.Expr) (u usage) {
	algebra.WalkExpr(source, func(part algebra.Expr) {
		switch part := part.(type) {
		case algebra.Var:
			u.add(usage{mentioned: vars{r.slot(part)}})
		case *algebra.Call:
			f, _ := function.Lookup(part.Name)
			u.add(usage{volatile: f.Volatile})
		case *algebra.Exists:
			if _, known := r.usages[part]; !known && r.alive() {
				r.usages[part] = r.usageIn(part.Pattern)
			}
			u.add(r.usages[part])
		}
	})
	return u
}

func (r *Run) usageIn(p algebra.Pattern) usage {
	u := usage{mentioned: varsOf(r.slotsOf(ownVars(p))...)}
	for _, operand := range algebra.Operands(p) {
		u.add(r.usageIn(operand))
	}
	for _, e := range algebra.Expressions(p) {
		u.add(r.usageOf(e))
	}
	return u
}

// ownVars returns the variables that a pattern names outside its operands and expressions.
func ownVars(p algebra.Pattern) (names []algebra.Var) {
	switch p := p.(type) {
	case *algebra.BGP, *algebra.PathPattern, *algebra.Values, *algebra.Project, *algebra.Group, *algebra.Procedure:
		return algebra.InScope(p)
	case *algebra.Graph:
		return []algebra.Var{p.Name.Var}
	case *algebra.Service:
		return []algebra.Var{p.Endpoint.Var}
	case *algebra.Extend:
		for _, b := range p.Bindings {
			names = append(names, b.Var)
		}
	}
	return names
}

// lookUp fails the run for a function that it lacks, which would otherwise quietly drop every row.
func (r *Run) lookUp(call *algebra.Call) function.Function {
	f, known := function.Lookup(call.Name)
	if !known {
		r.fail(fmt.Errorf("the function <%s> %w", call.Name, ErrUnknownFunction))
	} else if err := f.CheckArgs(call.Name, len(call.Args)); err != nil {
		r.fail(err)
	}
	return f
}

func (r *Run) value(id rdf.ID) function.Value {
	if shared, isShared := r.Terms.Shared(id); isShared {
		return function.FromID(shared, id)
	}
	return function.FromTerm(r.Terms.Term(id))
}

func (r *Run) checkFunctions() {
	if err := r.functions.Err(); err != nil {
		r.fail(err)
	}
}

func (e *expression) open(in setting) evaluator {
	value := e.compile(e.source, in)
	return func(r row) function.Value {
		if e.volatile && !e.sameSolution {
			e.run.functions.NextSolution()
		}
		result := value(r)
		e.run.checkFunctions()
		return result
	}
}

func (e *expression) openTest(in setting) func(row) bool {
	value := e.open(in)
	test := func(r row) bool {
		truth, ok := value(r).Truth()
		return truth && ok
	}
	if !e.unary {
		return test
	}
	// Values recur, so the latest verdicts are kept: an ID plus one, above a bit.
	verdicts, s := new([recentVerdicts]uint64), e.reads[0]
	return func(r row) bool {
		key, verdict := uint64(r[s])+1, &verdicts[r[s]%recentVerdicts]
		if *verdict>>1 != key {
			if *verdict = key << 1; test(r) {
				*verdict |= 1
			}
		}
		return *verdict&1 != 0
	}
}

// openID returns what gives the ID of the value, or zero for an error.
func (e *expression) openID(in setting) func(row) rdf.ID {
	if e.variable != 0 {
		return func(r row) rdf.ID { return r[e.variable] }
	}
	value := e.open(in)
	return func(r row) rdf.ID { return e.run.intern(value(r).Term()) }
}

func (e *expression) compile(source algebra.Expr, in setting) evaluator {
	switch source := source.(type) {
	case algebra.Var:
		s := e.run.slots[source]
		if !e.reads.has(s) {
			return func(row) function.Value { return e.run.value(in.fixed[s]) }
		}
		return func(r row) function.Value { return e.run.value(r[s]) }
	case *algebra.Exists:
		return e.compileExists(source, in)
	case *algebra.Call:
		args := make([]evaluator, len(source.Args))
		for i, arg := range source.Args {
			args[i] = e.compile(arg, in)
		}
		return e.run.compileCall(source, args)
	}
	constant := function.FromTerm(source.(algebra.Constant).Term)
	return func(row) function.Value { return constant }
}

// compileExists searches with the row's values fixed, as if they were written in place of their variables.
func (e *expression) compileExists(source *algebra.Exists, in setting) evaluator {
	if !e.run.reserveRows(2) {
		return func(row) function.Value { return function.Value{} }
	}
	inner, start := in.step("exists"), e.run.newRow()
	inner.fixed, inner.bound, inner.computed, inner.repeated = e.run.newRow(), e.reads, nil, true
	search := e.run.openSearch(e.patterns[source], e.run.usages[source], inner)
	return func(r row) function.Value {
		copy(inner.fixed, in.fixed)
		for _, s := range e.reads {
			inner.fixed[s] = r[s]
		}
		copy(start, inner.fixed)
		return function.Boolean(search(start))
	}
}

func (r *Run) compileCall(call *algebra.Call, args []evaluator) evaluator {
	switch call.Name {
	case "||", "&&":
		return connective(call.Name == "||", args)
	case "IF":
		return func(row row) function.Value {
			switch truth, ok := args[0](row).Truth(); {
			case !ok:
				return function.Value{}
			case truth:
				return args[1](row)
			}
			return args[2](row)
		}
	case "COALESCE":
		return func(row row) (value function.Value) {
			for i := 0; i < len(args) && !value.IsBound(); i++ {
				value = args[i](row)
			}
			return value
		}
	case "IN":
		if members, ok := constants(call.Args[min(1, len(args)):]); ok {
			isMember := function.Among(members)
			return func(row row) function.Value { return isMember(args[0](row)) }
		}
	}
	f, values := r.lookUp(call).Call, make([]function.Value, len(args))
	if call.Name == "BNODE" {
		f = r.withOwnBlanks(f)
	}
	return func(row row) function.Value {
		for i, arg := range args {
			values[i] = arg(row)
		}
		return f(&r.functions, values)
	}
}

// constants returns the terms of some expressions, if all are constants.
func constants(exprs []algebra.Expr) (terms []rdf.Term, ok bool) {
	for _, e := range exprs {
		constant, ok := e.(algebra.Constant)
		if !ok {
			return nil, false
		}
		terms = append(terms, constant.Term)
	}
	return terms, true
}

// connective is || if decisive is true, and && if it is false. One decisive operand outweighs any error.
func connective(decisive bool, args []evaluator) evaluator {
	return func(r row) function.Value {
		result := function.Boolean(!decisive)
		for _, arg := range args {
			if truth, ok := arg(r).Truth(); !ok {
				result = function.Value{}
			} else if truth == decisive {
				return function.Boolean(decisive)
			}
		}
		return result
	}
}

// withOwnBlanks replaces each node that BNODE makes, in a dictionary kept for it, by one that no graph has.
func (r *Run) withOwnBlanks(makeBlank function.Func) function.Func {
	if r.functions.Terms == nil {
		r.functions.Terms = rdf.NewDict()
	}
	return func(c *function.Context, args []function.Value) function.Value {
		made := makeBlank(c, args).Intern(c.Terms)
		if made != 0 && r.blanks.Get(made) == 0 {
			r.blanks.Set(made, r.Terms.NewBlank())
			r.checkMemory("making terms")
		}
		return r.value(r.blanks.Get(made))
	}
}
