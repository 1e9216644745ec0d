package ontology

import (
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/rules"
)

// Merges finds the individuals that are equal only because a cardinality axiom
// allows one value where there are two. OWL takes that for a way of saying that
// they are the same; between actors, states or acts it is a slip. The view is of
// the ontology with the added facts, and findings are listed by representative.
func (o *Ontology) Merges(ctx context.Context, view *View, added []rdf.Triple) (map[rdf.ID]finding.List, error) {
	if len(view.KB.EqualGroups()) == 0 {
		return nil, nil
	}
	// Reason again, with each such axiom noting who has two values in place of merging them.
	noting := slices.Clone(o.Rules)
	var clashes []clash
	for i, r := range o.compiled.Rules {
		if c, ok := o.clashIn(r); ok {
			noting[i].Head = []rules.Atom{rules.Property(c.note, c.holder, r.Head[0].Args[0])}
			clashes = append(clashes, c)
		}
	}
	program, err := kb.Compile(noting)
	if err != nil {
		return nil, err
	}
	apart, err := o.materialize(ctx, program, added...)
	if err != nil {
		return nil, err
	}
	merges, searches := map[rdf.ID]finding.List{}, 0
	for _, c := range clashes {
		var holders []rdf.ID
		for t := range apart.Match(0, c.note, 0) {
			holders = append(holders, t.S)
		}
		for _, holder := range slices.Compact(holders) {
			values := apart.Objects(holder, c.note)
			if f := o.merged(view, c, holder, values, &searches); f != nil {
				merged := view.KB.Representative(values[0])
				merges[merged] = append(merges[merged], f)
			}
		}
	}
	return merges, nil
}

// clash is a rule that merges two values of a property.
type clash struct {
	property rdf.ID
	// inverse says that the values are subjects, and the holder their common object.
	inverse bool
	holder  rules.Term
	note    rdf.ID
}

func (o *Ontology) clashIn(r rules.Rule) (clash, bool) {
	if len(r.Head) != 1 || r.Head[0].Predicate != rdf.OWLSameAs || r.Name == "prp-key" {
		return clash{}, false
	}
	for _, atom := range r.Body {
		at := slices.Index(atom.Args, r.Head[0].Args[1])
		if atom.Kind != rules.PropertyAtom || at < 0 {
			continue
		}
		// An inverse-functional property of the user's is there to identify things.
		if inverse := at == 0; !inverse || o.CommOnt.Has(atom.Predicate) {
			return clash{atom.Predicate, inverse, atom.Args[1-at], o.Terms.NewBlank()}, true
		}
	}
	return clash{}, false
}

// merged says what is wrong with a holder's values being one individual, or returns nil if nothing is.
func (o *Ontology) merged(view *View, c clash, holder rdf.ID, values []rdf.ID, searches *int) *finding.Finding {
	co, severity := o.CommOnt, finding.Error
	named := slices.DeleteFunc(slices.Clone(values), o.Terms.IsBlank)
	isA := func(classes ...rdf.ID) bool {
		return slices.ContainsFunc(classes, func(class rdf.ID) bool { return view.Is(values[0], class) })
	}
	switch {
	case c.property == co.HasCommAct, c.property == co.HasNextState, c.property == co.HasInitialState, c.property == co.HasTransition:
	case c.property == co.HasContent && len(o.Asserted().With(holder, c.property)) > 1:
		severity = finding.Warning
	case len(named) < 2:
		return nil
	case isA(co.Actor, co.State, co.Transition, co.CommunicationAct):
		values = named
	default:
		return nil
	}
	problem := fmt.Sprintf("has %s for %s", o.List(values...), o.Name(c.property))
	if c.inverse {
		problem = fmt.Sprintf("is the %s of %s", o.Name(c.property), o.List(values...))
	}
	cure := "keep just one"
	switch {
	case c.inverse:
		cure = "remove the axiom that makes " + o.Name(c.property) + " inverse functional"
	case c.property == co.HasNextState:
		cure = "make a transition for each next state"
	case c.property == co.HasCommAct:
		cure = "make a transition for each act, or one act with the others as its hasPart"
	case c.property == co.HasContent:
		cure = "make an act for each content, or allow its class several"
	}
	if places := o.filesOf(holder, c.property, values, searches); places != "" {
		cure = places + ". If one file is an old copy or output, move it out of the input; else " + cure
	}
	return o.Finding(severity, finding.Merged, holder, problem+", where only one is allowed, so OWL would make them the same individual", cure)
}

// filesOf says where each of a subject's values is stated, or nothing if one file has them all.
func (o *Ontology) filesOf(subject, property rdf.ID, values []rdf.ID, searches *int) string {
	// Each search reads every triple, and the first few show what is amiss.
	const mostSearches = 20
	if *searches++; *searches > mostSearches {
		return ""
	}
	var places []string
	inFile := map[string]int{}
	for i, t := range o.Triples {
		if t.S == subject && t.P == property && slices.Contains(values, t.O) {
			at := o.position(i)
			places = append(places, fmt.Sprintf("%s has %s", at, o.Name(t.O)))
			inFile[at.File]++
		}
	}
	for _, stated := range inFile {
		if stated >= len(values) {
			return ""
		}
	}
	if len(inFile) < 2 {
		return ""
	}
	return sentenceList(places)
}
