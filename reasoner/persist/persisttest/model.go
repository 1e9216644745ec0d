package persisttest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/persist"
)

// contents is what a store holds, spelled out, and changed in the obvious way.
type contents struct {
	Documents map[int]document
	Added     map[quad]bool
	Graphs    map[rdf.Term]bool
	Prefixes  []rdf.Prefix
	Rules     []persist.RuleText
	CommOnt   []string
	Checked   bool
}

type quad [4]rdf.Term

type document struct {
	Header string
	Quads  []placed
}

type placed struct {
	Quad quad
	Line int32
}

func newContents() *contents {
	return &contents{Documents: map[int]document{}, Added: map[quad]bool{}, Graphs: map[rdf.Term]bool{}}
}

func spell(q persist.Quad, terms *persist.Terms) (spelled quad) {
	for i, id := range []rdf.ID{q.S, q.P, q.O, q.Graph} {
		if id != 0 {
			spelled[i] = terms.Term(id)
		}
	}
	return spelled
}

func (c *contents) apply(b *persist.Batch, terms *persist.Terms) {
	if b.Whole {
		*c = *newContents()
	}
	for _, d := range b.Documents {
		doc := document{Header: fmt.Sprintf("%q %v %v", []string{d.Name, d.Path, d.IRI, d.VersionIRI, d.SameAs}, []bool{d.Builtin, d.Copy, d.Imported, d.Translated}, d.Prefixes)}
		for i := range d.Triples {
			doc.Quads = append(doc.Quads, placed{spell(d.Quad(i), terms), d.Lines[i]})
		}
		c.Documents[d.Number] = doc
	}
	for _, q := range b.Delete {
		c.delete(spell(q, terms))
	}
	for _, q := range b.Add {
		c.Added[spell(q, terms)] = true
	}
	for _, graph := range b.Drop {
		delete(c.Graphs, terms.Term(graph))
	}
	for _, graph := range b.Create {
		c.Graphs[terms.Term(graph)] = true
	}
	for _, p := range b.Prefixes {
		if !slices.ContainsFunc(c.Prefixes, func(known rdf.Prefix) bool { return known.Name == p.Name }) {
			c.Prefixes = append(c.Prefixes, p)
		}
	}
	if b.SetsRules {
		c.Rules = b.Rules
	}
	c.CommOnt, c.Checked = append(c.CommOnt, b.CommOnt...), b.Checked
}

func (c *contents) delete(q quad) {
	delete(c.Added, q)
	for number, d := range c.Documents {
		d.Quads = slices.DeleteFunc(d.Quads, func(p placed) bool { return p.Quad == q })
		c.Documents[number] = d
	}
}

// Generator makes random batches over so few terms that they often meet. Its literals are those that stores tend to rewrite.
type Generator struct {
	Terms *persist.Terms

	random                             *rand.Rand
	nodes, properties, objects, graphs []rdf.ID
}

// NewGenerator returns a generator that depends only on its seed, but for the names of its blank nodes.
func NewGenerator(seed uint64) *Generator {
	d := rdf.NewDict()
	g := &Generator{Terms: persist.NewTerms(d), random: rand.New(rand.NewPCG(seed, 0))}
	g.nodes = []rdf.ID{d.IRI("urn:a"), d.IRI("http://example.org/ü#b"), d.NewBlank(), d.BlankBytes([]byte("x"), d.NewScope()), d.BlankBytes([]byte("x"), d.NewScope())}
	g.properties = []rdf.ID{rdf.Type, d.IRI("urn:a")}
	g.graphs = []rdf.ID{0, 0, 0, d.IRI("urn:g"), g.nodes[2]}
	g.objects = append([]rdf.ID{
		d.Literal("1", rdf.XSDInteger), d.Literal("+01", rdf.XSDInteger), d.Literal("1.0E0", rdf.XSDDouble), d.Literal("1", rdf.XSDBoolean),
		d.Literal("ten", rdf.XSDInteger), d.Literal("2020-01-01T00:00:00.000+00:00", d.IRI(rdf.NamespaceXSD+"dateTime")),
		d.Literal("", rdf.XSDString), d.Literal("urn:a", rdf.XSDString), d.Literal("a\x00\"\\\r\n 😀", rdf.XSDString),
		d.LangString("chat", "en-GB"), d.LangString("chat", "en-gb"), d.Literal("chat", d.IRI("urn:type")),
	}, g.nodes...)
	return g
}

func (g *Generator) pick(ids []rdf.ID) rdf.ID { return ids[g.random.IntN(len(ids))] }
func (g *Generator) oneIn(n int) bool         { return g.random.IntN(n) == 0 }

func (g *Generator) quad() persist.Quad {
	return persist.Quad{Triple: rdf.Triple{S: g.pick(g.nodes), P: g.pick(g.properties), O: g.pick(g.objects)}, Graph: g.pick(g.graphs)}
}

// Batch returns the next batch.
func (g *Generator) Batch() *persist.Batch {
	b, seen := &persist.Batch{}, map[persist.Quad]bool{}
	if g.oneIn(4) {
		b.Documents = append(b.Documents, g.document())
	}
	for range g.random.IntN(40) {
		switch q := g.quad(); {
		case seen[q]:
		case g.oneIn(2):
			seen[q], b.Add = true, append(b.Add, q)
		default:
			seen[q], b.Delete = true, append(b.Delete, q)
		}
	}
	if empty := []rdf.ID{g.Terms.Dict.IRI(fmt.Sprint("urn:empty", g.random.IntN(3)))}; g.oneIn(4) {
		b.Create = empty
	} else if g.oneIn(4) {
		b.Drop = empty
	}
	if g.oneIn(3) {
		b.Prefixes = []rdf.Prefix{{Name: []string{"", "a", "b"}[g.random.IntN(3)], Namespace: fmt.Sprint("urn:", g.random.IntN(9))}}
	}
	if b.SetsRules = g.oneIn(6); b.SetsRules && !g.oneIn(3) {
		meanings := map[string]string{"A": fmt.Sprint("urn:A", g.random.IntN(9)), "B": ""}
		b.Rules = []persist.RuleText{{File: "r.swrl", Path: "/r.swrl", Text: "A(?x) -> B(?x)\n", Meanings: meanings, Namespace: "urn:", Removed: slices.Sorted(maps.Keys(meanings))}}
	}
	if b.Checked = g.oneIn(2); g.oneIn(20) {
		b.CommOnt = []string{fmt.Sprint("urn:copy", g.random.IntN(9), "#")}
	}
	return b
}

func (g *Generator) document() persist.Document {
	d := persist.Document{Number: g.random.IntN(4)}
	d.Document = load.Document{
		Name: fmt.Sprint(g.random.IntN(9), ".ttl"), Path: "/a.ttl", IRI: "urn:o", VersionIRI: "urn:o1", SameAs: []string{"", "b.ttl"}[g.random.IntN(2)],
		Builtin: g.oneIn(2), Copy: g.oneIn(2), Imported: g.oneIn(2), Translated: g.oneIn(2), Prefixes: []rdf.Prefix{{Name: "p", Namespace: "urn:p"}},
	}
	for range g.random.IntN(30) {
		q := g.quad()
		d.Triples, d.Names, d.Lines = append(d.Triples, q.Triple), append(d.Names, q.Graph), append(d.Lines, g.random.Int32N(4))
	}
	return d
}
