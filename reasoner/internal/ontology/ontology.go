// Package ontology turns loaded documents into a knowledge base: it finds
// CommOnt in them, reads their axioms and rules, and runs those. It also knows
// what each term is called and where it was written, for messages.
package ontology

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/rules"
)

// Options say how to read an ontology.
type Options struct {
	// RuleFiles are paths of SWRL in text form.
	RuleFiles []string
	// StoredRules come before those. Like rules that are stated, they run only under OWL.
	StoredRules []persist.RuleText
	Builtins    rules.Builtins
	Names       names.Style
	Limits      kb.Options
}

// Ontology is an input with all that follows from it, fluents apart. It is not
// safe for concurrent use.
type Ontology struct {
	*Input
	Schema *owl.Schema
	KB     *kb.KB
	// Rules run in KB. StepRules speak of fluents, so they wait for a step: in KB,
	// they would bring back each fluent that an act terminates.
	Rules, StepRules []rules.Rule
	// Remarks are what the user should hear of how the input was read.
	Remarks finding.List

	options Options
	frame   *rdf.Index
	// asserted is made on first use.
	asserted *rdf.Index
	// The user's rules are stated in triples, or given as text.
	statedRules, textRules []rules.Rule
	ruleTexts              []ruleText
	compiled               *rl.Program
	program                *kb.Program
	// spared holds the classes right above each, while [Ontology.SparesClosure].
	spared map[rdf.ID][]rdf.ID
	// validTime is the hidden property from an individual to its time.
	validTime rdf.ID
	// conflict is an instance of itself wherever a constraint is broken. The engine
	// keeps that up to date, so an edit need not check the constraints again.
	conflict   rdf.ID
	backlog    *backlog
	naming     naming
	classifier *el.Reasoner
	// isPopulated is set once the ontology has had an individual or a rule.
	isPopulated bool
	bridge      el.Bridge
	bridgeScope rdf.Scope
	// madeFrom holds the classes that made-up individuals were made from.
	madeFrom map[rdf.ID][]owl.Expr
	// schemaProperties are those whose assertions make rules, under RDFS.
	schemaProperties map[rdf.ID]bool
	// See [Facts] for these.
	supplied           map[rdf.Triple]bool
	shipped, stepTerms map[rdf.ID]bool
}

// Read reads the axioms of an input, and the files of rules. The ontology has no
// rules or knowledge base until [Ontology.Run].
func Read(in *Input, options Options) (*Ontology, error) {
	o := &Ontology{Input: in, options: options, conflict: in.Terms.NewBlank(), validTime: in.Terms.NewBlank(), bridgeScope: in.Terms.NewScope()}
	o.index()
	if in.regime != OWL {
		o.readSchema(nil)
		return o, nil
	}
	o.readSchema(in.Triples)
	err := o.readRuleTexts()
	o.isPopulated = o.hasIndividuals(in.Triples)
	return o, err
}

// Run returns the ontology with its consequences drawn, but see [Ontology.Closed]. It leaves o as it was.
func (o *Ontology) Run(ctx context.Context) (*Ontology, error) {
	next := *o
	if o.regime != OWL {
		return &next, next.runWithoutOWL(ctx)
	}
	err := next.compile()
	if err == nil {
		next.spared = next.inclusionsToSpare(cmp.Or(o.options.Limits.MaxFacts, kb.DefaultMaxFacts))
		next.KB, err = next.materialize(ctx, next.program)
	}
	if err == nil && next.equatesSpared() {
		return next.Closed(ctx)
	}
	return &next, err
}

func (o *Ontology) index() {
	o.asserted, o.madeFrom = nil, map[rdf.ID][]owl.Expr{}
	o.naming = newNaming(o.Input, o.options.Names)
	o.learnNames(o.textRules)
}

// Asserted returns an index of the input's triples.
func (o *Ontology) Asserted() *rdf.Index {
	if o.asserted == nil {
		o.asserted = rdf.NewIndex(o.Triples)
	}
	return o.asserted
}

// readSchema reads the axioms in some triples, which include all of the frame.
func (o *Ontology) readSchema(triples []rdf.Triple) {
	o.frame = frameOf(o.Terms, triples)
	o.Schema, o.Remarks = owl.ReadSchema(o.Terms, o.frame), o.remarks()
	for _, m := range o.Schema.Malformed {
		o.Remarks = append(o.Remarks, &finding.Finding{
			Severity: finding.Warning, Code: finding.MalformedAxiom, Position: o.positionOf(m.Triple), Subject: o.Name(m.Triple.S),
			Problem: fmt.Sprintf("the %s of %s is left out of reasoning", o.Name(m.Triple.P), o.Name(m.Triple.S)), Cure: m.Message,
		})
	}
}

