package ontology

import (
	"math/rand/v2"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
)

func TestTripleSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1000} {
		terms := rdf.NewDict()
		set, want := newTripleSet(terms, size), map[rdf.Triple]bool{}
		for range 3000 {
			// Some subjects are later than the dictionary, and each has more triples than a chain holds.
			triple := rdf.Triple{S: rdf.ID(terms.Len() - 10 + random.IntN(20)), P: rdf.ID(random.IntN(8)), O: rdf.ID(random.IntN(8))}
			if set.has(triple) != want[triple] || set.add(triple) == want[triple] {
				t.Fatalf("a set for %d triples is wrong about %v, which it has: %t", size, triple, want[triple])
			}
			want[triple] = true
		}
	}
}
