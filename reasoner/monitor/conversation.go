package monitor

import (
	"container/list"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// conversation is the threads that share an id. It is open while any of them is.
type conversation struct {
	id      string
	threads []*thread
	// first is the first thread, and room where threads begins. With many conversations
	// open, a message spends its time fetching them, so each is kept in one piece.
	room    [1]*thread
	first   thread
	opening opening
	open    int
	// byPeer is made once there are too many threads to look through.
	byPeer map[string][]*thread
	place  *list.Element
	// isNew lasts until the checker has been told of the conversation.
	isNew bool
	// steps are those of the message at hand, while the checker is being told of it.
	steps []*step
}

// opening is what the first message said.
type opening struct {
	performative, sender, replyWith string
	content                         term.Term
}

func (o *opening) isRepeatedBy(msg *message.Message) bool {
	return msg.Performative == o.performative && msg.Sender == o.sender && msg.Content.Equal(o.content)
}

const fewThreads = 8

// add adds a copy of a thread, for a receiver.
func (c *conversation) add(model *thread, receiver string) *thread {
	t := &c.first
	if c.threads == nil {
		c.threads = c.room[:0]
	} else {
		t = &thread{}
	}
	*t = thread{conversation: c, script: model.script, peers: model.peers, node: model.node, bindings: model.bindings, cancelling: model.cancelling}
	t.cast, t.played, t.shelf = append(t.castRoom[:0], model.cast...), append(t.playedRoom[:0], model.played...), model.shelf.clone()
	if !slices.Contains(t.peers, receiver) {
		t.peers = append(slices.Clip(t.peers), receiver)
	}
	c.threads, c.open = append(c.threads, t), c.open+1
	if c.byPeer != nil {
		c.file(t, t.peers...)
	} else if len(c.threads) > fewThreads {
		c.byPeer = map[string][]*thread{}
		for _, t := range c.threads {
			c.file(t, t.peers...)
		}
	}
	return t
}

func (c *conversation) file(t *thread, peers ...string) {
	for _, peer := range peers {
		c.byPeer[peer] = append(c.byPeer[peer], t)
	}
}

// dedicate notes that a thread is from now on the one with a receiver.
func (c *conversation) dedicate(t *thread, receiver string) {
	if slices.Contains(t.peers, receiver) {
		return
	}
	if t.peers = append(slices.Clip(t.peers), receiver); c.byPeer != nil {
		c.file(t, receiver)
	}
}

// between appends the threads, finished or not, that were made for both agents, or else for either.
func (c *conversation) between(own []*thread, sender, receiver string) []*thread {
	lists := [2][]*thread{c.threads}
	if c.byPeer != nil {
		lists = [2][]*thread{c.byPeer[sender], c.byPeer[receiver]}
	}
	most := 1
	for i, threads := range lists {
		for _, t := range threads {
			bySender, shared := slices.Contains(t.peers, sender), 0
			if bySender {
				shared++
			}
			if slices.Contains(t.peers, receiver) {
				shared++
			}
			if shared > most {
				most, own = shared, own[:0]
			}
			if shared == most && (i == 0 || !bySender) {
				own = append(own, t)
			}
		}
	}
	return own
}

// outcome is the worst of the threads' own.
func (c *conversation) outcome() Kind {
	for _, outcome := range []Kind{Failed, Timeout, Cancelled} {
		if slices.ContainsFunc(c.threads, func(t *thread) bool { return t.outcome == outcome }) {
			return outcome
		}
	}
	return Ended
}

// register holds the open conversations, and remembers how the latest others finished.
type register struct {
	byID    map[string]*conversation
	inOrder list.List
	// threads counts those of the open conversations.
	threads int

	finished map[idHash]Kind
	seeds    [2]maphash.Seed
	// latest is a ring of the finished ids, in which oldest is the next to be forgotten.
	latest        []idHash
	oldest, limit int
}

// idHash stands for a finished id, however long, and costs the garbage collector nothing.
// With 128 bits from random seeds, no two ids can be expected to share one.
type idHash [2]uint64

func newRegister(remembered int) *register {
	return &register{
		byID: map[string]*conversation{}, finished: map[idHash]Kind{}, limit: remembered,
		seeds: [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
	}
}

func (r *register) hash(id string) idHash {
	return idHash{maphash.String(r.seeds[0], id), maphash.String(r.seeds[1], id)}
}

func (r *register) outcomeOf(id string) (outcome Kind, finished bool) {
	outcome, finished = r.finished[r.hash(id)]
	return outcome, finished
}

func (r *register) knows(id string) bool {
	_, finished := r.outcomeOf(id)
	return finished || r.byID[id] != nil
}

func (r *register) begin(id string, first opening) *conversation {
	// A summary may keep the id, which must not keep its whole record in memory.
	c := &conversation{id: strings.Clone(id), opening: first, isNew: true}
	r.byID[c.id], c.place = c, r.inOrder.PushBack(c)
	return c
}

func (r *register) finish(c *conversation, outcome Kind) {
	delete(r.byID, c.id)
	r.inOrder.Remove(c.place)
	r.threads -= len(c.threads)
	r.remember(c.id, outcome)
}

func (r *register) remember(id string, outcome Kind) {
	hash := r.hash(id)
	if len(r.latest) < r.limit {
		r.latest = append(r.latest, hash)
	} else {
		delete(r.finished, r.latest[r.oldest])
		r.latest[r.oldest], r.oldest = hash, (r.oldest+1)%r.limit
	}
	r.finished[hash] = outcome
}

// openThreads yields them oldest conversation first. The loop may finish the one that it is at.
func (r *register) openThreads() iter.Seq[*thread] {
	return func(yield func(*thread) bool) {
		for place := r.inOrder.Front(); place != nil; {
			c := place.Value.(*conversation) //nolint:forcetypeassert // begin adds nothing else
			place = place.Next()
			for _, t := range c.threads {
				if !t.over && !yield(t) {
					return
				}
			}
		}
	}
}
