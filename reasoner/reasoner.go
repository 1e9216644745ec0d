// Package reasoner is Parley as a library. [Open] loads ontologies and runs OWL
// and SWRL over them; the [Reasoner] then derives the traces of their protocols,
// compares two, checks them for mistakes, or writes out all that follows.
// [Reasoner.Commit] changes the ontology, and [Reasoner.Snapshot] looks facts up.
//
// Errors can be told apart with [errors.As]: a fault in a file is an
// [*rdf.SyntaxError], a limit that was passed an [*rdf.LimitError], and modelling
// mistakes that stop a call a [finding.List].
package reasoner

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// Reasoner holds an ontology and what follows from it. Many goroutines may use
// it, but its methods take turns. A [Snapshot] can be read without waiting.
type Reasoner struct {
	// turn holds a token while a method runs.
	turn chan struct{}
	// published is the snapshot of the last commit, if one has been made.
	published atomic.Pointer[Snapshot]

	options  Options
	builtins step.Builtins
	usage    builtin.Usage
	ontology *ontology.Ontology
	graphs   update.Graphs
	scans    ontology.Scans
	// versions says that the input is a left and a right version of one file.
	versions bool
	// versionPaths are as they were given.
	versionPaths [2]string

	model     *model.Model
	derived   derived
	phases    []Phase
	loaded    loaded
	monitored monitored
	// unreadable holds the files that Options.SkipUnreadable left out.
	unreadable []load.Unreadable

	link link
	// loaders and stdin are kept for when the store has to be read again.
	loaders []loader
	stdin   func() io.Reader
}

// Open loads files, folders and "-" for [Options.Stdin] as one ontology, with their imports.
func Open(ctx context.Context, paths []string, options Options) (*Reasoner, error) {
	return open(ctx, options, func(ctx context.Context, source *load.Ontology) error { return source.Add(ctx, paths...) })
}

// Read loads one document, which can import only CommOnt. The name is for messages.
func Read(ctx context.Context, r io.Reader, name string, options Options) (*Reasoner, error) {
	return ReadUploads(ctx, []load.Upload{{Reader: r, Name: name}}, options)
}

// ReadUploads is [Read] for several documents, which can also import one another.
func ReadUploads(ctx context.Context, uploads []load.Upload, options Options) (*Reasoner, error) {
	uploads, readers := slices.Clone(uploads), make([]func() io.Reader, len(uploads))
	for i, u := range uploads {
		readers[i] = options.rereadable(u.Reader)
	}
	return open(ctx, options, func(ctx context.Context, source *load.Ontology) error {
		for i := range uploads {
			uploads[i].Reader = readers[i]()
		}
		return source.AddUploads(ctx, uploads...)
	})
}

// New returns a reasoner with just what [Options.Store] holds, if anything, for [Reasoner.Commit] to add to.
func New(ctx context.Context, options Options) (*Reasoner, error) {
	return open(ctx, options, func(context.Context, *load.Ontology) error { return nil })
}

// OpenVersions loads two versions of one file, each with the shared files, for
// [Reasoner.Compare]. Though they use the same IRIs, they have only their
// classes, properties and actors in common.
func OpenVersions(ctx context.Context, left, right string, shared []string, options Options) (*Reasoner, error) {
	version := func(path string) loader {
		return func(ctx context.Context, source *load.Ontology) error {
			return source.Add(ctx, append([]string{path}, shared...)...)
		}
	}
	if slices.Contains(shared, "-") || left == "-" && right == "-" {
		return nil, errors.New("standard input can be read only once, so it can hold just one of the two versions")
	}
	r, err := open(ctx, options, version(left), version(right))
	if err == nil {
		r.versionPaths = [2]string{left, right}
	}
	return r, err
}

// loader adds the documents of an ontology, or of one of its two versions.
type loader func(context.Context, *load.Ontology) error

