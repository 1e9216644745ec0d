package xsd

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// Pattern is a regular expression, ready for use by any number of goroutines.
type Pattern struct {
	source       string
	quoted       bool
	compiled     *regexp.Regexp
	matchesEmpty bool
}

// Matches reports whether a value is a text, some part of which matches.
func (p *Pattern) Matches(input Value) bool {
	return input.IsText() && p.compiled.MatchString(input.text)
}

// CompilePattern compiles a regular expression of XPath, with its flags s, m, i,
// x and q. It refuses what Go cannot match in linear time or has no way to say:
// back-references and blocks. Unlike XPath's, its flag i also applies to a category such as \p{Lu}.
//
// See https://www.w3.org/TR/xpath-functions-31/#regex-syntax.
func CompilePattern(pattern, flags string) (*Pattern, error) {
	if strings.Trim(flags, "smixq") != "" {
		return nil, fmt.Errorf("%q has an unknown flag: those of a regular expression are s, m, i, x and q", flags)
	}
	expression, err := regexp.QuoteMeta(pattern), error(nil)
	if !strings.Contains(flags, "q") {
		expression, err = translate(pattern, flags, true)
	}
	for _, flag := range []string{"s", "m", "i"} {
		if strings.Contains(flags, flag) {
			expression = "(?" + flag + ")" + expression
		}
	}
	return Pattern{source: pattern, quoted: strings.Contains(flags, "q")}.compile(expression, err)
}

// compileFacet compiles a regular expression of XML Schema, which must match all
// of a text, and in which ^ and $ are ordinary characters.
func compileFacet(pattern string) (*Pattern, error) {
	expression, err := translate(pattern, "", false)
	return Pattern{source: pattern}.compile("^(?:"+expression+")$", err)
}

// compile finishes a pattern from its translation, or explains why that failed.
func (p Pattern) compile(expression string, err error) (*Pattern, error) {
	if err == nil {
		p.compiled, err = regexp.Compile(expression)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the regular expression %q: %w", p.source, err)
	}
	p.matchesEmpty = p.compiled.MatchString("")
	return &p, nil
}

// translate rewrites what means one thing to XPath and another to Go.
func translate(pattern, flags string, hasAnchors bool) (string, error) {
	var out strings.Builder
	for pattern != "" {
		piece, size := pattern[:1], 1
		switch c := pattern[0]; {
		case c == '\\' && len(pattern) > 1:
			piece, size = translateEscape(pattern, flags)
		case c == '[':
			var err error
			if piece, size, err = translateClass(pattern); err != nil {
				return "", err
			}
		case (c == '^' || c == '$') && !hasAnchors:
			piece = `\` + piece
		case c == '.' && !strings.Contains(flags, "s"):
			piece = `[^\n\r]`
		case isSpace(rune(c)) && strings.Contains(flags, "x"):
			piece = ""
		}
		out.WriteString(piece)
		pattern = pattern[size:]
	}
	return out.String(), nil
}

// translateEscape rewrites the escape that a pattern starts with, and says how long it was.
func translateEscape(pattern, flags string) (escape string, size int) {
	rest := pattern[1:]
	if strings.Contains(flags, "x") {
		rest = strings.TrimLeftFunc(rest, isSpace)
	}
	if rest == "" {
		return `\`, len(pattern)
	}
	if escape = `\` + rest[:1]; classEscape(rest[0]) != "" {
		escape = "[" + classEscape(rest[0]) + "]"
	}
	return escape, len(pattern) - len(rest) + 1
}

// translateClass rewrites the class that a pattern starts with, and says how long it was.
func translateClass(pattern string) (class string, size int, err error) {
	// A class may end by subtracting another, which may in turn: [a-z-[b-y-[m]]].
	var nested []string
	var out strings.Builder
	for size = 1; !strings.HasPrefix(pattern[size:], "]"); size++ {
		switch rest := pattern[size:]; {
		case len(rest) < 2:
			return "", 0, errors.New("a class lacks its closing ]")
		case rest[0] == '\\':
			out.WriteString(cmp.Or(classEscape(rest[1]), rest[:2]))
			size++
		case strings.HasPrefix(rest, "-["):
			nested = append(nested, "["+out.String()+"]")
			out.Reset()
			size++
		case rest[0] == '[':
			return "", 0, errors.New(`a class may hold another only after a minus sign (write \[ for a bracket)`)
		default:
			out.WriteByte(rest[0])
		}
	}
	class = "[" + out.String() + "]"
	// To Go, a bracket that comes first is a member.
	if slices.ContainsFunc(append(nested, class), func(c string) bool { return c == "[]" || c == "[^]" }) {
		return "", 0, errors.New(`a class is empty (write \] for a bracket)`)
	}
	for _, outer := range slices.Backward(nested) {
		if size++; !strings.HasPrefix(pattern[size:], "]") {
			return "", 0, errors.New("a class must end after the one that it subtracts")
		}
		if class, err = subtract(outer, class); err != nil {
			return "", 0, err
		}
	}
	return class, size + 1, nil
}

// subtract returns the class of whatever is neither outside one class nor inside another.
func subtract(class, unwanted string) (string, error) {
	opposite, negated := strings.CutPrefix(class, "[^")
	if opposite = "[" + opposite; !negated {
		opposite = "[^" + class[1:]
	}
	outside, err := ranges(opposite)
	inside, insideErr := ranges(unwanted)
	return "[^" + outside + inside + "]", cmp.Or(err, insideErr)
}

// ranges spells out the members of a class.
func ranges(class string) (string, error) {
	// Surrogates are in no text. They keep the parser from making a literal of a small class.
	parsed, err := syntax.Parse(class+`|[\x{D800}-\x{D802}]`, syntax.Perl)
	switch {
	case err != nil:
		return "", err
	case parsed.Op == syntax.OpAnyChar:
		return `\s\S`, nil
	case parsed.Op == syntax.OpAnyCharNotNL:
		return `\x00-\x09\x0B-\x{10FFFF}`, nil
	}
	var out strings.Builder
	for pair := range slices.Chunk(parsed.Rune, 2) {
		fmt.Fprintf(&out, `\x{%X}-\x{%X}`, pair[0], pair[1])
	}
	return out.String(), nil
}

// classEscape returns the members of an escape that Go lacks or reads otherwise, or else nothing.
// They never end in a single character, of which a hyphen after the escape would make a range.
func classEscape(letter byte) string {
	const (
		nameStart = `:A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\x{2FF}\x{370}-\x{37D}\x{37F}-\x{1FFF}\x{200C}\x{200D}\x{2070}-\x{218F}` +
			`\x{2C00}-\x{2FEF}\x{3001}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FFFD}\x{10000}-\x{EFFFF}`
		nameChar = nameStart + `\-.0-9\xB7\x{300}-\x{36F}\x{203F}-\x{2040}`
	)
	switch letter {
	case 'd':
		return `\p{Nd}`
	case 'D':
		return `\P{Nd}`
	case 'w':
		return `\pL\pM\pN\pS`
	case 'W':
		return `\pP\pZ\pC`
	case 's':
		return `\t\n\r\x20-\x20`
	case 'i':
		return nameStart
	case 'c':
		return nameChar
	case 'S', 'I', 'C':
		others, _ := ranges("[^" + classEscape(letter|0x20) + "]") // The class is known to be right.
		return others
	}
	return ""
}
