package reasoner

import (
	"context"
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/proof"
)

// Explain returns a short proof of a fact, down to what the documents state. The
// fact is a subject, a property and a value, each by its IRI, prefixed name, local
// name or label: "ann hasUncle carl", "ann a Adult", "ann age 34". A fluent is
// written as traces print it. The ontology need not be consistent.
//
// If the fact does not hold, the error is a [*proof.UnprovedError].
func (r *Reasoner) Explain(ctx context.Context, fact string) (*proof.Proof, error) {
	return r.explain(ctx, func(p *ontology.Prover) (ontology.Question, error) { return p.Ask(fact) })
}

// ExplainFact is [Reasoner.Explain] for a fact in whole terms, such as one of a [Snapshot].
func (r *Reasoner) ExplainFact(ctx context.Context, fact rdf.Fact) (*proof.Proof, error) {
	return r.explain(ctx, func(p *ontology.Prover) (ontology.Question, error) { return p.AskFact(fact), nil })
}

func (r *Reasoner) explain(ctx context.Context, ask func(*ontology.Prover) (ontology.Question, error)) (*proof.Proof, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	p := r.ontology.NewProver(ctx)
	q, err := ask(p)
	if err != nil {
		return nil, err
	}
	if r.ontology.SparesClosure() && q.MayNeedClosure() {
		if err := r.closeHierarchy(ctx); err != nil {
			return nil, err
		}
		p = r.ontology.NewProver(ctx)
	}
	layers := []*ontology.Layer{p.Base}
	if _, holds := p.Answer(q, p.KB); !holds && p.CommOnt != nil {
		co, properties := p.CommOnt, q.Readings[1]
		layers, err = r.protocolLayers(ctx, p, slices.Contains(properties, co.Initiates) || slices.Contains(properties, co.Terminates))
		// Mistakes keep fluents from being derived, which matters only to a question about them.
		if _, isMistake := errors.AsType[finding.List](err); err != nil && (!isMistake || slices.ContainsFunc(properties, co.IsDynamic)) {
			return nil, err
		}
		// Fluents have names only now.
		if q, err = ask(p); err != nil {
			return nil, err
		}
		layers = append(layers, p.Base)
	}
	defer r.begin("explaining")()
	for _, layer := range layers {
		if fact, holds := p.Answer(q, layer.KB); holds {
			return p.Finish(layer.Prove(fact))
		}
	}
	if step, holds := p.Truism(q); holds {
		return p.Finish(step)
	}
	if p, err = p.Contrasting(q); err != nil {
		return nil, err
	}
	if fact, holds := p.Answer(q, p.KB); holds {
		return p.Finish(p.Base.Prove(fact))
	}
	return nil, p.Refuse(q, layers[0].KB)
}

// ExplainInconsistency returns the first axiom or rule that the ontology breaks,
// with a proof of each fact that breaks it. If the ontology is consistent, the
// error is a [*proof.UnprovedError].
func (r *Reasoner) ExplainInconsistency(ctx context.Context) (*proof.Proof, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	p := r.ontology.NewProver(ctx)
	layers := []*ontology.Layer{p.Base}
	var err error
	if p.IsConsistent(p.KB) && p.CommOnt != nil {
		layers, err = r.protocolLayers(ctx, p, false)
	}
	defer r.begin("explaining")()
	for _, layer := range layers {
		if !p.IsConsistent(layer.KB) {
			return p.Finish(layer.ProveInconsistency())
		}
	}
	if err != nil {
		return nil, err
	}
	if !p.IsComplete() {
		return nil, &proof.UnprovedError{Problem: "no inconsistency was derived from the ontology", Incomplete: true}
	}
	return nil, &proof.UnprovedError{Problem: "no inconsistency follows from the ontology"}
}

func (r *Reasoner) protocolLayers(ctx context.Context, p *ontology.Prover, effects bool) ([]*ontology.Layer, error) {
	model, err := r.protocolModel(ctx)
	if err != nil {
		return nil, err
	}
	defer r.begin("deriving fluents")()
	return model.Layers(ctx, p, effects)
}
