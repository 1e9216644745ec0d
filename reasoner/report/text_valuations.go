package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/reasoner/compare"
)

func (n *narrator) valuations() {
	r := n.result
	if r.Matching == nil {
		return
	}
	n.heading(bold, "Valuations")
	if r.Valuations == nil {
		n.noValuations()
	} else {
		rows := r.Valuations[:min(len(r.Valuations), len(r.Listed[0]))]
		if grid := valuationGrid(rows); fits(grid) {
			n.table(2, grid)
		} else {
			n.valuationList(rows)
		}
		if rest := len(r.Valuations) - len(rows); rest > 0 {
			n.omitted(noun{"more row is", "more rows are"}.of(rest) + " not listed")
		}
		n.gap()
	}
	n.valuationKey()
}

func (n *narrator) noValuations() { n.say(2, "%s", tooManyCells()) }

func tooManyCells() string {
	return "The table is left out, since it has more than " + humanize.Comma(compare.MaxValuations) + " cells."
}

func (n *narrator) valuationKey() {
	left := n.views[0]
	n.say(2, "A valuation counts fluents: (equivalent, more general in %s, more general in %s, left over). "+
		"f is the share that are equivalent or differ in the commoner direction, and g the share that are equivalent. "+
		"A pair is infeasible if each trace has a fluent unrelated to all of the other's.", left.name, left.other)
}

// valuationGrid has two lines for each left branch: valuations, and then their f and g.
func valuationGrid(rows [][]*compare.Valuation) [][]span {
	grid := [][]span{{{}}}
	for i, row := range rows {
		tuples, scores := []span{{labeled, branchLabel(0, i+1)}}, []span{{}}
		for j, v := range row {
			if i == 0 {
				grid[0] = append(grid[0], span{labeled, branchLabel(1, j+1)})
			}
			if v == nil {
				tuples, scores = append(tuples, span{faint, "infeasible"}), append(scores, span{})
			} else {
				tuples = append(tuples, span{plain, tuple(*v)})
				scores = append(scores, span{plain, "f=" + brief(v.F()) + " g=" + brief(v.G())})
			}
		}
		grid = append(grid, tuples, scores)
	}
	return grid
}

func fits(grid [][]span) bool {
	total := 0
	for _, w := range columnWidths(grid) {
		total += w
	}
	return total <= pageWidth
}

// valuationList writes each row as its distinct valuations, with the right branches that have them.
func (n *narrator) valuationList(rows [][]*compare.Valuation) {
	n.say(2, "Pairs that are not named here are infeasible.")
	labelWidth := len(branchLabel(0, len(rows))) + 2
	for i, row := range rows {
		label := branchLabel(0, i+1)
		lead := []span{{labeled, label}, padding(label, labelWidth)}
		var distinct []compare.Valuation
		for _, v := range row {
			if v != nil && !slices.Contains(distinct, *v) {
				distinct = append(distinct, *v)
			}
		}
		if len(distinct) == 0 {
			n.line(2, append(lead, span{faint, "no feasible pair"})...)
		}
		for _, v := range distinct {
			text := fmt.Sprintf("%s  f=%s g=%s  with ", tuple(v), brief(v.F()), brief(v.G()))
			n.hang(2, append(lead, span{plain, text}), runs(row, v), ",")
			lead = []span{{plain, strings.Repeat(" ", labelWidth)}}
		}
	}
}

// runs names the right branches that have a valuation, with neighbours as ranges.
func runs(row []*compare.Valuation, v compare.Valuation) []string {
	has := func(j int) bool { return j < len(row) && row[j] != nil && *row[j] == v }
	var found []string
	for j := 0; j < len(row); j++ {
		if !has(j) {
			continue
		}
		run := branchLabel(1, j+1)
		if has(j + 1) {
			for has(j + 1) {
				j++
			}
			run += " to " + branchLabel(1, j+1)
		}
		found = append(found, run)
	}
	return found
}
