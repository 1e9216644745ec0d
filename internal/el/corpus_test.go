package el_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// TestELKTaxonomies compares every pair of classes with ELK's expected taxonomy.
func TestELKTaxonomies(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "corpus", "el", "elk", "classification"), "*.owl"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".owl")
		t.Run(name, func(t *testing.T) {
			p := newParser(t)
			r := el.New(p.terms, p.axioms(readFile(t, path)))
			expected := p.axioms(readFile(t, strings.TrimSuffix(path, "owl")+"taxonomy"))
			if taxonomy, _ := r.Classify(t.Context()); taxonomy == nil {
				r.Add(p.axioms("SubClassOf(owl:Thing owl:Nothing)")...)
			}
			if missed := compareTaxonomy(t, p.terms, r, expected); missed != nil {
				t.Errorf("missed %v", missed)
			}
		})
	}
}

// TestELKRealizations compares the classes of each individual with those that ELK expects.
// The other cases need what is known of one individual to flow to another, which
// is the work of rules.
func TestELKRealizations(t *testing.T) {
	for _, name := range []string{"BasicABox", "AssertionsExistentials"} {
		path := sharedtest.Path(t, "corpus", "el", "elk", "realization", name+".owl")
		p := newParser(t)
		r := el.New(p.terms, p.axioms(readFile(t, path)))
		taxonomy := p.axioms(readFile(t, strings.TrimSuffix(path, "owl")+"instancetaxonomy"))
		expected := el.New(p.terms, taxonomy)
		for _, a := range taxonomy {
			if a.Kind != owl.ClassAssertion {
				continue
			}
			if got, want := r.Classes(r.Concept(a.Args[1])), expected.Classes(expected.Concept(a.Args[1])); !slices.Equal(got, want) {
				t.Errorf("%s: %s is in %v, want %v", name, p.terms.Value(a.Args[1].ID), got, want)
			}
		}
	}
}

// These go well beyond EL, so subsumptions are missed. None may be wrong.
func TestIsSoundAgainstHermiT(t *testing.T) {
	for _, name := range []string{"pizza.xml", "wine.xml"} {
		path := sharedtest.Path(t, "corpus", "protege", "hermit-taxonomies", name)
		ontology, err := load.Load(t.Context(), []string{path}, load.Options{IgnoreMissingImports: true})
		if err != nil {
			t.Fatal(err)
		}
		p := &parser{tb: t, terms: ontology.Terms}
		r := el.New(p.terms, owl.ReadSchema(p.terms, rdf.NewIndex(ontology.Triples)).Axioms)
		taxonomy := readFile(t, path+".txt")
		for _, prefix := range regexp.MustCompile(`Prefix\((\w*:)=<(.*)>`).FindAllStringSubmatch(taxonomy, -1) {
			taxonomy = regexp.MustCompile(" "+prefix[1]+`(\S+)`).ReplaceAllString(taxonomy, " <"+prefix[2]+"$1>")
		}
		classes := slices.DeleteFunc(p.axioms(taxonomy), func(a owl.Axiom) bool { return a.Kind > owl.EquivalentClasses })
		missed, inferred := compareTaxonomy(t, p.terms, r, classes), r.Inferred()
		if t.Logf("%s: %d inferred, %d missed", name, len(inferred), len(missed)); len(inferred) < 50 {
			t.Errorf("%s: too little was inferred", name)
		}
	}
}

func compareTaxonomy(t *testing.T, terms *rdf.Dict, r *el.Reasoner, taxonomy []owl.Axiom) (missed []string) {
	parents := map[rdf.ID][]rdf.ID{rdf.OWLThing: nil, rdf.OWLNothing: nil}
	for _, a := range taxonomy {
		for i, e := range a.Args {
			parents[e.ID] = append(parents[e.ID], rdf.OWLThing)
			if a.Kind == owl.EquivalentClasses || a.Kind == owl.SubClassOf && i == 0 {
				parents[e.ID] = append(parents[e.ID], a.Args[(i+1)%len(a.Args)].ID)
			}
		}
	}
	for sub := range parents {
		above := []rdf.ID{sub, rdf.OWLThing}
		for i := 0; i < len(above); i++ {
			for _, parent := range parents[above[i]] {
				if !slices.Contains(above, parent) {
					above = append(above, parent)
				}
			}
		}
		for super := range parents {
			want := slices.Contains(above, super) || slices.Contains(above, rdf.OWLNothing)
			got := r.Subsumes(r.Concept(owl.Class(super)), r.Concept(owl.Class(sub)))
			if pair := terms.Value(sub) + " ⊑ " + terms.Value(super); got && !want {
				t.Errorf("found %s, which does not hold", pair)
			} else if want && !got {
				missed = append(missed, pair)
			}
		}
	}
	return missed
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
