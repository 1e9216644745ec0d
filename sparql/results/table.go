package results

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
)

const (
	// A table holds back this many rows or bytes, to fit its columns to them.
	heldRows, heldBytes = 1000, 1 << 20
	// widestColumn keeps one long text from spreading every row.
	widestColumn = 80
	gutter       = 2
)

// NewTable returns a writer of aligned columns for a terminal, with control characters
// spelled out. It shows each bound term by name, or as Turtle if name is nil. Columns fit
// the first thousand rows, and widen if later ones need it. Nothing is ever cut short.
func NewTable(w io.Writer, name func(rdf.Term) string) Writer {
	if name == nil {
		name = turtle.Speller(nil)
	}
	return &tableWriter{output: newOutput(w), name: name}
}

type tableWriter struct {
	output
	name   func(rdf.Term) string
	widths []int
	// held is the heading and the first rows, and size their bytes. It is nil once they are written.
	held [][]cell
	size int
}

type cell struct {
	text  string
	width int
}

// fit makes a cell, and widens its column if it must.
func (t *tableWriter) fit(column int, text string) cell {
	c := cell{text, len(text)}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		c.text = string(appendEscaped(nil, text, false))
		c.width = uniseg.StringWidth(c.text)
	}
	if c.width <= widestColumn {
		t.widths[column] = max(t.widths[column], c.width)
	}
	t.size += len(c.text)
	return c
}

func (t *tableWriter) Header(vars []string) error {
	t.vars, t.widths = slices.Clone(vars), make([]int, len(vars))
	heading := make([]cell, len(vars))
	for i, name := range vars {
		heading[i] = t.fit(i, name)
	}
	t.held = [][]cell{heading}
	return nil
}

func (t *tableWriter) Row(terms []rdf.Term) error {
	if err := t.checkWidth(terms); err != nil {
		return err
	}
	row := make([]cell, len(terms))
	for i, term := range terms {
		if term != (rdf.Term{}) {
			row[i] = t.fit(i, t.name(term))
		}
	}
	if t.held == nil {
		return t.write(row)
	}
	if t.held = append(t.held, row); len(t.held) > heldRows || t.size > heldBytes {
		return t.release()
	}
	return nil
}

// release writes what was held, with a rule under the heading.
func (t *tableWriter) release() error {
	if t.held == nil {
		return nil
	}
	rule := make([]cell, len(t.widths))
	for i, width := range t.widths {
		rule[i] = cell{strings.Repeat("─", width), width}
	}
	rows := slices.Insert(t.held, 1, rule)
	t.held = nil
	for _, row := range rows {
		if err := t.write(row); err != nil {
			return err
		}
	}
	return nil
}

func (t *tableWriter) write(row []cell) error {
	start, reached := 0, 0
	for i, c := range row {
		if c.text != "" {
			padding := start - reached
			if reached > 0 {
				padding = max(padding, gutter)
			}
			t.add(strings.Repeat(" ", padding), c.text)
			reached += padding + c.width
		}
		start += t.widths[i] + gutter
	}
	return t.send("\n")
}

func (t *tableWriter) Boolean(answer bool) error { return t.send(strconv.FormatBool(answer), "\n") }

func (t *tableWriter) Close() error {
	if err := t.release(); err != nil {
		return err
	}
	return t.finish("")
}
