package server

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workspace"
)

// follower is a client that is being sent events.
type follower struct {
	*call
	// place is that of the last item that it has been sent, and state the last of which it has heard.
	place int
	state *workspace.State
}

// events sends server-sent events: https://html.spec.whatwg.org/multipage/server-sent-events.html.
func (s *Server) events(c *call) error {
	replay, err := c.flag("replay")
	if err != nil {
		return err
	}
	if err := s.followers.enter(c.request.Context()); err != nil {
		return err
	}
	defer s.followers.leave()
	if c.setType("text/event-stream"); c.isHead {
		return nil
	}
	c.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back

	feed := c.workspace.Feed
	start, end := feed.Span()
	f := &follower{call: c, place: end}
	if last := c.request.Header.Get("Last-Event-ID"); last != "" {
		f.place = feed.Place(last)
	} else if replay {
		f.place = start
	}
	return f.follow()
}

func (f *follower) follow() error {
	// A comment now and then finds out a client that has gone, and keeps its workspace.
	pulse := time.Tick(min(15*time.Second, f.server.Limits.WorkspaceLife/2))
	for feed := f.workspace.Feed; ; {
		items, news := feed.After(f.place)
		if err := f.tell(items); err != nil {
			return err
		}
		if len(items) > 0 {
			continue
		}
		select {
		case <-news:
		case <-pulse:
			fmt.Fprint(f, ":\n\n")
			_, _ = f.server.scratch.Use(f.scratchID) // If it has gone, its feed is closed.
		case <-feed.Closed():
			return nil
		case <-f.request.Context().Done():
			return nil
		}
	}
}

// tell leaves it to the flush to report a failure to write.
func (f *follower) tell(items []workspace.Item) error {
	if state := f.workspace.State(); state != f.state {
		text, err := json.Marshal(f.statusOf(state))
		if err != nil {
			return err
		}
		f.state = state
		fmt.Fprintf(f, "event: status\ndata: %s\n\n", text)
	}
	for _, item := range items {
		if missed := item.Place - f.place - 1; missed > 0 {
			fmt.Fprintf(f, "event: lost\ndata: {\"count\":%d}\n\n", missed)
		}
		f.place = item.Place
		fmt.Fprintf(f, "id: %s\nevent: %s\ndata: %s\n\n", f.workspace.Feed.ID(item.Place), item.Kind, item.Data)
	}
	return f.flush()
}
