package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func TestForces(t *testing.T) {
	offer := say("offer", "co:Offer", "B>A", ":Goods")
	take := say("take", "co:Accept", "A>B", ":Goods", "co:inReplyTo :offer")
	checkTraces(t, []traceCase{
		{name: "request", turtle: ask + chain("ask"), want: asked},
		{name: "inquiry", turtle: say("ask", "co:Inquiry", "A>B", ":Time") + chain("ask"), want: asked},
		{name: "accept detaches", turtle: ask + agree + chain("ask", "agree"), want: owed + " " + accepted},
		{name: "reject ends nothing", turtle: ask + refuse + chain("ask", "refuse"), want: asked + " reject(B,A,Time)"},
		{name: "responsive ends the commitment", turtle: ask + agree + answer + chain("ask", "agree", "answer"), want: "Noon " + accepted},
		{name: "responsive ends the request", turtle: ask + answer + chain("ask", "answer"), want: "Noon"},
		{
			name:   "any assertive in reply is responsive",
			turtle: ask + say("tell", "co:Inform", "B>A", ":Noon", "co:inReplyTo :ask") + chain("ask", "tell"), want: "Noon",
		},
		{name: "an assertive in no reply is not", turtle: ask + say("tell", "co:Inform", "B>A", ":Noon") + chain("ask", "tell"), want: asked + " Noon"},
		{name: "commissive", turtle: say("vow", "co:Commissive", "A>B", ":Pay") + chain("vow"), want: "C(A,B,Pay)"},
		{
			name:   "conditional commissive",
			turtle: say("vow", "co:Commissive", "A>B", ":Pay", "co:isConditionedTo [ a :Goods ]") + chain("vow"), want: "CC(A,B,Goods,Pay)",
		},
		{name: "offer", turtle: offer + chain("offer"), want: "CC(B,A,accept(A,B,Goods),Goods)"},
		{
			name:   "an offer in reply ends the request",
			turtle: ask + say("offer", "co:Offer", "B>A", ":Goods", "co:inReplyTo :ask") + chain("ask", "offer"), want: "CC(B,A,accept(A,B,Goods),Goods)",
		},
		{
			name:   "a reply to the acceptance of an offer ends it",
			turtle: offer + take + say("send", "co:Inform", "B>A", ":Parcel", "co:inReplyTo :take") + chain("offer", "take", "send"),
			want:   "Parcel accept(A,B,Goods)",
		},
		{name: "cancel a request", turtle: ask + say("stop", "co:Cancel", "A>B", ":Time") + chain("ask", "stop"), want: ""},
		{name: "cancel a commitment", turtle: ask + agree + say("stop", "co:Cancel", "A>B", ":Time") + chain("ask", "agree", "stop"), want: accepted},
		{
			name:   "once for each receiver",
			turtle: say("ask", "co:Request", "A>B C", ":Time") + agree + chain("ask", "agree"),
			want:   owed + " CC(C,A,accept(C,A,Time),Time) " + accepted,
		},
		{
			name:   "a stated reply counts though its act is not on the branch",
			turtle: ask + say("again", "co:Request", "A>B", ":Time") + answer + chain("again", "answer"), want: "Noon",
		},
	})
}

