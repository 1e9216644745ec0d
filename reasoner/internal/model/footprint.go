package model

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/rules"
)

// everyProtocol stands in a footprint for what they all read: the individuals
// that axioms name, and the facts that rules may look up during a step.
const everyProtocol rdf.ID = 0

// footprint is the terms whose facts a model may have read. Diagrams, acts and contents
// are read by following links forward, so that is all that CommOnt's individuals lead to.
type footprint struct {
	// users has each of the terms, with those that lead to it.
	users map[rdf.ID][]rdf.ID
	// consulted has the classes and properties that rules may look up during a step.
	consulted map[rdf.ID]bool
	// names has what the terms may be called.
	names map[string]bool
}

func (m *Model) footprint() *footprint {
	if m.read != nil {
		return m.read
	}
	o, f := m.ontology, &footprint{users: map[rdf.ID][]rdf.ID{}, consulted: m.consulted(), names: map[string]bool{}}
	var queue []rdf.ID
	meet := func(x rdf.ID, users ...rdf.ID) {
		if x = m.acts.View.KB.Representative(x); x == 0 || o.Terms.IsLiteral(x) {
			return
		}
		known, isKnown := f.users[x]
		if f.users[x] = append(known, users...); !isKnown {
			queue = append(queue, x)
		}
	}
	for _, x := range m.commonTerms(f.consulted) {
		meet(x, everyProtocol)
	}
	for _, term := range o.CommOnt.Terms {
		for _, t := range m.factsOf(term) {
			meet(t.S)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		x := queue[0]
		f.names[names.Local(o.IRI(x))] = true
		for _, t := range m.about(x) {
			meet(t.P, x)
			if meet(t.O, x); t.P == rdf.RDFSLabel {
				f.names[labelOf(o.Terms, t)] = true
			}
		}
	}
	m.read = f
	return f
}

// labelOf returns the text of a label, as names have it.
func labelOf(terms *rdf.Dict, t rdf.Triple) string {
	return strings.Join(strings.FieldsFunc(terms.Value(t.O), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func (f *footprint) has(x rdf.ID) bool {
	_, found := f.users[x]
	return found
}

// isRemark reports whether a fact is only for people to read.
func isRemark(t rdf.Triple) bool {
	return t.P == rdf.RDFSComment || t.P == rdf.RDFSSeeAlso || t.P == rdf.RDFSIsDefinedBy
}

// about returns what may be read of a term: its facts, and for a reply, what the act that it answers inherits from.
func (m *Model) about(x rdf.ID) []rdf.Triple {
	co, view := m.ontology.CommOnt, m.acts.View
	facts := slices.Clip(view.About(x))
	if slices.ContainsFunc(facts, isRemark) {
		facts = slices.DeleteFunc(slices.Clone(facts), isRemark)
	}
	for _, t := range facts {
		if t.P != co.InReplyTo {
			continue
		}
		for _, answered := range append(view.Objects(t.O, co.HasCommAct), t.O) {
			facts = append(facts, rdf.Triple{S: x, P: rdf.RDFSSeeAlso, O: m.acts.Origin(answered)})
		}
	}
	return facts
}

// factsOf returns the facts of a class or property, with the acts completed.
func (m *Model) factsOf(term rdf.ID) []rdf.Triple {
	k := m.acts.View.KB
	return slices.AppendSeq(slices.Collect(k.Match(0, term, 0)), k.Match(0, rdf.Type, term))
}

func (m *Model) consulted() map[rdf.ID]bool {
	consulted := map[rdf.ID]bool{}
	for _, r := range m.stepper.Consulted() {
		for _, atom := range r.Body {
			if atom.Kind != rules.BuiltinAtom {
				consulted[atom.Predicate] = true
			}
		}
	}
	return consulted
}

// commonTerms returns the terms that [everyProtocol] leads to.
func (m *Model) commonTerms(consulted map[rdf.ID]bool) (terms []rdf.ID) {
	var individualsIn func([]owl.Expr)
	individualsIn = func(exprs []owl.Expr) {
		for _, e := range exprs {
			if individualsIn(e.Args); e.Op == owl.OpIndividual {
				terms = append(terms, e.ID)
			}
		}
	}
	for _, a := range m.ontology.Schema.Axioms {
		if !slices.ContainsFunc(a.Args, func(e owl.Expr) bool { return e.Op == owl.OpIndividual }) {
			individualsIn(a.Args)
		}
	}
	for _, r := range m.stepper.Consulted() {
		for _, atom := range slices.Concat(r.Body, r.Head) {
			for _, arg := range atom.Args {
				terms = append(terms, arg.ID)
			}
		}
	}
	for term := range consulted {
		for _, t := range m.factsOf(term) {
			terms = append(terms, t.S, t.O)
		}
	}
	return terms
}

// digester sums up what a model reads of each term, so that two models can be compared.
type digester struct {
	*Model
	seed maphash.Seed
	// withNames says that warnings, which name terms, are to be carried over too.
	withNames bool
	known     map[rdf.ID]uint64
}

// identity is a term's number, or its digest if it completed an act, since it then has another number in each model.
func (d *digester) identity(x rdf.ID) uint64 {
	if !d.isMadeUp(x) {
		return uint64(x)
	}
	return d.digest(x)
}

func (d *digester) digest(x rdf.ID) uint64 {
	sum, isKnown := d.known[x]
	if isKnown {
		return sum
	}
	if d.isMadeUp(x) {
		d.known[x] = 0 // a cycle ends here
	}
	type fact struct {
		property   rdf.ID
		object     uint64
		isAsserted bool
	}
	o := d.ontology
	for _, t := range d.about(x) {
		sum += maphash.Comparable(d.seed, fact{t.P, d.identity(t.O), o.KB.IsAsserted(t)})
	}
	for _, alias := range d.acts.View.KB.Aliases(x) {
		if !d.isMadeUp(alias) {
			sum += maphash.Comparable(d.seed, alias)
		}
		if d.withNames && o.Terms.IsIRI(alias) {
			sum += maphash.String(d.seed, o.Name(alias))
		}
	}
	for _, e := range d.catalog.Beyond(x) {
		sum += maphash.String(d.seed, e.Format(o.Name))
	}
	d.known[x] = sum
	return sum
}

// common sums up the facts that rules may look up during a step.
func (d *digester) common(consulted map[rdf.ID]bool) (sum uint64) {
	for term := range consulted {
		for _, t := range d.factsOf(term) {
			sum += maphash.Comparable(d.seed, [3]uint64{d.identity(t.S), uint64(t.P), d.identity(t.O)})
		}
	}
	return sum
}

func (m *Model) isMadeUp(x rdf.ID) bool {
	return int(x) >= m.termsBefore && m.ontology.Terms.IsBlank(x)
}
