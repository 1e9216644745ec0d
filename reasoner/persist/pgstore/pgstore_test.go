//go:build unix

package pgstore_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	csql "github.com/cayleygraph/cayley/graph/sql"
	"github.com/cayleygraph/cayley/graph/sql/postgres"
	"github.com/cayleygraph/quad"
	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/pgtest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/persisttest"
	"github.com/parley-reasoner/parley/reasoner/persist/pgstore"
)

var scale = flag.Int("scale", 1, "multiplies the numbers of random batches and kills")

// TestStore shares one server, which takes a second or two to make.
func TestStore(t *testing.T) {
	server := pgtest.New(t)
	t.Setenv("PGCONNECT_TIMEOUT", "60") // A busy machine is no outage.
	for _, test := range []struct {
		name string
		run  func(*testing.T, *pgtest.Server)
	}{
		{"contract", contract},
		{"Cayley reads the same quads", cayleyReads},
		{"literals keep their spelling", spellings},
		{"a large batch is one transaction", largeBatch},
		{"a follower reads only what is new", followers},
		{"a reservation holds other writers off", reservation},
		{"first writers race to create it", creators},
		{"other contents are left alone", strangers},
		{"damage is noticed", damage},
		{"a restored backup replaces what was read", restore},
		{"a stricter default isolation changes nothing", strictIsolation},
		{"CockroachDB's conditions are met", cockroachConditions},
		{"serialization failures are retried", serializationFailures},
		{"a lost commit is told truthfully", lostCommits},
		{"a killed writer leaves all or nothing", kills},
		{"passwords come from the environment", passwordSources},
		{"passwords are never shown", passwordsHidden},
		{"a restart is survived", restart},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, server) })
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func expectError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func open(tb testing.TB, url string) *pgstore.Store {
	tb.Helper()
	s, err := pgstore.Open(tb.Context(), url, pgstore.Options{})
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

func newTerms() *persist.Terms { return persist.NewTerms(rdf.NewDict()) }

// labels is a batch that adds a quad for each text.
func labels(terms *persist.Terms, texts ...string) *persist.Batch {
	b := &persist.Batch{}
	for _, text := range texts {
		b.Add = append(b.Add, persist.Quad{Triple: rdf.Triple{S: rdf.OWLThing, P: rdf.RDFSLabel, O: terms.Dict.Literal(text, rdf.XSDString)}})
	}
	return b
}

func write(t *testing.T, s persist.Store, at persist.Revision, texts ...string) error {
	terms := newTerms()
	return s.Write(t.Context(), at, labels(terms, texts...), terms)
}

type quadSet map[[4]rdf.Term]bool

// contents reads a store from the start.
func contents(t *testing.T, s persist.Store) (quadSet, persist.Revision) {
	t.Helper()
	terms := newTerms()
	batches, revision, err := s.Read(t.Context(), 0, terms)
	must(t, err)
	whole := persist.Fold(batches)
	quads, set := whole.Add, quadSet{}
	for _, d := range whole.Documents {
		for i := range d.Triples {
			quads = append(quads, d.Quad(i))
		}
	}
	for _, q := range quads {
		spelled := [4]rdf.Term{terms.Term(q.S), terms.Term(q.P), terms.Term(q.O)}
		if q.Graph != 0 {
			spelled[3] = terms.Term(q.Graph)
		}
		set[spelled] = true
	}
	return set, revision
}

// expectCayleyAgrees reads the database with Cayley's own PostgreSQL back end, and checks its counts of each node's uses.
func expectCayleyAgrees(t *testing.T, url string, want quadSet) {
	t.Helper()
	store, err := csql.New(postgres.Type, url+"?sslmode=disable", nil)
	must(t, err)
	defer store.Close()
	got, it := quadSet{}, store.QuadsAllIterator().Iterate()
	defer it.Close()
	for it.Next(t.Context()) {
		q, err := store.Quad(it.Result())
		must(t, err)
		got[[4]rdf.Term{term(q.Subject), term(q.Predicate), term(q.Object), term(q.Label)}] = true
	}
	must(t, it.Err())
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("Cayley's quads (-want +got):\n%.2000s", diff)
	}
	var miscounted int
	pgtest.Exec(t, url, `SELECT count(*) FROM nodes FULL JOIN (
		SELECT hash, count(*) AS uses FROM quads, unnest(ARRAY[subject_hash, predicate_hash, object_hash, label_hash]) AS hash
		WHERE hash IS NOT NULL GROUP BY hash) AS used USING (hash) WHERE refs IS DISTINCT FROM uses`, &miscounted)
	if miscounted != 0 {
		t.Fatalf("%d nodes have the wrong count of uses", miscounted)
	}
}

