package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/internal/bench/workload"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner"
)

// editsPerRun is how many facts are taken out and put back.
const editsPerRun = 500

// editRows are the benchmarks of transactions on the university, through the Go API.
func editRows(scale float64) (rows []row) {
	small, large := &edits{scale: scale}, &edits{scale: 10 * scale}
	for kind, name := range []string{retraction: "retract one fact", assertion: "assert one fact"} {
		grown := tenfold(&task{name: name}, nil)
		grown.measure = func(ctx context.Context, l *lab) ([2]samples, error) {
			err := errors.Join(small.run(ctx, l), large.run(ctx, l))
			return [2]samples{large.commits[kind], small.commits[kind]}, err
		}
		rows = append(rows, row{
			subject: &task{name: name}, baseline: &task{name: "materializing afresh"}, goal: 1.0 / 1000,
			measure: func(ctx context.Context, l *lab) ([2]samples, error) {
				err := small.run(ctx, l)
				return [2]samples{small.commits[kind], small.afresh}, err
			},
		}, grown)
	}
	return rows
}

type edits struct {
	scale  float64
	afresh samples
	// commits holds the retractions, and then the assertions.
	commits [2]samples
}

// run takes the samples, unless it has already.
func (e *edits) run(ctx context.Context, l *lab) error {
	if e.afresh != nil {
		return nil
	}
	text, stated := workload.University.Make(e.scale, l.seed).Turtle.Bytes(), rdf.NewGraph()
	if err := turtle.Read(bytes.NewReader(text), stated, rdf.ReadOptions{}); err != nil {
		return err
	}
	var facts []rdf.Fact
	for f := range stated.Facts() {
		if f.Subject.Kind == rdf.KindIRI && !strings.HasPrefix(f.Predicate.Value, rdf.NamespaceRDFS) &&
			!strings.HasPrefix(f.Predicate.Value, rdf.NamespaceOWL) && !strings.HasPrefix(f.Object.Value, rdf.NamespaceOWL) {
			facts = append(facts, f)
		}
	}
	random := rand.New(rand.NewPCG(l.seed, 1))
	for range l.runs {
		start := time.Now()
		r, err := reasoner.Read(ctx, bytes.NewReader(text), "university.ttl", reasoner.Options{})
		if err != nil {
			return err
		}
		e.afresh = append(e.afresh, sample{wall: time.Since(start)})
		before, err := r.Count(ctx)
		for i := 0; i < editsPerRun && err == nil; i++ {
			err = e.toggle(ctx, r, facts[random.IntN(len(facts))])
		}
		if err != nil {
			return err
		}
		if after, err := r.Count(ctx); err != nil || after != before {
			return cmp.Or(err, fmt.Errorf("wrong answer: the edits turned %v into %v", before, after))
		}
	}
	random.Shuffle(len(facts), func(i, j int) { facts[i], facts[j] = facts[j], facts[i] })
	return checkRetractions(ctx, text, stated, facts[:min(len(facts), editsPerRun)])
}

// checkRetractions takes some facts out one by one, which must leave what follows without them.
// A fact that is put back at once would not show it if its consequences had stayed.
func checkRetractions(ctx context.Context, text []byte, stated *rdf.Graph, facts []rdf.Fact) error {
	edited, err := reasoner.Read(ctx, bytes.NewReader(text), "university.ttl", reasoner.Options{})
	isGone := map[rdf.Fact]bool{}
	for i := 0; i < len(facts) && err == nil; i++ {
		var tx reasoner.Transaction
		tx.Retract(facts[i])
		isGone[facts[i]] = true
		_, err = edited.Commit(ctx, &tx)
	}
	rest := rdf.Graph{Terms: stated.Terms, Triples: slices.DeleteFunc(slices.Clone(stated.Triples), func(t rdf.Triple) bool { return isGone[stated.Terms.Fact(t)] })}
	var without bytes.Buffer
	if err = errors.Join(err, turtle.Write(&without, &rest)); err != nil {
		return err
	}
	afresh, err := reasoner.Read(ctx, &without, "university.ttl", reasoner.Options{})
	if err != nil {
		return err
	}
	got, gotErr := edited.Count(ctx)
	want, wantErr := afresh.Count(ctx)
	if err = errors.Join(gotErr, wantErr); err == nil && got != want {
		return fmt.Errorf("wrong answer: retractions leave %v, and reasoning afresh gives %v", got, want)
	}
	return err
}

func (e *edits) toggle(ctx context.Context, r *reasoner.Reasoner, f rdf.Fact) error {
	if err := e.commit(ctx, r, retraction, f); err != nil {
		return err
	}
	return e.commit(ctx, r, assertion, f)
}

// The kinds of edit.
const (
	retraction = iota
	assertion
)

func (e *edits) commit(ctx context.Context, r *reasoner.Reasoner, kind int, f rdf.Fact) error {
	var tx reasoner.Transaction
	start := time.Now()
	if kind == retraction {
		tx.Retract(f)
	} else {
		tx.Assert(f)
	}
	changes, err := r.Commit(ctx, &tx)
	e.commits[kind] = append(e.commits[kind], sample{wall: time.Since(start)})
	if err == nil && changes.Asserted+changes.Retracted != 1 {
		return fmt.Errorf("wrong answer: an edit of one fact made the changes %+v", changes)
	}
	return err
}