// compile joins the rules that the axioms stand for with those that the user wrote.
// Rules cannot tell that one definition implies another, so the classifier tells them.
func (o *Ontology) compile() error {
	written, err := o.writtenRules()
	if err != nil {
		return err
	}
	o.compiled, written = rl.Compile(o.Terms, o.Schema, written, o.classified(written)...)
	o.noticeUndeclared()
	o.Rules = slices.Clip(o.compiled.Rules)
	for _, r := range written {
		if o.waitsForStep(r) {
			o.StepRules = append(o.StepRules, r)
		} else {
			o.Rules = append(o.Rules, r)
		}
	}
	// A step may ask about pairs that only it has facts of.
	if slices.ContainsFunc(o.StepRules, func(r rules.Rule) bool { return slices.Contains(factsRead(r), rdf.OWLDifferentFrom) }) {
		o.Rules = append(o.Rules, o.compiled.Differences...)
	}
	o.noteSupplied()
	running := slices.Clip(o.Rules)
	for _, r := range o.Rules {
		if len(r.Head) == 0 {
			r.Head = []rules.Atom{rules.Class(o.conflict, rules.Const(o.conflict))}
			running = append(running, r)
		}
	}
	o.program, err = kb.Compile(running)
	return err
}

func (o *Ontology) waitsForStep(r rules.Rule) bool {
	return o.CommOnt != nil && slices.ContainsFunc(slices.Concat(r.Body, r.Head), func(a rules.Atom) bool {
		return len(r.Head) > 0 && o.CommOnt.IsDynamic(a.Predicate) || o.IsStepTerm(a.Predicate)
	})
}

// materialize runs rules over the asserted facts and some more.
func (o *Ontology) materialize(ctx context.Context, program *kb.Program, more ...rdf.Triple) (*kb.KB, error) {
	k := kb.New(o.Terms, o.options.Limits)
	k.AddRules(program)
	k.Assert(o.Triples...)
	k.Assert(o.compiledFacts()...)
	k.Assert(more...)
	return k, k.Update(ctx)
}

// IsStepTerm reports whether a term has a meaning only within a step: it is in
// the vocabulary of steps, or is one of CommOnt's built-ins.
func (o *Ontology) IsStepTerm(id rdf.ID) bool {
	if !o.Terms.IsIRI(id) {
		return false
	}
	iri := o.Terms.Value(id)
	return strings.HasPrefix(iri, commont.StepNamespace) || strings.HasPrefix(iri, commont.Namespace) && o.options.Builtins[iri] != nil
}

// Classifier returns the reasoner that compares descriptions. It knows the
// axioms about classes and properties.
func (o *Ontology) Classifier() *el.Reasoner {
	if o.classifier == nil {
		o.classifier = o.newClassifier()
	}
	return o.classifier
}

func (o *Ontology) newClassifier() *el.Reasoner {
	return el.New(o.Terms, append(slices.DeleteFunc(slices.Clone(o.Schema.Axioms), isAssertion), rl.Mirrored(o.Schema.Axioms)...))
}

func isAssertion(a owl.Axiom) bool {
	switch a.Kind {
	case owl.SameIndividual, owl.DifferentIndividuals, owl.ClassAssertion, owl.PropertyAssertion, owl.NegativePropertyAssertion:
		return true
	default:
		return false
	}
}

// StatedExpressions returns the anonymous classes that x is stated to belong to.
func (o *Ontology) StatedExpressions(x rdf.ID) []owl.Expr {
	exprs := slices.Clip(o.madeFrom[x])
	for _, alias := range o.KB.Aliases(x) {
		for _, t := range o.frame.With(alias, rdf.Type) {
			if e, ok := o.Schema.ClassExpression(t.O); ok {
				exprs = append(exprs, e)
			}
		}
	}
	return exprs
}

// State records the classes of a made-up individual, for [Ontology.StatedExpressions].
func (o *Ontology) State(x rdf.ID, classes []owl.Expr) {
	o.madeFrom[x] = append(o.madeFrom[x], classes...)
}
