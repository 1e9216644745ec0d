package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner/compare"
)

// describer turns a comparison into triples.
type describer struct {
	graph *rdf.Graph
	// base begins the IRI of each individual.
	base string
	used []term
}

func comparisonTurtle(w io.Writer, r *compare.Result, prefixes []rdf.Prefix) error {
	return writeTurtle(w, "comparison", r, r.LeftIRI+r.RightIRI, prefixes, func(d *describer) { d.comparison(r) })
}

// writeTurtle describes a result of some kind, given the text of all the protocols' IRIs.
func writeTurtle(w io.Writer, kind string, r any, iris string, prefixes []rdf.Prefix, describe func(*describer)) error {
	// The individuals are named for the result, so that several reports can be merged.
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(r); err != nil {
		return err
	}
	ontology := fmt.Sprintf("urn:parley:%s:%x", kind, digest.Sum(nil)[:8])
	d := &describer{graph: rdf.NewGraph(), base: ontology + "#"}
	if Printable(iris) != iris {
		prefixes = nil // A prefixed name cannot hold the escapes that these IRIs need.
	}
	own := []rdf.Prefix{{Name: "report", Namespace: Namespace}, {Name: "this", Namespace: d.base}}
	d.graph.AddPrefixes(slices.Concat(own, rdf.StandardPrefixes(), prefixes))
	d.add(d.graph.Terms.IRI(ontology), rdf.Type, rdf.OWLOntology)
	describe(d)
	for _, t := range d.used {
		d.add(d.term(t), rdf.Type, t.kind)
		d.add(d.term(t), rdf.RDFSComment, d.graph.Terms.LangString(t.comment, "en"))
	}
	var text bytes.Buffer
	if err := turtle.Write(&text, d.graph); err != nil {
		return err
	}
	_, err := w.Write(escapeActive(text.Bytes()))
	return err
}

func (d *describer) comparison(r *compare.Result) {
	views := viewsOf(r)
	headline, _ := views[0].headline()
	comparison := d.individual("comparison", comparisonClass)
	d.add(comparison, rdf.RDFSLabel, d.literal(headline, rdf.XSDString))
	d.protocols(r, views)
	for i, side := range [2]term{leftProperty, rightProperty} {
		d.add(comparison, d.term(side), d.side(side.name, r, views[i]))
	}
	m := r.Matching
	if m == nil {
		d.text(comparison, undecidedProperty, "matching")
		return
	}
	d.value(comparison, completeProperty, strconv.FormatBool(m.Complete), rdf.XSDBoolean)
	d.integer(comparison, pairCountProperty, m.Size)
	d.scores(comparison, m.F, m.G)
	for _, role := range m.Alignment {
		d.text(comparison, roleProperty, role.Left+"="+role.Right)
	}
	for i, matched := range m.Pairs {
		name := fmt.Sprintf("matched%d", i+1)
		pair := d.pair(name, d.matchedBranch(name, 0, matched.Left), d.matchedBranch(name, 1, matched.Right), matched.Valuation)
		d.integer(pair, pairCountProperty, matched.Count)
		d.add(comparison, d.term(matchedProperty), pair)
	}
	d.valuations(comparison, r.Valuations)
}

func (d *describer) valuations(comparison rdf.ID, rows [][]*compare.Valuation) {
	for i, row := range rows {
		for j, v := range row {
			if v == nil {
				continue
			}
			// The table may reach branches that are not listed, and so not yet declared.
			left, right := branchLabel(0, i+1), branchLabel(1, j+1)
			pair := d.pair(left+"-"+right, d.individual(left, branchClass), d.individual(right, branchClass), *v)
			d.add(comparison, d.term(valuationProperty), pair)
		}
	}
}

// protocols states each relation that holds as one triple between the protocols,
// unless they are versions of one, or have no IRI.
func (d *describer) protocols(r *compare.Result, views [2]view) {
	if r.LeftIRI == r.RightIRI || !rdf.IsAbsolute(r.LeftIRI) || !rdf.IsAbsolute(r.RightIRI) {
		return
	}
	protocols := [2]rdf.ID{d.graph.Terms.IRI(r.LeftIRI), d.graph.Terms.IRI(r.RightIRI)}
	for _, v := range views {
		d.relate(protocols[v.side], v.relations, protocols[1-v.side])
	}
}

func (d *describer) relate(left rdf.ID, relations []compare.Relation, right rdf.ID) {
	for _, relation := range relations {
		property := term{name: string(relation), kind: rdf.OWLObjectProperty}
		if !d.isUsed(property) {
			property.comment = view{name: "the subject", other: "the object"}.meaning(relation) + "."
		}
		d.add(left, d.term(property), right)
	}
}

