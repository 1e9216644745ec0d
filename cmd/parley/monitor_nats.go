package main

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

// broker is what the monitor's flags say of NATS.
type broker struct {
	url string
	cluster.Options
}

func (b *broker) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&b.url, "nats", "", "share the messages of the NATS JetStream broker at this `URL` with other workers")
	flags.StringVar(&b.Name, "nats-name", cluster.DefaultName, "the `name` that starts those of the subjects, streams and bucket")
	flags.Var((*count)(&b.Partitions), "nats-partitions", "partitions of the messages, settled by the first worker (default 16)")
	flags.Var((*count)(&b.Replicas), "nats-replicas", "copies that the broker keeps, settled by the first worker (default 1)")
	flags.DurationVar(&b.Takeover, "nats-takeover", 0, "how long the broker waits for a silent worker, settled by the first (default 5s)")
}

// checkBrokerFlags refuses a flag that would have no effect, with --nats or without.
func checkBrokerFlags(flags *pflag.FlagSet) error {
	if !flags.Changed("nats") {
		own := []string{"nats-name", "nats-partitions", "nats-replicas", "nats-takeover"}
		if i := slices.IndexFunc(own, flags.Changed); i >= 0 {
			return usagef("--%s needs --nats URL", own[i])
		}
		return nil
	}
	given := func(name, value string) bool {
		return flags.Changed(name) && flags.Lookup(name).Value.String() == value
	}
	switch {
	case flags.Changed("log"):
		return usagef("give either --log or --nats")
	case flags.Changed("output") || given("format", "text"):
		return usagef("with --nats, events are published as JSON: leave out --output and --format")
	case given("clock", "log"):
		return usagef("with --nats, deadlines go by the broker's clock: leave out --clock")
	case flags.Changed("limit"):
		return usagef("with --nats, there is no summary: leave out --limit")
	}
	return nil
}

// hasStrayBroker reports whether a broker's URL with credentials is anywhere but after --nats. In the text of a query it is data.
func hasStrayBroker(args []string) bool {
	for i, arg := range args {
		isInPlace := strings.HasPrefix(arg, "--nats=") || i > 0 && args[i-1] == "--nats"
		if !isInPlace && strings.Contains(arg, "@") && regexp.MustCompile(`(?i)^([^<"']*[\s=,])?(nats|tls|wss?):/.*@`).MatchString(arg) {
			return true
		}
	}
	return false
}

// work runs a worker until it is stopped.
func (w *watch) work(ctx context.Context, specs []string) error {
	busy := startProgress(ctx)
	m, stats, err := w.openMonitor(ctx, specs, busy)
	if busy.stop(); err != nil {
		return err
	}
	if w.stats {
		printStats(stats)
	}
	w.broker.Records = w.log.Options
	w.broker.Warn = func(err error) { complain("parley: %s", err) }
	worker, err := cluster.Join(ctx, w.broker.url, m, w.broker.Options)
	if err != nil {
		return err
	}
	defer worker.Close()
	complain("parley: %s", worker)
	return worker.Run(ctx)
}
