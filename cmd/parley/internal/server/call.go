package server

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workspace"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// call is one request, and the answer to it.
type call struct {
	*reply
	server  *Server
	request *http.Request
	// params are those of the URL and of a form.
	params url.Values
	// workspace is the one that the request addresses, and scratchID is empty if that is the served one.
	workspace *workspace.Workspace
	scratchID string
	// held is the size of the body, in the server's budget.
	held int64
}

// contentPolicy lets an answer that is opened as a page style itself, and no more.
const contentPolicy = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'self'"

// route does what is the same for every request, before and after its handler.
func (s *Server) route(pattern string, handlers methods) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		c := &call{reply: newReply(w, r, s.Limits), server: s, request: r}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cache-Control", "no-store")
		err := c.dispatch(handlers)
		s.bodies.release(c.held)
		if err == nil || c.isHead && c.begun {
			err = c.finish()
		}
		brokenOff := err != nil && c.begun
		if err != nil && !brokenOff {
			c.refuse(err)
		}
		s.record(c, pattern, time.Since(start), err, brokenOff)
		if brokenOff {
			panic(http.ErrAbortHandler) // The body then lacks its last chunk, which every client takes for an error.
		}
	})
}

func (c *call) dispatch(handlers methods) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			c.server.Log.Error("a request met a fault in Parley", "panic", cause, "stack", string(debug.Stack()))
			err = refusal(http.StatusInternalServerError, "internal", "Parley has a fault, which its log describes")
		}
	}()
	r := c.request
	if err := c.server.guard.admit(c.Header(), r); err != nil {
		return err
	}
	method := r.Method
	if c.isHead {
		method = http.MethodGet
	}
	handle := handlers[method]
	if handle == nil {
		return c.otherMethod(handlers)
	}
	if c.params, err = parseForm(r.URL.RawQuery); err != nil {
		return err
	}
	if err := c.server.parameters.check(r.Pattern, method, c.params); err != nil {
		return err
	}
	if c.workspace = c.server.files.Workspace; c.params.Has("workspace") {
		c.scratchID = c.params.Get("workspace")
		if c.workspace, err = c.server.scratch.Use(c.scratchID); err != nil {
			return err
		}
	} else if !slices.Contains([]string{"/", "/health", "/metrics"}, r.Pattern) {
		c.server.files.CatchUp(r.Context())
	}
	return handle(c)
}

func (c *call) otherMethod(handlers methods) error {
	if handlers == nil {
		return errNoPath
	}
	allowed := slices.Sorted(maps.Keys(handlers))
	if handlers[http.MethodGet] != nil {
		allowed = append(allowed, http.MethodHead)
	}
	list := strings.Join(append(allowed, http.MethodOptions), ", ")
	if c.Header().Set("Allow", list); c.request.Method != http.MethodOptions {
		return refusal(http.StatusMethodNotAllowed, "method-not-allowed", "this path takes %s", list)
	}
	if c.Header().Get("Access-Control-Allow-Origin") != "" {
		c.Header().Set("Access-Control-Allow-Methods", list)
		c.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Last-Event-ID")
	}
	c.WriteHeader(http.StatusNoContent)
	return nil
}

// record leaves out the URL, which may hold a workspace's id or a private query.
func (s *Server) record(c *call, pattern string, took time.Duration, err error, brokenOff bool) {
	s.metrics.count(pattern, c.status, took, brokenOff)
	level, attrs := slog.LevelInfo, []slog.Attr{
		slog.String("method", c.request.Method), slog.String("route", pattern), slog.Int("status", c.status),
		slog.Int64("bytes", c.written), slog.Duration("duration", took), slog.String("client", c.request.RemoteAddr),
	}
	if err != nil && c.status != statusGone {
		attrs = append(attrs, slog.String("refusal", problemOf(err).Code))
	}
	if brokenOff {
		level, attrs = slog.LevelWarn, append(attrs, slog.String("broken_off", err.Error()))
	}
	s.Log.LogAttrs(c.request.Context(), level, "request", attrs...)
}

// work runs a function when a pool has room for it, all within the limit on time.
func (c *call) work(p *pool, do func(context.Context) error) error {
	limit := c.server.Limits.MaxTime
	c.deadline = time.Now().Add(limit)
	defer func() { c.deadline = time.Time{} }()
	tooLong := &rdf.LimitError{Limit: "max-time", Max: limit.Milliseconds(), Detail: "the request took too many milliseconds"}
	ctx, cancel := context.WithDeadlineCause(c.request.Context(), c.deadline, tooLong)
	defer cancel()
	if err := p.enter(ctx); err != nil {
		return err
	}
	defer p.leave()
	err := do(ctx)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return context.Cause(ctx)
	}
	return err
}

// origin returns the scheme and host by which the client knows the server.
func (c *call) origin() string { return "http://" + c.request.Host }
