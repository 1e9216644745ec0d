package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parley-reasoner/parley/owl/load"
)

const insertion = "INSERT DATA { <urn:s> <urn:p> 1 }"

func TestReadOnlyByDefault(t *testing.T) {
	s := start(t)
	s.update(insertion).is(403, "--allow-update")
	s.get("/sparql?update=" + url.QueryEscape(insertion)).is(400)
	s.query(insertion).is(400)
	for _, method := range []string{"PUT", "POST", "DELETE"} {
		s.do(method, "/store?default", "<urn:s> <urn:p> 1 .", "Content-Type", "text/turtle").is(403, "--allow-update")
	}
	s.post("/api/reload?updates=discard", "").is(403)
	if s.holds("?s <urn:p> ?o") {
		t.Error("the data changed")
	}
}

func TestForeignHostsAndOrigins(t *testing.T) {
	s := start(t, writable, func(c *Config) { c.Origins = []string{"https://Friend.example/"} })
	for _, path := range []string{"/", "/health", "/metrics", "/sparql", "/store?default", "/api/status"} {
		for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:80", "192.0.2.1"} {
			s.get(path, "Host", host).is(403, "--allow-host")
		}
		for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1", "https://friend.example.other.example"} {
			s.get(path, "Origin", origin).is(403, "--allow-origin")
		}
		s.get(path, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image").is(403)
	}
	s.update(insertion, "Origin", "https://other.example").is(403)
	for _, host := range []string{"localhost:1234", "LOCALHOST.", "[::1]:80"} {
		s.get("/health", "Host", host, "Origin", "http://"+host).is(200)
	}
	s.get("/health", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document").is(200)
	header := s.do("OPTIONS", "/sparql", "", "Origin", "https://friend.example").is(204).header
	if header.Get("Access-Control-Allow-Origin") != "https://friend.example" || !strings.Contains(header.Get("Access-Control-Allow-Methods"), "POST") {
		t.Errorf("a preflight gets %v", header)
	}
}

