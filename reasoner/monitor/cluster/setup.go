package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/parley-reasoner/parley/reasoner/monitor/message"
	"github.com/parley-reasoner/parley/reasoner/monitor/term"
)

// format numbers the form of the state. It must also change when the same messages come to mean something else.
const format = "1"

// The keys of the metadata of the streams and the bucket.
const (
	formatKey     = "parley.format"
	digestKey     = "parley.digest"
	partitionsKey = "parley.partitions"
	takeoverKey   = "parley.takeover"
	// originKey tells a stream of messages from an earlier one of its name, whose numbers it uses again.
	originKey = "parley.origin"
)

// workers is the consumers' one priority group.
const workers = "workers"

// setUp makes what is missing. Any number of workers may do so at once, or die halfway.
func (w *Worker) setUp(ctx context.Context) error {
	const schedulesLevel = 2
	account, err := w.js.AccountInfo(ctx)
	if err != nil {
		return fmt.Errorf("the broker must run JetStream (nats-server -js): %w", err)
	} else if account.API.Level < schedulesLevel {
		return fmt.Errorf("the broker is NATS %s, and must be 2.12 or later", w.conn.ConnectedServerVersion())
	}
	digest, err := w.monitor.Digest(ctx)
	if err != nil {
		return err
	}
	r := w.options.Records
	digest += fmt.Sprintf(" %q %d %d", r.Sender, cmp.Or(r.MaxRecordBytes, message.DefaultMaxRecordBytes), cmp.Or(r.MaxDepth, term.DefaultMaxDepth))
	if w.messages, err = w.ensure(ctx, w.messageConfig(digest)); err != nil {
		return err
	}
	settled := w.messages.CachedInfo().Config
	if err := w.adopt(&settled, digest); err != nil {
		return err
	}
	w.origin = settled.Metadata[originKey]
	if err := w.openOutputs(ctx); err != nil {
		return err
	}
	return w.openPartitions(ctx)
}

func (w *Worker) messageConfig(digest string) jetstream.StreamConfig {
	const originLength = 8
	partitions := strconv.Itoa(cmp.Or(w.options.Partitions, DefaultPartitions))
	return jetstream.StreamConfig{
		Name: w.names.messageStream(), Subjects: []string{w.names.messages(">"), w.names.alarms(">")},
		SubjectTransform: &jetstream.SubjectTransformConfig{
			Source: w.names.messages(">"), Destination: w.names.partition("{{partition("+partitions+")}}", ">"),
		},
		// No stream allows direct reads, which a replica that lags may answer.
		Replicas: w.options.Replicas, AllowMsgSchedules: true, AllowRollup: true,
		Metadata: map[string]string{
			formatKey: format, digestKey: digest, partitionsKey: partitions,
			takeoverKey: cmp.Or(w.options.Takeover, DefaultTakeover).String(), originKey: rand.Text()[:originLength],
		},
	}
}

// ensure returns a stream as it is, with any limits that its keeper has set, or else makes it.
func (w *Worker) ensure(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := w.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		if stream, err = w.js.CreateStream(ctx, config); errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			stream, err = w.js.Stream(ctx, config.Name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("stream %s: %w", config.Name, err)
	}
	return stream, nil
}

// adopt takes what the first worker settled, unless this one was told otherwise.
func (w *Worker) adopt(settled *jetstream.StreamConfig, digest string) error {
	partitions, errPartitions := strconv.Atoi(settled.Metadata[partitionsKey])
	takeover, errTakeover := time.ParseDuration(settled.Metadata[takeoverKey])
	var difference string
	switch o, found := &w.options, settled.Metadata[formatKey]; {
	case found != format && found != "":
		difference = fmt.Sprintf("in format %s, and this version of Parley has format %s", found, format)
	case errPartitions != nil || partitions < 1 || partitions > mostPartitions || errTakeover != nil:
		difference = "by something other than a worker"
	case settled.Metadata[digestKey] != digest:
		difference = "with other protocols, constraints, limits or --sender"
	case cmp.Or(o.Partitions, partitions) != partitions:
		difference = fmt.Sprint("with --nats-partitions ", partitions)
	case cmp.Or(o.Replicas, settled.Replicas) != settled.Replicas:
		difference = fmt.Sprint("with --nats-replicas ", settled.Replicas)
	case cmp.Or(o.Takeover, takeover) != takeover:
		difference = fmt.Sprint("with --nats-takeover ", takeover)
	default:
		o.Partitions, o.Replicas, o.Takeover = partitions, settled.Replicas, takeover
		return nil
	}
	return fmt.Errorf("the stream %s was made %s: start this worker as the first was, or give it another --nats-name", settled.Name, difference)
}

func (w *Worker) openOutputs(ctx context.Context) (err error) {
	metadata := map[string]string{originKey: w.origin}
	w.events, err = w.ensure(ctx, jetstream.StreamConfig{
		Name: w.names.eventStream(), Subjects: []string{w.names.events(">")}, Replicas: w.options.Replicas, Metadata: metadata,
	})
	if err != nil {
		return err
	}
	// CreateKeyValue would allow direct reads, and leave a marker for each key that expires.
	w.keys, err = w.ensure(ctx, jetstream.StreamConfig{
		Name: w.names.bucketStream(), Subjects: []string{w.names.key(">")}, Replicas: w.options.Replicas, Metadata: metadata,
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, AllowRollup: true, DenyDelete: true, AllowMsgTTL: true,
	})
	if err != nil {
		return err
	}
	for _, stream := range []jetstream.Stream{w.messages, w.events, w.keys} {
		if err := w.checkConfig(&stream.CachedInfo().Config); err != nil {
			return err
		}
	}
	if w.bucket, err = w.js.KeyValue(ctx, w.names.bucket()); err != nil {
		return fmt.Errorf("bucket %s: %w", w.names.bucket(), err)
	}
	return nil
}

func (w *Worker) openPartitions(ctx context.Context) error {
	// The broker does not map a subject that has a wildcard for a token.
	filters := map[string]string{"unmapped": w.names.messages(">")}
	for i := range w.options.Partitions {
		number := strconv.Itoa(i)
		filters["partition-"+number] = w.names.partition(number, ">")
	}
	for name, filter := range filters {
		consumer, err := w.messages.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: name + "-" + w.origin, FilterSubject: filter, HeadersOnly: true,
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: w.options.Takeover, MaxAckPending: 4 * batchSize,
			PriorityPolicy: jetstream.PriorityPolicyPinned, PriorityGroups: []string{workers}, PinnedTTL: w.options.Takeover,
		})
		if err != nil {
			return fmt.Errorf("consumer %s: %w", name, err)
		}
		w.partitions = append(w.partitions, partition{name, filter, consumer})
	}
	return nil
}
