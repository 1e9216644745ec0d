package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/act"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// patternReader says which messages perform an act.
type patternReader struct {
	*Model
	// fipa holds FIPA's classes by performative, and fipaClasses in order.
	fipa        map[string]rdf.ID
	fipaClasses []rdf.ID
	// kqml holds, for each of those, KQML's performatives that have no nearer one.
	kqml map[rdf.ID][]string
	// byClasses remembers the performatives of the acts that have some classes of CommOnt.
	byClasses map[string][]string
	mistakes  finding.List
	// words is made on first use.
	words *glossary
}

// patternReader returns the model's reader, with no mistakes.
func (m *Model) patternReader() *patternReader {
	if m.patterns == nil {
		m.patterns = newPatternReader(m)
	}
	m.patterns.mistakes = nil
	return m.patterns
}

func newPatternReader(m *Model) *patternReader {
	r := &patternReader{Model: m, fipa: map[string]rdf.ID{}, kqml: map[rdf.ID][]string{}, byClasses: map[string][]string{}}
	co := m.ontology.CommOnt
	for _, class := range co.Terms {
		if strings.HasPrefix(r.localName(class), "FIPA-") {
			r.fipa[r.performative(class)], r.fipaClasses = class, append(r.fipaClasses, class)
		}
	}
	for _, class := range co.Terms {
		if !strings.HasPrefix(r.localName(class), "KQML-") {
			continue
		}
		above := slices.DeleteFunc(slices.Clone(r.fipaClasses), func(super rdf.ID) bool { return !r.isBelow(class, super) })
		for _, nearest := range r.mostSpecific(above) {
			r.kqml[nearest] = append(r.kqml[nearest], r.performative(class))
		}
	}
	return r
}

func (r *patternReader) localName(id rdf.ID) string { return names.Local(r.ontology.Terms.Value(id)) }

func (r *patternReader) performative(class rdf.ID) string {
	return commont.PerformativeOf(r.localName(class))
}

func (r *patternReader) isBelow(class, super rdf.ID) bool {
	classifier := r.ontology.Classifier()
	return classifier.Subsumes(classifier.Concept(owl.Class(super)), classifier.Concept(owl.Class(class)))
}

func (r *patternReader) mostSpecific(classes []rdf.ID) []rdf.ID {
	return slices.DeleteFunc(slices.Clone(classes), func(class rdf.ID) bool {
		return slices.ContainsFunc(classes, func(other rdf.ID) bool { return r.isBelow(other, class) && !r.isBelow(class, other) })
	})
}

func (r *patternReader) read(a *act.Act) Transition {
	t := Transition{
		Performatives: r.texts(a.Act, r.ontology.CommOnt.Find(commont.Performative)),
		Sender:        r.stated(a, commont.SenderPattern, a.Senders)[0],
		Receivers:     r.stated(a, commont.ReceiverPattern, a.Receivers),
		Content:       r.stated(a, commont.ContentPattern, nil)[0],
	}
	// Of several, the one that the act's class stands for is shown.
	if own := slices.IndexFunc(t.Performatives, func(name string) bool { return r.acts.View.Is(a.Act, r.fipa[name]) }); own > 0 {
		t.Performatives = slices.Insert(t.Performatives, 0, t.Performatives[own])
	}
	if t.Receiver = t.Receivers[0]; len(t.Performatives) == 0 {
		for _, x := range append([]rdf.ID{a.Act}, a.Parts...) {
			t.Performatives = append(t.Performatives, r.performativesOf(x)...)
			t.Topics = append(t.Topics, r.topicsOf(x)...)
		}
	}
	for _, performative := range t.Performatives {
		t.Performatives = append(t.Performatives, r.kqml[r.fipa[performative]]...)
		t.Performatives = append(t.Performatives, r.fipaNamesOf(performative)...)
	}
	t.Performatives, t.Topics = withoutRepeats(t.Performatives), withoutRepeats(t.Topics)
	return t
}

// stated returns an act's patterns for a property, or else a variable for each of some actors, or else ?.
func (r *patternReader) stated(a *act.Act, property string, actors []rdf.ID) (patterns []term.Term) {
	for _, text := range r.texts(a.Act, r.ontology.CommOnt.Find(property)) {
		// Turtle keeps the CRLF of a file in a long string.
		pattern, err := term.Parse(strings.ReplaceAll(text, "\r\n", "\n"))
		if err != nil {
			r.mistakes = append(r.mistakes, r.ontology.Finding(finding.Error, finding.BadPattern, a.Act,
				fmt.Sprintf("has a %s that is no term (%v)", names.Local(property), err), "write it as in price(?item,10)"))
		}
		patterns = append(patterns, pattern)
	}
	if len(patterns) > 0 {
		return patterns
	}
	for _, name := range r.ontology.Names(actors) {
		patterns = append(patterns, term.Var(name))
	}
	if len(patterns) == 0 {
		return []term.Term{{Kind: term.Any}}
	}
	return patterns
}

func (r *patternReader) performativesOf(x rdf.ID) []string {
	co := r.ontology.CommOnt
	has := slices.DeleteFunc(r.acts.View.Objects(x, rdf.Type), func(class rdf.ID) bool { return !co.IsActClass(class) || class == co.CommunicationAct })
	key := fmt.Sprint(has)
	if _, known := r.byClasses[key]; !known {
		r.byClasses[key] = r.performativesFor(slices.DeleteFunc(slices.Clone(co.Terms), func(class rdf.ID) bool { return !slices.Contains(has, class) }))
	}
	return r.byClasses[key]
}

// performativesFor returns those of the most specific of an act's classes in CommOnt. A class
// that is not FIPA's or KQML's also has those of FIPA's acts with the same effects.
func (r *patternReader) performativesFor(classes []rdf.ID) (performatives []string) {
	co := r.ontology.CommOnt
	classes = r.mostSpecific(classes)
	if slices.ContainsFunc(classes, func(class rdf.ID) bool { return commont.IsStandardAct(r.localName(class)) }) {
		classes = slices.DeleteFunc(classes, func(class rdf.ID) bool { return r.localName(class) == "Responsive" })
	}
	for _, class := range classes {
		general := class
		switch name := r.localName(class); {
		case commont.IsStandardAct(name):
			general = 0
		case name == "Responsive" || name == "Assertive":
			general = co.Term("Inform") // a denial or a failure does not assert its content
		}
		for _, fipa := range r.fipaClasses {
			if general != 0 && r.isBelow(fipa, general) {
				performatives = append(performatives, r.performative(fipa))
			}
		}
		performatives = append(performatives, r.performative(class))
	}
	return performatives
}

// fipaNamesOf returns what a reader that puts KQML into FIPA's words calls one of KQML's acts.
func (r *patternReader) fipaNamesOf(kqml string) (performatives []string) {
	for _, fipa := range r.fipaClasses {
		if slices.Contains(r.kqml[fipa], kqml) {
			performatives = append(performatives, r.performative(fipa))
		}
	}
	return performatives
}

func (r *patternReader) topicsOf(x rdf.ID) (topics []string) {
	o := r.ontology
	for _, thing := range append(r.acts.View.Objects(x, o.CommOnt.HasContent), x) {
		for _, id := range append(r.acts.View.Objects(thing, rdf.Type), thing) {
			if r.isOwn(id) {
				topics = append(topics, names.Local(o.IRI(id)))
			}
		}
	}
	slices.Sort(topics)
	return topics
}
