package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/parley-reasoner/parley/internal/lex"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/syntax"
)

// DefaultFetchTimeout is the time allowed to fetch one document, unless [Options] says otherwise.
const DefaultFetchTimeout = 2 * time.Minute

// mostFetches stops a server that makes up a new import for each document.
const mostFetches = 1000

// IsOnWeb reports whether an IRI is of the scheme http or https.
func IsOnWeb(iri string) bool {
	scheme, _, _ := strings.Cut(iri, "://")
	return strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
}

// fetchImport loads an import from the web, or notes why the server would not
// give it. A document that comes, but is faulty, is an error as a file would be.
func (o *Ontology) fetchImport(ctx context.Context, m *MissingImportError, earlier []*MissingImportError) error {
	if o.present[iriKey(m.IRI)] || m.address() == "" {
		return nil
	}
	for _, other := range earlier {
		if other.Unfetched != nil && other.address() == m.address() {
			m.Unfetched = other.Unfetched
			return nil
		}
	}
	body, err := o.fetch(ctx, m.address(), acceptOntologies())
	if err != nil {
		m.Unfetched = fmt.Errorf("fetching it: %w", err)
		return ctx.Err()
	}
	defer body.Close()
	s, err := o.open(ctx, body, m.address())
	if err != nil {
		return err
	}
	if foreign := formatOf(s.head).foreign; foreign != "" {
		m.Unfetched = errors.New("the server sent " + foreign)
		return nil
	}
	// With no folder, its own imports are never looked for among files.
	if err := o.add(ctx, s, origin{name: m.address(), base: body.address, imported: true}); err != nil {
		return err
	}
	o.present[iriKey(m.IRI)] = true
	return nil
}

// acceptOntologies prefers the syntaxes that OWL requires servers to have, and that stream.
func acceptOntologies() string {
	var accept strings.Builder
	for _, s := range syntax.All() {
		accept.WriteString(s.MediaType())
		if s != syntax.RDFXML && s != syntax.Turtle {
			accept.WriteString(";q=0.8")
		}
		accept.WriteString(", ")
	}
	return accept.String() + "*/*;q=0.1"
}

// download is the body of a response, which fails past the limits of size and time.
type download struct {
	io.ReadCloser
	// address is where the redirects ended.
	address     string
	limit, size int64
	timeout     time.Duration
}

// fetch follows up to ten redirects. The client of net/http speaks no scheme but http and https.
func (o *Ontology) fetch(ctx context.Context, address, accept string) (*download, error) {
	if o.fetches++; o.fetches > mostFetches {
		return nil, fmt.Errorf("no more than %d documents are fetched in one run", mostFetches)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", accept)
	// Asking for gzip by name leaves it to be undone as a file's is, with an eye on its ratio.
	request.Header.Set("Accept-Encoding", "gzip")
	d := &download{limit: cmp.Or(o.opts.MaxSize, DefaultMaxSize), timeout: cmp.Or(o.opts.FetchTimeout, DefaultFetchTimeout)}
	response, err := (&http.Client{Timeout: d.timeout}).Do(request)
	if failure, found := errors.AsType[*url.Error](err); found {
		return nil, d.explain(failure.Err)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close() // Nothing was wanted of it.
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	d.ReadCloser, d.address = response.Body, lex.EscapeIRI(response.Request.URL.String())
	return d, nil
}

func (d *download) Read(p []byte) (int, error) {
	n, err := d.ReadCloser.Read(p)
	if d.size += int64(n); d.size > d.limit {
		return 0, &rdf.LimitError{Limit: "max-size", Max: d.limit, Detail: "the server sends too many bytes"}
	}
	return n, d.explain(err)
}

func (d *download) explain(err error) error {
	if os.IsTimeout(err) {
		return fmt.Errorf("the server took more than %v (--fetch-timeout raises the limit)", d.timeout)
	}
	return err
}

// ErrContextOnWeb is the cause, for [errors.Is], of a fault in a JSON-LD document whose context would have to be fetched.
var ErrContextOnWeb = errors.New("it is on the web; put it in the document, or allow --fetch-imports")

// contextOpener returns what opens the JSON-LD contexts of one document: files if
// it is a file itself, and the web if that is allowed. Once a context has come
// from the web, it may be what asks for the next, so no file is opened after it.
func (o *Ontology) contextOpener(ctx context.Context, from origin) func(string) (io.ReadCloser, error) {
	isLocal := from.folder != ""
	return func(iri string) (body io.ReadCloser, err error) {
		switch {
		case isLocal && isRegular(localPath(iri)):
			body, err = os.Open(localPath(iri))
		case !IsOnWeb(iri):
			err = errors.New("it is no file that this document may read")
		case !o.opts.FetchImports || from.probed:
			err = ErrContextOnWeb
		default:
			isLocal = false
			body, err = o.fetch(ctx, iri, syntax.JSONLD.MediaType()+", application/json;q=0.9")
		}
		if err != nil {
			return nil, err
		}
		s, err := o.open(ctx, body, iri)
		if err != nil {
			return nil, errors.Join(err, body.Close())
		}
		return struct {
			io.Reader
			io.Closer
		}{s, body}, nil
	}
}
