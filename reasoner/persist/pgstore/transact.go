package pgstore

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// mode is the statement that begins a transaction.
type mode string

const (
	reading mode = `BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY`
	// Writers queue on locks. At its default level, CockroachDB may lose a lock, and makes readers wait for one.
	writing mode = `BEGIN ISOLATION LEVEL READ COMMITTED; ` + asWriter
	// CockroachDB changes a schema in the middle of a transaction at no other level.
	creating mode = `BEGIN ISOLATION LEVEL SERIALIZABLE; ` + asWriter

	// A writer holds up all others, so the server ends one whose process has stalled. Its commit waits for the disk, whatever the server's habit.
	asWriter = `SET LOCAL idle_in_transaction_session_timeout = '2min';
		SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`
)

// The server's codes for what went wrong.
const (
	serializationFailure = "40001"
	completionUnknown    = "40003"
	deadlock             = "40P01"
	undefinedDatabase    = "3D000"
	undefinedTable       = "42P01"
	duplicateTable       = "42P07"
	duplicateObject      = "42710"
	uniqueViolation      = "23505"
)

func codeOf(err error) string {
	if refusal, isRefusal := errors.AsType[*pgconn.PgError](err); isRefusal {
		return refusal.Code
	}
	return ""
}

// transact runs a function in a transaction, and again if the server asks for that, as CockroachDB often does.
func (s *Store) transact(ctx context.Context, m mode, run func(pgx.Tx) error) error {
	const attempts, longestPause = 30, 500 * time.Millisecond
	for attempt := 1; ; attempt++ {
		err := s.attempt(ctx, m, run)
		if code := codeOf(err); code != serializationFailure && code != deadlock || attempt == attempts {
			return err
		}
		sleep(ctx, rand.N(min(time.Millisecond<<attempt, longestPause)))
	}
}

func (s *Store) attempt(ctx context.Context, m mode, run func(pgx.Tx) error) error {
	var tx pgx.Tx
	conn, err := s.connect(ctx, func(ctx context.Context, conn *pgxpool.Conn) (err error) {
		tx, err = conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: string(m)})
		return err
	})
	if err != nil {
		return err
	}
	defer conn.Release() // It closes a connection that is still in a transaction.
	if err := run(tx); err != nil {
		if tx.Conn().IsClosed() {
			return fmt.Errorf("%w: the connection was lost: %w", ErrUnreachable, firstCause(err))
		}
		_ = tx.Rollback(ctx) // The first error is the one to tell.
		if codeOf(err) == undefinedDatabase {
			return explainConnect(err) // CockroachDB lets the connection be made.
		}
		return err
	}
	err = tx.Commit(ctx)
	switch code := codeOf(err); {
	case err == nil || m == reading:
		return nil
	case code == "" || code == completionUnknown || tx.Conn().IsClosed():
		return ErrInDoubt
	}
	return err
}

// connect returns a connection on which a first statement, which must be harmless to repeat, has been answered in time.
func (s *Store) connect(ctx context.Context, first func(context.Context, *pgxpool.Conn) error) (*pgxpool.Conn, error) {
	for isRepeat := false; ; isRepeat = true {
		conn, err := s.pool.Acquire(ctx)
		if err != nil {
			return nil, explainConnect(err)
		}
		brief, cancel := context.WithTimeout(ctx, s.wait)
		err = first(brief, conn)
		isLate := brief.Err() != nil
		if cancel(); err == nil {
			return conn, nil
		}
		isLost := conn.Conn().IsClosed()
		if conn.Release(); !isLost || ctx.Err() != nil {
			return nil, err
		}
		// If the server has restarted, the other idle connections are dead too.
		if s.pool.Reset(); isRepeat || isLate {
			return nil, explainConnect(err)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
