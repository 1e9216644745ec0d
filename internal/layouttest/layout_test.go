package layouttest

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

const module = "github.com/parley-reasoner/parley/"

// layers returns the depth of each package that a page lists. A table row whose
// first cell is filled begins the next layer down.
func layers(page string) map[string]int {
	row, name := regexp.MustCompile("(?m)^\\|([^|]*)\\| (`[^|]*)\\|"), regexp.MustCompile("`([^`]+)`")
	depths, depth := map[string]int{}, 0
	for _, cells := range row.FindAllStringSubmatch(page, -1) {
		if strings.TrimSpace(cells[1]) != "" {
			depth++
		}
		for _, quoted := range name.FindAllStringSubmatch(cells[2], -1) {
			depths[quoted[1]] = depth
		}
	}
	return depths
}

// imports returns, for each package, those of the project that it imports outside its tests.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	err := fs.WalkDir(os.DirFS(sharedtest.Root()), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if entry.Name() == "testdata" || entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		found, err := build.ImportDir(filepath.Join(sharedtest.Root(), path), 0)
		if _, isData := errors.AsType[*build.NoGoError](err); isData {
			return nil
		}
		all[path] = nil
		for _, imported := range found.Imports {
			if own, isOurs := strings.CutPrefix(imported, module); isOurs {
				all[path] = append(all[path], own)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func breaches(depths map[string]int, imports map[string][]string) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if depths[name] == 0 {
			found = append(found, name+" is not listed")
		}
		for _, imported := range imports[name] {
			if depths[imported] != 0 && depths[imported] < depths[name] {
				found = append(found, fmt.Sprintf("%s imports %s, which is in a higher layer", name, imported))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(depths)) {
		if _, exists := imports[name]; !exists {
			found = append(found, name+" is listed, but is no package")
		}
	}
	return found
}

func TestImportsPointDown(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(sharedtest.Root(), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, breach := range breaches(layers(string(page)), imports(t)) {
		t.Error("docs/architecture.md:", breach)
	}
}

func TestLibraryPageListsThePublicPackages(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(sharedtest.Root(), "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n## Packages\n")
	public := slices.DeleteFunc(slices.Sorted(maps.Keys(imports(t))), func(name string) bool {
		return strings.HasPrefix(name, "cmd/") || slices.Contains(strings.Split(name, "/"), "internal")
	})
	if diff := cmp.Diff(public, slices.Sorted(maps.Keys(layers(table)))); diff != "" {
		t.Errorf("docs/library.md (-packages +listed):\n%s", diff)
	}
}

func TestBreachesAreFound(t *testing.T) {
	page := "| Top | `a`, `b` | Job |\n| | `gone` | Job |\n| Bottom | `c` | Is used by `a` |\n"
	got := breaches(layers(page), map[string][]string{"a": {"b", "c"}, "b": nil, "c": {"b"}, "new": {"a"}})
	want := []string{"c imports b, which is in a higher layer", "new is not listed", "gone is listed, but is no package"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
