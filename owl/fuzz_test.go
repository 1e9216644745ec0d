package owl_test

import (
	"slices"
	"testing"

	"github.com/parley-reasoner/parley/internal/el"
	"github.com/parley-reasoner/parley/internal/rl"
	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// FuzzReadSchema rewires the triples of a document, three bytes for each change.
// Whatever is read must be fit to print and to reason with.
func FuzzReadSchema(f *testing.F) {
	var all []byte
	for _, c := range slices.Concat(wellFormed, malformed) {
		all = append(all, c[0]...)
		f.Add(c[0], []byte{})
	}
	f.Add(string(all), []byte{1, 2, 130, 40, 0, 125})
	f.Fuzz(func(t *testing.T, text string, changes []byte) {
		g, err := parse(text)
		if err != nil || len(g.Triples) == 0 {
			return
		}
		for ; len(changes) >= 3; changes = changes[3:] {
			triple := &g.Triples[int(changes[0])%len(g.Triples)]
			*[]*rdf.ID{&triple.S, &triple.P, &triple.O}[changes[1]%3] = rdf.ID(1 + int(changes[2])%(g.Terms.Len()-1))
		}
		index := rdf.NewIndex(g.Triples)
		schema := owl.ReadSchema(g.Terms, index)
		for _, m := range schema.Malformed {
			if !index.Has(m.Triple.S, m.Triple.P, m.Triple.O) {
				t.Fatalf("%q is about no triple", m.Message)
			}
		}
		format(g.Terms, schema.Axioms)
		program, _ := rl.Compile(g.Terms, schema, nil)
		for _, rule := range program.Rules {
			if err := rule.Check(); err != nil {
				t.Fatalf("%s: %v", rule.Format(localNames(g.Terms)), err)
			}
		}
		r := el.New(g.Terms, schema.Axioms)
		for _, a := range r.Inferred() {
			if !r.Subsumes(r.Concept(a.Args[1]), r.Concept(a.Args[0])) {
				t.Fatalf("%s is inferred, but does not hold", a.Format(localNames(g.Terms)))
			}
		}
		r.Unused()
	})
}
