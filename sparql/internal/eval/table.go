package eval

import (
	"math/bits"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
)

// idBytes is the size of an ID, and of a row's number.
const idBytes = 4

// tuples is a list of rows of one width, which may be zero.
type tuples struct {
	width, size int
	values      []rdf.ID
}

func (t *tuples) at(i int) []rdf.ID { return t.values[i*t.width : (i+1)*t.width] }

// add appends the values that a row has in some slots, and reports whether the run may go on.
func (t *tuples) add(r row, slots []slot, memory *account) bool {
	if len(t.values)+t.width > cap(t.values) {
		if !memory.charge(idBytes * (cap(t.values) + t.width)) {
			return false
		}
		t.values = append(make([]rdf.ID, 0, 2*cap(t.values)+t.width), t.values...)
	}
	t.values, t.size = gather(t.values, r, slots), t.size+1
	return true
}

// keySet numbers, in order of arrival, the different values that rows have in some slots.
type keySet struct {
	tuples
	slots  []slot
	memory *account
	// buckets is an open hash table of each key's number plus one.
	buckets []uint32
}

func newKeySet(slots []slot, memory *account) *keySet {
	return &keySet{tuples: tuples{width: len(slots)}, slots: slots, memory: memory, buckets: make([]uint32, 8)}
}

// firstSlots returns the slots of a key that is a whole row, of some width.
func firstSlots(width int) []slot {
	slots := make([]slot, width)
	for i := range slots {
		slots[i] = slot(i)
	}
	return slots
}

func mix(hash uint64, id rdf.ID) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(hash+uint64(id), goldenRatio)
	return (high ^ low) * goldenRatio
}

func (k *keySet) home(hash uint64) int {
	at, _ := bits.Mul64(hash, uint64(len(k.buckets)))
	return int(at)
}

// find returns the number of a row's key, or -1 and the bucket in which it belongs.
func (k *keySet) find(r row) (number, bucket int) {
	var hash uint64
	for _, s := range k.slots {
		hash = mix(hash, r[s])
	}
search:
	for bucket = k.home(hash); ; bucket = (bucket + 1) & (len(k.buckets) - 1) {
		if number = int(k.buckets[bucket]) - 1; number >= 0 {
			for i, id := range k.at(number) {
				if id != r[k.slots[i]] {
					continue search
				}
			}
		}
		return number, bucket
	}
}

// insert returns the number of a row's key, and whether it is new. The number is -1 if there is no memory for it.
func (k *keySet) insert(r row) (number int, isNew bool) {
	number, bucket := k.find(r)
	if number >= 0 || !k.add(r, k.slots, k.memory) {
		return number, false
	}
	if k.buckets[bucket] = uint32(k.size); 2*k.size > len(k.buckets) {
		k.grow()
	}
	return k.size - 1, true
}

func (k *keySet) grow() {
	k.memory.charge(idBytes * len(k.buckets))
	k.buckets = make([]uint32, 2*len(k.buckets))
	for number := range k.size {
		var hash uint64
		for _, id := range k.at(number) {
			hash = mix(hash, id)
		}
		bucket := k.home(hash)
		for k.buckets[bucket] != 0 {
			bucket = (bucket + 1) & (len(k.buckets) - 1)
		}
		k.buckets[bucket] = uint32(number + 1)
	}
}

// table holds solutions for a hash join.
type table struct {
	tuples
	columns []slot
	memory  *account
	indexes variants[*hashIndex]
	// singles has an index of each column that was asked for alone, be it full or not.
	singles map[slot]*hashIndex
	key     row
}

// hashIndex chains the rows that have each key, by their numbers plus one.
type hashIndex struct {
	keys        *keySet
	first, next []uint32
}

func newTable(columns []slot, rows tuples, memory *account) *table {
	t := &table{tuples: rows, columns: columns, memory: memory, singles: map[slot]*hashIndex{}}
	t.indexes = variants[*hashIndex]{slots: t.full(), prepare: t.index}
	return t
}

// full returns the columns that every row binds.
func (t *table) full() vars {
	full := slices.Clone(t.columns)
	for i, id := range t.values {
		if id == 0 {
			full[i%t.width] = 0
		}
	}
	return varsOf(full...)
}

func (t *table) index(key vars) *hashIndex {
	if len(key) == 0 || !t.memory.charge(2*idBytes*t.size) {
		return nil
	}
	x, r := &hashIndex{keys: newKeySet(key, t.memory), next: make([]uint32, t.size)}, t.memory.run.newRow()
	for i := t.size - 1; i >= 0 && t.memory.run.alive(); i-- {
		scatter(r, t.columns, t.at(i))
		number, isNew := x.keys.insert(r)
		if isNew {
			x.first = append(x.first, 0)
		}
		if number >= 0 {
			x.next[i], x.first[number] = x.first[number], uint32(i+1)
		}
	}
	return x
}

