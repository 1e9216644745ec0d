package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/reasoner/compare"
)

func (n *narrator) why(v view, verdict compare.Verdict) {
	relation := verdict.Relation
	switch verdict.Answer {
	case compare.Yes:
		n.heading(good, "%s is %s to %s", v.name, relation, v.other)
		n.holding(v, verdict)
		n.witness(v, verdict)
	case compare.No:
		n.heading(bad, "%s is not %s to %s", v.name, relation, v.other)
		n.wouldMean(v, relation)
		n.reason(v, verdict)
	case compare.Undecided:
		n.heading(unsure, "Whether %s is %s to %s is undecided", v.name, relation, v.other)
		n.wouldMean(v, relation)
		if n.gap(); verdict.Limit != nil {
			n.say(2, "A limit was passed. %s", raise(*verdict.Limit))
		}
	}
	n.gap()
	if verdict.Answer != compare.Yes {
		headline, _ := v.headline()
		n.say(0, "%s.", headline)
	}
}

func (n *narrator) wouldMean(v view, relation compare.Relation) {
	n.say(2, "%s: %s.", relation, spelled(relation))
	n.say(2, "It would mean: %s.", v.meaning(relation))
}

func (n *narrator) witness(v view, verdict compare.Verdict) {
	if verdict.Witness == nil {
		return
	}
	if verdict.Follows != "" {
		n.say(2, "It follows from %s, which these pairs show.", verdict.Follows)
	}
	if n.show != nil {
		n.show(v, verdict)
		return
	}
	for _, pair := range verdict.Witness.Pairs {
		n.gap()
		n.pairHeading(pair, "")
		left, right := n.label(0, pair.Left), n.label(1, pair.Right)
		for _, s := range pair.Stretches {
			how := ""
			if s.Left.From > 0 || s.Right.From > 0 {
				how = ", replayed from no fluents"
			}
			n.say(4, "%s against %s%s:", capitalized(stretch(left, s.Left, pair.Left)), stretch(right, s.Right, pair.Right), how)
			n.agreement(s)
		}
		n.hides(pair)
	}
	n.gap()
	n.omitted(pairsOmission(verdict.Witness.Omitted))
}

