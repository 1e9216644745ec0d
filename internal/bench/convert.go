package main

import (
	"crypto/sha256"
	"errors"
	"os/exec"

	"github.com/parley-reasoner/parley/internal/bench/workload"
)

// convertedStudents makes a million triples.
const convertedStudents = 166_667

// convertRows are the benchmarks of the convert command.
func convertRows(students int) (rows []row) {
	for _, from := range []string{"turtle", "ntriples"} {
		ours := func(students int) func(*lab) (*command, error) {
			return func(l *lab) (*command, error) {
				return l.conversion(students, from, l.parley(), "convert", "--to", "ntriples")
			}
		}
		serdi := func(l *lab) (*command, error) {
			if _, err := exec.LookPath("serdi"); err != nil {
				return nil, errNotInstalled
			}
			return l.conversion(students, from, "serdi", "-i", from, "-o", "ntriples")
		}
		usual := &task{"convert from " + from, ours(students)}
		rows = append(rows, row{subject: usual, baseline: &task{"serdi", serdi}, goal: 1.0 / 2}, tenfold(usual, ours(10*students)))
	}
	return rows
}

// conversion returns a command that must turn the records into N-Triples, byte for byte.
func (l *lab) conversion(students int, from string, args ...string) (*command, error) {
	input, ntriples := workload.Records(students, l.seed)
	if from == "ntriples" {
		input = ntriples
	}
	path, err := l.write("records*", input)
	want := sha256.Sum256(ntriples)
	return &command{append(args, path), func(output []byte) error {
		if sha256.Sum256(output) != want {
			return errors.New("the output is not the records in N-Triples")
		}
		return nil
	}}, err
}
