package el

// worker draws conclusions. An inference changes only the context that it is
// about, so workers that own different contexts need no locks. Whatever changes
// more goes through [worker.alone].
type worker struct {
	*Reasoner
	stack []conclusion
	// waiting holds the contexts whose restrictions are yet to become links.
	waiting []*context
	// unfiled holds the contexts that have grown since [Reasoner.holders] last looked.
	unfiled []*context

	// The rest is for a member of a crew. The main worker owns every context.
	seat int
	// outbox holds conclusions for the others, by seat. Its length is a power of two.
	outbox    [][]conclusion
	postponed []func()
}

type conclusion struct {
	kind  conclusionKind
	about contextID
	role  roleID
	// other is a Concept, or for a link a contextID.
	other uint32
}

type conclusionKind uint8

const (
	derived    conclusionKind = iota // about ⊑ other
	recognised                       // the same, from the concept's parts, so not to be taken apart
	linkFrom                         // other →role about
	linkTo                           // about →role other
)

func (w *worker) derive(x contextID, c Concept) {
	w.conclude(conclusion{kind: derived, about: x, other: uint32(c)})
}

func (w *worker) recognise(x contextID, c Concept) {
	w.conclude(conclusion{kind: recognised, about: x, other: uint32(c)})
}

func (w *worker) link(x contextID, role roleID, y contextID) {
	w.conclude(conclusion{kind: linkFrom, about: y, role: role, other: uint32(x)})
}

func (w *worker) conclude(c conclusion) {
	if owner := seatOf(c.about, len(w.outbox)); w.outbox != nil && owner != w.seat {
		w.outbox[owner] = append(w.outbox[owner], c)
	} else {
		w.stack = append(w.stack, c)
	}
}

// alone does something when no other worker is running. It must conclude through the main worker.
func (w *worker) alone(do func()) {
	if w.outbox == nil {
		do()
	} else {
		w.postponed = append(w.postponed, do)
	}
}

// work draws every conclusion that the worker can.
func (w *worker) work() {
	for w.drain(); len(w.waiting) > 0; w.drain() {
		x := w.waiting[len(w.waiting)-1]
		w.waiting, x.isWaiting = w.waiting[:len(w.waiting)-1], false
		w.linkSuccessors(x)
	}
}

func (w *worker) drain() {
	for len(w.stack) > 0 {
		c := w.stack[len(w.stack)-1]
		w.stack = w.stack[:len(w.stack)-1]
		switch x := w.contexts[c.about]; c.kind {
		case derived, recognised:
			w.addSubsumer(x, Concept(c.other), c.kind)
		case linkFrom:
			w.addLinkFrom(contextID(c.other), c.role, x)
		case linkTo:
			w.addLinkTo(x, c.role, contextID(c.other))
		}
	}
}

// saturated returns the context of a concept, with every conclusion drawn.
func (r *Reasoner) saturated(c Concept) *context {
	root := r.context(c)
	r.linkBounds()
	r.main.work()
	return root
}

func (r *Reasoner) linkBounds() {
	for ; r.boundsLinked < len(r.bounds); r.boundsLinked++ {
		r.linkBound(r.bounds[r.boundsLinked])
	}
}

// filed is how much of a context is in the indexes of concepts and roles.
type filed struct {
	subsumers, inlets int32
	isBehind          bool
}

func (w *worker) noteUnfiled(x *context) {
	if !x.filed.isBehind {
		x.filed.isBehind, w.unfiled = true, append(w.unfiled, x)
	}
}

// holders returns the contexts that have a concept as a subsumer, and brings the
// roles' inlets up to date. Only late additions need either, so a classification
// does not pay for them.
func (r *Reasoner) holders(c Concept) []contextID {
	for _, x := range r.main.unfiled {
		for _, d := range x.subsumers.members[x.filed.subsumers:] {
			r.concepts[d].holders = append(r.concepts[d].holders, x.number)
		}
		for _, in := range x.inlets.values[x.filed.inlets:] {
			r.roles[in.role].inlets = append(r.roles[in.role].inlets, in)
		}
		x.filed = filed{subsumers: int32(len(x.subsumers.members)), inlets: int32(len(x.inlets.values))}
	}
	r.main.unfiled = r.main.unfiled[:0]
	return r.concepts[c].holders
}
