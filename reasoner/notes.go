package reasoner

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/protocoldata"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// Notes points out likely slips in a query: a class or property that can match nothing, and a column that nothing binds.
func (s *Snapshot) Notes(q *sparql.Query) (notes []string) {
	p := q.Algebra().Pattern
	var remote []rdf.Term
	algebra.Walk(p, func(p algebra.Pattern) {
		if service, ok := p.(*algebra.Service); ok {
			remote = append(remote, readingOf(service.Pattern).terms...)
		}
	})
	for _, t := range readingOf(p).terms {
		switch {
		case t == rdf.Term{} || t.Kind != rdf.KindIRI || s.facts.Terms.Find(t) != 0 || slices.Contains(remote, t):
		case protocoldata.Has(t):
			if s.origin.options.Reasoning != OWLReasoning {
				notes = append(notes, "the terms of report: are computed only under OWL reasoning, so they match nothing")
			}
		case strings.HasPrefix(t.Value, "http://www.w3.org/") || t.Value == ontology.DifferencesIRI || t.Value == ontology.ValidTimeIRI:
			// These may have facts that are derived as they are read.
		default:
			note := "the ontology has no term <" + t.Value + ">, so it matches nothing"
			if property, ok := protocoldata.Respelled(t); ok {
				note += "; that relation is " + property
			} else if others := namesakes(s.facts.Terms, t.Value); len(others) > 0 {
				note += "; it has " + strings.Join(others, " and ")
			}
			notes = append(notes, note)
		}
	}
	for _, v := range unboundColumns(p) {
		notes = append(notes, "nothing in the query binds ?"+string(v)+", so its column is empty")
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// namesakes returns the first few IRIs that have the local name of another, as when two files give one prefix different meanings.
func namesakes(terms *rdf.Dict, iri string) (found []string) {
	const most = 3
	local := names.Local(iri)
	for id := rdf.ID(1); int(id) < terms.Len(); id++ {
		if !terms.IsIRI(id) {
			continue
		}
		if other := terms.Value(id); strings.HasSuffix(other, local) && names.Local(other) == local {
			found = append(found, "<"+other+">")
		}
	}
	slices.Sort(found)
	return found[:min(len(found), most)]
}

func unboundColumns(p algebra.Pattern) []algebra.Var {
	switch p := p.(type) {
	case *algebra.Slice, *algebra.Distinct, *algebra.Reduced:
		return unboundColumns(algebra.Operands(p)[0])
	case *algebra.Project:
		bound := algebra.InScope(p.Pattern)
		return slices.DeleteFunc(slices.Clone(p.Vars), func(v algebra.Var) bool { return slices.Contains(bound, v) })
	}
	return nil
}
