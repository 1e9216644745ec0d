package ontology

import (
	"context"
	"slices"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/hierarchy"
)

// Classify returns the hierarchy of classes, and if asked the individuals' places
// in it. The knowledge base must be consistent. If the classifier finds that the
// ontology is not, the error is a [finding.List].
func (o *Ontology) Classify(ctx context.Context, withIndividuals bool) (*hierarchy.Hierarchy, error) {
	c := &classification{Ontology: o, types: map[rdf.ID][]rdf.ID{}}
	if err := c.prepare(ctx, withIndividuals); err != nil {
		return nil, err
	}
	taxonomy, err := c.reasoner.Classify(ctx)
	if err != nil {
		return nil, err
	}
	if taxonomy == nil {
		return nil, finding.List{{
			Severity: finding.Error, Code: finding.Inconsistent,
			Problem: "the ontology is inconsistent: owl:Thing, or one of its individuals, must be in an unsatisfiable class",
			Cure:    "correct the axioms that hold of everything, or of that individual",
		}}
	}
	if c.knowsFacts {
		for x := range c.types {
			c.types[x] = append(c.types[x], c.reasoner.Classes(c.reasoner.Concept(owl.Individual(x)))...)
		}
	}
	h := o.arrange(taxonomy, c.types)
	if withIndividuals && h.Individuals == nil {
		h.Individuals = []hierarchy.Individual{}
	}
	h.Incomplete = !c.isComplete()
	return h, nil
}

type classification struct {
	*Ontology
	reasoner *el.Reasoner
	// knowsFacts says that the reasoner has been told of individuals.
	knowsFacts bool
	// types holds the named classes of each individual that is to be placed.
	types map[rdf.ID][]rdf.ID
}

// prepare gives the classifier what rules have found that bears on the hierarchy.
func (c *classification) prepare(ctx context.Context, withIndividuals bool) error {
	if c.IsTerminology() {
		c.reasoner = c.Classifier()
		return nil
	}
	// The ontology's own classifier must not learn of facts, which may be retracted.
	c.reasoner = c.newClassifier()
	var nominals []rdf.ID
	for _, a := range c.Schema.Axioms {
		if !isAssertion(a) {
			nominals = appendIndividuals(nominals, a.Args)
		}
	}
	if withIndividuals {
		if err := c.findIndividuals(ctx); err != nil {
			return err
		}
	}
	if c.knowsFacts = len(nominals) > 0; c.knowsFacts {
		c.tellFacts(append(nominals, sortedKeys(c.types)...))
	}
	var last rdf.ID
	for t := range c.KB.Match(0, rdf.Type, 0) {
		if t.O != last {
			c.declare(t.O)
		}
		last = t.O
	}
	return c.tellSubclasses(ctx)
}

// isClassName reports whether a term can be a class of the hierarchy, other than its top and bottom.
func (o *Ontology) isClassName(id rdf.ID) bool {
	return !isReserved(o.Terms, id) && !o.IsStepTerm(id)
}

// declare adds a class that only facts speak of.
func (c *classification) declare(class rdf.ID) {
	for _, alias := range c.KB.Aliases(class) {
		if c.isClassName(alias) {
			c.reasoner.Concept(owl.Class(alias))
		}
	}
}

// findIndividuals reads equalities group by group, since their pairs may be too many.
func (c *classification) findIndividuals(ctx context.Context) error {
	equality := propertyKind(rdf.OWLSameAs)
	for _, group := range c.KB.EqualGroups() {
		for _, x := range group {
			c.noteIndividuals(withPair(equality, pairs.Pack(x, x)), false)
		}
	}
	for _, p := range c.KB.Assertions(equality).Sorted() {
		c.noteIndividuals(withPair(equality, p), true)
	}
	others := slices.DeleteFunc(slices.Collect(c.KB.Kinds()), func(kind rdf.Triple) bool { return kind == equality })
	return c.Facts(c.KB).each(ctx, others, c.noteIndividuals)
}

func (c *classification) noteIndividuals(t rdf.Triple, _ bool) {
	if !c.isAboutIndividual(t) || isInFrame(c.Terms, t) {
		return
	}
	note := func(x rdf.ID, classes ...rdf.ID) {
		if c.Terms.IsIRI(x) && !x.IsStandard() && !c.shipped[x] {
			c.types[x] = append(c.types[x], classes...)
		}
	}
	if t.P == rdf.Type {
		note(t.S, t.O)
	} else {
		note(t.S)
		note(t.O)
	}
}

// tellFacts tells the classifier all that is known of some individuals, and of those that they lead to.
func (c *classification) tellFacts(queue []rdf.ID) {
	view, told := c.View(), map[rdf.ID]bool{}
	tell := func(kind owl.AxiomKind, args ...owl.Expr) { c.reasoner.Add(owl.Axiom{Kind: kind, Args: args}) }
	for ; len(queue) > 0; queue = queue[1:] {
		x := owl.Individual(queue[0])
		if told[x.ID] {
			continue
		}
		told[x.ID] = true
		if first := c.KB.Representative(x.ID); first != x.ID {
			tell(owl.SameIndividual, x, owl.Individual(first))
			queue = append(queue, first)
			continue
		}
		for _, t := range view.About(x.ID) {
			stated, isExpression := c.Schema.ClassExpression(t.O)
			switch {
			case t.P == rdf.Type && isExpression:
				tell(owl.ClassAssertion, stated, x)
			case t.P == rdf.Type && c.isClassName(t.O):
				tell(owl.ClassAssertion, owl.Class(t.O), x)
			case isReserved(c.Terms, t.P) || c.Schema.IsAnnotationProperty(t.P):
			case c.Terms.IsLiteral(t.O):
				tell(owl.PropertyAssertion, owl.DataProperty(t.P), x, owl.Literal(t.O))
			default:
				tell(owl.PropertyAssertion, owl.ObjectProperty(t.P), x, owl.Individual(t.O))
				queue = append(queue, t.O)
			}
		}
	}
}

// tellSubclasses adds the inclusions that rules have found and the classifier cannot.
func (c *classification) tellSubclasses(ctx context.Context) error {
	if _, err := c.reasoner.Classify(ctx); err != nil {
		return err
	}
	include := func(sub, super rdf.ID) {
		isClass := func(id rdf.ID) bool { return id == rdf.OWLThing || id == rdf.OWLNothing || c.isClassName(id) }
		if r := c.reasoner; isClass(sub) && isClass(super) && !r.Subsumes(r.Concept(owl.Class(super)), r.Concept(owl.Class(sub))) {
			r.Add(subClassOf(owl.Class(sub), owl.Class(super)))
		}
	}
	for t := range c.KB.Match(0, rdf.RDFSSubClassOf, 0) {
		include(t.S, t.O)
	}
	for t := range c.KB.Match(0, rdf.OWLEquivalentClass, 0) {
		include(t.S, t.O)
		include(t.O, t.S)
	}
	return nil
}

// isComplete reports whether the user's axioms are all within the classifier's reach.
func (c *classification) isComplete() bool {
	embedded := c.embeddedTriples()
	return !c.reasoner.Truncated() &&
		!slices.ContainsFunc(c.reasoner.Unused(), func(u owl.Unused) bool { return !embedded[u.Axiom.Source] }) &&
		c.IsComplete()
}
