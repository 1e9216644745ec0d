package results

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/xsd"
)

// NewCSV returns a writer of the CSV format, which has the text of each term just as it
// is, without its type. The format has no form for a boolean, which is written as one word.
//
// See https://www.w3.org/TR/sparql11-results-csv-tsv/#csv.
func NewCSV(w io.Writer) Writer { return newCSV(w, false) }

// NewGuardedCSV is [NewCSV] for a terminal or a spreadsheet. It spells out control characters
// other than tabs and line breaks, and puts an apostrophe before a text that could be taken for a formula.
func NewGuardedCSV(w io.Writer) Writer { return newCSV(w, true) }

type csvWriter struct {
	output
	guarded bool
	fields  []string
	// encoder writes each record here first: its own CRLF mode would change line breaks within fields too.
	encoder *csv.Writer
	record  bytes.Buffer
}

func newCSV(w io.Writer, guarded bool) Writer {
	c := &csvWriter{output: newOutput(w), guarded: guarded}
	c.encoder = csv.NewWriter(&c.record)
	return c
}

func (c *csvWriter) Header(vars []string) error {
	c.vars = slices.Clone(vars)
	return c.write(vars)
}

func (c *csvWriter) Row(terms []rdf.Term) error {
	if err := c.checkWidth(terms); err != nil {
		return err
	}
	c.fields = c.fields[:0]
	for _, t := range terms {
		field := t.Value
		if t.Kind == rdf.KindBlank {
			field = "_:" + field
		}
		if c.guarded {
			field = guard(field)
		}
		c.fields = append(c.fields, field)
	}
	return c.write(c.fields)
}

func guard(field string) string {
	if plainLength(field) < len(field) {
		field = spellControls(field)
	}
	if text := strings.TrimSpace(field); text != "" && strings.ContainsAny(text[:1], "=+-@") && xsd.BareDatatype(field) == 0 {
		return "'" + field
	}
	return field
}

// spellControls leaves tabs and line breaks as they are.
func spellControls(field string) string {
	shown := make([]byte, 0, len(field))
	for line := range strings.Lines(field) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\r\n"), "\n")
		tab := ""
		for cell := range strings.SplitSeq(text, "\t") {
			shown, tab = appendEscaped(append(shown, tab...), cell, false), "\t"
		}
		shown = append(shown, line[len(text):]...)
	}
	return string(shown)
}

func (c *csvWriter) write(fields []string) error {
	if len(fields) == 1 && fields[0] == "" {
		return c.send(`""`, "\r\n") // Readers skip an empty line.
	}
	c.record.Reset()
	if err := c.encoder.WriteAll([][]string{fields}); err != nil {
		return err
	}
	c.line = append(c.line, bytes.TrimSuffix(c.record.Bytes(), []byte("\n"))...)
	return c.send("\r\n")
}

func (c *csvWriter) Boolean(answer bool) error { return c.send(strconv.FormatBool(answer), "\r\n") }
func (c *csvWriter) Close() error              { return c.finish("") }
