package eval

import (
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// termBytes is the size of an [rdf.Term], whose text is shared.
const termBytes = 56

// procedure gives Go code all the solutions of its input, and has those that the code yields.
type procedure struct {
	scope
	run    *Run
	input  node
	source *algebra.Procedure
}

func (r *Run) procedure(p *algebra.Procedure, g *querydata.Graph) node {
	input := r.translate(&algebra.Project{Pattern: p.Pattern, Vars: p.In}, g)
	return &procedure{scope: scope{possible: varsOf(r.slotsOf(p.Out)...)}, run: r, input: alone(input), source: p}
}

func (p *procedure) estimate(bound vars) float64 { return p.input.estimate(bound) }

func (p *procedure) open(in setting, next sink) sink {
	in.step("run %s", p.source.Name)
	columns, memory := p.run.slotsOf(p.source.In), p.run.newAccount(p.source.Name)
	out := merger{slots: p.run.slotsOf(p.source.Out), next: next}
	var rows [][]rdf.Term
	input := p.input.open(in, func(r row) bool {
		terms := make([]rdf.Term, len(columns))
		for i, s := range columns {
			terms[i] = p.run.Terms.Term(r[s])
		}
		rows = append(rows, terms)
		return memory.charge(termBytes * (1 + len(terms)))
	})
	return func(r row) bool {
		defer memory.release()
		if rows = nil; !input(r) {
			return false
		}
		more, values := true, make([]rdf.ID, len(out.slots))
		err := p.source.Run(p.run.ctx, rows, func(terms []rdf.Term) bool {
			for i, term := range terms {
				values[i] = p.run.intern(term)
			}
			more = p.run.alive() && out.merge(r, values...)
			return more
		})
		if err != nil {
			p.run.fail(err)
		}
		return more && p.run.alive()
	}
}
