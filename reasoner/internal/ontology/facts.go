package ontology

import (
	"iter"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
)

// Facts is what users see of a knowledge base: each fact under every alias, with
// no working notes, and without what only CommOnt says of itself. It never
// changes, so any number of goroutines may read it.
type Facts struct {
	// Terms is a snapshot of the dictionary.
	Terms *rdf.Dict
	// all is the ontology's knowledge base or an overlay on it, and base the former.
	all, base *kb.KB
	frame     *rdf.Index
	axioms    []owl.Axiom
	supplied  map[rdf.Triple]bool
	// shipped holds the subjects of the embedded documents, and steps the terms that count only within a step.
	shipped, steps map[rdf.ID]bool
	mapping        commont.Mapping
	regime         Regime
}

// Facts returns the view of the ontology's knowledge base, or of an overlay on it.
func (o *Ontology) Facts(k *kb.KB) *Facts {
	terms := o.Terms.Snapshot()
	f := &Facts{
		Terms: terms, base: o.KB.Reading(terms), frame: o.frame, axioms: o.Schema.Axioms,
		supplied: o.supplied, shipped: o.shipped, steps: o.stepTerms, mapping: o.Mapping, regime: o.regime,
	}
	if f.all = f.base; k != o.KB {
		f.all = k.Reading(terms)
	}
	return f
}

// noteSupplied records which assertions of the knowledge base are not the user's.
func (o *Ontology) noteSupplied() {
	o.supplied, o.shipped, o.stepTerms = map[rdf.Triple]bool{}, map[rdf.ID]bool{}, map[rdf.ID]bool{}
	for _, t := range o.compiled.Facts {
		if !o.frame.Has(t.S, t.P, t.O) {
			o.supplied[t] = true
		}
	}
	for t := range o.embeddedTriples() {
		o.supplied[t], o.shipped[t.S] = true, true
	}
	if len(o.shipped) == 0 && o.CommOnt == nil {
		return
	}
	for _, stretch := range o.userTriples() {
		for _, t := range stretch {
			if o.shipped[t.S] {
				delete(o.supplied, t)
			}
		}
	}
	for _, r := range o.StepRules {
		for _, atom := range r.Head {
			o.stepTerms[atom.Predicate] = o.IsStepTerm(atom.Predicate)
		}
	}
}

// IsStated reports whether the user asserted a fact, in just these terms.
func (f *Facts) IsStated(t rdf.Triple) bool { return f.isStated(commont.Rewrite(t, f.mapping.Inward)) }

func (f *Facts) isStated(t rdf.Triple) bool { return f.base.IsAsserted(t) && !f.supplied[t] }

// isInternal reports whether a fact is not worth showing, unless the user stated it.
func (f *Facts) isInternal(t rdf.Triple) bool {
	return rl.IsAuxiliary(f.Terms, t) || t.P == rdf.OWLSameAs && t.S == t.O || f.respellsAxiom(t) ||
		len(f.shipped) > 0 && f.shipped[t.S] && (f.shipped[t.O] || t.O.IsStandard() || f.supplied[t]) ||
		len(f.steps) > 0 && (f.steps[t.P] || t.P == rdf.Type && f.steps[t.O])
}

// respellsAxiom reports whether a fact gives a second value, an alias of the first,
// to a part of an axiom or a rule. That would leave it malformed.
func (f *Facts) respellsAxiom(t rdf.Triple) bool {
	switch t.P {
	case rdf.Type, rdf.OWLSameAs, rdf.OWLDifferentFrom:
		return false
	case rdf.First, rdf.Rest:
	default:
		if !f.Terms.IsBlank(t.S) {
			return false
		}
	}
	return f.frame.Object(t.S, t.P) != 0
}

// Match yields the facts that agree with a pattern, in which zero matches any
// term. Both are in the user's IRIs.
func (f *Facts) Match(pattern rdf.Triple) iter.Seq[rdf.Triple] {
	pattern = commont.Rewrite(pattern, f.mapping.Inward)
	return func(yield func(rdf.Triple) bool) {
		for found := range f.all.Match(pattern.S, pattern.P, pattern.O) {
			if !f.spell(pattern, found, yield) {
				return
			}
		}
	}
}

// spell yields what users see of a stored fact: each of its aliases that agrees with a pattern.
func (f *Facts) spell(pattern, found rdf.Triple, yield func(rdf.Triple) bool) bool {
	names := func(wanted, found rdf.ID) []rdf.ID {
		if wanted != 0 {
			return []rdf.ID{wanted}
		}
		return f.all.Aliases(found)
	}
	for _, s := range names(pattern.S, found.S) {
		for _, p := range names(pattern.P, found.P) {
			for _, o := range names(pattern.O, found.O) {
				t := rdf.Triple{S: s, P: p, O: o}
				if (!f.isInternal(t) || f.isStated(t)) && !yield(commont.Rewrite(t, f.mapping.Outward)) {
					return false
				}
			}
		}
	}
	return true
}
