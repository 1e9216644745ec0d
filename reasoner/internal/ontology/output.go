package ontology

import (
	"context"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
)

// stated returns each triple of the user's documents once, in the order written.
func (o *Ontology) stated() []rdf.Triple {
	triples := slices.Concat(o.userTriples()...)
	// Repeats are rare, so only the subjects that have some pay for finding them.
	counts := make([]int32, o.Terms.Len())
	for _, t := range o.Triples {
		counts[t.S]++
	}
	index, seen := o.Asserted(), map[rdf.Triple]bool{}
	return slices.DeleteFunc(triples, func(t rdf.Triple) bool {
		if int(counts[t.S]) == len(index.About(t.S)) {
			return false
		}
		isRepeat := seen[t]
		seen[t] = true
		return isRepeat
	})
}

// Output chooses what [Ontology.Graph] holds besides the inferred facts.
type Output struct{ Stated, Declarations bool }

// Graph returns the facts of a knowledge base as one document, in the user's IRIs.
func (o *Ontology) Graph(ctx context.Context, k *kb.KB, output Output) (*rdf.Graph, error) {
	facts := o.Facts(k)
	g := &rdf.Graph{Terms: facts.Terms, Prefixes: slices.Clone(o.Prefixes)}
	g.AddPrefix(rdf.Prefix{Name: "fluent", Namespace: commont.FluentNamespace})
	size, err := facts.size()
	if err != nil {
		return nil, err
	}
	if g.Triples = make([]rdf.Triple, 0, size); output.Stated {
		g.Triples = append(g.Triples, slices.DeleteFunc(o.stated(), o.mergedHeaders())...)
	}
	stated := len(g.Triples)
	if err := facts.each(ctx, slices.Collect(k.Kinds()), func(t rdf.Triple, isStated bool) {
		if !isStated {
			g.Triples = append(g.Triples, t)
		}
	}); err != nil {
		return nil, err
	}
	copy(g.Triples[stated:], rdf.NewIndex(g.Triples[stated:]).Triples())
	if output.Declarations {
		g.Triples = append(g.Triples, o.declarations(g.Triples, stated)...)
	}
	g.Triples = o.inUserIRIs(g.Triples)
	return g, nil
}

// mergedHeaders returns a test for the imports that the output has taken in, and
// for the headers of those ontologies, which would compete with the user's own.
func (o *Ontology) mergedHeaders() func(rdf.Triple) bool {
	loaded, imported := map[rdf.ID]bool{}, map[rdf.ID]bool{}
	for _, d := range o.Documents {
		for _, iri := range []string{d.IRI, d.VersionIRI} {
			if id := o.Terms.Find(rdf.IRI(iri)); id != 0 {
				loaded[id], imported[id] = true, d.Imported || d.Builtin
			}
		}
	}
	return func(t rdf.Triple) bool {
		return t.P == rdf.OWLImports && loaded[t.O] || imported[t.S] && t.P != rdf.OWLImports
	}
}

// declarations returns those that the triples lack, without which Protégé takes
// properties for annotations. Of the first stated triples, which are the user's
// own affair, only CommOnt's terms are declared.
func (o *Ontology) declarations(triples []rdf.Triple, stated int) []rdf.Triple {
	kinds := []rdf.ID{rdf.OWLClass, rdf.OWLObjectProperty, rdf.OWLDatatypeProperty, rdf.OWLAnnotationProperty}
	done := make([]bool, o.Terms.Len())
	for _, t := range triples {
		done[t.S] = done[t.S] || t.P == rdf.Type && slices.Contains(kinds, t.O)
	}
	var added []rdf.Triple
	declare := func(term, guess rdf.ID) {
		if done[term] || guess == 0 && (o.CommOnt == nil || !o.CommOnt.Has(term)) {
			return
		}
		done[term] = true
		if !o.Terms.IsIRI(term) || strings.HasPrefix(o.Terms.Value(term), "http://www.w3.org/") {
			return
		}
		if at := slices.IndexFunc(kinds, func(kind rdf.ID) bool { return o.frame.Has(term, rdf.Type, kind) }); at >= 0 {
			guess = kinds[at]
		}
		added = append(added, rdf.Triple{S: term, P: rdf.Type, O: guess})
	}
	for i, t := range triples {
		switch {
		case i < stated:
		case t.P == rdf.Type:
			declare(t.O, rdf.OWLClass)
		case t.P == rdf.RDFSSubClassOf, t.P == rdf.OWLEquivalentClass:
			declare(t.S, rdf.OWLClass)
			declare(t.O, rdf.OWLClass)
		case o.Terms.IsLiteral(t.O):
			declare(t.P, rdf.OWLDatatypeProperty)
		default:
			declare(t.P, rdf.OWLObjectProperty)
		}
		declare(t.S, 0)
		declare(t.P, 0)
		declare(t.O, 0)
	}
	return added
}