func TestStandardActs(t *testing.T) {
	var cases []traceCase
	for want, classes := range map[string][]string{
		"CC(B,A,accept(B,A,X),X)": {
			"FIPA-Request", "FIPA-Request-When", "FIPA-Request-Whenever", "FIPA-Subscribe", "FIPA-Query-If", "FIPA-Query-Ref",
			"FIPA-CFP", "FIPA-Propagate", "FIPA-Proxy", "KQML-Ask-If", "KQML-Achieve",
		},
		"accept(A,B,X)":           {"FIPA-Agree", "FIPA-Accept-Proposal"},
		"reject(A,B,X)":           {"FIPA-Refuse", "FIPA-Reject-Proposal"},
		"CC(A,B,accept(B,A,X),X)": {"FIPA-Propose"},
		"":                        {"FIPA-Cancel"},
		"X":                       {"FIPA-Inform", "FIPA-Inform-If", "FIPA-Inform-Ref", "FIPA-Confirm", "KQML-Tell"},
		"not(X)":                  {"FIPA-Disconfirm"},
		"failure(X)":              {"FIPA-Failure"},
		"notUnderstood(X)":        {"FIPA-Not-Understood"},
	} {
		for _, class := range classes {
			cases = append(cases, traceCase{name: class, turtle: say("act", "co:"+class, "A>B", ":X") + chain("act"), want: want})
		}
	}
	subscribe := say("ask", "co:FIPA-Subscribe", "A>B", ":Time") + agree
	reply := func(class string) string {
		return say("reply", class, "B>A", ":Noon", "co:inReplyTo :ask") + chain("ask", "agree", "reply")
	}
	checkTraces(t, append(cases,
		traceCase{name: "news does not end a subscription", turtle: subscribe + reply("co:FIPA-Inform"), want: owed + " Noon " + accepted},
		traceCase{name: "a failure does", turtle: subscribe + reply("co:FIPA-Failure"), want: accepted + " failure(Noon)"},
	))
}

func TestCommitmentRules(t *testing.T) {
	const kinds = ":Cash rdfs:subClassOf :Pay .\n"
	vow := say("vow", "co:Commissive", "A>B", ":Pay")
	when := say("when", "co:Commissive", "B>A", ":Goods", "co:isConditionedTo [ a :Pay ]")
	checkTraces(t, []traceCase{
		{name: "discharge by a subclass", turtle: kinds + vow + say("pay", "co:Inform", "A>B", ":Cash") + chain("vow", "pay"), want: "Cash"},
		{
			name:   "no discharge by a superclass",
			turtle: kinds + say("vow", "co:Commissive", "A>B", ":Cash") + say("pay", "co:Inform", "A>B", ":Pay") + chain("vow", "pay"),
			want:   "C(A,B,Cash) Pay",
		},
		{name: "only the debtor discharges", turtle: vow + say("pay", "co:Inform", "C>B", ":Pay") + chain("vow", "pay"), want: "C(A,B,Pay) Pay"},
		{name: "what held before discharges nothing", turtle: vow + say("pay", "co:Inform", "A>B", ":Pay") + chain("pay", "vow"), want: "C(A,B,Pay) Pay"},
		{name: "anyone may bring a trigger about", turtle: kinds + when + say("pay", "co:Inform", "C>B", ":Cash") + chain("when", "pay"), want: "C(B,A,Goods) Cash"},
		{
			name: "a commitment is a trigger",
			turtle: vow + say("when", "co:Commissive", "B>A", ":Goods",
				"co:isConditionedTo [ a co:Commitment ; co:hasDebtor :A ; co:hasCreditor :B ; co:hasCondition [ a :Pay ] ]") + chain("when", "vow"),
			want: "C(A,B,Pay) C(B,A,Goods)",
		},
		{
			name: "initial fluents",
			turtle: ":s0 co:hasFluent [ a :Open ] , [ a co:Commitment ; co:hasDebtor :A ; co:hasCreditor :B ; co:hasCondition [ a :Pay ] ] .\n" +
				say("pay", "co:Inform", "A>B", ":Pay") + chain("pay"),
			want: "Open Pay",
		},
	})
}

