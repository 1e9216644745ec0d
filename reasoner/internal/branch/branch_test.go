package branch_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

func inform(content string) branchtest.Act {
	return branchtest.Act{Force: branchtest.Inform, Sender: "A", Receiver: "B", Content: content}
}

func explore(t testing.TB, m branch.Machine, limits branch.Limits) (*branch.Graph, *branch.Count) {
	t.Helper()
	g, err := branch.Explore(t.Context(), m, limits)
	if err != nil {
		t.Fatal(err)
	}
	count, err := g.Count(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return g, count
}

func first(t testing.TB, g *branch.Graph, n int) (branches []branch.Branch) {
	t.Helper()
	for b, err := range g.Branches(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		if branches = append(branches, b); len(branches) == n {
			break
		}
	}
	return branches
}

func listingError(ctx context.Context, g *branch.Graph) error {
	for _, err := range g.Branches(ctx) {
		if err != nil {
			return err
		}
	}
	return nil
}

func printed(sets []fluent.Set) (texts []string) {
	for _, set := range sets {
		texts = append(texts, fmt.Sprint(set))
	}
	slices.Sort(texts)
	return texts
}

// forRandomMachines shows check each machine with its branches, as the definition gives them.
func forRandomMachines(t *testing.T, check func(m *branchtest.Machine, paths [][]branch.Label)) {
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 0))
		contents := []string{"X", "Y", "Z"}[:1+seed%3]
		m := branchtest.NewWorld().Machine(branchtest.RandomPlan(r, 9, []string{"A"}, contents))
		if paths, complete := m.Paths(2000); complete {
			check(m, paths)
		}
		if t.Failed() {
			t.Fatalf("seed %d: %+v", seed, m.Plan)
		}
	}
}

func TestBranchesAndOutcomesAgreeWithTheirDefinitions(t *testing.T) {
	forRandomMachines(t, func(m *branchtest.Machine, want [][]branch.Label) {
		g, _ := explore(t, m, branch.Limits{})
		_, initial := m.Start()
		var got [][]branch.Label
		for _, b := range first(t, g, -1) {
			got = append(got, b.Labels)
			for i := range b.Nodes {
				if !slices.Equal(b.Held(i), m.Run(initial, b.Labels[:i]...)) {
					t.Errorf("branch %v has the wrong fluents after %d steps", b.Labels, i)
				}
			}
			if !slices.Equal(b.Trace(), g.Outcomes()[b.Outcome]) {
				t.Errorf("branch %v has the wrong outcome", b.Labels)
			}
		}
		if !slices.EqualFunc(want, got, slices.Equal) {
			t.Errorf("branches (-want +got):\n%s", cmp.Diff(want, got, cmpopts.EquateEmpty()))
		}
		if diff := cmp.Diff(printed(m.Outcomes()), printed(g.Outcomes())); diff != "" {
			t.Errorf("outcomes (-want +got):\n%s", diff)
		}
	})
}

func TestCountsAreExactOrLowerBounds(t *testing.T) {
	inexact := 0
	forRandomMachines(t, func(m *branchtest.Machine, paths [][]branch.Label) {
		_, initial := m.Start()
		withTrace := map[string][][]branch.Label{}
		for _, path := range paths {
			trace := fmt.Sprint(m.Run(initial, path...))
			withTrace[trace] = append(withTrace[trace], path)
		}
		for _, maxPaths := range []int{0, 1} {
			g, count := explore(t, m, branch.Limits{MaxPaths: maxPaths})
			if !count.Exact {
				inexact++
			}
			if (count.Exact || maxPaths == 0) && count.Total.Int64() != int64(len(paths)) {
				t.Errorf("counted %v branches, want %d", count.Total, len(paths))
			}
			for group, size := range count.ByTrace.Sizes {
				want := withTrace[fmt.Sprint(g.Outcomes()[count.Outcome(group)])]
				example := count.ByTrace.Example(group).Labels
				at := slices.IndexFunc(want, func(path []branch.Label) bool { return slices.Equal(path, example) })
				if size.Int64() > int64(len(want)) || at < 0 || count.Exact && at != 0 {
					t.Errorf("group of %v with example %v, want %v", size, example, want)
				}
				checkDealer(t, count.ByTrace, group, want)
			}
		}
	})
	if inexact < 100 {
		t.Errorf("only %d counts were cut short", inexact)
	}
}

// checkDealer wants as many different branches of a group as it has.
func checkDealer(t *testing.T, groups *branch.Groups, group int, members [][]branch.Label) {
	t.Helper()
	dealer, left := groups.Dealer(), slices.Clone(members)
	for range min(groups.Sizes[group].Int64(), 50) {
		dealt := dealer.Next(group).Labels
		at := slices.IndexFunc(left, func(path []branch.Label) bool { return slices.Equal(path, dealt) })
		if at < 0 {
			t.Fatalf("%v is dealt twice, or is not one of %v", dealt, members)
		}
		left = slices.Delete(left, at, at+1)
	}
}

func twoWayChoices(n int) branchtest.Plan {
	return branchtest.Series(slices.Repeat([]branchtest.Choice{{{inform("X")}, {inform("Y")}}}, n)...)
}

