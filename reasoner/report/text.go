package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/parley-reasoner/parley/reasoner/compare"
)

// narrator tells a comparison as text.
type narrator struct {
	*page
	result *compare.Result
	views  [2]view
	// unlisted holds the labels given to each side's branches that have no number.
	unlisted [2]map[string]string
	// described holds the labels of the branches whose acts and trace are on the page.
	described map[string]bool
	// inFull says that there is no list of branches to refer to, and that nothing is to be abridged.
	inFull bool
	// abridged says that the middle of a long list has been left out.
	abridged bool
	// show, unless nil, takes the pairs of branches that back a verdict, which are then not spelled out.
	show func(v view, verdict compare.Verdict)
}

func newNarrator(p *page, r *compare.Result) *narrator {
	return &narrator{page: p, result: r, views: viewsOf(r), unlisted: [2]map[string]string{{}, {}}, described: map[string]bool{}}
}

// answer tells the relations and the outcomes.
func (n *narrator) answer() {
	r := n.result
	// Loops make the number of branches, on which relations rest, an accident of the drawing.
	if r.Cyclic[0] || r.Cyclic[1] || r.Branches[0] == nil || r.Branches[1] == nil {
		n.outcomes()
		n.loops()
		n.relations()
	} else {
		n.relations()
		n.outcomes()
	}
	n.limits()
}

func (n *narrator) comparison() {
	n.answer()
	n.branches(n.views[0])
	n.branches(n.views[1])
	n.valuations()
	n.matching()
	n.clones()
	n.gap()
	if n.abridged {
		n.line(0, span{faint, "Long lists are shortened where they say so: --format json has them whole."})
	}
	n.line(0, span{faint, "--why RELATION shows why a relation holds or fails, branch by branch."})
}

func (n *narrator) relations() {
	for _, v := range n.views {
		headline, s := v.headline()
		n.heading(s, "%s", headline)
		// Equivalence is the one relation that says the same both ways round.
		if v.side == 1 && slices.Equal(v.strongest, []compare.Relation{"E"}) {
			continue
		}
		for _, relation := range v.strongest {
			n.holding(v, v.verdict(relation))
		}
		if implied := slices.DeleteFunc(slices.Clone(v.relations), func(r compare.Relation) bool {
			return slices.Contains(v.strongest, r)
		}); len(implied) > 0 {
			n.say(2, "That implies %s.", series(implied))
		}
		switch {
		case len(v.undecided) == len(v.verdicts):
			n.say(2, "A limit was passed before any relation was decided.")
		case len(v.undecided) > 0:
			n.say(2, "Undecided, because a limit was passed: %s.", series(v.undecided))
		case len(v.relations) == 0:
			n.unrelated(v)
		}
	}
}

func (n *narrator) holding(v view, verdict compare.Verdict) {
	n.say(2, "%s: %s.", verdict.Relation, spelled(verdict.Relation))
	n.say(2, "%s.", v.meaning(verdict.Relation))
	if verdict.Witness == nil {
		return
	}
	n.alignment(2, verdict.Witness.Alignment)
	n.replayed(v, verdict.Witness.Pairs)
	var all compare.Differences
	for _, pair := range verdict.Witness.Pairs {
		all.Order = all.Order || pair.Differs.Order
		all.Repetition = all.Repetition || pair.Differs.Repetition
		all.Asserter = all.Asserter || pair.Differs.Asserter
	}
	if ways := hidden(all); ways != "" {
		n.say(2, "Paired branches differ in what a trace does not show: %s.", ways)
	}
}

// unrelated says briefly why nothing holds: why the weakest relations do not.
func (n *narrator) unrelated(v view) {
	for _, relation := range []compare.Relation{"ZI", "ZIR", "ZC", "ZCR"} {
		reason := v.verdict(relation).Reason
		if reason == nil || reason.Cause != compare.TooFewPartners {
			continue
		}
		n.say(2, "Even the weakest relations fail. For %s, %s.", relation, v.shortage(reason.Shortage))
		if s := reason.Shortage; s != nil && len(s.Examples) > 0 && n.show == nil {
			n.alignment(2, s.Alignment)
			n.unmatched(v, s.Examples[0])
		}
		return
	}
	n.say(2, "%s, too few to give each a partner of its own.", n.sizes(v))
}

func (n *narrator) sizes(v view) string {
	return fmt.Sprintf("%s has %s and %s has %s", v.name, censusOf(n.result, v.side), v.other, censusOf(n.result, 1-v.side).number())
}

func (n *narrator) alignment(indent int, a compare.Alignment) {
	if len(a) > 0 {
		n.say(indent, "Roles: %s.", roles(a))
	}
}

func (n *narrator) outcomes() {
	o, left := n.result.Outcomes, n.views[0]
	n.heading(bold, "Outcomes")
	n.say(2, "%s has %s and %s has %s. An outcome is a distinct trace, however many branches lead to it.",
		left.name, outcomeNoun.of(o.Counts[0]), left.other, humanize.Comma(int64(o.Counts[1])))
	for _, v := range n.views {
		n.say(2, "%s.", v.within(o))
		if o.Within[v.side] == "" {
			continue
		}
		if o.Undecided[v.side] {
			n.say(4, "Whether level E holds too is undecided.")
		}
		n.alignment(4, o.Alignments[v.side])
	}
}

func (n *narrator) loops() {
	var looping []string
	for _, v := range n.views {
		if n.result.Cyclic[v.side] {
			looping = append(looping, v.name)
		}
	}
	if len(looping) > 0 {
		n.say(2, "%s can loop, so outcomes say more than the relations below, which pair branches one to one.", series(looping))
	}
}

