// Package server answers HTTP for the serve command: the SPARQL Protocol, the Graph Store
// Protocol, and the JSON API that openapi.yaml describes. No request can make it read a file or fetch a URL.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workspace"
	"github.com/parley-reasoner/parley/reasoner/diagram"
)

// Config says what to serve, and to whom.
type Config struct {
	// Addr is the host and port to listen on.
	Addr string
	// Paths are files, folders and "-": ontologies, protocols and constraints.
	Paths []string
	workspace.Options
	// AllowUpdate lets requests change the data. Token, unless empty, is needed for any change.
	AllowUpdate bool
	Token       string
	// Hosts are names that the server goes by, besides its address. Origins are the sites whose pages may call it.
	Hosts, Origins []string
	Limits         Limits
	// Workbench, unless nil, answers GET for every path that is not the server's own.
	Workbench http.Handler
}

// Limits bound what clients can ask for. Start from [DefaultLimits].
type Limits struct {
	// MaxBody is the size of a request, and MaxMemory what one query may hold.
	MaxBody, MaxMemory int64
	// MaxTime is how long a request may wait and work. ClientTimeout is how long
	// a client may take to send one, or leave an answer unread.
	MaxTime, ClientTimeout time.Duration
	// MaxConcurrent is how many queries run at once. MaxWaiting is how many more requests may wait, or follow events.
	MaxConcurrent, MaxWaiting int
	// MaxWorkspaces is how many scratch workspaces there may be, and WorkspaceLife how long an unused one is kept.
	MaxWorkspaces int
	WorkspaceLife time.Duration
	// MaxLayout and MaxPixels are those of [diagram.Options].
	MaxLayout, MaxPixels int
}

// DefaultLimits returns the limits that the serve command starts from.
func DefaultLimits() Limits {
	return Limits{
		MaxBody: 32 << 20, MaxMemory: 1 << 30, MaxTime: time.Minute, ClientTimeout: 30 * time.Second,
		MaxConcurrent: 16, MaxWaiting: 512, MaxWorkspaces: 16, WorkspaceLife: 30 * time.Minute,
		MaxLayout: diagram.DefaultMaxLayout, MaxPixels: diagram.DefaultMaxPixels,
	}
}

// Server is a loaded workspace and a socket that listens.
type Server struct {
	Config
	listener   net.Listener
	guard      *guard
	parameters parameters
	files      *workspace.Files
	scratch    *workspace.Scratch
	// Each kind of work has its own pool, so that no kind can starve another.
	queries, graphs, studies, changes, talks, followers *pool
	bodies                                              budget
	metrics                                             *metrics
}

// New takes the address and loads the files. Connections wait until [Server.Run].
func New(ctx context.Context, config Config) (*Server, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{Config: config, metrics: newMetrics()}
	address, err := net.ResolveTCPAddr("tcp", config.Addr)
	if err != nil {
		return nil, err
	}
	if s.guard, err = newGuard(&config, address.IP); err != nil {
		return nil, err
	}
	if s.parameters, err = describedParameters(); err != nil {
		return nil, err
	}
	if s.listener, err = net.ListenTCP("tcp", address); err != nil {
		return nil, err
	}
	if s.files, err = workspace.Open(ctx, config.Paths, config.Options); err != nil {
		return nil, errors.Join(err, s.listener.Close())
	}
	if err = s.files.Conversations.Vet(ctx); err != nil {
		s.files.Close()
		return nil, errors.Join(err, s.listener.Close())
	}
	l := config.Limits
	s.scratch = &workspace.Scratch{Options: config.Options, Most: l.MaxWorkspaces, MaxBytes: l.MaxBody, Life: l.WorkspaceLife}
	s.scratch.Options.Monitor.Protocols = nil // They were chosen from the served files.
	s.queries, s.studies = newPool("queries", l.MaxConcurrent, l.MaxWaiting), newPool("studies", max(2, l.MaxConcurrent/4), l.MaxWaiting)
	s.changes, s.talks = newPool("changes", 2, l.MaxWaiting), newPool("monitor", l.MaxConcurrent, l.MaxWaiting)
	s.graphs, s.followers = newPool("graphs", l.MaxConcurrent, l.MaxWaiting), newPool("followers", l.MaxWaiting, 0)
	s.bodies.most = 8 * l.MaxBody
	return s, nil
}

