package querytest

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/internal/model"
	"github.com/parley-reasoner/parley/sparql"
)

var walks = flag.Uint64("walks", 10, "how many random walks of edits to take")

const shopSchema = `@prefix co: <urn:parley:commont#> .
:Good a owl:Class ; rdfs:subClassOf co:Proposition . :Book a owl:Class ; rdfs:subClassOf :Good . :Pen a owl:Class ; rdfs:subClassOf :Good .
:Pay a owl:Class ; rdfs:subClassOf co:Proposition . :about a owl:ObjectProperty . :Rare a owl:Class . :Firm a owl:Class . :owns a owl:ObjectProperty .
:Treasure owl:equivalentClass [ owl:intersectionOf (:Good [ owl:onProperty :about ; owl:someValuesFrom :Rare ]) ] .
:Thanks a owl:Class ; rdfs:subClassOf co:Inform , [ owl:onProperty co:hasContent ; owl:someValuesFrom :Pay ] .
`

// shop returns the triples of a protocol in which goods are asked for, and then delivered or refused.
func shop(n int) []string {
	return strings.Split(strings.ReplaceAll(`:P# co:hasInitialState :a# .
:a# co:hasTransition :t# . :t# co:hasNextState :b# ; co:hasCommAct :ask# . :ask# a co:Request ; co:hasSender :buyer# ; co:hasReceiver :seller# ; co:hasContent :good# .
:b# co:hasTransition :u# . :u# co:hasNextState :c# ; co:hasCommAct :yes# . :yes# a co:Accept ; co:hasSender :seller# ; co:hasReceiver :buyer# ; co:inReplyTo :ask# .
:c# co:hasTransition :v# . :v# co:hasNextState :d# ; co:hasCommAct :give# . :give# a co:Inform ; co:hasSender :seller# ; co:hasReceiver :buyer# ; co:hasContent :gift# .
:d# co:hasTransition :w# . :w# co:hasNextState :e# ; co:hasCommAct :Thanks ; co:hasSender :buyer# ; co:hasReceiver :seller# .
:good# a :Good . :gift# :about :thing# . :e# a co:FinalState .`, "#", fmt.Sprint(n)), "\n")
}

func shops(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintln(&text, strings.Join(shop(i), "\n"))
	}
	return shopSchema + text.String()
}

// Each of these is asserted or retracted, for the protocol # and some other, @.
var (
	factEdits = strings.Split(`:gift# a :Book .
:gift# a :Good .
:good# a :Pen .
:good# a :Treasure .
:thing# a :Rare .
:good# :about :thing@ .
:collector# :collects :thing@ .
:collector# a :Snob .
:thing# owl:sameAs :thing@ .
:seller# owl:sameAs :dealer# .
:gift# owl:sameAs :present@ .
:present# a :Book .
:b# co:hasTransition :no# . :no# co:hasNextState :e# ; co:hasCommAct :refuse# . :refuse# a co:Reject ; co:hasSender :seller# ; co:hasReceiver :buyer# ; co:inReplyTo :ask# .
:d# co:hasTransition :again# . :again# co:hasNextState :a# ; co:hasCommAct :give# .
:a# co:hasTransition :over#to@ . :over#to@ co:hasNextState :c@ ; co:hasCommAct :yes@ .
:a# co:hasFluent :good@ .
:c# co:hasFluent :gift@ .
:give# co:terminates :good# .
:Q# co:hasInitialState :b@ .
:R# :begins :c@ .
:b# a co:FinalState .
:seller# a :Firm .
:boss# :owns :seller@ .
:boss# a :Strict .
:boss# :fines :fine@ .
:fine# a :Pen .
:fine# a :Pay .
<http://elsewhere.org/seller#> :near :nothing@ .
<http://elsewhere.org/Good> :near :nothing# .
:b# rdfs:comment "a state" .
:stranger# :knows :stranger@ .
:stranger# :knows :a@ .
:stranger# owl:sameAs :alias@ .
:stranger# rdfs:label "Good" .
:stranger# a :Snob .`, "\n")
	schemaEdits = []string{":Pen rdfs:subClassOf :Book .", ":Good rdfs:subClassOf :Treasure .", ":about rdfs:range :Rare .", ":of owl:inverseOf :about ."}
	ruleEdits   = []string{
		"[strict] co:Accept(?a) ^ co:hasSender(?a, ?s) ^ :owns(?b, ?s) ^ :Strict(?b) ^ :fines(?b, ?f) -> co:initiates(?a, ?f)",
		"[firm] co:Inform(?a) ^ co:hasSender(?a, ?s) ^ :Firm(?s) ^ co:hasCommAct(?t, ?a) ^ co:hasTransition(?x, ?t) ^ co:hasFluent(?x, ?f) ^ co:Commitment(?f) -> co:terminates(?a, ?f)",
		"[watch] :knows(?x, ?s) ^ co:hasTransition(?s, ?t) ^ co:hasNextState(?t, ?n) ^ co:hasFluent(?n, ?f) -> :watches(?x, ?f)",
		"[starts] co:initiates(?a, ?f) ^ co:hasSender(?a, ?s) -> :starts(?s, ?f)",
	}
)

