//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

func hospitalPath() string { return filepath.Join(sharedtest.Root(), "fixtures", "hospital.ttl") }

// onTerminal starts parley with its output on a terminal, and returns the other end of that.
func onTerminal(t *testing.T, stdin io.Reader, env []string, args ...string) (*exec.Cmd, *bufio.Reader) {
	t.Helper()
	screen, terminal, err := pty.Open()
	if err != nil {
		sharedtest.Missing(t, err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	defer terminal.Close()
	cmd := exec.CommandContext(t.Context(), "parley", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, terminal, terminal
	cmd.Env = append(append(os.Environ(), "TERM=xterm", "NO_COLOR="), env...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd, bufio.NewReader(screen)
}

// finish returns the rest of what a command shows, and its exit code.
func finish(cmd *exec.Cmd, screen io.Reader) (string, int) {
	shown, _ := io.ReadAll(screen) // A terminal that has closed reads as an error.
	return string(shown), exitCode(cmd.Wait())
}

func TestColorNeedsATerminalAndConsent(t *testing.T) {
	for env, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		shown, code := finish(onTerminal(t, nil, []string{env}, "compare", hospitalPath()))
		if code != 0 || !strings.Contains(shown, "P1 is ECR to P2") || strings.Contains(shown, "\x1b[1;32m") != want {
			t.Errorf("with %s: exit code %d, want colour %t in:\n%q", env, code, want, shown)
		}
	}
}

func TestRDFCannotControlATerminal(t *testing.T) {
	for _, syntax := range []string{"turtle", "ntriples", "rdfxml"} {
		input := strings.NewReader(`<urn:x:s> <urn:x:p> "before\u009B2Jafter" .`)
		shown, code := finish(onTerminal(t, input, nil, "reason", "-", "--to", syntax))
		if code != 0 || !strings.Contains(shown, "2Jafter") || strings.ContainsRune(shown, '\u009b') {
			t.Errorf("%s: exit code %d, output %q", syntax, code, shown)
		}
	}
}

// interruptAt waits for the progress display to name a phase, and then presses Ctrl-C.
func interruptAt(t *testing.T, phase string, stdin io.Reader, args ...string) {
	t.Helper()
	folder := t.TempDir()
	result := filepath.Join(folder, "result.ttl")
	if err := os.WriteFile(result, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd, screen := onTerminal(t, stdin, nil, append(args, "-o", result)...)
	for line := ""; !strings.HasPrefix(line, phase); {
		var err error
		if line, err = screen.ReadString('\r'); err != nil {
			t.Fatalf("no progress showed %s; the last line was %q", phase, line)
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if shown, code := finish(cmd, screen); code != exitInterrupted || !strings.HasSuffix(shown, "\r\x1b[K") {
		t.Errorf("exit code %d and %q, want %d and a cleared line", code, shown, exitInterrupted)
	}
	kept, _ := os.ReadFile(result)
	if files, _ := os.ReadDir(folder); string(kept) != "earlier" || len(files) != 1 {
		t.Errorf("the output holds %q, among %v; want it untouched and alone", kept, files)
	}
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	t.Parallel()
	stdin, silent, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	defer silent.Close()
	interruptAt(t, "loading", stdin, "reason", "-")
}

func TestHangUpLeavesNoDraft(t *testing.T) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("under nohup there is no hang-up")
	}
	folder := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "parley", "reason", "-", "-o", filepath.Join(folder, "result.ttl"))
	stdin, err := cmd.StdinPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the command has begun to read, and has its draft, when it returns.
	_, err = stdin.Write(bytes.Repeat([]byte("# comment\n"), 1<<17))
	if err := errors.Join(err, cmd.Process.Signal(syscall.SIGHUP)); err != nil {
		t.Fatal(err)
	}
	code := exitCode(cmd.Wait())
	if files, _ := os.ReadDir(folder); code != exitInterrupted || len(files) > 0 {
		t.Errorf("exit code %d, leaving %v", code, files)
	}
}

func TestResultSparesTheFileBehindStandardInput(t *testing.T) {
	const text = "<urn:x:s> <urn:x:p> <urn:x:o> .\n"
	path := filepath.Join(t.TempDir(), "data.nt")
	for args, want := range map[string]int{"reason --inferred-only": exitBadInput, "reason": exitDone} {
		err := os.WriteFile(path, []byte(text), 0o600)
		code := exitCode(exec.CommandContext(t.Context(), "sh", "-c", "parley "+args+` - -o "$0" <"$0"`, path).Run())
		if kept, _ := os.ReadFile(path); err != nil || code != want || !strings.Contains(string(kept), text) {
			t.Errorf("%s: exit code %d, leaving %q (%v)", args, code, kept, err)
		}
	}
}

func TestInterruptWhileReasoning(t *testing.T) {
	t.Parallel()
	rules := filepath.Join(t.TempDir(), "slow.swrl")
	// Every four of the thousand numbers are tried, and none will do.
	const slow = "n(?a, ?w) ^ n(?b, ?x) ^ n(?c, ?y) ^ n(?d, ?z) ^ swrlb:add(?sum, ?w, ?x, ?y, ?z) ^ swrlb:lessThan(?sum, 0) -> n(?a, ?sum)"
	if err := os.WriteFile(rules, []byte(slow), 0o600); err != nil {
		t.Fatal(err)
	}
	var data bytes.Buffer
	for i := range 1000 {
		fmt.Fprintf(&data, "<urn:x#i%d> <urn:x#n> %d .\n", i, i)
	}
	interruptAt(t, "reasoning", &data, "reason", "-", "--rules", rules)
}

func TestClosedPipeIsQuiet(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	_ = reader.Close()
	defer writer.Close()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "parley", "compare", hospitalPath())
	cmd.Stdout, cmd.Stderr = writer, &stderr
	_ = cmd.Run()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE || stderr.Len() > 0 {
		t.Errorf("%v, and %q on standard error; want the usual silent end by SIGPIPE", cmd.ProcessState, &stderr)
	}
}

func TestAPictureIsKeptFromATerminal(t *testing.T) {
	shown, code := finish(onTerminal(t, nil, nil, "draw", hospitalPath(), "--format", "png"))
	if code != 2 || !strings.Contains(shown, "would garble the terminal") || strings.Contains(shown, "IHDR") {
		t.Errorf("exit code %d, showing %.200q", code, shown)
	}
}
