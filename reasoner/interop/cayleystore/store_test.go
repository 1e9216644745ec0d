package cayleystore_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/graphtest"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/cayley/query/path"
	"github.com/cayleygraph/quad"
	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/interop/cayleystore"
	"github.com/parley-reasoner/parley/reasoner/interop/internal/interoptest"
)

var options = cayleystore.Options{Base: rdftest.Base}

func newStore(tb testing.TB, turtle string) (*cayleystore.Store, *reasoner.Reasoner) {
	r := interoptest.Reasoner(tb, rdftest.Turtle(tb, turtle))
	return cayleystore.New(tb.Context(), r, options), r
}

// answers returns the results of a path, sorted, once for each way to them.
func answers(t *testing.T, store graph.QuadStore, p *path.Path) (all []string) {
	t.Helper()
	interoptest.Check(t, p.Iterate(t.Context()).EachValue(store, func(v quad.Value) error {
		all = append(all, v.String())
		return nil
	}))
	slices.Sort(all)
	return all
}

func values(t *testing.T, store graph.QuadStore, p *path.Path) string {
	t.Helper()
	return fmt.Sprint(answers(t, store, p))
}

// randomPath returns a maker of one random query, for any store, that has some answers.
func randomPath(random *rand.Rand, quads []quad.Quad) func(graph.QuadStore) *path.Path {
	q := quads[random.IntN(len(quads))]
	start := []quad.Value{q.Subject, quads[random.IntN(len(quads))].Object}[:random.IntN(3)]
	var steps []func(*path.Path) *path.Path
	for range 1 + random.IntN(3) {
		here, at := q, q.Subject
		switch random.IntN(7) {
		case 0:
			steps = append(steps, func(p *path.Path) *path.Path { return p.Has(here.Predicate, here.Object) })
		case 1:
			steps = append(steps, func(p *path.Path) *path.Path { return p.Has(here.Predicate).Unique() })
		case 2:
			steps = append(steps, func(p *path.Path) *path.Path { return p.Out(here.Predicate).In(here.Predicate) })
		case 3:
			steps = append(steps, func(p *path.Path) *path.Path { return p.Except(path.StartMorphism(here.Object)) })
		case 4:
			steps, at = append(steps, func(p *path.Path) *path.Path { return p.Out() }), here.Object
		default:
			steps, at = append(steps, func(p *path.Path) *path.Path { return p.Out(here.Predicate) }), here.Object
		}
		if next := slices.DeleteFunc(slices.Clone(quads), func(q quad.Quad) bool { return q.Subject != at }); len(next) > 0 {
			q = next[random.IntN(len(next))]
		}
	}
	return func(store graph.QuadStore) *path.Path {
		p := path.StartPath(store, start...)
		for _, step := range steps {
			p = step(p)
		}
		return p
	}
}

func TestQueriesAgreeWithMemstore(t *testing.T) {
	const aliases = `:p a owl:TransitiveProperty ; owl:inverseOf :q . :a :p :b . :b :p :c ; :n 1, 01, 1.0 . :c owl:sameAs :d . :d :n "x"@en .`
	_, small := newStore(t, aliases)
	reasoners := map[string]*reasoner.Reasoner{"aliases": small}
	for _, name := range []string{"hospital", "own-namespace", "family"} {
		r, err := reasoner.Open(t.Context(), []string{"../../../fixtures/" + name + ".ttl"}, reasoner.Options{})
		interoptest.Check(t, err)
		reasoners[name] = r
	}
	for _, name := range slices.Sorted(maps.Keys(reasoners)) {
		t.Run(name, func(t *testing.T) { agreeWithMemstore(t, reasoners[name]) })
	}
}

