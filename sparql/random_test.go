package sparql_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/internal/pairs"
	"github.com/parley-reasoner/parley/internal/querydata"
	"github.com/parley-reasoner/parley/internal/rdftest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/sparql"
)

var seeds = flag.Uint64("seeds", 3000, "how many random queries to try")

// author writes random graphs and queries from a few names, so that they often meet.
type author struct {
	*rand.Rand
	grammar map[string][]string
}

func newAuthor(seed uint64) author {
	return author{rand.New(rand.NewPCG(seed, 0)), map[string][]string{
		"Var":      {"?a", "?b", "?c", "?d"},
		"Name":     {":x", ":y", ":z", ":p", ":g"},
		"Term":     {"Name", "Name", "Name", "1", "2"},
		"Constant": {"Term", "Term", "Term", ":absent"},
		"Cell":     {"Constant", "Constant", "UNDEF"},
		"Property": {":p", ":q", "a"},
		"Node":     {"Var", "Var", "Var", "Var", "Var", "Constant", "[]"},
		"Path": {
			"Property", "( Path / Path )", "( Path | Path )", "(^ Path )", "( Path *)", "( Path +)", "( Path ?)",
			"(! Property )", "(!( Property |^ Property ))",
		},
		"Triple": {"Node Property Node .", "Var Property Var .", "Var Property Var .", "Node Var Node .", "Node Path Node ."},
		"Group":  {"{ Triple }", "{ Part }", "{ Part Part }", "{ Triple Part }", "{ Triple Part Part }"},
		"Part": {
			"Triple", "Triple", "Group", "OPTIONAL Group", "OPTIONAL Group", "MINUS Group", "Group UNION Group", "FILTER( Test )", "FILTER( Test )",
			"Triple Triple FILTER( Var = Var )", "Triple Part FILTER(sameTerm( Var , Var ))",
			"Triple Triple FILTER( Value = Value )", "OPTIONAL { Triple FILTER( Var = Value && Test ) }", "FILTER NOT EXISTS { Triple FILTER( Value = Var ) }",
			"Group Group FILTER( Value = Value )", "{ Triple BIND( Value AS Var ) } { Triple OPTIONAL Group } FILTER( Var = Var )",
			"Triple Triple BIND( Value AS Var ) FILTER( Value = Var )", "Triple Triple Part Part FILTER( Var = Value )", "?a ( Path +) ?a .",
			"BIND( Value AS Var )", "VALUES Var { Cell Cell }", "VALUES (?a ?b) { ( Cell Cell ) ( Cell Cell ) }",
			"GRAPH Var Group", "?a ?b ?c . GRAPH ?d { Triple OPTIONAL Group }", "GRAPH Name Group", "{ Select }", "{ Select }",
		},
		"Test": {
			"BOUND( Var )", "!( Test )", "Var = Value", "Var != Value", "Var < 2", "( Test || Test )", "( Test && Test )",
			"EXISTS Group", "NOT EXISTS Group", "isIRI( Var )", "Var IN ( Name , Name , Name , Name )", "Var NOT IN ( Constant , Constant )",
		},
		"Value":     {"Var", "Constant", "( Var + 1)", "COALESCE( Var , Value )", "IF( Test , Value , Value )"},
		"Aggregate": {"COUNT(*)", "COUNT(DISTINCT *)", "COUNT( Value )", "COUNT(DISTINCT Var )", "SUM( Value )", "SUM(DISTINCT Value )", "MIN( Var )", "MAX( Value )"},
		"Select": {
			"SELECT * Group", "SELECT ?a ?b Group", "SELECT DISTINCT ?a ?c Group", "SELECT DISTINCT ?b { Triple Triple Part }", "SELECT ?b ?c Group ORDER BY DESC(?b) ?c LIMIT 2",
			"SELECT DISTINCT ?a Group ORDER BY ?a OFFSET 1 LIMIT 2", "SELECT ?a Group ORDER BY ( Value ) ?a LIMIT 3",
			"SELECT ?a ( Aggregate AS ?n ) Group GROUP BY ?a", "SELECT ( Aggregate AS ?d ) Group",
			"SELECT ?b ?c Group GROUP BY ?b ?c HAVING( Aggregate > 1)",
		},
		"Query": {"SELECT * { Part Part }", "SELECT * { Triple Part Part }", "Select"},
	}}
}