// With many commitments open, a step tries only some of them. The slow path of
// checkTraces tries them all.
func TestManyOpenCommitments(t *testing.T) {
	var model string
	var acts, want []string
	add := func(class, actors, content string, more ...string) {
		acts = append(acts, fmt.Sprint("act", len(acts)))
		model += say(acts[len(acts)-1], class, actors, content, more...)
	}
	for i := range 12 {
		add("co:Commissive", "A>B", fmt.Sprint(":Pay", i))
		add("co:Commissive", "C>B", fmt.Sprint(":Pay", i))
		add("co:Commissive", "B>A", fmt.Sprint(":Goods", i), fmt.Sprintf("co:isConditionedTo [ a :Pay%d ]", i))
		if want = append(want, fmt.Sprintf("C(C,B,Pay%d)", i)); i == 3 || i == 7 {
			want = append(want, fmt.Sprintf("C(B,A,Goods%d)", i))
		} else {
			want = append(want, fmt.Sprintf("C(A,B,Pay%d)", i), fmt.Sprintf("CC(B,A,Pay%d,Goods%[1]d)", i))
		}
	}
	add("co:Inform", "A>B", ":Cash")
	model += ":Cash rdfs:subClassOf :Pay3 , :Pay7 .\n" + chain(acts...)
	want = append(want, "Cash")
	slices.Sort(want)
	checkTraces(t, []traceCase{
		{name: "two are met", turtle: model, want: strings.Join(want, " ")},
		{
			name: "a rule about all of one debtor's", turtle: model + say("quit", "co:FIPA-Failure", "C>B", ":All") + ":s37 co:hasTransition [ co:hasCommAct :quit ; co:hasNextState :end ] .",
			rules: `step:act(?t, ?a) ^ step:performs(?a, ?m) ^ step:Failure(?m) ^ step:sender(?m, ?x) ^ step:before(?t, ?s) ^
				co:hasFluent(?s, ?c) ^ co:commitment(?c, ?x, ?y, ?p) -> co:terminates(?a, ?c)`,
			want: strings.Join(slices.DeleteFunc(want, func(f string) bool { return strings.HasPrefix(f, "C(C,") }), " ") + " failure(All)",
		},
	})
}

func TestBranches(t *testing.T) {
	x, y, z := say("x", "co:Inform", "A>B", ":X"), say("y", "co:Inform", "A>B", ":Y"), say("z", "co:Inform", "A>B", ":Z")
	checkTraces(t, []traceCase{
		{name: "joining paths do not mix", turtle: x + y + z + arcs("a x b", "a y b", "b z c"), want: "X Z | Y Z"},
		{name: "a final state with a way on", turtle: x + y + chain("x", "y") + ":s1 a co:FinalState . :s2 a co:FinalState .", want: "X | X Y"},
		{name: "a cycle through the initial state", turtle: x + y + arcs("a x a", "a y b"), want: "X Y | Y"},
		{
			name:   "a cycle back to initial fluents",
			turtle: x + y + z + arcs("a x b", "b z a", "a y c") + ":a co:hasFluent [ a :W ] .", want: "W X Y Z | W Y",
		},
	})
}

func TestSteps(t *testing.T) {
	all, err := open(t, ask+agree+chain("ask", "agree")).Traces(t.Context(), "P", protocol.TraceOptions{Steps: true})
	if err != nil {
		t.Fatal(err)
	}
	a, b := []string{"A"}, []string{"B"}
	want := []protocol.Step{
		{
			Transition: "t0", Act: "ask", From: "s0", To: "s1", Senders: a, Receivers: b,
			Initiates: []string{asked}, Terminates: []string{}, Holds: []string{asked},
		},
		{
			Transition: "t1", Act: "agree", From: "s1", To: "s2", Senders: b, Receivers: a,
			Initiates: []string{owed, accepted}, Terminates: []string{asked}, Holds: []string{owed, accepted},
		},
	}
	if diff := cmp.Diff(want, all[0].Branches[0].Steps); diff != "" {
		t.Errorf("steps (-want +got):\n%s", diff)
	}
}

// Held fluents that differ only in their actors are tried once for all, unless the step has one of those actors.
func TestManyActorsOweTheSame(t *testing.T) {
	var text string
	var acts, want []string
	for i := range 20 {
		ask, bidder := fmt.Sprint("ask", i), fmt.Sprint("B", i)
		text, acts = text+say(ask, "co:Request", "A>"+bidder, ":Bid"), append(acts, ask)
		if i != 7 && i != 13 {
			want = append(want, fmt.Sprintf("CC(%[1]s,A,accept(%[1]s,A,Bid),Bid)", bidder))
		}
	}
	text += say("yes7", "co:Accept", "B7>A", ":Bid") + say("yes13", "co:Accept", "B13>A", ":Bid") + say("bid13", "co:Inform", "B13>A", ":Bid")
	want = append(want, "Bid", "C(B7,A,Bid)", "accept(B7,A,Bid)", "accept(B13,A,Bid)")
	slices.Sort(want)
	checkTraces(t, []traceCase{{"a call for bids", text + chain(append(acts, "yes7", "yes13", "bid13")...), "", strings.Join(want, " ")}})
}
