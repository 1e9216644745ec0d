package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/commont"
	"github.com/parley-reasoner/parley/rules/builtin"
)

// naming knows what terms are called and where they were written.
type naming struct {
	// namer knows the input's terms, and recent, if there is one, those that edits have brought since.
	namer, recent *names.Namer
	nicknames     map[rdf.ID]nickname
	// described and mentioned hold, for each term, one more than the number of the
	// first triple with it as subject, and as predicate or object. They are filled in on first use.
	described, mentioned []int32
}

// nickname names a made-up individual, and the one that it was made for.
type nickname struct {
	name  string
	owner rdf.ID
}

func newNaming(in *Input, style names.Style) naming {
	givesWay := map[rdf.ID]bool{}
	for _, theirs := range in.Mapping.Outward {
		givesWay[theirs] = true
	}
	return naming{nicknames: map[rdf.ID]nickname{}, namer: names.New(in.Terms, in.Triples, names.Options{
		Style: style, Prefixes: in.Prefixes, Aliases: in.Mapping.Outward,
		Background: func(id rdf.ID) bool {
			iri := in.Terms.Value(id)
			isIn := func(namespace string) bool { return strings.HasPrefix(iri, namespace) }
			return givesWay[id] || in.originals[id] != 0 ||
				isIn(commont.ProtocolStem) || isIn(commont.ContentNamespace) ||
				isIn(commont.IRI) || isIn(commont.FluentNamespace) || isIn(builtin.TemporalIRI)
		},
	})}
}

func (n *naming) resolve(name string) (rdf.ID, error) {
	id, err := n.namer.Resolve(name, nil)
	if _, isAmbiguous := errors.AsType[*names.AmbiguousError](err); n.recent == nil || isAmbiguous {
		return id, err
	}
	newer, newerErr := n.recent.Resolve(name, nil)
	_, isUnknown := errors.AsType[*names.UnknownError](newerErr)
	switch {
	case isUnknown, newerErr == nil && err == nil && (newer == id || newer.IsStandard()):
		return id, err
	case newerErr != nil, err != nil, id.IsStandard():
		return newer, newerErr
	}
	return 0, &names.AmbiguousError{Name: name, Candidates: []string{n.namer.Qualified(id), n.recent.Qualified(newer)}}
}

// Name returns what output calls a term. A blank node is called by the way to it, as in
// ask/hasContent. A thing that the right version describes differently has a prime.
func (o *Ontology) Name(id rdf.ID) string {
	const longestWay = 4
	if o.Terms.IsBlank(id) {
		return o.wayTo(id, longestWay)
	}
	// Each protocol file has names of its own, which a prefix would only obscure.
	if o.options.Names != names.StyleIRI && o.Terms.IsIRI(id) {
		if name, found := commont.NameInFile(o.Terms.Value(o.original(id))); found {
			return name
		}
	}
	if o.altered[id] {
		return o.naming.namer.Name(o.originals[id]) + "′"
	}
	return o.naming.namer.Name(o.original(id))
}

// IRI returns the whole IRI that output shows for a term.
func (o *Ontology) IRI(id rdf.ID) string {
	if o.Terms.IsBlank(id) {
		return ""
	}
	return o.naming.namer.IRI(o.original(id))
}

func (o *Ontology) original(id rdf.ID) rdf.ID { return cmp.Or(o.originals[id], id) }

func (o *Ontology) wayTo(id rdf.ID, steps int) string {
	if !o.Terms.IsBlank(id) {
		return o.Name(id)
	}
	if nick, known := o.naming.nicknames[id]; known {
		return nick.name
	}
	_, mention := o.firstTriples(id)
	if mention < 0 || steps == 0 {
		if line := o.Position(id).Line; line > 0 {
			return fmt.Sprintf("[line %d]", line)
		}
		return "[]"
	}
	t := o.Triples[mention]
	way := o.wayTo(t.S, steps-1) + "/" + o.Name(t.P)
	// Blank nodes are numbered as they are read, so siblings are in the document's order.
	if siblings := o.Asserted().With(t.S, t.P); len(siblings) > 1 {
		at, _ := slices.BinarySearchFunc(siblings, id, func(t rdf.Triple, id rdf.ID) int { return cmp.Compare(t.O, id) })
		way += fmt.Sprintf("[%d]", at+1)
	}
	return way
}

