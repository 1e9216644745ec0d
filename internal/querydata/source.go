// Package querydata is what a query reads: graphs as relations between IDs, and the terms behind those.
package querydata

import (
	"context"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// Source is a graph, as one relation for each property and one for each class.
// It must not change while it is queried, and may be read by many queries at once.
//
// A run of a query asks for each relation once at most, and only if it may need it. So a source
// can compute a relation when asked, numbering new terms in the run's own [Terms], or refuse with an error.
type Source interface {
	// Property returns the (subject, object) pairs of a property other than rdf:type.
	// The ID may be of any term, even one that only the query has.
	Property(ctx context.Context, terms *Terms, property rdf.ID) (pairs.Set, error)
	// Class returns the pair (member, 0) for each term that has the class as its rdf:type.
	Class(ctx context.Context, terms *Terms, class rdf.ID) (pairs.Set, error)
	// Vocabulary lists, in a fixed order, the properties (rdf:type aside) and the classes that
	// a variable ranges over. One that is left out is seen only by a query that names it.
	Vocabulary(ctx context.Context, terms *Terms) (properties, classes []rdf.ID, err error)
}

// Dataset is a default graph and any number of named ones, whose terms are of one dictionary.
type Dataset struct {
	// Terms is only read, and must not change while a query runs.
	Terms *rdf.Dict
	// Default is the default graph, which is empty if this is nil.
	Default Source
	// Named holds the other graphs, if there are any.
	Named *Named
	// Searches, unless nil, lets the runs on one default graph share the indexes that they build.
	Searches *Searches
}

// Sealed is a [Dataset] as users of package sparql have it, who can only pass it on.
type Sealed struct{ data Dataset }

// Seal hides a dataset's parts.
func Seal(d Dataset) *Sealed { return &Sealed{d} }

// Unseal is the inverse of [Seal].
func Unseal(s *Sealed) Dataset { return s.data }
