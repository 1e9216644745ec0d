package model_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func TestOwnRulesChangeTraces(t *testing.T) {
	paid := say("pay", "co:Inform", "A>B", ":Pay") + say("vow", "co:Commissive", "A>B", ":Pay") + chain("pay", "vow")
	thanks := ":Thanks rdfs:subClassOf co:Expressive . :Gratitude a owl:Class .\n" + say("thank", ":Thanks", "A>B", "")
	checkTraces(t, []traceCase{
		{name: "without a rule", turtle: paid, want: "C(A,B,Pay) Pay"},
		{
			name: "discharge by what already holds", turtle: paid, want: "Pay",
			rules: `step:act(?t, ?a) ^ step:before(?t, ?s) ^ co:initiates(?a, ?c) ^ co:commitment(?c, ?x, ?y, ?p) ^
				co:hasFluent(?s, ?f) ^ co:below(?f, ?p) -> co:terminates(?a, ?c)`,
		},
		{
			name: "the same in the paper's vocabulary", turtle: paid, want: "Pay",
			rules: `hasTransition(?s, ?t) ^ hasCommAct(?t, ?a) ^ initiates(?a, ?c) ^ Commitment(?c) ^ hasCondition(?c, ?p) ^
				hasFluent(?s, ?p) -> terminates(?a, ?c)`,
		},
		{
			name: "a made-up content", turtle: thanks + chain("thank"), want: "Gratitude",
			rules: "Thanks(?a) ^ swrlx:makeOWLThing(?f, ?a) -> Gratitude(?f) ^ co:initiates(?a, ?f)",
		},
		{
			name: "a made-up commitment is discharged like any other",
			turtle: thanks + ask + ":thank co:hasContent [ a :Favour ] .\n" + say("repay", "co:Inform", "A>B", ":Favour") +
				arcs("a thank b", "b repay c") + ":b a co:FinalState . :c a co:FinalState .",
			rules: `Thanks(?a) ^ hasSender(?a, ?s) ^ hasReceiver(?a, ?r) ^ hasContent(?a, ?p) ^ swrlx:makeOWLThing(?c, ?a)
				-> Commitment(?c) ^ hasDebtor(?c, ?s) ^ hasCreditor(?c, ?r) ^ hasCondition(?c, ?p) ^ initiates(?a, ?c)`,
			want: "C(A,B,Favour) | Favour",
		},
		{
			name: "a refusal ends the request", turtle: ask + refuse + chain("ask", "refuse"), want: "reject(B,A,Time)",
			rules: `Reject(?a) ^ hasSender(?a, ?x) ^ hasCommAct(?t, ?a) ^ hasTransition(?s, ?t) ^ hasFluent(?s, ?cc) ^
				ConditionalCommitment(?cc) ^ hasDebtor(?cc, ?x) -> terminates(?a, ?cc)`,
		},
		{
			name:   "a rule that computes on content",
			turtle: ":Dear a owl:Class .\n" + say("low", "co:Inform", "A>B", "[ :price 5 ]") + say("high", "co:Inform", "A>B", "[ :price 500 ]") + arcs("a low b", "a high c"),
			rules:  "initiates(?a, ?p) ^ price(?p, ?n) ^ swrlb:greaterThan(?n, 100) ^ swrlx:makeOWLThing(?f, ?a) -> Dear(?f) ^ initiates(?a, ?f)",
			want:   "[price:5] | Dear [price:500]",
		},
		{
			name: "a rule that reads two held fluents",
			turtle: ":Both a owl:Class .\n" + say("x", "co:Inform", "A>B", ":X") + say("y", "co:Inform", "A>B", ":Y") + say("z", "co:Inform", "A>B", ":Z") +
				arcs("a x b", "b y c", "a y c", "c z d"),
			rules: `hasTransition(?s, ?t) ^ hasCommAct(?t, ?a) ^ hasFluent(?s, ?f) ^ X(?f) ^ hasFluent(?s, ?g) ^ Y(?g) ^
				swrlx:makeOWLThing(?h, ?a) -> Both(?h) ^ initiates(?a, ?h)`,
			want: "Both X Y Z | Y Z",
		},
		{
			name:   "a rule about one of an act's transitions",
			turtle: say("x", "co:Inform", "A>B", ":X") + arcs("a x b", "a x c") + ":t1 a :Late . :late a :Lateness .",
			rules:  "Late(?t) ^ hasCommAct(?t, ?a) -> initiates(?a, late)", want: "X | Lateness X",
		},
		{
			name:   "a rule about the state before an act that is used twice",
			turtle: say("x", "co:Inform", "A>B", ":X") + chain("x", "x") + ":s1 a co:FinalState . :s2 a co:FinalState . :again a :Again .",
			rules:  "hasFluent(?s, ?f) ^ X(?f) ^ hasTransition(?s, ?t) ^ hasCommAct(?t, ?a) -> initiates(?a, again)", want: "X | Again X",
		},
		{
			name: "an act without a force takes back what it replies to",
			turtle: say("x", "co:Inform", "A>B", ":X") + say("undo", ":Undo", "A>B", "", "co:inReplyTo :x") + say("y", "co:Inform", "A>B", ":Y") +
				chain("x", "y", "undo"),
			rules: "Undo(?u) ^ inReplyTo(?u, ?q) ^ initiates(?q, ?f) -> terminates(?u, ?f)", want: "Y",
		},
		{
			name:   "a subproperty of terminates",
			turtle: ":ends rdfs:subPropertyOf co:terminates .\n" + say("x", "co:Inform", "A>B", ":X") + say("y", "co:Inform", "A>B", ":Y") + chain("x", "y"),
			rules:  "hasFluent(?s, ?f) ^ hasTransition(?s, ?t) ^ hasCommAct(?t, ?a) -> ends(?a, ?f)", want: "Y",
		},
		{
			name: "a rule that gives an act its force", turtle: ":Plea a owl:Class .\n" + say("ask", ":Plea", "A>B", ":Time") + chain("ask"),
			rules: "Plea(?a) -> co:Request(?a)", want: asked,
		},
		{
			name: "a stated effect", turtle: ":open co:hasSender :A ; co:initiates [ a :Open ] . :shut co:hasSender :A ; co:terminates [ a :Open ] .\n" +
				arcs("a open b", "b shut c") + ":b a co:FinalState . :c a co:FinalState .",
			want: "Open | ",
		},
	})
}

