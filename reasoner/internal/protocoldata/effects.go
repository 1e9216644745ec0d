package protocoldata

import (
	"errors"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// effectsIn returns CommOnt's initiates and terminates, with the zero term for one that a pattern does not name.
func (d *Data) effectsIn(p algebra.Pattern, bindings map[string]rdf.Term) (named [2]rdf.Term) {
	eachTerm(p, bindings, func(t rdf.Term) {
		for i, property := range d.effects {
			if t == property {
				named[i] = t
			}
		}
	})
	return named
}

// writeEffects links each act to what it initiates, and what it terminates, on some path. The knowledge
// base cannot hold these facts: stated of an act, an effect would be had on every path.
func (w *writer) writeEffects(properties [2]rdf.Term) error {
	for i, property := range properties {
		if property == (rdf.Term{}) {
			continue
		}
		w.keywords[property.Value] = w.run.Intern(property)
		for _, p := range w.protocols {
			effects, err := p.Effects(w.ctx)
			if err != nil && !errors.As(err, new(finding.List)) {
				return err
			}
			for _, e := range effects {
				w.addFluents(w.run.Intern(e.Act), property.Value, e.Effect[i])
			}
		}
	}
	return nil
}
