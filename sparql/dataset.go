package sparql

import (
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Dataset is what a query runs on: a default graph, and graphs by their names. [FromGraph] and
// [FromDataset] make one. Many queries may run on it at once, and its dictionary must not change meanwhile.
type Dataset = querydata.Sealed

// FromGraph returns the dataset that has g as its default graph. It shares g's dictionary.
func FromGraph(g *rdf.Graph) *Dataset { return newDataset(g.Terms, g.Triples, nil) }

// FromDataset returns the graphs of d, ready to be queried. It shares d's dictionary.
func FromDataset(d *rdf.Dataset) *Dataset {
	graphs := map[rdf.ID][]rdf.Triple{}
	for i, t := range d.Triples {
		graphs[d.NameOf(i)] = append(graphs[d.NameOf(i)], t)
	}
	named := map[rdf.ID]querydata.Source{}
	for name, triples := range graphs {
		if name != 0 {
			named[name] = querydata.NewSource(triples)
		}
	}
	return newDataset(d.Terms, graphs[0], named)
}

func newDataset(terms *rdf.Dict, triples []rdf.Triple, named map[rdf.ID]querydata.Source) *Dataset {
	return querydata.Seal(querydata.Dataset{
		Terms: terms, Default: querydata.NewSource(triples), Named: querydata.NewNamed(named), Searches: new(querydata.Searches),
	})
}
