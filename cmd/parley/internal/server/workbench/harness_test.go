package workbench_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/parley-reasoner/parley/cmd/parley/internal/server"
	"github.com/parley-reasoner/parley/cmd/parley/internal/server/servertest"
	"github.com/parley-reasoner/parley/cmd/parley/internal/server/workbench"
	"github.com/parley-reasoner/parley/internal/browsertest"
)

var fixture, read, write, file = servertest.Fixture, servertest.Read, servertest.Write, servertest.File

// bench is a browser at the workbench of a real server. The test fails if the page logs an error, or asks anything of another.
type bench struct {
	*browsertest.Page
	t   *testing.T
	url string
	// stop ends the server.
	stop func()
}

// serve returns the address of a running server, and what stops it.
func serve(t *testing.T, config server.Config) (string, func()) {
	t.Helper()
	config.Limits, config.Workbench = server.DefaultLimits(), workbench.Handler()
	if config.Addr == "" {
		config.Addr = "127.0.0.1:0"
	}
	s, err := server.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return s.URL(), servertest.Run(t, s.Run)
}

func open(t *testing.T, view string, config server.Config) *bench {
	t.Helper()
	t.Parallel()
	b := &bench{t: t}
	b.url, b.stop = serve(t, config)
	b.Page = browsertest.Open(t, b.url+"/#/"+view)
	t.Cleanup(func() {
		if t.Failed() {
			b.Screenshot(t.Name())
		}
		for _, request := range b.Requests() {
			if !strings.HasPrefix(strings.TrimPrefix(request, "blob:"), b.url+"/") {
				t.Errorf("the page asked for %s", request)
			}
		}
	})
	return b
}

func files(paths ...string) server.Config { return server.Config{Paths: paths} }

// js spells a value for JavaScript.
func js(value any) string {
	text, _ := json.Marshal(value) // Strings, and lists of them, cannot fail.
	return string(text)
}

func all(selector string) string {
	return "Array.from(document.querySelectorAll(" + js(selector) + "))"
}

// shows waits until the elements that match have just these texts.
func (b *bench) shows(selector string, texts ...string) {
	b.t.Helper()
	b.WaitFor(fmt.Sprintf("JSON.stringify(%s.map(e => e.textContent)) === JSON.stringify(%s)", all(selector), js(append([]string{}, texts...))))
}

// says waits until an element that matches holds a text.
func (b *bench) says(selector, text string) {
	b.t.Helper()
	b.WaitFor(fmt.Sprintf("%s.some(e => e.textContent.includes(%s))", all(selector), js(text)))
}

// choose clicks with the mouse on the first element that matches and holds a text.
func (b *bench) choose(selector, text string) {
	b.t.Helper()
	b.says(selector, text)
	at := browsertest.Eval[[2]float64](b.Page, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(%s.find(e => e.textContent.includes(%s)))`, all(selector), js(text)))
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// tabTo presses Tab until the focus is on an element that matches, where it must show.
func (b *bench) tabTo(selector string) {
	b.t.Helper()
	b.WaitFor(all(selector) + ".length")
	for range 100 {
		if b.Press(kb.Tab); browsertest.Eval[bool](b.Page, "document.activeElement.matches("+js(selector)+")") {
			b.WaitFor(`(e => getComputedStyle(e.ariaActiveDescendantElement ?? e.closest(".cm-editor") ?? e).outlineStyle !== "none")(document.activeElement)`)
			return
		}
	}
	b.t.Fatalf("Tab does not reach %s", selector)
}

func (b *bench) control(key string) {
	b.t.Helper()
	b.Do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// visit goes to a view, with parameters that are given as names and values in turn.
func (b *bench) visit(view string, params ...string) {
	b.t.Helper()
	query := url.Values{}
	for pair := range slices.Chunk(params, 2) {
		query.Set(pair[0], pair[1])
	}
	browsertest.Eval[string](b.Page, "location.hash = "+js("#/"+view+"?"+query.Encode()))
}

// refused excuses the error that a browser logs for an answer with a status.
func (b *bench) refused(status int) {
	b.t.Helper()
	b.WaitForProblem("status of " + strconv.Itoa(status))
}

// isLabelled checks that each control has a name for a screen reader to say.
func (b *bench) isLabelled() {
	b.t.Helper()
	const isNameless = `e => !e.hidden && !(e.ariaLabel || e.title || e.labels?.length || e.matches("a, button") && e.textContent.trim())`
	controls := all("a, button, input, select, iframe, dialog, [tabindex='0'], [role=textbox]")
	if nameless := browsertest.Eval[[]string](b.Page, controls+".filter("+isNameless+").map(e => e.outerHTML)"); len(nameless) > 0 {
		b.t.Errorf("these controls have no name: %q", nameless)
	}
}

// look checks a view, and takes its picture once it is still.
func (b *bench) look(name string) {
	b.t.Helper()
	b.isLabelled()
	if os.Getenv("PARLEY_SCREENSHOTS") != "" {
		b.WaitFor("document.getAnimations().every(a => !(a instanceof CSSTransition))")
		b.Screenshot("workbench-" + name)
	}
}

// post tells the monitor of some records, as an agent would.
func (b *bench) post(records string) {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodPost, b.url+"/api/monitor/messages", strings.NewReader(records))
	if err != nil {
		b.t.Fatal(err)
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		b.t.Fatal(response.Status)
	}
}
