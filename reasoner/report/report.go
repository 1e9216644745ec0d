// Package report writes comparisons, traces and findings: as text for people,
// JSON and CSV for programs, LaTeX for papers and Turtle for ontologies.
//
// A report shows the branches that its data lists, and says how many more there
// are. The same data gives the same bytes. Whatever characters a name holds, it
// stays text: it is never a command to a terminal, a spreadsheet or TeX.
package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// Format is a way of writing a report.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
	// LaTeX is floats, each with a caption and a label, to \input in a document that uses the booktabs package.
	LaTeX Format = "latex"
	// Turtle uses the vocabulary of [Namespace].
	Turtle Format = "turtle"
	// HTML is one page that loads nothing, and the others are figures for a paper.
	HTML Format = "html"
	SVG  Format = "svg"
	PNG  Format = "png"
	PDF  Format = "pdf"
)

// IsFigure reports whether the format is [SVG], [PNG] or [PDF].
func (f Format) IsFigure() bool { return f == SVG || f == PNG || f == PDF }

// ReadableLimit is a value for [compare.Options.Limit] that keeps a comparison
// in [Text] or [LaTeX] short enough to read.
const ReadableLimit = 20

// Options say how to write a report. The zero value gives plain text.
type Options struct {
	Format Format
	// Color allows ANSI colours in [Text].
	Color bool
	// Table is the one table of a comparison to write in [LaTeX]. Empty means all.
	Table Table
	// Prefixes shorten IRIs in [Turtle].
	Prefixes []rdf.Prefix
	// MaxLayout and MaxPixels limit diagrams, as in [diagram.Options].
	MaxLayout, MaxPixels int
}

func (o Options) figure() diagram.Options {
	return diagram.Options{Format: diagram.Format(o.Format), MaxLayout: o.MaxLayout, MaxPixels: o.MaxPixels}
}

// Comparison writes how two protocols relate, in any format but those of [Illustrated].
func Comparison(w io.Writer, r *compare.Result, options Options) error {
	switch options.format() {
	case Text:
		return writePage(w, options, func(p *page) { newNarrator(p, r).comparison() })
	case JSON:
		return writeJSON(w, r)
	case CSV:
		return comparisonCSV(w, r)
	case LaTeX:
		if options.Table != "" && !slices.Contains(Tables(), options.Table) {
			return fmt.Errorf("a comparison has no table %q: it has %s", options.Table, series(Tables()))
		}
		return buffered(w, func(w *bufio.Writer) { comparisonLaTeX(w, r, options.Table) })
	case Turtle:
		return comparisonTurtle(w, r, options.Prefixes)
	}
	return options.refuse("a comparison")
}

// Why writes the witness or the reason for each of some relations, from left to
// right. In [JSON] that is the whole comparison, with their verdicts under "why".
// The only other format is [Text].
func Why(w io.Writer, r *compare.Result, relations []compare.Relation, options Options) error {
	for _, relation := range relations {
		if _, err := compare.ParseRelation(string(relation)); err != nil {
			return err
		}
	}
	switch options.format() {
	case Text:
		return writePage(w, options, func(p *page) {
			n := newNarrator(p, r)
			n.inFull = true
			for _, relation := range relations {
				n.why(n.views[0], r.Verdict(relation))
			}
		})
	case JSON:
		return writeJSON(w, whyJSON(r, relations))
	}
	return options.refuse("an explanation")
}

// Traces writes protocols' branches, with their steps if they have them, in any
// format but [Turtle].
func Traces(w io.Writer, protocols []*protocol.Traces, options Options) error {
	switch options.format() {
	case Text:
		return writePage(w, options, func(p *page) { tracesText(p, protocols) })
	case JSON:
		return writeJSON(w, tracesJSON(protocols))
	case CSV:
		return tracesCSV(w, protocols)
	case LaTeX:
		return buffered(w, func(w *bufio.Writer) { tracesLaTeX(w, protocols) })
	}
	return options.refuse("traces")
}

// Findings writes findings and how many there are of each severity, in [Text] or [JSON].
func Findings(w io.Writer, findings finding.List, options Options) error {
	switch options.format() {
	case Text:
		return writePage(w, options, func(p *page) {
			findingsText(p, findings)
			tally(p, findings)
		})
	case JSON:
		return writeJSON(w, findingsJSON(findings))
	}
	return options.refuse("findings")
}

// Remarks writes findings as messages: in [Text], whatever the format, and with
// no count, so that an empty list writes nothing.
func Remarks(w io.Writer, findings finding.List, options Options) error {
	return writePage(w, options, func(p *page) { findingsText(p, findings) })
}

func (o Options) format() Format { return cmp.Or(o.Format, Text) }

func (o Options) refuse(what string) error {
	return fmt.Errorf("%s cannot be written as %q", what, o.Format)
}

// buffered lets write ignore errors, since a bufio.Writer keeps the first.
func buffered(w io.Writer, write func(*bufio.Writer)) error {
	buffer := bufio.NewWriter(w)
	write(buffer)
	return buffer.Flush()
}
