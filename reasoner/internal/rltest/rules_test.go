package rltest_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/rltest"
)

func on(property, rest string) string { return "[ owl:onProperty " + property + " ; " + rest + " ]" }

func below(class, expression string) string { return class + " rdfs:subClassOf " + expression + " . " }

// series repeats a format for the numbers from 0 to n-1. Its second argument is the next number.
func series(n int, format string) string {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, format, i, i+1)
	}
	return string(text)
}

const price = ":Price a rdfs:Datatype ; owl:equivalentClass [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:pattern '[0-9]+[.][0-9]{2}' ]) ] ."

const same = "i sameAs j, j sameAs i"

// conclusions gives premises, and all that is inferred from them.
var conclusions = []struct{ name, premises, inferred string }{
	{"eq-ref", ":i owl:differentFrom :j . :p a owl:FunctionalProperty . :i :p :j .", ""},
	{"eq-sym", ":i owl:sameAs :j .", "j sameAs i"},
	{"eq-trans", ":i owl:sameAs :j . :j owl:sameAs :k .", "i sameAs k, j sameAs i, k sameAs i, k sameAs j"},
	{"eq-rep-s", ":i owl:sameAs :j ; a :A ; :p :k .", "j a A, j p k, j sameAs i"},
	{"eq-rep-p", ":p owl:sameAs :q . :i :p :j .", "i q j, q sameAs p"},
	{"eq-rep-o/classes", ":A owl:sameAs :B . :i a :A . :p rdfs:domain :B . :j :p 1 .", "B sameAs A, i a B, j a A, j a B, p domain A"},
	{"eq-rep-o", ":i owl:sameAs :j . :k :p :i .", "j sameAs i, k p j"},

	{"prp-ap", "rdfs:label rdfs:range xsd:string . :i rdfs:label 'a'@en, 'x'^^xsd:int .", ""},
	{"prp-dom", ":p rdfs:domain :A . :i :p :j . :k :p 1 .", "i a A, k a A"},
	{"prp-rng", ":p rdfs:range :A . :i :p :j .", "j a A"},
	{"prp-fp", ":p a owl:FunctionalProperty . :k :p :i, :j .", same},
	{"prp-ifp", ":p a owl:InverseFunctionalProperty . :i :p :k . :j :p :k .", same},
	{"prp-symp", ":p a owl:SymmetricProperty . :i :p :j .", "j p i"},
	{"prp-trp", ":p a owl:TransitiveProperty . :i :p :j . :j :p :k . :k :p :l .", "i p k, i p l, j p l"},
	{"prp-spo1", ":p rdfs:subPropertyOf :q . :i :p :j . :k :q :l .", "i q j"},
	{"prp-spo2", ":r owl:propertyChainAxiom (:p [ owl:inverseOf :q ]) . :i :p :j . :k :q :j . :j :q :l .", "i r k"},
	{"prp-spo2/long", ":r owl:propertyChainAxiom (" + strings.Repeat(":p ", 20) + ") ." + series(20, ":i%d :p :i%d . "), "i0 r i20"},
	{"prp-eqp1", ":p owl:equivalentProperty :q . :i :p :j .", "i q j, p subPropertyOf q, q equivalentProperty p, q subPropertyOf p"},
	{"prp-eqp2", ":p owl:equivalentProperty :q . :i :q :j .", "i p j, p subPropertyOf q, q equivalentProperty p, q subPropertyOf p"},
	{"prp-inv1", ":p owl:inverseOf :q . :i :p :j .", "j q i"},
	{"prp-inv2", ":p owl:inverseOf :q . :i :q :j .", "j p i"},
	{"prp-key", ":A owl:hasKey (:p :d) . :i a :A ; :p :v ; :d 1 . :j a :A ; :p :v ; :d 1 . :k a :A ; :p :v ; :d 2 . :l :p :v ; :d 1 .", same},
	{"prp-key/by value", ":A owl:hasKey (:d) . :i a :A ; :d 1 . :j a :A ; :d '01'^^xsd:int .", "i d 01, i sameAs j, j d 1, j sameAs i"},

	{"cls-int1", below("[ owl:intersectionOf (:A :B) ]", ":C") + ":i a :A, :B . :j a :A .", "i a C"},
	{"cls-int1/long", below("[ owl:intersectionOf ("+series(20, ":A%[1]d ")+") ]", ":C") + series(20, ":i a :A%[1]d . ") + series(19, ":j a :A%[2]d . "), "i a C"},
	{"cls-int2", ":i a [ owl:intersectionOf (:A :B) ] .", "i a A, i a B"},
	{"cls-uni", below("[ owl:unionOf (:A :B) ]", ":C") + ":i a :B .", "A subClassOf C, B subClassOf C, i a C"},
	{"cls-svf1", below(on(":p", "owl:someValuesFrom :A"), ":B") + ":i :p :j . :j a :A . :k :p :i .", "i a B"},
	{"cls-svf2", below(on(":p", "owl:someValuesFrom owl:Thing"), ":B") + ":i :p :j .", "i a B"},
	{"cls-avf", below(":A", on(":p", "owl:allValuesFrom :B")) + ":i a :A ; :p :j . :k :p :l .", "j a B"},
	{"cls-hv1", below(":A", on(":p", "owl:hasValue :j")) + ":i a :A .", "i p j"},
	{"cls-hv2", below(on(":p", "owl:hasValue 1"), ":A") + ":i :p 1.0 . :j :p '1' .", "i a A"},
	{"cls-maxc2", below(":A", on(":p", "owl:maxCardinality 1")) + ":k a :A ; :p :i, :j . :l :p :m, :n .", same},
	{"cls-maxqc3", below(":A", on(":p", "owl:maxQualifiedCardinality 1 ; owl:onClass :B")) + ":k a :A ; :p :i, :j, :l . :i a :B . :j a :B .", same},
	{"cls-maxqc4", below(":A", on(":p", "owl:maxQualifiedCardinality 1 ; owl:onClass owl:Thing")) + ":k a :A ; :p :i, :j .", same},
	{"cls-oo", below("[ owl:oneOf (:i :j) ]", ":A"), "i a A, j a A"},

	{"cax-sco", below(":A", ":B") + ":i a :A . :j a :B .", "i a B"},
	{"cax-eqc1", ":A owl:equivalentClass :B . :i a :A .", "A subClassOf B, B equivalentClass A, B subClassOf A, i a B"},
	{"cax-eqc2", ":A owl:equivalentClass :B . :i a :B .", "A subClassOf B, B equivalentClass A, B subClassOf A, i a A"},

	{"dt-type1", below(on(":d", "owl:someValuesFrom xsd:unsignedByte"), ":A") + ":i :d '7'^^xsd:unsignedByte .", "i a A"},
	{"dt-type2", below(on(":d", "owl:someValuesFrom xsd:byte"), ":A") + ":i :d 1.0 . :j :d 300, 1e0, '1' .", "i a A"},
	{"dt-type2/unknown", below(on(":d", "owl:someValuesFrom :T"), ":A") + ":T a rdfs:Datatype . :e rdfs:range :T . :i :d 1 ; :e 1 . :j :d 'a'^^:T . :k :d 2 .", "i a A, j a A"},
	{"dt-eq", ":d a owl:InverseFunctionalProperty . :i :d 1 . :j :d 1.0 . :k :d 1e0 .", "i d 1.0, i sameAs j, j d 1, j sameAs i"},
	{"dt-eq/XML", ":d a owl:FunctionalProperty . :i :d '<a/>'^^rdf:XMLLiteral, '<a></a>'^^rdf:XMLLiteral .", ""},

	{"scm-cls", ":A a owl:Class .", ""},
	{"scm-op", ":p a owl:ObjectProperty .", ""},
	{"scm-dp", ":d a owl:DatatypeProperty .", ""},
	{"scm-dom1", ":p rdfs:domain :A ." + below(":A", ":B"), "p domain B"},
	{"scm-dom2", ":q rdfs:domain :A . :p rdfs:subPropertyOf :q .", "p domain A"},
	{"scm-rng1", ":p rdfs:range :A ." + below(":A", ":B"), "p range B"},
	{"scm-rng2", ":e rdfs:range xsd:int . :d rdfs:subPropertyOf :e .", "d range int"},
	{"scm-sco", below(":A", ":B") + below(":B", ":C"), "A subClassOf C"},
	{"scm-eqc1", ":A owl:equivalentClass :B .", "A subClassOf B, B equivalentClass A, B subClassOf A"},
	{"scm-eqc2", below(":A", ":B") + below(":B", ":A"), "A equivalentClass B, B equivalentClass A"},
	{"scm-spo", ":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :r .", "p subPropertyOf r"},
	{"scm-eqp1", ":p owl:equivalentProperty :q .", "p subPropertyOf q, q equivalentProperty p, q subPropertyOf p"},
	{"scm-eqp2", ":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p .", "p equivalentProperty q, q equivalentProperty p"},
	{"scm-int", ":A owl:equivalentClass [ owl:intersectionOf (:B :C) ] .", "A subClassOf B, A subClassOf C"},
	{"scm-uni", ":A owl:equivalentClass [ owl:unionOf (:B :C) ] .", "B subClassOf A, C subClassOf A"},

	{"cls-thing/is not concluded", ":A a owl:Class ; rdfs:subClassOf owl:Thing . :p rdfs:domain owl:Thing ; rdfs:subPropertyOf owl:topObjectProperty . :B rdfs:subClassOf :A . :i a :A ; :p :j .", ""},
	{"cls-thing/holds of every individual", below("owl:Thing", ":A") + ":p a owl:ObjectProperty . :i :p :j . :k a owl:NamedIndividual .", "i a A, j a A, k a A"},
	{"inverses", "[ owl:inverseOf :p ] rdfs:subPropertyOf [ owl:inverseOf :q ] .", "p subPropertyOf q"},
	{"reflexive", ":p a owl:ReflexiveProperty . :i a owl:NamedIndividual .", "i p i"},
	{"self", ":A owl:equivalentClass " + on(":p", "owl:hasSelf true") + ". :i a :A . :j :p :j, :k .", "i p i, j a A"},
	{"the one value", below(":A", on(":p", "owl:cardinality 1")+", "+on(":p", "owl:someValuesFrom :B")) + ":i a :A ; :p :j .", "j a B"},
	{"one spelling or another", ":d a owl:FunctionalProperty . :i :d 1, 1.0 .", ""},
	{"a pattern on numbers", ":d rdfs:range :Price ." + below(on(":d", "owl:someValuesFrom :Price"), ":A") + ":i :d 1.50 . :j :d 2.5 ." + price, "i a A"},
	{"facets", below(on(":d", "owl:someValuesFrom :Grown"), ":A") + ":i :d 18 . :j :d 17 . :k :d '18' . :Grown a rdfs:Datatype ; owl:equivalentClass " +
		"[ owl:onDatatype xsd:integer ; owl:withRestrictions ([ xsd:minInclusive 18 ]) ] .", "i a A"},
}

