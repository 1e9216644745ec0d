package report

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// float is a table environment. A long one is written in pieces, so that it compiles and stays on its pages.
type float struct {
	// title begins the caption, and notes go under the table. Both are plain text.
	title string
	notes []string
	// key is the rest of the caption, in LaTeX.
	key    []string
	label  string
	tables []tabular
}

// omit notes what the table leaves out, if anything.
func (f *float) omit(lead, omission string) {
	if omission != "" {
		f.notes = append(f.notes, lead+omission+".")
	}
}

// texLabel makes a label of names, in the characters that every package allows in one.
func texLabel(names ...string) string {
	var label strings.Builder
	for _, r := range strings.Join(names, "-") {
		switch {
		case r > unicode.MaxASCII:
			fmt.Fprintf(&label, "u%x", r)
		case r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r):
			label.WriteRune(r)
		default:
			label.WriteByte('.')
		}
	}
	return "tab:" + label.String()
}

func writeFloats(w *bufio.Writer, floats ...float) {
	// LaTeX holds back only so many floats, and measures a caption as one line, which may be only so long.
	const floatsInRun, lettersInTitle = 16, 200
	fmt.Fprintln(w, `% To \input in a document that has \usepackage{booktabs}.`)
	written := 0
	for _, f := range floats {
		title := tex(f.title)
		if letters := []rune(f.title); len(letters) > lettersInTitle {
			title = tex(string(letters[:lettersInTitle]) + "…")
		}
		pieces := f.pieces()
		for i, piece := range pieces {
			if written++; written%floatsInRun == 0 {
				fmt.Fprint(w, "\n\\clearpage\n")
			}
			fmt.Fprint(w, "\n\\begin{table}[htbp]\n")
			if i == 0 {
				fmt.Fprintf(w, "\\caption[{%s}]{%s}\n\\label{%s}\n", title, strings.Join(slices.Concat([]string{title + "."}, f.key), "\n  "), f.label)
			} else {
				fmt.Fprintf(w, "\\centerline{\\tablename~\\ref{%s}, continued.}\n", f.label)
			}
			fmt.Fprint(w, "\\medskip\\centering\\small\n", piece)
			if i == len(pieces)-1 {
				f.end(w)
			} else {
				fmt.Fprint(w, endOfFloat)
			}
		}
	}
}

const endOfFloat = "\\end{table}\n"

// end closes the last piece. Notes that might not fit on its page follow it as a paragraph.
func (f *float) end(w *bufio.Writer) {
	const lettersInFloat = 600
	switch notes := strings.Join(texAll(f.notes), "\n"); {
	case notes == "":
		fmt.Fprint(w, endOfFloat)
	case len(notes) <= lettersInFloat:
		fmt.Fprintf(w, "\\par\\smallskip %s\n%s", notes, endOfFloat)
	default:
		fmt.Fprintf(w, "%s\n\\noindent Notes to \\tablename~\\ref{%s}. %s\n", endOfFloat, f.label, notes)
	}
}

// pieces returns tabular environments that each fit a page, or one empty text if there are no rows.
func (f *float) pieces() (pieces []string) {
	const linesInPiece = 36
	for _, t := range f.tables {
		for rows := t.rows; len(rows) > 0; {
			piece := fmt.Sprintf("\\begin{tabular}{%s}\n\\toprule\n%s\\midrule\n", t.columns, texLine(t.header))
			for height := 0; len(rows) > 0 && (height == 0 || height+rows[0].height <= linesInPiece); rows = rows[1:] {
				piece, height = piece+rows[0].text, height+rows[0].height
			}
			pieces = append(pieces, piece+"\\bottomrule\n\\end{tabular}\n")
		}
	}
	if len(pieces) == 0 {
		return []string{""}
	}
	return pieces
}
