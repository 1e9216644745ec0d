package reasoner_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/owl/ntriples"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// damaged returns one of the fixtures with a few triples lost, or with terms in the wrong places.
func damaged(t *testing.T, seed uint64) []byte {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	paths, _ := filepath.Glob("../fixtures/*.ttl")
	text, err := os.ReadFile(paths[random.IntN(len(paths))])
	if err != nil {
		t.Fatal(err)
	}
	g := rdf.NewGraph()
	if err := turtle.Read(bytes.NewBufferString(string(text)+protocol.CommOnt()), g, rdf.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	all := slices.Clone(g.Triples)
	g.Triples = nil
	if err := turtle.Read(bytes.NewReader(text), g, rdf.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	for range 1 + random.IntN(6) {
		at := random.IntN(len(g.Triples))
		changed, other := g.Triples[at], g.Triples[random.IntN(len(g.Triples))]
		switch random.IntN(7) {
		case 0:
			g.Triples = slices.Delete(g.Triples, at, at+1)
			continue
		case 1:
			changed.S = other.S
		case 2:
			changed.P = other.P
		case 3:
			changed.O = other.O
		case 4:
			changed.P, changed.O = rdf.OWLSameAs, other.S
		case 5:
			changed.O = all[random.IntN(len(all))].S
		case 6:
			if term := all[random.IntN(len(all))].S; g.Terms.IsIRI(term) {
				changed.P = term
			}
		}
		if random.IntN(2) == 0 {
			g.Triples[at] = changed
		} else {
			g.Triples = append(g.Triples, changed)
		}
	}
	var out bytes.Buffer
	if err := ntriples.Write(&out, g); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// checkDamaged requires that whatever stops a command is an error that Check
// reports too, and that a protocol that runs is equivalent to itself.
func checkDamaged(t *testing.T, seed uint64) {
	t.Helper()
	ctx, text := t.Context(), damaged(t, seed)
	r, err := reasoner.Read(ctx, bytes.NewReader(text), "damaged.nt", reasoner.Options{IgnoreMissingImports: true})
	if _, isFault := errors.AsType[*rdf.SyntaxError](err); isFault {
		return
	} else if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	found, err := r.Check(ctx)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	requireReported := func(err error) {
		mistakes, _ := errors.AsType[finding.List](err)
		if err != nil && (len(mistakes) == 0 || !found.Has(mistakes[0].Code)) {
			t.Errorf("seed %d: the error %v is not among the findings:\n%v", seed, err, found)
		}
	}
	protocols, _ := r.Protocols(ctx)
	for _, p := range protocols {
		result, err := r.Compare(ctx, p.Name(), p.Name(), compare.Options{})
		if requireReported(err); err == nil && result.Holds("E") == compare.No {
			t.Errorf("seed %d: %s is not equivalent to itself", seed, p.Name())
		}
	}
	_, err = r.Materialize(ctx, reasoner.MaterializeOptions{})
	requireReported(err)
}

func TestDamagedModels(t *testing.T) {
	for seed := range uint64(300) {
		checkDamaged(t, seed)
	}
}

func FuzzDamagedModels(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(checkDamaged)
}
