package kb

import "math"

const (
	// retractionCost is about how many facts can be derived in the time that it takes to delete one and try to rederive it.
	retractionCost = 8
	// Below leastWorthRestarting lost facts, running every rule again may well cost more than all the facts do.
	leastWorthRestarting = 1 << 12
	// neverRestart is for a knowledge base whose facts are not just what follows from its assertions.
	neverRestart = math.MaxInt
)

// repaysRestart reports whether it costs less to derive what is left than to retract what is lost.
// An overlay would stop sharing the facts of its parent.
func (k *KB) repaysRestart(lost, left int) bool {
	return k.depth == 0 && lost >= k.leastRestart && lost*retractionCost > left
}

// restart forgets all but the assertions, which are then as new as the rules.
func (u *update) restart() {
	before := u.relations
	u.relations, u.equality, u.looseEqualities, u.size = table{}, equality{}, false, 0
	u.running, u.edited, u.stale, u.handover, u.derived = nil, nil, nil, handover{}, agenda{kb: u.KB}
	for name, old := range before.all() {
		if old.asserted.Len() > 0 {
			r := u.edit(name)
			r.asserted, r.added = old.asserted, old.asserted
		}
	}
}