func (d *describer) standing(side rdf.ID, s *compare.Standing) {
	relations := func(property term, relations []compare.Relation) {
		for _, relation := range relations {
			d.text(side, property, string(relation))
		}
	}
	relations(strongestProperty, s.Strongest)
	relations(relationProperty, s.Relations)
	relations(undecidedProperty, s.Undecided)
	if s.WithinUndecided {
		d.text(side, undecidedProperty, "within")
	}
	if s.Within != "" {
		d.text(side, withinProperty, string(s.Within))
	}
}

func (d *describer) side(name string, r *compare.Result, v view) rdf.ID {
	side := d.individual(name, sideClass)
	d.add(side, rdf.RDFSLabel, d.literal(v.name, rdf.XSDString))
	if iri := [2]string{r.LeftIRI, r.RightIRI}[v.side]; rdf.IsAbsolute(iri) {
		protocol := d.graph.Terms.IRI(iri)
		d.add(side, d.term(protocolProperty), protocol)
		d.add(protocol, rdf.Type, rdf.OWLNamedIndividual)
	}
	d.standing(side, &compare.Standing{
		Relations: v.relations, Strongest: v.strongest, Undecided: v.undecided,
		Within: r.Outcomes.Within[v.side], WithinUndecided: r.Outcomes.Undecided[v.side],
	})
	d.integer(side, outcomeCountProperty, big.NewInt(int64(r.Outcomes.Counts[v.side])))
	if count := r.Branches[v.side]; count != nil {
		d.integer(side, branchCountProperty, count)
	}
	for _, b := range r.Listed[v.side] {
		d.add(side, d.term(branchProperty), d.branch(branchLabel(v.side, b.Number), b))
	}
	return side
}

func (d *describer) matchedBranch(pair string, side int, b compare.Branch) rdf.ID {
	if b.Number > 0 {
		return d.node(branchLabel(side, b.Number))
	}
	return d.branch(fmt.Sprintf("%s-B%d", pair, side+1), b)
}

func (d *describer) branch(name string, b compare.Branch) rdf.ID {
	branch := d.individual(name, branchClass)
	d.text(branch, transitionsProperty, joined(b.Transitions))
	for _, fluent := range b.Trace {
		d.text(branch, fluentProperty, fluent)
	}
	return branch
}

func (d *describer) pair(name string, left, right rdf.ID, v compare.Valuation) rdf.ID {
	pair := d.individual(name, pairClass)
	d.add(pair, d.term(leftProperty), left)
	d.add(pair, d.term(rightProperty), right)
	for i, property := range valuationProperties {
		d.integer(pair, property, big.NewInt(int64(v[i])))
	}
	d.scores(pair, v.F(), v.G())
	return pair
}

func (d *describer) node(name string) rdf.ID { return d.graph.Terms.IRI(d.base + name) }

func (d *describer) individual(name string, class term) rdf.ID {
	id := d.node(name)
	d.add(id, rdf.Type, rdf.OWLNamedIndividual)
	d.add(id, rdf.Type, d.term(class))
	return id
}

// term returns the ID of a term, which will be declared.
func (d *describer) term(t term) rdf.ID {
	if !d.isUsed(t) {
		d.used = append(d.used, t)
	}
	return d.graph.Terms.IRI(Namespace + t.name)
}

func (d *describer) isUsed(t term) bool {
	return slices.ContainsFunc(d.used, func(used term) bool { return used.name == t.name })
}

func (d *describer) scores(subject rdf.ID, f, g compare.Score) {
	d.value(subject, fProperty, f.String(), rdf.XSDDecimal)
	d.value(subject, gProperty, g.String(), rdf.XSDDecimal)
}

func (d *describer) integer(subject rdf.ID, property term, n *big.Int) {
	d.value(subject, property, n.String(), rdf.XSDInteger)
}

func (d *describer) text(subject rdf.ID, property term, text string) {
	d.value(subject, property, text, rdf.XSDString)
}

func (d *describer) value(subject rdf.ID, property term, spelling string, datatype rdf.ID) {
	d.add(subject, d.term(property), d.literal(spelling, datatype))
}

// literal mends invalid UTF-8, which a name may get from the name of a file.
func (d *describer) literal(spelling string, datatype rdf.ID) rdf.ID {
	return d.graph.Terms.Literal(strings.ToValidUTF8(spelling, "\uFFFD"), datatype)
}

func (d *describer) add(s, p, o rdf.ID) {
	d.graph.Triples = append(d.graph.Triples, rdf.Triple{S: s, P: p, O: o})
}
