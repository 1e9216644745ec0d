package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func (w *Worker) connect(urls string) error {
	hosts, err := hostsOf(urls)
	if err != nil {
		return err
	}
	w.conn, err = nats.Connect(urls, nats.Name("parley monitor"), nats.MaxReconnects(-1),
		nats.Timeout(10*time.Second), // A busy broker may take longer than the default of two to greet.
		// A write from before an outage would fail its condition, or be made again anyway.
		nats.ReconnectBufSize(-1),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { w.warnOfRetry(err) }))
	if err != nil {
		return fmt.Errorf("cannot connect to NATS at %s: %w", strings.Join(hosts, ", "), err)
	}
	if w.js, err = jetstream.New(w.conn); err != nil {
		w.Close()
	}
	return err
}

// hostsOf returns what may be shown of a list of URLs. It refuses any in which
// a part of a password could pass for a host or a port, and so reach an error.
func hostsOf(urls string) (hosts []string, err error) {
	errForm := errors.New("the URL must be like nats://host:4222, or nats://user:password@host:4222 with " +
		"any punctuation in the password percent-encoded; in a list, each needs its scheme")
	list := strings.Split(urls, ",")
	for _, text := range list {
		if text = strings.TrimSpace(text); len(list) == 1 && !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return nil, errForm
		}
		hosts = append(hosts, u.Host)
	}
	return hosts, nil
}
