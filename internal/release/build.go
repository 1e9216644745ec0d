package main

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/internal/version"
)

const command = "./cmd/parley"

// shipped are the files and folders that go beside the binary: the manual, its examples, and the definitions that it links to.
var shipped = []string{
	"README.md", "CHANGELOG.md", "docs", "fixtures",
	"cmd/parley/internal/server/openapi.yaml", "reasoner/internal/commont/commont.swrl", "reasoner/internal/commont/commont.ttl",
}

// checkout is the source, and the platform to build it for.
type checkout struct{ root, system, processor string }

// environment overrides those of the user's settings that would change the binary.
func (c checkout) environment() []string {
	return append(os.Environ(), "GOOS="+c.system, "GOARCH="+c.processor, "CGO_ENABLED=0",
		"GOFLAGS=-trimpath", "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140=off", "GOWORK=off")
}

func (c checkout) goCommand(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.root, c.environment(), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(stdout)), nil
}

func (c checkout) archive(ctx context.Context) (file, error) {
	binary, err := c.build(ctx)
	if err != nil {
		return file{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(binary.data))
	if err != nil {
		return file{}, err
	}
	built := version.Of(info)
	if number, _, _ := strings.Cut(strings.Replace(built, "-", "+", 1), "+"); number != version.Latest {
		return file{}, fmt.Errorf("the tag says %s, but CHANGELOG.md and internal/version say %s", built, version.Latest)
	}
	manual, err := c.manual()
	if err != nil {
		return file{}, err
	}
	licenses, err := c.licenses(ctx)
	if err != nil {
		return file{}, err
	}
	b := bundle{
		name:  strings.Join([]string{"parley", built, c.system, c.processor}, "_"),
		time:  commitTime(info),
		files: slices.Concat([]file{binary}, manual, licenses),
	}
	if c.system == "windows" {
		return b.zip()
	}
	return b.tarGzip()
}

func (c checkout) build(ctx context.Context) (file, error) {
	scratch, err := os.MkdirTemp("", "parley-release")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(scratch)
	name := "parley"
	if c.system == "windows" {
		name += ".exe"
	}
	// A stack trace needs neither the symbol table nor DWARF, which -s leaves out.
	if _, err := c.goCommand(ctx, "build", "-buildvcs=true", "-ldflags=-s", "-o", filepath.Join(scratch, name), command); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(filepath.Join(scratch, name))
	return file{name: name, data: data, isProgram: true}, err
}

// commitTime is, without a commit, the earliest time that a zip file can hold.
func commitTime(info *buildinfo.BuildInfo) time.Time {
	for _, setting := range info.Settings {
		if when, err := time.Parse(time.RFC3339, setting.Value); err == nil && setting.Key == "vcs.time" {
			return when.UTC()
		}
	}
	return time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
}

// manual reads what is shipped, but for the hidden files that editors and file managers leave.
func (c checkout) manual() (files []file, err error) {
	source := os.DirFS(c.root)
	for _, top := range shipped {
		err := fs.WalkDir(source, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(name, "/.") {
				return err
			}
			data, err := fs.ReadFile(source, name)
			files = append(files, file{name: name, data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