func TestConclusions(t *testing.T) {
	for _, c := range conclusions {
		t.Run(c.name, func(t *testing.T) {
			g := rltest.Parse(t, c.premises)
			result := rltest.Reason(t, g, nil)
			if got := rltest.Sentences(g.Terms, result.Inferred); got != c.inferred || result.Broken != nil {
				t.Errorf("broke %v\n got %s\nwant %s", result.Broken, got, c.inferred)
			}
		})
	}
}

func classified(g *rdf.Graph) []owl.Axiom {
	return el.New(g.Terms, owl.ReadSchema(g.Terms, rdf.NewIndex(g.Triples)).Axioms).Inferred()
}

// comparisons are the rules that compare restrictions, which package el does.
var comparisons = []struct{ name, sub, super, more string }{
	{"scm-hv", on(":p", "owl:hasValue :v"), on(":q", "owl:hasValue :v"), ":p rdfs:subPropertyOf :q ."},
	{"scm-svf1", on(":p", "owl:someValuesFrom :C"), on(":p", "owl:someValuesFrom :D"), below(":C", ":D")},
	{"scm-svf2", on(":p", "owl:someValuesFrom :C"), on(":q", "owl:someValuesFrom :C"), ":p rdfs:subPropertyOf :q ."},
	{"scm-avf1", on(":p", "owl:allValuesFrom :C"), on(":p", "owl:allValuesFrom :D"), below(":C", ":D")},
	{"scm-avf2", on(":q", "owl:allValuesFrom :C"), on(":p", "owl:allValuesFrom :C"), ":p rdfs:subPropertyOf :q ."},
}

