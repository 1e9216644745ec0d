package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
	"github.com/parley-reasoner/parley/reasoner/report"
)

var awkwardNames = []string{
	`=HYPERLINK("x","y")`, "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\n=1", "＝1",
	`\input{x} 100% #1 $x$ a_b & {c} ~ ^ ^^M`, "[opt]*", "*star", "<b>&amp;</b>", "a|b--c''!`",
	"\x1b[2J\x1b]0;title\a", "\u009b2J\x7f", "\u202eright to left\u2028", "two\nlines, \"quoted\"", "nul\x00",
	"Protégé Straße Łódź naïve ç Δα", "名前 🙂 Ж ą", "%s %d",
}

// renamed returns a comparison and traces in which every kind of name holds the given one.
func renamed(t *testing.T, name string) (*compare.Result, []*protocol.Traces) {
	t.Helper()
	m := newModel().branch("P", "X").branch("Q", "Y")
	m.step("Q0", "Q1", "B", "X")
	m.step("Q1", "Q2", "B", "Z")
	for individual := range strings.FieldsSeq("P Q A B hearer X Y Z P0 s0 t001 a1") {
		m.label(individual, "NAME"+individual)
	}
	r, traces := m.compare(t, 0), m.traces(t, protocol.TraceOptions{Steps: true})
	// Labels are tidied as they are read, but a report must be safe with any text.
	replaceText(reflect.ValueOf(r), name)
	replaceText(reflect.ValueOf(traces), name)
	return r, traces
}

// replaceText puts text in place of NAME in every string that can be reached from v.
func replaceText(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.ReplaceAll(v.String(), "NAME", text))
	case reflect.Pointer:
		replaceText(v.Elem(), text)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			replaceText(v.Index(i), text)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				replaceText(value, text)
			}
		}
	default:
	}
}

func wantHarmless(t *testing.T, text string) {
	t.Helper()
	at := strings.IndexFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) })
	if at >= 0 || !utf8.ValidString(text) {
		t.Errorf("a terminal would not just print byte %d of %q", at, text)
	}
}

func TestNoFormatControlsATerminal(t *testing.T) {
	for _, name := range append(awkwardNames, "bad \x9b\xff bytes") {
		r, traces := renamed(t, name)
		findings := finding.List{{Severity: finding.Error, Position: rdf.Position{File: name}, Subject: name, Problem: name, Cure: name}}
		for _, format := range []report.Format{report.Text, report.JSON} {
			wantHarmless(t, why(t, format, r, compare.Relations()...))
			wantHarmless(t, written(t, func(w *bytes.Buffer) error { return report.Findings(w, findings, report.Options{Format: format}) }))
		}
		for _, format := range []report.Format{report.Text, report.JSON, report.CSV, report.LaTeX} {
			wantHarmless(t, comparisonAs(t, format, r))
			wantHarmless(t, tracesAs(t, format, traces))
		}
		wantHarmless(t, comparisonAs(t, report.Turtle, r))
	}
}

func TestJSONKeepsNamesAsTheyAre(t *testing.T) {
	for _, name := range awkwardNames {
		r, traces := renamed(t, name)
		var got struct {
			Left   string
			Traces map[string][]struct{ Trace []string }
		}
		for _, text := range []string{comparisonAs(t, report.JSON, r), tracesAs(t, report.JSON, traces)} {
			if err := json.Unmarshal([]byte(text), &got); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(text, `\u003c`) || strings.Contains(text, `\u0026`) {
				t.Errorf("HTML is escaped in %s", text)
			}
		}
		if branches := got.Traces[name+"P"]; got.Left != name+"P" || len(branches) != 1 || !slices.Equal(branches[0].Trace, []string{name + "X"}) {
			t.Errorf("%q came back as %+v", name, got)
		}
	}
}

func TestJSONHasNoNullForAList(t *testing.T) {
	unrelated := newModel().branch("P", "X").branch("Q", "Y")
	idle := newModel().branch("Q", "Y")
	idle.WriteString(":P0 a co:FinalState .")
	for _, m := range []*model{unrelated, idle, fans(2)} {
		for _, text := range []string{
			why(t, report.JSON, m.compare(t, 0), "E"), tracesAs(t, report.JSON, m.traces(t, protocol.TraceOptions{Steps: true})),
		} {
			if null := regexp.MustCompile(`"\w+": null`).FindString(text); null != "" {
				t.Errorf("%s in:\n%s", null, text)
			}
		}
	}
}

