package model_test

import (
	"strings"
	"testing"
)

var timeClasses = define(":TimeRequest", "co:Request", only("co:hasContent", ":Time")) +
	define(":TimeAccept", "co:Accept", only("co:hasContent", ":Time")) +
	define(":TimeInform", "co:Responsive", only("co:hasContent", ":Noon"), only("co:inReplyTo", ":TimeRequest"))

func TestWaysToDescribeAnAct(t *testing.T) {
	const want = "Noon " + accepted
	actors := func(class, from, to string) string {
		return class + " rdfs:subClassOf " + value("co:hasSender", from) + " , " + value("co:hasReceiver", to) + " .\n"
	}
	byClass := chain("TimeRequest", "TimeAccept", "TimeInform")
	checkTraces(t, []traceCase{
		{
			name: "classes",
			turtle: timeClasses + say("ask", ":TimeRequest", "A>B", "") + say("agree", ":TimeAccept", "B>A", "") +
				say("answer", ":TimeInform", "B>A", "") + chain("ask", "agree", "answer"),
			want: want,
		},
		{
			name: "class as label, actors on the transition",
			turtle: timeClasses + byClass + `:t0 co:hasSender :A ; co:hasReceiver :B .
				:t1 co:hasSender :B ; co:hasReceiver :A . :t2 co:hasSender :B ; co:hasReceiver :A .`,
			want: want,
		},
		{
			name:   "class as label, actors in restrictions",
			turtle: timeClasses + byClass + actors(":TimeRequest", ":A", ":B") + actors(":TimeAccept", ":B", ":A") + actors(":TimeInform", ":B", ":A"),
			want:   want,
		},
		{
			name:   "a class replies to an individual",
			turtle: timeClasses + ask + agree + say("answer", ":TimeInform", "B>A", "") + chain("ask", "agree", "answer"), want: want,
		},
		{
			name:   "an anonymous class",
			turtle: say("ask", and("co:Request", some("co:hasContent", ":Time")), "A>B", "") + chain("ask"), want: asked,
		},
		{
			name: "witnesses as deep as the description",
			turtle: define(":Tell", "co:Inform", only("co:hasContent", and(":Report", some("co:hasSubject", and(":Drug", some(":treats", ":Pain")))))) +
				say("tell", ":Tell", "A>B", "") + chain("tell"),
			want: "Report[hasSubject:Drug[treats:Pain]]",
		},
		{
			name: "parts inherit their actors",
			turtle: ask + `:both co:hasSender :B ; co:hasReceiver :A ; co:hasPart [ a co:Accept ; co:hasContent [ a :Time ] ] ,
				[ a co:Responsive ; co:hasContent [ a :Noon ] ; co:inReplyTo :ask ] .` + chain("ask", "both"),
			want: want,
		},
		{
			name: "parts by class",
			turtle: timeClasses + ask + define(":Both", "co:CommunicationAct", some("co:hasPart", ":TimeAccept"), some("co:hasPart", ":TimeInform")) +
				say("both", ":Both", "B>A", "") + chain("ask", "both"),
			want: want,
		},
		{
			name: "a reply answers each request among the parts",
			turtle: `:ask co:hasSender :A ; co:hasReceiver :B ; co:hasPart [ a co:Request ; co:hasContent [ a :Time ] ] ,
				[ a co:Request ; co:hasContent [ a :Date ] ] .` + answer + chain("ask", "answer"),
			want: "Noon",
		},
		{
			name:   "a whole keeps the force that no part has",
			turtle: ask + say("both", "co:Accept", "B>A", "", "co:hasPart [ a co:Inform ; co:hasContent [ a :Noon ] ]") + chain("ask", "both"),
			want:   owed + " Noon " + accepted,
		},
		{
			name: "parts settle what the shorthand could not",
			turtle: ":x a :X . :y a :Y .\n" + say("both", "co:Request , co:Commissive", "A>B", "", "co:hasContent :x , :y",
				"co:hasPart [ a co:Request ; co:hasContent :x ] , [ a co:Commissive ; co:hasContent :y ]") + chain("both"),
			want: "C(A,B,Y) CC(B,A,accept(B,A,X),X)",
		},
		{
			name: "a part's class overrides the reply of the whole",
			turtle: timeClasses + ask + say("date", "co:Request", "A>B", ":Date") +
				say("both", ":Both", "B>A", "", "co:inReplyTo :date", "co:hasPart [ a co:Accept ] , [ a :TimeInform ]") + chain("ask", "date", "both"),
			want: "C(B,A,Date) Noon accept(B,A,Date)",
		},
		{
			name: "only, without exactly, describes a stated content",
			turtle: ":Tell rdfs:subClassOf co:Inform , [ owl:onProperty co:hasContent ; owl:allValuesFrom " + some("co:hasSubject", ":Pulse") + " ] .\n" +
				say("tell", ":Tell", "A>B", ":Query") + chain("tell"),
			want: "Query[hasSubject:Pulse]",
		},
		{
			name:   "a reply without content still answers",
			turtle: ask + agree + say("fail", "co:FIPA-Failure", "B>A", "", "co:inReplyTo :ask") + chain("ask", "agree", "fail"), want: accepted,
		},
		{
			name:   "one force for several contents",
			turtle: say("tell", "co:Inform , co:Assertive", "A>B", "[ a :X ] , [ a :Y ]") + chain("tell"), want: "X Y",
		},
	})
}

