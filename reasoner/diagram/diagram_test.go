package diagram_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/parley-reasoner/parley/internal/browsertest"
	"github.com/parley-reasoner/parley/internal/sharedtest"
	"github.com/parley-reasoner/parley/owl/rdf"
	"github.com/parley-reasoner/parley/reasoner/diagram"
)

// hostile maps labels to what a reader should see.
var hostile = map[string]string{
	`</text><script>a()</script>`: "", `"]; x -> y [label="`: "", `\N \G \l \`: "", `&amp; &#60; #60; ]]>`: "",
	"%%{init: {}}%% `a` *b*": "", "direction LR": "", "a: b; --> [*] }": "", "名前 Жизнь שלום 🙂": "",
	"a\nb\x00\x1b\u202e\uffff": `a\nb\x00\x1b\u202e\uffff`, "bad\xff": "bad\ufffd",
}

// labelled returns a figure that has a text in each of eight places.
func labelled(text string) *diagram.Figure {
	lines := []diagram.Line{{ID: text, Text: text}}
	d := &diagram.Diagram{
		Title:  text,
		Nodes:  []diagram.Node{{ID: text, Title: text, Lines: lines, Initial: true}, {ID: "end", Title: text, Final: true}},
		Arrows: []diagram.Arrow{{ID: text, From: text, To: "end", Lines: lines}, {From: text, To: text, Lines: lines, Dashed: true}},
	}
	return &diagram.Figure{Title: text, Diagrams: []*diagram.Diagram{d, {}}, Notes: lines}
}

const places = 8

func single(d *diagram.Diagram) *diagram.Figure {
	return &diagram.Figure{Diagrams: []*diagram.Diagram{d}}
}

func written(t *testing.T, f *diagram.Figure, format diagram.Format) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := diagram.Write(t.Context(), &out, f, diagram.Options{Format: format}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// svgText returns all that the text elements of an SVG say.
func svgText(t *testing.T, svg []byte) string {
	t.Helper()
	var all strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all.String()
		}
		if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == "text" {
			var text string
			err = decoder.DecodeElement(&text, &start)
			all.WriteString(text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func eachHostile(t *testing.T, shown func(*diagram.Figure) string) {
	t.Helper()
	for label, want := range hostile {
		if want == "" {
			want = label
		}
		if got := shown(labelled(label)); strings.Count(got, want) != places {
			t.Errorf("%q is not shown %d times in %q", want, places, got)
		}
	}
}

func TestSVGKeepsLabelsAsText(t *testing.T) {
	eachHostile(t, func(f *diagram.Figure) string { return svgText(t, written(t, f, diagram.SVG)) })
}

func TestNoFormatCanDriveATerminal(t *testing.T) {
	const active = "\x1b\x7f\u009b\u2028\u202e"
	for _, format := range []diagram.Format{diagram.SVG, diagram.DOT, diagram.Mermaid} {
		if text := written(t, labelled(active), format); bytes.ContainsAny(text, active) {
			t.Errorf("%s has a control character: %q", format, text)
		}
	}
}

func TestGraphvizShowsEachLabel(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		sharedtest.Missing(t, err)
	}
	graphviz := func(f *diagram.Figure) string {
		cmd := exec.CommandContext(t.Context(), "dot", "-Tsvg")
		cmd.Stdin = bytes.NewReader(written(t, f, diagram.DOT))
		svg, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v, given:\n%s", err, written(t, f, diagram.DOT))
		}
		return svgText(t, svg)
	}
	eachHostile(t, graphviz)
	for _, label := range []string{"", strings.Repeat("x", 20_000)} {
		if got := graphviz(labelled(label)); len(got) != places*len(label) {
			t.Errorf("labels of %d letters show %d in all", len(label), len(got))
		}
	}
}

func TestMermaidLabelsHoldNoSyntax(t *testing.T) {
	const text = `(?:[\pL\d (),_\-\x{100}-\x{10ffff}]|#\d+;|</?b>|<br>)+`
	statement := regexp.MustCompile(`^ *(stateDiagram-v2|}|state "` + text + `" as \w+( \{)?|(n\d+|caption|\[\*])( --> (n\d+|\[\*]))?( : ` + text + `)?)\n$`)
	eachHostile(t, func(f *diagram.Figure) string {
		source := string(written(t, f, diagram.Mermaid))
		for line := range strings.Lines(source) {
			if !statement.MatchString(line) || strings.Contains(line, "direction") {
				t.Errorf("%q is no plain statement", line)
			}
		}
		return regexp.MustCompile(`#\d+;`).ReplaceAllStringFunc(source, func(entity string) string {
			code, _ := strconv.Atoi(strings.Trim(entity, "#;"))
			return string(rune(code))
		})
	})
}

func TestTextFitsItsBoxInABrowser(t *testing.T) {
	f := labelled("名前 Жизнь שלום مرحبا WWW")
	for seed := range uint64(12) {
		f.Diagrams = append(f.Diagrams, diagram.RandomDiagram(seed))
	}
	p := browsertest.Open(t, browsertest.File(t, "figure.svg", written(t, f, diagram.SVG)))
	spilt := browsertest.Eval[[]string](p, `Array.from(document.querySelectorAll(".node text, .arrow text")).filter(text => {
		const inner = text.getBBox(), outer = text.closest(".node, .arrow").querySelector(".border, .label").getBBox();
		return inner.x < outer.x - 1 || inner.x + inner.width > outer.x + outer.width + 1;
	}).map(text => text.textContent)`)
	if all := len(p.Texts("text")); len(spilt) > 0 || all < 200 {
		t.Errorf("of %d rows, these spill: %q", all, spilt)
	}
}

func titled(title string) *diagram.Figure {
	return single(&diagram.Diagram{Nodes: []diagram.Node{{Title: title}}})
}

func darkPixels(t *testing.T, data []byte) (count int, size image.Point) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	size = picture.Bounds().Size()
	for i := range size.X * size.Y {
		if red, _, _, _ := picture.At(i%size.X, i/size.X).RGBA(); red < 0x4000 {
			count++
		}
	}
	return count, size
}

