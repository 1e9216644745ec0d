package manchester_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/owltest"
	"github.com/parley-reasoner/parley/internal/owltest/syntaxtest"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/manchester"
	"github.com/parley-reasoner/parley/owl/rdf"
)

var syntax = syntaxtest.Syntax{Extension: ".omn", Read: manchester.Read, Parse: manchester.Parse, Format: manchester.Format, Fit: fit}

func declareDatatypes(d *owl.Document) {
	for id := range rdf.ID(d.Terms.Len()) {
		if datatype := (owl.Expr{Op: owl.OpDatatype, ID: d.Terms.Datatype(id)}); datatype.ID != 0 && !owl.IsBuiltIn(d.Terms, datatype) {
			d.Axioms = append(d.Axioms, owl.Axiom{Kind: owl.Declaration, Args: []owl.Expr{datatype}})
		}
	}
}

// fit declares the datatypes of literals, as their frames will. It then drops
// axioms until none is refused: without one, another's subject may lose its frame.
func fit(d *owl.Document) {
	declareDatatypes(d)
	defer declareDatatypes(d) // One that was also a class has lost both declarations, and keeps its frame.
	for {
		for i := range d.Axioms {
			d.Axioms[i].Line = i
		}
		refusal, isRefused := errors.AsType[*manchester.UnwritableError](manchester.Format(io.Discard, d))
		if !isRefused {
			return
		}
		for _, u := range refusal.Axioms {
			d.Axioms[u.Axiom.Line].Kind = 0
		}
		d.Axioms = slices.DeleteFunc(d.Axioms, func(a owl.Axiom) bool { return a.Kind == 0 })
	}
}

func TestRandomRoundTrips(t *testing.T) { syntax.RandomRoundTrips(t) }

func TestSampleRoundTrips(t *testing.T) { syntax.SampleRoundTrips(t) }

func TestSiblings(t *testing.T) {
	if read, compared := syntax.AgreesWithSiblings(t); read < 16 || compared < 60 {
		t.Errorf("read only %d files, and made %d comparisons", read, compared)
	}
}

// The round trips drop what is refused, so they would not notice too much being refused.
func TestEveryConstructHasAForm(t *testing.T) {
	d, written := owltest.Random(1, 2000), map[*owl.Construct]bool{}
	var note func([]owl.Expr)
	note = func(exprs []owl.Expr) {
		for _, e := range exprs {
			written[e.Construct()] = true
			note(e.Args)
		}
	}
	for _, a := range parse(t, syntax.Text(t, d)).Axioms {
		written[a.Construct()] = true
		note(a.Args)
	}
	for c := range owl.Constructs() {
		if !written[c] {
			t.Errorf("%s is never written", c.Name)
		}
	}
}