func term(value quad.Value) rdf.Term {
	switch v := value.(type) {
	case quad.IRI:
		return rdf.IRI(string(v))
	case quad.BNode:
		return rdf.Term{Kind: rdf.KindBlank, Value: string(v)}
	case quad.String:
		return rdf.Literal(string(v), rdf.NamespaceXSD+"string")
	case quad.TypedString:
		return rdf.Literal(string(v.Value), string(v.Type))
	case quad.LangString:
		return rdf.LangString(string(v.Value), v.Lang)
	}
	return rdf.Term{}
}

func contract(t *testing.T, server *pgtest.Server) {
	persisttest.Run(t, 150**scale, func(t *testing.T) persisttest.Opener {
		url := server.Database(t)
		return func() (persist.Store, error) { return pgstore.Open(t.Context(), url, pgstore.Options{}) }
	})
}

func cayleyReads(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	s, g := open(t, url), persisttest.NewGenerator(3)
	for at := range persist.Revision(60 * *scale) {
		if must(t, s.Write(t.Context(), at, g.Batch(), g.Terms)); at%4 == 3 {
			want, _ := contents(t, s)
			expectCayleyAgrees(t, url, want)
		}
	}
}

func spellings(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	s, terms, b, want := open(t, url), newTerms(), &persist.Batch{}, quadSet{}
	long := strings.Repeat("0123456789é", 300_000)
	for _, object := range []rdf.Term{
		rdf.Literal("01", rdf.NamespaceXSD+"integer"), rdf.Literal("1", rdf.NamespaceXSD+"integer"), rdf.Literal("", "urn:'; --"),
		rdf.Literal("\x00", rdf.NamespaceXSD+"string"), rdf.Literal(`\x00`, rdf.NamespaceXSD+"string"), rdf.Literal("\x00", "urn:t"), rdf.Literal("NULL", "xsd:integer"),
		rdf.LangString("\x00", "x-Odd-1"), rdf.LangString("", "EN"), rdf.LangString("\uFFFE\U0010FFFF", "en"),
		rdf.Literal(long, rdf.NamespaceXSD+"string"), rdf.IRI("urn:" + long[:110_000]), rdf.IRI("rdf:type"),
	} {
		b.Add = append(b.Add, persist.Quad{Triple: rdf.Triple{S: rdf.OWLThing, P: rdf.RDFSLabel, O: terms.Dict.Intern(object)}})
		want[[4]rdf.Term{terms.Term(rdf.OWLThing), terms.Term(rdf.RDFSLabel), object}] = true
	}
	must(t, s.Write(t.Context(), 0, b, terms))
	if err := write(t, s, 1, "fine", "\xff"); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("writing bytes that are no text gave %v", err)
	}
	if got, _ := contents(t, s); !cmp.Equal(want, got) {
		t.Errorf("(-want +got):\n%.2000s", cmp.Diff(want, got))
	}
	expectCayleyAgrees(t, url, want)
	must(t, s.Write(t.Context(), 1, &persist.Batch{Delete: b.Add}, terms))
	expectCayleyAgrees(t, url, quadSet{})
}

// largeBatch goes to Cayley in several parts, and at first the last of them fails.
func largeBatch(t *testing.T, server *pgtest.Server) {
	const triples = 12_000
	url := server.Database(t)
	s, terms := open(t, url), newTerms()
	b := people(triples, terms.Dict)
	if b.Add = labels(terms, "\xff").Add; s.Write(t.Context(), 0, b, terms) == nil {
		t.Fatal("bytes that are no text were written")
	}
	expectCayleyAgrees(t, url, quadSet{})
	b.Add = nil
	must(t, s.Write(t.Context(), 0, b, terms))
	var rows int
	pgtest.Exec(t, url, `SELECT count(*) FROM quads`, &rows)
	if got, _ := contents(t, s); len(got) != triples || rows != triples {
		t.Errorf("the log has %d quads and Cayley %d, want %d", len(got), rows, triples)
	}
}