// readCSV also checks that every row has as many cells as the header.
func readCSV(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestCSVHoldsNoFormula(t *testing.T) {
	formula := regexp.MustCompile(`^\s*[-=+@＝]|^[\t\r]`)
	for _, name := range awkwardNames {
		r, traces := renamed(t, name)
		rows := readCSV(t, tracesAs(t, report.CSV, traces))
		want := name + "P"
		if formula.MatchString(name) {
			want = "'" + want
		}
		if got := rows[1][0]; report.Printable(name) == name && got != want {
			t.Errorf("the protocol came back as %q, want %q", got, want)
		}
		rows = append(rows, readCSV(t, comparisonAs(t, report.CSV, r))...)
		if at := slices.IndexFunc(slices.Concat(rows...), formula.MatchString); at >= 0 {
			t.Errorf("%q is a formula", slices.Concat(rows...)[at])
		}
	}
}

func TestCSVSaysWhatIsLeftOut(t *testing.T) {
	var got []string
	for _, row := range readCSV(t, comparisonAs(t, report.CSV, fans(101).compare(t, 2))) {
		if row[0] == "omitted" {
			got = append(got, row[3]+" "+row[4])
		}
	}
	if want := []string{"pair 99", "valuation 10201"}; !slices.Equal(got, want) {
		t.Errorf("omitted %q, want %q", got, want)
	}
}

func readTurtle(t *testing.T, r *compare.Result) (*rdf.Dict, *rdf.Index) {
	t.Helper()
	graph := rdf.NewGraph()
	if err := turtle.Read(strings.NewReader(comparisonAs(t, report.Turtle, r)), graph, rdf.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	return graph.Terms, rdf.NewIndex(graph.Triples)
}

func TestTurtleKeepsNamesAsTheyAre(t *testing.T) {
	for _, name := range awkwardNames {
		r, _ := renamed(t, name)
		terms, index := readTurtle(t, r)
		fluent, want := terms.IRI(report.Namespace+"fluent"), terms.Literal(name+"X", rdf.XSDString)
		if !slices.ContainsFunc(index.Triples(), func(t rdf.Triple) bool { return t.P == fluent && t.O == want }) {
			t.Errorf("no branch has the fluent %q", name+"X")
		}
	}
}

func TestTurtleDeclaresItsTerms(t *testing.T) {
	// With a limit of 1, the matching and the valuations have branches that are not listed.
	terms, index := readTurtle(t, newModel().branch("P", "Y").branch("Q", "X").branch("Q", "Y").compare(t, 1))
	if !index.Has(terms.IRI("urn:x#P"), terms.IRI(report.Namespace+"ER"), terms.IRI("urn:x#Q")) {
		t.Error("no triple says that P is ER to Q")
	}
	for _, triple := range index.Triples() {
		term, kind := triple.P, rdf.OWLObjectProperty
		switch {
		case triple.P == rdf.Type:
			term, kind = triple.O, rdf.OWLClass
		case terms.IsLiteral(triple.O):
			kind = rdf.OWLDatatypeProperty
		case !index.Has(triple.O, rdf.Type, rdf.OWLNamedIndividual):
			t.Errorf("%s is not declared an individual", terms.Value(triple.O))
		}
		if !term.IsStandard() && (!index.Has(term, rdf.Type, kind) || index.Object(term, rdf.RDFSComment) == 0) {
			t.Errorf("%s is not declared an %s, with a comment", terms.Value(term), terms.Value(kind))
		}
	}
}

func TestLaTeXEscapes(t *testing.T) {
	for name, want := range map[string]string{
		`\input{x}`:  `\textbackslash{}input\{x\}`,
		"a_b&c%#$":   `a\_b\&c\%\#\$`,
		"~^<>|":      `\textasciitilde{}\textasciicircum{}\textless{}\textgreater{}\textbar{}`,
		"[*--":       "{[}{*}{-}{-}",
		"e\u0301ïçß": `\'{e}\"{\i}\c{c}\ss{}`,
		"αωΔ":        `$\alpha$$\omega$$\Delta$`,
		"名":          `{\small[U+540D]}`,
	} {
		_, traces := renamed(t, name)
		wantPhrases(t, tracesAs(t, report.LaTeX, traces), `\caption[{`+want+"P has")
	}
}

func TestLaTeXGivesOneTableAlone(t *testing.T) {
	r := newModel().branch("P", "X").branch("Q", "X").branch("Q", "Y").compare(t, report.ReadableLimit)
	for table, phrase := range map[report.Table]string{
		report.RelationsTable: "E = equivalent, R = restriction", report.BranchesTable: "A trace is",
		report.ValuationsTable: "$g=x_0/n$", report.MatchingTable: "$g=x_0/n$",
	} {
		text := written(t, func(w *bytes.Buffer) error {
			return report.Comparison(w, r, report.Options{Format: report.LaTeX, Table: table})
		})
		wantPhrases(t, text, `\label{tab:P-Q-`+string(table)+"}", phrase)
		if strings.Count(text, `\begin{table}`) != 1 || !strings.HasSuffix(text, "\\end{table}\n") {
			t.Errorf("the %s are not one float:\n%s", table, text)
		}
	}
	if report.Comparison(new(bytes.Buffer), r, report.Options{Format: report.LaTeX, Table: "chairs"}) == nil {
		t.Error("an unknown table is taken")
	}
}

// This test is skipped without pdflatex, even in CI: TeX is too large to ask for.
func TestLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip(err)
	}
	var body strings.Builder
	alphabets := make([]string, 8)
	for r := rune(1); r < 0x400; r++ {
		alphabets[r/0x80] += string(r) + " "
	}
	for _, name := range slices.Concat(awkwardNames, alphabets, []string{"–—‘’“”…≤≥→′"}) {
		r, traces := renamed(t, name)
		body.WriteString(comparisonAs(t, report.LaTeX, r) + tracesAs(t, report.LaTeX, traces) + "\\clearpage\n")
	}
	for _, m := range []*model{fans(30), diamonds(40)} {
		body.WriteString(comparisonAs(t, report.LaTeX, m.compare(t, report.ReadableLimit)))
	}
	folder := t.TempDir()
	document := "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" + body.String() + "\\end{document}\n"
	if err := os.WriteFile(filepath.Join(folder, "report.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "report.tex")
	cmd.Dir = folder
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("pdflatex: %v\n%s", err, log[max(0, len(log)-2000):])
	}
}
