package eval

import (
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/internal/radix"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/internal/function"
)

// minSurplus is the least number of rows beyond those wanted that are gathered before the worst are dropped.
const minSurplus = 256

// sorting is ORDER BY. It is stable, and if only the first rows are wanted it holds few more than those.
type sorting struct {
	scope
	run    *Run
	input  node
	keys   []sortKey
	wanted int64
}

type sortKey struct {
	*expression
	// sign is -1 for a descending key.
	sign int
}

func (r *Run) sorting(p *algebra.OrderBy, g *querydata.Graph, wanted int64) node {
	input := alone(r.translate(p.Pattern, g))
	s := &sorting{scope: *input.variables(), run: r, input: input, wanted: wanted}
	for _, key := range p.Keys {
		sign := 1
		if key.Descending {
			sign = -1
		}
		s.keys = append(s.keys, sortKey{r.expression(key.Expr, s.possible, g), sign})
	}
	return s
}

func (s *sorting) estimate(bound vars) float64 { return s.input.estimate(bound) }

func (s *sorting) describe(in setting) setting {
	var keys []algebra.Expr
	for _, key := range s.keys {
		keys = append(keys, key.source)
	}
	if s.wanted == unlimited {
		return in.step("sort by %v", keys)
	}
	return in.step("keep the top %d by %v", s.wanted, keys)
}

func (s *sorting) open(in setting, next sink) sink {
	b := &sortBuffer{sorting: s, memory: s.run.newAccount("sorting")}
	inner := s.describe(in.after(s.input))
	for i, key := range s.keys {
		b.evaluators, b.keySlots = append(b.evaluators, key.openID(inner)), append(b.keySlots, slot(i))
	}
	b.current = make(row, len(s.keys))
	input := s.input.open(in, b.add)
	return func(r row) bool {
		defer b.memory.release()
		b.rows, b.keyIDs, b.worst = tuples{width: len(s.possible)}, tuples{width: len(s.keys)}, nil
		return input(r) && b.emit(slices.Clone(r), next)
	}
}

// sortBuffer holds rows, and beside them the IDs of their keys.
type sortBuffer struct {
	*sorting
	evaluators   []func(row) rdf.ID
	memory       *account
	rows, keyIDs tuples
	// current has the keys of the row in hand, in keySlots.
	current  row
	keySlots []slot
	// worst has the keys that a row must beat, once enough rows are held.
	worst  []function.Value
	sorter radix.Sorter
}

func (b *sortBuffer) add(r row) bool {
	contends := b.worst == nil
	for i, key := range b.evaluators {
		if b.current[i] = key(r); !contends {
			order := b.keys[i].sign * function.Order(b.run.value(b.current[i]), b.worst[i])
			if order > 0 {
				break
			}
			contends = order < 0
		}
	}
	if !contends {
		return true
	}
	more := b.rows.add(r, b.possible, b.memory) && b.keyIDs.add(b.current, b.keySlots, b.memory)
	if more && int64(b.rows.size)-b.wanted >= max(b.wanted, minSurplus) {
		b.trim()
	}
	return more
}

// emit passes the rows on in order. That jumps about in memory, so it fetches a batch of them at once.
func (b *sortBuffer) emit(out row, next sink) bool {
	const batchSize = 64
	batch := tuples{width: b.rows.width}
	for some := range slices.Chunk(b.order(), batchSize) {
		batch.values = b.rows.appendRows(batch.values[:0], some)
		for i := range some {
			if scatter(out, b.possible, batch.at(i)); !b.run.alive() || !next(out) {
				return false
			}
		}
	}
	return b.run.alive()
}

// appendRows appends the values of the rows with some numbers.
func (t *tuples) appendRows(values []rdf.ID, numbers []uint64) []rdf.ID {
	for _, i := range numbers {
		for _, id := range t.at(int(i)) { //nolint:staticcheck // A call to copy so few would keep the processor from reading ahead.
			values = append(values, id)
		}
	}
	return values
}

// trim drops all but the wanted rows.
func (b *sortBuffer) trim() {
	order := b.order()
	if len(order) == 0 {
		return
	}
	for _, t := range []*tuples{&b.rows, &b.keyIDs} {
		t.values, t.size = t.appendRows(make([]rdf.ID, 0, cap(t.values)), order), len(order)
	}
	b.worst = b.worst[:0]
	for _, id := range b.keyIDs.at(len(order) - 1) {
		b.worst = append(b.worst, b.run.value(id))
	}
}

// order returns the numbers of the wanted rows, in order. It sorts by the
// ranks of each key, from the last to the first, so that only different terms are compared.
func (b *sortBuffer) order() []uint64 {
	scratch := b.run.newAccount(b.memory.purpose)
	defer scratch.release()
	if !scratch.charge((8 + len(b.keys)) * idBytes * b.rows.size) {
		return nil
	}
	order, words := make([]uint64, b.rows.size), make([]uint64, b.rows.size)
	for i := range order {
		order[i] = uint64(i)
	}
	// A key matters only among the rows that tie on those before it.
	var rankings [][]uint32
	for tied := slices.Clone(order); len(tied) > 0 && len(rankings) < len(b.keys); {
		var ranks []uint32
		ranks, tied = b.ranks(len(rankings), tied, words[:0])
		rankings = append(rankings, ranks)
	}
	for _, ranks := range slices.Backward(rankings) {
		if !b.run.alive() {
			return nil
		}
		for place, i := range order {
			words[place] = uint64(ranks[i])<<32 | uint64(place)
		}
		b.sorter.ByHighHalf(words)
		for place, word := range words {
			words[place] = order[uint32(word)]
		}
		order, words = words, order
	}
	return order[:min(int64(len(order)), b.wanted)]
}

// ranks gives each of some ascending rows the number of different values of a key that come
// before its own. It also returns those that share a rank, in place of the rows.
func (b *sortBuffer) ranks(key int, rows, words []uint64) (ranks []uint32, tied []uint64) {
	for _, i := range rows {
		words = append(words, uint64(b.keyIDs.at(int(i))[key])<<32|i)
	}
	b.sorter.ByHighHalf(words)
	ranks = make([]uint32, b.rows.size)
	var terms []rdf.ID
	for i, word := range words {
		if i == 0 || word>>32 != words[i-1]>>32 {
			terms = append(terms, rdf.ID(word>>32))
		}
		ranks[uint32(word)] = uint32(len(terms) - 1)
	}
	termRanks, sharers := b.run.rankTerms(terms), make([]uint32, len(terms))
	if !b.run.alive() {
		return nil, nil
	}
	for _, i := range rows {
		if ranks[i] = termRanks[ranks[i]]; b.keys[key].sign < 0 {
			ranks[i] = uint32(len(terms)-1) - ranks[i]
		}
		sharers[ranks[i]]++
	}
	return ranks, slices.DeleteFunc(rows, func(i uint64) bool { return sharers[ranks[i]] == 1 })
}
