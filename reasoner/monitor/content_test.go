package monitor_test

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/temporal"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
	sparql "github.com/parley-reasoner/parley/sparql/parse"
)

const prefixes = `@prefix : <urn:x#> . @prefix co: <urn:parley:commont#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . `

// shop has three protocols that start alike. Card is paid by card, and Flexible may be cancelled.
func shop(t *testing.T) string {
	t.Helper()
	return file(t, "shop.ttl", prefixes+`
		:Bill rdfs:subClassOf co:Command . :Payment rdfs:subClassOf co:Proposition . :ByCard rdfs:subClassOf :Payment .
		:Defect rdfs:subClassOf co:Proposition .
		:bill a :Bill . :payment a :Payment . :byCard a :ByCard .
		:ask a co:Request ; co:hasSender :shop ; co:hasReceiver :buyer ; co:hasContent :bill .
		:yes a co:Accept ; co:hasSender :buyer ; co:hasReceiver :shop ; co:inReplyTo :ask .
		:stop a co:Cancel ; co:hasSender :shop ; co:hasReceiver :buyer ; co:inReplyTo :ask .
		:pay a co:Responsive ; co:hasSender :buyer ; co:hasReceiver :shop ; co:hasContent :payment ; co:inReplyTo :ask .
		:swipe a co:Responsive ; co:hasSender :buyer ; co:hasReceiver :shop ; co:hasContent :byCard ; co:inReplyTo :ask .
		:Plain co:hasInitialState :p0 . :p0 co:hasTransition [ co:hasCommAct :ask ; co:hasNextState :p1 ] .
		:p1 co:hasTransition [ co:hasCommAct :yes ; co:hasNextState :p2 ] .
		:p2 co:hasTransition [ co:hasCommAct :pay ; co:hasNextState :p3 ] . :p3 a co:FinalState .
		:Card co:hasInitialState :c0 . :c0 co:hasTransition [ co:hasCommAct :ask ; co:hasNextState :c1 ] .
		:c1 co:hasTransition [ co:hasCommAct :swipe ; co:hasNextState :c2 ] . :c2 a co:FinalState .
		:Flexible co:hasInitialState :f0 . :f0 co:hasTransition [ co:hasCommAct :ask ; co:hasNextState :f1 ] .
		:f1 co:hasTransition [ co:hasCommAct :stop ; co:hasNextState :f2 ] . :f2 a co:FinalState .`)
}

func only(protocol string) monitor.Options { return monitor.Options{Protocols: []string{protocol}} }

func TestAnotherContentOfTheOntologyDoesNotFit(t *testing.T) {
	play(t, openWith(t, only("Plain"), shop(t)), `
		request s b Defect => unmatched: Defect names a content
		request s b payment(10) id=asks-for-the-answer => started asks-for-the-answer p1
		agree b s Defect id=asks-for-the-answer => failed asks-for-the-answer p1: Defect names a content
		request s b unknown(1) id=c => started c p1
		agree b s bill => advanced c p2
		inform b s Defect => unmatched
		inform b s byCard(10) => ended c p3`)
	for content, want := range map[string]string{"byCard": "ended c c2", "Payment": "ended c c2", "swipe": "ended c c2", "payment": "failed c c1", "Defect": "failed c c1"} {
		same(t, outline(say(t, openWith(t, only("Card"), shop(t)), "request s b id=c", "inform b s id=c "+content)), want)
	}
}

func TestAnInformThatNamesAnActConfirmsNoCancel(t *testing.T) {
	for content, want := range map[string]string{"byCard": "ended c c2", "swipe": "ended c c2", "done": "cancelled c c1"} {
		for _, id := range []string{"", " id=c"} {
			same(t, outline(say(t, openWith(t, only("Card"), shop(t)), "request s b id=c", "cancel s b"+id, "inform b s "+content+id)), want)
		}
	}
}

func TestTheCancelExchangeCanBeTurnedOff(t *testing.T) {
	play(t, openWith(t, monitor.Options{NoCancelExchange: true}, shop(t)), `
		request s b id=c protocol=Card => started c c1
		cancel s b id=c => failed c c1: cancel is not expected
		request s b id=f protocol=Flexible => started f f1
		cancel s b id=f => ended f f2
		inform b s id=f => unmatched f: own transition gets no answer`)
}