func TestBranchesAreCountedNotListed(t *testing.T) {
	g, count := explore(t, branchtest.NewWorld().Machine(twoWayChoices(200)), branch.Limits{MaxPaths: 1})
	if want := new(big.Int).Lsh(big.NewInt(1), 200); !count.Exact || count.Total.Cmp(want) != 0 {
		t.Errorf("counted %v, want %v", count.Total, want)
	}
	if listed := first(t, g, 1000); len(listed) != 1000 || len(g.Outcomes()) != 3 {
		t.Errorf("listed %d branches with %d outcomes", len(listed), len(g.Outcomes()))
	}
}

// maze has 2^60 paths from control 0 to control end, with no effects.
func maze() (p branchtest.Plan, end branch.Control) {
	pause := []branchtest.Act{{Force: branchtest.Pause}}
	p = branchtest.Series(slices.Repeat([]branchtest.Choice{{pause, pause}}, 60)...)
	return p, p.Final[0]
}

func TestDeadEndsOfALoopAreTriedOnce(t *testing.T) {
	p, end := maze()
	p.Join(end, 0, branchtest.Act{Force: branchtest.Pause})
	p.Final = []branch.Control{p.NewControl()}
	p.Join(0, p.Final[0], inform("X"))
	g, count := explore(t, branchtest.NewWorld().Machine(p), branch.Limits{})
	if listed := first(t, g, -1); len(listed) != 1 || !count.Exact || count.Total.Int64() != 1 {
		t.Errorf("listed %d branches and counted %v, want 1", len(listed), count.Total)
	}
}

func TestListingStopsWhereSplitStatesHideTheNextBranch(t *testing.T) {
	// Each way out passes a split of one side of a choice, and ends at a split of the start.
	p, pause := branchtest.Plan{State: map[branch.Control]int{}}, branchtest.Act{Force: branchtest.Pause}
	var at branch.Control
	var sides []branch.Control
	for range 60 {
		next := p.NewControl()
		for range 2 {
			side := p.NewControl()
			p.Join(at, side, pause)
			p.Join(side, next, pause)
			sides = append(sides, side)
		}
		at = next
	}
	end := p.NewControl()
	for _, side := range sides {
		twin := p.NewControl()
		p.Join(at, twin, pause)
		p.Join(twin, end, pause)
		p.State[twin] = int(side)
	}
	p.Final, p.State[end] = []branch.Control{end}, 0
	g, count := explore(t, branchtest.NewWorld().Machine(p), branch.Limits{MaxPaths: 10_000})
	last := listingError(t.Context(), g)
	if limit, limited := errors.AsType[*rdf.LimitError](last); !limited || limit.Limit != "max-paths" || count.Exact {
		t.Errorf("listing ended with %v; exact = %v", last, count.Exact)
	}
}

func TestLiveNodes(t *testing.T) {
	p := branchtest.Plan{Final: []branch.Control{1}, Transitions: []branchtest.Transition{
		{From: 0, To: 1, Act: inform("X")}, {From: 0, To: 2, Act: inform("X")}, {From: 2, To: 2, Act: inform("X")},
	}}
	g, _ := explore(t, branchtest.NewWorld().Machine(p), branch.Limits{})
	for n := range branch.Node(g.Len()) {
		if control, _ := g.At(n); g.IsLive(n) != (control != 2) {
			t.Errorf("control %d: live = %v", control, g.IsLive(n))
		}
	}
}

func TestTheLimitOnNodesNamesWhereTheyGrew(t *testing.T) {
	var optional, chain []branchtest.Choice
	for i := range 3000 {
		optional = append(optional, branchtest.Choice{{inform(fmt.Sprint("X", i))}, {{Force: branchtest.Pause}}})
		chain = append(chain, optional[i][:1])
	}
	for want, choices := range map[string][]branchtest.Choice{"most of them at s11 (2048)": optional, "too many fluents": chain} {
		m := branchtest.NewWorld().Machine(branchtest.Series(choices...))
		_, err := branch.Explore(t.Context(), m, branch.Limits{MaxNodes: 5000})
		if limit, limited := errors.AsType[*rdf.LimitError](err); !limited || limit.Limit != "max-nodes" || !strings.Contains(limit.Detail, want) {
			t.Errorf("got %v, want a limit with %q", err, want)
		}
	}
}

func TestDearStepsAreLimitedToo(t *testing.T) {
	m := branchtest.NewWorld().Machine(twoWayChoices(100))
	m.StepEffort = 1_000_000
	_, err := branch.Explore(t.Context(), m, branch.Limits{})
	if limit, limited := errors.AsType[*rdf.LimitError](err); !limited || !strings.Contains(limit.Detail, "to run the rules") {
		t.Errorf("got %v, want a limit on running rules", err)
	}
	explore(t, m, branch.Limits{MaxNodes: 2 * branch.DefaultMaxNodes})
}

func TestCancelling(t *testing.T) {
	m := branchtest.NewWorld().Machine(twoWayChoices(3))
	g, err := branch.Explore(t.Context(), m, branch.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	errs := make([]error, 3)
	_, errs[0] = branch.Explore(ctx, m, branch.Limits{})
	_, errs[1] = g.Count(ctx)
	errs[2] = listingError(ctx, g)
	for i, err := range errs {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}

func BenchmarkMenu(b *testing.B) {
	for _, n := range []int{3, 4, 8} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m := branchtest.NewWorld().Machine(branchtest.Menu(strings.Split("ABCDEFGH"[:n], "")...))
			for b.Loop() {
				g, _ := explore(b, m, branch.Limits{})
				b.ReportMetric(float64(g.Len()), "nodes")
			}
		})
	}
}
