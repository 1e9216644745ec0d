// Package servertest has what the tests of the server and of the workbench share: files to serve, and a server that ends with its test.
package servertest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

// Run runs a server until the test has been cleaned up, or stop is called. The test fails if the server does.
func Run(t *testing.T, run func(context.Context) error) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	ended := make(chan error, 1)
	go func() { ended <- run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error("the server ended with", err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// Fixture returns the path of one of the project's fixtures.
func Fixture(name string) string { return filepath.Join(sharedtest.Root(), "fixtures", name) }

// Read returns the text of a file.
func Read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Write saves a text, and returns its path.
func Write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// File saves a text under a name, in a folder of its own.
func File(t *testing.T, name, text string) string {
	t.Helper()
	return Write(t, filepath.Join(t.TempDir(), name), text)
}
