package server

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/proof"
	"github.com/parley-reasoner/parley/sparql/results"
)

func (s *Server) explain(c *call) error {
	fact := c.params.Get("fact")
	switch inconsistency, err := c.flag("inconsistency"); {
	case err != nil:
		return err
	case inconsistency == (fact != ""):
		return badRequest("give either a fact, as a subject, a property and a value, or inconsistency=true")
	case inconsistency:
		return s.prove(c, (*reasoner.Reasoner).ExplainInconsistency)
	}
	return s.prove(c, func(r *reasoner.Reasoner, ctx context.Context) (*proof.Proof, error) { return r.Explain(ctx, fact) })
}

// explainFact takes a fact as one row of SPARQL's JSON results.
func (s *Server) explainFact(c *call) error {
	body, err := c.text()
	if err != nil {
		return err
	}
	read, err := results.ReadJSON(bytes.NewReader(fmt.Appendf(nil, `{"head":{"vars":["subject","predicate","object"]},"results":{"bindings":[%s]}}`, body)))
	if err != nil || len(read.Rows) != 1 || len(read.Rows[0]) != 3 || slices.Contains(read.Rows[0], rdf.Term{}) {
		return badRequest("send an object with a subject, a predicate and an object, each a term as in SPARQL's JSON results")
	}
	fact := rdf.Fact{Subject: read.Rows[0][0], Predicate: read.Rows[0][1], Object: read.Rows[0][2]}
	return s.prove(c, func(r *reasoner.Reasoner, ctx context.Context) (*proof.Proof, error) { return r.ExplainFact(ctx, fact) })
}

// prove asks the reasoner that answers queries, since only that knows their blank nodes.
func (s *Server) prove(c *call, find func(*reasoner.Reasoner, context.Context) (*proof.Proof, error)) error {
	return c.work(s.studies, func(ctx context.Context) error {
		p, err := find(c.workspace.State().Reasoner, ctx)
		if err != nil {
			return err
		}
		return c.json(p)
	})
}
