package report

import (
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/diagram"
)

// mostAbreast is the most arrows that a catalog's diagram has side by side. With their labels they fill a figure's width.
const mostAbreast = 24

// pieces returns the connected parts of a diagram, largest first, so that they can flow down a page.
func pieces(d *diagram.Diagram) (all []*diagram.Diagram) {
	neighbours, pieceOf := map[string][]string{}, map[string]*diagram.Diagram{}
	for _, a := range d.Arrows {
		neighbours[a.From], neighbours[a.To] = append(neighbours[a.From], a.To), append(neighbours[a.To], a.From)
	}
	for _, node := range d.Nodes {
		if pieceOf[node.ID] == nil {
			all = append(all, &diagram.Diagram{})
		}
		for queue := []string{node.ID}; len(queue) > 0; queue = queue[1:] {
			if id := queue[0]; pieceOf[id] == nil {
				pieceOf[id], queue = all[len(all)-1], append(queue, neighbours[id]...)
			}
		}
		pieceOf[node.ID].Nodes = append(pieceOf[node.ID].Nodes, node)
	}
	for _, a := range d.Arrows {
		pieceOf[a.From].Arrows = append(pieceOf[a.From].Arrows, a)
	}
	slices.SortStableFunc(all, func(a, b *diagram.Diagram) int { return len(b.Nodes) - len(a.Nodes) })
	return all
}

// isTooWide reports whether more than mostAbreast arrows pass some level of a diagram.
func isTooWide(d *diagram.Diagram) bool {
	sources, levels := map[string][]string{}, map[string]int{}
	for _, a := range d.Arrows {
		sources[a.To] = append(sources[a.To], a.From)
	}
	var level func(id string) int
	level = func(id string) int {
		if _, known := levels[id]; !known {
			levels[id] = 0 // a cycle ends here
			for _, source := range sources[id] {
				levels[id] = max(levels[id], level(source)+1)
			}
		}
		return levels[id]
	}
	passing := map[int]int{}
	for _, a := range d.Arrows {
		for at := level(a.From); at < level(a.To); at++ {
			if passing[at]++; passing[at] > mostAbreast {
				return true
			}
		}
	}
	return false
}

// cards takes a catalog's diagram apart. Each box that arrows lead to is drawn by itself,
// under one box for each relation, which names the boxes that those arrows come from.
func cards(d *diagram.Diagram) (all []*diagram.Diagram) {
	titles, into := map[string]string{}, map[string][]diagram.Arrow{}
	for _, node := range d.Nodes {
		titles[node.ID] = node.Title
	}
	for _, a := range d.Arrows {
		into[a.To] = append(into[a.To], a)
	}
	for _, node := range d.Nodes {
		card, names := &diagram.Diagram{Nodes: []diagram.Node{node}}, map[string][]string{}
		for _, a := range into[node.ID] {
			if names[a.ID] = append(names[a.ID], titles[a.From]); len(names[a.ID]) == 1 {
				a.From = a.ID
				card.Arrows = append(card.Arrows, a)
			}
		}
		for _, a := range card.Arrows {
			card.Nodes = append(card.Nodes, listNode(a.ID, names[a.ID]))
		}
		// A box of one protocol has nothing to add to its name.
		if len(card.Arrows) > 0 || len(node.Lines) > 1 {
			all = append(all, card)
		}
	}
	slices.SortStableFunc(all, func(a, b *diagram.Diagram) int { return len(into[b.Nodes[0].ID]) - len(into[a.Nodes[0].ID]) })
	return all
}

func listNode(id string, names []string) diagram.Node {
	if len(names) == 1 {
		return diagram.Node{ID: id, Title: names[0]}
	}
	return diagram.Node{ID: id, Title: noun{"box", "boxes"}.of(len(names)), Lines: []diagram.Line{{Text: strings.Join(names, ", ")}}}
}
