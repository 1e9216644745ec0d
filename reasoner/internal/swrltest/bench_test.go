package swrltest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/rltest"
	"github.com/parley-reasoner/parley/rules/builtin"
	"github.com/parley-reasoner/parley/rules/swrl"
)

// BenchmarkStartUp measures what every run does with CommOnt's triples and rules.
func BenchmarkStartUp(b *testing.B) {
	g := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(commont.Ontology), g, rdf.ReadOptions{}); err != nil {
		b.Fatal(err)
	}
	index, o := rdf.NewIndex(g.Triples), options(g)
	// The rules are only parsed, so any built-in can stand in for CommOnt's own.
	standIn := o.Builtins[builtin.NamespaceSWRLB+"stringConcat"]
	o.Builtins[commont.Namespace+"below"] = standIn
	for _, form := range commont.Forms() {
		o.Builtins[commont.Namespace+form.Builtin] = standIn
	}
	schema := owl.ReadSchema(g.Terms, index)
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"ReadSchema", func() { owl.ReadSchema(g.Terms, index) }},
		{"Parse", func() {
			if _, err := swrl.Parse(commont.Rules, "", g.Terms, o); err != nil {
				b.Fatal(err)
			}
		}},
		{"Compile", func() { rl.Compile(g.Terms, schema, nil) }},
		{"New", func() { el.New(g.Terms, schema.Axioms) }},
		{"New and Inferred", func() { el.New(g.Terms, schema.Axioms).Inferred() }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				stage.run()
			}
		})
	}
}

// BenchmarkMillionFacts runs one rule over a million facts about half a million items.
func BenchmarkMillionFacts(b *testing.B) {
	const items = 500_000
	for _, c := range []struct{ name, rule string }{
		{"compare", "count(?x, ?n) ^ price(?x, ?p) ^ greaterThan(?p, ?n) -> Dear(?x)"},
		{"integers", "count(?x, ?n) ^ multiply(?m, ?n, 12) ^ add(?k, ?m, 1) -> out(?x, ?k)"},
		{"decimals", "count(?x, ?n) ^ price(?x, ?p) ^ multiply(?t, ?n, ?p) -> out(?x, ?t)"},
		{"quotients", "count(?x, ?n) ^ price(?x, ?p) ^ divide(?t, ?p, ?n) -> out(?x, ?t)"},
		{"rounding", "price(?x, ?p) ^ multiply(?t, ?p, 1.19) ^ roundHalfToEven(?r, ?t, 2) -> out(?x, ?r)"},
		{"eval", `count(?x, ?n) ^ price(?x, ?p) ^ eval(?t, "n * p + 1", ?n, ?p) -> out(?x, ?t)`},
		{"dates", `count(?x, ?n) ^ dayTimeDuration(?d, ?n, 0, 0, 0) ^ addDayTimeDurationToDate(?t, "2024-01-01"^^xsd:date, ?d) -> out(?x, ?t)`},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g := rltest.Parse(b, "")
				count, price, r := g.Terms.IRI("urn:t#count"), g.Terms.IRI("urn:t#price"), rand.New(rand.NewPCG(1, 2))
				for range items {
					item, cost := g.Terms.NewBlank(), fmt.Sprintf("%d.%02d", r.IntN(1000), r.IntN(100))
					g.Triples = append(g.Triples,
						rdf.Triple{S: item, P: count, O: xsd.Integer(1 + r.Int64N(1000)).Intern(g.Terms)},
						rdf.Triple{S: item, P: price, O: g.Terms.Literal(cost, rdf.XSDDecimal)})
				}
				program, err := kb.Compile(parse(b, g, c.rule))
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				k := kb.New(g.Terms, kb.Options{})
				k.AddRules(program)
				k.Assert(g.Triples...)
				if err := k.Update(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
