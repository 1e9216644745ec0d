package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// tex returns LaTeX that prints text, in ASCII and with no package. A character
// that LaTeX's own fonts lack prints as its code point.
func tex(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(Printable(text)) {
		out.WriteString(texRune(r))
	}
	return out.String()
}

func texAll(texts []string) []string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = tex(text)
	}
	return all
}

func texRune(r rune) string {
	switch {
	case r <= unicode.MaxASCII:
		return texASCII(r)
	case r >= 'α' && r <= 'ω':
		return "$" + strings.Fields(lowerGreek)[r-'α'] + "$"
	}
	for _, pair := range texSymbols {
		if pair.symbol == r {
			return pair.command
		}
	}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) {
		if at := slices.Index([]rune(accents), parts[1]); at >= 0 {
			base := string(parts[0])
			if base == "i" && at < accentsAbove {
				base = `\i`
			}
			return fmt.Sprintf(`\%c{%s}`, accentCommands[at], base)
		}
	}
	return fmt.Sprintf(`{\small[U+%04X]}`, r)
}

const (
	// accents are combining marks, of which the first accentsAbove sit on a letter.
	accents        = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327"
	accentCommands = "`'^~=u.\"rHvdc"
	accentsAbove   = 11

	lowerGreek = `\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho ` +
		`\varsigma \sigma \tau \upsilon \varphi \chi \psi \omega`
)

var texSymbols = [...]struct {
	symbol  rune
	command string
}{
	{'ß', `\ss{}`}, {'æ', `\ae{}`}, {'Æ', `\AE{}`}, {'œ', `\oe{}`}, {'Œ', `\OE{}`}, {'ø', `\o{}`}, {'Ø', `\O{}`},
	{'ł', `\l{}`}, {'Ł', `\L{}`}, {'ı', `\i{}`}, {'¡', `\textexclamdown{}`}, {'¿', `\textquestiondown{}`},
	{'–', `\textendash{}`}, {'—', `\textemdash{}`}, {'‘', "{`}"}, {'’', "{'}"}, {'“', "{``}"}, {'”', "{''}"},
	{'…', `\dots{}`}, {'\u00a0', `~`}, {'°', `$^\circ$`}, {'µ', `$\mu$`}, {'×', `$\times$`}, {'±', `$\pm$`},
	{'≤', `$\leq$`}, {'≥', `$\geq$`}, {'→', `$\to$`}, {'′', `$'$`},
	{'Γ', `$\Gamma$`}, {'Δ', `$\Delta$`}, {'Θ', `$\Theta$`}, {'Λ', `$\Lambda$`}, {'Ξ', `$\Xi$`}, {'Π', `$\Pi$`},
	{'Σ', `$\Sigma$`}, {'Φ', `$\Phi$`}, {'Ψ', `$\Psi$`}, {'Ω', `$\Omega$`},
}

func texASCII(r rune) string {
	switch r {
	case '#', '$', '%', '&', '_', '{', '}':
		return `\` + string(r)
	case '\\':
		return `\textbackslash{}`
	case '~':
		return `\textasciitilde{}`
	case '^':
		return `\textasciicircum{}`
	case '<':
		return `\textless{}`
	case '>':
		return `\textgreater{}`
	case '|':
		return `\textbar{}`
	case '"':
		return `\texttt{\char34}`
	case '[', ']', '*', '-', '`', '\'':
		// Braces keep these from being an option of the \\ before them, or half a ligature.
		return "{" + string(r) + "}"
	}
	return string(r)
}

// texName is tex, with places to break the line in a long fluent or IRI.
func texName(name string) string {
	const short = 20
	text := tex(name)
	if len(name) > short {
		for _, mark := range []string{",", "/", `\&`} {
			text = strings.ReplaceAll(text, mark, mark+`\allowbreak{}`)
		}
	}
	return text
}

// tabular is the rows of a booktabs table.
type tabular struct {
	// columns is the argument of the environment.
	columns string
	header  []string
	rows    []texRow
}

// texRow is LaTeX that stays on one page, and about how many lines it takes there.
type texRow struct {
	text   string
	height int
}

func texLine(cells []string) string { return strings.Join(cells, " & ") + " \\\\\n" }

// add adds lines of short cells, which are LaTeX.
func (t *tabular) add(lines ...[]string) {
	row := texRow{height: len(lines)}
	for _, cells := range lines {
		row.text += texLine(cells)
	}
	t.rows = append(t.rows, row)
}

// texList is names for a paragraph cell, and the LaTeX that goes between them.
type texList struct {
	names     []string
	separator string
}

// addLists adds a label and lists beside it. Long lists run on into further rows.
func (t *tabular) addLists(label string, lists ...texList) {
	const namesInRow, lettersInLine = 12, 22
	for first, more := 0, true; more; first, label = first+namesInRow, "" {
		row := texRow{text: label, height: 1}
		if first == 0 && len(t.rows) > 0 {
			row.text = "\\addlinespace\n" + label
		}
		more = false
		for _, list := range lists {
			row.text += "\n  & \\raggedright "
			letters := 0
			for i := first; i < min(first+namesInRow, len(list.names)); i++ {
				letters += len(list.names[i]) + 2
				if row.text += texName(list.names[i]); i < len(list.names)-1 {
					row.text += list.separator
				}
			}
			row.height = max(row.height, letters/lettersInLine+1)
			more = more || first+namesInRow < len(list.names)
		}
		// \raggedright takes over \\.
		row.text += " \\tabularnewline\n"
		t.rows = append(t.rows, row)
	}
}
