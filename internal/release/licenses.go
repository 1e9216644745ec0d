package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenseName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|authors)([-_][a-z0-9]+)*(\.txt|\.md)?$`)

// licensesElsewhere are, for a module, the texts that their name or place does not give away.
var licensesElsewhere = map[string]string{
	"github.com/golang/freetype": "licenses/ftl.txt",
	"golang.org/x/image":         "font/gofont/ttfs/README",
}

// workbenchLicenses are those of the JavaScript that the binary embeds.
const workbenchLicenses = "cmd/parley/internal/server/workbench/assets/licenses.txt"

// licenses reads the terms of all that is in the binary, into a folder for each module.
func (c checkout) licenses(ctx context.Context) (files []file, err error) {
	sources, err := c.moduleLicenses(ctx)
	if err != nil {
		return nil, err
	}
	goRoot, err := c.goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	sources["go/LICENSE"] = filepath.Join(goRoot, "LICENSE")
	sources["workbench.txt"] = filepath.Join(c.root, workbenchLicenses)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		data, err := os.ReadFile(sources[name])
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: path.Join("licenses", name), data: data})
	}
	return files, nil
}

// moduleLicenses maps a name in the archive to the path of each licence that covers a linked package.
func (c checkout) moduleLicenses(ctx context.Context) (map[string]string, error) {
	const format = "{{with .Module}}{{.Main}}\t{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}"
	packages, err := c.goCommand(ctx, "list", "-deps", "-f", format, command)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for line := range strings.SplitSeq(packages, "\n") {
		fields := strings.Split(line, "\t")
		isOurs, module, root, imported := fields[0] == "true", fields[1], fields[2], fields[3]
		names, err := licensesAbove(root, path.Clean("."+strings.TrimPrefix(imported, module)))
		if err != nil {
			return nil, err
		}
		if len(names) == 0 && !isOurs {
			return nil, fmt.Errorf("%s has no licence that lets it be shipped", imported)
		}
		if name, found := licensesElsewhere[module]; found {
			names = append(names, name)
		}
		for _, name := range names {
			sources[path.Join(module, name)] = filepath.Join(root, name)
		}
	}
	return sources, nil
}

// licensesAbove lists the licences in a folder of a module, and in each from there up to its root.
func licensesAbove(root, folder string) (names []string, err error) {
	for ; ; folder = path.Dir(folder) {
		entries, err := os.ReadDir(filepath.Join(root, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenseName.MatchString(entry.Name()) {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
		if folder == "." {
			return names, nil
		}
	}
}
