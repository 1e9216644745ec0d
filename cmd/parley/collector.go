package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// firstCollection is the memory, in bytes, that may be used before any is collected.
	firstCollection = 64 << 20
	// A small heap may grow to this size, since a run that has collected has used as much already.
	leastGoal = 48 << 20
	// A heap may grow by this much between collections, or by a third if that is more.
	mostGrowth = 256 << 20
)

// deferCollection spares small runs the garbage collector, which would otherwise
// start at 4 MB, and keeps large ones from taking twice the memory that they need.
func deferCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*byte), pace, percent)
}

// pace runs after each collection, and sets when the next one starts.
func pace(usual int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growth(live[0].Value.Uint64(), usual))
	debug.SetMemoryLimit(math.MaxInt64)
	runtime.AddCleanup(new(*byte), pace, usual)
}

// growth returns the percentage by which a heap may grow.
func growth(live uint64, usual int) int {
	const least = 33
	live = max(live, 4<<20) // The runtime takes no heap to be smaller.
	return max(int(100*leastGoal/live)-100, min(usual, max(least, int(100*mostGrowth/live))))
}
