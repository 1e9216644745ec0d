package ontology

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/proof"
	"github.com/parley-reasoner/parley/rules"
)

// Layer proves the facts of one knowledge base, and puts the engine's steps into the user's words.
type Layer struct {
	*Prover
	KB *kb.KB
	// Leaf explains an assertion, or a fact that Given accepts.
	Leaf func(rdf.Triple) []int
	// The rest may be nil. Given accepts the facts that an overlay has from another layer.
	Given func(rdf.Triple) bool
	// Real returns the term to show in place of one.
	Real func(rdf.ID) rdf.ID
	// Reading says what a term that a rule has matched stands for, if its name does not.
	Reading func(rdf.ID) []int
	// Focus prepares the built-ins for a search.
	Focus func()

	proved map[rdf.Triple][]int
}

// Prove adds the proof of a fact. For a working note of OWL's rules it returns what the note rests on.
func (l *Layer) Prove(t rdf.Triple) []int {
	if steps, known := l.proved[t]; known {
		return steps
	}
	return l.search(func() (*kb.Step, error) { return l.KB.Prove(l.ctx, t, l.Given) })
}

// ProveInconsistency adds the proof that a constraint is broken.
func (l *Layer) ProveInconsistency() []int {
	return l.search(func() (*kb.Step, error) {
		conflicts, err := l.KB.Conflicts(l.ctx, 1)
		if len(conflicts) == 0 {
			return nil, cmp.Or(err, kb.ErrNoProof)
		}
		return l.KB.ProveConflict(l.ctx, conflicts[0], l.Given)
	})
}

// search finds a proof and adds its steps, without recursion, since it may be very deep.
func (l *Layer) search(find func() (*kb.Step, error)) []int {
	if l.Focus != nil {
		l.Focus()
	}
	root, err := find()
	if l.Failed(err) {
		return nil
	}
	if l.proved == nil {
		l.proved = map[rdf.Triple][]int{}
	}
	type visit struct {
		step          *kb.Step
		shown, folded []*kb.Step
		next          int
	}
	open := func(step *kb.Step) visit {
		shown, folded := l.unfold(step)
		return visit{step: step, shown: shown, folded: folded}
	}
	for stack := []visit{open(root)}; len(stack) > 0 && !l.Failed(l.ctx.Err()); {
		top := &stack[len(stack)-1]
		if top.next == len(top.shown) {
			l.proved[top.step.Fact], stack = l.add(top.step, top.shown, top.folded), stack[:len(stack)-1]
			continue
		}
		premise := top.shown[top.next]
		top.next++
		if _, known := l.proved[premise.Fact]; !known {
			stack = append(stack, open(premise))
		}
	}
	return l.proved[root.Fact]
}

// unfold returns the premises to show for a step, and the steps between that are
// folded into it: working notes, and the parts of a path of one transitive property.
func (l *Layer) unfold(step *kb.Step) (shown, folded []*kb.Step) {
	seen := map[*kb.Step]bool{}
	for stack := []*kb.Step{step}; len(stack) > 0; {
		s := stack[len(stack)-1]
		switch stack = stack[:len(stack)-1]; {
		case seen[s]:
		case s == step || len(s.Premises) > 0 && l.isNote(s.Fact) || s.Rule == step.Rule && joinsPaths(s) && joinsPaths(step):
			premises := l.grounds(s)
			folded, stack = append(folded, s), append(stack, premises...)
			if slices.Reverse(stack[len(stack)-len(premises):]); joinsPaths(s) && s.Premises[0].Fact.S != s.Fact.S {
				slices.Reverse(stack[len(stack)-2:])
			}
		default:
			shown = append(shown, s)
		}
		seen[s] = true
	}
	return shown, folded[1:]
}

// grounds returns the premises of a step, but for those that only made the rules look at its individuals.
func (l *Layer) grounds(s *kb.Step) []*kb.Step {
	if s.Reason == kb.Derived {
		if count, ok := l.compiled.Grounds(*s.Rule); ok {
			return s.Premises[:count]
		}
	}
	return s.Premises
}

// joinsPaths reports whether a step concludes p(x, z) from p(x, y) and p(y, z).
func joinsPaths(s *kb.Step) bool {
	if s.Reason != kb.Derived || len(s.Premises) != 2 || len(s.Calls) > 0 {
		return false
	}
	t, a, b := s.Fact, s.Premises[0].Fact, s.Premises[1].Fact
	if a.S != t.S {
		a, b = b, a
	}
	return a.P == t.P && b.P == t.P && a.S == t.S && a.O == b.S && b.O == t.O
}

// isNote reports whether a fact is in a class or property that OWL's rules made for their own use.
func (p *Prover) isNote(t rdf.Triple) bool {
	if _, isExpression := p.Schema.ClassExpression(t.O); t == (rdf.Triple{}) || isExpression && t.P == rdf.Type {
		return false
	}
	if p.Terms.IsLiteral(t.S) {
		t.S = rdf.OWLThing
	}
	return rl.IsAuxiliary(p.Terms, t)
}

func (l *Layer) real(id rdf.ID) rdf.ID {
	if l.Real == nil {
		return id
	}
	return l.Real(id)
}