const editedSchema = `:Snob rdfs:subClassOf [ owl:onProperty :collects ; owl:allValuesFrom :Rare ] . :begins rdfs:subPropertyOf co:hasInitialState .
:Strict a owl:Class . :fines a owl:ObjectProperty . :knows a owl:ObjectProperty . :watches a owl:ObjectProperty . :starts a owl:ObjectProperty .
`

// editor makes random edits to a few protocols, and can read the result afresh.
type editor struct {
	*testing.T
	random        *rand.Rand
	r             *reasoner.Reasoner
	stated, rules map[string]bool
	log           []string
}

const editedShops = 3

func newEditor(t *testing.T, seed uint64) *editor {
	e := &editor{T: t, random: rand.New(rand.NewPCG(seed, 1)), stated: map[string]bool{}, rules: map[string]bool{}}
	e.r = e.afresh()
	if seed%2 == 1 {
		e.toggleRule(ruleEdits[seed/2%uint64(len(ruleEdits))])
	}
	return e
}

func (e *editor) afresh() *reasoner.Reasoner {
	r := read(e, shops(editedShops)+editedSchema+strings.Join(slices.Sorted(maps.Keys(e.stated)), "\n"), reasoner.Options{})
	var rules reasoner.Transaction
	for _, rule := range slices.Sorted(maps.Keys(e.rules)) {
		rules.AddRules(rule)
	}
	must(r.Commit(e.Context(), &rules))(e)
	return r
}

func toggle(set map[string]bool, key string) (isOn bool) {
	if set[key] {
		delete(set, key)
		return false
	}
	set[key] = true
	return true
}

func (e *editor) toggleRule(rule string) {
	var change reasoner.Transaction
	if toggle(e.rules, rule) {
		change.AddRules(rule)
	} else {
		change.RemoveRules(rule[1:strings.Index(rule, "]")])
	}
	e.log = append(e.log, rule)
	must(e.r.Commit(e.Context(), &change))(e)
}

func (e *editor) edit() {
	pick := func(list []string) string { return list[e.random.IntN(len(list))] }
	text := pick(factEdits)
	switch n := e.random.IntN(30); {
	case n == 0:
		e.toggleRule(pick(ruleEdits))
		return
	case n == 1:
		text = pick(schemaEdits)
	case n < 8 && len(e.stated) > 0:
		text = pick(slices.Sorted(maps.Keys(e.stated)))
	}
	if !e.stated[text] {
		text = strings.NewReplacer("#", fmt.Sprint(e.random.IntN(editedShops)), "@", fmt.Sprint(e.random.IntN(editedShops))).Replace(text)
	}
	verb := map[bool]string{true: "INSERT", false: "DELETE"}[toggle(e.stated, text)]
	e.log = append(e.log, verb+" "+text)
	update(e, e.r, verb+" DATA {"+text+"}")
}

// seen returns the facts without blank nodes, and how many branches each protocol has.
func seen(t testing.TB, r *reasoner.Reasoner) []string {
	s := snapshot(t, r)
	return slices.Concat(rows(t, s, "SELECT * { ?s ?p ?o FILTER (!isBlank(?s) && !isBlank(?o)) }"), rows(t, s, "SELECT * { ?p report:branchCount ?n }"))
}

func TestCarriedFluentsAgreeWithReadingAfresh(t *testing.T) {
	for seed := range *walks {
		e := newEditor(t, seed)
		for range 25 {
			if e.edit(); e.random.IntN(4) == 0 {
				continue
			}
			if diff := cmp.Diff(seen(t, e.afresh()), seen(t, e.r)); diff != "" {
				t.Fatalf("seed %d, after\n%s\n(-afresh +updated):\n%s", seed, strings.Join(e.log, "\n"), diff)
			}
		}
	}
}

func explored(r *reasoner.Reasoner) (nodes int, hasModel bool) {
	sizes := r.Stats().Sizes
	at := slices.IndexFunc(sizes, func(s reasoner.Size) bool { return s.Name == "nodes" })
	return sizes[max(at, 0)].Count, at >= 0
}

func TestOnlyAffectedProtocolsAreExploredAgain(t *testing.T) {
	const nodesEach, none = 5, -1
	r := read(t, shops(10)+editedSchema, reasoner.Options{})
	snapshot(t, r)
	for _, c := range []struct {
		data      string
		protocols int
	}{
		{":ann :knows :bob , :a1 . :ann owl:sameAs :anne . :b1 rdfs:comment 'a state'", none},
		{":gift3 a :Book", 1},
		{":ann :collects :thing4 , :thing5", none},
		{":ann a :Snob", 2},
		{":seller6 owl:sameAs :dealer", 1},
		{strings.Join(shop(10), " "), 1},
		{":Pen rdfs:subClassOf :Book", 11},
	} {
		update(t, r, "INSERT DATA {"+c.data+"}")
		snapshot(t, r)
		if nodes, hasModel := explored(r); hasModel != (c.protocols != none) || hasModel && nodes != nodesEach*c.protocols {
			t.Errorf("%s: %d nodes, acts read: %t; want %d protocols explored", c.data, nodes, hasModel, c.protocols)
		}
	}
}

