package server

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const messages = "/api/monitor/messages"

func ask(conversation string) string {
	return fmt.Sprintf(`{"performative": "query-ref", "sender": "ann", "receiver": "shop", "content": "price(apple,?)", "conversation-id": %q}`+"\n", conversation)
}

func respond(performative, conversation string) string {
	return fmt.Sprintf("(%s :sender shop :receiver (set ann) :content \"price(apple,10)\" :conversation-id %s)\n", performative, conversation)
}

func TestConversation(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")))
	events := s.follow("")
	events.next("status")
	s.get("/api/monitor/expected").is(200, `"performative":"query-ref"`)
	s.post(messages, strings.ReplaceAll(ask("c1"), ", ", ",\n")).is(200, `"event":"started"`)
	events.next("monitor").is(200, `"conversation":"c1"`)
	s.get("/api/monitor/conversations").is(200, `"state":"asked"`, `"item":"apple"`, `"total":1`)
	s.get("/api/monitor/expected?conversation=c1").is(200, `"performative":"refuse","sender":"shop","receivers":["ann"]`)
	s.post("/api/monitor/permitted", respond("agree", "c1")).is(200, `"permitted":false`, `"reason"`)
	s.post("/api/monitor/permitted", respond("inform", "c1")).is(200, `"permitted":true`)
	s.post(messages, respond("inform", "c1")+"{broken\n").is(400, `"line":2`)
	s.post(messages, " ").is(400, "no message")
	s.get("/api/monitor").is(200, `"n":1,`, `"open":1`)
	s.post(messages, respond("inform", "c1")+respond("inform", "c2")).is(200, `"event":"ended"`, `"event":"unmatched"`)
	events.next("monitor").is(200, `"event":"ended"`)

	s.follow("?replay=true").next("monitor").is(200, `"event":"started"`)
	s.follow("?replay=true", "Last-Event-ID", s.files.Feed.ID(2)).next("monitor").is(200, `"event":"unmatched"`)
	for _, foreign := range []string{start(t).files.Feed.ID(2), s.files.Feed.ID(999), "2"} {
		s.follow("", "Last-Event-ID", foreign).next("monitor").is(200, `"event":"started"`)
	}
	s.do("DELETE", "/api/monitor", "").is(200, `"ended":1`)
	events.next("restart").is(200, `"ended":1`)
	s.get("/api/monitor").is(200, `"n":0,`)
}

func TestRecordsAsWindowsSavesThem(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")))
	for i, form := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		body, _ := form.NewEncoder().String("[\r\n" + strings.ReplaceAll(ask(fmt.Sprint("é", i)), ", ", ",\r\n") + "]\r\n")
		s.post(messages, body).is(200, `"event":"started"`, fmt.Sprintf(`"conversation":"é%d"`, i))
	}
}

func TestConversationsAreListedUpToALimit(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")))
	s.post(messages, ask("c1")+ask("c2")+ask("c3")).is(200)
	s.get("/api/monitor/conversations?limit=1").is(200, `{"conversations":[{"conversation":"c1","protocol":"shopping_price_1.0","state":"asked","final":false,`+
		`"bindings":{"buyer":"ann","item":"apple","shop":"shop"},"fluents":["CC(shop,ann,accept(shop,ann,price(?,?)),price(?,?))"]}],"total":3}`)
	s.get("/api/monitor/conversations").is(200, `"conversation":"c3"`, `"total":3`)
}

func TestPermittedAction(t *testing.T) {
	s := start(t, serving(fixture("conversations/door.ltl")))
	const open = `{"event": "open", "kind": "action"}`
	s.get("/api/monitor/permitted?action=open").is(200, `"permitted":true`)
	s.post(messages, open).is(200, `"events":[]`)
	s.get("/api/monitor/permitted?action=open").is(200, `"permitted":false`, `"constraint":"already-open"`)
	s.post("/api/monitor/permitted", open).is(200, `"permitted":false`)
	s.get("/api/monitor/permitted?action=").is(400)
	s.post(messages, open).is(200, `"event":"prevented"`)

	in := "workspace=" + s.upload("door.ltl", read(t, fixture("conversations/door.ltl"))).workspace()
	s.get("/api/monitor/permitted?action=open&"+in).is(200, `"permitted":true`)
	s.post(messages+"?"+in, open+"\n"+open).is(200, `"event":"prevented"`)
	s.get("/api/monitor").is(200, `"n":2,`)
}

func TestDeadlinePassesInSilence(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")))
	s.post(messages, strings.Replace(ask("c1"), "{", `{"reply-by": "+00000000T000000050", `, 1)).is(200)
	events := s.follow("", "Last-Event-ID", s.files.Feed.ID(1))
	events.next("monitor").is(200, `"event":"timeout"`)
}

func TestRefusalTellsWhatWasTaken(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")), func(c *Config) { c.Monitor.MaxOpen = 1 })
	s.post(messages, "["+ask("c1")+","+ask("c2")+"]").is(422, "record 2", "--max-open", `"events":[{"n":1,"event":"started"`)
}

func TestStalledFollowerHoldsUpNobody(t *testing.T) {
	s := start(t, serving(fixture("conversations/price.acr")), func(c *Config) { c.Limits.ClientTimeout = time.Hour })
	stalled := s.follow("")
	stalled.next("status")
	// Each event repeats the id, so these come to far more than the feed and the socket hold.
	const rounds = 400
	long := strings.Repeat("x", 100<<10)
	for i := range rounds {
		if a, err := s.send(s.request("POST", messages, respond("inform", fmt.Sprint(long, i)))); err != nil || a.status != 200 {
			t.Fatal(a.status, err)
		}
	}
	if first, last := s.files.Feed.Span(); last != rounds || last-first > 50 {
		t.Errorf("the feed holds the events from %d to %d", first, last)
	}
	stalled.next("lost").is(200, `"count":`)
	stalled.next("monitor")
}

func TestConversationsOutliveAReload(t *testing.T) {
	original := read(t, fixture("conversations/price.acr"))
	path := file(t, "price.acr", original)
	s := start(t, serving(path))
	events := s.follow("")
	s.post(messages, ask("c1")).is(200)
	write(t, path, strings.Replace(original, `"refuse"`, `"failure"`, 1))
	eventually(t, "the monitor is stale", func() bool { return strings.Contains(s.get("/api/monitor").body, `"stale":true`) })
	s.post(messages, respond("refuse", "c1")).is(200, `"event":"ended"`)

	s.post(messages, ask("c2")+respond("failure", "c2")).is(200, `"event":"ended"`)
	events.next("restart").is(200, `"n":2,`, `"ended":1`)
	s.get("/api/monitor").is(200, `"stale":false`)
}

func TestHistoryOutlivesAReload(t *testing.T) {
	s := start(t, serving(fixture("conversations/door.ltl")))
	s.post(messages, `{"event": "open", "kind": "action"}`).is(200)
	s.post("/api/reload", "").is(200)
	s.get("/api/monitor/permitted?action=open").is(200, `"permitted":false`)
	s.get("/api/monitor").is(200, `"stale":true`)
}
