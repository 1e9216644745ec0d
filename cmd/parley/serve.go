package main

import (
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server"
	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workbench"
	"github.com/parley-reasoner/parley/owl/load"
)

// tokenVariable holds the token. No flag does, since others on a machine can read a command line.
const tokenVariable = "PARLEY_TOKEN"

// serving is the flags of the serve command.
type serving struct {
	*job
	config                                 server.Config
	tokenPath                              string
	reasoning, graphs, logFormat, logLevel *choice[string]
}

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [FILE...]",
		Short: "Serve SPARQL, a JSON API and the workbench",
		Long: `Serve the SPARQL 1.1 Protocol at /sparql, the Graph Store Protocol at /store, a
JSON API under /api/ and the workbench at /. A FILE is an ontology, a protocol or
a file of constraints, and is read again whenever it is saved.

The server listens on loopback and is read-only unless flags say otherwise. With
--allow-update on any other address it needs a token, from PARLEY_TOKEN or
--token-file. Updates are held in memory, unless --store gives a store to keep
them in. Ctrl-C stops it, with exit code 0.`,
		Example: `  parley serve fixtures/hospital.ttl
  parley serve library/ --addr 127.0.0.1:0 --allow-update
  parley serve --store kb.db --allow-update`,
		Annotations: map[string]string{runsUntilStopped: "yes"},
	}
	s := &serving{job: newInputJob(cmd), config: server.Config{Limits: server.DefaultLimits()}}
	s.config.Monitor = defaultMonitorLimits()
	flags, config, limits := cmd.Flags(), &s.config, &s.config.Limits
	flags.StringVar(&config.Addr, "addr", "127.0.0.1:7878", "the `host:port` to listen on; port 0 takes a free one")
	flags.BoolVar(&config.AllowUpdate, "allow-update", false, "let requests change the data")
	flags.StringVar(&s.tokenPath, "token-file", "", "read the token that changes need from a `file`")
	flags.StringArrayVar(&config.Hosts, "allow-host", nil, "answer to this host `name` too (repeatable)")
	flags.StringArrayVar(&config.Origins, "allow-origin", nil, "let the pages of an `origin`, such as https://example.org, call the server (repeatable)")
	addMonitorChoices(flags, &config.Monitor)
	s.reasoning = addReasoning(cmd)
	s.logFormat = addChoice(cmd, "log-format", "how to write the log on standard error", "text", "json")
	s.logLevel = addChoice(cmd, "log-level", "the least that is logged", "info", "warn")
	underHeading(cmd, inputHeading, func() {
		addNamed(flags, &s.options)
		s.graphs = addGraphs(cmd)
	})
	underHeading(cmd, limitsHeading, func() {
		flags.Var((*size)(&limits.MaxBody), "max-body", "size of a request")
		flags.DurationVar(&limits.MaxTime, "max-time", limits.MaxTime, "`time` that a request may wait and work")
		flags.Var((*count)(&limits.MaxConcurrent), "max-concurrent", "queries at work at once")
		flags.Var((*count)(&limits.MaxWaiting), "max-waiting", "requests that may wait for their turn, or follow events")
		flags.Var((*count)(&limits.MaxWorkspaces), "max-workspaces", "scratch workspaces")
		flags.DurationVar(&limits.WorkspaceLife, "workspace-life", limits.WorkspaceLife, "`time` that an unused scratch workspace is kept")
		flags.DurationVar(&limits.ClientTimeout, "client-timeout", limits.ClientTimeout, "`time` that a client may take to send a request, or leave an answer unread")
		addMaxLayout(flags, &limits.MaxLayout)
		addMaxPixels(flags, &limits.MaxPixels)
		addQueryLimits(flags, "query", &limits.MaxMemory, &s.options.Limits)
		addMonitorLimits(flags, &config.Monitor)
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if err := s.settle(files); err != nil {
			return err
		}
		if s.config.AllowUpdate {
			s.store.use = holdsStore
		}
		store, err := s.store.open(cmd.Context())
		if err != nil {
			return err
		}
		defer s.store.close()
		s.config.Reasoner.Store = store
		web, err := server.New(cmd.Context(), s.config)
		if err != nil {
			return err
		}
		// Whatever is logged, a script that asked for port 0 must learn which it got.
		if s.logLevel.value != "info" {
			complain("parley: listening on %s", web.URL())
		}
		return web.Run(cmd.Context())
	}
	return cmd
}

func (s *serving) settle(files []string) (err error) {
	config, limits := &s.config, s.config.Limits
	if min(limits.MaxTime, limits.ClientTimeout, limits.WorkspaceLife) < time.Millisecond {
		return usagef("--max-time, --client-timeout and --workspace-life must each be 1ms or more")
	}
	if err := s.settleReasoning(s.reasoning.value); err != nil {
		return err
	}
	s.settleGraphs(s.graphs)
	config.Paths, config.Log, config.Workbench = files, s.logger(), workbench.Handler()
	if config.Reasoner, err = s.settledOptions(); err != nil {
		return err
	}
	config.Token, err = s.token()
	return err
}

func (s *serving) logger() *slog.Logger {
	options := &slog.HandlerOptions{}
	if s.logLevel.value == "warn" {
		options.Level = slog.LevelWarn
	}
	if s.logFormat.value == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (s *serving) token() (string, error) {
	if s.tokenPath == "" {
		return strings.TrimSpace(os.Getenv(tokenVariable)), nil
	}
	file, err := os.Open(s.tokenPath)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(load.Text(file))
	token := strings.TrimSpace(string(text))
	if err == nil && (token == "" || strings.ContainsAny(token, "\r\n")) {
		err = usagef("%s must hold a token, on one line", s.tokenPath)
	}
	return token, err
}
