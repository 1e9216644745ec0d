package relate_test

import (
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
)

func TestCellsAddUpToTheirValuations(t *testing.T) {
	for _, files := range [][]string{{"../../../fixtures/hospital.ttl"}, {"../../../fixtures/delivery.ttl"}, {"fipa-request", "fipa-request-when"}} {
		r, err := reasoner.Open(t.Context(), files, reasoner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := r.Compare(t.Context(), "", "", compare.Options{PairCells: true})
		if err != nil {
			t.Fatal(err)
		}
		for i, left := range result.Listed[0] {
			for j, right := range result.Listed[1] {
				v, traces := tallyCell(result.Cells[i][j])
				if want := result.Valuations[i][j]; want != nil && v != *want || !slices.Equal(traces[0], left.Trace) || !slices.Equal(traces[1], right.Trace) {
					t.Errorf("%s, row %d, column %d: the cell gives %v from %q, but the valuation is %v", files, i, j, v, traces, want)
				}
			}
		}
	}
}

func tallyCell(cell compare.Stretch) (v compare.Valuation, traces [2][]string) {
	traces = [2][]string{slices.Clone(cell.OnlyLeft), slices.Clone(cell.OnlyRight)}
	for _, f := range cell.Fluents {
		v[slices.Index([]compare.Order{compare.Same, compare.MoreGeneral, compare.MoreSpecific}, f.Order)]++
		traces = [2][]string{append(traces[0], f.Left), append(traces[1], f.Right)}
	}
	v[3] = max(len(cell.OnlyLeft), len(cell.OnlyRight))
	slices.Sort(traces[0])
	slices.Sort(traces[1])
	return v, traces
}
