// Package update carries out SPARQL Update. It keeps the named graphs, and leaves
// the default graph, with all that is inferred there, to its caller.
//
// See https://www.w3.org/TR/sparql11-update/.
package update

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// ErrLoadOff refuses a LOAD that [Store.Fetch] does not provide for.
var ErrLoadOff = errors.New("LOAD would use the network, which --allow-load permits")

// The errors of an operation on a whole graph.
var (
	ErrNoGraph     = errors.New("there is no graph")
	ErrGraphExists = errors.New("exists already")
)

// ErrTwoDatasets refuses a request that chooses its graphs when [Store.Options] does so too.
var ErrTwoDatasets = errors.New("a request with USING or WITH cannot be given its graphs in another way too")

// Default is the default graph. Each of its methods sees the changes made before.
type Default interface {
	// Change asserts or retracts triples.
	Change(triples []rdf.Triple, retract bool)
	// Stated returns the asserted triples.
	Stated(context.Context) ([]rdf.Triple, error)
	// View returns the facts, inferred ones too, that a pattern is matched
	// against, with a snapshot of the dictionary.
	View(context.Context, algebra.Pattern) (*querydata.Dataset, error)
}

// Store is what a request works on.
type Store struct {
	// Terms is the dictionary, to which a request adds.
	Terms   *rdf.Dict
	Default Default
	// Named is replaced and never changed, so after an error the caller still has the old graphs.
	Named Graphs
	// Options are those of each WHERE clause.
	Options sparql.Options
	// Fetch reads the document for a LOAD into Terms. It is nil unless that is allowed.
	Fetch func(ctx context.Context, iri string) (*rdf.Dataset, error)
	// Journal is told of the changes to named graphs.
	Journal *Journal
	// Asserted and Retracted count the changes to named graphs.
	Asserted, Retracted int
}

// Run carries out the operations of a request in order, up to the first that fails.
func (s *Store) Run(ctx context.Context, request *algebra.Update) error {
	s.Named = maps.Clone(s.Named)
	for _, op := range request.Operations {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.perform(ctx, op); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) perform(ctx context.Context, op algebra.Operation) error {
	switch op := op.(type) {
	case *algebra.InsertData:
		return s.changeData(op.Quads, false)
	case *algebra.DeleteData:
		return s.changeData(op.Quads, true)
	case *algebra.Modify:
		return s.modify(ctx, op)
	case *algebra.Load:
		return s.load(ctx, op)
	case *algebra.Create:
		return s.create(op)
	case *algebra.Clear:
		return s.clear(ctx, op)
	case *algebra.Transfer:
		return s.transfer(ctx, op)
	}
	return fmt.Errorf("%v is no operation of SPARQL Update", op)
}

// name numbers the IRI of a graph, or gives zero for the default graph's empty one.
func (s *Store) name(iri string) rdf.ID {
	if iri == "" {
		return 0
	}
	return s.Terms.IRI(iri)
}

func (s *Store) has(name rdf.ID) bool {
	_, exists := s.Named[name]
	return exists || name == 0
}

// missing is the error of an operation on a graph that does not exist.
func missing(iri string, silent bool) error {
	if silent {
		return nil
	}
	return fmt.Errorf("%w <%s>; with SILENT, that is no error", ErrNoGraph, iri)
}

func (s *Store) triples(ctx context.Context, name rdf.ID) ([]rdf.Triple, error) {
	if name == 0 {
		return s.Default.Stated(ctx)
	}
	return s.Named[name].all(), nil
}

func (s *Store) change(changes quads, retract bool) error {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		before, exists := s.Named[name]
		switch triples := changes[name]; {
		case name == 0:
			s.Default.Change(triples, retract)
		case before.merged:
			return fmt.Errorf("the graph %s was merged into the ontology, so it cannot change: load the graphs apart", s.Terms.Value(name))
		case !retract:
			s.Named[name] = before.with(triples)
			s.Asserted += s.Named[name].size() - before.size()
			s.Journal.Note(name, triples, false)
		case exists:
			s.Named[name] = before.without(triples)
			s.Retracted += before.size() - s.Named[name].size()
			s.Journal.Note(name, triples, true)
		}
	}
	return nil
}

// empty takes every triple out of a graph, and drops a named one if asked.
func (s *Store) empty(ctx context.Context, name rdf.ID, drop bool) error {
	var err error
	if g, exists := s.Named[name]; exists && !g.merged && s.Journal == nil {
		s.Named[name], s.Retracted = Graph{}, s.Retracted+g.size()
	} else {
		var triples []rdf.Triple
		if triples, err = s.triples(ctx, name); err == nil {
			err = s.change(quads{name: triples}, true)
		}
	}
	if drop {
		delete(s.Named, name)
	}
	return err
}

func (s *Store) create(op *algebra.Create) error {
	switch name := s.name(op.Graph); {
	case !s.has(name):
		s.Named[name] = Graph{}
		s.Journal.Note(name, nil, false)
	case !op.Silent:
		return fmt.Errorf("the graph <%s> %w; with SILENT, that is no error", op.Graph, ErrGraphExists)
	}
	return nil
}

func (s *Store) clear(ctx context.Context, op *algebra.Clear) error {
	var names []rdf.ID
	switch op.Target {
	case algebra.OneGraph:
		if names = append(names, s.name(op.Graph)); !s.has(names[0]) {
			return missing(op.Graph, op.Silent)
		}
	case algebra.DefaultGraph:
		names = append(names, 0)
	case algebra.NamedGraphs:
		names = s.Named.names()
	case algebra.AllGraphs:
		names = append(s.Named.names(), 0)
	}
	for _, name := range names {
		if err := s.empty(ctx, name, op.Drop); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) transfer(ctx context.Context, op *algebra.Transfer) error {
	from, to := s.name(op.From), s.name(op.To)
	if from == to {
		return nil
	}
	if !s.has(from) {
		return missing(op.From, op.Silent)
	}
	triples, err := s.triples(ctx, from)
	if err == nil && op.Mode != algebra.Add {
		err = s.empty(ctx, to, false)
	}
	if err == nil && op.Mode == algebra.Move {
		err = s.empty(ctx, from, true)
	}
	if err != nil {
		return err
	}
	return s.change(quads{to: triples}, false)
}

// Put adds triples to a graph, or replaces those that it has, and reports whether the graph is new.
func (s *Store) Put(ctx context.Context, iri string, triples []rdf.Triple, replace bool) (created bool, err error) {
	s.Named = maps.Clone(s.Named)
	name := s.name(iri)
	if created = !s.has(name); replace {
		if err := s.empty(ctx, name, false); err != nil {
			return false, err
		}
	}
	return created, s.change(quads{name: triples}, false)
}

// load is refused even if it is SILENT: that excuses the server, and the user would take the document for loaded.
func (s *Store) load(ctx context.Context, op *algebra.Load) error {
	var document *rdf.Dataset
	var err error
	switch {
	case !load.IsOnWeb(op.Source):
		err = fmt.Errorf("LOAD <%s>: %w", op.Source, load.ErrNotOnWeb)
	case s.Fetch == nil:
		return ErrLoadOff
	default:
		document, err = s.Fetch(ctx, op.Source)
	}
	if err == nil {
		changes, into := quadsOf(document, s.name(op.Into)), s.name(op.Into)
		changes[into] = slices.Clip(changes[into]) // Even a document of no triples creates the graph.
		return s.change(changes, false)
	}
	if _, isLimit := errors.AsType[*rdf.LimitError](err); op.Silent && !isLimit {
		return ctx.Err()
	}
	return err
}
