package rdf_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
)

func TestAppendTerms(t *testing.T) {
	d := rdf.NewDict()
	ids, want := []rdf.ID{0, 1 << 20}, []rdf.Term{{}, {}}
	for i := range 100 {
		for _, term := range []rdf.Term{rdf.IRI("urn:" + strconv.Itoa(i)), rdf.LangString(strconv.Itoa(i), "en"), d.Term(d.NewBlank())} {
			ids, want = append(ids, d.Intern(term)), append(want, term)
		}
	}
	if got := d.AppendTerms([]rdf.Term{rdf.IRI("urn:kept")}, ids); got[0].Value != "urn:kept" || !slices.Equal(got[1:], want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
