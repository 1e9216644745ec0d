package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

// separateModule holds the whole program of docs/library.md.
const separateModule = "cmd/parley/testdata/module/"

// TestManualModule builds the files that the page shows as a module of their own, and compares what the
// program prints with the block that follows it. Such a module may download go.mod files that the checkout never needs.
func TestManualModule(t *testing.T) {
	blocks := manualPage{"docs/library.md", projectFile(t, "docs/library.md")}.blocks()
	shown := func(name string) int {
		i := slices.IndexFunc(blocks, func(b codeBlock) bool { return b.source == separateModule+name })
		if i < 0 {
			t.Fatalf("the page does not show %s", name)
		}
		return i
	}
	text := func(i int) string { return strings.Join(blocks[i].lines, "\n") + "\n" }

	dir := t.TempDir()
	// With the checkout's sums, the go command has no need of the checksum database.
	for name, content := range map[string]string{"go.mod": text(shown("go.mod")), "main.go": text(shown("main.go")), "go.sum": projectFile(t, "go.sum")} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runGo := func(args ...string) string {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Stderr = dir, &stderr
		cmd.Env = append(cmd.Environ(), "GOWORK=off")
		stdout, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
		}
		return string(stdout)
	}
	runGo("mod", "edit", "-replace", "github.com/parley-reasoner/parley="+sharedtest.Root())
	got := runGo("run", "-mod=mod", ".", filepath.Join(sharedtest.Root(), "fixtures", "sale.ttl"))
	if want := text(shown("main.go") + 1); got != want {
		t.Errorf("the program printed:\n%s\nbut the page shows:\n%s", got, want)
	}
}
