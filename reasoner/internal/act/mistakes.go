package act

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

// fuses reports an act with several forces whose classes describe "its" content
// for just one of them, as TimeAccept and TimeInform each do.
func (r *Reader) fuses(x rdf.ID) bool {
	has := r.classes.among(r.View.Objects(x, rdf.Type))
	if has.count() < 2 {
		return false
	}
	onContent := r.restrictionsOn(x, r.CommOnt.HasContent)
	atMostOne := demandsOf(onContent).AtMostOne
	several := r.statesSeveralContents(x)
	fuses := several && (atMostOne || len(r.View.Objects(x, r.CommOnt.HasContent)) == 1)
	for _, e := range onContent {
		if e.class == 0 || len(e.Args) < 2 || r.catalog.IsBare(e.Args[1]) || e.Op != owl.OpAllValuesFrom && !atMostOne {
			continue
		}
		reasoner := r.Classifier()
		own := r.classes.among(reasoner.Classes(reasoner.Concept(owl.Class(e.class))))
		fuses = fuses || own != 0 && own != has && (several || has&^responses&^own != 0)
	}
	if fuses {
		problem := fmt.Sprintf("has the forces %s, and its classes would fuse their contents into one", has)
		r.fused[x] = r.ambiguous(x, has, problem)
	}
	return fuses
}

// statesSeveralContents reports whether an act has two contents that are not stated to be the same.
func (r *Reader) statesSeveralContents(x rdf.ID) bool {
	stated := r.Asserted()
	contents := stated.Objects(x, r.CommOnt.HasContent)
	return slices.ContainsFunc(contents, func(other rdf.ID) bool {
		return other != contents[0] && !stated.Has(other, rdf.OWLSameAs, contents[0]) && !stated.Has(contents[0], rdf.OWLSameAs, other)
	})
}

// ambiguous reports an act whose forces cannot be matched with its contents.
func (r *Reader) ambiguous(x rdf.ID, has forces, problem string) *finding.Finding {
	var parts []string
	for _, name := range has.classNames() {
		parts = append(parts, "[ a "+name+" ; hasContent … ]")
	}
	cure := fmt.Sprintf("give each force a part of its own: %s hasPart %s", r.Name(x), strings.Join(parts, " , "))
	return r.Finding(finding.Error, finding.AmbiguousAct, x, problem, cure)
}

// checkActors refuses a unit whose effects cannot be spelled without an actor that it lacks.
func (r *Reader) checkActors(a *Act, u *unit) {
	if u.forces == 0 {
		return
	}
	for _, actor := range slices.Concat(u.senders, u.receivers) {
		if r.Terms.IsLiteral(actor) {
			a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.LiteralActor, u.lineage[0],
				"has the literal "+r.Name(actor)+" as an actor, which no individual is the same as", "make each actor an individual"))
		}
	}
	// What an assertion initiates has no actors in it, so it can still be run.
	list := &a.Mistakes
	if u.forces == assertive {
		list = &a.Remarks
	}
	if len(u.senders) == 0 {
		*list = append(*list, r.Finding(finding.Error, finding.NoSender, u.lineage[0], "has no sender",
			"state its hasSender, on the act or on its transition"))
	}
	if len(u.receivers) == 0 {
		*list = append(*list, r.Finding(finding.Error, finding.NoReceiver, u.lineage[0], "has no receiver",
			"state its hasReceiver, on the act or on its transition"))
	}
}

func (r *Reader) checkConditions(a *Act, u *unit) {
	if len(r.View.Objects(u.id(), r.CommOnt.IsConditionedTo)) > 0 && u.forces != 0 && (u.forces&commissive == 0 || u.isA(r.classes.offer)) {
		a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.IgnoredCondition, u.id(),
			"has an isConditionedTo, which counts only on a Commissive that is no Offer", "make it a plain Commissive, or remove the condition"))
	}
}

// counterparts maps the properties of fluents and states to those that say the like of an act.
func counterparts(co *commont.Vocabulary) map[rdf.ID]rdf.ID {
	return map[rdf.ID]rdf.ID{
		co.HasCondition: co.IsConditionedTo, co.Term("hasObject"): co.HasContent, co.HasFluent: co.Initiates,
		co.HasDebtor: co.HasSender, co.Term("hasCreditor"): co.HasReceiver,
		co.Term("hasSignatory"): co.HasSender, co.Term("hasAddressee"): co.HasReceiver,
	}
}

// checkProperties warns where an act or its transition has a property that only a fluent or a state takes.
func (r *Reader) checkProperties(a *Act, x rdf.ID) {
	for _, t := range r.View.About(x) {
		if meant := r.counterparts[t.P]; meant != 0 {
			a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.IgnoredValue, x,
				"has a "+r.Name(t.P)+", which means nothing on an act or a transition", "write "+r.Name(meant)+" on the act, if that is what you mean"))
		}
	}
}

// checkTransition warns of what a transition says that its act, being an individual, does not take from it.
func (r *Reader) checkTransition(a *Act) {
	co := r.CommOnt
	for _, property := range []rdf.ID{co.HasContent, co.HasPart, co.HasReceiver, co.InReplyTo, co.Initiates, co.Terminates} {
		own := r.View.Objects(a.Act, property)
		lost := slices.DeleteFunc(r.View.Objects(a.transition, property), func(x rdf.ID) bool { return slices.Contains(own, x) })
		if len(lost) > 0 && (len(own) > 0 || property != co.HasReceiver && property != co.InReplyTo) {
			a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.IgnoredValue, a.transition,
				fmt.Sprintf("has a %s, %s, which its act %s does not take from it", r.Name(property), r.List(lost...), r.Name(a.Act)), "state it on the act"))
		}
	}
}
