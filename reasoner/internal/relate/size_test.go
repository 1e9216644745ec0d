package relate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

// varied returns a protocol and the named variation of it, whose actors are roles.
func varied(left branchtest.Plan, name string) (_, _ fake) {
	w, all := branchtest.NewWorld(), variations()
	right := withRoles(all[slices.IndexFunc(all, func(v variation) bool { return v.name == name })].of(w, left))
	return fake{name: "P1", world: w, machine: w.Machine(left)}, fake{name: "P2", world: w, machine: w.Machine(right)}
}

func mustCompare(t *testing.T, left, right fake, options compare.Options) *compare.Result {
	t.Helper()
	result, err := compareFakes(t.Context(), left, right, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestLargeProtocolsAreComparedExactly(t *testing.T) {
	for name, c := range map[string]struct {
		plan     branchtest.Plan
		branches int64
	}{
		"fan": {fan(300), 300}, "tree": {tree(100), 100}, "product": {product(1000), 1000},
		"diamonds": {diamonds(40), 1 << 40}, "chain": {chain(300), 1},
		"signedRelay": {signedRelay(15), 1}, "plainRelay": {plainRelay(12), 1}, "rings": {rings(12), 1},
		"poll": {poll(30), 1}, "tender": {tender(15), 30},
	} {
		for variation, want := range map[string]string{
			"equal": "[E] [E] [E E]", "general": "[Z] [] [Z ]", "unrelated": "[] [] [ ]", "longer": "[EP] [] [ ]", "wrapped": "[EI] [] [ ]",
		} {
			t.Run(name+"/"+variation, func(t *testing.T) {
				t.Parallel()
				left, right := varied(c.plan, variation)
				r := mustCompare(t, left, right, compare.Options{Limit: 5})
				equal(t, "the limits passed", []compare.Limit{}, r.Limits)
				equal(t, "strongest both ways, and within", want, fmt.Sprint(r.Strongest, r.InverseStrongest, r.Outcomes.Within))
				equal(t, "branches", fmt.Sprint([2]int64{c.branches, c.branches}), fmt.Sprint(r.Branches))
				equal(t, "a complete matching", variation != "unrelated", r.Matching.Complete)
			})
		}
	}
}

func TestATrillionBranchesWithThreeTraces(t *testing.T) {
	left, right := varied(converging(40), "general")
	r := mustCompare(t, left, right, compare.Options{})
	equal(t, "the result", "[1099511627776 1099511627776] [3 3] [Z] [] [] 1099511627776 0",
		fmt.Sprint(r.Branches, r.Outcomes.Counts, r.Strongest, r.Undecided, r.InverseUndecided, r.Matching.F, r.Matching.G))
}

func TestAMenuTooLargeToCountStillHasItsOutcomesCompared(t *testing.T) {
	w := branchtest.NewWorld()
	r := compareMachines(t, w, w.Machine(menu(4)), w.Machine(menu(5)), branch.Limits{MaxPaths: 10_000}, compare.Options{Limit: 5})
	equal(t, "outcomes", "[625 3125] [E ] [false false]", fmt.Sprint(r.Outcomes.Counts, r.Outcomes.Within, r.Outcomes.Undecided))
	equal(t, "what is unknown", "[<nil> <nil>] <nil> [{max-paths 10000}]", fmt.Sprint(r.Branches, r.Matching, r.Limits))
	equal(t, "undecided", compare.Relations(), r.Undecided)
	// The larger menu has outcomes that the smaller lacks, however many branches either has.
	equal(t, "the inverse of ZR", compare.No, r.InverseVerdicts[slices.Index(compare.Relations(), "ZR")].Answer)
}

func TestListsOfVeryLongBranchesEndEarly(t *testing.T) {
	const steps, choices = 5000, 8
	either := branchtest.Choice{{inform("X")}, {inform("Y")}}
	tail := branchtest.Choice{slices.Repeat([]branchtest.Act{inform("Z")}, steps-choices)}
	left, right := varied(branchtest.Series(append(slices.Repeat([]branchtest.Choice{either}, choices), tail)...), "equal")
	r := mustCompare(t, left, right, compare.Options{})
	equal(t, "branches, and those listed", fmt.Sprint(1<<choices, 1_000_000/steps), fmt.Sprint(r.Branches[0], len(r.Listed[0])))
}

func TestDearStepsCountAsWork(t *testing.T) {
	left, right := varied(chain(30), "wrapped")
	right.machine.StepEffort = compare.DefaultMaxWork / 100
	r := mustCompare(t, left, right, compare.Options{})
	equal(t, "EP and EI", []compare.Answer{compare.No, compare.Undecided}, []compare.Answer{r.Holds("EP"), r.Holds("EI")})
}

// countdown is a context that is cancelled once it has been looked at so many times.
type countdown struct {
	context.Context
	looks int
}

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointGivesNoResult(t *testing.T) {
	t.Parallel()
	for _, plan := range []branchtest.Plan{tree(4), tender(3), menu(1)} {
		for _, v := range variations() {
			left, right := varied(plan, v.name)
			const plenty = 1 << 30
			whole := &countdown{t.Context(), plenty}
			if _, err := compareFakes(whole, left, right, compare.Options{}); err != nil {
				t.Fatal(err)
			}
			for looks := 0; looks < plenty-whole.looks; looks += 1 + looks/50 {
				if r, err := compareFakes(&countdown{t.Context(), looks}, left, right, compare.Options{}); r != nil || !errors.Is(err, context.Canceled) {
					t.Fatalf("%s, cancelled after %d looks of %d: got %v", v.name, looks, plenty-whole.looks, err)
				}
			}
		}
	}
}

func TestManyRolesThatAreNumberedAlikeNeedNoSearch(t *testing.T) {
	w, left := branchtest.NewWorld(), plainRelay(100)
	right := rewrite(left, func(a *branchtest.Act) { a.Sender, a.Receiver = "r"+a.Sender, "r"+a.Receiver })
	r := mustCompare(t, fake{name: "P1", world: w, machine: w.Machine(left)}, fake{name: "P2", world: w, machine: w.Machine(right)}, compare.Options{MaxAlignments: 10})
	equal(t, "strongest both ways, and the limits passed", "[E] [E] []", fmt.Sprint(r.Strongest, r.InverseStrongest, r.Limits))
}