func TestWhatProtegeSavesCanBeWritten(t *testing.T) {
	for _, sample := range syntaxtest.Samples(t) {
		// The OWL API cannot read the rule that it wrote in this one.
		if sample.Extension == ".omn" && !strings.HasSuffix(sample.Name, "swrl_data_range.omn") {
			if err := manchester.Format(io.Discard, parse(t, string(sample.Text))); err != nil {
				t.Errorf("%s: %v", sample.Name, err)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	var text strings.Builder
	for name := range strings.FieldsSeq(`and NOT inverse o Self value Class Annotations Functional SameAs add true 1 1.5f INFf a. a:b -a _a a-`) {
		text.WriteString(strings.ReplaceAll(`SubClassOf(<@> ObjectMinCardinality(1 <@> <@>)) ObjectPropertyAssertion(<@> <@> <@>)
			DLSafeRule(Body(ClassAtom(<@> Variable(<urn:swrl:var#`+name+`>))) Head(ObjectPropertyAtom(<@> <@> <@>)))`, "@", rdftest.Base+name))
	}
	d := axioms(t, `Annotation(rdfs:label "\\\" # \\d`+"\r\nClass: X"+`\\") SubClassOf(<x:A> <y:A>) `+text.String())
	d.Prefixes = append(d.Prefixes, rdf.Prefix{Name: "Class", Namespace: "x:"}, rdf.Prefix{Name: "xsd", Namespace: "y:"})
	whole := syntax
	whole.Fit = nil
	whole.RoundTrip(t, "the document", d)
}

func TestAnnotationsOfRulesAreComments(t *testing.T) {
	d := axioms(t, `DLSafeRule(Annotation(Annotation(rdfs:label "inner") rdfs:comment "one`+"\n#|two\r\nRule:"+`") Annotation(rdfs:seeAlso :r)
		Body(ClassAtom(:A ?x)) Head(ClassAtom(:B ?x)))`)
	whole := syntax
	whole.Fit = nil
	whole.RoundTrip(t, "the rule", d)
	_, rule, _ := strings.Cut(whole.Text(t, d), "\nRule:\n")
	comments, _, _ := strings.Cut(rule, "    A(?x)")
	for line := range strings.Lines(comments) {
		if !strings.HasPrefix(line, "#") {
			t.Errorf("the OWL API would stop at %q", line)
		}
	}
}

func TestRefusals(t *testing.T) {
	const remark, atom = `Annotation(rdfs:label "x") `, "ClassAtom(:A ?x)"
	for text, want := range map[string]string{
		"SubClassOf(ObjectHasSelf(:p) ObjectComplementOf(:A))":                               `no named class for a frame ("p Self SubClassOf not A")`,
		"HasKey(ObjectHasSelf(:p) (:p) ()) HasKey(ObjectHasSelf(:q) (:p) ())":                "and 1 more",
		"TransitiveObjectProperty(ObjectInverseOf(:p))":                                      "no named property",
		`AnnotationAssertion(rdfs:label :a "x")`:                                             "not declared",
		"Declaration(" + remark + "Class(:A))":                                               "a declaration with annotations",
		"DatatypeDefinition(" + remark + ":T xsd:int)":                                       "a datatype definition with annotations",
		"DLSafeRule(Body(" + atom + ") Head())":                                              "an empty body or head",
		"DLSafeRule(Body(ObjectPropertyAtom(ObjectInverseOf(:p) ?x ?x)) Head(" + atom + "))": "an inverse property in a rule",
		"DLSafeRule(Body(DataRangeAtom(DataComplementOf(xsd:int) ?x)) Head(" + atom + "))":   "a data range in a rule",
		`DLSafeRule(Body(DataRangeAtom(xsd:int "1")) Head(` + atom + "))":                    "applied to a literal",
		"DLSafeRule(Body(BuiltInAtom(:A ?x)) Head(" + atom + "))":                            "also a class",
		"FunctionalObjectProperty(:p) FunctionalDataProperty(:p)":                            "both an object property and a data property",
		"SubClassOf(:A xsd:int)":                                                             "both a class and a datatype",
		`DataPropertyRange(:d DatatypeRestriction(xsd:int xsd:whiteSpace "preserve"))`:       "a facet that is not standard",
	} {
		var out strings.Builder
		err := manchester.Format(&out, axioms(t, text))
		if _, isRefused := errors.AsType[*manchester.UnwritableError](err); !isRefused || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %v and %q, want only an error that says %q", text, err, &out, want)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(`Prefix: : <urn:a#> Annotations: p ""^^D Class: D`)
	syntax.FuzzRoundTrip(f)
}

func Benchmark(b *testing.B) { syntax.Benchmark(b) }

func TestBareNamesAreUnmistakable(t *testing.T) {
	var text strings.Builder
	d := axioms(t, `SubClassOf(:Thing :Nothing) DLSafeRule(Body(DataPropertyAtom(:add ?x ?y) BuiltInAtom(swrlb:add ?y ?y ?y)
		BuiltInAtom(swrlb:lessThan ?y ?y) BuiltInAtom(swrlb:matches ?y ?y)) Head(ClassAtom(:A ?x)))`)
	if err := manchester.Format(&text, d); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Class: :Thing", " :Nothing", " lessThan(", "swrlb#add>(", "swrlb#matches>("} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%s is not in:\n%s", want, &text)
		}
	}
}
