package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/report"
)

const (
	exitDone      = 0
	exitNo        = 1
	exitBadInput  = 2
	exitUndecided = 3
	// These two are what a shell reports for SIGINT and SIGPIPE.
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// answer ends a command that did its work, but whose answer is not yes.
type answer struct {
	code int
	// message is empty if the output says it all.
	message string
}

func (a *answer) Error() string { return a.message }

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// conclude tells the user what went wrong, if anything, and returns the exit code.
func conclude(cmd *cobra.Command, err error) int {
	switch {
	case err == nil:
		return exitDone
	case isClosedPipe(err):
		return exitClosedPipe
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	if a, ok := errors.AsType[*answer](err); ok {
		if a.message != "" {
			complain("parley: %s", a.message)
		}
		return a.code
	}
	if mistakes, ok := errors.AsType[finding.List](err); ok {
		remark(mistakes)
		if mistakes.Has(finding.Inconsistent) {
			return exitNo
		}
		return exitBadInput
	}
	explain(cmd, withProtocolHint(cmd, err))
	return exitBadInput
}

// isClosedPipe reports whether the output's reader has left, as head does. A broken connection has the same number, but no path.
func isClosedPipe(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && errors.Is(failure, errClosedPipe)
}

func explain(cmd *cobra.Command, err error) {
	if fault, ok := errors.AsType[*rdf.SyntaxError](err); ok {
		complain("%s", err)
		showExcerpt(fault)
		return
	}
	message := err.Error()
	if _, isList := errors.AsType[*owl.UnmappedError](err); isList {
		// It quotes the user's text, so each line break is its own.
		for line := range strings.SplitSeq("parley: "+message, "\n") {
			complain("%s", line)
		}
		return
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		// The name of the system call is of no use to the reader.
		message = strings.Replace(message, failure.Error(), failure.Path+": "+failure.Err.Error(), 1)
	}
	if !cmd.HasParent() {
		// Cobra's suggestions for a mistyped command come on lines of their own.
		message = strings.Join(strings.Fields(message), " ")
	}
	complain("parley: %s", message)
	if _, misused := errors.AsType[usageError](err); misused || !cmd.HasParent() {
		complain("Run '%s --help' for usage.", cmd.CommandPath())
	}
}

func showExcerpt(fault *rdf.SyntaxError) {
	if fault.Excerpt == "" {
		return
	}
	line := []rune(strings.ReplaceAll(fault.Excerpt, "\t", " "))
	before := report.Printable(string(line[:min(fault.Caret, len(line))]))
	complain("  %s", string(line))
	complain("  %s^", strings.Repeat(" ", uniseg.StringWidth(before)))
}

// complain writes a line on standard error.
func complain(format string, args ...any) {
	fmt.Fprintln(os.Stderr, report.Printable(fmt.Sprintf(format, args...)))
}

func remark(findings finding.List) {
	// There is nowhere left to say that standard error failed.
	_ = report.Remarks(os.Stderr, findings, report.Options{Color: wantsColor(os.Stderr)})
}
