package rdf

// Sink receives a document as a reader goes through it.
type Sink interface {
	// Dict returns the dictionary in which the reader interns terms.
	Dict() *Dict
	// Add receives a triple and the line, from 1, on which it was read.
	// An error stops the reader, which returns it.
	Add(t Triple, line int) error
	// AddPrefix receives a namespace that the document abbreviates.
	AddPrefix(p Prefix)
}

// Prefix abbreviates a namespace. Name has no colon, and may be empty.
type Prefix struct{ Name, Namespace string }

// Graph is a [Sink] that keeps triples in the order read, repeats included.
type Graph struct {
	Terms    *Dict
	Triples  []Triple
	Prefixes []Prefix
}

// NewGraph returns an empty graph with a dictionary of its own.
func NewGraph() *Graph { return &Graph{Terms: NewDict()} }

// Dict implements [Sink].
func (g *Graph) Dict() *Dict { return g.Terms }

// Add implements [Sink].
func (g *Graph) Add(t Triple, _ int) error {
	g.Triples = append(g.Triples, t)
	return nil
}

// AddPrefix implements [Sink]. The first meaning of a name is the one kept.
func (g *Graph) AddPrefix(p Prefix) {
	for _, known := range g.Prefixes {
		if known.Name == p.Name {
			return
		}
	}
	g.Prefixes = append(g.Prefixes, p)
}

// AddPrefixes is [Graph.AddPrefix] for each of a list, in linear time.
func (g *Graph) AddPrefixes(prefixes []Prefix) {
	taken := map[string]bool{}
	for _, p := range g.Prefixes {
		taken[p.Name] = true
	}
	for _, p := range prefixes {
		if !taken[p.Name] {
			g.Prefixes, taken[p.Name] = append(g.Prefixes, p), true
		}
	}
}
