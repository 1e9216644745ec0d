package model

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/reachable"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Follow returns the conclusion for an edited ontology, with no work on
// any protocol. It returns nil if the edits may bear on one, or contradict one.
func (c *Conclusion) Follow(ctx context.Context, edited *ontology.Ontology) (*Conclusion, error) {
	m, before, after := c.Model, c.ontology.KB, edited.KB
	if before == after {
		return c, nil
	}
	if !edited.HasRulesOf(c.ontology) || !m.stepper.ConcludesPlainly() {
		return nil, nil
	}
	added, removed := after.AssertionsBeyond(before), before.AssertionsBeyond(after)
	if slices.ContainsFunc(slices.Concat(added, removed), func(t rdf.Triple) bool { return m.mayRead(t) || m.mayRename(t) }) {
		return nil, nil
	}
	next := *c
	next.ontology = edited
	for _, k := range []**kb.KB{&next.completed, &next.Facts} {
		*k = (*k).Copy()
		(*k).Retract(removed...)
		(*k).Assert(added...)
		if err := (*k).Update(ctx); err != nil || !edited.IsConsistent(*k) {
			return nil, err
		}
	}
	// Whether two of a protocol's individuals may be one depends on why they are.
	for _, group := range slices.Concat(c.completed.EqualGroups(), next.completed.EqualGroups()) {
		if slices.ContainsFunc(group, m.footprint().has) {
			return nil, nil
		}
	}
	if slices.ContainsFunc(slices.Concat(next.completed.FactsBeyond(c.completed), c.completed.FactsBeyond(next.completed)), m.mayRead) {
		return nil, nil
	}
	return &next, nil
}

// mayRead reports whether the model might be another, were a fact added or taken away.
func (m *Model) mayRead(t rdf.Triple) bool {
	f, keyword := m.footprint(), t.P
	if t.P == rdf.Type {
		keyword = t.O
	}
	return f.has(t.S) && !isRemark(t) || f.consulted[t.P] || f.consulted[keyword] || m.ontology.CommOnt.Has(keyword)
}

// mayRename reports whether an assertion has a term of Parley's own, or competes for the name of one that the model reads.
func (m *Model) mayRename(t rdf.Triple) bool {
	f, terms := m.footprint(), m.ontology.Terms
	return t.P == rdf.RDFSLabel && f.names[labelOf(terms, t)] || slices.ContainsFunc([]rdf.ID{t.S, t.P, t.O}, func(x rdf.ID) bool {
		return terms.IsIRI(x) && !f.has(x) && (f.names[names.Local(terms.Value(x))] || strings.HasPrefix(terms.Value(x), "urn:parley:"))
	})
}

// Inherit takes over, from the model of an earlier state of the ontology, what holds at the
// states of each protocol that the edits since cannot have affected. It keeps no link to that model.
func (m *Model) Inherit(earlier *Model) {
	if earlier == nil || earlier == m || !m.ontology.HasRulesOf(earlier.ontology) || m.Err() != nil {
		return
	}
	affected := m.changedSince(earlier)
	if affected[everyProtocol] {
		return
	}
	surveys := map[rdf.ID]*survey{}
	for _, p := range earlier.protocols {
		if !affected[p.id] && len(p.mistakes) == 0 {
			surveys[p.id] = p.survey
		}
	}
	translate := m.catalog.Translator(earlier.catalog, func(x rdf.ID) bool { return !earlier.isMadeUp(x) })
	for _, p := range m.protocols {
		if p.read(); surveys[p.id] == nil || p.survey != nil || len(p.mistakes) > 0 {
			continue
		}
		if p.survey = surveys[p.id].translated(translate); p.survey != nil {
			p.noteRun(nil, p.survey.remarks)
		}
	}
}

// changedSince returns the terms of an earlier model's footprint that lead to a fact which is not as it was.
func (m *Model) changedSince(earlier *Model) map[rdf.ID]bool {
	f, was := earlier.footprint(), earlier.digests
	withNames := slices.ContainsFunc(earlier.protocols, func(p *Protocol) bool { return p.survey != nil && len(p.survey.remarks) > 0 })
	if was == nil || was.withNames != withNames {
		was = &digester{earlier, maphash.MakeSeed(), withNames, make(map[rdf.ID]uint64, len(f.users))}
	}
	is := &digester{m, was.seed, withNames, make(map[rdf.ID]uint64, len(f.users))}
	m.digests = is
	if was.common(f.consulted) != is.common(f.consulted) {
		return map[rdf.ID]bool{everyProtocol: true}
	}
	var changed []rdf.ID
	for x := range f.users {
		if !earlier.isMadeUp(x) && (m.acts.View.KB.Representative(x) != x || was.digest(x) != is.digest(x)) {
			changed = append(changed, x)
		}
	}
	return reachable.In(f.users, changed...)
}

// translated returns the survey with its fluents numbered anew, or nil if one of them has no number.
func (s *survey) translated(translate func(fluent.ID) fluent.ID) *survey {
	isWhole := true
	set := func(theirs fluent.Set) (ours fluent.Set) {
		for f := range theirs.All() {
			ours = ours.Insert(translate(f))
		}
		isWhole = isWhole && !ours.Has(0)
		return ours
	}
	next := newSurvey(s.effects != nil)
	for state, at := range s.states {
		next.states[state] = holding{set(at.some), set(at.always)}
	}
	for transition, effect := range s.effects {
		next.effects[transition] = [2]fluent.Set{set(effect[0]), set(effect[1])}
	}
	if next.remarks = s.remarks; !isWhole {
		return nil
	}
	return next
}
