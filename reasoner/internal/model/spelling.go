package model

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
)

// role is what a value of one of CommOnt's properties stands for.
type role struct {
	class rdf.ID
	// byClass says that one of the user's classes can stand in for an individual.
	byClass bool
}

// mention is what the user's files say of a term.
type mention struct {
	role      role
	described bool
	// users are the subjects that have the term as a value in some role.
	users []rdf.ID
}

func (m *Model) mentions() map[rdf.ID]*mention {
	o, co := m.ontology, m.ontology.CommOnt
	actor, act, content, state := role{class: co.Actor}, role{co.CommunicationAct, true}, role{co.Term("Content"), true}, role{class: co.State}
	roles := map[rdf.ID]role{
		co.HasSender: actor, co.HasReceiver: actor, co.HasDebtor: actor, co.Term("hasCreditor"): actor,
		co.Term("hasSignatory"): actor, co.Term("hasAddressee"): actor,
		co.HasCommAct: act, co.InReplyTo: act, co.HasPart: act,
		co.HasContent: content, co.IsConditionedTo: content, co.HasCondition: content, co.Term("hasObject"): content,
		co.Initiates: content, co.Terminates: content, co.HasFluent: content,
		co.HasInitialState: state, co.HasNextState: state, co.HasTransition: {class: co.Transition},
	}
	all := map[rdf.ID]*mention{}
	of := func(x rdf.ID) *mention {
		if all[x] == nil {
			all[x] = &mention{}
		}
		return all[x]
	}
	for _, d := range o.Documents {
		if d.IsEmbedded() || d.Translated {
			continue
		}
		for _, t := range o.Triples[d.Start:d.End] {
			of(t.S).described = true
			if r, has := roles[t.P]; has && !co.Has(t.O) {
				value := of(t.O)
				value.role, value.users = r, append(value.users, t.S)
			}
		}
	}
	return all
}

// nearKeys returns texts of which two IRIs share one if a letter of a word was left out, added, changed or
// moved, or only their case differs. Names that differ in a digit, a capital or a short word are told apart by that.
func nearKeys(iri string) []string {
	const shortestName, shortestWord = 3, 4
	local := []rune(names.Local(iri))
	if len(local) < shortestName {
		return nil
	}
	namespace := strings.TrimSuffix(iri, string(local))
	keys := []string{namespace + strings.ToLower(string(local))}
	for start := 0; start < len(local); {
		end := start + 1
		for unicode.IsLetter(local[start]) && end < len(local) && unicode.IsLower(local[end]) {
			end++
		}
		for i := start; i < end && end-start >= shortestWord; i++ {
			keys = append(keys, namespace+strings.ToLower(string(local[:i])+string(local[i+1:])))
		}
		start = end
	}
	return keys
}

// misspellings maps each name that nothing describes, and that is a slip away from a better known one, to that one.
func (m *Model) misspellings(all map[rdf.ID]*mention) map[rdf.ID]rdf.ID {
	terms := m.ontology.Terms
	named := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(x rdf.ID) bool { return !terms.IsIRI(x) })
	suspects, meant := map[string][]rdf.ID{}, map[rdf.ID]rdf.ID{}
	for _, x := range named {
		if !all[x].described {
			for _, key := range nearKeys(terms.Value(x)) {
				suspects[key] = append(suspects[key], x)
			}
		}
	}
	for _, y := range named {
		for _, key := range nearKeys(terms.Value(y)) {
			for _, x := range suspects[key] {
				// An individual is likelier to be meant than its class.
				if (meant[x] == 0 || !m.base.Is(meant[x], all[x].role.class)) && m.mayMean(x, y, all) {
					meant[x] = y
				}
			}
		}
	}
	return meant
}

// mayMean reports whether y could stand where x does, and is the likelier to be right.
func (m *Model) mayMean(x, y rdf.ID, all map[rdf.ID]*mention) bool {
	slip, known, terms := all[x], all[y], m.ontology.Terms
	switch {
	case !known.described && len(known.users) <= len(slip.users):
		return false
	case len(known.users) > 0:
		// The payer and the payee of one act are two.
		together := slices.ContainsFunc(slip.users, func(user rdf.ID) bool { return slices.Contains(known.users, user) })
		return known.role == slip.role && !together
	}
	// An individual is often named after its class.
	return m.base.Is(y, slip.role.class) || slip.role.byClass && !strings.EqualFold(terms.Value(x), terms.Value(y))
}

// withMisspellings adds findings about names that look like slips, in place of those that say only what follows.
func (m *Model) withMisspellings(found finding.List) finding.List {
	o, all := m.ontology, m.mentions()
	meant, misspelt := m.misspellings(all), map[string]*finding.Finding{}
	for x, y := range meant {
		misspelt[o.Name(x)] = o.Finding(finding.Warning, finding.Misspelt, x, "is described nowhere, and is spelled like "+o.Name(y),
			"write "+o.Name(y)+", if that is what you mean; else give "+o.Name(x)+" a class")
	}
	found = slices.DeleteFunc(found, func(f *finding.Finding) bool {
		slip := misspelt[f.Subject]
		if slip == nil || f.Code != finding.NoForce && f.Code != finding.DeadEnd && f.Code != finding.NoAct && f.Code != finding.NoNextState {
			return false
		}
		slip.Severity = finding.Error
		return true
	})
	return slices.Concat(found, slices.Collect(maps.Values(misspelt)), m.bareContents(all, meant))
}

// bareContents notes the contents that can be compared only by name, unless most are so.
func (m *Model) bareContents(all map[rdf.ID]*mention, misspelt map[rdf.ID]rdf.ID) (found finding.List) {
	o, described := m.ontology, 0
	content := o.CommOnt.Term("Content")
	for x, said := range all {
		switch {
		case said.role.class != content || misspelt[x] != 0:
		case said.described || o.Terms.IsBlank(x):
			described++
		default:
			found = append(found, o.Finding(finding.Note, finding.BareContent, x,
				"is a content with no class, so it matches only itself", "make it an individual of one of your classes"))
		}
	}
	if len(found) > described {
		return nil
	}
	return found
}
