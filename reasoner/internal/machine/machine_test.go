package machine_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/internal/machine"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

func TestFromStates(t *testing.T) {
	r := read(t, acre("p", "s w1 request", "w1 w2 agree", "w2 done inform", "/w./ failed FAILURE", "? stopping cancel", "stopping stopped inform"))
	expect(t, arcs(machineOf(t, r)), "s request w1", "stopping inform stopped",
		"w1 agree w2", "w1 cancel stopping", "w1 failure failed", "w2 cancel stopping", "w2 failure failed", "w2 inform done")
}

func TestContents(t *testing.T) {
	for want, lines := range map[string][]string{
		"price(apple,?) quote([1,?],f(g))": {`s t inform ?a ?b price("apple",??p)`, "t u inform ?a ?b quote([1,?x],f(g))"},
		"confirm failure(x)":               {"s t confirm ?a ?b ?x", "t u failure ?a ?b x"},
		"accept(b,a,job) result(job)":      {"s t request ?a ?b job", "t u agree ?b ?a ok", "u v inform ?b ?a"},
		"not(result(query-if))":            {"s t query_if ?a ?b", "t u disconfirm ?b ?a"},
		"result(achieve)":                  {"s t achieve", "t u tell"},
		"C(bank,a,x) accept(bank,a,x)":     {"s t request ?a bank x", "t u agree ? ??a"},
	} {
		expect(t, traces(t, read(t, acre("p", lines...))), want)
	}
}

// Leaving out senders and receivers changes no trace, where the messages around tell who they are.
func TestUnnamedPartiesFollowFromThePath(t *testing.T) {
	for _, lines := range [][]string{
		{"s t request ?a ?b", "t u agree [?b ?a]", "t r refuse [?b ?a]", "u v inform [?b ?a]", "u w cancel [?a ?b]"},
		{"s t cfp ?a ?b", "t u propose [?b ?a]", "u v accept-proposal [?a ?b]", "v w inform [?b ?a]", "u t cfp ?a ?b"},
		{"s t request [?a ?b]", "t u agree ?b ?a", "u v failure [?b ?a]"},
		{"s t request ?a ?b", "t u request ?b ?c x", "u v agree ?c [?b]", "v w inform [?c ?b]", "w x inform ?b ?a"},
		{"s t request ?a ?b", "s u request ?b ?a", "t v agree [?b ?a]", "u v agree [?a ?b]"},
	} {
		text := acre("p", lines...)
		named := strings.NewReplacer("[", "", "]", "").Replace(text)
		unnamed := regexp.MustCompile(`'(\[[^']*|[^']*\])'`).ReplaceAllString(text, "'?'")
		expect(t, traces(t, read(t, unnamed)), traces(t, read(t, named))...)
	}
	// Here the answer could be either party's.
	expect(t, traces(t, read(t, acre("p", "s t request ?a ?b", "s t request ?b ?a", "t u inform"))),
		"CC(a,b,accept(a,b,request),request) inform", "CC(b,a,accept(b,a,request),request) inform")
}

func TestPatternsAreReadAsACREReadsThem(t *testing.T) {
	for _, c := range [][3]string{
		{"hello world", "hello world", "hello"},
		{"Is it open (today)?", "Is it open (today)?", "open"},
		{"say(hello world, ?to)", "say(hello world, ann)", "say(hello, ann)"},
		{"say(?what)", "say(hello world)", "say(hello, world)"},
		{"f(??, ??)", "f(a, b)", "f(a)"},
		{"(price ?item 10)", "((price apple 10))", "(price apple 11)"},
		{"", "", "x"},
	} {
		pattern := machineOf(t, read(t, strings.Replace(acre("p", "s t inform ?a ?b @"), "@", c[0], 1))).Transitions[0].Content
		for i, text := range c[1:] {
			if _, fits := term.Match(pattern, must(term.Syntax{}.Content(text))(t), nil); fits != (i == 0) {
				t.Errorf("%q against %q: %v", c[0], text, fits)
			}
		}
		if _, fits := term.Match(pattern, term.Term{}, nil); fits != (c[0] == "") {
			t.Errorf("%q against no content: %v", c[0], fits)
		}
	}
}

func strongest(t *testing.T, r *reasoner.Reasoner) string {
	t.Helper()
	return fmt.Sprint(must(r.Compare(t.Context(), "", "", compare.Options{}))(t).Strongest)
}

