package pairing_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/branch/branchtest"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// instance is two families over a random hierarchy, under a view that may give several actors one name.
type instance struct {
	pairing.View
	left, right []fluent.Set
}

func randomInstance(seed uint64) instance {
	r, w := rand.New(rand.NewPCG(seed, 2)), branchtest.NewWorld()
	var names []string
	var fluents []fluent.ID
	for i := range 3 + r.IntN(12) {
		var parents []string
		for range min(i, r.IntN(3)) {
			parents = append(parents, branchtest.Pick(r, names))
		}
		names = append(names, fmt.Sprint("X", i))
		fluents = append(fluents, w.Content(names[i], parents...))
		for range r.IntN(40) { // spreads the fluents over several words
			w.Content(fmt.Sprint("unused", w.Fluents().Len()))
		}
	}
	for range r.IntN(8) {
		actors := []rdf.ID{1 + rdf.ID(r.IntN(3)), 1}
		fluents = append(fluents, w.Fluents().Intern(fluent.Of(fluent.Commitment, actors, fluents[r.IntN(3):][:1])))
	}
	renamed := []rdf.ID{0, 1 + rdf.ID(r.IntN(3)), 1 + rdf.ID(r.IntN(3)), 3}
	in := instance{View: pairing.View{Table: w.Fluents(), Left: func(a rdf.ID) rdf.ID { return renamed[a] }, Right: func(a rdf.ID) rdf.ID { return a }}}
	for _, side := range []*[]fluent.Set{&in.left, &in.right} {
		for range r.IntN(16) {
			var set fluent.Set
			for range r.IntN(7) {
				set = set.Insert(branchtest.Pick(r, fluents))
			}
			*side = append(*side, set)
		}
	}
	return in
}

func (in instance) link(meter *budget.Meter, subsumption bool) *pairing.Links {
	return pairing.Link(meter, in.View, pairing.NewFamily(in.left), pairing.NewFamily(in.right), subsumption)
}

func (in instance) order(f, g fluent.ID) (pairing.Order, bool) {
	switch f, g = in.Table.Rename(f, in.Left), in.Table.Rename(g, in.Right); {
	case f == g:
		return pairing.Same, true
	case in.Table.Below(g, f):
		return pairing.LeftGeneral, true
	}
	return pairing.RightGeneral, in.Table.Below(f, g)
}

// pairings returns the valuation of every way to pair the fluents of two sets, and whether the sets are feasible.
func (in instance) pairings(left, right int) (all []pairing.Valuation, feasible bool) {
	fs, gs := slices.Collect(in.left[left].All()), slices.Collect(in.right[right].All())
	covered := [2]map[fluent.ID]bool{{}, {}}
	var extend func(i int, used uint, v pairing.Valuation)
	extend = func(i int, used uint, v pairing.Valuation) {
		if i == len(fs) {
			all = append(all, v)
			return
		}
		extend(i+1, used, v)
		for k, g := range gs {
			if order, related := in.order(fs[i], g); related && used>>k&1 == 0 {
				covered[0][fs[i]], covered[1][g] = true, true
				more := v
				more[order], more[3] = v[order]+1, v[3]-1
				extend(i+1, used|1<<k, more)
			}
		}
	}
	extend(0, 0, pairing.Valuation{3: max(len(fs), len(gs))})
	return all, len(covered[0]) == len(fs) || len(covered[1]) == len(gs)
}

func best(all []pairing.Valuation) pairing.Valuation {
	rank := func(v pairing.Valuation) []int { return []int{v[0] + max(v[1], v[2]), v[0], v[0] + v[1] + v[2], v[1]} }
	return slices.MaxFunc(all, func(a, b pairing.Valuation) int { return slices.Compare(rank(a), rank(b)) })
}

