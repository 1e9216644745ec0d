package model_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/reasoner/finding"
	"github.com/parley-reasoner/parley/reasoner/protocol"
)

func TestSoundModelHasNoFindings(t *testing.T) {
	for name, model := range map[string]string{
		"individuals":                   ask + agree + answer,
		"classes":                       timeClasses + say("ask", ":TimeRequest", "A>B", "") + say("agree", ":TimeAccept", "B>A", "") + say("answer", ":TimeInform", "B>A", ""),
		"a cancel of one's own request": say("ask", "co:Request", "A>B", ":Time") + agree + say("answer", "co:Cancel", "A>B", "", "co:inReplyTo :ask"),
		"a stated alias":                ask + agree + answer + ":ask co:hasSender :Alice . :Alice owl:sameAs :A .",
	} {
		found, err := open(t, model+chain("ask", "agree", "answer")).Check(t.Context())
		if err != nil || len(found) > 0 {
			t.Errorf("%s: found %v (%v), want nothing", name, found, err)
		}
	}
}

var bid = say("bid", "co:Offer", "A>B", ":Time") + say("withdraw", "co:Cancel", "A>B", "", "co:inReplyTo :bid")

func TestDebtorWithdrawsByAStatedEffect(t *testing.T) {
	r := open(t, bid+chain("bid", "withdraw")+`:withdraw co:terminates [ co:hasDebtor :A ; co:hasCreditor :B ; co:hasCondition [ a :Time ] ;
		co:isConditionedTo [ a co:Acceptance ; co:hasSignatory :B ; co:hasAddressee :A ; co:hasObject [ a :Time ] ] ] .`)
	traces, err := r.Traces(t.Context(), "", protocol.TraceOptions{})
	if err != nil || len(traces[0].Branches[0].Trace) > 0 || len(r.Remarks()) > 0 {
		t.Errorf("got %+v (%v) with the remarks %v, want an empty trace", traces, err, r.Remarks())
	}
}

func TestNamesThatDifferOnPurposeAreNoSlips(t *testing.T) {
	for _, pair := range [][2]string{{"bidder1", "bidder2"}, {"bankA", "bankB"}, {"shop_a", "shop_b"}, {"bank", "bankB"}, {"ann", "dan"}} {
		model := say("one", "co:Inform", pair[0]+">X", ":Time") + say("two", "co:Inform", "X>"+pair[0], ":Time") + say("three", "co:Inform", pair[1]+">X", ":Time") +
			say("pay", "co:Inform", "payer>payee", ":Time") + say("more", "co:Inform", "payer>X", ":Time")
		if found, err := open(t, model+chain("one", "two", "three", "pay", "more")).Check(t.Context()); err != nil || len(found) > 0 {
			t.Errorf("%v: found %v (%v), want nothing", pair, found, err)
		}
	}
}

// mistake is a model and one finding about it. One that blocks also stops Traces.
type mistake struct {
	name, turtle string
	severity     finding.Severity
	code         finding.Code
	subject      string
	blocks       bool
	mentions     string
}

