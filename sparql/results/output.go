package results

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
)

const xsdString = rdf.NamespaceXSD + "string"

// output is what the writers share.
type output struct {
	w    *bufio.Writer
	vars []string
	// line is the text being built. Its memory is reused.
	line []byte
}

func newOutput(w io.Writer) output { return output{w: bufio.NewWriterSize(w, 32<<10)} }

func (o *output) add(texts ...string) {
	for _, text := range texts {
		o.line = append(o.line, text...)
	}
}

// send adds some texts to the line, and writes it.
func (o *output) send(texts ...string) error {
	o.add(texts...)
	_, err := o.w.Write(o.line)
	o.line = o.line[:0]
	return err
}

// finish sends the end of the document.
func (o *output) finish(end string) error {
	if err := o.send(end); err != nil {
		return err
	}
	return o.w.Flush()
}

func (o *output) checkWidth(terms []rdf.Term) error {
	if len(terms) != len(o.vars) {
		return fmt.Errorf("a row has %d terms for %d columns", len(terms), len(o.vars))
	}
	return nil
}

// isPlain marks the bytes that no format escapes.
var isPlain = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = !strings.ContainsRune(`"\<>&`, c)
	}
	return plain
}()

// plainLength measures the start of a text that no format escapes, which is mostly all of it.
func plainLength(text string) (n int) {
	for n < len(text) && isPlain[text[n]] {
		n++
	}
	return n
}

// appendEscaped spells out the active characters, and if the text is to be quoted the quotes
// and backslashes, as both JSON and Turtle would. Bytes that are not UTF-8 become U+FFFD.
func appendEscaped(dst []byte, text string, quoted bool) []byte {
	plain := plainLength(text)
	dst, text = append(dst, text[:plain]...), text[plain:]
	done := 0
	for i, r := range text {
		if ' ' <= r && r <= '~' && (!quoted || r != '"' && r != '\\') || r > '~' && r != utf8.RuneError && !source.IsActive(r) {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		dst, done = append(dst, text[done:i]...), i+size
		if escape := strings.IndexRune("\t\n\r\"\\", r); escape >= 0 {
			dst = append(dst, '\\', `tnr"\`[escape])
		} else {
			dst = fmt.Appendf(dst, `\u%04X`, r)
		}
	}
	return append(dst, text[done:]...)
}

func (o *output) addQuoted(text string) {
	o.line = append(appendEscaped(append(o.line, '"'), text, true), '"')
}
