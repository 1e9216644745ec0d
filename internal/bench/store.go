package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/cayleygraph/cayley/graph"
	cayleybolt "github.com/cayleygraph/cayley/graph/kv/bbolt"
	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/nquads"

	"github.com/parley-reasoner/parley/internal/bench/workload"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/boltstore"
)

const (
	// storedStudents make a million triples.
	storedStudents, triplesPerStudent = 166_667, 6
	updatesPerRun                     = 200
)

// storeRows are the benchmarks of the embedded store, all but the last through the Go API. Cayley is given a tenth of the triples, as it slows with size.
func storeRows(students int) []row {
	rowOf := func(subject, baseline string, goal float64, size int, measure func(context.Context, *lab, int) ([2]samples, error)) row {
		return row{
			subject: &task{name: subject}, baseline: &task{name: baseline}, goal: goal,
			measure: func(ctx context.Context, l *lab) ([2]samples, error) { return measure(ctx, l, size) },
		}
	}
	loading := rowOf("store: load", "Cayley on bbolt", 0.1, students/10, timeLoading)
	loading.spaceGoal = 0.1
	return []row{
		loading,
		rowOf("store: open", "reading the Turtle", 1, students, timeOpening),
		rowOf("store: update one triple", "in a store a tenth the size", 1.25, students, timeUpdating),
		rowOf("store: update command", "in a store a tenth the size", 1.25, students, timeUpdateCommand),
	}
}

// byTurns is [lab.timeCommands] for two functions.
func (l *lab) byTurns(tasks ...func(round int) (space int64, err error)) ([2]samples, error) {
	var trials [2]trial
	for i, task := range tasks {
		trials[i] = func(round int) (sample, error) {
			runtime.GC()
			start := time.Now()
			space, err := task(round)
			return sample{wall: time.Since(start), space: space}, err
		}
	}
	return l.alternate(trials)
}

func expectTriples(got, students int) error {
	if got != students*triplesPerStudent {
		return fmt.Errorf("wrong answer: %d triples, want %d", got, students*triplesPerStudent)
	}
	return nil
}

