package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workspace"
	"github.com/parley-reasoner/parley/owl/load"
)

type status struct {
	Workspace   string            `json:"workspace,omitempty"`
	Expires     time.Time         `json:"expires,omitzero"`
	Version     int               `json:"version"`
	Loaded      time.Time         `json:"loaded"`
	Files       []string          `json:"files"`
	Prefixes    map[string]string `json:"prefixes"`
	Writable    bool              `json:"writable"`
	Updated     bool              `json:"updated"`
	MaxBody     int64             `json:"maxBody"`
	DataError   *problem          `json:"dataError,omitempty"`
	ReloadError *problem          `json:"reloadError,omitempty"`
}

func (c *call) statusOf(state *workspace.State) status {
	limits := c.server.Limits
	s := status{
		Workspace: c.scratchID, Version: state.Version, Loaded: state.Loaded.UTC(), Files: list(state.Files), Prefixes: map[string]string{},
		Writable: c.server.AllowUpdate && c.scratchID == "", Updated: state.Updated, MaxBody: limits.MaxBody,
		DataError: problemOf(state.DataError), ReloadError: problemOf(state.Stale()),
	}
	if c.scratchID != "" {
		s.Expires = time.Now().Add(limits.WorkspaceLife).UTC()
	}
	for _, p := range state.Prefixes {
		s.Prefixes[p.Name] = p.Namespace
	}
	return s
}

func (s *Server) status(c *call) error { return c.json(c.statusOf(c.workspace.State())) }

// health says 200 even if it is stale: to restart the server then would lose the last good state.
func (s *Server) health(c *call) error {
	health := struct {
		Status      string   `json:"status"`
		ReloadError *problem `json:"reloadError,omitempty"`
	}{"ok", problemOf(s.files.State().Stale())}
	if health.ReloadError != nil {
		health.Status = "stale"
	}
	return c.json(health)
}

func (s *Server) reload(c *call) error {
	updates, err := c.choice("updates", "keep", "discard")
	switch {
	case err != nil:
	case updates == "discard" && s.Reasoner.Store != nil:
		err = badRequest("the updates are in the store, and cannot be discarded")
	case updates == "discard":
		err = c.mayUpdate()
	default:
		err = c.authorize()
	}
	if err != nil {
		return err
	}
	if err := c.work(s.changes, func(ctx context.Context) error { return s.files.Reload(ctx, updates == "discard") }); err != nil {
		return err
	}
	return s.status(c)
}

func (s *Server) createWorkspace(c *call) error {
	ignoreMissing, err := c.flag("ignore-missing-imports")
	if err != nil {
		return err
	}
	parts, err := c.parts(cmp.Or(c.params.Get("name"), "upload"))
	if err != nil {
		return err
	}
	files := make([]workspace.Upload, len(parts))
	for i, p := range parts {
		files[i] = workspace.Upload{Name: p.name, Text: p.text}
	}
	err = c.work(s.studies, func(ctx context.Context) (err error) {
		c.scratchID, err = s.scratch.Create(ctx, files, ignoreMissing)
		return err
	})
	if missing, ok := errors.AsType[*load.MissingImportError](err); ok {
		p := problemOf(err)
		p.Message = fmt.Sprintf("%s: the import <%s> is not among the uploads; send it with them, or ignore missing imports", missing.Position, missing.IRI)
		return p
	}
	if errors.Is(err, load.ErrContextOnWeb) {
		p := problemOf(err)
		p.Message = strings.Replace(p.Message, load.ErrContextOnWeb.Error(), "nothing is fetched for an upload; put the context in the document", 1)
		return p
	}
	if err == nil {
		c.workspace, err = s.scratch.Use(c.scratchID)
	}
	if err != nil {
		return err
	}
	c.Header().Set("Location", "/api/status?workspace="+c.scratchID)
	c.WriteHeader(http.StatusCreated)
	return s.status(c)
}

func (s *Server) deleteWorkspace(c *call) error {
	c.WriteHeader(http.StatusNoContent)
	return s.scratch.Delete(c.request.PathValue("id"))
}
