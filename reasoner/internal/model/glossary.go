package model

import (
	"slices"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// glossary has the ontology's own names for what acts can be about.
type glossary struct {
	*patternReader
	// contents holds the contents and their classes, by local name.
	contents map[string][]rdf.ID
	// replies holds the acts that answer each.
	replies map[rdf.ID][]rdf.ID
}

func (m *Model) glossary() *glossary {
	r := m.patternReader()
	if r.words != nil {
		return r.words
	}
	o, view := m.ontology, m.acts.View
	g := &glossary{patternReader: r, contents: map[string][]rdf.ID{}, replies: map[rdf.ID][]rdf.ID{}}
	content := o.CommOnt.Term("Content")
	things := slices.Concat(m.base.KB.Subjects(rdf.Type, content), o.Subclasses(content))
	for _, act := range m.base.KB.Subjects(rdf.Type, o.CommOnt.CommunicationAct) {
		things = append(things, g.contentsOf(act)...)
		for _, answered := range view.Objects(act, o.CommOnt.InReplyTo) {
			g.replies[answered] = append(g.replies[answered], act)
		}
	}
	for _, thing := range things {
		for _, id := range append(g.classesOf(thing), thing) {
			if !g.isOwn(id) {
				continue
			}
			if name := names.Local(o.IRI(id)); !slices.Contains(g.contents[name], id) {
				g.contents[name] = append(g.contents[name], id)
			}
		}
	}
	r.words = g
	return g
}

// isOwn reports whether a term is one that the user has named.
func (m *Model) isOwn(id rdf.ID) bool {
	return m.ontology.Terms.IsIRI(id) && !id.IsStandard() && !m.ontology.CommOnt.Has(id)
}

func (g *glossary) classesOf(x rdf.ID) []rdf.ID {
	return slices.DeleteFunc(g.acts.View.Objects(x, rdf.Type), func(class rdf.ID) bool { return !g.isOwn(class) })
}

func (g *glossary) contentsOf(acts ...rdf.ID) (contents []rdf.ID) {
	co := g.ontology.CommOnt
	for _, act := range acts {
		contents = slices.Concat(contents, g.acts.View.Objects(act, co.HasContent), g.acts.View.Objects(act, co.IsConditionedTo))
	}
	return contents
}

// describes reports whether a term is a content, one of its classes, or a special case of it.
func (g *glossary) describes(term, content rdf.ID) bool {
	wanted := g.classesOf(content)
	if term == content || slices.Contains(wanted, term) {
		return true
	}
	given := append(g.classesOf(term), term)
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(class rdf.ID) bool {
		return !slices.ContainsFunc(given, func(sub rdf.ID) bool { return g.isBelow(sub, class) })
	})
}

// IsContent reports whether the ontology has a content, or a class of them, with a local name.
func (w *Walker) IsContent(name string) bool { return w.model.glossary().contents[name] != nil }

// Contradicts reports whether a name is that of another content than a transition's act is about.
// An act is also about the contents of what it answers, and of what answers it.
func (w *Walker) Contradicts(transition int, name string) bool {
	g, act := w.model.glossary(), w.machine.Arcs[transition].Act
	acts := append([]rdf.ID{act.Act}, act.Parts...)
	for i := 0; i < len(acts); i++ {
		for _, answered := range g.acts.View.Objects(acts[i], g.ontology.CommOnt.InReplyTo) {
			if !slices.Contains(acts, answered) {
				acts = append(acts, answered)
			}
		}
	}
	if !w.IsContent(name) || len(g.contentsOf(acts...)) == 0 {
		return false
	}
	return !slices.ContainsFunc(g.contentsOf(append(acts, g.replies[act.Act]...)...), func(content rdf.ID) bool {
		return slices.ContainsFunc(g.contents[name], func(term rdf.ID) bool { return g.describes(term, content) })
	})
}

// Contents returns, as traces print them, the contents in the protocol's fluents.
// It reports whether those are sure to be all. Ask before taking any step.
func (w *Walker) Contents() (contents []string, all bool) {
	for _, f := range w.fluents {
		if f.Symbol == "" {
			contents = append(contents, f.Content)
		}
	}
	slices.Sort(contents)
	return contents, len(w.nodes) < rehearsedNodes
}
