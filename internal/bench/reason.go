package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"

	"github.com/parley-reasoner/parley/internal/bench/workload"
)

// reasonRows are the benchmarks of the reason command: each shape beside gringo, and at ten times the size beside itself.
func reasonRows(scale float64) (rows []row) {
	add := func(shape workload.Shape, speedup, memory float64) {
		small, large := &materialization{shape: shape, scale: scale}, &materialization{shape: shape, scale: 10 * scale}
		usual := &task{"reason, " + shape.Name, small.count}
		grown := tenfold(usual, large.count)
		grown.survey = func(ctx context.Context, l *lab) (int, error) {
			if _, err := small.survey(ctx, l); err != nil {
				return 0, err
			}
			return large.survey(ctx, l)
		}
		rows = append(rows, row{subject: usual, baseline: &task{"gringo", small.ground}, goal: 1 / speedup, memoryGoal: memory, survey: small.survey}, grown)
	}
	add(workload.University, 14, 1)
	add(workload.Closure, 30, 0)
	add(workload.Joins, 25, 0)
	for _, shape := range workload.OtherShapes() {
		add(shape, 1, 0)
	}
	return rows
}

// materialization is one shape at one size. Its survey comes before its tasks.
type materialization struct {
	shape workload.Shape
	scale float64

	// ours and theirs are the command lines that print every fact. The latter is nil without gringo.
	ours, theirs []string
	triples      int
	facts        workload.Digest
}

// survey writes the input, and has both sides list what follows from it, which must be the same.
func (m *materialization) survey(ctx context.Context, l *lab) (triples int, err error) {
	if m.ours != nil {
		return m.triples, nil
	}
	if err := m.write(l); err != nil {
		return 0, err
	}
	err = eachLineOf(ctx, append(m.ours, "--to", "ntriples"), func(line []byte) {
		m.triples++
		m.facts.AddTriple(line)
	})
	if err != nil || m.theirs == nil {
		return m.triples, err
	}
	var theirs workload.Digest
	if err := eachLineOf(ctx, m.theirs, theirs.AddAtom); err != nil {
		return 0, err
	}
	return m.triples, m.agrees(theirs)
}

func (m *materialization) write(l *lab) error {
	made := m.shape.Make(m.scale, l.seed)
	turtle, err := l.write("*.ttl", made.Turtle.Bytes())
	m.ours = []string{l.parley(), "reason", turtle}
	if made.SWRL.Len() > 0 {
		rules, failure := l.write("*.swrl", made.SWRL.Bytes())
		m.ours, err = slices.Clip(append(m.ours, "--rules", rules)), errors.Join(err, failure)
	}
	if _, missing := exec.LookPath("gringo"); missing == nil {
		program, failure := l.write("*.lp", made.Datalog.Bytes())
		m.theirs, err = []string{"gringo", "--text", program}, errors.Join(err, failure)
	}
	return err
}

func (m *materialization) agrees(theirs workload.Digest) error {
	if theirs != m.facts {
		return fmt.Errorf("wrong answer: our %d facts are not gringo's %d", m.facts.Facts, theirs.Facts)
	}
	return nil
}

func (m *materialization) count(*lab) (*command, error) {
	return &command{append(m.ours, "--count"), func(output []byte) error {
		var asserted, inferred int
		if _, err := fmt.Sscanf(string(output), "%d asserted\n%d inferred", &asserted, &inferred); err != nil || asserted+inferred != m.triples {
			return fmt.Errorf("the counts are %q, and %d triples were listed", output, m.triples)
		}
		return nil
	}}, nil
}

func (m *materialization) ground(*lab) (*command, error) {
	if m.theirs == nil {
		return nil, errNotInstalled
	}
	return &command{m.theirs, func(output []byte) error {
		var theirs workload.Digest
		if err := eachLine(bytes.NewReader(output), theirs.AddAtom); err != nil {
			return err
		}
		return m.agrees(theirs)
	}}, nil
}

// eachLineOf reads a command's output as it comes, since there may be gigabytes.
func eachLineOf(ctx context.Context, args []string, visit func(line []byte)) error {
	var complaints bytes.Buffer
	process := exec.CommandContext(ctx, args[0], args[1:]...)
	process.Stderr = &complaints
	output, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err == nil {
		err = errors.Join(eachLine(output, visit), output.Close(), process.Wait())
	}
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", args[0], err, &complaints)
	}
	return nil
}

func eachLine(r io.Reader, visit func(line []byte)) error {
	lines := bufio.NewScanner(bufio.NewReaderSize(r, 1<<20))
	for lines.Scan() {
		visit(lines.Bytes())
	}
	return lines.Err()
}
