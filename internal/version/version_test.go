package version

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

func TestOnlyACleanTagIsARelease(t *testing.T) {
	for stamp, want := range map[string]string{
		"v0.1.0":                                     "0.1.0",
		"v0.2.0-rc.1":                                "0.2.0-rc.1",
		"v0.1.0+dirty":                               "0.1.0+dev.dirty",
		"v0.0.0-20260102030405-0123456789ab":         Latest + "+dev.0123456789ab",
		"v0.1.1-0.20260102030405-0123456789ab":       Latest + "+dev.0123456789ab",
		"v0.1.1-0.20260102030405-0123456789ab+dirty": Latest + "+dev.0123456789ab.dirty",
		"(devel)":                                    Latest + "+dev",
		"":                                           Latest + "+dev",
	} {
		got := Of(&debug.BuildInfo{Main: debug.Module{Version: stamp}})
		if got != want || !semver.IsValid("v"+got) {
			t.Errorf("%q: got %q, want the semantic version %q", stamp, got, want)
		}
	}
	if got := Of(nil); got != Latest+"+dev" {
		t.Errorf("without build information: %q", got)
	}
}

func TestDocumentsNameLatest(t *testing.T) {
	for name, pattern := range map[string]string{
		"CHANGELOG.md": `(?m)^## (\S+)`,
		"cmd/parley/internal/server/openapi.yaml": `(?m)^  version: (\S+)`,
	} {
		text, err := os.ReadFile(filepath.Join(sharedtest.Root(), name))
		if err != nil {
			t.Fatal(err)
		}
		if first := regexp.MustCompile(pattern).FindSubmatch(text); first == nil || string(first[1]) != Latest {
			t.Errorf("the first version in %s is %q, and Latest is %s", name, first, Latest)
		}
	}
}
