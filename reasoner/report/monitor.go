package report

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor"
)

// JSONLines is a JSON object on each line. It is only for a [Journal].
const JSONLines Format = "jsonl"

// Journal writes a monitor's events as they happen, in [Text] or [JSONLines].
// Each call has written all its output by the time that it returns.
type Journal struct {
	// page is nil for JSON Lines.
	page *page
	w    io.Writer
	line []byte
}

// NewJournal returns a journal that has written nothing.
func NewJournal(w io.Writer, options Options) (*Journal, error) {
	switch options.format() {
	case Text:
		return &Journal{page: &page{w: bufio.NewWriterSize(w, 64<<10), color: options.Color}}, nil
	case JSONLines:
		return &Journal{w: w}, nil
	}
	return nil, options.refuse("a monitor's events")
}

// Events writes some events.
func (j *Journal) Events(events []monitor.Event) error {
	if j.page != nil {
		for i := range events {
			eventText(j.page, &events[i])
		}
		return j.page.w.Flush()
	}
	j.line = j.line[:0]
	for i := range events {
		j.line = appendEvent(j.line, &events[i])
	}
	_, err := j.w.Write(j.line)
	return err
}

// Summary writes the account that ends a run.
func (j *Journal) Summary(s *monitor.Summary) error { return j.account(s, true) }

// SummarySoFar is [Journal.Summary] for a run that was cut short, of which it cannot be said that all went well.
func (j *Journal) SummarySoFar(s *monitor.Summary) error { return j.account(s, false) }

func (j *Journal) account(s *monitor.Summary, isWhole bool) error {
	if j.page != nil {
		summaryText(j.page, s, isWhole)
		return j.page.w.Flush()
	}
	_, err := j.w.Write(appendSummary(nil, s))
	return err
}

func styleOf(kind monitor.Kind) style {
	switch {
	case kind.IsFault():
		return bad
	case kind == monitor.Ended:
		return good
	case kind == monitor.Started || kind == monitor.Advanced:
		return plain
	}
	return unsure
}

func eventText(p *page, e *monitor.Event) {
	const kindWidth, margin = len("unmatched "), len("   1  unmatched ")
	var room [16]span
	number := strconv.Itoa(e.N)
	spans := append(room[:0], span{faint, "    "[min(4, len(number)):] + number + "  "}, span{styleOf(e.Kind), e.Kind.String()}, padding(e.Kind.String(), kindWidth))
	if e.Conversation != "" {
		spans = append(spans, span{bold, strings.TrimSuffix(e.Conversation+"/"+e.Thread, "/")}, span{plain, "  "})
	}
	spans, reason := appendHeadline(spans, e)
	p.line(0, spans...)
	detail := func(label string, items ...string) {
		for _, item := range items {
			p.line(margin, span{faint, label}, span{plain, item})
			label = strings.Repeat(" ", len(label))
		}
	}
	if reason != "" {
		detail("because  ", reason)
	}
	for i, expected := range e.Expected {
		detail([2]string{"expected ", "      or "}[min(i, 1)], expected.String())
	}
	if len(e.Bindings) > 0 && (e.State == "" || e.Kind == monitor.Ended) {
		values := make([]string, len(e.Bindings))
		for i, b := range e.Bindings {
			values[i] = b.Name + " = " + source.Brief(b.Value.Plain())
		}
		p.hang(margin, []span{{faint, "with     "}}, values, ",")
	}
	detail("holds    ", e.Fluents...)
	if e.Unlisted > 0 {
		detail("and      ", humanize.Comma(int64(e.Unlisted))+" more, of agents who had a role before")
	}
	if e.Position.Line > 0 && e.Kind != monitor.Malformed {
		detail("at       ", e.Position.String())
	}
}