func TestPrintedRulesAreReplaced(t *testing.T) {
	const printed = `hasFluent(?a, ?g) ^ hasNextState(?u, ?b) ^ hasTransition(?a, ?u) -> hasFluent(?b, ?g)
		Accept(?x) ^ hasSender(?x, ?s) ^ hasReceiver(?x, ?r) ^ hasContent(?x, ?p) ^ hasCommit(?x, ?c)
		  -> initiates(?x, ?c) ^ Acceptance(?c) ^ hasSignatory(?c, ?s) ^ hasAddressee(?c, ?r) ^ hasObject(?a, ?p)`
	model := ask + agree + answer + ":agree co:hasCommit :placeholder .\n" + chain("ask", "agree", "answer")
	checkTraces(t, []traceCase{{name: "two of five", turtle: model, rules: printed, want: "Noon " + accepted}})
	if remarks := openWith(t, model, printed, reasoner.Options{}).Remarks().Error(); !strings.Contains(remarks, "2 rules are as printed") {
		t.Errorf("remarks are %q, want a notice of the two rules", remarks)
	}
}

func TestPaperSpellingInRuleFiles(t *testing.T) {
	const printed = `Request(?x) ^ hasSender(?x, ?s) ^ hasReceiver(?x, ?r) ^ hasContent(?x, ?p) ^ hasCommit(?x, ?c) ^ isConditionedTo(?c, ?a)
		-> initiates(?x, ?c) ^ hasDebtor(?c, ?r) ^ hasCreditor(?c, ?s) ^ hascondition(?c, ?p) ^
		Acceptance(?a) ^ hasSignatory(?a, ?r) ^ hasAddressee(?a, ?s) ^ hasObject(?a, ?p)`
	model := ask + ":ask co:hasCommit :c . :c co:isConditionedTo :yes .\n" + chain("ask")
	checkTraces(t, []traceCase{{name: "hascondition", turtle: model, rules: printed, want: asked}})
}

func TestRulesThatCannotWorkAreRemarked(t *testing.T) {
	for rule, want := range map[string]string{
		"hasFluent(?s, ?f) ^ Time(?f) -> FinalState(?s)":                           "concludes FinalState",
		"Request(?q) ^ initiates(?q, ?f) ^ Reject(?a) -> terminates(?a, ?f)":       "another act",
		"Reject(?a) ^ hasContent(?a, ?p) -> initates(?a, ?p)":                      "co:initiates",
		"inReplyTo(?a, ?q) ^ initiates(?q, ?f) ^ Reject(?a) -> terminates(?a, ?f)": "",
	} {
		r := openWith(t, ask+refuse+chain("ask", "refuse"), rule, reasoner.Options{})
		tracesOf(t, r)
		if remarks := r.Remarks().Error(); !strings.Contains(remarks, want) || want == "" && remarks != "" {
			t.Errorf("%s: remarks are %q, want %q", rule, remarks, want)
		}
	}
}

func TestRulesReadTheFluentsOfStates(t *testing.T) {
	r := openWith(t, ask+agree+answer+chain("ask", "agree", "answer"),
		"hasFluent(?s, ?c) ^ Commitment(?c) ^ hasDebtor(?c, ?x) -> owesAt(?x, ?s)", reasoner.Options{})
	if got := objectsOf(t, r, "B", "http://example.org/owesAt"); got != "s2" {
		t.Errorf("B owes at %q, want s2", got)
	}
}

func TestEndlessRulesAreRefused(t *testing.T) {
	for name, rule := range map[string]string{
		"constructor":  "step:act(?t, ?a) ^ co:initiates(?a, ?f) ^ co:negation(?g, ?f) -> co:initiates(?a, ?g)",
		"makeOWLThing": "initiates(?a, ?f) ^ swrlx:makeOWLThing(?g, ?f) -> Time(?g) ^ initiates(?a, ?g)",
	} {
		t.Run(name, func(t *testing.T) {
			r := openWith(t, ask+chain("ask"), "[endless] "+rule, reasoner.Options{})
			if _, err := r.Traces(t.Context(), "", protocol.TraceOptions{}); err == nil || !strings.Contains(err.Error(), "endless") {
				t.Errorf("error is %v, want one that names the rule", err)
			}
		})
	}
}

func TestNodeLimitNamesTheStates(t *testing.T) {
	model := say("x", "co:Inform", "A>B", ":X") + say("y", "co:Inform", "A>B", ":Y") + say("z", "co:Inform", "A>B", ":Z") +
		arcs("hub x hub", "hub y hub", "hub z hub") + ":hub a co:FinalState ."
	_, err := openWith(t, model, "", reasoner.Options{Limits: reasoner.Limits{MaxNodes: 5}}).Traces(t.Context(), "", protocol.TraceOptions{})
	if limit, ok := errors.AsType[*rdf.LimitError](err); !ok || limit.Limit != "max-nodes" || !strings.Contains(limit.Detail, "hub") {
		t.Errorf("error is %v, want the limit on nodes, naming hub", err)
	}
}
