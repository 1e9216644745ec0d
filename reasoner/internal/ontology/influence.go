package ontology

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// Influence tells which classes and properties may have facts because fluents are derived. It errs on the side of yes.
type Influence struct {
	*Ontology
	view    *View
	touched map[rdf.ID]bool
	// fired holds the user's axioms and rules that those facts may set off.
	fired []rules.Rule
	// shared is made on first use.
	shared map[rdf.ID]bool
}

// Influence returns nil if fluents might bear on anything, or show a contradiction.
// The ontology must be current, and use CommOnt.
func (o *Ontology) Influence() *Influence {
	if o.mayMergeFluents() {
		return nil
	}
	f := &Influence{Ontology: o, view: o.View(), touched: map[rdf.ID]bool{}}
	f.touchFluents()
	// What CommOnt's own axioms make of an act or a part of a diagram has not been followed.
	if !f.followRules() || slices.ContainsFunc(o.CommOnt.Terms, func(id rdf.ID) bool { return o.isStructural(id) && f.has(id) }) {
		return nil
	}
	return f
}

// Reaches reports whether deriving fluents might add a fact to a class or property.
func (f *Influence) Reaches(t rdf.Term) bool {
	// Fluents have labels, and are among the things that RDFS and OWL speak of.
	return strings.HasPrefix(t.Value, "http://www.w3.org/") || f.has(f.inward(t))
}

func (f *Influence) inward(t rdf.Term) rdf.ID {
	id := f.Terms.Find(t)
	return cmp.Or(f.Mapping.Inward[id], id)
}

// mayMergeFluents reports whether two of the ontology's individuals might be found to be one fluent.
func (o *Ontology) mayMergeFluents() bool {
	stated := slices.Collect(o.KB.Match(0, o.CommOnt.HasFluent, 0))
	return slices.ContainsFunc(stated, func(t rdf.Triple) bool { return t.O != stated[0].O }) ||
		slices.ContainsFunc(o.StepRules, func(r rules.Rule) bool {
			return slices.ContainsFunc(r.Body, func(a rules.Atom) bool { return a.Kind == rules.BuiltinAtom && o.IsStepTerm(a.Predicate) })
		})
}

// isStructural reports whether one of CommOnt's terms describes acts or diagrams, and not fluents.
func (o *Ontology) isStructural(id rdf.ID) bool {
	co := o.CommOnt
	return co.IsActClass(id) || slices.Contains([]rdf.ID{
		co.HasSender, co.HasReceiver, co.HasContent, co.InReplyTo, co.HasPart, co.Protocol, co.State, co.FinalState,
		co.Transition, co.HasInitialState, co.HasTransition, co.HasCommAct, co.HasNextState,
	}, id)
}

func (f *Influence) has(id rdf.ID) bool { return id != 0 && f.touched[f.KB.Representative(id)] }

// touch marks a term, and all that describes it: a fluent copies that from its content.
func (f *Influence) touch(id rdf.ID) {
	for queue := []rdf.ID{id}; len(queue) > 0; queue = queue[1:] {
		x := f.KB.Representative(queue[0])
		if f.touched[x] {
			continue
		}
		f.touched[x] = true
		for _, t := range f.view.About(x) {
			if !f.shipped[x] || f.KB.IsAsserted(t) && !f.supplied[t] {
				queue = append(queue, t.P, t.O)
			}
		}
	}
}

// touchFluents marks the terms that the fluents themselves are described in.
func (f *Influence) touchFluents() {
	f.touched[rdf.OWLThing], f.touched[rdf.RDFSLabel] = true, true
	for _, id := range f.CommOnt.Terms {
		if !f.isStructural(id) {
			f.touch(id)
		}
		if !f.isStructural(id) || id == f.CommOnt.HasContent {
			f.touchValues(id)
		}
	}
	for _, t := range f.frame.Triples() {
		if f.Terms.IsBlank(t.S) && !f.supplied[t] && (t.P == rdf.RDFSSubClassOf || t.P == rdf.OWLEquivalentClass) {
			f.touch(t.S)
		}
	}
}

// touchValues marks the values that a property, or one below it, has or is restricted to.
func (f *Influence) touchValues(property rdf.ID) {
	for t := range f.KB.Match(0, property, 0) {
		f.touch(t.O)
	}
	for _, p := range append(f.KB.Subjects(rdf.RDFSSubPropertyOf, property), property) {
		for _, class := range f.KB.Objects(p, rdf.RDFSRange) {
			f.touch(class)
		}
		for _, restriction := range f.KB.Subjects(rdf.OWLOnProperty, p) {
			for _, t := range f.frame.About(restriction) {
				if t.P != rdf.OWLOnProperty {
					f.touch(t.O)
				}
			}
		}
	}
}

// followRules marks what the user's axioms and rules conclude from what is marked.
// It reports false if that may be an equality or a contradiction, which bears on everything.
func (f *Influence) followRules() bool {
	waiting := slices.DeleteFunc(slices.Concat(f.Rules, f.StepRules), func(r rules.Rule) bool {
		axiom, ok := f.compiled.AxiomOf(r)
		return ok && (f.supplied[axiom.Source] || f.restates(axiom))
	})
	isTouched := func(a rules.Atom) bool { return f.has(a.Predicate) || f.IsStepTerm(a.Predicate) }
	for before := -1; before != len(f.touched); {
		before, f.fired = len(f.touched), nil
		for _, r := range waiting {
			if !slices.ContainsFunc(r.Body, isTouched) && !f.waitsForStep(r) {
				continue
			}
			if len(r.Head) == 0 || slices.ContainsFunc(r.Head, func(a rules.Atom) bool { return a.Predicate == rdf.OWLSameAs }) {
				return false
			}
			f.touchConclusions(r)
			f.fired = append(f.fired, r)
		}
	}
	return true
}

// restates reports whether an axiom is the classifier's, and so only follows from those that are stated.
func (f *Influence) restates(a owl.Axiom) bool {
	return a.Source == (rdf.Triple{}) && !slices.ContainsFunc(a.Args, func(e owl.Expr) bool {
		_, isAtomOfRule := f.Schema.ClassExpression(e.ID)
		return e.Op == owl.OpClass && isAtomOfRule
	})
}

func (f *Influence) touchConclusions(r rules.Rule) {
	for _, a := range r.Head {
		if f.touch(a.Predicate); f.CommOnt.IsDynamic(a.Predicate) {
			// A rule may make a fluent of any individual that it reads or names.
			f.touch(f.CommOnt.CommunicationAct)
		}
	}
}