func sizeOf(path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// loadStore puts a file into a new store beside it.
func loadStore(ctx context.Context, file string, students, round int) (path string, err error) {
	path = fmt.Sprint(file, round, ".db")
	store, err := boltstore.Open(path, boltstore.Options{})
	if err != nil {
		return "", err
	}
	loaded, err := reasoner.Load(ctx, []string{file}, reasoner.LoadOptions{Options: reasoner.Options{Store: store}})
	return path, errors.Join(err, store.Close(), expectTriples(loaded.Triples, students))
}

func timeLoading(ctx context.Context, l *lab, students int) ([2]samples, error) {
	_, ntriples := workload.Records(students, l.seed)
	file, err := l.write("*.nt", ntriples)
	if err != nil {
		return [2]samples{}, err
	}
	return l.byTurns(func(round int) (int64, error) {
		path, err := loadStore(ctx, file, students, round)
		if err != nil {
			return 0, err
		}
		return sizeOf(path)
	}, func(round int) (int64, error) { return loadCayley(fmt.Sprint(file, round), ntriples, students) })
}

// loadCayley does as "cayley load" does.
func loadCayley(folder string, ntriples []byte, students int) (space int64, err error) {
	if err := graph.InitQuadStore(cayleybolt.Type, folder, nil); err != nil {
		return 0, err
	}
	store, err := graph.NewQuadStore(cayleybolt.Type, folder, nil)
	if err != nil {
		return 0, err
	}
	w, err := store.NewQuadWriter()
	if err != nil {
		return 0, errors.Join(err, store.Close())
	}
	n, err := quad.CopyBatch(w, nquads.NewReader(bytes.NewReader(ntriples), true), quad.DefaultBatch)
	if err := errors.Join(err, w.Close(), store.Close(), expectTriples(n, students)); err != nil {
		return 0, err
	}
	return sizeOf(filepath.Join(folder, "indexes.bolt"))
}

func (l *lab) storeRecords(ctx context.Context, students int) (file, store string, err error) {
	turtle, _ := workload.Records(students, l.seed)
	if file, err = l.write("*.ttl", turtle); err == nil {
		store, err = loadStore(ctx, file, students, 0)
	}
	return file, store, err
}

// timeOpening stops where reasoning would begin, which is the same for both.
func timeOpening(ctx context.Context, l *lab, students int) ([2]samples, error) {
	file, path, err := l.storeRecords(ctx, students)
	if err != nil {
		return [2]samples{}, err
	}
	return l.byTurns(func(int) (int64, error) {
		store, err := boltstore.Open(path, boltstore.Options{ReadOnly: true})
		if err != nil {
			return 0, err
		}
		o := load.New(load.Options{})
		batches, _, err := store.Read(ctx, 0, persist.NewTerms(o.Terms))
		for _, d := range persist.Fold(batches).Documents {
			o.Restore(d.Saved)
		}
		return 0, errors.Join(err, store.Close(), expectTriples(len(o.Triples), students))
	}, func(int) (int64, error) {
		o := load.New(load.Options{})
		err := o.Add(ctx, file)
		return 0, errors.Join(err, expectTriples(len(o.Triples), students))
	})
}

func timeUpdating(ctx context.Context, l *lab, students int) (taken [2]samples, err error) {
	var reasoners [2]*reasoner.Reasoner
	for i, size := range []int{students, students / 10} {
		_, path, err := l.storeRecords(ctx, size)
		if err != nil {
			return taken, err
		}
		store, err := boltstore.Open(path, boltstore.Options{})
		if err != nil {
			return taken, err
		}
		defer store.Close()
		if reasoners[i], err = reasoner.New(ctx, reasoner.Options{Store: store}); err != nil {
			return taken, err
		}
	}
	timed := [2]edits{}
	for n := range l.runs * updatesPerRun {
		fact := rdf.Fact{Subject: rdf.IRI(fmt.Sprint("urn:new:", n)), Predicate: rdf.IRI("urn:new:is"), Object: rdf.IRI("urn:new:here")}
		for i, r := range reasoners {
			if err := timed[i].commit(ctx, r, assertion, fact); err != nil {
				return taken, err
			}
		}
	}
	return [2]samples{timed[0].commits[assertion], timed[1].commits[assertion]}, nil
}

// timeUpdateCommand times whole processes, which by turns delete one of the loaded triples and put it back.
func timeUpdateCommand(ctx context.Context, l *lab, students int) ([2]samples, error) {
	var trials [2]trial
	var stores [2]string
	for i, size := range []int{students, students / 10} {
		var err error
		if _, stores[i], err = l.storeRecords(ctx, size); err != nil {
			return [2]samples{}, err
		}
		trials[i] = func(round int) (sample, error) {
			request := fmt.Sprintf("%s DATA { :s%d a :Student }", [2]string{"DELETE", "INSERT"}[round%2], round/2)
			args := []string{l.parley(), "update", "--store", stores[i], "--quiet", "--update", request}
			return l.time(ctx, &command{args: args, check: func([]byte) error { return nil }})
		}
	}
	taken, err := l.alternate(trials)
	for _, path := range stores {
		err = cmp.Or(err, expectRevision(ctx, path, 2+l.runs))
	}
	return taken, err
}

// expectRevision counts the changes to a store, since one that changes nothing writes nothing.
func expectRevision(ctx context.Context, path string, want int) error {
	store, err := boltstore.Open(path, boltstore.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	_, got, err := store.Read(ctx, 0, persist.NewTerms(rdf.NewDict()))
	if err == nil && got != persist.Revision(want) {
		err = fmt.Errorf("wrong answer: %d changes, want %d", got, want)
	}
	return errors.Join(err, store.Close())
}
