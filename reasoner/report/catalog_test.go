package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/owl/turtle"
	"github.com/parley-reasoner/parley/reasoner/catalog"
	"github.com/parley-reasoner/parley/reasoner/report"
)

// catalogsAs writes the catalog of a repository in which P, under some label, is ER to Q; and its ranking against Q.
func catalogsAs(t *testing.T, format report.Format, label string) (whole, ranked string) {
	t.Helper()
	m := newModel().branch("P", "Y").branch("Q", "X").branch("Q", "Y")
	m.label("P", label)
	r, options := m.open(t), report.Options{Format: format}
	c, err := r.Catalog(t.Context(), catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ranking, err := r.Rank(t.Context(), "urn:x#Q", catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return written(t, func(w *bytes.Buffer) error { return report.Catalog(t.Context(), w, c, options) }),
		written(t, func(w *bytes.Buffer) error { return report.Ranking(t.Context(), w, ranking, options) })
}

func TestCatalogKeepsLabelsAsText(t *testing.T) {
	const label = "=1\x1b[2J\u202e\\input{x}]" + hostileName
	for _, format := range []report.Format{report.Text, report.JSON, report.CSV, report.LaTeX, report.Turtle, report.SVG} {
		whole, ranked := catalogsAs(t, format, label)
		for _, text := range []string{whole, ranked} {
			wantHarmless(t, text)
			switch {
			case format == report.CSV && !strings.HasPrefix(readCSV(t, text)[1][0], "'=1"),
				format == report.LaTeX && strings.Contains(text, `\input{`),
				format == report.SVG && (xml.Unmarshal([]byte(text), new(struct{})) != nil || strings.Contains(text, "<img")):
				t.Errorf("the label is active in %s:\n%s", format, text)
			}
		}
	}
	whole, _ := catalogsAs(t, report.JSON, label)
	var read catalog.Catalog
	if err := json.Unmarshal([]byte(whole), &read); err != nil || len(read.Relations) != 1 || !strings.HasSuffix(read.Relations[0].Left, "\u202e\\input{x}]"+hostileName) {
		t.Errorf("the label does not come back from %s: %v", whole, err)
	}
}

func TestCatalogPages(t *testing.T) {
	whole, ranked := catalogsAs(t, report.HTML, hostileName)
	p := visit(t, whole)
	wantList(t, p.Texts(".standings .badge, .standings a"), "ER", "Q")
	p.Click(".standings a")
	wantList(t, p.Texts("details:has(:target) summary b, :target p a"), "Q", hostileName)
	wantList(t, p.Attributes("svg .arrow", "data-id"), "ER")
	wantList(t, p.Texts("img, script"))

	p = visit(t, ranked)
	wantList(t, p.Texts(".ranking b, .ranking .whole, img, script"), hostileName, "ER")
	wantList(t, p.Attributes("meter", "value"), "0.5")
}

func TestCatalogFigureWrapsItsUnconnectedParts(t *testing.T) {
	c := &catalog.Catalog{}
	for i := range 100 {
		c.Classes = append(c.Classes, []string{fmt.Sprint("P", i), fmt.Sprint("Q", i)})
		c.Entries = append(c.Entries, catalog.Entry{Name: c.Classes[i][0]})
	}
	text := written(t, func(w *bytes.Buffer) error {
		return report.Catalog(t.Context(), w, c, report.Options{Format: report.SVG})
	})
	var size struct {
		Width float64 `xml:"width,attr"`
	}
	if err := xml.Unmarshal([]byte(text), &size); err != nil || size.Width > 2500 || strings.Count(text, `class="node"`) != len(c.Classes) {
		t.Errorf("the figure is %v wide, with %d boxes: %v", size.Width, strings.Count(text, `class="node"`), err)
	}
}

func TestLongRankingSharesBoxes(t *testing.T) {
	m := newModel().branch("Q", "X").branch("Q", "Y").branch("P", "X").branch("P", "Y")
	for i := range 30 {
		fmt.Fprintf(m.branch(fmt.Sprint("R", i, "_"), "X"), ":R%d co:hasInitialState :R%[1]d_0 .\n", i)
	}
	ranking, err := m.open(t).Rank(t.Context(), "urn:x#Q", catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text := written(t, func(w *bytes.Buffer) error {
		return report.Ranking(t.Context(), w, ranking, report.Options{Format: report.SVG})
	})
	if strings.Count(text, `class="node"`) != 3 || !strings.Contains(text, ">and 21 more<") {
		t.Errorf("Q, its twin and its 30 restrictions should have three boxes:\n%s", text)
	}
}

func TestCatalogInTurtle(t *testing.T) {
	whole, ranked := catalogsAs(t, report.Turtle, "P")
	for _, text := range []string{whole, ranked} {
		graph := rdf.NewGraph()
		if err := turtle.Read(strings.NewReader(text), graph, rdf.ReadOptions{}); err != nil {
			t.Fatal(err)
		}
		iri, index := graph.Terms.IRI, rdf.NewIndex(graph.Triples)
		if er := iri(report.Namespace + "ER"); !index.Has(iri("urn:x#P"), er, iri("urn:x#Q")) || index.Has(iri("urn:x#Q"), er, iri("urn:x#P")) {
			t.Errorf("P, and only P, should be ER in\n%s", text)
		}
		if slices.ContainsFunc(graph.Triples, func(t rdf.Triple) bool { return !t.P.IsStandard() && index.Object(t.P, rdf.RDFSComment) == 0 }) {
			t.Errorf("a property is not declared in\n%s", text)
		}
	}
}

func TestAWideCatalogIsDrawnABoxAtATime(t *testing.T) {
	m := newModel().branch("P", "Y")
	for i := range 100 {
		part, content := fmt.Sprint("Part", i, "_"), fmt.Sprint("X", i)
		fmt.Fprintf(m, ":%[1]s co:hasInitialState :%[1]s0 .\n", part)
		m.branch(part, content).branch("Q", content)
	}
	c, err := m.open(t).Catalog(t.Context(), catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	text := written(t, func(w *bytes.Buffer) error {
		return report.Catalog(t.Context(), w, c, report.Options{Format: report.SVG})
	})
	var figure struct {
		Width int `xml:"width,attr"`
	}
	if err := xml.Unmarshal([]byte(text), &figure); err != nil || figure.Width > 1000 {
		t.Errorf("the figure is %d wide: %v", figure.Width, err)
	}
	if parts := strings.Count(text, "Part"); parts != 100 || !strings.Contains(text, ">100 boxes<") || !strings.Contains(text, ">Q<") {
		t.Errorf("the figure names %d parts:\n%s", parts, text)
	}
}
