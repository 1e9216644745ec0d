package ontology

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/reasoner/internal/machine"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// Input is the triples of some documents, with any copy of CommOnt among them
// put into CommOnt's own terms.
type Input struct {
	rdf.Graph
	// Documents share out Triples between them, in order.
	Documents []Document
	// CommOnt is nil unless the input speaks of protocols.
	CommOnt *commont.Vocabulary
	Survey  commont.Survey
	Mapping commont.Mapping

	regime  Regime
	copies  Copies
	notices []string
	// firstCopy is the namespace of the first copy of CommOnt, if any, under every regime.
	firstCopy string
	spellings spellings
	// originals maps each twin to the individual of the left version that has its IRI.
	originals map[rdf.ID]rdf.ID
	// altered holds the twins that traces may show, and redefined the shared terms that the versions define differently.
	altered   map[rdf.ID]bool
	redefined []rdf.ID
}

// Side tells the two versions of a file apart.
type Side uint8

// An input that is not a pair of versions is all Left.
const (
	Left Side = iota
	Right
)

// Document is a loaded document, whose Start and End count in [Input.Triples].
type Document struct {
	load.Document
	Side Side

	// source is nil for the triples that a program asserted. In it, the document's
	// triples follow on from first, or if some were retracted, are at places.
	source *load.Ontology
	first  int
	places []int32
	// shrunk says that some of its triples were retracted.
	shrunk bool
}

// place returns the number in source of the document's i'th triple.
func (d *Document) place(i int) int {
	if d.places == nil || d.source == nil {
		return d.first + i
	}
	return int(d.places[i])
}

// IsFile reports whether the document was read from a file or a stream, and not only from a store.
func (d *Document) IsFile() bool {
	return d.source != nil && !d.IsEmbedded() && (!d.Restored || d.Reread)
}

// IsEmbedded reports whether the document came from the binary, and not from the user.
func (d *Document) IsEmbedded() bool { return d.Builtin && !d.Copy }

// Embedded returns the ontologies that need no file, as [load.Options.Builtin].
func Embedded() map[string]string {
	return map[string]string{commont.IRI: commont.Ontology, builtin.TemporalIRI: builtin.TemporalOntology}
}

// NewSource returns an ontology to load files into, which knows CommOnt and protocol files. If
// terms is not nil, it uses that dictionary.
func NewSource(terms *rdf.Dict, options load.Options) *load.Ontology {
	options.Builtin = Embedded()
	options.Translator = &machine.Translator{}
	source := load.New(options)
	if terms != nil {
		source.Terms = terms
	}
	return source
}

// Copies are namespaces to read as CommOnt, besides those that look like it.
// One that is Named must have a term. One that is Stored counts while it has any.
type Copies struct{ Named, Stored []string }

// NewInput takes over one loaded ontology, or a left and a right version that
// share a dictionary.
func NewInput(ctx context.Context, regime Regime, copies Copies, sources ...*load.Ontology) (*Input, error) {
	in := &Input{Graph: rdf.Graph{Terms: sources[Left].Terms}, regime: regime, copies: copies}
	for side, source := range sources {
		in.add(source, Side(side))
	}
	if regime != OWL {
		_, err := in.survey()
		in.hideEquality()
		return in, err
	}
	if err := in.findCommOnt(ctx); err != nil {
		return nil, err
	}
	if len(sources) > 1 && in.CommOnt != nil {
		in.separateVersions()
	}
	return in, nil
}

func (in *Input) add(source *load.Ontology, side Side) {
	isFirst := len(in.Documents) == 0
	if isFirst {
		in.Triples = source.Triples // they may be many, so they are not copied
	}
	for _, d := range source.Documents {
		doc := Document{Document: d, Side: side, source: source, first: d.Start}
		if isFirst {
			in.Documents = append(in.Documents, doc)
		} else if !doc.IsEmbedded() || !in.hasBuiltin(d.IRI) {
			in.appendDocument(doc, source.Triples[d.Start:d.End])
		}
	}
	in.AddPrefixes(source.Prefixes)
	in.renamePrefixes(source.Documents)
	in.notices = append(slices.Clip(in.notices), source.Notices...)
}

// renamePrefixes names a document's default namespace after its file, if another
// document has taken the empty prefix, as all that Protégé saves would.
func (in *Input) renamePrefixes(documents []load.Document) {
	names, namespaces := map[string]bool{"": true}, map[string]bool{}
	for _, p := range in.Prefixes {
		names[p.Name], namespaces[p.Namespace] = true, true
	}
	for _, d := range documents {
		for _, p := range d.Prefixes {
			if p.Name != "" || namespaces[p.Namespace] {
				continue
			}
			if p.Name = prefixFor(d.Name); !names[p.Name] {
				in.Prefixes, names[p.Name], namespaces[p.Namespace] = append(in.Prefixes, p), true, true
			}
		}
	}
}

