package reasoner

import (
	"context"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/protocoldata"
)

// derived is what was last worked out about protocols. It outlives an edit, so that
// what the edit cannot have affected is carried over. It has no link to anything earlier.
type derived struct {
	// model is the last that derived fluents, be it of only some protocols.
	model *model.Model
	// whole and data are nil unless that model derived them all.
	whole *model.Conclusion
	data  *protocoldata.Data
	// partial is the last snapshot that has the fluents of only some.
	partial *Snapshot
}

// conclude returns every fact, fluents included, unless the facts contradict one another.
func (r *Reasoner) conclude(ctx context.Context) (*kb.KB, error) {
	if r.ontology.CommOnt == nil {
		r.derived = derived{}
		return r.ontology.KB, contradictionIn(ctx, r.ontology, r.ontology.KB)
	}
	if isCurrent, err := r.follow(ctx); err != nil {
		return nil, err
	} else if isCurrent {
		return r.derived.whole.Facts, nil
	}
	model, err := r.heir(ctx)
	if err != nil {
		return nil, err
	}
	whole, data, err := r.derive(ctx, model, model.Protocols())
	if err != nil {
		return nil, err
	}
	r.derived.whole, r.derived.data = whole, data
	return whole.Facts, nil
}

// follow brings the fluents of every protocol up to date if that takes no work on any, and reports whether it did.
func (r *Reasoner) follow(ctx context.Context) (bool, error) {
	if r.derived.whole == nil {
		return false, nil
	}
	whole, err := r.derived.whole.Follow(ctx, r.ontology)
	if whole != nil {
		r.derived.whole = whole
	}
	return whole != nil, err
}

// heir returns the model of an ontology that uses CommOnt, with what it can inherit from the last.
func (r *Reasoner) heir(ctx context.Context) (*model.Model, error) {
	r.ontology = r.ontology.Current()
	model, err := r.protocolModel(ctx)
	if err == nil && model != r.derived.model {
		if r.derived.model != nil {
			defer r.begin("carrying fluents over")()
		}
		model.Inherit(r.derived.model)
		r.derived = derived{model: model}
	}
	return model, err
}

// derive adds the fluents of some protocols to the facts.
func (r *Reasoner) derive(ctx context.Context, model *model.Model, protocols []*model.Protocol) (*model.Conclusion, *protocoldata.Data, error) {
	end := r.begin("deriving fluents")
	conclusion, err := model.Conclude(ctx, protocols)
	if end(); err != nil {
		return nil, nil, err
	}
	return conclusion, r.protocolData(model, conclusion), contradictionIn(ctx, r.ontology, conclusion.Facts)
}

func (r *Reasoner) protocolData(model *model.Model, conclusion *model.Conclusion) *protocoldata.Data {
	limits := r.options.Limits
	return protocoldata.New(model, conclusion, protocoldata.Options{
		MaxBranches: limits.MaxBranches, Compare: compare.Options{MaxAlignments: limits.MaxAlignments, MaxWork: limits.MaxWork},
	})
}
