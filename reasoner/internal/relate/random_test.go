package relate

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

// enoughSeeds meet every relation and every limit.
const enoughSeeds = 3000

var seeds = flag.Uint64("seeds", enoughSeeds, "the number of random pairs of protocols to compare")

// fake is a protocol made by hand.
type fake struct {
	name    string
	world   *branchtest.World
	machine *branchtest.Machine
	limits  branch.Limits
}

func (f fake) Name() string { return f.name }
func (f fake) IRI() string  { return "urn:" + f.name }

func (f fake) Graph(ctx context.Context) (*branch.Graph, error) {
	return branch.Explore(ctx, f.machine, f.limits)
}

func (f fake) Actors() (actors []rdf.ID) {
	for _, name := range f.machine.Actors() {
		actors = append(actors, f.world.Actor(name))
	}
	slices.Sort(actors)
	return actors
}

func (f fake) ResolveActor(name string) (rdf.ID, error) {
	if !slices.Contains(f.machine.Actors(), name) {
		return 0, fmt.Errorf("%s has no actor %s", f.name, name)
	}
	return f.world.Actor(name), nil
}

func compareFakes(ctx context.Context, left, right fake, options compare.Options) (*compare.Result, error) {
	c, err := newComparison(ctx, left.world, left, right, options)
	if err != nil {
		return nil, err
	}
	return c.run()
}

func compareMachines(t testing.TB, w *branchtest.World, left, right *branchtest.Machine, limits branch.Limits, options compare.Options) *compare.Result {
	t.Helper()
	result, err := compareFakes(t.Context(), fake{"P1", w, left, limits}, fake{"P2", w, right, limits}, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// trialPair is two random protocols, with a judge for each alignment in order.
type trialPair struct {
	judges []judge
	roles  []compare.RolePair
}

func randomPair(seed uint64) (pair trialPair, small bool) {
	r := rand.New(rand.NewPCG(seed, 7))
	w := branchtest.NewWorld()
	var contents []string
	for i := range 2 + r.IntN(5) {
		var parents []string
		for range min(i, r.IntN(3)) {
			parents = append(parents, branchtest.Pick(r, contents))
		}
		contents = append(contents, fmt.Sprint("X", i))
		w.Content(contents[i], parents...)
	}
	actors := []string{"a", "b", "c", "d"}[:1+r.IntN(4)]
	plans := []branchtest.Plan{branchtest.RandomPlan(r, 6, actors, contents), branchtest.RandomPlan(r, 6, actors, contents)}
	if r.IntN(5) > 0 {
		plans[1] = branchtest.Vary(r, plans[0], actors, contents)
	}
	if r.IntN(3) > 0 {
		names := []string{"w", "x", "y", "z", "a"}
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		plans[1] = branchtest.RenameActors(plans[1], actors, names)
	}
	if r.IntN(2) == 0 {
		slices.Reverse(plans)
	}
	var sides [2]listing
	for i, plan := range plans {
		sides[i].Machine = w.Machine(plan)
		if sides[i].paths, small = sides[i].Paths(200); !small || len(sides[i].paths) > 9 || len(sides[i].Outcomes()) > 30 {
			return pair, false
		}
	}
	if r.IntN(6) == 0 {
		pair.roles = []compare.RolePair{{Left: branchtest.Pick(r, sides[0].Actors()), Right: branchtest.Pick(r, sides[1].Actors())}}
	}
	for _, a := range alignments(sides[0].Actors(), sides[1].Actors(), pair.roles) {
		pair.judges = append(pair.judges, judge{w, sides[0], sides[1], a})
	}
	return pair, true
}

func forRandomPairs(t *testing.T, n uint64, check func(seed uint64, pair trialPair)) {
	for seed := range n {
		if pair, small := randomPair(seed); small {
			if check(seed, pair); t.Failed() {
				t.Fatalf("seed %d:\n%+v\n%+v", seed, pair.judges[0].left.Plan, pair.judges[0].right.Plan)
			}
		}
	}
}

func TestRandomPairsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	strongest := map[compare.Relation]int{}
	forRandomPairs(t, *seeds, func(_ uint64, pair trialPair) {
		j := pair.judges[0]
		result := compareMachines(t, j.World, j.left.Machine, j.right.Machine, branch.Limits{}, compare.Options{Roles: pair.roles})
		if len(result.Limits) > 0 {
			t.Errorf("passed %v", result.Limits)
		}
		audit(t, pair.judges, result)
		for _, r := range slices.Concat(result.Strongest, result.InverseStrongest) {
			strongest[r]++
		}
	})
	for _, r := range compare.Relations() {
		if strongest[r] == 0 && *seeds >= enoughSeeds {
			t.Errorf("%s was never among the strongest: %v", r, strongest)
		}
	}
}

func TestLimitsNeverGiveAWrongAnswer(t *testing.T) {
	t.Parallel()
	passed := map[string]int{}
	forRandomPairs(t, *seeds, func(seed uint64, pair trialPair) {
		j, n := pair.judges[0], int(seed/3)
		limits, options := branch.Limits{}, compare.Options{Roles: pair.roles}
		switch seed % 3 {
		case 0:
			limits.MaxPaths = 1 + n%4
		case 1:
			options.MaxWork = 1 + n%1000
		case 2:
			options.MaxAlignments = 1 + n%3
		}
		result := compareMachines(t, j.World, j.left.Machine, j.right.Machine, limits, options)
		for _, limit := range result.Limits {
			passed[limit.Name]++
		}
		if len(result.Limits) > 0 || len(result.Undecided)+len(result.InverseUndecided) > 0 || result.Matching == nil {
			audit(t, pair.judges, result)
		}
	})
	if min(passed["max-paths"], passed["max-work"], passed["max-alignments"]) < 20 && *seeds >= enoughSeeds {
		t.Errorf("the limits were seldom passed: %v", passed)
	}
}
