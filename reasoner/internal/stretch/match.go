package stretch

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
)

// Part is the part of a right branch that a left branch must agree with. A branch
// of no steps is each of its own parts.
type Part int

// The parts.
const (
	Prefix Part = iota
	Suffix
	Infix
	// Complement is a prefix, a suffix, or one of each that do not overlap.
	Complement
)

// Question asks which left branches agree with a part of which right ones.
type Question struct {
	Part Part
	// Outcomes are those of the left's graph, in its order.
	Outcomes *pairing.Family
	// Right must be replayed, unless the part is a prefix.
	Right *Side
	// Agreements compares a family of the left with one of the right.
	Agreements func(left, right *pairing.Family) []pairing.Agreement
}

// Match answers a [Question]. Once its meter has refused, its results mean nothing.
type Match struct {
	*lists
	question Question
	right    *Side
	// prefixes lists, for each prefix of the right, the outcomes that agree with it.
	prefixes []list
	// replays makes each suffix or infix count for the outcomes that agree with it. It is nil for prefixes.
	replays *prospects
	// splits is nil until [Match.AddSplits].
	splits *splitting
}

// NewMatch finds the stretches that agree with something on the left.
func NewMatch(meter *budget.Meter, q Question) *Match {
	m := &Match{lists: newLists(meter), question: q, right: q.Right}
	if m.usesPrefixes() || q.Right.Graph().IsFinal(branch.Root) {
		m.prefixes = m.agreeing(q.Outcomes, q.Right.Prefixes)
	}
	if q.Part != Prefix {
		worth := lookUp(m.agreeing(q.Outcomes, q.Right.Replayed))
		if q.Part != Infix {
			worth = q.Right.atEnds(worth)
		}
		m.replays = newProspects(q.Right, m.lists, worth)
	}
	return m
}

// AddSplits completes a match for the complement, which until then knows only
// prefixes and suffixes. Both sides must be replayed for splits.
func (m *Match) AddSplits(left *Side) { m.splits = m.newSplitting(left) }

func (m *Match) usesPrefixes() bool {
	return m.question.Part == Prefix || m.question.Part == Complement
}

// agreeing lists, for each set of the right, the sets of the left that agree with it.
func (m *Match) agreeing(left, right *pairing.Family) []list {
	found := m.question.Agreements(left, right)
	words := make([]uint64, len(found))
	for i, a := range found {
		words[i] = uint64(a.Right)<<32 | uint64(a.Left)
	}
	words = new(radix.Sorter).Unique(words)
	agreeing := make([]list, len(right.Sets))
	for len(words) > 0 {
		set, n := words[0]>>32, 0
		for ; n < len(words) && words[n]>>32 == set; n++ {
			words[n] -= set << 32
		}
		agreeing[set], words = m.add(words[:n]), words[n:]
	}
	return agreeing
}

func lookUp(worths []list) func(branch.Vertex, uint32) list {
	return func(_ branch.Vertex, set uint32) list { return worths[set] }
}

// prefixAt returns the outcomes that agree with the prefix that ends at v.
func (m *Match) prefixAt(v branch.Vertex) []uint64 { return m.at(m.prefixes[m.right.prefix[v]]) }

// Partnered reports, for each outcome of the left, whether any branch with that
// trace relates to any right branch. It takes no grouping.
func (m *Match) Partnered() []bool {
	partnered := make([]bool, len(m.question.Outcomes.Sets))
	var found []list
	for v := range branch.Vertex(m.right.Len()) {
		if isRoot := v == m.right.Root(); isRoot && m.right.IsFinal(v) || !isRoot && m.usesPrefixes() {
			found = append(found, m.prefixes[m.right.prefix[v]])
		}
		if m.replays != nil {
			found = append(found, m.replays.ahead[m.right.index(v, fresh)])
		}
	}
	for _, l := range sortedSet(found) {
		for _, outcome := range m.at(l) {
			partnered[outcome] = true
		}
	}
	if m.splits != nil {
		m.splits.splittable(partnered)
	}
	return partnered
}

// Groups sorts the branches of both sides, so that a left one relates to a right
// one just when the keys of their groups have a word in common. It takes the
// left's branches grouped by trace.
func (m *Match) Groups(byTrace *branch.Groups) (left, right *branch.Groups, err error) {
	if err := m.meter.Err(); err != nil {
		return nil, nil, err
	}
	if left = byTrace; m.splits != nil {
		if left, err = m.splits.left.Group(m.meter, leftClassifier{m.splits}); err != nil {
			return nil, nil, err
		}
	}
	right, err = m.right.Group(m.meter, rightClassifier{m})
	return left, right, err
}

