package act

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/dense"
	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/describe"
)

// completeAll completes acts, then their parts, and so on. It stops at an act
// that has too many, which is refused when it is read.
func (r *Reader) completeAll(acts []rdf.ID, extend func([]rdf.Triple) error) error {
	var wholeOf dense.Map[rdf.ID, rdf.ID]
	var sizes dense.Map[rdf.ID, int32]
	var level []rdf.ID
	meet := func(x, whole rdf.ID) {
		if wholeOf.Get(x) == 0 && sizes.Get(whole) <= maxParts {
			wholeOf.Set(x, whole)
			sizes.Set(whole, sizes.Get(whole)+1)
			level = append(level, x)
		}
	}
	for _, x := range acts {
		meet(x, x)
	}
	for len(level) > 0 {
		var facts []rdf.Triple
		for _, x := range level {
			facts = r.complete(facts, x)
		}
		if err := extend(facts); err != nil {
			return err
		}
		acts, level = level, nil
		for _, x := range acts {
			for _, part := range r.View.Objects(x, r.CommOnt.HasPart) {
				meet(part, wholeOf.Get(x))
			}
		}
	}
	return nil
}

// instantiate makes the act of a transition that is labelled with a class.
func (r *Reader) instantiate(facts []rdf.Triple, transition, class rdf.ID) []rdf.Triple {
	co, x := r.CommOnt, r.Terms.NewBlank()
	r.instances[transition] = x
	r.Nickname(x, r.Name(class), transition)
	facts = append(facts, rdf.Triple{S: transition, P: co.HasCommAct, O: x}, rdf.Triple{S: x, P: rdf.Type, O: class})
	stated := map[rdf.ID]bool{}
	for _, t := range r.View.About(transition) {
		if slices.Contains([]rdf.ID{co.HasSender, co.HasReceiver, co.HasContent, co.InReplyTo, co.IsConditionedTo, co.HasPart}, t.P) {
			facts, stated[t.P] = append(facts, rdf.Triple{S: x, P: t.P, O: t.O}), true
		}
	}
	// Protégé lets a class be an individual too, and the act is then that individual's like.
	for _, t := range r.Asserted().About(class) {
		if t.P == rdf.Type && !t.O.IsStandard() || !t.P.IsStandard() && !stated[t.P] {
			facts = append(facts, rdf.Triple{S: x, P: t.P, O: t.O})
		}
	}
	return facts
}

// complete appends the witnesses that the classes of an act demand.
func (r *Reader) complete(facts []rdf.Triple, x rdf.ID) []rdf.Triple {
	co := r.CommOnt
	if r.fuses(x) {
		return facts
	}
	for _, property := range []rdf.ID{co.HasPart, co.HasContent, co.IsConditionedTo, co.Initiates, co.Terminates} {
		bearing := r.restrictionsOn(x, property)
		if !slices.ContainsFunc(bearing, r.isInformative) {
			continue
		}
		stated, demands := r.View.Objects(x, property), demandsOf(bearing)
		if property != co.HasPart {
			// "Some Command" is true of every request, and describes no content.
			demands.Some = slices.DeleteFunc(demands.Some, func(e owl.Expr) bool { return r.catalog.IsBare(e) })
		}
		if property != co.HasPart && !demands.AtMostOne {
			facts = r.constrain(facts, stated, demands.All)
		}
		for _, classes := range r.unmet(demands, stated) {
			var value rdf.ID
			switch {
			case property != co.HasPart && r.catalog.IsBare(classes...):
				continue
			case demands.AtMostOne && len(stated) > 0:
				value = stated[0]
			}
			witness, made := r.catalog.Witness(value, classes)
			if value == 0 && r.Terms.IsBlank(witness) {
				r.Nickname(witness, r.Name(x)+"/"+r.Name(property), x)
				r.State(witness, classes)
			}
			facts = append(append(facts, made...), rdf.Triple{S: x, P: property, O: witness})
		}
	}
	return facts
}

// constrain appends the witnesses that put some stated values into the classes of every value.
func (r *Reader) constrain(facts []rdf.Triple, stated []rdf.ID, classes []owl.Expr) []rdf.Triple {
	for _, value := range stated {
		if !r.Terms.IsLiteral(value) && !r.catalog.IsBare(classes...) && !r.meets(value, owl.And(classes...)) && !r.provides(value, classes) {
			_, made := r.catalog.Witness(value, classes)
			facts = append(facts, made...)
		}
	}
	return facts
}

// isInformative reports whether a restriction may say more than CommOnt's own, which describe no content.
func (r *Reader) isInformative(e restriction) bool {
	return !r.CommOnt.Has(e.class) || len(e.Args) > 1 && !r.CommOnt.Has(e.Args[1].ID)
}

// unmet returns the classes of each value that is demanded, and that neither a
// stated value nor a more specific demand provides.
func (r *Reader) unmet(demands *describe.Demands, stated []rdf.ID) [][]owl.Expr {
	reasoner := r.Classifier()
	var unmet [][]owl.Expr
	var concepts []el.Concept
	for _, classes := range demands.Witnesses() {
		whole := owl.And(classes...)
		if slices.ContainsFunc(stated, func(value rdf.ID) bool { return r.meets(value, whole) || r.provides(value, classes) }) {
			continue
		}
		if len(stated) > 0 && len(demands.Some) == 0 && !demands.AtMostOne {
			continue
		}
		unmet, concepts = append(unmet, classes), append(concepts, reasoner.Concept(whole))
	}
	var specific [][]owl.Expr
	for i, concept := range concepts {
		// Of demands that are equivalent, the first stays.
		covers := func(other el.Concept) bool { return reasoner.Subsumes(concept, other) }
		exceeds := func(other el.Concept) bool { return covers(other) && !reasoner.Subsumes(other, concept) }
		if !slices.ContainsFunc(concepts[:i], covers) && !slices.ContainsFunc(concepts[i+1:], exceeds) {
			specific = append(specific, unmet[i])
		}
	}
	return specific
}

// provides reports whether class reasoning puts a content in the classes.
func (r *Reader) provides(value rdf.ID, classes []owl.Expr) bool {
	return !r.View.Is(value, r.CommOnt.CommunicationAct) && !r.catalog.IsBare(classes...) &&
		r.catalog.Entails(r.View, value, owl.And(classes...))
}
