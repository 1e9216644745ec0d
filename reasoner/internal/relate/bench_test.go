package relate

import (
	"fmt"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
)

type shape struct {
	name  string
	plan  func(n int) branchtest.Plan
	sizes []int
}

func shapes() []shape {
	return []shape{
		{"fan", fan, []int{1000, 10_000}},
		{"tree", tree, []int{1000, 10_000}},
		{"product", product, []int{1000, 10_000}},
		{"converging", converging, []int{40}},
		{"diamonds", diamonds, []int{40}},
		{"diverging", diverging, []int{14, 20}},
		{"chain", chain, []int{10_000}},
		{"menu", menu, []int{2, 3, 4, 5, 6, 7, 8}},
		{"signedRelay", signedRelay, []int{12, 40}},
		{"plainRelay", plainRelay, []int{12, 40}},
		{"rings", rings, []int{12, 40}},
		{"poll", poll, []int{12, 40, 1000}},
		{"tender", tender, []int{12, 40, 1000}},
	}
}

// forShapes runs a benchmark on each shape, size and variation, with shared actors and with roles.
func forShapes(b *testing.B, run func(b *testing.B, w *branchtest.World, left, right branchtest.Plan)) {
	for _, s := range shapes() {
		for _, v := range variations() {
			for _, actors := range []string{"shared", "roles"} {
				for _, n := range s.sizes {
					b.Run(fmt.Sprint(s.name, "/", v.name, "/", actors, "/", n), func(b *testing.B) {
						w, left := branchtest.NewWorld(), s.plan(n)
						right := v.of(w, left)
						if actors == "roles" {
							right = withRoles(right)
						}
						b.ReportAllocs()
						run(b, w, left, right)
					})
				}
			}
		}
	}
}

// reportOpen reports how many relations, outcomes and matchings were left open.
func reportOpen(b *testing.B, r *compare.Result) {
	open := len(r.Undecided) + len(r.InverseUndecided)
	for _, isOpen := range []bool{r.Matching == nil, r.Outcomes.Undecided[0], r.Outcomes.Undecided[1]} {
		if isOpen {
			open++
		}
	}
	b.ReportMetric(float64(open), "open")
}

// BenchmarkMachines times all that lies between two machines and a result. Choose
// among its many cases, as in -bench Machines/fan/general.
func BenchmarkMachines(b *testing.B) {
	forShapes(b, func(b *testing.B, w *branchtest.World, left, right branchtest.Plan) {
		machines := [2]*branchtest.Machine{w.Machine(left), w.Machine(right)}
		var result *compare.Result
		for b.Loop() {
			result = compareMachines(b, w, machines[0], machines[1], branch.Limits{}, compare.Options{})
		}
		reportOpen(b, result)
	})
}
