// Package act normalises the acts of transitions. However an act is described,
// as an individual, by its classes, or by a class alone, it comes out as moves
// that each have one force, one receiver and one content.
package act

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/describe"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Reader reads the acts of one ontology.
type Reader struct {
	*ontology.Ontology
	// View shows the ontology with its acts completed.
	View *ontology.View
	// Added holds the facts that completed them, apart from the links to made-up acts.
	Added []rdf.Triple

	catalog     *describe.Catalog
	axioms      classAxioms
	classes     forceClasses
	memberships map[[2]rdf.ID]bool
	// counterparts maps each property that an act does not take to the one likely meant.
	counterparts map[rdf.ID]rdf.ID
	// performative is zero unless some act is a message of a protocol file.
	performative rdf.ID
	// subproperties pairs the user's properties with those of CommOnt's that they are below.
	subproperties map[[2]rdf.ID]bool
	// instances maps each transition that is labelled with a class to the act made for it.
	instances map[rdf.ID]rdf.ID
	// fused holds the acts whose classes would make one content of two.
	fused map[rdf.ID]*finding.Finding

	byTransition dense.Map[rdf.ID, *Act]
	// owners maps each act and part to an Act that it belongs to.
	owners  dense.Map[rdf.ID, *Act]
	queries map[queryKey]*Query
	said    map[string]*Said
}

type queryKey struct {
	individual, agenda rdf.ID
	class              el.Concept
}

// maxParts bounds the parts of one act, at any depth. A class can demand them without end.
const maxParts = 256

// NewReader completes the acts of an ontology in an overlay: it makes an act for
// each transition that is labelled with a class, and a witness for each part,
// content or effect that classes demand and no individual supplies.
func NewReader(ctx context.Context, o *ontology.Ontology, base *ontology.View, catalog *describe.Catalog) (*Reader, error) {
	r := &Reader{
		Ontology: o, View: base, catalog: catalog,
		axioms: newClassAxioms(o.Schema.Axioms), classes: newForceClasses(o.CommOnt), counterparts: counterparts(o.CommOnt),
		memberships: map[[2]rdf.ID]bool{}, instances: map[rdf.ID]rdf.ID{}, fused: map[rdf.ID]*finding.Finding{},
		subproperties: map[[2]rdf.ID]bool{}, performative: o.CommOnt.Find(commont.Performative),
		queries: map[queryKey]*Query{}, said: map[string]*Said{},
	}
	for t := range o.KB.Match(0, rdf.RDFSSubPropertyOf, 0) {
		if o.CommOnt.Has(t.O) {
			r.subproperties[[2]rdf.ID{t.S, t.O}] = true
		}
	}
	layer := o.KB.Overlay(nil)
	extend := func(facts []rdf.Triple) error {
		if len(facts) == 0 {
			return nil
		}
		layer.Assert(facts...)
		for _, t := range facts {
			if t.P != o.CommOnt.HasCommAct {
				r.Added = append(r.Added, t)
			}
		}
		if err := layer.Update(ctx); err != nil {
			return err
		}
		r.View = base.Over(layer)
		return nil
	}

	labelled := slices.Collect(o.KB.Match(0, o.CommOnt.HasCommAct, 0))
	var acts []rdf.ID
	var facts []rdf.Triple
	for _, t := range labelled {
		if r.axioms.declared.Get(t.O) {
			layer.Erase(t)
			facts = r.instantiate(facts, t.S, t.O)
			t.O = r.instances[t.S]
		}
		acts = append(acts, t.O)
	}
	if err := extend(facts); err != nil {
		return nil, err
	}

	// An act that is only replied to may be described by its classes too.
	for t := range o.KB.Match(0, o.CommOnt.InReplyTo, 0) {
		if !r.axioms.declared.Get(t.O) {
			acts = append(acts, t.O)
		}
	}
	if err := r.completeAll(acts, extend); err != nil {
		return nil, err
	}
	return r, r.readAll(ctx, labelled)
}
