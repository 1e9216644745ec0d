package compare

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"
)

// Result is how two protocols relate, as plain data in the user's words. It
// marshals to the JSON of the compare command. Arrays of two hold the left's
// value, then the right's. Parts of a result share memory: do not change them.
type Result struct {
	// Left and Right are the protocols' names.
	Left     string `json:"left"`
	Right    string `json:"right"`
	LeftIRI  string `json:"leftIRI"`
	RightIRI string `json:"rightIRI"`
	// Branches holds the exact numbers of branches, nil where one is unknown.
	Branches [2]*big.Int `json:"branches"`
	// BranchesAtLeast equals Branches, with a lower bound in place of nil.
	BranchesAtLeast [2]*big.Int `json:"branchesAtLeast"`
	// Cyclic is set for a protocol with a loop, whose number of branches means little.
	Cyclic [2]bool `json:"cyclic"`

	// Relations are those that hold from left to right, and Strongest those of
	// them that no other implies. Like the lists below, they are sorted.
	Relations []Relation `json:"relations"`
	Strongest []Relation `json:"strongest"`
	// Undecided are the relations that may or may not hold from left to right.
	Undecided []Relation `json:"undecided"`
	// Inverse, InverseStrongest and InverseUndecided say the same from right to left.
	Inverse          []Relation `json:"inverse"`
	InverseStrongest []Relation `json:"inverseStrongest"`
	InverseUndecided []Relation `json:"inverseUndecided"`
	// Limits are the limits that left something undecided or unknown, if only
	// which of several alignments that serve comes first by name.
	Limits []Limit `json:"limits"`
	// Incomplete says that reasoning could not fully use some axiom.
	Incomplete bool `json:"incomplete,omitzero"`

	Outcomes Outcomes `json:"outcomes"`
	// Matching is nil if a limit was passed.
	Matching *Matching `json:"matching"`
	// Valuations has a row for each left branch and a column for each right one,
	// in order, under the matching's alignment, with nil for an infeasible pair.
	// It is nil without a matching, or above [MaxValuations] cells.
	Valuations [][]*Valuation `json:"valuations,omitempty"`
	// Cells sets the two whole branches of each cell of Valuations against each
	// other, feasible or not. It is nil unless Options.PairCells asks for it, and
	// where the cells' traces have more than [MaxCellFluents] fluents in all.
	Cells [][]Stretch `json:"-"`
	// Listed holds each side's first branches in order, up to Options.Limit.
	Listed [2][]Branch `json:"listed"`
	// Clones are the named contents, in the fluents of either protocol, that
	// count as one fluent because they differ only in their names.
	Clones []Clone `json:"clones"`

	// Verdicts explains each of the twenty relations, in the order of [Relations].
	Verdicts []Verdict `json:"verdicts"`
	// InverseVerdicts does so from right to left. Within them, "left" is the
	// right protocol, and "right" the left one.
	InverseVerdicts []Verdict `json:"inverseVerdicts"`
}

// Clone is a content as it is printed, and the individuals that it stands for.
type Clone struct {
	Content     string   `json:"content"`
	Individuals []string `json:"individuals"`
}

// MaxValuations is the most cells that Result.Valuations may have.
const MaxValuations = 10_000

// MaxCellFluents is the most fluents that Result.Cells may name.
const MaxCellFluents = 400_000

// Verdict returns the verdict on a relation from left to right, in any spelling
// that [ParseRelation] takes. Any other name gets the answer [NoSuchRelation].
func (r *Result) Verdict(relation Relation) Verdict {
	meant, err := ParseRelation(string(relation))
	if err != nil {
		return Verdict{Relation: relation, Answer: NoSuchRelation}
	}
	for _, v := range r.Verdicts {
		if v.Relation == meant {
			return v
		}
	}
	return Verdict{Relation: relation, Answer: Undecided}
}

// Holds says whether a relation holds from left to right.
func (r *Result) Holds(relation Relation) Answer { return r.Verdict(relation).Answer }

// Limit is a limit that was passed.
type Limit struct {
	// Name is the limit's command-line flag, such as "max-paths".
	Name string `json:"name"`
	Max  int    `json:"max"`
}

