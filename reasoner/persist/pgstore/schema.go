package pgstore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/parley-reasoner/parley/reasoner/persist"
	"github.com/parley-reasoner/parley/reasoner/persist/pgstore/internal/cayleysql"
)

// Format is the version of the tables, and of the batches in them, that this package reads and writes.
const Format = 1

const tables = `
	CREATE TABLE parley_log (
		is_base  boolean NOT NULL,
		revision bigint  NOT NULL,
		part     bigint  NOT NULL,
		stamp    bigint  NOT NULL,
		checksum bigint  NOT NULL,
		data     bytea   NOT NULL,
		PRIMARY KEY (is_base, revision, part)
	);
	CREATE TABLE parley_turn (turn bigint PRIMARY KEY);
	CREATE TABLE parley_store (
		format      bigint PRIMARY KEY,
		revision    bigint NOT NULL DEFAULT 0,
		stamp       bigint NOT NULL DEFAULT 0,
		base        bigint NOT NULL DEFAULT 0,
		oldest      bigint NOT NULL DEFAULT 0,
		base_weight bigint NOT NULL DEFAULT 0,
		tail_weight bigint NOT NULL DEFAULT 0,
		documents   bigint NOT NULL DEFAULT 0
	)`

// head is the one row of parley_store. A writer locks it.
type head struct {
	revision persist.Revision
	stamp    stamp
	// base is the revision of which the log has the whole, if any. It has each batch from oldest on.
	base, oldest persist.Revision
	// The weights are the costs of reading the base, or else the first batch, and those after it.
	baseWeight, tailWeight int
	// documents is more than the number of any document.
	documents int
}

const forUpdate = " FOR UPDATE"

func readHead(ctx context.Context, tx pgx.Tx, lock string) (h head, err error) {
	var format int
	err = tx.QueryRow(ctx, `SELECT format, revision, stamp, base, oldest, base_weight, tail_weight, documents FROM parley_store`+lock).
		Scan(&format, &h.revision, &h.stamp, &h.base, &h.oldest, &h.baseWeight, &h.tailWeight, &h.documents)
	return h, checkFormat(format, err)
}

func (h *head) write(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `UPDATE parley_store SET revision = $1, stamp = $2, base = $3, oldest = $4, base_weight = $5, tail_weight = $6, documents = $7 WHERE format = $8`,
		h.revision, h.stamp, h.base, h.oldest, h.baseWeight, h.tailWeight, h.documents, Format)
	return err
}

// checkFormat takes the result of reading the format.
func checkFormat(format int, err error) error {
	switch {
	case codeOf(err) == undefinedTable:
		return fmt.Errorf("%w: its tables have been dropped", persist.ErrNoStore)
	case errors.Is(err, pgx.ErrNoRows):
		return damaged("parley_store is empty")
	case err != nil:
		return err
	case format > Format:
		return fmt.Errorf("%w, in format %d, and this one reads up to format %d; upgrade Parley", persist.ErrNewer, format, Format)
	case format < 1:
		return damaged("its format is %d", format)
	}
	return nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s); restore it from a backup", persist.ErrDamaged, fmt.Sprintf(format, args...))
}

// attach looks for the tables until it has seen them, and may create them.
func (s *Store) attach(ctx context.Context, creates bool) error {
	if s.exists.Load() {
		return nil
	}
	var exists bool
	look := func(tx pgx.Tx) (err error) {
		exists, err = inspect(ctx, tx)
		return err
	}
	err := s.transact(ctx, reading, look)
	if err == nil && !exists && creates {
		err = s.transact(ctx, creating, func(tx pgx.Tx) error { return create(ctx, tx) })
		exists = true
		if errors.Is(err, ErrInDoubt) || slices.Contains([]string{duplicateTable, duplicateObject, uniqueViolation}, codeOf(err)) {
			// Another process may have been first.
			if err = s.transact(ctx, reading, look); err == nil && !exists {
				err = errors.New("its tables could not be created; try again, in an empty database or schema")
			}
		}
	}
	if err == nil && exists {
		s.exists.Store(true)
	}
	return err
}

// inspect reports whether the schema has a store, and fails if it has something else.
func inspect(ctx context.Context, tx pgx.Tx) (exists bool, err error) {
	// What an extension has put there does not count.
	rows, _ := tx.Query(ctx, `
		SELECT c.relname::text FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
			AND NOT EXISTS (SELECT 1 FROM pg_catalog.pg_depend d WHERE d.classid = 'pg_catalog.pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
		ORDER BY 1`)
	names, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(names) == 0 {
		return false, err
	}
	if !slices.Contains(names, "parley_store") {
		return false, fmt.Errorf("%w: it has a table %q; use an empty database, or name an empty schema with ?search_path=NAME", persist.ErrNotStore, names[0])
	}
	var format int
	err = tx.QueryRow(ctx, `SELECT format FROM parley_store`).Scan(&format)
	return true, checkFormat(format, err)
}

func create(ctx context.Context, tx pgx.Tx) error {
	var (
		encoding  string
		hasSchema bool
	)
	if err := tx.QueryRow(ctx, `SELECT current_setting('server_encoding'), current_schema() IS NOT NULL`).Scan(&encoding, &hasSchema); err != nil {
		return err
	}
	if !hasSchema {
		return fmt.Errorf("%w: the search path names no schema that the user can use; CREATE SCHEMA makes one", persist.ErrNoStore)
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold all text; make one with createdb --encoding UTF8 --template template0", encoding)
	}
	// CockroachDB would commit before each table, so that a crash could leave half a store, and lock each against its indexes.
	const atOnce = `SELECT set_config(name, 'off', true) FROM pg_catalog.pg_settings WHERE name IN ('autocommit_before_ddl', 'create_table_with_schema_locked')`
	if _, err := tx.Exec(ctx, atOnce); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, tables); err != nil {
		return err
	}
	if err := cayleysql.Create(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `INSERT INTO parley_turn VALUES (1)`); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO parley_store (format) VALUES ($1)`, Format)
	return err
}
