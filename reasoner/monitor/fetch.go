package monitor

// fetchedAtOnce is how many records are looked at ahead of their turn.
const fetchedAtOnce = 32

// fetch reads what the next records will need, and changes nothing. Among many conversations each record
// must wait for several reads from far apart in memory, and making those side by side is much faster.
func (m *Monitor) fetch(entries []entry) {
	var keyRoom [fetchedAtOnce]uint64
	var filingRoom [fetchedAtOnce]*filing
	var room [fetchedAtOnce]*thread
	keys, filings, threads := keyRoom[:0], filingRoom[:0], room[:0]
	for i := range entries {
		if msg := &entries[i].message; msg.ConversationID != "" {
			if c := m.register.byID[msg.ConversationID]; c != nil {
				threads = append(threads, &c.first)
			}
		} else if m.index != nil && len(msg.Receivers) == 1 {
			keys = m.index.appendKeys(keys, m.called(msg.Protocol), msg, msg.Receivers[0])
		}
	}
	for _, key := range keys {
		if f := m.index.rings[key]; f != nil {
			filings = append(filings, f)
		}
	}
	for _, f := range filings {
		threads = append(threads, f.thread)
	}
	m.fetched += touch(threads)
}

// touch reads some threads, one pointer deeper in each pass, and returns a number that depends on it all.
func touch(threads []*thread) (sum int) {
	for _, t := range threads {
		sum += len(t.conversation.threads) + t.conversation.open + len(t.bindings) + len(t.castRoom[1]) + len(t.filings) + t.owing
	}
	for _, t := range threads {
		for i := range t.bindings {
			sum += len(t.bindings[i].Value.Text)
		}
	}
	for _, t := range threads {
		for i := range t.bindings {
			if text := t.bindings[i].Value.Text; text != "" {
				sum += int(text[0])
			}
		}
	}
	return sum
}