func TestConclusionsAfterClassifying(t *testing.T) {
	for _, c := range comparisons {
		t.Run(c.name, func(t *testing.T) {
			g := rltest.Parse(t, below(":A", c.sub)+below(c.super, ":B")+c.more+":i a :A .")
			if got := rltest.Sentences(g.Terms, rltest.Reason(t, g, nil, classified(g)...).Inferred); !strings.HasPrefix(got, "A subClassOf B, i a B") {
				t.Errorf("got %s", got)
			}
		})
	}
}

// contradictions gives consistent premises, and one more that breaks the named rule.
var contradictions = []struct{ name, premises, last string }{
	{"eq-diff1", ":i owl:differentFrom :j .", ":j owl:sameAs :i ."},
	{"eq-diff2", "[] a owl:AllDifferent ; owl:members (:i :j :k) . :i owl:sameAs :l .", ":l owl:sameAs :k ."},
	{"eq-diff3", "[] a owl:AllDifferent ; owl:distinctMembers (:i :j) .", ":i owl:sameAs :j ."},
	{"prp-fp", ":d a owl:FunctionalProperty . :i :d 1 .", ":i :d 2 ."},
	{"prp-irp", ":p a owl:IrreflexiveProperty . :i :p :j .", ":i :p :i ."},
	{"prp-asyp", ":p a owl:AsymmetricProperty . :i :p :j .", ":j :p :i ."},
	{"prp-pdw", ":p owl:propertyDisjointWith :q . :i :p 1 ; :q 2 .", ":i :q 1.0 ."},
	{"prp-adp", "[] a owl:AllDisjointProperties ; owl:members (:p :q :r) . :i :p :j . :j :r :i .", ":i :r :j ."},
	{"prp-npa1", "[] owl:sourceIndividual :i ; owl:assertionProperty :p ; owl:targetIndividual :j . :j :p :i .", ":i :p :j ."},
	{"prp-npa2", "[] owl:sourceIndividual :i ; owl:assertionProperty :d ; owl:targetValue 1 . :i :d 2 .", ":i :d 01 ."},
	{"dt-diff", ":d a owl:FunctionalProperty . :i :d 0e0 .", ":i :d -0e0 ."},
	{"dt-diff/XML", ":d a owl:FunctionalProperty . :i :d '<a/>'^^rdf:XMLLiteral .", ":i :d '<b/>'^^rdf:XMLLiteral ."},
	{"dt-not-type", ":d rdfs:range xsd:byte . :i :d 1.0, 'x'^^:unknown .", ":i :d 300 ."},
	{"dt-not-type/only", below(":A", on(":d", "owl:allValuesFrom [ owl:oneOf (1 2) ]")) + ":i a :A ; :d 02 . :j :d 3 .", ":j a :A ."},
	{"dt-not-type/pattern", ":d rdfs:range [ owl:onDatatype xsd:string ; owl:withRestrictions ([ xsd:pattern 'a+' ]) ] . :i :d 'aa' .", ":i :d 'ab' ."},
	{"dt-not-type/complement", ":d rdfs:range [ owl:datatypeComplementOf xsd:int ] . :i :d 'a' .", ":i :d 1 ."},
	{"dt-not-type/ill-formed", ":d a owl:DatatypeProperty . :i :d '1'^^xsd:int .", ":i :d 'one'^^xsd:int ."},
	{"cls-nothing1", ":A a owl:Class .", below("owl:Thing", "owl:Nothing")},
	{"prp-irp/with no individual", ":p a owl:ReflexiveProperty .", ":p a owl:IrreflexiveProperty ."},
	{"cls-nothing2", below(":A", "owl:Nothing"), ":i a :A ."},
	{"cls-com", below(":A", "[ owl:complementOf :B ]") + ":i a :A .", ":i a :B ."},
	{"cls-maxc1", below(":A", on(":p", "owl:maxCardinality 0")) + ":i a :A .", ":i :p :j ."},
	{"cls-maxqc1", below(":A", on(":p", "owl:maxQualifiedCardinality 0 ; owl:onClass :B")) + ":i a :A ; :p :j .", ":j a :B ."},
	{"cls-maxqc2", below(":A", on(":p", "owl:maxQualifiedCardinality 0 ; owl:onClass owl:Thing")) + ":i a :A .", ":i :p :j ."},
	{"cax-dw", ":A owl:disjointWith :B . :i a :A . :j a :B .", ":i a :B ."},
	{"cax-adc", "[] a owl:AllDisjointClasses ; owl:members (" + series(100, ":A%[1]d ") + ") ." + series(100, ":i%[1]d a :A%[1]d . "), ":i3 a :A97 ."},
}

