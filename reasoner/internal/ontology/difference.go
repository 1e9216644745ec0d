package ontology

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// The knowledge base has owl:differentFrom only where it is stated, or a rule asks for it,
// since there are quadratically many such facts. A query or a proof gets the rest here.

// Differences returns the facts of owl:differentFrom either way round, with each pair of an owl:AllDifferent.
func (r *Relations) Differences() (pairs.Set, error) {
	f, stored := r.facts, r.Of(propertyKind(rdf.OWLDifferentFrom))
	if f.regime != OWL {
		return stored, nil
	}
	lists, count := f.differenceLists()
	if most := int64(f.all.Options().MaxFacts); count > most {
		return pairs.Set{}, &rdf.LimitError{Limit: "max-facts", Max: most, Detail: fmt.Sprintf(
			"the query reads owl:differentFrom, and owl:AllDifferent makes %d such facts", count)}
	}
	return once(&r.completed, propertyKind(rdf.OWLDifferentFrom), func(rdf.Triple) pairs.Set {
		more := make([]pairs.Pair, 0, int(count)+stored.Len())
		for _, p := range stored.Sorted() {
			if !f.Terms.IsLiteral(pairs.Second(p)) {
				more = append(more, pairs.Swap(p))
			}
		}
		for _, list := range lists {
			for _, a := range list {
				for _, b := range list {
					if a.place != b.place {
						more = append(more, pairs.Pack(a.name, b.name))
					}
				}
			}
		}
		return extended(stored, more)
	}), nil
}

// listed is one name of the individual at a place in a list.
type listed struct {
	name  rdf.ID
	place int
}

// differenceLists returns the members of each owl:AllDifferent, and how many pairs they make.
func (f *Facts) differenceLists() (lists [][]listed, count int64) {
	for _, a := range f.axioms {
		if a.Kind != owl.DifferentIndividuals {
			continue
		}
		var list []listed
		for place, member := range a.Args {
			names := f.all.Aliases(member.ID)
			count += 2 * int64(len(list)) * int64(len(names))
			for _, name := range names {
				list = append(list, listed{f.outward(name), place})
			}
		}
		lists = append(lists, list)
	}
	return lists, count
}

func (q Question) isAboutDifference() bool {
	return slices.Contains(q.Readings[1], rdf.OWLDifferentFrom)
}

// Contrasting returns a prover that has, if a question is about owl:differentFrom, what a rule would find that asked it.
func (p *Prover) Contrasting(q Question) (*Prover, error) {
	if !q.isAboutDifference() || p.regime != OWL {
		return p, nil
	}
	var readers []rules.Rule
	for _, s := range q.Readings[0] {
		for _, o := range q.Readings[2] {
			readers = append(readers, rules.Rule{
				Name: "question",
				Body: []rules.Atom{rules.Property(rdf.OWLDifferentFrom, rules.Const(s), rules.Const(o))},
				Head: []rules.Atom{rules.Class(p.Terms.IRI(matchesIRI), rules.Const(s))},
			})
		}
	}
	asked, err := p.withReaders(p.KB, readers)
	if err != nil {
		return nil, err
	}
	next := asked.NewProver(p.ctx)
	next.given = p.given
	return next, asked.KB.Update(p.ctx)
}
