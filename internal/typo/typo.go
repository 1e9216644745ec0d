// Package typo finds the word that a misspelled one may stand for. Letter case counts for nothing.
package typo

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Distance counts the letters that must be added, dropped or changed to make one word of another.
func Distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}

// Nearest returns the first of the candidates that are nearest to a word, or "" if none is within some edits of it.
func Nearest(word string, candidates []string, edits int) (nearest string) {
	for _, candidate := range candidates {
		if d := Distance(word, candidate); d <= edits {
			nearest, edits = candidate, d-1
		}
	}
	return nearest
}
