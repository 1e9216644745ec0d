package load_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/ntriples"
	"github.com/parley-reasoner/parley/owl/rdfxml"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/owl/turtle"
)

var ontologyFile = regexp.MustCompile(`\.(owl|rdf|xml|ttl|gz|owx|ofn|omn)$`)

func TestCorpus(t *testing.T) {
	for _, folder := range []string{"corpus", "cases"} {
		root := sharedtest.Path(t, folder)
		check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
			if ontologyFile.MatchString(name) && filepath.Base(name) != "catalog-v001.xml" {
				t.Run(folder+"/"+name, func(t *testing.T) {
					t.Parallel()
					testFile(t, filepath.Join(root, name))
				})
			}
			return err
		}))
	}
}

func testFile(t *testing.T, path string) {
	content, err := os.ReadFile(path)
	check(t, err)
	o, err := load.Read(t.Context(), bytes.NewReader(content), path, load.Options{IgnoreMissingImports: true})
	check(t, err)
	if len(o.Triples) == 0 {
		t.Fatal("no triples")
	}
	for _, write := range []rdftest.Writer{ntriples.Write, turtle.Write, rdfxml.Write, syntax.JSONLD.Write} {
		again, err := load.Read(t.Context(), strings.NewReader(write.Text(t, o.Graph)), "again", load.Options{IgnoreMissingImports: true})
		check(t, err)
		rdftest.Same(t, again.Graph, o.Graph)
	}
}

func TestProtegeSyntaxesAgree(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(sharedtest.Path(t, "cases", "protege"), "*", "*.owl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no cases (%v)", err)
	}
	opts := load.Options{IgnoreMissingImports: true}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			rdftest.Same(t, mustLoad(t, opts, path).Graph, mustLoad(t, opts, strings.TrimSuffix(path, ".owl")+".ttl").Graph)
		})
	}
}

func TestProtegeFoldersLoadOnce(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(sharedtest.Path(t, "cases", "protege"), "*"))
	check(t, err)
	for _, folder := range folders {
		o := mustLoad(t, load.Options{IgnoreMissingImports: true}, folder)
		if len(o.Notices) != 4 || strings.Count(strings.Join(o.Notices, ""), "holds the same ontology") != 4 {
			t.Errorf("%s: of %d documents, more than one counts: %q", folder, len(o.Documents), o.Notices)
		}
	}
}

func TestProtegeCatalog(t *testing.T) {
	t.Chdir(sharedtest.Path(t, "corpus", "protege", "imports-small"))
	wantDocuments(t, mustLoad(t, load.Options{}, "import-property.owl"), "import-property.owl imports/other-property.owl")
}

// BenchmarkImports shows the time for each of many files that import one another, each with a prefix of its own.
func BenchmarkImports(b *testing.B) {
	for _, count := range []int{500, 5000} {
		folder := b.TempDir()
		for i := range count {
			text := fmt.Sprintf("PREFIX p%d: <x:%[1]d#>\n", i) + ontology(fmt.Sprint("x:", i), fmt.Sprint("x:", (i+1)%count))
			check(b, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".ttl")), []byte(text), 0o600))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				mustLoad(b, load.Options{}, filepath.Join(folder, "0.ttl"))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/file")
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	small := filepath.Join(b.TempDir(), "15kB.ttl")
	check(b, os.WriteFile(small, []byte(rdftest.Writer(turtle.Write).Text(b, rdftest.Students(b, 135))), 0o600))
	corpus := sharedtest.Path(b, "corpus")
	for _, path := range []string{small, corpus + "/lubm/univ-bench.owl", corpus + "/el/galen/galen-ians-full-undoctored.xml", corpus + "/el/galen/galen-el.nt.gz"} {
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustLoad(b, load.Options{}, path)
			}
		})
	}
}
