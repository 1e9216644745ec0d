package monitor

// OldestConversations returns the first of [Monitor.Conversations], up to a limit unless that is negative, and counts them all.
func (m *Monitor) OldestConversations(limit int) (open []Status, total int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var p printer
	for t := range m.register.openThreads() {
		if total++; len(open) != limit {
			open = append(open, t.status(&p, true))
		}
	}
	return open, total
}
