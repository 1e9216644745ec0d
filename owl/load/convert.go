package load

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/internal/layout"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

// Convert writes files, folders and "-" to w as one document in another syntax,
// as [syntax.Syntax.Save] does, and returns the notices of the loading and the writing. Imports stay
// imports: those at hand only tell an OWL syntax the kinds of their terms. What the syntax
// cannot hold, such as a named graph, is an error. One file goes from an OWL syntax to
// another with its axioms as they are written.
//
// From Turtle, N-Triples and N-Quads to N-Triples and N-Quads, the text streams
// through in memory that depends only on its longest statement; after an error, w
// may then hold some of the result. Otherwise nothing is written unless all can be.
func Convert(ctx context.Context, w io.Writer, paths []string, to syntax.Syntax, opts Options) (notices []string, err error) {
	return New(opts).Convert(ctx, w, paths, to)
}

// Convert is the function [Convert], for the restored documents of an ontology as well as some files.
func (o *Ontology) Convert(ctx context.Context, w io.Writer, paths []string, to syntax.Syntax) (notices []string, err error) {
	opts, filesOnly, imported := o.opts, len(o.Documents) == 0, o.takeImports()
	o.notesLosses = true
	files, err := o.list(ctx, paths)
	if err != nil {
		return nil, err
	}
	if filesOnly && (to == syntax.NTriples || to == syntax.NQuads) && !opts.UnnameRules && !o.hasNamesakes(ctx, files) {
		err := o.relay(ctx, w, files, to)
		return o.Notices, err
	}
	var axioms *owl.Document
	switch err = to.Check(); {
	case err != nil:
	case filesOnly && to.IsOWL() && len(files) == 1:
		err = o.withFile(files[0], func(r io.Reader, from origin) (err error) {
			axioms, err = o.axiomsOrTriples(ctx, r, from)
			return err
		})
	default:
		err = o.addFiles(ctx, files)
	}
	var setting owl.Setting
	switch {
	case err != nil:
		return nil, err
	case axioms != nil:
		return to.SaveAxioms(w, axioms)
	case to.IsOWL():
		if setting.Imported, err = o.importedDeclarations(ctx, imported); err != nil {
			return nil, err
		}
		o.declareBuiltins()
		setting.KeepFacts = opts.KeepsFacts != nil && opts.KeepsFacts(&rdf.Graph{Terms: o.Terms, Triples: slices.Concat(o.Triples, setting.Imported)})
	}
	dataset := &rdf.Dataset{Graph: o.Graph, Names: o.Names}
	if opts.UnnameRules {
		dataset = owl.UnnameRules(dataset)
	}
	notes, err := to.Save(w, dataset, setting)
	if unmapped, found := errors.AsType[*owl.UnmappedError](err); found {
		unmapped.Locate = func(t rdf.Triple) rdf.Position { return o.Position(slices.Index(o.Triples, t)) }
	}
	return append(o.Notices, notes...), err
}

// axiomsOrTriples returns the axioms of a document in an OWL syntax, some of which
// would change shape on a way through triples. It adds any other document to o, and returns nil.
func (o *Ontology) axiomsOrTriples(ctx context.Context, r io.Reader, from origin) (*owl.Document, error) {
	s, err := o.open(ctx, r, from.name)
	if err != nil {
		return nil, err
	}
	in, _, err := o.syntaxOf(s, from)
	if err != nil || !in.IsOWL() {
		return nil, o.add(ctx, s, from)
	}
	opts, err := o.readOptions(ctx, from)
	if err != nil {
		return nil, err
	}
	if in != syntax.Manchester {
		return in.Parse(s, o.Terms, opts)
	}
	text, err := io.ReadAll(s)
	if err != nil {
		return nil, err
	}
	if axioms, err := in.Parse(bytes.NewReader(text), rdf.NewDict(), opts); err == nil {
		return axioms, nil
	}
	// Triples can leave open what kind a name without a frame is. Any other fault comes again.
	s.Reader = bytes.NewReader(text)
	return nil, o.add(ctx, s, from)
}

// mapAxioms gives sink the triples of a document in an OWL syntax, and says what they do not hold of it.
func (o *Ontology) mapAxioms(r io.Reader, in syntax.Syntax, sink rdf.Sink, opts rdf.ReadOptions) error {
	axioms, err := in.Parse(r, sink.Dict(), opts)
	if err != nil {
		return err
	}
	for _, loss := range axioms.LostInTriples() {
		o.notef("%s: %s", opts.File, loss)
	}
	err = axioms.WriteTriples(sink)
	if _, isClash := errors.AsType[*owl.ClashError](err); isClash {
		return fileError(opts.File, err)
	}
	return err
}

// hasNamesakes reports whether some of the files must be compared whole.
func (o *Ontology) hasNamesakes(ctx context.Context, files []string) bool {
	if len(files) < 2 {
		return false
	}
	taken := map[string]bool{}
	for _, file := range files {
		var iri string
		if file != "-" && isRegular(file) {
			iri = o.probe(ctx, file).iri
		}
		key := identity(iri, RealPath(file))
		if taken[key] {
			return true
		}
		taken[key] = true
	}
	return false
}

func (o *Ontology) relay(ctx context.Context, w io.Writer, files []string, to syntax.Syntax) error {
	var refuse func(rdf.Term) error
	if !to.HasGraphs() {
		refuse = func(graph rdf.Term) error { return &syntax.NamedGraphError{Syntax: to, Graph: graph} }
	}
	relay := lex.NewRelay(w, refuse)
	for _, file := range files {
		err := o.withFile(file, func(r io.Reader, from origin) error {
			before := relay.Size()
			err := o.relayOne(ctx, r, relay, from)
			if err == nil && relay.Size() == before {
				o.noteEmpty(from.name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return relay.Flush()
}

func (o *Ontology) relayOne(ctx context.Context, r io.Reader, relay *lex.Relay, from origin) error {
	s, err := o.open(ctx, r, from.name)
	if err != nil {
		return err
	}
	in, _, err := o.syntaxOf(s, from)
	if err != nil {
		return err
	}
	if slices.Contains([]syntax.Syntax{syntax.Turtle, syntax.NTriples, syntax.NQuads, syntax.TriG}, in) {
		return o.parse(ctx, s, relay, from)
	}
	// Other syntaxes can hold terms that N-Triples cannot. The check of them goes through the whole dictionary.
	relay.Forget()
	sink := newCollector(relay.Dict(), nil, nil)
	sink.file = s.file
	if err := o.parse(ctx, s, sink, from); err != nil {
		return err
	}
	d := &rdf.Dataset{Graph: &rdf.Graph{Terms: sink.dict, Triples: sink.triples}, Names: sink.names}
	err = layout.CheckDataset(d, nil)
	for i := 0; i < len(d.Triples) && err == nil; i++ {
		err = relay.AddQuad(d.Triples[i], d.NameOf(i), 0)
	}
	return err
}
