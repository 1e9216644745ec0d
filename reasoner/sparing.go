package reasoner

import (
	"context"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules/swrl"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
)

// SnapshotFor is [Reasoner.Snapshot] and [Snapshot.Prepare] for one query. Fluents, and the closure
// of a deep hierarchy, are not derived if they cannot bear on that query, and the snapshot may lack them.
func (r *Reasoner) SnapshotFor(ctx context.Context, text string, options parse.Options) (*Snapshot, *sparql.Query, error) {
	if swrl.IsQueryText(text) {
		s, err := r.Snapshot(ctx)
		if err != nil {
			return nil, nil, err
		}
		q, err := s.Prepare(text, options)
		return s, q, err
	}
	tree, err := parse.Query(text, r.withPrefixes(options))
	if err != nil {
		return nil, nil, err
	}
	var s *Snapshot
	if tree.Form == algebra.Describe {
		s, err = r.Snapshot(ctx)
	} else {
		s, err = r.snapshotFor(ctx, tree.Pattern)
	}
	return s, sparql.New(tree), err
}

func (r *Reasoner) snapshotFor(ctx context.Context, p algebra.Pattern) (*Snapshot, error) {
	if s := r.published.Load(); s != nil {
		return s, nil
	}
	if err := r.takeTurnFor(ctx, r.run); err != nil {
		return nil, err
	}
	s, err := r.partial(ctx, p)
	if r.leave(); s != nil || err != nil {
		return s, err
	}
	return r.Snapshot(ctx)
}

// partial returns a snapshot with only the fluents, and the closure of the hierarchy, that a pattern may see.
// It returns nil if the whole snapshot is needed, or costs no more.
func (r *Reasoner) partial(ctx context.Context, p algebra.Pattern) (*Snapshot, error) {
	reads := readingOf(p)
	if !r.ontology.IsConsistent(r.ontology.KB) || reads.everyNode {
		return nil, nil
	}
	if slices.ContainsFunc(reads.terms, mayReadHierarchy) {
		if err := r.closeHierarchy(ctx); err != nil {
			return nil, err
		}
	}
	switch o := r.ontology; {
	case o.CommOnt != nil:
		return r.withFluentsFor(ctx, p)
	case o.SparesClosure():
		return r.snapshotOf(o, o.KB), nil
	}
	return nil, nil
}

// mayReadHierarchy reports whether a class or property is a variable, or one that RDFS or OWL derives.
func mayReadHierarchy(t rdf.Term) bool {
	return t == rdf.Term{} || strings.HasPrefix(t.Value, "http://www.w3.org/") && t.Value != rdf.NamespaceRDFS+"label"
}

func (r *Reasoner) withFluentsFor(ctx context.Context, p algebra.Pattern) (*Snapshot, error) {
	if isCurrent, err := r.follow(ctx); isCurrent || err != nil {
		return nil, err
	}
	// Acts may contradict the axioms once they are completed.
	model, err := r.heir(ctx)
	if err != nil || isInconsistency(model.Err()) {
		return nil, err
	}
	influence := r.ontology.Influence()
	if influence == nil {
		return nil, nil
	}
	s := r.snapshotOf(r.ontology, r.ontology.KB)
	plain := querydata.Dataset{Terms: s.facts.Terms, Default: newSource(s.relations, p, nil)}
	needed, err := r.protocolData(model, nil).Needs(ctx, p, plain, influence)
	switch {
	case err != nil:
		return nil, err
	case len(needed) == 0:
		return s, nil
	case len(needed) == len(model.Protocols()):
		return nil, nil
	}
	conclusion, data, err := r.derive(ctx, model, needed)
	if err != nil {
		return nil, err
	}
	s = r.snapshotOf(r.ontology, conclusion.Facts)
	s.protocols, r.derived.partial = data, s
	return s, nil
}

// reading is the classes and properties that a pattern reads.
type reading struct {
	terms []rdf.Term
	// everyNode says that a path may match any node, whatever its facts are.
	everyNode bool
}

func readingOf(p algebra.Pattern) (r reading) {
	anchored := map[algebra.Pattern]bool{}
	algebra.Walk(p, func(p algebra.Pattern) {
		switch p := p.(type) {
		case *algebra.Join:
			markAnchored(p, anchored)
		case *algebra.BGP:
			for _, t := range p.Triples {
				name := t.P
				if name.Term == rdf.IRI(rdf.NamespaceRDF+"type") {
					name = t.O
				}
				r.terms = append(r.terms, name.Term)
			}
		case *algebra.PathPattern:
			r.addPath(p.Path, p.Subject.IsVar() && p.Object.IsVar() && !anchored[p])
		}
	})
	return r
}

// markAnchored marks the paths of a join that have an end in one of its triples.
func markAnchored(join *algebra.Join, anchored map[algebra.Pattern]bool) {
	bound := map[algebra.Var]bool{}
	for _, p := range join.Patterns {
		if _, isTriples := p.(*algebra.BGP); isTriples {
			for _, v := range algebra.InScope(p) {
				bound[v] = true
			}
		}
	}
	for _, p := range join.Patterns {
		if path, ok := p.(*algebra.PathPattern); ok {
			anchored[p] = bound[path.Subject.Var] || bound[path.Object.Var]
		}
	}
}

// addPath takes in a path. If it has no fixed end, a part of no length finds every node, as the middle of a sequence can.
func (r *reading) addPath(path algebra.Path, loose bool) {
	if path.Op == algebra.NoneOf || (loose || path.Op == algebra.Sequence) && path.MayBeEmpty() {
		r.everyNode = true
	}
	for _, iri := range path.IRIs {
		r.terms = append(r.terms, rdf.IRI(iri))
	}
	for _, part := range path.Parts {
		r.addPath(part, loose)
	}
}
