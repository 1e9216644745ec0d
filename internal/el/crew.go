package el

import (
	"math/bits"
	"slices"

	"github.com/parley-reasoner/parley/internal/parallel"
)

// crew shares the contexts among workers, which run in rounds and exchange
// conclusions between them. Its size depends on the ontology and not on the
// machine, and each worker reads its mail in a fixed order. So the schedule makes
// no difference, even to the order in which a context learns its subsumers.
type crew struct {
	*Reasoner
	workers []*worker
	// mail holds what each worker sent in the round before, by sender and then by seat.
	mail [][][]conclusion
}

const (
	largestCrew = 32
	// rootsPerWave is how many roots are finished before more are begun, so that the contexts at work fit the processor's cache.
	rootsPerWave    = 4096
	rootsPerWorker  = 256
	contextsPerTurn = 32
	// conclusionCost is the work that a conclusion leads to, in the units of [parallel.Workers].
	conclusionCost = 16
)

// seatOf deals out contexts a few at a time, since neighbours share cache lines.
func seatOf(x contextID, seats int) int { return int(x/contextsPerTurn) & (seats - 1) }

// saturateAll draws every conclusion about the roots, and reports false if stop is closed first.
// What is then left undone is done by the next question.
func (r *Reasoner) saturateAll(roots []Concept, stop <-chan struct{}) (finished bool) {
	r.linkBounds()
	c := newCrew(r, min(largestCrew, 1<<bits.Len(uint(len(roots)/rootsPerWorker))))
	defer c.disband()
	for wave := range slices.Chunk(roots, rootsPerWave) {
		for _, root := range wave {
			r.context(root)
		}
		for pending := c.exchange(); pending > 0; pending = c.exchange() {
			select {
			case <-stop:
				return false
			default:
				parallel.For(parallel.Workers(pending*conclusionCost), len(c.workers), func(_, seat int) { c.run(seat) })
			}
		}
	}
	return true
}

func newCrew(r *Reasoner, seats int) *crew {
	c := &crew{Reasoner: r}
	for seat := range seats {
		c.workers = append(c.workers, &worker{Reasoner: r, seat: seat, outbox: make([][]conclusion, seats)})
		c.mail = append(c.mail, make([][]conclusion, seats))
	}
	return c
}

func (c *crew) run(seat int) {
	w := c.workers[seat]
	for _, sent := range c.mail {
		w.stack, sent[seat] = append(w.stack, sent[seat]...), sent[seat][:0]
		w.drain()
	}
	w.work()
}

// exchange does what the workers could not do side by side, posts what they
// have sent, and returns how many conclusions are waiting.
func (c *crew) exchange() (pending int) {
	for _, w := range c.workers {
		c.main.unfiled, w.unfiled = append(c.main.unfiled, w.unfiled...), w.unfiled[:0]
	}
	for _, w := range c.workers {
		for _, do := range w.postponed {
			do()
		}
		w.postponed = nil
	}
	for _, conclusion := range c.main.stack {
		c.workers[0].conclude(conclusion)
	}
	c.main.stack = c.main.stack[:0]
	for seat, w := range c.workers {
		c.mail[seat], w.outbox = w.outbox, c.mail[seat]
		pending += len(w.stack)
		for _, sent := range c.mail[seat] {
			pending += len(sent)
		}
	}
	return pending
}

// disband hands what is waiting back to the main worker.
func (c *crew) disband() {
	for seat, w := range c.workers {
		c.main.stack = append(c.main.stack, w.stack...)
		for _, sent := range c.mail[seat] {
			c.main.stack = append(c.main.stack, sent...)
		}
	}
}