// rightClassifier groups right branches by the traces and splits of the left that they agree with.
type rightClassifier struct{ *Match }

func (c rightClassifier) Step(dst, memory []uint64, v branch.Vertex, i int) []uint64 {
	to := c.right.Arc(v, i).To
	for _, token := range memory {
		switch k, a, b := takeApart(token); k {
		case running:
			dst = c.run(dst, v, replay(b), i)
		case seen:
			dst = c.see(c.splits.carry(dst, c.splits.tails, b, v, fresh, i), b, to)
		case pending:
			dst = c.splits.carry(dst, c.splits.tails, a, v, replay(b), i)
		default:
			dst = append(dst, token)
		}
	}
	if c.usesPrefixes() {
		dst = append(dst, c.prefixAt(to)...)
	}
	if c.splits != nil {
		for _, head := range c.at(c.splits.heads[c.right.prefix[to]]) {
			dst = c.see(dst, head, to)
		}
	}
	if c.replays == nil {
		return sortedSet(dst)
	}
	return c.dropSpent(sortedSet(c.run(dst, v, fresh, i)), to)
}

// run carries a replay along the ith arc from v.
func (c rightClassifier) run(dst []uint64, v branch.Vertex, r replay, i int) []uint64 {
	to, next := c.right.Arc(v, i).To, c.right.after(v, r, i)
	if c.question.Part == Infix {
		dst = append(dst, c.replays.now(to, next)...)
	}
	return append(dst, running.token(0, uint64(next)))
}

func (c rightClassifier) see(dst []uint64, head uint64, v branch.Vertex) []uint64 {
	if has(c.at(c.splits.needed[v]), head) {
		dst = append(dst, seen.token(0, head))
	}
	return dst
}

// dropSpent forgets the replays that can agree with nothing new.
func (c rightClassifier) dropSpent(memory []uint64, v branch.Vertex) []uint64 {
	n, _ := slices.BinarySearch(memory, split.token(0, 0))
	agreed := memory[:n]
	isNew := func(outcome uint64) bool { return c.meter.Spend(1) && !has(agreed, outcome) }
	rest := slices.DeleteFunc(memory[n:], func(token uint64) bool {
		k, _, r := takeApart(token)
		return k == running && !slices.ContainsFunc(c.replays.later(v, replay(r)), isNew)
	})
	return memory[:n+len(rest)]
}

func (c rightClassifier) Key(dst, memory []uint64, v branch.Vertex) []uint64 {
	if v == c.right.Root() {
		return append(dst, c.prefixAt(v)...)
	}
	for _, token := range memory {
		switch k, a, b := takeApart(token); k {
		case whole:
			dst = append(dst, token)
		case running:
			dst = append(dst, c.replays.now(v, replay(b))...)
		case pending:
			dst = c.splits.complete(dst, c.splits.tails, a, v, replay(b))
		}
	}
	return sortedSet(dst)
}

// Span is the steps of a branch from one to before another.
type Span struct{ From, To int }

// Located is a stretch of a left branch and the stretch of a right one that it agrees with.
type Located struct{ Left, Right Span }

// Locate returns where two branches agree, given a word that their groups' keys
// have in common: in one place, or in two for a split.
func (m *Match) Locate(left, right branch.Branch, word uint64) []Located {
	path := m.right.Follow(right)
	if k, head, tail := takeApart(word); k == split {
		return m.splits.locate(m.splits.left.Follow(left), path, head, tail)
	}
	var span Span
	if m.agreesWhole(path, word) {
		span.To = len(right.Labels)
	}
	for at := 1; at < len(path) && m.usesPrefixes() && span.To == 0; at++ {
		if has(m.prefixAt(path[at].Vertex), word) {
			span.To = at
		}
	}
	if span.To == 0 && m.replays != nil {
		span = m.replays.findLast(path, word, m.question.Part != Infix)
	}
	return []Located{{Span{0, len(left.Labels)}, span}}
}

// agreesWhole reports whether a whole path counts for a word, so that no part of it need be shown.
func (m *Match) agreesWhole(path []branch.Turn, word uint64) bool {
	if m.usesPrefixes() {
		return has(m.prefixAt(path[len(path)-1].Vertex), word)
	}
	_, found := m.replays.find(path, 0, word, true)
	return found
}