func forInstances(t *testing.T, check func(in instance, meter *budget.Meter)) {
	for seed := range uint64(400) {
		if check(randomInstance(seed), budget.Unlimited(t.Context())); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestFeasiblePairsAndTheirValuations(t *testing.T) {
	forInstances(t, func(in instance, meter *budget.Meter) {
		links, want, got := in.link(meter, true), map[[2]int]pairing.Valuation{}, map[[2]int]pairing.Valuation{}
		for left := range in.left {
			for right := range in.right {
				all, feasible := in.pairings(left, right)
				if feasible {
					want[[2]int{left, right}] = best(all)
				}
				if v, ok := links.Value(left, right); ok != feasible || ok && v != best(all) {
					t.Errorf("the value of %d and %d is %v, %v; want %v, %v", left, right, v, ok, best(all), feasible)
				}
				in.checkPairs(t, links.Pairs(left, right), left, right, best(all))
			}
		}
		visits := 0
		links.Feasible(func(left, right int, v pairing.Valuation) { got[[2]int{left, right}], visits = v, visits+1 })
		if !maps.Equal(got, want) || visits != len(want) {
			t.Errorf("%d visits found %v, want %v", visits, got, want)
		}
	})
}

func (in instance) checkPairs(t *testing.T, pairs []pairing.Pair, left, right int, want pairing.Valuation) {
	t.Helper()
	lefts, rights := in.left[left], in.right[right]
	var got pairing.Valuation
	for _, p := range pairs {
		if order, related := in.order(p.Left, p.Right); !related || order != p.Order || !lefts.Has(p.Left) || !rights.Has(p.Right) {
			t.Errorf("%+v is no pair of what is left of %d and %d", p, left, right)
		}
		lefts, rights = fluent.AppendDifference(nil, lefts, fluent.SetOf(p.Left)), fluent.AppendDifference(nil, rights, fluent.SetOf(p.Right))
		got[p.Order]++
	}
	if got[3] = max(lefts.Len(), rights.Len()); got != want {
		t.Errorf("the pairs of %d and %d are worth %v, want %v", left, right, got, want)
	}
}

func TestAgreements(t *testing.T) {
	for _, subsumption := range []bool{false, true} {
		agrees := func(v pairing.Valuation) bool { return v[1]+v[3] == 0 && (subsumption || v[2] == 0) }
		forInstances(t, func(in instance, meter *budget.Meter) {
			all, some := in.link(meter, subsumption).Agreements(false), in.link(meter, subsumption).Agreements(true)
			pairs, partnered := 0, map[int32]bool{}
			for left := range int32(len(in.left)) {
				for right := range int32(len(in.right)) {
					valuations, _ := in.pairings(int(left), int(right))
					want := slices.ContainsFunc(valuations, agrees)
					if want != slices.Contains(all, pairing.Agreement{Left: left, Right: right}) {
						t.Errorf("%d and %d agree: want %v", left, right, want)
					} else if want {
						pairs, partnered[left] = pairs+1, true
					}
				}
			}
			for _, a := range some {
				if !partnered[a.Left] || !slices.Contains(all, a) {
					t.Errorf("%v is wrong, or a second partner", a)
				}
				delete(partnered, a.Left)
			}
			if pairs != len(all) || len(partnered) > 0 {
				t.Errorf("found %d pairs, want %d; %v have no partner", len(all), pairs, partnered)
			}
		})
	}
}

func TestWorkEndsWheneverTheMeterRefuses(t *testing.T) {
	for seed := range uint64(40) {
		in := randomInstance(seed)
		run := func(meter *budget.Meter) {
			in.link(meter, true).Agreements(false)
			in.link(meter, true).Feasible(func(int, int, pairing.Valuation) {})
		}
		whole := budget.Unlimited(t.Context())
		run(whole)
		for limit := 0; limit < whole.Spent(); limit += 7 {
			meter := budget.New(t.Context(), limit)
			if run(meter); meter.Err() == nil {
				t.Fatalf("seed %d: %d units of %d were enough", seed, limit, whole.Spent())
			}
		}
	}
}

func TestNearest(t *testing.T) {
	w, same := branchtest.NewWorld(), func(a rdf.ID) rdf.ID { return a }
	pulse, vital, name, age := w.Content("Pulse", "Vital"), w.Content("Vital"), w.Content("Name"), w.Content("Age")
	in := instance{
		pairing.View{Table: w.Fluents(), Left: same, Right: same},
		[]fluent.Set{fluent.SetOf(pulse, name), fluent.SetOf(age)},
		[]fluent.Set{fluent.SetOf(age, name), fluent.SetOf(vital, name), fluent.SetOf(pulse, name)},
	}
	links := in.link(budget.Unlimited(t.Context()), true)
	for allowed, want := range [][][]int{{nil, nil}, {{0}, {0}}, {{1}, {0}}, {{2}, {0}}} {
		if got := links.Nearest([]int{0, 1}, func(right int) bool { return right < allowed }); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("among the first %d: got %v, want %v", allowed, got, want)
		}
	}
}

func TestSymmetry(t *testing.T) {
	w := branchtest.NewWorld()
	owes := func(debtor rdf.ID, content string) fluent.ID {
		return w.Fluents().Intern(fluent.Of(fluent.Commitment, []rdf.ID{debtor, 9}, []fluent.ID{w.Content(content)}))
	}
	x1, x2, y1, y2, z := owes(1, "X"), owes(2, "X"), owes(1, "Y"), owes(2, "Y"), w.Content("Z")
	for _, c := range []struct {
		name        string
		sets        []fluent.Set
		alike, want bool
	}{
		{"neither is named", []fluent.Set{fluent.SetOf(z)}, true, true},
		{"one is named", []fluent.Set{fluent.SetOf(x1)}, true, false},
		{"the sets change places", []fluent.Set{fluent.SetOf(x1, y2), fluent.SetOf(x2, y1)}, true, true},
		{"with sets that are not alike", []fluent.Set{fluent.SetOf(x1, y2), fluent.SetOf(x2, y1)}, false, false},
		{"only the fluents do", []fluent.Set{fluent.SetOf(x1, z), fluent.SetOf(x2)}, true, false},
	} {
		got := pairing.NewFamily(c.sets).Symmetric(budget.Unlimited(t.Context()), w.Fluents(), 1, 2, func(int, int) bool { return c.alike })
		if got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
