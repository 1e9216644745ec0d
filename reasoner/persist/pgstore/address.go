package pgstore

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/parley-reasoner/parley/reasoner/persist"
)

// ErrAddress is the error for a URL that cannot be read. It repeats no part of it, since any may be the password.
var ErrAddress = errors.New("the database's URL is not of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE")

// IsAddress reports whether a location is meant for a database, even if it is mistyped.
// Such a text may hold a password, and so must not be shown, or taken for the name of a file.
func IsAddress(location string) bool {
	if !strings.ContainsAny(location, ":@=") {
		return false
	}
	const (
		scheme      = `^\W*(jdbc:)?(postgre(s|sql)?|cockroach(db)?)(\+\w+)?:`
		credentials = `(^|//|:/)[^/\\:\s]+:([^/\\\s][^@]*)?@|://[^/:]*:.*@`
		setting     = `(^|[\s?&;])(password|pwd)\s*=`
	)
	return regexp.MustCompile(`(?i)` + scheme + `|` + credentials + `|` + setting).MatchString(location)
}

// configure reads a URL as libpq does, with its variables and its password file, and names the store.
func configure(address string) (config *pgxpool.Config, name string, err error) {
	if address, err = vet(address); err != nil {
		return nil, "", fmt.Errorf("%w: %w", ErrAddress, err)
	}
	if config, err = pgxpool.ParseConfig(address); err != nil {
		return nil, "", fmt.Errorf("%w: check its port, its parameters and the files that they name, and write a %% or a space in it as %%25 or %%20", ErrAddress)
	}
	c := config.ConnConfig
	if strings.ContainsAny(c.Host+c.Database, "=&;@") {
		return nil, "", fmt.Errorf("%w: a ? must come before its parameters", ErrAddress)
	}
	if c.ConnectTimeout == 0 {
		c.ConnectTimeout = DefaultWait
	}
	// A host that vanishes in the middle of a statement is given up after some ten seconds.
	c.DialFunc = (&net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 4 * time.Second, Interval: 2 * time.Second, Count: 3}}).DialContext
	if c.RuntimeParams["application_name"] == "" {
		c.RuntimeParams["application_name"] = "parley"
	}
	c.RuntimeParams["client_encoding"] = "UTF8"
	// A reservation holds one connection while its holder writes on another.
	config.MaxConns = max(config.MaxConns, 2)
	// The first statement is test enough of an idle connection, and has a time limit.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	database := c.Database
	if strings.ContainsAny(database, ":/ ") { // It may be the rest of a URL whose parts are out of order.
		database = "…"
	}
	return config, "postgres://" + net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))) + "/" + database, nil
}

// vet refuses a URL in which part of a password could be taken for something that is shown, or sent to the wrong host.
func vet(address string) (string, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	if scheme = strings.ToLower(scheme); scheme != "postgres" && scheme != "postgresql" {
		return "", errors.New("it must begin with postgres:// or postgresql://")
	}
	credentials, place, hasCredentials := strings.Cut(rest, "@")
	if !hasCredentials {
		credentials, place = "", rest
	}
	if strings.ContainsAny(credentials, "/?") || strings.Contains(place, "@") {
		return "", errors.New("in a password or a parameter, write @ / and ? as %40 %2F and %3F")
	}
	_, query, _ := strings.Cut(place, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		if strings.Count(parameter, "=") != 1 && parameter != "" {
			return "", errors.New("its parameters are joined by &, and in a value & and = are written as %26 and %3D")
		}
	}
	return scheme + "://" + rest, nil
}

// explainConnect says why there is no connection. The driver's words and the server's can quote
// the user's name and the parameters, which is where a mistyped password ends up.
func explainConnect(err error) error {
	if refusal, isRefusal := errors.AsType[*pgconn.PgError](err); isRefusal {
		switch class := refusal.Code[:min(2, len(refusal.Code))]; {
		case class == "28":
			return errors.New("the server does not accept the user or the password; give a password in the URL, in PGPASSWORD or in ~/.pgpass")
		case refusal.Code == undefinedDatabase:
			return fmt.Errorf("%w: the server has no such database; createdb makes one", persist.ErrNoStore)
		case refusal.Code == "42501":
			return errors.New("the user may not connect to this database")
		case refusal.Code == "53300":
			return fmt.Errorf("%w: it has too many connections", ErrUnreachable)
		case class == "57":
			return fmt.Errorf("%w: %s", ErrUnreachable, refusal.Message)
		}
		return fmt.Errorf("the server refuses the connection (SQLSTATE %s); check the URL's parameters", refusal.Code)
	}
	if _, isLookup := errors.AsType[*net.DNSError](err); isLookup {
		return fmt.Errorf("%w: its host was not found", ErrUnreachable)
	}
	if errors.Is(err, context.DeadlineExceeded) || pgconn.Timeout(err) {
		return fmt.Errorf("%w: it does not answer", ErrUnreachable)
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, firstCause(err))
}

// firstCause goes down to the words of the system or of TLS.
func firstCause(err error) error {
	for {
		switch wrapper := err.(type) { //nolint:errorlint // This is the unwrapping.
		case interface{ Unwrap() []error }:
			err = wrapper.Unwrap()[0]
		case interface{ Unwrap() error }:
			if wrapper.Unwrap() == nil {
				return err
			}
			err = wrapper.Unwrap()
		default:
			return err
		}
	}
}
