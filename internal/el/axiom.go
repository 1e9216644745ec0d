package el

import (
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Add adds axioms. Those about classes and individuals cost only their new
// consequences. Any other makes the reasoner forget what it has derived, and
// derive it again on demand. Concepts stay valid either way.
func (r *Reasoner) Add(axioms ...owl.Axiom) {
	r.axioms = slices.Grow(r.axioms, len(axioms))
	for _, a := range axioms {
		if isLogical(a) {
			r.axioms = append(r.axioms, a)
			r.addClassAxiom(a)
			r.addRoleAxiom(a)
		} else if a.Kind == owl.Declaration && a.Args[0].Op == owl.OpClass {
			r.translate(a.Args[0])
		}
	}
}

func isLogical(a owl.Axiom) bool {
	return a.Kind != owl.Declaration && len(a.Args) > 0 && a.Args[0].Op != owl.OpAnnotationProperty
}

// addClassAxiom treats an individual as the class of that individual alone.
func (r *Reasoner) addClassAxiom(a owl.Axiom) {
	switch a.Kind {
	case owl.SubClassOf:
		r.include(r.translate(a.Args[0]), r.translate(a.Args[1]))
	case owl.EquivalentClasses, owl.DatatypeDefinition, owl.SameIndividual:
		r.equate(r.translateAll(a.Args)...)
	case owl.DisjointClasses, owl.DifferentIndividuals:
		r.separate(r.translateAll(a.Args))
	case owl.DisjointUnion:
		parts := r.translateAll(a.Args[1:])
		r.separate(parts)
		r.equate(r.translate(a.Args[0]), r.or(parts))
	case owl.PropertyDomain:
		r.include(r.some(r.role(a.Args[0]), Thing), r.translate(a.Args[1]))
	case owl.ReflexiveProperty:
		r.tell(Thing, r.self(r.role(a.Args[0])))
	case owl.ClassAssertion:
		r.include(r.translate(a.Args[1]), r.translate(a.Args[0]))
	case owl.PropertyAssertion:
		r.include(r.translate(a.Args[1]), r.translate(owl.HasValue(a.Args[0], a.Args[2])))
	case owl.NegativePropertyAssertion:
		r.include(r.translate(a.Args[1]), r.translate(owl.Not(owl.HasValue(a.Args[0], a.Args[2]))))
	}
}

func (r *Reasoner) addRoleAxiom(a owl.Axiom) {
	p := a.Args[0]
	switch a.Kind {
	case owl.SubPropertyOf:
		switch {
		case a.Args[1].ID == rdf.OWLTopObjectProperty: // Protégé writes many, and they say nothing.
			return
		case p.Op == owl.OpPropertyChain:
			r.includeChain(p.Args, r.role(a.Args[1]))
		default:
			r.includeRole(r.role(p), r.role(a.Args[1]))
		}
	case owl.TransitiveProperty:
		r.includeChain([]owl.Expr{p, p}, r.role(p))
	case owl.EquivalentProperties:
		for _, q := range a.Args[1:] {
			r.equateRoles(p, q)
		}
	case owl.InverseProperties, owl.SymmetricProperty:
		q := a.Args[len(a.Args)-1]
		r.equateRoles(p, owl.Inverse(q))
		r.equateRoles(q, owl.Inverse(p))
	case owl.PropertyRange:
		filler, id := r.translate(a.Args[1]), r.role(p)
		r.roles[id].ranges = append(r.roles[id].ranges, filler)
	case owl.FunctionalProperty:
		id := r.role(p)
		r.roles[id].functional = true
	default:
		return
	}
	r.forget()
}

func (r *Reasoner) equateRoles(p, q owl.Expr) {
	r.includeRole(r.role(p), r.role(q))
	r.includeRole(r.role(q), r.role(p))
}

func (r *Reasoner) equate(concepts ...Concept) {
	for _, c := range concepts[1:] {
		r.include(concepts[0], c)
		r.include(c, concepts[0])
	}
}

// separate makes the concepts pairwise disjoint.
func (r *Reasoner) separate(concepts []Concept) {
	r.disjointness++
	for _, c := range concepts {
		member := r.concepts[r.watch(c)]
		member.disjointness = append(member.disjointness, r.disjointness)
		for _, x := range r.holders(c) {
			r.main.exclude(r.contexts[x], r.disjointness)
		}
	}
}

// forget drops every conclusion, and all that was worked out from the role axioms.
func (r *Reasoner) forget() {
	if len(r.contexts) == 0 {
		return
	}
	for _, c := range r.concepts {
		c.context, c.holders = nil, nil
		if c.union != nil {
			c.union.cases, c.union.agreed = nil, table[Concept, int]{}
		}
	}
	for _, role := range r.roles {
		role.inlets = nil
		role.closure.Store(nil)
	}
	r.contexts, r.main, r.boundsLinked, r.combined, r.truncated = nil, worker{Reasoner: r}, 0, 0, false
}
