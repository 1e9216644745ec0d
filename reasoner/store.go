package reasoner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// stored is what a store held at one revision.
type stored struct {
	*persist.Batch
	terms    *persist.Terms
	revision persist.Revision
	// apart are the added quads of named graphs that are not in any document.
	apart []persist.Quad
}

// restore puts what a store holds into an ontology of no documents. It leaves out the quads
// that updates put into graphs of their own, which are no part of the ontology, unless told to take all.
func restore(ctx context.Context, store persist.Store, terms *persist.Terms, source *load.Ontology, all bool) (*stored, error) {
	if store == nil {
		return &stored{Batch: &persist.Batch{}}, nil
	}
	batches, revision, err := store.Read(ctx, 0, terms)
	if err != nil {
		return nil, err
	}
	s := &stored{Batch: persist.Fold(batches), terms: terms, revision: revision}
	for _, d := range s.Documents {
		source.Restore(d.Saved)
	}
	inDocuments := map[rdf.ID]bool{0: true}
	for _, name := range slices.Compact(slices.Clone(source.Names)) {
		inDocuments[name] = true
	}
	var added persist.Document
	for _, q := range s.Add {
		if all || inDocuments[q.Graph] {
			added.Append(q, 0)
		} else {
			s.apart = append(s.apart, q)
		}
	}
	if added.Name = ontology.AddedDocument; len(added.Triples) > 0 {
		source.Restore(added.Saved)
	}
	return s, nil
}

// complete adds to an ontology what comes after its files.
func (s *stored) complete(ctx context.Context, source *load.Ontology) error {
	err := source.Complete(ctx)
	source.AddPrefixes(s.Prefixes)
	return err
}

// link ties a reasoner to its store.
type link struct {
	terms    *persist.Terms
	revision persist.Revision
	// hasMore says that the default graph may have triples that the store's lacks.
	hasMore bool
}

// rereadable returns a function that gives a stream from its start each time, since a store may have to be read again with all beside it.
func (o *Options) rereadable(r io.Reader) func() io.Reader {
	if o.Store == nil || r == nil {
		return func() io.Reader { return r }
	}
	var seen bytes.Buffer
	return func() io.Reader { return io.MultiReader(bytes.NewReader(seen.Bytes()), io.TeeReader(r, &seen)) }
}

// Refresh takes in what others have written to [Options.Store], and reports whether there was
// any. Every change does so first. Changes to triples cost what they would have here; after a
// load or a change of rules, the store is read again, with the files beside it.
func (r *Reasoner) Refresh(ctx context.Context) (changed bool, err error) {
	end, err := r.beginChange(ctx)
	if err != nil {
		return false, err
	}
	defer end()
	return r.catchUp(ctx)
}

func (r *Reasoner) catchUp(ctx context.Context) (changed bool, err error) {
	if r.options.Store == nil {
		return false, nil
	}
	batches, revision, err := r.options.Store.Read(ctx, r.link.revision, r.link.terms)
	if err != nil || revision == r.link.revision && len(batches) == 0 {
		return false, err
	}
	isWide := func(b *persist.Batch) bool { return b.Whole || b.SetsRules || len(b.Documents) > 0 }
	// A change to a graph that is merged here cannot be replayed either.
	if slices.ContainsFunc(batches, isWide) || r.replay(ctx, batches) != nil {
		err := r.reopen(ctx)
		return err == nil, err
	}
	r.link.revision = revision
	return true, nil
}

func (r *Reasoner) replay(ctx context.Context, batches []*persist.Batch) error {
	rev := &revision{reasoner: r, ontology: r.ontology}
	store := update.Store{Terms: r.ontology.Terms, Default: rev, Named: r.graphs}
	for _, b := range batches {
		if err := store.Replay(b); err != nil {
			return err
		}
		rev.pending.Prefixes = append(rev.pending.Prefixes, b.Prefixes...)
	}
	err := rev.apply(ctx)
	if err == nil {
		r.adoptWith(rev.ontology, store.Named)
	}
	return err
}

// reopen keeps the dictionary, so that blank nodes keep their labels.
func (r *Reasoner) reopen(ctx context.Context) error {
	before, graphs, loaded, link := r.ontology, r.graphs, r.loaded, r.link
	err := r.read(ctx, before.Terms)
	if err == nil {
		err = r.run(ctx)
	}
	if err == nil {
		err = r.closeHierarchy(ctx)
	}
	if err != nil {
		r.ontology, r.graphs, r.loaded, r.link = before, graphs, loaded, link
		return err
	}
	r.model, r.derived = nil, derived{}
	r.republish()
	return nil
}

// transact takes a turn for a change, and makes it again for as long as another writer gets to the store first.
func (r *Reasoner) transact(ctx context.Context, attempt func(*update.Journal) (Changes, error)) (Changes, error) {
	end, err := r.beginChange(ctx)
	if err != nil {
		return Changes{}, err
	}
	defer end()
	if r.options.Store == nil {
		return attempt(nil)
	}
	for conflict := error(nil); ; {
		release, err := reserve(ctx, r.options.Store, conflict)
		if err != nil {
			return Changes{}, err
		}
		if changed, err := r.catchUp(ctx); err != nil || conflict != nil && !changed {
			release()
			return Changes{}, errors.Join(err, conflict)
		}
		changes, err := attempt(update.NewJournal())
		release()
		if conflict = err; !errors.Is(err, persist.ErrConflict) {
			return changes, err
		}
	}
}

// reserve holds off the other writers of a shared store, once there has been a conflict with them.
func reserve(ctx context.Context, store persist.Store, conflict error) (release func(), err error) {
	if shared, isShared := store.(persist.Shared); isShared && conflict != nil {
		return shared.Reserve(ctx)
	}
	return func() {}, nil
}

// index brings a store's index up to date, if it keeps one. That only saves time later, so a failure, as on a full disk, is none of the change's.
func index(ctx context.Context, store persist.Store) {
	if indexed, isIndexed := store.(persist.Indexed); isIndexed {
		_ = indexed.Index(ctx, ontology.Sieve)
	}
}

// note records the changes to the default graph that led from one ontology to the next.
func (r *Reasoner) note(j *update.Journal, before, next *ontology.Ontology, changes, made []ontology.Change) {
	if j == nil {
		return
	}
	asserted, retracted := before.AsWritten(changes, made)
	if r.link.hasMore {
		// What a file beside the store says already must last all the same.
		for _, c := range changes {
			if !c.Retract && next.IsAsserted(c.Triple) {
				asserted = append(asserted, c.Triple)
			}
		}
	}
	j.Note(0, retracted, true)
	j.Note(0, asserted, false)
}

// keep makes a transaction durable. It is the last step that can fail.
func (r *Reasoner) keep(ctx context.Context, j *update.Journal, e ontology.Edit, next *ontology.Ontology, graphs update.Graphs) error {
	if j == nil {
		return nil
	}
	b := j.Batch(r.graphs, graphs)
	if b.Prefixes = e.Prefixes; len(e.AddedRules)+len(e.RemovedRules) > 0 {
		// The rules may use any prefix.
		b.SetsRules, b.Rules, b.Prefixes = true, next.RuleTexts(false), next.Prefixes
	}
	if b.IsEmpty() {
		return nil
	}
	// What holds with other data or rules, or without the stored ones, says nothing of the store.
	b.Checked = !r.link.hasMore && len(r.options.Rules)+len(r.options.Builtins) == 0 && next.IsChecked()
	err := r.options.Store.Write(ctx, r.link.revision, b, r.link.terms)
	if err == nil {
		r.link.revision++
	}
	return err
}
