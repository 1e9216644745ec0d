package relate

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
)

// audit checks all that a result says, given a judge for each alignment in order.
// The result may leave things open only if it names a limit.
func audit(t *testing.T, judges []judge, result *compare.Result) {
	t.Helper()
	open := result.Matching == nil || len(result.Undecided)+len(result.InverseUndecided) > 0
	if open && len(result.Limits) == 0 {
		t.Error("something is left open, but no limit is named")
	}
	auditMatching(t, judges, result)
	auditDirection(t, judges, result, 0, result.Verdicts, result.Relations)
	equal(t, "strongest", strongestOf(result.Relations), result.Strongest)
	equal(t, "strongest of the inverse", strongestOf(result.Inverse), result.InverseStrongest)
	var inverse []judge
	for _, j := range judges {
		inverse = append(inverse, j.flip())
	}
	auditDirection(t, inverse, result, 1, result.InverseVerdicts, result.Inverse)
}

func equal(t *testing.T, what string, want, got any) {
	if reflect.DeepEqual(want, got) { // far quicker than a diff
		return
	}
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func auditDirection(t *testing.T, judges []judge, result *compare.Result, side int, verdicts []compare.Verdict, holding []compare.Relation) {
	left := judges[0].left
	n := int64(len(left.paths))
	if count := result.Branches[side]; count != nil && count.Int64() != n || result.BranchesAtLeast[side].Int64() > n {
		t.Errorf("counted %v branches, at least %v, want %d", count, result.BranchesAtLeast[side], n)
	}
	for i, b := range result.Listed[side] {
		if b.Number != i+1 || !slices.Equal(pathOf(b), left.paths[i]) || !slices.Equal(b.Trace, judges[0].print(left.trace(pathOf(b)))) {
			t.Errorf("listed %+v in place of %v", b, left.paths[i])
		}
	}
	auditOutcomes(t, judges, result.Outcomes, side, len(result.Limits) == 0)
	for _, v := range verdicts {
		first := slices.IndexFunc(judges, func(j judge) bool { return j.holds(v.Relation) })
		switch {
		case slices.Contains(holding, v.Relation) != (v.Answer == compare.Yes), v.Answer == compare.Undecided && v.Limit == nil:
			t.Errorf("side %d: %+v, but the relations are %v", side, v, holding)
		case v.Answer == compare.Undecided:
		case v.Follows != "" && !follows(v, verdicts):
			t.Errorf("side %d: %s cannot follow from %s", side, v.Relation, v.Follows)
		case (v.Answer == compare.Yes) != (first >= 0):
			t.Errorf("side %d: %s is %s", side, v.Relation, v.Answer)
		case v.Answer == compare.Yes:
			if v.Follows == "" && len(result.Limits) == 0 {
				equal(t, "the alignment of "+string(v.Relation), judges[first].alignment, v.Witness.Alignment)
			}
			auditWitness(t, under(t, judges, v.Witness.Alignment), v, len(result.Limits) == 0)
		default:
			auditReason(t, judges, v, result)
		}
	}
}

// follows reports whether a verdict follows from the one it names, which must stand by itself.
func follows(v compare.Verdict, all []compare.Verdict) bool {
	source := all[slices.Index(compare.Relations(), v.Follows)]
	stronger, weaker := source.Relation, v.Relation
	if v.Answer == compare.No {
		stronger, weaker = weaker, stronger
	}
	return source.Follows == "" && source.Answer == v.Answer && implies(stronger, weaker)
}

func under(t *testing.T, judges []judge, a compare.Alignment) judge {
	at := slices.IndexFunc(judges, func(j judge) bool { return slices.Equal(j.alignment, a) })
	if at < 0 {
		t.Fatalf("%v is no alignment", a)
	}
	return judges[at]
}

func auditOutcomes(t *testing.T, judges []judge, got compare.Outcomes, side int, unlimited bool) {
	equal(t, "the count of outcomes", len(judges[0].left.Outcomes()), got.Counts[side])
	shown := got.Alignments[side]
	if side == 1 {
		shown = flipped(shown)
	}
	if got.Undecided[side] {
		if got.Within[side] != "" && !under(t, judges, shown).within(got.Within[side]) {
			t.Errorf("side %d is not within at %s", side, got.Within[side])
		}
		return
	}
	for _, level := range []compare.Level{compare.Equivalent, compare.Specialized} {
		if first := slices.IndexFunc(judges, func(j judge) bool { return j.within(level) }); first >= 0 {
			equal(t, "within", level, got.Within[side])
			if unlimited || !under(t, judges, shown).within(level) {
				equal(t, "the alignment of outcomes", judges[first].alignment, shown)
			}
			return
		}
	}
	equal(t, "within", compare.Level(""), got.Within[side])
}

func auditMatching(t *testing.T, judges []judge, result *compare.Result) {
	m := result.Matching
	if m == nil {
		return
	}
	j := slices.MaxFunc(judges, func(a, b judge) int { return compareTotals(a.bestMatching(), b.bestMatching()) })
	want := j.bestMatching()
	equal(t, "the matching", want.String(), fmt.Sprint(m.Size, m.F.Exact, m.G.Exact))
	if len(result.Limits) > 0 { // a tie may have been left unbroken
		j = under(t, judges, m.Alignment)
		equal(t, "the matching under its alignment", want, j.bestMatching())
	}
	equal(t, "the matching's alignment", j.alignment, m.Alignment)
	equal(t, "complete", int(want[0]) == min(len(j.left.paths), len(j.right.paths)), m.Complete)
	if len(j.right.paths) > 0 {
		equal(t, "valuations", j.valuations(), result.Valuations)
	}
	var sum total
	var pairs []compare.Pair
	for _, p := range m.Pairs {
		equal(t, "a pair's valuation", j.valuation(j.left.trace(pathOf(p.Left)), j.right.trace(pathOf(p.Right))), &p.Valuation)
		equal(t, "a pair's fluents", p.Valuation, auditStretch(t, j, p.Left, p.Right, p.Stretches[0]))
		sum, pairs = sum.plus(p.Valuation, p.Count.Int64()), append(pairs, p.Pair)
	}
	equal(t, "the sum of the pairs", want, sum)
	auditSupply(t, j, pairs, true)
}

// auditSupply checks that pairs use no more branches with each trace than there are.
func auditSupply(t *testing.T, j judge, pairs []compare.Pair, rightToo bool) {
	check := func(side listing, of func(compare.Pair) compare.Branch) {
		spare := map[string]int64{}
		for _, p := range side.paths {
			spare[fmt.Sprint(side.trace(p))]++
		}
		for _, pair := range pairs {
			trace := fmt.Sprint(side.trace(pathOf(of(pair))))
			if spare[trace] -= pair.Count.Int64(); spare[trace] < 0 || pair.Count.Sign() <= 0 {
				t.Errorf("too many branches like %v are paired", of(pair))
			}
		}
	}
	if check(j.left, func(p compare.Pair) compare.Branch { return p.Left }); rightToo {
		check(j.right, func(p compare.Pair) compare.Branch { return p.Right })
	}
}

func (j judge) print(set fluent.Set) (texts []string) {
	for f := range set.All() {
		texts = append(texts, j.FormatFluent(f))
	}
	slices.Sort(texts)
	return texts
}

// auditStretch checks that a stretch of two real branches accounts for each fluent once, and returns its valuation.
func auditStretch(t *testing.T, j judge, left, right compare.Branch, s compare.Stretch) (v compare.Valuation) {
	a, b := pathOf(left), pathOf(right)
	isBranch := func(side listing, p path) bool {
		return slices.ContainsFunc(side.paths, func(q path) bool { return slices.Equal(p, q) })
	}
	if !isBranch(j.left, a) || !isBranch(j.right, b) {
		t.Fatalf("%v or %v is no branch", a, b)
	}
	sets := [2]fluent.Set{j.left.after(a, s.Left.From, s.Left.To), j.right.after(b, s.Right.From, s.Right.To)}
	named := map[string]fluent.ID{}
	for f := range fluent.AppendUnion(nil, sets[0], sets[1]).All() {
		named[j.FormatFluent(f)] = f
	}
	lefts, rights := slices.Clone(s.OnlyLeft), slices.Clone(s.OnlyRight)
	for _, p := range s.Fluents {
		equal(t, "the order of a pair", j.order(named[p.Left], named[p.Right]), p.Order)
		lefts, rights = append(lefts, p.Left), append(rights, p.Right)
		v[slices.Index([]compare.Order{compare.Same, compare.MoreGeneral, compare.MoreSpecific}, p.Order)]++
	}
	equal(t, "left fluents", j.print(sets[0]), slices.Sorted(slices.Values(lefts)))
	equal(t, "right fluents", j.print(sets[1]), slices.Sorted(slices.Values(rights)))
	v[3] = max(len(s.OnlyLeft), len(s.OnlyRight))
	return v
}

func auditWitness(t *testing.T, j judge, v compare.Verdict, unlimited bool) {
	if !j.holds(v.Relation) {
		t.Errorf("%s does not hold under %v", v.Relation, j.alignment)
	}
	if v.Follows != "" && unlimited {
		return // the same witness is audited with the stronger relation
	}
	paired, shown := new(big.Int), map[string]bool{}
	for _, pair := range v.Witness.Pairs {
		for side, b := range []compare.Branch{pair.Left, pair.Right} {
			key := fmt.Sprint(side, b.Transitions)
			if shown[key] {
				t.Errorf("%s: %v is in two pairs", v.Relation, b.Transitions)
			}
			shown[key] = true
		}
		paired.Add(paired, pair.Count)
		var spans [][2]compare.Span
		for _, s := range pair.Stretches {
			spans = append(spans, [2]compare.Span{s.Left, s.Right})
			x := auditStretch(t, j, pair.Left, pair.Right, s)
			if x[1]+x[3] > 0 || x[2] > 0 && v.Relation.Level() == compare.Equivalent {
				t.Errorf("%s: %+v does not agree", v.Relation, s)
			}
		}
		if !allowed(v.Relation.Part(), len(pair.Left.Transitions), len(pair.Right.Transitions), spans...) {
			t.Errorf("%s: %+v has the wrong shape", v.Relation, pair)
		}
	}
	equal(t, "the branches paired", int64(len(j.left.paths)), paired.Int64())
	auditSupply(t, j, v.Witness.Pairs, false)
	// Each pair stands for branches that relate as its examples do, so the right must have enough of those.
	var stand []path
	for _, pair := range v.Witness.Pairs {
		stand = append(stand, slices.Repeat([]path{pathOf(pair.Left)}, int(pair.Count.Int64()))...)
	}
	if j.left.paths = stand; !j.holds(v.Relation) {
		t.Errorf("%s: the examples, each as often as it counts, have too few partners", v.Relation)
	}
}

func auditReason(t *testing.T, judges []judge, v compare.Verdict, result *compare.Result) {
	m, n := len(judges[0].left.paths), len(judges[0].right.paths)
	switch s := v.Reason.Shortage; {
	case v.Reason.Cause == compare.TooManyBranches:
		equal(t, "too many", true, m > n || m == n && v.Relation.Restricted())
	case v.Reason.Cause == compare.TooFewBranches:
		equal(t, "too few", true, m < n && !v.Relation.Restricted())
	case s == nil:
		equal(t, "a limit in place of a shortage", true, len(result.Limits) > 0)
	case v.Follows == "":
		auditShortage(t, under(t, judges, s.Alignment), v.Relation, s)
	}
}

func auditShortage(t *testing.T, j judge, r compare.Relation, s *compare.Shortage) {
	if len(j.right.paths) == 0 || s.Omitted > 0 {
		return
	}
	others := slices.DeleteFunc(slices.Clone(j.right.paths), func(b path) bool {
		return slices.ContainsFunc(s.Examples, func(u compare.Unmatched) bool { return j.related(r, pathOf(u.Branch), b) })
	})
	partners, branches, alike := len(j.right.paths)-len(others), int64(0), 0
	for _, u := range s.Examples {
		branches += u.Count.Int64()
		auditStretch(t, j, u.Branch, u.Nearest, u.Difference)
	}
	for _, a := range j.left.paths {
		if !slices.ContainsFunc(others, func(b path) bool { return j.related(r, a, b) }) {
			alike++
		}
	}
	if s.Partners.Int64() != int64(partners) || s.Branches.Int64() != branches || branches <= int64(partners) || int64(alike) < branches {
		t.Errorf("%s: %+v is no shortage: its examples have %d partners, which %d branches share", r, s, partners, alike)
	}
}
