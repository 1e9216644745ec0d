//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/pgtest"
	"github.com/parley-reasoner/parley/internal/sharedtest"
)

// shownCommand is a line of a console block that starts with "$ ", and the output below it.
type shownCommand struct {
	place, line string
	output      []string
}

func (p manualPage) commands(t *testing.T) (commands []shownCommand) {
	t.Helper()
	program := regexp.MustCompile(`^(parley|curl|go|nats|nats-server|createdb|pg_\w+) `)
	for _, block := range p.blocks() {
		for i, line := range block.lines {
			text, prompted := strings.CutPrefix(line, "$ ")
			last := len(commands) - 1
			switch {
			case block.language != "console":
				if prompted || block.language == "sh" || block.language == "bash" || block.language == "" && program.MatchString(line) {
					t.Fatalf("%s: commands belong in a console block, where they are tested", block.place)
				}
			case prompted:
				commands = append(commands, shownCommand{place: block.place, line: text})
			case i == 0:
				t.Fatalf(`%s: a console block starts with "$ "`, block.place)
			case commands[last].output == nil && goesOn(commands[last].line):
				commands[last].line += "\n" + line
			default:
				commands[last].output = append(commands[last].output, line)
			}
		}
	}
	return commands
}

// goesOn reports whether a command ends in a backslash, or within the quotes of a query.
func goesOn(command string) bool {
	_, query, _ := strings.Cut(command, "--query ")
	return strings.HasSuffix(command, `\`) || strings.Count(query, "'")%2 == 1
}

// goInManual stands between the manual and the go command, which needs the
// checkout but must not write to it. Two commands are cut short: "go test" would
// run this test again, so it is only planned here and run by .ci/run; and the
// benchmark runs its first row once.
const goInManual = `go() (
	here=$PWD verb=$1
	shift && cd "$CHECKOUT" || exit
	case "$verb $1" in
	"test "*) command go test -n "$@" ;;
	"run ./internal/bench") command go run "$@" -runs 1 -only hospital -pellet "" ;;
	"build "*) command go build -o "$here/" "$@" ;;
	"run "* | "install "* | "doc "*) command go "$verb" "$@" ;;
	*) echo "the test of the manual does not know how to run go $verb" && exit 1 ;;
	esac
)
`

// serversInManual starts a command that ends in "&", waits as a reader would until it says that it is ready, and stops it at the end.
const serversInManual = `trap '[ -z "$servers" ] || kill $servers; wait' EXIT
background() {
	log=$(mktemp ./log.XXXXXX)
	"$@" >"$log" 2>&1 &
	servers="$! $servers"
	for _ in $(seq 1200); do
		grep -Eq 'listening|following|Server is ready' "$log" && cat "$log" && return
		kill -0 $! 2>/dev/null || break
		sleep 0.1
	done
	cat "$log" && false
}
`

// ownPorts returns a function that moves a command from the manual's ports to free ones.
func ownPorts(t *testing.T) func(line string) string {
	t.Helper()
	var pairs []string
	for _, shown := range []string{"7878", "7879", "7880", "4222"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		pairs = append(pairs, ":"+shown, ":"+port, "--port "+shown, "--port "+port)
	}
	return func(line string) string {
		if strings.HasPrefix(line, "parley serve ") && !strings.Contains(line, "--addr") {
			line = strings.Replace(line, "serve", "serve --addr 127.0.0.1:7878", 1)
		}
		return strings.NewReplacer(pairs...).Replace(line)
	}
}

// ownDatabase returns the variables that lead to a server of the test's own, if any command needs one.
func ownDatabase(t *testing.T, commands []shownCommand) []string {
	t.Helper()
	if !slices.ContainsFunc(commands, func(c shownCommand) bool { return strings.Contains(c.line, "postgres://") }) {
		return nil
	}
	host, port, _ := net.SplitHostPort(pgtest.New(t).Address)
	return []string{"PGHOST=" + host, "PGPORT=" + port, "PGUSER=" + pgtest.User, "PGPASSWORD=" + pgtest.Password, "PGCONNECT_TIMEOUT=60"}
}

// TestManualCommands runs each page as one shell session beside a copy of
// fixtures/. Output that is shown must match, where a line "…" stands for any
// lines. A command may fail only if the page shows what it says, or its "$?".
func TestManualCommands(t *testing.T) {
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", bin, ".", "github.com/nats-io/nats-server/v2")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, page := range manualPages(t) {
		t.Run(page.name, func(t *testing.T) {
			t.Parallel()
			commands := page.commands(t)
			for i, got := range runShown(t, bin, commands) {
				c := commands[i]
				says := slices.ContainsFunc(c.output, func(line string) bool { return strings.TrimSpace(line) != "…" })
				statusShown := i+1 < len(commands) && commands[i+1].line == "echo $?"
				if !got.succeeded && !says && !statusShown {
					t.Errorf("%s: $ %s\nfailed:\n%s", c.place, c.line, got.output)
				} else if says && !matchesShown(c.output, got.output) {
					t.Errorf("%s: $ %s\nprinted:\n%s\nbut the page shows:\n%s", c.place, c.line, got.output, strings.Join(c.output, "\n"))
				}
			}
		})
	}
}

type shellOutcome struct {
	output    string
	succeeded bool
}

func runShown(t *testing.T, bin string, commands []shownCommand) []shellOutcome {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		sharedtest.Missing(t, err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "fixtures"), os.DirFS(filepath.Join(sharedtest.Root(), "fixtures"))); err != nil {
		t.Fatal(err)
	}
	// After each command come its status between two NULs, and "$?" as it left it.
	var script strings.Builder
	database, move := ownDatabase(t, commands), ownPorts(t)
	for _, c := range commands {
		line, isServer := strings.CutSuffix(move(c.line), " &")
		if isServer {
			line = "background " + line
		}
		fmt.Fprintf(&script, "%s\nstatus=$?; printf '\\0%%d\\0' $status; (exit $status)\n", line)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", goInManual+serversInManual+script.String()+"true")
	shell.Dir = dir
	shell.Env = append(shell.Environ(), "CHECKOUT="+sharedtest.Root(), "GOBIN="+t.TempDir(),
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	shell.Env = append(shell.Env, database...)
	transcript, err := shell.CombinedOutput()
	parts := strings.Split(string(transcript), "\x00")
	if err != nil || len(parts) != 2*len(commands)+1 {
		t.Fatalf("the shell stopped early (%v):\n%s", err, transcript)
	}
	outcomes := make([]shellOutcome, len(commands))
	for i := range outcomes {
		outcomes[i] = shellOutcome{parts[2*i], parts[2*i+1] == "0"}
	}
	return outcomes
}

// matchesShown ignores white space at the end of a line and of the whole.
func matchesShown(shown []string, output string) bool {
	var pattern strings.Builder
	for _, line := range shown {
		if strings.TrimSpace(line) == "…" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(strings.TrimRight(line, " \t")) + `[ \t\r]*\n`)
		}
	}
	return regexp.MustCompile(`^` + pattern.String() + `\s*$`).MatchString(output + "\n\n")
}

func TestManualOutputMatching(t *testing.T) {
	for shown, want := range map[string]bool{
		"a b c": true, "a … c": true, "… b …": true, "… a b … c …": true,
		"a b": false, "b c": false, "a c": false, "c … a": false, "a . c": false, "a b c d": false,
	} {
		if got := matchesShown(strings.Fields(shown), "a\nb \nc\n"); got != want {
			t.Errorf("%q: got %v, want %v", shown, got, want)
		}
	}
}
