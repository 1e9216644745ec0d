package el_test

import (
	"fmt"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// BenchmarkInterleaved interns a concept and asks for its subsumers, n times.
// The time for each concept should not grow with n.
func BenchmarkInterleaved(b *testing.B) {
	for _, shape := range []struct{ name, axiom, concept string }{
		{"one parent", "SubClassOf(C%d Content)", "C%d"},
		{"one conjunct", "SubClassOf(C%d Content)", "and(Query some(hasSubject C%d))"},
		{"one filler", "SubClassOf(C%d Content)", "and(C%d some(p%[1]d Content))"},
		{"one individual", "ClassAssertion(and(Content value(by bob)) i%d)", "and(Query value(hasSubject i%d))"},
		{"defined", "EquivalentClasses(D%d and(Query some(hasSubject C%[1]d)))", "D%d"},
		{"idiom", "SubClassOf(C%d Content)", "and(Query exactly(1 hasSubject) only(hasSubject C%d))"},
		{"defined by the idiom", "EquivalentClasses(D%d and(Query exactly(1 hasSubject) only(hasSubject C%[1]d)))", "D%d"},
		{"qualified", "EquivalentClasses(D%d and(Query exactly(1 single C%[1]d)))", "D%d"},
		{"literal", "SubClassOf(C%d some(amount xsd:int))", `and(Query value(amount "%d"^^xsd:int))`},
	} {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				p := newParser(b)
				base := p.axioms("SubClassOf(Query Content) ObjectPropertyDomain(hasSubject Content) ObjectPropertyRange(hasSubject Topic)" +
					"FunctionalObjectProperty(single)")
				axioms, exprs := make([]owl.Axiom, n), make([]owl.Expr, n)
				for i := range n {
					axioms[i], exprs[i] = p.axioms(fmt.Sprintf(shape.axiom, i))[0], p.class(fmt.Sprintf(shape.concept, i))
				}
				for b.Loop() {
					r := el.New(p.terms, base)
					for i, e := range exprs {
						r.Add(axioms[i])
						r.Subsumers(r.Concept(e))
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/concept")
			})
		}
	}
}

func BenchmarkGALEN(b *testing.B) {
	ontology, err := load.Load(b.Context(), []string{sharedtest.Path(b, "corpus", "el", "galen", "galen-el.nt.gz")}, load.Options{})
	if err != nil {
		b.Fatal(err)
	}
	axioms := owl.ReadSchema(ontology.Terms, rdf.NewIndex(ontology.Triples)).Axioms
	for b.Loop() {
		r, subsumptions := el.New(ontology.Terms, axioms), 0
		for _, a := range axioms {
			if a.Kind == owl.Declaration && a.Args[0].Op == owl.OpClass {
				subsumptions += len(r.Classes(r.Concept(a.Args[0])))
			}
		}
		b.ReportMetric(float64(subsumptions), "subsumptions")
	}
}
