package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/internal/version"
)

const host = runtime.GOOS + "/" + runtime.GOARCH

// TestInstalling takes a tagged copy of the checkout through each way to get Parley.
func TestInstalling(t *testing.T) {
	if testing.Short() || !slices.Contains(allTargets, host) {
		t.Skip("it builds a release for this machine")
	}
	for _, program := range []string{"git", "tar"} {
		if _, err := exec.LookPath(program); err != nil {
			sharedtest.Missing(t, err)
		}
	}
	// With a release's flags, each package is compiled once for all these builds.
	t.Setenv("GOFLAGS", "-trimpath -ldflags=-s")
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	origin := taggedCopy(t)
	t.Run("archive", func(t *testing.T) { testArchive(t, origin) })
	t.Run("clone", func(t *testing.T) {
		source, bin := clone(t, origin), t.TempDir()
		t.Setenv("GOBIN", bin)
		execute(t, source, "go", "install", command)
		check(t, os.RemoveAll(source))
		testBinary(t, filepath.Join(bin, "parley"))
	})
	t.Run("versions", func(t *testing.T) { testVersions(t, clone(t, origin)) })
}

func testArchive(t *testing.T, origin string) {
	first, second, unpacked := t.TempDir(), t.TempDir(), t.TempDir()
	check(t, release(t.Context(), origin, first, []string{host}, io.Discard))
	t.Setenv("GOFLAGS", "-buildvcs=false -tags=mine")
	t.Setenv("CGO_ENABLED", "1")
	check(t, release(t.Context(), clone(t, origin), second, []string{host}, io.Discard))

	top, extension := "parley_"+version.Latest+"_"+runtime.GOOS+"_"+runtime.GOARCH, ".tar.gz"
	if runtime.GOOS == "windows" {
		extension = ".zip"
	}
	archive := read(t, first, top+extension)
	if !bytes.Equal(archive, read(t, second, top+extension)) {
		t.Error("another clone, with other settings, gives another archive")
	}
	if got, want := read(t, first, "SHA256SUMS"), fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), top+extension); string(got) != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}

	execute(t, unpacked, "tar", "-xf", filepath.Join(first, top+extension))
	unpacked = filepath.Join(unpacked, top)
	parley, err := exec.LookPath(filepath.Join(unpacked, "parley"))
	check(t, err)
	testBinary(t, parley)
	expect(t, execute(t, unpacked, parley, "compare", "fixtures/hospital.ttl"), "P1 is ECR to P2")
	expect(t, string(read(t, unpacked, "docs", "commands.md")), "## compare")
	expect(t, string(read(t, unpacked, "licenses", "workbench.txt")), "preact")
	expect(t, string(read(t, unpacked, "licenses", "go", "LICENSE")), "The Go Authors")
	info, err := buildinfo.ReadFile(parley)
	check(t, err)
	expect(t, info.String(), "CGO_ENABLED=0")
	for _, linked := range info.Deps {
		if texts, err := os.ReadDir(filepath.Join(unpacked, "licenses", linked.Path)); len(texts) == 0 {
			t.Errorf("no licence for %s: %v", linked.Path, err)
		}
	}
}

func testVersions(t *testing.T, source string) {
	reports := func(want string, flags ...string) {
		t.Helper()
		got := execute(t, source, "go", slices.Concat([]string{"run"}, flags, []string{command, "--version"})...)
		if got != "parley version "+version.Latest+want+"\n" {
			t.Errorf("go run %v: %q, want the suffix %q", flags, got, want)
		}
	}
	reports("+dev") // go run, like -buildvcs=false, records no commit.
	commit(t, source)
	head := execute(t, source, "git", "rev-parse", "HEAD")[:12]
	reports("+dev."+head, "-buildvcs=true")

	execute(t, source, "git", "tag", "v1.99.0")
	err := release(t.Context(), source, t.TempDir(), []string{host}, io.Discard)
	expect(t, fmt.Sprint(err), "the tag says 1.99.0, but CHANGELOG.md")
	execute(t, source, "git", "tag", "--delete", "v1.99.0")

	write(t, filepath.Join(source, "README.md"), "changed")
	reports("+dev."+head+".dirty", "-buildvcs=true")
}

// taggedCopy returns a repository of the files as they are now, committed or not.
func taggedCopy(t *testing.T) string {
	t.Helper()
	origin := t.TempDir()
	check(t, fs.WalkDir(os.DirFS(sharedtest.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "dist", "web", "testdata"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != ".git":
			write(t, filepath.Join(origin, name), string(read(t, sharedtest.Root(), name)))
		}
		return nil
	}))
	execute(t, origin, "git", "init")
	commit(t, origin)
	execute(t, origin, "git", "tag", "v"+version.Latest)
	return origin
}

func commit(t *testing.T, repository string) {
	t.Helper()
	execute(t, repository, "git", "add", ".")
	execute(t, repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--allow-empty", "--message=Test")
}

// clone asks for CRLF, as Git for Windows does.
func clone(t *testing.T, origin string) string {
	t.Helper()
	source, address := t.TempDir(), url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(origin), "/")}
	execute(t, source, "git", "clone", "--config", "core.autocrlf=true", address.String(), ".")
	return source
}

// execute returns a program's standard output.
func execute(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(stdout)
}

func expect(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in:\n%.1000s", part, text)
	}
}
