package model

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// unreachable reports the states and transitions that no protocol reaches. Of
// states that are cut off together, it names those that the others come after.
func (m *Model) unreachable() finding.List {
	o, co := m.ontology, m.ontology.CommOnt
	var found finding.List
	lost := slices.DeleteFunc(o.KB.Subjects(rdf.Type, co.State), func(s rdf.ID) bool { return m.reachers()[s] != nil })
	entered := func(s rdf.ID) bool { return len(o.KB.Subjects(co.HasNextState, s)) > 0 }
	explained := map[rdf.ID]bool{}
	for _, roots := range [][]rdf.ID{slices.DeleteFunc(slices.Clone(lost), entered), lost} {
		for _, s := range roots {
			if explained[s] {
				continue
			}
			if m.base.Is(s, co.Protocol) && len(m.base.Objects(s, co.HasTransition)) > 0 {
				found = append(found, o.Finding(finding.Error, finding.Unreachable, s,
					"is a protocol with a hasTransition, which only a state can have", "give each transition to the state that it leaves"))
				continue
			}
			problem := "is a state that no protocol reaches"
			if after := m.cutOffAfter(s, explained); len(after) > 0 {
				problem += ", which cuts off " + o.List(after...) + " too"
			}
			found = append(found, o.Finding(finding.Error, finding.Unreachable, s, problem,
				"make it the hasNextState of a transition that is reached, or the hasInitialState of a protocol"))
		}
	}
	for _, t := range o.KB.Subjects(rdf.Type, co.Transition) {
		switch {
		case len(o.KB.Subjects(co.HasTransition, t)) > 0:
		case m.base.Is(t, co.State):
			found = append(found, o.Finding(finding.Error, finding.Unreachable, t,
				"is a state with a hasNextState or a hasCommAct, which only a transition can have", "move that to a transition, and make this its hasTransition"))
		default:
			found = append(found, o.Finding(finding.Error, finding.Unreachable, t, "is a transition of no state",
				"make it the hasTransition of the state that it leaves"))
		}
	}
	return found
}

// sharedStates warns where two files each give a transition to a state that
// several protocols reach. Their authors have most likely just chosen the same name.
func (m *Model) sharedStates() finding.List {
	o := m.ontology
	var found finding.List
	writtenIn := map[rdf.ID]*ontology.Document{}
	for i := range o.Documents {
		d := &o.Documents[i]
		for _, t := range o.Triples[d.Start:d.End] {
			if t.P != o.CommOnt.HasTransition || len(m.reachers()[t.S]) < 2 {
				continue
			}
			if first := writtenIn[t.S]; first == nil {
				writtenIn[t.S] = d
			} else if first != d && len(found) == 0 {
				protocols := m.reachers()[t.S]
				problem := fmt.Sprintf("has transitions in both %s and %s, so %s and %s each get those of the other",
					first.Name, d.Name, protocols[0].name, protocols[1].name)
				found = append(found, o.Finding(finding.Warning, finding.SharedState, t.S, problem,
					"give each file's individuals IRIs of their own, or compare the files with --left and --right"))
			}
		}
	}
	return found
}

// cutOffAfter returns the states after a lost one that are lost too and not yet
// explained, and marks them all as explained.
func (m *Model) cutOffAfter(lost rdf.ID, explained map[rdf.ID]bool) []rdf.ID {
	co, states := m.ontology.CommOnt, []rdf.ID{lost}
	explained[lost] = true
	for i := 0; i < len(states); i++ {
		for _, t := range m.base.Objects(states[i], co.HasTransition) {
			for _, next := range m.base.Objects(t, co.HasNextState) {
				if !explained[next] && m.reachers()[next] == nil {
					explained[next], states = true, append(states, next)
				}
			}
		}
	}
	return states[1:]
}
