// Package diagram draws boxes and arrows as SVG, PNG, DOT and Mermaid. It knows
// nothing of protocols: a [Figure] is plain data.
//
// The same figure gives the same bytes. Whatever characters a label holds, it
// stays text.
package diagram

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
)

// Figure is diagrams side by side.
type Figure struct {
	// Title goes above the diagrams and Notes below them. Both may be empty.
	Title    string
	Diagrams []*Diagram
	Notes    []Line
}

// Diagram is a directed graph. Arrows point down wherever cycles allow it.
type Diagram struct {
	Title  string
	Nodes  []Node
	Arrows []Arrow
}

// Node is a box with a title, and lines of text under it. In SVG it is a group
// of the class "node", whose data-id is the ID.
type Node struct {
	// ID is any text that no other node of the diagram has.
	ID    string
	Title string
	Lines []Line
	// An Initial node has an arrow from a dot, and a Final one a double border.
	Initial, Final bool
}

// Arrow joins two nodes, or a node to itself. In SVG it is a group of the class
// "arrow", with a data-id, a data-from and a data-to.
type Arrow struct {
	// ID need not be unique. From and To are the IDs of nodes.
	ID, From, To string
	Lines        []Line
	Dashed       bool
}

// Line is a line of text, which is wrapped if it is long. In SVG it is a group
// of the class "line", with a data-id if it has an ID.
type Line struct {
	ID     string
	Text   string
	Style  Style
	Bullet Bullet
}

// Style is how a line looks.
type Style int

// The styles.
const (
	Plain Style = iota
	Strong
	Faint
	// Accent is in colour, on a band of its own.
	Accent
)

// Bullet is a mark before a line.
type Bullet string

// The bullets.
const (
	Filled Bullet = "●"
	Hollow Bullet = "○"
)

// Format is a way of writing a figure.
type Format string

// The formats.
const (
	// SVG has no XML declaration, ids, styles or scripts, so it can stand in any HTML page.
	SVG     Format = "svg"
	PNG     Format = "png"
	PDF     Format = "pdf"
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
)

// The defaults of [Options].
const (
	DefaultMaxLayout = 50_000
	DefaultMaxPixels = 100_000_000
)

// Options say how to write a figure. A zero field means its default, and passing
// a limit gives an [rdf.LimitError].
type Options struct {
	// Format is [SVG] by default.
	Format Format
	// MaxLayout (--max-layout) is the most places to lay out in a picture: one
	// for each node, and one for each row that an arrow passes through. Arrows
	// in a bundle of more than a hundred or so count extra.
	MaxLayout int
	// MaxPixels (--max-pixels) is the largest PNG.
	MaxPixels int
}

// Write draws a figure. It writes nothing if the figure cannot be drawn.
func Write(ctx context.Context, w io.Writer, f *Figure, options Options) error {
	graphs, err := f.link()
	if err != nil {
		return err
	}
	// The writers ignore errors, since a bufio.Writer keeps the first.
	out := bufio.NewWriter(w)
	switch format := cmp.Or(options.Format, SVG); format {
	case DOT:
		writeDOT(out, f, graphs)
	case Mermaid:
		writeMermaid(out, f, graphs)
	case SVG, PNG, PDF:
		s, err := compose(ctx, f, graphs, cmp.Or(options.MaxLayout, DefaultMaxLayout))
		if err != nil {
			return err
		}
		switch format {
		case PNG:
			err = writePNG(ctx, out, s, cmp.Or(options.MaxPixels, DefaultMaxPixels))
		case PDF:
			err = writePDF(ctx, out, s)
		default:
			writeSVG(out, s)
		}
		if err != nil {
			return err
		}
	default:
		return fmt.Errorf("a diagram cannot be written as %q", format)
	}
	return out.Flush()
}

// Check returns the error that [Write] would give for a figure's nodes and arrows,
// whatever text they have. A caller can so refuse before it works out costly text.
func Check(f *Figure, options Options) error {
	graphs, err := f.link()
	if err == nil && options.Format != DOT && options.Format != Mermaid {
		_, _, err = measure(graphs, cmp.Or(options.MaxLayout, DefaultMaxLayout))
	}
	return err
}

func (f *Figure) link() (graphs []graph, err error) {
	graphs = make([]graph, len(f.Diagrams))
	for i, d := range f.Diagrams {
		if graphs[i], err = link(d); err != nil {
			return nil, err
		}
	}
	return graphs, nil
}

// graph is a diagram with the numbers of the nodes at the ends of each arrow.
type graph struct {
	*Diagram
	ends [][2]int
}

func link(d *Diagram) (graph, error) {
	numbers := make(map[string]int, len(d.Nodes))
	for i, n := range d.Nodes {
		if _, taken := numbers[n.ID]; taken {
			return graph{}, fmt.Errorf("two nodes have the ID %q", n.ID)
		}
		numbers[n.ID] = i
	}
	g := graph{d, make([][2]int, len(d.Arrows))}
	for i, a := range d.Arrows {
		for end, id := range [2]string{a.From, a.To} {
			var known bool
			if g.ends[i][end], known = numbers[id]; !known {
				return graph{}, fmt.Errorf("the arrow %q ends at %q, which is no node", a.ID, id)
			}
		}
	}
	return g, nil
}

// The palette stays legible when printed in grey.
const (
	paper      = "#ffffff"
	ink        = "#1c2533"
	faintInk   = "#5d6b7e"
	lineInk    = "#64748b"
	headerFill = "#e8eef7"
	finalFill  = "#dcf2e4"
	accentInk  = "#8a3c00"
	accentFill = "#fff0d4"
	fontFamily = "Helvetica, Arial, sans-serif"
)

func (s Style) color() string {
	switch s {
	case Faint:
		return faintInk
	case Accent:
		return accentInk
	}
	return ink
}

// marked returns a line's text after its bullet, for formats that cannot draw one.
func (l Line) marked() string {
	if l.Bullet == "" {
		return l.Text
	}
	return string(l.Bullet) + " " + l.Text
}
