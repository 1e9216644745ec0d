package machine

import (
	"context"
	"embed"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
)

//go:embed fipa/*.xml
var library embed.FS

// Library returns the names of FIPA's protocols, in order.
func Library() (names []string) {
	entries, _ := library.ReadDir("fipa") // It is embedded.
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".xml"))
	}
	slices.Sort(names)
	return names
}

// Translator is the [load.Translator] of protocol files. It is not safe for concurrent use.
type Translator struct {
	// Copy gives each protocol other IRIs than its file has, so that the two can be loaded together and compared.
	Copy bool

	acts standards
}

// Extension implements [load.Translator].
func (*Translator) Extension() string { return acreExtension }

// Reads implements [load.Translator]. Other programs have a <protocol> too, but give it attributes.
func (*Translator) Reads(root xml.StartElement) bool {
	isACRE := func(a xml.Attr) bool { return strings.TrimRight(a.Value, "/#") == acreNamespace }
	return root.Name.Local == "scxml" || root.Name.Local == "protocol" && (len(root.Attr) == 0 || slices.ContainsFunc(root.Attr, isACRE))
}

// Builtin implements [load.Translator].
func (*Translator) Builtin(path string) (string, bool) {
	text, err := library.ReadFile("fipa/" + strings.ToLower(path) + ".xml")
	return string(text), err == nil
}

// Folder implements [load.Translator].
func (*Translator) Folder(path string) string {
	if !strings.EqualFold(filepath.Base(path), indexName) || !isRegular(path) {
		return ""
	}
	folder := filepath.Join(filepath.Dir(path), protocolsFolder)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return ""
	}
	return folder
}

// Translate implements [load.Translator].
func (t *Translator) Translate(ctx context.Context, d load.Foreign, sink rdf.Sink) error {
	root, err := parse(d, d.Options, 0)
	if err == nil && t.acts == nil {
		t.acts, err = commont.StandardActs()
	}
	if err != nil {
		return err
	}
	var m *machine
	if root.Local == "scxml" {
		m, err = readSCXML(root, t.acts, &subprotocols{acts: t.acts, near: &neighbors{Foreign: d}})
	} else {
		m, err = t.readWithImports(ctx, root, &neighbors{Foreign: d})
	}
	if m == nil || err != nil {
		return err
	}
	return write(sink, m, t.suffix(m, d))
}

// suffix tells a protocol's namespace from that of any other document with its id, such as another version of the file.
// A stored file keeps the one that it had.
func (t *Translator) suffix(m *machine, d load.Foreign) string {
	if rest, found := strings.CutPrefix(d.Earlier, stemOf(m)); found && strings.HasPrefix(rest, ":") {
		return strings.TrimSuffix(rest, ontologyEnding)
	}
	first := ""
	if t.Copy {
		first = copyMark
	}
	suffix := first
	for n := 2; d.IsTaken(stemOf(m) + suffix + ontologyEnding); n++ {
		suffix = first + ":" + strconv.Itoa(n)
	}
	return suffix
}

// readWithImports returns nil for a file that is there only to be imported.
func (t *Translator) readWithImports(ctx context.Context, root *element, near *neighbors) (*machine, error) {
	own, err := readACRE(root)
	if err != nil {
		return nil, err
	}
	files, err := near.withImports(ctx, own)
	if err != nil {
		return nil, err
	}
	m, err := assemble(ctx, files, t.acts)
	if errors.Is(err, errIncomplete) || err == nil && m.interruptsNothing {
		if near.survey(ctx); near.imported[own.id] {
			near.Notef("%s is no protocol by itself, and counts only in those that import it", near.Options.File)
			return nil, ctx.Err()
		}
	}
	return m, err
}
