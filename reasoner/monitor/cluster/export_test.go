package cluster

import (
	"context"
	"time"
)

// Hurry shortens the waits that a test would otherwise have to sit out.
func (w *Worker) Hurry(grace, doubt time.Duration) { w.grace, w.doubt = grace, doubt }

// Sweeper returns a function that goes through the bucket once.
func (w *Worker) Sweeper(ctx context.Context) func() error {
	s := &sweeper{Worker: w}
	return func() error {
		_, err := s.sweep(ctx)
		return err
	}
}
