package server

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner"
)

// This file answers the Graph Store Protocol: https://www.w3.org/TR/sparql11-http-rdf-update/.

var errNoGraphNamed = badRequest("name a graph, as /store?default, /store?graph=IRI or /store/NAME")

// graphName returns the IRI of the graph that a request names, which is empty for the default one.
func (c *call) graphName() (string, error) {
	named := c.params["graph"]
	if path := c.request.URL.EscapedPath(); strings.TrimSuffix(path, "/") != "/store" {
		named = append(named, c.origin()+path)
	}
	switch isDefault, err := c.flag("default"); {
	case err != nil:
		return "", err
	case len(named) > 1 || len(named) == 1 && isDefault:
		return "", badRequest("the request names more than one graph")
	case isDefault:
		return "", nil
	case len(named) == 0:
		return "", errNoGraphNamed
	case !rdf.IsAbsolute(named[0]):
		return "", badRequest("the name of a graph must be an absolute IRI, and %q is not", named[0])
	}
	return named[0], nil
}

func (s *Server) getGraph(c *call) error {
	iri, err := c.graphName()
	if err != nil {
		return err
	}
	return c.work(s.graphs, func(ctx context.Context) error {
		return c.writeGraph(func() (*rdf.Graph, error) { return c.workspace.State().Reasoner.ReadGraph(ctx, iri) })
	})
}

// putGraph replaces a graph for a PUT, and adds to it for a POST. A POST to the store itself makes a new graph.
func (s *Server) putGraph(c *call) error {
	if err := c.mayUpdate(); err != nil {
		return err
	}
	put := (*reasoner.Reasoner).ReplaceGraph
	iri, err := c.graphName()
	isNameless := false
	if c.request.Method == http.MethodPost {
		if put, isNameless = (*reasoner.Reasoner).MergeGraph, err == errNoGraphNamed; isNameless { //nolint:errorlint // it is never wrapped
			iri, err = c.origin()+"/store/"+strings.ToLower(rand.Text()), nil
		}
	}
	if err != nil {
		return err
	}
	if c.request.Header.Get("Content-Range") != "" {
		return badRequest("send the whole of a graph, with no Content-Range; a POST adds to one")
	}
	parts, err := c.parts("body")
	if err != nil {
		return err
	}
	return s.changeGraph(c, iri, func(ctx context.Context, r *reasoner.Reasoner) error {
		g, err := c.readGraph(parts, iri)
		if err != nil {
			return err
		}
		created, err := put(r, ctx, iri, g, reasoner.UpdateOptions{})
		if c.WriteHeader(http.StatusNoContent); created {
			c.WriteHeader(http.StatusCreated)
		}
		if created && isNameless {
			c.Header().Set("Location", iri)
		}
		return err
	})
}

// changeGraph makes a change if the request's conditions hold (RFC 9110, 13.1). No graph has an entity tag, so only "*" can match.
func (s *Server) changeGraph(c *call, iri string, change func(context.Context, *reasoner.Reasoner) error) error {
	match, mustBeNew := c.request.Header.Get("If-Match"), c.request.Header.Get("If-None-Match") == "*"
	return s.change(c, func(ctx context.Context, r *reasoner.Reasoner) error {
		if match == "" && !mustBeNew {
			return change(ctx, r)
		}
		_, err := r.ReadGraph(ctx, iri)
		switch exists := err == nil; {
		case !exists && !errors.Is(err, reasoner.ErrNoGraph):
			return err
		case match != "" && (match != "*" || !exists):
			return refusal(http.StatusPreconditionFailed, "conflict", "If-Match fails: it can only be *, for a graph that exists")
		case mustBeNew && exists:
			return refusal(http.StatusPreconditionFailed, "conflict", "If-None-Match fails: the graph exists")
		}
		return change(ctx, r)
	})
}

// readGraph merges some documents. It follows no import, and opens no JSON-LD context.
func (c *call) readGraph(parts []part, iri string) (*rdf.Graph, error) {
	limits := c.server.Reasoner.Limits
	options := rdf.ReadOptions{Base: iri, MaxDepth: limits.MaxDepth, MaxEntityExpansion: c.server.Limits.MaxBody}
	if iri == "" {
		options.Base = c.origin() + "/store"
	}
	d := &rdf.Dataset{Graph: rdf.NewGraph()}
	for _, p := range parts {
		in, err := syntaxOf(p)
		if err != nil {
			return nil, err
		}
		options.File = p.name
		if err := in.Read(load.Text(bytes.NewReader(p.text)), d, options); err != nil {
			return nil, err
		}
	}
	if at := slices.IndexFunc(d.Names, func(name rdf.ID) bool { return name != 0 && d.Terms.Value(name) != iri }); at >= 0 {
		return nil, fmt.Errorf("the body has triples in another graph, %s: send each graph to its own name", d.Terms.Value(d.Names[at]))
	}
	return d.Graph, nil
}

// syntaxOf goes by a document's type or, if that says nothing, by its name.
func syntaxOf(p part) (syntax.Syntax, error) {
	mediaType, err := mediaTypeOf(p.contentType)
	if err != nil {
		return "", err
	}
	var types []string
	for _, s := range syntax.All() {
		if types = append(types, s.MediaType()); mediaType == s.MediaType() {
			return s, nil
		}
	}
	if named := syntax.OfPath(p.name); named != "" {
		return named, nil
	}
	for _, o := range graphOffers() {
		if slices.Contains(o.aliases, mediaType) {
			return o.form, nil
		}
	}
	if p.contentType == "" {
		return syntax.RDFXML, nil // as the protocol advises
	}
	return "", unsupported("the Content-Type of a graph must be one of %s", strings.Join(types, ", "))
}

func (s *Server) dropGraph(c *call) error {
	if err := c.mayUpdate(); err != nil {
		return err
	}
	iri, err := c.graphName()
	if err != nil {
		return err
	}
	c.WriteHeader(http.StatusNoContent)
	return s.changeGraph(c, iri, func(ctx context.Context, r *reasoner.Reasoner) error {
		if snapshot, err := c.workspace.State().Snapshot(ctx); err == nil && iri != "" && !snapshot.HasGraph(iri) {
			return fmt.Errorf("%w <%s>", reasoner.ErrNoGraph, iri)
		}
		return r.DropGraph(ctx, iri, reasoner.UpdateOptions{})
	})
}
