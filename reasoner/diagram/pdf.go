package diagram

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"strconv"
)

// writePDF writes one page of the figure's size, which needs no font and has no date.
func writePDF(ctx context.Context, w io.Writer, s *scene) error {
	// A unit is a CSS pixel, unless the page would be larger than ISO 32000 allows.
	const pointsInUnit, longestSide = 0.75, 14400
	scale := min(pointsInUnit, longestSide/max(s.width, s.height))
	var content bytes.Buffer
	packer := zlib.NewWriter(&content)
	fmt.Fprintf(packer, "%.6f 0 0 %.6f 0 %.2f cm %g w\n", scale, -scale, s.height*scale, strokeWidth)
	if err := (painter{&pdfPage{w: packer}, 1, newLettering(s.typeface)}).group(ctx, &s.root); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %.2f %.2f] /Resources << >> /Contents 4 0 R >>", s.width*scale, s.height*scale),
		fmt.Sprintf("<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream", content.Len(), &content),
	}
	// The comment of high bytes marks the file as binary.
	file := bytes.NewBufferString("%PDF-1.4\n%\x80\x81\x82\x83\n")
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, file.Len())
	_, err := file.WriteTo(w)
	return err
}

// pdfPage is a [surface] that writes the operators of a content stream, to a writer that cannot fail.
type pdfPage struct {
	w io.Writer
	// path is held back, since painting uses it up. It ends at pen.
	path []byte
	pen  point
}

func (p *pdfPage) Push()                  { fmt.Fprint(p.w, "q\n") }
func (p *pdfPage) Pop()                   { fmt.Fprint(p.w, "Q\n") }
func (p *pdfPage) Translate(x, y float64) { fmt.Fprintf(p.w, "1 0 0 1 %.2f %.2f cm\n", x, y) }
func (p *pdfPage) ClearPath()             { p.path = p.path[:0] }
func (p *pdfPage) FillPreserve()          { p.paint("f") }
func (p *pdfPage) StrokePreserve()        { p.paint("S") }

func (p *pdfPage) paint(operator string) {
	if len(p.path) > 0 {
		fmt.Fprintf(p.w, "%s%s\n", p.path, operator)
	}
}

// SetDash relies on fmt to write a slice as PDF does an array.
func (p *pdfPage) SetDash(lengths ...float64) { fmt.Fprintf(p.w, "%.2f 0 d\n", lengths) }

func (p *pdfPage) SetHexColor(color string) {
	levels, _ := hex.DecodeString(color[len("#"):]) // The palette is constant.
	for _, operator := range []string{"rg", "RG"} {
		for _, level := range levels {
			fmt.Fprintf(p.w, "%.3f ", float64(level)/math.MaxUint8)
		}
		fmt.Fprintln(p.w, operator)
	}
}

func (p *pdfPage) extend(operator byte, coordinates ...float64) {
	for _, c := range coordinates {
		p.path = append(strconv.AppendFloat(p.path, c, 'f', 2, 64), ' ')
	}
	p.path, p.pen = append(p.path, operator, '\n'), point{coordinates[len(coordinates)-2], coordinates[len(coordinates)-1]}
}

func (p *pdfPage) MoveTo(x, y float64) { p.extend('m', x, y) }

func (p *pdfPage) LineTo(x, y float64) {
	if len(p.path) == 0 {
		p.MoveTo(x, y)
	} else {
		p.extend('l', x, y)
	}
}

func (p *pdfPage) CubicTo(x1, y1, x2, y2, x3, y3 float64) { p.extend('c', x1, y1, x2, y2, x3, y3) }

func (p *pdfPage) QuadraticTo(x1, y1, x2, y2 float64) { p.bend(point{x1, y1}, point{x2, y2}, 2.0/3) }

// bend curves to a point, with control points that share of the way from each end to a corner.
func (p *pdfPage) bend(corner, to point, share float64) {
	from := p.pen
	p.CubicTo(from.x+(corner.x-from.x)*share, from.y+(corner.y-from.y)*share, to.x+(corner.x-to.x)*share, to.y+(corner.y-to.y)*share, to.x, to.y)
}

func (p *pdfPage) DrawRoundedRectangle(x, y, width, height, radius float64) {
	const circular = 4 * (math.Sqrt2 - 1) / 3
	corners := [...]point{{x + width, y}, {x + width, y + height}, {x, y + height}, {x, y}}
	along := point{radius, 0}
	p.MoveTo(x+radius, y)
	for _, corner := range corners {
		p.LineTo(corner.x-along.x, corner.y-along.y)
		along = point{-along.y, along.x}
		p.bend(corner, point{corner.x + along.x, corner.y + along.y}, circular)
	}
}