func TestWarningsAreCarriedOver(t *testing.T) {
	r := read(t, shops(2)+":e0 co:hasTransition [ co:hasNextState :e0 ; co:hasCommAct :mumble ] . :mumble a co:Inform ; co:hasSender :buyer0 ; co:hasReceiver :seller0 .", reasoner.Options{})
	snapshot(t, r)
	for _, c := range [][2]string{{":ann :knows :bob", " mumble has no"}, {":gift1 a :Book", " mumble has no"}, {"<urn:other:mumble> a :Pen", " :mumble has no"}} {
		update(t, r, "INSERT DATA {"+c[0]+"}")
		if snapshot(t, r); !strings.Contains(r.Remarks().Error(), c[1]) {
			t.Errorf("after %s: %v", c[0], r.Remarks())
		}
	}
}

func TestFactsThatOnlyARuleLeadsTo(t *testing.T) {
	r := read(t, shops(2)+":Alarm a owl:Class . :fine a :Pay .", reasoner.Options{})
	var rule reasoner.Transaction
	rule.AddRules(":Alarm(?x) ^ co:Accept(?a) -> co:initiates(?a, :fine)")
	must(r.Commit(t.Context(), &rule))(t)
	const query = "SELECT DISTINCT ?s { VALUES ?s { :c0 :c1 } ?s co:hasFluent [ a :Pay ] }"
	expect(t, r, query)
	update(t, r, "INSERT DATA { :bell a :Alarm }")
	expect(t, r, query, "c0", "c1")
	update(t, r, "DELETE DATA { :bell a :Alarm }")
	expect(t, r, query)
}

func TestEditsKeepNoOldModelAlive(t *testing.T) {
	r := read(t, shops(3), reasoner.Options{})
	first := weak.Make(snapshot(t, r))
	model := weak.Make(must(r.Protocols(t.Context()))(t)[0].(*model.Protocol).Model())
	for _, data := range []string{":ann :knows :bob", ":gift1 a :Book", ":bob :knows :ann"} {
		update(t, r, "INSERT DATA {"+data+"}")
		snapshot(t, r)
	}
	if runtime.GC(); first.Value() != nil || model.Value() != nil {
		t.Error("the first snapshot or its model is still in use")
	}
	runtime.KeepAlive(r)
}

func TestFluentsAreQueriedBesideUpdates(t *testing.T) {
	r := read(t, shops(3), reasoner.Options{})
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for range 30 {
				s, err := r.Snapshot(t.Context())
				if err != nil {
					t.Error(err)
					return
				}
				// The goods are owed at the end just if the gift is not known to be one.
				answer, err := solve(t, s, `SELECT * { :P1 report:branchCount 1 { :gift1 a :Book } UNION { :e1 co:hasFluent [ a co:Commitment ] } }`, sparql.Options{})
				if err != nil || len(answer.Rows) != 1 {
					t.Errorf("got %v, %v; want one row", answer, err)
				}
			}
		})
	}
	for n := range 40 {
		update(t, r, fmt.Sprintf([]string{"INSERT DATA { :gift1 a :Book . :x :n %d }", "INSERT DATA { :x :n %d }", "DELETE DATA { :gift1 a :Book . :x :n %d }"}[n%3], n))
		snapshot(t, r)
	}
	readers.Wait()
}

// BenchmarkFluentsAfterUpdate times one update and the next snapshot, with 1,000 protocols.
func BenchmarkFluentsAfterUpdate(b *testing.B) {
	for name, text := range map[string]string{"small": shops(1000), "menus": menus(1000)} {
		r := read(b, text, reasoner.Options{})
		snapshot(b, r)
		for _, c := range [][2]string{{"none", ":ann :knows :bob"}, {"one", ":gift7 a :Book"}, {"all", ":Pen rdfs:subClassOf :Book"}} {
			b.Run(name+"/"+c[0], func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					update(b, r, []string{"INSERT", "DELETE"}[n%2]+" DATA {"+c[1]+"}")
					snapshot(b, r)
				}
				update(b, r, "DELETE DATA {"+c[1]+"}")
			})
		}
	}
}

// menus is shops in which the buyer may go on to ask for more things, which are given in any order.
func menus(n int) string {
	var text strings.Builder
	for i := range n {
		for _, class := range []string{"Good", "Book", "Pen", "Treasure"} {
			fmt.Fprintf(&text, `:e%[1]d co:hasTransition [ co:hasNextState :e%[1]d ; co:hasCommAct [ a co:Commissive ; %[3]s ; co:hasContent [ a :%[2]s ] ] ] ,
				[ co:hasNextState :e%[1]d ; co:hasCommAct [ a co:Inform ; %[3]s ; co:hasContent [ a :%[2]s ] ] ] .`,
				i, class, fmt.Sprintf("co:hasSender :seller%d ; co:hasReceiver :buyer%[1]d", i))
		}
	}
	return shops(n) + text.String()
}