// followers writes enough for the log to be folded several times.
func followers(t *testing.T, server *pgtest.Server) {
	const writes = 40
	url := server.Database(t)
	writer, reader, terms := open(t, url), open(t, url), newTerms()
	for at := range persist.Revision(writes) {
		b := labels(terms, fmt.Sprint(at, strings.Repeat("x", 8000)))
		b.Delete = labels(terms, fmt.Sprint(at-1, strings.Repeat("x", 8000))).Add
		must(t, writer.Write(t.Context(), at, b, terms))
		batches, revision, err := reader.Read(t.Context(), at, newTerms())
		if must(t, err); revision != at+1 || len(batches) != 1 || batches[0].Whole {
			t.Fatalf("from revision %d came revision %d in %d batches", at, revision, len(batches))
		}
	}
	batches, _, err := reader.Read(t.Context(), 1, newTerms())
	if must(t, err); len(batches) != 1 || !batches[0].Whole || len(batches[0].Add) != 1 {
		t.Errorf("from far behind came %d batches, want one whole with one quad", len(batches))
	}
	var rows int
	if pgtest.Exec(t, url, `SELECT count(*) FROM parley_log`, &rows); rows > writes/3 {
		t.Errorf("the log has %d rows for one quad", rows)
	}
}

func reservation(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	slow, quick := open(t, url+"?pool_max_conns=1"), open(t, url)
	release, err := slow.Reserve(t.Context())
	must(t, err)
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	terms := newTerms()
	expectError(t, quick.Write(brief, 0, labels(terms, "quick"), terms), context.DeadlineExceeded)
	must(t, write(t, slow, 0, "slow"))
	if _, revision := contents(t, quick); revision != 1 {
		t.Errorf("a reader is at revision %d, want 1", revision)
	}
	release()
	must(t, write(t, quick, 1, "quick"))
}

func creators(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			s, err := pgstore.Open(t.Context(), url, pgstore.Options{})
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	must(t, write(t, open(t, url), 0, "a"))
}

func strangers(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	tables := func() (count int) {
		pgtest.Exec(t, url, `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`, &count)
		return count
	}
	_, err := pgstore.Open(t.Context(), url, pgstore.Options{ReadOnly: true})
	expectError(t, err, persist.ErrNoStore)
	_, err = pgstore.Open(t.Context(), server.URL("absent"), pgstore.Options{})
	expectError(t, err, persist.ErrNoStore)
	_, err = pgstore.Open(t.Context(), url+"?search_path=absent", pgstore.Options{})
	expectError(t, err, persist.ErrNoStore)
	late, err := pgstore.Open(t.Context(), url, pgstore.Options{CreateOnWrite: true})
	must(t, err)
	defer late.Close()
	if _, revision := contents(t, late); revision != 0 || tables() != 0 {
		t.Fatal("looking made a store")
	}

	pgtest.Exec(t, url, `CREATE TABLE quads (id int); CREATE SCHEMA kb`)
	_, err = pgstore.Open(t.Context(), url, pgstore.Options{})
	expectError(t, err, persist.ErrNotStore)
	if expectError(t, write(t, late, 0, "a"), persist.ErrNotStore); tables() != 1 {
		t.Fatal("another program's schema was changed")
	}

	url += "?search_path=kb"
	s := open(t, url)
	must(t, write(t, s, 0, "a"))
	reader, err := pgstore.Open(t.Context(), url, pgstore.Options{ReadOnly: true})
	must(t, err)
	defer reader.Close()
	expectError(t, write(t, reader, 1, "b"), persist.ErrReadOnly)
	pgtest.Exec(t, url, `UPDATE parley_store SET format = format + 1`)
	expectError(t, write(t, s, 1, "b"), persist.ErrNewer)
	_, err = pgstore.Open(t.Context(), url, pgstore.Options{})
	expectError(t, err, persist.ErrNewer)
}

func damage(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	for i, harm := range []string{
		`DELETE FROM parley_log WHERE revision = 1`,
		`UPDATE parley_log SET data = overlay(data PLACING 'X' FROM position('second' IN data)) WHERE revision = 2`,
		`DELETE FROM parley_store`,
	} {
		pgtest.Exec(t, url, fmt.Sprint("CREATE SCHEMA s", i))
		url := fmt.Sprint(url, "?search_path=s", i)
		s := open(t, url)
		must(t, errors.Join(write(t, s, 0, "first"), write(t, s, 1, "second")))
		pgtest.Exec(t, url, harm)
		_, _, err := s.Read(t.Context(), 0, newTerms())
		expectError(t, err, persist.ErrDamaged)
	}
}

