package reasoner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/reasoner/internal/ontology"
	"github.com/parley-reasoner/parley/reasoner/internal/protocoldata"
	"github.com/parley-reasoner/parley/rules"
	"github.com/parley-reasoner/parley/rules/swrl"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
	"github.com/parley-reasoner/parley/sparql/sqwrl"
)

// origin is what a snapshot was made from. That shares a dictionary and built-ins with the
// reasoner, even after later commits, so it is used only within one of the reasoner's turns.
type origin struct {
	turn     protocoldata.Turn
	options  *Options
	ontology *ontology.Ontology
	facts    *kb.KB
}

// borrowTurn is a [protocoldata.Turn].
func (r *Reasoner) borrowTurn(ctx context.Context) (leave func(), err error) {
	return r.leave, r.takeTurn(ctx)
}

// noTurn is for a snapshot that is lent to the caller within a turn.
func noTurn(context.Context) (leave func(), err error) {
	return nil, errors.New("a transaction's check cannot use SQWRL: write it in SPARQL")
}

// use calls a function, within a turn, with the ontology and its names.
func (o *origin) use(ctx context.Context, f func(*ontology.Ontology) error) error {
	leave, err := o.turn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	o.ontology = o.ontology.Current()
	return f(o.ontology)
}

func (o *origin) compile(query rules.Rule) (*sparql.Query, error) {
	tree, err := sqwrl.Compile(query, o.ontology.Terms, sqwrl.Options{
		Builtins: o.options.builtins, Lists: o.ontology.RuleTriples(), MaxCollectedBytes: o.options.Limits.MaxComputedBytes,
	})
	if err != nil {
		return nil, err
	}
	return sparql.New(tree), nil
}

func (s *Snapshot) prepareSQWRL(text string, options parse.Options) (q *sparql.Query, err error) {
	err = s.origin.use(context.Background(), func(o *ontology.Ontology) error {
		query, err := o.ParseQuery(text, options.File, s.origin.options.builtins(), options.Prefixes)
		if err == nil {
			q, err = s.origin.compile(query)
		}
		return err
	})
	return q, err
}

// StoredQueries returns the names of the ontology's SQWRL queries, sorted. It takes a turn.
func (s *Snapshot) StoredQueries(ctx context.Context) (names []string, err error) {
	err = s.origin.use(ctx, func(o *ontology.Ontology) error {
		names = queryNames(o.StoredQueries(s.origin.options.builtins()))
		return nil
	})
	return names, err
}

// PrepareStored is [Snapshot.Prepare] for the SQWRL query of the ontology that has a label, a
// local name or an IRI, even if it is switched off. The error for an unknown name lists those there are.
func (s *Snapshot) PrepareStored(ctx context.Context, name string) (q *sparql.Query, err error) {
	err = s.origin.use(ctx, func(o *ontology.Ontology) error {
		query, err := chooseQuery(o.StoredQueries(s.origin.options.builtins()), name)
		if err = cmp.Or(err, query.Err); err == nil {
			q, err = s.origin.compile(query.Rule)
		}
		return err
	})
	return q, err
}

func chooseQuery(all []swrl.StoredQuery, name string) (swrl.StoredQuery, error) {
	for _, isMeant := range []func(swrl.StoredQuery) bool{
		func(q swrl.StoredQuery) bool { return q.IRI != "" && q.IRI == strings.Trim(name, "<>") },
		func(q swrl.StoredQuery) bool { return q.Name == name },
		func(q swrl.StoredQuery) bool {
			return strings.EqualFold(q.Name, name) || strings.HasSuffix(q.IRI, "#"+name) || strings.HasSuffix(q.IRI, "/"+name)
		},
	} {
		var meant []swrl.StoredQuery
		var places []string
		for _, q := range all {
			if isMeant(q) {
				meant, places = append(meant, q), append(places, cmp.Or(q.IRI, q.Source.String()))
			}
		}
		if len(meant) == 1 {
			return meant[0], nil
		}
		if len(meant) > 1 {
			return swrl.StoredQuery{}, fmt.Errorf("%d queries are called %q (%s): give the IRI of one, or rename it", len(meant), name, strings.Join(places, ", "))
		}
	}
	if len(all) == 0 {
		return swrl.StoredQuery{}, fmt.Errorf("no query is called %q: the ontology holds no SQWRL query", name)
	}
	return swrl.StoredQuery{}, fmt.Errorf("no query is called %q; the ontology has %s", name, strings.Join(queryNames(all), ", "))
}

func queryNames(all []swrl.StoredQuery) (names []string) {
	for _, q := range all {
		names = append(names, q.Name)
	}
	slices.Sort(names)
	return names
}

// ruleSource adds to a graph the relations that only SQWRL can name, and that are derived when they are read.
type ruleSource struct {
	querydata.Source
	snapshot *Snapshot
	// named has the classes and properties that the query names.
	named map[rdf.Term]bool
}

// Property implements [querydata.Source].
func (s ruleSource) Property(ctx context.Context, terms *querydata.Terms, property rdf.ID) (pairs.Set, error) {
	switch name := terms.Term(property); {
	case name == rdf.IRI(ontology.DifferencesIRI) && s.named[name]:
		return s.matches(ctx, terms, rdf.IRI(rdf.NamespaceOWL+"differentFrom"))
	case name == rdf.IRI(ontology.ValidTimeIRI) && s.named[name]:
		return s.matches(ctx, terms, name)
	}
	return s.Source.Property(ctx, terms, property)
}

// Class implements [querydata.Source].
func (s ruleSource) Class(ctx context.Context, terms *querydata.Terms, class rdf.ID) (pairs.Set, error) {
	if name := terms.Term(class); name.Kind == rdf.KindBlank && s.named[name] && int(class) < s.snapshot.facts.Terms.Len() {
		return s.matches(ctx, terms, name)
	}
	return s.Source.Class(ctx, terms, class)
}

func (s ruleSource) matches(ctx context.Context, terms *querydata.Terms, predicate rdf.Term) (pairs.Set, error) {
	var found []pairs.Pair
	err := s.snapshot.origin.use(ctx, func(o *ontology.Ontology) error {
		facts, err := o.Matches(ctx, s.snapshot.origin.facts, o.Terms.Intern(predicate))
		for _, t := range facts {
			if t.S = terms.Intern(o.Terms.Term(t.S)); t.O != 0 {
				t.O = terms.Intern(o.Terms.Term(t.O))
			}
			found = append(found, pairs.Pack(t.S, t.O))
		}
		return err
	})
	slices.Sort(found)
	return pairs.New(slices.Compact(found), 0), err
}
