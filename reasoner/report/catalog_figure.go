package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
)

const (
	// mostLoose is the most protocols to draw that no line touches. More are listed under the figure.
	mostLoose = 6
	// mostLines is the most protocols of a class that get a line each.
	mostLines = 8
	// mostApart is the most protocols of a ranking that get a box each, or are named under the figure.
	mostApart = 12
)

const cardsKey = "Where there are too many arrows to follow, each box is drawn by itself, under the names of the boxes that lead to it."

func catalogFigure(c *catalog.Catalog) *diagram.Figure {
	verbs := map[compare.Relation]string{"E": "equivalent", "Z": "specializes", "ER": "restricts", "ZR": "specializes and restricts"}
	d, joined := &diagram.Diagram{}, make([]bool, len(c.Classes))
	for _, e := range c.Order {
		joined[e.From], joined[e.To] = true, true
		d.Arrows = append(d.Arrows, diagram.Arrow{
			ID: string(e.Relation), From: strconv.Itoa(e.From), To: strconv.Itoa(e.To), Dashed: e.Relation == "E",
			Lines: []diagram.Line{{Text: string(e.Relation), Style: diagram.Strong}, {Text: verbs[e.Relation], Style: diagram.Faint}},
		})
	}
	var loose []string
	for i, class := range c.Classes {
		if !joined[i] && len(class) == 1 {
			loose = append(loose, class[0])
		}
	}
	branches := map[string]string{}
	for _, e := range c.Entries {
		branches[e.Name] = branchesOf(e)
	}
	for i, class := range c.Classes {
		if joined[i] || len(class) > 1 || len(loose) <= mostLoose {
			d.Nodes = append(d.Nodes, classNode(i, class, branches[class[0]]))
		}
	}
	notes := []string{"A box holds equivalent protocols. Arrows that follow from others are left out."}
	var parts []*diagram.Diagram
	for _, piece := range pieces(d) {
		if isTooWide(piece) {
			parts, notes = append(parts, cards(piece)...), append(notes[:1], cardsKey)
		} else {
			parts = append(parts, piece)
		}
	}
	if slices.ContainsFunc(c.Relations, func(row catalog.Row) bool { return len(row.Strongest) > 0 && row.Whole() == "" }) {
		notes = append(notes, "Prefixes, suffixes and other parts are not drawn: the table has them.")
	}
	if len(loose) > mostLoose {
		notes = append(notes, "Related to no other as a whole: "+series(loose)+".")
	}
	if slices.ContainsFunc(c.Relations, func(row catalog.Row) bool { return len(row.Undecided) > 0 }) {
		notes = append(notes, "What is undecided is not drawn.")
	}
	return figureOf(catalogHeadline(c), parts, append(notes, caveats(c.Caveats)...))
}

func branchesOf(e catalog.Entry) string {
	if e.Branches == nil {
		return outcomeNoun.of(e.Outcomes)
	}
	return branchNoun.ofBig(e.Branches)
}

func classNode(number int, class []string, branches string) diagram.Node {
	node, others := diagram.Node{ID: strconv.Itoa(number), Title: class[0]}, class[1:]
	if len(others) > mostLines {
		others = []string{strings.Join(others, ", ")}
	}
	for _, name := range others {
		node.Lines = append(node.Lines, diagram.Line{Text: "= " + name})
	}
	node.Lines = append(node.Lines, diagram.Line{Text: branches, Style: diagram.Faint})
	return node
}

// rankingFigure draws the protocols that relate to the chosen one above it, and those that it relates to below.
func rankingFigure(r *catalog.Ranking) *diagram.Figure {
	const chosen = "0"
	d := &diagram.Diagram{Nodes: []diagram.Node{{ID: chosen, Title: r.Like.Name, Lines: []diagram.Line{{Text: branchesOf(r.Like), Style: diagram.Accent}}}}}
	var loose []string
	var related []int
	for i, c := range r.Ranking {
		if len(c.Strongest)+len(c.Inverse) == 0 {
			loose = append(loose, withSimilarity(c))
		} else {
			related = append(related, i)
		}
	}
	boxes := rankingBoxes(r, related)
	for _, box := range slices.Backward(boxes) { // The layout puts the last at the left.
		node, c := rankingNode(r, box), r.Ranking[box[0]]
		id := node.ID
		d.Nodes = append(d.Nodes, node)
		join := func(from, to string, s *compare.Standing) {
			d.Arrows = append(d.Arrows, diagram.Arrow{ID: id, From: from, To: to, Lines: []diagram.Line{{Text: relationsCell(s), Style: diagram.Strong}}})
		}
		if len(c.Strongest) > 0 {
			join(chosen, id, c.Standing)
		}
		if len(c.Inverse) > 0 && c.Whole() != "E" {
			join(id, chosen, c.Reverse)
		}
	}
	notes := rankingListing(r).key
	if len(boxes) < len(related) {
		notes = append(notes, "A box holds the protocols that have the same relations, best first.")
	}
	if more := len(loose) - mostApart; more > 0 {
		loose = append(loose[:mostApart], humanize.Comma(int64(more))+" more")
	}
	if len(loose) > 0 {
		notes = append(notes, "With no known relation, by similarity: "+series(loose)+".")
	}
	return figureOf(rankingHeadline(r), []*diagram.Diagram{d}, append(notes, caveats(r.Caveats)...))
}

// rankingBoxes groups places in a ranking: each by itself or, if they are many, by their relations.
func rankingBoxes(r *catalog.Ranking, places []int) (boxes [][]int) {
	boxOf := map[[2]string]int{}
	for _, i := range places {
		relations := [2]string{relationsCell(r.Ranking[i].Standing), relationsCell(r.Ranking[i].Reverse)}
		if at, found := boxOf[relations]; found && len(places) > mostApart {
			boxes[at] = append(boxes[at], i)
		} else {
			boxOf[relations], boxes = len(boxes), append(boxes, []int{i})
		}
	}
	return boxes
}

func rankingNode(r *catalog.Ranking, box []int) diagram.Node {
	rank, best, others := strconv.Itoa(box[0]+1), r.Ranking[box[0]], box[1:]
	node := diagram.Node{ID: rank, Title: best.Protocol, Lines: []diagram.Line{{Text: "rank " + rank + ", similarity " + similarityCell(best)}}}
	for _, i := range others[:min(len(others), mostLines)] {
		node.Lines = append(node.Lines, diagram.Line{Text: withSimilarity(r.Ranking[i])})
	}
	if more := len(others) - mostLines; more > 0 {
		node.Lines = append(node.Lines, diagram.Line{Text: "and " + humanize.Comma(int64(more)) + " more", Style: diagram.Faint})
	}
	return node
}

func withSimilarity(c catalog.Candidate) string { return c.Protocol + " (" + similarityCell(c) + ")" }

func figureOf(title string, parts []*diagram.Diagram, notes []string) *diagram.Figure {
	f := &diagram.Figure{Title: title, Diagrams: parts}
	for _, note := range notes {
		f.Notes = append(f.Notes, diagram.Line{Text: note, Style: diagram.Faint})
	}
	return f
}
