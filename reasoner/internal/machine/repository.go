package machine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/load"
)

const (
	acreExtension = ".acr"
	// A repository is a folder that has an index, and its protocols in a folder within.
	indexName, protocolsFolder = "repository.xml", "repository"
)

// neighbors are the files beside a document, which is all that it can import.
type neighbors struct {
	load.Foreign
	// paths holds the file of each id, and imported the ids that some file imports.
	paths    map[string]string
	imported map[string]bool
}

// withImports returns a file and then all that it imports, however indirectly, each once.
func (n *neighbors) withImports(ctx context.Context, own *acreFile) ([]*acreFile, error) {
	files, seen := []*acreFile{own}, map[string]bool{own.id: true}
	for i := 0; i < len(files); i++ {
		for _, e := range files[i].imports {
			id, _, err := idOf(e)
			if err != nil {
				return nil, err
			}
			if seen[id] {
				continue
			}
			seen[id] = true
			f, err := n.find(ctx, id, e)
			if err != nil {
				return nil, err
			}
			if f != nil {
				files = append(files, f)
			}
		}
	}
	return files, nil
}

// find reads the file that an import asks for. It is nil if it is missing and may be.
func (n *neighbors) find(ctx context.Context, id string, by *element) (*acreFile, error) {
	for _, folder := range n.folders() {
		name := id + acreExtension
		if path := filepath.Join(folder, name); filepath.Base(name) == name && isRegular(path) {
			return n.read(path, by.line())
		}
	}
	if n.survey(ctx); n.paths[id] != "" {
		return n.read(n.paths[id], by.line())
	}
	if n.IgnoreMissingImports {
		n.Notef("%s:%d: the imported protocol %q was not found; going on without it", by.options.File, by.Line, brief(id))
		return nil, ctx.Err()
	}
	return nil, by.errorf("the imported protocol %q was not found; put its %s file in the same folder", brief(id), acreExtension)
}

func (n *neighbors) folders() []string {
	if n.Folder == "" {
		return nil
	}
	return []string{n.Folder, filepath.Join(n.Folder, protocolsFolder)}
}

func (n *neighbors) read(path string, importedAt int) (*acreFile, error) {
	root, err := n.parse(path, importedAt)
	if err != nil {
		return nil, err
	}
	return readACRE(root)
}

func (n *neighbors) parse(path string, importedAt int) (*element, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	options := n.Options
	options.File = path
	return parse(file, options, importedAt)
}

// survey reads the neighbors once. It passes over their faults: nobody asked for these files.
func (n *neighbors) survey(ctx context.Context) {
	if n.paths != nil {
		return
	}
	n.paths, n.imported = map[string]string{}, map[string]bool{}
	for _, folder := range n.folders() {
		entries, _ := os.ReadDir(folder)
		for _, entry := range slices.Backward(entries) {
			path := filepath.Join(folder, entry.Name())
			if ctx.Err() == nil && strings.EqualFold(filepath.Ext(path), acreExtension) && isRegular(path) {
				n.note(path)
			}
		}
	}
}

func (n *neighbors) note(path string) {
	f, err := n.read(path, 0)
	if err != nil {
		return
	}
	n.paths[f.id] = path
	for _, e := range f.imports {
		if id, _, err := idOf(e); err == nil && id != f.id {
			n.imported[id] = true
		}
	}
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
