package report

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
	"github.com/parley-reasoner/parley/reasoner/diagram/statechart"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Illustrated writes a comparison with the diagrams of its two protocols, in
// [HTML] or as a figure. The page can pair the fluents of any cell of the valuation
// table if the comparison was made with [compare.Options.PairCells].
func Illustrated(ctx context.Context, w io.Writer, r *compare.Result, outlines [2]*protocol.Outline, options Options) error {
	var charts [2]*chart
	for side, v := range viewsOf(r) {
		charts[side] = newChart(v.name, outlines[side])
	}
	key, drawing := statechart.Key(outlines[:]...), diagram.Options{MaxLayout: options.MaxLayout}
	switch options.format() {
	case HTML:
		return comparisonHTML(ctx, w, r, charts, key, drawing)
	case SVG, PNG, PDF:
		f, err := comparisonFigure(r, charts, key)
		if err != nil {
			return err
		}
		return diagram.Write(ctx, w, f, options.figure())
	}
	return options.refuse("a comparison with diagrams")
}

// chart is the diagram of one side, in which branches can be found.
type chart struct {
	*diagram.Diagram
	edges []protocol.Edge
	exits map[exit]int
}

// exit is a transition of a state.
type exit struct {
	state      int
	transition string
}

func newChart(name string, o *protocol.Outline) *chart {
	c := &chart{Diagram: statechart.Diagram(o), edges: o.Transitions, exits: make(map[exit]int, len(o.Transitions))}
	c.Title = name
	for i, e := range o.Transitions {
		c.exits[exit{e.From, e.Name}] = i
	}
	return c
}

// follow returns the numbers of a branch's arrows, and of the node where it ends.
func (c *chart) follow(b compare.Branch) (arrows []int, end int, err error) {
	arrows = make([]int, len(b.Transitions))
	for i, name := range b.Transitions {
		var found bool
		if arrows[i], found = c.exits[exit{end, name}]; !found {
			return nil, 0, fmt.Errorf("the outline of %s lacks the transition %s, so it is not of the protocol that was compared", c.Title, name)
		}
		end = c.edges[arrows[i]].To
	}
	return arrows, end, nil
}

// comparisonFigure names each pair of the matching at the states where its branches end, and under the diagrams.
func comparisonFigure(r *compare.Result, charts [2]*chart, key []diagram.Line) (*diagram.Figure, error) {
	f := &diagram.Figure{Diagrams: []*diagram.Diagram{charts[0].Diagram, charts[1].Diagram}}
	note := func(s diagram.Style, text string) { f.Notes = append(f.Notes, diagram.Line{Text: text, Style: s}) }
	n := newNarrator(&page{divert: func(s style, text string) {
		if s == plain {
			note(diagram.Plain, text)
		}
	}}, r)
	f.Title, _ = n.views[0].headline()
	for _, v := range n.views {
		if headline, _ := v.headline(); v.side == 1 {
			note(diagram.Plain, headline+".")
		}
		for _, relation := range v.strongest {
			note(diagram.Faint, fmt.Sprintf("%s: %s.", relation, spelled(relation)))
		}
	}
	n.limits()
	n.incomplete()
	switch {
	case r.Matching == nil:
		note(diagram.Plain, "The matching is unknown.")
	case r.Matching.Size.Sign() == 0:
		note(diagram.Plain, "No pair of branches is feasible.")
	default:
		n.matchingSummary()
		ending := [2]map[int][]string{{}, {}}
		for _, pair := range r.Matching.Pairs {
			for side, b := range [2]compare.Branch{pair.Left, pair.Right} {
				_, end, err := charts[side].follow(b)
				if err != nil {
					return nil, err
				}
				if label := n.label(side, b); !slices.Contains(ending[side][end], label) {
					ending[side][end] = append(ending[side][end], label)
				}
			}
			note(diagram.Strong, fmt.Sprintf("%s with %s: %s%s", n.label(0, pair.Left), n.label(1, pair.Right), scored(pair.Valuation), alike(pair.Pair)))
		}
		n.omitted(pairsOmission(r.Matching.Omitted))
		for side, c := range charts {
			for end, labels := range ending[side] {
				c.Nodes[end].Lines = append(c.Nodes[end].Lines, diagram.Line{Text: "end of " + series(labels), Style: diagram.Strong})
			}
		}
	}
	f.Notes = append(f.Notes, key...)
	return f, nil
}

// incomplete gives the warning that a command prints, for a report that is read away from it.
func (n *narrator) incomplete() {
	if n.result.Incomplete {
		n.say(2, "Some axiom is not fully used, so the result may be incomplete; parley check lists it.")
	}
}

func scored(v compare.Valuation) string {
	return fmt.Sprintf("%s, f = %s, g = %s", tuple(v), brief(v.F()), brief(v.G()))
}

// alike says how many pairs one stands for, if more than itself.
func alike(pair compare.Pair) string {
	if isOne(pair.Count) {
		return ""
	}
	return fmt.Sprintf(" (%s like this)", pairNoun.ofBig(pair.Count))
}
