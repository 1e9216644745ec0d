package ontology

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/rules"
)

// Edit is some changes to an ontology.
type Edit struct {
	// Changes are in order: of those to one triple, the last counts.
	Changes []Change
	// RemovedRules names rules that were given as text. AddedRules is more text.
	RemovedRules, AddedRules []string
	Prefixes                 []rdf.Prefix
}

// Change asserts or retracts a triple, which is in the user's IRIs.
type Change struct {
	rdf.Triple
	Retract bool
}

// backlog is the changes that a knowledge base has and its input still lacks, the latest first.
type backlog struct {
	changes []Change
	earlier *backlog
	size    int
}

// Apply returns the ontology with an edit made, and the changes that made a
// difference. It leaves o as it was. Changes to facts cost only what follows from
// them. After one to axioms or rules the frame is read again, but only the rules
// that differ are run.
func (o *Ontology) Apply(ctx context.Context, e Edit) (*Ontology, []Change, error) {
	edited, changes := o.stage(e.Changes)
	changesRules := len(e.RemovedRules)+len(e.AddedRules)+len(e.Prefixes) > 0 || o.mayChangeRules(changes)
	size := len(changes)
	if size == 0 && !changesRules {
		return o, nil, nil
	}
	if o.backlog != nil {
		size += o.backlog.size
	}
	next := new(*o)
	next.Input = o.respelled(e.Changes)
	next.backlog = &backlog{changes, o.backlog, size}
	next.KB = edited
	if !o.isPopulated && slices.ContainsFunc(changes, func(c Change) bool { return o.isAboutIndividual(c.Triple) }) {
		next.isPopulated, changesRules = true, true // The first individual needs rules that a terminology does not.
	}
	if changesRules {
		var err error
		if next, err = next.rebuild(ctx, e); err != nil {
			return nil, nil, err
		}
	}
	if err := next.KB.Update(ctx); err != nil {
		return nil, nil, err
	}
	const leastWorthClearing = 1 << 12
	if size > leastWorthClearing+len(o.Triples)/4 {
		next = next.Current()
	}
	return next, changes, nil
}

// triplesOf returns the triples that some changes retract, or else those that they assert.
func triplesOf(changes []Change, retracted bool) (triples []rdf.Triple) {
	for i, c := range changes {
		if c.Retract == retracted {
			triples = append(slices.Grow(triples, len(changes)-i), c.Triple)
		}
	}
	return triples
}

// stage returns a copy of the knowledge base with some changes made, and those that made a difference, in CommOnt's terms.
func (o *Ontology) stage(changes []Change) (*kb.KB, []Change) {
	kept, seen := make([]Change, 0, len(changes)), newTripleSet(o.Terms, len(changes))
	for _, c := range slices.Backward(changes) {
		c.Triple = commont.Rewrite(c.Triple, o.Mapping.Inward)
		if seen.add(c.Triple) && (!c.Retract || !o.supplied[c.Triple]) {
			kept = append(kept, c)
		}
	}
	slices.Reverse(kept)
	k := o.KB.Copy()
	k.Retract(triplesOf(kept, true)...)
	remaining := k.AssertionCount()
	k.Assert(triplesOf(kept, false)...)
	// The counts spare looking each triple up, unless some were so already.
	if made := o.KB.AssertionCount() - remaining + k.AssertionCount() - remaining; made < len(kept) {
		kept = slices.DeleteFunc(kept, func(c Change) bool { return c.Retract != (o.KB.IsAsserted(c.Triple) && !o.supplied[c.Triple]) })
	}
	if len(kept) < cap(kept)/2 {
		kept = slices.Clone(kept) // The backlog holds on to them.
	}
	return k, kept
}

// mayChangeRules reports whether changes may bear on the axioms, the rules, or what is read as CommOnt.
func (o *Ontology) mayChangeRules(changes []Change) bool {
	if o.regime != OWL {
		return slices.ContainsFunc(changes, func(c Change) bool { return o.schemaProperties[c.P] || o.shipped[c.S] })
	}
	return slices.ContainsFunc(changes, func(c Change) bool {
		return isInFrame(o.Terms, c.Triple) || o.supplied[c.Triple] || bearsOnRule(o.Terms, o.frame, c.Triple) || o.mayChangeUndeclared(c.Triple)
	}) || o.mayChangeSurvey(changes)
}

