package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
)

// Were the settings to stay, a run that needs more than firstCollection would do nothing but collect.
func TestCollectorResumesAfterItsFirstCycle(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	const usual = 123
	original := debug.SetGCPercent(usual)
	defer debug.SetGCPercent(original)
	deferCollection()
	for range 1000 {
		if runtime.GC(); debug.SetMemoryLimit(-1) == math.MaxInt64 {
			break
		}
	}
	if percent, limit := debug.SetGCPercent(usual), debug.SetMemoryLimit(-1); percent < usual || limit != math.MaxInt64 {
		t.Errorf("GOGC is %d and the memory limit %d, want %d or more, and none", percent, limit, usual)
	}
}

func TestLargeHeapsGrowLess(t *testing.T) {
	for live, want := range map[uint64]int{0: 1100, 16 << 20: 200, 24 << 20: 100, 200 << 20: 100, 512 << 20: 50, 8 << 30: 33} {
		if got := growth(live, 100); got != want {
			t.Errorf("a heap of %d bytes may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
