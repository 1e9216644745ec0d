package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/servertest"
)

var fixture, read, write, file = servertest.Fixture, servertest.Read, servertest.Write, servertest.File

// site is a running server. Each answer that it gives a test is checked against the OpenAPI description.
type site struct {
	*Server
	t      *testing.T
	client *http.Client
	log    lockedBuffer
	stop   func()
}

type lockedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

func writable(c *Config) { c.AllowUpdate = true }

func serving(paths ...string) func(*Config) { return func(c *Config) { c.Paths = paths } }

func start(t *testing.T, settings ...func(*Config)) *site {
	t.Helper()
	s := &site{t: t, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}}}
	config := Config{Addr: "127.0.0.1:0", Limits: DefaultLimits()}
	config.Log = slog.New(slog.NewJSONHandler(&s.log, nil))
	for _, set := range settings {
		set(&config)
	}
	var err error
	if s.Server, err = New(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if strings.Contains(s.log.String(), "panic") {
			t.Errorf("the server logged:\n%s", s.log.String())
		}
	})
	s.stop = servertest.Run(t, s.Run)
	t.Cleanup(s.client.CloseIdleConnections)
	return s
}

type answer struct {
	t      *testing.T
	about  string
	status int
	header http.Header
	body   string
}

// request takes headers as names and values in turn.
func (s *site) request(method, path, body string, headers ...string) *http.Request {
	s.t.Helper()
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.URL()+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Add(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	return r
}

func (s *site) send(r *http.Request) (answer, error) {
	response, err := s.client.Do(r)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return answer{s.t, fmt.Sprintf("%s %.200s", r.Method, r.URL.RequestURI()), response.StatusCode, response.Header, string(text)}, err
}

func (s *site) do(method, path, body string, headers ...string) answer {
	s.t.Helper()
	r := s.request(method, path, body, headers...)
	a, err := s.send(r)
	if err != nil {
		s.t.Fatal(err)
	}
	checkAgainstDescription(s.t, r, a)
	return a
}

func (s *site) get(path string, headers ...string) answer {
	s.t.Helper()
	return s.do(http.MethodGet, path, "", headers...)
}

func (s *site) post(path, body string, headers ...string) answer {
	s.t.Helper()
	return s.do(http.MethodPost, path, body, headers...)
}

func queryPath(text string) string { return "/sparql?query=" + url.QueryEscape(text) }

func (s *site) query(text string) answer {
	s.t.Helper()
	return s.get(queryPath(text), "Accept", "text/csv")
}

func (s *site) holds(pattern string) bool {
	s.t.Helper()
	return strings.HasPrefix(s.query("ASK {"+pattern+"}").is(200).body, "true")
}

func (s *site) update(text string, headers ...string) answer {
	s.t.Helper()
	return s.post("/sparql", text, append(headers, "Content-Type", "application/sparql-update")...)
}

// upload takes files as names and texts in turn.
func (s *site) upload(files ...string) answer {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		w, _ := form.CreateFormFile("file", files[i])
		_, _ = io.WriteString(w, files[i+1])
	}
	_ = form.Close()
	return s.post("/api/workspaces", body.String(), "Content-Type", form.FormDataContentType())
}

// is stops the test unless the answer has a status and some texts.
func (a answer) is(status int, texts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: status %d, want %d: %.500s", a.about, a.status, status, a.body)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			a.t.Fatalf("%s: no %q in %.1000s", a.about, text, a.body)
		}
	}
	return a
}

func (a answer) lacks(text string) {
	a.t.Helper()
	if strings.Contains(a.body, text) {
		a.t.Errorf("%s: found %q in %.1000s", a.about, text, a.body)
	}
}

func (a answer) workspace() string {
	a.t.Helper()
	var s status
	if err := json.Unmarshal([]byte(a.is(201).body), &s); err != nil {
		a.t.Fatal(err)
	}
	return s.Workspace
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// stream is a follower of events.
type stream struct {
	t     *testing.T
	lines *bufio.Reader
}

func (s *site) follow(params string, headers ...string) *stream {
	s.t.Helper()
	client := &http.Client{Transport: s.client.Transport, Timeout: time.Minute}
	response, err := client.Do(s.request(http.MethodGet, "/api/events"+params, "", headers...))
	if err != nil || response.Header.Get("Content-Type") != "text/event-stream" {
		s.t.Fatal(response, err)
	}
	s.t.Cleanup(func() { _ = response.Body.Close() })
	return &stream{s.t, bufio.NewReader(response.Body)}
}

// next returns the data of the next event of a kind.
func (s *stream) next(kind string) answer {
	s.t.Helper()
	for current := ""; ; {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			s.t.Fatalf("waiting for an event %s: %v", kind, err)
		}
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); {
		case field == "event":
			current = value
		case field == "data" && current == kind:
			checkAgainstSchema(s.t, map[string]string{"status": "Status", "monitor": "Event", "restart": "Summary"}[kind], value)
			return answer{t: s.t, about: "the event " + kind, status: 200, body: value}
		}
	}
}

// numbers is Turtle for n triples.
func numbers(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "<urn:x:%d> <urn:x:n> %d .\n", i, i)
	}
	return text.String()
}

// endless is a query that takes years on a thousand numbers, and gives no row.
const endless = "SELECT * { ?a ?p ?w . ?b ?p ?x . ?c ?p ?y . ?d ?p ?z . ?e ?p ?v FILTER (?v + ?w + ?x + ?y + ?z < 0) }"