// candidates yields some rows that include all those compatible with r. It reports whether it yielded them all.
func (t *table) candidates(r row, yield func([]rdf.ID) bool) bool {
	if x := t.indexes.of(r); x != nil {
		return t.lookUp(x, r, yield)
	}
	if at := slices.IndexFunc(t.columns, func(s slot) bool { return r[s] != 0 }); at >= 0 {
		s := t.columns[at]
		return t.having(s, r[s], yield) && t.having(s, 0, yield)
	}
	for i := range t.size {
		if !t.memory.run.alive() || !yield(t.at(i)) {
			return false
		}
	}
	return true
}

// overlapping is [table.candidates] for only the rows that also bind one of the variables that r does. It may yield one twice.
func (t *table) overlapping(r row, yield func([]rdf.ID) bool) bool {
	if x := t.indexes.of(r); x != nil {
		return t.lookUp(x, r, yield)
	}
	return !slices.ContainsFunc(t.columns, func(s slot) bool { return r[s] != 0 && !t.having(s, r[s], yield) })
}

// having yields the rows that have a value in a column, or with zero those that have none.
func (t *table) having(column slot, value rdf.ID, yield func([]rdf.ID) bool) bool {
	if t.singles[column] == nil {
		if t.singles[column] = t.index(vars{column}); t.singles[column] == nil {
			return false
		}
	}
	if t.key == nil {
		t.key = t.memory.run.newRow()
	}
	t.key[column] = value
	return t.lookUp(t.singles[column], t.key, yield)
}

func (t *table) lookUp(x *hashIndex, key row, yield func([]rdf.ID) bool) bool {
	if number, _ := x.keys.find(key); number >= 0 {
		for i := x.first[number]; i != 0; i = x.next[i-1] {
			if !t.memory.run.alive() || !yield(t.at(int(i-1))) {
				return false
			}
		}
	}
	return true
}

func (t *table) join(r row, m *merger) bool {
	return t.candidates(r, func(values []rdf.ID) bool { return m.merge(r, values...) })
}

// inline is a table that the query states.
type inline struct {
	scope
	*table
}

func (v *inline) estimate(bound vars) float64 {
	if bound.meets(v.certain) {
		return float64(min(v.size, 1))
	}
	return float64(v.size)
}

func (v *inline) open(in setting, next sink) sink {
	in.step("values, %d rows", v.size)
	m := merger{slots: v.columns, next: next}
	return func(r row) bool { return v.join(r, &m) }
}

// isolated evaluates a node with no regard to the incoming rows, and joins the two by hashing.
type isolated struct {
	scope
	run   *Run
	input node
	// reads are the only fixed values that can change the solutions, or nil if any might.
	reads vars
}

func (r *Run) isolate(n node, reads vars) *isolated {
	return &isolated{scope: *n.variables(), run: r, input: n, reads: reads}
}

func (i *isolated) estimate(bound vars) float64 {
	if bound.meets(i.possible) {
		return 1
	}
	return i.input.estimate(nil)
}

// openAlone returns a function that sends the node's own solutions to next.
func (i *isolated) openAlone(in setting, next sink) func() bool {
	if !i.run.reserveRows(1) {
		return func() bool { return false }
	}
	in.bound, in.computed, in.repeated = nil, nil, false
	stage, r := i.input.open(in, next), i.run.newRow()
	return func() bool {
		copy(r, in.fixed)
		return stage(r)
	}
}

// openTable returns a function that gives some columns of the solutions. It evaluates them again only if the fixed values have changed.
func (i *isolated) openTable(in setting, columns []slot) func() *table {
	if !i.run.reserveRows(1) {
		return func() *table { return newTable(nil, tuples{}, i.run.newAccount("joining")) }
	}
	var (
		rows   tuples
		known  *table
		fixed  = i.run.newRow()
		memory = i.run.newAccount("joining")
	)
	fill := i.openAlone(in, func(r row) bool { return rows.add(r, columns, memory) })
	return func() *table {
		stale := i.reads == nil && !slices.Equal(fixed, in.fixed) ||
			slices.ContainsFunc(i.reads, func(s slot) bool { return fixed[s] != in.fixed[s] })
		if known == nil || stale {
			memory.release()
			copy(fixed, in.fixed)
			rows = tuples{width: len(columns)}
			fill()
			known = newTable(columns, rows, memory)
		}
		return known
	}
}

func (i *isolated) open(in setting, next sink) sink {
	m := merger{slots: i.possible, next: next}
	if in.repeated {
		solutions := i.openTable(in.step("hash join"), i.possible)
		return func(r row) bool { return solutions().join(r, &m) && i.run.alive() }
	}
	// There is but one row to join with, so the solutions need not be kept.
	var outer row
	var values []rdf.ID
	solve := i.openAlone(in, func(r row) bool {
		values = gather(values[:0], r, i.possible)
		return m.merge(outer, values...)
	})
	return func(r row) bool {
		outer = r
		return solve()
	}
}
