package temporal

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/parley-reasoner/parley/owl/rdf"
)

var faults = map[string]string{
	"% nothing":                        "1:1: expected a constraint, a rule, forget or latest, but the text ends",
	"c: never a":                       `1:11: expected "during", "repair" or a full stop, but the text ends`,
	"c: never (a, ).":                  `1:14: expected a condition or a value, but found ")"`,
	"c: never (a b).":                  `1:13: expected an operator, a comma or ), but found "b"`,
	"c: never f(a b).":                 "1:14: expected a comma or )",
	"c: never a\nd: never b.":          `2:1: expected "during", "repair" or a full stop, but found "d"`,
	"after a eventualy b.":             "1:9: eventualy is no operator: write eventually", //nolint:misspell // That is the mistake.
	"c: Never (a, b).":                 "1:4: Never is no operator: write never",
	"c: fever":                         `1:9: expected "during", "repair" or a full stop, but the text ends`,
	"a until b.":                       `1:3: expected ":-" or a full stop`,
	"forget a.":                        `1:9: expected a comma or "when"`,
	"after a, b never c.":              `1:8: expected "then" between events`,
	"after next never c.":              "1:7: expected an event, but found the keyword next",
	"after Open never c.":              "1:7: expected an event, but found the variable Open",
	"after a{3,2} never c.":            "1:11: expected a number of times, 3 or more",
	"after a* never c.":                "1:7: this matches before anything has happened",
	"after a(X) | b never c(X).":       "1:7: the variable X is used later",
	"after a{99999} never c.":          "1:7: this expression needs more than 10000 transitions",
	"after holds(K, F) never c.":       "1:7: holds is a condition",
	"never a repair stop(a).":          "1:16: expected prevent(action) or allow(action, condition)",
	"never a repair allow(a).":         "1:23: expected a comma and the condition",
	"never a repair allow(a, X < 1).":  "1:25: the variable X has no value here",
	"next a(X) repair prevent(b(X)).":  "1:26: a violation gives the variable X no value",
	"never X < 1.":                     "1:7: the variable X has no value here",
	"never (a(X) or b, X < 1).":        "1:19: the variable X has no value here",
	"never (not a(X), X < 1).":         "1:18: the variable X has no value here",
	"never _ < 1.":                     "1:7: _ has no value",
	"always (a(X) implies next b(X)).": "1:27: the variable X is used in different states",
	"never a(X) during b(X).":          "1:19: the variable X is used in different states",
	"p(X) :- a, Y < X.":                "1:12: the variable Y has no value here",
	"p(X) :- a. never p(Y).":           "1:1: the variable X has no value here",
	"q(R, V) :- V = count(s(R)). never (q(R, V), V < 1).": "1:16: the variable R has no value here",
	"p :- q. q :- not p.":              "1:18: p depends on itself through not",
	"p(1). never p(1, 2).":             "1:13: the rule for p takes 1 arguments, not 2",
	"p. after p never a.":              "1:10: expected an event, but a rule defines p",
	"p :- next a.":                     "1:6: a temporal operator belongs in the formula",
	"holds(a, b).":                     "1:1: conversations report holds",
	"never past a.":                    `1:12: "past" must come first in an aggregate`,
	"never sum(a).":                    "1:12: expected a colon",
	"never count(a).":                  "1:7: expected a condition, but this is a value",
	"never (a(X), X < limit + 1).":     "1:18: expected a number or a variable, but found limit",
	"never (a(X), X < limit).":         "1:18: limit is a name, not a number or a variable",
	"never swrlb:lessThen(1, 2).":      "1:7: there is no such built-in",
	"never swrlb:lessThan(1).":         "1:7: it takes 2 arguments, not 1",
	"never swrlb:pow(X, Y, 2).":        "1:7: the variable Y has no value here",
	"never swrlb:member(1, [1]).":      "1:7: swrlb:member works on RDF lists",
	"never a(??x).":                    "1:7: a variable of a constraint has one value",
	"never caf\xe9.":                   "1:10: this is not UTF-8",
	"never a(\"b).":                    "1:13: expected a closing quote",
	strings.Repeat("next ", 64) + "a.": "1:1: a formula may have 63 temporal operators at most",
}

