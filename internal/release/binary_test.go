package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/internal/version"
)

// testBinary runs a release in an empty folder, with a job for each kind of file that it embeds.
func testBinary(t *testing.T, parley string) {
	t.Helper()
	folder := t.TempDir()
	const temporal = "http://swrl.stanford.edu/ontologies/built-ins/3.3/temporal.owl"
	write(t, filepath.Join(folder, "timed.ofn"), "Ontology(Import(<"+temporal+">) ClassAssertion(<"+temporal+"#ValidPeriod> <urn:x:stay>))")
	write(t, filepath.Join(folder, "paper.owl"), string(read(t, sharedtest.Root(), "internal/bench/testdata/ask-time-with-paper-rules.owl")))
	for _, job := range []struct {
		args []string
		want string
	}{
		{[]string{"--version"}, "parley version " + version.Latest + "\n"},
		{[]string{"init", "study"}, "catalog-v001.xml"},
		{[]string{"compare", "study"}, "AskPulse is ZR to AskVitalSign"},
		{[]string{"compare", "study", "--format", "html"}, "addEventListener"},
		{[]string{"catalog", "study", "--format", "html"}, "<style>"},
		{[]string{"draw", "fipa-contract-net", "--format", "png"}, "\x89PNG"},
		{[]string{"reason", "timed.ofn", "--inferred-only"}, "ValidTime"},
		{[]string{"check", "paper.owl"}, "5 rules are as printed in the paper"},
	} {
		expect(t, execute(t, folder, parley, job.args...), job.want)
	}
	origin := serve(t, folder, parley)
	for path, want := range map[string]string{
		"/": "workbench.js", "/assets/workbench.js": "licenses.txt", "/api/openapi.json": version.Latest,
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, origin+path, nil)
		check(t, err)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		check(t, err)
		expect(t, string(body), want)
	}
	// Reflection on methods, anywhere, makes the linker keep all of them: several megabytes, and a slower start.
	if path, err := exec.LookPath(parley); err != nil || bytes.Contains(read(t, path), []byte("cobra.(*Command).GenBashCompletionFile")) {
		t.Errorf("the binary holds methods that nothing calls (%v): look for <ReflectMethod> in -ldflags=-dumpdep", err)
	}
}

// serve starts a server for the length of the test, and returns its origin.
func serve(t *testing.T, folder, parley string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), parley, "serve", "study", "--addr", "127.0.0.1:0")
	server.Dir = folder
	log, err := server.StderrPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The context has killed it.
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if origin := address.FindString(lines.Text()); origin != "" {
			return origin
		}
	}
	t.Fatal("the server did not start")
	return ""
}
