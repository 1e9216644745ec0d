package protocoldata

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// writer makes the facts that one run of a query needs, within a turn.
type writer struct {
	*Data
	ctx     context.Context
	demand  demand
	run     *querydata.Terms
	aliases pairs.Set

	facts []rdf.Triple
	// keywords has the ID of each class and property that the query names.
	keywords map[string]rdf.ID
	fluents  map[fluent.ID]rdf.ID
	// runs is false for a protocol that the query is not about, or that has mistakes. Those were reported when
	// its fluents were left out. Graphs has those of the others of which the query wants more than the states.
	runs   []bool
	graphs []*branch.Graph
}

func (w *writer) write() error {
	w.runs, w.graphs = make([]bool, len(w.protocols)), make([]*branch.Graph, len(w.protocols))
	for i := range w.protocols {
		if err := w.explore(i); err != nil && !errors.As(err, new(finding.List)) {
			return err
		}
	}
	if err := w.checkBranches(); err != nil {
		return err
	}
	for i, runs := range w.runs {
		if !runs {
			continue
		}
		if err := w.writeProtocol(i); err != nil {
			return err
		}
	}
	return w.writeComparisons()
}

// explore runs a protocol as far as the query needs.
func (w *writer) explore(i int) (err error) {
	isWanted := false
	for name, all := range w.demand {
		isOther := partOf(name) == comparisons && slices.ContainsFunc(all, func(n need) bool { return n.other.has(i) })
		isWanted = isWanted || partOf(name) != states && w.demand.wants(name, i) || isOther
	}
	switch {
	case isWanted:
		w.graphs[i], err = w.protocols[i].Graph(w.ctx)
	case w.needs(states, i):
		err = w.protocols[i].Survey(w.ctx)
	default:
		return nil
	}
	w.runs[i] = err == nil
	return err
}

// needs reports whether the query asks for a part of a protocol's data.
func (w *writer) needs(wanted part, protocol int) bool {
	for name := range w.demand {
		if partOf(name) == wanted && w.demand.wants(name, protocol) {
			return true
		}
	}
	return false
}

// named returns the ID of a class or property, or zero if the query does not name it.
func (w *writer) named(name string) rdf.ID {
	if w.keywords[name] == 0 && w.demand[name] != nil {
		w.keywords[name] = w.run.Intern(term(name))
	}
	return w.keywords[name]
}

// names returns an individual with its aliases.
func (w *writer) names(id rdf.ID) []rdf.ID {
	all := []rdf.ID{id}
	for _, p := range w.aliases.Row(pairs.Subject, id) {
		if alias := pairs.Second(p); alias != id {
			all = append(all, alias)
		}
	}
	return all
}

func (w *writer) link(subject rdf.ID, property string, object rdf.ID) {
	p := w.named(property)
	if p == 0 {
		return
	}
	for _, s := range w.names(subject) {
		for _, o := range w.names(object) {
			w.facts = append(w.facts, rdf.Triple{S: s, P: p, O: o})
		}
	}
}

func (w *writer) add(subject rdf.ID, property string, object rdf.Term) {
	if w.named(property) != 0 {
		w.link(subject, property, w.run.Intern(object))
	}
}

func (w *writer) addFluents(subject rdf.ID, property string, set fluent.Set) {
	if w.named(property) == 0 {
		return
	}
	for f := range set.All() {
		if w.fluents[f] == 0 {
			x, description := w.conclusion.Individual(f)
			w.fluents[f] = w.run.Intern(x)
			for _, fact := range description {
				w.facts = append(w.facts, rdf.Triple{S: w.run.Intern(fact.Subject), P: w.run.Intern(fact.Predicate), O: w.run.Intern(fact.Object)})
			}
		}
		w.link(subject, property, w.fluents[f])
	}
}

// individual makes a member of a class.
func (w *writer) individual(iri, class string) rdf.ID {
	id := w.run.Intern(rdf.IRI(iri))
	if class := w.named(class); class != 0 {
		w.facts = append(w.facts, rdf.Triple{S: id, P: rdf.Type, O: class})
	}
	return id
}

// numbered returns the IRI of a part of a whole, by its place from zero.
func numbered(whole, part string, place int) string {
	return whole + "." + part + strconv.Itoa(place+1)
}

func integer(digits string) rdf.Term { return rdf.Literal(digits, rdf.NamespaceXSD+"integer") }

func number(n int) rdf.Term { return integer(strconv.Itoa(n)) }

func text(s string) rdf.Term { return rdf.Literal(s, rdf.NamespaceXSD+"string") }