const clonesKey = "These individuals are described alike, so each group counts as one fluent. --contents by-name keeps them apart."

func (n *narrator) clones() {
	if len(n.result.Clones) == 0 {
		return
	}
	n.heading(bold, "Merged contents")
	n.say(2, clonesKey)
	shown := n.result.Clones[:min(len(n.result.Clones), ReadableLimit)]
	for _, clone := range shown {
		n.hang(2, []span{{labeled, clone.Content}, {plain, ": "}}, n.abridge(clone.Individuals), ",")
	}
	if rest := len(n.result.Clones) - len(shown); rest > 0 {
		n.abridged = true
		n.say(2, "(%s)", noun{"more group", "more groups"}.of(rest))
	}
}

func (n *narrator) limits() {
	if len(n.result.Limits) == 0 {
		return
	}
	n.heading(unsure, "Limits passed")
	for _, limit := range n.result.Limits {
		n.say(2, "%s", raise(limit))
	}
	n.say(2, "What is undecided or unknown may yet hold. All the rest is exact.")
}

func raise(limit compare.Limit) string {
	return fmt.Sprintf("--%s is %s: give it a higher value to decide more.", limit.Name, humanize.Comma(int64(limit.Max)))
}

func (n *narrator) branches(v view) {
	count := censusOf(n.result, v.side)
	n.heading(bold, "%s has %s", v.name, count)
	labelWidth := len(branchLabel(v.side, count.listed)) + 2
	for _, b := range n.result.Listed[v.side] {
		n.describe(2, labelWidth, v.side, b)
	}
	n.omitted(count.omission())
}

// describe writes a branch's acts and trace, unless they are on the page already.
func (n *narrator) describe(indent, labelWidth, side int, b compare.Branch) {
	label := n.label(side, b)
	if !n.described[label] {
		n.described[label] = true
		n.branch(indent, label, labelWidth, n.abridge(b.Transitions), n.abridge(b.Acts), n.abridge(b.Trace))
	}
}

// label gives a branch that is not listed letters in place of a number.
func (n *narrator) label(side int, b compare.Branch) string {
	if b.Number > 0 {
		return branchLabel(side, b.Number)
	}
	known, key := n.unlisted[side], fmt.Sprintf("%q%q", b.Transitions, b.Trace)
	if known[key] == "" {
		letters := ""
		for i := len(known) + 1; i > 0; i = (i - 1) / 26 {
			letters = string(rune('a'+(i-1)%26)) + letters
		}
		known[key] = fmt.Sprintf("B%d.%s", side+1, letters)
	}
	return known[key]
}

func (n *narrator) abridge(items []string) []string {
	const most, kept = 24, 8
	if len(items) <= most || n.inFull {
		return items
	}
	n.abridged = true
	gap := fmt.Sprintf("(%s more)", humanize.Comma(int64(len(items)-2*kept)))
	return slices.Concat(items[:kept], []string{gap}, items[len(items)-kept:])
}

// matchingSummary reports whether there are pairs to list.
func (n *narrator) matchingSummary() bool {
	m := n.result.Matching
	n.heading(bold, "Matching")
	switch {
	case m == nil:
		n.say(2, "Unknown, like the valuations, because a limit was passed.")
		return false
	case m.Size.Sign() == 0:
		n.say(2, "Empty: no pair of branches is feasible.")
		return false
	case m.Complete:
		n.say(2, "The best matching is complete: %s.", summary(m))
	default:
		n.say(2, "The best matching is incomplete: %s. Both protocols have branches that are left without a partner.", summary(m))
	}
	n.alignment(2, m.Alignment)
	return true
}

func (n *narrator) matching() {
	if !n.matchingSummary() {
		return
	}
	m := n.result.Matching
	for _, pair := range m.Pairs {
		v := pair.Valuation
		n.pairHeading(pair.Pair, fmt.Sprintf("  %s  f = %s  g = %s", tuple(v), brief(v.F()), brief(v.G())))
		for _, s := range pair.Stretches {
			n.difference(4, n.label(0, pair.Left), n.label(1, pair.Right), s)
		}
		n.hides(pair.Pair)
	}
	n.omitted(pairsOmission(m.Omitted))
}

// omitted passes on what a list leaves out, if anything.
func (p *page) omitted(omission string) {
	if omission != "" {
		p.say(2, "%s: --limit sets how many are.", omission)
	}
}

// fieldWidth is the room for the name of one of a branch's lists.
const fieldWidth = len("trace  ")

func (p *page) branch(indent int, label string, labelWidth int, transitions, acts, trace []string) {
	lead := []span{{labeled, label}, padding(label, labelWidth)}
	p.field(indent, lead, "path", transitions, " →")
	indent += max(labelWidth, width(label)+1)
	if len(acts) > 0 {
		p.field(indent, nil, "acts", acts, " →")
	}
	p.field(indent, nil, "trace", trace, ",")
}

func (p *page) field(indent int, lead []span, name string, items []string, mark string) {
	if len(items) == 0 {
		items = []string{"(empty)"}
	}
	p.hang(indent, append(lead, span{faint, name}, padding(name, fieldWidth)), items, mark)
}

// brief rounds a score to three places, but never up to 1 or down to 0.
func brief(s compare.Score) string {
	text := strings.TrimSuffix(strings.TrimRight(s.Exact.FloatString(3), "0"), ".")
	if !strings.Contains(text, ".") {
		return s.String()
	}
	return text
}
