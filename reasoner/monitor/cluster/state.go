package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// pageSize is how much of a transcript one key holds, so that no write grows with the conversation.
const pageSize = 8 << 10

// conversationKeys matches the key of every conversation.
const conversationKeys = "conversation.*"

// state is what the bucket has of a conversation.
type state struct {
	Conversation string `json:"conversation"`
	Partition    string `json:"partition"`
	// Read is the sequence number of the last message taken.
	Read uint64 `json:"read"`
	// Published is the last event. It is of a later message if another worker has got further.
	Published published `json:"published"`
	// Outcome is all that matters of a conversation that has finished.
	Outcome string `json:"outcome,omitempty"`
	// Held is a message that is being answered by the Outcome, which must be kept until that has been read.
	Held uint64 `json:"held,omitempty"`
	// Began is the first message, which tells the conversation from a forgotten one of its id.
	Began uint64 `json:"began,omitempty"`
	// The transcript of an open one is in so many full pages, which never change, and then the tail.
	Pages int    `json:"pages,omitempty"`
	Tail  []byte `json:"tail,omitempty"`
	// Spent is how many pages a finished one may still have.
	Spent int `json:"spent,omitempty"`
	// Alarm is where the last alarm waits in the stream, and the time after which it goes off.
	Alarm mark `json:"alarm,omitzero"`

	revision uint64
}

// hash stands for the id, which may have characters that a key cannot.
func (s *state) hash() string {
	sum := sha256.Sum256([]byte(s.Conversation))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

func (s *state) key() string { return "conversation." + s.hash() }

func (s *state) page(number int) string { return fmt.Sprintf("page.%d.%d", s.Began, number) }

func (s *state) length() int { return s.Pages*pageSize + len(s.Tail) }

// load fills in the state of a conversation, if the bucket has one.
func (w *Worker) load(ctx context.Context, s *state) (err error) {
	key := s.key()
	if s.revision, err = w.get(ctx, key, s); err == nil && (s.key() != key || s.Pages < 0) {
		return w.damaged(key)
	}
	return err
}

// transcript returns all of it from an offset on.
func (w *Worker) transcript(ctx context.Context, s *state, from int) (text []byte, err error) {
	first := min(from/pageSize, s.Pages)
	for number := first; number < s.Pages; number++ {
		entry, err := w.bucket.Get(ctx, s.page(number))
		if errors.Is(err, jetstream.ErrKeyNotFound) || err == nil && len(entry.Value()) != pageSize {
			return nil, w.damaged(s.page(number)) // unless another worker has just finished the conversation
		} else if err != nil {
			return nil, err
		}
		text = append(text, entry.Value()...)
	}
	return append(text, s.Tail...)[from-first*pageSize:], nil
}

// store writes a state, unless another has been written since it was loaded.
func (w *Worker) store(ctx context.Context, s *state) error {
	if s.Outcome != "" {
		s.Spent, s.Pages, s.Tail = s.Pages, 0, nil
	}
	for ; len(s.Tail) >= pageSize; s.Pages, s.Tail = s.Pages+1, s.Tail[pageSize:] {
		if _, err := w.bucket.Put(ctx, s.page(s.Pages), s.Tail[:pageSize]); err != nil {
			return err
		}
	}
	value, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if s.Outcome == "" && s.length() == 0 {
		// There is nothing to remember, but for a while the key keeps out a worker that is behind.
		return w.put(ctx, s.key(), value, &s.revision, jetstream.WithMsgTTL(w.grace))
	}
	if err := w.put(ctx, s.key(), value, &s.revision); err != nil {
		return err
	}
	return w.removeSpent(ctx, s)
}

func (w *Worker) removeSpent(ctx context.Context, s *state) error {
	for ; s.Spent > 0; s.Spent-- {
		if err := w.remove(ctx, s.page(s.Spent-1)); err != nil {
			return err
		}
	}
	return nil
}

// recent keeps the strands of long conversations, so that a turn replays only what other workers have added.
type recent struct {
	mutex sync.Mutex
	byID  map[string]replayed
}

// replayed is a strand that has taken so many bytes of its transcript.
type replayed struct {
	*monitor.Strand
	length int
	began  uint64
}

func (r *recent) take(id string) replayed {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found := r.byID[id]
	delete(r.byID, id)
	return found
}

func (r *recent) keep(id string, strand replayed) {
	const most = 4096
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byID == nil {
		r.byID = map[string]replayed{}
	}
	for other := range r.byID {
		if len(r.byID) < most {
			break
		}
		delete(r.byID, other)
	}
	r.byID[id] = strand
}
