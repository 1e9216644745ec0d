package monitor

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
)

// batch is the records that one read of the log completed.
type batch struct {
	entries []entry
	read    time.Time
	// err is what ended the log after them.
	err error
}

// entry is a record with a copy of what it points to, which the reader reuses.
type entry struct {
	message.Record
	message message.Message
}

func (e *entry) record() *message.Record {
	if e.Message != nil {
		e.Message = &e.message
	}
	return &e.Record
}

// feed reads a log on a goroutine of its own.
type feed struct {
	relay[batch]
	log  Log
	done <-chan struct{}
	// filling is nil once no more is wanted.
	filling *batch
}

func startFeed(done <-chan struct{}, log Log) *feed {
	f := &feed{relay: newRelay[batch](), log: log, done: done}
	f.filling = <-f.empty
	go func() {
		err := f.readText()
		for log.Endless && errors.Is(err, io.EOF) {
			err = f.readText()
		}
		if f.filling != nil {
			f.filling.err, f.filling.read = err, time.Now()
			f.full <- f.filling
		}
	}()
	return f
}

// readText reads records up to the end of a text.
func (f *feed) readText() error {
	// A compressed log can give very many records for one read.
	const mostEntries = 512
	for reader := message.NewReader(f, f.log.Options); ; {
		r, err := reader.Read()
		if f.filling == nil {
			return context.Canceled
		} else if err != nil {
			return err
		}
		e := entry{Record: r}
		if r.Message != nil {
			e.message = *r.Message
		} else if r.Event != nil {
			e.Event = new(*r.Event)
		}
		if f.filling.entries = append(f.filling.entries, e); len(f.filling.entries) == mostEntries && !f.send() {
			return context.Canceled
		}
	}
}

// Read hands on the records so far before it waits for more of the log.
func (f *feed) Read(p []byte) (int, error) {
	if f.filling == nil || len(f.filling.entries) > 0 && !f.send() {
		return 0, context.Canceled
	}
	return f.log.Read(p)
}

// send hands on the batch being filled, and reports whether any more are wanted.
func (f *feed) send() bool {
	f.filling.read = time.Now()
	f.full <- f.filling
	select {
	case f.filling = <-f.empty:
		f.filling.entries = f.filling.entries[:0]
	case <-f.done:
		f.filling = nil
	}
	return f.filling != nil
}
