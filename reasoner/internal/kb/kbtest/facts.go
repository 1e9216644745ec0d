package kbtest

import (
	"iter"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
)

// Facts yields every fact of a knowledge base, and whether it was asserted.
func Facts(k *kb.KB) iter.Seq2[rdf.Triple, bool] {
	return func(yield func(rdf.Triple, bool) bool) {
		for kind := range k.Kinds() {
			for t, asserted := range k.FactsOf(kind) {
				if !yield(t, asserted) {
					return
				}
			}
		}
	}
}
