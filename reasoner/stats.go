package reasoner

import (
	"slices"
	"time"
)

// Stats is how large the work so far was, and how long it took.
type Stats struct {
	Sizes  []Size
	Phases []Phase
}

// Size is a number of things.
type Size struct {
	Name  string
	Count int
}

// Phase is the time spent on one kind of work.
type Phase struct {
	Name string
	Time time.Duration
}

// Stats returns the sizes and times of the calls so far.
func (r *Reasoner) Stats() Stats {
	defer r.hold()()
	r.ontology = r.ontology.Current()
	o := r.ontology
	sizes := []Size{
		{"documents", len(o.Documents)},
		{"triples", len(o.Triples)},
		{"terms", o.Terms.Len()},
		{"axioms", len(o.Schema.Axioms)},
		{"rules", len(o.Rules) + len(o.StepRules)},
	}
	return Stats{Sizes: append(sizes, r.protocolSizes()...), Phases: slices.Clone(r.phases)}
}

func (r *Reasoner) protocolSizes() []Size {
	if r.model == nil {
		return r.monitored.sizes
	}
	protocols, nodes := r.model.Protocols(), 0
	for _, p := range protocols {
		nodes += p.Nodes()
	}
	return []Size{{"protocols", len(protocols)}, {"fluents", r.model.Fluents().Len() - 1}, {"nodes", nodes}}
}

// TermBytes returns about how much memory the terms take, with those that no fact has any longer.
// To free those, let a [Reasoner.Fork] from before the changes [Reasoner.Inherit] them.
func (r *Reasoner) TermBytes() int {
	defer r.hold()()
	return r.ontology.Terms.Bytes()
}

// begin starts a phase, and returns the function that ends it.
func (r *Reasoner) begin(name string) (end func()) {
	if r.options.OnPhase != nil {
		r.options.OnPhase(name)
	}
	at, start := r.phaseNumber(name), time.Now()
	return func() { r.phases[at].Time += time.Since(start) }
}

// phaseNumber returns the place of a phase among those so far, to which it adds a new one.
func (r *Reasoner) phaseNumber(name string) int {
	at := slices.IndexFunc(r.phases, func(p Phase) bool { return p.Name == name })
	if at < 0 {
		at, r.phases = len(r.phases), append(r.phases, Phase{Name: name})
	}
	return at
}