func open(ctx context.Context, options Options, loaders ...loader) (*Reasoner, error) {
	if err := options.Limits.check(); err != nil {
		return nil, err
	}
	r := &Reasoner{turn: make(chan struct{}, 1), options: options, versions: len(loaders) > 1, loaders: loaders, stdin: options.rereadable(options.Stdin)}
	if err := r.read(ctx, rdf.NewDict()); err != nil {
		return nil, err
	}
	return r, nil
}

// read makes the ontology from the store and the documents.
func (r *Reasoner) read(ctx context.Context, terms *rdf.Dict) error {
	input, held, err := r.load(ctx, terms)
	if err != nil {
		return err
	}
	isFile := func(d ontology.Document) bool { return d.IsFile() }
	r.link = link{terms: held.terms, revision: held.revision, hasMore: r.graphs.HasMerged() || slices.ContainsFunc(input.Documents, isFile)}
	return r.reason(ctx, input, held.Rules)
}

func (r *Reasoner) reason(ctx context.Context, input *ontology.Input, storedRules []persist.RuleText) (err error) {
	defer r.begin("reasoning")()
	options := &r.options
	builtins := options.builtinsCounting(&r.usage)
	r.builtins.AddTo(builtins)
	r.ontology, err = ontology.Read(input, ontology.Options{
		RuleFiles: options.Rules, StoredRules: storedRules, Builtins: builtins, Names: options.Names,
		Limits: kb.Options{MaxFacts: options.Limits.MaxFacts, MaxIndividuals: options.Limits.MaxIndividuals},
	})
	r.loaded = loaded{input: input, graphs: r.graphs}
	// A terminology has no rule to go wrong, and may be wanted only for its hierarchy.
	if err == nil && !r.ontology.IsTerminology() {
		r.ontology, err = r.ontology.Run(ctx)
	}
	return err
}

func (r *Reasoner) load(ctx context.Context, terms *rdf.Dict) (input *ontology.Input, held *stored, err error) {
	defer r.begin("loading")()
	reading := r.options.loading()
	reading.Stdin = r.stdin()
	reading.Replace = r.versions // or a version that is in the store would be mixed into the other
	var sources []*load.Ontology
	for _, fill := range r.loaders {
		source := ontology.NewSource(terms, reading)
		if len(sources) > 0 {
			source.KeepApartFrom(sources[ontology.Left])
		}
		// Each version gets blank nodes of its own.
		if held, err = restore(ctx, r.options.Store, cmp.Or(r.link.terms, persist.NewTerms(terms)), source, false); err != nil {
			return nil, nil, err
		}
		if err = fill(ctx, source); err == nil {
			err = held.complete(ctx, source)
		}
		if err == nil {
			err = r.loadGraphs(ctx, source, held, reading)
		}
		if err != nil {
			return nil, nil, err
		}
		sources, r.unreadable = append(sources, source), source.Unreadable
	}
	input, err = ontology.NewInput(ctx, ontology.Regime(r.options.Reasoning), ontology.Copies{Named: r.options.CommOnt, Stored: held.CommOnt}, sources...)
	return input, held, err
}

// enter waits for a turn. Unless that fails, the ontology is then current, and the caller must leave.
// The closure of a deep hierarchy may still be spared.
func (r *Reasoner) enter(ctx context.Context) error { return r.takeTurnFor(ctx, r.run, r.makeCurrent) }

// enterClosed is enter for a caller that shows facts.
func (r *Reasoner) enterClosed(ctx context.Context) error {
	return r.takeTurnFor(ctx, r.run, r.closeHierarchy, r.makeCurrent)
}

// wait is enterClosed for a caller that needs only the knowledge base.
func (r *Reasoner) wait(ctx context.Context) error {
	return r.takeTurnFor(ctx, r.run, r.closeHierarchy)
}

func (r *Reasoner) takeTurnFor(ctx context.Context, preparations ...func(context.Context) error) error {
	if err := r.takeTurn(ctx); err != nil {
		return err
	}
	for _, prepare := range preparations {
		if err := prepare(ctx); err != nil {
			r.leave()
			return err
		}
	}
	return nil
}

