package reasoner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/functional"
	"github.com/parley-reasoner/parley/owl/ntriples"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
)

// draft puts the steps of a transaction into the terms of an ontology.
type draft struct {
	ontology.Edit
	ctx      context.Context
	ontology *ontology.Ontology
	maxDepth int
	before   func() *Snapshot
}

func (d *draft) addFacts(facts []rdf.Fact, retract bool) error {
	for _, f := range facts {
		if err := ntriples.CheckFact(f); err != nil {
			return notRDF(err)
		}
		d.Changes = append(d.Changes, ontology.Change{Triple: d.ontology.Terms.Triple(f), Retract: retract})
	}
	return nil
}

func checkRDF(g *rdf.Graph) error {
	if err := ntriples.Check(g); err != nil {
		return notRDF(err)
	}
	return nil
}

func notRDF(fault error) error {
	return fmt.Errorf("the transaction has a fact that is not RDF: %w", fault)
}

func (d *draft) addGraph(g *rdf.Graph) error {
	if err := checkRDF(g); err != nil {
		return err
	}
	for _, t := range copyTriples(d.ontology.Terms, g) {
		d.Changes = append(d.Changes, ontology.Change{Triple: t})
	}
	d.addPrefixes(g.Prefixes)
	return nil
}

// copyTriples numbers the triples of a graph in another dictionary, where its blank nodes are new.
func copyTriples(terms *rdf.Dict, g *rdf.Graph) []rdf.Triple {
	n, triples := newRenumbering(g.Terms, terms), make([]rdf.Triple, len(g.Triples))
	for i, t := range g.Triples {
		triples[i] = n.triple(t)
	}
	return triples
}

// renumbering numbers the terms of one dictionary in another, where blank nodes are new.
type renumbering struct {
	from, to *rdf.Dict
	ids      []rdf.ID
}

func newRenumbering(from, to *rdf.Dict) *renumbering {
	return &renumbering{from, to, make([]rdf.ID, from.Len())}
}

func (n *renumbering) id(theirs rdf.ID) rdf.ID {
	switch {
	case theirs == 0 || n.ids[theirs] != 0:
	case n.from.IsBlank(theirs):
		n.ids[theirs] = n.to.NewBlank()
	default:
		n.ids[theirs] = n.to.Intern(n.from.Term(theirs))
	}
	return n.ids[theirs]
}

func (n *renumbering) triple(t rdf.Triple) rdf.Triple {
	return rdf.Triple{S: n.id(t.S), P: n.id(t.P), O: n.id(t.O)}
}

func (d *draft) addPrefixes(prefixes []rdf.Prefix) {
	for _, p := range prefixes {
		if !slices.ContainsFunc(d.ontology.Prefixes, func(known rdf.Prefix) bool { return known.Name == p.Name }) {
			d.Prefixes = append(d.Prefixes, p)
		}
	}
}

// textSyntax is a syntax in which a transaction may be written.
type textSyntax struct {
	name string
	read func(r io.Reader, g *rdf.Graph, opts rdf.ReadOptions, retract bool) error
	// prefix is the format of a declaration. A text is put between opening and closing.
	prefix, opening, closing string
}

func turtleText() textSyntax {
	return textSyntax{name: "Turtle", read: readTurtle, prefix: "@prefix %s: <%s> . "}
}

func axiomText() textSyntax {
	return textSyntax{name: "axioms", read: readAxioms, prefix: "Prefix(%s:=<%s>) ", opening: "Ontology(", closing: "\n)"}
}

func (d *draft) addText(syntax textSyntax, text string, retract bool) error {
	// The declarations go on a line of their own, before the first.
	known := rdf.Graph{}
	all := slices.Concat(d.ontology.Prefixes, d.Prefixes, rdf.StandardPrefixes(), []rdf.Prefix{{Name: "co", Namespace: commont.Namespace}})
	// XML allows prefixes that these syntaxes cannot spell.
	known.AddPrefixes(slices.DeleteFunc(all, func(p rdf.Prefix) bool { return !lex.IsPrefix(p.Name) || !lex.IsIRI(p.Namespace) }))
	var header strings.Builder
	for _, p := range known.Prefixes {
		fmt.Fprintf(&header, syntax.prefix, p.Name, p.Namespace)
	}
	g := &rdf.Graph{Terms: d.ontology.Terms}
	whole := header.String() + syntax.opening + "\n" + strings.TrimPrefix(text, "\uFEFF") + syntax.closing
	err := syntax.read(strings.NewReader(whole), g, rdf.ReadOptions{File: syntax.name, MaxDepth: d.maxDepth}, retract)
	if fault, ok := errors.AsType[*rdf.SyntaxError](err); ok {
		fault.Line--
	}
	if err != nil {
		return err
	}
	hasBlank := func(t rdf.Triple) bool { return g.Terms.IsBlank(t.S) || g.Terms.IsBlank(t.O) }
	if !retract {
		d.addPrefixes(slices.DeleteFunc(g.Prefixes, func(p rdf.Prefix) bool { return slices.Contains(known.Prefixes, p) }))
	} else if slices.ContainsFunc(g.Triples, hasBlank) {
		if g.Triples, err = d.ontology.Locate(d.ctx, g.Triples); err != nil {
			return err
		}
	}
	for _, t := range g.Triples {
		d.Changes = append(d.Changes, ontology.Change{Triple: t, Retract: retract})
	}
	return nil
}

func readTurtle(r io.Reader, g *rdf.Graph, opts rdf.ReadOptions, _ bool) error {
	return turtle.Read(r, g, opts)
}

// readAxioms leaves out the header and the declarations that the mapping to RDF
// adds: retracting one axiom must not undeclare its terms.
// Asserted, a data or annotation property stays declared, as only that tells its kind.
func readAxioms(r io.Reader, g *rdf.Graph, opts rdf.ReadOptions, retract bool) error {
	document, err := functional.Parse(r, g.Terms, opts)
	if err != nil {
		return err
	}
	if err := document.WriteTriples(g); err != nil {
		return err
	}
	declared := map[rdf.ID]bool{}
	for _, a := range document.Axioms {
		if a.Kind == owl.Declaration {
			declared[a.Args[0].ID] = true
		}
	}
	added := []rdf.ID{rdf.OWLClass, rdf.OWLObjectProperty, rdf.OWLNamedIndividual}
	if retract {
		added = append(added, rdf.OWLDatatypeProperty, rdf.OWLAnnotationProperty, rdf.RDFSDatatype)
	}
	g.Triples = slices.DeleteFunc(g.Triples, func(t rdf.Triple) bool {
		if g.Terms.IsBlank(t.S) {
			return t.O == rdf.OWLOntology
		}
		return t.P == rdf.Type && slices.Contains(added, t.O) && !declared[t.S]
	})
	return nil
}
