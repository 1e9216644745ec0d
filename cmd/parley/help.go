package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The headings under which help lists the flags that are not a command's own.
const (
	inputHeading  = "Input"
	limitsHeading = "Limits"
	headingKey    = "heading"
)

// underHeading lists the flags that add defines under a heading of their own.
func underHeading(cmd *cobra.Command, heading string, add func()) {
	flags, before := cmd.Flags(), 0
	flags.SortFlags = false // They are then visited in the order of their definition.
	flags.VisitAll(func(*pflag.Flag) { before++ })
	add()
	flags.VisitAll(func(f *pflag.Flag) {
		if before--; before < 0 {
			f.Annotations = map[string][]string{headingKey: {heading}}
		}
	})
}

// addGroup adds commands that help lists under a heading.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
	}
	root.AddCommand(commands...)
}

// addHelpAndCompletion adds cobra's own commands, which would take an unknown topic or shell for a success.
func addHelpAndCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				if _, _, err := root.Find(topic); err != nil {
					return usagef("there is no command %q: parley help lists them", topic[0])
				}
				return nil
			}
		case "completion":
			cmd.Short, cmd.Args = "Print a script that completes commands and flags in a shell", nil
			cmd.RunE = func(*cobra.Command, []string) error { return usagef("give a shell: bash, zsh, fish or powershell") }
		}
	}
}

// printUsage is code, since with text/template the linker must keep every exported method of every library.
func printUsage(cmd *cobra.Command) error {
	var text strings.Builder
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "Usage:\n  %s COMMAND\n", cmd.CommandPath())
	} else {
		fmt.Fprintf(&text, "Usage:\n  %s\n", cmd.UseLine())
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
	}
	rest := &cobra.Group{Title: "Commands"}
	for _, group := range cmd.Groups() {
		listCommands(&text, cmd, group)
		rest.Title = "Other commands"
	}
	listCommands(&text, cmd, rest)
	listFlags(&text, cmd.Flags())
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "\nRun '%s COMMAND --help' for a command's flags and examples.\n", cmd.CommandPath())
	}
	_, err := io.WriteString(cmd.OutOrStderr(), text.String())
	return err
}

func listCommands(text *strings.Builder, parent *cobra.Command, group *cobra.Group) {
	var rows strings.Builder
	for _, cmd := range parent.Commands() {
		if cmd.GroupID == group.ID && cmd.IsAvailableCommand() {
			fmt.Fprintf(&rows, "  %-*s %s\n", cmd.NamePadding(), cmd.Name(), cmd.Short)
		}
	}
	if rows.Len() > 0 {
		fmt.Fprintf(text, "\n%s:\n%s", group.Title, &rows)
	}
}

func listFlags(text *strings.Builder, flags *pflag.FlagSet) {
	const ownHeading, width = "Flags", 100
	for _, heading := range []string{ownHeading, inputHeading, limitsHeading} {
		group := pflag.FlagSet{SortFlags: true}
		flags.VisitAll(func(f *pflag.Flag) {
			if cmp.Or(strings.Join(f.Annotations[headingKey], ""), ownHeading) == heading {
				group.AddFlag(f)
			}
		})
		if group.HasFlags() {
			fmt.Fprintf(text, "\n%s:\n%s", heading, group.FlagUsagesWrapped(width))
		}
	}
}
