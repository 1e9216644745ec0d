package server

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/algebra"
	"github.com/parley-reasoner/parley/sparql/parse"
	"github.com/parley-reasoner/parley/sparql/results"
)

// sparql answers the SPARQL 1.1 Protocol: https://www.w3.org/TR/sparql11-protocol/.
func (s *Server) sparql(c *call) error {
	isPost := c.request.Method == http.MethodPost
	if isPost {
		if err := c.readOperation(); err != nil {
			return err
		}
	}
	switch queries, updates := len(c.params["query"]), len(c.params["update"]); {
	case queries+updates > 1:
		return badRequest("a request may have just one query or one update")
	case queries == 1:
		return c.work(s.queries, func(ctx context.Context) error { return s.query(ctx, c) })
	case updates == 1 && isPost:
		return s.update(c)
	case updates == 1:
		return badRequest("send an update by POST")
	case isPost:
		return badRequest("the form has neither a query nor an update")
	}
	if c.params.Del("workspace"); len(c.params) > 0 {
		return badRequest("the URL has parameters, but no query; with none it gives the service description")
	}
	return c.work(s.graphs, func(ctx context.Context) error {
		return c.writeGraph(func() (*rdf.Graph, error) { return s.describeService(ctx, c) })
	})
}

// readOperation adds what a POST says to the parameters.
func (c *call) readOperation() error {
	const form = "application/x-www-form-urlencoded"
	mediaType, err := mediaTypeOf(c.request.Header.Get("Content-Type"))
	if err != nil {
		return err
	}
	param := map[string]string{"application/sparql-query": "query", "application/sparql-update": "update"}[mediaType]
	if param == "" && mediaType != form {
		return unsupported("the Content-Type must be application/sparql-query, application/sparql-update or %s", form)
	}
	body, err := c.text()
	if err != nil {
		return err
	}
	if param != "" {
		c.params.Add(param, string(body))
		return nil
	}
	fields, err := parseForm(string(body))
	if err != nil {
		return err
	}
	if fields.Has("workspace") {
		return badRequest("give the workspace in the URL, and not in the form")
	}
	for name, values := range fields {
		c.params[name] = append(c.params[name], values...)
	}
	return nil
}

func (c *call) parsing(noun string) parse.Options {
	return parse.Options{File: noun, Base: c.origin() + "/sparql", MaxDepth: c.server.Reasoner.Limits.MaxDepth}
}

// running returns the options of a run, with the dataset that two parameters give. It is chosen among the graphs at hand.
// Clients add parameters of their own, so only one that seems meant to choose the data is refused.
func (c *call) running(defaults, named string) (options sparql.Options, err error) {
	var graphs algebra.Dataset
	for _, name := range slices.Sorted(maps.Keys(c.params)) {
		// Forms send a field that was left blank.
		values := slices.DeleteFunc(slices.Clone(c.params[name]), func(value string) bool { return value == "" })
		switch folded := strings.ToLower(source.Brief(name)); {
		case name == defaults:
			graphs.Default = values
		case name == named:
			graphs.Named = values
		case len(values) == 0 || name == "workspace" && len(values) == 1:
		case strings.Contains(folded, "graph") || typo.Distance(folded, "workspace") <= 2:
			return options, badRequest("the data of this request is chosen by %s, %s and one workspace, and not by %.60q", defaults, named, name)
		}
	}
	if options.MaxMemory = c.server.Limits.MaxMemory; len(graphs.Default)+len(graphs.Named) > 0 {
		options.Graphs = &graphs
	}
	return options, nil
}

func (s *Server) query(ctx context.Context, c *call) error {
	options, err := c.running("default-graph-uri", "named-graph-uri")
	if err != nil {
		return err
	}
	snapshot, err := c.workspace.State().Snapshot(ctx)
	if err != nil {
		return err
	}
	q, err := snapshot.Prepare(c.params.Get("query"), c.parsing("query"))
	if err != nil {
		return err
	}
	tree := q.Algebra()
	if err := refuseServices(tree.Pattern); err != nil {
		return err
	}
	if tree.Form == algebra.Construct || tree.Form == algebra.Describe {
		return c.writeGraph(func() (*rdf.Graph, error) { return snapshot.Graph(ctx, q, options) })
	}
	newWriter, err := negotiate(c, resultOffers())
	if err != nil {
		return err
	}
	if tree.Form != algebra.Ask {
		return q.WriteRows(newWriter(c), snapshot.Select(ctx, q, options))
	}
	found, err := snapshot.Ask(ctx, q, options)
	if err != nil {
		return err
	}
	return (&results.Results{IsBoolean: true, Boolean: found}).Write(newWriter(c))
}

// refuseServices refuses even one that is SILENT, since the client would take the result for whole.
func refuseServices(p algebra.Pattern) (err error) {
	algebra.Walk(p, func(p algebra.Pattern) {
		if _, isService := p.(*algebra.Service); isService {
			err = forbidden("SERVICE would use the network, which no request to this server may")
		}
	})
	return err
}

func (s *Server) update(c *call) error {
	if err := c.mayUpdate(); err != nil {
		return err
	}
	options, err := c.running("using-graph-uri", "using-named-graph-uri")
	if err != nil {
		return err
	}
	c.WriteHeader(http.StatusNoContent)
	return s.change(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		request, err := r.PrepareUpdate(c.params.Get("update"), c.parsing("update"))
		if err == nil {
			err = refuseFetching(request)
		}
		if err == nil {
			_, err = r.Update(ctx, request, reasoner.UpdateOptions{Options: options})
		}
		return err
	})
}

func refuseFetching(request *algebra.Update) error {
	for _, op := range request.Operations {
		switch op := op.(type) {
		case *algebra.Load:
			return forbidden("LOAD would read a file or use the network, which no request to this server may; POST the document to /store")
		case *algebra.Modify:
			if err := refuseServices(op.Where); err != nil {
				return err
			}
		}
	}
	return nil
}

// change makes one transaction of a request.
func (s *Server) change(c *call, change func(context.Context, *reasoner.Reasoner) error) error {
	return c.work(s.changes, func(ctx context.Context) error {
		return c.workspace.Change(ctx, func(r *reasoner.Reasoner) error { return change(ctx, r) })
	})
}
