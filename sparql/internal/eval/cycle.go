package eval

import (
	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/internal/scc"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// edgeBytes is about what an edge takes while components are found.
const edgeBytes = 24

// openCycles matches a repeated path whose two ends are one variable. It finds all the
// cycles in one pass, where a search from each term would take quadratic time.
func (p *reach) openCycles(in setting, next sink) sink {
	in.step("find cycles of %v", p.source)
	m := merger{slots: []slot{p.s.slot}, next: next}
	var members *querydata.Bitmap
	return func(r row) bool {
		if members == nil {
			members = p.onCycles()
		}
		if id := r[p.s.slot]; id != 0 {
			return p.run.alive() && (!members.Has(id) || next(r))
		}
		for id := range members.All() {
			if !p.run.alive() || !m.merge(r, id) {
				return false
			}
		}
		return p.run.alive()
	}
}

// onCycles returns the terms from which a step leads to one of the same strongly connected component.
func (p *reach) onCycles() *querydata.Bitmap {
	memory, members := p.run.newAccount("finding cycles"), new(querydata.Bitmap)
	defer memory.release()
	var terms, step []rdf.ID
	numbers := map[rdf.ID]int32{}
	for id := range p.starts().All() {
		numbers[id], terms = int32(len(terms)), append(terms, id)
	}
	var edges []scc.Edge
	walk := p.endsOf(p.source.Path, pairs.Subject).walk
	for from, id := range terms {
		if step = walk(step[:0], id); !memory.charge(entryBytes + edgeBytes*len(step)) {
			return members
		}
		for _, end := range step {
			if to, leadsOn := numbers[end]; leadsOn {
				edges = append(edges, scc.Edge{From: int32(from), To: to})
			}
		}
	}
	component, _ := scc.NewGraph(len(terms), edges).Components()
	for _, e := range edges {
		if component[e.From] == component[e.To] {
			members.Add(terms[e.From])
		}
	}
	return members
}
