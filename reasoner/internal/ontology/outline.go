package ontology

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/reachable"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/rules"
)

// An ontology that is read from the outline of a store has all the store's axioms and rules, and none of
// its plain facts. This file tells when it can judge a change all the same.

// Sieve is the [persist.Sieve] whose schema is the frame. Fluents depend on more than rules show, so protocols need all.
func Sieve(terms *rdf.Dict) func(rdf.Triple) persist.Role {
	var isOrdinary, isPlain dense.Map[rdf.ID, bool]
	return func(t rdf.Triple) persist.Role {
		for _, id := range [...]rdf.ID{t.S, t.P, t.O} {
			if isOrdinary.Get(id) {
				continue
			}
			if terms.IsIRI(id) && (commont.Survey{}).MayChangeWith(terms.Value(id)) {
				return persist.NeedsAll
			}
			isOrdinary.Set(id, true)
		}
		if !isPlain.Get(keyword(t)) && isInFrame(terms, t) {
			return persist.InSchema
		}
		isPlain.Set(keyword(t), !keyword(t).IsStandard())
		return persist.PlainFact
	}
}

// Doubts returns the plain facts that would change what the rules mean, were they asserted.
func (o *Ontology) Doubts() (facts []rdf.Triple) {
	variable := swrlClass(o.Terms, "Variable")
	for _, t := range o.frame.Triples() {
		if t.P == rdf.Type && t.O == variable {
			facts = append(facts, rdf.Triple{S: t.S, P: rdf.Type, O: rdf.OWLNamedIndividual})
		}
	}
	return facts
}

// Populated is [Ontology.Run] with the rules that individuals need, though it may have none.
func (o *Ontology) Populated(ctx context.Context) (*Ontology, error) {
	if o.isPopulated && o.KB != nil {
		return o, nil
	}
	next := *o
	next.isPopulated = true
	return next.Run(ctx)
}

// IsChecked reports whether a store that has just this ontology may be marked as in [persist.Batch.Checked].
func (o *Ontology) IsChecked() bool {
	return o.regime == OWL && o.CommOnt == nil && o.IsConsistent(o.KB) && !o.KB.HasAliases()
}

// CanJudge reports whether the facts that an outline leaves out have no say in what comes of some changes.
func (o *Ontology) CanJudge(changes []Change, outline *persist.Outline) bool {
	readsClasses := func(r rules.Rule) bool {
		return slices.ContainsFunc(slices.Concat(r.Body, r.Head), func(a rules.Atom) bool { return a.Kind == rules.PropertyAtom && a.Predicate == rdf.Type })
	}
	if o.regime == OWL && !o.IsChecked() || o.compiled.NeedsIndividuals() ||
		slices.ContainsFunc(o.Rules, readsClasses) || o.mayChangeRules(changes) {
		return false
	}
	if o.regime != OWL {
		return true
	}
	risky, entangled := o.hazards()
	// Without equality, taking facts from a consistent store leaves it so.
	return !slices.ContainsFunc(changes, func(c Change) bool { return !c.Retract && entangled[keyword(c.Triple)] }) &&
		(outline.Schema.Checked || !slices.ContainsFunc(outline.Samples, func(q persist.Quad) bool { return risky[keyword(q.Triple)] }))
}

// hazards follows the rules backward from all that can go wrong: a contradiction, an equality, or values computed without end.
// The facts of a risky class or property may lead there. Unless it is entangled too, one does so alone or not at all.
func (o *Ontology) hazards() (risky, entangled map[rdf.ID]bool) {
	sources := map[rdf.ID][]rdf.ID{}
	for _, r := range o.Rules {
		read := factsRead(r)
		for _, a := range r.Head {
			sources[a.Predicate] = append(sources[a.Predicate], read...)
		}
	}
	risks, entanglements := []rdf.ID{rdf.OWLSameAs}, []rdf.ID{rdf.OWLSameAs}
	for _, r := range o.Rules {
		if isHazard(r) {
			risks = append(risks, factsRead(r)...)
		}
	}
	risky = reachable.In(sources, risks...)
	for _, r := range o.Rules {
		if read := factsRead(r); len(read) > 1 && (isHazard(r) || slices.ContainsFunc(r.Head, func(a rules.Atom) bool { return risky[a.Predicate] })) {
			entanglements = append(entanglements, read...)
		}
	}
	return risky, reachable.In(sources, entanglements...)
}

// factsRead returns the class or property of each atom of a rule's body.
func factsRead(r rules.Rule) (read []rdf.ID) {
	for _, a := range r.Body {
		if a.Kind != rules.BuiltinAtom {
			read = append(read, a.Predicate)
		}
	}
	return read
}

// isHazard reports whether a rule is a constraint, or has a built-in that makes a value.
func isHazard(r rules.Rule) bool {
	isMade := func(arg rules.Term) bool {
		return arg.IsVar() && !slices.ContainsFunc(r.Body, func(a rules.Atom) bool { return a.Kind != rules.BuiltinAtom && slices.Contains(a.Args, arg) })
	}
	return len(r.Head) == 0 || slices.ContainsFunc(r.Body, func(a rules.Atom) bool { return slices.ContainsFunc(a.Args, isMade) })
}
