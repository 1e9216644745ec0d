package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Bounds on the individuals visited for one description. Anonymous individuals
// that share values or form cycles can unfold to any size.
const (
	maxParts  = 100_000
	maxLevels = 1_000
)

// description is the most specific concept of an individual, with the parts it was built from.
type description struct {
	concept el.Concept
	// name is the individual or literal, if it is compared by name. There are no other parts then.
	name    rdf.ID
	classes []rdf.ID
	values  []value
	other   []owl.Expr
}

type value struct {
	property rdf.ID
	*description
}

func (d *description) isEmpty() bool { return len(d.classes)+len(d.values)+len(d.other) == 0 }

// walk builds the description of one individual.
type walk struct {
	*Catalog
	view *ontology.View
	// asContent says that the outermost individual is a content, and not a value within one.
	asContent bool
	// path holds the individuals being described, outermost first.
	path  []rdf.ID
	parts int
}

// describe returns what is known of x apart from its own name.
func (c *Catalog) describe(view *ontology.View, x rdf.ID) (*description, error) {
	d, err := (&walk{Catalog: c, view: view, asContent: true}).from(x)
	if err != nil {
		return nil, err
	}
	return d, c.defineNamed()
}

func (c *Catalog) isClass(x rdf.ID) bool {
	stated := c.ontology.Asserted()
	return c.terms.IsIRI(x) && !c.usage.hides(x) &&
		(stated.Has(x, rdf.Type, rdf.OWLClass) || stated.Object(x, rdf.RDFSSubClassOf) != 0 || stated.Object(x, rdf.OWLEquivalentClass) != 0)
}

func (w *walk) from(x rdf.ID) (*description, error) {
	d := w.individual(x)
	if w.parts > maxParts {
		return nil, w.mistake(x, fmt.Sprintf("has a description of more than %d parts or %d levels", maxParts, maxLevels),
			"give names to the anonymous individuals in it")
	}
	return d, nil
}

func (w *walk) individual(x rdf.ID) *description {
	d := &description{}
	if len(w.path) > maxLevels {
		w.parts = maxParts
	}
	if w.parts++; w.parts > maxParts {
		return w.conclude(d, nil)
	}
	w.path = append(w.path, x)
	defer func() { w.path = w.path[:len(w.path)-1] }()

	var hidden []owl.Expr
	d.classes, hidden = w.classesOf(x)
	if len(w.path) == 1 && w.asContent && len(d.classes) == 0 && w.isClass(x) {
		d.classes = []rdf.ID{x} // a class stands for a content of it, as it may for an act
	}
	for _, t := range w.view.About(x) {
		if !w.isDescriptive(t) {
			continue
		}
		if filler := w.value(t); filler != nil {
			d.values = append(d.values, value{t.P, filler})
		}
	}
	return w.conclude(d, slices.Concat(hidden, w.addSketch(d, sketchOf(w.ontology.StatedExpressions(x))), w.addSketch(d, w.beyond[x])))
}

// classesOf returns the classes that describe x, and those of CommOnt's that it has.
func (w *walk) classesOf(x rdf.ID) (kept []rdf.ID, hidden []owl.Expr) {
	var doubtful []rdf.ID
	classes := w.view.Objects(x, rdf.Type)
	for _, class := range classes {
		switch {
		case !w.terms.IsIRI(class) || class.IsStandard():
		case w.vocabulary.Has(class):
			hidden = append(hidden, owl.Class(class))
		case w.usage.hides(class):
		case !w.usage.above[class]:
			kept = append(kept, class)
		case w.ontology.Asserted().Has(x, rdf.Type, class):
			doubtful = append(doubtful, class)
		}
	}
	if len(kept) > 0 {
		// A class above CommOnt's may come from use even if it is stated: in a file saved with its inferences.
		doubtful = slices.DeleteFunc(doubtful, func(class rdf.ID) bool {
			return slices.ContainsFunc(classes, func(below rdf.ID) bool {
				return w.usage.hides(below) && w.ontology.Asserted().Has(x, rdf.Type, below) &&
					slices.Contains(w.ontology.Superclasses(below), w.ontology.KB.Representative(class))
			})
		})
	}
	return append(kept, doubtful...), hidden
}

// isAnonymous reports whether x is a blank node, or an individual that output made for a fluent.
func (c *Catalog) isAnonymous(x rdf.ID) bool { return c.terms.IsBlank(x) || c.isMinted(x) }

func (c *Catalog) isMinted(x rdf.ID) bool {
	return c.terms.IsIRI(x) && strings.HasPrefix(c.terms.Value(x), commont.FluentNamespace)
}

func (w *walk) isDescriptive(t rdf.Triple) bool {
	v := w.vocabulary
	if t.P.IsStandard() || w.terms.IsBlank(t.P) || v.IsDynamic(t.P) || w.ontology.Schema.IsAnnotationProperty(t.P) || w.ontology.IsStepTerm(t.P) {
		return false
	}
	switch {
	case w.usage.properties[t.P]:
		return false
	case w.terms.IsLiteral(t.O):
		return true
	case w.isMinted(t.O) && !w.isMinted(t.S):
		return false // an inverse or an equality has linked it to a fluent of some earlier output
	case w.view.Is(t.O, v.Fluent) && w.isBareFluent(t.O):
		return false
	}
	isA := func(class rdf.ID) bool { return w.view.Is(t.O, class) }
	return !slices.ContainsFunc([]rdf.ID{v.CommunicationAct, v.State, v.Transition, v.Protocol}, isA) &&
		!slices.ContainsFunc(w.forms, func(f form) bool { return isA(f.class) })
}