func agreeWithMemstore(t *testing.T, r *reasoner.Reasoner) {
	all, err := r.Materialize(t.Context(), reasoner.MaterializeOptions{Undeclared: true})
	interoptest.Check(t, err)
	// Materialize leaves out the imports that it has merged.
	imports := interoptest.Snapshot(t, r).Match(rdf.Fact{Predicate: rdf.IRI(rdf.NamespaceOWL + "imports")})
	quads, err := cayleystore.Quads(slices.Values(slices.AppendSeq(slices.Collect(all.Facts()), imports)), options)
	interoptest.Check(t, err)
	for i, q := range quads {
		for _, d := range quad.Directions {
			if blank, ok := q.Get(d).(quad.BNode); ok {
				quads[i].Set(d, "parley-"+blank)
			}
		}
	}
	ours, theirs := cayleystore.New(t.Context(), r, options), memstore.New(quads...)
	if diff := cmp.Diff(graphtest.IteratedQuads(t, theirs, theirs.QuadsAllIterator()), graphtest.IteratedQuads(t, ours, ours.QuadsAllIterator())); diff != "" {
		t.Fatal(diff)
	}
	want, _ := theirs.Stats(t.Context(), true)
	if got, err := ours.Stats(t.Context(), true); err != nil || got != want {
		t.Errorf("stats: got %v, %v; want %v", got, err, want)
	}
	for _, v := range graphtest.IteratedValues(t, theirs, theirs.NodesAllIterator()) {
		ourRef, _ := ours.ValueOf(v)
		theirRef, _ := theirs.ValueOf(v)
		for _, d := range quad.Directions {
			want, _ := theirs.QuadIteratorSize(t.Context(), d, theirRef)
			if got, err := ours.QuadIteratorSize(t.Context(), d, ourRef); err != nil || got != want {
				t.Errorf("%v as %v: got %v, %v; want %v", v, d, got, err, want)
			}
		}
	}
	random, answered, goroutines := rand.New(rand.NewPCG(1, 2)), 0, runtime.NumGoroutine()
	const queries = 150
	for i := range queries {
		query := randomPath(random, quads)
		want := slices.Compact(answers(t, theirs, query(theirs)))
		got := answers(t, ours, query(ours))
		if n, err := query(ours).Iterate(t.Context()).Count(); err != nil || int(n) != len(got) {
			t.Errorf("query %d: counted %d (%v) of %d answers", i, n, err, len(got))
		}
		// How often an answer repeats depends on the plan.
		if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
			t.Errorf("query %d: %s", i, diff)
		}
		answered += min(len(want), 1)
	}
	if answered < queries/2 {
		t.Errorf("only %d queries had an answer", answered)
	}
	if left := runtime.NumGoroutine() - goroutines; left > 0 {
		t.Errorf("%d cursors were left open", left)
	}
}

func TestFiltersCompareByValue(t *testing.T) {
	store, _ := newStore(t, `:a :n 7, 08, "9"^^xsd:int, 3, "x"^^:type, 1.5e0, 0.5e0, "2020-01-01T01:00:00+02:00"^^xsd:dateTime .`)
	const xsd = "^^<" + rdf.NamespaceXSD
	for limit, want := range map[quad.Value]string{
		quad.Int(5):   `["08"` + xsd + `integer> "7"^^<xsd:integer> "9"` + xsd + `int>]`,
		quad.Float(1): `["1.5e0"` + xsd + `double>]`,
		quad.Time(time.Date(2019, 12, 31, 22, 0, 0, 0, time.UTC)): `["2020-01-01T01:00:00+02:00"` + xsd + `dateTime>]`,
		quad.Time(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)):    `[]`,
	} {
		if got := values(t, store, path.StartPath(store).Filter(iterator.CompareGT, limit)); got != want {
			t.Errorf("above %v: got %s, want %s", limit, got, want)
		}
	}
}

func TestCountsAreNotEstimates(t *testing.T) {
	store, _ := newStore(t, `:a :p :x . :b :q :x . :c :p :x . :d :p :x .`)
	for want, p := range map[int]*path.Path{
		0: path.StartPath(store, quad.IRI("b")).Has(quad.IRI("p")),
		1: path.StartPath(store, quad.IRI("a"), quad.IRI("b")).Has(quad.IRI("p")),
		7: path.StartPath(store).Order(),
	} {
		if got := values(t, store, p.Count()); got != fmt.Sprint([]quad.Value{quad.Int(want)}) {
			t.Errorf("got %s, want %d", got, want)
		}
	}
}

