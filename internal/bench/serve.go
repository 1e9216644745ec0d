package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/internal/bench/workload"
)

// servedQueryRows are the rows of SPARQL again, with ours timed by a client of "parley serve", from
// its request to the last byte. Oxigraph is still called within its own process, which is its best case.
func servedQueryRows(departments int, python string) []row {
	served := &campus{timer: (*lab).timeServedQueries, departments: departments, python: python}
	return served.rows("query over HTTP, ")
}

func (l *lab) timeServedQueries(ctx context.Context, data []byte, queries []workload.Query) ([]timing, error) {
	path, err := l.write("campus*.ttl", data)
	if err != nil {
		return nil, err
	}
	address, stop, err := l.serve(ctx, path, "--reasoning", "none")
	if err != nil {
		return nil, err
	}
	defer stop()
	timings := make([]timing, len(queries))
	var answer bytes.Buffer
	for i, q := range queries {
		for range 1 + l.runs {
			answer.Reset()
			start := time.Now()
			if err := post(ctx, address+"/sparql", q.Text, &answer); err != nil {
				return nil, fmt.Errorf("%s: %w", q.Name, err)
			}
			timings[i].Seconds = append(timings[i].Seconds, time.Since(start).Seconds())
		}
		timings[i].Answer = answer.String()
	}
	return timings, nil
}

// serve starts a server on a free port, and returns its URL once it listens.
func (l *lab) serve(ctx context.Context, args ...string) (address string, stop func(), err error) {
	process := exec.CommandContext(ctx, l.parley(), append([]string{"serve", "--addr", "127.0.0.1:0", "--log-level", "warn"}, args...)...)
	log, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = process.Process.Kill()
		_ = process.Wait() // It only says that it was killed.
	}
	line, _ := bufio.NewReader(log).ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(line), "listening on ")
	if !found {
		stop()
		return "", nil, fmt.Errorf("the server did not start: %s", line)
	}
	return address, stop, nil
}

func post(ctx context.Context, endpoint, query string, answer *bytes.Buffer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader(query))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/sparql-query")
	request.Header.Set("Accept", "text/tab-separated-values")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err = io.Copy(answer, response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return err
}
