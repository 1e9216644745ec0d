package eval

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// entryBytes is about what a map takes for each list that it holds.
const entryBytes = 48

// A walker appends to dst the terms that a path leads to from one term, maybe with repeats.
type walker func(dst []rdf.ID, from rdf.ID) []rdf.ID

// reach matches a path that gives each pair of ends once: one with *, + or ?, or a negated set.
type reach struct {
	scope
	run    *Run
	graph  *querydata.Graph
	s, o   operand
	source *algebra.PathPattern
	// edges counts the triples that the path may use.
	edges int
}

func (p *reach) estimate(bound vars) float64 {
	switch s, o := p.s.isKnown(bound), p.o.isKnown(bound); {
	case s && o:
		return 1
	case s || o:
		return typicalDegree
	case p.source.Path.MayBeEmpty():
		triples, _ := p.graph.Len()
		return float64(triples + typicalDegree*p.edges)
	}
	return float64(typicalDegree * p.edges)
}

func (p *reach) open(in setting, next sink) sink {
	isLoop := p.s.slot != 0 && p.s == p.o
	if path := p.source.Path; isLoop && path.Op == algebra.OneOrMore && !path.MayBeEmpty() {
		return p.openCycles(in, next)
	}
	in.step("search %v", p.source)
	m := merger{slots: []slot{p.s.slot, p.o.slot}, next: next}
	forward, backward := p.endsOf(p.source.Path, pairs.Subject), p.endsOf(p.source.Path, pairs.Object)
	isVariable := func(o operand) bool { return o.id|in.fixed[o.slot] == 0 }
	// Between two variables, a walk of no steps matches only a term of the graph.
	outside := func(e *ends) bool {
		return len(e.found) == 1 && e.found[0] == e.start && isVariable(p.s) && isVariable(p.o) && !p.graph.Nodes().Has(e.start)
	}
	from := func(r row, s rdf.ID) bool {
		if isLoop {
			return !forward.begin(s).reaches(s) || m.merge(r, s, s)
		}
		return outside(forward.begin(s)) || forward.each(func(o rdf.ID) bool { return m.merge(r, s, o) })
	}
	var starts *querydata.Bitmap
	var lastObject rdf.ID
	return func(r row) bool {
		switch s, o := p.s.in(r), p.o.in(r); {
		case s != 0 && o != 0:
			// Search from the end that stays the same, whose result is kept.
			side, start, end := forward, s, o
			if o == lastObject && s != forward.start {
				side, start, end = backward, o, s
			}
			lastObject = o
			return outside(side.begin(start)) || !side.reaches(end) && p.run.alive() || p.run.alive() && next(r)
		case s != 0:
			return from(r, s)
		case o != 0:
			return outside(backward.begin(o)) || backward.each(func(s rdf.ID) bool { return m.merge(r, s, o) })
		}
		if starts == nil {
			starts = p.starts()
		}
		for s := range starts.All() {
			if !p.run.alive() || !from(r, s) {
				return false
			}
		}
		return true
	}
}

// starts returns some terms that include every subject of the path.
func (p *reach) starts() *querydata.Bitmap {
	starts := new(querydata.Bitmap)
	var add func(algebra.Path, pairs.Column) bool
	add = func(path algebra.Path, c pairs.Column) bool {
		switch path.Op {
		case algebra.Link:
			starts.AddColumn(p.graph.Property(p.run.iri(path.IRIs[0])), c)
			return true
		case algebra.Inverse:
			return add(path.Parts[0], 1-c)
		case algebra.Sequence:
			return add(path.Parts[int(c)*(len(path.Parts)-1)], c)
		case algebra.Alternative, algebra.OneOrMore:
			return !slices.ContainsFunc(path.Parts, func(part algebra.Path) bool { return !add(part, c) })
		}
		return false
	}
	if add(p.source.Path, pairs.Subject) {
		return starts
	}
	return p.graph.Nodes()
}

// ends finds the different terms that a walker leads to, no further than it is asked. It keeps those of the last start.
type ends struct {
	run  *Run
	walk walker
	// withStart adds the walk of no steps, and repeat walks on from each term found.
	withStart, repeat bool

	start       rdf.ID
	found, step []rdf.ID
	seen        querydata.Bitmap
	// left is how many of those found have been walked on from.
	left int
}

// begin takes the first step from a start, unless that was the last.
func (e *ends) begin(start rdf.ID) *ends {
	if start == e.start {
		return e
	}
	e.seen.Remove(e.found)
	e.start, e.found = start, e.found[:0]
	if e.withStart {
		e.seen.Add(start)
		e.found = append(e.found, start)
	}
	e.left = len(e.found)
	e.visit(start)
	return e
}

// advance walks on from one more term, and reports whether there was one.
func (e *ends) advance() bool {
	if !e.repeat || e.left == len(e.found) || !e.run.alive() {
		return false
	}
	e.visit(e.found[e.left])
	e.left++
	return true
}

// each yields the ends, and reports whether the run should go on.
func (e *ends) each(yield func(rdf.ID) bool) bool {
	for i, more := 0, true; more; more = e.advance() {
		for ; i < len(e.found); i++ {
			if !e.run.alive() || !yield(e.found[i]) {
				return false
			}
		}
	}
	return e.run.alive()
}

