package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/results"
)

// querying is the flags of the query command.
type querying struct {
	*request
	format, graphs *choice[string]
	plan           bool
}

func newQuery() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query FILE... (--query TEXT | --query-file FILE | --stored NAME)",
		Short: "Answer a SPARQL or SQWRL query over all that follows from an ontology",
		Long: `Answer a SPARQL 1.1 query over an ontology and all that follows from it, fluents
included. The files' prefixes, the standard ones and co: need no declaration.
A text may be SQWRL too. Branches and relations are in the vocabulary report:.
The exit code is 1 if the ontology is inconsistent.`,
		Example: `  parley query fixtures/hospital.ttl --query 'SELECT ?state { ?state a co:FinalState }'
  parley query people.ttl --query-file adults.rq --reasoning rdfs -o adults.csv`,
	}
	q := &querying{request: newRequest(cmd, "query")}
	q.format = addOptionalChoice(cmd, "format", "how to write the result (default table, or turtle for a graph)",
		append([]string{"table", "csv", "tsv", "json", "xml"}, texts(syntax.All())...)...)
	cmd.Flags().StringVar(&q.stored, "stored", "", "run the ontology's SQWRL query of this `name`")
	cmd.Flags().BoolVar(&q.plan, "plan", false, "print the steps that the query would take, in place of its result")
	underHeading(cmd, inputHeading, func() {
		q.graphs = addGraphs(cmd)
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if err := cmp.Or(q.settleFormat(), q.settle(files)); err != nil {
			return err
		}
		q.settleGraphs(q.graphs)
		return q.run(cmd.Context(), files, q.answer)
	}
	return cmd
}

func (q *querying) settleFormat() error {
	own := map[string]string{".tsv": "tsv", ".xml": "xml", ".srx": "xml", ".srj": "json"}[strings.ToLower(filepath.Ext(q.outputPath))]
	if own != "" && !q.format.given {
		return q.format.Set(own)
	}
	_, err := q.format.forOutput(q.outputPath)
	return err
}

func (q *querying) answer(ctx context.Context, r *reasoner.Reasoner) (writer, error) {
	s, query, err := q.prepare(ctx, r)
	if mistakes, _ := errors.AsType[finding.List](err); mistakes.Has(finding.Inconsistent) {
		complain("note: with --reasoning rdfs, an inconsistent ontology can be queried as it is")
	}
	if err != nil {
		return nil, err
	}
	tree := query.Algebra()
	if err := q.checkServices(tree.Pattern); err != nil {
		return nil, err
	}
	noteMissingGraphs(s, tree.Dataset)
	for _, note := range s.Notes(query) {
		complain("note: %s", note)
	}
	switch {
	case q.plan:
		plan, err := s.Plan(ctx, query, q.running)
		return func(w io.Writer, _ bool) error {
			_, err := fmt.Fprintln(w, strings.TrimSuffix(plan, "\n"))
			return err
		}, err
	case tree.Form == algebra.Construct || tree.Form == algebra.Describe:
		g, err := s.Graph(ctx, query, q.running)
		return q.graphWriter(r, g), err
	case syntax.Syntax(q.format.value).Check() == nil:
		return nil, usagef("%s is for the graph of a CONSTRUCT or a DESCRIBE; for this query choose table, csv, tsv, json or xml", q.format.value)
	case tree.Form == algebra.Ask:
		found, err := s.Ask(ctx, query, q.running)
		return func(w io.Writer, _ bool) error {
			return (&results.Results{IsBoolean: true, Boolean: found}).Write(q.resultWriter(r, w))
		}, err
	}
	return func(w io.Writer, _ bool) error {
		out := &fluentWatcher{Writer: q.resultWriter(r, w)}
		err := query.WriteRows(out, s.Select(ctx, query, q.running))
		if isSheet := q.format.value == "csv" || q.format.value == "tsv"; err == nil && isSheet && out.found && !strings.Contains(q.text, "label") {
			complain("note: %s has the IRI of each fluent; for its name, add \"?%s rdfs:label ?name\" and select ?name", q.format.value, query.Vars()[out.column])
		}
		return err
	}, nil
}

// fluentWatcher finds the first column in which a fluent is written.
type fluentWatcher struct {
	results.Writer
	column int
	found  bool
}

// Row implements [results.Writer].
func (f *fluentWatcher) Row(terms []rdf.Term) error {
	if !f.found {
		f.column = slices.IndexFunc(terms, func(t rdf.Term) bool {
			return t.Kind == rdf.KindIRI && strings.HasPrefix(t.Value, reasoner.FluentNamespace)
		})
		f.found = f.column >= 0
	}
	return f.Writer.Row(terms)
}

func (q *querying) prepare(ctx context.Context, r *reasoner.Reasoner) (*reasoner.Snapshot, *sparql.Query, error) {
	if q.stored == "" {
		return r.SnapshotFor(ctx, q.text, q.parsing)
	}
	s, err := r.Snapshot(ctx)
	if err != nil {
		return nil, nil, err
	}
	query, err := s.PrepareStored(ctx, q.stored)
	return s, query, err
}

// noteMissingGraphs tells one who takes FROM for a way to load a file why the result is empty.
func noteMissingGraphs(s *reasoner.Snapshot, from *algebra.Dataset) {
	if from == nil {
		return
	}
	for _, iri := range slices.Concat(from.Default, from.Named) {
		if !s.HasGraph(iri) {
			complain("note: no graph is called <%s>, so it is empty; FROM chooses among loaded graphs, such as those of --named", iri)
		}
	}
}

func (q *querying) graphWriter(r *reasoner.Reasoner, g *rdf.Graph) writer {
	return func(w io.Writer, _ bool) error {
		standIns := map[string]syntax.Syntax{"": syntax.Turtle, "json": syntax.JSONLD, "xml": syntax.RDFXML}
		if to := cmp.Or(standIns[q.format.value], syntax.Syntax(q.format.value)); to.Check() == nil {
			return to.Write(w, g)
		}
		table := results.Results{Vars: []string{"subject", "predicate", "object"}}
		for f := range g.Facts() {
			table.Rows = append(table.Rows, []rdf.Term{f.Subject, f.Predicate, f.Object})
		}
		return table.Write(q.resultWriter(r, w))
	}
}

func (q *querying) resultWriter(r *reasoner.Reasoner, w io.Writer) results.Writer {
	switch q.format.value {
	case "csv":
		return results.NewGuardedCSV(w)
	case "tsv":
		return results.NewTSV(w)
	case "json":
		return results.NewJSON(w)
	case "xml":
		return results.NewXML(w)
	}
	var prefixes []rdf.Prefix
	if q.names.value != "iri" {
		prefixes = append(r.Prefixes(), rdf.StandardPrefixes()...)
	}
	spell := turtle.Speller(prefixes)
	return results.NewTable(w, func(term rdf.Term) string {
		if term.Kind == rdf.KindIRI {
			if name := r.Name(term.Value); name != "" {
				return name
			}
		}
		return spell(term)
	})
}
