package repository

import (
	"context"
	"sort"

	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/reasoner/internal/budget"
	"github.com/parley-reasoner/parley/reasoner/internal/fluent"
	"github.com/parley-reasoner/parley/reasoner/internal/pairing"
	"github.com/parley-reasoner/parley/reasoner/internal/relate"
	"github.com/parley-reasoner/parley/reasoner/internal/stretch"
)

// A relation needs a partner for every left branch, so any few of them can rule it out.
const mostProbes = 8

// What a branch may be to another, if its trace is the outline of some part of that.
const (
	asInfix  = relate.EI | relate.ZI
	asSplit  = relate.EC | relate.ZC
	asPrefix = relate.EP | relate.ZP | asInfix | asSplit
	asSuffix = relate.ES | relate.ZS | asInfix | asSplit
	asPart   = asPrefix | asSuffix
	// specialized is what is left of those if the trace only specializes the outline.
	specialized = relate.Z | relate.ZP | relate.ZS | relate.ZI | relate.ZC
)

// probe is a branch of a left protocol, as the outlines of its trace and of its splits.
type probe struct {
	trace  uint32
	splits [][2]uint32
	// isSplit says that splits is all there are. Otherwise any right protocol may have one.
	isSplit bool
}

// posting says what a branch with some outline could be to a part of some branch of a right protocol.
type posting struct {
	right    int32
	possible relate.Possible
	// beyond is where that protocol may go on from such a prefix, and starts where it begins such a suffix.
	beyond, starts stretch.Places
}

// candidate is a right protocol that has not been ruled out.
type candidate struct {
	right    int
	possible relate.Possible
}

// index finds the protocols that each may relate to. It never rules out what holds.
type index struct {
	members []*member
	probes  [][]probe
	// postings holds, for each outline of a probe, the members that have something to agree with it, in order.
	postings [][]posting
	// unknown lists the members whose stretches are not in the postings.
	unknown []int32
	// seen holds, for each member, one more than the last left protocol that it was a candidate for.
	seen []int
}

