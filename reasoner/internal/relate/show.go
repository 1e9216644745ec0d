package relate

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/internal/align"
	"github.com/parley-reasoner/parley/reasoner/internal/branch"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/flow"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// list returns a side's first branches: as many as can be found, up to the limit.
func (c *comparison) list(s *side) ([]compare.Branch, error) {
	listed, steps := []compare.Branch{}, 0
	for b, err := range s.graph.Branches(c.ctx) {
		if err != nil {
			return listed, c.listingError(s, err)
		}
		shown := c.describe(s, b)
		shown.Number = len(listed) + 1
		s.listed[pathKey(b)] = shown
		if listed, steps = append(listed, shown), steps+len(b.Labels); c.isFull(len(listed), steps) {
			break
		}
	}
	return listed, c.ctx.Err()
}

// listingError returns what ended a listing, unless it is a limit, which is only noted.
func (c *comparison) listingError(s *side, err error) error {
	if _, limited := errors.AsType[*rdf.LimitError](err); limited {
		c.pass(s.pathLimit())
		return nil
	}
	return err
}

// isFull reports whether a list of so many branches or pairs, with so many steps in all, may take no more.
func (c *comparison) isFull(length, steps int) bool {
	return branch.IsFull(length, steps, c.options.Limit)
}

// pathKey tells a side's branches apart.
func pathKey(b branch.Branch) string {
	key := make([]byte, 4*len(b.Labels))
	for i, label := range b.Labels {
		binary.LittleEndian.PutUint32(key[4*i:], uint32(label))
	}
	return string(key)
}

// showBranch gives a listed branch its number.
func (c *comparison) showBranch(s *side, b branch.Branch) compare.Branch {
	if shown, listed := s.listed[pathKey(b)]; listed {
		return shown
	}
	return c.describe(s, b)
}

func (c *comparison) describe(s *side, b branch.Branch) compare.Branch {
	if s.traces[b.Outcome] == nil {
		s.traces[b.Outcome] = c.showSet(b.Trace())
	}
	shown := compare.Branch{Transitions: make([]string, len(b.Labels)), Acts: make([]string, len(b.Labels)), Trace: s.traces[b.Outcome]}
	for i, label := range b.Labels {
		step := s.step(label)
		shown.Transitions[i], shown.Acts[i] = step.Name, step.Act
	}
	return shown
}

func (c *comparison) showFluent(f fluent.ID) string {
	text, known := c.printed[f]
	if !known {
		text = c.words.FormatFluent(f)
		c.printed[f] = text
	}
	return text
}

func (c *comparison) showSet(set fluent.Set) []string {
	texts := make([]string, 0, set.Len())
	for f := range set.All() {
		texts = append(texts, c.showFluent(f))
	}
	slices.Sort(texts)
	return texts
}

func (c *comparison) showAlignment(a *align.Alignment, flip bool) compare.Alignment {
	shown := compare.Alignment{}
	for _, pair := range a.Pairs() {
		if flip {
			pair[0], pair[1] = pair[1], pair[0]
		}
		shown = append(shown, compare.RolePair{Left: c.words.Name(pair[0]), Right: c.words.Name(pair[1])})
	}
	slices.SortStableFunc(shown, func(a, b compare.RolePair) int { return strings.Compare(a.Left, b.Left) })
	return shown
}

// plannedPair is a [compare.Pair] before it is put in words.
type plannedPair struct {
	left, right branch.Branch
	count       *big.Int
	stretches   []stretch.Located
	edge        flow.Edge
	// differing is filled in by showPairs, with the fluents of each side that have no equivalent.
	differing [2]fluent.Set
}

func planWhole(left, right branch.Branch, count *big.Int) plannedPair {
	whole := stretch.Located{Left: stretch.Span{To: len(left.Labels)}, Right: stretch.Span{To: len(right.Labels)}}
	return plannedPair{left: left, right: right, count: count, stretches: []stretch.Located{whole}}
}

