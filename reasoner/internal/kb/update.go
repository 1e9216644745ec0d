package kb

import (
	"context"
	"math"
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
)

// Update brings the facts up to date with the assertions and rules, at a cost
// that depends on what has changed. If it fails, the knowledge base is as it was
// before the call, with the changes still to be applied.
func (k *KB) Update(ctx context.Context) error {
	before := k.snapshot()
	u := &update{evaluator: evaluator{KB: k, ctx: ctx}, derived: agenda{kb: k}}
	if u.retract(); u.err == nil {
		u.begin()
		u.saturate()
	}
	for u.err == nil && u.merged {
		u.merged = false
		u.withdrawDistinctions()
		u.saturate()
	}
	if u.err != nil {
		*k = before
	}
	return u.err
}

// update is the state of one [KB.Update].
type update struct {
	evaluator
	derived  agenda
	handover handover
	sorter   radix.Sorter
	// merged says that terms were united which rules may have told apart.
	merged bool
}

// begin puts the new assertions and rules on the agenda.
func (u *update) begin() {
	if len(u.handover.interim) > 0 {
		u.handover.interim = nil
		u.running = slices.DeleteFunc(slices.Clone(u.running), u.isDropped)
	}
	for _, p := range u.wanted {
		if u.isRunning(p) {
			continue
		}
		in := u.instantiate(p)
		u.running, u.stale = append(slices.Clip(u.running), in), slices.Grow(u.stale, len(p.rules))
		for i := range p.rules {
			if !u.handover.hasRun(&p.rules[i]) {
				u.stale = append(u.stale, &in.rules[i])
			}
		}
	}
	for _, name := range u.edited {
		r := u.change(name)
		u.derived.post(name, r.added.Sorted())
		r.added, r.removed, r.isEdited = pairs.Set{}, pairs.Set{}, false
	}
	u.edited = nil
}

func (u *update) runAfresh(p *Program) {
	u.stale = slices.Grow(u.stale, len(p.rules))
	for i := range p.rules {
		u.stale = append(u.stale, &p.rules[i])
	}
}

// saturate is semi-naive evaluation: each fact is joined, in the round that
// admits it, with all that were admitted no later.
func (u *update) saturate() {
	var stratum []*inbox
	for u.err == nil && len(u.derived.queue)+len(u.stale) > 0 {
		if len(u.stale) > 0 && (len(u.derived.queue) == 0 || u.derived.queue[0].key != sameAs) {
			u.runStale()
			continue
		}
		stratum = u.derived.next(stratum[:0])
		u.admit(stratum)
		for _, b := range stratum {
			u.propagate(b.key, b.delta, job{agenda: &u.derived})
		}
		for _, b := range stratum {
			b.delta, b.previous = pairs.Set{}, pairs.Set{}
		}
	}
}

func (u *update) runStale() {
	stale := u.stale
	u.stale = nil
	for _, r := range stale {
		if r.transitive {
			u.derived.schedule(u.derived.inbox(r.head[0].key))
		} else {
			u.run(job{rule: r, agenda: &u.derived})
		}
	}
}

// admit begins a round: it adds to their relations the new pairs in some inboxes.
func (u *update) admit(stratum []*inbox) {
	round := u.nextRound()
	for _, b := range stratum {
		if u.err = u.ctx.Err(); u.err != nil {
			return
		}
		found := u.derived.take(b, &u.sorter)
		if b.key == sameAs {
			var merged bool
			if merged, u.err = u.merge(found); merged || u.err != nil {
				return
			}
		}
		b.previous = u.relations.facts(b.key)
		found = lacking(b.previous, found)
		if r := u.transitiveRule(b.key); r != nil {
			found = u.closeOver(b.key, found, r)
		}
		if b.delta = pairs.New(found, round); len(found) > 0 {
			u.setFacts(b.key, b.previous.With(b.delta))
		}
		if u.err == nil && u.room() < 0 {
			u.err = u.tooManyFacts(b.writer)
		}
		if u.err != nil {
			return
		}
	}
}

// nextRound begins a round. The count stops at its greatest value: facts then
// prune less, but still follow from none of a later round.
func (k *KB) nextRound() pairs.Round {
	if k.round < math.MaxUint32 {
		k.round++
	}
	return k.round
}

// propagate runs a job for each body atom that can match some pairs of a relation.
func (u *update) propagate(name key, changed pairs.Set, j job) {
	if changed.Len() == 0 {
		return
	}
	for _, in := range u.running {
		for _, usage := range in.usagesOf(name) {
			if usage == nil {
				continue
			}
			for _, reader := range usage.readers {
				j.rule, j.lead = reader.rule, lead{reader.rule.body[reader.atom], reader.atom, name, changed}
				u.run(j)
			}
		}
	}
}