// Outcomes compares the distinct traces of two protocols, however many branches lead to each.
type Outcomes struct {
	Counts [2]int `json:"counts"`
	// Within holds the best level at which each outcome of the left agrees with
	// some outcome of the right, or "" if there is none; then the same from
	// right to left.
	Within [2]Level `json:"within"`
	// Alignments holds the alignment behind each of Within, always with the
	// left protocol's actors on the left.
	Alignments [2]Alignment `json:"alignments"`
	// Undecided is set where a limit was passed, so that a better level may hold.
	Undecided [2]bool `json:"undecided"`
}

// Alignment pairs roles of the left with roles of the right, in order of the
// left's names. It leaves out actors that both protocols name, unless
// Options.Roles fixed them.
type Alignment []RolePair

// RolePair says that a left actor plays the part of a right one.
type RolePair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
}

// Branch is a path from the initial state to a final one.
type Branch struct {
	// Number is the branch's place in Result.Listed, from 1, or zero if it is not listed.
	Number      int      `json:"number,omitempty"`
	Transitions []string `json:"transitions"`
	// Acts names the act of each transition.
	Acts []string `json:"acts"`
	// Trace holds the fluents at the end, sorted.
	Trace []string `json:"trace"`
}

// Valuation counts, for a feasible pair of branches, the pairs of equivalent
// fluents, those where the left is more general, those where the right is, and
// the fluents of the larger trace that are left over.
type Valuation [4]int

// F is the share of fluents that are equivalent or differ in the commoner direction.
func (v Valuation) F() Score { return v.share(v[0] + max(v[1], v[2])) }

// G is the share of fluents that are equivalent.
func (v Valuation) G() Score { return v.share(v[0]) }

func (v Valuation) share(n int) Score {
	size := v[0] + v[1] + v[2] + v[3]
	if size == 0 {
		n, size = 1, 1
	}
	return Score{big.NewRat(int64(n), int64(size))}
}

// Score is a measure of similarity, or a sum of them.
type Score struct{ Exact *big.Rat }

// String rounds the score to six places, and drops the zeros at the end.
func (s Score) String() string {
	if s.Exact == nil {
		return "0"
	}
	return strings.TrimSuffix(strings.TrimRight(s.Exact.FloatString(6), "0"), ".")
}

// MarshalJSON writes the score as a number, rounded as by String.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }

// Matching pairs feasible branches one to one. Of all the ways to, under all
// alignments, it has the most pairs, then the greatest F, then the greatest G.
type Matching struct {
	// Complete is set if every branch of the protocol with fewer is paired.
	Complete bool `json:"complete"`
	// Size is the number of pairs of branches. F and G are sums over them.
	Size      *big.Int  `json:"size"`
	F         Score     `json:"f"`
	G         Score     `json:"g"`
	Alignment Alignment `json:"alignment"`
	// Pairs lists up to Options.Limit pairs, and Omitted counts the others.
	Pairs   []MatchedPair `json:"pairs"`
	Omitted int           `json:"omitted"`
}

// MatchedPair is a pair of a [Matching], whose one stretch is both branches whole.
type MatchedPair struct {
	Pair
	Valuation Valuation `json:"valuation"`
}

// Pair stands for Count left branches that are alike, each paired with a right
// branch of its own, which are alike too. Left and Right are examples of them,
// so one branch may be the example in several pairs.
type Pair struct {
	Left  Branch   `json:"left"`
	Right Branch   `json:"right"`
	Count *big.Int `json:"count"`
	// Stretches has one element, or two where the left branch is split into a
	// prefix and a suffix of the right one.
	Stretches []Stretch `json:"stretches"`
	// Differs is what the traces hide, if they are equivalent.
	Differs Differences `json:"differs"`
}

// Stretch sets steps of a left branch against steps of a right one.
type Stretch struct {
	Left  Span `json:"left"`
	Right Span `json:"right"`
	// Fluents pairs the fluents that hold after those steps, in order of the
	// left's. OnlyLeft and OnlyRight are those without a partner.
	Fluents   []FluentPair `json:"fluents"`
	OnlyLeft  []string     `json:"onlyLeft"`
	OnlyRight []string     `json:"onlyRight"`
}

