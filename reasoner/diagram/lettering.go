package diagram

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flopp/go-findfont"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// lettering turns text into outlines, joined and ordered as its script asks.
// It reads installed fonts only for characters that the Go fonts lack.
type lettering struct {
	typeface
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	isBold    bool
	// borrowed holds the installed fonts that have been of use, and choices the font for each character sought.
	borrowed []*font.Face
	choices  map[rune]*font.Face
}

func newLettering(t typeface) *lettering {
	return &lettering{typeface: t, choices: map[rune]*font.Face{}}
}

// ResolveFace implements [shaping.Fontmap].
func (l *lettering) ResolveFace(r rune) *font.Face {
	own := l.face(l.isBold)
	if _, has := own.NominalGlyph(r); has {
		return own
	}
	if _, sought := l.choices[r]; !sought {
		l.choices[r] = l.borrow(r)
	}
	return cmp.Or(l.choices[r], own)
}

func (l *lettering) borrow(r rune) *font.Face {
	draws := func(face *font.Face) bool {
		glyph, has := face.NominalGlyph(r)
		_, isOutline := face.GlyphData(glyph).(font.GlyphOutline)
		return has && isOutline
	}
	if i := slices.IndexFunc(l.borrowed, draws); i >= 0 {
		return l.borrowed[i]
	}
	for _, path := range installedFonts() {
		// A font that cannot be read is one that lacks the character.
		data, _ := os.ReadFile(path)
		faces, _ := font.ParseTTC(bytes.NewReader(data))
		if i := slices.IndexFunc(faces, draws); i >= 0 {
			l.borrowed = append(l.borrowed, faces[i])
			return faces[i]
		}
	}
	return nil
}

// installedFonts lists plain sans-serif fonts first, as far as their names tell.
func installedFonts() []string {
	oddness := func(path string) int {
		name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), filepath.Ext(path))
		odd := len(strings.TrimSuffix(name, "-regular"))
		if !strings.Contains(name, "sans") {
			odd += 100
		}
		return odd
	}
	paths := findfont.List()
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(cmp.Compare(oddness(a), oddness(b)), cmp.Compare(a, b)) })
	return paths
}

// shapingSize is large, so that rounding to it loses nothing.
const shapingSize = 1024

// direction is that of a text's first letter.
func direction(text []rune) di.Direction {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// shape returns the runs of a text from left to right.
func (l *lettering) shape(t text) []shaping.Output {
	l.isBold = t.bold
	runes := []rune(t.content)
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction(runes), Size: fixed.I(shapingSize)}
	var runs []shaping.Output
	for _, run := range l.segmenter.Split(input, l) {
		runs = append(runs, l.shaper.Shape(run))
	}
	// Wrapping is what puts runs of both directions in order. All of them fit in one line.
	lines, _ := l.wrapper.WrapParagraph(shaping.WrapConfig{Direction: input.Direction}, 1<<24, runes, shaping.NewSliceIterator(runs))
	runs = slices.Concat(lines...)
	slices.SortStableFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	return runs
}

// trace adds the outlines of a text to the canvas's path, narrowed if they are wider than was allowed for.
func (l *lettering) trace(canvas surface, t text) error {
	if t.content == "" {
		return nil
	}
	runs, width := l.shape(t), 0.0
	length := func(x fixed.Int26_6) float64 { return float64(x) / 64 * t.size / shapingSize }
	for _, run := range runs {
		width += length(run.Advance)
	}
	x, narrowing := t.at.x, 1.0
	if width > t.width {
		narrowing = t.width / width
	}
	if t.centred {
		x -= width * narrowing / 2
	}
	for _, run := range runs {
		for _, g := range run.Glyphs {
			outline, isOutline := run.Face.GlyphData(g.GlyphID).(font.GlyphOutline)
			if g.GlyphID == 0 || !isOutline {
				return fmt.Errorf("no installed font can draw %#U in %q: install one that can, or write SVG, which keeps the text",
					[]rune(t.content)[g.TextIndex()], t.content)
			}
			unit := t.size / float64(run.Face.Upem())
			traceGlyph(canvas, outline, point{x + length(g.XOffset)*narrowing, t.at.y - length(g.YOffset)}, point{unit * narrowing, -unit})
			x += length(g.Advance) * narrowing
		}
	}
	return nil
}

func traceGlyph(canvas surface, outline font.GlyphOutline, origin, scale point) {
	for _, s := range outline.Segments {
		var p [3]point
		for i, arg := range s.ArgsSlice() {
			p[i] = point{origin.x + float64(arg.X)*scale.x, origin.y + float64(arg.Y)*scale.y}
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			canvas.MoveTo(p[0].x, p[0].y)
		case opentype.SegmentOpLineTo:
			canvas.LineTo(p[0].x, p[0].y)
		case opentype.SegmentOpQuadTo:
			canvas.QuadraticTo(p[0].x, p[0].y, p[1].x, p[1].y)
		case opentype.SegmentOpCubeTo:
			canvas.CubicTo(p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y)
		}
	}
}