func TestShorthand(t *testing.T) {
	const noon = ":Noon rdfs:subClassOf co:Proposition .\n"
	checkTraces(t, []traceCase{
		{
			name:   "accept and answer",
			turtle: noon + ask + say("both", "co:Accept , co:Responsive", "B>A", ":Noon", "co:inReplyTo :ask") + chain("ask", "both"),
			want:   "Noon " + accepted,
		},
		{
			name:   "accept the one open request",
			turtle: noon + ask + say("both", "co:Accept , co:Inform", "B>A", ":Noon") + chain("ask", "both"),
			want:   owed + " Noon " + accepted,
		},
		{
			name: "a content with an alias",
			turtle: noon + ask + ":it a :Noon ; owl:sameAs :alias .\n" +
				say("both", "co:Accept , co:Responsive", "B>A", "", "co:hasContent :it", "co:inReplyTo :ask") + chain("ask", "both"),
			want: "Noon " + accepted,
		},
		{
			name:   "tell and ask",
			turtle: noon + say("both", "co:Inform , co:Request", "A>B", "[ a :Noon ] , [ a :Time ]") + chain("both"), want: asked + " Noon",
		},
		{
			name:   "an acceptance without content takes what is open on its path",
			turtle: ask + say("date", "co:Request", "A>B", ":Date") + say("yes", "co:Accept", "B>A", "") + arcs("a ask b", "a date b", "b yes c"),
			want:   owed + " " + accepted + " | C(B,A,Date) accept(B,A,Date)",
		},
	})
}

func TestRepliesByClassFollowThePath(t *testing.T) {
	classes := ":Time rdfs:subClassOf :Query . :Date rdfs:subClassOf :Query .\n" +
		define(":Ask", "co:Request", only("co:hasContent", ":Query")) +
		define(":Tell", "co:Responsive", only("co:hasContent", ":Info"), only("co:inReplyTo", ":Ask")) +
		say("time", ":Ask", "A>B", ":Time") + say("date", ":Ask", "A>B", ":Date") + say("tell", ":Tell", "B>A", "")
	const date = "CC(B,A,accept(B,A,Date),Date)"
	checkTraces(t, []traceCase{
		{name: "the latest", turtle: classes + chain("time", "date", "tell"), want: asked + " Info"},
		{name: "paths that join", turtle: classes + arcs("a time b", "a date b", "b tell c"), want: "Info | Info"},
		{
			name:   "the same fluents by two orders",
			turtle: classes + arcs("a time b", "b date d", "a date c", "c time d", "d tell e"), want: asked + " Info | " + date + " Info",
		},
	})
}

