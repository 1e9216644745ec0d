// Package describe reads fluents from individuals, and compares their contents
// by description: by classes and property values, not by name.
package describe

import (
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// Catalog holds the fluents of one ontology. It is the [fluent.Order] of its table.
type Catalog struct {
	// Table numbers the fluents.
	Table *fluent.Table

	ontology   *ontology.Ontology
	terms      *rdf.Dict
	vocabulary *commont.Vocabulary
	base       *ontology.View
	keepNames  bool
	forms      []form
	usage      usage
	el         *el.Reasoner

	// contents has one entry for each class of equivalent descriptions.
	contents  []content
	byConcept map[el.Concept]fluent.Description
	// named holds the descriptions by name; the reasoner is yet to hear of the undefined ones.
	named     map[rdf.ID]*description
	undefined []rdf.ID
	// beyond holds what is known of a witness beyond its facts.
	beyond  map[rdf.ID]sketch
	printer *printer
}

type content struct {
	*description
	// clones are the named individuals that have the description.
	clones []rdf.ID
}

// form is a [commont.Form] with its terms interned.
type form struct {
	commont.Form
	class         rdf.ID
	actors, inner []rdf.ID
}

// NewCatalog returns an empty catalog. With keepNames, named contents that are
// described alike stay apart.
func NewCatalog(o *ontology.Ontology, base *ontology.View, keepNames bool) *Catalog {
	c := &Catalog{
		ontology: o, terms: o.Terms, vocabulary: o.CommOnt, base: base, keepNames: keepNames,
		el:        o.Classifier(),
		byConcept: map[el.Concept]fluent.Description{},
		named:     map[rdf.ID]*description{},
		beyond:    map[rdf.ID]sketch{},
	}
	c.Table, c.usage, c.printer = fluent.NewTable(c), c.newUsage(), c.newPrinter(o.Name)
	for _, f := range commont.Forms() {
		interned := form{Form: f, class: c.vocabulary.Term(f.Class)}
		for _, name := range f.Actors {
			interned.actors = append(interned.actors, c.vocabulary.Term(name))
		}
		for _, name := range f.Inner {
			interned.inner = append(interned.inner, c.vocabulary.Term(name))
		}
		c.forms = append(c.forms, interned)
	}
	// Define the individuals in class axioms before any answer can depend on them.
	for _, a := range o.Schema.Axioms {
		if a.Kind == owl.SubClassOf || a.Kind == owl.EquivalentClasses {
			c.meetIndividuals(a.Args)
		}
	}
	return c
}

func (c *Catalog) meetIndividuals(exprs []owl.Expr) {
	for _, e := range exprs {
		if e.Op == owl.OpIndividual {
			c.byName(e.ID)
		}
		c.meetIndividuals(e.Args)
	}
}

// Below implements [fluent.Order].
func (c *Catalog) Below(a, b fluent.Description) bool {
	return c.el.Subsumes(c.contents[b].concept, c.contents[a].concept)
}

// Above implements [fluent.Order].
func (c *Catalog) Above(a fluent.Description) []fluent.Description {
	var above []fluent.Description
	for _, concept := range c.el.Subsumers(c.contents[a].concept) {
		if d, known := c.byConcept[concept]; known && c.contents[d].concept == concept {
			above = append(above, d)
		}
	}
	return above
}

// Entails reports whether the description of x is subsumed by that of a class
// expression. An individual that cannot be described entails nothing.
func (c *Catalog) Entails(view *ontology.View, x rdf.ID, class owl.Expr) bool {
	wanted, s := &description{}, sketchOf([]owl.Expr{class})
	c.conclude(wanted, c.addSketch(wanted, s))
	known, err := c.describe(view, x)
	return err == nil && (s.same == 0 || view.KB.Representative(s.same) == x) && c.el.Subsumes(wanted.concept, known.concept)
}

// Read returns the fluent that an individual stands for.
func (c *Catalog) Read(view *ontology.View, x rdf.ID) (fluent.ID, error) {
	return c.read(view, x, nil)
}

func (c *Catalog) read(view *ontology.View, x rdf.ID, outer []rdf.ID) (fluent.ID, error) {
	x = view.KB.Representative(x)
	switch {
	case c.terms.IsLiteral(x):
		return c.content(c.byName(x), 0), nil
	case slices.Contains(outer, x):
		return 0, c.mistake(x, "is a fluent that contains itself", "make its parts other individuals")
	case len(outer) > MaxNesting:
		return 0, c.mistake(outer[0], fmt.Sprintf("is a fluent nested more than %d deep", MaxNesting), "promise something simpler")
	}
	if f := c.formOf(view, x); f != nil {
		return c.readParts(view, x, f, append(outer, x))
	}
	d, err := c.describe(view, x)
	if err != nil {
		return 0, err
	}
	if !c.el.Satisfiable(d.concept) {
		contradiction := c.mistake(x, "is described by classes that nothing can belong to", "remove one of the classes, or the axiom that makes them disjoint")
		contradiction.Code = finding.Inconsistent
		return 0, contradiction
	}
	switch named := !c.isAnonymous(x); {
	case d.isEmpty(), named && c.keepNames:
		d = c.byName(x)
		if err := c.defineNamed(); err != nil {
			return 0, err
		}
	case named && !c.isClass(x):
		return c.content(d, x), nil
	}
	return c.content(d, 0), nil
}

// MaxNesting bounds how deep fluents lie inside one another.
const MaxNesting = 16

// formOf returns the form in which x is written, or nil if it is a plain content.
func (c *Catalog) formOf(view *ontology.View, x rdf.ID) *form {
	has := func(property rdf.ID) bool {
		return slices.ContainsFunc(view.About(x), func(t rdf.Triple) bool { return t.P == property })
	}
	v := c.vocabulary
	if has(v.HasDebtor) || has(v.HasCondition) && view.Is(x, v.Commitment) {
		kind := fluent.Commitment
		if has(v.IsConditionedTo) || view.Is(x, v.ConditionalCommitment) {
			kind = fluent.ConditionalCommitment
		}
		return c.form(kind)
	}
	for i, f := range c.forms {
		if !view.Is(x, f.class) {
			continue
		}
		// A class of the user's below Rejection, say, with none of the parts, is a content.
		w := walk{Catalog: c, view: view}
		if own, _ := w.classesOf(x); len(own) == 0 || slices.ContainsFunc(slices.Concat(f.actors, f.inner), has) {
			return &c.forms[i]
		}
	}
	return nil
}

func (c *Catalog) form(kind fluent.Kind) *form {
	return &c.forms[slices.IndexFunc(c.forms, func(f form) bool { return f.Kind == kind })]
}

func (c *Catalog) readParts(view *ontology.View, x rdf.ID, f *form, outer []rdf.ID) (fluent.ID, error) {
	var actors []rdf.ID
	var inner []fluent.ID
	for i, property := range slices.Concat(f.actors, f.inner) {
		values := view.Objects(x, property)
		if len(values) != 1 {
			problem := fmt.Sprintf("is a %s with %d values for %s", c.ontology.Name(f.class), len(values), c.ontology.Name(property))
			return 0, c.mistake(x, problem, "give it exactly one")
		}
		if i < len(f.actors) {
			actors = append(actors, values[0])
			continue
		}
		part, err := c.read(view, values[0], outer)
		if err != nil {
			return 0, err
		}
		inner = append(inner, part)
	}
	return c.Table.Intern(fluent.Of(f.Kind, actors, inner)), nil
}

// content interns a description up to equivalence, and notes that a named individual has it.
func (c *Catalog) content(d *description, clone rdf.ID) fluent.ID {
	id, known := c.byConcept[d.concept]
	if !known {
		id = c.equivalent(d)
		c.byConcept[d.concept] = id
	}
	if clone != 0 {
		c.contents[id].clones = append(c.contents[id].clones, clone)
	}
	return c.Table.Intern(fluent.Fluent{Description: id})
}

func (c *Catalog) equivalent(d *description) fluent.Description {
	for _, concept := range c.el.Subsumers(d.concept) {
		if id, known := c.byConcept[concept]; known && c.el.Subsumes(d.concept, concept) {
			return id
		}
	}
	c.contents = append(c.contents, content{description: d})
	return fluent.Description(len(c.contents) - 1)
}

// Contents returns how many different contents have been read.
func (c *Catalog) Contents() int { return len(c.contents) }

// Clones returns the named individuals that were read as a content, in order of ID.
func (c *Catalog) Clones(f fluent.ID) []rdf.ID {
	if at := c.Table.At(f); at.Kind == fluent.Content {
		return slices.Compact(slices.Sorted(slices.Values(c.contents[at.Description].clones)))
	}
	return nil
}

// NameOf returns the individual by whose name a content is compared, or zero.
func (c *Catalog) NameOf(f fluent.ID) rdf.ID {
	if at := c.Table.At(f); at.Kind == fluent.Content {
		return c.contents[at.Description].name
	}
	return 0
}

// Classes returns the named classes in a fluent's descriptions, at any depth.
func (c *Catalog) Classes(f fluent.ID) []rdf.ID {
	var classes []rdf.ID
	var collect func(d *description)
	collect = func(d *description) {
		classes = append(classes, d.classes...)
		for _, v := range d.values {
			collect(v.description)
		}
	}
	at := c.Table.At(f)
	if at.Kind == fluent.Content {
		collect(c.contents[at.Description].description)
	}
	for _, inner := range at.Inner() {
		classes = append(classes, c.Classes(inner)...)
	}
	return classes
}

func (c *Catalog) mistake(x rdf.ID, problem, cure string) *finding.Finding {
	return c.ontology.Finding(finding.Error, finding.BadFluent, x, problem, cure)
}
