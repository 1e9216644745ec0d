package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/diagram"
	"github.com/parley-reasoner/parley/reasoner/diagram/statechart"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func newDraw() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draw FILE...",
		Short: "Draw protocols' state diagrams",
		Long: `Draw the state diagram of each protocol, with acts and roles on the arrows and
fluents at the states. A filled bullet marks a fluent that holds on every path to
the state, and a hollow one a fluent that holds on some.`,
		Example: `  parley draw fixtures/hospital.ttl --protocol P1 -o p1.svg
  parley draw fipa-contract-net -o contract-net.png
  parley draw fixtures/loop.ttl --fluents commitments --format mermaid`,
	}
	j := newJob(cmd)
	formats := addChoice(cmd, "format", "how to write the result", diagram.SVG, diagram.PNG, diagram.PDF, diagram.DOT, diagram.Mermaid)
	chosen := addProtocols(cmd, "draw only these protocols, as `A,B`")
	drawing := addDrawing(cmd)
	cmd.RunE = func(cmd *cobra.Command, files []string) (err error) {
		if drawing.options.Format, err = formats.forOutput(j.outputPath); err != nil {
			return err
		}
		j.isBinary = isBinary(drawing.options.Format)
		return j.run(cmd.Context(), files, func(ctx context.Context, r *reasoner.Reasoner) (writer, error) {
			figure, err := statechart.FigureOf(ctx, r, chosen.names(), drawing.outlining(), drawing.options)
			return func(w io.Writer, _ bool) error { return diagram.Write(ctx, w, figure, drawing.options) }, err
		})
	}
	return cmd
}

func isBinary[Format ~string](format Format) bool { return format == "png" || format == "pdf" }

// drawing holds the flags of the commands that draw protocols.
type drawing struct {
	options  diagram.Options
	fluents  *choice[protocol.Selection]
	perState int
}

func addDrawing(cmd *cobra.Command) *drawing {
	d := &drawing{
		options:  diagram.Options{MaxLayout: diagram.DefaultMaxLayout, MaxPixels: diagram.DefaultMaxPixels},
		fluents:  addChoice(cmd, "fluents", "which fluents a diagram shows", protocol.AllFluents, protocol.OnlyCommitments, protocol.NoFluents),
		perState: protocol.DefaultOutlineLimit,
	}
	cmd.Flags().Var((*count)(&d.perState), "per-state", "how many fluents a diagram lists at each state")
	underHeading(cmd, limitsHeading, func() {
		addMaxLayout(cmd.Flags(), &d.options.MaxLayout)
		addMaxPixels(cmd.Flags(), &d.options.MaxPixels)
	})
	return d
}

func addMaxLayout(flags *pflag.FlagSet, limit *int) {
	flags.Var((*count)(limit), "max-layout", "states in a diagram, and rows that its arrows pass through")
}

func addMaxPixels(flags *pflag.FlagSet, limit *int) {
	flags.Var((*count)(limit), "max-pixels", "pixels in a PNG")
}

func (d *drawing) outlining() protocol.OutlineOptions {
	return protocol.OutlineOptions{Fluents: d.fluents.value, Limit: d.perState}
}