// planPairs gives examples for the first edges that carry flow, and counts the others.
func (c *comparison) planPairs(left, right *branch.Groups, edges []flow.Edge, amounts []*big.Int) (planned []plannedPair, omitted int) {
	steps, lefts, rights := 0, left.Dealer(), right.Dealer()
	for i, amount := range amounts {
		if amount != nil && c.isFull(len(planned), steps) {
			omitted++
		} else if amount != nil {
			p := planWhole(lefts.Next(int(edges[i].Left)), rights.Next(int(edges[i].Right)), amount)
			p.edge = edges[i]
			planned, steps = append(planned, p), steps+max(len(p.left.Labels), len(p.right.Labels))
		}
	}
	return planned, omitted
}

// replay returns the fluents after a stretch of a branch.
func replay(meter *budget.Meter, s *side, b branch.Branch, span stretch.Span) (held fluent.Set, err error) {
	if span.From == 0 {
		return b.Held(span.To), meter.Err()
	}
	var spare fluent.Set
	for _, label := range b.Labels[span.From:span.To] {
		if spare, err = branch.Step(meter, s.graph.Machine(), spare[:0], held, label); err != nil {
			return nil, err
		}
		held, spare = spare, held
	}
	return held, meter.Err()
}

func (d *direction) showPairs(a *align.Alignment, planned []plannedPair) ([]compare.Pair, error) {
	meter := d.unmetered()
	var lefts, rights []fluent.Set
	for _, p := range planned {
		for _, located := range p.stretches {
			left, errLeft := replay(meter, d.left, p.left, located.Left)
			right, errRight := replay(meter, d.right, p.right, located.Right)
			if err := cmp.Or(errLeft, errRight); err != nil {
				return nil, err
			}
			lefts, rights = append(lefts, left), append(rights, right)
		}
	}
	links := d.link(meter, a, compare.Specialized, pairing.NewFamily(lefts), pairing.NewFamily(rights))
	pairs, n := make([]compare.Pair, len(planned)), 0
	for i := range planned {
		p := &planned[i]
		pair := compare.Pair{Left: d.showBranch(d.left, p.left), Right: d.showBranch(d.right, p.right), Count: new(big.Int).Set(p.count)}
		for _, located := range p.stretches {
			fluents := links.Pairs(n, n)
			var shown compare.Stretch
			shown, p.differing = d.showStretch(located, lefts[n], rights[n], fluents)
			pair.Stretches = append(pair.Stretches, shown)
			if len(p.differing[0])+len(p.differing[1]) == 0 {
				if err := d.findDifferences(&pair.Differs, a, p, located, fluents); err != nil {
					return nil, err
				}
			}
			n++
		}
		if pairs[i] = pair; meter.Err() != nil {
			break
		}
	}
	return pairs, meter.Err()
}

// showStretch also returns the fluents of each side that have no equivalent.
func (c *comparison) showStretch(at stretch.Located, left, right fluent.Set, pairs []pairing.Pair) (compare.Stretch, [2]fluent.Set) {
	orders := [...]compare.Order{pairing.Same: compare.Same, pairing.LeftGeneral: compare.MoreGeneral, pairing.RightGeneral: compare.MoreSpecific}
	shown := compare.Stretch{Left: compare.Span(at.Left), Right: compare.Span(at.Right), Fluents: make([]compare.FluentPair, len(pairs))}
	var paired, same [2]fluent.Set
	for i, p := range pairs {
		shown.Fluents[i] = compare.FluentPair{Left: c.showFluent(p.Left), Right: c.showFluent(p.Right), Order: orders[p.Order]}
		paired = [2]fluent.Set{paired[0].Insert(p.Left), paired[1].Insert(p.Right)}
		if p.Order == pairing.Same {
			same = [2]fluent.Set{same[0].Insert(p.Left), same[1].Insert(p.Right)}
		}
	}
	slices.SortStableFunc(shown.Fluents, func(a, b compare.FluentPair) int { return strings.Compare(a.Left, b.Left) })
	shown.OnlyLeft = c.showSet(fluent.AppendDifference(nil, left, paired[0]))
	shown.OnlyRight = c.showSet(fluent.AppendDifference(nil, right, paired[1]))
	return shown, [2]fluent.Set{fluent.AppendDifference(nil, left, same[0]), fluent.AppendDifference(nil, right, same[1])}
}