func TestDescriptions(t *testing.T) {
	tell := func(content string) string { return say("tell", "co:Inform", "A>B", content) + chain("tell") }
	promised := func(promise, fact string) string {
		return say("vow", "co:Commissive", "A>B", promise) + say("tell", "co:Inform", "A>B", fact) + chain("vow", "tell")
	}
	const drugs = ":aspirin a :Medicine . :ibuprofen a :Medicine .\n"
	checkTraces(t, []traceCase{
		{name: "most specific classes, sorted", turtle: ":Y rdfs:subClassOf :Z .\n" + tell(":Z , :Y , :X"), want: "X&Y"},
		{name: "values that no class entails", turtle: tell("[ a :Query ; co:hasSubject [ a :Pulse ] ]"), want: "Query[hasSubject:Pulse]"},
		{
			name:   "a defined class takes in its values",
			turtle: define(":PulseReq", ":Query", some("co:hasSubject", ":Pulse")) + tell("[ a :Query ; co:hasSubject [ a :Pulse ] ]"), want: "PulseReq",
		},
		{
			name: "subsumption by definition",
			turtle: ":Pulse rdfs:subClassOf :Sign .\n" + define(":PulseReq", ":Query", some("co:hasSubject", ":Pulse")) +
				promised("[ a :Query ; co:hasSubject [ a :Sign ] ]", ":PulseReq"),
			want: "PulseReq",
		},
		{
			name:   "a named individual is below its class",
			turtle: drugs + promised("[ a :Give ; co:hasSubject [ a :Medicine ] ]", "[ a :Give ; co:hasSubject :aspirin ]"), want: "Give[hasSubject:aspirin]",
		},
		{
			name:   "and unrelated to another",
			turtle: drugs + promised("[ a :Give ; co:hasSubject :ibuprofen ]", "[ a :Give ; co:hasSubject :aspirin ]"),
			want:   "C(A,B,Give[hasSubject:ibuprofen]) Give[hasSubject:aspirin]",
		},
		{name: "a data value in a definition", turtle: define(":Fee", ":Pay", value(":sum", "5")) + tell(":Fee"), want: "Fee"},
		{
			name:   "a class stands for a content of it",
			turtle: ":Cash rdfs:subClassOf :Pay .\n" + say("vow", "co:Commissive", "A>B", ":Pay") + say("tell", "co:Inform", "A>B", "", "co:hasContent :Cash") + chain("vow", "tell"),
			want:   "Cash",
		},
		{name: "literals by value", turtle: promised(`[ a :Pay ; :sum "05"^^xsd:integer ]`, "[ a :Pay ; :sum 5 ]"), want: "Pay[sum:5]"},
		{
			name:   "an empty description goes by name",
			turtle: say("ask", "co:Request", "A>B", "", "co:hasContent :it") + say("agree", "co:Accept", "B>A", "", "co:hasContent :it") + chain("ask", "agree"),
			want:   "C(B,A,it) accept(B,A,it)",
		},
		{
			name: "use, annotations and differences are left out",
			turtle: `:contentOf owl:inverseOf co:hasContent . co:Command rdfs:subClassOf :Deed . :note a owl:AnnotationProperty .
				:a a :Time , owl:NamedIndividual ; rdfs:label "a" ; :note "x" ; owl:differentFrom :b . :b a :Time .
				co:FIPA-Query-If a owl:Class .` +
				say("ask", "co:FIPA-Query-If", "A>B", "", "co:hasContent :a") + say("agree", "co:Accept", "B>A", "", "co:hasContent :b") + chain("ask", "agree"),
			want: owed + " " + accepted,
		},
		{
			name:   "the idiom completes a definition",
			turtle: define(":PulseReq", ":Query", only("co:hasSubject", ":Pulse")) + tell("[ a "+and(":Query", only("co:hasSubject", ":Pulse"))+" ]"), want: "PulseReq",
		},
		{
			name: "what the user adds to CommOnt's acts is use too",
			turtle: "co:Request rdfs:subClassOf [ owl:onProperty co:hasContent ; owl:allValuesFrom :Task ] .\n" +
				":of owl:inverseOf co:hasContent . :by owl:propertyChainAxiom ( :of co:hasSender ) .\n" + ask + agree + chain("ask", "agree"),
			want: owed + " " + accepted,
		},
		{name: "a link to a fluent is left out", turtle: ":f a co:Fluent .\n" + tell("[ a :X ; :after :f ]"), want: "X"},
		{name: "a stated class above CommOnt's", turtle: "co:Proposition rdfs:subClassOf :Info .\n" + promised(":Info", ":X , :Info"), want: "Info&X"},
		{
			name: "output links to contents by an inverse and by identity",
			turtle: `:topicOf owl:inverseOf :about . :for a owl:InverseFunctionalProperty .
				:c a :X ; :about :d ; :for :o ; co:hasSubject [ a :Pulse ] . :d a :Y .` + say("tell", "co:Inform", "A>B", "", "co:hasContent :c , :d") + chain("tell"),
			want: "X[about:d,for:o,hasSubject:Pulse] Y[topicOf:c]",
		},
		{name: "a cycle of blank nodes", turtle: "_:a a :X ; :next _:b . _:b a :Y ; :next _:a .\n" + say("tell", "co:Inform", "A>B", "", "co:hasContent _:a") + chain("tell"), want: "X[next:Y[next:X]]"},
	})
}

func TestOwnNamespace(t *testing.T) {
	model := ask + agree + answer + chain("ask", "agree", "answer")
	for _, namespace := range []string{"http://example.org/own#", "http://example.org/own/", "http://example.org/"} {
		text := "@prefix co: <" + namespace + "> .\n" + model
		checkTraces(t, []traceCase{{name: namespace, turtle: text, want: "Noon " + accepted}})
		r := open(t, text)
		if remarks := r.Remarks().Error(); !strings.Contains(remarks, namespace+" as CommOnt") {
			t.Errorf("remarks are %q, want a notice of %s", remarks, namespace)
		}
		if output := materialized(t, r); strings.Contains(output, "urn:parley:commont") {
			t.Errorf("output for %s has CommOnt's own IRIs:\n%s", namespace, output)
		}
	}
	const own = "@prefix co: <http://example.org/> .\n"
	checkTraces(t, []traceCase{
		{name: "Offer as a content stays the user's", turtle: own + say("tell", "co:Inform", "A>B", ":Offer") + chain("tell"), want: "Offer"},
		{name: "Offer as an act is CommOnt's", turtle: own + say("bid", ":Offer", "A>B", ":X") + chain("bid"), want: "CC(A,B,accept(B,A,X),X)"},
		{
			name:   "hasPart between contents stays the user's",
			turtle: own + say("tell", "co:Inform", "A>B", "[ a :Car ; :hasPart [ a :Wheel ] ]") + chain("tell"), want: "Car[hasPart:Wheel]",
		},
	})
}
