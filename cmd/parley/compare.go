package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/report"
)

type compareCommand struct {
	*job
	format           *choice[report.Format]
	table            *choice[report.Table]
	comparing        compare.Options
	drawing          *drawing
	chosen           *chosenProtocols
	protocols, roles []string
	expect, why      relationList
}

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare FILE...",
		Short: "Say how two protocols relate",
		Long: `Say how two protocols relate, by what their branches bring about.

A relation is E (equivalent) or Z (specialized); then at most one of P, S, I and
C (prefix, suffix, infix, complement to infix); then R (restriction) if the left
protocol has fewer branches than the right.

If the input has just two protocols, the left is the one from the earlier file,
or else the first by name.`,
		Example: `  parley compare fixtures/hospital.ttl
  parley compare fixtures/hospital.ttl --why ER
  parley compare fixtures/hospital.ttl -o report.html
  parley compare fixtures/hospital.ttl --table valuations -o valuations.tex
  parley compare library/ --protocols Buy,Order --role buyer=client --format json
  parley compare --left old.owl --right new.owl --expect E`,
	}
	c := &compareCommand{job: newJob(cmd), comparing: compare.Options{MaxAlignments: compare.DefaultMaxAlignments, MaxWork: compare.DefaultMaxWork}}
	c.format = addFormat(cmd, report.JSON, report.CSV, report.LaTeX, report.Turtle, report.HTML, report.SVG, report.PNG, report.PDF)
	c.table = addOptionalChoice(cmd, "table", "write just this table, in LaTeX", report.Tables()...)
	c.drawing = addDrawing(cmd)
	flags := cmd.Flags()
	c.chosen = addProtocols(cmd, "the two protocols to compare, as `LEFT,RIGHT`")
	flags.StringSliceVar(&c.roles, "role", nil, "let a left actor play a right one's part, as `a=b` (repeatable)")
	flags.Var(&c.expect, "expect", "exit with 1 unless the relation holds, or 3 if it is undecided (repeatable)")
	flags.Var(&c.why, "why", "show why the relation holds or fails (repeatable)")
	flags.StringVar(&c.left, "left", "", "the left of two versions of a `file`, which use the same IRIs")
	flags.StringVar(&c.right, "right", "", "the right version of that `file`")
	flags.Var((*count)(&c.comparing.Limit), "limit",
		fmt.Sprintf("how many branches and pairs to list (default %d in text, LaTeX and figures, else %d)", report.ReadableLimit, compare.DefaultLimit))
	underHeading(cmd, limitsHeading, func() {
		addComparingLimits(flags, &c.comparing.MaxAlignments, &c.comparing.MaxWork)
	})
	complete(cmd, "expect", texts(compare.Relations()))
	complete(cmd, "why", texts(compare.Relations()))
	cmd.RunE = func(cmd *cobra.Command, files []string) error { return c.run(cmd.Context(), files) }
	return cmd
}

func (c *compareCommand) run(ctx context.Context, files []string) error {
	if c.table.given && !c.format.given {
		c.format.value = report.LaTeX
	}
	format, err := c.format.forOutput(c.outputPath)
	if err != nil {
		return err
	}
	if err := c.prepare(format); err != nil {
		return err
	}
	var result *compare.Result
	err = c.job.run(ctx, files, func(ctx context.Context, r *reasoner.Reasoner) (_ writer, err error) {
		left, right := c.protocols[0], c.protocols[1]
		if result, err = r.Compare(ctx, left, right, c.comparing); err != nil {
			return nil, err
		}
		if format == report.HTML || format.IsFigure() {
			limits := c.drawing.options
			outlines, err := r.PairOutlines(ctx, left, right, c.drawing.outlining())
			return func(w io.Writer, _ bool) error {
				return report.Illustrated(ctx, w, result, outlines, report.Options{Format: format, MaxLayout: limits.MaxLayout, MaxPixels: limits.MaxPixels})
			}, err
		}
		return func(w io.Writer, color bool) error {
			options := report.Options{Format: format, Color: color, Table: c.table.value, Prefixes: r.Prefixes()}
			if len(c.why) > 0 {
				return report.Why(w, result, c.why, options)
			}
			return report.Comparison(w, result, options)
		}, nil
	})
	if err != nil {
		return err
	}
	return c.judge(result)
}

// prepare checks the flags against one another, and fills in what follows from them.
func (c *compareCommand) prepare(format report.Format) error {
	switch c.protocols = c.chosen.names(); {
	case (c.left == "") != (c.right == ""):
		return usagef("--left and --right go together: give one version to each")
	case len(c.why) > 0 && format != report.Text && format != report.JSON:
		return usagef("--why is written as text or json, not as %s", format)
	case c.table.given && format != report.LaTeX:
		return usagef("--table is written as latex, not as %s", format)
	case c.protocols == nil:
		c.protocols = []string{"", ""}
	case len(c.protocols) == 1 && c.left != "":
		c.protocols = append(c.protocols, c.protocols[0])
	case len(c.protocols) != 2:
		return usagef(`--protocols takes two names, as in P1,P2; put a name that holds a comma in "double quotes"`)
	}
	for _, role := range c.roles {
		left, right, _ := strings.Cut(role, "=")
		pair := compare.RolePair{Left: strings.TrimSpace(left), Right: strings.TrimSpace(right)}
		if pair.Left == "" || pair.Right == "" {
			return usagef("--role %s: write a left actor and a right one, as in buyer=client", role)
		}
		c.comparing.Roles = append(c.comparing.Roles, pair)
	}
	if c.comparing.Limit == 0 && (format == report.Text || format == report.LaTeX || format.IsFigure()) {
		c.comparing.Limit = report.ReadableLimit
	}
	c.comparing.PairCells, c.isBinary = format == report.HTML, isBinary(format)
	return nil
}

// judge returns nil if every expected relation holds. One that fails outweighs any that is undecided.
func (c *compareCommand) judge(r *compare.Result) (verdict error) {
	for _, relation := range c.expect {
		claim := fmt.Sprintf("%s is %s to %s", r.Left, relation, r.Right)
		switch v := r.Verdict(relation); {
		case v.Answer == compare.No:
			return &answer{exitNo, fmt.Sprintf("expected that %s, but it is not (--why %s says why)", claim, relation)}
		case v.Answer == compare.Undecided && verdict == nil:
			verdict = &answer{exitUndecided, fmt.Sprintf("whether %s is undecided: the limit is %d (--%s raises it)", claim, v.Limit.Max, v.Limit.Name)}
		}
	}
	return verdict
}