func TestContradictions(t *testing.T) {
	for _, c := range contradictions {
		t.Run(c.name, func(t *testing.T) {
			if broken := rltest.Reason(t, rltest.Parse(t, c.premises), nil).Broken; broken != nil {
				t.Errorf("the premises alone break %v", broken)
			}
			// Some rules of the tables do their work within another.
			want, _, _ := strings.Cut(strings.NewReplacer("eq-diff3", "eq-diff2", "dt-diff", "prp-fp", "cls-nothing1", "cls-nothing2").Replace(c.name), "/")
			if broken := rltest.Reason(t, rltest.Parse(t, c.premises+c.last), nil).Broken; !slices.Contains(broken, want) {
				t.Errorf("broke %v", broken)
			}
		})
	}
}

func TestEveryRuleIsInTheManualAndHasATest(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/owl.md")
	if err != nil {
		t.Fatal(err)
	}
	tested := map[string]bool{}
	note := func(name string) { tested[strings.Split(name, "/")[0]] = true }
	for _, c := range conclusions {
		note(c.name)
	}
	for _, c := range comparisons {
		note(c.name)
	}
	for _, c := range contradictions {
		note(c.name)
	}
	listed := map[string]bool{}
	for _, match := range regexp.MustCompile("`((?:eq|prp|cls|cax|dt|scm)-[a-z0-9-]+)`").FindAllStringSubmatch(string(manual), -1) {
		if listed[match[1]] = true; !tested[match[1]] {
			t.Errorf("%s has no test", match[1])
		}
	}
	const inTables4To9 = 9 + 20 + 19 + 5 + 5 + 20
	if len(listed) != inTables4To9 {
		t.Errorf("the manual lists %d rules, not %d", len(listed), inTables4To9)
	}
}

