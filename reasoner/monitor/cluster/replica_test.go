package cluster_test

import (
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/parley-reasoner/parley/reasoner/monitor/cluster"
)

// startBrokers returns a cluster of three. Each must be told of a route before it starts.
func startBrokers(t *testing.T) (servers []*server.Server) {
	var ports []int
	var routes []string
	for range 3 {
		listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port) //nolint:forcetypeassert // it listens on TCP
		routes = append(routes, "nats://"+listener.Addr().String())
		same(t, listener.Close(), nil)
	}
	for _, port := range ports {
		servers = append(servers, startServer(t, server.Options{
			ServerName: fmt.Sprint("s", port), JetStream: true, StoreDir: t.TempDir(), Routes: server.RoutesFromStr(strings.Join(routes, ",")),
			Cluster: server.ClusterOpts{Name: "brokers", Host: "127.0.0.1", Port: port},
		}))
	}
	await(t, "the brokers have a leader", func() bool {
		return len(servers[0].JetStreamClusterPeers())+len(servers[1].JetStreamClusterPeers())+len(servers[2].JetStreamClusterPeers()) == 3
	})
	return servers
}

func TestReplicasOutlastTheLossOfABroker(t *testing.T) {
	t.Parallel()
	servers := startBrokers(t)
	b := clientOf(t, servers[0])
	ctx, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	for _, s := range servers[1:] {
		m := open(t, "fipa-request")
		w := insist(t, func(ctx context.Context) (*cluster.Worker, error) {
			return cluster.Join(ctx, s.ClientURL(), m, cluster.Options{Partitions: 2, Replicas: 3, Takeover: time.Second})
		})
		workers.Go(func() {
			defer w.Close()
			if err := w.Run(ctx); ctx.Err() == nil {
				t.Error(err)
			}
		})
	}
	const conversations = 60
	b.say("silent", "request", "ann", "shop", `,"reply-by":"`+time.Now().Add(2*time.Second).Format(time.RFC3339)+`"`)
	all := func(performative, sender, receiver string) {
		for i := range conversations {
			b.say(fmt.Sprint(i), performative, sender, receiver, "")
		}
	}
	all("request", "ann", "shop")
	all("agree", "shop", "ann")
	lost := servers[1]
	if servers[2].JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, "parley-events") {
		lost = servers[2]
	}
	lost.Shutdown()
	all("inform", "shop", "ann")
	await(t, "every event is published", func() bool { return b.stream("parley-events").CachedInfo().State.Msgs >= 3*conversations+2 })
	events := b.events()
	same(t, b.notices(), "")
	same(t, kindsOf(events["silent"]), "started timeout")
	for i := range conversations {
		same(t, kindsOf(events[fmt.Sprint(i)]), "started advanced ended")
	}
}
