package monitor

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
)

// ReadConstraints reads those of some files that hold constraints, as their content shows,
// and returns the other paths. In a folder they go by their extension.
// If there are no such files, the constraints are nil.
func ReadConstraints(specs []string) (constraints *temporal.Spec, others []string, err error) {
	var files []temporal.File
	for _, path := range withFolders(specs) {
		text, found, err := constraintsIn(path)
		switch {
		case err != nil:
			return nil, nil, err
		case found:
			files = append(files, temporal.File{Name: path, Text: text})
		default:
			others = append(others, path)
		}
	}
	if len(files) > 0 {
		constraints, err = temporal.ParseFiles(files...)
	}
	return constraints, others, err
}

// withFolders adds the files within folders that are named as constraints. A folder that has no others is dropped.
func withFolders(specs []string) (paths []string) {
	seen := map[string]bool{}
	for _, spec := range specs {
		var named []string
		hasOthers := false
		// The loader reports what cannot be read, and what is no folder.
		_ = fs.WalkDir(os.DirFS(spec), ".", func(inner string, entry fs.DirEntry, err error) error {
			switch hidden := inner != "." && strings.HasPrefix(filepath.Base(inner), "."); {
			case err != nil:
				hasOthers = true
			case entry.IsDir() && hidden:
				return fs.SkipDir
			case entry.IsDir() || hidden:
			case isNamedAsConstraints(inner):
				named = append(named, filepath.Join(spec, inner))
			default:
				hasOthers = true
			}
			return nil
		})
		if hasOthers || named == nil {
			named = append(named, spec)
		}
		for _, path := range named {
			if clean := filepath.Clean(path); !seen[clean] {
				seen[clean], paths = true, append(paths, path)
			}
		}
	}
	return paths
}

func isNamedAsConstraints(path string) bool {
	return strings.EqualFold(filepath.Ext(path), temporal.Extension)
}

func constraintsIn(path string) (text []byte, found bool, err error) {
	const headSize = 64 << 10
	// What else a path may name is for the loader to say. A pipe could not be read twice.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	decoded := source.Text(file)
	head, err := io.ReadAll(io.LimitReader(decoded, headSize))
	if err != nil || !temporal.Detect(head) && !isNamedAsConstraints(path) {
		return nil, false, err
	}
	rest, err := io.ReadAll(decoded)
	return append(head, rest...), true, err
}