// RealFact returns a fact in the terms to show.
func (l *Layer) RealFact(t rdf.Triple) rdf.Triple {
	return rdf.Triple{S: l.real(t.S), P: t.P, O: l.real(t.O)}
}

func (l *Layer) add(s *kb.Step, shown, folded []*kb.Step) []int {
	if s.Reason == kb.Asserted || s.Reason == kb.Given {
		return l.Leaf(s.Fact)
	}
	step := proof.Step{Claim: "the ontology is inconsistent"}
	if s.Fact != (rdf.Triple{}) {
		step = l.Claim(l.RealFact(s.Fact))
	}
	var premises []int
	for _, premise := range shown {
		premises = append(premises, l.proved[premise.Fact]...)
	}
	for _, inner := range folded {
		if inner.Reason == kb.Derived {
			if a, ok := l.compiled.AxiomOf(*inner.Rule); ok {
				premises = append(premises, l.Axiom(a)...)
			}
			premises = append(premises, l.tacit(*inner.Rule)...)
		}
	}
	if s.Reason == kb.Derived {
		premises = append(premises, l.tacit(*s.Rule)...)
	}
	switch {
	case l.isNote(s.Fact):
		return premises
	case s.Reason == kb.Derived:
		return l.addDerived(step, s, premises)
	}
	step.Reason = proof.Equality
	step.Rule, step.Text = equalityRule(s)
	return l.Add(step, premises...)
}

// equalityRule names the rules of the W3C's table 4 that a step stands for.
func equalityRule(s *kb.Step) (name, text string) {
	switch {
	case s.Reason == kb.Reflexive:
		return "eq-ref", "everything is the same as itself"
	case s.Reason == kb.Linked && len(s.Premises) == 1:
		return "eq-sym", "sameAs holds both ways"
	case s.Reason == kb.Linked:
		return "eq-trans", "a chain of sameAs, each read either way, joins them"
	}
	var names []string
	from := s.Premises[0].Fact
	for i, differs := range []bool{from.S != s.Fact.S, from.P != s.Fact.P, from.O != s.Fact.O} {
		if differs {
			names = append(names, "eq-rep-"+"spo"[i:i+1])
		}
	}
	return strings.Join(names, ", "), "what holds under one name holds under another"
}

func (l *Layer) addDerived(step proof.Step, s *kb.Step, premises []int) []int {
	step.Reason, step.Rule = proof.ByAxiom, s.Rule.Name
	if axiom, ok := l.compiled.AxiomOf(*s.Rule); ok {
		own := l.Axiom(axiom)
		if axiom.Source == (rdf.Triple{}) {
			return l.Add(step, append(premises, own...)...)
		}
		step.Text = l.steps[own[0]].Claim
		return l.placed(l.Add(step, slices.DeleteFunc(premises, func(n int) bool { return n == own[0] })...), axiom.Source)
	}
	written, isWritten := l.writtenAs(s.Rule)
	if !isWritten {
		return l.Add(step, premises...)
	}
	step.Reason, step.Text = proof.ByRule, written.Format(l.Name)
	if spellsRule(step.Rule) {
		step.Rule = ""
	}
	step.File, step.Line = written.Source.File, written.Source.Line
	for _, call := range s.Calls {
		// The others are how literals are compared by value.
		if slices.ContainsFunc(written.Body, func(a rules.Atom) bool { return a.Predicate == call.Predicate }) {
			claim := call.Format(func(id rdf.ID) string { return l.Name(l.real(id)) })
			premises = append(premises, l.Add(proof.Step{Claim: claim, Reason: proof.Computed})...)
		}
	}
	return l.Add(step, append(premises, l.readings(s)...)...)
}

func (l *Layer) readings(s *kb.Step) (steps []int) {
	if l.Reading == nil {
		return nil
	}
	for _, premise := range s.Premises {
		steps = append(steps, l.Reading(premise.Fact.O)...)
	}
	for _, call := range s.Calls {
		for _, arg := range call.Args {
			steps = append(steps, l.Reading(arg.ID)...)
		}
	}
	return steps
}

// spellsRule reports whether a name is the text of a rule, which stands in for the name that it lacks.
func spellsRule(name string) bool {
	return strings.Contains(name, "(") && (strings.Contains(name, "->") || strings.Contains(name, "=>") || strings.ContainsAny(name, "→⇒⟶"))
}

// writtenAs returns a running rule as its author wrote it. It reports false for one of OWL's.
func (p *Prover) writtenAs(running *rules.Rule) (rules.Rule, bool) {
	sameAtom := func(a, b rules.Atom) bool { return a.Predicate == b.Predicate && slices.Equal(a.Args, b.Args) }
	var alike []rules.Rule
	for _, list := range [][]rules.Rule{p.statedRules, p.textRules} {
		for _, r := range list {
			if r.Name != running.Name || !slices.EqualFunc(r.Head, running.Head, sameAtom) {
				continue
			}
			// Copies of a rule share its head.
			if len(r.Head) > 0 && &r.Head[0] == &running.Head[0] {
				return r, true
			}
			if r.Source == running.Source {
				alike = append(alike, r)
			}
		}
	}
	if len(alike) == 1 {
		return alike[0], true
	}
	return *running, len(alike) > 0 || running.Source != (rdf.Position{})
}
