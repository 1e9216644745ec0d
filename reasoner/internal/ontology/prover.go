package ontology

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/proof"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// Prover puts one proof together, from the steps of one or more [Layer]s. Its
// methods return the numbers of steps. After a failure they return none, and
// [Prover.Finish] has the error.
type Prover struct {
	*Ontology
	// Base proves the facts of the ontology's own knowledge base.
	Base *Layer

	// given is the ontology without any rule that only asks the question.
	given *Ontology

	ctx   context.Context
	err   error
	steps []proof.Step
	// leaves finds the steps that have no premises, and axioms those that state or classify one.
	leaves map[leaf]int
	axioms map[string]int
	// sources holds the triple at whose line each step is to be placed.
	sources map[int]rdf.Triple
	// fluents holds the individuals that play fluents, as traces print them.
	fluents map[rdf.ID]string
	// datatypes holds the axiom that defines each, once one is needed.
	datatypes map[rdf.ID]owl.Axiom
}

type leaf struct {
	claim, text string
	fact        rdf.Fact
}

// NewProver begins a proof. The ontology must be current.
func (o *Ontology) NewProver(ctx context.Context) *Prover {
	p := &Prover{
		Ontology: o, given: o, ctx: ctx,
		leaves: map[leaf]int{}, axioms: map[string]int{}, sources: map[int]rdf.Triple{}, fluents: map[rdf.ID]string{},
	}
	p.Base = &Layer{Prover: p, KB: o.KB, Leaf: p.assertion}
	return p
}

// Failed records an error, unless that is nil, and reports whether there has been one.
func (p *Prover) Failed(err error) bool {
	p.err = cmp.Or(p.err, err)
	return p.err != nil
}

// Plays records the fluent that an individual plays, as traces print it.
func (p *Prover) Plays(x rdf.ID, fluent string) { p.fluents[x] = fluent }

// Name is [Ontology.Name] that also knows fluents, class expressions and made-up individuals.
func (p *Prover) Name(id rdf.ID) string {
	if text, plays := p.fluents[id]; plays && p.FirstTriple(id) < 0 {
		return text
	}
	if !p.Terms.IsBlank(id) {
		return cmp.Or(p.ruleTermName(id), p.Ontology.Name(id))
	}
	if e, isClass := p.Schema.ClassExpression(id); isClass && e.ID != id {
		// Its parts are not spelled out in turn, since a shared one could double the length at each level.
		return "(" + e.Format(p.Ontology.Name) + ")"
	}
	if name := p.Ontology.Name(id); name != "[]" {
		return name
	}
	return "_:" + p.Terms.Value(id)
}

// ruleTermName returns the name of a term that only rules use, with a prefix that they need not declare, or "".
func (p *Prover) ruleTermName(id rdf.ID) string {
	if !p.Terms.IsIRI(id) || p.options.Names == names.StyleIRI {
		return ""
	}
	namespace, local := commont.Split(p.Terms.Value(id))
	prefix := map[string]string{
		commont.StepNamespace: "step", builtin.NamespaceSWRLB: "swrlb", builtin.NamespaceSWRLM: "swrlm", builtin.NamespaceSWRLX: "swrlx",
	}[namespace]
	switch {
	case prefix != "":
		return prefix + ":" + local
	case p.IsStepTerm(id):
		return "co:" + local
	}
	return ""
}

// Claim returns a step that claims a fact, and has no reason yet.
func (p *Prover) Claim(t rdf.Triple) proof.Step {
	verb := "a"
	if t.P != rdf.Type {
		verb = p.Name(t.P)
	}
	return proof.Step{Claim: p.Name(t.S) + " " + verb + " " + p.Name(t.O), Fact: p.Terms.Fact(commont.Rewrite(t, p.Mapping.Outward))}
}

// Add appends a step with some premises, of which it drops any repeats.
func (p *Prover) Add(step proof.Step, premises ...int) []int {
	seen := make(map[int]bool, len(premises))
	for _, n := range premises {
		if !seen[n] {
			seen[n], step.Premises = true, append(step.Premises, n)
		}
	}
	step.ID = len(p.steps)
	if key := (leaf{step.Claim, step.Text, step.Fact}); len(premises) == 0 {
		if known, isKnown := p.leaves[key]; isKnown {
			return []int{known}
		}
		p.leaves[key] = step.ID
	}
	p.steps = append(p.steps, step)
	return []int{step.ID}
}

