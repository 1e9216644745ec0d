package eval

import "github.com/parley-reasoner/parley/owl/rdf"

// memoShare is the part of a run's memory that its memos may take, before all are forgotten.
const memoShare = 256

// openSearch returns a test of whether a node has a solution that is compatible with a row. It is also true
// once the run has failed. Rows that agree on what the node mentions share one search, however far apart they come.
func (r *Run) openSearch(n node, uses usage, in setting) func(row) bool {
	stage := n.open(in, refuse)
	if uses.volatile {
		return func(r row) bool { return !stage(r) }
	}
	m := &memo{memos: &r.memos}
	var key []rdf.ID
	return func(r row) bool {
		key = gather(gather(key[:0], r, uses.mentioned), in.fixed, uses.mentioned)
		found, isKnown := m.get(key)
		if !isKnown {
			found = !stage(r)
			m.set(key, found)
		}
		return found
	}
}

// memos is what those of one run share.
type memos struct {
	memory *account
	// era counts the times that all were forgotten.
	era int
}

// memo remembers a verdict for each of some keys of one length.
type memo struct {
	*memos
	since    int
	keys     *keySet
	verdicts []bool
}

func (m *memo) get(key []rdf.ID) (verdict, isKnown bool) {
	if m.keys == nil {
		return false, false
	}
	number, _ := m.keys.find(key)
	return number >= 0 && m.verdicts[number], number >= 0
}

func (m *memo) set(key []rdf.ID, verdict bool) {
	if m.memory.bytes > m.memory.run.options.MaxMemory/memoShare {
		m.memory.release()
		m.era++
	}
	if m.keys == nil || m.since != m.era {
		m.since, m.keys, m.verdicts = m.era, newKeySet(firstSlots(len(key)), m.memory), nil
	}
	if _, isNew := m.keys.insert(key); isNew {
		m.verdicts = append(m.verdicts, verdict)
	}
}
