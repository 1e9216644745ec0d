package boltstore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/persisttest"
)

func typesAreSchema(*rdf.Dict) func(rdf.Triple) persist.Role {
	return func(t rdf.Triple) persist.Role {
		if t.P == rdf.Type {
			return persist.InSchema
		}
		return persist.PlainFact
	}
}

// numbered returns quads of about a kilobyte for each hundred.
func numbered(terms *rdf.Dict, from, to int) (quads []persist.Quad) {
	for n := from; n < to; n++ {
		subject := terms.IRI(fmt.Sprint("urn:s", n/7))
		quads = append(quads, persist.Quad{Triple: rdf.Triple{S: subject, P: rdf.RDFSLabel, O: terms.Literal(fmt.Sprint(n, " of many"), rdf.XSDString)}})
	}
	return quads
}

func TestTheIndexAgreesWithTheBatches(t *testing.T) {
	t.Parallel()
	s, g := open(t, newPath(t), Options{}), persisttest.NewGenerator(4)
	written := []*persist.Batch{{Add: numbered(g.Terms.Dict, 0, 17_000)}}
	must(t, s.Write(t.Context(), 0, written[0], g.Terms))
	asked := numbered(g.Terms.Dict, 16_000, 19_000)
	for at := persist.Revision(1); at < 45; at++ {
		b, from := g.Batch(), 16_000+int(at)*700%2400
		if asked = append(asked, slices.Collect(b.Quads())...); at%20 != 0 {
			b.Documents = nil
		}
		b.Add, b.Delete = append(b.Add, numbered(g.Terms.Dict, from, from+300)...), append(b.Delete, numbered(g.Terms.Dict, from+300, from+600)...)
		written = append(written, b)
		must(t, errors.Join(s.Write(t.Context(), at, b, g.Terms), s.Index(t.Context(), typesAreSchema)))

		outline, err := s.Outline(t.Context(), typesAreSchema, g.Terms)
		if err != nil || outline == nil || outline.Revision != at+1 {
			t.Fatalf("at revision %d the outline is %v, with the error %v", at+1, outline, err)
		}
		var schema []persist.Quad
		isHeld := map[persist.Quad]bool{}
		for q := range persist.Fold(written).Quads() {
			if isHeld[q] = true; q.P == rdf.Type {
				schema = append(schema, q)
			}
		}
		held, err := s.Holding(t.Context(), at+1, asked, g.Terms)
		must(t, err)
		if want := slices.DeleteFunc(slices.Clone(asked), func(q persist.Quad) bool { return !isHeld[q] }); !slices.Equal(held, want) {
			t.Fatalf("at revision %d it holds %d of the quads, want %d", at+1, len(held), len(want))
		}
		if got := slices.Collect(outline.Schema.Quads()); !slices.Equal(got, schema) {
			t.Fatalf("at revision %d the schema is %v, want %v", at+1, got, schema)
		}
	}
	if _, err := s.Holding(t.Context(), 44, asked, g.Terms); !errors.Is(err, persist.ErrConflict) {
		t.Errorf("asking of an earlier revision gave %v", err)
	}
}

func TestADamagedIndexIsMadeAgain(t *testing.T) {
	t.Parallel()
	for _, name := range []string{binsBucket, outlineBucket} {
		terms := persist.NewTerms(rdf.NewDict())
		s, quads := open(t, newPath(t), Options{}), numbered(terms.Dict, 0, 4000)
		must(t, errors.Join(s.Write(t.Context(), 0, &persist.Batch{Add: quads}, terms), s.Index(t.Context(), typesAreSchema)))
		must(t, s.db.Update(func(tx *bbolt.Tx) error {
			key, value := tx.Bucket([]byte(name)).Cursor().First()
			return tx.Bucket([]byte(name)).Put(slices.Clone(key), []byte(strings.ToUpper(string(value))+"x"))
		}))
		ask := func() (int, error) {
			_, outlineErr := s.Outline(t.Context(), typesAreSchema, terms)
			held, err := s.Holding(t.Context(), 1, quads, terms)
			return len(held), errors.Join(outlineErr, err)
		}
		if _, err := ask(); !errors.Is(err, persist.ErrDamaged) {
			t.Errorf("with %s damaged, the error is %v", name, err)
		}
		must(t, s.Index(t.Context(), typesAreSchema))
		if held, err := ask(); held != len(quads) || err != nil {
			t.Errorf("after %s was mended, it holds %d quads, with the error %v", name, held, err)
		}
	}
}

// The two subjects have the same CRC-32, and the objects differ only in kind, tag or datatype.
func TestTheIndexTellsLikeQuadsApart(t *testing.T) {
	t.Parallel()
	terms := persist.NewTerms(rdf.NewDict())
	dict, stored, asked := terms.Dict, numbered(terms.Dict, 0, 5000), []persist.Quad{}
	for _, subject := range []rdf.ID{dict.IRI("plumless"), dict.IRI("buckeroo"), dict.NewBlank(), dict.NewBlank()} {
		for _, object := range []rdf.ID{
			dict.IRI("1"), dict.Literal("1", rdf.XSDString), dict.Literal("1", rdf.XSDInteger), dict.Literal("01", rdf.XSDInteger),
			dict.LangString("1", "en"), dict.LangString("1", "fr"), dict.NewBlank(),
		} {
			for _, graph := range []rdf.ID{0, subject} {
				asked = append(asked, persist.Quad{Triple: rdf.Triple{S: subject, P: rdf.RDFSLabel, O: object}, Graph: graph})
			}
		}
	}
	var want []persist.Quad
	for i := 0; i < len(asked); i += 3 {
		want = append(want, asked[i])
	}
	s := open(t, newPath(t), Options{})
	must(t, errors.Join(s.Write(t.Context(), 0, &persist.Batch{Add: append(stored, want...)}, terms), s.Index(t.Context(), typesAreSchema)))
	if held, err := s.Holding(t.Context(), 1, asked, terms); err != nil || !slices.Equal(held, want) {
		t.Errorf("it holds %v, with the error %v; want %v", held, err, want)
	}
}

// Stores on disk depend on these, which another program worked out as docs/store-format.md says.
func TestBinsAreThoseOfTheFormat(t *testing.T) {
	b := bins{count: 1000, terms: persist.NewTerms(rdf.NewDict())}
	// This batch creates a graph, which is the blank node named 0x2a.
	batch, err := persist.Decode([]byte{0, 1, 1, 2 * 0x2a, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0}, b.terms)
	must(t, err)
	for subject, bin := range map[rdf.ID]uint32{batch.Create[0]: 759, b.terms.Dict.IRI("urn:p"): 314} {
		if shares := b.shareOut(slices.Values([]persist.Quad{{Triple: rdf.Triple{S: subject}}})); len(shares[bin]) != 1 {
			t.Errorf("got %v, want bin %d", shares, bin)
		}
	}
}
