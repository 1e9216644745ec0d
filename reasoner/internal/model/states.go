package model

import (
	"errors"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// statedFluents returns the fluents that the ontology gives a state, less those
// that it marks as derived.
func (m *Model) statedFluents(state rdf.ID) (stated fluent.Set, mistakes finding.List) {
	read := func(property rdf.ID) (set fluent.Set) {
		for _, x := range m.base.Objects(state, property) {
			f, err := m.catalog.Read(m.base, x)
			if mistake, ok := errors.AsType[*finding.Finding](err); ok {
				mistakes = append(mistakes, mistake)
			} else {
				set = set.Insert(f)
			}
		}
		return set
	}
	co := m.ontology.CommOnt
	return fluent.AppendDifference(nil, read(co.HasFluent), read(co.ArrivesWithFluent)), mistakes
}

// ignoredFluents warns of fluents that are stated on later states and do not hold there.
func (p *Protocol) ignoredFluents() finding.List {
	var found finding.List
	var h holdings
	for _, s := range p.diagram.States[1:] {
		stated, mistakes := p.model.statedFluents(s.ID)
		if found = append(found, mistakes...); len(stated) == 0 {
			continue
		}
		if h == nil {
			h = p.holdings()
		}
		// A state may begin another protocol, or be shared with one that gives it more.
		if p.model.isShared(s.ID, p) {
			continue
		}
		for f := range fluent.AppendDifference(nil, stated, h[s.ID].some).All() {
			found = append(found, p.model.ontology.Finding(finding.Warning, finding.IgnoredFluent, s.ID,
				"is stated to have the fluent "+p.model.FormatFluent(f)+", which no path brings about; hasFluent counts only on an initial state",
				"state it there, or as what an act initiates"))
		}
	}
	return found
}

// isShared reports whether a protocol other than p reaches a state.
func (m *Model) isShared(state rdf.ID, p *Protocol) bool {
	return slices.ContainsFunc(m.reachers()[state], func(other *Protocol) bool { return other != p })
}

// reachers returns the protocols that reach each state.
func (m *Model) reachers() map[rdf.ID][]*Protocol {
	if m.reached == nil {
		m.reached = map[rdf.ID][]*Protocol{}
		for _, p := range m.protocols {
			for _, s := range p.read().States {
				m.reached[s.ID] = append(m.reached[s.ID], p)
			}
		}
	}
	return m.reached
}
