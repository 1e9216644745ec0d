package cluster

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// errOvertaken says that another worker has written a key first.
var errOvertaken = errors.New("another worker was first")

func isConflict(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}

// get reads a key's JSON into a value, if it has any, and returns the revision that a write must follow.
func (w *Worker) get(ctx context.Context, key string, value any) (revision uint64, err error) {
	// The bucket's own Get would hide the revision of a deleted key.
	msg, err := w.keys.GetLastMsgForSubject(ctx, w.names.key(key))
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if len(msg.Data) > 0 && json.Unmarshal(msg.Data, value) != nil {
		return 0, w.damaged(key)
	}
	return msg.Sequence, nil
}

// put writes a key and moves its revision on, unless it has been written since that. The bucket's own Update takes no TTL.
func (w *Worker) put(ctx context.Context, key string, value []byte, revision *uint64, options ...jetstream.PublishOpt) error {
	ack, err := w.js.Publish(ctx, w.names.key(key), value, append(options, jetstream.WithExpectLastSequencePerSubject(*revision))...)
	if isConflict(err) {
		return errOvertaken
	} else if err == nil {
		*revision = ack.Sequence
	}
	return err
}

// remove deletes a key. The bucket's own Delete leaves a marker for ever.
func (w *Worker) remove(ctx context.Context, key string) error {
	marker := &nats.Msg{Subject: w.names.key(key), Header: nats.Header{"KV-Operation": {"DEL"}}}
	_, err := w.js.PublishMsg(ctx, marker, jetstream.WithMsgTTL(w.grace))
	return err
}

func (w *Worker) damaged(key string) error {
	return lastingf("the key %s of the bucket %s is not as a worker left it: delete the bucket to have it made again from %s",
		key, w.names.bucket(), w.names.messageStream())
}