// expand replaces each word that has productions. The first of those never recurs, and is taken when depth runs out.
func (a author) expand(text string, depth int) string {
	words := strings.Fields(text)
	for i, word := range words {
		choices := a.grammar[word]
		if len(choices) == 0 {
			continue
		}
		if depth <= 0 && slices.Contains([]string{"Path", "Group", "Part", "Test", "Value"}, word) {
			choices = choices[:1]
		}
		words[i] = a.expand(choices[a.IntN(len(choices))], depth-1)
	}
	return strings.Join(words, " ")
}

// graph returns random facts, and the source that has them.
func (a author) graph(t *testing.T, terms *rdf.Dict) ([]rdf.Fact, querydata.Source) {
	text := a.expand(strings.Repeat("Name Property Term . ", a.IntN(16)), 0)
	facts := withoutRepeats(slices.Collect(rdftest.Turtle(t, text).Facts()))
	var triples []rdf.Triple
	for _, f := range facts {
		triples = append(triples, terms.Triple(f))
	}
	if a.IntN(2) == 0 {
		return facts, edited{querydata.NewSource(triples)}
	}
	return facts, querydata.NewSource(triples)
}

// edited gives relations as a knowledge base has them after changes: in two runs, with a pair removed.
type edited struct{ querydata.Source }

func edit(set pairs.Set, err error) (pairs.Set, error) {
	all := set.Sorted()
	if len(all) == 0 {
		return set, err
	}
	removed := []pairs.Pair{pairs.Pack(rdf.Nil, pairs.Second(all[0]))}
	older, newer := pairs.New(pairs.Union(all[len(all)/2:], removed), 0), pairs.New(all[:len(all)/2], 0)
	return older.Fork().With(newer).Without(removed), err
}

func (e edited) Property(ctx context.Context, terms *querydata.Terms, property rdf.ID) (pairs.Set, error) {
	return edit(e.Source.Property(ctx, terms, property))
}

func (e edited) Class(ctx context.Context, terms *querydata.Terms, class rdf.ID) (pairs.Set, error) {
	return edit(e.Source.Class(ctx, terms, class))
}

func TestAgreesWithPlainEvaluation(t *testing.T) {
	t.Parallel()
	answered := uint64(0)
	for seed := range *seeds {
		a := newAuthor(seed)
		text := a.expand("Query", 3+a.IntN(5))
		query, err := sparql.Prepare(text, parseOptions())
		for err != nil { // BIND and AS may not reuse a variable.
			text = a.expand("Query", 3+a.IntN(5))
			query, err = sparql.Prepare(text, parseOptions())
		}

		parts, named := querydata.Dataset{Terms: rdf.NewDict()}, map[rdf.ID]querydata.Source{}
		reference := plain{named: map[rdf.Term][]rdf.Fact{}}
		reference.active, parts.Default = a.graph(t, parts.Terms)
		for _, name := range []rdf.Term{name("g"), name("x")} {
			reference.named[name], named[parts.Terms.Intern(name)] = a.graph(t, parts.Terms)
		}
		parts.Named = querydata.NewNamed(named)
		data := querydata.Seal(parts)
		var opts sparql.Options
		if a.IntN(8) == 0 {
			opts.Bindings, reference.parameters = map[string]rdf.Term{"a": name("x")}, solution{"a": name("x")}
		}

		var want []string
		for _, s := range reference.eval(query.Algebra().Pattern) {
			s, _ = merged(s, reference.parameters)
			var terms []rdf.Term
			for _, v := range query.Algebra().Vars {
				terms = append(terms, s[v])
			}
			want = append(want, line(terms))
		}
		got, err := lines(t.Context(), query, data, opts)
		if again, _ := lines(t.Context(), query, data, opts); !slices.Equal(got, again) {
			t.Errorf("seed %d: the order of rows varies", seed)
		}
		plan, planErr := query.Plan(t.Context(), data, opts)
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" || err != nil || planErr != nil {
			t.Fatalf("seed %d: %s\nwith %v on %v\n%s%s%v %v", seed, text, opts.Bindings, describe(reference.active), plan, diff, err, planErr)
		}
		answered += uint64(min(len(want), 1))
	}
	if answered < *seeds/5 {
		t.Errorf("only %d of %d queries have answers", answered, *seeds)
	}
}

func describe(facts []rdf.Fact) (text string) {
	for _, f := range facts {
		text += fmt.Sprint(line([]rdf.Term{f.Subject, f.Predicate, f.Object}), ". ")
	}
	return text
}
