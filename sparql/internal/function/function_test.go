package function_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
	"github.com/parley-reasoner/parley/sparql/parse"
)

var prefixes = append(rdf.StandardPrefixes(), rdf.Prefix{Namespace: "x:"})

type evaluator struct {
	function.Context
	// interning takes constants from the dictionary, as the terms of a solution are.
	interning bool
}

func newEvaluator(interning bool) *evaluator {
	return &evaluator{function.Context{Terms: rdf.NewDict(), Now: time.UnixMilli(1294688713815)}, interning}
}

// list evaluates some expressions with commas between them.
func (e *evaluator) list(t *testing.T, text string) []function.Value {
	t.Helper()
	q, err := parse.Query("ASK { FILTER :list("+text+") }", parse.Options{Base: "http://a/b", Prefixes: prefixes})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e.values(q.Pattern.(*algebra.Filter).Condition.(*algebra.Call).Args)
}

func (e *evaluator) values(exprs []algebra.Expr) []function.Value {
	values := make([]function.Value, len(exprs))
	for i, expr := range exprs {
		switch expr := expr.(type) {
		case algebra.Constant:
			if values[i] = function.FromTerm(expr.Term); e.interning {
				values[i] = function.FromID(e.Terms, values[i].Intern(e.Terms))
			}
		case *algebra.Call:
			f, _ := function.Lookup(expr.Name)
			values[i] = f.Call(&e.Context, e.values(expr.Args))
		}
	}
	return values
}

func spell(v function.Value) string {
	if !v.IsBound() {
		return "error"
	}
	return turtle.Spell(v.Term(), prefixes)
}

func TestExpressions(t *testing.T) {
	table, err := os.ReadFile("testdata/expressions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		for _, e := range []*evaluator{newEvaluator(false), newEvaluator(true)} {
			if got := spell(e.list(t, text)[0]); got != want || e.Err() != nil {
				t.Errorf("%s gives %s, %v; want %s", text, got, e.Err(), want)
			}
		}
	}
}

func TestLimitsEndTheQuery(t *testing.T) {
	for _, text := range []string{
		`CONCAT("abc", "def")`, `REPLACE("aaa", "a", "bb")`, `10000000000 * 10000000000`,
		`REGEX("aa", "(a)\\1")`, `REGEX("a", "\\p{IsBasicLatin}")`, `REGEX("a", "a{2000}")`,
	} {
		e := newEvaluator(false)
		e.MaxStringBytes, e.Arithmetic.MaxDigits = 5, 5
		if got := e.list(t, text)[0]; got.IsBound() || e.Err() == nil {
			t.Errorf("%s gives %s, and no failure", text, spell(got))
		}
	}
}

func TestLabelsLastOneSolution(t *testing.T) {
	e := newEvaluator(false)
	first := e.list(t, `BNODE("a")`)[0]
	if e.NextSolution(); function.SameTerm(first, e.list(t, `BNODE("a")`)[0]) {
		t.Error("two solutions share a node")
	}
}

func TestOrder(t *testing.T) {
	e := newEvaluator(true)
	ascending := e.list(t, `?u, BNODE(), :a, :b, "NaN"^^xsd:float, "-INF"^^xsd:double, -1, 0.5, 2e0, 10, "B", "a", "a"@en, "b",
		"P30D"^^xsd:duration, "P1M1D"^^xsd:duration, "P32D"^^xsd:duration, "x"^^xsd:integer, "a"^^:t, false, true,
		"2000-01-01T01:00:00+02:00"^^xsd:dateTime, "2000-01-01T00:00:00Z"^^xsd:dateTime`)
	for i, a := range ascending {
		for j, b := range ascending {
			if got := function.Order(a, b); got != cmp.Compare(i, j) {
				t.Errorf("Order(%s, %s) = %d", spell(a), spell(b), got)
			}
		}
	}
	if tie := e.list(t, "1, 01.0"); function.Order(tie[0], tie[1]) != 0 {
		t.Error("equal numbers do not tie")
	}
}

func TestAggregates(t *testing.T) {
	for _, c := range [][3]string{
		{"COUNT", `1, ?u, 1`, "2"}, {"COUNT", ``, "0"},
		{"SUM", `1, 2.5`, "3.5"}, {"SUM", ``, "0"}, {"SUM", `1, "a", 2`, "error"},
		{"AVG", `1, 2`, "1.5"}, {"AVG", ``, "0"}, {"AVG", `1, ?u`, "error"},
		{"MIN", `10, 09, "a"`, "09"}, {"MAX", `:a, 2, 1`, "2"}, {"MAX", ``, "error"}, {"MAX", `?u, 1`, "error"},
		{"SAMPLE", `?u, 1, 2`, "1"}, {"SAMPLE", ``, "error"},
		{"GROUP_CONCAT", `"", "a"@en, 1, :b`, `"|a|1|x:b"`}, {"GROUP_CONCAT", ``, `""`}, {"GROUP_CONCAT", `"a", BNODE()`, "error"},
	} {
		e := newEvaluator(true)
		accumulator := function.Aggregate(c[0], "|")()
		for _, v := range e.list(t, c[1]) {
			accumulator.Add(&e.Context, v)
		}
		if got := spell(accumulator.Result(&e.Context)); got != c[2] {
			t.Errorf("%s of %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestNumbersAndBooleansDoNotAllocate(t *testing.T) {
	e := newEvaluator(false)
	id, args := e.Terms.Literal("41", rdf.XSDInteger), make([]function.Value, 2)
	plus, _ := function.Lookup("+")
	less, _ := function.Lookup("<")
	allocations := testing.AllocsPerRun(10, func() {
		args[0], args[1] = function.FromID(e.Terms, id), function.Integer(1)
		args[1] = plus.Call(&e.Context, args)
		if truth, _ := less.Call(&e.Context, args).Truth(); !truth {
			t.Error("41 is not less than 41 + 1")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
