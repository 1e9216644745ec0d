package reasoner

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/protocoldata"
)

// Snapshot is all the facts of an ontology at one moment: those asserted, those
// inferred, and the fluents of each state. It never changes, so any number of
// goroutines may read it, also while transactions are committed.
type Snapshot struct {
	facts    *ontology.Facts
	prefixes []rdf.Prefix
	// Queries read relations and the named graphs, and need not declare queryPrefixes.
	relations     *ontology.Relations
	named         func() *querydata.Named
	searches      querydata.Searches
	queryPrefixes []rdf.Prefix
	// What is computed only for a query comes from origin, and from protocols unless that is nil.
	origin    *origin
	protocols *protocoldata.Data
}

// Snapshot returns the facts as of the last commit. It waits for a turn only the
// first time, or to derive fluents. If the ontology is inconsistent, the error
// is a [finding.List].
func (r *Reasoner) Snapshot(ctx context.Context) (*Snapshot, error) {
	if s := r.published.Load(); s != nil {
		return s, nil
	}
	if err := r.wait(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	if r.published.Load() == nil {
		s, err := r.whole(ctx)
		if err != nil {
			return nil, err
		}
		r.published.Store(s)
	}
	return r.published.Load(), nil
}

// whole returns the snapshot with every fluent.
func (r *Reasoner) whole(ctx context.Context) (*Snapshot, error) {
	facts, err := r.conclude(ctx)
	if err != nil {
		return nil, err
	}
	s := r.snapshotOf(r.ontology, facts)
	s.protocols = r.derived.data
	return s, nil
}

// snapshotOf returns the view of an ontology's knowledge base, or of an overlay on it.
func (r *Reasoner) snapshotOf(o *ontology.Ontology, k *kb.KB) *Snapshot {
	facts := o.Facts(k)
	s := &Snapshot{facts: facts, prefixes: o.Prefixes, relations: facts.Relations(&r.scans), named: sync.OnceValue(r.graphs.Sources), queryPrefixes: o.QueryPrefixes()}
	s.origin = &origin{turn: r.borrowTurn, options: &r.options, ontology: o, facts: k}
	return s
}

// Match yields the facts that agree with a pattern, in which the zero [rdf.Term]
// matches any term. A literal matches by its spelling. There is a fact for each
// owl:sameAs alias. The label of a blank node is valid in transactions too.
func (s *Snapshot) Match(pattern rdf.Fact) iter.Seq[rdf.Fact] {
	return func(yield func(rdf.Fact) bool) {
		t, known := s.find(pattern)
		if !known {
			return
		}
		for found := range s.facts.Match(t) {
			if !yield(s.facts.Terms.Fact(found)) {
				return
			}
		}
	}
}

// All yields every fact.
func (s *Snapshot) All() iter.Seq[rdf.Fact] { return s.Match(rdf.Fact{}) }

// Has reports whether any fact agrees with a pattern.
func (s *Snapshot) Has(pattern rdf.Fact) bool {
	for range s.Match(pattern) {
		return true
	}
	return false
}

// Count returns how many facts agree with a pattern.
func (s *Snapshot) Count(pattern rdf.Fact) (n int) {
	if t, known := s.find(pattern); known {
		for range s.facts.Match(t) {
			n++
		}
	}
	return n
}

// Label returns the label under which [Transaction.Assert] brought in a blank node, or "".
func (s *Snapshot) Label(node rdf.Term) string {
	// Documents have scopes of their own.
	if label, scope := s.facts.Terms.Label(s.facts.Terms.Find(node)); node.Kind == rdf.KindBlank && scope == 0 {
		return label
	}
	return ""
}

// IsAsserted reports whether a document or a transaction states a fact, in just these terms.
func (s *Snapshot) IsAsserted(f rdf.Fact) bool {
	t, known := s.find(f)
	return known && t.S != 0 && t.P != 0 && t.O != 0 && s.facts.IsStated(t)
}

// Prefixes returns the abbreviations that the documents declare.
func (s *Snapshot) Prefixes() []rdf.Prefix { return slices.Clone(s.prefixes) }

// find numbers a pattern, unless it has a term that no fact has.
func (s *Snapshot) find(pattern rdf.Fact) (t rdf.Triple, known bool) {
	known = true
	number := func(term rdf.Term) rdf.ID {
		if term == (rdf.Term{}) {
			return 0
		}
		id := s.facts.Terms.Find(term)
		known = known && id != 0
		return id
	}
	t = rdf.Triple{S: number(pattern.Subject), P: number(pattern.Predicate), O: number(pattern.Object)}
	return t, known
}
