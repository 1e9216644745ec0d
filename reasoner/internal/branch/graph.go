package branch

import "github.com/parley-reasoner/parley/reasoner/internal/fluent"

// Node numbers a (control, fluents) pair of a [Graph], in breadth-first order.
type Node uint32

// Root is the node where every branch begins.
const Root Node = 0

// Edge is one step from a node.
type Edge struct {
	Label Label
	To    Node
}

// Graph holds every node that a protocol can reach. The slices that its methods
// return are its own, and must not be changed. Like its machine, it is not safe
// for concurrent use.
type Graph struct {
	machine Machine
	limits  Limits
	nodes   fluent.Pool
	// The edges of node n are edges[firstEdge[n]:firstEdge[n+1]].
	firstEdge []uint32
	edges     []Edge
	// outcome holds one more than the number of a final node's trace, and zero for other nodes.
	outcome  []uint32
	outcomes []fluent.Set
	// live marks the nodes that are final or lead to one that is.
	live []bool
	// Twins are nodes of one state with the same fluents, which a branch must
	// treat as one. firstTwin names the least of each such family, and nextTwin
	// links it in a ring. Both are nil in a graph without twins.
	firstTwin, nextTwin []Node
	// component numbers the strongly connected components, twins taken as one.
	component []uint32
	count     *Count
}

// Machine returns the machine that the graph was explored from.
func (g *Graph) Machine() Machine { return g.machine }

// Limits returns the limits that the graph was explored with, defaults filled in.
func (g *Graph) Limits() Limits { return g.limits }

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.nodes.Len() }

// At returns a node's control and the fluents that hold there.
func (g *Graph) At(n Node) (Control, fluent.Set) {
	control, held := g.nodes.At(uint32(n))
	return Control(control), held
}

// Fluents returns the fluents that hold at a node.
func (g *Graph) Fluents(n Node) fluent.Set {
	_, held := g.At(n)
	return held
}

// AllFluents returns the fluents that hold at any node.
func (g *Graph) AllFluents() fluent.Set { return g.nodes.Union() }

// Edges returns the steps from a node, in the order of their transitions' names.
func (g *Graph) Edges(n Node) []Edge { return g.edges[g.firstEdge[n]:g.firstEdge[n+1]] }

// IsFinal reports whether a branch may end at the node.
func (g *Graph) IsFinal(n Node) bool { return g.outcome[n] != 0 }

// Outcomes returns the distinct sets of fluents at final nodes, in the order
// found. Where a state is split, one of them may be the trace of no branch.
func (g *Graph) Outcomes() []fluent.Set { return g.outcomes }

// place returns what stands for the node's (state, fluents) pair.
func (g *Graph) place(n Node) Node {
	if g.firstTwin == nil {
		return n
	}
	return g.firstTwin[n]
}

// Branch is a path from the root to a final node that visits no (state,
// fluents) pair twice.
type Branch struct {
	Labels []Label
	// Nodes[i] is the node reached by i steps.
	Nodes []Node
	// Outcome is the place of the branch's trace in [Graph.Outcomes].
	Outcome int

	graph *Graph
}

// Held returns the fluents after so many steps.
func (b Branch) Held(steps int) fluent.Set { return b.graph.Fluents(b.Nodes[steps]) }

// Trace returns the fluents at the end of the branch.
func (b Branch) Trace() fluent.Set { return b.Held(len(b.Labels)) }

// branchOf returns the branch that takes so many steps from the root. It asks for each once, the last first.
func (g *Graph) branchOf(steps int, step func(i int) Edge) Branch {
	b := Branch{Labels: make([]Label, steps), Nodes: make([]Node, steps+1), graph: g}
	for i := steps - 1; i >= 0; i-- {
		e := step(i)
		b.Labels[i], b.Nodes[i+1] = e.Label, e.To
	}
	b.Outcome = int(g.outcome[b.Nodes[steps]]) - 1
	return b
}
