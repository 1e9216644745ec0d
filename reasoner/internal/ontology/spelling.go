package ontology

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// UnknownTerms reports the classes and properties in CommOnt's namespace that
// neither it nor the user defines. They are slips of the pen.
func (o *Ontology) UnknownTerms() finding.List {
	var found finding.List
	seen := make([]bool, o.Terms.Len())
	check := func(id rdf.ID) {
		if seen[id] {
			return
		}
		seen[id] = true
		if !o.Terms.IsIRI(id) || o.CommOnt.Has(id) || len(o.Asserted().About(id)) > 0 {
			return
		}
		if name, inside := strings.CutPrefix(o.Terms.Value(id), commont.Namespace); inside {
			cure := "define it in a namespace of your own"
			if nearest, distance := o.nearest(id, o.CommOnt.Terms); distance <= max(1, len(name)/3) {
				cure = "write " + names.Local(o.Terms.Value(nearest)) + ", if that is what you mean"
			}
			found = append(found, o.Finding(finding.Error, finding.UnknownTerm, id, "is not a term of CommOnt", cure))
		}
	}
	for _, t := range o.Asserted().Triples() {
		check(t.P)
		if t.P == rdf.Type || owl.IsSchemaPredicate(t.P) && t.P != rdf.OWLHasValue {
			check(t.O)
		}
	}
	return found
}

// nearest returns the one of some terms whose local name is most like a term's, and how many edits away it is.
func (o *Ontology) nearest(to rdf.ID, among []rdf.ID) (term rdf.ID, distance int) {
	local := func(id rdf.ID) string { return names.Local(o.Terms.Value(id)) }
	from := func(term rdf.ID) int { return typo.Distance(local(to), local(term)) }
	term = slices.MinFunc(among, func(a, b rdf.ID) int { return cmp.Compare(from(a), from(b)) })
	return term, from(term)
}

// slip is the most edits by which a name is taken for a misspelling of another.
const slip = 2

// Lookalikes warns of the user's terms that stand where one of CommOnt's would,
// and are spelled like it: those with the wrong prefix, or a slip of the pen.
func (o *Ontology) Lookalikes(view *View) finding.List {
	co := o.CommOnt
	return slices.Concat(
		o.lookalikesOn(view, co.State, co.FinalState, co.HasTransition, co.HasFluent),
		o.lookalikesOn(view, co.Transition, co.HasCommAct, co.HasNextState, co.HasSender, co.HasReceiver),
		o.lookalikesOn(view, co.CommunicationAct, co.HasSender, co.HasReceiver, co.HasContent, co.InReplyTo, co.IsConditionedTo, co.HasPart),
		o.lookalikesConcluded(co.Initiates, co.Terminates, co.HasFluent),
	)
}

// lookalike returns the one of CommOnt's terms that a term of the user's may be meant for, or zero.
func (o *Ontology) lookalike(term rdf.ID, among []rdf.ID) rdf.ID {
	if o.CommOnt.Has(term) || term.IsStandard() || !o.Terms.IsIRI(term) {
		return 0
	}
	if own, distance := o.nearest(term, among); distance <= slip {
		return own
	}
	return 0
}

// lookalikesOn warns, once for each term, where an instance of a class has the lookalike and lacks the real one.
func (o *Ontology) lookalikesOn(view *View, class rdf.ID, terms ...rdf.ID) (found finding.List) {
	meant := map[rdf.ID]rdf.ID{}
	for _, x := range view.KB.Subjects(rdf.Type, class) {
		for _, t := range view.About(x) {
			term := keyword(t)
			own, known := meant[term]
			if !known {
				own = o.lookalike(term, terms)
				meant[term] = own
			}
			if own != 0 && !o.Terms.IsLiteral(t.O) && !view.Is(x, own) && len(view.Objects(x, own)) == 0 {
				found, meant[term] = append(found, o.Finding(finding.Warning, finding.Lookalike, x, "has "+o.mistaken(term, own), cureLookalike)), 0
			}
		}
	}
	return found
}

func (o *Ontology) lookalikesConcluded(terms ...rdf.ID) (found finding.List) {
	for _, r := range o.textRules {
		for _, atom := range r.Head {
			if own := o.lookalike(atom.Predicate, terms); own != 0 {
				found = append(found, &finding.Finding{
					Severity: finding.Warning, Code: finding.Lookalike, Position: r.Source, Subject: r.Name,
					Problem: "a rule concludes " + o.mistaken(atom.Predicate, own), Cure: cureLookalike,
				})
			}
		}
	}
	return found
}

const cureLookalike = "if you mean CommOnt's, correct its prefix or its spelling"

func (o *Ontology) mistaken(term, own rdf.ID) string {
	return o.naming.namer.Qualified(term) + ", which is not CommOnt's " + o.naming.namer.Qualified(own)
}