func (r *Reasoner) run(ctx context.Context) error {
	if r.ontology.KB != nil {
		return nil
	}
	return r.advance(ctx, r.ontology.Run)
}

func (r *Reasoner) closeHierarchy(ctx context.Context) error {
	if !r.ontology.SparesClosure() {
		return nil
	}
	return r.advance(ctx, r.ontology.Closed)
}

func (r *Reasoner) advance(ctx context.Context, infer func(context.Context) (*ontology.Ontology, error)) error {
	defer r.begin("reasoning")()
	next, err := infer(ctx)
	if err == nil {
		r.ontology, r.model = next, nil
	}
	return err
}

func (r *Reasoner) makeCurrent(context.Context) error {
	r.ontology = r.ontology.Current()
	return nil
}

// takeTurn is wait for a caller that can do without the knowledge base of a terminology.
func (r *Reasoner) takeTurn(ctx context.Context) error {
	select {
	case r.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Reasoner) leave() { <-r.turn }

// hold takes a turn for a method that has no context: defer r.hold()().
func (r *Reasoner) hold() (leave func()) {
	r.turn <- struct{}{}
	return r.leave
}

// protocolModel returns the ontology's protocols, or nil if it does not use CommOnt.
func (r *Reasoner) protocolModel(ctx context.Context) (_ *model.Model, err error) {
	if r.model == nil && r.ontology.CommOnt != nil {
		defer r.begin("reading acts")()
		r.model, err = model.New(ctx, model.Setup{
			Ontology: r.ontology, Builtins: &r.builtins, ContentsByName: r.options.ContentsByName,
			Limits: branch.Limits{MaxNodes: r.options.Limits.MaxNodes, MaxPaths: r.options.Limits.MaxPaths},
		})
	}
	return r.model, err
}

// Remarks returns the notices and warnings that the calls so far have met.
func (r *Reasoner) Remarks() finding.List {
	defer r.hold()()
	remarks := slices.Concat(r.ontology.Remarks, r.monitored.remarks)
	if r.model != nil {
		remarks = slices.Concat(remarks, r.model.Remarks())
	} else if r.published.Load() != nil && r.derived.model != nil {
		remarks = slices.Concat(remarks, r.derived.model.Remarks())
	}
	return remarks.Sorted()
}

// Incomplete returns the axioms that reasoning cannot fully use, each with the
// reason. If there are any, what is derived is still true, but more may follow,
// and the ontology may be inconsistent unnoticed.
func (r *Reasoner) Incomplete() finding.List {
	defer r.hold()()
	return r.ontology.Incomplete().Sorted()
}

// Files returns the paths of the documents that were read, imports included.
func (r *Reasoner) Files() []string {
	defer r.hold()()
	var paths []string
	for _, d := range r.ontology.Documents {
		if d.IsFile() {
			paths = append(paths, d.Name)
		}
	}
	return paths
}

// Prefixes returns the abbreviations that the documents declare.
func (r *Reasoner) Prefixes() []rdf.Prefix {
	defer r.hold()()
	return slices.Clone(r.ontology.Prefixes)
}

// Check returns the mistakes in the ontology and its protocols, and what else is
// worth knowing, gravest first. Mistakes are not an error of the call.
func (r *Reasoner) Check(ctx context.Context) (finding.List, error) {
	if err := r.enter(ctx); err != nil {
		return nil, err
	}
	defer r.leave()
	model, err := r.protocolModel(ctx)
	if err != nil {
		return nil, err
	}
	defer r.begin("checking")()
	var found finding.List
	if model == nil {
		found, err = r.ontology.Inconsistencies(ctx, r.ontology.KB)
	} else {
		found, err = model.Check(ctx)
	}
	if err != nil {
		return nil, err
	}
	_, mistyped := r.prefixWithoutHash()
	if model == nil && (mistyped || len(r.ontology.Survey.Partial) > 0) || model != nil && len(model.Protocols()) == 0 {
		found = append(found, r.noProtocol(false))
	}
	return slices.Concat(found, r.ontology.Remarks, r.ontology.UnusedAxioms()).Sorted(), nil
}
