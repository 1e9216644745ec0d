package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

// Act is the act of one transition, before its replies are settled.
type Act struct {
	step.Member
	Senders, Receivers []rdf.ID
	// Queries are what the act needs to know of the path that led to it.
	Queries []*Query
	// Mistakes keep the act from being run. Remarks do not.
	Mistakes, Remarks finding.List

	transition            rdf.ID
	isMessage             bool
	units                 []*unit
	initiates, terminates []fluent.ID
	links                 []rdf.Triple
	// static is the act settled with no knowledge of the path, and settling guards its making.
	static   *Settled
	settling bool
}

// unit is an act or a part that has forces of its own, or else no parts.
type unit struct {
	// lineage is the whole act, the parts between, and last the unit itself.
	lineage []rdf.ID
	inherited
	classes                []rdf.ID
	forces                 forces
	contents, propositions []fluent.ID
	triggers               []fluent.ID
	// stated are the acts replied to that are the same on every path.
	stated  []rdf.ID
	queries []*Query
	// followsAgenda says that the unit answers what is open on its agendas. Where nothing is, its content is unasked.
	followsAgenda bool
	agendas       []*Query
	unasked       []fluent.ID
}

func (u *unit) id() rdf.ID { return u.lineage[len(u.lineage)-1] }

func (u *unit) isA(classes ...rdf.ID) bool {
	return slices.ContainsFunc(classes, func(class rdf.ID) bool { return slices.Contains(u.classes, class) })
}

// inherited is what a part takes from its act, and an act from its transition,
// unless it states its own.
type inherited struct {
	senders, receivers []rdf.ID
	conditions         []rdf.ID
	replies            []rdf.ID
	replyClasses       []restriction
}

// Fluents returns those that the act names: its contents, its conditions and its stated effects.
func (a *Act) Fluents() []fluent.ID {
	named := slices.Concat(a.initiates, a.terminates)
	for _, u := range a.units {
		named = append(append(named, u.contents...), u.triggers...)
	}
	return named
}

// Of returns the act of a transition, or nil if it has none.
func (r *Reader) Of(transition rdf.ID) *Act { return r.byTransition.Get(transition) }

// Origin returns what an act or a part inherits from when it is replied to: a transition, or else an act, or zero.
func (r *Reader) Origin(x rdf.ID) rdf.ID {
	if owner := r.owners.Get(x); owner != nil {
		return cmp.Or(owner.transition, owner.Act)
	}
	return 0
}

func (r *Reader) readAll(ctx context.Context, labelled []rdf.Triple) error {
	var acts []*Act
	for _, t := range labelled {
		if err := ctx.Err(); err != nil {
			return err
		}
		if instance := r.instances[t.S]; instance != 0 {
			t.O = instance
		}
		if r.Of(t.S) == nil && !r.Terms.IsLiteral(t.O) {
			r.byTransition.Set(t.S, r.read(t.S, r.View.KB.Representative(t.O)))
			acts = append(acts, r.Of(t.S))
		}
	}
	for _, a := range acts {
		r.link(a)
	}
	return nil
}

// read reads an act. The transition is zero for an act that is only replied to.
func (r *Reader) read(transition, x rdf.ID) *Act {
	a := &Act{Member: step.Member{Act: x}, transition: transition}
	r.readPart(a, []rdf.ID{x}, r.inherit(a, inherited{}, transition))
	for _, u := range a.units {
		a.Senders, a.Receivers = append(a.Senders, u.senders...), append(a.Receivers, u.receivers...)
		r.checkActors(a, u)
		r.checkConditions(a, u)
		r.checkProperties(a, u.id())
	}
	a.Senders, a.Receivers = distinct(a.Senders), distinct(a.Receivers)
	if transition != 0 {
		r.checkTransition(a)
		r.checkProperties(a, transition)
	}
	return a
}

