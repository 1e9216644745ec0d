package workspace

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// feedBytes is about how much of its past a feed keeps.
const feedBytes = 4 << 20

// Item is one piece of news.
type Item struct {
	// Place counts from 1.
	Place int
	Kind  string
	// Data is a line of JSON.
	Data []byte
}

func (i Item) size() int {
	const overhead = 64
	return len(i.Data) + overhead
}

// Feed keeps the latest news. A follower holds nothing but its place, so a slow one costs nothing and holds up nobody.
type Feed struct {
	// prefix tells its ids from those of any other feed, such as that of an earlier run.
	prefix      string
	mutex       sync.Mutex
	items       []Item
	last, bytes int
	// news, unless nil, is closed at the next change.
	news   chan struct{}
	closed chan struct{}
	close  func()
}

func newFeed() *Feed {
	f := &Feed{prefix: rand.Text()[:8] + "-", closed: make(chan struct{})}
	f.close = sync.OnceFunc(func() { close(f.closed) })
	return f
}

// Closed returns a channel that is closed when the workspace is.
func (f *Feed) Closed() <-chan struct{} { return f.closed }

// ID names a place for a client.
func (f *Feed) ID(place int) string { return f.prefix + strconv.Itoa(place) }

// Place is the inverse of [Feed.ID]. One who has the id of another feed has seen nothing of this one, and is at zero.
func (f *Feed) Place(id string) int {
	number, isOwn := strings.CutPrefix(id, f.prefix)
	place, err := strconv.Atoi(number)
	if _, end := f.Span(); !isOwn || err != nil || place < 0 || place > end {
		return 0
	}
	return place
}

// Span returns the places before the first item that is kept, and after the last.
func (f *Feed) Span() (start, end int) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.last - len(f.items), f.last
}

// After returns the first few items that are kept of those after a place.
// Unless there are any, the channel is closed when there may be, or when there is a new state.
func (f *Feed) After(place int) ([]Item, <-chan struct{}) {
	const few = 64
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.news == nil {
		f.news = make(chan struct{})
	}
	unread := f.items[max(0, len(f.items)-(f.last-place)):]
	return slices.Clone(unread[:min(few, len(unread))]), f.news
}

func (f *Feed) add(kind string, data []byte) {
	f.mutex.Lock()
	f.last++
	item := Item{f.last, kind, data}
	f.items, f.bytes = append(f.items, item), f.bytes+item.size()
	for f.bytes > feedBytes && len(f.items) > 1 {
		f.bytes -= f.items[0].size()
		f.items[0], f.items = Item{}, f.items[1:]
	}
	f.mutex.Unlock()
	f.wake()
}

func (f *Feed) wake() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.news != nil {
		close(f.news)
		f.news = nil
	}
}
