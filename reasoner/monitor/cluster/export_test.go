package cluster

import (
	"context"
	"time"
)

// Hurry shortens the waits that a test would otherwise have to sit out.
func (w *Worker) Hurry(grace, doubt time.Duration) { w.grace, w.doubt = grace, doubt }

// Sweep goes through the bucket once.
func (w *Worker) Sweep(ctx context.Context) error {
	_, err := (&sweeper{Worker: w}).sweep(ctx)
	return err
}
