package diagram

import "context"

// surface is what a scene is painted on: pixels, or a page of PDF.
type surface interface {
	Push()
	Pop()
	Translate(x, y float64)

	MoveTo(x, y float64)
	LineTo(x, y float64)
	QuadraticTo(x1, y1, x2, y2 float64)
	CubicTo(x1, y1, x2, y2, x3, y3 float64)
	DrawRoundedRectangle(x, y, width, height, radius float64)
	ClearPath()

	SetHexColor(color string)
	SetDash(lengths ...float64)
	FillPreserve()
	StrokePreserve()
}

// painter paints a scene, its text as outlines.
type painter struct {
	surface
	// scale is how many of the surface's units of dash make one of the scene's.
	scale     float64
	lettering *lettering
}

func (p painter) group(ctx context.Context, g *group) error {
	p.Push()
	defer p.Pop()
	p.Translate(g.offset.x, g.offset.y)
	for _, s := range g.shapes {
		p.shape(s)
	}
	for _, t := range g.texts {
		if err := p.lettering.trace(p.surface, t); err != nil {
			return err
		}
		p.SetHexColor(t.color)
		p.FillPreserve()
		p.ClearPath()
	}
	for _, inner := range g.groups {
		if err := p.group(ctx, inner); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p painter) shape(s shape) {
	if s.path == nil {
		p.DrawRoundedRectangle(s.box.x, s.box.y, s.box.width, s.box.height, s.radius)
	}
	for _, to := range s.path {
		if len(to) == 1 {
			p.LineTo(to[0].x, to[0].y)
		} else {
			p.CubicTo(to[0].x, to[0].y, to[1].x, to[1].y, to[2].x, to[2].y)
		}
	}
	if s.fill != "" {
		p.SetHexColor(s.fill)
		p.FillPreserve()
	}
	if p.SetDash(); s.dashed {
		p.SetDash(dash*p.scale, space*p.scale)
	}
	if s.stroke != "" {
		p.SetHexColor(s.stroke)
		p.StrokePreserve()
	}
	p.ClearPath()
}
