package el

import (
	stdcontext "context"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// Taxonomy is the named classes, in groups of equivalent ones. The first two
// groups are [Top] and [Bottom].
type Taxonomy []Group

// The places in a [Taxonomy] of the groups that begin with owl:Thing and owl:Nothing.
const (
	Top = iota
	Bottom
)

// Group is some classes that are equivalent.
type Group struct {
	Classes []rdf.ID
	// Parents are the places of the groups right above. [Top] and [Bottom] have none.
	Parents []int
}

// Classify returns the hierarchy of the named classes, or nil if the ontology is
// found to be inconsistent.
func (r *Reasoner) Classify(ctx stdcontext.Context) (Taxonomy, error) {
	classes := r.namedClasses()
	inhabited := append(r.conceptsWhere(r.isIndividual), Thing)
	r.saturateAll(inhabited, ctx.Done())
	ranks := r.rankClasses(classes, ctx.Done())
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if slices.ContainsFunc(inhabited, func(c Concept) bool { return !r.Satisfiable(c) }) {
		return nil, nil
	}
	var taxonomy Taxonomy
	groups := make([]int, len(r.concepts))
	for i, c := range classes {
		if groups[c] = groups[ranks[i].first]; ranks[i].first == c {
			groups[c], taxonomy = len(taxonomy), append(taxonomy, Group{})
		}
		group := &taxonomy[groups[c]]
		group.Classes = append(group.Classes, rdf.ID(r.concepts[c].n))
	}
	for i, c := range classes {
		if group := &taxonomy[groups[c]]; ranks[i].first == c {
			for _, parent := range ranks[i].parents {
				group.Parents = append(group.Parents, groups[parent])
			}
		}
	}
	return taxonomy, nil
}

func (r *Reasoner) namedClasses() []Concept { return r.conceptsWhere(r.isNamedClass) }

func (r *Reasoner) conceptsWhere(holds func(Concept) bool) (found []Concept) {
	for c := range Concept(len(r.concepts)) {
		if holds(c) {
			found = append(found, c)
		}
	}
	return found
}

func (r *Reasoner) isIndividual(id Concept) bool {
	c := r.concepts[id]
	return c.form == formValue && !r.terms.IsLiteral(rdf.ID(c.n))
}
