package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley-reasoner/parley/internal/tail"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// watch is a run of the monitor command.
type watch struct {
	*job
	limits  monitor.Options
	log     monitor.Log
	path    string
	follows bool
	clock   *choice[string]
	formats *choice[report.Format]
	broker  broker
}

func newMonitor() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "monitor SPEC... (--log FILE | --nats URL)",
		Short: "Follow live or recorded conversations, and check constraints on them",
		Long: `Follow the conversations in a log, with their commitments, and check temporal
constraints on it. A SPEC is a protocol file or folder, the name of one of FIPA's
protocols, or a file of constraints. The log is JSON Lines, FIPA ACL, KQML or
ASTRA's send statements.

With --nats it is one of any number of workers, which share the messages of a
NATS JetStream broker and publish their events there, until they are stopped.

The exit code is 1 if anything failed, timed out, was unmatched, ambiguous or
malformed, or was violated.`,
		Example: `  parley monitor fixtures/conversations/price.acr --log fixtures/conversations/price.jsonl
  parley monitor fipa-request fipa-contract-net --log agents.acl --follow --format jsonl
  parley monitor fipa-request --nats nats://localhost:4222`,
	}
	w := &watch{job: newJob(cmd), formats: addFormat(cmd, report.JSONLines), limits: defaultMonitorLimits()}
	flags, recordBytes := cmd.Flags(), size(message.DefaultMaxRecordBytes)
	flags.StringVar(&w.path, "log", "", "the `file` of messages and events, or - for standard input")
	flags.BoolVarP(&w.follows, "follow", "f", false, "wait for the log to grow, through truncation and rotation, until Ctrl-C")
	addMonitorChoices(flags, &w.limits)
	flags.StringVar(&w.log.Sender, "sender", "", "the `agent` who sent the messages that name no sender")
	flags.Var((*count)(&w.limits.Listed), "limit", "how many open commitments the summary lists")
	w.clock = addChoice(cmd, "clock", "what deadlines are measured by", "auto", "log", "wall")
	w.broker.addFlags(flags)
	underHeading(cmd, limitsHeading, func() {
		addMonitorLimits(flags, &w.limits)
		flags.Var(&recordBytes, "max-record-bytes", "size of one record of the log")
		flags.Var((*count)(&w.limits.Constraints.MaxWork), "max-work", "steps to evaluate one condition")
	})
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		w.log.MaxRecordBytes, w.log.MaxDepth = int(recordBytes), w.options.Limits.MaxDepth
		w.limits.Constraints.Values.MaxDigits = w.options.Limits.MaxDigits
		w.limits.Constraints.Values.MaxStringBytes = int(w.options.Limits.MaxStringBytes)
		if len(specs) == 0 && !w.store.isGiven() {
			return usagef("give at least one protocol file, FIPA protocol or file of constraints")
		}
		if err := checkBrokerFlags(flags); err != nil {
			return err
		} else if flags.Changed("nats") {
			return w.work(cmd.Context(), specs)
		}
		if err := w.checkUsage(specs); err != nil {
			return err
		}
		return w.run(cmd.Context(), specs)
	}
	return cmd
}

func defaultMonitorLimits() monitor.Options {
	return monitor.Options{
		MaxOpen: monitor.DefaultMaxOpen, MaxEnded: monitor.DefaultMaxEnded, Listed: monitor.DefaultListed,
		Constraints: temporal.Options{History: temporal.DefaultHistory, MaxState: temporal.DefaultMaxState, MaxWork: temporal.DefaultMaxWork},
	}
}

func addMonitorChoices(flags *pflag.FlagSet, options *monitor.Options) {
	flags.StringArrayVar(&options.Protocols, "protocol", nil, "monitor only the protocol of this `name`; may be repeated")
	flags.BoolVar(&options.NoCancelExchange, "no-cancel-exchange", false, "fail a conversation on a cancel that its protocol has no transition for")
}

func addMonitorLimits(flags *pflag.FlagSet, limits *monitor.Options) {
	flags.Var((*count)(&limits.MaxOpen), "max-open", "threads of open conversations")
	flags.Var((*count)(&limits.MaxEnded), "max-ended", "ids of finished conversations to remember")
	flags.Var((*count)(&limits.Constraints.History), "history", "overridden events to keep")
	flags.Var((*count)(&limits.Constraints.MaxState), "max-state", "current events, totals and instances of constraints")
}