func TestRivalProtocolsAreNamedWithTheCure(t *testing.T) {
	m := open(t, shop(t), acre(t, "p", "s0 request ?a ?b ? s1"))
	play(t, m, `
		request s b id=c => ambiguous c: Card, Flexible, Plain or t_p_1; name one in the message's protocol slot
		agree b s id=c => unmatched c: no conversation has its id`)
	const opening = "request from ?shop to ?buyer, with protocol "
	same(t, texts(open(t, shop(t)).Expected("")), []string{opening + "Card", opening + "Flexible", opening + "Plain"})
	same(t, texts(openWith(t, only("Card"), shop(t)).Expected("")), []string{"request from ?shop to ?buyer"})
}

func TestAConstraintThatCannotFireIsRefused(t *testing.T) {
	pricing := acre(t, "pricing", "s0 request ?a ?b price(?item) s1")
	for constraint, want := range map[string]string{
		`never now message(_, request, b, s)`:                                "message takes 5 arguments, not 4",
		`after open eventually close during ended`:                           "ended takes 2 arguments, not 0",
		`never now initated(_, _)`:                                           "write initiated(Conversation, Fluent)",
		`never count(hlods(_, _)) > 1`:                                       "write holds(",
		`prevent(mesage(_, _, _, _, _)) when true`:                           "write message(",
		`never ended(_, canceled)`:                                           "no outcome canceled: write cancelled",
		`never started(_, plain)`:                                            `no protocol plain: write "Plain"`,
		`never started(_, Plain)`:                                            `write "Plain" for the name`,
		`never holds(_, C(_, _, bill))`:                                      `content bill: write "Bill"`,
		`never holds(_, CC(_, _, accept(_, _, "Bil"), _))`:                   `write "Bill"`,
		`never holds(_, C(_, "Bill"))`:                                       "C takes 3 arguments, not 2",
		`never holds(_, C(_, _, price(apple)))`:                              "write price(_)",
		`never holds(_, C(_, _, Bill))`:                                      `write "Bill" for the name`,
		`never message(_, _, _, _, Defect)`:                                  `write "Defect" for the name`,
		`never bad. bad :- terminated(_, C(_, _, "Nothing"))`:                `content "Nothing"`,
		`never holds(_, C(_, _, price(_)))`:                                  "",
		`never holds(C, CC(D, _, accept(D, _, What), What))`:                 "",
		`never (external started(engine), internal hold(a, b), start(a, b))`: "",
		`never ended(x). ended(X) :- done(X)`:                                "",
	} {
		_, err := reasoner.OpenMonitor(t.Context(), []string{shop(t), pricing, file(t, "c.ltl", "\nc: "+constraint+".")}, monitor.Options{})
		fault, refused := errors.AsType[*rdf.SyntaxError](err)
		if want == "" && err != nil || want != "" && (!refused || fault.Line != 2 || !strings.Contains(fault.Message, want)) {
			t.Errorf("%s\ngot %v, want %q", constraint, err, want)
		}
	}
	if _, err := reasoner.OpenMonitor(t.Context(), []string{discharged}, monitor.Options{}); err == nil || !strings.Contains(err.Error(), "give a protocol too") {
		t.Errorf("fluents without a protocol give %v", err)
	}
}

func TestCommonVariablesAreNoNamesInFIPAsProtocols(t *testing.T) {
	for name := range strings.FieldsSeq("Content Proposal Request Result What P") {
		open(t, append(reasoner.FIPAProtocols(), file(t, "c.ltl", "never holds(_, C(_, _, "+name+"))."))...)
	}
}

func TestTheSummaryNotesWhatAConstraintNeverMet(t *testing.T) {
	for constraint, want := range map[string]string{
		`never holds(_, C(buyer, s, _))`:             "1:10: buyer is a role",
		`never message(_, _, bb, _, _)`:              "the log has no agent bb",
		`never message(_, requets, _, _, _)`:         "no message has the performative requets",
		`never message(_, _, _, _, bill(_, _))`:      "no message has the content bill(_, _)",
		`never opne(_)`:                              "the log has no event opne(_)",
		`never started(_, "Card")`:                   "Card is not among the protocols that are followed",
		`never holds(_, "ByCard")`:                   `no fluent with the content "ByCard"`,
		`after open(window) never holds(_, _)`:       "c was never checked",
		`never message(_, inform, b, s, bill(_))`:    "",
		`after open(D) never (open(D), D = unheard)`: "",
	} {
		m := openWith(t, only("Plain"), shop(t), file(t, "c.ltl", "c: "+constraint+"."))
		say(t, m, "request s b bill(10)", "agree b s")
		must(m.ReportEvent(t.Context(), message.Event{Term: term.New("open", term.Const("door"))}))
		if notes := m.Summary().Notes; len(notes) != min(len(want), 1) || !strings.Contains(strings.Join(notes, ""), want) {
			t.Errorf("%s\ngot %q, want %q", constraint, notes, want)
		}
	}
}

