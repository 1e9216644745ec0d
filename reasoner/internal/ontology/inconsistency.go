package ontology

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
)

// IsConsistent reports whether the ontology's knowledge base, or an overlay on it, breaks no constraint.
func (o *Ontology) IsConsistent(k *kb.KB) bool {
	return !k.Has(rdf.Triple{S: o.conflict, P: rdf.Type, O: o.conflict})
}

// Inconsistencies reports the first few contradictions in the ontology's
// knowledge base, or in an overlay on it.
func (o *Ontology) Inconsistencies(ctx context.Context, k *kb.KB) (finding.List, error) {
	const most = 10
	if o.IsConsistent(k) {
		return nil, nil
	}
	conflicts, err := k.Conflicts(ctx, most)
	if err != nil {
		return nil, err
	}
	var found finding.List
	for i, c := range conflicts {
		// A constraint on two values is broken by them in either order.
		if !slices.ContainsFunc(conflicts[:i], func(earlier kb.Conflict) bool { return haveSameFacts(earlier, c) }) {
			found = append(found, o.inconsistency(c))
		}
	}
	return found, nil
}

func haveSameFacts(a, b kb.Conflict) bool {
	return a.Rule.Name == b.Rule.Name && len(a.Facts) == len(b.Facts) &&
		!slices.ContainsFunc(a.Facts, func(t rdf.Triple) bool { return !slices.Contains(b.Facts, t) })
}

func (o *Ontology) inconsistency(c kb.Conflict) *finding.Finding {
	broken, place := fmt.Sprintf("the rule %q", c.Rule.Name), c.Rule.Source
	axiom, ok := o.compiled.AxiomOf(c.Rule)
	if axiom, _ = o.bridge.Origin(axiom); ok && axiom.Source == (rdf.Triple{}) {
		broken = fmt.Sprintf("what follows from the axioms, \"%s\"", o.quote(axiom))
	} else if ok {
		broken, place = fmt.Sprintf("the axiom \"%s\"", o.quote(axiom)), o.positionOf(axiom.Source)
	} else if c.Rule.Source == (rdf.Position{}) {
		broken = "OWL's rule " + c.Rule.Name
	}
	var facts []string
	for _, t := range c.Facts {
		if !rl.IsAuxiliary(o.Terms, t) {
			facts = append(facts, o.sentence(t))
		}
	}
	f := &finding.Finding{
		Severity: finding.Error, Code: finding.Inconsistent, Position: place,
		Problem: "the ontology is inconsistent", Cure: "correct the individual, or remove the axiom; parley explain --inconsistency shows how it comes about",
	}
	if len(c.Facts) > 0 && !rl.IsAuxiliaryTerm(o.Terms, c.Facts[0].S) {
		x := c.Facts[0].S
		f.Subject, f.Position = o.Name(x), cmp.Or(o.Position(x), place)
		f.Problem += fmt.Sprintf(": %s breaks %s", f.Subject, broken)
		if aliases := o.KB.Aliases(x); len(aliases) > 1 {
			facts = append(facts, o.List(aliases...)+" are one individual")
		}
	} else {
		f.Problem += ": nothing can satisfy " + broken
	}
	if len(facts) > 0 {
		f.Problem += " (" + strings.Join(slices.Compact(facts), "; ") + ")"
	}
	return f
}

// quote spells an axiom for a message, with only the ends of any long list.
func (o *Ontology) quote(a owl.Axiom) string {
	a.Args = shortened(a.Args)
	return a.Format(func(id rdf.ID) string {
		if id == 0 {
			return "…"
		}
		return o.Name(id)
	})
}

func shortened(exprs []owl.Expr) []owl.Expr {
	const longest, kept = 24, 4
	if exprs = slices.Clone(exprs); len(exprs) > longest {
		exprs = slices.Replace(exprs, kept, len(exprs)-kept, owl.Class(0))
	}
	for i, e := range exprs {
		exprs[i].Args = shortened(e.Args)
	}
	return exprs
}

func (o *Ontology) sentence(t rdf.Triple) string {
	if t.P == rdf.Type {
		return o.Name(t.S) + " is a " + o.Name(t.O)
	}
	return o.Name(t.S) + " " + o.Name(t.P) + " " + o.Name(t.O)
}
