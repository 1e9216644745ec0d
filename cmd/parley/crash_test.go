//go:build unix

package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/persist/boltstore"
)

var kills = flag.Int("kills", 200, "how many loads and updates to kill")

// crashLab changes a store by whole groups of triples, each of one property, so that half a change would show.
type crashLab struct {
	*testing.T
	store  string
	groups map[string]int
}

const groupSize = 1500

func newCrashLab(t *testing.T) *crashLab {
	return &crashLab{T: t, store: filepath.Join(t.TempDir(), "kb.db"), groups: map[string]int{}}
}

// changeKind is a way to add a group.
type changeKind int

const (
	byLoad changeKind = iota
	// inPlaceOfAll reads the whole store, and deletes the other groups.
	inPlaceOfAll
	// inPlaceOfOne needs only the store's index, which it then brings up to date.
	inPlaceOfOne
)

func groupText(property string) string {
	var text strings.Builder
	for i := range groupSize {
		fmt.Fprintf(&text, "<urn:n%d> <%s> \"%[1]d is of %[2]s\" .\n", i, property)
	}
	return text.String()
}

// change returns a command that adds a group, and the groups after it.
func (c *crashLab) change(group int, kind changeKind) (args []string, after map[string]int) {
	property, path := fmt.Sprint("urn:group:", group), filepath.Join(filepath.Dir(c.store), fmt.Sprint(group))
	input := "INSERT DATA {" + groupText(property) + "}"
	switch args, after = []string{"update", "--update-file", path}, maps.Clone(c.groups); {
	case kind == byLoad:
		args, input = []string{"load", path}, groupText(property)
	case kind == inPlaceOfAll:
		input, after = "CLEAR DEFAULT ;"+input, map[string]int{}
	case len(after) > 0:
		other := slices.Min(slices.Collect(maps.Keys(after)))
		input = "DELETE DATA {" + groupText(other) + "} ;" + input
		delete(after, other)
	}
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		c.Fatal(err)
	}
	after[property] = groupSize
	return append(args, "--store", c.store), after
}

func (c *crashLab) read() map[string]int {
	c.Helper()
	groups := map[string]int{}
	if _, err := os.Stat(c.store); err != nil {
		return groups
	}
	store, err := boltstore.Open(c.store, boltstore.Options{ReadOnly: true})
	if err != nil {
		c.Fatal(err)
	}
	defer store.Close()
	var g *rdf.Graph
	r, err := reasoner.New(c.Context(), reasoner.Options{Store: store, Reasoning: reasoner.NoReasoning})
	if err == nil {
		g, err = r.ReadGraph(c.Context(), "")
	}
	if err != nil {
		c.Fatal(err)
	}
	for _, t := range g.Triples {
		groups[g.Terms.Value(t.P)]++
	}
	return groups
}

func TestAKilledChangeIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	c, random := newCrashLab(t), rand.New(rand.NewPCG(1, 1))
	// The delay follows the time that a change takes, so that kills gather near its end, where it writes.
	delays, whole, absent := []float64{2e7, 2e7, 2e7}, 0, 0
	for round := 0; whole+absent < *kills; round++ {
		if round%25 == 0 {
			c = newCrashLab(t)
		}
		kind := []changeKind{byLoad, byLoad, inPlaceOfAll, inPlaceOfOne, inPlaceOfOne}[random.IntN(5)]
		args, after := c.change(round, kind)
		cmd := exec.CommandContext(t.Context(), "parley", args...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(time.Duration(delays[kind]*(0.5+random.Float64()*0.6)), func() { _ = cmd.Process.Kill() })
		code := exitCode(cmd.Wait())
		timer.Stop()
		got := c.read()
		switch isMade := maps.Equal(got, after); {
		case code == 0 && isMade:
			delays[kind] *= 0.85
		case code == -1 && isMade:
			whole++
		case code == -1 && maps.Equal(got, c.groups):
			absent, delays[kind] = absent+1, delays[kind]*1.05
		default:
			t.Fatalf("%q ended with %d, and turned %v into %v", args, code, c.groups, got)
		}
		c.groups = got
	}
	t.Logf("of the changes that were killed, %d were whole and %d absent", whole, absent)
}

func TestAKilledServerKeepsWhatItAcknowledged(t *testing.T) {
	t.Parallel()
	c, random := newCrashLab(t), rand.New(rand.NewPCG(2, 2))
	for round := range *kills / 20 {
		cmd := exec.CommandContext(t.Context(), "parley", "serve", "--store", c.store, "--allow-update", "--addr", "127.0.0.1:0", "--log-level", "warn")
		pipe, _ := cmd.StderrPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		said, _ := bufio.NewReader(pipe).ReadString('\n')
		address, found := strings.CutPrefix(strings.TrimSpace(said), "parley: listening on ")
		if !found {
			t.Fatal(said)
		}
		if round == 0 {
			said, err := exec.CommandContext(t.Context(), "parley", "load", hospitalPath(), "--store", c.store).CombinedOutput()
			if exitCode(err) != exitBadInput || !bytes.Contains(said, []byte("is in use")) {
				t.Errorf("a second writer ended with %v: %s", err, said)
			}
		}
		time.AfterFunc(time.Duration(random.IntN(80))*time.Millisecond, func() { _ = cmd.Process.Kill() })
		property, acknowledged := fmt.Sprint("urn:group:", round), 0
		for ; ; acknowledged += 2 {
			response, err := http.Post(address+"/sparql", "application/sparql-update", strings.NewReader("INSERT DATA { [] <"+property+"> 1, 2 }"))
			if err != nil {
				break
			}
			if _ = response.Body.Close(); response.StatusCode != http.StatusNoContent {
				t.Fatal(response.Status)
			}
		}
		_ = cmd.Wait() // It was killed.
		if got := c.read()[property]; got != acknowledged && got != acknowledged+2 {
			t.Fatalf("%d triples were acknowledged, and the store has %d", acknowledged, got)
		}
	}
}

// A limit on the size of files fails the same calls as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	c, refused := newCrashLab(t), 0
	for round := range 14 {
		args, after := c.change(round, []changeKind{byLoad, byLoad, inPlaceOfOne, byLoad, inPlaceOfAll}[round%5])
		script := fmt.Sprintf(`ulimit -f %d; exec parley "$@"`, 8+48*round)
		said, err := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, args...)...).CombinedOutput()
		if err != nil {
			if got := c.read(); exitCode(err) != exitBadInput || !bytes.Contains(said, []byte("file too large")) || !maps.Equal(got, c.groups) {
				t.Fatalf("%q: %v: %s turned %v into %v", args, err, said, c.groups, got)
			}
			refused++
			succeed(t, args...)
		}
		if c.groups = c.read(); !maps.Equal(c.groups, after) {
			t.Fatalf("%q left %v, want %v", args, c.groups, after)
		}
	}
	if refused < 2 {
		t.Errorf("only %d changes met the limit", refused)
	}
}
