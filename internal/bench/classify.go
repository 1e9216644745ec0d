package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// classifyRows is the benchmark of the classify command, if there is a path to EL-GALEN in functional syntax.
func classifyRows(galen string) []row {
	if galen == "" {
		return nil
	}
	var latest []byte // our answer, which comes before Konclude's in each round
	ours := func(copies int) func(*lab) (*command, error) {
		return func(l *lab) (*command, error) {
			text, err := os.ReadFile(galen)
			if err != nil {
				return nil, err
			}
			path, err := l.write("galen*.ofn", renamedCopies(text, copies))
			return &command{[]string{l.parley(), "classify", path, "--to", "ntriples"}, func(output []byte) error {
				if got := bytes.Count(output, []byte("#subClassOf>")); got != copies*galenLinks {
					return fmt.Errorf("%d direct subsumptions, and there should be %d", got, copies*galenLinks)
				}
				if copies == 1 {
					latest = output
				}
				return nil
			}}, err
		}
	}
	konclude := func(l *lab) (*command, error) {
		if _, err := exec.LookPath("Konclude"); err != nil {
			return nil, errNotInstalled
		}
		path := filepath.Join(l.dir, "taxonomy.owx")
		return &command{[]string{"Konclude", "classification", "-w", "AUTO", "-i", galen, "-o", path}, func([]byte) error {
			theirs, err := os.ReadFile(path)
			if err = errors.Join(err, os.Remove(path)); err != nil {
				return err
			}
			return sameTaxonomy(latest, theirs)
		}}, nil
	}
	usual := &task{"classify GALEN", ours(1)}
	return []row{{subject: usual, baseline: &task{"Konclude", konclude}, goal: 1.0 / 2, memoryGoal: 1}, tenfold(usual, ours(10))}
}

// renamedCopies repeats GALEN's axioms, each further time in a namespace of its own.
func renamedCopies(galen []byte, copies int) []byte {
	first, end := bytes.Index(galen, []byte("Declaration(")), bytes.LastIndexByte(galen, ')')
	if first < 0 || end < first {
		return galen
	}
	all := bytes.Clone(galen[:end])
	for i := 1; i < copies; i++ {
		all = append(all, bytes.ReplaceAll(galen[first:end], []byte("/galen#"), fmt.Appendf(nil, "/galen%d#", i))...)
	}
	return append(all, galen[end:]...)
}

// galenLinks is how many direct subsumptions EL-GALEN has between classes.
const galenLinks = 36_908

func sameTaxonomy(ntriples, owlxml []byte) error {
	theirs, err := taxonomyInOWLXML(owlxml)
	if err == nil && !slices.Equal(taxonomyInNTriples(ntriples).statements(), theirs.statements()) {
		return errors.New("our hierarchy is not Konclude's")
	}
	return err
}
