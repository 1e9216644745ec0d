package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/internal/bench/workload"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/sparql"
	"github.com/parley-reasoner/parley/sparql/parse"
	"github.com/parley-reasoner/parley/sparql/results"
)

// campusDepartments makes 1.5 million triples.
const campusDepartments = 290

// timing is what one side reports of a query: the CPU time of each run, of which the first warms up, and the answer in TSV.
type timing struct {
	Seconds []float64
	Answer  string
}

// queryRows are the benchmarks of SPARQL. Loading would swamp a query, so each side loads once and times the queries itself.
func queryRows(departments int, python string) []row {
	small := &campus{timer: (*lab).timeOurQueries, departments: departments, python: python}
	rows := small.rows("query, ")
	var sizes [][]timing
	for i, q := range workload.CampusQueries() {
		grown := tenfold(&task{name: "query, " + q.Name}, nil)
		grown.measure = func(ctx context.Context, l *lab) (taken [2]samples, err error) {
			if sizes == nil {
				if sizes, err = l.timeGrowth(ctx, departments, python); err != nil {
					return taken, err
				}
			}
			return [2]samples{sizes[0][i].samples(), sizes[1][i].samples()}, nil
		}
		rows = append(rows, grown)
	}
	return rows
}

// campus is all the queries, on data of one size.
type campus struct {
	// timer times our side.
	timer       func(l *lab, ctx context.Context, data []byte, queries []workload.Query) ([]timing, error)
	departments int
	python      string

	// sides holds our timings, and then Oxigraph's if it is installed.
	sides [][]timing
}

func (c *campus) rows(prefix string) (rows []row) {
	queries := workload.CampusQueries()
	add := func(name string, goal float64, pick func([]timing) samples) {
		rows = append(rows, row{
			subject: &task{name: prefix + name}, baseline: &task{name: "Oxigraph"}, goal: goal,
			measure: func(ctx context.Context, l *lab) (taken [2]samples, err error) {
				err = c.run(ctx, l)
				for i, side := range c.sides {
					taken[i] = pick(side)
				}
				return taken, err
			},
		})
	}
	for i, q := range queries {
		add(q.Name, 1.0/2, func(side []timing) samples { return side[i].samples() })
	}
	add("geometric mean of the joins", 1.0/10, func(side []timing) samples {
		var sum, joins float64
		for i, q := range queries {
			if q.IsJoin {
				sum, joins = sum+math.Log(float64(side[i].samples().median())), joins+1
			}
		}
		return samples{{wall: time.Duration(math.Exp(sum / joins))}}
	})
	return rows
}

func (t timing) samples() (taken samples) {
	for _, seconds := range t.Seconds[1:] {
		taken = append(taken, sample{wall: time.Duration(seconds * float64(time.Second))})
	}
	return taken
}

// rows returns the lines of the answer, in an order that is the same on both sides.
func (t timing) rows(q workload.Query) []string {
	lines := strings.Split(t.Answer, "\n")
	if !q.Ordered {
		slices.Sort(lines)
	}
	return lines
}

// run times the queries, unless it has already.
func (c *campus) run(ctx context.Context, l *lab) error {
	if c.sides != nil {
		return nil
	}
	data, queries := workload.Campus(c.departments, l.seed), workload.CampusQueries()
	ours, err := c.timer(l, ctx, data, queries)
	if err != nil {
		return err
	}
	theirs, err := l.checkAnswers(ctx, ours, data, c.python, 1+l.runs)
	if c.sides = append(c.sides, ours); theirs != nil {
		c.sides = append(c.sides, theirs)
	}
	return err
}

// timeGrowth returns our timings on ten times the departments, and then on those alone.
func (l *lab) timeGrowth(ctx context.Context, departments int, python string) ([][]timing, error) {
	large := workload.Campus(10*departments, l.seed)
	sizes, err := l.timeByTurns(ctx, workload.CampusQueries(), large, workload.Campus(departments, l.seed))
	if err == nil {
		_, err = l.checkAnswers(ctx, sizes[0], large, python, 1)
	}
	return sizes, err
}

// checkAnswers wants rows from each query, and if Oxigraph is installed the same as its own, whose timings it returns.
func (l *lab) checkAnswers(ctx context.Context, ours []timing, data []byte, python string, runs int) (theirs []timing, err error) {
	queries := workload.CampusQueries()
	if python != "" {
		if theirs, err = l.timeOxigraph(ctx, data, queries, python, runs); err != nil {
			return nil, fmt.Errorf("running Oxigraph: %w", err)
		}
	}
	for i, q := range queries {
		if strings.Count(ours[i].Answer, "\n") < 2 {
			return nil, fmt.Errorf("%s: wrong answer: there are no rows", q.Name)
		}
		if theirs != nil && !slices.Equal(ours[i].rows(q), theirs[i].rows(q)) {
			return nil, fmt.Errorf("%s: wrong answer: it differs from Oxigraph's", q.Name)
		}
	}
	return theirs, nil
}

func (l *lab) timeOurQueries(ctx context.Context, data []byte, queries []workload.Query) ([]timing, error) {
	timings, err := l.timeByTurns(ctx, queries, data)
	return timings[0], err
}

// timeByTurns runs each query on each text in turn, so that a change in the machine's speed falls on them all.
func (l *lab) timeByTurns(ctx context.Context, queries []workload.Query, texts ...[]byte) ([][]timing, error) {
	datasets, timings := make([]*sparql.Dataset, len(texts)), make([][]timing, len(texts))
	for n, text := range texts {
		graph := rdf.NewGraph()
		if err := turtle.Read(bytes.NewReader(text), graph, rdf.ReadOptions{}); err != nil {
			return timings, err
		}
		datasets[n], timings[n] = sparql.FromGraph(graph), make([]timing, len(queries))
	}
	var answer bytes.Buffer
	for i, q := range queries {
		runtime.GC()
		for turn := range (1 + l.runs) * len(texts) {
			n := turn % len(texts)
			answer.Reset()
			start, startErr := cpuTime()
			err := writeAnswer(ctx, results.NewTSV(&answer), q.Text, datasets[n])
			end, endErr := cpuTime()
			if err := errors.Join(startErr, err, endErr); err != nil {
				return timings, fmt.Errorf("%s: %w", q.Name, err)
			}
			t := &timings[n][i]
			if t.Seconds = append(t.Seconds, (end - start).Seconds()); turn == n {
				t.Answer = answer.String()
			}
		}
	}
	return timings, nil
}

func writeAnswer(ctx context.Context, w results.Writer, text string, dataset *sparql.Dataset) error {
	query, err := sparql.Prepare(text, parse.Options{})
	if err != nil {
		return err
	}
	return query.WriteRows(w, query.Select(ctx, dataset, sparql.Options{}))
}

func (l *lab) timeOxigraph(ctx context.Context, data []byte, queries []workload.Query, python string, runs int) (timings []timing, err error) {
	path, err := l.write("campus*.ttl", data)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, q := range queries {
		texts = append(texts, q.Text)
	}
	input, err := json.Marshal(texts)
	if err != nil {
		return nil, err
	}
	script := filepath.Join(l.root, "internal", "bench", "testdata", "oxigraph.py")
	process := exec.CommandContext(ctx, python, script, path, strconv.Itoa(runs))
	process.Stdin, process.Stderr = bytes.NewReader(input), l.progress
	output, err := process.Output()
	if err == nil {
		err = json.Unmarshal(output, &timings)
	}
	return timings, err
}
