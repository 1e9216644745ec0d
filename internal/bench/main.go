// Bench builds parley, times it as a whole process beside the peers that are
// installed, checks every answer, and prints a table in Markdown.
//
// Run it from the root of a checkout. docs/performance.md gives the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
)

type settings struct {
	// root is the checkout.
	root string
	seed uint64
	runs int
	only string
	// java and pellet are the program and the class path that run Pellet.
	java, pellet string
	// galen is the path of the ontology to classify.
	galen string
	// python is a Python that has pyoxigraph.
	python string
}

func main() {
	s := settings{root: "."}
	flag.Uint64Var(&s.seed, "seed", 1, "what the workloads are made from")
	flag.IntVar(&s.runs, "runs", 5, "timed runs of each command, after one to warm up")
	flag.StringVar(&s.only, "only", "", "run just the rows whose names match this `regexp`")
	flag.StringVar(&s.java, "java", cmp.Or(os.Getenv("PELLET_JAVA"), "java"), "the `program` that runs Pellet; also $PELLET_JAVA")
	flag.StringVar(&s.pellet, "pellet", os.Getenv("PELLET_CLASSPATH"), "Pellet's class `path`; also $PELLET_CLASSPATH")
	flag.StringVar(&s.galen, "galen", "", "the `file` of EL-GALEN in functional syntax, to classify")
	flag.StringVar(&s.python, "oxigraph", os.Getenv("OXIGRAPH_PYTHON"), "a Python `program` that has pyoxigraph; also $OXIGRAPH_PYTHON")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	rows := slices.Concat(reasonRows(1), editRows(1), storeRows(storedStudents), protocolRows(), catalogRows(repositorySize), convertRows(convertedStudents), classifyRows(s.galen),
		monitorRows(talkConversations), queryRows(campusDepartments, s.python), servedQueryRows(campusDepartments, s.python))
	err := run(ctx, s, rows, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings, rows []row, out, progress io.Writer) error {
	only, err := regexp.Compile(s.only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !only.MatchString(r.subject.name) })
	if len(rows) == 0 {
		return fmt.Errorf("-only: no row matches %q", s.only)
	}
	if s.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	dir, err := os.MkdirTemp("", "parley-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	l := &lab{settings: s, dir: dir, progress: progress}
	if err := l.build(ctx); err != nil {
		return err
	}
	results := make([]result, len(rows))
	for i, r := range rows {
		if results[i], err = l.measure(ctx, r); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%s/%s, %d cores, %s; seed %d; median of %d\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), s.seed, s.runs)
	return writeTable(out, results)
}
