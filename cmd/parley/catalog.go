package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
	"github.com/parley-reasoner/parley/reasoner/report"
)

func newCatalog() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "catalog FILE...",
		Short: "Relate every pair of protocols, or rank them against one",
		Long: `Relate every pair of protocols in a repository, as compare would. The table has
a row for each ordered pair that is related, is undecided, or has its outcomes
within. As html or a figure, there is a diagram of the classes of equivalent
protocols, ordered by specialization and restriction.

With --like, rank the other protocols by their similarity to one, best first.`,
		Example: `  parley catalog fixtures/library.ttl
  parley catalog fixtures/library.ttl -o library.html
  parley catalog wanted.ttl repository/ --like Wanted --format json`,
	}
	j, formats := newJob(cmd), addFormat(cmd, report.JSON, report.CSV, report.LaTeX, report.Turtle, report.HTML, report.SVG, report.PNG, report.PDF)
	options := catalog.Options{MaxRows: catalog.DefaultMaxRows, MaxAlignments: compare.DefaultMaxAlignments, MaxWork: compare.DefaultMaxWork}
	writing, flags := report.Options{MaxLayout: diagram.DefaultMaxLayout, MaxPixels: diagram.DefaultMaxPixels}, cmd.Flags()
	chosen := addProtocols(cmd, "take only these protocols, as `A,B`")
	like := flags.String("like", "", "rank the others against the protocol of this `name`")
	flags.BoolVar(&options.SkipBroken, "skip-broken", false, "go on without unreadable files, and protocols that have mistakes or are too large; name them")
	underHeading(cmd, limitsHeading, func() {
		addComparingLimits(flags, &options.MaxAlignments, &options.MaxWork)
		flags.Var((*count)(&options.MaxRows), "max-rows", "rows in a catalog")
		flags.Var((*count)(&writing.MaxLayout), "max-layout", "boxes in a diagram, and rows that its arrows pass through")
		addMaxPixels(flags, &writing.MaxPixels)
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) (err error) {
		if writing.Format, err = formats.forOutput(j.outputPath); err != nil {
			return err
		}
		if flags.Changed("like") && *like == "" {
			return usagef("--like takes the name of a protocol")
		}
		j.options.SkipUnreadable, options.Protocols = options.SkipBroken, chosen.names()
		j.isBinary = isBinary(writing.Format)
		var caveats catalog.Caveats
		err = j.run(cmd.Context(), files, func(ctx context.Context, r *reasoner.Reasoner) (write writer, err error) {
			writing.Prefixes = r.Prefixes()
			write, caveats, err = catalogOf(ctx, r, *like, options, writing)
			return write, err
		})
		// Text on standard output has said so already.
		if err == nil && (writing.Format != report.Text || j.outputPath != "") {
			for _, s := range caveats.Skipped {
				complain("%s", s)
			}
		}
		return err
	}
	return cmd
}

func catalogOf(ctx context.Context, r *reasoner.Reasoner, like string, options catalog.Options, writing report.Options) (writer, catalog.Caveats, error) {
	if like != "" {
		ranking, err := r.Rank(ctx, like, options)
		if err != nil {
			return nil, catalog.Caveats{}, err
		}
		return func(w io.Writer, color bool) error {
			writing.Color = color
			return report.Ranking(ctx, w, ranking, writing)
		}, ranking.Caveats, nil
	}
	all, err := r.Catalog(ctx, options)
	if err != nil {
		return nil, catalog.Caveats{}, err
	}
	return func(w io.Writer, color bool) error {
		writing.Color = color
		return report.Catalog(ctx, w, all, writing)
	}, all.Caveats, nil
}
