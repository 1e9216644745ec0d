package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/diagram"
)

// Catalog writes every relation in a repository, in any format.
func Catalog(ctx context.Context, w io.Writer, c *catalog.Catalog, options Options) error {
	switch options.format() {
	case JSON:
		return catalogJSON(w, c)
	case CSV:
		return catalogCSV(w, c)
	case Turtle:
		return catalogTurtle(w, c, options.Prefixes)
	case HTML:
		return catalogHTML(ctx, w, c, options)
	case SVG, PNG, PDF:
		return diagram.Write(ctx, w, catalogFigure(c), options.figure())
	}
	return catalogListing(c).write(w, options)
}

// Ranking writes a repository in order of likeness to one protocol, in any format.
func Ranking(ctx context.Context, w io.Writer, r *catalog.Ranking, options Options) error {
	switch options.format() {
	case JSON:
		return writeJSON(w, r)
	case CSV:
		return rankingCSV(w, r)
	case Turtle:
		return rankingTurtle(w, r, options.Prefixes)
	case HTML:
		return rankingHTML(ctx, w, r, options)
	case SVG, PNG, PDF:
		return diagram.Write(ctx, w, rankingFigure(r), options.figure())
	}
	return rankingListing(r).write(w, options)
}

// listing is a catalog or a ranking as a table for people.
type listing struct {
	headline, label string
	header          []string
	rows            [][]string
	// key says how to read the table, and notes what it leaves out or open.
	key, notes []string
}

var protocolNoun = noun{"protocol", "protocols"}

func catalogHeadline(c *catalog.Catalog) string {
	related := 0
	for _, row := range c.Relations {
		related += min(len(row.Strongest), 1)
	}
	return fmt.Sprintf("%s, with %s", protocolNoun.of(len(c.Protocols)), noun{"related pair", "related pairs"}.of(related))
}

func catalogListing(c *catalog.Catalog) listing {
	l := listing{headline: catalogHeadline(c), label: texLabel("catalog"), header: []string{"Left", "is", "to right", "Within"}}
	l.key, l.notes = catalogKey(c)
	l.notes = append(l.notes, caveats(c.Caveats)...)
	for _, row := range c.Relations {
		l.rows = append(l.rows, []string{row.Left, relationsCell(row.Standing), row.Right, withinCell(row.Standing)})
	}
	return l
}

const withinKey = "Within is E if each outcome of the left is one of the right, or Z if it is a special case of one."

func catalogKey(c *catalog.Catalog) (key, notes []string) {
	standings, listed := map[*compare.Standing]bool{}, map[string]bool{}
	for _, row := range c.Relations {
		standings[row.Standing], listed[row.Left], listed[row.Right] = true, true, true
	}
	if len(c.Relations) > 0 {
		key = append(lettersKey(standings), withinKey)
	}
	if apart := slices.DeleteFunc(slices.Clone(c.Protocols), func(name string) bool { return listed[name] }); len(apart) > 0 {
		notes = []string{"Related to no other: " + series(apart) + "."}
	}
	return key, notes
}

func rankingHeadline(r *catalog.Ranking) string {
	return fmt.Sprintf("%s by likeness to %s", protocolNoun.of(len(r.Ranking)), r.Like.Name)
}

func rankingListing(r *catalog.Ranking) listing {
	l := listing{
		headline: rankingHeadline(r), label: texLabel(r.Like.Name, "ranking"), notes: caveats(r.Caveats),
		header: []string{"Rank", "Protocol", "Similarity", r.Like.Name + " to it", "It to " + r.Like.Name},
	}
	standings := map[*compare.Standing]bool{}
	for i, c := range r.Ranking {
		standings[c.Standing], standings[c.Reverse] = true, true
		l.rows = append(l.rows, []string{strconv.Itoa(i + 1), c.Protocol, similarityCell(c), relationsCell(c.Standing), relationsCell(c.Reverse)})
	}
	if len(l.rows) > 0 {
		l.key = append(lettersKey(standings), "Similarity is the best matching's Σf over the larger number of branches.",
			"f is the share of fluents on which two branches agree.")
	}
	return l
}

// nothing fills a cell of a listing that has nothing to say.
const nothing = "–"

// relationsCell gives the strongest relations, and with a question mark those that may be stronger.
func relationsCell(s *compare.Standing) string {
	var words []string
	for _, r := range s.Strongest {
		words = append(words, string(r))
	}
	for _, r := range s.Undecided {
		if !slices.ContainsFunc(s.Undecided, func(other compare.Relation) bool { return other != r && other.Implies(r) }) {
			words = append(words, string(r)+"?")
		}
	}
	if len(words) == 0 {
		return nothing
	}
	return strings.Join(words, " ")
}

func withinCell(s *compare.Standing) string {
	switch {
	case s.WithinUndecided:
		return string(s.Within) + "?"
	case s.Within == "":
		return nothing
	}
	return string(s.Within)
}

func similarityCell(c catalog.Candidate) string {
	if c.Similarity == nil {
		return "?"
	}
	return brief(*c.Similarity)
}

// lettersKey explains the letters that some standings use.
func lettersKey(standings map[*compare.Standing]bool) (key []string) {
	var used strings.Builder
	for s := range standings {
		used.WriteString(relationsCell(s) + withinCell(s))
	}
	var words []string
	for _, letter := range "EZPSICR" {
		if strings.ContainsRune(used.String(), letter) {
			words = append(words, fmt.Sprintf("%c = %s", letter, spelled(compare.Relation(letter))))
		}
	}
	if strings.Contains(used.String(), "?") {
		words = append(words, "? = undecided, like what it implies")
	}
	if len(words) > 0 {
		key = append(key, strings.Join(words, ", ")+".")
	}
	return key
}

func caveats(c catalog.Caveats) (sentences []string) {
	for _, s := range c.Skipped {
		sentence := s.String() + "."
		if len(s.Reasons) > 1 {
			sentence += fmt.Sprintf(" parley check lists all its %s mistakes.", humanize.Comma(int64(len(s.Reasons))))
		}
		sentences = append(sentences, sentence)
	}
	for _, limit := range c.Limits {
		sentences = append(sentences, raise(limit))
	}
	if c.Incomplete {
		sentences = append(sentences, "Reasoning could not fully use some axiom, so relations may be missing.")
	}
	return sentences
}

func (l listing) write(w io.Writer, options Options) error {
	switch options.format() {
	case Text:
		return writePage(w, options, l.text)
	case LaTeX:
		return buffered(w, l.latex)
	}
	return options.refuse("a catalog")
}

func (l listing) text(p *page) {
	p.heading(bold, "%s", l.headline)
	if p.gap(); len(l.rows) > 0 {
		rows := [][]span{spans(faint, l.header)}
		for _, row := range l.rows {
			rows = append(rows, spans(plain, row))
		}
		p.table(2, rows)
	}
	for _, sentences := range [][]string{l.key, l.notes} {
		p.gap()
		for _, sentence := range sentences {
			p.say(2, "%s", sentence)
		}
	}
}

func spans(s style, texts []string) []span {
	all := make([]span, len(texts))
	for i, text := range texts {
		all[i] = span{s, text}
	}
	return all
}

func (l listing) latex(w *bufio.Writer) {
	table := tabular{columns: strings.Repeat("l", len(l.header)), header: texAll(l.header)}
	for _, row := range l.rows {
		table.add(texAll(row))
	}
	writeFloats(w, float{title: l.headline, label: l.label, key: texAll(l.key), tables: []tabular{table}, notes: l.notes})
}