func TestTheSummaryCountsWhatIsPending(t *testing.T) {
	m := open(t, "fipa-request", discharged, file(t, "c.ltl", `owed: after started(C, _) eventually ended(C, _).`))
	say(t, m, "request a b id=1", "agree b a id=1", "request a b id=2", "agree b a id=2", "request a b id=3", "agree b a id=3", "inform b a id=3")
	same(t, m.Summary().Pending, []temporal.Pending{{Constraint: "discharged", Instances: 2}, {Constraint: "owed", Instances: 2}})
	same(t, outline(must(m.Finish())), "violation 1; violation 2")
	same(t, m.Summary().Pending, []temporal.Pending{{Constraint: "discharged", Instances: 2}})
}

func TestAReasonerMayChangeWhileItsMonitorRuns(t *testing.T) {
	r := must(reasoner.Open(t.Context(), []string{shop(t)}, reasoner.Options{}))
	m := must(r.Monitor(t.Context(), nil, only("Card")))
	same(t, slices.Contains(r.Stats().Sizes, reasoner.Size{Name: "protocols", Count: 3}), true)
	var editing sync.WaitGroup
	editing.Go(func() {
		const edit = `INSERT DATA { <urn:x#Defect> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:x#ByCard> }`
		must(r.Update(t.Context(), must(sparql.Update(edit, sparql.Options{})), reasoner.UpdateOptions{}))
		must(r.Protocols(t.Context()))
	})
	same(t, outline(say(t, m, "request s b id=c", "cancel s b", "inform b s")), "cancelled c c1")
	editing.Wait()
	log := []string{"request s b id=d", "inform b s Defect id=d"}
	same(t, outline(say(t, m, log...)), "failed d c1")
	same(t, outline(say(t, must(r.Monitor(t.Context(), nil, only("Card"))), log...)), "ended d c2")
}

func TestTheManualListsThePerformativesOfEachClass(t *testing.T) {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../../docs/messages.md"))), "| An act of the class |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows, quoted := strings.Split(table, "\n")[2:], regexp.MustCompile("`([^`]+)`")
	fipa := strings.Fields(`accept-proposal agree cancel cfp confirm disconfirm failure inform inform-if inform-ref not-understood propagate
		propose proxy query-if query-ref refuse reject-proposal request request-when request-whenever subscribe`)
	for _, row := range rows {
		classes, listed, _ := strings.Cut(row[1:], "|")
		for _, class := range quoted.FindAllStringSubmatch(classes, -1) {
			m := open(t, file(t, "p.ttl", prefixes+`:P co:hasInitialState :s0 . :s0 co:hasTransition [ co:hasNextState :s1 ; co:hasCommAct :ask ] .
				:ask a co:Request ; co:hasSender :B ; co:hasReceiver :A ; co:hasContent :x . :s1 co:hasTransition [ co:hasNextState :s2 ; co:hasCommAct
				[ a co:`+class[1]+` ; co:hasSender :A ; co:hasReceiver :B ; co:hasContent :x ; co:inReplyTo :ask ] ] .`))
			for i, performative := range append(fipa, strings.ToLower(class[1])) {
				id := " id=" + strconv.Itoa(i)
				kind := say(t, m, "request b a"+id, performative+" a b"+id)[0].Kind
				want := strings.Contains(listed, "`"+performative+"`") || performative == strings.ToLower(class[1])
				if fits := kind == monitor.Advanced || kind == monitor.Ended; fits != want {
					t.Errorf("%s for %s is %s", performative, class[1], kind)
				}
			}
		}
	}
	same(t, len(rows), 7)
}
