package load

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// MissingImportError is an owl:imports that nothing at hand satisfies.
type MissingImportError struct {
	// Position is that of the import.
	rdf.Position
	IRI string
	// Listed is the absent file that a catalog gives for the IRI, if one does.
	Listed string
	// Unread is the fault of a file beside the importing one that may have been meant.
	Unread *rdf.SyntaxError
	// Unfetched is why it could not be fetched, if that was tried.
	Unfetched error
}

func (e *MissingImportError) Error() string {
	cures := "; give its file too, put it in the same folder or list it in " + catalogName
	if e.Unread != nil {
		cures = "; mend that file"
	}
	if e.Unfetched == nil && e.address() != "" {
		cures += ", download it with --fetch-imports"
	}
	return e.describe() + cures + ", or go on without it with --ignore-missing-imports"
}

// address returns where on the web the ontology may be, or "".
func (e *MissingImportError) address() string {
	for _, iri := range []string{e.Listed, e.IRI} {
		if IsOnWeb(iri) {
			return iri
		}
	}
	return ""
}

func (e *MissingImportError) describe() string {
	s := fmt.Sprintf("%s: the imported ontology <%s> was not found", e.Position, e.IRI)
	if e.Listed != "" {
		s += fmt.Sprintf(" (%s says %q, which is no file here)", catalogName, e.Listed)
	}
	if e.Unread != nil {
		s += fmt.Sprintf(" (a file that may hold it has a fault: %s: %s)", e.Unread.Position, e.Unread.Message)
	}
	if e.Unfetched != nil {
		s += " (" + e.Unfetched.Error() + ")"
	}
	return s
}

// request is an import to follow.
type request struct {
	iri          string
	at           rdf.Position // zero for [Ontology.Import]
	folder, root string       // as in its importer's origin
}

// followImports takes files first and the web last, and gives up on nothing until the end: a file
// that one import brings in may declare the ontology that another names, or be
// a copy of a built-in one.
func (o *Ontology) followImports(ctx context.Context) error {
	defer func() { o.wanted = nil }()
	finder := finder{o: o, catalogs: map[string][]*catalog{}, neighbors: map[string]*neighbors{}}
	var builtins []request
	var missing []*MissingImportError
	for fetched := 0; ; {
		var err error
		switch {
		case len(o.wanted) > 0:
			r := o.wanted[0]
			o.wanted = o.wanted[1:]
			var absent *MissingImportError
			if _, isBuiltin := o.builtin(r.iri); isBuiltin {
				builtins = append(builtins, r)
			} else if absent, err = finder.follow(ctx, r); absent != nil {
				missing = append(missing, absent)
			}
		case len(builtins) > 0:
			err, builtins = o.addBuiltin(ctx, builtins[0].iri), builtins[1:]
		case o.opts.FetchImports && fetched < len(missing):
			err = o.fetchImport(ctx, missing[fetched], missing[:fetched])
			fetched++
		default:
			return o.reportMissing(missing)
		}
		if err != nil {
			return err
		}
	}
}

func (o *Ontology) reportMissing(missing []*MissingImportError) error {
	noted := map[string]bool{}
	for _, m := range missing {
		key := iriKey(m.IRI)
		if o.present[key] || noted[key] {
			continue
		}
		if !o.opts.IgnoreMissingImports {
			return m
		}
		noted[key] = true
		o.notef("%s; going on without it", m.describe())
	}
	return nil
}

// builtin returns the key of [Options.Builtin] that an IRI stands for.
func (o *Ontology) builtin(iri string) (key string, found bool) {
	for _, key := range []string{iriKey(iri), iriKey(iri) + "#"} {
		if _, found := o.opts.Builtin[key]; found {
			return key, true
		}
	}
	return "", false
}

func (o *Ontology) addBuiltin(ctx context.Context, iri string) error {
	if o.present[iriKey(iri)] {
		return nil
	}
	key, _ := o.builtin(iri)
	if err := o.read(ctx, strings.NewReader(o.opts.Builtin[key]), origin{name: key, base: key, imported: true, builtin: true}); err != nil {
		return err
	}
	o.present[iriKey(iri)] = true
	return nil
}

// isVocabulary reports whether an ontology only declares terms whose meaning is
// built into a reasoner. SWRLTab imports its own into each ontology it touches.
func isVocabulary(iri string) bool {
	iri = iriKey(iri)
	return strings.HasPrefix(iri, "http://swrl.stanford.edu/ontologies/") ||
		strings.HasPrefix(iri, "http://sqwrl.stanford.edu/ontologies/") ||
		slices.ContainsFunc(rdf.StandardPrefixes(), func(p rdf.Prefix) bool { return iriKey(p.Namespace) == iri }) ||
		iri == "http://www.w3.org/2003/11/swrl" || iri == "http://www.w3.org/2003/11/swrlb"
}
