package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// job is what the commands that read an ontology share: their flags, and the
// steps before and after their own call.
type job struct {
	options  reasoner.Options
	store    storeFlag
	names    *choice[string]
	contents *choice[string]
	// left and right are compare's two versions, if it has them.
	left, right string
	outputPath  string
	stats       bool
	// reportsRemarks says that the command's result holds the reasoner's remarks.
	reportsRemarks bool
	// keepsInput says that the result holds all the documents, and so may replace one.
	keepsInput bool
	// isBinary says that the result is not for a terminal.
	isBinary bool
	// otherInputs are files that the command reads itself.
	otherInputs []string
}

// task is a command's own work. It returns what writes the result.
type task func(context.Context, *reasoner.Reasoner) (writer, error)

// writer writes a result, in colour if it has any and that is allowed.
type writer func(w io.Writer, color bool) error

func newJob(cmd *cobra.Command) *job {
	j := newInputJob(cmd)
	addOutputFlags(cmd.Flags(), &j.outputPath, &j.stats)
	return j
}

// newInputJob is for a command that writes no result.
func newInputJob(cmd *cobra.Command) *job {
	j := &job{options: reasoner.Options{Stdin: os.Stdin, Limits: reasoner.DefaultLimits()}}
	flags, limits := cmd.Flags(), &j.options.Limits
	j.names = addChoice(cmd, "names", "how to name things in the output", "local", "label", "iri")
	underHeading(cmd, inputHeading, func() {
		j.store.add(flags, "read a store that parley load made, in place of files or beside them")
		addSourceFlags(flags, &j.options)
		j.contents = addChoice(cmd, "contents", "what tells named contents apart", "by-description", "by-name")
	})
	underHeading(cmd, limitsHeading, func() {
		addReadingLimits(flags, &limits.MaxDepth, &limits.MaxSize, &limits.MaxEntityExpansion, &j.options.FetchTimeout)
		addRuleLimits(flags, limits)
		flags.Var((*count)(&limits.MaxNodes), "max-nodes", "(state, fluents) pairs in a protocol")
		flags.Var((*count)(&limits.MaxPaths), "max-paths", "steps inside loops to count branches")
	})
	return j
}

func addSourceFlags(flags *pflag.FlagSet, options *reasoner.Options) {
	flags.StringArrayVar(&options.Rules, "rules", nil, "add the SWRL rules in a `file`, written as in Protégé's SWRLTab (repeatable)")
	flags.StringArrayVar(&options.CommOnt, "commont", nil, "read a `namespace` as CommOnt (repeatable)")
	flags.BoolVar(&options.IgnoreMissingImports, "ignore-missing-imports", false, "go on without imports that cannot be found")
	flags.BoolVar(&options.FetchImports, "fetch-imports", false, "download the imports and JSON-LD contexts that are not at hand")
}

func addRuleLimits(flags *pflag.FlagSet, limits *reasoner.Limits) {
	flags.Var((*count)(&limits.MaxFacts), "max-facts", "facts that rules may derive")
	flags.Var((*count)(&limits.MaxIndividuals), "max-individuals", "individuals and values that rules may make")
	flags.Var((*count)(&limits.MaxDigits), "max-digits", "digits of a number that a rule computes")
	flags.Var((*size)(&limits.MaxStringBytes), "max-string-bytes", "size of a string that a rule computes")
	flags.Var((*size)(&limits.MaxComputedBytes), "max-computed-bytes", "size of all the values that rules compute")
}

func addOutputFlags(flags *pflag.FlagSet, path *string, stats *bool) {
	flags.StringVarP(path, "output", "o", "", "write to a `file`, which is replaced only on success; its extension sets the default format")
	addStats(flags, stats)
}

func addStats(flags *pflag.FlagSet, stats *bool) {
	flags.BoolVar(stats, "stats", false, "print sizes and the time of each phase on standard error")
}

func addComparingLimits(flags *pflag.FlagSet, alignments, work *int) {
	flags.Var((*count)(alignments), "max-alignments", "alignments of roles to try for a relation")
	flags.Var((*count)(work), "max-work", "steps to group and pair branches for a relation")
}

func addReadingLimits(flags *pflag.FlagSet, depth *int, expansion, entities *int64, fetching *time.Duration) {
	flags.Var((*count)(depth), "max-depth", "nesting of brackets and XML elements")
	flags.Var((*size)(expansion), "max-size", "size of a download, or to which a compressed file may expand")
	flags.Var((*size)(entities), "max-entity-expansion", "text that XML entities may add")
	flags.DurationVar(fetching, "fetch-timeout", load.DefaultFetchTimeout, "`time` to download one document")
}

var errNoFiles = usagef("give at least one file or folder, - for standard input, or --store")

