package temporal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/rules/builtin"
)

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(sharedtest.Root(), "fixtures", "conversations", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func TestThePapersExamples(t *testing.T) {
	for name, want := range map[string]string{
		"door":        "3 prevented already-open; end violation left-open",
		"temperature": "5 violation spike Room=hall T=27.5 Mean=21",
		"supply": "2 violation low R=water V=18; 4 prevented low R=water V=14 Q=6; 4 violation scarce R=water V=8; " +
			"5 prevented scarce R=water V=8",
	} {
		c := newChecker(t, fixture(t, name+".ltl"), Options{})
		log := message.NewReader(strings.NewReader(fixture(t, name+".jsonl")), message.Options{})
		var got transcript
		for record, err := log.Read(); err == nil; record, err = log.Read() {
			verdicts, err := c.Observe(*record.Event)
			if err != nil {
				t.Fatal(err)
			}
			got.add(record.N, verdicts)
		}
		if got.add("end", c.Finish()); got.String() != want {
			t.Errorf("%s:\n got %s\nwant %s", name, &got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct{ name, spec, log, want string }{
		{"the sketch", sketch, "supply(water,20) supply(oil,50) consume(water,6) consume(water,6) consume(oil,1) consume(water,1) supply(water,9) consume(water,1)",
			"4 violation scarce R=water V=8; 6 prevented scarce R=water V=8"},
		{"scarce from the start", sketch, "consume(oil,3) supply(water,5) consume(water,1)", "2 violation scarce R=water V=5; 3 prevented scarce R=water V=5"},
		{"decimals are exact", sketch, "supply(w,10.3) consume(w,0.1) consume(w,0.2) consume(w,0.01)", "4 violation scarce R=w V=9.99"},
		{"each new solution", "latest balance(A, _). c: never (balance(A, V), V < 0).", "balance(a,-1) x balance(b,-2) balance(a,1) balance(a,-1)",
			"1 violation c A=a V=-1; 3 violation c A=b V=-2; 5 violation c A=a V=-1"},
		{"a repair for a solution", "latest balance(A, _). c: never (balance(A, V), V < 0) repair prevent(pay(A)).",
			"balance(a,-1) pay(b) balance(a,-2) pay(a) balance(a,0) pay(a)", "1 violation c A=a V=-1; 4 prevented c A=a V=-2"},
		{"each event", "c: never now a.", "a a b a", "1 violation c; 2 violation c; 4 violation c"},
		{"what has happened stays so", "c: never now cheat(U) repair prevent(play(U)).", "cheat(a) x play(b) play(a)", "1 violation c U=a; 4 prevented c U=a"},
		{"implies", "latest t(_). c: always (t(T) implies T < 30).", "x t(20) t(31) x", "3 violation c T=31"},
		{"always needs a solution", "latest t(_). c: always (t(T), T < 30).", "x t(20) t(31) x", "1 violation c; 3 violation c"},
		{"always goes on", "c: always (now a implies next now b).", "a a c c a b a", "2 violation c; 3 violation c; end violation c"},
		{"a standing failure is reported once", "c: always next p.", "x x x x p x", "2 violation c; end violation c"},
		{"until", "c: after open(D) (not now alarm until now close(D)).", "open(1) open(2) close(1) alarm alarm", "4 violation c D=2"},
		{"a deadline", "c: after lend(B) eventually now back(B) during day{2} repair prevent(lend(B)).",
			"lend(a) day lend(b) back(b) day day lend(a)", "5 violation c B=a; 7 prevented c B=a"},
		{"each match has its window", "c: after a never now x during t{2}.", "a t a t x t x", "5 violation c"},
		{"a repair ends with the window", "c: after a never p during z repair prevent(y).", "a p y z y", "2 violation c; 3 prevented c"},
		{"expected events that never come", "c: after a eventually now b during z+.", "a x", ""},
		{"expected events that came", "c: after a eventually now b during z+.", "a z x", "end violation c"},
		{"an open parameter", "c: after a never now x during use(Q){2}.", "a use(1) use(2) x", ""},
		{"a linking variable", "c: after a never now x during in(P) then out(P).", "a in(1) out(2) x out(1) x", "4 violation c"},
		{"definition 3.3", "c: after any+(a(X){2}, b(X)) never now x.", "a(1) b(1) x a(2) y a(1) x", "7 violation c X=1"},
		{"unless", "c: after fail(U){3} unless ok(U) now nothing.", "fail(a) fail(a) ok(b) fail(b) fail(b) ok(b) fail(b) fail(a) fail(a)", "8 violation c U=a"},
		{"a join", "c: after open(D) then enter(D, P) staff(P). staff(ann).", "enter(1,bob) open(1) enter(1,ann) enter(1,bob) enter(2,cy) enter(1,cy)",
			"4 violation c D=1 P=bob; 6 violation c D=1 P=cy"},
		{"plus matches again", "c: after a then b+ now nothing.", "b a b b", "3 violation c; 4 violation c"},
		{"kinds", "c: never now action x. d: never now action.", "x !x action", "2 violation c; 3 violation d"},
		{"numbers by value", "c: never now n(5).", "n(5.0) n(+05) n(6)", "1 violation c; 2 violation c"},
		{"a blank is text", "c: never now n(5).", "n(?x)", ""},
		{"seconds", "c: after ask(Q):T never (now reply(Q):U, U - T > 5).", "ask(a)@0 ask(b)@1 reply(a)@5 reply(b)@6.5",
			"4 violation c Q=b T=2027-01-04T00:00:01Z U=2027-01-04T00:00:06.5Z"},
		{"an unnamed constraint", "\n\nnever now a.", "a", "1 violation line 3"},
		{"an empty log", "c: eventually a. d: always a.", "", "end violation c"},
		{"true and false", "c: prevent(a) when true. d: prevent(a) when false.", "a", "1 prevented c"},
		{"a guard", "c: allow(pay(A, N), N <= L) when limit(A, L).", "pay(a,9) limit(a,5) pay(a,5) pay(a,6)", "4 prevented c A=a N=6 L=5"},
	} {
		if got := replay(t, newChecker(t, test.spec, Options{}), test.log); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestQuestions(t *testing.T) {
	const door = "forget close:T1 when open:T2, T1 < T2."
	for _, test := range []struct{ spec, log, question, want string }{
		{door, "close open", "not close, open, N = count(past close)", "{N=1}"},
		{door, "open close", "close, open", "{}"},
		{door, "close@1 open@1", "close", ""},
		{door, "close@2 open@1", "close", "{}"},
		{door, "open@2 close@1", "close", ""},
		{"", "a a b", "a:T, N = count(a), M = count(current a)", "{N=2 M=1 T=#2}"},
		{"latest t(_).", "t(1)@5 t(2)@3", "t(X), F = first(Y : t(Y)), L = last(Y : t(Y))", "{F=2 L=1 X=1}"},
		{"forget t(_):A when t(_):B, A < B.", "t(1) t(2) t(4)", "t(X), S = sum(Y : past t(Y))", "{S=3 X=4}"},
		{"forget a when true.", "a", "not a, N = count(past a)", "{N=1}"},
		{"forget a when b. forget b when a.", "a b", "a or b", ""},
		{"forget a:X, b:Y when c:Z, X < Z, Y < Z.", "a c", "a", ""},
		{"forget bid(X), ask(Y) when close, X > Y.", "bid(3) bid(1) ask(2) close", "bid(X), not ask(_)", "{X=1}"},
		{"forget a when b, not c. forget c when d.", "c a b d x", "a", ""},
		{"forget t(_):A when now tick:B, B - A > 60.", "t(1)@0 t(2)@30 tick@70", "t(X)", "{X=2}"},
		{"", "t(1)@0 t(2)@10 t(4)@20", `A = average(X : t(X):At, At >= "2027-01-04T01:00:10+01:00")`, "{A=3}"},
		{"", "t(3) t(x) t(1) t(\"8\")", "A = min(X : t(X)), B = max(X : t(X)), C = sum(X * 2 : t(X))", "{A=1 B=8 C=24}"},
		{"", "", "N = count(t(_)), S = sum(X : t(X)), not _ = average(X : t(X))", "{N=0 S=0}"},
		{"", "", "X = -(1 + 2) * 3 - 7 mod 4 / 2", "{X=-10.5}"},
		{"", "", "X = 1 / 0", ""},
		{"", "", "[A, f(B)] = [1, f(x)], f(A) != f(2), \"abc\" < \"abd\"", "{A=1 B=x}"},
		{"p(1). p(2). q(X) :- p(X) or X = 3. q(2).", "", "N = count(q(_)), q(X), X > 1", "{N=3 X=2} {N=3 X=3}"},
		{"", "a@0 b@3600", "a:A, b:B, temporal:duration(N, A, B, minutes)", "{A=2027-01-04T00:00:00Z B=2027-01-04T01:00:00Z N=60}"},
		{"free(_).", "", "free(a)", "{}"},
		{"", "name(ann)", `name(N), swrlb:upperCase(U, N), swrlb:matches(N, "^a"), swrlb:add(10, X, 4)`, "{X=6 N=ann U=ANN}"},
		{"", "", `swrlb:tokenize(T, "a b", " "), W = 3, swrlm:eval(Y, "W * 2", W)`, "{T=a W=3 Y=6} {T=b W=3 Y=6}"},
		{"", "a@0 b@3600", `a:A, b:B, swrlb:subtractDateTimesYieldingDayTimeDuration(D, B, A), D > "PT30M"`,
			"{A=2027-01-04T00:00:00Z B=2027-01-04T01:00:00Z D=PT1H}"},
	} {
		c := newChecker(t, cmp.Or(test.spec, "unused."), Options{})
		replay(t, c, test.log)
		if got := ask(t, c, test.question); got != test.want {
			t.Errorf("%s after %s: %s\n got %s\nwant %s", test.spec, test.log, test.question, got, test.want)
		}
	}
}

func TestPermitted(t *testing.T) {
	c := newChecker(t, fixture(t, "supply.ltl"), Options{})
	for _, test := range []struct {
		log, action string
		permitted   bool
		because     string
	}{
		{"supply(water,25)", "consume(water,20)", true, ""},
		{"consume(water,10)", "consume(water,4)", true, "? allowed low R=water V=15 Q=4"},
		{"", "consume(water,5)", false, "? prevented low R=water V=15 Q=5"},
		{"", "consume(oil,5)", true, ""},
		{"consume(water,6)", "consume(water,1)", false, "? prevented scarce R=water V=9"},
		{"supply(water,20)", "consume(water,9)", true, ""},
	} {
		replay(t, c, test.log)
		answer, err := c.Permitted(termOf(t, test.action))
		var because transcript
		if because.add("?", answer.Because); err != nil || answer.Permitted != test.permitted || because.String() != test.because {
			t.Errorf("%s: %v, %s, %v", test.action, answer.Permitted, &because, err)
		}
	}
	if _, err := c.Permitted(termOf(t, "consume(water,?q)")); err == nil {
		t.Error("an action with a variable was judged")
	}
}

func TestAggregatesOutliveTheHistory(t *testing.T) {
	c := newChecker(t, `latest t(_).
		old(N, F, L, S, A) :- N = count(past t(_)), F = first(X : past t(X)), L = last(X : past t(X)),
			S = sum(X : past t(X)), A = average(X : past t(X)).`, Options{History: 3})
	replay(t, c, "t(1) t(2) t(3) t(4)")
	if got := ask(t, c, "N = count(t(_))"); got != "{N=4}" {
		t.Error(got)
	}
	replay(t, c, "t(5) t(6) t(7) u(1) u(2) u(3) u(4)")
	if got := ask(t, c, "old(N, F, L, S, A), t(T)"); got != "{N=6 F=1 L=6 S=21 A=3.5 T=7}" {
		t.Error(got)
	}
	for _, question := range []string{"N = count(t(_))", "u(1)", "not u(1)"} {
		if _, err := c.Ask(question); limitOf(err) != "history" {
			t.Errorf("%s: %v", question, err)
		}
	}
}

func limitOf(err error) string {
	if limit, ok := errors.AsType[*rdf.LimitError](err); ok {
		return limit.Limit
	}
	return ""
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		spec    string
		options Options
		want    string
	}{
		{"never (a(X), b(X)).", Options{MaxState: 50}, "--max-state"},
		{"after a(X) eventually c.", Options{MaxState: 50}, "--max-state"},
		{"after a(X) then b eventually b.", Options{MaxState: 50}, "--max-state"},
		{"after b never now c during a(X) then c(X).", Options{MaxState: 50}, "--max-state"},
		{"n(X, N) :- N = count(a(X)).", Options{MaxState: 50}, "--max-state"},
		{"never (a(X), a(Y), X + Y < 0).", Options{MaxWork: 50}, "--max-work"},
		{"never (now a(X), count(a(Y), Y > X) > 0).", Options{History: 50}, "test.ltl:1:24: this needs every a event"},
		{"never (now a(_):T, T - 5 > 0).", Options{}, "test.ltl:1:20: this needs the time of an event"},
		{"never (now a(X), X * 99999999999999999999 < 0).", Options{Values: builtin.Limits{MaxDigits: 20}}, "the limit is 20 (--max-digits"},
		{"never (now a(X), swrlb:pow(Y, 1000000000000, X), Y < 0).", Options{}, "--max-digits"},
	} {
		c := newChecker(t, test.spec, test.options)
		_, err := c.Observe(eventOf(t, "b"))
		for i := 0; i < 100 && err == nil; i++ {
			_, err = c.Observe(numbered("a", i))
		}
		if _, again := c.Observe(eventOf(t, "b")); err == nil || !strings.Contains(err.Error(), test.want) || !errors.Is(again, err) {
			t.Errorf("%s: %v, and then %v", test.spec, err, again)
		}
	}
}

func TestCheckersShareASpec(t *testing.T) {
	spec := newChecker(t, sketch, Options{}).spec
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			c := New(spec, Options{})
			verdicts, err := c.Observe(numbered("supply", 1, 5))
			left, failure := c.Ask("quantity(1, V), swrlb:lessThan(V, 6), count(past supply(_, _)) = 0")
			if len(verdicts) != 1 || len(left) != 1 || err != nil || failure != nil {
				t.Error(verdicts, left, err, failure)
			}
		})
	}
	group.Wait()
}

func TestBuiltInsOutliveTheirDictionary(t *testing.T) {
	c := newChecker(t, "never (now a(X), swrlb:add(Y, X, 1), Y != X + 1).", Options{})
	for i := range 30_000 {
		if verdicts, err := c.Observe(numbered("a", i)); len(verdicts) > 0 || err != nil {
			t.Fatal(i, verdicts, err)
		}
	}
}

func TestCountingWhatIsCurrentReadsNoEvents(t *testing.T) {
	c := newChecker(t, `forget in(R, P) when now out(R, P).  full: after in(R, _) never count(current in(R, _)) > 49.`, Options{MaxWork: 20})
	var log strings.Builder
	for i := range 49 {
		fmt.Fprintf(&log, "in(hall,%d) ", i)
	}
	// The oldest leaves, then one in the middle. One who comes in twice counts once.
	log.WriteString("in(yard,1) out(hall,0) out(hall,7) in(hall,8) in(hall,a) in(hall,b) in(hall,c)")
	if got, want := replay(t, c, log.String()), "56 violation full R=hall"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