// appendHeadline appends what an event is about, and returns its reason unless that says it.
func appendHeadline(spans []span, e *monitor.Event) (_ []span, reason string) {
	switch {
	case e.Constraint != "":
		return append(spans, span{plain, e.Constraint}), e.Reason
	case e.Performative == "":
		return append(spans, span{plain, e.Reason}), ""
	}
	add := func(link, text string) {
		if text != "" {
			spans = append(spans, span{plain, link}, span{plain, text})
		}
	}
	add("", e.Performative)
	add(" from ", e.Sender)
	add(" to ", e.Receiver)
	switch e.Kind {
	case monitor.Started:
		add(" → ", e.State)
		add(" in ", e.Protocol)
	case monitor.Advanced, monitor.Ended, monitor.CancelFailed:
		add(" → ", e.State)
	default:
	}
	return spans, e.Reason
}

// counted is how many there were of something.
type counted struct {
	name  string
	count int
}

func outcomesOf(s *monitor.Summary) []counted {
	c := s.Conversations
	return []counted{{"ended", c.Ended}, {"cancelled", c.Cancelled}, {"failed", c.Failed}, {"timeout", c.Timeout}, {"open", c.Open}}
}

func summaryText(p *page, s *monitor.Summary, isWhole bool) {
	var outcomes, faults []string
	total := 0
	for _, outcome := range outcomesOf(s) {
		if total += outcome.count; outcome.count > 0 {
			outcomes = append(outcomes, humanize.Comma(int64(outcome.count))+" "+strings.Replace(outcome.name, "timeout", "timed out", 1))
		}
	}
	for number, count := range s.Events {
		if kind := monitor.Kind(number); count > 0 && kind.IsFault() {
			word := noun{kind.String(), kind.String()}
			if kind == monitor.Timeout || kind == monitor.Violation {
				word[1] += "s"
			}
			faults = append(faults, word.of(count))
		}
	}
	account := noun{"record", "records"}.of(s.Records)
	if total > 0 {
		account += ", " + noun{"conversation", "conversations"}.of(total) + ": " + strings.Join(outcomes, ", ")
	}
	p.heading(bold, "%s", account)
	prevented, notes := s.Events[monitor.Prevented], notesOf(s)
	switch {
	case len(faults) > 0:
		p.line(0, span{bad, "Went wrong: " + strings.Join(faults, ", ")})
	case prevented > 0 || !isWhole:
	case len(notes) > 0:
		p.line(0, span{unsure, "No fault was found, but see the " + noun{"note", "notes"}[min(len(notes)-1, 1)]})
	default:
		p.line(0, span{good, "Nothing went wrong"})
	}
	if prevented > 0 {
		p.line(0, span{unsure, "Prevented: " + noun{"action", "actions"}.of(prevented)})
	}
	for _, note := range notes {
		p.line(0, span{unsure, "Note: "}, span{plain, note})
	}
	if s.OpenCommitments > 0 {
		commitmentsText(p, s)
	}
}

// notesOf lists what is no fault, and yet keeps a log from being plainly right.
func notesOf(s *monitor.Summary) (notes []string) {
	if count := s.Events[monitor.CancelRequested]; count > 0 {
		notes = append(notes, noun{"cancel", "cancels"}.of(count)+" fitted no transition, and went by FIPA's cancel exchange (--no-cancel-exchange forbids that)")
	}
	for _, pending := range s.Pending {
		notes = append(notes, pending.Constraint+" is still pending in "+noun{"instance", "instances"}.of(pending.Instances)+": neither met nor violated")
	}
	return append(notes, s.Notes...)
}

func commitmentsText(p *page, s *monitor.Summary) {
	p.heading(bold, "%s still open", noun{"commitment is", "commitments are"}.of(s.OpenCommitments))
	rows := make([][]span, len(s.Commitments))
	for i, c := range s.Commitments {
		if rows[i] = []span{{plain, c.Conversation}, {plain, c.Fluent}}; c.Abandoned {
			rows[i] = append(rows[i], span{unsure, "abandoned"})
		}
	}
	if p.table(2, rows); len(rows) < s.OpenCommitments {
		p.line(2, span{faint, noun{"more is", "more are"}.of(s.OpenCommitments-len(rows)) + " not listed (--limit lists more)"})
	}
}
