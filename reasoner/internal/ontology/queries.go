package ontology

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/internal/kb"
	"github.com/parley-reasoner/parley/rules"
	"github.com/parley-reasoner/parley/rules/swrl"
)

// DifferencesIRI stands for owl:differentFrom in a SQWRL query, which reads it as a rule
// does: with every pair of an owl:AllDifferent, though that is quadratic.
const DifferencesIRI = "urn:parley:builtin#differentFrom"

// ValidTimeIRI leads, in a SQWRL query, from an individual to the time that a temporal built-in takes for it.
const ValidTimeIRI = "urn:parley:builtin#validTime"

// matchesIRI is what a rule concludes that is there only to have its body read.
const matchesIRI = "urn:parley:builtin#matches"

// RuleTriples returns an index that has the triples of the rules, queries and lists.
func (o *Ontology) RuleTriples() *rdf.Index {
	if o.regime != OWL {
		return o.Asserted()
	}
	return o.frame
}

// StoredQueries returns the SQWRL queries of the documents, in the user's IRIs.
func (o *Ontology) StoredQueries(builtins rules.Builtins) []swrl.StoredQuery {
	options := o.ruleOptions()
	options.Builtins = builtins
	queries := swrl.ReadQueries(o.Terms, o.RuleTriples(), options)
	for i := range queries {
		o.turnOutward(&queries[i].Rule)
	}
	return queries
}

// ParseQuery reads a SQWRL query, with names as in a file of rules, and returns it in the user's IRIs.
func (o *Ontology) ParseQuery(text, file string, builtins rules.Builtins, prefixes []rdf.Prefix) (rules.Rule, error) {
	options := o.ruleOptions()
	options.Builtins, options.Prefixes, options.DefaultNamespace = builtins, prefixes, o.defaultNamespace()
	options.Datatypes = owl.DefinedDatatypes(o.Schema.Axioms)
	query, err := swrl.ParseQuery(text, file, o.Terms, options)
	o.turnOutward(&query)
	return query, err
}

func (o *Ontology) turnOutward(query *rules.Rule) {
	if o.regime == OWL {
		query.Body, _ = o.validTimes(o.Terms.IRI(ValidTimeIRI)).Rewrite(query.Body)
	}
	for _, atoms := range [][]rules.Atom{query.Body, query.Head} {
		for i := range atoms {
			a := &atoms[i]
			if a.Predicate = cmp.Or(o.Mapping.Outward[a.Predicate], a.Predicate); a.Predicate == rdf.OWLDifferentFrom && o.regime == OWL {
				a.Predicate = o.Terms.IRI(DifferencesIRI)
			}
			for n, arg := range a.Args {
				a.Args[n].ID = cmp.Or(o.Mapping.Outward[arg.ID], arg.ID)
			}
		}
	}
}

// Matches returns the facts, of k, that a rule would find for owl:differentFrom or [ValidTimeIRI], or as the
// members of a class expression. Those are derived only for a rule that reads them, so it runs
// one on a copy of k, which is the knowledge base or an overlay on it. A member has no object.
func (o *Ontology) Matches(ctx context.Context, k *kb.KB, predicate rdf.ID) (found []rdf.Triple, err error) {
	x, y, matches := rules.Var("x"), rules.Var("y"), o.Terms.IRI(matchesIRI)
	readers := []rules.Rule{{Name: "query", Body: []rules.Atom{rules.Property(predicate, x, y)}, Head: []rules.Atom{rules.Property(matches, x, y)}}}
	pattern := rdf.Triple{P: matches}
	switch predicate {
	case rdf.OWLDifferentFrom:
	case o.Terms.IRI(ValidTimeIRI):
		readers = o.validTimes(matches).Rules()
	default:
		if _, ok := o.Schema.ClassExpression(predicate); !ok {
			return nil, errors.New("the query has a class without a name, which needs OWL reasoning and a well-formed class expression")
		}
		readers[0].Body, readers[0].Head = []rules.Atom{rules.Class(predicate, x)}, []rules.Atom{rules.Class(matches, x)}
		pattern = rdf.Triple{P: rdf.Type, O: matches}
	}
	next, err := o.withReaders(k, readers)
	if err != nil {
		return nil, err
	}
	for _, unused := range next.compiled.Unused {
		if slices.ContainsFunc(unused.Axiom.Args, func(e owl.Expr) bool { return e.Op == owl.OpClass && e.ID == predicate }) {
			return nil, fmt.Errorf("the query has a class expression whose members cannot all be found: %s", unused.Reason)
		}
	}
	if err := next.KB.Update(ctx); err != nil {
		return nil, err
	}
	for t := range next.Facts(next.KB).Match(pattern) {
		found = append(found, rdf.Triple{S: t.S, O: t.O - pattern.O})
	}
	return found, nil
}

// withReaders returns the ontology with some more rules, and a copy of k that has yet to be updated.
func (o *Ontology) withReaders(k *kb.KB, readers []rules.Rule) (*Ontology, error) {
	next := *o
	next.textRules, next.Remarks, next.StepRules = append(slices.Clip(o.textRules), readers...), slices.Clip(o.Remarks), nil
	if err := next.compile(); err != nil {
		return nil, err
	}
	next.KB = k.Copy()
	next.KB.RemoveRules(o.program)
	next.KB.AddRules(next.program)
	next.KB.Assert(next.compiledFacts()...)
	return &next, nil
}
