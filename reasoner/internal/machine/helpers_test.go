package machine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

// acre writes a protocol. A line is "import NAME", or "FROM TO PERFORMATIVE [SENDER RECEIVER [CONTENT]]".
// It declares the states that it names, but for those marked with ^.
func acre(name string, lines ...string) string {
	id := func(name string) string {
		return "<namespace>t</namespace><name>" + name + "</name><version>1</version>"
	}
	var imports, transitions string
	var states []string
	for _, line := range lines {
		fields := strings.Fields(line)
		if fields[0] == "import" {
			imports += "<import>" + id(fields[1]) + "</import>"
			continue
		}
		transitions += "\n<transition"
		for i, field := range fields {
			if state := `<state name="` + field + `"/>`; i < 2 && !strings.ContainsAny(field, "?/^") && !slices.Contains(states, state) {
				states = append(states, state)
			}
			attribute := []string{"from-state", "to-state", "performative", "sender", "receiver", "content"}[i]
			transitions += fmt.Sprintf(" %s='%s'", attribute, strings.TrimPrefix(field, "^"))
		}
		transitions += "/>"
	}
	return `<protocol xmlns="http://acre.lill.is">` + id(name) + imports +
		"<states>" + strings.Join(states, "") + "</states><transitions>" + transitions + "</transitions></protocol>"
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func read(t *testing.T, text string) *reasoner.Reasoner {
	t.Helper()
	return must(reasoner.Read(t.Context(), strings.NewReader(text), "p.acr", reasoner.Options{}))(t)
}

func open(t testing.TB, paths ...string) *reasoner.Reasoner {
	t.Helper()
	return must(reasoner.Open(t.Context(), paths, reasoner.Options{}))(t)
}

// folder saves files, each given as a name and a text, and returns where.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(root, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// traces returns each branch's fluents between spaces, sorted.
func traces(t *testing.T, r *reasoner.Reasoner) (all []string) {
	t.Helper()
	for _, b := range must(r.Traces(t.Context(), "", protocol.TraceOptions{Limit: 100_000}))(t)[0].Branches {
		all = append(all, strings.Join(b.Trace, " "))
	}
	slices.Sort(all)
	return all
}

func machineOf(t *testing.T, r *reasoner.Reasoner) *model.Machine {
	t.Helper()
	return must(must(r.Protocols(t.Context()))(t)[0].(*model.Protocol).Machine(t.Context()))(t)
}

// arcs returns "FROM PERFORMATIVE TO" for each transition, sorted.
func arcs(m *model.Machine) (all []string) {
	for _, t := range m.Transitions {
		all = append(all, m.States[t.From].Name+" "+t.Performatives[0]+" "+m.States[t.To].Name)
	}
	slices.Sort(all)
	return all
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
