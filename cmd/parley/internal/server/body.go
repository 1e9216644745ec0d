package server

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"sync/atomic"

	"github.com/parley-reasoner/parley/owl/load"
	"github.com/parley-reasoner/parley/owl/rdf"
)

// budget bounds the bytes of all the bodies in memory. They are read before a request
// waits for its turn, so that a slow sender keeps nobody from working.
type budget struct {
	most int64
	used atomic.Int64
}

func (b *budget) release(n int64) { b.used.Add(-n) }

// metered charges what it reads to a call.
type metered struct {
	io.Reader
	call *call
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.call.held += int64(n)
	if b := &m.call.server.bodies; b.used.Add(int64(n)) > b.most {
		return n, refusal(http.StatusServiceUnavailable, "busy", "the server is busy, with too many large requests at once")
	}
	return n, err
}

// body reads the whole of the request's body.
func (c *call) body() ([]byte, error) {
	limits := c.server.Limits
	tooLarge := &rdf.LimitError{Limit: "max-body", Max: limits.MaxBody, Detail: "the request has too many bytes"}
	if c.request.ContentLength > limits.MaxBody {
		return nil, tooLarge
	}
	if coding := c.request.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return nil, unsupported("send the body without a Content-Encoding")
	}
	text, err := io.ReadAll(metered{http.MaxBytesReader(c.to, c.request.Body, limits.MaxBody), c})
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, tooLarge
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, refusal(http.StatusRequestTimeout, "timeout", "the request did not arrive within %s (--client-timeout raises it)", limits.ClientTimeout)
	}
	return text, err
}

// text reads the whole of the body as UTF-8, without a byte order mark.
func (c *call) text() ([]byte, error) {
	body, err := c.body()
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(body, []byte("\x1f\x8b")) {
		return nil, unsupported("send the body uncompressed")
	}
	return io.ReadAll(load.Text(bytes.NewReader(body)))
}

func unsupported(format string, args ...any) error {
	return refusal(http.StatusUnsupportedMediaType, "unsupported-media-type", format, args...)
}

// mediaTypeOf returns "" for a Content-Type that is absent or malformed. Text must be in UTF-8.
func mediaTypeOf(contentType string) (string, error) {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	switch charset := strings.ToLower(params["charset"]); charset {
	case "", "utf-8", "utf8", "us-ascii":
		return mediaType, nil
	default:
		return "", unsupported("send the text in UTF-8, and not in %q", charset)
	}
}

// part is a body, or one file of a form.
type part struct {
	name, contentType string
	text              []byte
}

// parts returns the files of a multipart/form-data body, or else the body under a name.
func (c *call) parts(name string) (parts []part, err error) {
	text, err := c.body()
	if err != nil {
		return nil, err
	}
	contentType := c.request.Header.Get("Content-Type")
	mediaType, params, _ := mime.ParseMediaType(contentType)
	if mediaType != "multipart/form-data" {
		return []part{{name, contentType, text}}, nil
	}
	const mostParts = 1000
	for form := multipart.NewReader(bytes.NewReader(text), params["boundary"]); len(parts) <= mostParts; {
		p, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short wraps io.EOF
			if len(parts) == 0 {
				return nil, badRequest("the form has no file")
			}
			return parts, nil
		}
		if err == nil {
			text, err = io.ReadAll(p)
		}
		if err != nil {
			return nil, badRequest("the form is malformed: %v", err)
		}
		parts = append(parts, part{cmp.Or(p.FileName(), p.FormName(), name), p.Header.Get("Content-Type"), text})
	}
	return nil, badRequest("the form has more than %d files", mostParts)
}
