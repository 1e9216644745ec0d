package reasoner

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// source is the default graph as one query sees it: the facts of a snapshot, and
// for the properties and classes that the query names, the obvious ones as well.
type source struct {
	relations *ontology.Relations
	named     map[rdf.Term]bool
}

func newSource(relations *ontology.Relations, p algebra.Pattern, bindings map[string]rdf.Term) *source {
	s := &source{relations: relations, named: map[rdf.Term]bool{}}
	term := func(n algebra.Node) rdf.Term {
		if n.IsVar() {
			return bindings[string(n.Var)]
		}
		return n.Term
	}
	algebra.Walk(p, func(p algebra.Pattern) {
		switch p := p.(type) {
		case *algebra.BGP:
			for _, t := range p.Triples {
				if s.named[term(t.P)] = true; term(t.P).Value == rdf.NamespaceRDF+"type" {
					s.named[term(t.O)] = true
				}
			}
		case *algebra.PathPattern:
			s.nameLinks(p.Path)
		}
	})
	return s
}

func (s *source) nameLinks(path algebra.Path) {
	for _, iri := range path.IRIs {
		if path.Op == algebra.Link {
			s.named[rdf.IRI(iri)] = true
		}
	}
	for _, part := range path.Parts {
		s.nameLinks(part)
	}
}

// Property implements [querydata.Source].
func (s *source) Property(_ context.Context, terms *querydata.Terms, property rdf.ID) (pairs.Set, error) {
	switch name := terms.Term(property); {
	case !s.named[name]:
		return s.relations.Of(rdf.Triple{P: property}), nil
	case name == rdf.IRI(ontology.MemberIRI):
		return s.relations.Members(), nil
	case property == rdf.OWLDifferentFrom:
		return s.relations.Differences()
	}
	return s.relations.Completed(rdf.Triple{P: property}), nil
}

// Class implements [querydata.Source].
func (s *source) Class(_ context.Context, terms *querydata.Terms, class rdf.ID) (pairs.Set, error) {
	if s.named[terms.Term(class)] {
		return s.relations.Completed(rdf.Triple{P: rdf.Type, O: class}), nil
	}
	return s.relations.Of(rdf.Triple{P: rdf.Type, O: class}), nil
}

// Vocabulary implements [querydata.Source].
func (s *source) Vocabulary(_ context.Context, terms *querydata.Terms) (properties, classes []rdf.ID, err error) {
	properties, classes = s.relations.Vocabulary()
	properties, classes = slices.Clone(properties), slices.Clone(classes)
	for name := range s.named {
		// These may have no facts but the obvious ones, which a variable must find too.
		switch id := terms.Find(name); {
		case id == 0 || id == rdf.Type || !id.IsStandard():
		case s.relations.Completed(rdf.Triple{P: id}).Len() > 0:
			properties = append(properties, id)
		case s.relations.Completed(rdf.Triple{P: rdf.Type, O: id}).Len() > 0:
			classes = append(classes, id)
		}
	}
	slices.Sort(properties)
	slices.Sort(classes)
	return slices.Compact(properties), slices.Compact(classes), nil
}
