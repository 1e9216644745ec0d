package names

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// How many names a message lists.
const (
	nearestShown    = 3
	candidatesShown = 10
)

// Resolve finds the term of the ontology that text names: a full IRI, with or
// without angle brackets, a prefixed name, a local name or an rdfs:label. It
// considers only terms that accept takes, or all if accept is nil. A local name
// wins over a label, and both over those of the background.
//
// The error is an [*UnknownError] or an [*AmbiguousError].
func (n *Namer) Resolve(text string, accept func(rdf.ID) bool) (rdf.ID, error) {
	if accept == nil {
		accept = func(rdf.ID) bool { return true }
	}
	text = strings.TrimSpace(text)
	if id := n.exact(text); id != 0 && accept(id) {
		return id, nil
	}
	var best []rdf.ID
	var bestRank rank
	for c := range n.directoryFor(text).claimsTo(text, accept) {
		if best == nil || c.rank < bestRank {
			best, bestRank = []rdf.ID{c.id}, c.rank
		} else if c.rank == bestRank {
			best = append(best, c.id)
		}
	}
	slices.Sort(best)
	switch best = slices.Compact(best); len(best) {
	case 0:
		return 0, &UnknownError{Name: text, namer: n, accept: accept}
	case 1:
		return best[0], nil
	}
	err := &AmbiguousError{Name: text}
	for _, id := range best {
		err.Candidates = append(err.Candidates, n.Qualified(id))
	}
	slices.Sort(err.Candidates)
	return 0, err
}

// exact returns the term of the ontology that text names as an IRI or a prefixed name, or zero.
func (n *Namer) exact(text string) rdf.ID {
	if iri, ok := n.prefixes.expand(text); ok {
		if id := n.find(iri); id != 0 {
			return id
		}
	}
	if !strings.Contains(text, ":") {
		return 0
	}
	return n.find(unbracket(text))
}

func (n *Namer) find(iri string) rdf.ID {
	x := n.index()
	if id := x.original(n.terms.Find(rdf.IRI(iri))); x.has(id) {
		return id
	}
	return 0
}

func unbracket(text string) string {
	if strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") {
		return text[1 : len(text)-1]
	}
	return text
}

// AmbiguousError refuses a name that several terms have.
type AmbiguousError struct {
	Name string
	// Candidates are unambiguous names of those terms, sorted.
	Candidates []string
}

func (e *AmbiguousError) Error() string {
	shown := slices.Clip(e.Candidates[:min(len(e.Candidates), candidatesShown)])
	if more := len(e.Candidates) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("one of %d more", more))
	}
	return fmt.Sprintf("%q is ambiguous: write %s", e.Name, english.WordSeries(shown, "or"))
}

// UnknownError refuses a name that no acceptable term has.
type UnknownError struct {
	Name   string
	namer  *Namer
	accept func(rdf.ID) bool
}

func (e *UnknownError) Error() string {
	message := fmt.Sprintf("unknown name %q", e.Name)
	if e.namer.exact(e.Name) != 0 || e.namer.whole().claimantsOf(e.Name).first != 0 {
		message = fmt.Sprintf("%q names a different kind of thing", e.Name)
	}
	if nearest := e.Nearest(); len(nearest) > 0 {
		return fmt.Sprintf("%s: did you mean %s?", message, english.WordSeries(nearest, "or"))
	}
	return message
}

// Nearest returns up to three acceptable names that are spelled most like the
// unknown one, ignoring case. It looks at every name in the ontology.
func (e *UnknownError) Nearest() []string {
	type match struct {
		distance int
		rank     rank
		name     string
	}
	n, x := e.namer, e.namer.whole()
	local := Local(unbracket(e.Name))
	wanted := strings.ToLower(local)
	length := utf8.RuneCountInString(wanted)
	reach := min(length-1, max(2, length/3)) // edits that a slip could explain
	var matches []match
	for number := rdf.ID(1); int(number) < x.names.Len(); number++ {
		name := x.names.Value(number)
		if extra := utf8.RuneCountInString(name) - length; max(extra, -extra) > reach {
			continue
		}
		distance := typo.Distance(wanted, name)
		if distance > reach {
			continue
		}
		for c := range x.claimsTo(name, e.accept) {
			m := match{distance, c.rank, name}
			if local != e.Name || !n.identifies(name, c.id) {
				m.name = n.Qualified(c.id)
			}
			matches = append(matches, m)
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.rank, b.rank), cmp.Compare(a.name, b.name))
	})
	var nearest []string
	for _, m := range matches {
		if len(nearest) < nearestShown && !slices.Contains(nearest, m.name) {
			nearest = append(nearest, m.name)
		}
	}
	return nearest
}