// ContestedPrefixes returns each meaning of the prefixes on which the given documents disagree. Imports have no say.
func (in *Input) ContestedPrefixes() []rdf.Prefix {
	var all []rdf.Prefix
	seen, meanings := map[rdf.Prefix]bool{}, map[string]int{}
	for _, d := range in.Documents {
		for _, p := range d.Prefixes {
			if !d.Imported && !d.Builtin && !d.Translated && d.SameAs == "" && !seen[p] {
				all, seen[p] = append(all, p), true
				meanings[p.Name]++
			}
		}
	}
	return slices.DeleteFunc(all, func(p rdf.Prefix) bool { return meanings[p.Name] == 1 })
}

// prefixFor keeps of a file's name what a prefix may have, which may be nothing.
func prefixFor(file string) string {
	stem, _, _ := strings.Cut(filepath.Base(file), ".")
	return lex.PrefixFrom(stem)
}

func (in *Input) appendDocument(d Document, triples []rdf.Triple) {
	d.Start, d.End = len(in.Triples), len(in.Triples)+len(triples)
	in.Triples, in.Documents = append(in.Triples, triples...), append(in.Documents, d)
}

func (in *Input) hasBuiltin(iri string) bool {
	return slices.ContainsFunc(in.Documents, func(d Document) bool { return d.Builtin && d.IRI == iri })
}

func (in *Input) survey() (commont.Survey, error) {
	named := slices.Clip(in.copies.Named)
	for _, namespace := range in.copies.Stored {
		if survey, err := commont.NewSurvey(&in.Graph, []string{namespace}); err == nil && survey.Copies[0] == namespace {
			named = append(named, namespace)
		}
	}
	survey, err := commont.NewSurvey(&in.Graph, named)
	in.firstCopy = cmp.Or(survey.Copies...)
	return survey, err
}

// findCommOnt adds CommOnt if the input uses it, and puts any copy of it into its terms.
func (in *Input) findCommOnt(ctx context.Context) (err error) {
	if in.Survey, err = in.survey(); err != nil || !in.Survey.Uses() {
		return err
	}
	if !in.hasBuiltin(commont.IRI) {
		source := NewSource(in.Terms, load.Options{})
		if err := source.Import(ctx, commont.IRI); err != nil {
			return err
		}
		in.add(source, Left)
	}
	shipped, err := in.shippedCommOnt()
	if err != nil {
		return err
	}
	in.CommOnt = commont.NewVocabulary(in.Terms, shipped)
	if in.Mapping = in.CommOnt.Map(in.Triples, in.Survey.Copies); len(in.Mapping.Inward) > 0 {
		in.noteSpellings()
		for i, t := range in.Triples {
			in.Triples[i] = commont.Rewrite(t, in.Mapping.Inward)
		}
	}
	return nil
}

// remarks returns what the user should hear of how the input was read.
func (in *Input) remarks() finding.List {
	texts := slices.Clip(in.notices)
	for _, namespace := range in.Survey.Copies {
		texts = append(texts, fmt.Sprintf("reading the namespace %s as CommOnt", namespace))
	}
	var remarks finding.List
	for _, text := range texts {
		remarks = append(remarks, &finding.Finding{Severity: finding.Note, Code: finding.Notice, Problem: text})
	}
	return remarks
}

// DocumentOf returns the number of the document that holds Triples[i].
func (in *Input) DocumentOf(i int) int {
	return sort.Search(len(in.Documents), func(d int) bool { return in.Documents[d].End > i })
}

func (in *Input) position(i int) rdf.Position {
	if i < 0 {
		return rdf.Position{}
	}
	d := &in.Documents[in.DocumentOf(i)]
	if d.source == nil {
		return rdf.Position{File: d.Name}
	}
	return d.source.Position(d.place(i - d.Start))
}

// userTriples returns the stretches of Triples that the user wrote, on either side or on the given ones.
func (in *Input) userTriples(sides ...Side) [][]rdf.Triple {
	var stretches [][]rdf.Triple
	for _, d := range in.Documents {
		if !d.IsEmbedded() && (len(sides) == 0 || slices.Contains(sides, d.Side)) {
			stretches = append(stretches, in.Triples[d.Start:d.End])
		}
	}
	return stretches
}

// shippedCommOnt returns the triples of CommOnt as the binary has it. They are loaded already, unless a copy stands in.
func (in *Input) shippedCommOnt() ([]rdf.Triple, error) {
	for _, d := range in.Documents {
		if d.IsEmbedded() && d.IRI == commont.IRI {
			return in.Triples[d.Start:d.End], nil
		}
	}
	return commont.Triples(in.Terms)
}