func TestPlansDoNotCountAgainAfterEachCommit(t *testing.T) {
	store, _ := newStore(t, "")
	var deltas []graph.Delta
	for i := range 1001 {
		deltas = append(deltas, graph.Delta{Quad: quad.Make(quad.IRI("urn:s"), quad.IRI("urn:p"), i, nil), Action: graph.Add})
	}
	var stats graph.Stats
	for _, some := range [][]graph.Delta{deltas[1:], deltas[:1]} {
		err := store.ApplyDeltas(some, graph.IgnoreOpts{})
		if stats, _ = store.Stats(t.Context(), false); err != nil || stats.Quads.Value != 1000 {
			t.Fatalf("the estimate is %v, with the error %v", stats.Quads, err)
		}
	}
	if stats.Quads.Exact {
		t.Error("an old count is called exact")
	}
	if n, err := path.StartPath(store, quad.IRI("urn:s")).Out(quad.IRI("urn:p")).Iterate(t.Context()).Count(); err != nil || n != 1001 {
		t.Errorf("a query counts %d, with the error %v", n, err)
	}
	if stats, err := store.Stats(t.Context(), true); err != nil || stats.Quads.Value != 1001 {
		t.Errorf("the exact count is %v, with the error %v", stats.Quads, err)
	}
}

func TestCursorsAndViewsKeepTheirSnapshot(t *testing.T) {
	store, r := newStore(t, `:a :p :b, :c .`)
	view, cursor := cayleystore.View(interoptest.Snapshot(t, r), options), store.QuadsAllIterator().Iterate()
	defer cursor.Close()
	interoptest.Commit(t, r, func(tx *reasoner.Transaction) { tx.RetractTurtle(`:a :p :b .`) })
	got := [...]int{
		len(graphtest.IteratedQuadsNext(t, store, cursor)),
		len(graphtest.IteratedQuads(t, view, view.QuadsAllIterator())),
		len(graphtest.IteratedQuads(t, store, store.QuadsAllIterator())),
	}
	if got != [...]int{2, 2, 1} {
		t.Errorf("the cursor, the view and the store have %v quads", got)
	}
	_, err := view.NewQuadWriter()
	if !errors.Is(err, cayleystore.ErrReadOnly) || !errors.Is(view.ApplyDeltas(nil, graph.IgnoreOpts{}), cayleystore.ErrReadOnly) {
		t.Error("a view took a write")
	}
}

func TestFailuresReachTheQuery(t *testing.T) {
	store, r := newStore(t, `:a :p :b .`)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if cursor := store.QuadsAllIterator().Iterate(); cursor.Next(cancelled) || !errors.Is(cursor.Err(), context.Canceled) {
		t.Errorf("got %v from a cancelled scan", cursor.Err())
	}
	interoptest.Commit(t, r, func(tx *reasoner.Transaction) {
		tx.AllowInconsistency = true
		tx.AssertTurtle(`:a a owl:Nothing .`)
	})
	for _, p := range []*path.Path{path.StartPath(store), path.StartPath(store, quad.IRI("a")).Out(quad.IRI("p"))} {
		_, err := p.Iterate(t.Context()).AllValues(store)
		if _, ok := errors.AsType[finding.List](err); !ok {
			t.Errorf("got %v from an inconsistent store", err)
		}
	}
	interoptest.Check(t, store.ApplyDeltas(deltas("-a rdf:type owl:Nothing"), graph.IgnoreOpts{}))
}

func TestOneOfManyWritersWins(t *testing.T) {
	shared, r := newStore(t, "")
	var writers sync.WaitGroup
	results := make([]error, 8)
	for i := range results {
		writers.Go(func() {
			results[i] = cayleystore.New(t.Context(), r, options).ApplyDeltas(deltas("+a p b"), graph.IgnoreOpts{})
			if stats, err := shared.Stats(t.Context(), true); err != nil || stats.Quads.Value != 1 {
				t.Errorf("got %v, %v", stats, err)
			}
		})
	}
	writers.Wait()
	if won := slices.DeleteFunc(results, graph.IsQuadExist); len(won) != 1 || won[0] != nil {
		t.Errorf("got %v, want one success", won)
	}
}

func BenchmarkQuery(b *testing.B) {
	for name, start := range map[string][]quad.Value{"one": {quad.IRI("s1")}, "all": nil} {
		b.Run(name, func(b *testing.B) {
			interoptest.Sizes(b, func(b *testing.B, g *rdf.Graph) {
				store := cayleystore.New(b.Context(), interoptest.Reasoner(b, g), options)
				for b.Loop() {
					found, err := path.StartPath(store, start...).Out(quad.IRI("knows")).Out(quad.IRI("takes")).Iterate(b.Context()).AllValues(store)
					if err != nil || len(found) == 0 {
						b.Fatal(found, err)
					}
				}
			})
		})
	}
}
