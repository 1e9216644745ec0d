// Package reachable finds the nodes of a directed graph that can be reached from some others.
package reachable

import "slices"

// From returns some nodes, and all that they lead to. It asks for the successors of each once, nearest first.
func From[Node comparable](starts []Node, next func(Node) []Node) map[Node]bool {
	reached := map[Node]bool{}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !reached[node] {
			reached[node], queue = true, append(queue, next(node)...)
		}
	}
	return reached
}

// In is [From] for a graph that is a table of each node's successors.
func In[Node comparable](graph map[Node][]Node, starts ...Node) map[Node]bool {
	return From(starts, func(node Node) []Node { return graph[node] })
}
