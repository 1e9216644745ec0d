package report

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/parley-reasoner/parley/reasoner/compare"
)

// noun is a word's singular and plural.
type noun [2]string

var (
	branchNoun  = noun{"branch", "branches"}
	outcomeNoun = noun{"outcome", "outcomes"}
	pairNoun    = noun{"pair", "pairs"}
)

func (n noun) of(count int) string { return english.Plural(count, n[0], n[1]) }

func (n noun) ofBig(count *big.Int) string {
	if isOne(count) {
		return "1 " + n[0]
	}
	return humanize.BigComma(count) + " " + n[1]
}

func isOne(n *big.Int) bool { return n.IsInt64() && n.Int64() == 1 }

// census is how many branches a protocol has, and how many of them are listed.
type census struct {
	// exact is nil if the number is unknown.
	exact, atLeast *big.Int
	listed         int
}

func censusOf(r *compare.Result, side int) census {
	return census{r.Branches[side], r.BranchesAtLeast[side], len(r.Listed[side])}
}

func (c census) String() string {
	if c.exact == nil {
		return "at least " + branchNoun.ofBig(c.atLeast)
	}
	return branchNoun.ofBig(c.exact)
}

// number is String without the noun.
func (c census) number() string {
	text := c.String()
	return text[:strings.LastIndexByte(text, ' ')]
}

// omission says what is not listed, and is empty if all is.
func (c census) omission() string {
	rest := new(big.Int).Sub(c.atLeast, big.NewInt(int64(c.listed)))
	omission := noun{"more branch is", "more branches are"}.ofBig(rest) + " not listed"
	switch {
	case c.exact == nil && rest.Sign() > 0:
		return "At least " + omission
	case c.exact == nil:
		return "There may be more branches than are listed"
	case rest.Sign() > 0:
		return omission
	}
	return ""
}

func pairsOmission(omitted int) string {
	if omitted == 0 {
		return ""
	}
	return noun{"more kind of pair is", "more kinds of pair are"}.of(omitted) + " not listed"
}

// series joins words as in "a, b and c".
func series[Word ~string](words []Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return english.WordSeries(texts, "and")
}

// branchLabel names a listed branch as Berges et al. do: B2.3 is the right protocol's third.
func branchLabel(side, number int) string { return fmt.Sprintf("B%d.%d", side+1, number) }

func tuple(v compare.Valuation) string { return fmt.Sprintf("(%d,%d,%d,%d)", v[0], v[1], v[2], v[3]) }

func roles(a compare.Alignment) string {
	pairs := make([]string, len(a))
	for i, pair := range a {
		pairs[i] = pair.Left + " as " + pair.Right
	}
	return series(pairs)
}

// view is a comparison seen from one of its protocols.
type view struct {
	// side is 0 from the left protocol and 1 from the right one.
	side                            int
	name, other                     string
	relations, strongest, undecided []compare.Relation
	verdicts                        []compare.Verdict
}

func viewsOf(r *compare.Result) [2]view {
	left, right := r.Left, r.Right
	if left == right {
		left, right = left+" (left)", right+" (right)"
	}
	return [2]view{
		{0, left, right, r.Relations, r.Strongest, r.Undecided, r.Verdicts},
		{1, right, left, r.Inverse, r.InverseStrongest, r.InverseUndecided, r.InverseVerdicts},
	}
}

// headline is the answer in a few words.
func (v view) headline() (string, style) {
	switch {
	case len(v.strongest) > 0:
		return fmt.Sprintf("%s is %s to %s", v.name, series(v.strongest), v.other), good
	case len(v.undecided) > 0:
		return fmt.Sprintf("How %s relates to %s is undecided", v.name, v.other), unsure
	}
	return fmt.Sprintf("%s has no relation to %s", v.name, v.other), bold
}

func (v view) verdict(relation compare.Relation) compare.Verdict {
	return (&compare.Result{Verdicts: v.verdicts}).Verdict(relation)
}

// within says how the outcomes of the view's protocol stand to the other's.
func (v view) within(o compare.Outcomes) string {
	switch o.Within[v.side] {
	case compare.Equivalent:
		return fmt.Sprintf("Every outcome of %s is an outcome of %s (within, at level E)", v.name, v.other)
	case compare.Specialized:
		return fmt.Sprintf("Every outcome of %s is a special case of an outcome of %s (within, at level Z)", v.name, v.other)
	}
	if o.Undecided[v.side] {
		return fmt.Sprintf("Whether the outcomes of %s are within those of %s is undecided", v.name, v.other)
	}
	return fmt.Sprintf("%s has an outcome that is neither an outcome of %s nor a special case of one", v.name, v.other)
}

// meaning says what a relation claims, as a sentence without its full stop.
func (v view) meaning(r compare.Relation) string {
	effects := "the same effects as"
	if r.Level() == compare.Specialized {
		effects = "the same effects as, or more specific ones than,"
	}
	part := map[compare.Part]string{
		compare.Whole:      "a branch of %s",
		compare.Prefix:     "the beginning of a branch of %s",
		compare.Suffix:     "the end of a branch of %s",
		compare.Infix:      "a stretch of a branch of %s",
		compare.Complement: "a branch of %s with at most one stretch cut out",
	}[r.Part()]
	rest := "The branches pair off one to one"
	if r.Restricted() {
		rest = "Each has a partner of its own, and " + v.other + " has branches to spare"
	}
	return fmt.Sprintf("Each branch of %s has %s %s. %s", v.name, effects, fmt.Sprintf(part, v.other), rest)
}

// spelled gives the word for each letter of a relation.
func spelled(r compare.Relation) string {
	words := map[rune]string{
		'E': "equivalent", 'Z': "specialized", 'R': "restriction",
		'P': "prefix", 'S': "suffix", 'I': "infix", 'C': "complement to infix",
	}
	var letters []string
	for _, letter := range r {
		letters = append(letters, words[letter])
	}
	return strings.Join(letters, ", ")
}

// hidden lists the ways in which branches with equivalent traces differ.
func hidden(d compare.Differences) string {
	var ways []string
	if d.Order {
		ways = append(ways, "the order of their effects")
	}
	if d.Repetition {
		ways = append(ways, "how often an effect is repeated")
	}
	if d.Asserter {
		ways = append(ways, "who asserts a fact")
	}
	return series(ways)
}

func summary(m *compare.Matching) string {
	return fmt.Sprintf("%s, Σf = %s, Σg = %s", pairNoun.ofBig(m.Size), m.F, m.G)
}

func completeness(m *compare.Matching) string {
	if m.Complete {
		return "complete"
	}
	return "incomplete"
}
