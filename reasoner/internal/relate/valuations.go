package relate

import (
	"math/big"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// reportValuations fills in the table of all pairs of branches, unless it is too large.
func (c *comparison) reportValuations(result *compare.Result, a *align.Alignment) error {
	cells := new(big.Int).Mul(c.sides[0].count.Total, c.sides[1].count.Total)
	if cells.Sign() == 0 || cells.Cmp(big.NewInt(compare.MaxValuations)) > 0 {
		return nil
	}
	var outcomes, steps [2][]int
	for i, s := range c.sides {
		for b, err := range s.graph.Branches(c.ctx) {
			if err != nil {
				return c.listingError(s, err)
			}
			outcomes[i], steps[i] = append(outcomes[i], b.Outcome), append(steps[i], len(b.Labels))
		}
	}
	meter := c.unmetered()
	links := pairing.Link(meter, c.view(a), c.sides[0].outcomes, c.sides[1].outcomes, true)
	table := make([][]*compare.Valuation, len(outcomes[0]))
	for row, left := range outcomes[0] {
		table[row] = make([]*compare.Valuation, len(outcomes[1]))
		for column, right := range outcomes[1] {
			if v, feasible := links.Value(left, right); feasible {
				table[row][column] = new(compare.Valuation(v))
			}
		}
		if meter.Err() != nil {
			break
		}
	}
	if result.Valuations = table; c.options.PairCells && meter.Err() == nil {
		result.Cells = c.cells(links, outcomes, steps)
	}
	return meter.Err()
}

// cells pairs the fluents of each left branch with those of each right one, given their outcomes and lengths.
func (c *comparison) cells(links *pairing.Links, outcomes, steps [2][]int) [][]compare.Stretch {
	fluents := 0
	for i, s := range c.sides {
		for _, outcome := range outcomes[i] {
			fluents += s.outcomes.Sets[outcome].Len() * len(outcomes[1-i])
		}
	}
	if fluents > compare.MaxCellFluents {
		return nil
	}
	cells := make([][]compare.Stretch, len(outcomes[0]))
	for row, left := range outcomes[0] {
		cells[row] = make([]compare.Stretch, len(outcomes[1]))
		for column, right := range outcomes[1] {
			whole := stretch.Located{Left: stretch.Span{To: steps[0][row]}, Right: stretch.Span{To: steps[1][column]}}
			cells[row][column], _ = c.showStretch(whole, c.sides[0].outcomes.Sets[left], c.sides[1].outcomes.Sets[right], links.Pairs(left, right))
		}
	}
	return cells
}
