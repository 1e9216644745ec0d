package el_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

func TestSubsumes(t *testing.T) {
	const requests = `
		EquivalentClasses(TimeRequest and(Request exactly(1 content) only(content TimeReq)))
		EquivalentClasses(AnyRequest and(Request exactly(1 content) only(content Req)))
		SubClassOf(TimeReq Req)`
	for _, test := range []struct {
		name, axioms, specific, general string
		want                            bool
	}{
		{"the idiom gives some", "", "and(exactly(1 r) only(r C))", "some(r C)", true},
		{"only alone does not", "", "only(r C)", "some(r C)", false},
		{"halves from superclasses", "SubClassOf(A B) SubClassOf(B min(1 r)) SubClassOf(A only(r C))", "A", "some(r C)", true},
		{"only joins any some", "", "and(some(r D) only(r C))", "some(r and(C D))", true},
		{"only of a super-property", "SubObjectPropertyOf(r s)", "and(some(r D) only(s C))", "some(r C)", true},
		{"only of a sub-property", "SubObjectPropertyOf(s r)", "and(some(r D) only(s C))", "some(r C)", false},
		{"max 1 merges", "", "and(some(r C) some(r D) max(1 r))", "some(r and(C D))", true},
		{"max 2 does not", "", "and(some(r C) some(r D) max(2 r))", "some(r and(C D))", false},
		{"nor does a qualified max 1", "", "and(some(r C) some(r D) max(1 r C))", "some(r and(C D))", false},
		{"unless all values qualify", "", "and(some(r E) some(r D) max(1 r C) only(r C))", "some(r and(E D))", true},
		{"functional merges", "FunctionalObjectProperty(s) SubObjectPropertyOf(r s)", "and(some(r C) some(s D))", "some(r D)", true},
		{"merged values clash", "FunctionalObjectProperty(r) DisjointClasses(C D)", "and(some(r C) some(r D))", "owl:Nothing", true},
		{"the idiom on the left", requests, "TimeRequest", "AnyRequest", true},
		{"and not the other way", requests, "AnyRequest", "TimeRequest", false},
		{"the one value is every value", requests, "and(Request some(content TimeReq) max(1 content))", "AnyRequest", true},
		{"some value is not", requests, "and(Request some(content TimeReq))", "AnyRequest", false},
		{"functional gives max 1", requests + "FunctionalObjectProperty(content)", "and(Request some(content TimeReq))", "TimeRequest", true},
		{"a range gives only", "ObjectPropertyRange(r C) SubClassOf(C D)", "A", "only(r D)", true},
		{"only is monotone", "SubClassOf(C D) SubObjectPropertyOf(r s)", "only(s C)", "only(r D)", true},
		{"onlys add up", "", "and(only(r C) only(r D))", "only(r and(C D))", true},
		{"only nothing is only anything", "", "only(r owl:Nothing)", "only(r C)", true},
		{"only nothing is satisfiable", "", "only(r owl:Nothing)", "owl:Nothing", false},
		{"min n gives some", "", "min(3 r C)", "some(r C)", true},
		{"min 0 does not", "", "min(0 r C)", "some(r C)", false},
		{"exactly n gives some", "", "exactly(2 r C)", "some(r C)", true},
		{"exactly is not monotone", "SubClassOf(C D)", "exactly(1 r C)", "exactly(1 r D)", false},
		{"max 0 clashes with some", "", "and(max(0 r) some(r C))", "owl:Nothing", true},
		{"a union is above its operands", "", "A", "or(B A)", true},
		{"and below what they share", "SubClassOf(A C) SubClassOf(B C)", "some(r or(A B))", "some(r C)", true},
		{"but no more", "SubClassOf(A C)", "or(A B)", "C", false},
		{"an empty operand does not count", "SubClassOf(A C) SubClassOf(B owl:Nothing)", "or(A B)", "C", true},
		{"a value is in its classes", "ClassAssertion(Medicine aspirin)", "value(r aspirin)", "some(r Medicine)", true},
		{"values differ by name", "", "value(r aspirin)", "value(r ibuprofen)", false},
		{"literals compare by value", "", `value(d "01"^^xsd:int)`, `value(d "1.0"^^xsd:decimal)`, true},
		{"a string is no number", "", `value(d "1")`, `value(d "1"^^xsd:integer)`, false},
		{"a literal is in its datatype", "", `value(d "1"^^xsd:int)`, "some(d xsd:integer)", true},
		{"whatever it is written as", "", `value(d "1.0"^^xsd:decimal)`, "some(d xsd:byte)", true},
		{"and in no other", "", `value(d "300"^^xsd:int)`, "some(d xsd:byte)", false},
		{"a literal meets a facet", "", `value(d "18"^^xsd:int)`, `some(d facets(xsd:integer xsd:minInclusive("18"^^xsd:integer)))`, true},
		{"or fails to", "", `value(d "17"^^xsd:int)`, `some(d facets(xsd:integer xsd:minInclusive("18"^^xsd:integer)))`, false},
		{"halves from separate axioms", "SubClassOf(A some(r owl:Thing)) SubClassOf(A only(r C))", "A", "some(r C)", true},
		{"halves from two parents", "SubClassOf(A and(B D)) SubClassOf(B exactly(1 r)) SubClassOf(D only(r C))", "A", "some(r C)", true},
		{"a qualified half", "SubClassOf(A B) SubClassOf(B exactly(1 r D)) SubClassOf(A only(r C))", "A", "some(r and(C D))", true},
		{"the idiom nests", "", "and(exactly(1 r) only(r and(min(1 s) only(s C))))", "some(r some(s C))", true},
		{"the idiom is a qualified exactly", "SubClassOf(C D)", "and(exactly(1 r) only(r C))", "exactly(1 r D)", true},
		{"exactly is monotone if functional", "SubClassOf(C D) FunctionalObjectProperty(r)", "exactly(1 r C)", "exactly(1 r D)", true},
		{"or if the range qualifies", "SubClassOf(C D) ObjectPropertyRange(r C)", "exactly(1 r C)", "exactly(1 r D)", true},
		{"only meets a named value", "", "and(value(r a) only(r C))", "some(r and(ObjectOneOf(a) C))", true},
		{"a reflexive property's only", "ReflexiveObjectProperty(r)", "only(r C)", "C", true},
		{"an inverse is another property", "", "some(ObjectInverseOf(r) C)", "some(r C)", false},
		{"unless it is said to be the same", "InverseObjectProperties(r s)", "some(ObjectInverseOf(r) C)", "some(s C)", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newParser(t)
			axioms, specific, general := p.axioms(test.axioms), p.class(test.specific), p.class(test.general)
			early := el.New(p.terms, axioms)
			if got := early.Subsumes(early.Concept(general), early.Concept(specific)); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}

			late := el.New(p.terms, nil)
			c := late.Concept(specific)
			for _, a := range axioms {
				late.Satisfiable(c)
				late.Add(a)
			}
			late.Satisfiable(c)
			d := late.Concept(general)
			if got := slices.Contains(late.Subsumers(c), d); got != test.want {
				t.Errorf("asked before it was told: got %v, want %v", got, test.want)
			}
		})
	}
}

