package kb

import (
	"container/heap"
	"math"
	"slices"
	"sync"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/radix"
)

// fewPairs is the length up to which a list is not worth keeping in order.
const fewPairs = 64

// inbox collects pairs for one relation. Any goroutine may add to it, and what
// it holds does not depend on the order in which they do.
type inbox struct {
	key key
	// priority is least for the inboxes to empty first.
	priority int64
	queued   bool
	// writer is the last rule that added pairs: the one to blame if there are too many.
	writer *rule

	mutex sync.Mutex
	// runs fall in size. Their pairs may be shared, and are never changed.
	runs  []pairs.Rope
	loose []pairs.Pair

	// While the relation's new facts are being joined: those, and the facts from before.
	delta, previous pairs.Set
}

// add keeps some ascending pairs.
func (b *inbox) add(sorted []pairs.Pair) {
	if len(sorted) <= fewPairs {
		b.addLoose(sorted)
	} else {
		b.addRun(sorted, math.MaxInt)
	}
}

// addLoose adds a copy of a few pairs.
func (b *inbox) addLoose(ps []pairs.Pair) {
	b.mutex.Lock()
	if len(b.loose)+len(ps) > cap(b.loose) {
		b.loose = slices.Grow(b.loose, max(len(b.loose), len(ps))) // Doubling copies far less than append would.
	}
	b.loose = append(b.loose, ps...)
	b.mutex.Unlock()
}

// addRun keeps some ascending pairs. It reports false if it finds that the inbox
// holds more different pairs than a limit, as it will before they pass it by much.
func (b *inbox) addRun(sorted []pairs.Pair, limit int) bool {
	run := pairs.NewRope(sorted)
	for {
		b.mutex.Lock()
		top, total := len(b.runs)-1, run.Len()
		for _, other := range b.runs {
			total += other.Len()
		}
		if top < 0 || b.runs[top].Len() > 2*run.Len() && total-total/8 <= limit {
			b.runs = append(b.runs, run)
			b.mutex.Unlock()
			return run.Len() <= limit
		}
		other := b.runs[top]
		b.runs[top], b.runs = pairs.Rope{}, b.runs[:top]
		b.mutex.Unlock()
		run = run.Union(other)
	}
}

// take empties the inbox. The pairs ascend, and must not be changed.
func (b *inbox) take(sorter *radix.Sorter) []pairs.Pair {
	all := sorter.Unique(b.loose)
	for _, run := range slices.Backward(b.runs) {
		all = pairs.Union(run.Sorted(), all)
	}
	b.runs, b.loose = nil, nil
	return all
}

// agenda orders inboxes by stratum, so that a relation is seldom read before it
// is complete. Any order would give the same facts.
type agenda struct {
	kb      *KB
	inboxes map[key]*inbox
	queue   queue
}

func (a *agenda) inbox(name key) *inbox {
	b := a.inboxes[name]
	if b == nil {
		if a.inboxes == nil {
			a.inboxes = map[key]*inbox{}
		}
		b = &inbox{key: name, priority: a.priority(name)}
		a.inboxes[name] = b
	}
	return b
}

// priority puts equalities first, so that little is derived about terms that
// are about to be merged. A later program is taken to build on earlier ones.
func (a *agenda) priority(name key) int64 {
	if name == sameAs {
		return -1
	}
	for i, in := range slices.Backward(a.kb.running) {
		if u := in.usage(name); u != nil && len(u.writers) > 0 {
			return int64(i)<<32 | int64(u.stratum)
		}
	}
	return 0
}

// post keeps some ascending pairs.
func (a *agenda) post(name key, sorted []pairs.Pair) {
	if len(sorted) == 0 {
		return
	}
	b := a.inbox(name)
	b.add(sorted)
	a.schedule(b)
}

func (a *agenda) schedule(b *inbox) {
	if !b.queued {
		b.queued = true
		heap.Push(&a.queue, b)
	}
}

// next appends the inboxes of the first stratum to a list, and takes them off the queue.
func (a *agenda) next(list []*inbox) []*inbox {
	for priority := a.queue[0].priority; len(a.queue) > 0 && a.queue[0].priority == priority; {
		b := heap.Pop(&a.queue).(*inbox)
		b.queued = false
		list = append(list, b)
	}
	return list
}

// take empties an inbox, and returns its pairs in terms of representatives.
// Those that then belong to another relation are posted there.
func (a *agenda) take(b *inbox, sorter *radix.Sorter) []pairs.Pair {
	found, e := b.take(sorter), &a.kb.equality
	if b.key == anyClass || e.representative(b.key.name()) != b.key.name() {
		for _, p := range found {
			name, p := locate(e.rewrite(b.key.triple(p)))
			a.post(name, []pairs.Pair{p})
		}
		return nil
	}
	if e.groups == 0 || !slices.ContainsFunc(found, func(p pairs.Pair) bool { return e.rewritePair(p) != p }) {
		return found
	}
	rewritten := make([]pairs.Pair, len(found))
	for i, p := range found {
		rewritten[i] = e.rewritePair(p)
	}
	return sorter.Unique(rewritten)
}

// queue implements [heap.Interface].
type queue []*inbox

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(b any)   { *q = append(*q, b.(*inbox)) }

func (q queue) Less(i, j int) bool {
	return q[i].priority < q[j].priority || q[i].priority == q[j].priority && q[i].key < q[j].key
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
