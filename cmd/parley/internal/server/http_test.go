package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestConditionalChangesToGraphs(t *testing.T) {
	t.Parallel()
	s := start(t, writable)
	send := func(method, value string, headers ...string) answer {
		return s.do(method, "/store?graph=urn:g", "<urn:a> <urn:b> '"+value+"' .", append(headers, "Content-Type", "text/turtle")...)
	}
	send("PUT", "early", "If-Match", "*").is(412)
	send("PUT", "first", "If-None-Match", "*").is(201)
	for _, method := range []string{"PUT", "POST", "DELETE"} {
		send(method, "unwanted", "If-None-Match", "*").is(412)
		send(method, "unwanted", "If-Match", `"tag"`).is(412)
	}
	send("PUT", "unwanted", "Content-Range", "bytes 0-27/100").is(400)
	s.get("/store?graph=urn:g").is(200, "first").lacks("unwanted")
	send("PUT", "second", "If-Match", "*").is(204)
	s.get("/store?graph=urn:g").is(200, "second").lacks("first")
}

func TestHeadDoesNotMakeALongAnswer(t *testing.T) {
	t.Parallel()
	s := start(t, serving(file(t, "a.ttl", numbers(3000))))
	for _, path := range []string{queryPath("SELECT * { ?a ?p ?w . ?b ?p ?x . ?c ?p ?y . ?d ?p ?z }"), "/store?default"} {
		if h := s.do("HEAD", path, "").is(200).header; h.Get("Content-Type") == "" || h.Get("Content-Length") != "" {
			t.Errorf("HEAD %s: %v", path, h)
		}
	}
	s.do("HEAD", queryPath("SELECT"), "").is(400)
	// The same connection is used again, so the requests before it have ended.
	s.get("/metrics").is(200, "parley_http_broken_off_total 0")
}

func TestParametersAsTyped(t *testing.T) {
	t.Parallel()
	s := start(t, serving(fixture("hospital.ttl")))
	const query = "query=ASK { ?p a co:Protocol ; co:hasInitialState ?s }"
	s.post("/sparql", query, "Content-Type", "application/x-www-form-urlencoded").is(200, "true")
	s.get("/sparql?"+strings.ReplaceAll(query, " ", "+")).is(200, "true")
	s.get("/sparql?querry=ASK").is(400, "no query")
}

func TestEachDrawingObeysTheLimits(t *testing.T) {
	t.Parallel()
	s := start(t, serving(fixture("hospital.ttl")), func(c *Config) { c.Limits.MaxLayout = 1 })
	for _, path := range []string{"diagram?", "compare?format=svg", "catalog?format=svg"} {
		s.get("/api/"+path).is(422, "max-layout")
	}
	s = start(t, serving(fixture("hospital.ttl")), func(c *Config) { c.Limits.MaxPixels = 100 })
	s.get("/api/diagram?format=png").is(422, "max-pixels")
}

func TestParametersThatWouldBePassedOverAreRefused(t *testing.T) {
	s := start(t, writable, serving(fixture("hospital.ttl")))
	s.get("/api/traces?protokol=P1").is(400, "protokol", "only format, limit, protocol, steps, workspace")
	s.do("HEAD", "/api/traces?protokol=P1", "").is(400)
	s.get("/api/traces?protocol=P1&protocol=P2").is(400, "just once")
	s.get("/api/diagram?protocol=P1&protocol=P2&format=dot").is(200)
	s.get("/api/openapi.json?workspace=x").is(400, "no parameter")
	s.do("DELETE", "/api/monitor?workspce=x", "").is(400, "workspce")
	s.post("/api/explain?fact=x", "").is(400, "fact")
	s.post("/store?grahp=urn:g", "<urn:s> <urn:p> 1 .", "Content-Type", "text/turtle").is(400, "grahp")
	s.get("/store/a?standard").is(400, "standard")
	s.do("DELETE", "/store?default=false", "").is(400, "name a graph")
	s.get("/health?probe=1").is(200)

	const everything = "DELETE WHERE { ?s ?p ?o }"
	for _, stray := range []string{"default-graph-uri=urn:g", "using-graph-url=urn:g", "Workspace=x", "worksapce=x"} {
		s.post("/sparql?"+stray, everything, "Content-Type", "application/sparql-update").is(400, "using-graph-uri")
	}
	s.get(queryPath("ASK {}")+"&using-graph-uri=urn:g").is(400, "default-graph-uri")
	s.get(queryPath("ASK { ?s a co:FinalState }")+"&format=json&queryLn=SPARQL&using-graph-uri=").is(200, "true")
}

func TestNoContextIsFetchedForAnUpload(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the context was fetched") }))
	defer web.Close()
	s := start(t, func(c *Config) { c.Reasoner.FetchImports = true })
	s.upload("a.jsonld", `{"@context": "`+web.URL+`", "name": "x"}`).is(400, "put the context in the document", `"line":1`).lacks("--fetch-imports")
}

func TestAFormWithNoFileEmptiesNoGraph(t *testing.T) {
	s := start(t, writable, serving(file(t, "n.ttl", numbers(1))))
	s.do("PUT", "/store?default", "--b--\r\n", "Content-Type", "multipart/form-data; boundary=b").is(400, "no file")
	s.query("ASK { ?s ?p 0 }").is(200, "true")
}