func TestConceptsAreShared(t *testing.T) {
	p := newParser(t)
	r := el.New(p.terms, nil)
	concept := func(text string) el.Concept { return r.Concept(p.class(text)) }
	for name, pair := range map[string][2]el.Concept{
		"order and repeats": {concept("and(A some(r or(B C)) D)"), concept("and(D A some(r or(C B C)) A)")},
		"built from parts":  {concept("and(A some(r B))"), r.And(r.Some(p.name("r"), concept("B")), concept("A"))},
		"empty":             {r.Concept(owl.And()), el.Thing},
		"unqualified":       {concept("max(1 r)"), concept("max(1 r owl:Thing)")},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: %v differ", name, pair)
		}
	}
}

func TestSharedStructureIsNotExpanded(t *testing.T) {
	p := newParser(t)
	r := el.New(p.terms, p.axioms("SubClassOf(A B)"))
	a, b := r.Concept(p.class("A")), r.Concept(p.class("B"))
	for range 5000 {
		a = r.And(r.Some(p.name("left"), a), r.Some(p.name("right"), a))
		b = r.And(r.Some(p.name("left"), b), r.Some(p.name("right"), b))
	}
	if !r.Subsumes(b, a) || r.Subsumes(a, b) {
		t.Error("the tree of As should be strictly below the tree of Bs")
	}
}

func TestClasses(t *testing.T) {
	p := newParser(t)
	axioms := p.axioms("SubClassOf(A and(B some(r C))) SubClassOf(some(r owl:Thing) D)")
	axioms = append(axioms, owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{p.class("A"), owl.Class(p.terms.NewBlank())}})
	r := el.New(p.terms, axioms)
	if diff := cmp.Diff([]rdf.ID{p.name("A"), p.name("B"), p.name("D")}, r.Classes(r.Concept(p.class("A")))); diff != "" {
		t.Error(diff)
	}
}

func TestInferred(t *testing.T) {
	p := newParser(t)
	r := el.New(p.terms, p.axioms(`
		EquivalentClasses(VitalReq some(about Vital)) SubClassOf(VitalReq Req) SubClassOf(Pulse Vital)
		SubClassOf(PulseReq some(about Pulse)) SubClassOf(UrgentPulseReq PulseReq)
		SubClassOf(Empty some(about owl:Nothing)) SubClassOf(Req some(d xsd:int))`))
	var got []string
	for _, a := range r.Inferred() {
		got = append(got, a.Format(p.terms.Value))
	}
	slices.Sort(got)
	want := []string{"Empty SubClassOf " + rdf.NamespaceOWL + "Nothing", "PulseReq SubClassOf VitalReq"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestUnused(t *testing.T) {
	p := newParser(t)
	r := el.New(p.terms, p.axioms(`
		SubClassOf(A min(1 r B)) TransitiveObjectProperty(r) ObjectPropertyRange(r B)
		SubClassOf(A some(r only(s B))) IrreflexiveObjectProperty(s)
		SubObjectPropertyOf(ObjectPropertyChain(s r) r) SubObjectPropertyOf(ObjectPropertyChain(r s) r)`))
	var got []string
	for _, u := range r.Unused() {
		got = append(got, fmt.Sprint(u.Axiom.Format(p.terms.Value), " ", u.Partial))
	}
	want := []string{"A SubClassOf r some (s only B) true", "Irreflexive: s false", "r o s SubPropertyOf r true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// With these axioms each value is a different subset of the classes.
func TestExponentialCombinationsAreCutShort(t *testing.T) {
	var text strings.Builder
	text.WriteString("SubClassOf(owl:Thing and(some(zero owl:Thing) some(one C0)))")
	for i := range 40 {
		fmt.Fprintf(&text, "SubClassOf(C%d and(only(zero C%d) only(one C%[2]d)))", i, i+1)
	}
	p := newParser(t)
	r := el.New(p.terms, p.axioms(text.String()))
	if !r.Satisfiable(el.Thing) || !r.Truncated() {
		t.Error("want a satisfiable ontology, and to be told that reasoning was cut short")
	}
}
