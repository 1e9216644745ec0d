package main

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// output is where a result goes.
type output struct {
	file *os.File
	// commit makes what was written the result, and discard tidies up whether or not it ran.
	commit  func() error
	discard func()
	// replaces says that file is a temporary one, which commit puts in the place of another.
	replaces bool
	// compresses says that the file's name asks for gzip.
	compresses bool
}

func openOutput(ctx context.Context, path string) (*output, error) {
	out, err := outputAt(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, failure.Err)
	} else if err != nil {
		return nil, err
	}
	_, out.compresses = cutGzip(path)
	if out.replaces {
		// An interrupted command may not get as far as discard.
		context.AfterFunc(ctx, func() { remove(out.file) })
	}
	return out, nil
}

// remove closes a file first, as Windows requires.
func remove(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}

// cutGzip returns a path without its ".gz", in either case, and whether it had one.
func cutGzip(path string) (inner string, found bool) {
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(path, extension), true
	}
	return path, false
}

func outputAt(path string) (*output, error) {
	if path == "" || path == "-" {
		return stream(os.Stdout), nil
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replacement(linkTarget(path))
	} else if err != nil {
		return nil, err
	}
	// Replacing the file behind /dev/stdout would undo the shell's >>.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := standard.Stat(); err == nil && os.SameFile(info, own) {
			return stream(standard), nil
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() {
		_ = file.Close() // Opening it showed that it is not write-protected.
		return replacement(linkTarget(path))
	}
	return &output{file: file, commit: file.Close, discard: func() { _ = file.Close() }}, nil
}

func stream(file *os.File) *output {
	return &output{file: file, commit: func() error { return nil }, discard: func() {}}
}

// linkTarget follows symbolic links, even to a file that does not exist yet, so
// that the file is replaced and the link kept. The links must not form a loop.
func linkTarget(path string) string {
	folder, name := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder, path = resolved, filepath.Join(resolved, name)
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(target) {
		target = folder + string(filepath.Separator) + target
	}
	return linkTarget(target)
}

func (o *output) fill(write writer) error {
	if err := o.write(write); err != nil {
		return err
	}
	return o.commit()
}

func (o *output) write(write writer) error {
	if o.compresses {
		packed := gzip.NewWriter(o.file)
		if err := write(packed, false); err != nil {
			return err
		}
		return packed.Close()
	}
	if !isTerminal(o.file) {
		return write(o.file, false)
	}
	// RDF's syntaxes leave the C1 controls unescaped, and some terminals obey them.
	screen := transform.NewWriter(o.file, runes.Map(func(r rune) rune {
		if r >= 0x80 && r < 0xA0 {
			return '\uFFFD'
		}
		return r
	}))
	return errors.Join(write(screen, wantsColor(o.file)), screen.Close())
}

// sameFile reports whether an output would replace an input, which may be the file behind standard input.
func sameFile(output, input string) bool {
	written, err := os.Stat(output)
	if err != nil || output == "-" || !written.Mode().IsRegular() {
		return false
	}
	read, err := os.Stat(input)
	if input == "-" {
		read, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(written, read)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// wantsColor follows https://no-color.org.
func wantsColor(file *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && obeysEscapes(file)
}
