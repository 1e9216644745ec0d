package reasoner_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

const prefixes = `@prefix : <http://example.org/> . @prefix co: <urn:parley:commont#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
`

// write puts Turtle, or rules, in a file of that name in a new folder.
func write(t *testing.T, name, text string) string {
	t.Helper()
	if filepath.Ext(name) == ".ttl" {
		text = prefixes + text
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, options reasoner.Options, paths ...string) *reasoner.Reasoner {
	t.Helper()
	r, err := reasoner.Open(t.Context(), paths, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// telling is a protocol in which A tells B one thing.
func telling(name, content string) string {
	return ":" + name + " co:hasInitialState [ co:hasTransition [ co:hasNextState [] ; co:hasCommAct " +
		"[ a co:Inform ; co:hasSender :A ; co:hasReceiver :B ; co:hasContent " + content + " ] ] ] .\n"
}

func TestChoosingProtocols(t *testing.T) {
	z, a := write(t, "z.ttl", telling("Z", "[ a :X ]")), write(t, "a.ttl", telling("A1", "[ a :X ]"))
	both := write(t, "both.ttl", telling("Q", "[ a :X ]")+telling("P", "[ a :X ]")+`:Q rdfs:label "the other" .`)
	for _, c := range []struct {
		paths             []string
		left, right, want string
	}{
		{[]string{z, a}, "", "", "Z A1"},
		{[]string{both}, "", "", "P Q"},
		{[]string{both}, "the other", "http://example.org/P", "Q P"},
		{[]string{both}, ":P", "P", "P P"},
		{[]string{z}, "", "", "just one protocol, Z"},
		{[]string{both, z}, "", "", "3 protocols (P, Q, Z)"},
		{[]string{both}, "P", "R", "(P, Q)"},
		{[]string{write(t, "none.ttl", ":a :b :c .")}, "", "", "no protocol"},
		{[]string{write(t, "half.ttl", ":P :hasInitialState :s .")}, "", "", "lacks hasTransition"},
	} {
		result, err := open(t, reasoner.Options{}, c.paths...).Compare(t.Context(), c.left, c.right, compare.Options{})
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && result.Left+" "+result.Right != c.want {
			t.Errorf("comparing %q and %q gives %v, %v; want %q", c.left, c.right, result, err, c.want)
		}
	}
}

func TestRelationsInAnySpelling(t *testing.T) {
	result, err := open(t, reasoner.Options{}, "../fixtures/hospital.ttl").Compare(t.Context(), "", "", compare.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[compare.Relation]compare.Answer{"ECR": compare.Yes, "cr": compare.Yes, "ZRC": compare.Yes, "R": compare.No, "bogus": compare.NoSuchRelation} {
		if got := result.Holds(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestLabelsDoNotSwapSides(t *testing.T) {
	path := write(t, "both.ttl", telling("P", "[ a :X ]")+telling("Q", "[ a :X ]")+`:P rdfs:label "z" . :Q rdfs:label "a" .`)
	result, err := open(t, reasoner.Options{Names: names.StyleLabel}, path).Compare(t.Context(), "", "", compare.Options{})
	if err != nil || result.Left != "z" {
		t.Errorf("result is %v (%v), want z on the left", result, err)
	}
}

func TestFilesThatShareAStateByAccident(t *testing.T) {
	file := func(name string) string {
		return write(t, name+".ttl", ":"+name+" co:hasInitialState :s0 . :s0 co:hasTransition [ co:hasNextState [] ; co:hasCommAct "+
			"[ a co:Inform ; co:hasSender :A ; co:hasReceiver :B ; co:hasContent [ a :About"+name+" ] ] ] .")
	}
	r := open(t, reasoner.Options{}, file("P"), file("Q"))
	if _, err := r.Compare(t.Context(), "", "", compare.Options{}); err != nil || !r.Remarks().Has(finding.SharedState) {
		t.Errorf("remarks are %v (%v), want a warning about s0", r.Remarks(), err)
	}
}

func TestVersions(t *testing.T) {
	const frame = `:P co:hasInitialState :s0 . :s0 co:hasTransition :t . :t co:hasCommAct :tell ; co:hasNextState :s1 .
		:tell a co:Inform ; co:hasSender :A ; co:hasReceiver :B ; co:hasContent :news . :Cash rdfs:subClassOf :Pay .`
	for _, c := range []struct{ name, left, right, want string }{
		{"unchanged", ":news a :Pay .", ":news a :Pay .", "E"},
		{"unchanged, and compared by name", "", `:news rdfs:label "news" .`, "E"},
		{"unchanged inside", ":news :of :pill ; :dose [ :mg 5 ] . :pill a :Drug .", ":news :of :pill ; :dose [ :mg 5 ] . :pill a :Drug .", "E"},
		{"a content made more general", ":news a :Cash .", ":news a :Pay .", "Z"},
		{"changed deep inside", ":news :dose [ :mg 5 ] .", ":news :dose [ :mg 6 ] .", ""},
		{"a thing described anew", ":news :of :pill . :pill a :Drug .", ":news :of :pill . :pill a :Poison .", ""},
		{"a description removed", ":news a :Pay .", "", ""},
		{"a branch added", ":news a :Pay .", ":news a :Pay . :s0 co:hasTransition [ co:hasCommAct :tell ; co:hasNextState :s1 ] .", "ER"},
	} {
		t.Run(c.name, func(t *testing.T) {
			left, right := write(t, "old.ttl", frame+c.left), write(t, "new.ttl", frame+c.right)
			r, err := reasoner.OpenVersions(t.Context(), left, right, nil, reasoner.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range []string{"", "P"} {
				result, err := r.Compare(t.Context(), name, name, compare.Options{})
				if err != nil {
					t.Fatal(err)
				}
				var got string
				for _, relation := range result.Strongest {
					got += string(relation)
				}
				if got != c.want || !strings.Contains(result.Left, "old.ttl") || !strings.Contains(result.Right, "new.ttl") {
					t.Errorf("%s is %q to %s, want %q from old to new", result.Left, got, result.Right, c.want)
				}
			}
		})
	}
}

func TestVersionsOfClassesAndRules(t *testing.T) {
	version := func(name, content, more string) string {
		return write(t, name+".ttl", `:P co:hasInitialState :s0 . :s0 co:hasTransition :t . :t co:hasCommAct :tell ; co:hasNextState :s1 .
			:tell a :Tell ; co:hasSender :A ; co:hasReceiver :B . :seen a :Seen . :Tell rdfs:subClassOf :Speech .
			:Speech rdfs:subClassOf co:Inform , [ owl:onProperty co:hasContent ; owl:someValuesFrom `+content+" ] ."+more)
	}
	for _, c := range []struct {
		name, left, right, rules string
		equivalent               compare.Answer
		warned                   bool
	}{
		{"an act class redefined", version("old", ":X", ""), version("new", ":Y", ""), "", compare.No, false},
		{"a rule that names an act", version("old", ":X", ""), version("new", ":X", ""), "hasSender(tell, ?s) -> initiates(tell, seen)", compare.Yes, false},
		{"a content class redefined", version("old", ":X", ":X rdfs:subClassOf :U ."), version("new", ":X", ":X rdfs:subClassOf :V ."), "", compare.Yes, true},
	} {
		r, err := reasoner.OpenVersions(t.Context(), c.left, c.right, nil, reasoner.Options{Rules: []string{write(t, "own.swrl", c.rules)}})
		if err != nil {
			t.Fatal(err)
		}
		result, err := r.Compare(t.Context(), "", "", compare.Options{})
		if err != nil || result.Holds("E") != c.equivalent || r.Remarks().Has(finding.ChangedTerm) != c.warned {
			t.Errorf("%s: E is %v (%v), with the remarks %v", c.name, result.Holds("E"), err, r.Remarks())
		}
	}
}

func TestSecondDefaultNamespaceGoesByItsFile(t *testing.T) {
	other := filepath.Join(t.TempDir(), "bo's.ttl")
	if err := os.WriteFile(other, []byte("@prefix : <http://example.com/bo#> . @prefix co: <urn:parley:commont#> .\n"+telling("P", "[ a :X ]")), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := open(t, reasoner.Options{}, write(t, "al.ttl", telling("P", "[ a :X ]")), other).Compare(t.Context(), "", "", compare.Options{})
	if err != nil || result.Left != ":P" || result.Right != "bos:P" {
		t.Errorf("result is %v (%v), want :P and bos:P", result, err)
	}
}

func TestContentsByName(t *testing.T) {
	path := write(t, "clones.ttl", telling("P", ":a")+telling("Q", ":b")+":a a :X . :b a :X .")
	for byName, want := range map[bool]compare.Answer{false: compare.Yes, true: compare.No} {
		result, err := open(t, reasoner.Options{ContentsByName: byName}, path).Compare(t.Context(), "", "", compare.Options{})
		if err != nil || result.Holds("E") != want {
			t.Errorf("by name %t: E is %v (%v), want %v", byName, result.Holds("E"), err, want)
		}
	}
}

func TestNameStyles(t *testing.T) {
	path := write(t, "names.ttl", telling("P", "[ a :X , <http://example.com/X> , :Y ]")+`:Y rdfs:label "why" .`)
	for style, want := range map[names.Style]string{
		names.StyleLocal: ":X&Y&http://example.com/X",
		names.StyleLabel: ":X&http://example.com/X&why",
		names.StyleIRI:   "http://example.com/X&http://example.org/X&http://example.org/Y",
	} {
		traces, err := open(t, reasoner.Options{Names: style}, path).Traces(t.Context(), "", protocol.TraceOptions{})
		if err != nil || traces[0].Branches[0].Trace[0] != want {
			t.Errorf("style %d gives %v (%v), want %s", style, traces[0].Branches[0].Trace, err, want)
		}
	}
}

func inferred(t *testing.T, r *reasoner.Reasoner) []string {
	t.Helper()
	graph, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{InferredOnly: true, Undeclared: true})
	if err != nil {
		t.Fatal(err)
	}
	var facts []string
	for _, triple := range graph.Triples {
		local := func(id rdf.ID) string { return names.Local(graph.Terms.Value(id)) }
		facts = append(facts, local(triple.S)+" "+local(triple.P)+" "+local(triple.O))
	}
	slices.Sort(facts)
	return facts
}

func TestInferredFacts(t *testing.T) {
	const ages = ":ann a :Person ; :age 40 . :bo a :Person ; :age 7 ."
	for _, c := range []struct {
		name, turtle, rules string
		want                []string
	}{
		{"OWL", ":Cat rdfs:subClassOf :Pet . :tom a :Cat .", "", []string{"tom type Pet"}},
		{
			"one definition implies another",
			`:Cat rdfs:subClassOf :Pet . :CatOwner owl:equivalentClass [ owl:onProperty :owns ; owl:someValuesFrom :Cat ] .
			:PetOwner owl:equivalentClass [ owl:onProperty :owns ; owl:someValuesFrom :Pet ] . :ann a :CatOwner .`,
			"", []string{"CatOwner subClassOf PetOwner", "ann type PetOwner"},
		},
		{
			"no alias within an axiom", ":a owl:sameAs :a2 . [] a owl:AllDifferent ; owl:members ( :a :b ) . :C rdfs:subClassOf [ owl:onProperty :p ; owl:hasValue :a ] .",
			"", []string{"a2 sameAs a"},
		},
		{
			"an individual that is typed as a variable", `@prefix s: <http://www.w3.org/2003/11/swrl#> .
			:x a s:Variable . :y a s:Variable . :fred a s:Variable , owl:NamedIndividual . :i :knows :fred . :j :knows :ann .
			[ a s:Imp ; s:head ( [ s:classPredicate :A ; s:argument1 :x ] ) ; s:body ( [ s:propertyPredicate :knows ; s:argument1 :x ; s:argument2 :y ]
				[ s:builtin <http://www.w3.org/2003/11/swrlb#equal> ; s:arguments ( :y :fred ) ] ) ] .`,
			"", []string{"i type A"},
		},
		{"a fact for each alias", ":a owl:sameAs :b . :a :p :c .", "", []string{"b p c", "b sameAs a"}},
		{"SWRL", ages, "Person(?p) ^ age(?p, ?a) ^ swrlb:greaterThan(?a, 17) -> Adult(?p)", []string{"ann type Adult"}},
		{"SWRL feeds OWL", ages + ":Adult rdfs:subClassOf :Voter .", "age(?p, 40) -> Adult(?p)", []string{"ann type Adult", "ann type Voter"}},
		{
			"differences on demand", ages + "[] a owl:AllDifferent ; owl:members ( :ann :bo ) .", "age(?p, 7) ^ differentFrom(?p, ?q) -> knows(?p, ?q)",
			[]string{"ann differentFrom bo", "bo differentFrom ann", "bo knows ann"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := open(t, reasoner.Options{Rules: []string{write(t, "own.swrl", c.rules)}}, write(t, "data.ttl", c.turtle))
			if diff := cmp.Diff(c.want, inferred(t, r)); diff != "" {
				t.Errorf("inferred (-want +got):\n%s", diff)
			}
			if counts, err := r.Count(t.Context()); err != nil || counts.Inferred != len(c.want) {
				t.Errorf("counted %d inferred (%v), want %d", counts.Inferred, err, len(c.want))
			}
		})
	}
}

func TestRepeatedTriplesCountOnce(t *testing.T) {
	counts, err := open(t, reasoner.Options{}, write(t, "a.ttl", ":a :p :b , :b ."), write(t, "b.ttl", ":a :p :b , :c .")).Count(t.Context())
	if want := (reasoner.Counts{Asserted: 2}); err != nil || counts != want {
		t.Errorf("counted %v (%v), want %v", counts, err, want)
	}
}

func TestInconsistencyStopsMaterializing(t *testing.T) {
	r := open(t, reasoner.Options{}, write(t, "data.ttl", ":Cat owl:disjointWith :Dog .\n:rex a :Cat , :Dog ."))
	_, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{})
	if found, _ := errors.AsType[finding.List](err); !found.Has(finding.Inconsistent) || found[0].Subject != "rex" || found[0].Position.Line != 4 {
		t.Errorf("error is %v, want an inconsistency about rex on line 4", err)
	}
}

func TestOneClashIsOneFinding(t *testing.T) {
	r := open(t, reasoner.Options{}, write(t, "data.ttl", `:v a owl:FunctionalProperty , owl:DatatypeProperty . :a :v "1" , "2" .`))
	if found, err := r.Check(t.Context()); err != nil || len(found) != 1 || !found.Has(finding.Inconsistent) {
		t.Errorf("found %v (%v), want just one inconsistency", found, err)
	}
}

func TestCancellation(t *testing.T) {
	r := open(t, reasoner.Options{}, write(t, "two.ttl", telling("P", "[ a :X ]")+telling("Q", "[ a :X ]")))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Compare(ctx, "", "", compare.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v, want the context's", err)
	}
	if result, err := r.Compare(t.Context(), "", "", compare.Options{}); err != nil || result.Holds("E") != compare.Yes {
		t.Errorf("a second try gives %v, %v; want E", result, err)
	}
}