// Span is the steps Transitions[From:To] of a branch. Unless From is zero, they
// are replayed from no fluents.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// FluentPair is a left fluent and its partner, each with its own protocol's actors.
type FluentPair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
	Order Order  `json:"order"`
}

// Order says how a left fluent stands to a right one.
type Order string

// The orders.
const (
	Same         Order = "equivalent"
	MoreSpecific Order = "more specific"
	MoreGeneral  Order = "more general"
)

// Differences are the ways in which branches with equivalent traces differ.
type Differences struct {
	// Order is set if two fluents first come about in opposite orders.
	Order bool `json:"order"`
	// Repetition is set if one branch brings a fluent about more often.
	Repetition bool `json:"repetition"`
	// Asserter is set if a fact is asserted by different actors.
	Asserter bool `json:"asserter"`
}

// Verdict says whether a relation holds, and why.
type Verdict struct {
	Relation Relation `json:"relation"`
	Answer   Answer   `json:"answer"`
	// Follows names the relation whose witness or reason this verdict shares, if
	// any: a stronger one that holds, or a weaker one that fails.
	Follows Relation `json:"follows,omitempty"`
	// Witness is set for [Yes], Reason for [No], and Limit for [Undecided].
	Witness *Witness `json:"witness,omitempty"`
	Reason  *Reason  `json:"reason,omitempty"`
	Limit   *Limit   `json:"limit,omitempty"`
}

// MarshalJSON leaves out a witness that another verdict gives.
func (v Verdict) MarshalJSON() ([]byte, error) {
	type fields Verdict
	if v.Follows != "" {
		v.Witness = nil
	}
	// Whether to escape HTML is for the caller's encoder to say.
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(fields(v))
	return text.Bytes(), err
}

// Witness gives each left branch a right branch of its own.
type Witness struct {
	Alignment Alignment `json:"alignment"`
	// Pairs lists up to Options.Limit pairs, and Omitted counts the others.
	Pairs   []Pair `json:"pairs"`
	Omitted int    `json:"omitted"`
}

// Cause is the kind of a [Reason].
type Cause string

// The causes.
const (
	// TooManyBranches: the left has more branches than the right, or as many
	// where the relation asks for fewer.
	TooManyBranches Cause = "too many branches"
	// TooFewBranches: the left has fewer branches, and the relation asks for as many.
	TooFewBranches Cause = "too few branches"
	// TooFewPartners: some left branches have too few right ones to share.
	TooFewPartners Cause = "too few partners"
)

// Reason is why a relation fails.
type Reason struct {
	Cause Cause `json:"cause"`
	// Shortage is set for [TooFewPartners], unless finding it passed Options.MaxWork.
	Shortage *Shortage `json:"shortage,omitempty"`
}

// Shortage is a set of left branches that, taken together, relate to fewer right
// branches than they number. Every alignment has one; this is the shortage under
// the matching's alignment, or under the first if there is no matching.
type Shortage struct {
	Alignment Alignment `json:"alignment"`
	// Branches is the size of the set, and Partners the number of right branches
	// that any of them relates to. Where the left's count is unknown, the set
	// holds only some of the branches with each of its traces.
	Branches *big.Int `json:"branches"`
	Partners *big.Int `json:"partners"`
	// Examples shows up to [MaxExamples] groups of the set's branches, and
	// Omitted counts the others.
	Examples []Unmatched `json:"examples"`
	Omitted  int         `json:"omitted"`
}

// MaxExamples is the most examples that a [Shortage] gives.
const MaxExamples = 10

// Unmatched stands for Count left branches that are alike, and short of partners.
type Unmatched struct {
	Branch Branch   `json:"branch"`
	Count  *big.Int `json:"count"`
	// Nearest is a right branch whose trace is most like Branch's, and
	// Difference sets the two against each other whole.
	Nearest    Branch  `json:"nearest"`
	Difference Stretch `json:"difference"`
	// Namesakes pairs the IRIs of classes, in the fluents that differ, that have
	// one local name in two namespaces: an owl:equivalentClass would join them.
	Namesakes [][2]string `json:"namesakes"`
}
