package xsd

import (
	"fmt"
	"strings"
)

// Replace returns a text with each match replaced by a template, in which $1 is the
// first group. A result of more than maxBytes is an [*rdf.LimitError].
func (p *Pattern) Replace(input, template Value, maxBytes int) (Value, error) {
	if !input.IsText() || !template.IsText() {
		return Value{}, nil
	}
	pieces, err := []piece{{template.text, noGroup}}, p.checkNotEmpty()
	if err == nil && !p.quoted {
		pieces, err = parseReplacement(template.text, p.compiled.NumSubexp())
	}
	if err != nil {
		return Value{}, err
	}
	replaced, done := boundedText{maxBytes: maxBytes}, 0
	for _, match := range p.compiled.FindAllStringSubmatchIndex(input.text, -1) {
		replaced.add(input.text[done:match[0]])
		for i := 0; i < len(pieces) && !replaced.full; i++ {
			replaced.add(pieces[i].expand(input.text, match))
		}
		done = match[1]
	}
	replaced.add(input.text[done:])
	return replaced.result(input.language)
}

// Tokenize returns the strings between the matches in a text. An empty text has none.
func (p *Pattern) Tokenize(input Value) (tokens []Value, err error) {
	if err := p.checkNotEmpty(); err != nil || !input.IsText() || input.text == "" {
		return nil, err
	}
	for _, token := range p.compiled.Split(input.text, -1) {
		tokens = append(tokens, String(token))
	}
	return tokens, nil
}

func (p *Pattern) checkNotEmpty() error {
	if p.matchesEmpty {
		return fmt.Errorf("the regular expression %q matches an empty string: make it match at least one character", p.source)
	}
	return nil
}

// piece is part of a replacement: a group of the match, or else fixed text.
type piece struct {
	text  string
	group int
}

const noGroup = -1

func (p piece) expand(input string, match []int) string {
	if at := 2 * p.group; 0 <= at && at < len(match) && match[at] >= 0 {
		return input[match[at]:match[at+1]]
	}
	return p.text
}

// parseReplacement follows https://www.w3.org/TR/xpath-functions-31/#func-replace.
func parseReplacement(template string, groups int) ([]piece, error) {
	var pieces []piece
	for rest := template; rest != ""; {
		at := strings.IndexAny(rest, `\$`)
		switch {
		case at < 0:
			pieces, rest = append(pieces, piece{rest, noGroup}), ""
		case at > 0:
			pieces, rest = append(pieces, piece{rest[:at], noGroup}), rest[at:]
		case strings.HasPrefix(rest, `\\`) || strings.HasPrefix(rest, `\$`):
			pieces, rest = append(pieces, piece{rest[1:2], noGroup}), rest[2:]
		case rest[0] == '$' && startsWithDigit(rest[1:]):
			group := int(rest[1] - '0')
			for rest = rest[2:]; startsWithDigit(rest) && group*10+int(rest[0]-'0') <= max(groups, 9); rest = rest[1:] {
				group = group*10 + int(rest[0]-'0')
			}
			pieces = append(pieces, piece{group: group})
		default:
			return nil, fmt.Errorf(`cannot use the replacement %q: write $1 for a group, \$ for a dollar sign and \\ for a backslash`, template)
		}
	}
	return pieces, nil
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }
