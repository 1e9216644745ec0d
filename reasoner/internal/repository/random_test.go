package repository_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

var seeds = flag.Uint64("seeds", 60, "the number of random repositories")

func read(t testing.TB, text string, options reasoner.Options) *reasoner.Reasoner {
	t.Helper()
	r, err := reasoner.Read(t.Context(), strings.NewReader(text), "test.ttl", options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// randomRepository has a few protocols made at random, and others made from earlier ones: copies with
// their transitions in another order or other actors, specializations, restrictions and extensions.
func randomRepository(seed uint64, size int) string {
	r, w := rand.New(rand.NewPCG(seed, 8)), branchtest.NewWorld()
	var contents []string
	for i := range 2 + r.IntN(5) {
		var parents []string
		for range min(i, r.IntN(3)) {
			parents = append(parents, branchtest.Pick(r, contents))
		}
		contents = append(contents, fmt.Sprint("X", i))
		w.Content(contents[i], parents...)
	}
	actors := []string{"a", "b", "c", "d"}[:2+r.IntN(3)]
	var plans, renamed []branchtest.Plan
	for len(plans) < size {
		p := branchtest.RandomPlan(r, 6, actors, contents)
		if len(plans) > 0 && r.IntN(6) > 0 {
			p = branchtest.Vary(r, branchtest.Pick(r, plans), actors, contents)
		}
		for i, t := range p.Transitions {
			if t.Force == branchtest.Withdraw || t.Force == branchtest.Pause { // These have no Turtle.
				p.Transitions[i].Force = branchtest.Inform
			}
		}
		r.Shuffle(len(p.Transitions), func(i, j int) { p.Transitions[i], p.Transitions[j] = p.Transitions[j], p.Transitions[i] })
		if p.State = nil; r.IntN(8) == 0 && len(p.Transitions) > 1 {
			p.Transitions = p.Transitions[1:]
		}
		if paths, small := w.Machine(p).Paths(200); small && len(paths) > 0 && len(paths) <= 12 {
			plans, renamed = append(plans, p), append(renamed, branchtest.RenameActors(p, actors, castFor(r, seed, len(plans))))
		}
	}
	text := bytes.NewBufferString(w.Turtle(renamed...))
	for i, p := range renamed {
		for _, content := range p.Initial {
			fmt.Fprintf(text, ":P%d_s0 co:hasFluent [ a :%s ] .\n", i+1, content)
		}
	}
	return text.String()
}

// castFor names a protocol's actors: as all others do, as no other does, or from a pool.
func castFor(r *rand.Rand, seed uint64, protocol int) []string {
	names := []string{"a", "b", "c", "d", "e"}
	style := seed % 5
	if style == 4 {
		style = r.Uint64N(4)
	}
	for i := range names {
		if style == 1 || style == 2 && i > 0 {
			names[i] = fmt.Sprint(names[i], protocol)
		}
	}
	if style == 1 || style == 3 {
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	}
	return names
}

// pairwise holds the comparison of each ordered pair.
type pairwise map[[2]string]*compare.Result

func compareAll(t *testing.T, r *reasoner.Reasoner, names []string) pairwise {
	t.Helper()
	all := pairwise{}
	for _, left := range names {
		for _, right := range names {
			result, err := r.Compare(t.Context(), left, right, compare.Options{Limit: 1})
			if err != nil {
				t.Fatal(err)
			}
			all[[2]string{left, right}] = result
		}
	}
	return all
}

func TestCatalogEqualsPairwiseCompare(t *testing.T) {
	t.Parallel()
	met := map[compare.Relation]int{}
	for seed := range *seeds {
		text, options := randomRepository(seed, 12), reasoner.Options{}
		if seed%7 == 0 {
			options.Limits.MaxPaths = 2 // so that some counts are unknown
		}
		// Each has a reasoner of its own, so that neither sees the fluents that the other has made.
		c, err := read(t, text, options).Catalog(t.Context(), catalog.Options{})
		if err != nil {
			t.Fatal(err)
		}
		all := compareAll(t, read(t, text, options), c.Protocols)
		checkRows(t, c, all)
		checkOrder(t, c, all)
		checkRanking(t, read(t, text, options), c.Protocols, c.Protocols[seed%12], all)
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, text)
		}
		for _, row := range c.Relations {
			for _, r := range row.Strongest {
				met[r]++
			}
			met["undecided"] += len(row.Undecided)
		}
	}
	for _, r := range append(compare.Relations(), "undecided") {
		if met[r] == 0 {
			t.Errorf("%s was never met: %v", r, met)
		}
	}
}

