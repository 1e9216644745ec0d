package kb

import (
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// retraction is delete-and-rederive (Gupta, Mumick and Subrahmanian, 1993).
//
// A fact is doubted when something that it follows from is deleted. It is spared
// if it is asserted or still follows from facts of earlier rounds, which cannot
// depend on it; should one of those go too, it is doubted again. Whatever was
// deleted and follows in one step from the rest is then put on the agenda.
//
// A fact about a group stands for facts about each member, so it is never
// spared. If (r sameAs r) is deleted, so is all that mentions r, and the group
// is dissolved: the agenda will unite again those that still belong together.
type retraction struct {
	*update
	doubted agenda
	deleted map[key]*inbox
	// broken holds the representatives of the groups to dissolve.
	broken          map[rdf.ID]bool
	keepsEqualities bool
	// lost counts the deleted facts, and abandoned says that they became too many to go on.
	lost      int
	abandoned bool
}

// retract removes what depended on the retracted facts and removed rules.
func (u *update) retract() {
	removed := 0
	for _, name := range u.edited {
		removed += u.relations.Get(name).removed.Len()
	}
	if u.repaysRestart(removed, u.assertions) {
		u.restart()
		return
	}
	if u.handOver(); removed == 0 && !slices.ContainsFunc(u.running, u.isDropped) {
		return
	}
	r, ran := u.newRetraction(), u.running
	u.running = slices.DeleteFunc(slices.Clone(ran), u.isDropped)
	for _, in := range ran {
		if u.isDropped(in) {
			r.doubtConclusions(in.Program)
		}
	}
	for _, name := range u.edited {
		r.doubted.post(name, u.relations.Get(name).removed.Sorted())
	}
	if u.looseEqualities {
		u.looseEqualities = false
		r.doubted.post(sameAs, u.relations.facts(sameAs).Sorted())
	}
	if r.settle(); r.abandoned {
		u.restart()
	}
}

// withdrawDistinctions removes what rested on a difference between individuals that are
// now one. Equalities stay, or a rule that merges what it tells apart would never settle.
func (u *update) withdrawDistinctions() {
	r := u.newRetraction()
	r.keepsEqualities = true
	u.runDistinguishing(&r.doubted)
	r.settle()
}

// runDistinguishing posts what rules may have concluded by telling apart terms that are now one.
func (u *update) runDistinguishing(to *agenda) {
	for _, in := range u.running {
		for i := range in.rules {
			if rule := &in.rules[i]; slices.ContainsFunc(rule.builtins, builtin.distinguishes) {
				u.run(job{rule: rule, agenda: to, doubting: true})
			}
		}
	}
}

func (u *update) newRetraction() *retraction {
	return &retraction{update: u, doubted: agenda{kb: u.KB}, deleted: map[key]*inbox{}, broken: map[rdf.ID]bool{}}
}

// settle deletes the doubted facts that cannot be spared, and rederives what it can.
func (r *retraction) settle() {
	var stratum []*inbox
	for r.err == nil && len(r.doubted.queue) > 0 {
		stratum = r.doubted.next(stratum[:0])
		for _, b := range stratum {
			if doubted := r.doubted.take(b, &r.sorter); b.key != sameAs || !r.keepsEqualities {
				r.delete(b.key, r.unsupported(b.key, doubted))
			} else {
				r.looseEqualities = true
			}
			if r.abandoned {
				return
			}
		}
	}
	r.dissolve()
	for _, name := range slices.Sorted(maps.Keys(r.deleted)) {
		r.rederive(name, r.deleted[name].take(&r.sorter))
	}
}

func (r *retraction) doubtConclusions(p *Program) {
	for i := range p.rules {
		rule := &p.rules[i]
		if name := rule.head[0].key; !rule.transitive {
			r.run(job{rule: rule, agenda: &r.doubted, doubting: true})
		} else if r.transitiveRule(name) == nil {
			rel := r.change(name)
			r.doubted.post(name, rel.facts.Sorted())
			rel.closed, rel.edges = false, pairs.Set{}
		}
	}
}

// unsupported returns those of some doubted pairs that are facts and cannot be spared.
func (r *retraction) unsupported(name key, doubted []pairs.Pair) []pairs.Pair {
	if r.transitiveRule(name) != nil {
		return r.severed(name, doubted)
	}
	facts, asserted := r.relations.facts(name), r.relations.asserted(name)
	var merged, open []pairs.Pair
	var rounds []pairs.Round
	for _, p := range doubted {
		switch round, holds := facts.Find(p); {
		case !holds:
		case r.equality.touches(name.triple(p)):
			merged = append(merged, p)
		case !asserted.Has(p):
			open, rounds = append(open, p), append(rounds, round)
		}
	}
	if len(open) == 0 {
		return merged
	}
	candidates, supported := pairs.NewWithRounds(open, rounds), new(inbox)
	r.eachWriter(name, func(in instance, w use) {
		// A rule that was rewritten depends on a merge, which may be of a later round.
		if in.Program == in.source && !w.rule.computes && !slices.ContainsFunc(w.rule.values, r.equality.isMerged) {
			r.run(job{rule: w.rule, lead: lead{w.rule.head[w.atom], -1, name, candidates}, supported: supported, earlier: true})
		}
	})
	return pairs.Union(merged, lacking(pairs.New(supported.take(&r.sorter), 0), open))
}

func (k *KB) eachWriter(name key, visit func(instance, use)) {
	for _, in := range k.running {
		for _, usage := range in.usagesOf(name) {
			if usage == nil {
				continue
			}
			for _, w := range usage.writers {
				visit(in, w)
			}
		}
	}
}

// delete removes facts, and doubts what follows from them.
func (r *retraction) delete(name key, lost []pairs.Pair) {
	if len(lost) == 0 {
		return
	}
	r.lost += len(lost)
	if r.abandoned = !r.keepsEqualities && r.repaysRestart(r.lost, r.size-len(lost)); r.abandoned {
		return
	}
	r.propagate(name, pairs.New(lost, 0), job{agenda: &r.doubted, doubting: true})
	r.removeFacts(name, lost)
	if r.deleted[name] == nil {
		r.deleted[name] = new(inbox)
	}
	r.deleted[name].add(lost)
	if name != sameAs {
		return
	}
	var broken []rdf.ID
	for _, p := range lost {
		if x := pairs.First(p); x == pairs.Second(p) && r.equality.isMerged(x) {
			broken, r.broken[x] = append(broken, x), true
		}
	}
	if len(broken) > 0 {
		for name, rel := range r.relations.all() {
			r.doubted.post(name, r.mentions(name, rel.facts, broken))
		}
	}
}

// dissolve ends the broken groups. A fact about a member can come only from an
// assertion, another such fact, a rule's constant or a built-in.
func (r *retraction) dissolve() {
	if len(r.broken) == 0 {
		return
	}
	var members []rdf.ID
	for representative := range r.broken {
		members = append(members, r.equality.dissolve(r.writer(), representative)...)
	}
	slices.Sort(members)
	for name, rel := range r.relations.all() {
		r.derived.post(name, r.mentions(name, rel.asserted, members))
	}
	r.reinterpret(members)
	for _, in := range r.running {
		for i := range in.rules {
			if in.rules[i].computes {
				r.stale = append(r.stale, &in.rules[i])
			}
		}
	}
}

// rederive puts on the agenda those of the deleted pairs that are asserted or follow from the remaining facts.
func (r *retraction) rederive(name key, deleted []pairs.Pair) {
	if r.transitiveRule(name) != nil {
		if deleted = r.restorePaths(name, deleted); len(deleted) == 0 {
			return
		}
	}
	var stated []pairs.Pair
	for _, p := range deleted {
		if t := name.triple(p); r.IsAsserted(t) || r.equality.touches(t) && len(r.appendAssertions(nil, t)) > 0 {
			stated = append(stated, p)
		}
	}
	r.derived.post(name, stated)
	goals := pairs.New(deleted, 0)
	r.eachWriter(name, func(_ instance, w use) {
		r.run(job{rule: w.rule, lead: w.leadFrom(name, goals), agenda: &r.derived})
	})
}

// leadFrom returns the lead that confines a rule to the matches that may conclude some pairs.
// A built-in cannot be run backward, so only the rest of the head narrows the search.
func (w use) leadFrom(name key, goals pairs.Set) lead {
	l := lead{w.rule.head[w.atom], -1, name, goals}
	switch {
	case w.rule.isComputed(l.s) && (name.isClass() || w.rule.isComputed(l.o)):
		return lead{}
	case w.rule.isComputed(l.s):
		l.s = spare
	case w.rule.isComputed(l.o):
		l.o = spare
	}
	return l
}