// Read adds a fact that comes from how protocols are understood.
func (p *Prover) Read(t rdf.Triple, why string, premises ...int) []int {
	step := p.Claim(t)
	step.Reason, step.Text = proof.Read, why
	return p.Add(step, premises...)
}

// Say is [Prover.Read] for a claim that is no fact.
func (p *Prover) Say(claim, why string, premises ...int) []int {
	return p.Add(proof.Step{Claim: claim, Reason: proof.Read, Text: why}, premises...)
}

// Step returns a step that has been added, to be changed before the next is.
func (p *Prover) Step(n int) *proof.Step { return &p.steps[n] }

// placed has a step placed where a triple is written.
func (p *Prover) placed(step []int, source rdf.Triple) []int {
	p.sources[step[0]] = source
	return step
}

// assertion explains what the knowledge base was told: by a document, or for an axiom's sake.
func (p *Prover) assertion(t rdf.Triple) []int {
	var premises []int
	axiom, fromAxiom := p.compiled.AxiomOfFact(t)
	if fromAxiom = fromAxiom && p.supplied[t]; fromAxiom {
		premises = p.Axiom(axiom)
	}
	step := p.Claim(t)
	switch {
	case p.isNote(t):
		return premises
	case fromAxiom:
		step.Reason, step.Rule = proof.ByAxiom, "assertion"
		return p.Add(step, premises...)
	}
	step.Reason = proof.Stated
	return p.placed(p.Add(step), t)
}

// Axiom adds an axiom: where it is stated, or else the stated ones from which the classifier inferred it.
func (p *Prover) Axiom(a owl.Axiom) []int {
	a, saysMore := p.bridge.Origin(a)
	if !saysMore || p.isDefinition(a) {
		return nil
	}
	step := proof.Step{Claim: a.Format(p.Name), Reason: proof.Stated}
	key := fmt.Sprint(step.Claim, a.Source)
	if _, known := p.axioms[key]; !known {
		var premises []int
		if a.Source == (rdf.Triple{}) {
			step.Reason = proof.Classified
			for _, stated := range p.justify(a) {
				premises = append(premises, p.Axiom(stated)...)
			}
		}
		p.axioms[key] = p.placed(p.Add(step, premises...), a.Source)[0]
	}
	return []int{p.axioms[key]}
}

// isDefinition reports whether an axiom only ties a blank node to the class expression that it spells.
func (p *Prover) isDefinition(a owl.Axiom) bool {
	return a.Source == (rdf.Triple{}) && slices.ContainsFunc(a.Args, func(e owl.Expr) bool {
		spelled, isSpelled := p.Schema.ClassExpression(e.ID)
		return e.Op == owl.OpClass && isSpelled && slices.ContainsFunc(a.Args, spelled.Equal)
	})
}

// Finish returns the proof of a step, without the steps that it does not need.
func (p *Prover) Finish(conclusion []int) (*proof.Proof, error) {
	if p.err != nil {
		return nil, p.err
	}
	p.place()
	steps := p.steps[:conclusion[0]+1]
	needed := make([]bool, len(steps))
	needed[conclusion[0]] = true
	for _, step := range slices.Backward(steps) {
		for _, n := range step.Premises {
			needed[n] = needed[n] || needed[step.ID]
		}
	}
	whole, numbers := &proof.Proof{Incomplete: !p.given.IsComplete()}, make([]int, len(steps))
	for _, step := range steps {
		if needed[step.ID] {
			numbers[step.ID], step.ID = len(whole.Steps), len(whole.Steps)
			for i, n := range step.Premises {
				step.Premises[i] = numbers[n]
			}
			whole.Steps = append(whole.Steps, step)
		}
	}
	return whole, nil
}

// place finds the lines of all the steps in one pass over the triples. The user's documents come first.
func (p *Prover) place() {
	subjects, numbers := make([]bool, p.Terms.Len()), map[rdf.Triple]int{}
	for _, t := range p.sources {
		subjects[t.S], numbers[t] = true, -1
	}
	for i, t := range p.Triples {
		if !subjects[t.S] {
			continue
		}
		if at, wanted := numbers[t]; wanted && (at < 0 || p.Documents[p.DocumentOf(at)].IsEmbedded()) {
			numbers[t] = i
		}
	}
	for n, t := range p.sources {
		at := p.position(numbers[t])
		p.steps[n].File, p.steps[n].Line = at.File, at.Line
	}
}
