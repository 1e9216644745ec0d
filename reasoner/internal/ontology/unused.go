package ontology

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/finding"
)

// IsComplete reports whether reasoning has used all of every axiom.
func (o *Ontology) IsComplete() bool { return len(o.Schema.Malformed) == 0 && len(o.unused()) == 0 }

// Incomplete reports the axioms that keep the ontology from being complete: malformed, or not fully used.
func (o *Ontology) Incomplete() finding.List {
	isOther := func(f *finding.Finding) bool { return f.Code != finding.MalformedAxiom }
	return append(slices.DeleteFunc(slices.Clone(o.Remarks), isOther), o.UnusedAxioms()...)
}

// unused is the one place that knows what the reasoners leave out between them.
func (o *Ontology) unused() []owl.Unused { return append(o.unusedByRules(), o.renamedVocabulary()...) }

// renamedVocabulary returns the equalities that give a datatype, or a term that spells axioms,
// another name. Facts are copied to that name, but no literal or axiom is read through it.
func (o *Ontology) renamedVocabulary() (found []owl.Unused) {
	if o.KB == nil {
		return nil
	}
	isMeaningful := func(id rdf.ID) bool {
		return o.Terms.IsIRI(id) && (owl.IsSchemaPredicate(id) || xsd.IsKnown(o.Terms.Value(id)))
	}
	for _, group := range o.KB.EqualGroups() {
		if at := slices.IndexFunc(group, isMeaningful); at >= 0 {
			a, b := group[at], group[(at+1)%len(group)]
			source := rdf.Triple{S: a, P: rdf.OWLSameAs, O: b}
			if !o.KB.IsAsserted(source) {
				source.S, source.O = b, a
			}
			same := owl.Axiom{Kind: owl.SameIndividual, Args: []owl.Expr{owl.Individual(source.S), owl.Individual(source.O)}, Source: source}
			found = append(found, owl.Unused{Axiom: same, Partial: true, Reason: "a term of the standard vocabularies has its meaning only under its own name"})
		}
	}
	return found
}

func (o *Ontology) unusedByRules() []owl.Unused {
	if o.compiled == nil { // a terminology that has not been run
		if len(o.Classifier().Unused()) == 0 {
			return nil
		}
		o.compiled, _ = rl.Compile(o.Terms, o.Schema, nil)
	}
	isOurs := func(u owl.Unused) bool { return o.supplied[u.Axiom.Source] || o.describesProtocols(u.Axiom) }
	if !slices.ContainsFunc(o.compiled.Unused, func(u owl.Unused) bool { return !isOurs(u) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.compiled.UnusedAfterEL()), isOurs)
}

// UnusedAxioms reports the user's axioms of which reasoning may miss consequences.
func (o *Ontology) UnusedAxioms() finding.List {
	var found finding.List
	unused := o.unused()
	if len(unused) > 0 {
		o = o.Current() // for names and places
	}
	for _, u := range unused {
		extent := "not used"
		if u.Partial {
			extent = "used only in part"
		}
		text := o.quote(u.Axiom)
		found = append(found, &finding.Finding{
			Severity: finding.Note, Code: finding.UnusedAxiom, Position: o.positionOf(u.Axiom.Source), Subject: text,
			Problem: fmt.Sprintf("the axiom \"%s\" is %s, because %s", text, extent, u.Reason),
			Cure:    "state any consequence of it that you rely on",
		})
	}
	return found
}

// describesProtocols reports whether an axiom has only what acts are read from
// and contents are compared by, though rules cannot draw all that follows from it.
func (o *Ontology) describesProtocols(a owl.Axiom) bool {
	isStated := a.Source != rdf.Triple{} // the others stand for atoms of rules
	return o.CommOnt != nil && isStated &&
		(a.Kind == owl.SubClassOf || a.Kind == owl.EquivalentClasses || a.Kind == owl.ClassAssertion) && o.isDescription(a.Args)
}

func (o *Ontology) isDescription(exprs []owl.Expr) bool {
	return !slices.ContainsFunc(exprs, func(e owl.Expr) bool {
		switch e.Op {
		case owl.OpUnionOf, owl.OpComplementOf, owl.OpHasSelf, owl.OpInverseOf, owl.OpDatatypeRestriction:
			return true
		case owl.OpObjectProperty, owl.OpDataProperty:
			return !o.CommOnt.Has(e.ID)
		case owl.OpOneOf:
			return len(e.Args) > 1
		default:
			return e.N > 1 || !o.isDescription(e.Args)
		}
	})
}

// embeddedTriples returns the triples that come with the binary.
func (o *Ontology) embeddedTriples() map[rdf.Triple]bool {
	embedded := map[rdf.Triple]bool{}
	for _, d := range o.Documents {
		if d.IsEmbedded() {
			for _, t := range o.Triples[d.Start:d.End] {
				embedded[t] = true
			}
		}
	}
	return embedded
}
