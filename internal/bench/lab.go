package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"
)

// row is one line of the table: a task of parley's, and what it is set against.
type row struct {
	subject *task
	// baseline is a peer's task or another of parley's, or nil.
	baseline *task
	// goal is the most that the subject's time may be, as a multiple of the
	// baseline's. Zero means that there is none.
	goal float64
	// memoryGoal is the same for peak memory.
	memoryGoal float64
	// spaceGoal is the same for the size of a file.
	spaceGoal float64
	// survey, unless nil, comes before the tasks, and counts the triples that the subject holds.
	survey func(context.Context, *lab) (triples int, err error)
	// measure, unless nil, times both tasks in place of running their commands.
	measure func(context.Context, *lab) ([2]samples, error)
}

// tenfold sets a task on ten times the input against itself.
func tenfold(small *task, large func(*lab) (*command, error)) row {
	return row{subject: &task{small.name + " at 10x", large}, baseline: &task{"1x", small.prepare}, goal: 12, memoryGoal: 12}
}

// task is something to time.
type task struct {
	name string
	// prepare writes the task's input. It returns errNotInstalled for an absent peer.
	prepare func(*lab) (*command, error)
}

var errNotInstalled = errors.New("not installed")

// command is a process to run, and the test of its standard output.
type command struct {
	args  []string
	check func(output []byte) error
}

// result is a row with its measurements. A task that was not run has none.
type result struct {
	row
	ours, theirs samples
	triples      int
}

type sample struct {
	wall time.Duration
	// memory is the peak resident size in bytes, or zero if it is not known.
	memory int64
	// space is the size of the file that was made, if that counts.
	space int64
}

type samples []sample

func (s samples) median() time.Duration {
	walls := make([]time.Duration, len(s))
	for i := range s {
		walls[i] = s[i].wall
	}
	slices.Sort(walls)
	return (walls[(len(s)-1)/2] + walls[len(s)/2]) / 2
}

func (s samples) peakMemory() (peak int64) {
	for _, one := range s {
		peak = max(peak, one.memory)
	}
	return peak
}

// lab is a scratch folder with a fresh build of parley in it.
type lab struct {
	settings
	dir      string
	progress io.Writer
}

// parley is the path of the build. Windows finds it without its extension.
func (l *lab) parley() string { return filepath.Join(l.dir, "parley") }

func (l *lab) build(ctx context.Context) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", l.dir, "./cmd/parley", "./internal/bench/stopwatch")
	build.Dir, build.Env = l.root, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building parley, which needs the root of a checkout: %w\n%s", err, output)
	}
	return nil
}

// write saves an input under a fresh name that follows the pattern, and returns its path.
func (l *lab) write(pattern string, data []byte) (string, error) {
	file, err := os.CreateTemp(l.dir, pattern)
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	// Left to itself, the system would write the file out while something is being timed.
	return file.Name(), errors.Join(err, file.Sync(), file.Close())
}

func (l *lab) measure(ctx context.Context, r row) (result, error) {
	fmt.Fprintln(l.progress, "timing", r.subject.name)
	if r.measure != nil {
		taken, err := r.measure(ctx, l)
		return result{row: r, ours: taken[0], theirs: taken[1]}, err
	}
	var triples int
	if r.survey != nil {
		var err error
		if triples, err = r.survey(ctx, l); err != nil {
			return result{}, fmt.Errorf("%s: %w", r.subject.name, err)
		}
	}
	taken, err := l.timeCommands(ctx, r)
	return result{r, taken[0], taken[1], triples}, err
}

// timeCommands prepares and times a row's two tasks, but for one that is not installed.
func (l *lab) timeCommands(ctx context.Context, r row) (taken [2]samples, err error) {
	var trials [2]trial
	for i, t := range [2]*task{r.subject, r.baseline} {
		if t == nil {
			continue
		}
		c, err := t.prepare(l)
		if errors.Is(err, errNotInstalled) {
			continue
		} else if err != nil {
			return taken, fmt.Errorf("%s: %w", t.name, err)
		}
		trials[i] = func(int) (sample, error) {
			s, err := l.time(ctx, c)
			if err != nil {
				err = fmt.Errorf("%s: %w", t.name, err)
			}
			return s, err
		}
	}
	return l.alternate(trials)
}

// trial takes one measurement.
type trial func(round int) (sample, error)

// alternate runs two trials by turns, so that a change in the machine's load falls on both. Either may be nil.
func (l *lab) alternate(trials [2]trial) (taken [2]samples, err error) {
	for round := range 1 + l.runs {
		for i, try := range trials {
			if try == nil {
				continue
			}
			s, err := try(round)
			if err != nil {
				return taken, err
			}
			if round > 0 { // The first round warms the caches.
				taken[i] = append(taken[i], s)
			}
		}
	}
	return taken, nil
}

// time runs a command once. Output goes to a file, so that nothing of ours runs meanwhile.
func (l *lab) time(ctx context.Context, c *command) (s sample, err error) {
	var complaints bytes.Buffer
	output := filepath.Join(l.dir, "output")
	process := exec.CommandContext(ctx, filepath.Join(l.dir, "stopwatch"), append([]string{output}, c.args...)...)
	process.Stderr = &complaints
	reading, err := process.Output()
	if err == nil {
		_, err = fmt.Sscan(string(reading), &s.wall, &s.memory)
	}
	if err != nil {
		return s, fmt.Errorf("%w\n%s", err, &complaints)
	}
	answer, err := os.ReadFile(output)
	if err = errors.Join(err, os.Remove(output)); err != nil {
		return s, err
	}
	if err := c.check(answer); err != nil {
		return s, fmt.Errorf("wrong answer: %w", err)
	}
	// Or the collector would share the processors with the next command.
	debug.FreeOSMemory()
	return s, nil
}