// replayed warns of the first of some pairs in which a suffix hides what its branch still ends with.
func (n *narrator) replayed(v view, pairs []compare.Pair) {
	for _, pair := range pairs {
		s := pair.Stretches[0]
		if len(pair.Stretches) > 1 || s.Right.From == 0 || s.Right.To < len(pair.Right.Transitions) {
			continue
		}
		given := map[string]bool{}
		for _, f := range s.Fluents {
			given[f.Right] = true
		}
		if lost := slices.DeleteFunc(slices.Clone(pair.Right.Trace), func(f string) bool { return given[f] }); len(lost) > 0 {
			n.say(2, "The end of a branch is replayed from no fluents. Taken whole, a branch of %s also ends with %s.",
				v.other, series(n.abridge(lost)))
			return
		}
	}
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// stretch names some steps of a branch.
func stretch(label string, at compare.Span, b compare.Branch) string {
	switch at.To - at.From {
	case len(b.Transitions):
		return "all of " + label
	case 0:
		return "no step of " + label
	case 1:
		return fmt.Sprintf("step %d of %s (%s)", at.To, label, b.Acts[at.From])
	}
	return fmt.Sprintf("steps %d to %d of %s (%s to %s)", at.From+1, at.To, label, b.Acts[at.From], b.Acts[at.To-1])
}

// pairHeading names a pair, and describes those of its branches that are new to the page.
func (n *narrator) pairHeading(pair compare.Pair, detail string) {
	if !isOne(pair.Count) {
		detail += " " + alike(pair)
	}
	left, right := n.label(0, pair.Left), n.label(1, pair.Right)
	n.line(2, span{labeled, left}, span{plain, " with "}, span{labeled, right}, span{plain, detail})
	n.describeBoth(0, pair.Left, pair.Right)
}

// describeBoth describes a branch of one side, and a branch of the other.
func (n *narrator) describeBoth(side int, own, other compare.Branch) {
	labelWidth := max(len(n.label(side, own)), len(n.label(1-side, other))) + 2
	n.describe(4, labelWidth, side, own)
	n.describe(4, labelWidth, 1-side, other)
}

// agreement writes how the fluents of a witness's stretch pair off.
func (n *narrator) agreement(s compare.Stretch) {
	var common []string
	for _, f := range s.Fluents {
		if f.Order == compare.Same && f.Left == f.Right {
			common = append(common, f.Left)
		} else {
			n.fluentPair(6, f)
		}
	}
	if len(common) > 0 {
		n.hang(6, []span{{plain, "both give "}}, common, ",")
	} else if len(s.Fluents) == 0 {
		n.say(6, "neither gives a fluent")
	}
}

func (n *narrator) fluentPair(indent int, f compare.FluentPair) {
	verb := "is " + string(f.Order) + " than"
	if f.Order == compare.Same {
		verb = "is equivalent to"
	}
	n.hang(indent, nil, []string{f.Left, verb, f.Right}, "")
}

// difference writes the fluents of two branches that have no equivalent in the other.
func (n *narrator) difference(indent int, left, right string, s compare.Stretch) {
	for _, f := range s.Fluents {
		if f.Order != compare.Same {
			n.fluentPair(indent, f)
		}
	}
	only := func(label string, fluents []string) {
		if len(fluents) > 0 {
			n.hang(indent, []span{{plain, "only in " + label + ": "}}, n.abridge(fluents), ",")
		}
	}
	only(left, s.OnlyLeft)
	only(right, s.OnlyRight)
	if slices.ContainsFunc(s.OnlyLeft, func(f string) bool { _, twice := slices.BinarySearch(s.OnlyRight, f); return twice }) {
		n.say(indent, "What reads alike here differs under the roles: each side is shown with its own actors.")
	}
}

func (n *narrator) hides(pair compare.Pair) {
	if ways := hidden(pair.Differs); ways != "" {
		n.say(4, "%s", hiddenNote(ways))
	}
}

func hiddenNote(ways string) string { return "Their traces hide a difference in " + ways + "." }

func (n *narrator) reason(v view, verdict compare.Verdict) {
	reason := verdict.Reason
	if reason == nil {
		return
	}
	n.gap()
	if reason.Cause != compare.TooFewPartners {
		needed := "as many branches as"
		if verdict.Relation.Restricted() {
			needed = "fewer branches than"
		}
		n.say(2, "That needs %s to have %s %s, but %s.", v.name, needed, v.other, n.sizes(v))
		return
	}
	s := reason.Shortage
	if verdict.Follows != "" {
		n.say(2, "It implies %s, which fails: %s.", verdict.Follows, v.shortage(s))
	} else {
		n.say(2, "But %s.", v.shortage(s))
	}
	if s == nil {
		n.say(2, "Finding which passed --max-work: give it a higher value to see them.")
		return
	}
	if len(s.Alignment) > 0 {
		n.say(2, "It fails however the roles are aligned. Here they are: %s.", roles(s.Alignment))
	}
	if n.show != nil {
		n.show(v, verdict)
	} else {
		for _, example := range s.Examples {
			n.gap()
			n.unmatched(v, example)
		}
	}
	if n.gap(); s.Omitted > 0 {
		n.say(2, "%s short of partners too; at most %d are shown.",
			noun{"more kind of branch is", "more kinds of branch are"}.of(s.Omitted), compare.MaxExamples)
	}
}

// shortage says how many branches are short of how many partners.
func (v view) shortage(s *compare.Shortage) string {
	switch {
	case s == nil:
		return fmt.Sprintf("some branches of %s have too few partners in %s", v.name, v.other)
	case isOne(s.Branches):
		return fmt.Sprintf("1 branch of %s has no partner in %s", v.name, v.other)
	case s.Partners.Sign() == 0:
		return fmt.Sprintf("%s of %s have no partner in %s", branchNoun.ofBig(s.Branches), v.name, v.other)
	}
	return fmt.Sprintf("%s of %s have only %s in %s to share",
		branchNoun.ofBig(s.Branches), v.name, noun{"partner", "partners"}.ofBig(s.Partners), v.other)
}

// unmatched sets a branch that lacks a partner against the nearest. Unless in
// full, it describes only those that no list of branches will.
func (n *narrator) unmatched(v view, u compare.Unmatched) {
	own, nearest := n.label(v.side, u.Branch), n.label(1-v.side, u.Nearest)
	n.line(2, span{labeled, own}, span{plain, oneOf(u) + " is nearest to "}, span{labeled, nearest})
	if n.inFull || u.Branch.Number == 0 || u.Nearest.Number == 0 {
		n.describeBoth(v.side, u.Branch, u.Nearest)
	}
	n.difference(4, own, nearest, u.Difference)
	for _, iris := range u.Namesakes {
		n.say(4, "%s", namesakes(iris))
	}
}

func namesakes(iris [2]string) string {
	return fmt.Sprintf("<%s> and <%s> share a name but are different classes. If they mean the same, join them with owl:equivalentClass.",
		iris[0], iris[1])
}
