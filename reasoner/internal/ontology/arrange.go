package ontology

import (
	"cmp"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/hierarchy"
)

// arrange names and sorts a taxonomy, and places individuals in it by their classes.
func (o *Ontology) arrange(taxonomy el.Taxonomy, types map[rdf.ID][]rdf.ID) *hierarchy.Hierarchy {
	groupOf := make([]int, o.Terms.Len())
	for i, group := range taxonomy {
		for _, class := range group.Classes {
			groupOf[class] = i
		}
	}
	h := &hierarchy.Hierarchy{Prefixes: slices.Clone(o.Prefixes)}
	shown := climber{taxonomy: taxonomy, marks: make([]int, len(taxonomy)), mark: 1}
	above := climber{taxonomy: taxonomy, marks: make([]int, len(taxonomy))}
	for _, x := range sortedKeys(types) {
		groups := []int{el.Top}
		for _, class := range types[x] {
			groups = append(groups, groupOf[class])
		}
		groups = above.lowest(groups)
		shown.climb(groups...)
		h.Individuals = append(h.Individuals, hierarchy.Individual{Entity: o.entity(x), Types: groups})
	}
	for i, group := range taxonomy {
		if i <= el.Bottom || slices.ContainsFunc(group.Classes, o.isUsers) {
			shown.climb(i)
		}
	}

	var order []int
	classes := make([][]hierarchy.Entity, len(taxonomy))
	for i, group := range taxonomy {
		if shown.has(i) {
			order, classes[i] = append(order, i), o.entities(group.Classes)
		}
	}
	slices.SortFunc(order[el.Bottom+1:], func(a, b int) int { return byName(classes[a][0], classes[b][0]) })
	places := make([]int, len(taxonomy))
	for place, i := range order {
		places[i], h.Nodes = place, append(h.Nodes, hierarchy.Node{Classes: classes[i], Children: []int{}})
	}
	for place, i := range order {
		h.Nodes[place].Parents = renumbered(taxonomy[i].Parents, places)
		for _, parent := range h.Nodes[place].Parents {
			h.Nodes[parent].Children = append(h.Nodes[parent].Children, place)
		}
	}
	for i, x := range h.Individuals {
		h.Individuals[i].Types = renumbered(x.Types, places)
	}
	slices.SortFunc(h.Individuals, func(a, b hierarchy.Individual) int { return byName(a.Entity, b.Entity) })
	return h
}

// isUsers reports whether a class is not just one that comes with CommOnt.
func (o *Ontology) isUsers(class rdf.ID) bool {
	return !o.shipped[class] || o.Mapping.Outward[class] != 0
}

func (o *Ontology) entity(id rdf.ID) hierarchy.Entity {
	switch id {
	case rdf.OWLThing, rdf.OWLNothing:
		if o.Name(id) != o.IRI(id) {
			return hierarchy.Entity{Name: o.naming.namer.Qualified(id), IRI: o.IRI(id)}
		}
	}
	return hierarchy.Entity{Name: o.Name(id), IRI: o.IRI(id)}
}

// entities sorts classes by name, but leaves owl:Thing or owl:Nothing first.
func (o *Ontology) entities(classes []rdf.ID) []hierarchy.Entity {
	named := make([]hierarchy.Entity, len(classes))
	for i, class := range classes {
		named[i] = o.entity(class)
	}
	if classes[0] == rdf.OWLThing || classes[0] == rdf.OWLNothing {
		slices.SortFunc(named[1:], byName)
	} else {
		slices.SortFunc(named, byName)
	}
	return named
}

func byName(a, b hierarchy.Entity) int {
	if a.Name != b.Name {
		return cmp.Compare(a.Name, b.Name)
	}
	return cmp.Compare(a.IRI, b.IRI)
}

func renumbered(groups, places []int) []int {
	numbers := make([]int, len(groups))
	for i, group := range groups {
		numbers[i] = places[group]
	}
	slices.Sort(numbers)
	return numbers
}

func sortedKeys(types map[rdf.ID][]rdf.ID) []rdf.ID { return slices.Sorted(maps.Keys(types)) }

// climber marks groups, and all above them. A new mark forgets the old ones.
type climber struct {
	taxonomy el.Taxonomy
	marks    []int
	mark     int
	stack    []int
}

func (c *climber) has(group int) bool { return c.marks[group] == c.mark }

func (c *climber) climb(groups ...int) {
	for c.stack = append(c.stack, groups...); len(c.stack) > 0; {
		group := c.stack[len(c.stack)-1]
		if c.stack = c.stack[:len(c.stack)-1]; !c.has(group) {
			c.marks[group], c.stack = c.mark, append(c.stack, c.taxonomy[group].Parents...)
		}
	}
}

// lowest returns those of some groups that are above none of the others.
func (c *climber) lowest(groups []int) []int {
	c.mark++
	for _, group := range groups {
		c.climb(c.taxonomy[group].Parents...)
	}
	groups = slices.DeleteFunc(groups, c.has)
	slices.Sort(groups)
	return slices.Compact(groups)
}
