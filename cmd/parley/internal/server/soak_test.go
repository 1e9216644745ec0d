package server

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var soak = flag.Duration("soak", 3*time.Second, "how long clients read during updates")

// Each update moves an amount between two accounts, and a mark from one to the other. A reader
// who saw part of one would find the sum wrong, or the mark inferred for none or for two.
func TestReadersDuringUpdates(t *testing.T) {
	const readers, accounts = 64, 50
	data := prefixes + ":Marked rdfs:subClassOf :Special . :a0 a :Marked .\n"
	for i := range accounts {
		data += fmt.Sprintf(":a%d :balance 100 .\n", i)
	}
	path := file(t, "bank.ttl", data)
	s := start(t, writable, serving(path, fixture("hospital.ttl")), func(c *Config) { c.Log = slog.New(slog.DiscardHandler) })
	ctx, stop := context.WithTimeout(t.Context(), *soak)
	defer stop()
	var clients sync.WaitGroup
	var reads, updates atomic.Int64
	repeat := func(count *atomic.Int64, step func(n int) error) {
		clients.Go(func() {
			for ; ctx.Err() == nil; count.Add(1) {
				if err := step(int(count.Load())); err != nil {
					t.Error(err)
					stop()
				}
			}
		})
	}
	for range readers {
		repeat(&reads, func(int) error { return s.audit(accounts) })
	}
	repeat(&updates, func(n int) error {
		from, to := n%accounts, (n+1)%accounts
		a, err := s.send(s.request("POST", "/sparql", fmt.Sprintf(`PREFIX : <urn:x#>
			DELETE { :a%[1]d :balance ?b ; a :Marked } INSERT { :a%[1]d :balance ?c } WHERE { :a%[1]d :balance ?b BIND (?b - 7 AS ?c) } ;
			DELETE { :a%[2]d :balance ?b } INSERT { :a%[2]d :balance ?c ; a :Marked } WHERE { :a%[2]d :balance ?b BIND (?b + 7 AS ?c) }`, from, to),
			"Content-Type", "application/sparql-update"))
		if err == nil && a.status == 204 {
			a, err = s.send(s.request("GET", queryPath(fmt.Sprintf("ASK { :a%d a :Special }", to)), ""))
		}
		if err != nil || !strings.Contains(a.body, "true") {
			return fmt.Errorf("update %d is not seen: %d %s, %w", n, a.status, a.body, err)
		}
		return nil
	})

	// The least of a few samples leaves out what requests hold in passing.
	var heaps [3]uint64
	for i := range heaps {
		heaps[i] = 1 << 62
		for n := range 5 {
			// A reload starts afresh, and would hide growth later on.
			if i == 0 {
				must(t, os.Rename(write(t, path+".tmp", fmt.Sprintf("%s:file :edition %d .", data, n)), path))
			}
			time.Sleep(*soak / 18)
			heaps[i] = min(heaps[i], liveHeap())
		}
	}
	clients.Wait()
	t.Logf("%d reads, %d updates and %d reloads; the heap in each third, in KiB: %d, %d, %d",
		reads.Load(), updates.Load(), s.files.Reloads.Load(), heaps[0]>>10, heaps[1]>>10, heaps[2]>>10)
	if heaps[2] > heaps[0]+8<<20 || reads.Load() < readers || updates.Load() == 0 || s.files.FailedReloads.Load() > 0 {
		t.Error("memory grew, a reload failed, or too little was done to tell")
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (s *site) audit(accounts int) error {
	a, err := s.send(s.request("GET", queryPath("SELECT ?b (EXISTS { ?a a :Special } AS ?marked) { ?a :balance ?b }"), "", "Accept", "text/csv"))
	rows, sum := strings.Fields(a.body), 0
	for _, row := range rows {
		balance, _, _ := strings.Cut(row, ",")
		n, _ := strconv.Atoi(balance)
		sum += n
	}
	if err != nil || a.status != 200 || len(rows) != 1+accounts || sum != 100*accounts || strings.Count(a.body, "true") != 1 {
		return fmt.Errorf("a reader got %d %q, %w", a.status, a.body, err)
	}
	return nil
}

func TestEverNewTermsAreFreed(t *testing.T) {
	const restriction = ":A rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:hasValue :v ] . :a :p :doomed . :q a owl:ObjectProperty .\n"
	path := file(t, "a.ttl", edition(1)+restriction)
	s := start(t, writable, serving(path, fixture("hospital.ttl")), func(c *Config) {
		c.Reasoner.Rules = []string{file(t, "a.swrl", "A(?x) -> q(?x, ?x)")}
	})
	s.update(`PREFIX : <urn:x#> DELETE DATA { :a :p :doomed } ; INSERT DATA { :x a :A ; :q [ :r 1 ] . GRAPH :g { :a :b :c } } ;
		DELETE { ?r owl:hasValue :v } INSERT { ?r owl:hasValue :w } WHERE { ?r owl:hasValue :v }`).is(204)
	padding, traces := strings.Repeat("x", 256<<10), s.get("/api/traces").is(200).body
	for n := 2; n <= 3; n++ {
		before := liveHeap()
		for i := range 200 {
			s.update(fmt.Sprintf("PREFIX : <urn:x#> DELETE WHERE { :x :note ?old } ; INSERT DATA { :x :note '%d %s' }", i, padding)).is(204)
		}
		if after := liveHeap(); after > before+24<<20 {
			t.Errorf("50 MiB of terms came and went, and the heap grew from %d to %d KiB", before>>10, after>>10)
		}
		s.query(`SELECT (COUNT(*) AS ?n) { :x :p :w ; :q :x, [ :r 1 ] ; :note ?note . GRAPH :g { :a :b :c }
			FILTER (STRSTARTS(?note, "199 ") && NOT EXISTS { ?s :p :doomed } && NOT EXISTS { ?s :p :v }) }`).is(200, "n\r\n1\r\n")
		s.get("/api/traces").is(200, traces)
		write(t, path, edition(n)+restriction)
		s.reaches(n)
	}
}
