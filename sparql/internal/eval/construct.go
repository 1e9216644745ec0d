package eval

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// copiedTermBytes is about what a term of the resulting graph takes besides its text.
const copiedTermBytes = 64

// Graph returns the triples that a CONSTRUCT or DESCRIBE makes.
func (r *Run) Graph() (*rdf.Graph, error) {
	memory := r.newAccount("the graph")
	triples := newKeySet(firstSlots(3), memory)
	build := r.construct
	if r.query.Form == algebra.Describe {
		build = r.describe
	}
	if err := build(func(s, p, o rdf.ID) { triples.insert(row{s, p, o}) }); err != nil {
		return nil, err
	}

	graph, copies := rdf.NewGraph(), map[rdf.ID]rdf.ID{}
	copyOf := func(id rdf.ID) rdf.ID {
		if copies[id] == 0 {
			term := r.Terms.Term(id)
			if memory.charge(copiedTermBytes + len(term.Value)); term.Kind == rdf.KindBlank {
				copies[id] = graph.Terms.NewBlank()
			} else {
				copies[id] = graph.Terms.Intern(term)
			}
		}
		return copies[id]
	}
	for i := 0; i < triples.size && memory.charge(3*idBytes); i++ {
		t := triples.at(i)
		graph.Triples = append(graph.Triples, rdf.Triple{S: copyOf(t[0]), P: copyOf(t[1]), O: copyOf(t[2])})
	}
	if !r.alive() {
		return nil, r.err()
	}
	graph.Prefixes = slices.Clone(r.query.Prefixes)
	return graph, nil
}

// construct fills in the template, and leaves out any triple that is incomplete or is not RDF.
func (r *Run) construct(add func(s, p, o rdf.ID)) error {
	var names []algebra.Var
	var nodes []algebra.Node
	for _, t := range r.query.Template {
		nodes = append(nodes, t.S, t.P, t.O)
	}
	places := make([]rdf.ID, len(nodes))
	for i, n := range nodes {
		if names = append(names, n.Var); !n.IsVar() && n.Term.Kind != rdf.KindBlank {
			places[i] = r.intern(n.Term)
		}
	}
	blanks := map[string]rdf.ID{}
	return r.Solve(names, func(values []rdf.ID) bool {
		clear(blanks)
		for i, n := range nodes {
			if n.IsVar() {
				places[i] = values[i]
			} else if n.Term.Kind == rdf.KindBlank {
				if blanks[n.Term.Value] == 0 {
					blanks[n.Term.Value] = r.Terms.NewBlank()
				}
				places[i] = blanks[n.Term.Value]
			}
		}
		for t := range slices.Chunk(places, 3) {
			if !slices.Contains(t, 0) && r.Terms.Kind(t[0]) != rdf.KindLiteral && r.Terms.Kind(t[1]) == rdf.KindIRI {
				add(t[0], t[1], t[2])
			}
		}
		r.checkMemory("making terms")
		return true
	})
}

// describe gives the triples about each term, and about the blank nodes that those lead to.
func (r *Run) describe(add func(s, p, o rdf.ID)) error {
	var seen querydata.Bitmap
	var subjects []rdf.ID
	note := func(id rdf.ID) {
		if id != 0 && seen.Add(id) {
			subjects = append(subjects, id)
		}
	}
	var names []algebra.Var
	for _, n := range r.query.Described {
		if n.IsVar() {
			names = append(names, n.Var)
		} else {
			note(r.intern(n.Term))
		}
	}
	err := r.Solve(names, func(values []rdf.ID) bool {
		for _, id := range values {
			note(id)
		}
		return len(names) > 0
	})
	for i := 0; i < len(subjects) && r.alive(); i++ {
		r.defaultGraph.Match(rdf.Triple{S: subjects[i]}, func(t rdf.Triple) bool {
			if add(t.S, t.P, t.O); r.Terms.Kind(t.O) == rdf.KindBlank {
				note(t.O)
			}
			return r.alive()
		})
	}
	return err
}