func (w *watch) checkUsage(specs []string) (err error) {
	switch {
	case w.path == "":
		return usagef("give the log with --log FILE, or --log - for standard input")
	case w.path == "-" && slices.Contains(specs, "-"):
		return usagef("standard input cannot be both the log and a protocol")
	}
	inner, _ := cutGzip(w.outputPath)
	if extension := strings.ToLower(filepath.Ext(inner)); !w.formats.given && slices.Contains([]string{".jsonl", ".ndjson", ".json"}, extension) {
		w.formats.value = report.JSONLines
	} else {
		_, err = w.formats.forOutput(w.outputPath)
	}
	if err == nil && slices.ContainsFunc(append(specs, w.path), func(input string) bool { return sameFile(w.outputPath, input) }) {
		return replacesInput(w.outputPath)
	}
	return cmp.Or(err, w.store.spare(w.outputPath))
}

func (w *watch) run(ctx context.Context, specs []string) error {
	out, err := openOutput(ctx, w.outputPath)
	if err != nil {
		return err
	}
	defer out.discard()
	if w.follows && out.replaces {
		return usagef("--output replaces its file at the end, and --follow has none: redirect standard output instead")
	}
	log, err := w.openLog(ctx)
	if err != nil {
		return err
	}
	defer log.Close()
	w.log.Reader = log

	busy := startProgress(ctx)
	defer busy.stop()
	m, stats, err := w.openMonitor(ctx, specs, busy)
	if err != nil {
		return err
	}
	if busy.enter("following"); !out.replaces {
		busy.stop()
	}
	var summary *monitor.Summary
	start := time.Now()
	err = out.fill(func(to io.Writer, color bool) (err error) {
		summary, err = follow(ctx, m, w.log, to, report.Options{Format: w.formats.value, Color: color})
		return err
	})
	if busy.stop(); err != nil {
		return err
	}
	if w.stats {
		stats.Sizes = append(stats.Sizes, reasoner.Size{Name: "records", Count: summary.Records})
		stats.Phases = append(stats.Phases, reasoner.Phase{Name: "following", Time: time.Since(start)})
		printStats(stats)
	}
	if summary.Faults() > 0 {
		return &answer{code: exitNo}
	}
	return nil
}

// follow writes the events of a log and then, however that ended, the summary.
func follow(ctx context.Context, m *monitor.Monitor, log monitor.Log, to io.Writer, options report.Options) (*monitor.Summary, error) {
	journal, err := report.NewJournal(to, options)
	if err != nil {
		return nil, err
	}
	if err = m.Follow(ctx, log, journal.Events); err == nil {
		var last []monitor.Event
		last, err = m.Finish()
		err = errors.Join(err, journal.Events(last))
	}
	summary := m.Summary()
	if err != nil && ctx.Err() == nil {
		return summary, cmp.Or(err, journal.SummarySoFar(summary))
	}
	return summary, cmp.Or(err, journal.Summary(summary))
}

// openLog opens the log, and settles which clock it goes by.
func (w *watch) openLog(ctx context.Context) (io.ReadCloser, error) {
	file, name := os.Stdin, "stdin"
	if w.path != "-" {
		var err error
		if file, err = os.Open(w.path); err != nil {
			return nil, err
		}
		name = w.path
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = usagef("%s is a folder: --log takes one file", name)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	switch w.log.File = name; {
	case w.clock.value == "log":
	case w.clock.value == "wall" || w.follows:
		w.log.Clock = monitor.WallClock
	case !info.Mode().IsRegular():
		w.log.Clock = monitor.EitherClock
	}
	if w.log.Endless = w.follows && w.path != "-" && info.Mode().IsRegular(); !w.log.Endless {
		return file, nil
	}
	defer file.Close()
	return tail.Open(ctx, w.path)
}

func (w *watch) openMonitor(ctx context.Context, specs []string, busy *progress) (m *monitor.Monitor, stats reasoner.Stats, err error) {
	constraints, files, err := monitor.ReadConstraints(specs)
	if err != nil {
		return nil, stats, err
	}
	if len(files) == 0 && !w.store.isGiven() {
		m, err = monitor.New(ctx, nil, constraints, w.limits)
		return m, stats, err
	}
	r, err := w.open(ctx, files, busy)
	if err != nil {
		return nil, stats, err
	}
	if err := w.spareInputs(r, files); err != nil {
		return nil, stats, err
	}
	if m, err = r.Monitor(ctx, constraints, w.limits); err != nil {
		return nil, stats, err
	}
	remark(r.Remarks())
	warnIncomplete(len(r.Incomplete()))
	return m, r.Stats(), nil
}