func TestContentsAreOrdered(t *testing.T) {
	for _, c := range [][3]string{
		{"price(apple,?p)", "price(?item,?p)", "[Z]"},
		{"price(?item,?p)", "price(apple,?p)", "[]"},
		{`price("apple",?)`, "price(apple,??q)", "[E]"},
		{"price(apple,?)", "price(?,apple)", "[]"},
		{"price(a,b)", "price(a)", "[]"},
		{"f([g(1)])", "f([g(?)])", "[Z]"},
	} {
		root := folder(t, "a.acr", acre("p", "s t request ?a ?b "+c[0], "t u inform ?b ?a"), "b.acr", acre("p", "s t request ?b ?a "+c[1], "t u inform ?a ?b"))
		if got := strongest(t, open(t, root)); got != c[2] {
			t.Errorf("%s to %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestVariablesAreRolesInTwoVersions(t *testing.T) {
	root := folder(t, "a.acr", acre("p", "s t request ?a ?b"), "b.acr", acre("p", "s t request ?b ?a"))
	r := must(reasoner.OpenVersions(t.Context(), filepath.Join(root, "a.acr"), filepath.Join(root, "b.acr"), nil, reasoner.Options{}))(t)
	expect(t, []string{strongest(t, r)}, "[E]")
}

func TestRepository(t *testing.T) {
	root := folder(t,
		"repository.xml", `<repository xmlns="http://acre.lill.is"><base>x</base></repository>`,
		"repository/t_order_1.acr", acre("order", "import stop", "import late", "s asked request ?a ?b", "asked done inform ?b ?a"),
		"repository/t_stop_1.acr", acre("stop", "? stopping cancel ?a ?b", "stopping stopped inform ?b ?a"),
		"repository/renamed.ACR", acre("late", "import stop", "^asked failed failure ?b ?a"))
	for _, path := range []string{root, filepath.Join(root, "repository.xml"), filepath.Join(root, "repository", "t_order_1.acr")} {
		r := open(t, path)
		if all := must(r.Protocols(t.Context()))(t); len(all) != 1 {
			t.Fatalf("%s has %d protocols", path, len(all))
		}
		m := machineOf(t, r)
		expect(t, arcs(m), "asked cancel stopping", "asked failure failed", "asked inform done", "s request asked", "stopping inform stopped")
		if m.Name != "t_order_1" || !slices.Contains(m.Names, "order") {
			t.Errorf("names: %v", m.Names)
		}
	}
}

func TestImportsMayFormACycleButNotLeaveTheFolder(t *testing.T) {
	root := folder(t, "in/a.acr", acre("a", "import b", "s t request"), "in/b.acr", acre("b", "import a", "t u inform"),
		"in/c.acr", acre("c", "import x/../../out", "s t request"), "out_1.acr", acre("out", "t u inform"))
	expect(t, arcs(machineOf(t, open(t, filepath.Join(root, "in", "a.acr")))), "s request t", "t inform u")
	c := []string{filepath.Join(root, "in", "c.acr")}
	if _, err := reasoner.Open(t.Context(), c, reasoner.Options{}); err == nil || !strings.Contains(err.Error(), "was not found") {
		t.Errorf("got %v", err)
	}
	expect(t, arcs(machineOf(t, must(reasoner.Open(t.Context(), c, reasoner.Options{IgnoreMissingImports: true}))(t))), "s request t")
}

func scxml(states string) string { return "<scxml>\n" + states + "</scxml>" }

func TestFaults(t *testing.T) {
	valid := acre("p", "s t request")
	var many []string
	for i := range 600 {
		many = append(many, fmt.Sprintf("s%d s%d inform", i, i+1), "? ^s600 failure")
	}
	for _, c := range [][3]string{
		{acre("p", "s ^t request"), "2:1", `to-state="t" names no state`},
		{acre("p", "s t request", "u t request"), "1:1", `2 start states, such as "s" and "u"`},
		{acre("p", "s t request", "t s inform"), "1:1", "no start state"},
		{acre("p", "s t request ?a ?b f(x"), "2:1", "is no term: expected a comma or )"},
		{strings.Replace(acre("p", "s t request ?a ?b @"), "@", "price ?x", 1), "2:1", "is no term: expected the end"},
		{acre("p", "s t request", "/(/ t inform"), "3:1", "no regular expression"},
		{acre("p", "s t request", "/x/ t inform"), "3:1", "matches the whole name of no state"},
		{acre("p", "import q", "s t request"), "1:", `"t_q_1" was not found`},
		{acre("p", many...), ":1:", "more than 250000 transitions"},
		{strings.Replace(valid, "performative", "recipient", 1), "2:1", "cannot have the attribute recipient"},
		{strings.Replace(valid, "<version>1</version>", "", 1), "1:1", "has no <version>"},
		{valid[:len(valid)-11], "2:", "the file ends"},
		{valid + valid, "2:", "after the end"},
		{`<!DOCTYPE p [<!ENTITY e SYSTEM "other.xml">]>` + strings.Replace(valid, ">p<", ">&e;<", 1), "1:", "external"},
		{scxml(`<state id="1"/> <state id="1"/>`), "2:17", "at line 2 already"},
		{scxml(`<state id="1" final="maybe"/>`), "2:1", "neither yes nor no"},
		{scxml(`<state id="1"><state id="2"/></state>`), "2:15", "cannot hold <state>"},
		{scxml(`<state id="1"><subprotocol name="haggle" from="a"/></state>`), "2:15", `subprotocol "haggle"`},
		{scxml(`<state id="1"><subprotocol name="query"/></state>`), "2:15", "has no from"},
		{scxml(`<state id="1"><subprotocol name="query" from="a" multiple="true"/></state>`), "2:15", "any number of times"},
		{scxml(`<state id="1"><transition performative="x.*" target="1"/></state>`), "2:15", "matches no act"},
		{scxml(`<state id="1"><transition performative="agree" counts-as="x" target="1"/></state>`), "2:15", `counts-as="x" is no act`},
		{scxml(""), "1:1", "has no state"},
	} {
		_, err := reasoner.Read(t.Context(), strings.NewReader(c[0]), "p", reasoner.Options{})
		if _, placed := errors.AsType[*rdf.SyntaxError](err); !placed || !strings.Contains(err.Error(), c[1]) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s … %s", err, c[1], c[2])
		}
	}
}

func TestDeepContentPassesALimit(t *testing.T) {
	text := acre("p", "s t inform ?a ?b "+strings.Repeat("[", 50)+strings.Repeat("]", 50))
	_, err := reasoner.Read(t.Context(), strings.NewReader(text), "p", reasoner.Options{Limits: reasoner.Limits{MaxDepth: 10}})
	if _, isLimit := errors.AsType[*rdf.LimitError](err); !isLimit {
		t.Errorf("got %v", err)
	}
}

func TestAWildcardTakesEveryPerformativeOnce(t *testing.T) {
	m := machineOf(t, read(t, scxml(`<state id="1"><transition performative=".*" from="A" to="B" target="2"/></state><state id="2"/>`)))
	for performative := range strings.FieldsSeq("request subscribe query-ref agree reject-proposal propose cancel confirm failure not-understood tell ask-one sorry") {
		takers := 0
		for _, transition := range m.Transitions {
			if transition.Takes(performative) {
				takers++
			}
		}
		if takers != 1 {
			t.Errorf("%d transitions take %s", takers, performative)
		}
	}
}

func TestOverlaps(t *testing.T) {
	for _, c := range []struct {
		first, second string
		overlap       bool
	}{
		{"inform ?b ?a", "inform ?b ?a f(x)", true},
		{"inform ?b ?a", "tell ?b ?a", true},
		{"inform ?b ?a", "failure ?b ?a", false},
		{"inform ?b ?a", "inform ?a ?b", false},
		{"inform ?b ?a", "inform ?new ?a", true},
		{"inform ??b ?a", "inform ?a ?", true},
		{"inform bank ?a", "inform shop ?a", false},
		{"inform ?b ?a f(x,?)", "inform ?b ?a f(?,y)", true},
		{"inform ?b ?a f(x,y)", "inform ?b ?a f(?v,?v)", false},
		{"inform ?b ?a f(?v,x)", "inform ?b ?a f(y,?v)", true},
		{"inform ?b ?a f(?item,x)", "inform ?b ?a f(y,?item)", false},
		{"inform ?b ?a f(?v,?v)", "inform ?b ?a f(?w,g(?w))", false},
		{"inform ?b ?a f(x)", "inform ?b ?a f(x,y)", false},
	} {
		found := must(read(t, acre("p", "s t request ?a ?b buy(?item)", "t u "+c.first, "t v "+c.second)).Check(t.Context()))(t)
		if found.Has(finding.Overlap) != c.overlap {
			t.Errorf("%s and %s: want %v, got %v", c.first, c.second, c.overlap, found)
		}
	}
}

func TestConvertedFilesAreEquivalentAndHaveTheSameMachine(t *testing.T) {
	odd := acre("été#1", `s é/1 Request ?a bank f("a%b",[])`, "s t inform|cfp ?a ?", "t request .* ?a ?", "request a#b bid ?a ?", "? t failure")
	odd = strings.Replace(odd, "</states>", `<state name="é/1"/></states>`, 1)
	root := folder(t, "odd", odd)
	for _, source := range []string{filepath.Join(root, "odd"), "fipa-auction-dutch"} {
		for _, to := range syntax.All() {
			var text bytes.Buffer
			if notes := must(reasoner.Convert(t.Context(), &text, []string{source}, to, load.Options{}))(t); len(notes) > 0 {
				t.Errorf("%s as %s: %v", source, to, notes)
			}
			converted := filepath.Join(folder(t, "converted", text.String()), "converted")
			expect(t, []string{strongest(t, open(t, source, converted))}, "[E]")
			want, got := machineOf(t, open(t, source)), machineOf(t, open(t, converted))
			if !reflect.DeepEqual(got.States, want.States) || !reflect.DeepEqual(got.Transitions, want.Transitions) {
				t.Errorf("%s as %s:\n got %v\nwant %v", source, to, got, want)
			}
		}
	}
}

func TestActsOfAnOntologyOverlapIfTheySayTheSame(t *testing.T) {
	for content, overlap := range map[string]bool{":Tea": true, ":Coffee": false} {
		found := must(read(t, `@prefix : <urn:x#> . @prefix co: <urn:parley:commont#> .
			:P co:hasInitialState :s . :s co:hasTransition :t1, :t2 .
			:t1 co:hasNextState :u ; co:hasCommAct [ a co:Request ; co:hasSender :a ; co:hasReceiver :b ; co:hasContent [ a :Tea ] ] .
			:t2 co:hasNextState :v ; co:hasCommAct [ a co:Request ; co:hasSender :a ; co:hasReceiver :b ; co:hasContent [ a `+content+` ] ] .`).Check(t.Context()))(t)
		if found.Has(finding.Overlap) != overlap {
			t.Errorf("%s: got %v", content, found)
		}
	}
}

func TestMachineOfAnOntology(t *testing.T) {
	var got []string
	for _, x := range machineOf(t, open(t, filepath.Join(sharedtest.Root(), "fixtures", "loop.ttl"))).Transitions {
		got = append(got, fmt.Sprintln(x.Performatives[0], x.Sender, x.Receiver, x.Content, x.Takes("cfp"), x.Takes("tell"), x.Takes("failure"), x.Topics))
	}
	expect(t, got, "request ?user ?printer ? true false false [PrintJob askToPrint job]\n", "inform ?printer ?user ? false true false [Printed jobDone sayPrinted]\n")
}

func TestCorpus(t *testing.T) {
	branches := map[string]int{
		"contractNet": 4, "dutchAuction": 9, "inform": 1, "iteratedContractNet": 5, "query": 6,
		"request": 3, "request-when": 3, "subscribe": 5, "test_any_performative": 6962,
	}
	root := sharedtest.Path(t, "corpus", "agents", "fipa-machines")
	for _, entry := range must(os.ReadDir(root))(t) {
		path := filepath.Join(root, entry.Name())
		r, err := reasoner.Open(t.Context(), []string{path}, reasoner.Options{})
		switch {
		case entry.Name() == "LICENSE":
		case bytes.Contains(must(os.ReadFile(path))(t), []byte("<subprotocol")):
			if found := must(must(r, err)(t).Check(t.Context()))(t); found.Has(finding.Overlap) || len(traces(t, r)) < len(machine.Library()) {
				t.Errorf("%s: %v", path, found)
			}
		case err != nil:
			t.Error(err)
		case len(traces(t, r)) != branches[entry.Name()]:
			t.Errorf("%s has %d branches, want %d", path, len(traces(t, r)), branches[entry.Name()])
		}
	}
	for _, c := range [][3]string{{"request-when", "request", "[Z]"}, {"contractNet", "iteratedContractNet", "[ER]"}} {
		expect(t, []string{strongest(t, open(t, filepath.Join(root, c[0]), filepath.Join(root, c[1])))}, c[2])
	}
}

func FuzzRead(f *testing.F) {
	f.Add(acre("p", "s t request ?a ?b f(?x,[1])", "/t/ u inform|agree ?b ? ??x", "? v cancel", "t u propose ?b ?a"))
	f.Add(acre("p", "import q", "s t .*"))
	library, _ := new(machine.Translator).Builtin("fipa-propose")
	f.Add(library)
	f.Add(`<scxml><state id="1"><subprotocol name="query|propose" from="a" to="b" proxied_to="c"/></state><state id="2"><subprotocol name="request" from=".*"/></state></scxml>`)
	f.Fuzz(func(t *testing.T, text string) {
		r, err := reasoner.Read(t.Context(), strings.NewReader(text), "p", reasoner.Options{Limits: reasoner.Limits{MaxNodes: 1000}})
		if err != nil || len(r.ProtocolFiles()) == 0 {
			return
		}
		if found, _ := r.Check(t.Context()); found.Has(finding.BadPattern) || found.Has(finding.Inconsistent) {
			t.Errorf("a file that was read has %v", found)
		}
	})
}
