// Release builds Parley's archives, as docs/install.md describes.
//
//	go run ./internal/release [-o FOLDER] [OS/ARCH...]
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// allTargets are built unless others are named.
var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	folder := flag.String("o", "", "the `folder` to write in (default dist, in the checkout)")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "Usage: go run ./internal/release [-o FOLDER] [OS/ARCH...]\n\nBy default it builds %s.\n\n", strings.Join(allTargets, ", "))
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(*folder, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(folder string, targets []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	root, err := checkout{}.goCommand(ctx, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		targets = allTargets
	}
	return release(ctx, root, cmp.Or(folder, filepath.Join(root, "dist")), targets, os.Stdout)
}

// release writes an archive for each target and a list of their checksums, and logs their paths.
func release(ctx context.Context, root, folder string, targets []string, log io.Writer) error {
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("%q is no target: choose among %s", target, strings.Join(allTargets, ", "))
		}
	}
	// Nothing is written until all is built, since a new file in the checkout would make the next build dirty.
	var outputs []file
	var sums bytes.Buffer
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		system, processor, _ := strings.Cut(target, "/")
		archive, err := checkout{root, system, processor}.archive(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintln(log, filepath.Join(folder, archive.name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
		outputs = append(outputs, archive)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, output := range append(outputs, file{name: "SHA256SUMS", data: sums.Bytes()}) {
		if err := os.WriteFile(filepath.Join(folder, output.name), output.data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
