package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/parley-reasoner/parley/internal/source"
)

// pageWidth is fixed, so that output does not depend on the terminal.
const pageWidth = 80

// Printable returns text with an escape, such as \x1b, in place of each character
// that could move a terminal's cursor, change its state or reorder a line.
func Printable(text string) string {
	if isPlain(text) {
		return text
	}
	return escape(text, source.IsActive)
}

// escape spells out the chosen characters as Go does, and mends invalid UTF-8.
func escape(text string, chosen func(rune) bool) string {
	if !strings.ContainsFunc(text, chosen) {
		return strings.ToValidUTF8(text, string(utf8.RuneError))
	}
	var escaped strings.Builder
	for _, r := range text {
		if chosen(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// style is the parameters of an ANSI "select graphic rendition" sequence.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	good    style = "1;32"
	bad     style = "1;31"
	unsure  style = "1;33"
	labeled style = "36"
)

// span is text in one style.
type span struct {
	style style
	text  string
}

// page lays out text. All of it goes through line, which makes it harmless.
type page struct {
	w     *bufio.Writer
	color bool
	// started says that there is a line, and gapped that the next comes after a blank one.
	started, gapped bool
	// divert, unless nil, takes each heading and paragraph in place of the page.
	divert func(s style, text string)
}

func writePage(w io.Writer, options Options, write func(*page)) error {
	return buffered(w, func(w *bufio.Writer) { write(&page{w: w, color: options.Color}) })
}

func (p *page) line(indent int, spans ...span) {
	if p.gapped {
		_ = p.w.WriteByte('\n')
	}
	p.started, p.gapped = true, false
	_, _ = p.w.WriteString(strings.Repeat(" ", indent))
	for _, s := range spans {
		text := Printable(s.text)
		if p.color && s.style != plain && text != "" {
			text = "\x1b[" + string(s.style) + "m" + text + "\x1b[0m"
		}
		_, _ = p.w.WriteString(text)
	}
	_ = p.w.WriteByte('\n')
}

// gap asks for a blank line, if there turns out to be text on both sides of it.
func (p *page) gap() { p.gapped = p.started }

func (p *page) heading(s style, format string, args ...any) {
	if p.divert != nil {
		p.divert(s, fmt.Sprintf(format, args...))
		return
	}
	p.gap()
	p.line(0, span{s, fmt.Sprintf(format, args...)})
}

// say writes a paragraph, with no line break beside an equals sign.
func (p *page) say(indent int, format string, args ...any) {
	if p.divert != nil {
		p.divert(plain, fmt.Sprintf(format, args...))
		return
	}
	var words []string
	for word := range strings.SplitSeq(fmt.Sprintf(format, args...), " ") {
		if last := len(words) - 1; last >= 0 && (word == "=" || strings.HasSuffix(words[last], " =")) {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	p.hang(indent, nil, words, "")
}

// hang writes a lead and then items, each but the last followed by mark and a
// space. It breaks lines between items, and aligns each with the first item.
func (p *page) hang(indent int, lead []span, items []string, mark string) {
	margin := indent
	for _, s := range lead {
		margin += width(s.text)
	}
	var text strings.Builder
	flush := func() {
		p.line(indent, append(lead, span{plain, text.String()})...)
		text.Reset()
		indent, lead = margin, nil
	}
	column, markWidth := margin, width(mark)
	for i, item := range items {
		needed := width(item) + markWidth
		if i > 0 && column+1+needed > pageWidth {
			flush()
			column = margin
		} else if i > 0 {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(item)
		if column += needed; i < len(items)-1 {
			text.WriteString(mark)
		}
	}
	flush()
}

// table writes rows with their columns aligned.
func (p *page) table(indent int, rows [][]span) {
	widths := columnWidths(rows)
	for _, row := range rows {
		for len(row) > 0 && row[len(row)-1].text == "" {
			row = row[:len(row)-1]
		}
		var spans []span
		for i, cell := range row {
			if spans = append(spans, cell); i < len(row)-1 {
				spans = append(spans, padding(cell.text, widths[i]))
			}
		}
		if len(spans) > 0 {
			p.line(indent, spans...)
		}
	}
}

// columnWidths includes the gutter after each column.
func columnWidths(rows [][]span) []int {
	const gutter = 2
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], width(cell.text)+gutter)
		}
	}
	return widths
}

// padding returns the spaces that follow text in a column.
func padding(text string, columnWidth int) span {
	return span{plain, strings.Repeat(" ", max(1, columnWidth-width(text)))}
}

// width returns how many columns text takes on a terminal.
func width(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return uniseg.StringWidth(Printable(text))
	}
	return len(text)
}