func newIndex(ctx context.Context, o *outlines, members []*member) (*index, error) {
	x := &index{members: members, seen: make([]int, len(members))}
	for _, m := range members {
		x.probes = append(x.probes, probesOf(o, m))
	}
	x.postings = make([][]posting, o.sets.Len())
	wanted := newSieve(o.table)
	for outline := range uint32(o.sets.Len()) {
		_, set := o.sets.At(outline)
		wanted.add(set)
	}
	offers := make([][]offer, len(members))
	for i, m := range members {
		if offers[i] = offersOf(o, wanted, m, int32(i)); m.stretches == nil {
			x.unknown = append(x.unknown, int32(i))
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	below, err := x.specializations(ctx, o)
	if err != nil {
		return nil, err
	}
	for _, own := range offers {
		for _, offered := range own {
			if int(offered.outline) < len(x.postings) {
				x.post(offered.outline, offered.posting)
			}
			offered.possible &= specialized
			for _, outline := range below.From(int32(offered.outline)) {
				x.post(uint32(outline), offered.posting)
			}
		}
	}
	return x, ctx.Err()
}

func probesOf(o *outlines, m *member) []probe {
	groups := m.count.ByTrace
	probes := make([]probe, min(len(groups.Sizes), mostProbes))
	for i := range probes {
		group := i * len(groups.Sizes) / len(probes)
		p := &probes[i]
		p.trace = o.number(m.graph.Outcomes()[m.count.Outcome(group)])
		if p.isSplit = m.stretches != nil; p.isSplit {
			for head, tail := range m.stretches.Splits(groups.Example(group)) {
				p.splits = append(p.splits, [2]uint32{o.number(head), o.number(tail)})
			}
		}
	}
	return probes
}

// offer is an outline that a right protocol has, and what a branch with the same one could be to it.
type offer struct {
	outline uint32
	posting
}

func offersOf(o *outlines, wanted *sieve, m *member, right int32) (offers []offer) {
	add := func(set fluent.Set, p posting) {
		if p.right = right; wanted.passes(set) {
			offers = append(offers, offer{o.number(set), p})
		}
	}
	for _, set := range m.graph.Outcomes() {
		add(set, posting{possible: relate.Anything})
	}
	if m.stretches == nil {
		return offers
	}
	for i, beyond := range m.stretches.Beyond() {
		add(m.stretches.Prefixes.Sets[i], posting{possible: asPrefix, beyond: beyond})
	}
	for i, starts := range m.stretches.SuffixStarts() {
		p := posting{possible: asInfix, starts: starts}
		if starts != 0 {
			p.possible = asSuffix
		}
		add(m.stretches.Replayed.Sets[i], p)
	}
	return offers
}

// specializations leads from each outline to those of probes that specialize it.
func (x *index) specializations(ctx context.Context, o *outlines) (scc.Graph, error) {
	sets := make([]fluent.Set, o.sets.Len())
	for i := range sets {
		_, sets[i] = o.sets.At(uint32(i))
	}
	meter, view := budget.Unlimited(ctx), pairing.View{Table: o.table, Left: o.cast(0), Right: o.cast(0)}
	var edges []scc.Edge
	for _, a := range pairing.Link(meter, view, pairing.NewFamily(sets[:len(x.postings)]), pairing.NewFamily(sets), true).Agreements(false) {
		if a.Left != a.Right {
			edges = append(edges, scc.Edge{From: a.Right, To: a.Left})
		}
	}
	return scc.NewGraph(len(sets), edges), meter.Err()
}

func (x *index) post(outline uint32, p posting) {
	list := x.postings[outline]
	if len(list) == 0 || list[len(list)-1].right != p.right {
		x.postings[outline] = append(list, p)
		return
	}
	last := &list[len(list)-1]
	last.possible, last.beyond, last.starts = last.possible|p.possible, last.beyond|p.beyond, last.starts|p.starts
}

func (x *index) lookUp(outline uint32, right int32) posting {
	list := x.postings[outline]
	if at := sort.Search(len(list), func(i int) bool { return list[i].right >= right }); at < len(list) && list[at].right == right {
		return list[at]
	}
	return posting{}
}

// candidates appends the members that a left one may relate to, or have its outcomes within, in no set order.
func (x *index) candidates(dst []candidate, left int) []candidate {
	try := func(right int32) {
		if x.seen[right] == left+1 {
			return
		}
		x.seen[right] = left + 1
		if possible := x.possible(left, right); possible != 0 {
			dst = append(dst, candidate{int(right), possible})
		}
	}
	lists, isNarrowed := x.narrowest(left)
	for right := 0; !isNarrowed && right < len(x.members); right++ {
		try(int32(right))
	}
	for _, list := range lists {
		for _, p := range list {
			try(p.right)
		}
	}
	for _, right := range x.unknown {
		try(right)
	}
	return dst
}

// narrowest returns the shortest postings that between them hold every known partner of some probe.
func (x *index) narrowest(left int) (best [][]posting, found bool) {
	least := 0
	for _, p := range x.probes[left] {
		if !p.isSplit {
			continue
		}
		lists, size := [][]posting{x.postings[p.trace]}, len(x.postings[p.trace])
		for _, split := range p.splits {
			shorter := x.postings[split[0]]
			if tails := x.postings[split[1]]; len(tails) < len(shorter) {
				shorter = tails
			}
			lists, size = append(lists, shorter), size+len(shorter)
		}
		if !found || size < least {
			best, least, found = lists, size, true
		}
	}
	return best, found
}

// possible returns what no probe rules out.
func (x *index) possible(left int, right int32) relate.Possible {
	possible := relate.Anything
	var granted relate.Possible
	switch {
	case x.members[left].outnumbers(x.members[right]):
		possible &^= asPart
	case x.members[right].stretches == nil:
		granted = asPart
	}
	for _, p := range x.probes[left] {
		allowed := granted | x.lookUp(p.trace, right).possible
		if wanted := possible & asSplit &^ allowed; wanted != 0 {
			allowed |= x.bySplitting(p, right, wanted)
		}
		if possible &= allowed; possible == 0 {
			break
		}
	}
	return possible
}

// bySplitting returns the levels of the complement to infix, up to those wanted, that a probe's splits may have.
func (x *index) bySplitting(p probe, right int32, wanted relate.Possible) (allowed relate.Possible) {
	if !p.isSplit {
		return wanted
	}
	for _, split := range p.splits {
		head := x.lookUp(split[0], right)
		if head.beyond == 0 {
			continue
		}
		switch tail := x.lookUp(split[1], right); {
		case head.beyond&tail.starts == 0:
		case wanted == relate.ZC || head.possible&relate.EP != 0 && tail.possible&relate.ES != 0:
			return wanted
		default:
			allowed = relate.ZC
		}
	}
	return allowed
}
