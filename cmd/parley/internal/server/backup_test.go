package server

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/persist/boltstore"
)

func storedIn(t *testing.T, path string) func(*Config) {
	t.Helper()
	store, err := boltstore.Open(path, boltstore.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() }) // The test may have closed it.
	return func(c *Config) { c.Reasoner.Store = store }
}

func TestAServedStoreKeepsChangesAndCanBeBackedUp(t *testing.T) {
	s := start(t, writable, storedIn(t, filepath.Join(t.TempDir(), "kb.db")), serving(file(t, "beside.ttl", "<urn:beside> <urn:p> 1 .")))
	s.update("INSERT DATA { <urn:s> <urn:p> [] }").is(204)
	s.do("PUT", "/store?graph=urn:g", "<urn:s> <urn:p> 02 .", "Content-Type", "text/turtle").is(201)
	s.post("/api/reload", "").is(200, `"updated":false`)
	s.post("/api/reload?updates=discard", "").is(400, "in the store")
	scratch := s.upload("a.ttl", "<urn:a> <urn:p> 1 .").workspace()
	s.get("/api/backup?workspace=" + scratch).is(400)

	restored := start(t, writable, storedIn(t, file(t, "backup.db", s.get("/api/backup").is(200).body)))
	for server, beside := range map[*site]bool{s: true, restored: false} {
		if !server.holds("{ SELECT (COUNT(*) AS ?n) { <urn:s> <urn:p> ?o } } GRAPH <urn:g> { ?s ?p 02 } FILTER(?n = 1)") || server.holds("<urn:beside> ?p ?o") != beside {
			t.Errorf("the server that has the file beside it: %t; it has other data", beside)
		}
	}

	_ = restored.Reasoner.Store.Close()
	restored.update("INSERT DATA { <urn:late> <urn:p> 1 }").is(503, "backup.db")
	if restored.holds("<urn:late> ?p ?o") {
		t.Error("an update that was not stored can be seen")
	}
	if s.stop(); strings.Contains(s.log.String(), "only in memory") {
		t.Errorf("it logged:\n%s", s.log.String())
	}
}

func TestABackupNeedsAStoreAndTheToken(t *testing.T) {
	start(t).get("/api/backup").is(404)
	s := start(t, storedIn(t, filepath.Join(t.TempDir(), "kb.db")), func(c *Config) { c.Token = "secret" })
	s.get("/api/backup").is(401)
	s.get("/api/backup", "Authorization", "Bearer secret").is(200)
}