// run opens the files, does the task and writes its result.
func (j *job) run(ctx context.Context, files []string, do task) error {
	if len(files)+len(j.options.Named) == 0 && j.left == "" && !j.store.isGiven() {
		return errNoFiles
	}
	if err := j.store.spare(j.outputPath); err != nil {
		return err
	}
	// The output comes first, so that a path that cannot be written costs no wait.
	out, err := openOutput(ctx, j.outputPath)
	if err != nil {
		return err
	}
	defer out.discard()
	if j.isBinary && isTerminal(out.file) {
		return usagef("the result is not text, and would garble the terminal: give --output a file, or pipe it")
	}
	busy := startProgress(ctx)
	defer busy.stop()

	defer j.store.close()
	r, err := j.open(ctx, files, busy)
	if err != nil {
		return err
	}
	if err := j.spareInputs(r, files); err != nil {
		return err
	}
	write, err := do(ctx, r)
	stats := r.Stats()
	if err == nil {
		if busy.enter("writing"); !out.replaces {
			busy.stop()
		}
		start := time.Now()
		err = out.fill(write)
		stats.Phases = append(stats.Phases, reasoner.Phase{Name: "writing", Time: time.Since(start)})
	}
	if busy.stop(); !j.reportsRemarks && ctx.Err() == nil {
		remark(r.Remarks())
		if err == nil {
			warnIncomplete(len(r.Incomplete()))
		}
	}
	if j.stats {
		printStats(stats)
	}
	return err
}

func (j *job) settledOptions() (options reasoner.Options, err error) {
	options = j.options
	options.ContentsByName = j.contents.value == "by-name"
	options.Names, err = names.ParseStyle(j.names.value)
	return options, err
}

func (j *job) open(ctx context.Context, files []string, busy *progress) (r *reasoner.Reasoner, err error) {
	options, err := j.settledOptions()
	if err != nil {
		return nil, err
	}
	options.OnPhase = busy.enter
	if options.Store, err = j.store.open(ctx); err != nil {
		return nil, err
	}
	if j.store.use == readsStore {
		defer j.store.close() // A long command need not keep writers out.
	}
	if j.left != "" {
		return reasoner.OpenVersions(ctx, j.left, j.right, files, options)
	}
	r, err = reasoner.Open(ctx, files, options)
	return r, withHints(err, files)
}

// withHints says what was likely meant by a file that cannot be read.
func withHints(err error, files []string) error {
	if fault, ok := errors.AsType[*rdf.SyntaxError](err); ok && slices.Contains(files, fault.File) {
		switch strings.ToLower(filepath.Ext(fault.File)) {
		case ".swrl":
			fault.Message += "; a file of rules goes after --rules"
		case ".ltl":
			fault.Message, fault.Excerpt = "this is a file of constraints, which only monitor and serve read; monitor checks it before it reads the log", ""
		case ".db":
			fault.Message, fault.Excerpt = "this is not an ontology; a store goes after --store", ""
		}
	}
	if errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(strings.ToLower(err.Error()), "fipa-") {
		return fmt.Errorf("%w; FIPA's protocols are %s", err, strings.Join(reasoner.FIPAProtocols(), ", "))
	}
	return err
}

// spareInputs keeps a result from taking the place of what it is about.
func (j *job) spareInputs(r *reasoner.Reasoner, files []string) error {
	// The protocols that one imports are not among the files.
	if len(r.ProtocolFiles()) > 0 && strings.EqualFold(filepath.Ext(j.outputPath), ".acr") {
		return usagef("%s is named as an ACRE file, which the result is not: give --output another file", j.outputPath)
	}
	inputs := slices.Concat(j.options.Rules, j.options.Named, j.otherInputs, r.ProtocolFiles())
	if !j.keepsInput {
		inputs = slices.Concat(inputs, r.Files(), files, []string{j.left, j.right})
	}
	for _, file := range r.Files() {
		inputs = append(inputs, filepath.Join(filepath.Dir(file), "catalog-v001.xml"))
	}
	if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(j.outputPath, input) }) {
		return replacesInput(j.outputPath)
	}
	return nil
}

func replacesInput(path string) error {
	return usagef("%s is an input, and the result would replace it: give --output another file", path)
}

func warnIncomplete(axioms int) {
	if axioms == 1 {
		fmt.Fprintln(os.Stderr, "1 axiom is not fully used, so the result may be incomplete; parley check lists it")
	} else if axioms > 1 {
		fmt.Fprintf(os.Stderr, "%d axioms are not fully used, so the result may be incomplete; parley check lists them\n", axioms)
	}
}

func addFormat(cmd *cobra.Command, others ...report.Format) *choice[report.Format] {
	return addChoice(cmd, "format", "how to write the result", append([]report.Format{report.Text}, others...)...)
}

func printStats(stats reasoner.Stats) {
	table := tabwriter.NewWriter(os.Stderr, 0, 0, 2, ' ', 0)
	for _, size := range stats.Sizes {
		fmt.Fprintf(table, "%s\t%12s\n", size.Name, humanize.Comma(int64(size.Count)))
	}
	for _, phase := range stats.Phases {
		fmt.Fprintf(table, "%s\t%12.1f ms\n", phase.Name, phase.Time.Seconds()*1000)
	}
	_ = table.Flush() // There is nowhere left to say that standard error failed.
}
