package manchester

import (
	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// The syntax writes classes as it does datatypes, and object properties as it
// does data properties. Frames tell them apart. For a name that has none, as
// one from an import may not, the parser unifies what its uses imply.

// domain is what an expression is about: individuals, literals, or, from
// firstUnknown up, a variable that may be bound to one of them later.
type domain int

const (
	individuals domain = iota
	literals
	firstUnknown
)

// kinds infers the domains of names.
type kinds struct {
	framed  map[rdf.ID]ops
	parents []domain // a union-find forest, in which a known domain is always a root
	places  []int    // where each variable's name is in the document
	shared  map[use]domain
}

// use is a name in the role of a set or of a property.
type use struct {
	id   rdf.ID
	role ops
}

func newKinds() kinds {
	return kinds{parents: []domain{individuals, literals}, places: []int{0, 0}, shared: map[use]domain{}}
}

func (k *kinds) fresh(at int) domain {
	d := domain(len(k.parents))
	k.parents, k.places = append(k.parents, d), append(k.places, at)
	return d
}

func (k *kinds) root(d domain) domain {
	for k.parents[d] != d {
		k.parents[d] = k.parents[k.parents[d]]
		d = k.parents[d]
	}
	return d
}

// unify makes two domains one, and reports false if they are known to differ.
func (k *kinds) unify(a, b domain) bool {
	a, b = k.root(a), k.root(b)
	if max(a, b) < firstUnknown {
		return a == b
	}
	k.parents[max(a, b)] = min(a, b)
	return true
}

// declared returns the kinds that frames, or OWL itself, give a name.
func (p *parser) declared(id rdf.ID) ops {
	kinds, known := p.framed[id]
	if !known {
		kinds = builtInKinds(p.dict, id)
		p.framed[id] = kinds
	}
	return kinds
}

// declaredElsewhere returns the kind that the caller knows a name without a frame to have.
func (p *parser) declaredElsewhere(id rdf.ID) ops {
	if p.opts.TypeOf == nil || p.declared(id) != 0 {
		return 0
	}
	switch p.opts.TypeOf(p.dict.Value(id)) {
	case rdf.OWLClass:
		return ofClass
	case rdf.RDFSDatatype:
		return ofDatatype
	case rdf.OWLObjectProperty:
		return ofObject
	case rdf.OWLDatatypeProperty:
		return ofData
	}
	return 0
}

func builtInKinds(terms *rdf.Dict, id rdf.ID) (kinds ops) {
	for _, f := range frames {
		if owl.IsBuiltIn(terms, owl.Expr{Op: f.op, ID: id}) {
			kinds |= 1 << f.op
		}
	}
	return kinds
}

// entity returns the leaf for a name in a role. Until [parser.settle], one of
// unknown domain is a class or an object property, and its N is its variable.
func (p *parser) entity(id rdf.ID, role ops, at int) (owl.Expr, domain) {
	e := owl.Class(id)
	if role == ofProperty {
		e = owl.ObjectProperty(id)
	}
	kinds := (p.declared(id) | p.declaredElsewhere(id)) & role
	switch kinds {
	case ofClass, ofObject:
		return e, individuals
	case ofDatatype, ofData:
		e.Op = dataForm(e.Op)
		return e, literals
	}
	d := p.fresh(at)
	if kinds == 0 { // A name with both frames may differ from use to use.
		if first, seen := p.shared[use{id, role}]; seen {
			p.unify(d, first)
		} else {
			p.shared[use{id, role}] = d
		}
	}
	e.N = int(d)
	return e, d
}

func dataForm(op owl.Op) owl.Op {
	if op == owl.OpClass {
		return owl.OpDatatype
	}
	return owl.OpDataProperty
}

// settle gives each leaf its kind. If open is not nil it gathers the names that
// stay in doubt, but only where their triples are the same either way.
func (p *parser) settle(exprs []owl.Expr, open map[rdf.ID]bool, isNeutral bool) error {
	for i := range exprs {
		e := &exprs[i]
		if !e.IsLeaf() {
			isNeutral := e.Op == owl.OpSomeValuesFrom || e.Op == owl.OpAllValuesFrom || e.Op >= owl.OpMinCardinality && e.Op <= owl.OpExactCardinality && len(e.Args) == 1
			if err := p.settle(e.Args, open, isNeutral); err != nil {
				return err
			}
			continue
		}
		switch d := p.root(domain(e.N)); {
		case d == individuals:
		case d == literals:
			e.Op = dataForm(e.Op)
		case open != nil && isNeutral && p.declared(e.ID) == 0:
			open[e.ID] = true
		default:
			return p.inDoubt(*e)
		}
		e.N = 0
	}
	return nil
}

func (p *parser) inDoubt(e owl.Expr) error {
	ahead := lexer{text: p.text, pos: p.places[e.N], namespaces: p.namespaces}
	name := ahead.next()
	either, or := headingOf(e.Op), headingOf(dataForm(e.Op))
	cure := "add"
	if p.declared(e.ID).has(e.Op) {
		cure = "keep only"
	}
	return p.errorAt(name.at, "nothing in this file tells what kind of entity %s is; %s the frame '%s: %[1]s' or '%[4]s: %[1]s'", source.Brief(name.text), cure, either, or)
}
