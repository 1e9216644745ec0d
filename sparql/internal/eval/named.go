package eval

import (
	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// inGraphs matches a pattern in named graphs, for each of which it has a node.
type inGraphs struct {
	scope
	run    *Run
	name   operand
	source algebra.Node
	// all has the name of each graph as the second of a pair.
	all     []pairs.Pair
	nodes   map[rdf.ID]node
	anchors []operand
	// searched says that a row has gone through the graphs, and indexed that the index of them repays.
	searched, indexed bool
	// guesses remembers an estimate for rows that do and do not narrow the search, since graphs may be many.
	guesses map[bool]float64
}

func (r *Run) namedGraphs(p *algebra.Graph) node {
	if known := r.inGraphs[p]; known != nil {
		return known
	}
	g := &inGraphs{run: r, name: r.operand(p.Name), source: p.Name, nodes: map[rdf.ID]node{}, guesses: map[bool]float64{}}
	var names []rdf.ID
	if g.name.id == 0 {
		g.anchors = r.anchors(p.Pattern)
		names = r.directory.mayHave(g.anchors)
	} else if r.directory.Source(g.name.id) != nil {
		names = []rdf.ID{g.name.id}
	}
	for _, name := range names {
		g.all, g.nodes[name] = append(g.all, pairs.Pack(0, name)), r.translate(p.Pattern, r.directory.graph(name))
		g.scope = *g.nodes[name].variables()
	}
	name := varsOf(g.name.slot)
	g.certain, g.possible = g.certain.union(name), g.possible.union(name)
	r.inGraphs[p] = g
	return g
}

// anchors returns some subjects and objects that are terms of the graph in every solution of a pattern.
func (r *Run) anchors(p algebra.Pattern) (found []operand) {
	switch p := p.(type) {
	case *algebra.BGP:
		for _, t := range p.Triples {
			found = append(found, r.operand(t.S), r.operand(t.O))
		}
	case *algebra.Join:
		for _, part := range p.Patterns {
			found = append(found, r.anchors(part)...)
		}
	case *algebra.Filter, *algebra.Extend, *algebra.LeftJoin, *algebra.Minus:
		return r.anchors(algebra.Operands(p)[0])
	}
	return found
}

func (g *inGraphs) estimate(bound vars) float64 {
	narrowed := bound.meets(g.certain)
	if _, known := g.guesses[narrowed]; !known {
		rows := 0.0
		for _, graph := range g.all {
			rows += g.nodes[pairs.Second(graph)].estimate(bound)
		}
		g.guesses[narrowed] = rows
	}
	return g.guesses[narrowed]
}

func (g *inGraphs) open(in setting, next sink) sink {
	in = in.step("graph %v, among %d", g.source, len(g.all))
	stages := map[rdf.ID]*merger{}
	stage := func(name rdf.ID) *merger {
		if stages[name] == nil {
			stages[name] = &merger{slots: []slot{g.name.slot}, next: g.nodes[name].open(in, next)}
		}
		return stages[name]
	}
	if in.outline != nil && len(g.all) > 0 {
		stage(pairs.Second(g.all[0]))
	}
	return func(r row) bool {
		if name := g.name.in(r); name != 0 {
			return g.nodes[name] == nil || stage(name).next(r)
		}
		for _, graph := range g.candidates(r) {
			if name := pairs.Second(graph); !g.run.alive() || g.nodes[name] != nil && !stage(name).merge(r, name) {
				return false
			}
		}
		return g.run.alive()
	}
}

// candidates returns the graphs in which a row may find a solution, each as the second of a pair.
func (g *inGraphs) candidates(r row) []pairs.Pair {
	fewest := g.all
	g.indexed, g.searched = g.indexed || g.searched && g.run.directory.Repays(len(g.all)), true
	if !g.indexed {
		return fewest
	}
	for _, anchor := range g.anchors {
		if term := anchor.in(r); term != 0 {
			if having := g.run.directory.With(term); len(having) < len(fewest) {
				fewest = having
			}
		}
	}
	return fewest
}

// directory is the named graphs of a run. It opens each when it is first asked for.
type directory struct {
	*querydata.Named
	run    *Run
	opened map[rdf.ID]*querydata.Graph
}

func (d *directory) graph(name rdf.ID) *querydata.Graph {
	if d.opened[name] == nil {
		d.opened[name] = querydata.NewGraph(d.run.ctx, d.run.Terms, d.run.fail, nil, d.Source(name))
	}
	return d.opened[name]
}

// mayHave returns, ascending, the graphs for which to plan a pattern with some anchors. That bears
// on the order of its solutions, so it does not depend on whether earlier runs built the index.
func (d *directory) mayHave(anchors []operand) []rdf.ID {
	fewest := d.Names()
	for _, anchor := range anchors {
		if anchor.id == 0 || len(fewest) <= 1 || !d.AreSmall() {
			continue
		}
		if having := d.With(anchor.id); len(having) < len(fewest) {
			fewest = make([]rdf.ID, len(having))
			for i, graph := range having {
				fewest[i] = pairs.Second(graph)
			}
		}
	}
	return fewest
}