func checkRows(t *testing.T, c *catalog.Catalog, all pairwise) {
	t.Helper()
	var got, want []string
	for _, row := range c.Relations {
		got = append(got, fmt.Sprintln(row.Left, row.Right, row.Relations, row.Strongest, row.Undecided, row.Within, row.WithinUndecided))
	}
	for _, left := range c.Protocols {
		for _, right := range c.Protocols {
			r := all[[2]string{left, right}]
			if o := r.Outcomes; left != right && (len(r.Relations)+len(r.Undecided) > 0 || o.Within[0] != "" || o.Undecided[0]) {
				want = append(want, fmt.Sprintln(left, right, r.Relations, r.Strongest, r.Undecided, o.Within[0], o.Undecided[0]))
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rows are\n%s\nwant\n%s", got, want)
	}
}

func (all pairwise) whole(left, right string) compare.Relation {
	for _, r := range []compare.Relation{"E", "ER", "Z", "ZR"} {
		if slices.Contains(all[[2]string{left, right}].Relations, r) {
			return r
		}
	}
	return ""
}

// checkOrder holds that all a diagram says is true, that it has a path for each relation, and no arrow to spare.
func checkOrder(t *testing.T, c *catalog.Catalog, all pairwise) {
	t.Helper()
	if got := slices.Sorted(slices.Values(slices.Concat(c.Classes...))); !slices.Equal(got, c.Protocols) {
		t.Errorf("the classes %v do not part the protocols", c.Classes)
	}
	drawn := map[[2]int]compare.Relation{}
	for _, e := range c.Order {
		if drawn[[2]int{e.From, e.To}] = e.Relation; e.Relation == "E" {
			drawn[[2]int{e.To, e.From}] = "E"
		}
	}
	for from, lefts := range c.Classes {
		for to, rights := range c.Classes {
			relation := all.whole(lefts[0], rights[0])
			if from == to {
				relation = "E"
			}
			for _, left := range lefts {
				if slices.ContainsFunc(rights, func(right string) bool { return left != right && all.whole(left, right) != relation }) {
					t.Errorf("%s is not %q to all of %v", left, relation, rights)
				}
			}
			if from == to || relation != "E" && hasDetour(c.Order, from, to, false) {
				relation = ""
			}
			if got := drawn[[2]int{from, to}]; got != relation {
				t.Errorf("from %v to %v is drawn %q, want %q", lefts, rights, got, relation)
			}
		}
	}
}

func hasDetour(edges []catalog.Edge, from, to int, begun bool) bool {
	return slices.ContainsFunc(edges, func(e catalog.Edge) bool {
		return e.From == from && e.Relation != "E" && (begun && e.To == to || hasDetour(edges, e.To, to, true))
	})
}

func checkRanking(t *testing.T, r *reasoner.Reasoner, names []string, like string, all pairwise) {
	t.Helper()
	ranking, err := r.Rank(t.Context(), like, catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ranked, previous := []string{like}, big.NewRat(1, 1)
	for _, c := range ranking.Ranking {
		want, similarity := all[[2]string{like, c.Protocol}], big.NewRat(-1, 1)
		if want.Matching != nil {
			larger := slices.MaxFunc(want.Branches[:], (*big.Int).Cmp)
			similarity.Quo(want.Matching.F.Exact, new(big.Rat).SetInt(larger))
		}
		if (c.Similarity == nil) != (want.Matching == nil) || c.Similarity != nil && c.Similarity.Exact.Cmp(similarity) != 0 || similarity.Cmp(previous) > 0 {
			t.Errorf("%s is like %s by %v, want %v, after %v", c.Protocol, like, c.Similarity, similarity, previous)
		}
		got := fmt.Sprint(c.Strongest, c.Undecided, c.Inverse, c.InverseUndecided, c.Within, c.Reverse.Within)
		if want := fmt.Sprint(want.Strongest, want.Undecided, want.InverseStrongest, want.InverseUndecided, want.Outcomes.Within[0], want.Outcomes.Within[1]); got != want {
			t.Errorf("%s to %s is %s, want %s", like, c.Protocol, got, want)
		}
		ranked, previous = append(ranked, c.Protocol), similarity
	}
	if slices.Sort(ranked); !slices.Equal(ranked, names) {
		t.Errorf("%v are ranked, want %v", ranked, names)
	}
}

// Under low limits a catalog may decide more than compare, or less, but what it decides is right.
func TestLimitsNeverGiveAWrongAnswer(t *testing.T) {
	t.Parallel()
	undecided := 0
	for seed := range *seeds / 2 {
		r, options := read(t, randomRepository(seed, 8), reasoner.Options{}), catalog.Options{MaxWork: 20 + 30*int(seed%30)}
		if seed%4 == 0 {
			options = catalog.Options{MaxAlignments: 1}
		}
		c, err := r.Catalog(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		rows := map[[2]string]compare.Standing{}
		for _, row := range c.Relations {
			rows[[2]string{row.Left, row.Right}] = *row.Standing
			if undecided += len(row.Undecided); len(row.Undecided) > 0 && len(c.Limits) == 0 {
				t.Errorf("seed %d: no limit is blamed", seed)
			}
		}
		for pair, want := range compareAll(t, r, c.Protocols) {
			if got := rows[pair]; pair[0] != pair[1] && !isConsistent(got, want) {
				t.Errorf("seed %d: %v is %+v, want %v within %q", seed, pair, got, want.Relations, want.Outcomes.Within[0])
			}
		}
	}
	if undecided == 0 {
		t.Error("no limit was passed")
	}
}

func isConsistent(got compare.Standing, want *compare.Result) bool {
	return (got.WithinUndecided || got.Within == want.Outcomes.Within[0]) && !slices.ContainsFunc(compare.Relations(), func(r compare.Relation) bool {
		return !slices.Contains(got.Undecided, r) && slices.Contains(got.Relations, r) != slices.Contains(want.Relations, r)
	})
}

// A ranking lets one outcome stand for those that the other protocol cannot tell apart, once there are many.
func TestRankingWithManyOutcomesEqualsCompare(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		r, w := rand.New(rand.NewPCG(seed, 9)), branchtest.NewWorld()
		var contents []string
		for i := range 14 {
			contents = append(contents, fmt.Sprint("X", i))
			w.Content(contents[i], contents[i/2:i/2+i%2]...)
		}
		var plans []branchtest.Plan
		for _, stages := range []int{7, 6, 3, 2, 1} {
			choices := make([]branchtest.Choice, stages)
			for i := range 2 * stages {
				choices[i/2] = append(choices[i/2], []branchtest.Act{{Force: branchtest.Inform, Sender: "a", Receiver: "b", Content: branchtest.Pick(r, contents)}})
			}
			plans = append(plans, branchtest.Series(choices...))
		}
		text, names := w.Turtle(plans...), []string{"P1", "P2", "P3", "P4", "P5"}
		all := compareAll(t, read(t, text, reasoner.Options{}), names)
		if most := all[[2]string{"P1", "P2"}].Outcomes.Counts[0]; most <= 16 {
			t.Errorf("seed %d: P1 has only %d outcomes", seed, most)
		}
		for _, like := range []string{"P1", "P4"} {
			checkRanking(t, read(t, text, reasoner.Options{}), names, like, all)
		}
	}
}