func distinct[T rdf.ID | fluent.ID](ids []T) []T {
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (r *Reader) inherit(a *Act, outer inherited, x rdf.ID) inherited {
	co, own := r.CommOnt, outer
	override := func(values *[]rdf.ID, property rdf.ID) bool {
		stated := r.View.Objects(x, property)
		if len(stated) > 0 {
			*values = stated
		}
		return len(stated) > 0
	}
	override(&own.senders, co.HasSender)
	override(&own.receivers, co.HasReceiver)
	override(&own.conditions, co.IsConditionedTo)
	// CommOnt's own "a Responsive replies to some Request" does not say to which.
	byClass := slices.DeleteFunc(r.restrictionsOn(x, co.InReplyTo), func(e restriction) bool { return co.Has(e.class) })
	if override(&own.replies, co.InReplyTo) {
		own.replyClasses = nil
	} else if len(byClass) > 0 && (x != a.Act && !r.isAnswered(own.replies, byClass) || len(own.replies) == 0) {
		own.replies, own.replyClasses = nil, byClass
	}
	if senders := distinct(slices.Concat(outer.senders, own.senders)); len(senders) > 1 {
		problem := fmt.Sprintf("has two senders, %s and %s", r.Name(senders[0]), r.Name(senders[1]))
		a.Mistakes = append(a.Mistakes, r.Finding(finding.Error, finding.SeveralSenders, x, problem,
			"an act, its parts and its transition have one sender between them; remove the other"))
	}
	return own
}

// isAnswered reports whether one of some acts, or a part of one, is of a class that a reply demands.
func (r *Reader) isAnswered(acts []rdf.ID, demands []restriction) bool {
	return slices.ContainsFunc(acts, func(act rdf.ID) bool {
		return slices.ContainsFunc(append(r.View.Objects(act, r.CommOnt.HasPart), act), func(x rdf.ID) bool {
			return slices.ContainsFunc(demands, func(e restriction) bool { return len(e.Args) > 1 && r.meets(x, e.Args[1]) })
		})
	})
}

func (r *Reader) readPart(a *Act, lineage []rdf.ID, outer inherited) {
	co, x := r.CommOnt, lineage[len(lineage)-1]
	if r.owners.Get(x) == nil {
		r.owners.Set(x, a)
	}
	if mistake := r.fused[x]; mistake != nil {
		a.Mistakes = append(a.Mistakes, mistake)
		return
	}
	u := &unit{lineage: lineage, inherited: r.inherit(a, outer, x), classes: r.View.Objects(x, rdf.Type)}
	u.forces = r.classes.among(u.classes)
	if len(r.StepRules) > 0 {
		a.links = appendFacts(appendFacts(a.links, x, co.HasSender, u.senders), x, co.HasReceiver, u.receivers)
	}
	for _, content := range r.View.Objects(x, co.HasContent) {
		read := r.fluents(a, content)
		if u.contents = append(u.contents, read...); r.View.Is(content, co.Proposition) {
			u.propositions = append(u.propositions, read...)
		}
	}
	u.contents, u.propositions = distinct(u.contents), distinct(u.propositions)
	r.readMessage(a, u)
	u.triggers = distinct(r.fluents(a, u.conditions...))
	a.initiates = append(a.initiates, r.fluents(a, r.statedEffects(x, co.Initiates)...)...)
	a.terminates = append(a.terminates, r.fluents(a, r.statedEffects(x, co.Terminates)...)...)

	parts := slices.DeleteFunc(r.View.Objects(x, co.HasPart), func(part rdf.ID) bool {
		return slices.Contains(lineage, part) || r.Terms.IsLiteral(part)
	})
	first := len(a.units)
	for _, part := range parts {
		if len(a.Parts) == maxParts {
			a.Mistakes = append(a.Mistakes, r.Finding(finding.Error, finding.AmbiguousAct, a.Act, fmt.Sprintf("has more than %d parts", maxParts),
				"if its class demands a part of that same class, remove the demand; else split the act"))
			return
		}
		if !slices.Contains(a.Parts, part) {
			a.Parts = append(a.Parts, part)
			r.readPart(a, append(slices.Clip(lineage), part), u.inherited)
		}
	}
	if len(parts) == 0 || r.addsToParts(a, u, a.units[first:]) {
		a.units = append(a.units, u)
	}
}

// addsToParts takes from a whole the forces and contents that its parts spell out,
// and reports whether it has a force left to act with.
func (r *Reader) addsToParts(a *Act, whole *unit, parts []*unit) bool {
	ownForces, ownContents := whole.forces, whole.contents
	for _, part := range parts {
		ownForces, ownContents = ownForces&^part.forces, without(ownContents, part.contents)
	}
	switch {
	case whole.forces == 0 && len(ownContents) > 0:
		a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.IgnoredValue, whole.id(),
			"has a content that none of its parts has, and no force of its own to take it", "give the content to a part"))
	case ownForces != whole.forces:
		whole.contents, whole.propositions = ownContents, without(whole.propositions, without(whole.propositions, ownContents))
		if ownForces != 0 || len(ownContents) == 0 {
			whole.forces = ownForces
		}
	}
	return whole.forces != 0
}

func appendFacts(facts []rdf.Triple, subject, property rdf.ID, objects []rdf.ID) []rdf.Triple {
	for _, object := range objects {
		facts = append(facts, rdf.Triple{S: subject, P: property, O: object})
	}
	return facts
}

// statedEffects leaves out the placeholders that the paper's rules fill in: a
// file saved with its inferences states them, and the shipped rules replace them.
func (r *Reader) statedEffects(x, property rdf.ID) []rdf.ID {
	return slices.DeleteFunc(r.View.Objects(x, property), func(f rdf.ID) bool {
		return len(r.KB.Subjects(r.CommOnt.HasCommit, f)) > 0
	})
}

func (r *Reader) fluents(a *Act, individuals ...rdf.ID) []fluent.ID {
	var fluents []fluent.ID
	for _, x := range individuals {
		f, err := r.catalog.Read(r.View, x)
		if mistake, ok := errors.AsType[*finding.Finding](err); ok {
			a.Mistakes = append(a.Mistakes, mistake)
			continue
		}
		if name := r.catalog.NameOf(f); name != 0 && r.Terms.IsBlank(name) {
			a.Remarks = append(a.Remarks, r.Finding(finding.Warning, finding.NamelessContent, x,
				"has no name, and no class or property of yours, so it matches no other content", "give it a class of your own"))
		}
		fluents = append(fluents, f)
	}
	return fluents
}
