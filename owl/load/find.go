package load

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

// finder looks for the files of imports, and reads each folder's catalog and headers once.
type finder struct {
	o         *Ontology
	catalogs  map[string][]*catalog
	neighbors map[string]*neighbors
}

// neighbors is what the headers of a folder's files show.
type neighbors struct {
	// versions and ontologies have the files that declare each, by iriKey.
	versions, ontologies map[string][]string
	faulty               []faultyFile
}

type faultyFile struct {
	path string
	glimpse
}

// follow loads the file that satisfies an import, or says that there is none.
func (f *finder) follow(ctx context.Context, r request) (*MissingImportError, error) {
	missing := &MissingImportError{Position: r.at, IRI: r.iri}
	switch {
	case f.o.present[iriKey(r.iri)] || isVocabulary(r.iri):
		return nil, nil
	case r.at == rdf.Position{}:
		return nil, fmt.Errorf("<%s> is not a built-in ontology", r.iri)
	case r.folder == "":
		return missing, nil
	}
	file, err := f.listed(r)
	if err != nil {
		return nil, err
	}
	if !isRegular(file) {
		missing.Listed, file = file, localPath(r.iri)
	}
	if !isRegular(file) {
		file = f.neighbor(ctx, r)
	}
	if file == "" {
		missing.Unread = f.unread(r)
		return missing, ctx.Err()
	}
	if err := f.o.addFile(ctx, file, r.root); err != nil {
		return nil, err
	}
	// A file: IRI or a catalog may call the ontology by a name that it does not declare.
	if d := f.o.Documents[f.o.files[RealPath(file)]]; !f.o.present[iriKey(r.iri)] && d.IRI != "" && localPath(r.iri) == "" {
		f.o.notef("%s: for <%s> the catalog gives %s, which declares another ontology, <%s>; using it all the same", r.at, r.iri, file, d.IRI)
	}
	f.o.present[iriKey(r.iri)] = true
	return nil, nil
}

// listed returns what a catalog gives for an import. Protégé uses the one beside
// the file that was opened for all that it imports, however indirectly.
func (f *finder) listed(r request) (target string, err error) {
	for _, folder := range []string{r.root, r.folder} {
		if _, read := f.catalogs[folder]; !read {
			if f.catalogs[folder], err = readCatalogs(filepath.Join(folder, catalogName), map[string]bool{}); err != nil {
				return "", err
			}
		}
		for _, c := range f.catalogs[folder] {
			if target = cmp.Or(c.find(r.iri), target); isRegular(target) {
				return target, nil
			}
		}
	}
	return target, nil
}

// neighbor returns the file beside the importing one that declares the ontology, or "".
func (f *finder) neighbor(ctx context.Context, r request) string {
	if f.neighbors[r.folder] == nil {
		f.neighbors[r.folder] = f.o.readHeaders(ctx, r.folder)
	}
	files := f.neighbors[r.folder].versions[iriKey(r.iri)]
	if len(files) == 0 {
		files = f.neighbors[r.folder].ontologies[iriKey(r.iri)]
	}
	if len(files) == 0 {
		return ""
	}
	// Beside its dated copies, the file named as the IRI is the likeliest.
	chosen := max(0, slices.IndexFunc(files, r.isNameOf))
	if len(files) > 1 {
		f.o.notef("%s: <%s> is declared by each of %s; using %s (give one, or list it in %s, to choose)",
			r.at, r.iri, strings.Join(files, ", "), files[chosen], catalogName)
	}
	return files[chosen]
}

// unread returns the fault of a neighbor that mentions the ontology or is named as it is, or nil.
func (f *finder) unread(r request) *rdf.SyntaxError {
	for _, n := range f.neighbors[r.folder].faulty {
		if r.isNameOf(n.path) || bytes.Contains(n.opening, []byte(iriKey(r.iri))) {
			return n.fault
		}
	}
	return nil
}

func (r request) isNameOf(file string) bool {
	return stem(filepath.Base(file)) == stem(path.Base(iriKey(r.iri)))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// readHeaders does not fail on what it cannot read: the user did not ask for these files.
// It passes over backups, and any other extension that is no ontology's.
func (o *Ontology) readHeaders(ctx context.Context, folder string) *neighbors {
	all := &neighbors{versions: map[string][]string{}, ontologies: map[string][]string{}}
	paths, _ := visibleEntries(folder)
	for _, file := range paths {
		if syntax.OfPath(extension(file)) == "" && !isVague(file) || !isRegular(file) || ctx.Err() != nil {
			continue
		}
		switch found := o.probe(ctx, file); {
		case found.fault != nil:
			all.faulty = append(all.faulty, faultyFile{file, found})
		case found.iri != "":
			iri, version := iriKey(found.iri), iriKey(found.version)
			all.ontologies[iri], all.versions[version] = append(all.ontologies[iri], file), append(all.versions[version], file)
		}
	}
	return all
}
