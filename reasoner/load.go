package reasoner

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// LoadOptions say what [Load] reads, and into which store.
type LoadOptions struct {
	// Options must have a Store. Their CommOnt is stored too, and so are their Rules, each file in the place of its earlier text.
	Options
	// Replace takes out what a stored file, or another of the same ontology IRI, said before.
	Replace bool
}

// Loaded says what [Load] did.
type Loaded struct {
	// Documents counts the files and imports that were written, and Triples all that they have.
	Documents, Triples int
	// Unchanged counts the files that the store had just so.
	Unchanged int
	Remarks   finding.List
}

// Load adds files, folders and "-" to a store, with their imports, wholly or not at all.
// It draws no inference, unless that is to try new rules. A file that was loaded
// before adds only what is new in it: see [load.Ontology.Restore].
func Load(ctx context.Context, paths []string, options LoadOptions) (Loaded, error) {
	if options.Store == nil || len(options.Named) > 0 {
		return Loaded{}, errors.New("a load needs a store, and takes named graphs only from within its files")
	}
	if err := options.Limits.check(); err != nil {
		return Loaded{}, err
	}
	stdin := options.Stdin
	if !slices.Contains(paths, "-") {
		stdin = nil
	}
	for again, conflict := options.rereadable(stdin), error(nil); ; {
		release, err := reserve(ctx, options.Store, conflict)
		if err != nil {
			return Loaded{}, err
		}
		reading := options.loading()
		reading.Stdin, reading.Replace = again(), options.Replace
		loaded, err := loadOnce(ctx, paths, options.Options, reading)
		if release(); err == nil {
			index(ctx, options.Store)
		}
		if conflict = err; !errors.Is(err, persist.ErrConflict) {
			return loaded, err
		}
	}
}

func loadOnce(ctx context.Context, paths []string, options Options, reading load.Options) (Loaded, error) {
	r, source := &Reasoner{options: options}, ontology.NewSource(nil, reading)
	r.begin("loading")
	held, err := restore(ctx, options.Store, persist.NewTerms(source.Terms), source, false)
	if err != nil {
		return Loaded{}, err
	}
	// The ontology takes over the triples of the first document, and may move them.
	for i := range held.Documents[:min(1, len(held.Documents))] {
		held.Documents[i].Triples = slices.Clone(held.Documents[i].Triples)
	}
	if err := source.Add(ctx, paths...); err != nil {
		return Loaded{}, err
	}
	b, loaded := held.changesIn(source)
	if b.CommOnt, err = held.newCopies(source, options.CommOnt); err != nil {
		return Loaded{}, err
	}
	if len(options.Rules) > 0 {
		if err := r.tryRules(ctx, source, held, b); err != nil {
			return Loaded{}, err
		}
	}
	// The first revision is written even if it is empty, so that the store exists.
	if r.begin("storing"); !b.IsEmpty() || held.revision == 0 {
		err = options.Store.Write(ctx, held.revision, b, held.terms)
	}
	return loaded, err
}

// changesIn returns the batch that makes a store hold an ontology which was restored from it.
func (s *stored) changesIn(source *load.Ontology) (*persist.Batch, Loaded) {
	b, loaded, next := &persist.Batch{}, Loaded{Remarks: finding.Notices(source.Notices)}, 0
	for i, d := range source.Documents {
		switch {
		case i < len(s.Documents):
			old := s.Documents[i]
			if next = old.Number + 1; !d.Reread && d.SameAs == old.SameAs && d.Imported == old.Imported {
				continue
			}
			if saved := source.Save(i); isAsStored(saved, old.Saved) {
				loaded.Unchanged++
			} else {
				b.Documents = append(b.Documents, persist.Document{Number: old.Number, Saved: saved})
			}
		case d.Restored, d.Builtin && !d.Copy:
			// The one is what updates added, and the other comes with each version of Parley.
		case d.SameAs != "":
			b.Prefixes = append(b.Prefixes, d.Prefixes...)
			loaded.Unchanged++
		default:
			b.Documents, next = append(b.Documents, persist.Document{Number: next, Saved: source.Save(i)}), next+1
		}
	}
	for _, d := range b.Documents {
		if d.SameAs == "" {
			loaded.Documents, loaded.Triples = loaded.Documents+1, loaded.Triples+len(d.Triples)
		}
	}
	return b, loaded
}

// newCopies returns those of some namespaces that the store does not yet read as CommOnt. Each must have a term.
func (s *stored) newCopies(source *load.Ontology, named []string) ([]string, error) {
	if len(named) == 0 {
		return nil, nil
	}
	survey, err := commont.NewSurvey(source.Graph, named)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(survey.Copies, func(namespace string) bool {
		return slices.Contains(s.CommOnt, namespace) || !slices.ContainsFunc(named, func(name string) bool { return strings.HasPrefix(namespace, name) })
	}), nil
}

func isAsStored(d, old load.Saved) bool {
	a, b := persist.Document{Saved: d}, persist.Document{Saved: old}
	same := d.Path == old.Path && d.SameAs == old.SameAs && d.Imported == old.Imported &&
		slices.Equal(d.Prefixes, old.Prefixes) && slices.Equal(d.Lines, old.Lines)
	for i := 0; same && i < len(d.Triples); i++ {
		same = a.Quad(i) == b.Quad(i)
	}
	return same
}

// tryRules puts the files of rules into a batch. It runs them first, since every later opening will.
func (r *Reasoner) tryRules(ctx context.Context, source *load.Ontology, held *stored, b *persist.Batch) error {
	source.Triples = slices.Clone(source.Triples) // The batch has them as written, and reasoning respells them.
	if err := held.complete(ctx, source); err != nil {
		return err
	}
	input, err := ontology.NewInput(ctx, ontology.OWL, ontology.Copies{Named: r.options.CommOnt, Stored: held.CommOnt}, source)
	if err == nil {
		err = r.reason(ctx, input, held.Rules)
	}
	if err == nil {
		b.SetsRules, b.Rules = true, r.ontology.RuleTexts(true)
	}
	return err
}
