package ontology

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// noticeUndeclared lets the rules that are about every individual find those that
// appear only with a class or property of which no axiom speaks. Such a property
// is an annotation if it describes anything but individuals.
func (o *Ontology) noticeUndeclared() {
	if !o.compiled.NeedsIndividuals() {
		return
	}
	touched := new(tripleSet)
	var added []rdf.Triple
	if o.backlog != nil {
		touched, added = o.backlog.net(o.Terms)
	}
	var used []rdf.Triple // the first of each kind
	isAnnotation := map[rdf.Triple]bool{}
	visit := func(t rdf.Triple) {
		kind := propertyKind(t.P)
		if t.P == rdf.Type {
			kind = classKind(t.O)
		}
		was, isKnown := isAnnotation[kind]
		if !isKnown && o.isOfIndividuals(t) {
			used = append(used, kind)
		}
		isAnnotation[kind] = was || o.annotatesFrame(t)
	}
	for _, t := range o.Triples {
		if !touched.has(t) {
			visit(t)
		}
	}
	for _, t := range added {
		visit(t)
	}
	for _, kind := range used {
		if !isAnnotation[kind] {
			o.compiled.Notice(entityOf(kind))
		}
	}
}

// mayChangeUndeclared reports whether [Ontology.noticeUndeclared] may have more or less to notice after a triple has changed.
func (o *Ontology) mayChangeUndeclared(t rdf.Triple) bool {
	return o.compiled.NeedsIndividuals() && o.isOfIndividuals(t) && (o.compiled.Overlooks(entityOf(t)) || o.annotatesFrame(t))
}

// isOfIndividuals reports whether the class or property of a triple is the user's own, and is not declared to annotate.
func (o *Ontology) isOfIndividuals(t rdf.Triple) bool {
	return !isReserved(o.Terms, keyword(t)) && !o.Schema.IsAnnotationProperty(t.P)
}

// annotatesFrame reports whether a triple gives a value to a class, a property, an axiom, a rule or an ontology.
func (o *Ontology) annotatesFrame(t rdf.Triple) bool {
	isNoAssertion := func(of rdf.Triple) bool { return of.P != rdf.Type || !o.Terms.IsBlank(of.O) }
	return t.P != rdf.Type && slices.ContainsFunc(o.frame.About(t.S), isNoAssertion)
}

func entityOf(t rdf.Triple) owl.Expr {
	if t.P == rdf.Type {
		return owl.Class(t.O)
	}
	return owl.ObjectProperty(t.P)
}