// restore has the same revision come twice, with different contents.
func restore(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	s := open(t, url)
	must(t, write(t, s, 0, "backed up"))
	server.Run(t, "pg_dump", "--format=custom", "--file=backup", url)
	must(t, write(t, s, 1, "undone"))
	server.Run(t, "pg_restore", "--clean", "--single-transaction", "--dbname="+url, "backup")
	must(t, write(t, open(t, url), 1, "afterwards", "too"))

	expectError(t, write(t, s, 2, "stale"), persist.ErrConflict)
	batches, revision, err := s.Read(t.Context(), 2, newTerms())
	if must(t, err); revision != 2 || len(batches) != 1 || !batches[0].Whole || len(batches[0].Add) != 3 {
		t.Fatalf("got revision %d in %d batches, want all of the restored store", revision, len(batches))
	}
	must(t, write(t, s, 2, "fresh"))
	want, _ := contents(t, s)
	expectCayleyAgrees(t, url, want)
}

// serializationFailures has the server fail as CockroachDB does, within a statement and at the commit.
func serializationFailures(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	s := open(t, url)
	pgtest.Exec(t, url, `
		CREATE SEQUENCE attempts;
		CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('attempts') IN (1, 3) THEN RAISE serialization_failure; END IF;
			RETURN NULL;
		END $$;
		CREATE TRIGGER early AFTER INSERT ON quads EXECUTE FUNCTION fail();
		CREATE CONSTRAINT TRIGGER late AFTER UPDATE ON parley_store INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()`)
	must(t, write(t, s, 0, "a", "b"))
	var calls int
	pgtest.Exec(t, url, `SELECT last_value FROM attempts`, &calls)
	got, revision := contents(t, s)
	if calls != 5 || revision != 1 || len(got) != 2 {
		t.Errorf("after %d calls of the trigger, revision %d has %d quads; want 5, 1 and 2", calls, revision, len(got))
	}
	expectCayleyAgrees(t, url, got)
}

// strictIsolation has writers meet under CockroachDB's default, where one that has waited must begin again.
func strictIsolation(t *testing.T, server *pgtest.Server) {
	const writers, each = 3, 10
	url := server.Database(t)
	var group sync.WaitGroup
	for writer := range writers {
		s := open(t, url+"?default_transaction_isolation=serializable")
		group.Go(func() {
			for at, made := persist.Revision(0), 0; made < each; at++ {
				if err := write(t, s, at, fmt.Sprint(writer, "/", made)); err == nil {
					made++
				} else if !errors.Is(err, persist.ErrConflict) {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	got, revision := contents(t, open(t, url))
	if revision != writers*each || len(got) != writers*each {
		t.Errorf("revision %d has %d quads, want %d of each", revision, len(got), writers*each)
	}
	expectCayleyAgrees(t, url, got)
}

// Triggers stand in for what CockroachDB asks of transactions, and for how it reports a missing database.
func cockroachConditions(t *testing.T, server *pgtest.Server) {
	url := server.Database(t)
	pgtest.Exec(t, url, `
		CREATE FUNCTION need(level text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
			IF current_setting('transaction_isolation') <> level THEN RAISE 'not %', level; END IF;
		END $$;
		CREATE FUNCTION on_schema() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM need('serializable'); END $$;
		CREATE FUNCTION on_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			PERFORM need('read committed');
			IF NEW.revision = 2 THEN RAISE invalid_catalog_name; END IF;
			RETURN NULL;
		END $$;
		CREATE EVENT TRIGGER tables ON ddl_command_start WHEN TAG IN ('CREATE TABLE', 'CREATE INDEX') EXECUTE FUNCTION on_schema()`)
	s := open(t, url+"?default_transaction_isolation=repeatable%20read")
	pgtest.Exec(t, url, `CREATE TRIGGER writes AFTER UPDATE ON parley_store FOR EACH ROW EXECUTE FUNCTION on_write()`)
	must(t, write(t, s, 0, "a"))
	expectError(t, write(t, s, 1, "b"), persist.ErrNoStore)
}