// isBareFluent reports whether nothing is said of x but that it is a fluent.
func (w *walk) isBareFluent(x rdf.ID) bool {
	kept, hidden := w.classesOf(x)
	return len(kept) == 0 && len(hidden) == 1
}

// value describes the object of a fact, or returns nil if the fact adds nothing.
func (w *walk) value(t rdf.Triple) *description {
	object := w.view.KB.Representative(t.O)
	switch onPath := slices.Contains(w.path, object); {
	case onPath && len(w.path) > 1 && len(w.usage.inverses[t.P]) > 0:
		return nil // only the inverse of a link that led here
	case onPath:
		// A concept is a tree, so a cycle ends at the classes of where it closes.
		classes, _ := w.classesOf(object)
		return w.conclude(&description{classes: classes}, nil)
	case w.isAnonymous(object):
		return w.individual(object)
	}
	return w.byName(object)
}

// addSketch adds a sketch's parts to a description, and returns those that it leaves out.
func (c *Catalog) addSketch(d *description, s sketch) (hidden []owl.Expr) {
	hidden = slices.Clip(s.bounds)
	for _, class := range s.classes {
		if c.usage.hides(class) {
			hidden = append(hidden, owl.Class(class))
		} else {
			d.classes = append(d.classes, class)
		}
	}
	for _, t := range s.stated {
		d.values = append(d.values, value{t.P, c.byName(t.O)})
	}
	for _, v := range s.made {
		inner := &description{}
		if v.sketch.same != 0 {
			inner = c.byName(v.sketch.same)
		} else {
			c.conclude(inner, c.addSketch(inner, v.sketch))
		}
		d.values = append(d.values, value{v.property, inner})
	}
	d.other = append(d.other, s.other...)
	return hidden
}

// conclude gives a description its concept. What is hidden is left out of
// it, but may still complete a definition: Proposition and hasSubject some Pulse.
func (c *Catalog) conclude(d *description, hidden []owl.Expr) *description {
	parts := c.classConcepts(d.classes)
	for _, v := range d.values {
		parts = append(parts, c.el.Some(v.property, v.concept))
	}
	for _, e := range d.other {
		parts = append(parts, c.el.Concept(e))
	}
	d.concept = c.el.And(parts...)
	if len(hidden) == 0 || d.isEmpty() {
		return d
	}
	entailed := c.el.Classes(d.concept)
	hidden = slices.DeleteFunc(slices.Clone(hidden), func(e owl.Expr) bool { return slices.Contains(entailed, e.ID) })
	if len(hidden) == 0 {
		return d
	}
	defined := slices.DeleteFunc(slices.Clone(c.el.Classes(c.el.And(c.el.Concept(owl.And(hidden...)), d.concept))), func(class rdf.ID) bool {
		return c.usage.hides(class) || c.usage.above[class] || slices.Contains(entailed, class)
	})
	d.classes = append(d.classes, defined...)
	d.concept = c.el.And(append(c.classConcepts(defined), d.concept)...)
	return d
}

func (c *Catalog) classConcepts(classes []rdf.ID) []el.Concept {
	concepts := make([]el.Concept, len(classes))
	for i, class := range classes {
		concepts[i] = c.el.Concept(owl.Class(class))
	}
	return concepts
}

// byName returns the description that only x itself, or a literal of its value, meets.
func (c *Catalog) byName(x rdf.ID) *description {
	member := owl.Individual(c.base.KB.Representative(x))
	if c.terms.IsLiteral(x) {
		member = owl.Literal(xsd.Canonical(c.terms, x))
	}
	d := c.named[member.ID]
	if d == nil {
		d = &description{name: member.ID, concept: c.el.Concept(owl.OneOf(member))}
		c.named[member.ID] = d
		if member.Op == owl.OpIndividual {
			c.undefined = append(c.undefined, member.ID)
		}
	}
	return d
}

// defineNamed tells the reasoner what is known of the named individuals met so
// far, so that "hasSubject aspirin" falls below "hasSubject some Medicine".
func (c *Catalog) defineNamed() error {
	var axioms []owl.Axiom
	for ; len(c.undefined) > 0; c.undefined = c.undefined[1:] {
		x := c.undefined[0]
		known, err := (&walk{Catalog: c, view: c.base}).from(x)
		if err != nil {
			c.undefined = c.undefined[1:]
			return err
		}
		self := owl.OneOf(owl.Individual(x))
		axioms = append(axioms, owl.Axiom{Kind: owl.SubClassOf, Args: []owl.Expr{self, c.expression(known)}})
		for _, alias := range c.base.KB.Aliases(x) {
			if alias != x {
				axioms = append(axioms, owl.Axiom{Kind: owl.EquivalentClasses, Args: []owl.Expr{self, owl.OneOf(owl.Individual(alias))}})
			}
		}
	}
	if len(axioms) > 0 {
		c.el.Add(axioms...)
	}
	return nil
}

func (c *Catalog) expression(d *description) owl.Expr {
	parts := slices.Clone(d.other)
	for _, class := range d.classes {
		parts = append(parts, owl.Class(class))
	}
	for _, v := range d.values {
		switch {
		case v.name == 0:
			parts = append(parts, owl.Some(owl.ObjectProperty(v.property), c.expression(v.description)))
		case c.terms.IsLiteral(v.name):
			parts = append(parts, owl.HasValue(owl.DataProperty(v.property), owl.Literal(v.name)))
		default:
			parts = append(parts, owl.HasValue(owl.ObjectProperty(v.property), owl.Individual(v.name)))
		}
	}
	return owl.And(parts...)
}
