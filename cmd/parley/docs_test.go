package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
)

// manualPage is README.md or a page under docs/.
type manualPage struct{ name, text string }

func manualPages(t *testing.T) []manualPage {
	t.Helper()
	names, err := fs.Glob(os.DirFS(sharedtest.Root()), "docs/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages under docs/: %v", err)
	}
	var pages []manualPage
	for _, name := range append(names, "README.md") {
		pages = append(pages, manualPage{name, projectFile(t, name)})
	}
	return pages
}

func projectFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(sharedtest.Root(), name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// codeBlock is fenced text. Its fence names a language and, for an excerpt, a file.
type codeBlock struct {
	place, language, source string
	lines                   []string
}

func (p manualPage) blocks() (blocks []codeBlock) {
	var indent string
	var open *codeBlock
	for i, line := range strings.Split(p.text, "\n") {
		before, info, fenced := strings.Cut(line, "```")
		switch fenced = fenced && strings.TrimSpace(before) == ""; {
		case fenced && open == nil:
			language, source, _ := strings.Cut(info, " ")
			open, indent = &codeBlock{place: fmt.Sprint(p.name, ":", i+1), language: language, source: source}, before
		case fenced:
			blocks, open = append(blocks, *open), nil
		case open != nil:
			open.lines = append(open.lines, strings.TrimPrefix(line, indent))
		}
	}
	return blocks
}

// TestManualExcerpts holds each block whose fence names a file to that file, but
// for indentation. Go must be such a block, and come from a compiled Example or the separate module.
func TestManualExcerpts(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^[ \t]+`)
	for _, page := range manualPages(t) {
		for _, block := range page.blocks() {
			if block.language == "go" && filepath.Base(block.source) != "example_test.go" && block.source != separateModule+"main.go" {
				t.Errorf("%s: after \"go\", the fence must name the example_test.go that the code is from", block.place)
			} else if block.source != "" {
				source := indentation.ReplaceAllString(projectFile(t, block.source), "")
				if !strings.Contains(source, indentation.ReplaceAllString(strings.Join(block.lines, "\n"), "")) {
					t.Errorf("%s: this is not in %s", block.place, block.source)
				}
			}
		}
	}
}

func TestManualLinks(t *testing.T) {
	link := regexp.MustCompile(`\B\[[^\]]+\]\(([^):#]*)(?:#([^)]+))?\)`) // \B tells a link from Go's f[T](x)
	readme := projectFile(t, "README.md")
	for _, page := range manualPages(t) {
		if page.name != "README.md" && !strings.Contains(readme, "("+page.name+")") {
			t.Errorf("README.md does not link to %s", page.name)
		}
		for _, match := range link.FindAllStringSubmatch(page.text, -1) {
			target, anchor := page.name, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page.name), match[1])
			}
			if _, err := os.Stat(filepath.Join(sharedtest.Root(), target)); err != nil {
				t.Errorf("%s: %v", page.name, err)
			} else if anchor != "" && !slices.Contains(anchors(projectFile(t, target)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page.name, target, anchor)
			}
		}
	}
}

// anchors returns the names by which links reach the headings of a page.
func anchors(text string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