func TestFaults(t *testing.T) {
	for text, want := range faults {
		_, err := Parse("f", []byte(text))
		if _, placed := errors.AsType[*rdf.SyntaxError](err); !placed || !strings.HasPrefix(err.Error(), "f:"+want) {
			t.Errorf("%s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestLargeTextsAreRefused(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 100_000) }
	for _, text := range []string{
		"never " + many("("), "never " + many("not "), "never " + many("f("), "never X = " + many("1+"), "never X = " + many("- "),
		"after " + many("("), "after " + many("any+("), "never " + many("a until "), "never " + many("a, ") + "a.",
		"after any+(" + strings.Repeat("a, ", 500) + "a) never b.",
		"never " + strings.Repeat("not (a(_), ", 60) + "X < 1" + strings.Repeat(")", 60) + ".",
	} {
		if _, err := Parse("f", []byte(text)); !errors.As(err, new(*rdf.SyntaxError)) {
			t.Errorf("%.30s: %v", text, err)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sketch)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		sketch, wide, "\uFEFF" + sketch, strings.ReplaceAll(sketch, "\n", "\r\n"), strings.ReplaceAll(sketch, " ", "\u00A0"),
		"# ann's\r" + strings.ReplaceAll(sketch, ", ", ", % it's \"so\n"),
	} {
		if got := replay(t, newChecker(t, text, Options{}), "supply(a,1)"); got != "1 violation scarce R=a V=1" || !Detect([]byte(text)) {
			t.Errorf("%q: %s, %v", text, got, Detect([]byte(text)))
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]bool{
		"limit(water, 10).": true, "q(R, V) :- a.": true, "c: after a": true, "c: a(1.5) until b.": true, "never(a).": true, "p.": true,
		"c: not eventually a.": true, "c: (always a) or b.": true,
		"": false, "@prefix : <a> .": false, "PREFIX a: <b>": false, "Prefix(:=<a>)": false, "Ontology(<a>)": false,
		"Prefix: : <a>": false, "Ontology: <a>": false, "<?xml": false, `{"event": "a"}`: false, "(inform :sender a)": false,
		"a:b a:c a:d .": false, "send(inform, a, b);": false, "Person(?p) -> Adult(?p)": false, "Class: A": false,
	} {
		if Detect([]byte(text)) != want {
			t.Errorf("%s: not %v", text, want)
		}
	}
}

// FuzzParse also runs whatever it reads.
func FuzzParse(f *testing.F) {
	for text := range faults {
		f.Add(text)
	}
	for _, name := range []string{"door", "temperature", "supply", "commitments"} {
		f.Add(fixture(f, name+".ltl"))
	}
	f.Add("after any+(a(X){2}, b+) unless c (not now a(X) until next b) during (a(Y) | any) then c? repair allow(a(Z), Z > X).")
	f.Add("latest a(_). forget b:T, c when a(X):U, T < U, not c. p(X) :- swrlb:add(X, 1, 2) or X = max(Y : past a(Y)). never p(_).")
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := Parse("f", []byte(text))
		if err != nil {
			if !errors.As(err, new(*rdf.SyntaxError)) {
				t.Fatal(err)
			}
			return
		}
		c := New(spec, Options{History: 3, MaxWork: 10_000})
		for e := range strings.FieldsSeq("a(1)@1 b a(2) c a(1)@0 supply(a,5) consume(a,x) b open close a(1)") {
			if _, err := c.Observe(eventOf(t, e)); err != nil {
				return
			}
		}
		for _, outcome := range []string{"", "ended"} {
			if _, err := c.Update(Update{Conversation: "a", Started: outcome == "", Message: say("a"), Initiated: promise, Outcome: outcome}); err != nil {
				return
			}
		}
		c.Finish()
	})
}
