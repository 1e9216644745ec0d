package reasoner

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/update"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
)

// StoreUpdateOptions say how [UpdateStore] opens a store, and how it reads and runs a request.
type StoreUpdateOptions struct {
	// Options must have a Store.
	Options
	// Beside are files to read with the store, as for [Open].
	Beside  []string
	Parsing parse.Options
	Running UpdateOptions
	// Vet, if set, may refuse the request before it runs.
	Vet func(*algebra.Update) error
}

// Updated says what [UpdateStore] did. All but the Changes is there after a refused request too.
type Updated struct {
	Changes
	// Remarks, Incomplete and Stats are those of the reasoner that ran the request.
	Remarks, Incomplete finding.List
	Stats               Stats
}

// UpdateStore is [Open], [Reasoner.PrepareUpdate] and [Reasoner.Update], for a program that has just one request.
// With a [persist.Indexed] store and GraphsApart, it reads only the axioms and rules for an INSERT DATA or DELETE DATA
// on which other facts cannot bear. The outcome is the same, though limits then count only what is read.
func UpdateStore(ctx context.Context, text string, options StoreUpdateOptions) (updated Updated, err error) {
	if options.Store == nil {
		return Updated{}, errors.New("an update of a store needs a store")
	}
	updated, err = options.inOutline(ctx, text)
	if errors.Is(err, errNeedsAll) {
		updated, err = options.inWhole(ctx, text)
	}
	if err == nil {
		index(ctx, options.Store)
	}
	return updated, err
}

// errNeedsAll says that nothing was changed, and that the whole store must be read to go on, or to say what is wrong.
var errNeedsAll = errors.New("the outline of the store is not enough")

func (o *StoreUpdateOptions) inWhole(ctx context.Context, text string) (Updated, error) {
	r, err := Open(ctx, o.Beside, o.Options)
	if err != nil {
		return Updated{}, err
	}
	request, err := o.prepare(r, text)
	if err != nil {
		return r.updated(Changes{}), err
	}
	changes, err := r.Update(ctx, request, o.Running)
	return r.updated(changes), err
}

// inOutline runs the request as inWhole does, but on the store's outline and those of the request's quads that the store has.
func (o *StoreUpdateOptions) inOutline(ctx context.Context, text string) (Updated, error) {
	indexed, isIndexed := o.Store.(persist.Indexed)
	if !isIndexed || !o.GraphsApart || len(o.Beside)+len(o.Named)+len(o.Rules)+len(o.CommOnt)+len(o.Builtins) > 0 {
		return Updated{}, errNeedsAll
	}
	store, options := &outlined{Indexed: indexed}, o.Options
	options.Store = store
	r, err := New(ctx, options)
	if err != nil {
		return Updated{}, errNeedsAll
	}
	request, err := o.prepare(r, text)
	if err != nil || store.fillIn(ctx, r, request) != nil {
		return Updated{}, errNeedsAll
	}
	changes, err := r.Update(ctx, request, o.Running)
	if err != nil && (!store.isWritten || errors.Is(err, persist.ErrConflict)) {
		return Updated{}, errNeedsAll
	}
	return r.updated(changes), err
}

func (o *StoreUpdateOptions) prepare(r *Reasoner, text string) (*algebra.Update, error) {
	request, err := r.PrepareUpdate(text, o.Parsing)
	if err == nil && o.Vet != nil {
		err = o.Vet(request)
	}
	return request, err
}

func (r *Reasoner) updated(changes Changes) Updated {
	return Updated{Changes: changes, Stats: r.Stats(), Remarks: r.Remarks(), Incomplete: r.Incomplete()}
}

// outlined is a store that shows only its outline, as of one revision.
type outlined struct {
	persist.Indexed
	outline *persist.Outline
	// isWritten says that a write was tried.
	isWritten bool
}

func (s *outlined) Read(ctx context.Context, since persist.Revision, terms *persist.Terms) (_ []*persist.Batch, _ persist.Revision, err error) {
	if s.outline != nil {
		return nil, since, nil
	}
	if s.outline, err = s.Outline(ctx, ontology.Sieve, terms); err != nil || s.outline == nil || len(s.outline.Schema.CommOnt) > 0 {
		return nil, 0, errNeedsAll
	}
	return []*persist.Batch{s.outline.Schema}, s.outline.Revision, nil
}

func (s *outlined) Write(ctx context.Context, at persist.Revision, b *persist.Batch, terms *persist.Terms) error {
	s.isWritten = true
	return s.Indexed.Write(ctx, at, b, terms)
}

// fillIn gives a reasoner the facts that a request needs besides the outline. It fails unless those are enough.
func (s *outlined) fillIn(ctx context.Context, r *Reasoner, request *algebra.Update) (err error) {
	if r.ontology.CommOnt != nil || slices.ContainsFunc(request.Operations, readsStore) {
		return errNeedsAll
	}
	if r.ontology, err = r.ontology.Populated(ctx); err != nil {
		return err
	}
	if err := r.closeHierarchy(ctx); err != nil {
		return err
	}
	changes, quads, err := rehearse(ctx, r.ontology.Terms, request)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(quads, func(q persist.Quad) bool { return hasRivalTag(r.ontology.Terms, q.O) }) {
		return errNeedsAll
	}
	for _, t := range r.ontology.Doubts() {
		quads = append(quads, persist.Quad{Triple: t})
	}
	held, err := s.Holding(ctx, s.outline.Revision, quads, r.link.terms)
	if err == nil {
		err = r.replay(ctx, []*persist.Batch{{Add: held}})
	}
	if err == nil && !r.ontology.CanJudge(changes, s.outline) {
		err = errNeedsAll
	}
	return err
}

// readsStore reports whether an operation needs more than to know if its own quads are there.
// A deletion from a named graph needs to know whether that is left empty.
func readsStore(op algebra.Operation) bool {
	switch op := op.(type) {
	case *algebra.InsertData:
		return false
	case *algebra.DeleteData:
		return slices.ContainsFunc(op.Quads, func(q algebra.Quad) bool { return q.Graph != algebra.Node{} })
	}
	return true
}

// rehearse returns the changes that a request of data asks of the default graph, and all its quads.
func rehearse(ctx context.Context, terms *rdf.Dict, request *algebra.Update) (changes []ontology.Change, quads []persist.Quad, err error) {
	asked := &revision{}
	store := update.Store{Terms: terms, Default: asked, Named: update.Graphs{}, Journal: update.NewJournal()}
	if err := store.Run(ctx, request); err != nil {
		return nil, nil, err
	}
	quads = store.Journal.Batch(nil, store.Named).Add
	for _, c := range asked.pending.Changes {
		quads = append(quads, persist.Quad{Triple: c.Triple})
	}
	return asked.pending.Changes, quads, nil
}

// hasRivalTag reports whether a literal's language tag is known in another letter case too, in which the store may have the literal.
func hasRivalTag(terms *rdf.Dict, id rdf.ID) bool {
	tag := terms.Language(id)
	return tag != "" && slices.ContainsFunc(terms.Languages(), func(other string) bool { return other != tag && strings.EqualFold(other, tag) })
}
