package message_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// fuzzLogs checks that any text is read to its end, the same however it arrives, as records in order that hold only text.
func fuzzLogs(f *testing.F, cases []logCase) {
	for _, c := range cases {
		f.Add(c.log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		log = " \n" + log // so that it is neither gzip nor UTF-16
		options := message.Options{MaxRecordBytes: 400, MaxDepth: 8}
		for _, described := range read(t, log, options) {
			if !utf8.ValidString(described) {
				t.Errorf("%q is not UTF-8", described)
			}
		}
		line, lines := 1, source.LineBreaks([]byte(log))+1
		for _, record := range records(t, strings.NewReader(log), options) {
			if record.Position.Line < line || record.Position.Line > lines || record.Err != nil && record.Err.Line > lines {
				t.Errorf("record %d is at %v, after line %d of %d", record.N, record.Position, line, lines)
			}
			line = record.Position.Line
		}
	})
}

func FuzzACL(f *testing.F)   { fuzzLogs(f, aclCases) }
func FuzzSend(f *testing.F)  { fuzzLogs(f, sendCases) }
func FuzzMixed(f *testing.F) { fuzzLogs(f, slices.Concat(jsonCases, aclCases, sendCases)) }

// FuzzJSON holds the reader to encoding/json: in what is JSON at all, and in the strings.
func FuzzJSON(f *testing.F) {
	for _, c := range jsonCases {
		f.Add(strings.TrimPrefix(c.log, "{"))
	}
	for _, end := range []string{`"}`, `" }`, `",}`, `"} `, `"}}`, `"`, `","Sender":"c"}`, `é"}`, `\"x"}`, "\x01\"}", "\xff\"}", "\x7f\"}"} {
		f.Add(`"performative": "inform", "sender":"a","receiver":"b","protocol":"of-some-length` + end)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		line := "{" + rest
		if strings.ContainsAny(line, "\r\n") {
			return
		}
		got := records(t, strings.NewReader("\n"+line), message.Options{})
		if len(got) != 1 {
			t.Fatalf("%d records", len(got))
		}
		// A tab keeps a line from the quick way, and must make no other difference.
		quick, decoded := read(t, " \n{ "+rest, message.Options{}), read(t, " \n{\t"+rest, message.Options{})
		if !slices.Equal(quick, decoded) {
			t.Fatalf("read as %q, but by the decoder as %q", quick, decoded)
		}
		var members map[string]json.RawMessage
		err := json.Unmarshal([]byte(line), &members)
		fault := got[0].Err
		switch {
		case err != nil && fault == nil:
			t.Fatalf("accepted, though %v", err)
		case err == nil && fault != nil && strings.Contains(fault.Message, "this is not JSON") && !strings.Contains(fault.Message, "surrogate"):
			t.Fatal(fault)
		case got[0].Message == nil:
			return
		}
		m := got[0].Message
		for key, field := range map[string]string{"sender": m.Sender, "protocol": m.Protocol, "reply_with": m.ReplyWith} {
			var want string
			if json.Unmarshal(members[key], &want) == nil && want != "" && want != field {
				t.Errorf("%s is %q, not %q", key, field, want)
			}
		}
	})
}