func (e *ends) reaches(end rdf.ID) bool {
	for !e.seen.Has(end) {
		if !e.advance() {
			return false
		}
	}
	return true
}

func (e *ends) from(start rdf.ID) []rdf.ID {
	e.begin(start).reaches(0) // which is no term, so that all are found
	return e.found
}

func (e *ends) visit(id rdf.ID) {
	e.step = e.walk(e.step[:0], id)
	for _, end := range e.step {
		if e.seen.Add(end) {
			e.found = append(e.found, end)
		}
	}
}

// endsOf returns the search along a path from its subject or its object.
func (p *reach) endsOf(path algebra.Path, from pairs.Column) *ends {
	e := &ends{
		run:       p.run,
		withStart: path.Op == algebra.ZeroOrMore || path.Op == algebra.ZeroOrOne,
		repeat:    path.Op == algebra.ZeroOrMore || path.Op == algebra.OneOrMore,
	}
	if e.withStart || e.repeat {
		path = path.Parts[0]
	}
	// Within a repetition, another adds nothing but work.
	for e.repeat && isModified(path) {
		e.withStart, path = e.withStart || path.Op != algebra.OneOrMore, path.Parts[0]
	}
	e.walk = p.walker(path, from)
	return e
}

func (p *reach) walker(path algebra.Path, from pairs.Column) walker {
	switch path.Op {
	case algebra.Link:
		return linkWalker(p.graph.Property(p.run.iri(path.IRIs[0])), from)
	case algebra.NoneOf:
		return p.negatedWalker(path.IRIs, from)
	case algebra.Inverse:
		return p.walker(path.Parts[0], 1-from)
	case algebra.Sequence:
		return p.sequenceWalker(path, from)
	case algebra.Alternative:
		parts := p.walkers(path.Parts, from)
		return func(dst []rdf.ID, id rdf.ID) []rdf.ID {
			for _, part := range parts {
				dst = part(dst, id)
			}
			return dst
		}
	}
	e := p.endsOf(path, from)
	if !slices.ContainsFunc(path.Parts, hasModifier) {
		return func(dst []rdf.ID, id rdf.ID) []rdf.ID { return append(dst, e.from(id)...) }
	}
	// To search again from a start would take time exponential in the nesting.
	known, memory := map[rdf.ID][]rdf.ID{}, p.run.newAccount("following a path")
	return func(dst []rdf.ID, id rdf.ID) []rdf.ID {
		if _, found := known[id]; !found && p.run.alive() {
			known[id] = slices.Clone(e.from(id))
			memory.charge(entryBytes + idBytes*len(known[id]))
		}
		return append(dst, known[id]...)
	}
}

// hasModifier reports whether a path has a *, + or ?.
func hasModifier(path algebra.Path) bool {
	return isModified(path) || slices.ContainsFunc(path.Parts, hasModifier)
}

func isModified(path algebra.Path) bool {
	return path.Op == algebra.ZeroOrMore || path.Op == algebra.OneOrMore || path.Op == algebra.ZeroOrOne
}

func (p *reach) walkers(paths []algebra.Path, from pairs.Column) (walkers []walker) {
	for _, path := range paths {
		walkers = append(walkers, p.walker(path, from))
	}
	return walkers
}

func linkWalker(set pairs.Set, from pairs.Column) walker {
	return func(dst []rdf.ID, id rdf.ID) []rdf.ID {
		if index := set.Index(from); index != nil {
			for _, pair := range index.Row(id) {
				dst = append(dst, pairs.Second(pair))
			}
			return dst
		}
		for run := range set.Runs() {
			span := set.RowSpan(run, from, id)
			for i, pair := range span.Pairs {
				if span.Live(i) {
					dst = append(dst, pairs.Second(pair))
				}
			}
		}
		return dst
	}
}

func (p *reach) negatedWalker(iris []string, from pairs.Column) walker {
	excluded := map[rdf.ID]bool{}
	for _, iri := range iris {
		excluded[p.run.iri(iri)] = true
	}
	return func(dst []rdf.ID, id rdf.ID) []rdf.ID {
		pattern := [...]rdf.Triple{pairs.Subject: {S: id}, pairs.Object: {O: id}}[from]
		p.graph.Match(pattern, func(t rdf.Triple) bool {
			if !excluded[t.P] {
				dst = append(dst, [...]rdf.ID{pairs.Subject: t.O, pairs.Object: t.S}[from])
			}
			return true
		})
		return dst
	}
}

func (p *reach) sequenceWalker(path algebra.Path, from pairs.Column) walker {
	parts := p.walkers(path.Parts, from)
	if from == pairs.Object {
		slices.Reverse(parts)
	}
	mayStay := path.MayBeEmpty()
	var frontier []rdf.ID
	e := &ends{run: p.run}
	return func(dst []rdf.ID, id rdf.ID) []rdf.ID {
		// The middle of a sequence is a variable, and so a term of the graph.
		if mayStay && !p.graph.Nodes().Has(id) {
			return dst
		}
		frontier = append(frontier[:0], id)
		for _, e.walk = range parts {
			for i := 0; i < len(frontier) && p.run.alive(); i++ {
				e.visit(frontier[i])
			}
			e.seen.Remove(e.found)
			frontier, e.found = e.found, frontier[:0]
		}
		return append(dst, frontier...)
	}
}
