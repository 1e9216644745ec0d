package server

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
	"github.com/parley-reasoner/parley/reasoner/diagram/statechart"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// study works on protocols with a reasoner that no query or update waits for.
func (s *Server) study(c *call, use func(context.Context, *reasoner.Reasoner) error) error {
	return c.work(s.studies, func(ctx context.Context) error {
		return c.workspace.State().Study(ctx, func(r *reasoner.Reasoner) error { return use(ctx, r) })
	})
}

// format reads the format that a request asks for, by default the first, and sets the answer's type.
func (c *call) format(formats ...string) (string, error) {
	format, err := c.choice("format", formats...)
	const utf8 = "; charset=utf-8"
	c.setType(map[string]string{
		"json": "application/json", "svg": "image/svg+xml", "png": "image/png", "html": "text/html" + utf8,
		"csv": "text/csv" + utf8, "turtle": "text/turtle" + utf8, "latex": "text/x-tex" + utf8,
		"dot": "text/vnd.graphviz" + utf8, "mermaid": "text/plain" + utf8, "text": "text/plain" + utf8,
	}[format])
	if format == "html" {
		// The report's own policy narrows this to its one script.
		c.Header().Set("Content-Security-Policy", contentPolicy+"; script-src 'unsafe-inline'")
	}
	return format, err
}

func (s *Server) protocols(c *call) error {
	type listed struct {
		Name        string   `json:"name"`
		IRI         string   `json:"iri"`
		File        string   `json:"file"`
		States      int      `json:"states"`
		Transitions int      `json:"transitions"`
		Error       *problem `json:"error,omitempty"`
	}
	if !c.workspace.State().SpeaksOfProtocols() {
		return c.json(map[string]any{"protocols": []listed{}})
	}
	return s.study(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		protocols, err := r.Protocols(ctx)
		if err != nil {
			return err
		}
		all := make([]listed, len(protocols))
		for i, p := range protocols {
			states, transitions, err := p.Size(ctx)
			if _, isMistake := errors.AsType[finding.List](err); err != nil && !isMistake {
				return err
			}
			all[i] = listed{p.Name(), p.IRI(), p.File(), states, transitions, problemOf(err)}
		}
		return c.json(map[string]any{"protocols": all})
	})
}

func (s *Server) check(c *call) error {
	return s.study(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		findings, err := r.Check(ctx)
		if err != nil {
			return err
		}
		c.setType("application/json")
		return report.Findings(c, findings, report.Options{Format: report.JSON})
	})
}

func (s *Server) traces(c *call) error {
	format, badFormat := c.format("json", "text", "csv", "latex")
	limit, badLimit := c.limit(protocol.DefaultTraceLimit)
	steps, badSteps := c.flag("steps")
	if err := cmp.Or(badFormat, badLimit, badSteps); err != nil {
		return err
	}
	return s.study(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		traces, err := r.Traces(ctx, c.params.Get("protocol"), protocol.TraceOptions{Limit: limit, Steps: steps})
		if err != nil {
			return err
		}
		return report.Traces(c, traces, report.Options{Format: report.Format(format)})
	})
}

func (c *call) outlining() (protocol.OutlineOptions, error) {
	fluents, err := c.choice("fluents", string(protocol.AllFluents), string(protocol.OnlyCommitments), string(protocol.NoFluents))
	return protocol.OutlineOptions{Fluents: protocol.Selection(fluents)}, err
}

func (s *Server) diagram(c *call) error {
	format, badFormat := c.format("svg", "png", "dot", "mermaid")
	outlining, badFluents := c.outlining()
	if err := cmp.Or(badFormat, badFluents); err != nil {
		return err
	}
	return s.study(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		drawing := diagram.Options{Format: diagram.Format(format), MaxLayout: s.Limits.MaxLayout, MaxPixels: s.Limits.MaxPixels}
		figure, err := statechart.FigureOf(ctx, r, c.params["protocol"], outlining, drawing)
		if err != nil {
			return err
		}
		return diagram.Write(ctx, c, figure, drawing)
	})
}

func (c *call) comparing(format string) (options compare.Options, err error) {
	limits := c.server.Reasoner.Limits
	options = compare.Options{Limit: compare.DefaultLimit, MaxAlignments: limits.MaxAlignments, MaxWork: limits.MaxWork, PairCells: format == "html"}
	if format == "text" || format == "latex" || format == "svg" {
		options.Limit = report.ReadableLimit
	}
	for _, role := range c.params["role"] {
		left, right, _ := strings.Cut(role, "=")
		pair := compare.RolePair{Left: strings.TrimSpace(left), Right: strings.TrimSpace(right)}
		if pair.Left == "" || pair.Right == "" {
			return options, badRequest("write a role as a left actor and a right one, as in buyer=client")
		}
		options.Roles = append(options.Roles, pair)
	}
	options.Limit, err = c.limit(options.Limit)
	return options, err
}

func (s *Server) compare(c *call) error {
	format, badFormat := c.format("json", "text", "csv", "latex", "turtle", "html", "svg")
	options, badOptions := c.comparing(format)
	outlining, badFluents := c.outlining()
	if err := cmp.Or(badFormat, badOptions, badFluents); err != nil {
		return err
	}
	left, right := c.params.Get("left"), c.params.Get("right")
	return s.study(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		if left == "" || right == "" {
			if all, err := r.Protocols(ctx); err == nil && len(all) > 0 && (len(all) != 2 || left+right != "") {
				return badRequest("name two protocols, as left and right; /api/protocols lists them")
			}
		}
		result, err := r.Compare(ctx, left, right, options)
		if err != nil {
			return err
		}
		writing := report.Options{Format: report.Format(format), Prefixes: r.Prefixes(), MaxLayout: s.Limits.MaxLayout}
		if format != "html" && format != "svg" {
			return report.Comparison(c, result, writing)
		}
		outlines, err := r.PairOutlines(ctx, left, right, outlining)
		if err != nil {
			return err
		}
		return report.Illustrated(ctx, c, result, outlines, writing)
	})
}
