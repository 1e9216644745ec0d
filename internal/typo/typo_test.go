package typo_test

import (
	"testing"

	"github.com/parley-reasoner/parley/internal/typo"
)

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		word  string
		edits int
		want  string
	}{
		{"RANGE", 0, "Range"},
		{"Rang", 0, ""},
		{"Rang", 1, "Range"}, // the first of two that are as near
		{"Rnk", 3, "Rank"},   // the nearer, though it comes later
		{"Domain", 2, ""},
	} {
		if got := typo.Nearest(c.word, []string{"Range", "Rank"}, c.edits); got != c.want {
			t.Errorf("within %d edits of %s: got %q, want %q", c.edits, c.word, got, c.want)
		}
	}
}
