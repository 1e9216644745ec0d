package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// backup is guarded as a change is, since the file may still hold what has been deleted.
func (s *Server) backup(c *call) error {
	if err := c.authorize(); err != nil {
		return err
	}
	file, isFile := s.Reasoner.Store.(io.WriterTo)
	if !isFile {
		return refusal(http.StatusNotFound, "not-found", "only an embedded store, given by --store, can be backed up here")
	}
	// The copy is made first, so that a slow client holds up no update.
	var copied bytes.Buffer
	err := c.work(s.graphs, func(context.Context) error {
		_, err := file.WriteTo(&copied)
		return err
	})
	if err != nil {
		return err
	}
	c.setType("application/octet-stream")
	_, err = copied.WriteTo(c)
	return err
}
