package cluster

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"
)

// longestToken keeps a subject well within the line that a broker accepts.
const longestToken = 1024

// Token returns a conversation's id as it is written at the end of a subject. What a subject cannot
// hold is percent-encoded: spaces, ASCII control characters, *, >, %, and a dot that is first, last or after another.
func Token(id string) string {
	var token strings.Builder
	for i := range len(id) {
		b := id[i]
		isBadDot := b == '.' && (i == 0 || i == len(id)-1 || id[i-1] == '.')
		if isBadDot || b <= ' ' || b == 0x7F || b == '*' || b == '>' || b == '%' {
			fmt.Fprintf(&token, "%%%02X", b)
		} else {
			token.WriteByte(b)
		}
	}
	return token.String()
}

// idOf undoes [Token]. It reports false for a text that is the token of no id, or too long.
func idOf(token string) (id string, ok bool) {
	id, err := url.PathUnescape(token)
	return id, err == nil && len(token) <= longestToken && utf8.ValidString(id) && Token(id) == token
}

// namespace is the name from which those of subjects, streams and the bucket are made.
type namespace string

func (n namespace) messages(token string) string { return string(n) + ".messages." + token }
func (n namespace) events(token string) string   { return string(n) + ".events." + token }
func (n namespace) alarms(rest string) string    { return string(n) + ".alarms." + rest }

// partition is the subject under which the broker stores a message.
func (n namespace) partition(number, token string) string {
	return string(n) + ".partitions." + number + "." + token
}

func (n namespace) messageStream() string { return string(n) + "-messages" }
func (n namespace) eventStream() string   { return string(n) + "-events" }
func (n namespace) bucket() string        { return string(n) + "-state" }

// A bucket is a stream, with a subject for each key.
func (n namespace) bucketStream() string  { return "KV_" + n.bucket() }
func (n namespace) key(key string) string { return "$KV." + n.bucket() + "." + key }

// tokenIn returns the token at the end of a stored message's subject.
func (n namespace) tokenIn(subject string) string {
	if token, isUnmapped := strings.CutPrefix(subject, n.messages("")); isUnmapped {
		return token
	}
	const before = 3
	return strings.SplitN(subject, ".", before+1)[before]
}

// strayToken is where the event goes of a message whose subject names no conversation. No id has such a token.
func strayToken(sequence uint64) string { return "%." + strconv.FormatUint(sequence, 10) }