func mistakes() []mistake {
	const e, w, n = finding.Error, finding.Warning, finding.Note
	asking := ask + chain("ask")
	guests := say("book", "co:Request", "guest>hotel", ":X") + say("thank", "co:Inform", "guest>hotel", ":X")
	act := func(class, actors, content string, more ...string) string {
		return say("act", class, actors, content, more...) + chain("act")
	}
	return []mistake{
		{"no initial state", ":P a co:Protocol .", e, finding.NoInitialState, "P", true, "hasInitialState"},
		{"two initial states", asking + ":P co:hasInitialState :other .", e, finding.SeveralInitialStates, "P", true, "other and s0"},
		{"no way out", ask + arcs("a ask b", "b ask a"), e, finding.NoBranch, "P", true, "FinalState"},
		{"no transition", ":P co:hasInitialState :a .", e, finding.NoBranch, "P", true, "hasTransition"},
		{"no act", asking + ":s1 co:hasTransition :t . :t co:hasNextState :s2 .", e, finding.NoAct, "t", true, "hasCommAct"},
		{"an anonymous transition", asking + ":s1 co:hasTransition [ co:hasNextState :s2 ] .", e, finding.NoAct, "s1/hasTransition", true, "hasCommAct"},
		{"no next state", asking + ":s1 co:hasTransition :t . :t co:hasCommAct :ask .", e, finding.NoNextState, "t", true, "hasNextState"},
		{"two next states", asking + ":t0 co:hasNextState :other .", e, finding.Merged, "t0", true, "other and s1"},
		{"two acts", asking + agree + ":t0 co:hasCommAct :agree .", e, finding.Merged, "t0", true, "hasPart"},
		{"two classes as labels", timeClasses + chain("TimeRequest") + ":t0 co:hasCommAct :TimeAccept ; co:hasSender :A ; co:hasReceiver :B .", e, finding.Merged, "t0", true, "hasPart"},
		{"two senders", asking + ":ask co:hasSender :C .", e, finding.Merged, "ask", true, "A and C"},
		{"two senders, one by class", asking + "co:Request rdfs:subClassOf " + value("co:hasSender", ":C") + " .", e, finding.Merged, "ask", true, "A and C"},
		{
			"two senders on a transition", timeClasses + chain("TimeRequest") + ":t0 co:hasSender :A , :C ; co:hasReceiver :B .",
			e, finding.Merged, "TimeRequest", true, "A and C",
		},
		{"a sender on the act and another on its transition", asking + ":t0 co:hasSender :C .", e, finding.SeveralSenders, "ask", true, "A and C"},
		{"no sender", act("co:Request", ">B", ":X"), e, finding.NoSender, "act", true, "hasSender"},
		{"no receiver", act("co:Request", "A>", ":X"), e, finding.NoReceiver, "act", true, "hasReceiver"},
		{"an assertion without a sender", act("co:Inform", ">B", ":X"), e, finding.NoSender, "act", false, "hasSender"},
		{"no force", act(":Shout", "A>B", ":X"), e, finding.NoForce, "act", false, "Request"},
		{"no content", act("co:Request", "A>B", ""), w, finding.NoEffect, "act", false, "hasContent"},
		{"an expressive", act("co:Expressive", "A>B", ":X"), w, finding.NoEffect, "act", false, "no effect"},
		{"nothing to cancel", ask + say("stop", "co:Cancel", "A>B", ":Date") + chain("ask", "stop"), w, finding.NoEffect, "stop", false, "hasContent"},
		{"a part of itself", act(":Shout", "A>B", "", "co:hasPart :act"), e, finding.NoForce, "act", false, "Request"},
		{
			"parts without end", act(":Echo", "A>B", "") + define(":Echo", "co:Inform", some("co:hasPart", and(":Echo", ":X")), some("co:hasPart", and(":Echo", ":Y"))),
			e, finding.AmbiguousAct, "act", true, "parts",
		},
		{"two asking forces", act("co:Request , co:Commissive", "A>B", "[ a :X ] , [ a :Y ]"), e, finding.AmbiguousAct, "act", true, "hasPart"},
		{
			"fused contents", timeClasses + ask + say("both", ":TimeAccept , :TimeInform", "B>A", "") + chain("ask", "both"),
			e, finding.AmbiguousAct, "both", true, "hasPart",
		},
		{
			"two open requests", ask + say("date", "co:Request", "A>B", ":Date") + say("yes", "co:Accept", "B>A", "") + chain("ask", "date", "yes"),
			e, finding.AmbiguousAct, "yes", true, "Date, Time",
		},
		{
			"contents fused by a functional property", "co:hasContent a owl:FunctionalProperty . :Noon rdfs:subClassOf co:Proposition .\n" +
				ask + say("both", "co:Accept , co:Inform", "B>A", "[ a :Time ] , [ a :Noon ]") + chain("ask", "both"),
			e, finding.AmbiguousAct, "both", true, "hasPart",
		},
		{"two contents where one is allowed", act("co:FIPA-Query-If", "A>B", "[ a :X ] , [ a :Y ]"), w, finding.Merged, "act", false, "hasContent"},
		{
			"two open requests, and one elsewhere for both",
			ask + say("date", "co:Request", "A>B", ":Date") + say("yes", "co:Accept", "B>A", "") + say("two", "co:Request", "A>B", "[ a :Time ] , [ a :Date ]") +
				arcs("a ask b", "b date c", "c yes d", "a two e"),
			e, finding.AmbiguousAct, "yes", true, "Date, Time",
		},
		{"the wrong prefix", ask + chain("ask", "ask") + ":s1 a :FinalState .", w, finding.Lookalike, "s1", false, "co:FinalState"},
		{"a slip in the user's own spelling", asking + ":ask :inReplyto :ask .", w, finding.Lookalike, "ask", false, "co:inReplyTo"},
		{"a literal as sender", act("co:Inform", ">B", ":X", `co:hasSender "A"`), w, finding.LiteralActor, "act", false, "individual"},
		{"an acceptance by another", ask + say("yes", "co:Accept", "b>A", ":Time") + chain("ask", "yes"), w, finding.StrayAcceptance, "yes", false, asked},
		{"a content on the transition", asking + ":t0 co:hasContent [ a :Y ] .", w, finding.IgnoredValue, "t0", false, "on the act"},
		{"another receiver on the transition", asking + ":t0 co:hasReceiver :C .", w, finding.IgnoredValue, "t0", false, "hasReceiver, C"},
		{"a content beside the parts", act(":Both", "A>B", ":X", "co:hasPart [ a co:Inform ; co:hasContent [ a :Y ] ]"), w, finding.IgnoredValue, "act", false, "part"},
		{
			"a reply by class to another's request",
			timeClasses + ask + say("other", ":TimeRequest", "A>C", "") + say("tell", ":TimeInform", "B>A", "") + chain("ask", "other", "tell"),
			w, finding.ReplyOutOfPlace, "tell", false, "other",
		},
		{"a state that leads on by itself", asking + ":s1 co:hasNextState :s0 .", e, finding.Unreachable, "s1", false, "only a transition"},
		{"a protocol with transitions", asking + ":P co:hasTransition :t0 .", e, finding.Unreachable, "P", false, "only a state"},
		{"a dead end beside a missing act", ask + arcs("a ask b", "a ask c") + ":b a co:FinalState ; co:hasTransition [ co:hasNextState :b ] .", e, finding.DeadEnd, "c", true, "FinalState"},
		{"a misspelt term", asking + ":ask co:hasReciever :B .", e, finding.UnknownTerm, "hasReciever", true, "hasReceiver"},
		{"inconsistent", asking + ":ask a co:Accept . co:Accept owl:disjointWith co:Request .", e, finding.Inconsistent, "ask", true, "DisjointWith"},
		{
			"a commitment to nobody", asking + ":s0 co:hasFluent :c . :c a co:Commitment ; co:hasDebtor :A ; co:hasCondition [ a :X ] .",
			e, finding.BadFluent, "c", true, "hasCreditor",
		},
		{"an unreachable state", asking + ":lost a co:State .", e, finding.Unreachable, "lost", false, "hasNextState"},
		{"a transition of no state", asking + ":t co:hasCommAct :ask ; co:hasNextState :s1 .", e, finding.Unreachable, "t", false, "hasTransition"},
		{"a dead end", ask + arcs("a ask b", "a ask c") + ":b a co:FinalState .", e, finding.DeadEnd, "c", false, "FinalState"},
		{"a trap", ask + arcs("a ask b", "a ask c", "c ask c") + ":b a co:FinalState .", e, finding.DeadEnd, "c", false, "FinalState"},
		{"a reply to no act", act("co:Inform", "A>B", ":X", "co:inReplyTo :typo"), e, finding.ReplyToNothing, "act", false, "typo"},
		{"a responsive without a reply", act("co:Responsive", "A>B", ":X"), e, finding.ReplyToNothing, "act", false, "inReplyTo"},
		{"no act of the class replied to", timeClasses + act(":TimeInform", "B>A", ""), e, finding.ReplyToNothing, "act", false, "TimeRequest"},
		{"a reply before its request", ask + answer + chain("answer", "ask"), w, finding.ReplyOutOfPlace, "answer", false, "before"},
		{
			"a reply by a bystander", ask + say("tell", "co:Inform", "C>A", ":X", "co:inReplyTo :ask") + chain("ask", "tell"),
			w, finding.ReplyOutOfPlace, "tell", false, "not to C",
		},
		{"a fluent on a later state", asking + ":s1 co:hasFluent [ a :X ] .", w, finding.IgnoredFluent, "s1", false, "initial"},
		{"a condition on a request", act("co:Request", "A>B", ":X", "co:isConditionedTo [ a :Y ]"), w, finding.IgnoredCondition, "act", false, "Commissive"},
		{"a nameless content", act("co:Inform", "A>B", "[]"), w, finding.NamelessContent, "act/hasContent", false, "class"},
		{"a misspelt actor", guests + say("tell", "co:Inform", "hotel>geust", ":X") + chain("tell"), w, finding.Misspelt, "geust", false, "write guest"},
		{"an actor in another case", guests + say("tell", "co:Inform", "hotel>Guest", ":X") + chain("tell"), w, finding.Misspelt, "Guest", false, "write guest"},
		{
			"a misspelt content", ":Room rdfs:subClassOf co:Command . :room a :Room ." + act("co:Request", "A>B", "", "co:hasContent :rom"),
			w, finding.Misspelt, "rom", false, "write room",
		},
		{"a misspelt act", answer + ask + chain("ask", "anwser"), e, finding.Misspelt, "anwser", false, "write answer"},
		{"a misspelt class of acts", timeClasses + chain("TimeReqest"), e, finding.Misspelt, "TimeReqest", false, "write TimeRequest"},
		{"a misspelt state", ask + arcs("a ask finshed") + ":finished a co:FinalState .", w, finding.Misspelt, "finshed", false, "write finished"},
		{"a literal among described contents", ask + act("co:Inform", "A>B", "", `co:hasContent "noon"`), n, finding.BareContent, `"noon"`, false, "class"},
		{"a fluent's condition on an act", act("co:Commissive", "A>B", ":X", "co:hasCondition [ a :Y ]"), w, finding.IgnoredValue, "act", false, "isConditionedTo"},
		{"a fluent's actor on an act", act("co:Commissive", "A>B", ":X", "co:hasCreditor :C"), w, finding.IgnoredValue, "act", false, "hasReceiver"},
		{"an effect on the transition", asking + ":t0 co:terminates [ a :Y ] .", w, finding.IgnoredValue, "t0", false, "on the act"},
		{
			"a reply to a bystander", ask + say("tell", "co:Inform", "B>C", ":X", "co:inReplyTo :ask") + chain("ask", "tell"),
			w, finding.ReplyOutOfPlace, "tell", false, "sent to C",
		},
		{
			"a reply to one's own acceptance", ask + agree + say("tell", "co:Inform", "B>A", ":X", "co:inReplyTo :agree") + chain("ask", "agree", "tell"),
			w, finding.ReplyOutOfPlace, "tell", false, owed,
		},
		{"a cancel by the debtor", bid + chain("bid", "withdraw"), w, finding.NoEffect, "withdraw", false, "terminates"},
		{
			"a loop that leaves nothing behind", ask + say("stop", "co:Cancel", "A>B", ":Time") + arcs("a ask b", "b stop a") + ":b a co:FinalState .",
			n, finding.OffBranch, "P", false, "t1 on no branch",
		},
		{"an open commitment", ask + agree + chain("ask", "agree"), n, finding.OpenCommitment, "s2", false, owed},
		{"a union", asking + ":Time rdfs:subClassOf [ owl:unionOf ( :Day :Night ) ] .", n, finding.UnusedAxiom, "Time SubClassOf Day or Night", false, "not used"},
	}
}

