package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/protocol"
	"github.com/parley-reasoner/parley/reasoner/report"
)

func newTraces() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "traces FILE...",
		Short: "List protocols' branches, and what holds at the end of each",
		Long: `List the branches of each protocol, with their traces. A branch is a path from
the initial state to a final one, and its trace is the fluents at its end.`,
		Example: `  parley traces fixtures/hospital.ttl
  parley traces fixtures/hospital.ttl --protocol P1 --steps`,
	}
	j, formats := newJob(cmd), addFormat(cmd, report.JSON, report.CSV, report.LaTeX)
	options := protocol.TraceOptions{Limit: protocol.DefaultTraceLimit}
	chosen := addProtocols(cmd, "list only these protocols, as `A,B`")
	cmd.Flags().BoolVar(&options.Steps, "steps", false, "show what each act starts and ends")
	cmd.Flags().Var((*count)(&options.Limit), "limit", "how many branches to list for each protocol")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		format, err := formats.forOutput(j.outputPath)
		if err != nil {
			return err
		}
		return j.run(cmd.Context(), files, func(ctx context.Context, r *reasoner.Reasoner) (writer, error) {
			traces, err := tracesOf(ctx, r, chosen.names(), options)
			return func(w io.Writer, color bool) error {
				return report.Traces(w, traces, report.Options{Format: format, Color: color})
			}, err
		})
	}
	return cmd
}

// tracesOf lists the named protocols, each once, or all if none is named.
func tracesOf(ctx context.Context, r *reasoner.Reasoner, chosen []string, options protocol.TraceOptions) ([]*protocol.Traces, error) {
	if len(chosen) == 0 {
		return r.Traces(ctx, "", options)
	}
	var all []*protocol.Traces
	for _, name := range chosen {
		one, err := r.Traces(ctx, name, options)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(all, func(t *protocol.Traces) bool { return t.Protocol == one[0].Protocol }) {
			all = append(all, one...)
		}
	}
	return all, nil
}