func TestWhatRulesCannotUseIsReported(t *testing.T) {
	for _, c := range []struct {
		axiom, reason string
		partial       bool
	}{
		{below(":A", on(":p", "owl:someValuesFrom :B")), "do not make up a value", false},
		{below(":A", on(":p", "owl:cardinality 1")), "do not make up a value", true},
		{below(":A", on(":p", "owl:maxCardinality 2")), "which of several values", false},
		{below(":A", "[ owl:unionOf (:B :C) ]"), "cannot choose", false},
		{below(":A", "[ owl:oneOf (:i :j) ]"), "cannot choose", false},
		{":A owl:disjointUnionOf (:B :C) .", "cannot choose", true},
		{below(on(":p", "owl:allValuesFrom :B"), ":A"), "no other values", false},
		{below(on(":p", "owl:minCardinality 2"), ":A"), "several values are different", false},
		{below("[ owl:unionOf (:B [ owl:complementOf :C ]) ]", ":A"), "outside a class", true},
		{":A owl:disjointWith " + on(":p", "owl:maxCardinality 1") + ".", "no other values", false},
		{"[ owl:complementOf :A ] owl:hasKey (:p) .", "outside a class", false},
		{":T owl:equivalentClass [ owl:onDatatype xsd:int ; owl:withRestrictions ([ xsd:totalDigits 2 ]) ] .", "is not supported", false},
		{price, "every spelling", false},
		{":isA rdfs:subPropertyOf rdfs:subClassOf .", "not used as an axiom", true},
		{below(":Mutual", "owl:SymmetricProperty"), "not used as an axiom", true},
		{"owl:topObjectProperty rdfs:subPropertyOf :p .", "only where it is stated", true},
	} {
		g := rltest.Parse(t, c.axiom+below(":X", ":Y"))
		unused := rltest.Reason(t, g, nil).Program.Unused
		if len(unused) != 1 || unused[0].Partial != c.partial || !strings.Contains(unused[0].Reason, c.reason) {
			t.Errorf("%s\n got %+v\nwant …%s…, partial: %v", c.axiom, unused, c.reason, c.partial)
		}
	}
}

func TestRulesKnowTheirAxioms(t *testing.T) {
	g := rltest.Parse(t, ":A owl:disjointWith :B . :p a owl:SymmetricProperty .")
	program := rltest.Reason(t, g, nil).Program
	var got []string
	for _, rule := range program.Rules {
		if axiom, ok := program.AxiomOf(rule); ok {
			got = append(got, rule.Name+" "+axiom.Format(func(id rdf.ID) string { return names.Local(g.Terms.Value(id)) }))
		}
	}
	if want := []string{"cax-dw A DisjointWith B", "prp-symp Symmetric: p"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
