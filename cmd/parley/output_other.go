//go:build !windows

package main

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

const errClosedPipe = syscall.EPIPE

// obeysEscapes reports whether a file is a terminal that shows colours.
func obeysEscapes(file *os.File) bool { return isTerminal(file) }

// replacement returns an output that takes the place of a file, and its mode, in one step.
func replacement(path string) (*output, error) {
	pending, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return nil, err
	}
	return &output{file: pending.File, commit: pending.CloseAtomicallyReplace, discard: func() { _ = pending.Cleanup() }, replaces: true}, nil
}
