package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// batchSize is the most deliveries that a worker takes in one turn at a partition, and the most messages in a step.
const batchSize = 256

// patience is how long a worker waits for a delivery, before it looks at the partition anyway.
const patience = 2 * time.Second

// partition is a part of the stream of messages, with the consumer that tells of them.
type partition struct {
	name, filter string
	consumer     jetstream.Consumer
}

// serve takes turns at a partition until it no longer can.
func (w *Worker) serve(ctx context.Context, p partition) error {
	const pause = 250 * time.Millisecond
	var faultySince time.Time
	for {
		err := w.takeTurn(ctx, p)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || errors.Is(err, jetstream.ErrPinIDMismatch) {
			faultySince = time.Time{}
			continue
		} else if w.conn.IsClosed() {
			return fmt.Errorf("the broker has closed the connection: %w", errors.Join(w.conn.LastError(), err))
		}
		switch fault := w.lasting(ctx, p, err); {
		case fault == nil:
			faultySince = time.Time{}
		case faultySince.IsZero():
			faultySince = time.Now()
		case time.Since(faultySince) > w.doubt:
			return fault
		}
		w.warnOfRetry(err)
		sleep(ctx, pause)
	}
}

// lasting returns the cause of an error, if waiting is not likely to mend it.
func (w *Worker) lasting(ctx context.Context, p partition, err error) error {
	if lasting, ok := errors.AsType[lastingError](err); ok {
		return lasting
	}
	for _, name := range []string{w.names.messageStream(), w.names.eventStream(), w.names.bucketStream()} {
		if _, err := w.js.Stream(ctx, name); errors.Is(err, jetstream.ErrStreamNotFound) {
			return fmt.Errorf("the stream %s has been deleted from the broker", name)
		}
	}
	name := p.consumer.CachedInfo().Name
	if _, err := w.messages.Consumer(ctx, name); errors.Is(err, jetstream.ErrConsumerNotFound) {
		return fmt.Errorf("the consumer %s has been deleted from the broker: start the worker again", name)
	}
	return nil
}

// takeTurn waits until the broker pins the partition to this worker, does a batch, and lets the next worker have it.
func (w *Worker) takeTurn(ctx context.Context, p partition) error {
	const linger = 10 * time.Millisecond
	batch, err := fetch(ctx, p.consumer, 1, patience)
	if len(batch) == 0 && errors.Is(err, jetstream.ErrPinIDMismatch) {
		// The pin was that of an earlier turn, and is now forgotten.
		batch, err = fetch(ctx, p.consumer, 1, patience)
	}
	if len(batch) == 0 {
		if err == nil {
			return w.idle(ctx, p)
		}
		return err
	}
	defer func() {
		// If this fails, the pin lapses.
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		_ = w.messages.UnpinConsumer(last, p.consumer.CachedInfo().Name, workers)
	}()
	if batch[0].hasMore || !batch[0].isFirst {
		var more []delivery
		more, err = fetch(ctx, p.consumer, batchSize-1, linger)
		batch = append(batch, more...)
	}
	failure := w.advance(ctx, p, batch)
	for _, d := range batch {
		// An answer that is lost only brings the delivery again.
		if failure == nil {
			_ = d.Ack()
		} else {
			_ = d.Nak()
		}
	}
	return cmp.Or(failure, err)
}

// idle advances a partition that no delivery will: past the messages of others, or through those that the bucket has lost.
func (w *Worker) idle(ctx context.Context, p partition) error {
	info, err := p.consumer.Info(ctx)
	if err != nil || info.NumPending > 0 || info.NumAckPending > 0 {
		return err
	}
	return w.advance(ctx, p, nil)
}

// delivery says that a partition has a message. It may come twice, out of order, or not at all.
type delivery struct {
	jetstream.Msg
	sequence         uint64
	isFirst, hasMore bool
}

func (d delivery) compare(other delivery) int { return cmp.Compare(d.sequence, other.sequence) }

func fetch(ctx context.Context, consumer jetstream.Consumer, most int, wait time.Duration) (batch []delivery, err error) {
	fetched, err := consumer.Fetch(most, jetstream.FetchPriorityGroup(workers), jetstream.FetchMaxWait(wait))
	if err != nil {
		return nil, err
	}
	for {
		select {
		case <-ctx.Done():
			return batch, ctx.Err()
		case msg, more := <-fetched.Messages():
			if !more {
				return batch, fetched.Error()
			}
			metadata, err := msg.Metadata()
			if err != nil {
				return batch, err
			}
			batch = append(batch, delivery{msg, metadata.Sequence.Stream, metadata.NumDelivered == 1, metadata.NumPending > 0})
		}
	}
}
