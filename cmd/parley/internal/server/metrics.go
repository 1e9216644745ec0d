package server

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"runtime"
	gometrics "runtime/metrics"
	"slices"
	"sync"
	"time"
)

// bounds are those of the buckets of durations, in seconds.
var bounds = [...]float64{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60}

// metrics counts requests. Their labels are routes and statuses, so a client cannot add to their number.
type metrics struct {
	mutex     sync.Mutex
	requests  map[outcome]int
	durations map[string]*histogram
	brokenOff int
}

type outcome struct {
	route  string
	status int
}

type histogram struct {
	within [len(bounds)]int
	count  int
	sum    float64
}

func newMetrics() *metrics {
	return &metrics{requests: map[outcome]int{}, durations: map[string]*histogram{}}
}

func (m *metrics) count(route string, status int, took time.Duration, brokenOff bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.requests[outcome{route, status}]++; brokenOff {
		m.brokenOff++
	}
	h := m.durations[route]
	if h == nil {
		h = new(histogram)
		m.durations[route] = h
	}
	h.count, h.sum = h.count+1, h.sum+took.Seconds()
	for i, bound := range bounds {
		if took.Seconds() <= bound {
			h.within[i]++
		}
	}
}

// exposition is a text in Prometheus's format: https://prometheus.io/docs/instrumenting/exposition_formats/.
// Its client library adds 2.8 MB to the binary, and sets itself up as the process starts, which every other command would pay for.
type exposition struct {
	bytes.Buffer
	name string
}

func (e *exposition) family(name, kind, help string) *exposition {
	e.name = name
	fmt.Fprintf(e, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", name, help, kind)
	return e
}

func (e *exposition) sample(value any, suffix string, args ...any) {
	fmt.Fprintf(e, "%s%s %v\n", e.name, fmt.Sprintf(suffix, args...), value)
}

func (m *metrics) expose(e *exposition) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	e.family("parley_http_requests_total", "counter", "Requests that were answered.")
	for _, o := range slices.SortedFunc(maps.Keys(m.requests), func(a, b outcome) int { return cmp.Or(cmp.Compare(a.route, b.route), a.status-b.status) }) {
		e.sample(m.requests[o], `{route=%q,status="%d"}`, o.route, o.status)
	}
	e.family("parley_http_request_duration_seconds", "histogram", "The time from a request's headers to the end of its answer.")
	for _, route := range slices.Sorted(maps.Keys(m.durations)) {
		h := m.durations[route]
		for i, bound := range bounds {
			e.sample(h.within[i], `_bucket{route=%q,le="%v"}`, route, bound)
		}
		e.sample(h.count, `_bucket{route=%q,le="+Inf"}`, route)
		e.sample(h.sum, "_sum{route=%q}", route)
		e.sample(h.count, "_count{route=%q}", route)
	}
	e.family("parley_http_broken_off_total", "counter", "Answers that failed after their first byte.").sample(m.brokenOff, "")
}

func (s *Server) writeMetrics(c *call) error {
	e, state := &exposition{}, s.files.State()
	s.metrics.expose(e)
	pools := []*pool{s.queries, s.graphs, s.studies, s.changes, s.talks, s.followers}
	e.family("parley_requests_working", "gauge", "Requests at work.")
	for _, p := range pools {
		e.sample(len(p.working), "{pool=%q}", p.name)
	}
	e.family("parley_requests_waiting", "gauge", "Requests that wait for their turn.")
	for _, p := range pools {
		e.sample(p.waiting.Load(), "{pool=%q}", p.name)
	}
	e.family("parley_reloads_total", "counter", "Times that the files were read again.")
	e.sample(s.files.Reloads.Load(), `{result="ok"}`)
	e.sample(s.files.FailedReloads.Load(), `{result="failed"}`)
	stale := 0
	if state.Stale() != nil {
		stale = 1
	}
	_, events := s.files.Feed.Span()
	heap := []gometrics.Sample{{Name: "/gc/heap/live:bytes"}}
	gometrics.Read(heap)
	e.family("parley_stale", "gauge", "1 if the files or the store as they now are could not be loaded.").sample(stale, "")
	e.family("parley_data_version", "gauge", "Grows with each reload and update.").sample(state.Version, "")
	e.family("parley_workspaces", "gauge", "Scratch workspaces.").sample(s.scratch.Len(), "")
	e.family("parley_monitor_events_total", "counter", "Events of the monitor.").sample(events, "")
	e.family("go_gc_heap_live_bytes", "gauge", "Memory in use at the last collection.").sample(heap[0].Value.Uint64(), "")
	e.family("go_goroutines", "gauge", "Goroutines.").sample(runtime.NumGoroutine(), "")
	c.setType("text/plain; version=0.0.4; charset=utf-8")
	_, err := e.WriteTo(c)
	return err
}