func (o *Ontology) mayChangeSurvey(changes []Change) bool {
	if len(o.Survey.Copies)+len(o.copies.Stored) > 0 {
		return len(changes) > 0
	}
	var recent [1 << 10]rdf.ID // Subjects and properties recur.
	for _, c := range changes {
		for _, id := range [...]rdf.ID{c.S, c.P, c.O} {
			place := &recent[int(id)%len(recent)]
			if *place != id && o.Terms.IsIRI(id) && o.Survey.MayChangeWith(o.Terms.Value(id)) {
				return true
			}
			*place = id
		}
	}
	return false
}

// Current returns the ontology with its triples, names and positions brought up
// to date. Only KB and [Ontology.Facts] are so between edits.
func (o *Ontology) Current() *Ontology {
	if o.backlog == nil {
		return o
	}
	next := *o
	next.Input, next.backlog = o.changed(o.backlog), nil
	next.index()
	if o.CommOnt != nil {
		next.classifier = nil // it has learnt of contents as they were
	}
	return &next
}

// rebuild reads the axioms and rules again, and moves the knowledge base over to
// them. The backlog and the knowledge base have the edit's changes already.
func (o *Ontology) rebuild(ctx context.Context, e Edit) (*Ontology, error) {
	in := *o.Input
	in.Prefixes = slices.Clip(in.Prefixes)
	in.AddPrefixes(e.Prefixes)
	next := *o
	next.Input, next.classifier, next.StepRules = &in, nil, nil
	if o.regime != OWL {
		return &next, next.rebuildWithoutOWL(e)
	}
	var err error
	if next.textRules, err = o.textRulesWithout(e.RemovedRules); err != nil {
		return nil, err
	}
	next.ruleTexts = o.ruleTextsWithout(e.RemovedRules)
	if o.CommOnt != nil || o.mayChangeSurvey(o.backlog.changes) {
		err = next.rereadAll(ctx)
	} else {
		next.rereadFrame()
	}
	for _, text := range e.AddedRules {
		if err == nil {
			err = next.addTextRules(ruleText{RuleText: persist.RuleText{File: "added rules", Text: text}})
		}
	}
	if err == nil {
		next.isPopulated = next.isPopulated || next.hasIndividuals(nil)
		err = next.compile()
	}
	if err != nil {
		return nil, err
	}
	next.KB.RemoveRules(o.program)
	next.KB.AddRules(next.program)
	next.KB.Retract(slices.DeleteFunc(slices.Clone(o.compiled.Facts), func(t rdf.Triple) bool { return next.frame.Has(t.S, t.P, t.O) })...)
	next.KB.Assert(next.compiled.Facts...)
	return &next, nil
}

// rereadFrame reads the axioms with the backlog applied, and leaves the rest of the input as it is.
func (o *Ontology) rereadFrame() {
	touched, added := o.backlog.net(o.Terms)
	o.naming.recent = names.New(o.Terms, added, names.Options{Prefixes: o.Prefixes})
	o.learnNames(o.textRules)
	o.readSchema(append(slices.DeleteFunc(slices.Clone(o.frame.Triples()), touched.has), added...))
}

// rereadAll clears the backlog and looks for CommOnt again, which may change any triple.
func (o *Ontology) rereadAll(ctx context.Context) error {
	o.Input, o.backlog = o.changed(o.backlog), nil
	before := slices.Clone(o.Triples)
	if err := o.findCommOntAgain(ctx); err != nil {
		return err
	}
	var respelled []rdf.Triple
	for i, t := range before {
		if o.Triples[i] != t {
			respelled = append(respelled, t)
		}
	}
	o.KB.Retract(respelled...)
	o.KB.Assert(o.Triples...)
	o.index()
	o.readSchema(o.Triples)
	return nil
}

func (o *Ontology) textRulesWithout(names []string) ([]rules.Rule, error) {
	kept := slices.Clone(o.textRules)
	for _, name := range names {
		isIt := func(r rules.Rule) bool { return r.Name == strings.TrimSpace(name) }
		switch {
		case slices.ContainsFunc(o.textRules, isIt):
			kept = slices.DeleteFunc(kept, isIt)
		case slices.ContainsFunc(o.statedRules, isIt):
			return nil, fmt.Errorf("the rule %q is stated in the ontology, so retract it as an axiom", name)
		default:
			return nil, fmt.Errorf("no rule is called %q", name)
		}
	}
	return kept, nil
}

// HasRulesOf reports whether only edits to facts lie between two states of an ontology.
func (o *Ontology) HasRulesOf(other *Ontology) bool { return o.program == other.program }
