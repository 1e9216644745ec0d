package el

// context holds what is known of one concept, its root. In the inferences below,
// X ⊑ C means that C is a subsumer in the context X, and X →R Y is a link: the
// root of X is within ∃R.(the root of Y).
//
// A conclusion waits with the worker that owns its context, and is stored and combined with the
// stored ones in one step. So each pair of premises meets exactly once.
type context struct {
	subsumers    set[Concept]
	inlets       table[roleID, *inlet]      // the links to here
	outlets      table[roleID, []contextID] // the links from here that can end a chain
	disjointness set[uint32]                // the axioms of which a member is a subsumer
	caseOf       []*union                   // the unions that have the root as an operand
	successors

	number contextID
	filed  filed
}

type contextID uint32

func (x *context) has(c Concept) bool { return x.subsumers.has(c) }

// inlet gathers the links that reach one context by one role.
type inlet struct {
	role    roleID
	target  *context
	sources set[contextID]
	// offers are the restrictions that hold of every source.
	offers []Concept
}

// context returns the context of a concept, starting it if it is new.
//
//	─────    ─────
//	X ⊑ X    X ⊑ ⊤
func (r *Reasoner) context(root Concept) *context {
	c := r.concepts[root]
	if c.context == nil {
		c.context = &context{number: contextID(len(r.contexts))}
		r.contexts = append(r.contexts, c.context)
		r.main.derive(c.context.number, Thing)
		r.main.derive(c.context.number, root)
	}
	return c.context
}

// addSubsumer stores X ⊑ C, and applies:
//
//	X ⊑ C ⊓ D       X ⊑ C   C ⊑ D       X ⊑ C   X ⊑ D
//	─────────       ─────────────       ─────────────
//	  X ⊑ C             X ⊑ D             X ⊑ C ⊓ D
func (w *worker) addSubsumer(x *context, id Concept, kind conclusionKind) {
	c := w.concepts[id]
	if kind == derived && x.require(id, c.shape) && !x.isWaiting {
		x.isWaiting, w.waiting = true, append(w.waiting, x)
	}
	if !x.subsumers.add(id) {
		return
	}
	w.noteUnfiled(x)
	if kind == derived && c.form == formAnd {
		w.derive(x.number, c.left)
		w.derive(x.number, c.right)
	}
	for _, super := range c.told {
		w.derive(x.number, super)
	}
	c.conjunctions.join(&x.subsumers, func(both Concept) { w.recognise(x.number, both) })
	for _, axiom := range c.disjointness {
		w.exclude(x, axiom)
	}
	w.offerFiller(x, id)
	if c.union != nil && c.union.cases == nil {
		w.alone(func() { w.openCases(c.union) })
	}
	for _, u := range x.caseOf {
		w.alone(func() { w.compareCases(u, id) })
	}
}

// exclude notes that X is within one more member of a disjointness axiom.
//
//	X ⊑ C   X ⊑ D   Disjoint(… C … D …)
//	───────────────────────────────────
//	               X ⊑ ⊥
func (w *worker) exclude(x *context, axiom uint32) {
	if !x.disjointness.add(axiom) {
		w.derive(x.number, Nothing)
	}
}

// offerFiller tells the contexts that link to Y of a new subsumer of it.
//
//	X →R Y   Y ⊑ C   R ⊑ S
//	──────────────────────
//	       X ⊑ ∃S.C
func (w *worker) offerFiller(y *context, filler Concept) {
	restrictions := &w.concepts[filler].restrictions
	switch {
	case filler == Nothing:
		for _, in := range y.inlets.values {
			w.offerNothing(in)
		}
	case len(restrictions.values) < len(y.inlets.values):
		for i, role := range restrictions.keys.members {
			y.inlets.join(&w.closure(role).subs, func(in *inlet) { w.offer(in, restrictions.values[i]) })
		}
	default:
		for _, in := range y.inlets.values {
			restrictions.join(&w.closure(in.role).supers, func(c Concept) { w.offer(in, c) })
		}
	}
}

// offerNothing deals with an empty target.
//
//	X →R Y   Y ⊑ ⊥       X →R* Y   Y ⊑ ⊥   S ⊑ R
//	──────────────       ───────────────────────
//	    X ⊑ ⊥                   X ⊑ ∀S.C
func (w *worker) offerNothing(in *inlet) {
	if !in.role.isUniversal() {
		w.offer(in, Nothing)
		return
	}
	for _, role := range w.closure(in.role).supers.members {
		for _, c := range w.roles[role].restrictions.values {
			w.offer(in, c)
		}
	}
}

func (w *worker) offer(in *inlet, c Concept) {
	in.offers = append(in.offers, c)
	for _, x := range in.sources.members {
		w.recognise(x, c)
	}
}

// inlet returns where links by a role reach Y. A new one learns of Y's subsumers.
func (w *worker) inlet(role roleID, y *context) *inlet {
	if in := y.inlets.get(role); in != nil {
		return in
	}
	in := &inlet{role: role, target: y}
	*y.inlets.at(role) = in
	w.noteUnfiled(y)
	if y.has(Nothing) {
		w.offerNothing(in)
		return in
	}
	for _, super := range w.closure(role).supers.members {
		w.roles[super].restrictions.join(&y.subsumers, func(c Concept) { w.offer(in, c) })
	}
	return in
}

// addLinkFrom stores X →R Y in Y. With addLinkTo, it applies:
//
//	X →R Y   Y →S Z   R ⊑ R'   S ⊑ S'   R' ∘ S' ⊑ T
//	───────────────────────────────────────────────
//	                    X →T Z
func (w *worker) addLinkFrom(x contextID, role roleID, y *context) {
	in := w.inlet(role, y)
	if !in.sources.add(x) {
		return
	}
	for _, c := range in.offers {
		w.recognise(x, c)
	}
	closed := w.closure(role)
	if closed.endsChain {
		w.conclude(conclusion{kind: linkTo, about: x, role: role, other: uint32(y.number)})
	}
	for _, c := range closed.begins {
		y.outlets.join(&w.closure(c.right).subs, func(targets []contextID) {
			for _, z := range targets {
				w.link(x, c.result, z)
			}
		})
	}
}

// addLinkTo stores Y →S Z in Y.
func (w *worker) addLinkTo(y *context, role roleID, z contextID) {
	targets := y.outlets.at(role)
	*targets = append(*targets, z)
	supers := &w.closure(role).supers
	for _, in := range y.inlets.values {
		for _, c := range w.closure(in.role).begins {
			if !supers.has(c.right) {
				continue
			}
			for _, x := range in.sources.members {
				w.link(x, c.result, z)
			}
		}
	}
}
