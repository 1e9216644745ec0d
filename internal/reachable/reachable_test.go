package reachable_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/internal/reachable"
)

func TestEachNodeIsAskedOnceNearestFirst(t *testing.T) {
	graph := map[int][]int{0: {1}, 1: {2, 3}, 2: {4, 1}, 3: {4, 3}}
	var asked []int
	got := reachable.From([]int{1, 1}, func(node int) []int {
		asked = append(asked, node)
		return graph[node]
	})
	if want := []int{1, 2, 3, 4}; !slices.Equal(asked, want) || !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
		t.Errorf("asked about %v and reached %v, want %v for both", asked, got, want)
	}
}

func TestStartsAreNotWrittenPast(t *testing.T) {
	room := []int{1, 9}
	if got := reachable.In(map[int][]int{1: {2}}, room[:1]...); !got[2] || room[1] != 9 {
		t.Errorf("reached %v, and left %v", got, room)
	}
}
