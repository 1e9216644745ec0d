package el

import "slices"

// successors holds the restrictions of a context that say what values it has.
// They are turned into links only when its worker has nothing else to do, so that as few
// contexts as may be are made for fillers that are about to grow.
type successors struct {
	existentials set[Concept]
	// linked is how many existentials have links that respect the limits.
	linked int
	limits *limits
	// isWaiting is set while the context is on its worker's list to be linked.
	isWaiting bool
}

// limits holds the ∀R.C and ≤1 R of a context.
type limits struct {
	universals table[roleID, set[Concept]] // the fillers, by role
	single     set[roleID]
	changed    bool
}

// Combining restrictions is exponential at worst. It stops at this many
// contexts, with so many more allowed for each of the ordinary kind.
const (
	combinedAllowance  = 100_000
	combinedPerContext = 16
)

// require notes a subsumer, and reports whether it is news of the context's values.
func (s *successors) require(id Concept, c shape) bool {
	single := c.form == formAtMost && c.n == 1 && c.right == Thing
	switch {
	case c.form == formSome || c.form == formSelf:
		return s.existentials.add(id)
	case c.form == formAll || single:
		if s.limits == nil {
			s.limits = &limits{}
		}
		if single && s.limits.single.add(c.role) || !single && s.limits.universals.at(c.role).add(c.right) {
			s.limits.changed, s.linked = true, 0
			return true
		}
	}
	return false
}

// linkSuccessors gives each new existential its link, and each universal.
// Here V(R) is what holds of all values of R: see [Reasoner.valuesOf].
//
//	   X ⊑ ∃R.C           X ⊑ ∀R.C          X ⊑ ∃R.Self
//	─────────────       ───────────      ─────────────────
//	X →R C ⊓ V(R)       X →R* V(R)       X →R X   X ⊑ V(R)
func (w *worker) linkSuccessors(x *context) {
	var single set[roleID]
	for _, id := range x.existentials.members[x.linked:] {
		c, merged := w.concepts[id], false
		if c.form == formSelf {
			w.link(x.number, c.role, x.number)
			for _, filler := range w.valuesOf(x, c.role) {
				w.derive(x.number, filler)
			}
			continue
		}
		for _, s := range w.closure(c.role).supers.members {
			if w.roles[s].functional || x.limits != nil && x.limits.single.has(s) {
				single.add(s)
				merged = true
			}
		}
		if !merged {
			w.linkToValue(x, c.role, c.right, w.valuesOf(x, c.role))
		}
	}
	x.linked = len(x.existentials.members)
	for _, s := range single.members {
		w.alone(func() { w.mergeSuccessors(x, s) })
	}
	if x.limits != nil && x.limits.changed {
		x.limits.changed = false
		for _, role := range x.limits.universals.keys.members {
			w.linkToValue(x, role.universal(), Thing, w.valuesOf(x, role))
		}
	}
}

// linkToValue links X to a value that is in the filler and all the others.
func (w *worker) linkToValue(x *context, role roleID, filler Concept, others []Concept) {
	if y := w.concepts[filler].context; y != nil && len(others) == 0 {
		w.link(x.number, role, y.number)
		return
	}
	w.alone(func() { w.main.link(x.number, role, w.successor(filler, others).number) })
}

// mergeSuccessors links to the one value that X has for S. With M the
// intersection of every Cᵢ and V(Rᵢ):
//
//	X ⊑ ≤1 S   X ⊑ ∃R₁.C₁  …  X ⊑ ∃Rₙ.Cₙ   each Rᵢ ⊑ S
//	──────────────────────────────────────────────────
//	              X →Rᵢ M      X →S* M
func (r *Reasoner) mergeSuccessors(x *context, s roleID) {
	var members []*concept
	var fillers []Concept
	subs := &r.closure(s).subs
	for _, id := range x.existentials.members {
		if c := r.concepts[id]; subs.has(c.role) {
			members = append(members, c)
			fillers = append(append(fillers, c.right), r.valuesOf(x, c.role)...)
		}
	}
	y := r.successor(members[0].right, fillers)
	r.main.link(x.number, s.universal(), y.number)
	for _, c := range members {
		if r.truncated {
			y = r.context(c.right)
		}
		r.main.link(x.number, c.role, y.number)
	}
}

// valuesOf returns the ranges of a role, and each C with X ⊑ ∀S.C and role ⊑ S.
func (r *Reasoner) valuesOf(x *context, role roleID) []Concept {
	closed := r.closure(role)
	fillers := slices.Clone(closed.ranges)
	if x.limits != nil {
		x.limits.universals.join(&closed.supers, func(s set[Concept]) { fillers = append(fillers, s.members...) })
	}
	return fillers
}

// successor returns the context for a value that is in the filler and all the others.
func (r *Reasoner) successor(filler Concept, others []Concept) *context {
	if len(others) == 0 || r.truncated {
		return r.context(filler)
	}
	root := r.and(append(others, filler)...)
	if r.concepts[root].context == nil {
		r.combined++
		r.truncated = r.combined > combinedAllowance+combinedPerContext*(len(r.contexts)-r.combined)
	}
	return r.context(root)
}