func TestPNGDrawsEachCharacterOrRefuses(t *testing.T) {
	if count, _ := darkPixels(t, written(t, titled(" "), diagram.PNG)); count != 0 {
		t.Errorf("a blank title has %d dark pixels", count)
	}
	for _, title := range []string{"Help", "Жизнь", "Ωμέγα", "שלום", "مرحبا", "名前", "a\U0010FFFD"} {
		var out bytes.Buffer
		err := diagram.Write(t.Context(), &out, titled(title), diagram.Options{Format: diagram.PNG})
		isBuiltIn, isInNoFont := title < "\u0500" && title[0] != 'a', title[0] == 'a'
		if err != nil {
			if isBuiltIn || out.Len() > 0 || !strings.Contains(err.Error(), "no installed font can draw U+") {
				t.Errorf("%s: wrote %d bytes, and returned %v", title, out.Len(), err)
			}
		} else if count, _ := darkPixels(t, out.Bytes()); count < 100 || isInNoFont {
			t.Errorf("%s has %d dark pixels", title, count)
		}
	}
}

func TestLimits(t *testing.T) {
	// Four nodes, three arrows through one row each, and one through five.
	d := &diagram.Diagram{Nodes: []diagram.Node{{ID: "a"}, {ID: "b"}, {ID: "c"}, {ID: "d"}}}
	for _, ends := range []string{"ab", "bc", "cd", "da"} {
		d.Arrows = append(d.Arrows, diagram.Arrow{From: ends[:1], To: ends[1:]})
	}
	_, size := darkPixels(t, written(t, single(d), diagram.PNG))
	area := size.X * size.Y / 4
	for options, want := range map[diagram.Options]string{
		{MaxLayout: 12}: "", {MaxLayout: 11}: "max-layout", {MaxLayout: 1, Format: diagram.DOT}: "",
		{MaxPixels: area, Format: diagram.PNG}: "", {MaxPixels: area - 1, Format: diagram.PNG}: "max-pixels",
	} {
		err := diagram.Write(t.Context(), io.Discard, single(d), options)
		if limit, passed := errors.AsType[*rdf.LimitError](err); passed && limit.Limit != want || !passed && (err != nil || want != "") {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func TestMistakesAreErrors(t *testing.T) {
	for want, d := range map[string]*diagram.Diagram{
		`two nodes have the ID "a"`:     {Nodes: []diagram.Node{{ID: "a"}, {ID: "a"}}},
		`ends at "b", which is no node`: {Nodes: []diagram.Node{{ID: "a"}}, Arrows: []diagram.Arrow{{From: "a", To: "b"}}},
		`cannot be written as "gif"`:    {},
	} {
		if err := diagram.Write(t.Context(), io.Discard, single(d), diagram.Options{Format: "gif"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := diagram.Write(ctx, io.Discard, titled("a"), diagram.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestSameFigureSameBytes(t *testing.T) {
	for _, format := range []diagram.Format{diagram.SVG, diagram.PNG, diagram.DOT, diagram.Mermaid} {
		f := single(diagram.RandomDiagram(3))
		if first := written(t, f, format); !bytes.Equal(first, written(t, f, format)) {
			t.Errorf("%s differs the second time", format)
		}
	}
}

// This test is skipped without Poppler, which is the independent reader.
func TestPDFShowsWhatPNGDoes(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip(err)
	}
	figure := labelled("Жизнь (a)")
	want, err := png.Decode(bytes.NewReader(written(t, figure, diagram.PNG)))
	if err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "pdftoppm", "-png", "-r", "192")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(written(t, figure, diagram.PDF)), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftoppm: %v %s", err, &complaints)
	}
	got, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	isDark := func(picture image.Image, x, y int) bool {
		_, green, _, _ := picture.At(x, y).RGBA()
		return green < 0xa000
	}
	both, either := 0, 0
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if a, b := isDark(want, x, y), isDark(got, x, y); a && b {
				both, either = both+1, either+1
			} else if a || b {
				either++
			}
		}
	}
	if both*2 <= either {
		t.Errorf("only %d of %d dark pixels are in both pictures", both, either)
	}
}
