package machine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func TestLibraryHasNoMistakes(t *testing.T) {
	names := reasoner.FIPAProtocols()
	if len(names) != 11 {
		t.Errorf("the library is %v", names)
	}
	if found := must(open(t, names...).Check(t.Context()))(t); found.Count(finding.Error)+found.Count(finding.Warning) > 0 {
		t.Error(found)
	}
}

func TestEitherPartyMayFailToUnderstandAtAnyPoint(t *testing.T) {
	for _, name := range reasoner.FIPAProtocols() {
		m := machineOf(t, open(t, name))
		for _, s := range m.States[1:] {
			var senders []string
			for _, n := range s.Out {
				if x := m.Transitions[n]; x.Takes("not-understood") && len(m.States[x.To].Out) == 0 {
					senders = append(senders, x.Sender.Text)
				}
			}
			if slices.Sort(senders); len(s.Out) > 0 && !slices.Equal(senders, []string{"initiator", "participant"}) {
				t.Errorf("in %s, %s takes not-understood from %v", name, s.Name, senders)
			}
		}
	}
}

func TestAgreeIsOptionalWhereFIPASaysSo(t *testing.T) {
	for name, optional := range map[string]bool{"request": true, "query": true, "subscribe": true, "request-when": false, "brokering": false, "recruiting": false} {
		branches := must(open(t, "fipa-"+name).Traces(t.Context(), "", protocol.TraceOptions{}))(t)[0].Branches
		if slices.ContainsFunc(branches, func(b protocol.Branch) bool { return b.Acts[1] == "inform" }) != optional {
			t.Errorf("in fipa-%s, agree should be optional: %v", name, optional)
		}
	}
}

func TestABrokerRelaysAnyReplyAsNews(t *testing.T) {
	r := open(t, "fipa-brokering")
	m := machineOf(t, r)
	for reply := range strings.FieldsSeq("inform inform-ref agree refuse propose accept-proposal failure") {
		takers := slices.DeleteFunc(slices.Clone(m.Transitions), func(x model.Transition) bool { return m.States[x.From].Name != "proxied" || !x.Takes(reply) })
		if len(takers) != 1 {
			t.Errorf("%d transitions relay %s", len(takers), reply)
		}
	}
	if all := traces(t, r); !slices.Contains(all, "accept(participant,initiator,proxy) inform result(proxy)") {
		t.Errorf("no trace has a relayed reply: %q", all)
	}
}

func TestAFileComesBeforeTheLibrary(t *testing.T) {
	t.Chdir(folder(t, "fipa-request", acre("mine", "s t inform")))
	expect(t, traces(t, open(t, "fipa-request")), "inform")
}

// relationRows returns a row for each ordered pair of the library that is related at all.
func relationRows(t testing.TB) (rows []string) {
	names := reasoner.FIPAProtocols()
	r := open(t, names...)
	for _, left := range names {
		for _, right := range names {
			result := must(r.Compare(t.Context(), left, right, compare.Options{}))(t)
			if len(result.Undecided) > 0 {
				t.Errorf("%s to %s is undecided", left, right)
			}
			if within := result.Outcomes.Within[0]; left != right && (len(result.Strongest) > 0 || within != "") {
				rows = append(rows, fmt.Sprintf("| `%s` | `%s` | %s | %s |", left, right, strings.Trim(fmt.Sprint(result.Strongest), "[]"), within))
			}
		}
	}
	return rows
}

func TestManualShowsEveryRelation(t *testing.T) {
	var shown []string
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(sharedtest.Root(), "docs", "protocol-files.md")))(t))) {
		if cells := strings.Split(line, "|"); len(cells) == 7 && strings.HasPrefix(cells[1], " `fipa-") {
			shown = append(shown, strings.Join(cells[:5], "|")+"|")
		}
	}
	slices.Sort(shown)
	expect(t, shown, slices.Sorted(slices.Values(relationRows(t)))...)
}

func BenchmarkAllPairs(b *testing.B) {
	for b.Loop() {
		relationRows(b)
	}
}

func TestStatesHaveTheFluentsOfTheTraces(t *testing.T) {
	for _, name := range reasoner.FIPAProtocols() {
		r := open(t, name)
		var text strings.Builder
		if err := syntax.NTriples.Write(&text, must(r.Materialize(t.Context(), reasoner.MaterializeOptions{}))(t)); err != nil {
			t.Fatal(err)
		}
		for f := range strings.FieldsSeq(strings.Join(traces(t, open(t, name)), " ")) {
			if !strings.Contains(text.String(), `"`+f+`"`) {
				t.Errorf("no state of %s has %s", name, f)
			}
		}
	}
}
