package ontology

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/rules"
)

// Regime says what follows from the triples.
type Regime uint8

// The regimes. Only OWL knows of axioms, SWRL, equality and protocols.
const (
	OWL Regime = iota
	RDFS
	Simple
)

var errRulesNeedOWL = errors.New("rules run only under OWL reasoning")

// hideEquality puts another property in the place of owl:sameAs, which the engine would act on.
func (in *Input) hideEquality() {
	standIn := in.Terms.IRI(commont.StepNamespace + "statedSameAs")
	in.Mapping = commont.Mapping{Inward: map[rdf.ID]rdf.ID{rdf.OWLSameAs: standIn}, Outward: map[rdf.ID]rdf.ID{standIn: rdf.OWLSameAs}}
	for i, t := range in.Triples {
		if t.S == rdf.OWLSameAs || t.P == rdf.OWLSameAs || t.O == rdf.OWLSameAs {
			in.Triples[i] = commont.Rewrite(t, in.Mapping.Inward)
		}
	}
}

// runWithoutOWL is [Ontology.Run] under the other regimes.
func (o *Ontology) runWithoutOWL(ctx context.Context) error {
	if len(o.options.RuleFiles) > 0 {
		return errRulesNeedOWL
	}
	o.compiled = &rl.Program{}
	o.noteSupplied()
	o.KB = kb.New(o.Terms, o.options.Limits)
	o.KB.Assert(o.Triples...)
	if err := o.compileRDFS(); err != nil {
		return err
	}
	return o.KB.Update(ctx)
}

// rebuildWithoutOWL is the rest of [Ontology.rebuild] under the other regimes.
func (o *Ontology) rebuildWithoutOWL(e Edit) error {
	if len(e.AddedRules)+len(e.RemovedRules) > 0 {
		return errRulesNeedOWL
	}
	if slices.ContainsFunc(o.backlog.changes, func(c Change) bool { return o.shipped[c.S] }) {
		*o = *o.Current()
		o.noteSupplied()
		o.KB.Assert(slices.Collect(maps.Keys(o.supplied))...)
	}
	return o.compileRDFS()
}

// compileRDFS gives the knowledge base the rules that its assertions stand for in RDFS.
//
// See https://www.w3.org/TR/rdf11-mt/#patterns-of-rdfs-entailment-informative.
func (o *Ontology) compileRDFS() error {
	if o.regime == Simple {
		return nil
	}
	x, y, z := rules.Var("x"), rules.Var("y"), rules.Var("z")
	o.Rules, o.schemaProperties = nil, map[rdf.ID]bool{}
	derive := func(name string, head rules.Atom, body ...rules.Atom) {
		o.Rules = append(o.Rules, rules.Rule{Name: name, Head: []rules.Atom{head}, Body: body})
	}
	derive("rdfs5", rules.Property(rdf.RDFSSubPropertyOf, x, z), rules.Property(rdf.RDFSSubPropertyOf, x, y), rules.Property(rdf.RDFSSubPropertyOf, y, z))
	derive("rdfs11", rules.Property(rdf.RDFSSubClassOf, x, z), rules.Property(rdf.RDFSSubClassOf, x, y), rules.Property(rdf.RDFSSubClassOf, y, z))
	inclusions := o.inclusions()
	for _, t := range inclusions {
		derive("rdfs7", rules.Property(t.O, x, y), rules.Property(t.S, x, y))
	}
	for _, t := range o.assertionsBelow(rdf.RDFSSubClassOf, inclusions) {
		derive("rdfs9", rules.Class(t.O, x), rules.Class(t.S, x))
	}
	for _, t := range o.assertionsBelow(rdf.RDFSDomain, inclusions) {
		derive("rdfs2", rules.Class(t.O, x), rules.Property(t.S, x, y))
	}
	for _, t := range o.assertionsBelow(rdf.RDFSRange, inclusions) {
		derive("rdfs3", rules.Class(t.O, y), rules.Property(t.S, x, y))
	}
	program, err := kb.Compile(o.Rules)
	if err != nil {
		return err
	}
	o.KB.RemoveRules(o.program)
	o.program = program
	o.KB.AddRules(program)
	return nil
}

// inclusions returns the assertions that put one property below another. One
// may put a property below rdfs:subPropertyOf itself, and so make more of them.
func (o *Ontology) inclusions() (found []rdf.Triple) {
	for {
		more := o.assertionsBelow(rdf.RDFSSubPropertyOf, found)
		if len(more) == len(found) {
			return more
		}
		found = more
	}
}

// assertionsBelow returns the assertions of a property of the schema, and of all that the inclusions put below it.
func (o *Ontology) assertionsBelow(property rdf.ID, inclusions []rdf.Triple) (found []rdf.Triple) {
	below := map[rdf.ID][]rdf.ID{}
	for _, t := range inclusions {
		below[t.O] = append(below[t.O], t.S)
	}
	seen := map[rdf.ID]bool{}
	for queue := []rdf.ID{property}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if seen[p] {
			continue
		}
		seen[p], o.schemaProperties[p], queue = true, true, append(queue, below[p]...)
		kind := propertyKind(p)
		for _, pair := range o.KB.Assertions(kind).Sorted() {
			if t := withPair(kind, pair); !o.Terms.IsLiteral(t.O) {
				found = append(found, t)
			}
		}
	}
	return found
}
