package el

// This file adds to what the inferences know. Each addition also draws the
// conclusions that it would have given in the contexts that already exist.

// include adds the axiom sub ⊑ super.
func (r *Reasoner) include(sub, super Concept) { r.tell(r.watch(sub), super) }

// tell makes super follow wherever sub is derived.
func (r *Reasoner) tell(sub, super Concept) {
	if sub == super || super == Thing {
		return
	}
	c := r.concepts[sub]
	c.told = append(c.told, super)
	for _, x := range r.holders(sub) {
		r.main.derive(x, super)
	}
}

// watch makes the reasoner recognise a concept from its parts, and returns it.
func (r *Reasoner) watch(id Concept) Concept {
	c := r.concepts[id]
	if c.watched {
		return id
	}
	c.watched = true
	switch c.form {
	case formAnd:
		if some, ok := r.exactlyOne(c); ok {
			r.watch(some)
			r.bounds = append(r.bounds, id)
		} else {
			r.watch(c.left)
			r.watch(c.right)
		}
		r.watchConjunction(id, c.left, c.right)
	case formSome:
		r.watchRestriction(id, c.role, r.watch(c.right))
	case formAll:
		r.watchRestriction(id, c.role.universal(), r.watch(c.right))
		r.bounds = append(r.bounds, id)
	case formAtMost, formSelf:
		r.bounds = append(r.bounds, id)
	case formOr:
		for _, operand := range c.union.operands {
			r.include(operand, id)
		}
	}
	return id
}

// exactlyOne returns the ∃R.C of a conjunction that is =1 R.C. The other half is
// not watched: ≤1 R.C holds, for every C, wherever ≤1 R does, and deriving them
// all would take quadratic time.
func (r *Reasoner) exactlyOne(both *concept) (some Concept, ok bool) {
	for _, pair := range [...][2]Concept{{both.left, both.right}, {both.right, both.left}} {
		least, most := r.concepts[pair[0]], r.concepts[pair[1]]
		if least.form == formSome && most.shape == (shape{form: formAtMost, n: 1, role: least.role, right: least.right}) {
			return pair[0], least.right != Thing
		}
	}
	return 0, false
}

func (r *Reasoner) watchConjunction(id, left, right Concept) {
	*r.concepts[left].conjunctions.at(right) = id
	*r.concepts[right].conjunctions.at(left) = id
	if len(r.holders(right)) < len(r.holders(left)) {
		left, right = right, left
	}
	for _, x := range r.holders(left) {
		if r.contexts[x].has(right) {
			r.main.recognise(x, id)
		}
	}
}

func (r *Reasoner) watchRestriction(id Concept, role roleID, filler Concept) {
	*r.concepts[filler].restrictions.at(role) = id
	*r.roles[role].restrictions.at(filler) = id
	if len(r.contexts) == 0 {
		return
	}
	subs := &r.closure(role).subs
	r.offerWhere(filler, subs, id)
	if role.isUniversal() {
		r.offerWhere(Nothing, subs, id)
	}
}

// offerWhere offers a restriction to the links that have one of the roles and
// whose target is within the filler. It starts from whichever are fewer.
func (r *Reasoner) offerWhere(filler Concept, roles *set[roleID], restriction Concept) {
	holders := r.holders(filler)
	inlets := 0
	for _, role := range roles.members {
		if inlets += 1 + len(r.roles[role].inlets); inlets > len(holders) {
			for _, y := range holders {
				r.contexts[y].inlets.join(roles, func(in *inlet) { r.main.offer(in, restriction) })
			}
			return
		}
	}
	for _, role := range roles.members {
		for _, in := range r.roles[role].inlets {
			if in.target.has(filler) {
				r.main.offer(in, restriction)
			}
		}
	}
}

// linkBound tells how a watched ∀R.C, ≤n R.C, =1 R.C or ∃R.Self follows from the
// role axioms. For each Q ⊑ R and R ⊑ S:
//
//	─────────────      ────────────────────      ─────────────────
//	≤1 S ⊑ ≤n R.C      ≤1 S ⊓ ∃R.C ⊑ =1 R.C      ∃Q.Self ⊑ ∃R.Self
func (r *Reasoner) linkBound(id Concept) {
	c, given := r.concepts[id], Thing
	role := c.role
	if c.form == formSelf {
		for _, q := range r.closure(role).subs.members {
			r.tell(r.self(q), id)
		}
		return
	}
	if c.form == formAnd {
		given, _ = r.exactlyOne(c)
		role = r.concepts[given].role
	}
	for _, s := range r.closure(role).supers.members {
		r.announce(s)
		if c.form != formAll {
			r.include(r.and(given, r.atMost(1, s, Thing)), id)
		}
	}
}

// announce turns the axioms about a role into restrictions, once.
//
//	S has range D       S is functional
//	─────────────       ───────────────
//	  ⊤ ⊑ ∀S.D             ⊤ ⊑ ≤1 S
func (r *Reasoner) announce(s roleID) {
	closed := r.closure(s)
	if closed.announced {
		return
	}
	closed.announced = true
	for _, filler := range r.roles[s].ranges {
		r.tell(Thing, r.all(s, filler))
	}
	if r.roles[s].functional {
		r.tell(Thing, r.atMost(1, s, Thing))
	}
}
