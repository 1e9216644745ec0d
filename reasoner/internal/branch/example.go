package branch

import "math"

// alternative is another way into an entry of the trail, or into a group.
type alternative struct {
	into uint32
	trailStep
}

// noted keeps the first alternatives: far more than any list of examples needs, in little memory.
func noted(list []alternative, into uint32, step trailStep) []alternative {
	const most = 1 << 16
	if len(list) == most {
		return list
	}
	return append(list, alternative{into, step})
}

// Example returns one branch of a group: the first, unless it is a group of an inexact [Count].
func (gs *Groups) Example(group int) Branch {
	steps, at := 0, gs.ends[group]
	for back := at; back != 0; back = gs.trail[back].from {
		steps++
	}
	return gs.graph.branchOf(steps, func(int) (e Edge) {
		e, at = gs.trail[at].Edge, gs.trail[at].from
		return e
	})
}

// Dealer gives out the branches of groups, a different one each time for as long as it knows of any.
type Dealer struct {
	groups *Groups
	dealt  map[int]int
	// The rest is made when some group is asked for again.
	detours, moreEnds map[uint32][]trailStep
	paths             map[uint32]int
}

// Dealer returns one that has given out nothing.
func (gs *Groups) Dealer() *Dealer { return &Dealer{groups: gs, dealt: map[int]int{}} }

// Next returns a branch of a group, beginning with its [Groups.Example].
func (d *Dealer) Next(group int) Branch {
	n := d.dealt[group]
	if d.dealt[group]++; n == 0 {
		return d.groups.Example(group)
	}
	if d.paths == nil {
		d.detours, d.moreEnds, d.paths = byTarget(d.groups.detours), byTarget(d.groups.moreEnds), map[uint32]int{0: 1}
	}
	ends := append([]trailStep{{from: d.groups.ends[group]}}, d.moreEnds[uint32(group)]...)
	step, n := d.choose(ends, n%d.pathsThrough(ends))
	var backward []Edge
	for step.from != 0 {
		step, n = d.choose(d.waysInto(step.from), n)
		backward = append(backward, step.Edge)
	}
	return d.groups.graph.branchOf(len(backward), func(i int) Edge { return backward[len(backward)-1-i] })
}

func byTarget(list []alternative) map[uint32][]trailStep {
	steps := map[uint32][]trailStep{}
	for _, a := range list {
		steps[a.into] = append(steps[a.into], a.trailStep)
	}
	return steps
}

func (d *Dealer) waysInto(entry uint32) []trailStep {
	return append([]trailStep{d.groups.trail[entry]}, d.detours[entry]...)
}

// choose returns the step that the nth path through some steps takes, and its number among those that do.
func (d *Dealer) choose(steps []trailStep, n int) (trailStep, int) {
	for ; n >= d.pathsTo(steps[0].from); steps = steps[1:] {
		n -= d.pathsTo(steps[0].from)
	}
	return steps[0], n
}

func (d *Dealer) pathsTo(entry uint32) int {
	if d.paths[entry] == 0 {
		d.paths[entry] = d.pathsThrough(d.waysInto(entry))
	}
	return d.paths[entry]
}

func (d *Dealer) pathsThrough(steps []trailStep) (n int) {
	const enough = math.MaxInt32 / 2
	for _, step := range steps {
		n = min(n+d.pathsTo(step.from), enough)
	}
	return n
}