// Nickname names a made-up individual. Messages place it where its owner is written.
func (o *Ontology) Nickname(x rdf.ID, name string, owner rdf.ID) {
	o.naming.nicknames[x] = nickname{name, owner}
}

// Resolve returns the candidate that a name stands for.
func (o *Ontology) Resolve(name string, candidates []rdf.ID) (rdf.ID, error) {
	meant := make(map[rdf.ID]rdf.ID, len(candidates))
	for _, id := range candidates {
		if o.Terms.IsBlank(id) && o.Name(id) == name {
			return id, nil
		}
		for _, alias := range o.KB.Aliases(id) {
			meant[o.original(alias)] = id
		}
	}
	id, err := o.naming.namer.Resolve(name, func(id rdf.ID) bool { return meant[id] != 0 })
	return meant[id], err
}

// firstTriples returns the numbers of the first triple about a term and of the
// first that otherwise mentions it, or -1. Embedded documents do not count.
func (o *Ontology) firstTriples(id rdf.ID) (described, mentioned int) {
	n := &o.naming
	if n.described == nil {
		n.described, n.mentioned = make([]int32, o.Terms.Len()), make([]int32, o.Terms.Len())
		for _, d := range slices.Backward(o.Documents) {
			for i := d.End - 1; i >= d.Start && !d.IsEmbedded(); i-- {
				t, number := o.Triples[i], int32(i+1)
				n.described[t.S], n.mentioned[t.P], n.mentioned[t.O] = number, number, number
			}
		}
	}
	if int(id) >= len(n.described) {
		return -1, -1
	}
	return int(n.described[id]) - 1, int(n.mentioned[id]) - 1
}

// FirstTriple returns the number of the triple at which a term is described, or else first used, or -1.
func (o *Ontology) FirstTriple(id rdf.ID) int {
	if nick, known := o.naming.nicknames[id]; known {
		return o.FirstTriple(nick.owner)
	}
	described, mentioned := o.firstTriples(id)
	if described < 0 {
		return mentioned
	}
	return described
}

// Position returns where a term is described, or else first used.
func (o *Ontology) Position(id rdf.ID) rdf.Position { return o.position(o.FirstTriple(id)) }

// positionOf returns where a triple is written, or else its subject.
func (o *Ontology) positionOf(t rdf.Triple) rdf.Position {
	// A subject's triples are seldom far apart, and a search to the end for each of many would be slow.
	const reach = 1000
	if first, _ := o.firstTriples(t.S); first >= 0 {
		if at := slices.Index(o.Triples[first:min(first+reach, len(o.Triples))], t); at >= 0 {
			return o.position(first + at)
		}
	}
	return o.Position(t.S)
}

// Finding returns a finding about an individual, whose name is the start of the problem's sentence.
func (o *Ontology) Finding(severity finding.Severity, code finding.Code, subject rdf.ID, problem, cure string) *finding.Finding {
	name := o.Name(subject)
	return &finding.Finding{
		Severity: severity, Code: code, Position: o.Position(subject), Subject: name, Problem: name + " " + problem, Cure: cure,
	}
}

// List names some terms in a sentence, sorted: "a, b and c".
func (o *Ontology) List(ids ...rdf.ID) string { return sentenceList(o.Names(ids)) }

func sentenceList(listed []string) string {
	const most = 8
	if len(listed) > most {
		listed = append(listed[:most-1], fmt.Sprintf("%d others", len(listed)-most+1))
	}
	return english.WordSeries(listed, "and")
}

// Names returns the names of some terms, sorted.
func (o *Ontology) Names(ids []rdf.ID) []string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		listed[i] = o.Name(id)
	}
	slices.Sort(listed)
	return listed
}
