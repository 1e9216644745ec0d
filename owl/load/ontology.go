// Package load reads files and folders, with all that they import, as one ontology.
//
// A document's syntax is known from its content, since Protégé names every
// file .owl. Gzip, byte order marks and UTF-16 are undone on the way in.
// Nothing is fetched from the network unless [Options.FetchImports] asks.
package load

import (
	"context"
	"io"
	"sort"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

// DefaultMaxSize is the most bytes to which a compressed file may expand, unless [Options] says otherwise.
const DefaultMaxSize = 2 << 30

// Options says how to load. The zero value is ready to use.
type Options struct {
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Base resolves the relative IRIs of the documents given, though not of
	// those imported. If it is empty, each has the file: IRI of its path.
	Base string
	// Syntax, if set, is the only one that the documents given may be in.
	Syntax syntax.Syntax
	// Builtin maps the IRIs of ontologies that need no file to their Turtle.
	Builtin map[string]string
	// Translator, if set, reads further kinds of document.
	Translator Translator
	// IgnoreMissingImports makes a notice of what would be a [MissingImportError].
	IgnoreMissingImports bool
	// SkipUnreadable has [Ontology.Add] go on without the files that cannot be read, unless that is all of them.
	// A file that does not exist, or that another imports, is still an error.
	SkipUnreadable bool
	// FetchImports allows imports that are not at hand, and JSON-LD contexts, to be fetched by HTTP and HTTPS.
	FetchImports bool
	// FetchTimeout limits the time to fetch one document. Zero means [DefaultFetchTimeout].
	FetchTimeout time.Duration
	// MaxSize limits the bytes to which a compressed file expands, and those fetched. Zero means [DefaultMaxSize].
	// Past 32 MiB, one that expands more than 200-fold is allowed only a sixteenth of it,
	// and one that expands more than 800-fold a sixty-fourth.
	MaxSize int64
	// Replace has a document take the place of a restored one of the same file or ontology IRI: see [Ontology.Restore].
	Replace bool
	// UnnameRules has [Convert] apply [owl.UnnameRules].
	UnnameRules bool
	// KeepsFacts, if set, gives [Convert] the KeepFacts of its [owl.Setting], from the triples and the imported declarations.
	KeepsFacts func(*rdf.Graph) bool
	// MaxDepth and MaxEntityExpansion are those of [rdf.ReadOptions].
	MaxDepth           int
	MaxEntityExpansion int64
}

// Ontology is the union of some documents, whose blank nodes stay apart.
// After an error it holds the documents that were read whole.
type Ontology struct {
	// Graph merges the named graphs of the documents; Names tells them apart, as in [rdf.Dataset].
	*rdf.Graph
	Names []rdf.ID
	// Documents are in the order read: those given, then their imports.
	Documents []Document
	// Notices are what the user should hear of, although it did not stop the loading.
	Notices []string
	// Unreadable holds the files that [Options.SkipUnreadable] left out.
	Unreadable []Unreadable

	opts    Options
	files   map[string]int  // the document that each real path became
	present map[string]bool // the ontologies that need no more looking for, by iriKey
	wanted  []request       // the imports not yet followed
	fetches int
	// prefixed has the names of the prefixes.
	prefixed map[string]bool
	// restored has those documents by source, and by the identity of their ontology IRI.
	restored map[string][]int
	// lastReread is the restored document that a file last became one with.
	lastReread int
	// rival is that of [Ontology.KeepApartFrom].
	rival *Ontology
	// notesLosses asks for a notice of what triples do not hold of an OWL syntax, which costs memory.
	notesLosses bool
	// builtinTypes is made when first needed.
	builtinTypes map[string]rdf.ID
	// namesakes has the documents that claim each identity.
	namesakes map[string]*namesakes
}

// Unreadable is a file that could not be read, and why.
type Unreadable struct {
	Name string
	Err  error
}

// Document is one file, stream or built-in ontology.
type Document struct {
	// Name is the path as it was given or found, or the IRI of an ontology that is built in or was fetched.
	Name string
	// Path is absolute, with links resolved. It is empty unless the document is a regular file.
	Path string
	// IRI and VersionIRI name the ontology that the document declares, if it does.
	IRI, VersionIRI string
	// Builtin reports that this is an ontology of [Options.Builtin], or a Copy of one.
	Builtin bool
	// Copy reports that this is a file that declares the IRI of a built-in
	// ontology, and so is loaded in its place.
	Copy bool
	// Imported reports that the document was not given, but reached by an import.
	Imported bool
	// Translated reports that the triples are what [Options.Translator] made of it.
	Translated bool
	// Restored reports that it came by [Ontology.Restore], and Reread that its file has been added since.
	Restored, Reread bool
	// SameAs names a document that holds the same ontology and counts instead, so that this one has no triples.
	SameAs string
	// Prefixes are those that the document itself declares.
	Prefixes []rdf.Prefix
	// Triples[Start:End] of the ontology came from this document.
	Start, End int

	lines lineTable
}

// New returns an ontology of no documents.
func New(opts Options) *Ontology {
	return &Ontology{
		Graph: rdf.NewGraph(), opts: opts, prefixed: map[string]bool{},
		files: map[string]int{}, present: map[string]bool{}, namesakes: map[string]*namesakes{}, restored: map[string][]int{},
	}
}

// Load reads the paths into a new ontology, as [Ontology.Add] does.
func Load(ctx context.Context, paths []string, opts Options) (*Ontology, error) {
	o := New(opts)
	if err := o.Add(ctx, paths...); err != nil {
		return nil, err
	}
	return o, nil
}

// Read reads one document into a new ontology, as [Ontology.AddUploads] does. The name is for messages.
func Read(ctx context.Context, r io.Reader, name string, opts Options) (*Ontology, error) {
	o := New(opts)
	if err := o.AddUploads(ctx, Upload{Reader: r, Name: name}); err != nil {
		return nil, err
	}
	return o, nil
}

// Add reads files, folders and "-" for [Options.Stdin], and then their imports.
// A file that is already loaded is not read again.
//
// A folder stands for the ontology files at any depth within it, in order of
// name. They are known by their extension or, if that is .xml, .json or missing,
// by their content. Hidden ones are passed over.
//
// Of documents that hold the same ontology, in whatever syntaxes, only the fullest
// counts. Two that differ, yet would double an anonymous individual, are an error.
//
// An import is satisfied by the first of these:
//   - a loaded document with that ontology IRI or version IRI;
//   - [Options.Builtin], or a vocabulary of OWL, SWRL or SWRLTab, which adds no triples;
//   - the file that catalog-v001.xml gives for it, beside the file given or else the importing one;
//   - the file that it names, if it is a file: IRI;
//   - a file beside the importing one with that version IRI or ontology IRI;
//   - with [Options.FetchImports], the web. What comes from there cannot cause a file to be read.
func (o *Ontology) Add(ctx context.Context, paths ...string) error {
	files, err := o.list(ctx, paths)
	if err == nil {
		err = o.addFiles(ctx, files)
	}
	if err != nil {
		return err
	}
	return o.followImports(ctx)
}

// Upload is a document that is in no folder.
type Upload struct {
	io.Reader
	// Name is for messages, and Base resolves relative IRIs.
	Name, Base string
}

// AddUploads reads documents, which may import one another in any order, and then their imports.
// Those must be loaded, built in or fetched: what an upload says cannot cause a file to be read.
func (o *Ontology) AddUploads(ctx context.Context, uploads ...Upload) error {
	for _, u := range uploads {
		if err := o.read(ctx, u, origin{name: u.Name, base: u.Base}); err != nil {
			return err
		}
	}
	return o.followImports(ctx)
}

// Import adds an ontology of [Options.Builtin], unless it or a copy is loaded already.
func (o *Ontology) Import(ctx context.Context, iri string) error {
	o.wanted = append(o.wanted, request{iri: iri})
	return o.followImports(ctx)
}

// Position returns the file and line of Triples[i], or zero if no document supplied it.
func (o *Ontology) Position(i int) rdf.Position {
	at := sort.Search(len(o.Documents), func(d int) bool { return o.Documents[d].End > i })
	if at == len(o.Documents) || i < o.Documents[at].Start {
		return rdf.Position{}
	}
	d := &o.Documents[at]
	return rdf.Position{File: d.Name, Line: d.lines.at(i - d.Start)}
}
