package main

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

// TestOtherSystemsTypeCheck is far cheaper than compiling for them.
func TestOtherSystemsTypeCheck(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		if system == runtime.GOOS {
			continue
		}
		c := checkout{sharedtest.Root(), system, "arm64"}
		config := &packages.Config{Mode: packages.LoadAllSyntax, Context: t.Context(), Dir: c.root, Env: c.environment()}
		loaded, err := packages.Load(config, command)
		if err != nil || len(loaded) != 1 {
			t.Fatalf("%s: loaded %v: %v", system, loaded, err)
		}
		for p := range packages.Postorder(loaded) {
			for _, fault := range p.Errors {
				t.Errorf("%s: %v", system, fault)
			}
		}
	}
}

func TestUnknownTargetIsRefusedAtOnce(t *testing.T) {
	err := release(t.Context(), "absent", t.TempDir(), []string{"linux/amd64", "macos/arm64"}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), `"macos/arm64" is no target`) {
		t.Error(err)
	}
}

func TestZipKeepsNamesModesAndTime(t *testing.T) {
	b := bundle{"top", time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC), []file{
		{name: "parley.exe", data: []byte("MZ"), isProgram: true}, {name: "docs/a.md", data: []byte("text")},
	}}
	archive, err := b.zip()
	check(t, err)
	opened, err := zip.NewReader(bytes.NewReader(archive.data), int64(len(archive.data)))
	check(t, err)
	for _, want := range b.files {
		info, err := fs.Stat(opened, "top/"+want.name)
		check(t, err)
		data, err := fs.ReadFile(opened, "top/"+want.name)
		if err != nil || !bytes.Equal(data, want.data) || info.Mode() != want.mode() || !info.ModTime().Equal(b.time) {
			t.Errorf("%s: %q, %v, %v, %v", want.name, data, info.Mode(), info.ModTime(), err)
		}
	}
}

func TestLicensesAreThoseAboveAPackage(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"License.txt", "NOTICE", "license.go", "a/LICENSE-MIT", "a/b/b.go", "a/b/c/LICENSE", "other/LICENSE"} {
		write(t, filepath.Join(root, name), "")
	}
	got, err := licensesAbove(root, "a/b")
	check(t, err)
	slices.Sort(got)
	if diff := cmp.Diff([]string{"License.txt", "NOTICE", "a/LICENSE-MIT"}, got); diff != "" {
		t.Error(diff)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}
