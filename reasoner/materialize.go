package reasoner

import (
	"cmp"
	"context"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// MaterializeOptions choose what [Reasoner.Materialize] returns.
type MaterializeOptions struct {
	// InferredOnly leaves out what the documents state.
	InferredOnly bool
	// Undeclared leaves out the declarations of classes and properties that are
	// added so that the result opens in Protégé.
	Undeclared bool
}

// Materialize returns the ontology, merged with its imports, and all that OWL,
// SWRL and the acts of its protocols add to it. Each state has the fluents that
// hold there on some path (co:hasFluent) and on every path (co:alwaysHasFluent).
func (r *Reasoner) Materialize(ctx context.Context, options MaterializeOptions) (*rdf.Graph, error) {
	if err := r.enterClosed(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	facts, err := r.conclude(ctx)
	if err != nil {
		return nil, err
	}
	defer r.begin("collecting facts")()
	return r.ontology.Graph(ctx, facts, ontology.Output{Stated: !options.InferredOnly, Declarations: !options.Undeclared})
}

// Counts is how many distinct triples the documents state, and how many more follow.
type Counts struct{ Asserted, Inferred int }

// Count counts what [Reasoner.Materialize] would find.
func (r *Reasoner) Count(ctx context.Context) (Counts, error) {
	if err := r.enterClosed(ctx); err != nil {
		return Counts{}, err
	}
	defer r.leave()
	facts, err := r.conclude(ctx)
	if err != nil {
		return Counts{}, err
	}
	defer r.begin("collecting facts")()
	asserted, inferred, err := r.ontology.Facts(facts).Count(ctx)
	return Counts{asserted, inferred}, err
}

// contradictionIn returns, as a [finding.List], the contradictions in an ontology's
// knowledge base or in an overlay on it. It returns nil if there are none.
func contradictionIn(ctx context.Context, o *ontology.Ontology, facts *kb.KB) error {
	if o.IsConsistent(facts) {
		return nil
	}
	contradictions, err := o.Current().Inconsistencies(ctx, facts)
	return cmp.Or(err, contradictions.Err())
}
