package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/reasoner"
)

// loading is the flags of the load command.
type loading struct {
	options reasoner.LoadOptions
	store   storeFlag
	stats   bool
}

func newLoad() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load FILE... --store URL",
		Short: "Add files to a store that lasts",
		Long: `Add files, with their imports and any --rules, to a store: wholly or not at all,
and durably. The store is created if it is absent. Any other command then takes
--store in place of the files.

A file that was loaded before adds only what is new in it. What it no longer
says stays in the store, unless --replace is given.`,
		Example: `  parley load fixtures/hospital.ttl --store kb.db
  parley load people.ttl --rules family.swrl --store kb.db --replace`,
	}
	l := &loading{store: storeFlag{use: changesStore}}
	l.options.Stdin, l.options.Limits = os.Stdin, reasoner.DefaultLimits()
	flags, options := cmd.Flags(), &l.options.Options
	l.store.add(flags, "the store to add to")
	flags.BoolVar(&l.options.Replace, "replace", false, "take out what these files said when they were last loaded")
	addStats(flags, &l.stats)
	underHeading(cmd, inputHeading, func() { addSourceFlags(flags, options) })
	underHeading(cmd, limitsHeading, func() {
		addReadingLimits(flags, &options.Limits.MaxDepth, &options.Limits.MaxSize, &options.Limits.MaxEntityExpansion, &options.FetchTimeout)
		addRuleLimits(flags, &options.Limits)
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		switch {
		case !l.store.isGiven():
			return usagef("say which store to add to, as in --store kb.db")
		case len(files)+len(options.Rules) == 0:
			return usagef("give at least one file or folder, - for standard input, or --rules")
		}
		return l.run(cmd.Context(), files)
	}
	return cmd
}

func (l *loading) run(ctx context.Context, files []string) (err error) {
	start, busy := time.Now(), startProgress(ctx)
	defer busy.stop()
	if l.options.Store, err = l.store.open(ctx); err != nil {
		return err
	}
	defer l.store.close()
	l.options.OnPhase = busy.enter
	loaded, err := reasoner.Load(ctx, files, l.options)
	if busy.stop(); err != nil {
		return withHints(err, files)
	}
	remark(loaded.Remarks)
	complain("%s", l.summary(loaded))
	if l.stats {
		printStats(reasoner.Stats{
			Sizes:  []reasoner.Size{{Name: "documents", Count: loaded.Documents}, {Name: "triples", Count: loaded.Triples}},
			Phases: []reasoner.Phase{{Name: "loading", Time: time.Since(start)}},
		})
	}
	return nil
}

func (l *loading) summary(loaded reasoner.Loaded) string {
	var stored []string
	if loaded.Documents > 0 {
		stored = append(stored, counted(loaded.Triples, "triple")+" from "+counted(loaded.Documents, "document"))
	}
	if len(l.options.Rules) > 0 {
		stored = append(stored, counted(len(l.options.Rules), "file")+" of rules")
	}
	text := "stored nothing new"
	if len(stored) > 0 {
		text = "stored " + english.WordSeries(stored, "and")
	}
	if loaded.Unchanged > 0 {
		text += fmt.Sprintf("; the store had %s already", counted(loaded.Unchanged, "document"))
	}
	return text
}

func counted(n int, noun string) string {
	return english.Plural(n, noun, "")
}
