package report_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
	"github.com/parley-reasoner/parley/reasoner/report"
)

func TestTextSaysWhatTracesHide(t *testing.T) {
	asserter := newModel().branch("P", "X")
	asserter.step("Q0", "Q1", "B", "X")
	asserter.step("Q1", "Q2", "A", "Y")
	asserter.step("s0", "P2", "A", "Y")
	for want, m := range map[string]*model{
		"the order of their effects":      newModel().branch("P", "X", "Y").branch("Q", "Y", "X"),
		"how often an effect is repeated": newModel().branch("P", "X").branch("Q", "X", "X"),
		"who asserts a fact":              asserter,
	} {
		wantPhrases(t, comparisonAs(t, report.Text, m.compare(t, 0)), "P is E to Q",
			"differ in what a trace does not show: "+want+".", "Their traces hide a difference in "+want+".")
	}
}

func TestTextGivesEveryStrongestRelation(t *testing.T) {
	r := newModel().branch("P", "X").branch("Q", "X", "Y", "X").compare(t, 0)
	wantPhrases(t, comparisonAs(t, report.Text, r), "P is EP and ES to Q", "the beginning of a branch of Q", "the end of a branch of Q")
	wantPhrases(t, why(t, report.Text, r, "ES"), "All of B1.1 against step 3 of B2.1 (a4), replayed from no fluents: both give X")
}

func TestWhyCountsThePartnersThatAreShared(t *testing.T) {
	r := newModel().branch("P", "X").branch("P", "X").branch("Q", "X").branch("Q", "Y").compare(t, 0)
	wantPhrases(t, why(t, report.Text, r, "ZI", "E", "ER"),
		"But 2 branches of P have only 1 partner in Q to share.", "B1.1 (one of 2 alike) is nearest to B2.1",
		"P is not E to Q", "That needs P to have fewer branches than Q, but P has 2 branches and Q has 2.")
}

func TestWhyCountsTheExamplesThatItLeavesOut(t *testing.T) {
	m := newModel()
	for i := range 13 {
		m.branch("P", fmt.Sprint("L", i)).branch("Q", fmt.Sprint("R", i))
	}
	wantPhrases(t, why(t, report.Text, m.compare(t, 0), "ZI"), "13 branches of P have no partner in Q", "3 more kinds of branch are short")
}

func TestBranchesThatAreNotListedAreDescribedWhereTheyAppear(t *testing.T) {
	r := newModel().branch("P", "Y").branch("Q", "X").branch("Q", "Y").compare(t, 1)
	wantPhrases(t, comparisonAs(t, report.Text, r), "B1.1 with B2.a (1,0,0,0) f = 1 g = 1 B2.a path t003 acts a3 trace Y")
}

func TestWideValuationsBecomeAList(t *testing.T) {
	m := newModel().branch("P", "X").branch("P", "Lone")
	for _, contents := range []string{"X", "X", "X", "Y", "X", "X Y", "Y", "Y"} {
		m.branch("Q", strings.Fields(contents)...)
	}
	wantPhrases(t, comparisonAs(t, report.Text, m.compare(t, 0)),
		"B1.1 (1,0,0,0) f=1 g=1 with B2.1 to B2.3, B2.5 (1,0,0,1) f=0.5 g=0.5 with B2.6 B1.2 no feasible pair")
}

func TestLargeComparisonsStayShortAndSayWhatIsLeftOut(t *testing.T) {
	for _, test := range []struct {
		model *model
		want  []string
	}{
		{fans(2000), []string{"1,980 more branches are not listed", "1,980 more kinds of pair", "more than 10,000 cells"}},
		{diamonds(40), []string{"1,099,511,627,756 more branches", "(1,099,511,627,776 pairs like this)", "(24 more)", "--format json has them whole"}},
	} {
		text := comparisonAs(t, report.Text, test.model.compare(t, report.ReadableLimit))
		wantPhrases(t, text, test.want...)
		if lines := strings.Count(text, "\n"); lines > 400 {
			t.Errorf("the report has %d lines", lines)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if utf8.RuneCountInString(line) > 80 || strings.HasSuffix(line, " ") {
				t.Errorf("line %q is too long, or ends in a space", line)
			}
		}
	}
}

func TestColorChangesNothingElse(t *testing.T) {
	r := fans(3).compare(t, 0)
	colored := written(t, func(w *bytes.Buffer) error { return report.Comparison(w, r, report.Options{Color: true}) })
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "")
	if stripped == colored || stripped != comparisonAs(t, report.Text, r) {
		t.Errorf("want the plain report with colours, got:\n%q", colored)
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestFormatsPassOnErrorsOrAreRefused(t *testing.T) {
	m := fans(2)
	r, traces := m.compare(t, 0), m.traces(t, protocol.TraceOptions{})
	formats := []report.Format{report.Text, report.JSON, report.CSV, report.LaTeX, report.Turtle, "html"}
	for _, test := range []struct {
		write func(report.Options) error
		// supported is how many of the formats work.
		supported int
	}{
		{func(o report.Options) error { return report.Comparison(failingWriter{}, r, o) }, 5},
		{func(o report.Options) error { return report.Traces(failingWriter{}, traces, o) }, 4},
		{func(o report.Options) error { return report.Why(failingWriter{}, r, []compare.Relation{"E"}, o) }, 2},
		{func(o report.Options) error { return report.Findings(failingWriter{}, finding.List{}, o) }, 2},
	} {
		for i, format := range formats {
			if err := test.write(report.Options{Format: format}); err == nil || errors.Is(err, io.ErrClosedPipe) != (i < test.supported) {
				t.Errorf("%s, where %d formats are supported: %v", format, test.supported, err)
			}
		}
	}
}

func BenchmarkComparison(b *testing.B) {
	r := fans(1000).compare(b, 0)
	for _, format := range []report.Format{report.Text, report.JSON, report.CSV, report.LaTeX, report.Turtle} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if err := report.Comparison(io.Discard, r, report.Options{Format: format}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
