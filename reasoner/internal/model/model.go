// Package model derives what holds along the branches of protocols that are described
// in CommOnt: the fluents at each state, and the trace at each end. Nothing here is
// safe for concurrent use.
package model

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/act"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/describe"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/step"
)

// Model is the protocols of one ontology, which share their fluents.
type Model struct {
	ontology *ontology.Ontology
	base     *ontology.View
	catalog  *describe.Catalog
	acts     *act.Reader
	stepper  *step.Stepper
	limits   branch.Limits

	protocols []*Protocol
	reached   map[rdf.ID][]*Protocol
	// mistakes keep every protocol from being run. Merges, which are listed by the
	// individual that they make, stop only the protocols that use it.
	mistakes finding.List
	merges   map[rdf.ID]finding.List
	// leftOut says why [Model.Conclude] passed over some protocols.
	leftOut finding.List
	// termsBefore is the size that the dictionary had before the model made up any individual.
	termsBefore int
	// patterns is made on first use.
	patterns *patternReader
	// read is made when an edit first asks for it.
	read *footprint
	// digests are those by which the model was compared with the last, kept for the next.
	digests *digester
}

// Setup is what package reasoner makes a [Model] from.
type Setup struct {
	Ontology *ontology.Ontology
	// Builtins are those that the ontology's rules were read with.
	Builtins       *step.Builtins
	ContentsByName bool
	Limits         branch.Limits
}

// New finds the protocols of an ontology that uses CommOnt, and reads their acts.
func New(ctx context.Context, setup Setup) (*Model, error) {
	o := setup.Ontology
	m := &Model{ontology: o, base: o.View(), limits: setup.Limits, termsBefore: o.Terms.Len()}
	m.catalog = describe.NewCatalog(o, m.base, setup.ContentsByName)
	var err error
	if m.acts, err = act.NewReader(ctx, o, m.base, m.catalog); err != nil {
		return nil, err
	}
	if m.merges, err = o.Merges(ctx, m.acts.View, m.acts.Added); err != nil {
		return nil, err
	}
	if m.mistakes, err = o.Inconsistencies(ctx, m.acts.View.KB); err != nil {
		return nil, err
	}
	if len(m.mistakes) > 0 {
		m.mistakes = append(m.mistakes, m.allMerges()...) // they are the likeliest cause
	}
	m.mistakes = append(m.mistakes, o.UnknownTerms()...)
	if m.stepper, err = step.New(ctx, o, m.acts.View, m.catalog, setup.Builtins); err != nil {
		return nil, err
	}
	m.findProtocols()
	return m, nil
}

func (m *Model) allMerges() finding.List {
	return slices.Concat(slices.Collect(maps.Values(m.merges))...)
}

func (m *Model) findProtocols() {
	o := m.ontology
	for _, id := range o.KB.Subjects(rdf.Type, o.CommOnt.Protocol) {
		m.protocols = append(m.protocols, &Protocol{model: m, id: id, name: o.Name(id), iri: o.IRI(id), document: o.DocumentOf(o.FirstTriple(id))})
	}
	// The order decides which is the left, so it must not depend on how names are shown.
	slices.SortStableFunc(m.protocols, func(a, b *Protocol) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(names.Local(a.IRI()), names.Local(b.IRI())), cmp.Compare(a.IRI(), b.IRI()))
	})
	// Two versions of a protocol have one name, so their files tell them apart.
	seen := map[string]*Protocol{}
	for _, p := range m.protocols {
		if twin := seen[p.name]; twin != nil && twin.document != p.document {
			files := [2]string{twin.File(), p.File()}
			if files[0] == files[1] {
				files = [2]string{"left", "right"}
			}
			twin.name, p.name = p.name+" ("+files[0]+")", p.name+" ("+files[1]+")"
		}
		seen[p.name] = p
	}
}

// Protocols returns the protocols in the order of their files, and then by name.
func (m *Model) Protocols() []*Protocol { return slices.Clone(m.protocols) }

// Resolve returns the one of some protocols that has an IRI, a prefixed name, a local name or a label.
func (m *Model) Resolve(name string, among []*Protocol) (*Protocol, error) {
	ids := make([]rdf.ID, len(among))
	for i, p := range among {
		if ids[i] = p.id; p.name == name {
			return p, nil
		}
	}
	id, err := m.ontology.Resolve(name, ids)
	if err != nil {
		return nil, err
	}
	return among[slices.Index(ids, id)], nil
}

// Err returns the mistakes that keep every protocol from being run, as a [finding.List], or nil.
func (m *Model) Err() error { return m.mistakes.Err() }

// Fluents returns the table that numbers the fluents of all the protocols.
func (m *Model) Fluents() *fluent.Table { return m.catalog.Table }

// FormatFluent prints a fluent as traces show it.
func (m *Model) FormatFluent(f fluent.ID) string { return m.catalog.Format(f) }

func (m *Model) formatSet(set fluent.Set) []string {
	texts := make([]string, 0, set.Len())
	for f := range set.All() {
		texts = append(texts, m.FormatFluent(f))
	}
	slices.Sort(texts)
	return texts
}

// Name returns what output calls a term.
func (m *Model) Name(id rdf.ID) string { return m.ontology.Name(id) }

// Namesakes pairs the IRIs of classes that only the left fluents use with those
// of the same local name that only the right ones do.
func (m *Model) Namesakes(left, right fluent.Set) [][2]string {
	classesOf := func(set fluent.Set) []rdf.ID {
		var classes []rdf.ID
		for f := range set.All() {
			classes = append(classes, m.catalog.Classes(f)...)
			if name := m.catalog.NameOf(f); name != 0 && m.ontology.Terms.IsIRI(name) {
				classes = append(classes, name)
			}
		}
		slices.Sort(classes)
		return slices.Compact(classes)
	}
	ours, theirs := classesOf(left), classesOf(right)
	byLocalName := map[string][]string{}
	for _, b := range theirs {
		if _, shared := slices.BinarySearch(ours, b); !shared {
			iri := m.ontology.IRI(b)
			byLocalName[names.Local(iri)] = append(byLocalName[names.Local(iri)], iri)
		}
	}
	var pairs [][2]string
	for _, a := range ours {
		_, shared := slices.BinarySearch(theirs, a)
		iri := m.ontology.IRI(a)
		for _, other := range byLocalName[names.Local(iri)] {
			if !shared && other != iri {
				pairs = append(pairs, [2]string{iri, other})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	return pairs
}

// Clones returns the contents, in or within some fluents, that merge named individuals.
func (m *Model) Clones(set fluent.Set) []compare.Clone {
	clones, seen := []compare.Clone{}, map[fluent.ID]bool{}
	for queue := slices.Collect(set.All()); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		if seen[f] {
			continue
		}
		seen[f], queue = true, append(queue, m.Fluents().At(f).Inner()...)
		if individuals := slices.Compact(m.ontology.Names(m.catalog.Clones(f))); len(individuals) > 1 {
			clones = append(clones, compare.Clone{Content: m.FormatFluent(f), Individuals: individuals})
		}
	}
	slices.SortFunc(clones, func(a, b compare.Clone) int { return slices.Compare(a.Individuals, b.Individuals) })
	return clones
}
