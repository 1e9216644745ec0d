package pgstore

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Mark implements [persist.Shared], in one exchange with the server.
func (s *Store) Mark(ctx context.Context) (mark int64, err error) {
	if err := s.attach(ctx, false); err != nil || !s.exists.Load() {
		return 0, s.named(ctx, err)
	}
	conn, err := s.connect(ctx, func(ctx context.Context, conn *pgxpool.Conn) error {
		return conn.QueryRow(ctx, `SELECT stamp FROM parley_store`).Scan(&mark)
	})
	if err == nil {
		conn.Release()
	}
	return mark, s.named(ctx, checkFormat(Format, err))
}

// Reserve implements [persist.Shared]. The reservation is a lock of the server's, so it ends with the process or the connection.
func (s *Store) Reserve(ctx context.Context) (release func(), err error) {
	select {
	case s.reserving <- struct{}{}:
	case <-ctx.Done():
		return nil, s.named(ctx, ctx.Err())
	}
	held, released, ended := make(chan struct{}), make(chan struct{}), make(chan struct{})
	var failure error
	go func() {
		defer close(ended)
		failure = s.transact(ctx, writing, func(tx pgx.Tx) error {
			if err := takeTurn(ctx, tx); err != nil {
				return err
			}
			close(held)
			<-released
			return errReleased
		})
		<-s.reserving
	}()
	select {
	case <-held:
		return func() { close(released); <-ended }, nil
	case <-ended:
		return nil, s.named(ctx, failure)
	}
}

// errReleased rolls a reservation back.
var errReleased = errors.New("released")

// takeTurn waits for the writers ahead. The row is apart from the head, which the holder of a reservation writes on another connection.
func takeTurn(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `SELECT turn FROM parley_turn FOR UPDATE`)
	return checkFormat(Format, err)
}
