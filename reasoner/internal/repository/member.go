package repository

import (
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// member is a protocol of a repository.
type member struct {
	*model.Protocol
	prepared *relate.Prepared
	actors   []rdf.ID
	graph    *branch.Graph
	count    *branch.Count
	// stretches is nil if there are too many.
	stretches *stretch.Side
}

func newMember(p *model.Protocol, prepared *relate.Prepared) *member {
	m := &member{Protocol: p, prepared: prepared, actors: p.Actors(), stretches: prepared.Stretches()}
	m.graph, m.count = prepared.Graph()
	return m
}

func (m *member) entry() catalog.Entry {
	e := catalog.Entry{Name: m.Name(), IRI: m.IRI(), File: m.File(), Outcomes: len(m.graph.Outcomes())}
	if m.count.Exact {
		e.Branches = m.count.Total
	}
	return e
}

// outnumbers reports whether m is known to have more branches than other, which rules out every relation.
func (m *member) outnumbers(other *member) bool {
	return other.count.Exact && m.count.Total.Cmp(other.count.Total) > 0
}
