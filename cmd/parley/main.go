// Parley reasons over RDF and OWL, and relates agent communication protocols.
//
// Run "parley help" for its commands; docs/commands.md is the reference.
package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/internal/version"
)

func main() {
	deferCollection()
	os.Exit(run(os.Args[1:]))
}

// runsUntilStopped marks a command for which a signal is the usual end, and which takes the time that it needs.
const runsUntilStopped = "runs-until-stopped"

// run executes a command line, and returns its exit code.
func run(args []string) int {
	// grace is how long an interrupted command gets to tidy up.
	const grace = 300 * time.Millisecond
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	root := newRoot()
	if err := checkURLs(args); err != nil {
		return conclude(root, err)
	}
	root.SetArgs(args)
	cmd, _, _ := root.Find(args) // Executing reports an unknown one.
	if err := checkDashes(cmd, args); err != nil {
		return conclude(cmd, err)
	}
	if cmd.Annotations[runsUntilStopped] != "" {
		context.AfterFunc(ctx, stop) // A second signal ends the process at once.
		return conclude(root.ExecuteContextC(ctx))
	}
	done := make(chan int, 1)
	go func() {
		cmd, err := root.ExecuteContextC(ctx)
		done <- conclude(cmd, cmp.Or(ctx.Err(), err))
	}()
	select {
	case code := <-done:
		return code
	case <-ctx.Done():
	}
	// The command may be waiting for input, and so not hear.
	select {
	case <-done:
	case <-time.After(grace):
	}
	return exitInterrupted
}

// stopSignals are those on which a command tidies up. Listening for a hang-up that is ignored would undo nohup.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "parley",
		Short: "An RDF and OWL reasoner that understands agent communication protocols",
		Long: `Parley is an RDF and OWL reasoner that understands agent communication protocols.
It works out what each path through a protocol brings about, and says how two
protocols relate.

Exit codes: 0 done; 1 the answer is no; 2 bad usage, bad input or a limit
passed; 3 --expect is undecided.`,
		Example: `  parley init study
  parley compare study`,
		Version:       version.Running(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, files []string) error {
			if cmd.Name() == cobra.ShellCompRequestCmd {
				completeNoFiles(cmd.Root())
			}
			return checkURLs(files) // A flag without its value may have taken --store or --nats for one.
		},
	}
	root.SetUsageFunc(printUsage)
	root.SetFlagErrorFunc(flagError)
	addGroup(root, "Protocols", newInit(), newCompare(), newCatalog(), newTraces(), newCheck(), newDraw(), newMonitor())
	addGroup(root, "Ontologies", newReason(), newClassify(), newExplain(), newQuery(), newUpdate(), newConvert())
	addGroup(root, "Stores and servers", newLoad(), newServe())
	addHelpAndCompletion(root)
	return root
}

// checkURLs refuses a misplaced URL before any error can repeat its password.
func checkURLs(args []string) error {
	switch {
	case hasStrayAddress(args):
		return errStrayAddress
	case hasStrayBroker(args):
		return usagef("a broker's URL goes after monitor's --nats, and a list of them has no spaces")
	}
	return nil
}
