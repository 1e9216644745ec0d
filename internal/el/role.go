package el

import (
	"slices"
	"sync/atomic"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// roleID numbers the labels of links. Roles come in pairs. A link by the even
// one, R, says that some value of R is in the target. A link by the odd one, R*,
// says that every value is. So ∀R.C is recognised just as ∃R*.C would be, with
// the hierarchy upside down: R ⊑ S gives S* ⊑ R*.
type roleID uint32

func (id roleID) universal() roleID { return id | 1 }

func (id roleID) isUniversal() bool { return id&1 != 0 }

// property is a named property or its inverse. The two are unrelated roles.
type property struct {
	id      rdf.ID
	inverse bool
}

type role struct {
	// path is the property that the role stands for, or the steps of a chain so far.
	path []owl.Expr
	// What the axioms say directly.
	parents, children []roleID
	ranges            []Concept
	functional        bool
	// beginnings and endings index the chains with the role on their left and right.
	beginnings, endings []int

	restrictions table[Concept, Concept] // the watched ∃this.C, by C
	inlets       []*inlet                // of every context, for this role
	closure      atomic.Pointer[closure]
}

// chain is the axiom left ∘ right ⊑ result.
type chain struct {
	left, right, result roleID
	// implied is the property that the whole axiom concludes, or result if more steps follow.
	implied roleID
	// transitive is set for T ∘ T ⊑ T, whose result is a sub-role of T of its own.
	// Composition is associative, so that role need not begin this chain again.
	transitive bool
}

// closure is what follows for a role from the hierarchy. It is made on demand.
type closure struct {
	supers, subs set[roleID] // the role itself included
	ranges       []Concept
	begins       []chain
	endsChain    bool
	// announced is set once ⊤ has been told the ranges and functionality of the role.
	announced bool
}

func (r *Reasoner) newRole(path ...owl.Expr) roleID {
	r.roles = append(r.roles, &role{path: path}, &role{})
	return roleID(len(r.roles) - 2)
}

func (r *Reasoner) role(e owl.Expr) roleID {
	p := property{id: e.ID}
	if e.Op == owl.OpInverseOf {
		p = property{id: e.Args[0].ID, inverse: true}
	}
	id, known := r.roleIDs[p]
	if !known {
		id = r.newRole(e)
		r.roleIDs[p] = id
		if p.id == rdf.OWLBottomObjectProperty || p.id == rdf.OWLBottomDataProperty {
			r.roles[id].ranges = []Concept{Nothing}
		}
		r.placeBelowTop(id, p)
	}
	return id
}

// placeBelowTop knows that owl:topObjectProperty is reflexive, and includes every object property.
func (r *Reasoner) placeBelowTop(id roleID, p property) {
	first := id
	if p == (property{id: rdf.OWLTopObjectProperty}) {
		r.top, first = new(id), 0
		r.tell(Thing, r.self(id))
	}
	if r.top == nil {
		return
	}
	for sub := first; sub <= id; sub += 2 {
		if sub != *r.top && r.roles[sub].path[0].Op != owl.OpDataProperty {
			r.includeRole(sub, *r.top)
		}
	}
	r.forget()
}

func (r *Reasoner) includeRole(sub, super roleID) {
	for _, edge := range [][2]roleID{{sub, super}, {super.universal(), sub.universal()}} {
		child, parent := r.roles[edge[0]], r.roles[edge[1]]
		child.parents = append(child.parents, edge[1])
		parent.children = append(parent.children, edge[0])
	}
}

// includeChain splits a chain into chains of two.
func (r *Reasoner) includeChain(steps []owl.Expr, super roleID) {
	left := r.role(steps[0])
	for i, step := range steps[1:] {
		c := chain{left: left, right: r.role(step), result: r.newRole(slices.Clip(steps[:i+2])...)}
		if c.implied = c.result; i+2 == len(steps) {
			c.implied = super
		}
		c.transitive = len(steps) == 2 && c.left == super && c.right == super
		r.roles[c.left].beginnings = append(r.roles[c.left].beginnings, len(r.chains))
		r.roles[c.right].endings = append(r.roles[c.right].endings, len(r.chains))
		r.chains, left = append(r.chains, c), c.result
	}
	r.includeRole(left, super)
}

func (r *Reasoner) closure(id roleID) *closure {
	if known := r.roles[id].closure.Load(); known != nil {
		return known
	}
	closed := &closure{
		supers: r.reach(id, func(s *role) []roleID { return s.parents }),
		subs:   r.reach(id, func(s *role) []roleID { return s.children }),
	}
	for _, s := range closed.supers.members {
		super := r.roles[s]
		closed.ranges = append(closed.ranges, super.ranges...)
		closed.endsChain = closed.endsChain || len(super.endings) > 0
		for _, i := range super.beginnings {
			if c := r.chains[i]; !c.transitive || c.result != id {
				closed.begins = append(closed.begins, c)
			}
		}
	}
	r.roles[id].closure.Store(closed) // Workers that race to here have made the same.
	return closed
}

func (r *Reasoner) reach(from roleID, next func(*role) []roleID) (reached set[roleID]) {
	reached.add(from)
	for done := 0; done != len(reached.members); done++ {
		for _, id := range next(r.roles[reached.members[done]]) {
			reached.add(id)
		}
	}
	return reached
}
