package report_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// Any text must come back from JSON Lines as it was, and neither format may hold a control character.
func FuzzJournal(f *testing.F) {
	for _, odd := range []string{"", `"`, `\`, "\x00", "\x1f", "\n", "\x7f", "\u009b", "\u202e", "é", "😀", "\xff"} {
		for _, before := range []int{0, 3, 7, 8, 15} {
			f.Add(strings.Repeat("a", before) + odd + " plain text ~")
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []report.Format{report.Text, report.JSONLines} {
			var out bytes.Buffer
			journal, err := report.NewJournal(&out, report.Options{Format: format})
			if err != nil {
				t.Fatal(err)
			}
			if err := journal.Events([]monitor.Event{{Kind: monitor.Malformed, Reason: text}}); err != nil {
				t.Fatal(err)
			}
			if strings.ContainsFunc(strings.TrimSuffix(out.String(), "\n"), func(r rune) bool { return unicode.IsControl(r) || r == '\u202e' }) {
				t.Errorf("%q is written as %q", text, &out)
			}
			var read struct{ Reason string }
			if err := json.Unmarshal(out.Bytes(), &read); format == report.JSONLines && (err != nil || read.Reason != string([]rune(text))) {
				t.Errorf("%q is read back as %q, %v", text, read.Reason, err)
			}
		}
	})
}

func TestASummaryWithNotesDoesNotSayThatNothingWentWrong(t *testing.T) {
	cancelled := monitor.Summary{}
	cancelled.Events[monitor.CancelRequested] = 2
	for _, c := range []struct {
		summary    monitor.Summary
		text, json string
	}{
		{cancelled, "Note: 2 cancels fitted no transition", `"cancel-requested":2`},
		{monitor.Summary{Pending: []temporal.Pending{{Constraint: "paid", Instances: 3}}}, "paid is still pending in 3 instances", `"pending":[{"constraint":"paid","instances":3}]}`},
		{monitor.Summary{Notes: []string{"no agent \x1b"}}, "Note: no agent", `"notes":["no agent \u001b"]}`},
	} {
		for format, want := range map[report.Format]string{report.Text: c.text, report.JSONLines: c.json} {
			var out bytes.Buffer
			journal, err := report.NewJournal(&out, report.Options{Format: format})
			if err == nil {
				err = journal.Summary(&c.summary)
			}
			if got := out.String(); err != nil || !strings.Contains(got, want) || strings.Contains(got, "Nothing went wrong") || strings.Contains(got, "\x1b") {
				t.Errorf("got %q, %v", got, err)
			}
		}
	}
}

func TestJournalCountsUnlistedFluents(t *testing.T) {
	event := monitor.Event{Kind: monitor.Advanced, Status: monitor.Status{State: "s", Fluents: []string{"done"}, Unlisted: 1200}}
	for format, want := range map[report.Format]string{report.Text: "and      1,200 more", report.JSONLines: `["done"],"unlisted-fluents":1200}`} {
		var out bytes.Buffer
		journal, err := report.NewJournal(&out, report.Options{Format: format})
		if err == nil {
			err = journal.Events([]monitor.Event{event})
		}
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("got %q, %v", &out, err)
		}
	}
}
