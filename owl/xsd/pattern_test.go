package xsd_test

import (
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/xsd"
)

func TestPatternClasses(t *testing.T) {
	for _, c := range []struct{ pattern, in, out string }{
		{`[a-z-[aeiou]]`, "b z", "a u B -"},
		{`[a-z-[b-y-[m]]]`, "a m z", "b y"},
		{`[^0-9-[Aa]]`, "b é", "5 a A"},
		{`[a-c-[^b]]`, "b", "a c d"},
		{`[\s\S-[a]]`, "b", "a"},
		{`[a-[\s\S]]`, "", "a b"},
		{`[+\--[+]]`, "-", "+ ,"},
		{`[\i-[:]][\c-[:]]*`, "_a é-1.b", "1a a:b -a"},
		{`[\s-_]`, "- _", "A 5 +"},
		{`[\c-!]`, "a - !", "# +"},
		{`[\w-.]`, "a - .", ", !"},
		{`\I\C`, "1! -/", "a! 11"},
		{`[\]\d]\.`, "]. ١.", "]a"},
	} {
		pattern, err := xsd.CompilePattern("^"+c.pattern+"$", "")
		if err != nil {
			t.Fatal(err)
		}
		for want, texts := range map[bool]string{true: c.in, false: c.out} {
			for text := range strings.FieldsSeq(texts) {
				if pattern.Matches(xsd.String(text)) != want {
					t.Errorf("%s matching %s is not %v", c.pattern, text, want)
				}
			}
		}
	}
	for _, pattern := range []string{`[`, `[a`, `[a\`, `[a-[b]`, `[a-[b]c]`, `[z-a-[b]]`, `[a-[]]`, `\p{IsGreek}`, `(a)\1`} {
		if _, err := xsd.CompilePattern(pattern, ""); err == nil {
			t.Errorf("%s gave no error", pattern)
		}
	}
}

// The first three are the examples of XPath.
func TestFlagXRemovesSpaceOutsideClasses(t *testing.T) {
	for expression, want := range map[string]bool{
		`hello world`: false, `hello[ ]world`: true, `hello\ sworld`: true, `hello\ world`: false, `hello \p{ Zs } w`: true,
	} {
		pattern, err := xsd.CompilePattern(expression, "x")
		if err != nil || pattern.Matches(xsd.String("hello world")) != want {
			t.Errorf("%s: got %v, want a match to be %v", expression, err, want)
		}
	}
	if _, err := xsd.CompilePattern(`a\ `, "x"); err == nil {
		t.Error("a backslash at the end gave no error")
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`([\i-[^a-c]]+) .\d`, "x", "ab-1", `$1\$`)
	f.Fuzz(func(t *testing.T, expression, flags, text, template string) {
		pattern, err := xsd.CompilePattern(expression, flags)
		if err != nil {
			return
		}
		input := xsd.String(text)
		if replaced, err := pattern.Replace(input, xsd.String(template), 1<<20); err == nil && replaced != input && !pattern.Matches(input) {
			t.Errorf("%q changes %q without matching it", expression, text)
		}
	})
}
