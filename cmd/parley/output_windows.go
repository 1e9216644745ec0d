package main

import (
	"cmp"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

const errClosedPipe = windows.ERROR_NO_DATA

// obeysEscapes asks a console to show colours, and reports whether it will.
func obeysEscapes(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// replacement returns an output that takes the place of a file once it is whole.
// The library that does this elsewhere does not build for Windows.
func replacement(path string) (*output, error) {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return nil, err
	}
	commit := func() error {
		if err := cmp.Or(file.Sync(), file.Close()); err != nil {
			return err
		}
		return os.Rename(file.Name(), path)
	}
	return &output{file: file, commit: commit, discard: func() { remove(file) }, replaces: true}, nil
}
