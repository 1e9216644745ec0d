package cluster

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/parley-reasoner/parley/internal/source"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/monitor"
	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// entry is a message or an alarm, as a transcript has it: a line of its sequence
// number, its time in Unix nanoseconds and its size, and then its data. An alarm has none.
type entry struct {
	sequence uint64
	stored   time.Time
	data     []byte
	// These two are known only of an entry that is fresh from the stream.
	token   string
	isAlarm bool
}

func (e entry) append(transcript []byte) []byte {
	return fmt.Appendf(transcript, "%d %d %d\n%s", e.sequence, e.stored.UnixNano(), len(e.data), e.data)
}

func cutEntry(transcript []byte) (e entry, rest []byte, ok bool) {
	heading, rest, _ := bytes.Cut(transcript, []byte("\n"))
	var numbers []uint64
	for field := range bytes.FieldsSeq(heading) {
		n, err := strconv.ParseUint(string(field), 10, 63)
		if err != nil {
			return e, nil, false
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != 3 || numbers[2] > uint64(len(rest)) {
		return e, nil, false
	}
	return entry{sequence: numbers[0], stored: time.Unix(0, int64(numbers[1])).UTC(), data: rest[:numbers[2]]}, rest[numbers[2]:], true
}

// arrival reads an entry that came under a conversation's subject. If it is no message
// of that conversation, it has its Err set, and brings only the time.
func (w *Worker) arrival(id string, e entry) monitor.Arrival {
	options := w.options.Records
	options.File = w.names.messages(Token(id))
	a := monitor.Arrival{Stored: e.stored}
	var err error
	if a.Record, err = w.soleMessage(message.NewReader(bytes.NewReader(e.data), options), id); err != nil {
		a.Record = message.Record{Err: &rdf.SyntaxError{Position: rdf.Position{File: options.File, Line: 1, Column: 1}, Message: err.Error()}}
	}
	a.N = int(e.sequence)
	return a
}

func (w *Worker) soleMessage(reader *message.Reader, id string) (message.Record, error) {
	r, err := reader.Read()
	switch {
	case errors.Is(err, io.EOF):
		return r, errors.New("the message is empty")
	case err != nil || r.Err != nil:
		return r, err
	case r.Event != nil:
		return r, errors.New("an agent's event belongs to no conversation, so workers cannot take it")
	case r.Message.ConversationID == "":
		return r, errors.New("the message has no conversation-id, without which workers cannot place it")
	case r.Message.ConversationID != id:
		return r, fmt.Errorf("the message is under the wrong subject: its conversation-id calls for %s", source.Brief(w.names.messages(Token(r.Message.ConversationID))))
	}
	r.Message = new(*r.Message) // The reader reuses its own.
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		return r, errors.New("there is more after the first record: publish each by itself")
	}
	return r, nil
}