func TestEachMistakeIsNamedWithItsCure(t *testing.T) {
	for _, c := range mistakes() {
		t.Run(c.name, func(t *testing.T) {
			isIt := func(f *finding.Finding) bool { return f.Code == c.code && f.Subject == c.subject }
			found, err := open(t, c.turtle).Check(t.Context())
			at := slices.IndexFunc(found, isIt)
			if err != nil || at < 0 {
				t.Fatalf("found\n%v\n(%v), want %s about %s", found, err, c.code, c.subject)
			}
			f := found[at]
			if f.Severity != c.severity || f.Cure == "" || f.Position.Line == 0 || !strings.Contains(f.Error(), c.mentions) {
				t.Errorf("found the %s %q, want a %s with its place and cure, that mentions %q", f.Severity, f, c.severity, c.mentions)
			}

			_, err = open(t, c.turtle).Traces(t.Context(), "", protocol.TraceOptions{})
			stopped, _ := errors.AsType[finding.List](err)
			if (err != nil) != c.blocks || c.blocks && c.code != finding.DeadEnd && !slices.ContainsFunc(stopped, isIt) {
				t.Errorf("Traces gives the error %v; want it stopped by this mistake: %t", err, c.blocks)
			}
		})
	}
}

func TestActWithoutEffectIsRemarkedByTraces(t *testing.T) {
	r := open(t, say("act", ":Shout", "A>B", ":X")+chain("act"))
	tracesOf(t, r)
	if remarks := r.Remarks(); len(remarks) != 1 || remarks[0].Severity != finding.Warning || remarks[0].Subject != "act" {
		t.Errorf("remarks are %v, want one warning about act", remarks)
	}
}

func TestMistakeStopsOnlyItsOwnProtocol(t *testing.T) {
	broken := say("bad", "co:Request", "X>Y", ":Time", "co:hasSender :Z") +
		":Q co:hasInitialState [ co:hasTransition [ co:hasCommAct :bad ; co:hasNextState [] ] ] ."
	r := open(t, ask+chain("ask")+broken)
	if _, err := r.Traces(t.Context(), "P", protocol.TraceOptions{}); err != nil {
		t.Errorf("P gives the error %v, want none", err)
	}
	if _, err := r.Traces(t.Context(), "Q", protocol.TraceOptions{}); err == nil {
		t.Error("Q gives no error, want one about its two senders")
	}
}
