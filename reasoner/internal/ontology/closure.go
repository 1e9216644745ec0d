package ontology

import (
	"context"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/reachable"
	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// That each class is below all its ancestors takes facts that are quadratic in the depth of
// the hierarchy, and no individual needs them. So those of a deep one wait until they are to be shown.

// largeClosure is how many such facts are worth putting off.
const largeClosure = 1 << 20

// followsFromClosure lists the properties that lack facts meanwhile.
func followsFromClosure() []rdf.ID {
	return []rdf.ID{rdf.RDFSSubClassOf, rdf.OWLEquivalentClass, rdf.RDFSDomain, rdf.RDFSRange}
}

// inclusionsToSpare returns the classes right above each, if the knowledge base had better start without them.
func (o *Ontology) inclusionsToSpare(maxFacts int) map[rdf.ID][]rdf.ID {
	numbers := map[rdf.ID]int32{}
	number := func(class rdf.ID) int32 {
		if _, known := numbers[class]; !known {
			numbers[class] = int32(len(numbers))
		}
		return numbers[class]
	}
	var edges []scc.Edge
	for _, t := range o.compiled.Facts {
		if t.P == o.compiled.Below {
			edges = append(edges, scc.Edge{From: number(t.S), To: number(t.O)})
		}
	}
	readsClosure := func(r rules.Rule) bool {
		return slices.ContainsFunc(r.Body, func(a rules.Atom) bool { return slices.Contains(followsFromClosure(), a.Predicate) })
	}
	if leastClosure(scc.NewGraph(len(numbers), edges)) <= min(largeClosure, int64(maxFacts/4)) ||
		slices.ContainsFunc(o.Rules, readsClosure) || slices.ContainsFunc(o.StepRules, readsClosure) {
		return nil
	}
	parents := map[rdf.ID][]rdf.ID{}
	for _, t := range o.compiled.Facts {
		if t.P == o.compiled.Below {
			parents[t.S] = append(parents[t.S], t.O)
		}
	}
	return parents
}

// leastClosure counts the pairs of a graph's closure that lie on one longest path from each node, or in its cycle.
func leastClosure(g scc.Graph) (pairs int64) {
	component, members := g.Components()
	heights := g.Heights(component, members)
	for _, c := range component {
		pairs += int64(heights[c]) + int64(len(members.From(c))-1)
	}
	return pairs
}

// SparesClosure reports whether the knowledge base lacks the indirect superclasses, and the domains and ranges that follow.
func (o *Ontology) SparesClosure() bool { return o.spared != nil }

// compiledFacts returns those that the rules need, but for any that are spared.
func (o *Ontology) compiledFacts() []rdf.Triple {
	if !o.SparesClosure() {
		return o.compiled.Facts
	}
	return slices.DeleteFunc(slices.Clone(o.compiled.Facts), func(t rdf.Triple) bool { return t.P == o.compiled.Below })
}

// MayNeedClosure reports whether a question may be about what [Ontology.SparesClosure] leaves out.
func (q Question) MayNeedClosure() bool {
	return slices.ContainsFunc(q.Readings[1], func(property rdf.ID) bool { return slices.Contains(followsFromClosure(), property) })
}

// equatesSpared reports whether owl:sameAs may carry what is spared to other classes or properties.
func (o *Ontology) equatesSpared() bool {
	isMerged := func(id rdf.ID) bool { return len(o.KB.Aliases(id)) > 1 }
	for class, parents := range o.spared {
		if isMerged(class) || slices.ContainsFunc(parents, isMerged) {
			return true
		}
	}
	return slices.ContainsFunc(followsFromClosure(), isMerged)
}

// Closed returns the ontology with nothing spared, as it must be before it is edited. It leaves o as it was.
func (o *Ontology) Closed(ctx context.Context) (*Ontology, error) {
	if !o.SparesClosure() {
		return o, nil
	}
	next := *o
	next.KB, next.spared = o.KB.Copy(), nil
	next.KB.Assert(o.compiled.Facts...)
	return &next, next.KB.Update(ctx)
}

// Superclasses returns the values of rdfs:subClassOf for a class, whether or not they are spared.
func (o *Ontology) Superclasses(class rdf.ID) []rdf.ID {
	return o.relatives(class, o.spared, o.KB.Objects(class, rdf.RDFSSubClassOf))
}

// Subclasses is the converse of [Ontology.Superclasses].
func (o *Ontology) Subclasses(class rdf.ID) []rdf.ID {
	children := map[rdf.ID][]rdf.ID{}
	for child, parents := range o.spared {
		for _, parent := range parents {
			children[parent] = append(children[parent], child)
		}
	}
	return o.relatives(class, children, o.KB.Subjects(rdf.RDFSSubClassOf, class))
}

// relatives returns some known classes, and the other named ones that spared links lead to from a class.
func (o *Ontology) relatives(class rdf.ID, links map[rdf.ID][]rdf.ID, known []rdf.ID) []rdf.ID {
	found := reachable.In(links, class)
	maps.DeleteFunc(found, func(id rdf.ID, _ bool) bool { return id == class || !o.Terms.IsIRI(id) })
	for _, id := range known {
		found[id] = true
	}
	return slices.Sorted(maps.Keys(found))
}