func TestElsewhereChangesNeedAToken(t *testing.T) {
	for _, ip := range []net.IP{nil, net.IPv4zero, net.ParseIP("192.0.2.1")} {
		if _, err := newGuard(&Config{AllowUpdate: true}, ip); err == nil || !strings.Contains(err.Error(), "PARLEY_TOKEN") {
			t.Errorf("on %v: %v", ip, err)
		}
	}
	const token, message = "sesame-0123", `{"performative":"query-ref","sender":"a","receiver":"b","content":"price(x,?)"}`
	behindProxy := func(c *Config) {
		c.Hosts, c.Paths = []string{"parley.example"}, []string{fixture("conversations/price.acr")}
	}
	open := start(t, behindProxy)
	open.get("/api/protocols", "Host", "parley.example").is(200)
	open.post("/api/monitor/messages", message).is(403, "token")

	s := start(t, behindProxy, writable, func(c *Config) { c.Token = token })
	for _, wrong := range []string{"", "Bearer", "Bearer sesame", "Bearer " + token + "4", token} {
		s.update(insertion, "Authorization", wrong).is(401)
		for _, change := range []string{"PUT /store?default", "DELETE /store?default", "POST /api/reload", "POST /api/monitor/messages", "DELETE /api/monitor"} {
			method, path, _ := strings.Cut(change, " ")
			s.do(method, path, message, "Authorization", wrong).is(401)
		}
	}
	s.query("ASK {}").is(200)
	s.update(insertion, "Authorization", "bearer "+token).is(204)
	s.update(insertion, "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("any:"+token))).is(204)
	s.get("/health?token=" + token)
	if s.stop(); strings.Contains(s.log.String(), "sesame") {
		t.Errorf("the log has the token:\n%s", s.log.String())
	}
}

// The server is allowed to fetch its own imports, which must not extend to requests.
func TestRequestsReadAndFetchNothing(t *testing.T) {
	const secret = "<urn:secret> <urn:p> \"hidden\" ."
	var fetched atomic.Int64
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetched.Add(1)
		_, _ = io.WriteString(w, secret)
	}))
	defer web.Close()
	local := func(name, text string) string {
		iri, _ := load.FileIRI(file(t, name, text))
		return iri
	}
	s := start(t, writable, func(c *Config) { c.Reasoner.FetchImports = true })
	for data, context := range map[string]string{web.URL: web.URL, local("s.ttl", secret): local("c.jsonld", `{"@context": {"p": "urn:hidden"}}`)} {
		for _, silent := range []string{"", "SILENT"} {
			s.update(fmt.Sprintf("LOAD %s <%s>", silent, data)).is(403, "LOAD")
			s.query(fmt.Sprintf("ASK { FILTER EXISTS { SERVICE %s <%s> { ?s ?p ?o } } }", silent, data)).is(403, "SERVICE")
			s.update(fmt.Sprintf("INSERT { ?s ?p ?o } WHERE { SERVICE %s <%s> { ?s ?p ?o } }", silent, data)).is(403, "SERVICE")
		}
		s.query("SELECT * FROM <" + data + "> { ?s ?p ?o }").is(200).lacks("hidden")
		s.get(queryPath("SELECT * { ?s ?p ?o }") + "&default-graph-uri=" + url.QueryEscape(data)).is(200).lacks("hidden")
		s.get("/store?graph=" + url.QueryEscape(data)).is(404)
		imports := "<urn:o> a <http://www.w3.org/2002/07/owl#Ontology> ; <http://www.w3.org/2002/07/owl#imports> <" + data + "> ."
		s.post("/store?default", imports, "Content-Type", "text/turtle").is(204)
		s.post("/api/reload", "").is(200)
		s.upload("o.ttl", imports).is(400, `"missing-import"`)
		for mediaType, text := range map[string]string{
			"application/ld+json": `{"@context": "` + context + `", "@id": "urn:s", "p": 1}`,
			"application/rdf+xml": `<!DOCTYPE r [<!ENTITY e SYSTEM "` + data + `">]><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
				`<rdf:Description rdf:about="urn:s"><rdf:value>&e;</rdf:value></rdf:Description></rdf:RDF>`,
		} {
			s.post("/store?default", text, "Content-Type", mediaType).is(400).lacks("hidden")
			s.upload("upload", text).is(400).lacks("hidden")
		}
	}
	s.query("SELECT * { ?s ?p ?o }").is(200).lacks("hidden")
	// A name that is a path neither reads that file nor makes its folder one to look in.
	importer := strings.Replace(read(t, fixture("conversations/price.acr")), "<states>",
		"<import><namespace>shopping</namespace><name>other</name><version>1.0</version></import><states>", 1)
	beside := file(t, "shopping_other_1.0.acr", strings.Replace(read(t, fixture("conversations/price.acr")), ">price<", ">other<", 1))
	s.post("/api/workspaces?name="+url.QueryEscape(beside), importer).is(400, "other")
	if fetched.Load() > 0 {
		t.Errorf("%d fetches were made", fetched.Load())
	}
}

func TestLimitOnBodies(t *testing.T) {
	s := start(t, writable, func(c *Config) { c.Limits.MaxBody = 4096 })
	large := numbers(1000)
	for _, path := range []string{"/sparql", "/store?default", "/api/workspaces", "/api/monitor/messages", "/api/monitor/permitted", "/api/explain"} {
		s.post(path, large, "Content-Type", "application/sparql-query").is(413, "--max-body")
	}
	unsized := s.request("POST", "/api/workspaces", large)
	unsized.ContentLength = -1
	if a, err := s.send(unsized); err != nil || a.status != 413 {
		t.Errorf("a body of no stated length gets %d, %v", a.status, err)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(bytes.Repeat([]byte("# nothing\n"), 10_000))
	_ = packer.Close()
	s.upload("a.ttl.gz", packed.String()).is(422, `"limit"`)
	s.post("/api/monitor/messages", packed.String()).is(415)
	s.bodies.used.Add(s.bodies.most)
	s.update(insertion).is(503, "busy")
	s.bodies.release(s.bodies.most)
	eventually(t, "every body is accounted for", func() bool { return s.bodies.used.Load() == 0 })
}

func TestLimitOnTime(t *testing.T) {
	s := start(t, writable, serving(file(t, "n.ttl", numbers(1000))), func(c *Config) { c.Limits.MaxTime = 100 * time.Millisecond })
	s.query(endless).is(503, "--max-time")
	s.update(insertion+"; INSERT { ?a ?a ?a } WHERE { "+endless+" }").is(503, "--max-time")
	s.get("/api/status").is(200, `"version":1,`)
}

// occupy keeps a request at work or waiting, until the test ends or the result is called.
func (s *site) occupy(path string) context.CancelFunc {
	ctx, cancel := context.WithCancel(s.t.Context())
	r := s.request("GET", path, "").WithContext(ctx)
	go func() { _, _ = s.send(r) }()
	return cancel
}

func TestLimitOnConcurrentWork(t *testing.T) {
	s := start(t, writable, serving(file(t, "n.ttl", numbers(1000))), func(c *Config) { c.Limits.MaxConcurrent, c.Limits.MaxWaiting = 1, 1 })
	first, second := s.occupy(queryPath(endless)), s.occupy(queryPath(endless))
	eventually(t, "one works and one waits", func() bool { return s.queries.waiting.Load() == 1 })
	if s.query("ASK {}").is(503, "--max-waiting").header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	s.get("/health").is(200)
	s.update(insertion).is(204)
	s.follow("")
	s.get("/api/events").is(503, "--max-waiting")
	first()
	second()
	eventually(t, "there is room again", func() bool { return s.query("ASK {}").status == 200 })
}

func TestSlowClientsTimeOut(t *testing.T) {
	s := start(t, serving(file(t, "n.ttl", numbers(1000))), func(c *Config) { c.Limits.ClientTimeout = 600 * time.Millisecond })
	events := s.follow("")
	events.next("status")
	inHeaders := s.dial("GET /health HTTP/1.1\r\nHost: loc")
	inBody := s.dial("POST /sparql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/sparql-query\r\nContent-Length: 99\r\n\r\nASK")
	s.dial("GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", queryPath("SELECT * { ?a ?p ?w . ?b ?p ?x . ?c ?p ?y }"))
	if _, err := io.ReadAll(inHeaders); err != nil {
		t.Errorf("a request that stops in its headers: %v", err)
	}
	if text, err := io.ReadAll(inBody); err != nil || !bytes.HasPrefix(text, []byte("HTTP/1.1 408")) {
		t.Errorf("a request that stops in its body gets %q, %v", text, err)
	}
	eventually(t, "a client that does not read is dropped", func() bool { return strings.Contains(s.log.String(), "broken_off") })
	// One that is only waiting for news is not slow.
	s.post("/api/reload", "").is(200)
	events.next("status").is(200, `"version":2`)
}

func TestWorkMayOutlastTheClientTimeout(t *testing.T) {
	s := start(t, serving(file(t, "n.ttl", numbers(1000))), func(c *Config) { c.Limits.ClientTimeout, c.Limits.MaxTime = 600*time.Millisecond, time.Second })
	s.query(endless).is(503, "--max-time")
}

func TestStopDoesNotWaitForUnusedConnections(t *testing.T) {
	s := start(t)
	s.dial("")
	s.get("/health").is(200)
	if s.stop(); strings.Contains(s.log.String(), "breaking off") {
		t.Error(s.log.String())
	}
}

func TestStopLetsRequestsFinish(t *testing.T) {
	s := start(t, serving(file(t, "n.ttl", numbers(1000))))
	events := s.follow("")
	response, err := s.client.Do(s.request("GET", queryPath("SELECT * { ?a ?p ?x . ?b ?p ?y } LIMIT 300000"), "", "Accept", "text/csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	go s.stop()
	if _, err := io.ReadAll(events.lines); err != nil {
		t.Errorf("the events end with %v", err)
	}
	if text, err := io.ReadAll(response.Body); err != nil || bytes.Count(text, []byte("\n")) != 300_001 {
		t.Errorf("got %d bytes and %v, want the whole answer", len(text), err)
	}
}