// URL returns the address that the server listens on, with no slash at the end.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() }

// Run answers requests and follows the files until the context ends. Requests that are under way then get a while to finish.
func (s *Server) Run(ctx context.Context) (err error) {
	const grace = 5 * time.Second
	mostConnections := 8 * max(s.Limits.MaxWaiting, s.Limits.MaxConcurrent, 128)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var watching sync.WaitGroup
	watching.Go(func() { s.files.Watch(ctx) })
	watching.Go(func() { s.files.Follow(ctx) })
	web := &http.Server{
		Handler: s.routes(), ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelError), MaxHeaderBytes: 1 << 20,
		ReadHeaderTimeout: s.Limits.ClientTimeout / 3, ReadTimeout: s.Limits.ClientTimeout,
		WriteTimeout: s.Limits.ClientTimeout, IdleTimeout: 4 * s.Limits.ClientTimeout,
	}
	dropUnusedAtShutdown(web)
	s.Log.Info("listening", "url", s.URL(), "files", len(s.files.State().Files), "writable", s.AllowUpdate)
	if err := s.files.State().DataError; err != nil {
		s.Log.Warn("queries will be refused until the data is mended", "error", err)
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(netutil.LimitListener(s.listener, mostConnections)) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	stop()
	watching.Wait()
	s.files.Close()
	s.scratch.Close()
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if web.Shutdown(draining) != nil {
		s.Log.Warn("breaking off the requests that are still under way")
		err = errors.Join(err, web.Close())
	}
	if s.files.State().Updated {
		s.Log.Warn("the updates were held only in memory, and end with the server")
	}
	s.Log.Info("stopped", "open_conversations", s.files.Conversations.Open())
	return err
}

// dropUnusedAtShutdown spares the wait for connections that a browser has opened in advance.
func dropUnusedAtShutdown(web *http.Server) {
	var unused sync.Map
	web.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(c, nil)
		} else {
			unused.Delete(c)
		}
	}
	web.RegisterOnShutdown(func() {
		for c := range unused.Range {
			_ = c.(net.Conn).Close() // It has asked for nothing.
		}
	})
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for path, methods := range s.table() {
		mux.Handle(path, s.route(path, methods))
	}
	return mux
}

// methods are the handlers of one path. That of GET answers HEAD too.
type methods map[string]func(*call) error

func (s *Server) table() map[string]methods {
	const get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
	endpoint := methods{get: s.sparql, post: s.sparql}
	store := methods{get: s.getGraph, put: s.putGraph, post: s.putGraph, remove: s.dropGraph}
	return map[string]methods{
		"/sparql": endpoint, "/sparql/{$}": endpoint, "/store": store, "/store/": store,

		"/api/status":          {get: s.status},
		"/api/reload":          {post: s.reload},
		"/api/backup":          {get: s.backup},
		"/api/workspaces":      {post: s.createWorkspace},
		"/api/workspaces/{id}": {remove: s.deleteWorkspace},
		"/api/events":          {get: s.events},
		"/api/openapi.json":    {get: describeAPI},

		"/api/protocols": {get: s.protocols},
		"/api/check":     {get: s.check},
		"/api/traces":    {get: s.traces},
		"/api/diagram":   {get: s.diagram},
		"/api/compare":   {get: s.compare},
		"/api/catalog":   {get: s.catalog},
		"/api/explain":   {get: s.explain, post: s.explainFact},

		"/api/monitor":               {get: s.summary, remove: s.restartMonitor},
		"/api/monitor/messages":      {post: s.postMessages},
		"/api/monitor/permitted":     {get: s.permittedAction, post: s.permittedRecord},
		"/api/monitor/expected":      {get: s.expected},
		"/api/monitor/conversations": {get: s.conversations},

		"/health": {get: s.health}, "/metrics": {get: s.writeMetrics},
		"/api/": nil, "/": {get: s.page},
	}
}

func (s *Server) page(c *call) error {
	if s.Workbench == nil {
		return errNoPath
	}
	// The workbench says for itself what its pages may load.
	c.Header().Del("Content-Security-Policy")
	c.Header().Del("Cache-Control")
	s.Workbench.ServeHTTP(c.reply, c.request)
	return nil
}
